package accept

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/battleship/battleship/board/space"
)

func (j *judge) placing(ctx context.Context) (*Fault, error) {
	return j.try(ctx, Placing, placingTrials(), placingPrompts())
}

// Each run of games plays two, of which stages 3 and 4 judge the first. A fault in one game of
// ten is found at its stage with a chance of 99.3%, and otherwise almost surely at the last.
const gameRuns = 48

func (j *judge) firing(ctx context.Context) (fault *Fault, err error) {
	if fault, err := j.try(ctx, Firing, firingTrials(), firingPrompts()); fault != nil || err != nil {
		return fault, err
	}
	if err := j.playMore(ctx, gameRuns, allFleets()); err != nil {
		return nil, err
	}
	for round := 0; ; round++ {
		same := slices.Clone(allFleets())
		for _, r := range j.games {
			ref := refereeOf(Firing, r)
			fault = shorter(fault, ref.fault)
			same = slices.DeleteFunc(same, func(f fleet) bool { return !slices.Contains(ref.possible, f) })
		}
		if fault != nil || len(same) == 0 {
			return fault, nil
		}
		if round == maxRounds {
			got := "in every game the answers fit " + same[0][0].String() + " and " + same[0][1].String()
			const rule = "the computer's fleet is not always the same one. Are its dice given a fixed seed?"
			return &Fault{Rule: rule, Expected: "other fleets", Got: got}, nil
		}
		if err := j.playLater(ctx, allFleets()); err != nil {
			return nil, err
		}
	}
}

func (j *judge) computer(ctx context.Context) (fault *Fault, err error) {
	if fault, err := j.try(ctx, Computer, firingTrials(), firingPrompts()); fault != nil || err != nil {
		return fault, err
	}
	for round := 0; ; round++ {
		unreached := beginner().Size.Coords()
		for _, r := range j.games {
			ref := refereeOf(Computer, r)
			fault = shorter(fault, ref.fault)
			unreached = slices.DeleteFunc(unreached, func(c space.Coord) bool { return slices.Contains(ref.its, c) })
		}
		if fault != nil || len(unreached) == 0 {
			return fault, nil
		}
		if round == maxRounds {
			got := fmt.Sprintf("no shot at %s in %d games, even with a ship there", space.Join(unreached), len(j.games))
			return &Fault{Rule: "the computer can fire at all 16 squares", Expected: "a shot at each", Got: got}, nil
		}
		// A clever computer may leave a square alone until it has reason not to.
		isElsewhere := func(f fleet) bool { return !slices.ContainsFunc(unreached, f.covers) }
		if err := j.playLater(ctx, slices.DeleteFunc(slices.Clone(allFleets()), isElsewhere)); err != nil {
			return nil, err
		}
	}
}

func (j *judge) end(context.Context) (*Fault, error) {
	return shorter(faultAmong(j.games, End), troubleIn(j.games)), nil
}

// playMore makes some runs of two games, each with one of some fleets.
func (j *judge) playMore(ctx context.Context, count int, fleets []fleet) error {
	dice := rand.New(rand.NewPCG(uint64(len(j.games)), 0))
	var scripts []script
	for i := range count {
		lines := wholeGame(fleets[dice.IntN(len(fleets))], dice)
		if i%4 == 0 {
			lines = stuttered(lines)
		}
		second := wholeGame(fleets[dice.IntN(len(fleets))], dice)
		scripts = append(scripts, typed(slices.Concat(lines, second)...))
	}
	runs, err := j.runAll(ctx, scripts)
	j.games = append(j.games, runs...)
	return err
}

// maxRounds is how often playLater is tried before a program is said to have no dice.
const maxRounds = 6

// playLater waits first, for a program whose dice are seeded with the time in seconds.
func (j *judge) playLater(ctx context.Context, fleets []fleet) error {
	select {
	case <-time.After(time.Second):
	case <-ctx.Done():
	}
	return j.playMore(ctx, gameRuns/2, fleets)
}
