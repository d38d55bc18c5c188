package term

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strings"
	"testing"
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
	if _, err := newPlain(endless{}, io.Discard, true).ReadLine(context.Background(), ""); err != tooLong {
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
