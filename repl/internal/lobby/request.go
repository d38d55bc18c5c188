package lobby

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// maxNameLen is the longest name of a friend, in characters.
const maxNameLen = 20

var errTwoChoices = errors.New("choose one rule set and one level or friend, as in: play salvo hard")

// request is what the words after "play" ask for. What they leave out is zero.
type request struct {
	rules    rules.Name
	level    ai.Level
	computer bool
	anyone   bool
	friends  []string // two names
	pace     time.Duration
}

// paces is the times for a move that can be asked for online.
var paces = map[string]time.Duration{"fast": 20 * time.Second, "slow": 10 * time.Minute, "day": 24 * time.Hour}

func readRequest(args string, online bool) (r request, err error) {
	words := strings.FieldsFunc(args, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	var names []string
	withFriend := false
	for _, word := range words {
		folded := strings.Join(notation.Words(word), " ")
		switch {
		case folded == friend || folded == "friends":
			withFriend = true
		case paces[folded] != 0 && online:
			r.pace = paces[folded]
		case withFriend && online && folded == "a":
		case folded == anyone && !withFriend:
			r.anyone = true
		case withFriend && !slices.Contains(rules.Names(), rules.Name(folded)):
			names = append(names, word)
		default:
			if err := r.add(word); err != nil {
				return r, err
			}
		}
	}
	if withFriend && r.anyone || r.computer && (withFriend || r.anyone) {
		return r, errTwoChoices
	}
	switch {
	case r.pace != 0 && !withFriend && !r.anyone:
		return r, errors.New("a pace is for a game with a person, as in: play friend fast")
	case online && names != nil:
		return r, fmt.Errorf("%.20q is not a rule set, or fast, slow or day. Online, each player has their own name",
			names[0])
	case len(names) == 1 && paces[notation.Fold(names[0])] != 0:
		return r, errors.New("there is no clock at one keyboard: a pace is for a game online")
	case !withFriend:
		return r, nil
	}
	r.friends, err = readNames(names)
	return r, err
}

// add takes a rule set, a level or a word that says nothing.
func (r *request) add(text string) error {
	for _, word := range notation.Words(text) {
		switch word {
		case "again", "a", "the", "my", "game", "rules", "against", "with", "on", "level":
			continue
		case computer:
			r.computer = true
			continue
		}
		word, err := prose.Pick("rule set or level", word, Words())
		isLevel := slices.Contains(ai.Levels(), ai.Level(word))
		switch {
		case err != nil:
			return err
		case isLevel && r.level == "":
			r.level = ai.Level(word)
			r.computer = true
		case !isLevel && word != friend && r.rules == "":
			r.rules = rules.Name(word)
		default:
			return errTwoChoices
		}
	}
	return nil
}

func readNames(names []string) ([]string, error) {
	joiners := []string{"and", "&", "v", "vs", "vs.", "versus", "against"}
	if len(names) == 3 && slices.Contains(joiners, notation.Fold(names[1])) {
		names = []string{names[0], names[2]}
	}
	if len(names) == 0 {
		return []string{"Red", "Blue"}, nil
	}
	if len(names) != 2 {
		return nil, errors.New("give two names of one word each, or none, as in: play friend Ann Bo")
	}
	for i, name := range names {
		names[i] = strings.Trim(name, `"'“”`)
		if err := checkName(names[i]); err != nil {
			return nil, err
		}
	}
	if notation.Fold(names[0]) == notation.Fold(names[1]) {
		return nil, fmt.Errorf("both players are named %s: give two different names", names[0])
	}
	return names, nil
}

func checkName(name string) error {
	isSymbol := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("-_.'’", r)
	}
	switch {
	case len(notation.Words(name)) == 0 || strings.ContainsFunc(name, isSymbol):
		return fmt.Errorf("the name %.30q is not made of letters and digits", name)
	case utf8.RuneCountInString(name) > maxNameLen:
		return fmt.Errorf("the name %.30q is longer than %d characters", name, maxNameLen)
	case narrate.MimicsReport(name):
		return fmt.Errorf("the name %q would be confused with the game's own lines: choose another", name)
	}
	return nil
}
