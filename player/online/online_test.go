package online_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/battleship/battleship/player/online"
)

func TestRetryTriesAgainOnlyWhileTheServerIsUnreachable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // in which the pauses take no real time
		errRefused := errors.New("refused")
		answers := []error{online.ErrUnreachable, fmt.Errorf("%w: timeout", online.ErrUnreachable), errRefused, nil}
		calls, notes := 0, 0
		err := online.Retry(t.Context(), func(error) { notes++ }, func() error {
			calls++
			return answers[calls-1]
		})
		if err != errRefused || calls != 3 || notes != 2 {
			t.Errorf("got %v, after %d calls and %d notes", err, calls, notes)
		}
	})
}

func TestRetryGivesUpWhenTheContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := online.Retry(ctx, func(error) {}, func() error { return online.ErrUnreachable })
	if err != online.ErrUnreachable {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheListedPhrasesHaveText(t *testing.T) {
	for _, phrase := range online.Phrases() {
		if phrase.Text() == "" {
			t.Errorf("%s has no text", phrase)
		}
	}
	if text := online.Phrase("rude").Text(); text != "" {
		t.Errorf("a phrase that is not listed says %q", text)
	}
}
