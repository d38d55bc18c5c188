package ai_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/slowtest"
)

var guarded = ai.Habits{Expect: ai.ExpectPeople}

func TestAGuardedExpertHasNoFixedGameToLearn(t *testing.T) {
	t.Parallel()
	set := rules.Classic()
	// This fleet takes 64 shots or more if expert's only randomness is the board's symmetries.
	fleet, _ := notation.ReadPlacements("H3-H7 A10-D10 I7-I9 C9-E9 D2-E2")
	for i, class := range set.Fleet {
		fleet[i].Name = class.Name
	}
	openings := map[string]bool{}
	shots := arena.Histogram{}
	for seed := range game.Seed(60) {
		v, err := solo.Shoot(ai.New(ai.Expert, seed, guarded).Aim, set, fleet)
		if err != nil {
			t.Fatal(err)
		}
		openings[fmt.Sprint(v.Shots[:5])] = true
		shots[len(v.Shots)]++
	}
	if len(openings) < 50 || shots.Mean() > 52 {
		t.Errorf("it has %d openings, and needs %.1f shots", len(openings), shots.Mean())
	}
}

func TestAGuardedExpertSuspectsAShortShipAmongTheOthers(t *testing.T) {
	t.Parallel()
	wrecks := strings.Fields("D3 D4 D5 D6 D7 F4 F5 F6 F7 H1 H2 H3 A8 B8 C8")
	_, practice := after(t, "classic", "D3-D7 F4-F7 H1-H3 A8-C8 E5-E6", wrecks...)
	// By the plain odds, the gap between two wrecks is left until nearly last, at over 40 shots.
	shots := 0
	for ; !practice.Over(); shots++ {
		practice.Fire(analysis.Coach{Expect: ai.ExpectPeople}.Aim(practice.View()))
	}
	if shots > 30 {
		t.Errorf("the last ship takes %d shots", shots)
	}
}

func TestExpertTurnsTheTablesOnAWatcher(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	b := arena.Bench{Rules: rules.Classic(), Games: 300, Seed: 1, Attack: arena.Watcher}
	score, err := b.Run(t.Context(), arena.Contender{New: func() series.Entrant { return series.Computer(ai.Expert, guarded) }})
	if err != nil || score.Shots.Mean() > 44 {
		t.Errorf("it needs %.1f shots: %v", score.Shots.Mean(), err)
	}
}

func TestExpertDropsItsGuardAndItsMemoryAgainstARandomFleet(t *testing.T) {
	set := rules.Classic()
	fleet, _ := placing.Random.Fleet(set, 1, 0)
	shotsOf := func(habits ai.Habits, isRandom bool) string {
		expert := ai.New(ai.Expert, 1, habits)
		expert.SetEnemyIsRandom(isRandom)
		v, _ := solo.Shoot(expert.Aim, set, fleet)
		return fmt.Sprint(v.Shots)
	}
	knowing, plain := guarded.With(ai.Sighting{Size: set.Size, Fleet: fleet}), shotsOf(ai.Habits{}, false)
	if shotsOf(knowing, true) != plain || shotsOf(guarded, false) == plain {
		t.Error("it should shoot as in a plain benchmark if, and only if, it is told that the fleet was placed at random")
	}
}
