package accept

import (
	"math/rand/v2"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
)

// Ville's inequality says that an honest computer's evidence passes 20 in at most one judging of 20.
func TestEvenTheCleverestHonestComputerGivesLittleEvidence(t *testing.T) {
	const judgings = 40
	set := brief.Default().Rules
	set, _ = set.With("announce", "hit") // so that it knows all that it may
	rng := rand.New(rand.NewPCG(1, 2))
	pool := poolOf(set, rng)
	suspected := 0
	for range judgings {
		var all aiming
		for range 25 {
			own := pool[rng.IntN(len(pool))]
			practice, _ := solo.New("", set, own)
			computer := ai.New(ai.Hard, game.Seed(rng.Uint64()), ai.Habits{})
			var shots []shot
			for !practice.Over() {
				volley, _ := computer.Aim(practice.View())
				practice.Fire(volley)
				shots = append(shots, shot{volley[0], answerOf(own.answer(volley[0], shots))})
			}
			all.add(&gameSoFar{own: own, its: shots}, nil, pool)
		}
		if all.evidence() > 20 {
			suspected++
		}
	}
	if suspected > judgings/20 {
		t.Errorf("it is suspected in %d of %d judgings", suspected, judgings)
	}
}
