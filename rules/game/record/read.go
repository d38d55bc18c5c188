package record

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// Load reads the record in a file. An error names the file.
func Load(path string) (Record, error) {
	r, err := readFile(path)
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err // which would name the file again
	}
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", prose.Plain(path), err)
	}
	return r, nil
}

func readFile(path string) (Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return Record{}, err
	}
	defer file.Close()
	return Read(file)
}

// Read replays a record's moves through the rules. It returns a game only if
// every line is valid; otherwise the error names the line and the cause.
func Read(source io.Reader) (Record, error) {
	lines, err := Lines(source, "record", version)
	if err != nil {
		return Record{}, err
	}
	lines = withoutGoodbye(lines)
	r, err := readHeader(lines)
	if err != nil {
		return Record{}, err
	}
	for _, line := range lines {
		if !isMove(line.Text) {
			continue
		}
		if err := r.replay(line.Text); err != nil {
			return Record{}, line.Blame(err)
		}
	}
	return r, nil
}

// isMove reports whether a line begins as a move does, with the number of a side.
func isMove(text string) bool {
	return text != "" && '0' <= text[0] && text[0] <= '9'
}

// verbs lists the words that follow the side in a move.
func verbs() []string {
	return []string{"place", "fire", "resign", "forfeit"}
}

func (r *Record) replay(text string) error {
	g := r.Game
	side, text, err := cutSide(text)
	if err != nil {
		return err
	}
	verb, text := cutWord(text)
	switch verb {
	case "place":
		return r.place(side, text)
	case "fire":
		return r.fire(side, uncomment(text))
	case "resign":
		return g.Concede(game.Concession{Side: side})
	case "forfeit":
		if text == "" {
			return errors.New("a forfeit needs its reason")
		}
		return g.Concede(game.Concession{Side: side, Forfeit: prose.Plain(text)})
	}
	_, err = prose.Pick("move", verb, verbs())
	return err
}

func cutSide(text string) (side game.Side, rest string, err error) {
	word, rest := cutWord(text)
	switch word {
	case "1":
		return game.One, rest, nil
	case "2":
		return game.Two, rest, nil
	}
	return 0, "", fmt.Errorf("%w, not %s", game.ErrNoSide, prose.Quote(word))
}

func (r *Record) place(side game.Side, text string) error {
	if r.IsDaily() && side == game.One {
		return errors.New("in a daily game, side 1 has no ships")
	}
	s, err := notation.ReadShip(uncomment(text), r.Game.Rules())
	if err != nil {
		return err
	}
	if strings.Contains(text, "#") && strings.HasSuffix(strings.ToLower(prose.Plain(text)), randomNote) {
		*r = r.WithRandom(side, s)
	}
	return r.Game.Place(side, s)
}

func (r *Record) fire(side game.Side, text string) error {
	g := r.Game
	volley, err := notation.ReadVolley(text)
	if err != nil {
		return err
	}
	switch {
	case !r.IsDaily():
		_, err = g.Fire(side, volley)
	case side == game.One:
		alone := solo.Game{Game: g}
		_, err = alone.Fire(volley)
	default:
		err = game.ErrNotYourTurn
	}
	if !errors.Is(err, game.ErrNotReady) {
		return err
	}
	late := game.One
	if g.Placed(game.One) || r.IsDaily() {
		late = game.Two
	}
	return fmt.Errorf("%w, and side %d has no %s", err, late, g.Rules().Unplaced(g.Fleet(late))[0].Name)
}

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
	if err != nil {
		return err
	}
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
	if err != nil {
		return err
	}
	if slices.Contains(h.seen, key) {
		return fmt.Errorf("there is already a %q line", key)
	}
	h.seen = append(h.seen, key)
	return nil
}

func (h *header) readPlayer(text string) (key string, err error) {
	side, text, err := cutSide(text)
	if err != nil {
		return "", err
	}
	word, name := cutWord(text)
	kind, err := prose.Pick("kind of player", word, []Kind{Human, Computer, Bot})
	if err != nil {
		return "", err
	}
	switch kind {
	case Computer:
		name = strings.ToLower(uncomment(name))
	case Human:
		name = uncomment(name)
	}
	h.Players.Set(side, Player{Kind: kind, Name: prose.Plain(name)})
	return "player " + strconv.Itoa(int(side)), nil
}

func (h *header) readSeed(text string) error {
	digits, rest := cutWord(text)
	seed, err := strconv.ParseInt(digits, 10, 64)
	isChosen := strings.EqualFold(rest, "chosen")
	if err != nil || (rest != "" && !isChosen) {
		return fmt.Errorf("a seed is a whole number, not %s", prose.QuoteLong(text))
	}
	h.Seed = game.Seed(seed)
	h.Chosen = isChosen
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
	return time.Time{}, fmt.Errorf("a date is written 2026-03-14 or 2026-03-14T09:30:00Z, not %s",
		prose.QuoteLong(text))
}

func parseTime(text string) (time.Duration, error) {
	played, err := time.ParseDuration(strings.ToLower(strings.Join(strings.Fields(text), "")))
	if err != nil || played < 0 {
		return 0, fmt.Errorf("a time is written like 4m30s, not %s", prose.QuoteLong(text))
	}
	return played, nil
}

// pickKey reads the first word of a header line. Its error lists the keys only for a word that is
// close to one. Any other is more likely a move or a message.
func pickKey(word string) (string, error) {
	key, err := prose.Pick("line", word, keys())
	if err == nil {
		return key, nil
	}
	if _, near := prose.Nearest(word, keys()); near {
		return "", err
	}
	return "", fmt.Errorf("%w line %s: a move is written like 1 fire C2, and other text needs a # before it",
		prose.ErrUnknown, prose.Quote(word))
}
