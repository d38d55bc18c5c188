package app

import (
	"errors"

	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/server"
)

func (a *App) useServer(client online.Server) {
	if earlier, isOnline := a.host.(*server.Host); isOnline {
		earlier.StopWatching()
	}
	a.config.Server = client
	a.Lobby.Online = true
	a.Console.OnWake = a.catchUp
	a.host = &server.Host{
		Client: client, Console: a.Console, Lobby: a.Lobby, Archive: a.archive, Flags: a.config.profileFlag(),
		Unseen: a.config.Unseen,
	}
}

// Join takes a friend's invite, given as a link or a code.
func Join(a *App, invite string) error {
	if a.config.Join == nil || a.config.Seed != nil || a.config.Opponent != nil {
		return errors.New("to join a friend, start the game with no --seed, and no bot")
	}
	client, seat, err := a.config.Join(a.ctx, invite, "")
	for errors.Is(err, online.ErrNeedsName) {
		if err != online.ErrNeedsName { // so it says what is wrong with the last one
			a.Console.Refuse(err)
		}
		name, left := a.Console.Ask("Your name, which others will see")
		if left != nil {
			return nil
		}
		client, seat, err = a.config.Join(a.ctx, invite, name)
	}
	if err != nil {
		return err
	}
	if client != a.config.Server {
		a.useServer(client)
	}
	return TakeSeat(a, seat)
}

// TakeSeat begins with a seat on the server in use.
func TakeSeat(a *App, seat online.Seat) error {
	return a.begin(a.host.(*server.Host).At(seat), nil)
}

// Rematch plays the same opponent again, under the same rules.
func Rematch(a *App, _ string) error {
	if g, isOnline := a.game.(*server.Game); isOnline {
		return a.begin(g.Rematch(a.ctx))
	}
	return Restart(a, "")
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

// TellOfEnded keeps the games that have ended out of sight, and says how they did.
func (a *App) TellOfEnded() {
	a.Console.Say(a.host.CatchUp(a.ctx).Ended...)
}

func (a *App) catchUp() {
	a.tell(a.host.CatchUp(a.ctx))
}

// tell gives the news of the games that are not in hand.
func (a *App) tell(news host.News) {
	for _, line := range news.Ended {
		a.Console.Warn(line)
	}
	for _, line := range news.Waiting {
		switch {
		case a.Match.InGame():
			a.Console.Warn(line + " Type menu, and then r.")
		case a.Match.Menu != nil && a.Console.Fullscreen() && len(news.Waiting) == 1: // the menu counts that down
		default:
			a.Console.Warn(line + " Type r to go back.")
		}
	}
	if !news.IsEmpty() {
		a.Console.Ring()
	}
}

func (a *App) isAgainstPersonOnline() bool {
	g, isOnline := a.game.(*server.Game)
	return isOnline && g.IsAgainstPerson()
}

func (a *App) hasMetPersonOnline() bool {
	g, isOnline := a.game.(*server.Game)
	return isOnline && g.HasMetPerson()
}
