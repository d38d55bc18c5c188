package bot

import (
	"sync"
	"time"
)

// slice is the most time that is charged in one go.
const slice = 50 * time.Millisecond

// deadline calls a function once some time has run out. Time for which the referee
// itself was stopped, as by Ctrl-Z, is not charged: the time is spent in slices,
// and a slice that ends far too late is given again.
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
	d.timer = time.AfterFunc(time.Hour, d.endSlice)
	d.timer.Stop()
	return d
}

func (d *deadline) start(limit time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.left = limit
	d.running = true
	d.beginSlice()
}

// stop reports whether there was still time.
func (d *deadline) stop() (inTime bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.timer.Stop()
	d.running = false
	return d.left > 0
}

func (d *deadline) beginSlice() {
	d.since = time.Now()
	d.timer.Reset(min(d.left, slice))
}

func (d *deadline) endSlice() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.running {
		return
	}
	if took := time.Since(d.since); took < min(d.left, slice)+slice {
		d.left -= took
	}
	if d.left > 0 {
		d.beginSlice()
		return
	}
	d.running = false
	d.expire()
}
