package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

var errNoFinished = errors.New("there is no finished game yet: play one, or name a record file")

// Finished is a game that is over, or cannot be resumed.
type Finished struct {
	Path   string         // empty in a run that does not save
	record *record.Record // set in place of Path
}

// Load returns the game's record.
func (f Finished) Load() (record.Record, error) {
	if f.Path == "" {
		return *f.record, nil
	}
	return record.Load(f.Path)
}

// Finished lists the finished games in the order that they were played.
func (a *Archive) Finished() ([]Finished, error) {
	paths, err := a.home.Finished()
	games := make([]Finished, len(paths))
	for i, path := range paths {
		games[i].Path = path
	}
	for _, r := range a.withDailies(slices.Clone(a.unstored)) {
		games = append(games, Finished{record: &r})
	}
	return games, err
}

// Open returns a record. It takes the path of a file, a number in the history, or "" for the game
// that was finished last.
func (a *Archive) Open(path string) (record.Record, error) {
	if number, err := strconv.Atoi(path); err == nil {
		if isFile, _ := a.files.Exists(path); !isFile {
			return a.openNumbered(number)
		}
	}
	if path != "" {
		return load(a.files, path)
	}
	return a.openLatest()
}

// openLatest returns the last finished game that can be read.
func (a *Archive) openLatest() (record.Record, error) {
	games, err := a.Finished()
	for _, g := range slices.Backward(games) {
		r, err := g.Load()
		if err == nil {
			return r, nil
		}
		if store.IsOurs(g.Path) {
			a.console.Refuse(fmt.Errorf("cannot open %w", err))
		}
	}
	if err != nil {
		return record.Record{}, err
	}
	return record.Record{}, errNoFinished
}

// openNumbered returns a game by its number in the history.
func (a *Archive) openNumbered(number int) (record.Record, error) {
	games, err := a.Finished()
	switch {
	case len(games) == 0 && err != nil:
		return record.Record{}, err
	case len(games) == 0:
		return record.Record{}, errNoFinished
	case number < 1 || number > len(games):
		finished := prose.Count(len(games), "finished one")
		return record.Record{}, fmt.Errorf("there is no game %d: type history to list the %s", number, finished)
	}
	r, err := games[len(games)-number].Load()
	if err != nil {
		return r, fmt.Errorf("cannot open %w", err)
	}
	return r, nil
}

// Recent returns the last dozen finished games that can be read, the oldest first.
func (a *Archive) Recent() (recent []record.Record) {
	const dozen = 12
	games, _ := a.Finished()
	for _, g := range games[max(0, len(games)-dozen):] {
		if r, err := g.Load(); err == nil {
			recent = append(recent, r)
		}
	}
	return recent
}

// IDs returns the ids of the finished games, and of those waiting to be saved. It reads every file.
func (a *Archive) IDs() map[game.ID]bool {
	ids := map[game.ID]bool{}
	games, _ := a.Finished()
	for _, g := range games {
		if r, err := g.Load(); err == nil {
			ids[r.Game.ID()] = true
		}
	}
	for _, s := range a.unsaved {
		ids[s.latest.Game.ID()] = true
	}
	return ids
}

// Cache returns what KeepCache was last given, if anything.
func (a *Archive) Cache() []byte {
	return a.home.Cache()
}

// KeepCache stores what has been worked out from the finished games, to save time later.
func (a *Archive) KeepCache(data []byte) {
	if !a.noSave {
		a.home.KeepCache(data)
	}
}

// entry is a row of the history. The field names in its JSON are a promise.
type entry struct {
	Number   int       `json:"number"`
	Date     time.Time `json:"date,omitzero"`
	Opponent string    `json:"opponent"`
	Rules    string    `json:"rules"`
	Result   string    `json:"result"`
	Shots    int       `json:"shots"`
	File     string    `json:"file"`
}

// history returns up to some number of games, the newest first, and how many there are in all.
func (a *Archive) history(most int) (entries []entry, total int, err error) {
	games, err := a.Finished()
	slices.Reverse(games)
	entries = []entry{} // not nil, which JSON would write as null
	for i, g := range games[:min(most, len(games))] {
		e := entry{Number: i + 1, Result: "unreadable", File: g.Path}
		if r, err := g.Load(); err == nil {
			you, _ := r.Players.Human()
			e.Date = r.Date
			e.Opponent = opponentIn(r)
			e.Rules = r.Game.Rules().Brief()
			e.Result = resultOf(r)
			e.Shots = r.Game.Fired(you)
		}
		entries = append(entries, e)
	}
	return entries, len(games), err
}

func resultOf(r record.Record) string {
	you, played := r.Players.Human()
	winner, over := r.Game.Winner()
	switch {
	case !over:
		return "unfinished"
	case r.Players.BetweenFriends() || !played:
		return r.Players.Of(winner).Name + " won"
	case winner == you:
		return "won"
	}
	return "lost"
}

// ShowHistory lists the latest finished games, or all of them.
func (a *Archive) ShowHistory(all bool) error {
	most := maxListed
	if all {
		most = math.MaxInt
	}
	entries, total, err := a.history(most)
	if total == 0 {
		a.console.Say("There is no finished game yet.")
		return err
	}
	rows := [][]string{{"GAME", "DATE", "OPPONENT", "RULES", "RESULT", "SHOTS"}}
	for _, e := range entries {
		date := ""
		if !e.Date.IsZero() {
			date = e.Date.Format(time.DateOnly)
		}
		rules, _, isCustom := strings.Cut(e.Rules, " ")
		if isCustom {
			rules = "custom"
		}
		rows = append(rows, []string{strconv.Itoa(e.Number), date, e.Opponent, rules, e.Result, strconv.Itoa(e.Shots)})
	}
	a.console.Say(a.console.Display().Table(rows)...)
	if total > len(entries) {
		a.console.Say("Type history all to see the " + prose.Count(total-len(entries), "older one") + ".")
	}
	a.console.Say("Give a game's number to review, replay or practice, as in: review 1")
	return err
}

// WriteHistory writes all the finished games as JSON, for another program.
func (a *Archive) WriteHistory(out io.Writer) error {
	entries, _, err := a.history(math.MaxInt)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string][]entry{"games": entries})
}
