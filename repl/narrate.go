package repl

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Scripts rely on how the lines of this file begin: "Placed", "You fire at",
// "Computer fires at", "You win" and "You lose". So those beginnings are never
// coloured, and no other line may begin like them.

func (s *session) announceShips(ships []ship.Ship) {
	for _, placed := range ships {
		s.say(fmt.Sprintf("Placed %s on %v", placed.Name, placed))
	}
}

// actor is how a side is spoken of.
type actor struct {
	name  string
	s     string // what a verb adds: "You fire", but "Computer fires"
	whose string
}

func actorOf(r record.Record, side game.Side) actor {
	you, human := r.Human()
	switch {
	case human && side == you:
		return actor{"You", "", "your"}
	case human && r.Player(side).Kind != record.Human:
		return actor{"Computer", "s", "the enemy"}
	}
	name := cmp.Or(r.Player(side).Name, "Player")
	if name == "Player" || name == r.Player(side.Other()).Name {
		name += fmt.Sprint(" ", int(side))
	}
	return actor{name, "s", name + "'s"}
}

// announce tells of shots, with as much as the viewer may know.
func (s *session) announce(r record.Record, viewer game.Side, shots []game.Shot) {
	for _, shot := range shots {
		by, name, tone := actorOf(r, shot.By), shot.Ship, draw.Friendly
		if own := r.Game.Fleet(viewer); shot.By != viewer && shot.Outcome != game.Miss {
			name, tone = own[slices.IndexFunc(own, func(s ship.Ship) bool { return s.Covers(shot.At) })].Name, draw.Danger
		}
		line := fmt.Sprintf("%s fire%s at %v: %v", by.name, by.s, shot.At, shot.Outcome)
		switch target := actorOf(r, shot.By.Other()).whose + " " + s.Paint(tone, string(name)); {
		case shot.Outcome == game.Sunk:
			s.say(line + " " + target + "!")
		case name != "":
			s.say(line + " on " + target + ".")
		default:
			s.say(line + ".")
		}
	}
}

// showBoards follows each change. A screen reader is spared the boards in
// battle, where the shots say all that is new.
func (s *session) showBoards() {
	switch {
	case !s.in(battle):
		s.show(s.display().Placing(s.match.view()))
	case !s.spoken:
		s.showBattle()
	}
}

func (s *session) showBattle() {
	m := s.match
	turn := len(slices.DeleteFunc(m.Game.Moves(), func(move game.Move) bool { return move.Side != m.you })) + 1
	s.say("", s.Paint(draw.Heading, fmt.Sprintf("Turn %d, %s rules, against %s", turn, m.Game.Rules().Name(), m.opponent().Name)))
	s.show(s.display().Battle(m.view()))
}

// finish closes the game in hand, after its last shots.
func (s *session) finish(shots []game.Shot) {
	m := s.match
	if m.bot != nil {
		m.bot.Debrief(player.DebriefOf(m.Game, m.you.Other()))
	}
	notice := s.learn()
	s.reveal(m.Record, m.you)
	s.announce(m.Record, m.you, shots)
	s.verdict(m.Record)
	s.say(notice...)
	s.say("Type p for another game, review to judge your shots, stats, or q to quit.")
}

// reveal shows both fleets of a finished game.
func (s *session) reveal(r record.Record, viewer game.Side) {
	var titles []string
	var views []game.View
	for _, side := range []game.Side{viewer.Other(), viewer} {
		title := actorOf(r, side).whose + " fleet"
		if _, human := r.Human(); human {
			title = map[bool]string{true: "Your fleet", false: "Enemy fleet"}[side == viewer]
		}
		titles, views = append(titles, title), append(views, r.Game.View(side))
	}
	s.show(s.display().Reveal(titles, views...))
}

// verdict says who won a finished game, and how both sides shot.
func (s *session) verdict(r record.Record) {
	winner, _ := r.Game.Winner()
	you, human := r.Human()
	result := actorOf(r, winner).name + " win" + actorOf(r, winner).s
	if human && winner != you {
		result = "You lose"
	}
	loser := actorOf(r, winner.Other())
	switch c, conceded := r.Game.Concession(); {
	case c.Forfeit != "":
		s.say(prose.Sentence(fmt.Sprintf("%s. %s forfeit%s: %s", result, loser.name, loser.s, prose.Plain(c.Forfeit))))
	case conceded:
		s.say(fmt.Sprintf("%s. %s resigned.", result, loser.name))
	default:
		s.say(fmt.Sprintf("%s! All of %s fleet is sunk.", result, loser.whose))
	}
	for _, side := range []game.Side{you, you.Other()} {
		s.say(actorOf(r, side).name + ": " + accuracy(r.Game.View(side).By(side)))
	}
	s.say("Time played: " + speak.Duration(r.Played) + ".")
}

func accuracy(shots []game.Shot) string {
	hits := len(slices.DeleteFunc(slices.Clone(shots), func(shot game.Shot) bool { return shot.Outcome == game.Miss }))
	return fmt.Sprintf("%s, %s, %.0f%% accuracy.", prose.Count(len(shots), "shot"), prose.Count(hits, "hit"), 100*float64(hits)/float64(max(1, len(shots))))
}
