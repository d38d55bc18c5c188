package repl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// match is a game between the person and the computer.
type match struct {
	record.Record
	you      game.Side
	computer player.Player
	bot      player.Entrant // set if the computer is another program

	slot   store.Slot
	stored bool          // the last save worked
	since  time.Time     // up to when Played has been counted
	fleets [][]ship.Ship // the person's fleet before each change, for undo
}

func (m *match) view() game.View {
	return m.Game.View(m.you)
}

func (m *match) unplaced() []ship.Class {
	return m.Game.Rules().Unplaced(m.Game.Fleet(m.you))
}

func (m *match) opponent() record.Player {
	return m.Player(m.you.Other())
}

// opponent is who the next game will be against.
func (s *session) opponent() record.Player {
	if s.Opponent != nil {
		return record.Player{Kind: record.Bot, Name: string(s.Opponent.Name())}
	}
	return record.Player{Kind: record.Computer, Name: string(s.Level)}
}

func (s *session) playWords() (words []string) {
	for _, name := range rules.Names() {
		words = append(words, string(name))
	}
	for _, level := range ai.Levels() {
		words = append(words, string(level))
	}
	return words
}

// choose makes the rule set and level after "play" the ones in force.
func (s *session) choose(args string) error {
	var name rules.Name
	var level ai.Level
	for _, word := range notation.Words(args) {
		if slices.Contains([]string{"again", "a", "game", "rules", "against", "on", "level"}, word) {
			continue
		}
		word, err := choice.Pick("rule set or level", word, s.playWords())
		switch isLevel := slices.Contains(ai.Levels(), ai.Level(word)); {
		case err != nil:
			return err
		case isLevel && s.Opponent != nil:
			return fmt.Errorf("there is no level to choose: you are playing the bot %s", s.Opponent.Name())
		case isLevel && level == "":
			level = ai.Level(word)
		case !isLevel && name == "":
			name = rules.Name(word)
		default:
			return errors.New("choose one rule set and one level, as in: play salvo hard")
		}
	}
	if name != "" {
		set, err := rules.Named(name)
		if err == nil && s.Adjust != nil {
			set, err = s.Adjust(set)
		}
		if err != nil {
			return fmt.Errorf("with the flags that you gave, %w", err)
		}
		s.Rules = set
	}
	s.Level = cmp.Or(level, s.Level)
	return nil
}

func (s *session) play(args string) error {
	if err := s.choose(args); err != nil {
		return err
	}
	now, seed := s.Now(), game.NewSeed()
	if s.Seed != nil {
		seed = *s.Seed + game.Seed(s.games)
	}
	s.games++
	id := game.ID(fmt.Sprintf("%s-%04x", now.Format("20060102-150405"), int(game.NewSeed()%(1<<16))))
	s.say("", fmt.Sprintf("A new game: %s rules, against %s.", s.Rules.Name(), s.opponent().Name))
	s.begin(s.home.NewSlot(now), record.Record{
		Game:    game.New(id, s.Rules, game.One),
		Date:    now,
		Players: [2]record.Player{{Kind: record.Human}, s.opponent()},
		Seed:    seed,
		Chosen:  s.Seed != nil,
	})
	return nil
}

// begin takes up a game, new or resumed.
func (s *session) begin(slot store.Slot, r record.Record) {
	you, _ := r.Human()
	m := &match{Record: r, you: you, slot: slot, since: s.Now()}
	s.match = m
	if seed := r.Seed.Derive("computer", 0); m.opponent().Kind == record.Bot {
		s.say("A game against a bot can be replayed and reviewed, but not undone or resumed.")
		m.bot, m.computer = s.Opponent, s.Opponent.Enter(r.Game.Rules(), seed)
	} else {
		m.computer = ai.New(ai.Level(m.opponent().Name), seed, s.recall())
	}
	s.advance(nil)
}

// advance lets the computer move while it is its turn, saves the game, and only
// then shows what has happened since the person's last line.
func (s *session) advance(shots []game.Shot) {
	m, g := s.match, s.match.Game
	for them := m.you.Other(); !g.Over() && (!g.Placed(them) || g.Placed(m.you) && g.Turn() == them); {
		reply, err := player.Move(g, them, m.computer)
		if err != nil && s.ctx.Err() != nil {
			s.quitting = true // we killed the bot, so it has not forfeited
			return
		}
		if err != nil {
			g.Concede(game.Concession{Side: them, Forfeit: err.Error()})
		}
		shots = append(shots, reply...)
	}
	if m.stored || g.Over() || len(g.Fleet(m.you)) > 0 {
		s.store()
	}
	if g.Over() {
		s.finish(shots)
		return
	}
	s.showBoards()
	s.announce(m.Record, m.you, shots)
}
