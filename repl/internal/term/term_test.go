package term

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chzyer/readline"
)

func TestCompleteWord(t *testing.T) {
	words := func([]string) []string { return []string{"resign", "resume", "review", "Cruiser", "Крейсер"} }
	tests := []struct {
		typed, want string
		listed      []string
	}{
		{typed: "rev", want: "review "},
		{typed: "help REV", want: "help review "},
		{typed: "cr", want: "Cruiser "},
		{typed: "кр", want: "Крейсер "},
		{typed: "R", want: "re"},
		{typed: "res", want: "res", listed: []string{"resign", "resume"}},
		{typed: "z", want: "z"},
	}
	for _, test := range tests {
		if got, listed := completeWord(test.typed, words); got != test.want || !slices.Equal(listed, test.listed) {
			t.Errorf("%q: got %q and %q", test.typed, got, listed)
		}
	}
}

type endless struct{}

func (endless) Read(buffer []byte) (int, error) { return len(buffer), nil }

func TestALineThatNeverEndsIsStillRefused(t *testing.T) {
	if _, err := Open(t.Context(), Options{In: endless{}, Out: io.Discard}).ReadLine(t.Context(), "", nil); err != tooLong {
		t.Errorf("got %v, want %v", err, tooLong)
	}
}

func FuzzKeyboard(f *testing.F) {
	f.Add("a\x1b[3~\x1b[1;5D\x00\x14\x1b]0;x\a\xff\r\n" + strings.Repeat("é", 40))
	f.Fuzz(func(t *testing.T, typed string) {
		k := keyboard{in: bufio.NewReader(strings.NewReader(typed))}
		for range len(typed) + 1 {
			key, err := k.next()
			if err != nil {
				return
			}
			if slices.ContainsFunc(append(key.text, key.code), func(r rune) bool { return strings.ContainsRune("\x00\x14\x1b\u009b", r) }) {
				t.Fatalf("%q gives readline %+v", typed, key)
			}
		}
		t.Errorf("%q gives more keys than bytes", typed)
	})
}

func TestALivePipeIsAnsweredAtOnceAndNewsLosesNothingFromIt(t *testing.T) {
	in, typing := io.Pipe()
	defer typing.Close()
	lines := Open(t.Context(), Options{In: in, Out: io.Discard})
	go io.WriteString(typing, "p\n")
	if line, err := lines.ReadLine(t.Context(), "", nil); line != "p" || err != nil {
		t.Fatalf("got %q, %v", line, err)
	}
	news := make(chan struct{})
	go func() { io.WriteString(typing, "b"); close(news) }()
	if _, err := lines.ReadLine(t.Context(), "", news); err != ErrInterrupted {
		t.Fatalf("got %v, want %v", err, ErrInterrupted)
	}
	go io.WriteString(typing, "5\n")
	if line, err := lines.ReadLine(t.Context(), "", nil); line != "b5" || err != nil {
		t.Errorf("got %q, %v", line, err)
	}
}

func TestAKeyDoesItsJobOrNothing(t *testing.T) {
	for typed, want := range map[string]rune{
		"\x1bOd":        readline.MetaBackward,
		"\x1bOc":        readline.MetaForward,
		"\x1bOM":        readline.CharEnter,
		"\x1bOu":        '5',
		"\x1b[1;2D":     readline.CharBackward,
		"\x1b[3;5~":     keyDelete,
		"\x1b[13u":      readline.CharEnter,
		"\x1b[13;2u":    readline.CharEnter,
		"\x1b[127u":     readline.CharBackspace,
		"\x1b[97u":      'a',
		"\x1b[99;5u":    readline.CharInterrupt,
		"\x1b[98;3u":    readline.MetaBackward,
		"\x1b[27u":      keyNone,
		"\x1b[57441;2u": keyNone,
		"\x1b[G":        keyNone,
		"\x1b[[A":       keyNone,
		"\x1b[2$":       keyNone,
		"\x1b[11^":      keyNone,
		"\x1b[<0;1;1m":  keyNone,
		"\x1bc":         keyNone,
		"\x1b]":         keyNone,
		"\x1b(":         keyNone,
		"\x1bé":         keyNone,
		"\x1b[41m":      controlMark,
	} {
		k := keyboard{in: bufio.NewReader(strings.NewReader(typed + "x"))}
		got, _ := k.next()
		if next, _ := k.next(); got.code != want || next.code != 'x' {
			t.Errorf("%q gives %d and then %q, want %d and then 'x'", typed, got.code, next.code, want)
		}
	}
}

func TestAReportThatArrivesInTwoPartsIsNotTyped(t *testing.T) {
	const click = "\x1b[<0;12;5M"
	for cut := 1; cut < len(click); cut++ {
		if got := keysOf(t, click[:cut], click[cut:]); got[0].gesture != (Gesture{Kind: Click, Row: 4, Column: 11}) || len(got) != 1 {
			t.Errorf("cut after %q: %+v", click[:cut], got)
		}
	}
}

func TestWhatIsTypedAWhileAfterEscIsTyped(t *testing.T) {
	for _, first := range []string{"\x1b", "\x1b[", "\x1bO"} {
		if got := keysOf(t, first, "b", "5"); len(got) != 3 || got[1].code != 'b' || got[2].code != '5' {
			t.Errorf("after %q: %+v", first, got)
		}
	}
}

// keysOf returns the keys in some parts that arrive 300 ms apart.
func keysOf(t *testing.T, parts ...string) (keys []key) {
	synctest.Test(t, func(*testing.T) {
		in, typing := io.Pipe()
		go func() {
			defer typing.Close()
			for _, part := range parts {
				io.WriteString(typing, part)
				time.Sleep(300 * time.Millisecond)
			}
		}()
		k := keyboard{in: bufio.NewReader(in)}
		for next, err := k.next(); err == nil; next, err = k.next() {
			if next.gesture.Kind != Escape { // which is reported at once, in case nothing follows
				keys = append(keys, next)
			}
		}
	})
	return keys
}
