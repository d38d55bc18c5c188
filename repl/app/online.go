package app

import (
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/server"
)

func (a *App) useServer() {
	a.Lobby.Online = true
	a.host = &server.Host{
		Client: a.config.Server, Console: a.Console, Lobby: a.Lobby, Archive: a.archive, Flags: a.config.profileFlag(),
	}
}

// Join begins with a seat on the Config's Server.
func Join(a *App, seat online.Seat) error {
	return a.begin(a.host.(*server.Host).At(seat), nil)
}

// Rematch plays the same opponent again.
func Rematch(a *App, _ string) error {
	return a.begin(a.game.Rematch(a.ctx))
}

// Say passes a set phrase to a person online.
func Say(a *App, phrase string) error {
	return a.game.(*server.Game).Say(phrase)
}

// Phrases lists the words that Say takes.
func Phrases(*App) []string {
	return server.Phrases()
}

// ShowQR shows the link for a friend as a code for a phone.
func ShowQR(a *App, _ string) error {
	return a.game.(*server.Game).ShowQR()
}

// CatchUp keeps the games that have ended out of sight, and says how they did.
func (a *App) CatchUp() {
	a.host.CatchUp(a.ctx)
}

func (a *App) isAgainstPersonOnline() bool {
	g, isOnline := a.game.(*server.Game)
	return isOnline && g.IsAgainstPerson()
}

func (a *App) hasMetPersonOnline() bool {
	g, isOnline := a.game.(*server.Game)
	return isOnline && g.HasMetPerson()
}
