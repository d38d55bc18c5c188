package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// header gathers the lines of a record that are not moves.
type header struct {
	Record
	id    game.ID
	rules rules.Set
	first game.Side
	seen  []string
}

// keys lists the words that a line of the header may begin with.
func keys() []string {
	return []string{"id", "date", "rules", "player", "first", "seed", "time", "help", "daily"}
}

// readHeader returns the record with a game that has no moves yet.
func readHeader(lines []Line) (Record, error) {
	h := header{first: game.One}
	last := Line{Number: 1}
	for _, line := range lines {
		if isMove(line.Text) {
			continue
		}
		if err := h.read(line.Text); err != nil {
			return Record{}, line.Blame(err)
		}
		last = line
	}
	for _, key := range []string{"rules", "player 1", "player 2"} {
		if !slices.Contains(h.seen, key) {
			return Record{}, last.Blame(fmt.Errorf("the record has no %q line", key))
		}
	}
	h.Game = game.New(h.id, h.rules, h.first)
	if h.IsDaily() {
		if h.Players.One.Kind != Human || h.Players.Two.Kind != Computer {
			return Record{}, last.Blame(errors.New("in a daily game, player 1 is human and player 2 the computer"))
		}
		h.Game = game.New(h.id, h.rules, game.One)
	}
	return h.Record, nil
}

func (h *header) read(text string) error {
	key, value := cutWord(text)
	key, err := pickKey(key)
	if key != "player" {
		value = uncomment(value)
	}
	switch key {
	case "id":
		h.id = game.ID(prose.Plain(strings.ToLower(value)))
	case "date":
		h.Date, err = parseDate(value)
	case "rules":
		h.rules, err = rules.Parse(value)
	case "player":
		key, err = h.readPlayer(value)
	case "first":
		h.first, _, err = cutSide(value)
	case "seed":
		err = h.readSeed(value)
	case "time":
		h.Played, err = parseTime(value)
	case "help":
		err = h.readHelp(value)
	case "daily":
		date, rest := cutWord(value)
		h.Daily.IsPractice = strings.EqualFold(rest, "practice")
		h.Daily.Date, err = parseDate(date)
	}
	if err == nil && slices.Contains(h.seen, key) {
		return fmt.Errorf("there is already a %q line", key)
	}
	h.seen = append(h.seen, key)
	return err
}

func (h *header) readPlayer(text string) (key string, err error) {
	side, text, err := cutSide(text)
	if err != nil {
		return "", err
	}
	word, name := cutWord(text)
	kind, err := prose.Pick("kind of player", word, []Kind{Human, Computer, Bot})
	switch kind {
	case Computer:
		name = strings.ToLower(uncomment(name))
	case Human:
		name = uncomment(name)
	}
	h.Players.Set(side, Player{Kind: kind, Name: prose.Plain(name)})
	return "player " + strconv.Itoa(int(side)), err
}

func (h *header) readSeed(text string) error {
	digits, rest := cutWord(text)
	seed, err := strconv.ParseInt(digits, 10, 64)
	h.Seed = game.Seed(seed)
	h.Chosen = strings.EqualFold(rest, "chosen")
	if err != nil || rest != "" && !h.Chosen {
		return fmt.Errorf("a seed is a whole number, not %.30q", text)
	}
	return nil
}

func (h *header) readHelp(text string) error {
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		help, err := prose.Pick("help", word, []Help{Undo, Hint, Odds})
		if err != nil {
			return err
		}
		h.Record = h.WithHelp(help)
	}
	return nil
}

func parseDate(text string) (time.Time, error) {
	text = strings.ToUpper(strings.Join(strings.Fields(text), " "))
	for _, layout := range []string{time.RFC3339, time.DateOnly, time.DateTime, "2006-01-02 15:04"} {
		if date, err := time.Parse(layout, text); err == nil {
			return date, nil
		}
	}
	return time.Time{}, fmt.Errorf("a date is written 2026-03-14 or 2026-03-14T09:30:00Z, not %.30q", text)
}

func parseTime(text string) (time.Duration, error) {
	played, err := time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(text), "")))
	if err != nil || played < 0 {
		return 0, fmt.Errorf("a time is written like 4m30s, not %.30q", text)
	}
	return played, nil
}

// pickKey lists the keys only for a word that is close to one. Any other is more likely
// a move or a message.
func pickKey(word string) (string, error) {
	key, err := prose.Pick("line", word, keys())
	if err == nil {
		return key, nil
	}
	if _, near := prose.Nearest(word, keys()); near {
		return "", err
	}
	return "", fmt.Errorf("%w line %.20q: a move is written like 1 fire C2, and other text needs a # before it",
		prose.ErrUnknown, word)
}
