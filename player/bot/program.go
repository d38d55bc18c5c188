// Package bot lets another program be a player, and a player be a program, over
// the line protocol that docs/bots.md describes.
package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/bot/child"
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
	quoted   string // the command, as an error gives it
	launcher Launcher
	limit    time.Duration // for each answer
	timeout  time.Duration // for the greeting
	trace    *child.Tail   // receives the lines exchanged; nil unless the bot is being checked
	log      io.Writer     // receives the bot's stderr
	name     player.Name
	fault    error // why it did not answer the greeting
}

// Open tries a command once, to learn its name. It fails with ErrCannotStart if
// the command does not run or exits without a word. Each answer will be allowed
// the given time. The bot's stderr is copied to the log, where several of its processes may write at once.
func Open(ctx context.Context, command string, limit time.Duration, log io.Writer) (*Program, error) {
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
		return nil, fmt.Errorf("%w %s: %w", ErrCannotStart, quoteCommand(command), err)
	}
	return &Program{
		quoted: quoteCommand(strings.Join(words, " ")), launcher: asCommand(words), name: nameOf(command),
		limit: limit, timeout: greetingLimit, log: io.Discard,
	}, nil
}

// try runs the bot once, to learn its name or its fault.
func (p *Program) try(ctx context.Context) error {
	proc, name, err := p.start(ctx)
	switch {
	case errors.Is(err, ErrCrashed) && ctx.Err() == nil: // a bot that we killed has not crashed
		return fmt.Errorf("%w %s: it %w", ErrCannotStart, p.quoted, err)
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
		return nil, "", fmt.Errorf("%w %s: %s", ErrCannotStart, p.quoted, prose.Plain(err.Error()))
	}
	name, err := p.greet(proc)
	if err != nil {
		proc.stop(0)
	}
	return proc, name, err
}

// greet sends the greeting, and returns the name in the answer.
func (p *Program) greet(proc *process) (player.Name, error) {
	answer, err := proc.ask(greeting, p.timeout)
	if err != nil {
		return "", err
	}
	words := strings.Fields(answer)
	if !strings.EqualFold(words[0], "ok") {
		return "", fmt.Errorf(`%w %s to the greeting: it should be "ok NAME"`, ErrUnreadable, quoteAnswer(answer))
	}
	if len(words) == 1 {
		return p.name, nil
	}
	return nameOf(strings.Join(words[1:], " ")), nil
}

// quoteCommand is like prose.Quote, but keeps 200 characters.
func quoteCommand(command string) string {
	return fmt.Sprintf("%.200q", command)
}

// quoteAnswer is like prose.Quote, but keeps 40 characters.
func quoteAnswer(answer string) string {
	return fmt.Sprintf("%.40q", answer)
}

func nameOf(text string) player.Name {
	return player.Name(strings.TrimSpace(fmt.Sprintf("%.*s", maxNameLen, prose.Plain(text))))
}

// Launcher starts a bot's program, which is to be killed when ctx ends. Calling wait waits for
// it to exit, kills what it left behind, and says how it ended.
type Launcher func(ctx context.Context, stdin, stdout, stderr *os.File) (wait func() string, err error)

// asCommand launches a command with the user's own rights.
func asCommand(words []string) Launcher {
	return func(ctx context.Context, stdin, stdout, stderr *os.File) (func() string, error) {
		found := InFolder(".", words)
		cmd := exec.Command(found[0], found[1:]...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
		if err := child.Start(cmd); err != nil {
			return nil, err
		}
		kill := sync.OnceFunc(func() { child.Kill(cmd) })
		context.AfterFunc(ctx, kill)
		return func() string {
			cmd.Wait()
			kill() // or a child that holds its output open would make a crash look like a stall
			return cmd.ProcessState.String()
		}, nil
	}
}

// Words returns the program that a command runs, and its arguments, as for a bot.
func Words(command string) ([]string, error) {
	words, err := split(command)
	if err != nil {
		return nil, err
	}
	return InFolder(".", words), nil
}

// split breaks a command into words as a shell would, with quotes and
// backslashes, but expands nothing: no shell is run.
func split(command string) (words []string, err error) {
	if info, err := os.Stat(command); err == nil && !info.IsDir() {
		return []string{command}, nil // a path, even if it holds spaces
	}
	var word strings.Builder
	var quote rune
	var inWord, escaped bool
	for i, r := range command {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'' && runtime.GOOS != "windows":
			escaped = true
			inWord = true
		case r == quote:
			quote = 0
		case quote == 0 && r == '\'' && inWord && isApostrophe(command[i+1:]):
			word.WriteRune(r)
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
			inWord = true
		case quote == 0 && unicode.IsSpace(r):
			if inWord {
				words = append(words, word.String())
			}
			word.Reset()
			inWord = false
		default:
			word.WriteRune(r)
			inWord = true
		}
	}
	if inWord {
		words = append(words, word.String())
	}
	switch {
	case quote != 0:
		return nil, errors.New("a quote is not closed")
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// isApostrophe reports whether a ' within a word is part of it, as in O'Brien. On
// Windows it always is. Elsewhere it is if the rest of the command does not close it.
func isApostrophe(rest string) bool {
	return runtime.GOOS == "windows" || !strings.Contains(rest, "'")
}

// InFolder lets a command that runs in some folder name a program there without ./ before it,
// if there is none of that name on the PATH.
func InFolder(dir string, words []string) []string {
	if _, err := exec.LookPath(words[0]); err == nil || filepath.Base(words[0]) != words[0] {
		return words
	}
	if _, err := exec.LookPath(dir + string(filepath.Separator) + words[0]); err != nil {
		return words
	}
	return append([]string{"." + string(filepath.Separator) + words[0]}, words[1:]...)
}
