// Package record writes a game as plain text and reads it back. The format is
// described in docs/records.md.
package record

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// version is the newest format. Only a daily game needs it, so any other is written as version 1,
// which every release can read.
const version = 2

// Kind is what sort of player held a side.
type Kind string

// The kinds of player.
const (
	Human    Kind = "human"
	Computer Kind = "computer" // a built-in level, which is its name
	Bot      Kind = "bot"      // another program
)

// Player says who held a side. The name is only a label, never a command.
type Player struct {
	Kind Kind
	Name string
}

// Players says who held each side.
type Players game.PerSide[Player]

// Of returns who held a side.
func (p Players) Of(side game.Side) Player {
	return game.PerSide[Player](p).Of(side)
}

// Set changes who holds a side.
func (p *Players) Set(side game.Side, player Player) {
	(*game.PerSide[Player])(p).Set(side, player)
}

// Human returns the side of the person whose game it is, or else One and false.
func (p Players) Human() (side game.Side, found bool) {
	if p.One.Kind != Human && p.Two.Kind == Human {
		return game.Two, true
	}
	if p.One.Name != "" && p.Two == (Player{Kind: Human}) { // the guest in a game online
		return game.Two, true
	}
	return game.One, p.One.Kind == Human
}

// Opponent returns who held the side opposite to Human.
func (p Players) Opponent() Player {
	you, _ := p.Human()
	return p.Of(you.Other())
}

// BetweenFriends reports whether two people played each other at one keyboard.
// Both are then named, since neither is "you".
func (p Players) BetweenFriends() bool {
	return p.One.Kind == Human && p.One.Name != "" && p.Two.Kind == Human && p.Two.Name != ""
}

// Help is a command that makes a game easier.
type Help string

// The kinds of help.
const (
	Undo Help = "undo"
	Hint Help = "hint"
	Odds Help = "odds"
)

// Record is a game and the facts around it.
type Record struct {
	Game    *game.Game
	Date    time.Time // when it began
	Players Players
	Seed    game.Seed
	Chosen  bool // the user chose the seed, so the computer uses no memory
	Played  time.Duration
	Help    []Help
	Daily   Daily
	Random  game.PerSide[RandomShips]
}

// NewID returns an id for a game that begins now: the time, and four random characters.
func NewID(now time.Time) game.ID {
	return game.ID(fmt.Sprintf("%s-%04x", now.Format("20060102-150405"), rand.IntN(0x10000)))
}

// Daily says which day's fleet a daily game is against. It is zero for any other game.
type Daily struct {
	Date       time.Time // at midnight, UTC
	IsPractice bool      // it is not the first try, on that day
}

// IsDaily reports whether the game is a try at a day's fleet. Its moves are then made by package solo.
func (r Record) IsDaily() bool {
	return !r.Daily.Date.IsZero()
}

// RandomShips is the placements that were chosen at random for a person, whether or not they were
// kept. A fleet that was placed that way says nothing of the person's habits.
type RandomShips []ship.Ship

// randomNote is the comment on such a placement in a file. As a comment, it troubles no older reader.
const randomNote = "# at random"

// With returns the list with some more placements.
func (r RandomShips) With(ships ...ship.Ship) RandomShips {
	return slices.Concat(r, ships)
}

// Without returns the list without a placement, since the person has now chosen that by hand.
func (r RandomShips) Without(byHand ship.Ship) RandomShips {
	return slices.DeleteFunc(slices.Clone(r), func(s ship.Ship) bool { return s == byHand })
}

// Count returns how many ships of a fleet were placed at random.
func (r RandomShips) Count(fleet []ship.Ship) int {
	count := 0
	for _, s := range fleet {
		if slices.Contains(r, s) {
			count++
		}
	}
	return count
}

// WithRandom returns the record with more placements that were chosen at random for a side.
func (r Record) WithRandom(side game.Side, ships ...ship.Ship) Record {
	r.Random.Set(side, r.Random.Of(side).With(ships...))
	return r
}

// PlacedAtRandom returns how many of a side's ships lie where chance put them.
func (r Record) PlacedAtRandom(side game.Side) int {
	return r.Random.Of(side).Count(r.Game.Fleet(side))
}

// WithHelp returns the record with one more kind of help, if it is not there yet.
func (r Record) WithHelp(help Help) Record {
	if !slices.Contains(r.Help, help) {
		r.Help = append(slices.Clone(r.Help), help)
	}
	return r
}

// Text writes the record. The answers to the shots are only comments: a reader
// works them out again.
func (r Record) Text() []byte {
	var text bytes.Buffer
	r.writeHeader(&text)
	text.WriteByte('\n')
	for _, side := range game.Sides() {
		for _, s := range r.Game.Fleet(side) {
			fmt.Fprintf(&text, "%d place %s %v", side, s.Name, s)
			if slices.Contains(r.Random.Of(side), s) {
				text.WriteString("  " + randomNote)
			}
			text.WriteByte('\n')
		}
	}
	for _, move := range r.Game.Moves() {
		answers := make([]string, len(move.Shots))
		for i, shot := range move.Shots {
			answers[i] = strings.TrimSpace(shot.Outcome.String() + " " + string(shot.Ship))
		}
		fmt.Fprintf(&text, "%d fire %-3s  # %s\n", move.Side, space.Join(move.Volley), strings.Join(answers, ", "))
	}
	if c, conceded := r.Game.Concession(); c.Forfeit != "" {
		fmt.Fprintf(&text, "%d forfeit %s\n", c.Side, prose.Plain(c.Forfeit))
	} else if conceded {
		fmt.Fprintf(&text, "%d resign\n", c.Side)
	}
	return text.Bytes()
}

func (r Record) writeHeader(text *bytes.Buffer) {
	date := r.Daily.Date.Format(time.DateOnly)
	switch {
	case !r.IsDaily():
		text.WriteString("battleship record 1\n")
	case r.Daily.IsPractice:
		fmt.Fprintf(text, "battleship record %d\ndaily %s practice\n", version, date)
	default:
		fmt.Fprintf(text, "battleship record %d\ndaily %s\n", version, date)
	}
	if r.Game.ID() != "" {
		fmt.Fprintf(text, "id %s\n", prose.Plain(string(r.Game.ID())))
	}
	if !r.Date.IsZero() {
		fmt.Fprintf(text, "date %s\n", r.Date.Format(time.RFC3339))
	}
	fmt.Fprintf(text, "rules %s\n", r.Game.Rules().Brief())
	for _, side := range game.Sides() {
		p := r.Players.Of(side)
		fmt.Fprintf(text, "player %d %s\n", side, prose.Plain(string(p.Kind)+" "+p.Name))
	}
	fmt.Fprintf(text, "first %d\nseed %d", r.Game.First(), r.Seed)
	if r.Chosen {
		text.WriteString(" chosen")
	}
	fmt.Fprintf(text, "\ntime %v\n", r.Played.Truncate(time.Second))
	if len(r.Help) > 0 {
		text.WriteString("help")
		for _, help := range r.Help {
			text.WriteString(" " + string(help))
		}
		text.WriteByte('\n')
	}
}
