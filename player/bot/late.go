package bot

import (
	"bytes"
	"errors"
	"fmt"
	"time"
)

// The ways in which an answer can be late. Each comes wrapped with ErrLate.
var (
	errSlow      = errors.New("it answered late")
	errHeldBack  = errors.New("its answer came only when its input was closed")
	errNoNewline = errors.New("has no newline after it")
	errNoAnswer  = errors.New("it never answered")
)

// overtime is how long a bot that is being checked may go on after its time is up.
const overtime = 3 * time.Second

// askAndDiagnose finds out why an answer is late. It waits on, in case the bot is
// slow. Then it ends the bot's input, which lets out what a buffer was holding.
func (p *process) askAndDiagnose(question string, limit time.Duration) (string, error) {
	afterGameLine := bytes.Contains(append([]byte("\n"), p.unsent.Bytes()...), []byte("\ngame "))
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
		return "", fmt.Errorf("%w: asked %q, %w", ErrLate, question, errHeldBack)
	}
	return "", fmt.Errorf("%w: %w %q", ErrLate, errNoAnswer, question)
}
