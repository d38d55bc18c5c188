// Package daily is the game of each day: one fleet for everyone, with no network.
package daily

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Day returns the date on a clock, as a record has it.
func Day(now time.Time) time.Time {
	return time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
}

// ReadDay reads a date that is not in the future. No text means today.
func ReadDay(text string, today time.Time) (time.Time, error) {
	words := strings.Join(notation.Words(text), "-")
	switch words {
	case "", "today":
		return today, nil
	case "yesterday":
		return today.AddDate(0, 0, -1), nil
	case "tomorrow":
		return time.Time{}, notYet(today)
	}
	const firstYear = 1900
	day, err := time.Parse("2006-1-2", words)
	if err != nil || day.Year() < firstYear {
		example := today.Format(time.DateOnly)
		return time.Time{}, fmt.Errorf("%s is not a date such as %s", prose.QuoteLong(text), example)
	}
	if day.After(today) {
		return time.Time{}, notYet(today)
	}
	return day, nil
}

func notYet(today time.Time) error {
	return fmt.Errorf("that day has not come yet: today is %s", today.Format(time.DateOnly))
}

// Fleet returns the fleet of a day. It must be the same in every release.
func Fleet(day time.Time) []ship.Ship {
	date := game.Seed(10000*day.Year() + 100*int(day.Month()) + day.Day()) // as in 20260314
	fleet, _ := rules.Classic().RandomFleet(nil, date.Derive("daily", 0).Rand())
	return fleet
}

// NewGame returns the record of a try that begins now.
func NewGame(d record.Daily, now time.Time) record.Record {
	g, _ := solo.New(record.NewID(now), rules.Classic(), Fleet(d.Date)) // a day's fleet is always legal
	return record.Record{Game: g.Game, Date: now, Daily: d,
		Players: record.Players{One: record.Player{Kind: record.Human}, Two: narrate.DailyPlayer}}
}

// Seat turns side One's ordinary seat into one that only fires, and is never fired at.
type Seat struct {
	player.Seat
}

// State says that it is this side's turn, for as long as the game lasts.
func (s Seat) State(ctx context.Context) (player.State, error) {
	state, err := s.Seat.State(ctx)
	if state.Phase != player.Over {
		state.Phase = player.Battle
		state.Turn = game.One
		state.MustMove = true
	}
	return state, err
}

// Do fires without waiting for a reply.
func (s Seat) Do(ctx context.Context, a player.Action) error {
	if fire, ok := a.(player.Fire); ok {
		a = soloFire(fire)
	}
	return s.Seat.Do(ctx, a)
}

// soloFire is a volley that does not wait for its turn.
type soloFire player.Fire

func (f soloFire) Apply(g *game.Game, _ game.Side) error {
	alone := solo.Game{Game: g}
	_, err := alone.Fire(f.Volley)
	return err
}

// IsSunk reports whether a try has sunk the whole fleet.
func IsSunk(r record.Record) bool {
	return len(r.Game.View(game.One).Afloat()) == 0
}

// Result returns the line that says how a try ended. Scripts rely on its wording.
func Result(r record.Record, par int) string {
	shots := prose.Count(r.Game.Fired(game.One), "shot")
	if !IsSunk(r) {
		shots = "given up after " + shots
	}
	return fmt.Sprintf("Daily %s: %s, par %d%s.", r.Daily.Date.Format(time.DateOnly), shots, par, remarks(r))
}

func remarks(r record.Record) (text string) {
	if r.Daily.IsPractice {
		text += ", practice"
	}
	if len(r.Help) > 0 {
		text += ", with help"
	}
	return text
}

// Score gives the shots lost, and then a result to paste. That has a square for each miss, coloured by
// what it lost. It leaves out par and the order of the hits, which would tell a friend where to fire.
func Score(r record.Record, display console.Display) []string {
	each, total := coach.ShotsLost(r.Game, game.One)
	var misses []draw.Rating
	for i, shot := range r.Game.View(game.One).Shots {
		if shot.Outcome == game.Miss {
			misses = append(misses, ratingOf(each[i]))
		}
	}
	return append([]string{
		fmt.Sprintf("Score: %.1f shots lost, which better aim would have saved. To paste:", total),
		fmt.Sprintf("Battleship %s: %.1f shots lost%s", r.Daily.Date.Format(time.DateOnly), total, remarks(r)),
	}, display.Misses(misses)...)
}

func ratingOf(lost float64) draw.Rating {
	switch {
	case lost >= coach.RealMistake:
		return draw.Poor
	case lost >= coach.SmallMistake:
		return draw.Fair
	}
	return draw.Sound
}
