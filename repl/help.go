package repl

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

func runHelp(a *app.App, args string) error {
	word, _ := input.Command(args)
	if word != "" && word != "me" && word != "all" {
		return helpWith(a, word)
	}
	c := a.Console
	var examples, entries, names []string
	if a.Match.InGame() {
		examples = a.Match.Examples()
	}
	canResume := !a.Match.InGame() && a.CanResume()
	for _, cmd := range commands() {
		if cmd.isUsable(a) && (canResume || !cmd.needsSavedGame) {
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

func helpWith(a *app.App, word string) error {
	c := a.Console
	set := rulesInForce(a)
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
		c.Say(a.LevelEntries()...)
		return nil
	}
	if level, err := ai.ParseLevel(word); err == nil {
		c.Say(guide.Level(level)...)
		return nil
	}
	if slices.Contains(rules.Names(), rules.Name(word)) {
		return runInstructions(a, word)
	}
	cmd, found := findCommand(word)
	if !found {
		_, err := prose.Pick("command", word, topics())
		return err
	}
	cmd = cmd.meantNow(a)
	c.Say(strings.TrimSpace(cmd.name+" "+cmd.args), "  "+prose.Sentence(cmd.about))
	if len(cmd.aliases) > 0 {
		c.Say("  Also: " + strings.Join(cmd.aliases, ", "))
	}
	if cmd.words != nil && cmd.name != "help" && len(cmd.words(a)) > 0 {
		c.Say("  Choices: " + strings.Join(cmd.words(a), ", "))
	}
	if cmd.example == "" {
		cmd.example = cmd.name
	}
	c.Say("  Example: " + cmd.example)
	return nil
}

// runInstructions explains the rules that are named, or else those in force.
func runInstructions(a *app.App, args string) error {
	set := rulesInForce(a)
	for _, word := range notation.Words(args) {
		if input.IsCourtesy(word) || word == "for" || word == "rules" {
			continue
		}
		if level, err := ai.ParseLevel(word); err == nil {
			a.Console.Say(guide.Level(level)...)
			return nil
		}
		var err error
		if set, err = rules.Named(rules.Name(word)); err != nil {
			return err
		}
	}
	if args == "" && a.InDaily() {
		a.Console.Say(guide.Daily()...)
		return nil
	}
	guide.Instructions(a.Console, set)
	return nil
}

func rulesInForce(a *app.App) rules.Set {
	if a.Match.InGame() {
		return a.Match.State().Rules
	}
	return a.Lobby.Rules
}
