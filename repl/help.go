package repl

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/prose"
)

func (s *session) help(args string) error {
	if word, _ := input.Command(args); word != "" {
		return s.helpWith(word)
	}
	s.say(s.examples()...)
	for _, cmd := range commands() {
		if s.in(cmd.phases) {
			s.entry(14, cmd.name, cmd.about)
		}
	}
	s.say("For an example, type help and a command, such as: help play")
	return nil
}

// entry prints a word and its meaning, as a row of a list.
func (s *session) entry(indent int, word, meaning string) {
	if s.spoken {
		s.say(word + ": " + meaning + ".")
		return
	}
	s.sayIndented(2+indent, "  "+s.Paint(draw.Heading, fmt.Sprintf("%-*s", indent, word))+meaning)
}

func (s *session) helpWith(word string) error {
	switch word {
	case "fire", "shoot":
		s.say(firingExample(s.rulesInForce(), len(s.rulesInForce().Fleet)))
		return nil
	case "place", "move":
		s.say(placingExample(s.rulesInForce().Fleet[0], s.rulesInForce().Size), movingExample(s.rulesInForce()))
		return nil
	}
	cmd, found := findCommand(word)
	if !found {
		_, err := choice.Pick("command", word, commandNames(anywhere))
		return err
	}
	s.say(strings.TrimSpace(cmd.name+" "+cmd.args), "  "+prose.Sentence(cmd.about))
	if len(cmd.aliases) > 0 {
		s.say("  Also: " + strings.Join(cmd.aliases, ", "))
	}
	if cmd.words != nil && cmd.name != "help" {
		s.say("  Choices: " + strings.Join(cmd.words(s), ", "))
	}
	s.say("  Example: " + cmp.Or(cmd.example, cmd.name))
	return nil
}

func (s *session) rulesInForce() rules.Set {
	if s.in(inGame) {
		return s.match.Game.Rules()
	}
	return s.Rules
}

func (s *session) instructions(string) error {
	set := s.rulesInForce()
	var fleet []string
	for _, class := range set.Fleet {
		fleet = append(fleet, fmt.Sprintf("%s %d", class.Name, class.Length))
	}
	corner := space.Coord{Row: set.Size.Rows, Col: set.Size.Cols}
	s.say("", s.Paint(draw.Heading, fmt.Sprintf("How to play: %s rules", set.Name())),
		"Sink the enemy's fleet before it sinks yours. You fire first.",
		fmt.Sprintf("Rows are letters and columns are numbers, from A1 at the top left to %v.", corner),
		"Each side hides: "+strings.Join(fleet, ", ")+".",
		"A ship lies in one row or column. "+map[rules.Touch]string{
			rules.MayTouch:   "Ships may touch, but not overlap.",
			rules.NoTouching: "Ships may not touch, even at corners.",
		}[set.Touch],
		map[rules.Firing]string{
			rules.Single: "The sides take turns, one shot each.",
			rules.Again:  "The sides take turns, and a hit earns another shot.",
			rules.Salvo:  "Each turn is a salvo: one shot for each of your ships afloat.",
		}[set.Firing],
		map[rules.Announce]string{
			rules.OnSinking: "Each shot is a miss or a hit. A ship is named when it sinks.",
			rules.OnHit:     "Each shot is a miss or a hit. A ship is named at every hit.",
		}[set.Announce],
		"", placingExample(set.Fleet[0], set.Size), firingExample(set, len(set.Fleet)),
		"A mistake never costs a turn. Type help for the commands.", "")
	return nil
}
