package runner

import (
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
)

func TestOnlySleepThatLastsIsAPause(t *testing.T) {
	var busy, asleep pauses
	for range 10 {
		busy.note(sandbox.Working)
		busy.note(sandbox.Reading)
		asleep.note(sandbox.Polling)
	}
	if busy.total != 0 || asleep.total != 9*measureEvery {
		t.Errorf("a busy program has paused for %v, and a sleeping one for %v", busy.total, asleep.total)
	}
}

func TestWordsThatHaveBeenAPromptNeedLessSilence(t *testing.T) {
	var m Manner
	m.endings.Store(endingOf([]byte("A1: miss\nfire> ")), true)
	known, other := m.silenceAfter([]byte("B2: hit\nfire> \n")), m.silenceAfter([]byte("fire> \nSaving..."))
	if 5*known > other {
		t.Errorf("it waits for %v at a known prompt, and for %v at other words", known, other)
	}
}
