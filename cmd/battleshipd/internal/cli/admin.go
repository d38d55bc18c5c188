package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
)

// admin is the flags of the commands that ask a running server to do something.
type admin struct {
	world
	address   remote.Address
	request   wire.NewTournament
	json, yes bool
}

func adminCommands(w world) []program.Command {
	a := &admin{world: w}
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
		if errors.Is(err, online.ErrUnreachable) {
			return fmt.Errorf("%w\nstart it with battleshipd, or say where it is with --server", err)
		}
		return err
	}
}

func (a *admin) connect() (remote.Admin, error) {
	named, addressErr := remote.ServerIn(a.getenv)
	port := cmp.Or(strings.TrimSpace(a.getenv("PORT")), "8080")
	address := cmp.Or(a.address, named, remote.Address("http://127.0.0.1:"+port))
	token, err := a.givenToken()
	if token == "" && isThisMachine(address) { // no other server may be sent this one's token
		token, _ = a.keptToken() // without which the server says what is needed
	}
	return remote.NewAdmin(address, token), cmp.Or(addressErr, err)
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

func about(ctx context.Context, client remote.Admin, tournament string, ask request) (wire.Tournament, error) {
	id, err := client.FindTournament(ctx, tournament)
	if err != nil {
		return wire.Tournament{}, err
	}
	return ask(ctx, id)
}

func (a *admin) start(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := about(ctx, client, tournament, client.Start)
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
	t, err := about(ctx, client, tournament, client.Tournament)
	if err != nil {
		return err
	}
	if a.json {
		return report.WriteJSON(a.stdout, report.OnServer{Tournament: t})
	}
	return report.Print(a.stdout, report.OnServer{Tournament: t}, false)
}

func (a *admin) cancel(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := about(ctx, client, tournament, client.Cancel)
	if err == nil {
		_, err = fmt.Fprintf(a.stdout, "%s: %s\n", t.Name, t.Progress())
	}
	return err
}

func (a *admin) token(ctx context.Context, client remote.Admin, name string) error {
	account, err := client.NewToken(ctx, player.Name(name))
	if err == nil {
		_, err = fmt.Fprintf(a.stdout, "%s's old token no longer works. Next time, they should add:\n  --token %s\n",
			account.Name, account.Token)
	}
	return err
}

func (a *admin) remove(ctx context.Context, client remote.Admin, name string) error {
	account, err := client.Remove(ctx, player.Name(name))
	if err == nil {
		_, err = fmt.Fprintf(a.stdout, "Removed %s, whose unfinished games are forfeited.\n", account.Name)
	}
	return err
}
