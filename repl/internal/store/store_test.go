package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

func TestLocate(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the usual places differ")
	}
	for want, env := range map[Home]map[string]string{
		"mine":                           {"BATTLESHIP_HOME": "mine", "XDG_DATA_HOME": "/data", "HOME": "/me"},
		"/data/battleship":               {"XDG_DATA_HOME": "/data", "HOME": "/me"},
		"/me/.local/share/battleship":    {"HOME": "/me"},
		"/other/.local/share/battleship": {"XDG_DATA_HOME": "relative", "HOME": "/other"},
		"":                               {},
	} {
		if got := Locate(func(name string) string { return env[name] }); got != want {
			t.Errorf("%v: got %q, want %q", env, got, want)
		}
	}
}

func TestMemoryVersion1OpensWhole(t *testing.T) {
	want, _ := os.ReadFile("testdata/memory-version1.txt")
	seen, err := readMemory(bytes.NewReader(want))
	if got := fmt.Sprint(seen); err != nil || got != "[{4x4 [A1-A2 B1-D1]} {8x12 [H12 A10-A12]}]" {
		t.Fatalf("got %s, %v", got, err)
	}
	home := Home(t.TempDir())
	home.Remember(seen)
	if got, _ := os.ReadFile(home.path(memoryFile)); !bytes.Equal(got, want) {
		t.Errorf("written back as\n%s", got)
	}
}

func TestAFailedWriteLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "game.txt")
	os.MkdirAll(filepath.Join(path, "in the way"), 0o700)
	err := Replace(path, []byte("text"), 0o600)
	if entries, _ := os.ReadDir(folder); err == nil || !strings.Contains(err.Error(), path) || len(entries) != 1 {
		t.Errorf("got %v, leaving %v", err, entries)
	}
}

func FuzzMemory(f *testing.F) {
	f.Add("battleship memory 1\n4x4 A1-A2 B1-D1\n4 d4")
	f.Fuzz(func(t *testing.T, text string) {
		seen, _ := readMemory(strings.NewReader(text))
		set, _ := rules.Named("beginner")
		if volley, err := ai.New(ai.Expert, 1, ai.Habits{Seen: seen}).Aim(game.View{Rules: set, Side: game.One, Due: 1}); err != nil || !set.Size.Contains(volley[0]) {
			t.Errorf("after reading %q, expert aims at %v, %v", text, volley, err)
		}
	})
}
