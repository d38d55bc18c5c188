// Package child starts programs that are not trusted to behave, so that they
// can be stopped together with whatever they started, and their output held in
// bounded memory.
package child

import "sync"

// Tail is a writer that keeps only the last bytes written to it. It is safe for
// concurrent use.
type Tail struct {
	Max int // how many bytes to keep

	mu   sync.Mutex
	kept []byte
}

// Write adds data to what is kept. It never fails.
func (t *Tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data[max(0, len(data)-t.Max):]...)
	if len(t.kept) > 2*t.Max {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-t.Max:]...)
	}
	return len(data), nil
}

// String returns what has been kept.
func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.kept[max(0, len(t.kept)-t.Max):])
}
