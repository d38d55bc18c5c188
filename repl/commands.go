package repl

import (
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
)

// command is one row of the table that feeds dispatch, help and completion.
type command struct {
	name     string
	aliases  []string
	args     string // as help shows them; a command without takes none
	about    string
	example  string
	phases   match.Phase // when it can be used
	coaches  bool        // so it is off against a person
	online   bool        // it is only for a game with a person on another machine
	onServer bool        // it is offered only when the games are on one
	resumes  bool        // help lists it only if there is an unfinished game
	ownOnly  bool        // it would do harm if it were meant for the enemy
	run      func(s *session, args string) error
	words    func(s *session) []string // what Tab offers after the name
	typed    string                    // the word that it was found by
}

// commands is the table, in the order that help lists it.
func commands() []command {
	const withBoards = match.InGame | match.Finished
	return []command{{
		name: "play", aliases: []string{"p", "new"}, args: "[RULES] [LEVEL | friend [NAME NAME]]",
		about: "start a game", example: "play salvo hard",
		phases: match.Between, run: (*session).play, words: offering(lobby.Words()...),
	}, {
		name: "daily", args: "[DATE]",
		about: "fire at the day's fleet, and try to beat par", example: "daily 2026-03-14",
		phases: match.Between, run: (*session).daily,
	}, {
		name: "start", aliases: []string{"begin"}, args: "[RULES] [LEVEL]",
		about:  "begin a game, or the battle",
		phases: match.Anywhere, run: (*session).start,
	}, {
		name:   "rematch",
		about:  "play the same opponent again",
		phases: match.Finished, run: (*session).rematch,
	}, {
		name: "say", args: "PHRASE",
		about: "say a set phrase to your opponent", example: "say gg",
		phases: withBoards, run: onMatchWithArgs((*match.Match).Say), words: offering(match.Phrases()...), online: true,
	}, {
		name:   "qr",
		about:  "show your friend's link as a code for a phone",
		phases: match.Arranging, run: onMatch((*match.Match).ShowQR), online: true,
	}, {
		name: "resume", aliases: []string{"r", "continue"}, args: "[NUMBER|FILE]",
		about: "continue the last unfinished game, or another", example: "resume 2",
		phases: match.Between, run: (*session).resume, resumes: true,
	}, {
		name: "games", aliases: []string{"list"}, args: "[all]",
		about: "list the unfinished games", example: "games all",
		phases: match.Between, run: (*session).listGames, resumes: true,
	}, {
		name: "delete", args: "NUMBER",
		about: "delete one of those", example: "delete 2",
		phases: match.Between, run: (*session).delete, resumes: true,
	}, {
		name: "random", aliases: []string{"r"},
		about:  "place the other ships, or deal them all again",
		phases: match.Arranging, run: onMatch((*match.Match).Random),
	}, {
		name:   "clear",
		about:  "take all your ships off the board",
		phases: match.Arranging, run: onMatch((*match.Match).Clear), ownOnly: true,
	}, {
		name:   "done",
		about:  "hide your fleet, and pass the keyboard",
		phases: match.FriendReady, run: onMatch((*match.Match).Done),
	}, {
		name: "board", aliases: []string{"boards"}, args: "[mine]",
		about: "show the boards, or in a narrow window your own", example: "board mine",
		phases: withBoards, run: onMatchWithArgs((*match.Match).ShowBoards), words: offering("mine"),
	}, {
		name: "fleet", aliases: []string{"ships"},
		about:  "show the state of the fleets",
		phases: withBoards, run: onMatch((*match.Match).ShowFleets),
	}, {
		name: "peek", aliases: []string{"mine"}, args: "[NAME]",
		about: "see your own fleet, in private", example: "peek blue",
		phases: match.FriendBattle, run: onMatchWithArgs((*match.Match).Peek),
		words: func(s *session) []string { return s.match.FriendNames() },
	}, {
		name:   "log",
		about:  "list every shot so far",
		phases: match.Firing | match.Finished, run: onMatch((*match.Match).ShowLog),
	}, {
		name: "row", args: "LETTER [mine|enemy]",
		about: "describe a row", example: "row b mine",
		phases: withBoards, run: onMatchWithArgs((*match.Match).Row), words: offering("mine", "enemy"),
	}, {
		name: "column", aliases: []string{"col"}, args: "NUMBER [mine|enemy]",
		about: "describe a column", example: "column 5",
		phases: withBoards, run: onMatchWithArgs((*match.Match).Column), words: offering("mine", "enemy"),
	}, {
		name: "around", args: "SQUARE [mine|enemy]",
		about: "describe a square and its neighbours", example: "around b5 enemy",
		phases: withBoards, run: onMatchWithArgs((*match.Match).Around), words: offering("mine", "enemy"),
	}, {
		name:   "hint",
		about:  "name expert's choice, and say why",
		phases: match.Aiming, run: (*session).hint, coaches: true,
	}, {
		name:   "odds",
		about:  "map the chance of a hit on every square",
		phases: match.Aiming, run: (*session).odds, coaches: true,
	}, {
		name: "undo", args: "[TURNS]",
		about: "take back your last move and the reply", example: "undo 3",
		phases: match.Arranging | match.Aiming, run: onMatchWithArgs((*match.Match).Undo),
	}, {
		name:   "back",
		about:  "take back a square or a ship, or go to the menu",
		phases: match.Anywhere, run: (*session).back,
	}, {
		name:   "menu",
		about:  "leave any game for later, and show the menu",
		phases: match.Anywhere, run: (*session).menu,
	}, {
		name:   "restart",
		about:  "begin another game like this one",
		phases: match.Anywhere, run: (*session).restart,
	}, {
		name: "resign", aliases: []string{"surrender"},
		about:  "give up this game",
		phases: match.InGame, run: onMatch((*match.Match).Resign), ownOnly: true,
	}, {
		name: "save", args: "FILE",
		about: "write a copy of the game, to keep or share", example: "save mygame.txt",
		phases: withBoards, run: (*session).saveCopy,
	}, {
		name: "history", args: "[all]",
		about: "list the finished games", example: "history all",
		phases: match.Between, run: (*session).history,
	}, {
		name: "review", args: "[NUMBER|FILE] [--shots]",
		about: "judge your shots in the last game, or another", example: "review 2 --shots",
		phases: match.Between, run: (*session).review,
	}, {
		name: "replay", args: "[NUMBER|FILE]",
		about: "step through the last game, or another", example: "replay mygame.txt",
		phases: match.Between, run: (*session).replay,
	}, {
		name: "practice", aliases: []string{"practise"}, args: "[fresh|NUMBER|FILE]",
		about: "try your mistakes again, or fresh positions", example: "practice fresh",
		phases: match.Between, run: (*session).practice, words: offering("fresh"),
	}, {
		name:   "stats",
		about:  "show your wins, streaks and hiding places",
		phases: match.Anywhere, run: (*session).stats,
	}, {
		name:   "forget",
		about:  "make expert forget your earlier fleets",
		phases: match.Between, run: (*session).forget,
	}, {
		name: "fullscreen", args: "[on|off]",
		about: "keep the boards still, and point at squares", example: "fullscreen off",
		phases: match.Anywhere, run: (*session).fullscreen, words: offering("on", "off"),
	}, {
		name: "bell", args: "[on|off]",
		about: "online, ring when your wait is over", example: "bell off",
		phases: match.Anywhere, run: (*session).bell, words: offering("on", "off"), onServer: true,
	}, {
		name: "instructions", aliases: []string{"i", "rules"}, args: "[RULES]",
		about: "explain the rules in force, or others", example: "instructions salvo",
		phases: match.Anywhere, run: (*session).instructions, words: offering(lobby.RuleSets()...),
	}, {
		name: "help", aliases: []string{"?"}, args: "[COMMAND|LEVEL|RULES]",
		about: "list the commands, or explain one", example: "help undo",
		phases: match.Anywhere, run: (*session).help,
		words: func(*session) []string { return topics() },
	}, {
		name: "quit", aliases: []string{"q", "exit"},
		about:  "leave; Ctrl-D does the same",
		phases: match.Anywhere, run: (*session).quit,
	}}
}

// onMatch makes a command of a method of the match in hand.
func onMatch(method func(*match.Match) error) func(*session, string) error {
	return func(s *session, _ string) error { return method(s.match) }
}

// onMatchWithArgs does the same, and hands the method the rest of the line.
func onMatchWithArgs(method func(*match.Match, string) error) func(*session, string) error {
	return func(s *session, args string) error { return method(s.match, args) }
}

// offering has Tab always offer the same words.
func offering(words ...string) func(*session) []string {
	return func(*session) []string { return words }
}
