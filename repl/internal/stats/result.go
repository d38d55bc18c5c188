package stats

import (
	"cmp"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// result is the little that is kept of each game.
type result struct {
	Key
	Stamp   stamp
	Counts  bool       `json:",omitzero"` // one person played it to its end
	Won     bool       `json:",omitzero"`
	Shots   int        `json:",omitzero"` // 0 unless the person sank the whole fleet
	IsLong  bool       `json:",omitzero"` // enough for a verdict on the person's shots
	Lost    *float64   `json:",omitzero"` // those shots, once the coach has judged them
	Size    board.Size `json:",omitzero"` // if the fleet was placed by hand
	Squares string     `json:",omitzero"` // two letters for each that such a fleet covers: its row, and its column

	Winner, Loser string `json:",omitzero"` // if it was finished between friends

	game  archive.Finished
	isNew bool // some of it is not in the cache
	err   error
}

// reader replays records. It remembers the last rule set that it named, since
// most games share theirs.
type reader struct {
	set  rules.Set
	name string
}

func (rd *reader) read(g archive.Finished) *result {
	r, err := g.Load()
	if err != nil {
		return &result{err: err}
	}
	you, played := r.Players.Human()
	winner, over := r.Game.Winner()
	if !played || !over || r.IsDaily() {
		return &result{}
	}
	if r.Players.Of(you.Other()).Kind == record.Human {
		return &result{Winner: cmp.Or(nameOf(r.Players.Of(winner)), "you"),
			Loser: cmp.Or(nameOf(r.Players.Of(winner.Other())), "you")}
	}
	set := r.Game.Rules()
	if !set.Equal(rd.set) {
		rd.set = set
		rd.name = set.Brief()
	}
	key := Key{Level: levelOf(r.Players.Of(you.Other())), Rules: rd.name, Helped: len(r.Help) > 0 || r.Chosen}
	res := &result{Key: key, Counts: true, Won: winner == you}
	res.IsLong = coach.IsEnough(r.Game.Fired(you), set)
	if _, conceded := r.Game.Concession(); res.Won && !conceded {
		res.Shots = r.Game.Fired(you)
	}
	if r.Game.Placed(you) && r.PlacedAtRandom(you) == 0 {
		res.Size = set.Size
		res.Squares = squaresOf(r.Game.Fleet(you))
	}
	return res
}

// nameOf makes a copy, since a part of a record's text would keep all of that text in memory.
func nameOf(p record.Player) string {
	return strings.Clone(p.Name)
}

func levelOf(opponent record.Player) string {
	if opponent.Kind == record.Computer {
		return nameOf(opponent)
	}
	return prose.Plain(string(opponent.Kind) + " " + opponent.Name)
}

func squaresOf(fleet []ship.Ship) string {
	var letters []byte
	for _, s := range fleet {
		for _, c := range s.Squares() {
			letters = append(letters, byte('A'+c.Row-1), byte('A'+c.Col-1))
		}
	}
	return string(letters)
}
