// Package lobby holds the choices for the next game: its rules, and who plays.
package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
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

	Online bool // the games are on a server

	anyone  bool
	pace    time.Duration // for a move against a person on a server, or 0 for the usual
	friends []string      // their two names, or nil for a game against the computer
	games   int           // begun in this run
}

// Words lists the words that Choose takes, apart from friends' names.
func Words() []string {
	words := RuleSets()
	for _, level := range ai.Levels() {
		words = append(words, string(level))
	}
	return append(words, friend)
}

// RuleSets lists those of Words that name rules.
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
	l.Level = cmp.Or(r.level, l.Level)
	if r.friends != nil || r.computer || r.anyone {
		l.friends = r.friends
		l.anyone = r.anyone
		l.pace = r.pace
	}
	return nil
}

// Repeat chooses the rules and the players of some game, which may have been resumed.
func (l *Lobby) Repeat(set rules.Set, players record.Players) {
	l.Rules = set
	l.anyone = false
	l.pace = 0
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

// Pace returns the time to ask it for, for each move.
func (l *Lobby) Pace() time.Duration {
	return l.pace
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
