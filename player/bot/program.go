// Package bot lets another program be a player, and a player be a program, over
// the line protocol that docs/bots.md describes.
package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules/prose"
)

// The ways in which a bot can fail, besides breaking a rule.
var (
	ErrCannotStart = errors.New("cannot start")
	ErrLate        = errors.New("too slow")
	ErrCrashed     = errors.New("crashed")
	ErrUnreadable  = errors.New("unreadable answer")
)

// DefaultLimit is the usual time allowed for an answer.
const DefaultLimit = time.Second

const (
	greeting      = "battleship 1"
	greetingLimit = 10 * time.Second
	maxNameLen    = 30
)

// Program is a command that is known to start.
type Program struct {
	words    []string
	launcher Launcher
	limit    time.Duration
	timeout  time.Duration // for the greeting
	trace    io.Writer
	log      io.Writer
	name     player.Name
	fault    error
}

// Open tries a command once, to learn its name. It fails with ErrCannotStart if
// the command does not run or exits without a word. Each answer will be allowed
// the given time.
func Open(ctx context.Context, command string, limit time.Duration) (*Program, error) {
	return OpenLogged(ctx, command, limit, io.Discard)
}

// OpenLogged is Open for a bot whose stderr is to be copied to a log. Several of
// its processes may write there at once.
func OpenLogged(ctx context.Context, command string, limit time.Duration, log io.Writer) (*Program, error) {
	p, err := newProgram(command, limit)
	if err != nil {
		return nil, err
	}
	p.log = log
	return p, p.try(ctx)
}

// OpenWith is Open for a bot that the caller starts in a way of its own, as in a sandbox.
func OpenWith(ctx context.Context, launcher Launcher, limit time.Duration) (*Program, error) {
	p, _ := newProgram("bot", limit)
	p.launcher = launcher
	return p, p.try(ctx)
}

func newProgram(command string, limit time.Duration) (*Program, error) {
	words, err := split(command)
	if err != nil {
		return nil, fmt.Errorf("%w %.200q: %w", ErrCannotStart, command, err)
	}
	return &Program{
		words: words, launcher: asCommand(words), name: nameOf(command),
		limit: limit, timeout: greetingLimit, log: io.Discard,
	}, nil
}

func (p *Program) try(ctx context.Context) error {
	proc, name, err := p.start(ctx)
	switch {
	case errors.Is(err, ErrCrashed):
		return fmt.Errorf("%w %.200q: it %w", ErrCannotStart, strings.Join(p.words, " "), err)
	case errors.Is(err, ErrCannotStart):
		return err
	case err != nil:
		p.fault = err
	default:
		p.name = name
		proc.stop(grace)
	}
	return ctx.Err()
}

// Name is the name that the bot gave, or else its command.
func (p *Program) Name() player.Name { return p.name }

// Fault says why the bot, although it starts, did not answer the greeting. Such
// a bot forfeits every game.
func (p *Program) Fault() error { return p.fault }

// Entrant returns the bot for one series of games, which one process plays
// unless it forfeits. The process is killed when ctx ends.
func (p *Program) Entrant(ctx context.Context) series.Entrant {
	return &entrant{Program: p, ctx: ctx, out: p.fault}
}

// start runs the bot and greets it. After an error, a process that is returned
// has been stopped, and is good only for its stderr.
func (p *Program) start(ctx context.Context) (*process, player.Name, error) {
	proc, err := launch(ctx, p.launcher, p.trace, p.log)
	if err != nil {
		command := strings.Join(p.words, " ")
		return nil, "", fmt.Errorf("%w %.200q: %s", ErrCannotStart, command, prose.Plain(err.Error()))
	}
	answer, err := proc.ask(greeting, p.timeout)
	words := strings.Fields(answer)
	if err == nil && !strings.EqualFold(words[0], "ok") {
		err = fmt.Errorf(`%w %.40q to the greeting: it should be "ok NAME"`, ErrUnreadable, answer)
	}
	if err != nil {
		proc.stop(0)
		return proc, "", err
	}
	if len(words) == 1 {
		return proc, p.name, nil
	}
	return proc, nameOf(strings.Join(words[1:], " ")), nil
}

func nameOf(text string) player.Name {
	return player.Name(strings.TrimSpace(fmt.Sprintf("%.*s", maxNameLen, prose.Plain(text))))
}
