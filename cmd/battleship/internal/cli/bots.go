package cli

import (
	"bytes"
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
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

func botCommand(env *environment) program.Command {
	level := ai.Medium
	expect := ai.ExpectPeople
	return program.Command{
		Name: "bot", About: "play a level over the bot protocol",
		Flags:    env.flags(levelFlag(&level), []program.Flag{expectFlag(&expect, "people")}),
		Examples: []string{"bot --level expert --expect random"},
		Run: func(ctx context.Context, _ []string) error {
			done := make(chan error, 1)
			go func() { done <- bot.Serve(levelContender(level, expect).New(), env.config.In, env.config.Out) }()
			select {
			case err := <-done:
				return err
			case <-ctx.Done():
				return nil
			}
		},
	}
}

// check is the flags of the check command.
type check struct {
	*environment
	rules ruleFlags
	bots  botFlags
}

func checkCommand(env *environment) program.Command {
	c := &check{environment: env}
	return program.Command{
		Name: "check", Args: "COMMAND", About: "test a bot, and say what is wrong with it",
		MinArgs: 1, MaxArgs: 1, Run: c.run,
		Flags:    env.flags(c.rules.flags(), c.bots.flags()),
		Examples: []string{`check "python3 mybot.py"`, `check "node bot.js" --rules classic --log bot.log`},
	}
}

func (c *check) run(ctx context.Context, args []string) error {
	checker := bot.Checker{Limit: c.bots.timeLimit()}
	if c.rules.given() {
		set, err := c.rules.ruleSet()
		if err != nil {
			return err
		}
		checker.Rules = &set
	}
	defer c.bots.closeLog()
	var err error
	if checker.Log, err = c.bots.logFor(""); err != nil {
		return err
	}
	explained := false
	result := checker.Run(ctx, args[0], func(f bot.Finding) {
		window.Print(c.config.Out, report.Finding(f, !explained))
		explained = explained || f.Err != nil
	})
	if err := window.Print(c.config.Out, report.CheckSummary(result)); err != nil {
		return err
	}
	if !result.Passed {
		return program.ErrReported
	}
	return nil
}

// botFlags is the flags of every command that runs bots.
type botFlags struct {
	limit   time.Duration
	logPath string
	log     *botLog // once it is open
}

func (b *botFlags) flags() []program.Flag {
	const aboutLimit = "for each answer of a bot, as 250ms or 2s (default 1s)"
	return []program.Flag{
		program.Parsed("time-limit", "TIME", aboutLimit, &b.limit, parseTimeLimit),
		program.Parsed("log", "FILE", "add all that bots print to stderr to this file", &b.logPath, program.ParseText),
	}
}

func (b *botFlags) timeLimit() time.Duration {
	return cmp.Or(b.limit, bot.DefaultLimit)
}

// logFor returns where a bot's stderr goes. Each of its lines begins with a label.
// The first call opens the log.
func (b *botFlags) logFor(label string) (io.Writer, error) {
	if b.logPath == "" {
		return io.Discard, nil
	}
	if b.log == nil {
		file, err := os.OpenFile(b.logPath, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o644)
		if err != nil {
			return nil, fmt.Errorf("cannot keep the log: %w", err)
		}
		b.log = &botLog{file: file}
	}
	return labelledLog{log: b.log, label: label}, nil
}

func (b *botFlags) closeLog() {
	if b.log != nil {
		b.log.file.Close()
	}
}

// open starts a bot. The label begins each line that it adds to the log.
func (b *botFlags) open(ctx context.Context, command, label string) (*bot.Program, error) {
	log, err := b.logFor(label)
	if err != nil {
		return nil, err
	}
	return bot.Open(ctx, command, b.timeLimit(), log)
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
	if _, err := b.logFor(""); err != nil { // opens the log, before the goroutines share it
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
			if name != "" {
				all[i].Name = name
			}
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

// maxLog is the most that one run adds to a log, so that no bot can fill the disk.
const maxLog = 100 << 20

// botLog is a file that the stderr of several bots is added to at once.
type botLog struct {
	mu      sync.Mutex
	file    *os.File
	written int
	midLine bool   // the last line has not ended
	label   string // of the last line
}

// labelledLog is one bot's writer. It puts that bot's label before each line that it adds to the log.
type labelledLog struct {
	log   *botLog
	label string
}

func (l labelledLog) Write(data []byte) (int, error) {
	log := l.log
	log.mu.Lock()
	defer log.mu.Unlock()
	if log.written > maxLog {
		return len(data), nil
	}
	var text bytes.Buffer
	for line := range bytes.Lines(data) {
		if log.midLine && log.label != l.label {
			text.WriteString("\n")
			log.midLine = false
		}
		if !log.midLine {
			text.WriteString(l.label)
		}
		text.Write(line)
		log.label = l.label
		log.midLine = !bytes.HasSuffix(line, []byte("\n"))
	}
	log.written += text.Len()
	if log.written > maxLog {
		text.WriteString("\nThe log has reached its limit of 100 MB.\n")
	}
	_, err := text.WriteTo(log.file)
	return len(data), err
}
