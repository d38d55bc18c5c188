package server

import (
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// IsAgainstPerson reports whether the opponent is a person, and not one of the server's levels.
func (g *Game) IsAgainstPerson() bool {
	return g.opponent().Kind == record.Human
}

// HasMetPerson reports whether the opponent is a person who has joined the game.
func (g *Game) HasMetPerson() bool {
	return hasMetPerson(g.state)
}

func (g *Game) opponent() record.Player {
	return opponentIn(g.state)
}

func (g *Game) opponentsName() string {
	return narrate.New(g.host.Console, g.state.Players).Actor(g.state.Side.Other()).Name
}

// announceStart tells of what the opponent has done before the first shot.
func (g *Game) announceStart(before player.State) {
	c := g.host.Console
	if len(before.Fleet) < len(before.Rules.Fleet) && len(g.state.Shots) > 0 {
		c.Say("The battle began before your new fleet was complete, so your earlier one stands.")
	}
	if !g.IsAgainstPerson() || !g.match.CanPlace() {
		return
	}
	if before.Players.Of(g.state.Side.Other()).Name == "" && g.HasMetPerson() {
		c.Say(g.opponentsName() + " has joined.")
	}
	if before.Phase == player.Battle || g.state.Phase != player.Battle {
		return
	}
	if g.state.MustMove {
		c.Warn("Both fleets are placed, and the first shot is yours.")
	} else {
		c.Warn("Both fleets are placed, and the first shot is " + g.opponentsName() + "'s.")
	}
}

// announceOpponent tells of what the opponent has said, and of their coming and going.
func (g *Game) announceOpponent(before online.Opponent) {
	name, now := g.opponentsName(), g.state.Opponent
	for _, phrase := range now.Said[min(len(before.Said), len(now.Said)):] {
		g.host.Console.Say(name + " says: " + phrase.Text())
	}
	switch {
	case now.OffersRematch && !before.OffersRematch:
		g.host.Console.Say(name + " offers a rematch. Type rematch to accept.")
		g.host.Console.Ring()
	case now.OffersRematch: // they have left this game only for the next
	case before.OffersRematch:
		g.host.Console.Say(name + " no longer offers a rematch.")
	case now.IsAway && !before.IsAway && g.match.InGame():
		g.host.Console.Say(name + " has left. The game goes on, and so does the clock.")
	case now.IsAway && !before.IsAway:
		g.host.Console.Say(name + " has left.")
	case before.IsAway && !now.IsAway:
		g.host.Console.Say(name + " has come back.")
	}
}

// ringIfWaitIsOver is for news, which the person has had to wait for.
func (g *Game) ringIfWaitIsOver(before player.State) {
	isYourShot := func(s player.State) bool { return s.MustMove && s.Phase == player.Battle }
	hasEnded := before.Phase != player.Over && g.state.Phase == player.Over
	if before.Players != g.state.Players || !isYourShot(before) && isYourShot(g.state.State) || hasEnded {
		g.host.Console.Ring()
	}
}

// Phrases lists what Say takes.
func Phrases() (words []string) {
	for _, phrase := range online.Phrases() {
		words = append(words, string(phrase))
	}
	return words
}

// Say passes on a phrase, given by its word or in full.
func (g *Game) Say(args string) error {
	typed := notation.Words(args)
	i := slices.IndexFunc(online.Phrases(), func(p online.Phrase) bool {
		return slices.Equal(typed, []string{string(p)}) || slices.Equal(typed, notation.Words(p.Text()))
	})
	if i < 0 {
		return fmt.Errorf("you can say only %s", prose.List(Phrases(), "or"))
	}
	phrase := online.Phrases()[i]
	if err := g.retry(func() error { return g.seat.Say(g.ctx, phrase) }); err != nil {
		return err
	}
	g.host.Console.Say("You say: " + phrase.Text())
	return nil
}

// introduce says who the opponent is, or how to invite one.
func (g *Game) introduce() {
	i := g.seat.Invitation(g.ctx)
	switch {
	case i.Link != "":
		g.invite(i)
	case g.match.CanPlace() && g.opponent().Name == "":
		g.host.Console.Say("Place your fleet while you wait for your opponent.")
	case g.match.CanPlace():
		matchup := g.match.Narrator().Matchup()
		g.host.Console.Say(fmt.Sprintf("This game is %s, by %s rules.", matchup, g.state.Rules.Name()))
	}
	g.announceOpponent(online.Opponent{Said: g.state.Opponent.Said})
}

func (g *Game) invite(i online.Invitation) {
	commands := []string{"battleship join " + i.Link}
	if i.SSH != "" {
		commands = append(commands, i.SSH)
	}
	ways := slices.Concat([]string{
		"Send your friend this link, and place your fleet meanwhile:", i.Link,
		"It opens in a browser, and qr shows it to a phone. Or they can run:",
	}, commands)
	if g.host.Console.Fullscreen() { // where each prompt has the link
		ways = append([]string{"Send your friend the link, for a browser. Type qr for a phone."}, commands[1:]...)
	}
	if i.IsLocal {
		link, _ := url.Parse(i.Link)
		ways = append(ways, "Only this machine can connect. To let others in: battleshipd --listen :"+link.Port())
	}
	g.host.Console.Say(ways...)
}

// remindOfLink keeps the link in view until the friend has joined, where there is no scrolling back to it.
func (g *Game) remindOfLink() {
	if link := g.seat.Invitation(g.ctx).Link; link != "" && g.match.InGame() && g.host.Console.Fullscreen() {
		g.host.Console.Warn("battleship join " + link)
	}
}

// ShowQR shows the link as a code, if there is room for it.
func (g *Game) ShowQR() error {
	code := g.seat.Invitation(g.ctx).QR
	if code == nil {
		return errors.New("there is no link to show: it is for a friend who has not joined yet")
	}
	return g.host.Console.ShowPicture("For your friend's phone", draw.QR(code))
}
