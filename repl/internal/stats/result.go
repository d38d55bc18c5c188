package stats

import (
	"cmp"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// result is the little that is kept of each game.
type result struct {
	Key
	Counts  bool // a person played it to its end
	Won     bool
	Shots   int // 0 unless the person sank the whole fleet
	Size    board.Size
	Squares []byte // the row and then the column of each that the person's fleet covers

	err error
}

// reader replays records. It remembers the last rule set that it named, since
// most games share theirs.
type reader struct {
	set  rules.Set
	name string
}

func (rd *reader) read(path string) result {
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
	if !set.Equal(rd.set) {
		rd.set, rd.name = set, set.Brief()
	}
	if opponent.Kind != record.Computer {
		opponent.Name = prose.Plain(string(opponent.Kind) + " " + opponent.Name)
	}
	res := result{Key: Key{opponent.Name, rd.name, len(r.Help) > 0}, Counts: true, Won: winner == side, Size: set.Size}
	if _, conceded := r.Game.Concession(); res.Won && !conceded {
		res.Shots = r.Game.Fired(side)
	}
	if r.Game.Placed(side) {
		for _, s := range r.Game.Fleet(side) {
			for _, c := range s.Squares() {
				res.Squares = append(res.Squares, byte(c.Row), byte(c.Col))
			}
		}
	}
	return res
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
