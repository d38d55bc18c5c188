package runner

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
)

// Talk is a running program, at which lines are typed one at a time. Each is typed only once the
// program waits for it, so all that it prints in between is its answer to the line before.
type Talk struct {
	terminal terminal
	process  *Process
	manner   *Manner
	stop     context.CancelFunc

	printed chan []byte // as it comes
	exited  chan struct{}
	result  Result // once it has exited
	paused  pauses
	echo    int // how many bytes the terminal itself prints for the last line
}

// terminal is the two ends of a program's input, and of its output.
type terminal struct {
	keys, stdin    *os.File
	screen, stdout *os.File
}

func (t terminal) close() {
	for _, f := range []*os.File{t.stdin, t.stdout, t.keys, t.screen} {
		f.Close()
	}
}

// Manner is what has been learnt of how a program waits for a line. All its runs may share one.
type Manner struct {
	reads   atomic.Bool // it has been seen Reading, so when it is only Polling it has paused
	endings sync.Map    // of its answers so far, where only silence tells that it is waiting
}

// silenceAfter is how long a program that has printed some text must be quiet, where there is no other sign. That
// is longer unless it has stopped at those words before, since it may only be saving a file.
func (m *Manner) silenceAfter(text []byte) time.Duration {
	if _, isKnown := m.endings.Load(endingOf(text)); isKnown {
		return 40 * time.Millisecond
	}
	return 400 * time.Millisecond
}

// endingOf returns the last line that is not blank.
func endingOf(text []byte) string {
	text = bytes.TrimSpace(text)
	return string(text[bytes.LastIndexByte(text, '\n')+1:])
}

// measureEvery is how often a program that is slow to answer is looked at.
const measureEvery = 100 * time.Millisecond

// pauses adds up the time for which a program has slept.
type pauses struct {
	total     time.Duration
	wasAsleep bool
}

// note must see it asleep twice running, since on a busy machine it may only have finished its answer.
func (p *pauses) note(activity sandbox.Activity) {
	isAsleep := activity != sandbox.Working
	if isAsleep && p.wasAsleep {
		p.total += measureEvery
	}
	p.wasAsleep = isAsleep
}

// Answer is what a program did before it waited for another line, or stopped.
type Answer struct {
	Text  string  // from both stdout and stderr
	Ended *Result // or nil, if it is waiting
}

// The limits of a Talk.
const (
	maxAnswer = MiB
	maxPaused = 10 * time.Second // in all
	// longSilence is how long a program that has printed nothing is taken to be thinking, where there is no telling.
	longSilence = time.Second
)

// Talk starts a command on a terminal of its own. It must be closed.
func (f *Folder) Talk(ctx context.Context, c Command, manner *Manner) (*Talk, error) {
	terminal, err := openTerminal()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMachine, err)
	}
	c.Stdin, c.Stdout, c.Stderr = terminal.stdin, terminal.stdout, terminal.stdout
	c.Env = append(c.Env, "TERM=dumb")
	ctx, stop := context.WithCancel(ctx)
	t := &Talk{terminal: terminal, manner: manner, stop: stop, printed: make(chan []byte), exited: make(chan struct{})}
	if t.process, err = f.Start(ctx, c); err != nil {
		stop()
		terminal.close()
		return nil, err
	}
	go func() {
		t.result = t.process.Wait()
		close(t.exited)
	}()
	go t.readScreen()
	return t, nil
}

func (t *Talk) readScreen() {
	defer close(t.printed)
	for buffer := make([]byte, 8192); ; {
		n, err := t.terminal.screen.Read(buffer)
		if err != nil {
			return
		}
		t.printed <- bytes.Clone(buffer[:n])
	}
}

// Close stops the program, if it is still running.
func (t *Talk) Close() {
	t.stop()
	go func() {
		for range t.printed {
		}
	}()
	<-t.exited
	t.terminal.close()
}

// Type types a line, and returns the answer. The program may take some CPU time over that.
func (t *Talk) Type(line string, cpu time.Duration) Answer {
	t.echo = t.terminal.typeLine(line)
	a := t.Listen(cpu)
	// The terminal has shown the line, and a program that edits lines itself may have shown it again.
	for range 2 {
		a.Text = strings.TrimPrefix(a.Text, line+"\n")
	}
	return a
}

// EndInput is Type, for the end of input. On a terminal that ends only one read.
func (t *Talk) EndInput(cpu time.Duration) Answer {
	t.terminal.endInput()
	t.echo = 0
	return t.Listen(cpu)
}

// Listen returns what the program prints until it waits for a line.
func (t *Talk) Listen(cpu time.Duration) Answer {
	var text []byte
	stopped := t.waitForPrompt(&text, cpu)
	if stopped != "" {
		t.stop()
		<-t.exited
		t.result.Stopped, t.result.Success = stopped, false
		t.result.limits = Limits{Time: maxPaused, CPU: cpu, Output: maxAnswer}
	}
	var a Answer
	if t.hasExited() {
		t.catchUp(&text)
		a.Ended = &t.result
	}
	a.Text = withoutJavasNotice(asShown(string(text)))
	return a
}

// asShown keeps only the last words of a line that is written again and again, as one that blinks is.
func asShown(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lastLetter := strings.LastIndexFunc(line, unicode.IsLetter)
		start := strings.LastIndexByte(line[:lastLetter+1], '\r') + 1
		lines.WriteString(strings.ReplaceAll(line[start:], "\r", ""))
	}
	return lines.String()
}

func (t *Talk) hasExited() bool {
	select {
	case <-t.exited:
		return true
	default:
		return false
	}
}

// waitForPrompt adds to some text until the program waits, or exits, or passes a limit.
func (t *Talk) waitForPrompt(text *[]byte, cpu time.Duration) Limit {
	const longestNap = 10 * time.Millisecond
	lastPrinted, lastMeasured := time.Now(), time.Now()
	var cpuAtFirst time.Duration
	t.paused.wasAsleep = false
	for nap := 100 * time.Microsecond; !t.hasExited(); {
		select {
		case more := <-t.printed:
			*text = append(*text, more...)
			lastPrinted = time.Now()
		case <-t.exited:
		case <-time.After(nap):
			nap = min(2*nap, longestNap)
		}
		if Size(len(*text)) > maxAnswer {
			return OutputLimit
		}
		// It is asked twice, since it may have been asleep only because the terminal was full.
		silence := time.Since(lastPrinted)
		if t.isWaiting(silence, *text) && !t.catchUp(text) && t.isWaiting(silence, *text) {
			if !sandbox.HasActivity {
				t.manner.endings.Store(endingOf(*text), true)
			}
			return ""
		}
		if time.Since(lastMeasured) < measureEvery {
			continue
		}
		lastMeasured = time.Now()
		t.paused.note(t.process.group.Activity())
		used := t.process.group.Usage().CPU
		if cpuAtFirst == 0 {
			cpuAtFirst = used
		}
		if used-cpuAtFirst > cpu {
			return TimeLimit
		}
		if t.paused.total > maxPaused {
			return PauseLimit
		}
	}
	return ""
}

// isWaiting reports whether the program has read all that was typed, and is waiting for more.
func (t *Talk) isWaiting(silence time.Duration, text []byte) bool {
	if t.terminal.hasUnread() {
		return false
	}
	switch t.process.group.Activity() {
	case sandbox.Reading:
		t.manner.reads.Store(true)
		return true
	case sandbox.Polling: // as Node does, for a line and for a timer alike
		enough := 3 * time.Millisecond
		if !sandbox.HasActivity {
			enough = t.manner.silenceAfter(text)
		}
		hasAnswered := len(text) > t.echo && silence > enough
		return !t.manner.reads.Load() && (silence > longSilence || hasAnswered)
	}
	return false
}

// catchUp adds to some text all that has been printed so far, and reports whether there was any. It
// prints a mark of its own, and reads as far as that.
func (t *Talk) catchUp(text *[]byte) bool {
	mark := []byte("\x00kata\x00")
	go t.terminal.stdout.Write(mark)
	var more []byte
	for chunk := range t.printed {
		more = append(more, chunk...)
		if bytes.Contains(more, mark) || Size(len(more)) > maxAnswer {
			break
		}
	}
	more = bytes.ReplaceAll(more, mark, nil)
	*text = append(*text, more...)
	return len(more) > 0
}
