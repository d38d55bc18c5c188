package repl

import (
	"cmp"
	"context"
	"time"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules"
)

// session is one run of the program.
type session struct {
	Config
	*console
	ctx   context.Context
	home  store.Home
	lines term.Reader // opened at the first prompt

	match    *match         // the game in hand, or the one just finished
	games    int            // begun in this run
	taught   map[phase]bool // whose prompt has had its example
	warned   bool           // that saving fails
	quitting bool

	memory    []ai.Sighting // fleets that expert has seen and that are not stored
	unlearned bool          // the stored ones are forgotten, though still on disk
}

func withSession(ctx context.Context, config Config, do func(*session) error) error {
	s := &session{Config: config, ctx: ctx, taught: map[phase]bool{}}
	s.Level = cmp.Or(s.Level, ai.Medium)
	if len(s.Rules.Fleet) == 0 {
		s.Rules = rules.Classic()
	}
	if s.Now == nil {
		s.Now = time.Now
	}
	if s.Getenv == nil {
		s.Getenv, s.NoSave = func(string) string { return "" }, true
	}
	s.home, s.console = store.Locate(s.Getenv), newConsole(s.Config)
	defer func() {
		if s.lines != nil {
			s.lines.Close()
		}
	}()
	return cmp.Or(do(s), s.failure)
}

// phase is a stage of the session. Phases are bits, so a value can be several.
type phase int

const (
	atMenu  phase = 1 << iota
	placing       // some ships are still to place
	ready         // the fleet is complete, and nobody has fired
	battle
	finished

	between  = atMenu | finished
	arranged = ready | battle
	inGame   = placing | arranged
	anywhere = between | inGame
)

func (s *session) phase() phase {
	switch {
	case s.match == nil:
		return atMenu
	case s.match.Game.Over():
		return finished
	case s.match.Game.Started():
		return battle
	case s.match.Game.Placed(s.match.you):
		return ready
	}
	return placing
}

// in reports whether the session is in any of some phases.
func (s *session) in(phases phase) bool {
	return s.phase()&phases != 0
}

// readLine shows a prompt and returns the next line that is fit to be read. A
// line that is not is refused here. After io.EOF the session is quitting.
func (s *session) readLine(prompt string) (string, error) {
	if s.lines == nil {
		s.lines = term.Open(s.ctx, term.Options{In: s.In, Out: s.Out, Edit: !s.ScreenReader && s.Getenv("TERM") != "dumb", Complete: s.complete})
	}
	for {
		line, err := s.lines.ReadLine(s.ctx, s.decorate(prompt), nil)
		if !term.IsRefusal(err) {
			s.quitting = s.quitting || err != nil
			return line, err
		}
		s.refuseIf(err)
	}
}

// running reports whether there is anyone left to play with.
func (s *session) running() bool {
	return !s.quitting && s.failure == nil
}
