// Package lobby holds the choices for the next game: its rules, and who plays.
package lobby

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// The words that choose an opponent, besides the levels.
const (
	friend   = "friend"
	computer = "computer"
	anyone   = "anyone" // on a server
)

// Lobby is the choices in force. What is chosen for one game stays for the next.
type Lobby struct {
	Rules rules.Set
	Level ai.Level
	Bot   player.Name // of the program that plays in place of a level, if any
	Seed  *game.Seed  // of the first game, if the person chose it
	// Adjust, if set, changes each rule set that is chosen by name.
	Adjust func(rules.Set) (rules.Set, error)

	Online bool          // the games are on a server
	Pace   time.Duration // for a move against a person on a server, or 0 for the usual

	anyone  bool     // the opponent is whoever is waiting on the server
	friends []string // their two names, or nil for a game against the computer
	games   int      // begun in this run
}

// Words lists the words that Choose takes, apart from friends' names.
func Words() []string {
	words := RuleSets()
	for _, level := range ai.Levels() {
		words = append(words, string(level))
	}
	return append(words, friend)
}

// RuleSets lists the names of the built-in rule sets.
func RuleSets() (words []string) {
	for _, name := range rules.Names() {
		words = append(words, string(name))
	}
	return words
}

// Choose reads the words after "play", such as "salvo hard" or "friend Ann Bo".
// A refusal changes nothing.
func (l *Lobby) Choose(args string) error {
	r, err := readRequest(args, l.Online)
	if err != nil {
		return err
	}
	if r.level != "" && l.Bot != "" {
		return fmt.Errorf("there is no level to choose: you are playing the bot %s", l.Bot)
	}
	if r.anyone && !l.Online {
		return errors.New("to play anyone you need a server: start with --server URL")
	}
	if r.rules != "" {
		set, err := l.ruleSet(r.rules)
		if err != nil {
			return err
		}
		l.Rules = set
	}
	if r.level != "" {
		l.Level = r.level
	}
	if r.friends != nil || r.computer || r.anyone {
		l.friends = r.friends
		l.anyone = r.anyone
		l.Pace = r.pace
	}
	return nil
}

// Repeat chooses the rules and the players of some game, which may have been resumed.
func (l *Lobby) Repeat(set rules.Set, players record.Players) {
	l.Rules = set
	l.anyone = false
	l.Pace = 0
	l.friends = nil
	if players.BetweenFriends() {
		l.friends = []string{players.One.Name, players.Two.Name}
	}
	for _, side := range game.Sides() {
		p := players.Of(side)
		if level, err := ai.ParseLevel(p.Name); err == nil && p.Kind == record.Computer {
			l.Level = level
		}
	}
}

func (l *Lobby) ruleSet(name rules.Name) (rules.Set, error) {
	set, err := rules.Named(name)
	if err != nil || l.Adjust == nil {
		return set, err
	}
	set, err = l.Adjust(set)
	if err != nil {
		return set, fmt.Errorf("with the flags that you gave, %w", err)
	}
	return set, nil
}

// Opponent returns whom to ask a server for.
func (l *Lobby) Opponent() player.Name {
	switch {
	case l.anyone:
		return anyone
	case l.friends != nil:
		return friend
	}
	return player.Name(l.Level)
}

// Players returns who will play the next game.
func (l *Lobby) Players() record.Players {
	one := record.Player{Kind: record.Human}
	two := record.Player{Kind: record.Computer, Name: string(l.Level)}
	if l.friends != nil {
		one.Name = l.friends[0]
		two = record.Player{Kind: record.Human, Name: l.friends[1]}
	} else if l.Bot != "" {
		two = record.Player{Kind: record.Bot, Name: string(l.Bot)}
	}
	return record.Players{One: one, Two: two}
}

// NewGame returns the record of a game that begins now, with no ship placed.
func (l *Lobby) NewGame(now time.Time) record.Record {
	seed := game.NewSeed()
	if l.Seed != nil {
		seed = *l.Seed + game.Seed(l.games)
	}
	l.games++
	return record.Record{
		Game:    game.New(record.NewID(now), l.Rules, game.One),
		Date:    now,
		Players: l.Players(),
		Seed:    seed,
		Chosen:  l.Seed != nil,
	}
}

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
		case withFriend && online && folded == "a": // as in "friend a day": it says nothing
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
	withPerson := withFriend || r.anyone
	if (withFriend && r.anyone) || (withPerson && r.computer) {
		return r, errTwoChoices
	}
	switch {
	case r.pace != 0 && !withPerson:
		return r, errors.New("a pace is for a game with a person, as in: play friend fast")
	case online && names != nil:
		return r, fmt.Errorf("%s is not a rule set, or fast, slow or day. Online, each player has their own name",
			prose.Quote(names[0]))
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
		return fmt.Errorf("the name %s is not made of letters and digits", prose.QuoteLong(name))
	case utf8.RuneCountInString(name) > maxNameLen:
		return fmt.Errorf("the name %s is longer than %d characters", prose.QuoteLong(name), maxNameLen)
	case narrate.MimicsReport(name):
		return fmt.Errorf("the name %q would be confused with the game's own lines: choose another", name)
	}
	return nil
}
