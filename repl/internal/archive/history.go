package archive

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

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

var errNoFinished = errors.New("there is no finished game yet: play one, or name a record file")

// history returns up to some number of games, the newest first, and how many there are in all.
func (a *Archive) history(most int) (entries []entry, total int, err error) {
	games, err := a.Finished()
	slices.Reverse(games)
	entries = []entry{}
	for i, g := range games[:min(most, len(games))] {
		e := entry{Number: i + 1, Result: "unreadable", File: g.Path}
		if r, err := g.Load(); err == nil {
			you, _ := r.Players.Human()
			e = entry{i + 1, r.Date, opponentIn(r), r.Game.Rules().Brief(), resultOf(r), r.Game.Fired(you), g.Path}
		}
		entries = append(entries, e)
	}
	return entries, len(games), err
}

func resultOf(r record.Record) string {
	you, played := r.Players.Human()
	switch winner, over := r.Game.Winner(); {
	case !over:
		return "unfinished"
	case r.Players.BetweenFriends() || !played:
		return r.Players.Of(winner).Name + " won"
	case winner == you:
		return "won"
	}
	return "lost"
}

// ShowHistory lists the finished games. If there are many, it takes all to see each.
func (a *Archive) ShowHistory(all bool) error {
	most := listed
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
		a.console.Say(fmt.Sprintf("Type history all to see the %d older ones.", total-len(entries)))
	}
	a.console.Say("Give a game's number to review, replay or practice, as in: review 1")
	return err
}

// WriteHistory writes all of them, for another program.
func (a *Archive) WriteHistory(out io.Writer) error {
	entries, _, err := a.history(math.MaxInt)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string][]entry{"games": entries})
}

// openNumbered returns a game by its number in the history.
func (a *Archive) openNumbered(number int) (record.Record, error) {
	games, err := a.Finished()
	switch {
	case len(games) == 0:
		return record.Record{}, cmp.Or(err, errNoFinished)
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
