package bot

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/rules/prose"
)

const (
	maxLine = 4096
	// grace is how long a bot may take to exit by itself before it is killed.
	grace = 500 * time.Millisecond
)

// process is one run of a bot, spoken to a line at a time.
type process struct {
	cmd     *exec.Cmd
	stdin   *os.File
	answers *bufio.Reader
	unsent  bytes.Buffer
	stderr  child.Tail
	trace   io.Writer // receives the lines exchanged, if not nil

	kill     func()        // stops the bot and wakes whatever waits on it
	deadline *time.Timer   // calls kill
	exited   chan struct{} // closed once the bot is gone and its stderr read
}

func launch(ctx context.Context, words []string, trace io.Writer) (*process, error) {
	theirIn, stdin, err1 := os.Pipe()
	stdout, theirOut, err2 := os.Pipe()
	stderr, theirErr, err3 := os.Pipe()
	defer closeAll(theirIn, theirOut, theirErr)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirIn, theirOut, theirErr
	err := errors.Join(err1, err2, err3)
	if err == nil {
		err = child.Start(cmd)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, err
	}
	p := &process{cmd: cmd, stdin: stdin, answers: bufio.NewReaderSize(stdout, maxLine), stderr: child.Tail{Max: 2048}, trace: trace, exited: make(chan struct{})}
	killGroup := sync.OnceFunc(func() { child.Kill(cmd) })
	p.kill = func() { killGroup(); closeAll(stdin, stdout) }
	p.deadline = time.AfterFunc(time.Hour, p.kill)
	p.deadline.Stop()
	go p.watch(context.AfterFunc(ctx, p.kill), killGroup, stderr)
	return p, nil
}

// watch waits for the bot to exit, and then kills what it left behind, which
// might otherwise hold its output open and make a crash look like a stall.
func (p *process) watch(forget func() bool, killGroup func(), stderr *os.File) {
	drained := make(chan struct{})
	go func() { io.Copy(&p.stderr, stderr); close(drained) }()
	p.cmd.Wait()
	killGroup()
	within(grace, drained)
	stderr.Close()
	forget()
	close(p.exited)
}

func within(limit time.Duration, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit):
		return false
	}
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// tell queues a line, to be sent with the next question in a single write.
func (p *process) tell(words ...string) {
	start := p.unsent.Len()
	for i, word := range words {
		if i > 0 {
			p.unsent.WriteByte(' ')
		}
		p.unsent.WriteString(word)
	}
	p.unsent.WriteByte('\n')
	if p.trace != nil {
		fmt.Fprintf(p.trace, "> %s", p.unsent.Bytes()[start:])
	}
}

// flush sends the queued lines. A bot that has died or does not read is found
// out by the next question.
func (p *process) flush(limit time.Duration) {
	p.deadline.Reset(limit)
	p.unsent.WriteTo(p.stdin)
	p.deadline.Stop()
}

// ask sends a question and returns the answer, if it comes in time.
func (p *process) ask(question string, limit time.Duration) (string, error) {
	p.tell(question)
	p.deadline.Reset(limit)
	_, sendErr := p.unsent.WriteTo(p.stdin)
	p.unsent.Reset()
	answer, err := p.read()
	switch inTime := p.deadline.Stop(); {
	case errors.Is(sendErr, os.ErrClosed):
		return "", fmt.Errorf("%w: it stopped reading its input", ErrLate)
	case !inTime:
		return "", fmt.Errorf("%w: no answer to %q within %v (is each answer flushed, with a newline?)", ErrLate, question, limit)
	case errors.Is(err, bufio.ErrBufferFull):
		return "", fmt.Errorf("%w to %q: the line is over 4 KB", ErrUnreadable, question)
	case err != nil:
		return "", p.crash()
	}
	return answer, nil
}

// read returns the next line that is not blank.
func (p *process) read() (string, error) {
	for {
		raw, err := p.answers.ReadSlice('\n')
		if err != nil {
			return "", err
		}
		if line := strings.TrimSpace(strings.TrimPrefix(string(raw), "\ufeff")); line != "" {
			if p.trace != nil {
				fmt.Fprintf(p.trace, "< %.200s\n", prose.Plain(line))
			}
			return line, nil
		}
	}
}

// hasStray reports whether a line has arrived that no question asked for.
func (p *process) hasStray() bool {
	waiting, _ := p.answers.Peek(p.answers.Buffered())
	return len(bytes.TrimSpace(waiting)) > 0
}

// crash describes a bot whose output has ended.
func (p *process) crash() error {
	if !within(2*grace, p.exited) {
		return fmt.Errorf("%w: it closed its output", ErrCrashed)
	}
	if log := lastLines(p.stderr.String(), 1); len(log) > 0 {
		return fmt.Errorf("%w (%v): %.120s", ErrCrashed, p.cmd.ProcessState, log[0])
	}
	return fmt.Errorf("%w (%v)", ErrCrashed, p.cmd.ProcessState)
}

// stop ends the bot's input, gives it some time to exit, and kills it.
func (p *process) stop(patience time.Duration) {
	p.stdin.Close()
	within(patience, p.exited)
	p.kill()
	<-p.exited
}

// lastLines returns the last n lines that are not blank, made safe to show.
func lastLines(text string, n int) (lines []string) {
	for line := range strings.Lines(text) {
		if line = prose.Plain(line); line != "" {
			lines = append(lines, fmt.Sprintf("%.200s", line))
		}
	}
	return lines[max(0, len(lines)-n):]
}
