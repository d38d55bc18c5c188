package match

import (
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// This file holds what passes between two people online, besides their moves.

func (m *Match) opponentsName() string {
	return m.narrator.Actor(m.state.Side.Other()).Name
}

// announceCompany tells of what has changed.
func (m *Match) announceCompany(before player.Company) {
	name, now := m.opponentsName(), m.state.Company
	for _, phrase := range now.Said[min(len(before.Said), len(now.Said)):] {
		m.console.Say(name + " says: " + phrase.Text())
	}
	switch {
	case now.OffersRematch && !before.OffersRematch:
		m.console.Say(name + " offers a rematch. Type rematch to accept.")
		m.console.Ring()
	case now.OffersRematch: // they have left this game only for the next
	case before.OffersRematch:
		m.console.Say(name + " no longer offers a rematch.")
	case now.IsAway && !before.IsAway && m.In(InGame):
		m.console.Say(name + " has left. The game goes on, and so does the clock.")
	case now.IsAway && !before.IsAway:
		m.console.Say(name + " has left.")
	case before.IsAway && !now.IsAway:
		m.console.Say(name + " has come back.")
	}
}

// ringIfWaitIsOver is for news, which the person has had to wait for.
func (m *Match) ringIfWaitIsOver(before player.State) {
	isYourShot := func(s player.State) bool { return s.MustMove && s.Phase == player.Battle }
	hasEnded := before.Phase != player.Over && m.In(Finished)
	if before.Players != m.state.Players || !isYourShot(before) && isYourShot(m.state) || hasEnded {
		m.console.Ring()
	}
}

func (m *Match) tellScore() {
	if c := m.state.Company; c.Won+c.Lost > 0 {
		m.console.Say(fmt.Sprintf("The score: you %d, %s %d.", c.Won, m.opponentsName(), c.Lost))
	}
}

// Phrases lists what Say takes.
func Phrases() (words []string) {
	for _, phrase := range player.Phrases() {
		words = append(words, string(phrase))
	}
	return words
}

// Say passes on a phrase, given by its word or in full.
func (m *Match) Say(args string) error {
	typed := notation.Words(args)
	i := slices.IndexFunc(player.Phrases(), func(p player.Phrase) bool {
		return slices.Equal(typed, []string{string(p)}) || slices.Equal(typed, notation.Words(p.Text()))
	})
	if i < 0 {
		return fmt.Errorf("you can say only %s", prose.List(Phrases(), "or"))
	}
	phrase := player.Phrases()[i]
	if err := m.retry(func() error { return m.remote.Say(m.ctx, phrase) }); err != nil {
		return err
	}
	m.console.Say("You say: " + phrase.Text())
	return nil
}

// Introduce says who the opponent is, or how to invite one.
func (m *Match) Introduce() {
	switch i := m.remote.Invitation(m.ctx); {
	case i.Link != "":
		m.invite(i)
	case m.In(Arranging) && m.opponent().Name == "":
		m.console.Say("Place your fleet while you wait for your opponent.")
	case m.In(Arranging):
		m.console.Say(fmt.Sprintf("This game is %s, by %s rules.", m.narrator.Matchup(), m.state.Rules.Name()))
	}
	m.announceCompany(player.Company{Said: m.state.Company.Said})
}

func (m *Match) invite(i player.Invitation) {
	commands := []string{"battleship join " + i.Link}
	if i.SSH != "" {
		commands = append(commands, i.SSH)
	}
	ways := slices.Concat([]string{
		"Send your friend this link, and place your fleet meanwhile:", i.Link,
		"It opens in a browser, and qr shows it to a phone. Or they can run:",
	}, commands)
	if m.console.Fullscreen() { // where each prompt has the link
		ways = append([]string{"Send your friend the link, for a browser. Type qr for a phone."}, commands[1:]...)
	}
	if i.IsLocal {
		link, _ := url.Parse(i.Link)
		ways = append(ways, "Only this machine can connect. To let others in: battleshipd --listen :"+link.Port())
	}
	for _, line := range ways {
		m.console.Warn(line)
	}
}

// Reminder is how to join, while a friend has yet to.
func (m *Match) Reminder() string {
	if link := m.remote.Invitation(m.ctx).Link; link != "" {
		return "battleship join " + link
	}
	return ""
}

// ShowQR shows the link as a code, if there is room for it.
func (m *Match) ShowQR() error {
	code := m.remote.Invitation(m.ctx).QR
	if code == nil {
		return errors.New("there is no link to show: it is for a friend who has not joined yet")
	}
	return m.console.ShowPicture(draw.QR(code), "Type board to see your fleet again.")
}
