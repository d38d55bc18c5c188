package repl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// listed is how many unfinished games are shown, unless all are asked for.
const listed = 15

var errNothingToResume = errors.New("there is no unfinished game: type play to start one")

func (s *session) listGames(args string) error {
	paths, err := s.home.Unfinished()
	if len(paths) == 0 {
		return cmp.Or(err, errNothingToResume)
	}
	shown := len(paths)
	if word, _ := input.Command(args); word != "all" {
		shown = min(shown, listed)
	}
	rows := [][]string{{"GAME", "BEGUN", "RULES", "LEVEL", "SHOTS"}}
	for i, path := range paths[:shown] {
		r, err := loadResumable(path)
		if s.refuseIf(err); err == nil {
			you, _ := r.Human()
			rows = append(rows, []string{strconv.Itoa(i + 1), r.Date.Format("2006-01-02 15:04"),
				string(r.Game.Rules().Name()), r.Player(you.Other()).Name, strconv.Itoa(r.Game.Fired(you))})
		}
	}
	s.show(s.display().Table(rows))
	if shown < len(paths) {
		s.say(fmt.Sprintf("Type games all to see the %d older ones.", len(paths)-shown))
	}
	s.say("Type resume and a game's number to continue it, as in: resume 1")
	return nil
}

// loadResumable loads a game between a person and one of our own levels. A bot's
// name is never run.
func loadResumable(path string) (record.Record, error) {
	r, err := load(path)
	if err != nil {
		return r, err
	}
	you, human := r.Human()
	if opponent := r.Player(you.Other()); !human || opponent.Kind != record.Computer {
		err = errors.New("only a game between you and the computer's own levels can be resumed")
	} else {
		_, err = ai.ParseLevel(opponent.Name)
	}
	if err != nil {
		return r, fmt.Errorf("cannot resume %s: %w", path, err)
	}
	return r, nil
}

func (s *session) resume(args string) error {
	word, _ := input.Command(args)
	number, notNumber := strconv.Atoi(word)
	switch {
	case word == "list" || word == "all":
		return s.listGames(word)
	case args != "" && notNumber != nil:
		return s.resumeFile(s.filename(args), false)
	}
	paths, err := s.home.Unfinished()
	switch {
	case len(paths) == 0:
		return cmp.Or(err, errNothingToResume)
	case args != "" && (number < 1 || number > len(paths)):
		return fmt.Errorf("there is no game %d: type games to list the %s", number, prose.Count(len(paths), "unfinished one"))
	case args != "":
		return s.resumeFile(paths[number-1], true)
	}
	for _, path := range paths {
		err := s.resumeFile(path, true)
		if s.refuseIf(err); err == nil {
			return nil
		}
	}
	return errors.New("no unfinished game could be opened")
}

// resumeFile continues a game. A file of the person's own is never changed: the
// game goes on in the data folder.
func (s *session) resumeFile(path string, inDataFolder bool) error {
	r, err := loadResumable(path)
	if err != nil {
		return err
	}
	if r.Game.Over() && !inDataFolder {
		return errors.New("that game is over: try replay or review")
	}
	slot := s.home.NewSlot(s.Now())
	if inDataFolder && !s.NoSave {
		// If the folder cannot be written, the game goes on as it was read.
		if latest, err := slot.Claim(path); err == nil {
			r = latest
		}
	}
	you, _ := r.Human()
	s.say(fmt.Sprintf("Resumed: %s rules, against %s, after %s of yours.",
		r.Game.Rules().Name(), r.Player(you.Other()).Name, prose.Count(r.Game.Fired(you), "shot")))
	if !inDataFolder && r.Game.Started() && !slices.Contains(r.Help, record.Undo) {
		r.Help = append(r.Help, record.Undo)
		s.say("Going on from a copy counts as undo in your statistics.")
	}
	if shots := r.Game.View(you).Shots; s.spoken {
		for _, shot := range shots[max(0, len(shots)-2):] {
			s.say(recap(r, shot))
		}
	}
	s.begin(slot, r)
	return nil
}

// recap stands in for the brackets on the board.
func recap(r record.Record, shot game.Shot) string {
	return fmt.Sprintf("Earlier, %s shot: %v.", actorOf(r, shot.By).whose, shot)
}
