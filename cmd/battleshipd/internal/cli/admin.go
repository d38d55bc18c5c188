package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/prose"
)

// admin is the flags of the commands that ask a running server to do something.
type admin struct {
	environment
	address   remote.Address
	request   wire.NewTournament
	json, yes bool
}

func adminCommands(env environment) []program.Command {
	a := &admin{environment: env}
	server := program.Parsed("server", "URL", "default $BATTLESHIP_SERVER, or this machine's",
		&a.address, remote.ParseAddress)
	json := program.Switch("json", "print JSON", &a.json)
	yes := program.Switch("yes", "do it, and do not only say what it would do", &a.yes)
	command := func(name, arg, about, example string, do task, flags ...program.Flag) program.Command {
		return program.Command{
			Name: name, Args: arg, About: about, MinArgs: 1, MaxArgs: 1, Run: a.runner(do),
			Flags: append(flags, server), Examples: []string{name + " " + example},
		}
	}
	r := &a.request
	return []program.Command{
		command("open", "NAME", "open a tournament to entries", `"Spring cup" --games 10 --levels hard,expert`, a.open,
			program.Parsed("rules", "RULES", `such as salvo or "classic size=8"`, &r.Rules, program.ParseText),
			program.Parsed("games", "N", "for each pair (default 10)", &r.Games, program.Between(1, 1000)),
			program.Parsed("levels", "LIST", "that play too", &r.Levels, parseList),
			program.Parsed("seconds", "N", "for a move (default 10)", &r.Seconds, program.Between(1, 3600)), json),
		command("start", "TOURNAMENT", "start it, by its name or id", `"Spring cup"`, a.start),
		command("standings", "TOURNAMENT", "print its table", `"Spring cup" --json`, a.standings, json),
		command("cancel", "TOURNAMENT", "end it where it stands", "k3f7x2", a.cancel),
		command("replay", "TOURNAMENT", "have its forfeited games played again", "k3f7x2 --yes", a.replay, yes),
		command("delete", "TOURNAMENT", "delete it, and its games", "k3f7x2 --yes", a.delete, yes),
		command("prune", "DATE", "delete the games that ended before then", "2026-09-01 --yes", a.prune, yes),
		command("token", "PLAYER", "give a player a new token", "Ann", a.token),
		command("remove", "PLAYER", "remove a player", "Ann", a.remove),
	}
}

func parseList(text string) ([]string, error) {
	return strings.Fields(strings.ReplaceAll(text, ",", " ")), nil
}

// task is what one command asks of the server, given its one argument.
type task func(ctx context.Context, client remote.Admin, arg string) error

func (a *admin) runner(do task) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		client, err := a.connect()
		if err != nil {
			return program.Usage(err)
		}
		err = do(ctx, client, args[0])
		if errors.Is(err, online.ErrUnreachable) && remote.CodeOf(err) == "" {
			return fmt.Errorf("%w\nstart it with battleshipd, or say where it is with --server", err)
		}
		return err
	}
}

func (a *admin) connect() (remote.Admin, error) {
	address, err := a.serverAddress()
	if err != nil {
		return remote.Admin{}, err
	}
	token, err := a.givenToken()
	if err != nil {
		return remote.Admin{}, err
	}
	if token == "" && isThisMachine(address) { // no other server may be sent this one's token
		token, _ = a.keptToken() // without which the server says what is needed
	}
	return remote.NewAdmin(address, token), nil
}

// serverAddress returns --server, or else $BATTLESHIP_SERVER, or else this machine's server.
func (a *admin) serverAddress() (remote.Address, error) {
	named, err := remote.ServerIn(a.getenv)
	if err != nil {
		return "", err
	}
	if a.address != "" {
		return a.address, nil
	}
	if named != "" {
		return named, nil
	}
	port := strings.TrimSpace(a.getenv("PORT"))
	if port == "" {
		port = "8080"
	}
	return remote.Address("http://127.0.0.1:" + port), nil
}

func isThisMachine(address remote.Address) bool {
	u, err := url.Parse(string(address))
	return address.IsLoopback() || err == nil && u.Hostname() == outsideAddress()
}

func (a *admin) open(ctx context.Context, client remote.Admin, name string) error {
	a.request.Name = name
	t, err := client.Open(ctx, a.request)
	if err != nil {
		return err
	}
	if a.json {
		return report.WriteJSON(a.stdout, report.OnServer{Tournament: t})
	}
	start := fmt.Sprint("battleshipd start ", t.ID)
	if a.address != "" {
		start += fmt.Sprint(" --server ", a.address)
	}
	_, err = fmt.Fprintf(a.stdout, "Opened %s. Its id is %s.\n\n"+
		"Its page says how to enter, and shows who has:\n  %s\n\nWhen everyone is in:\n  %s\n",
		t.Name, t.ID, client.Page(t.ID), start)
	return err
}

// request is a request about one tournament.
type request func(context.Context, wire.TournamentID) (wire.Tournament, error)

// askAbout finds a tournament by its name or id, and makes a request about it.
func askAbout(ctx context.Context, client remote.Admin, tournament string, ask request) (wire.Tournament, error) {
	id, err := client.FindTournament(ctx, tournament)
	if err != nil {
		return wire.Tournament{}, err
	}
	return ask(ctx, id)
}

func (a *admin) start(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := askAbout(ctx, client, tournament, client.Start)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("%s has started. %s\nWatch at %s\n", t.Name, t.Progress(), client.Page(t.ID))
	if len(t.Away) > 0 {
		text += fmt.Sprintf("Not connected: %s. Their games wait until the rest are played.\n", t.AwayList())
	}
	_, err = io.WriteString(a.stdout, text)
	return err
}

func (a *admin) standings(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := askAbout(ctx, client, tournament, client.Tournament)
	if err != nil {
		return err
	}
	if a.json {
		return report.WriteJSON(a.stdout, report.OnServer{Tournament: t})
	}
	return report.Print(a.stdout, report.OnServer{Tournament: t}, false)
}

func (a *admin) cancel(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := askAbout(ctx, client, tournament, client.Cancel)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "%s: %s\n", t.Name, t.Progress())
	return err
}

func (a *admin) token(ctx context.Context, client remote.Admin, name string) error {
	account, err := client.NewToken(ctx, player.Name(name))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "%s's old token no longer works. Nor does their SSH key, if they had one.\n"+
		"Next time, they should add:\n  --token %s\nOr over SSH, they should connect once as:\n  %[2]s@HOST\n",
		account.Name, account.Token)
	return err
}

func (a *admin) remove(ctx context.Context, client remote.Admin, name string) error {
	account, err := client.Remove(ctx, player.Name(name))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "Removed %s, whose unfinished games are forfeited.\n", account.Name)
	return err
}

// carryOut is for the commands that cannot be undone. It says what one will do to some games,
// and does that only with --yes.
func (a *admin) carryOut(ask func(confirm bool) (wire.Plan, error), words func(games string) string) error {
	plan, err := ask(false)
	if err != nil {
		return err
	}
	window.Print(a.stdout, words(prose.Count(plan.Games, "game"))+"\n")
	if !a.yes {
		return window.Print(a.stdout, "Nothing has changed. To do it, add --yes.\n")
	}
	for !plan.Done { // a great many games take several requests
		if plan, err = ask(true); err != nil {
			return err
		}
	}
	return window.Print(a.stdout, "Done.\n")
}

func (a *admin) replay(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := askAbout(ctx, client, tournament, client.Tournament)
	if err != nil {
		return err
	}
	return a.carryOut(
		func(confirm bool) (wire.Plan, error) { return client.Replay(ctx, t.ID, confirm) },
		func(games string) string {
			return fmt.Sprintf("This takes the forfeits in %s out of the table, and has them played again: %s. "+
				"Entrants who have stopped must run their command again.", t.Name, games)
		})
}

func (a *admin) delete(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := askAbout(ctx, client, tournament, client.Tournament)
	if err != nil {
		return err
	}
	return a.carryOut(
		func(confirm bool) (wire.Plan, error) { return client.Delete(ctx, t.ID, confirm) },
		func(games string) string {
			return fmt.Sprintf("This deletes %s (%s) for good, with its table and %s.", t.Name, t.ID, games)
		})
}

func (a *admin) prune(ctx context.Context, client remote.Admin, date string) error {
	before, err := time.ParseInLocation(time.DateOnly, date, time.Local)
	if err != nil {
		return program.Usage(fmt.Errorf("%s is not a date such as 2026-09-01", prose.QuoteLong(date)))
	}
	return a.carryOut(
		func(confirm bool) (wire.Plan, error) { return client.Prune(ctx, before, confirm) },
		func(games string) string {
			return fmt.Sprintf("This deletes for good %s that ended before %s. Tournaments keep their tables.",
				games, date)
		})
}
