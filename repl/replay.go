package repl

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

const (
	howToStep   = "Press Enter for the next turn, or type back, end or quit."
	staysHidden = "The game is unfinished, so the enemy fleet stays hidden."
)

// replay steps unasked only at a terminal. A script's next lines are its
// next commands.
func (s *session) replay(args string) error {
	_, terminal := term.Width(s.Out)
	args, step := strings.CutSuffix(args, "--step")
	return s.replayFile(s.filename(strings.TrimSpace(args)), step || terminal)
}

// open returns the record in a file, or without a path the last game finished.
func (s *session) open(path string) (record.Record, error) {
	if path != "" {
		return load(path)
	}
	if s.in(finished) {
		return s.match.Record, nil
	}
	paths, err := s.home.Finished()
	if len(paths) == 0 {
		return record.Record{}, cmp.Or(err, errors.New("there is no finished game yet: play one, or name a record file"))
	}
	return load(paths[len(paths)-1])
}

// load puts words before the file's name, which must not gain a capital.
func load(path string) (record.Record, error) {
	r, err := record.Load(path)
	if err != nil {
		err = fmt.Errorf("cannot open %w", err)
	}
	return r, err
}

func (s *session) replayFile(path string, step bool) error {
	r, err := s.open(path)
	if err != nil {
		return err
	}
	viewer, _ := r.Human()
	s.say(s.Paint(draw.Heading, title(r)))
	s.announceShips(r.Game.Fleet(viewer))
	shown := 0
	if step {
		if shown, err = s.stepThrough(r, viewer); shown < 0 || err != nil {
			return err
		}
	}
	s.announce(r, viewer, shotsOf(r.Game.Moves()[shown:]))
	if !r.Game.Over() {
		s.show(s.display().Battle(r.Game.View(viewer)))
		s.say(staysHidden)
		return nil
	}
	s.reveal(r, viewer)
	s.verdict(r)
	return nil
}

func title(r record.Record) string {
	name := func(p record.Player) string { return cmp.Or(p.Name, string(p.Kind)) }
	title := fmt.Sprintf("Replay: %s against %s, %s rules", name(r.Players[0]), name(r.Players[1]), r.Game.Rules().Name())
	if !r.Date.IsZero() {
		title += r.Date.Format(", 2 January 2006")
	}
	return title
}

func shotsOf(moves []game.Move) (shots []game.Shot) {
	for _, move := range moves {
		shots = append(shots, move.Shots...)
	}
	return shots
}

// stepThrough shows a turn for each line read. It returns how many moves have
// been shown when the rest is wanted at once, or -1 if it is not wanted.
func (s *session) stepThrough(r record.Record, viewer game.Side) (shown int, err error) {
	moves := r.Game.Moves()
	_, human := r.Human()
	stops := []int{0} // how many moves there are by the end of each turn
	for i := 1; i <= len(moves); i++ {
		if i == len(moves) || moves[i].Side == viewer {
			stops = append(stops, i)
		}
	}
	s.say(howToStep)
	for turn := 0; turn < len(stops)-1 && s.running(); {
		line, err := s.readLine(fmt.Sprintf("Turn %d of %d", turn, len(stops)-1))
		switch word, _ := input.Command(line); {
		case err == io.EOF, word == "q", word == "quit":
			return -1, nil
		case err != nil, word == "e", word == "end":
			return stops[turn], err
		case word == "b" || word == "back":
			turn = max(0, turn-1)
		case slices.Contains([]string{"", "n", "next"}, word):
			turn++
		default:
			s.say(howToStep)
			continue
		}
		then := r
		switch then.Game = r.Game.After(stops[turn]); {
		case s.spoken:
		case !human && r.Game.Over():
			s.reveal(then, viewer)
		default:
			s.show(s.display().Battle(then.Game.View(viewer)))
		}
		s.announce(r, viewer, shotsOf(moves[stops[max(0, turn-1)]:stops[turn]]))
	}
	return len(moves), nil
}
