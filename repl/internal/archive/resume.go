package archive

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// listed is how many unfinished games are shown, unless all are asked for.
const listed = 15

var errNothingToResume = errors.New("there is no unfinished game: type play to start one")

// Resumed is a game to go on with, and where it is to be saved.
type Resumed struct {
	Record   record.Record
	Autosave *Autosave
}

// List shows the unfinished games, the one played last first.
func (a *Archive) List(all bool) error {
	paths, err := a.home.Unfinished()
	if len(a.aside)+len(paths) == 0 {
		return cmp.Or(err, errNothingToResume)
	}
	shown := len(paths)
	if !all {
		shown = min(shown, listed)
	}
	rows := [][]string{{"GAME", "BEGUN", "RULES", "LEVEL", "SHOTS"}}
	for i, game := range a.aside {
		rows = append(rows, listRow(i+1, game.Record))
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
		a.console.Say(fmt.Sprintf("Type games all to see the %d older ones.", len(paths)-shown))
	}
	a.console.Say("Type resume and a game's number to continue it, as in: resume 1")
	return nil
}

func listRow(number int, r record.Record) []string {
	you, _ := r.Players.Human()
	begun := r.Date.Format("2006-01-02 15:04")
	shots := strconv.Itoa(r.Game.Fired(you))
	return []string{strconv.Itoa(number), begun, string(r.Game.Rules().Name()), opponentIn(r), shots}
}

func opponentIn(r record.Record) string {
	you, played := r.Players.Human()
	switch opponent := r.Players.Of(you.Other()).Name; {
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
		return a.ResumeNumber(1)
	}
	paths, err := a.home.Unfinished()
	if len(paths) == 0 {
		return Resumed{}, cmp.Or(err, errNothingToResume)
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

// numbered finds a game by its number in List. One that was set aside has no path.
func (a *Archive) numbered(number int) (path string, err error) {
	paths, err := a.home.Unfinished()
	count := len(a.aside) + len(paths)
	switch {
	case count == 0:
		return "", cmp.Or(err, errNothingToResume)
	case number < 1 || number > count:
		games := prose.Count(count, "unfinished one")
		return "", fmt.Errorf("there is no game %d: type games to list the %s", number, games)
	case number > len(a.aside):
		return paths[number-len(a.aside)-1], nil
	}
	return "", nil
}

// ResumeNumber takes up an unfinished game by its number in List.
func (a *Archive) ResumeNumber(number int) (Resumed, error) {
	switch path, err := a.numbered(number); {
	case err != nil:
		return Resumed{}, err
	case path != "":
		return a.claim(path)
	}
	game := a.aside[number-1]
	a.aside = slices.Delete(a.aside, number-1, number)
	a.announce(game.Record)
	return game, nil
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
	return a.branch(r), nil
}

// claim takes up a game in the data folder.
func (a *Archive) claim(path string) (Resumed, error) {
	r, err := loadResumable(Disk{}, path)
	if err != nil {
		return Resumed{}, err
	}
	// If the folder is not to be written, or cannot be, the game goes on as it was read.
	resumed := a.branch(r)
	if !a.noSave {
		if slot, latest, err := a.home.Claim(path, a.now()); err == nil {
			resumed = Resumed{latest, &Autosave{archive: a, slot: slot, kept: true}}
		}
	}
	a.announce(resumed.Record)
	return resumed, nil
}

// branch goes on with a game in a new slot, and leaves its file where it is.
func (a *Archive) branch(r record.Record) Resumed {
	return Resumed{r, a.NewAutosave()}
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
	you, found := r.Players.Human()
	opponent := r.Players.Of(you.Other())
	if !found || opponent.Kind != record.Computer {
		return errors.New("only a game against a friend or the computer's own levels can be resumed")
	}
	_, err := ai.ParseLevel(opponent.Name)
	return err
}
