package console

import (
	"context"

	"github.com/battleship/battleship/repl/internal/term"
)

// Wake has OnWake called at a prompt, which then carries on with what was being typed. It is the one method
// that any goroutine may call.
func (c *Console) Wake() {
	select {
	case c.woken <- struct{}{}:
	default: // it is going to be called anyway
	}
}

// readLine is the reader's ReadLine. If Wake interrupts it, the error is a term.Redraw.
func (c *Console) readLine(prompt string, news <-chan struct{}) (string, error) {
	if c.OnWake == nil {
		return c.reader().ReadLine(c.ctx, prompt, news)
	}
	either, stop := context.WithCancel(context.Background())
	wasWoken := make(chan bool)
	go func() {
		isWoken := false
		select {
		case <-c.woken:
			isWoken = true
		case <-news:
		case <-either.Done():
		}
		stop()
		wasWoken <- isWoken
	}()
	line, err := c.reader().ReadLine(c.ctx, prompt, either.Done())
	stop()
	if !<-wasWoken {
		return line, err
	}
	if err != term.ErrInterrupted { // the line came first
		c.Wake()
		return line, err
	}
	c.OnWake()
	return "", term.Redraw{}
}
