package term

import (
	"context"
	"errors"
	"io"
)

// pendingRead lets a caller walk away from a read, which cannot itself be
// interrupted, and come back for its result later. Nothing is read unasked.
type pendingRead[T any] struct {
	done chan readResult[T] // nil unless a read is under way
}

type readResult[T any] struct {
	value T
	err   error
}

var errChanged = errors.New("the window has changed")

// await returns the result of read, or of the read that is already under way. It gives up with
// io.EOF when ctx ends, with ErrInterrupted when there is news, and with errChanged.
func (p *pendingRead[T]) await(
	ctx context.Context, news <-chan struct{}, changed <-chan struct{}, read func() (T, error),
) (T, error) {
	var nothing T
	if ctx.Err() != nil {
		return nothing, io.EOF
	}
	if p.done == nil {
		done := make(chan readResult[T], 1)
		go func() {
			value, err := read()
			done <- readResult[T]{value, err}
		}()
		p.done = done
	}
	select {
	case result := <-p.done:
		p.done = nil
		return result.value, result.err
	case <-news:
		return nothing, ErrInterrupted
	case <-changed:
		return nothing, errChanged
	case <-ctx.Done():
		return nothing, io.EOF
	}
}
