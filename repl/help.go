package repl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

func (s *session) help(args string) error {
	word, _ := input.Command(args)
	if word != "" && word != "me" && word != "all" {
		return s.helpWith(word)
	}
	c := s.console
	var examples, entries, names []string
	if s.in(inGame) {
		examples = s.match.Examples()
	}
	canResume := !s.in(inGame) && s.host.Menu(s.ctx).CanResume
	for _, cmd := range commands() {
		if s.offers(cmd) && (canResume || !cmd.resumes) {
			names = append(names, cmd.name)
			entries = append(entries, c.Display().Entry(14, cmd.name, cmd.about)...)
		}
	}
	whole := slices.Concat(examples, entries, []string{"For more on a command, a level or some rules, try: help play"})
	if word == "all" {
		c.Say(whole...)
		return nil
	}
	list := []string{"Commands: " + strings.Join(names, ", ") + ".", "For more, try help all or help play."}
	c.Tell(console.Message{whole, slices.Concat(examples, list), list})
	return nil
}

// topics lists what help explains.
func topics() []string {
	return slices.Concat(commandNames(), lobby.Words(), []string{"levels", "online"})
}

func (s *session) helpWith(word string) error {
	c := s.console
	set := s.rulesInForce()
	switch word {
	case "fire", "shoot":
		c.Say(guide.Firing(set, set.VolleySize(len(set.Fleet), 0)))
		return nil
	case "place", "move":
		c.Say(guide.Placing(set.Fleet[0], set.Size), guide.Moving(set, "you fire"))
		return nil
	case "friend":
		c.Say("Two people share the keyboard. Each places a fleet in private, and types done.",
			"  Example: play salvo friend Ann Bo")
		return nil
	case "online", "server", "anyone":
		c.Say(guide.Online()...)
		return nil
	case "level", "levels":
		c.Say(s.levelEntries()...)
		return nil
	}
	if level, err := ai.ParseLevel(word); err == nil {
		c.Say(guide.Level(level)...)
		return nil
	}
	if slices.Contains(rules.Names(), rules.Name(word)) {
		return s.instructions(word)
	}
	cmd, found := findCommand(word)
	if !found {
		_, err := prose.Pick("command", word, topics())
		return err
	}
	cmd = s.meantNow(cmd)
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

// instructions explains the rules that are named, or else those in force.
func (s *session) instructions(args string) error {
	set := s.rulesInForce()
	for _, word := range notation.Words(args) {
		if input.IsCourtesy(word) || word == "for" || word == "rules" {
			continue
		}
		if level, err := ai.ParseLevel(word); err == nil {
			s.console.Say(guide.Level(level)...)
			return nil
		}
		var err error
		if set, err = rules.Named(rules.Name(word)); err != nil {
			return err
		}
	}
	if args == "" && s.inDaily() {
		s.console.Say(guide.Daily()...)
		return nil
	}
	guide.Instructions(s.console, set)
	return nil
}

func (s *session) rulesInForce() rules.Set {
	if s.in(inGame) {
		return s.match.View().Rules
	}
	return s.lobby.Rules
}
