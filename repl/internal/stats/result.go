package stats

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// result is the little that is kept of each game.
type result struct {
	Key
	err    error
	counts bool // a person played it to its end
	won    bool
	shots  int // 0 unless the person sank the whole fleet
	size   board.Size
	fleet  []ship.Ship
}

// readAll replays every record, on all cores. That is quick enough to need no
// index, which could fall out of step with the files.
func readAll(paths []string) []result {
	results, workers := make([]result, len(paths)), runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for first := range workers {
		group.Go(func() {
			var names ruleNames
			for i := first; i < len(paths); i += workers {
				results[i] = read(paths[i], &names)
			}
		})
	}
	group.Wait()
	return results
}

func read(path string, names *ruleNames) result {
	r, err := record.Load(path)
	if err != nil {
		return result{err: err}
	}
	side, played := r.Human()
	winner, over := r.Game.Winner()
	if !played || !over {
		return result{}
	}
	set, opponent := r.Game.Rules(), r.Player(side.Other())
	if opponent.Kind != record.Computer {
		opponent.Name = record.Plain(string(opponent.Kind) + " " + opponent.Name)
	}
	res := result{Key: Key{opponent.Name, names.of(set), len(r.Help) > 0}, counts: true, won: winner == side, size: set.Size}
	if _, conceded := r.Game.Concession(); res.won && !conceded {
		res.shots = r.Game.Fired(side)
	}
	if r.Game.Placed(side) {
		res.fleet = r.Game.Fleet(side)
	}
	return res
}

// ruleNames remembers the last rule set named, since most games share theirs.
type ruleNames struct {
	set  rules.Set
	name string
}

func (n *ruleNames) of(set rules.Set) string {
	if !set.Equal(n.set) {
		n.set, n.name = set, set.Brief()
	}
	return n.name
}

func compareKeys(a, b Key) int {
	rank := func(k Key) int {
		if k.Helped {
			return 1
		}
		return 0
	}
	level := func(k Key) int { return slices.Index(ai.Levels(), ai.Level(k.Level)) }
	return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Rules, b.Rules), level(a)-level(b), cmp.Compare(a.Level, b.Level))
}
