package window

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-isatty"
)

// The bar is narrow enough for any terminal, and slow enough to cost nothing.
const (
	barCells    = 16
	barWidth    = 38
	redrawEvery = 100 * time.Millisecond
)

// Bar counts steps towards a total. It is safe for concurrent use.
type Bar struct {
	out   io.Writer
	total int

	mu           sync.Mutex
	done         int
	start, drawn time.Time
}

// BarOutput returns out if a bar belongs there, and otherwise io.Discard.
func BarOutput(out io.Writer, getenv func(string) string) io.Writer {
	if file, ok := out.(*os.File); ok && isatty.IsTerminal(file.Fd()) && getenv("TERM") != "dumb" {
		return out
	}
	return io.Discard
}

// NewBar draws an empty bar.
func NewBar(out io.Writer, total int) *Bar {
	b := &Bar{out: out, total: max(1, total), start: time.Now()}
	b.draw()
	return b
}

// Step counts one step done.
func (b *Bar) Step() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done++
	if b.done == b.total || time.Since(b.drawn) >= redrawEvery {
		b.draw()
	}
}

func (b *Bar) draw() {
	b.drawn = time.Now()
	share := float64(b.done) / float64(b.total)
	line := fmt.Sprintf("[%-*s] %3.0f%%", barCells, strings.Repeat("=", int(share*barCells)), 100*share)
	if b.done > 0 {
		left := time.Duration(float64(b.drawn.Sub(b.start)) * (1/share - 1))
		line += fmt.Sprintf(" %v left", left.Round(time.Second))
	}
	fmt.Fprintf(b.out, "\r%-*.*s", barWidth, barWidth, line)
}

// Clear wipes the bar away.
func (b *Bar) Clear() {
	fmt.Fprintf(b.out, "\r%*s\r", barWidth, "")
}

// ProgressLines returns a step function for a log, where a bar would be a mess. It writes a
// line at each tenth of the way.
func ProgressLines(out io.Writer, total int, what string) (step func()) {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		if 10*done/total > 10*(done-1)/total {
			fmt.Fprintf(out, "%d of %d %s\n", done, total, what)
		}
	}
}
