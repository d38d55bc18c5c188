package app

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/rules"
)

// Daily begins a try at a day's fleet.
func Daily(a *App, date string) error {
	return a.begin(a.local.Daily(a.ctx, date))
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
	return a.host.Menu().CanResume || a.resumesDaily()
}

// Welcome shows the menu.
func Welcome(a *App) error {
	a.ShowMenu()
	return nil
}

// ShowMenu prints the menu, in a transcript. Fullscreen has its own, which comes with each prompt. Any news of
// games online comes first.
func (a *App) ShowMenu() {
	if a.Console.Fullscreen() {
		a.Match.Menu = &screen.Menu{} // which ReadLine fills in
	}
	news := a.host.CatchUp(a.ctx)
	a.tell(news)
	if a.Console.Fullscreen() {
		return
	}
	title := "BATTLESHIP"
	if name := a.config.Profile.String(); name != "" {
		title += ", for " + name
	}
	offered := a.host.Menu()
	lines := append([]string{a.Console.Heading(title), ""}, a.mainEntries(offered)...)
	if news.IsEmpty() || !a.Console.Interactive() { // or the rest would push the news off the screen
		lines = slices.Concat(lines, a.LevelEntries(), a.rulesEntries(), []string{"", "With someone else:"},
			a.peopleEntries(offered))
	}
	a.Console.Say(lines...)
}

// choiceWidth leaves room for the longest name of a rule set.
const choiceWidth = 14

func (a *App) mainEntries(offered host.Menu) []string {
	entry := func(word, meaning string) []string { return a.Console.Display().Entry(17, word, meaning) }
	lines := entry("p, play", offered.NextGame)
	lines = append(lines, entry("daily", "today's fleet is "+a.local.DailyStatus())...)
	if about := offered.AboutResume(); about != "" {
		lines = append(entry("r, resume", about), lines...)
	} else if a.CanResume() {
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

// firstMenu returns the menu of fullscreen.
func (a *App) firstMenu() *screen.Menu {
	offered := a.host.Menu()
	friendsMenu := func() screen.Menu { return menuOf("Play a friend", offered.People) }
	items := []screen.Item{
		{Name: "play", About: offered.NextGame, Line: "play", Open: func() screen.Menu { return a.opponentsMenu("") }},
		{Name: "daily", About: "today's fleet is " + a.local.DailyStatus(), Line: "daily"},
		{Name: "a friend", About: "here, or on two machines", Open: friendsMenu},
		{Name: "more", About: "how to play, your games", Open: a.moreMenu},
	}
	if a.CanResume() {
		resume := screen.Item{Name: "resume", About: "continue your last game", Line: "resume"}
		if a.Lobby.Online {
			resume.Live = offered.AboutResume
		}
		items = slices.Insert(items, 0, resume)
	}
	menu := &screen.Menu{Items: items}
	if name := a.config.Profile.String(); name != "" {
		menu.Heading = "For " + name
	}
	return menu
}

// opponentsMenu lists whom to play, under some rules. With none, it is those in force.
func (a *App) opponentsMenu(chosen rules.Name) screen.Menu {
	play := strings.TrimSpace("play " + string(chosen))
	if chosen == "" {
		chosen = a.Lobby.Rules.Name()
	}
	menu := screen.Menu{Heading: fmt.Sprintf("Choose an opponent, for %s rules", chosen)}
	for i, level := range ai.Levels() {
		item := screen.Item{Name: string(level), About: guide.LevelLine(level), Line: play + " " + string(level)}
		menu.Items = append(menu.Items, item)
		if level == a.Lobby.Level && a.Lobby.Bot == "" {
			menu.Selected = i
		}
	}
	if a.Lobby.Bot != "" {
		menu.Items = []screen.Item{{Name: string(a.Lobby.Bot), About: "the bot", Line: play + " computer"}}
	}
	if a.Lobby.Players().BetweenFriends() {
		menu.Selected = len(menu.Items)
	}
	menu.Items = append(menu.Items,
		screen.Item{Name: "a friend", About: "another person", Line: play + " friend"},
		screen.Item{Name: "other rules", About: "board sizes, salvos", Open: a.rulesMenu})
	return menu
}

func (a *App) rulesMenu() screen.Menu {
	menu := screen.Menu{Heading: "Choose the board and the rules"}
	for i, name := range rules.Names() {
		open := func() screen.Menu { return a.opponentsMenu(name) }
		menu.Items = append(menu.Items, screen.Item{Name: string(name), About: guide.RulesChoice(name), Open: open})
		if name == a.Lobby.Rules.Name() {
			menu.Selected = i
		}
	}
	return menu
}

func (a *App) moreMenu() screen.Menu {
	animation := "animation on"
	if a.Console.Animate {
		animation = "animation off"
	}
	return menuOf("More", []host.Entry{
		{Words: "instructions", Meaning: "how to play"},
		{Words: "stats", Meaning: "your wins and streaks"},
		{Words: "games", Meaning: "your unfinished games"},
		{Words: "history", Meaning: "your finished games"},
		{Words: "review", Meaning: "judge your last game"},
		{Words: "practice", Meaning: "find the best shot"},
		{Words: "help", Meaning: "all that you can type"},
		{Words: animation, Meaning: "of shots landing"},
		{Words: "fullscreen off", Meaning: "plain, scrolling text"},
		{Words: "quit", Meaning: "leave"},
	})
}

// menuOf returns a menu whose items each enter their own words.
func menuOf(heading string, entries []host.Entry) screen.Menu {
	menu := screen.Menu{Heading: heading}
	for _, e := range entries {
		menu.Items = append(menu.Items, screen.Item{Name: e.Words, About: e.Meaning, Line: e.Words})
	}
	return menu
}
