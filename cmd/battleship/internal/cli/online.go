package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/rules/prose"
)

// serverFlags says where, and as whom, to play online.
type serverFlags struct {
	address        remote.Address
	name, joinCode string
	token          wire.Token
}

func (f *serverFlags) flags() []program.Flag {
	server := program.Parsed("server", "URL", "play there; default $BATTLESHIP_SERVER", &f.address, remote.ParseAddress)
	return append([]program.Flag{server}, f.accountFlags()...)
}

func (f *serverFlags) accountFlags() []program.Flag {
	return []program.Flag{
		program.WithSpaces(program.Parsed("name", "NAME", "your name on the server", &f.name, program.ParseText)),
		program.Parsed("join-code", "CODE", "the server's code for new players", &f.joinCode, program.ParseText),
		program.Parsed("token", "TOKEN", "a new one for your name, from the admin", &f.token, remote.ParseToken),
	}
}

func (env *environment) newClient(f serverFlags) *remote.Client {
	return remote.New(f.address, remote.Options{
		Name: f.name, JoinCode: f.joinCode, Token: f.token, Folder: env.dataFolder(), NoSave: env.config.NoSave,
	})
}

// signIn returns a client that has a name. It asks for one if it must, since others will see it.
// An invite, which may be empty, does in place of the join code.
func (env *environment) signIn(ctx context.Context, f serverFlags, invite wire.Invite) (*remote.Client, error) {
	config := env.config
	client := env.newClient(f)
	env.client = client
	if client.Name() != "" {
		return client, nil
	}
	if config.Terminal == nil || !config.Terminal.HasKeyboard() {
		return nil, program.Usage(remote.ErrNoName)
	}
	for {
		name, err := app.Ask(ctx, config, "Your name, which others will see")
		if err != nil {
			return nil, errLeft
		}
		err = env.retry(ctx, func() error { return client.SignUp(ctx, name, invite) })
		if errors.Is(err, remote.ErrNoName) {
			continue
		}
		if code := remote.CodeOf(err); code != wire.BadName && code != wire.NameTaken {
			return client, remote.Advise(err)
		}
		window.Print(config.Out, prose.Sentence(err.Error())+"\n")
	}
}

// retryFor is how long a first request is tried for.
const retryFor = 20 * time.Second

// retry repeats a request for up to retryFor, so that a short fault in the network does not end the command.
func (env *environment) retry(ctx context.Context, request func() error) error {
	limited, stop := context.WithTimeout(ctx, retryFor)
	defer stop()
	var once sync.Once
	err := online.Retry(limited, func(err error) {
		once.Do(func() { window.Print(env.stderr, prose.Sentence(err.Error())+" Trying again.\n") })
	}, request)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// connect gives the game its server, if there is one. A seed or a bot makes a game one
// for this machine, whatever the environment says.
func (p *play) connect(ctx context.Context, againstBot bool) (err error) {
	isLocal := againstBot || p.config.Seed != nil
	f := p.server
	if f.address == "" && !isLocal {
		if f.address, err = remote.ServerIn(p.config.Getenv); err != nil {
			return err
		}
	}
	switch {
	case f.address != "" && isLocal:
		return program.Usage(errors.New("a game on a server takes no --seed, and no bot"))
	case f.address != "" && (p.bots.logPath != "" || p.bots.limit != 0):
		return program.Usage(errors.New("--time-limit and --log are for a bot, so do nothing on a server"))
	case f.address != "":
		p.config.Server, err = p.signIn(ctx, f, "")
	case f.name != "" || f.joinCode != "" || f.token != "":
		return program.Usage(errors.New("--name, --join-code and --token are for a server: add --server URL"))
	}
	return err
}

func joinCommand(env *environment) program.Command {
	p := &play{environment: env}
	return program.Command{
		Name: "join", Args: "LINK", About: "join a friend's game on a server", MinArgs: 1, MaxArgs: 1, Run: p.join,
		Flags:    env.flags(p.server.accountFlags(), p.screenFlags()),
		Examples: []string{"join http://192.168.1.5:8080/join/k3f9x2 --name Bo"},
	}
}

func (p *play) join(ctx context.Context, args []string) error {
	address, invite, err := remote.ParseLink(args[0])
	if err != nil {
		return program.Usage(err)
	}
	p.server.address = address
	client, err := p.signIn(ctx, p.server, invite)
	if err != nil {
		return err
	}
	var seat online.Seat
	err = p.retry(ctx, func() (err error) {
		seat, err = client.Join(ctx, invite)
		return err
	})
	if err != nil {
		return err
	}
	p.config.Server = client
	return repl.RunFrom(ctx, p.config, func(a *app.App) error { return app.TakeSeat(a, seat) })
}

// joinAtMenu is an app.Joiner. It tries the server in use first, since a link may call that by another name.
func (env *environment) joinAtMenu(ctx context.Context, text, name string) (online.Server, online.Seat, error) {
	address, invite, err := remote.ParseInvite(text)
	if err != nil {
		return nil, nil, err
	}
	if env.client != nil {
		seat, err := env.client.Join(ctx, invite)
		mayBeElsewhere := remote.CodeOf(err) == wire.NotFound || errors.Is(err, online.ErrUnreachable)
		if address == "" || !mayBeElsewhere {
			return env.client, seat, err
		}
	}
	if address == "" {
		return nil, nil, errors.New("a code does not say which server it is for: give the whole link")
	}
	client := env.newClient(serverFlags{address: address, name: name})
	seat, err := client.Join(ctx, invite)
	refusal, isRefusal := errors.AsType[*wire.Problem](err)
	switch {
	case errors.Is(err, remote.ErrNoName):
		return nil, nil, online.ErrNeedsName
	case isRefusal && (refusal.Code == wire.BadName || refusal.Code == wire.NameTaken):
		return nil, nil, fmt.Errorf("%v: %w", refusal, online.ErrNeedsName)
	case err == nil:
		env.client = client
	}
	return client, seat, err
}
