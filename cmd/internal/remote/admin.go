package remote

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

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

// Replay has a tournament's forfeited games played again. Without confirm it only counts them.
func (a Admin) Replay(ctx context.Context, id wire.TournamentID, confirm bool) (wire.Plan, error) {
	return a.askPlan(ctx, http.MethodPost, tournamentPath(id)+"/replay?", confirm)
}

// Delete deletes a tournament, in the same way.
func (a Admin) Delete(ctx context.Context, id wire.TournamentID, confirm bool) (wire.Plan, error) {
	return a.askPlan(ctx, http.MethodDelete, tournamentPath(id)+"?", confirm)
}

// Prune deletes the games that ended before some time, in the same way.
func (a Admin) Prune(ctx context.Context, before time.Time, confirm bool) (wire.Plan, error) {
	return a.askPlan(ctx, http.MethodDelete, "/v1/games?before="+before.UTC().Format(time.RFC3339)+"&", confirm)
}

func (a Admin) askPlan(ctx context.Context, method, request string, confirm bool) (wire.Plan, error) {
	plan, _, err := ask[wire.Plan](ctx, a.Client, method, fmt.Sprint(request, "confirm=", confirm), nil)
	return plan, err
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
