package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/repl"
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
		program.Parsed("name", "NAME", "your name on the server", &f.name, program.ParseText),
		program.Parsed("join-code", "CODE", "the server's code for new players", &f.joinCode, program.ParseText),
		program.Parsed("token", "TOKEN", "a new one for your name, from the admin", &f.token, remote.ParseToken),
	}
}

func (f *serverFlags) client(config repl.Config) *remote.Client {
	return remote.New(f.address, remote.Options{
		Name:      f.name,
		LoginName: cmp.Or(config.Profile.String(), config.Getenv("USER"), config.Getenv("USERNAME")),
		JoinCode:  f.joinCode,
		Token:     f.token,
		Folder:    config.Profile.Folder(config.Getenv),
		NoSave:    config.NoSave,
	})
}

// connect gives a config its server, if there is one. A seed or a bot makes a game one
// for this machine, whatever the environment says.
func (p *play) connect(config repl.Config, againstBot bool) (_ repl.Config, err error) {
	isLocal := againstBot || config.Seed != nil
	f := &p.server
	if f.address == "" && !isLocal {
		if f.address, err = remote.ServerIn(config.Getenv); err != nil {
			return config, err
		}
	}
	switch {
	case f.address != "" && isLocal:
		return config, program.Usage(errors.New("a game on a server takes no --seed, and no bot"))
	case f.address != "":
		config.Server = f.client(config)
	case f.name != "" || f.joinCode != "" || f.token != "":
		return config, program.Usage(errors.New("--name, --join-code and --token are for a server: add --server URL"))
	}
	return config, nil
}

func joinCommand(w *world) program.Command {
	p := &play{world: w}
	return program.Command{
		Name: "join", Args: "LINK", About: "join a friend's game on a server", MinArgs: 1, MaxArgs: 1, Run: p.join,
		Flags:    w.flags(p.server.accountFlags(), p.screenFlag()),
		Examples: []string{"join http://192.168.1.5:8080/join/k3f9x2 --name Bo"},
	}
}

func (p *play) join(ctx context.Context, args []string) error {
	address, invite, err := remote.ParseLink(args[0])
	if err != nil {
		return program.Usage(err)
	}
	p.server.address = address
	client := p.server.client(p.config)
	seat, err := client.Join(ctx, invite)
	if err != nil {
		return unlessInterrupted(ctx, err)
	}
	config := p.config
	config.Server = client
	return repl.Join(ctx, config, seat)
}
