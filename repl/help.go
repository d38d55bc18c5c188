package repl

import (
	"cmp"
	"strings"

	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/prose"
)

// welcome shows the menu.
func (s *session) welcome() {
	display := s.console.Display()
	menu := []string{s.console.Heading("BATTLESHIP"), ""}
	add := func(word, meaning string) { menu = append(menu, display.Entry(17, word, meaning)...) }
	add("p, play", s.nextGame())
	if s.config.Server != nil {
		add("play friend", "get a link to send to a friend")
		add("play anyone", "play the next person who asks")
	} else {
		add("play friend", "two people at this keyboard")
	}
	if s.config.Server != nil || s.archive.HasUnfinished() {
		add("resume", "continue your unfinished game (games lists them all)")
	}
	add("i, instructions", "how to play")
	add("q, quit", "leave")
	s.console.Say(append(menu, "", "For another game, try play salvo or play expert. Type help for more.")...)
}

func (s *session) help(args string) error {
	if word, _ := input.Command(args); word != "" && word != "me" {
		return s.helpWith(word)
	}
	c := s.console
	if s.in(inGame) {
		c.Say(s.match.Examples()...)
	}
	for _, cmd := range commands() {
		if s.in(cmd.phases) && !(cmd.coaches && s.match.AgainstRemotePerson()) {
			c.Say(c.Display().Entry(14, cmd.name, cmd.about)...)
		}
	}
	c.Say("For an example, type help and a command, such as: help play")
	return nil
}

func (s *session) helpWith(word string) error {
	c := s.console
	set := s.rulesInForce()
	switch word {
	case "fire", "shoot":
		c.Say(guide.Firing(set, len(set.Fleet)))
		return nil
	case "place", "move":
		c.Say(guide.Placing(set.Fleet[0], set.Size), guide.Moving(set, "you fire"))
		return nil
	case "friend":
		c.Say("Two people share the keyboard. Each places a fleet in private, and types done.",
			"  Example: play salvo friend Ann Bo")
		return nil
	}
	cmd, found := findCommand(word)
	if !found {
		_, err := choice.Pick("command", word, commandNames(match.Anywhere))
		return err
	}
	c.Say(strings.TrimSpace(cmd.name+" "+cmd.args), "  "+prose.Sentence(cmd.about))
	if len(cmd.aliases) > 0 {
		c.Say("  Also: " + strings.Join(cmd.aliases, ", "))
	}
	if cmd.words != nil && cmd.name != "help" && len(cmd.words(s)) > 0 {
		c.Say("  Choices: " + strings.Join(cmd.words(s), ", "))
	}
	c.Say("  Example: " + cmp.Or(cmd.example, cmd.name))
	return nil
}

func (s *session) instructions(string) error {
	guide.Instructions(s.console, s.rulesInForce())
	return nil
}

func (s *session) rulesInForce() rules.Set {
	if s.in(inGame) {
		return s.match.View().Rules
	}
	return s.lobby.Rules
}
