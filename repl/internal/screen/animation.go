package screen

import (
	"slices"
	"time"

	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
)

// effect is how a square looks for a moment, while a shot lands.
type effect int

const (
	still    effect = iota
	incoming        // a shot is about to land here
	splash
	flash
	glow
)

// The most that the shots of one turn may take.
const (
	longestTurn    = 700 * time.Millisecond
	longestSinking = 1500 * time.Millisecond
)

// beat is one frame of an animation.
type beat struct {
	shown  int         // how many of the game's shots have landed
	volley []game.Shot // the shots that the effect is on
	effect effect      // on those that hit. A miss splashes instead of a flash
	length time.Duration

	isSinking bool // the effect is on all of each ship that the volley has sunk
}

// animation shows new shots landing on the boards as they were before. So nothing gives away what
// is coming, not even the title or the prompt.
type animation struct {
	before View
	prompt string
	shots  []game.Shot // all of the game's, with the new ones
	beats  []beat
	began  time.Time
}

// beatsBetween returns the frames that lead from one scene to the next. There are none unless that is
// one turn later in the same game.
func beatsBetween(before, after *scene.Scene) []beat {
	if before == nil || after == nil || before.Placing || before.Result != nil {
		return nil
	}
	was, now := before.Boards[0].View, after.Boards[0].View
	if !now.Follows(was) || !now.Rules.Equal(was.Rules) {
		return nil
	}
	shown := len(was.Shots)
	now.Shots = now.Shots[shown:]
	var beats []beat
	add := func(volley []game.Shot, e effect, isSinking bool, milliseconds time.Duration) {
		length := milliseconds * time.Millisecond
		beats = append(beats, beat{shown: shown, volley: volley, effect: e, isSinking: isSinking, length: length})
	}
	longest, handovers := longestTurn, 0
	for i, volley := range now.Volleys() {
		if i > 0 {
			if volley[0].By != beats[len(beats)-1].volley[0].By {
				handovers++
			}
			add(volley, still, false, 140)
			add(volley, incoming, false, 100)
		}
		shown += len(volley)
		add(volley, flash, false, 120)
		add(volley, glow, false, 110)
		if slices.ContainsFunc(volley, func(s game.Shot) bool { return s.Outcome == game.Sunk }) {
			add(volley, flash, true, 120)
			add(volley, glow, true, 160)
			add(volley, still, true, 120)
			longest = longestSinking
		}
	}
	if handovers > 1 { // a jump through a replay
		return nil
	}
	return shortened(beats, longest)
}

// shortened speeds some beats up, if they would take too long.
func shortened(beats []beat, longest time.Duration) []beat {
	var total time.Duration
	for _, b := range beats {
		total += b.length
	}
	if total > longest {
		for i := range beats {
			beats[i].length = time.Duration(float64(beats[i].length) * float64(longest) / float64(total))
		}
	}
	return beats
}

// current returns the beat that is to be shown now, and how much of it is left. That is 0 once
// the animation is over.
func (a animation) current() (beat, time.Duration) {
	left := -time.Since(a.began)
	for _, b := range a.beats {
		left += b.length
		if left > 0 {
			return b, left
		}
	}
	return beat{}, 0
}

// effectOn returns the effect of the beat in view on one square of a board.
func (w *Window) effectOn(b scene.Board, sq square) effect {
	for _, shot := range w.beat.volley {
		isSunkByIt := w.beat.isSinking && shot.Outcome == game.Sunk && sq.ship.Name == shot.Ship
		switch {
		case shot.By == b.View.Side || shot.At != sq.at && !isSunkByIt:
			continue
		case shot.Outcome != game.Miss || w.beat.effect == incoming:
			return w.beat.effect
		case w.beat.effect == flash && !w.beat.isSinking:
			return splash
		}
	}
	return still
}
