package bot

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/rules/prose"
)

const (
	maxLine = 4096
	// keptStderr is enough for the deepest stack that Java prints.
	keptStderr = 128 * 1024
	// grace is how long a bot may take to exit by itself before it is killed.
	grace = 500 * time.Millisecond
)

// process is one run of a bot, spoken to a line at a time.
type process struct {
	stdin   *os.File
	answers *bufio.Reader
	unsent  bytes.Buffer
	stderr  child.Tail
	trace   *child.Tail // receives the lines exchanged, in a bot that is being checked

	kill     func()        // stops the bot and wakes whatever waits on it
	deadline *deadline     // calls kill
	exited   chan struct{} // closed once the bot is gone and its stderr read

	ending string // how it exited, once it has

	inputClosed atomic.Bool // to find out why an answer is late
}

// launch starts a bot, with pipes for its input, its output and its stderr.
func launch(ctx context.Context, start Launcher, trace *child.Tail, log io.Writer) (*process, error) {
	theirIn, stdin, err1 := os.Pipe()
	stdout, theirOut, err2 := os.Pipe()
	stderr, theirErr, err3 := os.Pipe()
	defer closeAll(theirIn, theirOut, theirErr)
	running, killGroup := context.WithCancel(context.Background())
	var wait func() string
	err := errors.Join(err1, err2, err3)
	if err == nil {
		wait, err = start(running, theirIn, theirOut, theirErr)
	}
	if err != nil {
		killGroup()
		closeAll(stdin, stdout, stderr)
		return nil, err
	}
	p := &process{
		stdin:   stdin,
		answers: bufio.NewReaderSize(stdout, maxLine),
		stderr:  child.Tail{Max: keptStderr},
		trace:   trace,
		exited:  make(chan struct{}),
	}
	p.kill = func() {
		killGroup()
		closeAll(stdin, stdout)
	}
	p.deadline = newDeadline(p.kill)
	stopWatchingCtx := context.AfterFunc(ctx, p.kill)
	go func() {
		p.awaitExit(wait, stderr, log)
		stopWatchingCtx()
		close(p.exited)
	}()
	return p, nil
}

// awaitExit waits for the bot to exit, and for the last of its stderr.
func (p *process) awaitExit(wait func() string, stderr *os.File, log io.Writer) {
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		io.Copy(io.MultiWriter(&p.stderr, log), stderr)
		io.Copy(&p.stderr, stderr) // if the log has failed, the bot must still not block
	}()
	p.ending = wait()
	within(grace, drained)
	stderr.Close()
}

// within reports whether done is closed before some time is up.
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
func (p *process) tell(line string) {
	p.unsent.WriteString(line + "\n")
	if p.trace != nil {
		fmt.Fprintf(p.trace, "> %s\n", line)
	}
}

// flush sends the queued lines. A bot that has died or does not read is found
// out by the next question.
func (p *process) flush(limit time.Duration) {
	p.deadline.start(limit)
	p.unsent.WriteTo(p.stdin)
	p.deadline.stop()
}

// ask sends a question and returns the answer, if it comes in time.
func (p *process) ask(question string, limit time.Duration) (string, error) {
	if p.trace != nil {
		return p.askAndDiagnose(question, limit)
	}
	return p.askOnce(question, limit)
}

// askOnce kills the bot as soon as its time is up.
func (p *process) askOnce(question string, limit time.Duration) (string, error) {
	p.tell(question)
	p.deadline.start(limit)
	_, sendErr := p.unsent.WriteTo(p.stdin)
	p.unsent.Reset()
	answer, err := p.read()
	inTime := p.deadline.stop()
	switch {
	case sendErr != nil && !inTime, errors.Is(sendErr, os.ErrClosed): // its death may end the write first
		return "", fmt.Errorf("%w: it stopped reading its input", ErrLate)
	case answer != "" && err != nil && (!inTime || p.inputClosed.Load()):
		return "", fmt.Errorf("%w: %s, to %q, %w", ErrLate, quoteAnswer(answer), question, errNoNewline)
	case !inTime:
		return "", fmt.Errorf("%w: no answer to %q within %v (battleship check can tell why)", ErrLate, question, limit)
	case errors.Is(err, bufio.ErrBufferFull):
		return "", fmt.Errorf("%w to %q: the line is over 4 KB", ErrUnreadable, question)
	case err != nil:
		return "", p.crash()
	}
	return answer, nil
}

// read returns the next line that is not blank. With an error it returns the part
// of a line that had come.
func (p *process) read() (string, error) {
	for {
		raw, err := p.answers.ReadSlice('\n')
		line := strings.TrimSpace(strings.TrimPrefix(string(raw), "\ufeff"))
		if err != nil {
			return line, err
		}
		if line == "" {
			continue
		}
		if p.trace != nil {
			fmt.Fprintf(p.trace, "< %.200s\n", prose.Plain(line))
		}
		return line, nil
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
	if reason := crashReason(p.stderr.String()); reason != "" {
		return fmt.Errorf("%w (%v): %s", ErrCrashed, p.ending, reason)
	}
	return fmt.Errorf("%w (%v)", ErrCrashed, p.ending)
}

// stop ends the bot's input, gives it some time to exit, and kills it.
func (p *process) stop(timeout time.Duration) {
	p.stdin.Close()
	within(timeout, p.exited)
	p.kill()
	<-p.exited
}

// The ways in which an answer can be late. Each comes wrapped with ErrLate.
var (
	errSlow       = errors.New("it answered late")
	errNotFlushed = errors.New("its answer came only when its input was closed")
	errNoNewline  = errors.New("has no newline after it")
	errNoAnswer   = errors.New("it never answered")
)

// overtime is how long a bot that is being checked may go on after its time is up.
const overtime = 3 * time.Second

// askAndDiagnose finds out why an answer is late. It waits on, in case the bot is
// slow. Then it ends the bot's input, which lets out what a buffer was holding.
func (p *process) askAndDiagnose(question string, limit time.Duration) (string, error) {
	afterGameLine := strings.Contains("\n"+p.unsent.String(), "\ngame ")
	inTime := newDeadline(func() {})
	inputOpen := newDeadline(func() {
		p.inputClosed.Store(true)
		p.stdin.Close()
	})
	asked := time.Now()
	inTime.start(limit)
	inputOpen.start(limit + overtime)
	answer, err := p.askOnce(question, limit+overtime+2*grace)
	wasInTime, wasOpen := inTime.stop(), inputOpen.stop()

	switch {
	case wasInTime, errors.Is(err, errNoNewline), wasOpen && err != nil:
		return answer, err
	case wasOpen:
		took := time.Since(asked).Round(10 * time.Millisecond)
		what := fmt.Sprintf("%q", question)
		if afterGameLine {
			what = `the "game" line and ` + what
		}
		return "", fmt.Errorf("%w: %w, taking %v over %s when it had %v", ErrLate, errSlow, took, what, limit)
	case err == nil:
		return "", fmt.Errorf("%w: asked %q, %w", ErrLate, question, errNotFlushed)
	}
	return "", fmt.Errorf("%w: %w %q", ErrLate, errNoAnswer, question)
}

// tick is the most time that is charged in one go.
const tick = 50 * time.Millisecond

// deadline calls a function once some time has run out. Time for which the referee
// itself was stopped, as by Ctrl-Z, is not charged: the time is spent in ticks,
// and a tick that ends far too late is given again.
type deadline struct {
	expire func()

	mu      sync.Mutex
	timer   *time.Timer
	left    time.Duration
	since   time.Time
	running bool
}

func newDeadline(expire func()) *deadline {
	d := &deadline{expire: expire}
	d.timer = time.AfterFunc(time.Hour, d.endTick)
	d.timer.Stop()
	return d
}

func (d *deadline) start(limit time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.left = limit
	d.running = true
	d.beginTick()
}

// stop stops the clock, and reports whether there was still time.
func (d *deadline) stop() (inTime bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.timer.Stop()
	d.running = false
	return d.left > 0
}

func (d *deadline) beginTick() {
	d.since = time.Now()
	d.timer.Reset(min(d.left, tick))
}

func (d *deadline) endTick() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.running {
		return
	}
	if took := time.Since(d.since); took < min(d.left, tick)+tick {
		d.left -= took
	}
	if d.left > 0 {
		d.beginTick()
		return
	}
	d.running = false
	d.expire()
}
