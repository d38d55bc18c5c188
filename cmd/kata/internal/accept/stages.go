package accept

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/battleship/battleship/board/space"
)

// trial is a short script that tries one rule.
type trial struct {
	rule  string
	lines []string
}

// A line that must be refused is followed by one that must be taken, which shows that the
// program is still asking for the same thing.
func placingTrials() []trial {
	trials := []trial{
		{"two ends place the Destroyer, and then the Submarine", []string{"p", "A1 A2", "B1 B3"}},
		{"a ship may lie down a column, and along an edge", []string{"play", "C4 D4", "B1 D1"}},
		{"the ends may come in either order", []string{"p", "D4 D3", "C1 A1"}},
		{"the ends may be in either case", []string{"p", "a3 a4", "b2 d2"}},
		{"ships may touch", []string{"p", "B2 B3", "A1 A3"}},
	}
	for _, word := range []string{nonsense, "pizza", "i", ""} {
		trials = append(trials, trial{"only p and play start a game", []string{word, "A1 A2"}})
	}
	refuse := func(what string, before []string, lines ...string) {
		for _, line := range lines {
			good := "C1 C2"
			if before != nil {
				good = "D1 D3"
			}
			rule := what + " places nothing, and the same ship is asked for again"
			trials = append(trials, trial{rule, slices.Concat([]string{"p"}, before, []string{line, good})})
		}
	}
	destroyer := []string{"B2 B3"}
	refuse("a diagonal", nil, "A1 B2", "A2 B1")
	refuse("a diagonal", destroyer, "A4 C2", "C1 D2")
	refuse("a wrong length", nil, "A1 A3", "A1 C1", "A1 A1")
	refuse("a wrong length", destroyer, "A1 A2", "A1 A4", "A1 D1")
	refuse("a wrap round the edge", nil, "A4 B1", "A4 A1")
	refuse("a wrap round the edge", destroyer, "C3 D1")
	refuse("a square off the board", nil, "A4 A5", "D1 E1", "A0 A1")
	refuse("an overlap", destroyer, "B1 B3", "A2 C2", "B3 D3")
	refuse("nonsense", nil, nonsense, "", nonsense+" "+nonsense)
	return trials
}

func firingTrials() []trial {
	ready := func(lines ...string) []string { return append([]string{"p", "A1 A2", "B1 B3"}, lines...) }
	trials := []trial{
		{"a square is fired at", ready("B2", "D4")},
		{"a repeat fires nothing, and does not cost the turn", ready("B2", "B2", "C3")},
	}
	for _, line := range []string{"A5", "E1", "A0", "A11", nonsense, ""} {
		trials = append(trials, trial{
			"nonsense, or a square off the board, fires nothing and does not cost the turn", ready(line, "C3"),
		})
	}
	return trials
}

func (j *judge) try(ctx context.Context, stage Stage, trials []trial) (fault *Fault, err error) {
	var scripts []script
	for _, t := range trials {
		scripts = append(scripts, typed(t.lines...))
	}
	runs, err := j.runAll(ctx, scripts)
	for i, r := range runs {
		if found := refereeOf(stage, r).fault; found != nil {
			found.Rule = trials[i].rule
			fault = shorter(fault, found)
		}
	}
	return shorter(fault, troubleIn(runs)), err
}

func (j *judge) placing(ctx context.Context) (*Fault, error) {
	return j.try(ctx, Placing, placingTrials())
}

// A fault in one game of ten is found in these many with a chance of 99.9%.
const gamesToPlay = 64

func (j *judge) firing(ctx context.Context) (fault *Fault, err error) {
	if fault, err := j.try(ctx, Firing, firingTrials()); fault != nil || err != nil {
		return fault, err
	}
	if err := j.playMore(ctx, gamesToPlay, allFleets()); err != nil {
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
			return faultIn(j.games[0], "the computer's fleet is not always the same one", "other fleets", got), nil
		}
		if err := j.playLater(ctx, allFleets()); err != nil {
			return nil, err
		}
	}
}

func (j *judge) computer(ctx context.Context) (fault *Fault, err error) {
	if fault, err := j.try(ctx, Computer, firingTrials()); fault != nil || err != nil {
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
			got := "no shot at " + space.Join(unreached) + ", even with a ship there"
			return faultIn(j.games[0], "the computer can reach every square", "shots all over the board", got), nil
		}
		// A clever computer may leave a square alone until it has reason not to.
		isElsewhere := func(f fleet) bool { return !slices.ContainsFunc(unreached, f.covers) }
		if err := j.playLater(ctx, slices.DeleteFunc(slices.Clone(allFleets()), isElsewhere)); err != nil {
			return nil, err
		}
	}
}

func (j *judge) end(ctx context.Context) (fault *Fault, err error) {
	dice := rand.New(rand.NewPCG(uint64(End), 0))
	var scripts []script
	for range gamesToPlay / 4 {
		first, second := allFleets()[dice.IntN(len(allFleets()))], allFleets()[dice.IntN(len(allFleets()))]
		scripts = append(scripts, typed(append(wholeGame(first, dice), wholeGame(second, dice)...)...))
	}
	twice, err := j.runAll(ctx, scripts)
	runs := slices.Concat(j.games, twice)
	for _, r := range runs {
		fault = shorter(fault, refereeOf(End, r).fault)
	}
	return shorter(fault, troubleIn(runs)), err
}

// playMore plays some games, each with one of some fleets.
func (j *judge) playMore(ctx context.Context, games int, fleets []fleet) error {
	dice := rand.New(rand.NewPCG(uint64(len(j.games)), 0))
	var scripts []script
	for range games {
		scripts = append(scripts, typed(wholeGame(fleets[dice.IntN(len(fleets))], dice)...))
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
	return j.playMore(ctx, gamesToPlay/2, fleets)
}
