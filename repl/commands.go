package repl

import (
	"slices"

	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/lobby"
)

// command is one row of the table of commands. Running, help and the Tab key all use that table.
type command struct {
	name    string
	aliases []string
	args    string // what may follow the name, as help shows it; empty if nothing may
	about   string
	example string

	when  func(a *app.App) error              // returns nil, or else when it can be used: "between games"
	run   func(a *app.App, args string) error // args is the rest of the line
	words func(a *app.App) []string           // what Tab offers after the name; may be nil

	harmsYou       bool // so "clear enemy" is refused, and not taken for "clear"
	needsSavedGame bool // help leaves it out unless there is an unfinished game
	needsServer    bool // help and Tab leave it out unless the games are online
	needsScreen    bool // likewise, unless a person is looking at a terminal

	typed string // the name or alias that findCommand found it by
}

// findCommand returns the command with some name or alias.
func findCommand(word string) (cmd command, found bool) {
	for _, cmd := range commands() {
		if cmd.name == word || slices.Contains(cmd.aliases, word) {
			cmd.typed = word
			return cmd, true
		}
	}
	return command{}, false
}

// meantNow settles the one alias that two commands share: r is resume at the menu, and random in a game.
func (cmd command) meantNow(a *app.App) command {
	if cmd.typed == "r" && a.Match.InGame() {
		cmd, _ = findCommand("random")
	}
	return cmd
}

// isUsable reports whether a command is worth offering now.
func (cmd command) isUsable(a *app.App) bool {
	if cmd.needsServer && !a.Lobby.Online {
		return false
	}
	if cmd.needsScreen && !a.Console.IsWatched() {
		return false
	}
	return cmd.when(a) == nil
}

func commandNames() []string {
	var names []string
	for _, cmd := range commands() {
		names = append(names, cmd.name)
	}
	return names
}

func runPlay(a *app.App, args string) error {
	return a.NewGame(args)
}

func runStart(a *app.App, args string) error {
	if a.Match.InGame() {
		return a.Match.Start()
	}
	return a.NewGame(args)
}

// runBack goes back one step: a square of a move, a change to the fleet, or else to the menu.
func runBack(a *app.App, _ string) error {
	if a.Match.CanGoBack() {
		return a.Match.Undo("")
	}
	return runMenu(a, "")
}

func runMenu(a *app.App, _ string) error {
	notice, err := a.LeaveGame()
	if err != nil {
		return err
	}
	a.ShowMenu()
	a.Console.Say(notice...)
	return nil
}

func runQuit(a *app.App, _ string) error {
	a.Quit()
	return nil
}

// offering returns a function for a command's words field, which always gives the same words.
func offering(words ...string) func(*app.App) []string {
	return func(*app.App) []string { return words }
}

// commands is the table, in the order that help lists it.
func commands() []command {
	return []command{{
		name: "play", aliases: []string{"p", "new"}, args: "[RULES] [LEVEL | friend [NAME NAME]]",
		about: "start a game", example: "play salvo hard",
		when: app.BetweenGames, run: runPlay, words: offering(lobby.Words()...),
	}, {
		name: "daily", args: "[DATE]",
		about: "fire at the day's fleet, for a score to share", example: "daily 2026-03-14",
		when: app.BetweenGames, run: app.Daily,
	}, {
		name: "join", args: "LINK|CODE",
		about: "take a friend's invite to a game online", example: "join http://192.168.1.5:8080/join/k3f7x2",
		when: app.BetweenGames, run: app.Join,
	}, {
		name: "start", aliases: []string{"begin"}, args: "[RULES] [LEVEL]",
		about: "begin a game, or the battle",
		when:  app.AnyTime, run: runStart,
	}, {
		name:  "rematch",
		about: "play the same opponent again",
		when:  app.AfterGame, run: app.Rematch,
	}, {
		name: "say", args: "PHRASE",
		about: "say a set phrase to your opponent", example: "say gg",
		when: app.WithPersonOnline, run: app.Say, words: app.Phrases,
	}, {
		name:  "qr",
		about: "show your friend's link as a code for a phone",
		when:  app.WhileInviting, run: app.ShowQR,
	}, {
		name: "resume", aliases: []string{"r", "continue"}, args: "[NUMBER|FILE]",
		about: "continue the last unfinished game, or another", example: "resume 2",
		when: app.BetweenGames, run: app.Resume, needsSavedGame: true,
	}, {
		name: "games", aliases: []string{"list"}, args: "[all]",
		about: "list the unfinished games", example: "games all",
		when: app.BetweenGames, run: app.ListGames, needsSavedGame: true,
	}, {
		name: "delete", args: "NUMBER",
		about: "delete one of those", example: "delete 2",
		when: app.BetweenGames, run: app.Delete, needsSavedGame: true,
	}, {
		name: "random", aliases: []string{"r"},
		about: "place the other ships, or deal them all again",
		when:  app.WhilePlacing,
		run:   func(a *app.App, _ string) error { return a.Match.Random() },
	}, {
		name:  "clear",
		about: "take all your ships off the board",
		when:  app.WhilePlacing, harmsYou: true,
		run: func(a *app.App, _ string) error { return a.Match.Clear() },
	}, {
		name:  "done",
		about: "hide your fleet, and pass the keyboard",
		when:  app.WhenFriendHasPlaced,
		run:   func(a *app.App, _ string) error { return a.Match.Done() },
	}, {
		name: "board", aliases: []string{"boards"}, args: "[mine]",
		about: "show the boards, or in a narrow window your own", example: "board mine",
		when: app.WithBoards, words: offering("mine"),
		run: func(a *app.App, args string) error { return a.Match.ShowBoards(args) },
	}, {
		name: "fleet", aliases: []string{"ships"},
		about: "show the state of the fleets",
		when:  app.WithBoards,
		run:   func(a *app.App, _ string) error { return a.Match.ShowFleets() },
	}, {
		name: "peek", aliases: []string{"mine"}, args: "[NAME]",
		about: "see your own fleet, in private", example: "peek blue",
		when:  app.WhileFriendsFire,
		run:   func(a *app.App, args string) error { return a.Match.Peek(args) },
		words: func(a *app.App) []string { return a.Match.FriendNames() },
	}, {
		name:  "log",
		about: "list every shot so far",
		when:  app.AfterPlacing,
		run:   func(a *app.App, _ string) error { return a.Match.ShowLog() },
	}, {
		name: "row", args: "LETTER [mine|enemy]",
		about: "describe a row", example: "row b mine",
		when: app.WithBoards, words: offering("mine", "enemy"),
		run: func(a *app.App, args string) error { return a.Match.Sight().Row(args) },
	}, {
		name: "column", aliases: []string{"col"}, args: "NUMBER [mine|enemy]",
		about: "describe a column", example: "column 5",
		when: app.WithBoards, words: offering("mine", "enemy"),
		run: func(a *app.App, args string) error { return a.Match.Sight().Column(args) },
	}, {
		name: "around", args: "SQUARE [mine|enemy]",
		about: "describe a square and its neighbours", example: "around b5 enemy",
		when: app.WithBoards, words: offering("mine", "enemy"),
		run: func(a *app.App, args string) error { return a.Match.Sight().Around(args) },
	}, {
		name:  "hint",
		about: "name expert's choice, and say why",
		when:  app.WhenHelpIsFair, run: app.Hint,
	}, {
		name:  "odds",
		about: "map the chance of a hit on every square",
		when:  app.WhenHelpIsFair, run: app.Odds,
	}, {
		name: "undo", args: "[TURNS]",
		about: "take back your last move and the reply", example: "undo 3",
		when: app.WhenUndoIsFair, run: app.Undo,
	}, {
		name:  "back",
		about: "take back a square or a ship, or go to the menu",
		when:  app.AnyTime, run: runBack,
	}, {
		name:  "menu",
		about: "leave any game for later, and show the menu",
		when:  app.AnyTime, run: runMenu,
	}, {
		name:  "restart",
		about: "begin another game like this one",
		when:  app.AnyTime, run: app.Restart,
	}, {
		name: "resign", aliases: []string{"surrender"},
		about: "give up this game",
		when:  app.DuringGame, harmsYou: true,
		run: func(a *app.App, _ string) error { return a.Match.Resign() },
	}, {
		name: "save", args: "FILE",
		about: "write a copy of the game, to keep or share", example: "save mygame.txt",
		when: app.WithBoards, run: app.SaveCopy,
	}, {
		name: "history", args: "[all]",
		about: "list the finished games", example: "history all",
		when: app.BetweenGames, run: app.History,
	}, {
		name: "review", args: "[NUMBER|FILE] [--shots]",
		about: "judge your shots in the last game, or another", example: "review 2 --shots",
		when: app.BetweenGames, run: app.Review,
	}, {
		name: "replay", args: "[NUMBER|FILE]",
		about: "step through the last game, or another", example: "replay mygame.txt",
		when: app.BetweenGames, run: app.Replay,
	}, {
		name: "practice", aliases: []string{"practise"}, args: "[fresh|NUMBER|FILE]",
		about: "try your mistakes again, or fresh positions", example: "practice fresh",
		when: app.BetweenGames, run: app.Practice, words: offering("fresh"),
	}, {
		name:  "stats",
		about: "show your wins, streaks and hiding places",
		when:  app.AnyTime, run: app.Stats,
	}, {
		name:  "forget",
		about: "make expert forget your earlier games",
		when:  app.BetweenGames, run: app.Forget,
	}, {
		name: "fullscreen", args: "[on|off]",
		about: "keep the boards still, and point at squares", example: "fullscreen off",
		when: app.AnyTime, run: app.Fullscreen, words: offering("on", "off"),
	}, {
		name: "animation", args: "[on|off]",
		about: "see each shot land, in fullscreen", example: "animation off",
		when: app.AnyTime, run: app.Animation, words: offering("on", "off"), needsScreen: true,
	}, {
		name: "bell", args: "[on|off]",
		about: "online, ring when your wait is over", example: "bell off",
		when: app.AnyTime, run: app.Bell, words: offering("on", "off"), needsServer: true,
	}, {
		name: "instructions", aliases: []string{"i", "rules"}, args: "[RULES]",
		about: "explain the rules in force, or others", example: "instructions salvo",
		when: app.AnyTime, run: runInstructions, words: offering(lobby.RuleSets()...),
	}, {
		name: "help", aliases: []string{"?"}, args: "[COMMAND|LEVEL|RULES]",
		about: "list the commands, or explain one", example: "help undo",
		when: app.AnyTime, run: runHelp,
		words: func(*app.App) []string { return topics() },
	}, {
		name: "quit", aliases: []string{"q", "exit"},
		about: "leave; Ctrl-D does the same",
		when:  app.AnyTime, run: runQuit,
	}}
}
