package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// botFlags is the flags of every command that runs bots.
type botFlags struct {
	limit   time.Duration
	logPath string

	logOnce sync.Once
	log     *botLog
	logErr  error
}

func (b *botFlags) flags() []program.Flag {
	const aboutLimit = "for each answer of a bot, as 250ms or 2s (default 1s)"
	return []program.Flag{
		program.Parsed("time-limit", "TIME", aboutLimit, &b.limit, parseLimit),
		program.Parsed("log", "FILE", "add all that bots print to stderr to this file", &b.logPath, program.ParseText),
	}
}

func (b *botFlags) timeLimit() time.Duration {
	return cmp.Or(b.limit, bot.DefaultLimit)
}

// logFor returns where a bot's stderr goes. Each of its lines begins with a label.
func (b *botFlags) logFor(label string) (io.Writer, error) {
	if b.logPath == "" {
		return io.Discard, nil
	}
	b.logOnce.Do(func() { b.log, b.logErr = openBotLog(b.logPath) })
	return labelled{b.log, label}, b.logErr
}

func (b *botFlags) closeLog() {
	if b.log != nil {
		b.log.file.Close()
	}
}

func (b *botFlags) open(ctx context.Context, command, label string) (*bot.Program, error) {
	log, err := b.logFor(label)
	if err != nil {
		return nil, err
	}
	return bot.OpenLogged(ctx, command, b.timeLimit(), log)
}

// contender is a player named on the command line.
type contender struct {
	arena.Contender
	kind    record.Kind
	command string // or the name of a level
}

func levelContender(level ai.Level, expect ai.Expectation) contender {
	return contender{kind: record.Computer, command: string(level), Contender: arena.Contender{
		Name: player.Name(level),
		New:  func() series.Entrant { return series.Computer(level, ai.Habits{Expect: expect}) },
	}}
}

// contenders reads levels and commands, each of which may follow "NAME=". It tries
// every command before any game is played, and reports all that fail.
func (b *botFlags) contenders(ctx context.Context, texts []string, expect ai.Expectation) ([]contender, error) {
	if _, err := b.logFor(""); err != nil {
		return nil, err
	}
	all := make([]contender, len(texts))
	errs := make([]error, len(texts))
	var group errgroup.Group
	group.SetLimit(8) // enough to overlap waits, too few to cause them
	for i, text := range texts {
		group.Go(func() error {
			label := ""
			if len(texts) > 1 {
				label = prose.Plain(text) + ": "
			}
			name, command := cutName(text)
			all[i], errs[i] = b.contender(ctx, command, label, expect)
			all[i].Name = cmp.Or(name, all[i].Name)
			return nil
		})
	}
	group.Wait()
	numberNamesakes(all)
	return all, errors.Join(errs...)
}

// contender takes text as the name of a level, or else as a command.
func (b *botFlags) contender(ctx context.Context, text, label string, expect ai.Expectation) (contender, error) {
	if level, err := prose.Pick("level", text, append(ai.Levels(), ai.Baseline)); err == nil {
		return levelContender(level, expect), nil
	}
	p, err := b.open(ctx, text, label)
	if err == nil {
		return contender{kind: record.Bot, command: text, Contender: arena.Contender{
			Name: p.Name(),
			New:  func() series.Entrant { return p.Entrant(ctx) },
		}}, nil
	}
	if near, ok := prose.Nearest(text, ai.Levels()); ok && !strings.ContainsAny(text, " ./") {
		err = program.Usage(fmt.Errorf("%q is neither a level nor a command: did you mean %s?", text, near))
	}
	return contender{}, err
}

// cutName splits "Ann=python3 bot.py". A name is one word, so the = in a command's
// own flags or path is left alone.
func cutName(text string) (name player.Name, command string) {
	before, after, found := strings.Cut(text, "=")
	if _, err := os.Stat(text); err == nil || !found || before == "" || strings.ContainsAny(before, ` /\"`) {
		return "", text
	}
	return player.Name(fmt.Sprintf("%.30s", prose.Plain(before))), after
}

// numberNamesakes tells players of one name apart: "medium", "medium (2)".
func numberNamesakes(all []contender) {
	taken := map[player.Name]bool{}
	for i, c := range all {
		for n := 2; taken[all[i].Name]; n++ {
			all[i].Name = player.Name(fmt.Sprintf("%s (%d)", c.Name, n))
		}
		taken[all[i].Name] = true
	}
}
