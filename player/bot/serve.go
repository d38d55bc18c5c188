package bot

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Serve plays an entrant as a bot until the referee's input ends. It ignores
// lines that it does not know, and fails on a known line that makes no sense.
func Serve(e series.Entrant, in io.Reader, out io.Writer) error {
	s := server{entrant: e}
	lines := bufio.NewScanner(in)
	n := 1
	for ; lines.Scan(); n++ {
		words := strings.Fields(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if len(words) == 0 {
			continue
		}
		answer, err := s.handle(strings.ToLower(words[0]), words[1:])
		if err != nil {
			return fmt.Errorf("line %d from the referee, %.60q: %w", n, lines.Text(), err)
		}
		if answer != "" {
			if _, err := fmt.Fprintln(out, answer); err != nil {
				return err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d from the referee is over 64 KB", n)
	}
	return lines.Err()
}

// server is the bot's side of the protocol.
type server struct {
	entrant series.Entrant
	player  player.Player // nil outside a game
	view    game.View
	enemy   []ship.Ship
}

func (s *server) handle(verb string, args []string) (answer string, err error) {
	if s.player == nil && slices.Contains([]string{"place", "shoot", "result", "enemy"}, verb) {
		return "", errors.New("no game has begun")
	}
	switch verb {
	case "battleship":
		return "ok " + string(s.entrant.Name()), nil
	case "game":
		s.end(false)
		return "", s.begin(args)
	case "place":
		s.view.Fleet, err = s.player.Place(s.view.Rules)
		return formatFleet(s.view.Rules, s.view.Fleet), err
	case "shoot":
		return s.shoot(args)
	case "result":
		return "", s.hear(s.view.Side, args)
	case "enemy":
		return "", s.hear(s.view.Side.Other(), args)
	case "reveal":
		// A fleet that was never finished teaches nothing, and is no error.
		s.enemy, _ = parseFleet(s.view.Rules, strings.Join(args, " "))
	case "end":
		s.end(strings.EqualFold(argument(args, 0), "win"))
	}
	return "", nil
}

func (s *server) begin(settings []string) (err error) {
	set := rules.Classic()
	seed := game.NewSeed()
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		option := rules.Option(strings.ToLower(key))
		if option == "seed" {
			seed = seedOf(value)
		}
		if slices.Contains(rules.Options(), option) {
			set, err = set.With(option, value)
			if err != nil {
				return err
			}
		}
	}
	s.player = s.entrant.Enter(set, seed)
	s.view = game.View{Rules: set, Side: game.One}
	s.enemy = nil
	return nil
}

// seedOf reads a seed. It cannot fail: a number that is too large, or any other text, gives some seed.
func seedOf(text string) (seed game.Seed) {
	for _, r := range text {
		seed = seed*10 + game.Seed(r-'0')
	}
	return seed
}

func (s *server) end(won bool) {
	if s.player != nil {
		s.entrant.Finish(series.Ending{View: s.view, Enemy: s.enemy, Won: won})
	}
	s.player = nil
}

func (s *server) shoot(args []string) (string, error) {
	left := len(s.view.Untried())
	due, err := strconv.Atoi(cmp.Or(argument(args, 0), "1"))
	if err != nil || due < 1 || due > left {
		return "", fmt.Errorf("the number of shots must be from 1 to %d", left)
	}
	s.view.Due = due
	volley, err := s.player.Aim(s.view)
	return space.Join(volley), err
}

// hear adds a shot that the referee has reported to the view.
func (s *server) hear(by game.Side, args []string) error {
	at, err := space.Parse(argument(args, 0))
	if err != nil {
		return err
	}
	outcomes := []string{game.Miss: "miss", game.Hit: "hit", game.Sunk: "sunk"}
	word, err := prose.Pick("result", argument(args, 1), outcomes)
	if err != nil {
		return err
	}
	shot := game.Shot{By: by, At: at, Outcome: game.Outcome(slices.Index(outcomes, word))}
	class, err := s.view.Rules.Class(ship.Name(argument(args, 2)))
	if shot.Outcome == game.Sunk && err != nil {
		return err
	}
	shot.Ship = class.Name
	if slices.ContainsFunc(s.view.Shots, func(old game.Shot) bool { return old.By == by && old.At == at }) {
		return fmt.Errorf("that side %w %v", rules.ErrRepeat, at)
	}
	s.view.Shots = append(s.view.Shots, shot)
	return rules.CheckSquare(s.view.Rules.Size, at)
}

// argument returns one word of a line, or "" if the line is too short.
func argument(args []string, i int) string {
	if i >= len(args) {
		return ""
	}
	return args[i]
}
