package repl

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/prose"
)

// store saves the game in hand. It is called before a move's result is shown.
func (s *session) store() {
	m, now := s.match, s.Now()
	m.Played, m.since = m.Played+max(0, now.Sub(m.since)), now
	if s.NoSave {
		return
	}
	save := m.slot.Save
	if m.bot != nil {
		save = m.slot.Archive
	}
	err := save(m.Record)
	m.stored = err == nil
	s.warnIf(err)
}

// warnIf reports only the first failure to write. Saving is still tried after
// it, in case the disk has room again.
func (s *session) warnIf(err error) {
	if err != nil && !s.warned {
		s.warned = true
		s.say("Warning: cannot save, but play goes on (" + prose.Plain(err.Error()) + ").")
	}
}

// filename reads a path as a shell would have: without its quotes, and with ~
// for the home folder.
func (s *session) filename(args string) string {
	if len(args) > 1 && strings.ContainsRune(`"'`, rune(args[0])) && args[len(args)-1] == args[0] {
		args = args[1 : len(args)-1]
	}
	if below, ok := strings.CutPrefix(args, "~/"); ok && s.Getenv("HOME") != "" {
		return filepath.Join(s.Getenv("HOME"), below)
	}
	return args
}

func (s *session) saveCopy(args string) error {
	if word, rest := input.Command(args); (word == "as" || word == "to") && rest != "" {
		args = rest
	}
	path := s.filename(args)
	if path == "" {
		return errors.New("name a file, as in: save mygame.txt")
	}
	target, perm := path, os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("cannot save to %s: it is a folder or a device, not a file", path)
		}
		if !s.confirm("The file " + prose.Plain(path) + " exists. Overwrite it?") {
			return errors.New("not saved: the file is as it was")
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		perm = info.Mode().Perm()
	}
	if err := store.Replace(target, s.match.Text(), perm); err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	s.say("Saved a copy in " + prose.Plain(path))
	if s.in(inGame) {
		s.say("It holds both fleets, so do not read it until the game is over.")
	}
	return nil
}

func (s *session) confirm(question string) bool {
	s.say(question)
	line, _ := s.readLine("Yes or no")
	answer, _ := input.Command(line)
	return answer == "y" || answer == "yes"
}
