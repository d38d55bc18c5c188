package remote

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// pagePath stands between a server's address and a tournament's id, in the link to its page.
const pagePath = "/tournaments/"

// CutPage splits the link to one of a tournament's pages. Any other text is returned with no address.
func CutPage(text string) (server Address, tournament string) {
	before, id, found := strings.Cut(withoutAdditions(text), pagePath)
	if server, err := ParseAddress(before); found && err == nil {
		id, _, _ = strings.Cut(id, "/")
		return server, id
	}
	return "", text
}

// Page returns the link to a tournament's page.
func (c *Client) Page(id wire.TournamentID) string {
	return string(c.address) + pagePath + url.PathEscape(string(id))
}

// GamesPage returns the link to the client's own games in a tournament.
func (c *Client) GamesPage(id wire.TournamentID) string {
	return c.Page(id) + "/games?player=" + url.QueryEscape(c.options.Name)
}

// Name returns the name that the client plays under.
func (c *Client) Name() player.Name {
	return plain(player.Name(c.options.Name))
}

func tournamentPath(id wire.TournamentID) string {
	return "/v1/tournaments/" + url.PathEscape(string(id))
}

// FindTournament takes an id, or a name that only one tournament has.
func (c *Client) FindTournament(ctx context.Context, text string) (wire.TournamentID, error) {
	// It asks for the list without a token, since one that has been withdrawn would be refused.
	stranger := New(c.address, Options{Transport: c.options.Transport})
	list, err := ask[wire.Tournaments](ctx, stranger, http.MethodGet, "/v1/tournaments", nil)
	if err != nil {
		return "", err
	}
	name := notation.Fold(prose.Plain(text))
	// No id has a 0 or a 1, so these were misread.
	id := wire.TournamentID(strings.NewReplacer("0", "o", "1", "l").Replace(name))
	var found wire.TournamentID
	var namesakes, others []string
	for _, t := range list.Tournaments {
		t = plainListing(t)
		switch {
		case t.ID == id:
			return id, nil
		case notation.Fold(t.Name) == name:
			found = t.ID
			namesakes = append(namesakes, fmt.Sprintf("%s (%s)", t.ID, t.Phase))
		case t.Phase != wire.Finished && len(others) < 5:
			others = append(others, fmt.Sprintf("%s (%s)", t.ID, t.Name))
		}
	}
	if len(namesakes) > 1 {
		return "", fmt.Errorf("more than one is called %.60q: give its id, %.200s", text, prose.List(namesakes, "or"))
	}
	if found != "" {
		return found, nil
	}
	if old, err := c.Tournament(ctx, id); err == nil { // which is not listed
		return old.ID, nil
	}
	if others == nil {
		return "", fmt.Errorf("there is no tournament %.60q at %s, and none is open", text, c.address)
	}
	return "", fmt.Errorf("there is no tournament %.60q: the server has %s", text, strings.Join(others, ", "))
}

// Tournament returns how a tournament stands.
func (c *Client) Tournament(ctx context.Context, id wire.TournamentID) (wire.Tournament, error) {
	return c.askTournament(ctx, http.MethodGet, tournamentPath(id), nil)
}

// Enter enters a tournament, or comes back to it, to play so many games at a time.
func (c *Client) Enter(ctx context.Context, id wire.TournamentID, atOnce int) (t wire.Tournament, err error) {
	body := encode(wire.Entry{AtOnce: atOnce})
	err = c.asPlayer(ctx, "", func() (err error) {
		t, err = c.askTournament(ctx, http.MethodPost, tournamentPath(id)+"/players", body)
		return err
	})
	return t, err
}

// Fixtures asks for the games that have begun since some version, and waits a little for one.
func (c *Client) Fixtures(ctx context.Context, id wire.TournamentID, after online.Version) (wire.Fixtures, error) {
	path := fmt.Sprint(tournamentPath(id), "/games?after=", after)
	f, err := ask[wire.Fixtures](ctx, c, http.MethodGet, path, nil)
	if err == nil && (len(f.Games) > wire.MaxAtOnce || f.Played > f.Total || f.Total > 1_000_000) {
		return f, errNonsense
	}
	return f, err
}

// askTournament lets no text through that has not been made plain.
func (c *Client) askTournament(ctx context.Context, method, path string, body []byte) (wire.Tournament, error) {
	t, err := ask[wire.Tournament](ctx, c, method, path, body)
	if err != nil {
		return t, err
	}
	if t.ID == "" || len(t.CrossTable) != len(t.Players) {
		return t, errNonsense
	}
	t.Listing = plainListing(t.Listing)
	for i, name := range t.Away {
		t.Away[i] = plain(name)
	}
	for i := range t.Players {
		if len(t.CrossTable[i]) != len(t.Players) {
			return t, errNonsense
		}
		p := &t.Players[i]
		p.Name = plain(p.Name)
		p.Command = plain(p.Command)
		for j, r := range p.Reasons {
			p.Reasons[j].Reason = plain(r.Reason)
		}
	}
	return t, nil
}

func plainListing(t wire.Listing) wire.Listing {
	t.ID = plain(t.ID)
	t.Name = plain(t.Name)
	t.Phase = plain(t.Phase)
	t.Rules = plain(t.Rules)
	return t
}

// plain makes a server's text safe to print: it is cut short, and loses its control codes.
func plain[T ~string](text T) T {
	return T(fmt.Sprintf("%.300s", prose.Plain(string(text))))
}

// Admin is a client with the admin's token.
type Admin struct {
	*Client
}

// NewAdmin returns an admin, without yet using the network.
func NewAdmin(address Address, token wire.Token) Admin {
	return Admin{Client: New(address, Options{Token: token})}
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

// Delete deletes a tournament and its games. Without confirm it only counts them.
func (a Admin) Delete(ctx context.Context, id wire.TournamentID, confirm bool) (wire.Plan, error) {
	return a.askPlan(ctx, http.MethodDelete, tournamentPath(id)+"?", confirm)
}

// Prune deletes the games that ended before some time. Without confirm it only counts them.
func (a Admin) Prune(ctx context.Context, before time.Time, confirm bool) (wire.Plan, error) {
	return a.askPlan(ctx, http.MethodDelete, "/v1/games?before="+before.UTC().Format(time.RFC3339)+"&", confirm)
}

func (a Admin) askPlan(ctx context.Context, method, request string, confirm bool) (wire.Plan, error) {
	return ask[wire.Plan](ctx, a.Client, method, fmt.Sprint(request, "confirm=", confirm), nil)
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
	account, err := ask[wire.Account](ctx, a.Client, method, path, nil)
	return wire.Account{Name: plain(account.Name), Token: plain(account.Token)}, err
}

func playerPath(name player.Name) string {
	return "/v1/players/" + url.PathEscape(string(name))
}
