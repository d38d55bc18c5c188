// Package record writes a game as plain text and reads it back. The format is
// described in docs/records.md.
package record

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/rules"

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
	Players [2]Player // side One, then side Two
	Seed    game.Seed
	Chosen  bool // the user chose the seed, so the computer uses no memory
	Played  time.Duration
	Help    []Help
	Daily   Daily
	Dealt   [2][]ship.Ship // each side's berths that dice chose for a person, whether or not they were kept
}

// Daily says which day's fleet a solo game is against. It is zero for any other game.
type Daily struct {
	Date       time.Time // at midnight, UTC
	IsPractice bool      // it is not the first try, on that day
}

// dealtNote is the comment on such a berth. As a comment, it troubles no older reader.
const dealtNote = "# at random"

// WithDealt returns the record with more berths that dice chose for a side.
func (r Record) WithDealt(side game.Side, berths ...ship.Ship) Record {
	r.Dealt[side-game.One] = slices.Concat(r.Dealt[side-game.One], berths)
	return r
}

// WithChosen returns the record with a berth that the person chose, even if dice did before.
func (r Record) WithChosen(side game.Side, berth ship.Ship) Record {
	isChosen := func(s ship.Ship) bool { return s == berth }
	r.Dealt[side-game.One] = slices.DeleteFunc(slices.Clone(r.Dealt[side-game.One]), isChosen)
	return r
}

// HasDealt reports whether dice chose the berth of any of a side's ships.
func (r Record) HasDealt(side game.Side) bool {
	return slices.ContainsFunc(r.Game.Fleet(side), func(s ship.Ship) bool { return r.isDealt(side, s) })
}

// IsDealtWhole reports whether dice chose the berth of every ship that a side needs.
func (r Record) IsDealtWhole(side game.Side, set rules.Set, fleet []ship.Ship) bool {
	isChosen := func(s ship.Ship) bool { return !r.isDealt(side, s) }
	return len(fleet) == len(set.Fleet) && !slices.ContainsFunc(fleet, isChosen)
}

func (r Record) isDealt(side game.Side, s ship.Ship) bool {
	return slices.Contains(r.Dealt[side-game.One], s)
}

// Player returns who held a side.
func (r Record) Player(side game.Side) Player {
	return r.Players[side-game.One]
}

// Human returns the first side that a person held, or else One and false.
func (r Record) Human() (side game.Side, found bool) {
	if r.Players[0].Kind != Human && r.Players[1].Kind == Human {
		return game.Two, true
	}
	if r.Players[0].Name != "" && r.Players[1] == (Player{Kind: Human}) { // the guest in a game online
		return game.Two, true
	}
	return game.One, r.Players[0].Kind == Human
}

// WithHelp returns the record with one more kind of help, if it is not there yet.
func (r Record) WithHelp(help Help) Record {
	if !slices.Contains(r.Help, help) {
		r.Help = append(slices.Clone(r.Help), help)
	}
	return r
}

// BetweenFriends reports whether two people played each other at one keyboard.
// Both are then named, since neither is "you".
func (r Record) BetweenFriends() bool {
	one, two := r.Players[0], r.Players[1]
	return one.Kind == Human && one.Name != "" && two.Kind == Human && two.Name != ""
}

// Text writes the record. The answers to the shots are only comments: a reader
// works them out again.
func (r Record) Text() []byte {
	var text bytes.Buffer
	r.writeHeader(&text)
	text.WriteByte('\n')
	for _, side := range []game.Side{game.One, game.Two} {
		for _, s := range r.Game.Fleet(side) {
			fmt.Fprintf(&text, "%d place %s %v", side, s.Name, s)
			if r.isDealt(side, s) {
				text.WriteString("  " + dealtNote)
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
	switch date := r.Daily.Date.Format(time.DateOnly); {
	case !r.Game.IsSolo():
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
	for i, p := range r.Players {
		fmt.Fprintf(text, "player %d %s\n", i+1, prose.Plain(string(p.Kind)+" "+p.Name))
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
