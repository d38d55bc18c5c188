package app

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules"
)

// Daily begins a try at a day's fleet.
func Daily(a *App, date string) error {
	return a.begin(a.local.Daily(date))
}

// InDaily reports whether a daily game is being played.
func (a *App) InDaily() bool {
	return a.Match.InGame() && a.isDaily()
}

func (a *App) isDaily() bool {
	return a.Match.State().Players.Two == narrate.DailyPlayer
}

// CanResume reports whether there is an unfinished game.
func (a *App) CanResume() bool {
	return a.host.Menu(a.ctx).CanResume
}

// ShowMenu shows the menu.
func (a *App) ShowMenu() {
	title := "BATTLESHIP"
	if name := a.config.Profile.String(); name != "" {
		title += ", for " + name
	}
	offered := a.host.Menu(a.ctx)
	a.AtMenu = true
	a.Console.OfferEntries(entryLines(offered))
	heading, today := []string{a.Console.Heading(title), ""}, a.local.DailyStatus()
	choices, people := slices.Concat(a.LevelEntries(), a.rulesEntries()), a.peopleEntries(offered)
	full := a.mainEntries(offered.NextGame, "today's fleet is "+today, offered.CanResume)
	short := a.mainEntries("start a game", strings.Split(today, ";")[0], offered.CanResume)
	a.Console.Tell(console.Message{
		slices.Concat(heading, full, choices, []string{"", "With someone else:"}, people),
		slices.Concat(heading, full, choices, people),
		slices.Concat(heading, short, choices, people),
	})
}

// choiceWidth leaves room for the longest name of a rule set.
const choiceWidth = 14

func (a *App) mainEntries(play, daily string, canResume bool) []string {
	entry := func(word, meaning string) []string { return a.Console.Display().Entry(17, word, meaning) }
	lines := slices.Concat(entry("p, play", play), entry("daily", daily))
	if canResume {
		lines = append(lines, entry("r, resume", "continue your game")...)
	}
	return slices.Concat(lines, entry("i, instructions", "how to play; or help"), entry("q, quit", "leave"))
}

// LevelEntries lists the levels, with a few words on each.
func (a *App) LevelEntries() []string {
	if a.Lobby.Bot != "" {
		return nil
	}
	lines := []string{"", "Levels, as in: " + a.Console.Heading("play easy")}
	for _, level := range ai.Levels() {
		lines = append(lines, a.Console.Display().Entry(choiceWidth, string(level), guide.LevelLine(level))...)
	}
	return lines
}

func (a *App) rulesEntries() []string {
	lines := []string{"", "Rules, as in: " + a.Console.Heading("play beginner")}
	for _, name := range rules.Names() {
		lines = append(lines, a.Console.Display().Entry(choiceWidth, string(name), guide.RulesLine(name))...)
	}
	return lines
}

func (a *App) peopleEntries(offered host.Menu) (lines []string) {
	for _, e := range offered.People {
		lines = append(lines, a.Console.Display().Entry(choiceWidth, e.Words, e.Meaning)...)
	}
	return lines
}

// entryLines gives the line for each row of the menu, by the words that the row begins with.
func entryLines(offered host.Menu) map[string]string {
	lines := map[string]string{
		"p, play": "play", "daily": "daily", "r, resume": "resume",
		"i, instructions": "instructions", "q, quit": "quit",
	}
	for _, word := range lobby.Words() {
		lines[word] = "play " + word
	}
	for _, e := range offered.People {
		lines[e.Words] = e.Words
	}
	return lines
}
