package repl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/replay"
	"github.com/battleship/battleship/repl/internal/stats"
	"github.com/battleship/battleship/rules/game/record"
)

// This file holds the commands that are not simply a method of the match.

func (s *session) play(args string) error {
	if s.config.Server != nil {
		return s.playOnline(args)
	}
	if err := s.lobby.Choose(args); err != nil {
		return err
	}
	s.console.Say("", "A new game: "+s.nextGame()+".")
	return s.startGame(s.lobby.NewGame(s.config.Now()), s.archive.NewAutosave())
}

// nextGame describes the choices in force: "classic rules, against medium".
func (s *session) nextGame() string {
	if s.config.Server != nil {
		opponent := strings.Replace(string(s.lobby.Opponent()), "friend", "a friend", 1)
		return fmt.Sprintf("%s rules, against %s, online", s.lobby.Rules.Name(), opponent)
	}
	return fmt.Sprintf("%s rules, %s", s.lobby.Rules.Name(), narrate.New(s.console, s.lobby.Players()).Matchup())
}

func (s *session) resume(args string) error {
	return s.resumeGame(input.Path(args, s.config.Getenv))
}

// resumeGame takes a game's number, the path of a file, "list" or "all".
func (s *session) resumeGame(which string) error {
	word, rest := input.Command(which)
	number, err := strconv.Atoi(word)
	isNumber := err == nil
	standsAlone := input.IsCourtesy(rest) && !strings.ContainsAny(which, `/\`)
	var resumed archive.Resumed
	switch {
	case s.config.Server != nil && which == "":
		return s.resumeOnline(1)
	case s.config.Server != nil && standsAlone && isNumber:
		return s.resumeOnline(number)
	case which == "":
		resumed, err = s.archive.ResumeLatest()
	case standsAlone && (word == "list" || word == "all"):
		return s.listGames(word)
	case standsAlone && isNumber:
		resumed, err = s.archive.ResumeNumber(number)
	default:
		resumed, err = s.archive.ResumeFile(which)
	}
	if err != nil {
		return err
	}
	return s.startGame(resumed.Record, resumed.Autosave)
}

func (s *session) listGames(args string) error {
	if s.config.Server != nil {
		return s.listOnline()
	}
	word, _ := input.Command(args)
	return s.archive.List(word == "all")
}

// startGame sets a table for a game, new or resumed, and seats its players.
func (s *session) startGame(r record.Record, autosave *archive.Autosave) error {
	you, _ := r.Human()
	told := len(r.Game.View(you).Shots)
	t := table.New(r, s.config.Now, autosave.Save)
	setup := match.Setup{Console: s.console, Seats: []player.Seat{t.Seat(you)}, GameControls: t}
	if r.BetweenFriends() {
		setup.Seats = append(setup.Seats, t.Seat(you.Other()))
		t.Save()
	} else {
		setup.OnEnd = func(player.State) []string { return s.debrief(t.Record()) }
		if err := t.SeatPlayer(s.ctx, you.Other(), s.opponentIn(r)); err != nil {
			return err
		}
	}
	m, err := match.Begin(s.ctx, setup, told)
	if err != nil {
		return err
	}
	s.match = m
	s.table = t
	s.online = nil
	s.autosave = autosave
	return nil
}

// opponentIn returns the level or the bot that plays against the person.
func (s *session) opponentIn(r record.Record) player.Player {
	you, _ := r.Human()
	opponent := r.Player(you.Other())
	seed := r.Seed.Derive("computer", 0)
	if opponent.Kind == record.Bot {
		s.console.Say("A game against a bot can be replayed and reviewed, but not undone or resumed.")
		return s.config.Opponent.Enter(r.Game.Rules(), seed)
	}
	return ai.New(ai.Level(opponent.Name), seed, s.memory.Recall(r))
}

// debrief shows a finished game to the opponent, and returns what to say of that.
func (s *session) debrief(r record.Record) (notice []string) {
	you, _ := r.Human()
	if r.Player(you.Other()).Kind == record.Bot {
		s.config.Opponent.Debrief(player.DebriefOf(r.Game, you.Other()))
	}
	return append(s.memory.Learn(r), coach.NextLevel(r, s.archive.Recent)...)
}

func (s *session) saveCopy(args string) error {
	if word, rest := input.Command(args); word == "as" || word == "to" {
		args = rest
	}
	r, err := s.record()
	if err != nil {
		return err
	}
	return s.archive.SaveCopy(r, input.Path(args, s.config.Getenv))
}

// replay waits for Enter between turns at a terminal. It does so in a script only with
// --step, since that would use up the script's next commands.
func (s *session) replay(args string) error {
	args, step := strings.CutSuffix(args, "--step")
	r, err := s.recordNamed(strings.TrimSpace(args))
	if err != nil {
		return err
	}
	return replay.Show(s.console, r, step || s.console.OnTerminal())
}

func (s *session) review(args string) error {
	r, err := s.recordNamed(args)
	if err != nil {
		return err
	}
	return coach.Review(s.ctx, s.console, r)
}

// recordNamed returns the record in a file, or with no name the last game finished.
func (s *session) recordNamed(args string) (record.Record, error) {
	if args == "" && s.in(match.Finished) {
		return s.record()
	}
	return s.archive.Open(input.Path(args, s.config.Getenv))
}

func (s *session) hint(string) error {
	v := s.match.Consult(record.Hint)
	opponent := record.Record{Players: s.match.Players()}.Player(v.Side.Other())
	coach.Hint(s.console, coach.Against(opponent), v)
	return nil
}

func (s *session) odds(string) error {
	coach.Odds(s.console, s.match.Consult(record.Odds))
	return nil
}

func (s *session) stats(string) error {
	report, err := stats.Load(s.ctx, s.console, s.config.home(), s.config.NoSave)
	if err != nil {
		return err
	}
	report.Show(s.console)
	return nil
}

func (s *session) forget(string) error {
	return s.memory.Forget()
}

func (s *session) quit(string) error {
	s.quitting = true
	return nil
}
