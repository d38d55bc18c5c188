// Package table keeps a game in play on this machine. It gives each person a seat,
// has the computer reply to their moves, and passes on every change to be saved.
package table

import (
	"context"
	"slices"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// Table is one game, and whoever is playing it.
type Table struct {
	record record.Record // the game, and the facts around it

	computer     player.Player // nil until SeatComputer is called
	computerSide game.Side

	save    func(record.Record)
	now     func() time.Time
	counted time.Time // up to when the time played has been added to the record
}

// New returns a table for a game, new or resumed. After each change the table calls save with a
// copy of the game. Play goes on whether that works or not, so save must report its own failures.
func New(r record.Record, now func() time.Time, save func(record.Record)) *Table {
	return &Table{record: r, save: save, now: now, counted: now()}
}

// Seat returns one side's place at the table.
func (t *Table) Seat(side game.Side) player.Seat {
	return seat{table: t, side: side}
}

// SeatComputer has p play a side. From then on it moves as soon as it must.
func (t *Table) SeatComputer(ctx context.Context, side game.Side, p player.Player) error {
	t.computer = p
	t.computerSide = side
	return t.replyAndSave(ctx)
}

// seat is a player.Seat at a Table.
type seat struct {
	table *Table
	side  game.Side
}

func (s seat) State(context.Context) (player.State, error) {
	return player.StateOf(s.table.record, s.side), nil
}

func (s seat) Do(ctx context.Context, a player.Action) error {
	if err := a.Apply(s.table.record.Game, s.side); err != nil {
		return err
	}
	return s.table.replyAndSave(ctx)
}

// replyAndSave lets the computer make all the moves that it owes. So a person's move and the reply
// are saved together, before either is shown.
func (t *Table) replyAndSave(ctx context.Context) error {
	defer t.Save() // runs last, whichever return is taken
	if t.computer == nil {
		return nil
	}
	t.tellIfFleetIsRandom() // the expert level looks for habits only in a fleet that a person chose; see random.go
	g := t.record.Game
	for player.MustMove(g, t.computerSide) {
		err := player.Move(g, t.computerSide, t.computer)
		if err == nil {
			continue
		}
		if ctx.Err() != nil {
			return ctx.Err() // the program is stopping, which is not the player's fault
		}
		g.Concede(game.Concession{Side: t.computerSide, Forfeit: err.Error()})
	}
	return nil
}

// Undo takes back up to some turns of a side, and the replies to them. It returns how many there were.
func (t *Table) Undo(side game.Side, turns int) (undone int, err error) {
	for undone < turns {
		err = t.record.Game.Undo(side)
		if err != nil {
			break
		}
		undone++
	}
	if undone == 0 {
		return 0, err
	}
	t.NoteHelp(record.Undo)
	return undone, nil
}

// NoteHelp records that the game has been made easier, and saves it.
func (t *Table) NoteHelp(help record.Help) {
	t.record = t.record.WithHelp(help)
	t.Save()
}

// Save saves the game as it stands, with the time played so far.
func (t *Table) Save() {
	now := t.now()
	if now.After(t.counted) { // it is not, if the clock has been set back
		t.record.Played += now.Sub(t.counted)
	}
	t.counted = now
	t.save(t.Record())
}

// Record returns a copy of the whole game. It holds both fleets, so it is for
// files, and for games that are over.
func (t *Table) Record() record.Record {
	r := t.record
	r.Game = r.Game.Clone()
	r.Help = slices.Clone(r.Help)
	return r
}
