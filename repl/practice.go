package repl

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/practice"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

func (s *session) practice(args string) error {
	if word, rest := input.Command(args); word == "fresh" && input.IsCourtesy(rest) {
		return s.practise("fresh")
	}
	return s.practise(input.Path(args, s.config.Getenv))
}

// practise takes "fresh", the path of a record, or nothing for the latest games.
func (s *session) practise(which string) error {
	if strings.EqualFold(which, "fresh") {
		which = "fresh"
	}
	var games []record.Record
	switch which {
	case "fresh":
	case "":
		games = s.archive.Recent()
	default:
		r, err := s.archive.Open(which)
		if _, isNear := prose.Nearest(which, []string{"fresh"}); err != nil && isNear {
			return fmt.Errorf("%w; did you mean fresh?", err)
		}
		if err != nil {
			return err
		}
		games = append(games, r)
	}
	rng := game.NewSeed().Rand()
	if s.config.Seed != nil {
		rng = s.config.Seed.Derive("practice", s.practised).Rand()
	}
	s.practised++
	var positions []practice.Position
	err := s.config.Limit(s.ctx, func(context.Context) error {
		step, clear := s.console.Progress(len(games))
		defer clear()
		positions = practice.Mistakes(games, rng, step)
		return nil
	})
	if err != nil {
		return err
	}
	if len(positions) == 0 && which != "" && which != "fresh" {
		return errors.New("that game has no real mistake of yours against the computer: try practice fresh")
	}
	return practice.Run(s.console, positions, s.lobby.Rules, rng)
}
