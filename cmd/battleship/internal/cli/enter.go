package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/battleship/battleship/cmd/battleship/internal/bridge"
	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/rules/prose"
)

// enter is the flags of the enter command.
type enter struct {
	*environment
	server serverFlags
	bots   botFlags
	atOnce int
	json   bool
}

func enterCommand(env *environment) program.Command {
	e := &enter{environment: env, atOnce: 8}
	atOnce := program.Parsed("at-once", "N", "games at a time (default 8)", &e.atOnce,
		program.Between(1, wire.MaxAtOnce))
	return program.Command{
		Name: "enter", Args: "TOURNAMENT COMMAND", About: "play a bot in a tournament on a server",
		MinArgs: 2, MaxArgs: 2, Run: e.run,
		Flags:    env.flags(e.server.flags(), e.bots.flags(), []program.Flag{atOnce, jsonFlag(&e.json)}),
		Examples: []string{`enter k3f7x2 "python3 mybot.py" --server URL --name Ann`},
	}
}

func (e *enter) run(ctx context.Context, args []string) error {
	tournament, err := e.findServer(args[0])
	if err != nil {
		return program.Usage(err)
	}
	client, err := e.signIn(ctx, e.server, "")
	if err != nil {
		return err
	}
	defer e.bots.closeLog()
	entered, err := e.bots.open(ctx, args[1], "")
	if err != nil {
		return err
	}
	news := &news{environment: e.environment, out: e.config.Out, explained: map[string]bool{}}
	if e.json {
		news.out = e.stderr
	}
	if fault := entered.Fault(); fault != nil {
		news.Forfeit(entered.Watched(ctx).Explain("starts and answers the greeting", fault))
		return program.ErrReported
	}
	var id wire.TournamentID
	err = e.retry(ctx, func() (err error) {
		id, err = client.FindTournament(ctx, tournament)
		return err
	})
	if err != nil {
		return err
	}
	t, err := e.play(ctx, &bridge.Bridge{Client: client, Bot: entered, Watcher: news}, id, news)
	if err != nil {
		return err
	}
	news.say(fmt.Sprintf("\nYour games are at %s\n\n", client.GamesPage(id)))
	return e.print(report.OnServer{Tournament: t}, e.json)
}

// play enters the tournament, and does so again if the server forgets that it has.
func (e *enter) play(
	ctx context.Context, b *bridge.Bridge, id wire.TournamentID, news *news,
) (t wire.Tournament, err error) {
	for {
		err = e.retry(ctx, func() (err error) {
			t, err = b.Client.Enter(ctx, id, e.atOnce)
			return err
		})
		if err != nil {
			return t, err
		}
		news.say(fmt.Sprintf("Entered %s as %s. Watch at %s\n", t.Name, b.Client.Name(), b.Client.Page(id)))
		if t.Phase == wire.Open {
			news.say("Waiting for the start. Leave this running.\n")
		}
		b.Tournament = t.Listing
		t, err = b.Run(ctx)
		news.clearBar()
		code := remote.CodeOf(err)
		switch {
		case ctx.Err() != nil:
			news.say("You are still entered. To come back, run the same command.\n")
			return t, ctx.Err()
		case remote.IsWithdrawn(err):
			return t, errors.New("the admin has removed you, or has replaced your token: add the new one with --token")
		case code != wire.BadToken && code != wire.NotEntered:
			return t, err
		}
		news.say("The server does not know of your entry. It may have been restored from a backup.\n")
	}
}

// findServer settles the server's address, and returns the tournament that text names. The text may
// be the link to a tournament's page, which names the server too.
func (e *enter) findServer(text string) (tournament string, err error) {
	linked, tournament := remote.CutPage(text)
	e.server.address = cmp.Or(e.server.address, linked)
	if e.server.address == "" {
		if e.server.address, err = remote.ServerIn(e.config.Getenv); err != nil {
			return "", err
		}
	}
	if e.server.address == "" {
		return "", errors.New("say where the tournament is, with --server URL")
	}
	return tournament, nil
}

// news is a bridge.Watcher that tells the bot's author how the tournament is going.
type news struct {
	*environment
	out io.Writer

	mu        sync.Mutex
	bar       *window.Bar
	step      func()
	played    int
	explained map[string]bool // by advice
}

func (n *news) Progress(played, total int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.step == nil {
		n.startProgress(total)
	}
	for ; n.played < played; n.played++ {
		n.step()
	}
}

// startProgress chooses between a bar and lines of text.
func (n *news) startProgress(total int) {
	if n.barOutput() == io.Discard {
		n.step = window.ProgressLines(n.out, max(1, total), "games played")
		return
	}
	n.bar = window.NewBar(n.barOutput(), total)
	n.step = n.bar.Step
}

func (n *news) Connection(err error) {
	if err != nil {
		n.say(prose.Sentence(err.Error()) + " Trying again.\n")
	} else {
		n.say("The server is back.\n")
	}
}

// Forfeit explains each kind of fault once. The standings count them all.
func (n *news) Forfeit(f bot.Finding) {
	n.mu.Lock()
	isNew := !n.explained[f.Advice]
	n.explained[f.Advice] = true
	n.mu.Unlock()
	if isNew {
		n.say(report.Finding(f, true))
	}
}

func (n *news) say(text string) {
	n.clearBar()
	n.mu.Lock()
	defer n.mu.Unlock()
	window.Print(n.out, text)
}

func (n *news) clearBar() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.bar != nil {
		n.bar.Clear()
	}
}
