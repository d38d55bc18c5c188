package record

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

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
	return 0, "", fmt.Errorf("%w, not %.20q", game.ErrNoSide, word)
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
		_, err = solo.Game{Game: g}.Fire(volley)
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
