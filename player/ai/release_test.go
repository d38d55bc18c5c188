package ai_test

import (
	"fmt"
	"hash/crc32"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
)

// The sums were taken from the first release, which promises that a seed keeps its fleets, and its
// games below expert. The larger rules have too many covers to list.
func TestASeedKeepsItsFleetsAndItsGamesBelowExpert(t *testing.T) {
	t.Parallel()
	for level, want := range map[ai.Level]uint32{ai.Easy: 1600285425, ai.Medium: 628335363, ai.Hard: 3170674898, ai.Expert: 3512047865} {
		sum := crc32.NewIEEE()
		for seed, text := range []string{"classic", "salvo", "russian", "tabletop", "size=14 firing=salvo fleet=5,5,4,4,4,3,3,3,3,2,2,2"} {
			set, _ := rules.Parse(text)
			p := ai.New(level, game.Seed(seed), ai.Habits{Expect: ai.ExpectPeople, ChoseSeed: true})
			fleet, _ := p.Place(set)
			fmt.Fprint(sum, fleet)
			if level != ai.Expert {
				v, _ := solo.Shoot(p.Aim, set, fleet)
				for _, shot := range v.Shots {
					fmt.Fprint(sum, shot.At)
				}
			}
		}
		if sum.Sum32() != want {
			t.Errorf("%s: the sum is %d, want %d", level, sum.Sum32(), want)
		}
	}
}
