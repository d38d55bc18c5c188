package remote

import (
	"context"
	"net/http"
	"net/url"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

// Admin is a client with the admin's token.
type Admin struct {
	*Client
}

// NewAdmin returns an admin, without yet using the network.
func NewAdmin(address Address, token wire.Token) Admin {
	return Admin{New(address, Options{Token: token})}
}

// Open opens a tournament to entries.
func (a Admin) Open(ctx context.Context, request wire.NewTournament) (wire.Tournament, error) {
	return a.askTournament(ctx, http.MethodPost, "/v1/tournaments", encode(request))
}

// Start starts a tournament.
func (a Admin) Start(ctx context.Context, id wire.TournamentID) (wire.Tournament, error) {
	return a.askTournament(ctx, http.MethodPost, tournamentPath(id)+"/start", nil)
}

// Cancel ends a tournament where it stands.
func (a Admin) Cancel(ctx context.Context, id wire.TournamentID) (wire.Tournament, error) {
	return a.askTournament(ctx, http.MethodPost, tournamentPath(id)+"/cancel", nil)
}

// NewToken replaces a player's token.
func (a Admin) NewToken(ctx context.Context, name player.Name) (wire.Account, error) {
	return a.askAccount(ctx, http.MethodPost, playerPath(name)+"/token")
}

// Remove removes a player.
func (a Admin) Remove(ctx context.Context, name player.Name) (wire.Account, error) {
	return a.askAccount(ctx, http.MethodDelete, playerPath(name))
}

func (a Admin) askAccount(ctx context.Context, method, path string) (wire.Account, error) {
	account, _, err := ask[wire.Account](ctx, a.Client, method, path, nil)
	return wire.Account{Name: plain(account.Name), Token: plain(account.Token)}, err
}

func playerPath(name player.Name) string {
	return "/v1/players/" + url.PathEscape(string(name))
}
