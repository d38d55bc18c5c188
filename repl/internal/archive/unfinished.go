package archive

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// maxListed is how many games a list shows, unless all are asked for.
const maxListed = 15

var errNothingToResume = errors.New("there is no unfinished game: type play to start one")

// Resumed is a game to go on with, and where it is to be saved.
type Resumed struct {
	Record   record.Record
	Autosave *Autosave
}

// HasUnfinished reports whether there is a game to resume.
func (a *Archive) HasUnfinished() bool {
	return len(a.aside) > 0 || a.home.HasUnfinished()
}

// SetAside keeps a game that could not be saved, to be resumed in this run.
func (a *Archive) SetAside(g Resumed) {
	a.aside = slices.Insert(a.aside, 0, g)
}

// List shows the unfinished games, the one played last first.
func (a *Archive) List(all bool) error {
	paths, err := a.unfinishedPaths()
	if err != nil {
		return err
	}
	shown := len(paths)
	if !all {
		shown = min(shown, maxListed)
	}
	rows := [][]string{{"GAME", "BEGUN", "RULES", "LEVEL", "SHOTS"}}
	for i, g := range a.aside {
		rows = append(rows, listRow(i+1, g.Record))
	}
	for i, path := range paths[:shown] {
		r, err := loadResumable(Disk{}, path)
		if err != nil {
			a.console.Refuse(err)
			continue
		}
		rows = append(rows, listRow(len(a.aside)+i+1, r))
	}
	a.console.Say(a.console.Display().Table(rows)...)
	if shown < len(paths) {
		a.console.Say("Type games all to see the " + prose.Count(len(paths)-shown, "older one") + ".")
	}
	a.console.Say("Type resume and a game's number to continue it, as in: resume 1")
	return nil
}

// unfinishedPaths lists the files of the unfinished games. It fails if there is no game at all,
// either in a file or set aside.
func (a *Archive) unfinishedPaths() ([]string, error) {
	paths, err := a.home.Unfinished()
	if len(a.aside)+len(paths) > 0 {
		return paths, nil // a folder that cannot be read must not hide the games that were set aside
	}
	if err != nil {
		return nil, err
	}
	return nil, errNothingToResume
}

func listRow(number int, r record.Record) []string {
	you, _ := r.Players.Human()
	begun := r.Date.Format("2006-01-02 15:04")
	shots := strconv.Itoa(r.Game.Fired(you))
	return []string{strconv.Itoa(number), begun, string(r.Game.Rules().Name()), opponentIn(r), shots}
}

func opponentIn(r record.Record) string {
	you, played := r.Players.Human()
	opponent := r.Players.Opponent().Name
	switch {
	case r.Daily.IsPractice:
		return "practice " + r.Daily.Date.Format(time.DateOnly)
	case r.IsDaily():
		return "daily " + r.Daily.Date.Format(time.DateOnly)
	case r.Players.BetweenFriends() || !played:
		return r.Players.Of(you).Name + " against " + opponent
	default:
		return opponent
	}
}

// ResumeLatest takes up the unfinished game that was played last, or the next if
// that one is damaged.
func (a *Archive) ResumeLatest() (Resumed, error) {
	if len(a.aside) > 0 {
		return a.resumeAside(0), nil
	}
	paths, err := a.unfinishedPaths()
	if err != nil {
		return Resumed{}, err
	}
	for _, path := range paths {
		resumed, err := a.claim(path)
		if err == nil {
			return resumed, nil
		}
		a.console.Refuse(err)
	}
	return Resumed{}, errors.New("no unfinished game could be opened")
}

// pathOf finds a game's file by its number in List. For a game that was set aside it returns "".
func (a *Archive) pathOf(number int) (string, error) {
	paths, err := a.unfinishedPaths()
	if err != nil {
		return "", err
	}
	count := len(a.aside) + len(paths)
	if number < 1 || number > count {
		games := prose.Count(count, "unfinished one")
		return "", fmt.Errorf("there is no game %d: type games to list the %s", number, games)
	}
	if number <= len(a.aside) {
		return "", nil
	}
	return paths[number-len(a.aside)-1], nil
}

// ResumeNumber takes up an unfinished game by its number in List.
func (a *Archive) ResumeNumber(number int) (Resumed, error) {
	path, err := a.pathOf(number)
	if err != nil {
		return Resumed{}, err
	}
	if path == "" {
		return a.resumeAside(number - 1), nil
	}
	return a.claim(path)
}

func (a *Archive) resumeAside(i int) Resumed {
	resumed := a.aside[i]
	a.aside = slices.Delete(a.aside, i, i+1)
	a.announce(resumed.Record)
	return resumed
}

// ResumeFile goes on from a file of the person's own. That file is never changed:
// the game goes on in the data folder.
func (a *Archive) ResumeFile(path string) (Resumed, error) {
	r, err := loadResumable(a.files, path)
	if err != nil {
		return Resumed{}, err
	}
	if r.Game.Over() {
		return Resumed{}, errors.New("that game is over: try replay or review")
	}
	a.announce(r)
	r.Daily.IsPractice = r.IsDaily()
	if r.Game.Started() && !r.Players.BetweenFriends() && !slices.Contains(r.Help, record.Undo) {
		r = r.WithHelp(record.Undo)
		a.console.Say("Going on from a copy counts as undo in your statistics.")
	}
	return Resumed{Record: r, Autosave: a.NewAutosave()}, nil
}

// claim takes up a game in the data folder.
func (a *Archive) claim(path string) (Resumed, error) {
	r, err := loadResumable(Disk{}, path)
	if err != nil {
		return Resumed{}, err
	}
	// If the folder is not to be written, or cannot be, the game goes on as it was read.
	resumed := Resumed{Record: r, Autosave: a.NewAutosave()}
	if !a.noSave {
		if slot, latest, err := a.home.Claim(path, a.now()); err == nil {
			resumed = Resumed{Record: latest, Autosave: &Autosave{archive: a, slot: slot, kept: true}}
		}
	}
	a.announce(resumed.Record)
	return resumed, nil
}

func (a *Archive) announce(r record.Record) {
	you, _ := r.Players.Human()
	shots := prose.Count(r.Game.Fired(you), "shot") + " of yours"
	if r.Players.BetweenFriends() {
		shots = prose.Count(r.Game.Fired(game.One)+r.Game.Fired(game.Two), "shot")
	}
	matchup := narrate.New(a.console, r.Players).Matchup()
	a.console.Say(fmt.Sprintf("Resumed: %s rules, %s, after %s.", r.Game.Rules().Name(), matchup, shots))
}

func loadResumable(files Files, path string) (record.Record, error) {
	r, err := load(files, path)
	if err != nil {
		return r, err
	}
	if err := checkResumable(r); err != nil {
		return r, fmt.Errorf("cannot resume %s: %w", path, err)
	}
	return r, nil
}

// checkResumable allows a game between friends, or between a person and one of our
// own levels. A bot's name is never run.
func checkResumable(r record.Record) error {
	if r.Players.BetweenFriends() || r.IsDaily() {
		return nil
	}
	_, found := r.Players.Human()
	opponent := r.Players.Opponent()
	if !found || opponent.Kind != record.Computer {
		return errors.New("only a game against a friend or the computer's own levels can be resumed")
	}
	_, err := ai.ParseLevel(opponent.Name)
	return err
}

// Delete deletes an unfinished game by its number in List. It asks first, if a person is there.
func (a *Archive) Delete(number int) error {
	path, err := a.pathOf(number)
	if err != nil {
		return err
	}
	if a.noSave && path != "" {
		return errors.New("nothing on disk is changed with --no-save")
	}
	var r record.Record
	if path == "" {
		r = a.aside[number-1].Record
	} else {
		r, err = record.Load(path)
	}
	about := "a file that cannot be read"
	if err == nil {
		about = describe(r)
	}
	isFirstTry := !r.Daily.IsPractice && a.Try(r.Daily.Date) == store.Begun
	givesUp := isFirstTry && r.Game.Fired(game.One) > 0
	if givesUp {
		about += ", which gives up that day"
	}
	if a.console.Interactive() && !a.console.Confirm(fmt.Sprintf("Delete game %d for good (%s)?", number, about)) {
		a.console.Say("Nothing was deleted.")
		return nil
	}
	if path == "" {
		autosave := a.aside[number-1].Autosave
		a.unsaved = slices.DeleteFunc(a.unsaved, func(s *Autosave) bool { return s == autosave })
		a.aside = slices.Delete(a.aside, number-1, number)
	} else if err := os.Remove(path); err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	if givesUp {
		a.KeepTry(r.Daily.Date, store.GivenUp)
	} else if isFirstTry {
		a.KeepTry(r.Daily.Date, store.NotBegun)
	}
	a.console.Say(fmt.Sprintf("Deleted game %d (%s). The later ones have new numbers.", number, about))
	return nil
}

func describe(r record.Record) string {
	you, _ := r.Players.Human()
	shots := prose.Count(r.Game.Fired(you), "shot")
	return fmt.Sprintf("%s, %s, after %s", r.Game.Rules().Name(), opponentIn(r), shots)
}
