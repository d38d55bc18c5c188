// Package table keeps a game in play on this machine. It gives each side a seat,
// lets computer players reply, and saves every change before a seat can see it.
package table

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// Table is one game and its two seats. It is safe for concurrent use.
type Table struct {
	now  func() time.Time
	save func(record.Record)

	mu      sync.Mutex
	record  record.Record
	players [2]player.Player // nil for a side that is played through its Seat
	counted time.Time        // up to when the time played has been counted
	version player.Version
	changed chan struct{} // closed, and replaced, at each new version
}

// New sets a table for a game, new or resumed, which then belongs to it. After
// each change it calls save with a copy. Play goes on whether that works or not,
// so save must report its own failures. It must not call the table.
func New(r record.Record, now func() time.Time, save func(record.Record)) *Table {
	return &Table{now: now, save: save, record: r, counted: now(), version: 1, changed: make(chan struct{})}
}

// Seat returns one side's place at the table.
func (t *Table) Seat(side game.Side) player.Seat {
	return seat{t, side}
}

// SeatPlayer has p play a side. It moves at once whenever it must, so its reply
// is saved and shown together with the move that it answers.
func (t *Table) SeatPlayer(ctx context.Context, side game.Side, p player.Player) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.players[side-game.One] = p
	return t.advance(ctx)
}

// Undo takes back up to some turns of a side, and the replies to them. It returns
// how many there were, and notes the help.
func (t *Table) Undo(side game.Side, turns int) (undone int, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.record.Game.Undo(side); err != nil {
		return 0, err
	}
	undone = 1
	for undone < turns && t.record.Game.Undo(side) == nil {
		undone++
	}
	t.record = t.record.WithHelp(record.Undo)
	t.publish()
	return undone, nil
}

// NoteHelp records that the game has been made easier.
func (t *Table) NoteHelp(help record.Help) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.record = t.record.WithHelp(help)
	t.saveCopy()
}

// NoteDealt records that dice chose some berths, before they are placed.
func (t *Table) NoteDealt(side game.Side, berths []ship.Ship) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.record = t.record.WithDealt(side, berths...)
}

// NoteChosen records that the person chose a berth, before it is placed.
func (t *Table) NoteChosen(side game.Side, berth ship.Ship) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.record = t.record.WithChosen(side, berth)
}

// Dice returns the seed for a person's nth random fleet. It says nothing of the
// game's own seed, from which the computer's fleet comes.
func (t *Table) Dice(side game.Side, n int) game.Seed {
	t.mu.Lock()
	defer t.mu.Unlock()
	if first, _ := t.record.Human(); side == first {
		return t.record.Seed.Derive("you", n)
	}
	return t.record.Seed.Derive("friend", n)
}

// Save saves the game as it stands, with the time played since the last change.
func (t *Table) Save() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.saveCopy()
}

// Record returns a copy of the whole game. It holds both fleets, so it is for
// files, and for games that are over.
func (t *Table) Record() record.Record {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.copy()
}

// The methods below need the lock.

func (t *Table) copy() record.Record {
	r := t.record
	r.Game = r.Game.Clone()
	r.Help = slices.Clone(r.Help)
	return r
}

func (t *Table) saveCopy() {
	now := t.now()
	t.record.Played += max(0, now.Sub(t.counted))
	t.counted = now
	t.save(t.copy())
}

// advance lets the seated players move, and publishes the result.
func (t *Table) advance(ctx context.Context) error {
	g := t.record.Game
	for i, p := range t.players {
		if listener, ok := p.(player.Listener); ok {
			enemy := game.Two - game.Side(i)
			listener.TellDealt(t.record.IsDealtWhole(enemy, g.Rules(), g.Fleet(enemy)))
		}
	}
	err := player.Advance(ctx, g, t.players[0], t.players[1])
	t.publish()
	return err
}

// publish saves the game, and only then wakes the seats that wait for it.
func (t *Table) publish() {
	t.saveCopy()
	t.version++
	close(t.changed)
	t.changed = make(chan struct{})
}
