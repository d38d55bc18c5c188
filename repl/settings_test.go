package repl_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/rules"
)

// withSample returns a set-up with no flags, whose data folder is a copy of one in testdata.
func withSample(t *testing.T, name string) repl.Config {
	t.Helper()
	config, folder := stored(t, "classic")
	config.Rules, config.Seed = rules.Set{}, nil
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	return config
}

func TestStoredChoicesAndDailyResultsOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, withSample(t, "settings1"), 80, 24).shows("against hard", "still to play; 2 days running")
		p.press("p\rr\r").shows("Fire 3 shots")
	})
}

func TestAStoredNoFullscreenOpensAsATranscript(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		open(t, withSample(t, "settings2"), 80, 40).shows("p, play").hides("► play")
	})
}

func TestAStoredNoAnimationShowsTheReplyAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, withSample(t, "settings2"), 80, 24).press("fullscreen on\r").shows("► play")
		p.press("p\rr\r").tap("a1\r").shows("Computer fires")
	})
}

// When fullscreen had to be asked for, that choice was kept as an empty file named fullscreen.
func TestADataFolderThatChoseFullscreenStillOpensInIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := withSample(t, "settings1")
		if err := os.WriteFile(filepath.Join(config.Getenv("BATTLESHIP_HOME"), "fullscreen"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		open(t, config, 80, 24).shows("► play").hides("p, play")
	})
}
