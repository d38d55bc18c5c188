package home_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/home"
)

func TestTheDataFolderIsFoundFromTheEnvironment(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the usual places differ")
	}
	for want, env := range map[string]map[string]string{
		"mine":                           {"BATTLESHIP_HOME": "mine", "XDG_DATA_HOME": "/data", "HOME": "/me"},
		"/data/battleship":               {"XDG_DATA_HOME": "/data", "HOME": "/me"},
		"/me/.local/share/battleship":    {"HOME": "/me"},
		"/other/.local/share/battleship": {"XDG_DATA_HOME": "relative", "HOME": "/other"},
		"":                               {},
	} {
		if got := home.Folder(func(name string) string { return env[name] }); got != want {
			t.Errorf("%v: got %q, want %q", env, got, want)
		}
	}
}

func TestAProfileIsANameAndNeverAPath(t *testing.T) {
	for _, name := range []string{"", "..", "../bo", `a\b`, "a.", "\x1b[2J", strings.Repeat("a", 21)} {
		if _, err := home.ParseProfile(name); err == nil {
			t.Errorf("%q is taken", name)
		}
	}
}
