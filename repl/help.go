package repl

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

func runHelp(a *app.App, args string) error {
	c := a.Console
	c.Page("Help")
	word, _ := input.Command(args)
	if word != "" && word != "me" && word != "all" {
		return helpWith(a, word)
	}
	var usable []command
	canResume := !a.Match.InGame() && a.CanResume()
	for _, cmd := range commands() {
		if cmd.isUsable(a) && (canResume || !cmd.needsSavedGame) {
			usable = append(usable, cmd)
		}
	}
	if a.Match.InGame() && c.IsWatched() && word != "all" {
		briefHelp(a, usable)
		return nil
	}
	c.Say(a.Match.Examples()...)
	for _, cmd := range usable {
		c.Say(c.Display().Entry(14, cmd.name, cmd.about)...)
	}
	c.Say("For more on a command, a level or some rules, try: help play")
	return nil
}

// briefHelp explains the few commands that matter in a game, and only names the rest.
func briefHelp(a *app.App, usable []command) {
	c := a.Console
	c.Say(a.Match.Examples()[0])
	if c.Fullscreen() {
		c.Say("Or point with the arrows or the mouse, and press Enter.")
	}
	c.Say("")
	matter := []string{"random", "done", "peek", "hint", "undo", "menu", "resign", "quit"}
	var others []string
	for _, cmd := range usable {
		if slices.Contains(matter, cmd.name) {
			c.Say(c.Display().Entry(8, cmd.name, cmd.about)...)
		} else {
			others = append(others, cmd.name)
		}
	}
	c.Say("", "Also: "+strings.Join(others, ", ")+".", "For more, try help all or help odds.")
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
		if a.Lobby.Online {
			return helpWith(a, "online")
		}
		c.Say("Two people share the keyboard. Each places a fleet in private, and types done.",
			"  Example: play salvo friend Ann Bo")
		return nil
	case "online", "server", "anyone":
		c.Say(guide.Online(a.Lobby.Online)...)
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
	a.Console.Page("Instructions")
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
