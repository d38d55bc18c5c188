package record

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Load reads the record in a file. An error names the file.
func Load(path string) (r Record, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		r, err = Read(file)
	}
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", prose.Plain(path), err)
	}
	return r, nil
}

// Read replays a record's moves through the rules. It returns a game only if
// every line is valid; otherwise the error names the line and the cause.
func Read(source io.Reader) (Record, error) {
	lines, err := Lines(source, "record", version)
	if err != nil {
		return Record{}, err
	}
	h, moves, last := header{first: game.One}, lines[:0], Line{Number: 1}
	for _, line := range lines {
		if unicode.IsDigit(rune(line.Text[0])) {
			moves = append(moves, line)
		} else if err := h.read(line.Text); err != nil {
			return Record{}, line.Blame(err)
		} else {
			last = line
		}
	}
	r, err := h.start()
	if err != nil {
		return Record{}, last.Blame(err)
	}
	for _, line := range moves {
		if err := replay(r.Game, line.Text); err != nil {
			return Record{}, line.Blame(err)
		}
	}
	return r, nil
}

func replay(g *game.Game, text string) error {
	side, text, err := cutSide(text)
	if err != nil {
		return err
	}
	verb, text := cutWord(text)
	switch verb {
	case "place":
		return place(g, side, uncomment(text))
	case "fire":
		return fire(g, side, uncomment(text))
	case "resign":
		return g.Concede(game.Concession{Side: side})
	case "forfeit":
		if text == "" {
			return errors.New("a forfeit needs its reason")
		}
		return g.Concede(game.Concession{Side: side, Forfeit: prose.Plain(text)})
	}
	_, err = choice.Pick("move", verb, []string{"place", "fire", "resign", "forfeit"})
	return err
}

func cutSide(text string) (side game.Side, rest string, err error) {
	switch word, rest := cutWord(text); word {
	case "1":
		return game.One, rest, nil
	case "2":
		return game.Two, rest, nil
	default:
		return 0, "", fmt.Errorf("a side is 1 or 2, not %.20q", word)
	}
}

func place(g *game.Game, side game.Side, text string) error {
	words := strings.Fields(text)
	if len(words) < 2 {
		return errors.New("a ship needs its name and its squares, as in: 1 place Cruiser A1-A4")
	}
	class, err := g.Rules().Class(ship.Name(words[0]))
	if err != nil {
		return err
	}
	squares, err := space.ParseList(text[len(words[0]):])
	if err != nil {
		return err
	}
	s, err := rules.Shape(class, squares)
	if err != nil {
		return err
	}
	return g.Place(side, s)
}

func fire(g *game.Game, side game.Side, text string) error {
	volley, err := space.ParseList(text)
	if err == nil {
		_, err = g.Fire(side, volley)
	}
	for _, side := range []game.Side{game.One, game.Two} {
		if errors.Is(err, game.ErrNotReady) && !g.Placed(side) {
			return fmt.Errorf("%w, and side %d has no %s", err, side, g.Rules().Unplaced(g.Fleet(side))[0].Name)
		}
	}
	return err
}
