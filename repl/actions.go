package repl

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/replay"
	"github.com/battleship/battleship/repl/internal/stats"
	"github.com/battleship/battleship/rules/game/record"
)

// This file holds the commands that are not simply a method of the match.

// play with no words, after a game against a person on another machine, is a rematch.
func (s *session) play(args string) error {
	if (args == "" || args == "again") && s.match.CanBeRematched() {
		return s.rematch("")
	}
	if err := s.lobby.Choose(args); err != nil {
		return err
	}
	s.rememberChoices()
	return s.begin(s.host.New(s.ctx))
}

func (s *session) daily(args string) error {
	return s.begin(s.local.Daily(args))
}

func (s *session) rematch(string) error {
	return s.begin(s.game.Rematch(s.ctx))
}

// begin takes a game in hand, unless there was an error in getting it.
func (s *session) begin(g host.Game, err error) error {
	if err != nil {
		return err
	}
	m, err := g.Begin(s.ctx)
	if err != nil {
		return err
	}
	if s.left != nil {
		m.TakeOver(s.left)
	}
	s.game = g
	s.match = m
	s.hinter = &coach.Hinter{Coach: coach.Against(record.Record{Players: m.Players()}.Player(m.View().Side.Other()))}
	return nil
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
	switch {
	case which == "":
		return s.begin(s.host.Latest(s.ctx))
	case standsAlone && (word == "list" || word == "all"):
		return s.listGames(word)
	case standsAlone && isNumber:
		return s.begin(s.host.Numbered(s.ctx, number))
	}
	return s.begin(s.local.FromFile(which))
}

func (s *session) listGames(args string) error {
	word, _ := input.Command(args)
	return s.host.List(s.ctx, word == "all")
}

func (s *session) delete(args string) error {
	number, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(args), "game "))
	if err != nil {
		return errors.New("say which unfinished game, by its number in games, as in: delete 2")
	}
	return s.host.Delete(number)
}

func (s *session) history(args string) error {
	word, _ := input.Command(args)
	return s.archive.ShowHistory(word == "all")
}

func (s *session) saveCopy(args string) error {
	if word, rest := input.Command(args); word == "as" || word == "to" {
		args = rest
	}
	r, err := s.game.Record()
	if err != nil {
		return err
	}
	return s.archive.SaveCopy(r, input.Path(args, s.config.Getenv))
}

// replay waits for Enter between turns at a terminal. It does so in a script only with
// --step, since that would use up the script's next commands.
func (s *session) replay(args string) error {
	args, step := cutFlag(args, "--step")
	r, err := s.recordNamed(args)
	if err != nil {
		return err
	}
	return replay.Show(s.console, r, step || s.console.OnTerminal())
}

func (s *session) review(args string) error {
	args, everyShot := cutFlag(args, "--shots")
	r, err := s.recordNamed(args)
	if err != nil {
		return err
	}
	return s.config.Limit(s.ctx, func(ctx context.Context) error { return coach.Review(ctx, s.console, r, everyShot) })
}

// cutFlag takes a flag from the start or the end of a command's words.
func cutFlag(args, flag string) (rest string, found bool) {
	rest = strings.TrimPrefix(strings.TrimSuffix(args, flag), flag+" ")
	return strings.TrimSpace(rest), rest != args
}

// recordNamed returns the record in a file, or with no name the last game finished.
func (s *session) recordNamed(args string) (record.Record, error) {
	if args == "" && s.in(match.Finished) {
		return s.game.Record()
	}
	return s.archive.Open(input.Path(args, s.config.Getenv))
}

func (s *session) hint(string) error {
	return s.config.Limit(s.ctx, func(context.Context) error {
		s.hinter.Hint(s.console, s.match.Consult(record.Hint), s.match.Aimed())
		return nil
	})
}

func (s *session) odds(string) error {
	return s.config.Limit(s.ctx, func(context.Context) error {
		coach.Odds(s.console, s.match.Consult(record.Odds))
		return nil
	})
}

func (s *session) stats(string) error {
	return s.config.Limit(s.ctx, func(ctx context.Context) error {
		report, err := stats.Load(ctx, s.console, s.archive)
		if err == nil {
			report.Show(s.console)
		}
		return err
	})
}

func (s *session) forget(string) error {
	return s.local.Memory.Forget()
}

func (s *session) quit(string) error {
	s.quitting = true
	return nil
}
