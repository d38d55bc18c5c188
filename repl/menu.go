package repl

import (
	"errors"
	"slices"
	"strings"

	"github.com/battleship/battleship/repl/internal/narrate"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules"
)

// This file holds the menu, and the ways back to it.

// welcome shows the menu.
func (s *session) welcome() {
	title := "BATTLESHIP"
	if name := s.config.Profile.String(); name != "" {
		title += ", for " + name
	}
	offered := s.host.Menu(s.ctx)
	s.atMenu = true
	s.console.OfferEntries(entryLines(offered))
	heading, today := []string{s.console.Heading(title), ""}, s.local.DailyStatus()
	choices, people := slices.Concat(s.levelEntries(), s.rulesEntries()), s.peopleEntries(offered)
	full := s.mainEntries(offered.NextGame, "today's fleet is "+today, offered.CanResume)
	short := s.mainEntries("start a game", strings.Split(today, ";")[0], offered.CanResume)
	s.console.Tell(console.Message{
		slices.Concat(heading, full, choices, []string{"", "With someone else:"}, people),
		slices.Concat(heading, full, choices, people),
		slices.Concat(heading, short, choices, people),
	})
}

// choiceWidth leaves room for the longest name of a rule set.
const choiceWidth = 14

func (s *session) mainEntries(play, daily string, canResume bool) []string {
	entry := func(word, meaning string) []string { return s.console.Display().Entry(17, word, meaning) }
	lines := slices.Concat(entry("p, play", play), entry("daily", daily))
	if canResume {
		lines = append(lines, entry("r, resume", "continue your game")...)
	}
	return slices.Concat(lines, entry("i, instructions", "how to play; or help"), entry("q, quit", "leave"))
}

func (s *session) levelEntries() []string {
	if s.lobby.Bot != "" {
		return nil
	}
	lines := []string{"", "Levels, as in: " + s.console.Heading("play easy")}
	for _, level := range ai.Levels() {
		lines = append(lines, s.console.Display().Entry(choiceWidth, string(level), guide.LevelLine(level))...)
	}
	return lines
}

func (s *session) rulesEntries() []string {
	lines := []string{"", "Rules, as in: " + s.console.Heading("play beginner")}
	for _, name := range rules.Names() {
		lines = append(lines, s.console.Display().Entry(choiceWidth, string(name), guide.RulesLine(name))...)
	}
	return lines
}

func (s *session) peopleEntries(offered host.Menu) (lines []string) {
	for _, e := range offered.People {
		lines = append(lines, s.console.Display().Entry(choiceWidth, e.Words, e.Meaning)...)
	}
	return lines
}

func (s *session) menu(string) error {
	notice, err := s.leaveGame()
	if err != nil {
		return err
	}
	s.console.Unstage()
	s.welcome()
	s.console.Say(notice...)
	return nil
}

// leaveGame leaves any game in hand for later, and returns what to say of that.
func (s *session) leaveGame() (notice []string, err error) {
	if !s.in(inGame) {
		return nil, nil
	}
	if notice, err = s.game.Leave(); err == nil {
		s.left = s.match
		s.match = nil
	}
	return notice, err
}

// back goes back one step: a square of a move, a change to the fleet, or else to the menu.
func (s *session) back(string) error {
	if s.in(inGame) {
		if stepped, err := s.match.Back(); stepped {
			return err
		}
	}
	return s.menu("")
}

func (s *session) start(args string) error {
	if s.in(inGame) {
		return s.match.Start()
	}
	return s.play(args)
}

// restart begins another game like the one in hand, which is left for later.
func (s *session) restart(string) error {
	if s.in(inGame) && s.match.AgainstRemotePerson() {
		return errors.New("you cannot restart a game against a person: resign, and then type rematch")
	}
	if s.inDaily() {
		return errors.New("to try a day's fleet again, finish or resign, and type daily")
	}
	if !s.in(match.NoGame) && !s.match.AgainstRemotePerson() && s.match.Players()[1] != narrate.DailyPlayer {
		s.lobby.Repeat(s.match.View().Rules, s.match.Players())
	}
	notice, err := s.leaveGame()
	if err != nil {
		return err
	}
	if notice != nil {
		s.console.Say("The game that you left can be resumed from the menu.")
	}
	return s.play("")
}

func (s *session) inDaily() bool {
	return s.in(inGame) && s.match.Players()[1] == narrate.DailyPlayer
}
