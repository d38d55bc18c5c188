package store

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

func TestEachSampleOfMemoryOpensWhole(t *testing.T) {
	for file, want := range map[string]string{
		"memory-version1.txt":       "[{4x4 [A1-A2 B1-D1] [] []} {8x12 [H12 A10-A12] [] []}]",
		"memory-version1-shots.txt": "[{4x4 [A1-A2] [B2 A1] []} {4x4 [A1-A2] [C3] [D4 D2]} {4x4 [B1-B2] [] [A4]}]",
	} {
		text, _ := os.ReadFile(filepath.Join("testdata", file))
		seen, err := readMemory(bytes.NewReader(text))
		if got := fmt.Sprint(seen); err != nil || got != want {
			t.Fatalf("%s: got %s, %v", file, got, err)
		}
		home := Home(t.TempDir())
		home.Remember(seen)
		if got, _ := os.ReadFile(home.path(memoryFile)); !bytes.Equal(got, text) {
			t.Errorf("%s is written back as\n%s", file, got)
		}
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

func finishedGame() record.Record {
	g := game.New("test", rules.Classic(), game.One)
	g.Concede(game.Concession{Side: game.One})
	return record.Record{Game: g, Players: record.Players{One: record.Player{Kind: record.Human}, Two: record.Player{Kind: record.Computer, Name: "easy"}}}
}

func TestEveryFolderThatASaveChangesIsSynced(t *testing.T) {
	root := t.TempDir()
	var synced []string
	defer func(real func(string) error) { syncFolder = real }(syncFolder)
	syncFolder = func(path string) error {
		below, _ := filepath.Rel(root, path)
		synced = append(synced, filepath.ToSlash(below))
		return nil
	}
	slot, over := Home(filepath.Join(root, "home")).NewSlot(), finishedGame()
	begun := over
	begun.Game = over.Game.After(0)
	for _, step := range []struct {
		record record.Record
		want   string
	}{
		{begun, ". home home/unfinished"},
		{begun, "home/unfinished"},
		{over, "home/unfinished home home/games home/unfinished"},
	} {
		synced = nil
		if err := slot.Save(step.record, true, time.Now()); err != nil || strings.Join(synced, " ") != step.want {
			t.Errorf("synced %q (%v), want %s", synced, err, step.want)
		}
	}
}

func TestManyRunsAtOnceAllAddToTheMemory(t *testing.T) {
	home := Home(t.TempDir())
	var runs sync.WaitGroup
	for n := range 10 {
		runs.Go(func() {
			fleet, _ := placing.Random.Fleet(rules.Classic(), 1, n)
			if err := home.Remember([]ai.Sighting{{Size: rules.Classic().Size, Fleet: fleet}}); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if seen, err := home.Memory(); len(seen) != 10 {
		t.Errorf("%d fleets are stored (%v), want 10", len(seen), err)
	}
}

func TestSweepingDoesNotSpoilAnotherRunsSave(t *testing.T) {
	home := Home(t.TempDir())
	slot := home.NewSlot()
	for range 30 {
		go home.Sweep()
		if err := slot.Save(finishedGame(), true, time.Now()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestMemoryThatWasEditedByHandIsTheSame(t *testing.T) {
	seen, err := readMemory(strings.NewReader("My fleets\n> BATTLESHIP MEMORY 1\n> 4 x 4 a2 - a1, B1–D1 # lucky\n"))
	if got := fmt.Sprint(seen); err != nil || got != "[{4x4 [A1-A2 B1-D1] [] []}]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAFullMemoryKeepsBothSidesShots(t *testing.T) {
	home := Home(t.TempDir())
	var seen []ai.Sighting
	for n := range 120 {
		set, _ := rules.Parse(fmt.Sprint("size=26x", 23+n/30))
		fleet, _ := placing.Random.Fleet(set, 1, n)
		seen = append(seen, ai.Sighting{Size: set.Size, Fleet: fleet, Shots: set.Size.Coords()[n:], Search: set.Size.Coords()})
	}
	if err := home.Remember(seen); err != nil {
		t.Fatal(err)
	}
	if got, err := home.Memory(); err != nil || len(got) != 120 || !slices.Equal(got[119].Shots, seen[119].Shots) || len(got[119].Search) != 26*26 {
		t.Errorf("%d fleets are read back: %v", len(got), err)
	}
}

func TestStoredDataIsForTheUserAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	home := Home(filepath.Join(t.TempDir(), "home"))
	home.NewSlot().Save(finishedGame(), true, time.Now())
	home.Remember(nil)
	home.SetValue(Level, "hard")
	seen := 0
	filepath.Walk(string(home), func(path string, info fs.FileInfo, _ error) error {
		seen++
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return nil
	})
	if seen != 7 {
		t.Errorf("found %d files and folders, want 7", seen)
	}
}
