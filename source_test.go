package battleship_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"board", "ship", "rules", "player", "repl", "cmd"}
	layerOf := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[0]) }
	checked := 0
	fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, _ error) error {
		if !strings.HasSuffix(path, ".go") {
			return nil
		}
		text, _ := fs.ReadFile(os.DirFS("."), path)
		file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			checked++
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/battleship/battleship/")
			thirdParty := !ours && strings.Contains(strings.Split(imported, "/")[0], ".")
			if ours && layerOf(imported) > layerOf(path) {
				t.Errorf("%s imports %s, which is above it", path, imported)
			}
			if thirdParty && !strings.HasPrefix(imported, "golang.org/x/") && layerOf(path) < layerOf("repl") {
				t.Errorf("%s imports %s, but below repl only the standard library and golang.org/x are used", path, imported)
			}
		}
		return nil
	})
	if checked < 100 {
		t.Errorf("only %d imports were checked", checked)
	}
}

func TestAMatchCannotReachTheWholeGame(t *testing.T) {
	paths, _ := fs.Glob(os.DirFS("."), "repl/internal/match/*.go")
	for _, path := range paths {
		text, _ := fs.ReadFile(os.DirFS("."), path)
		for _, way := range []string{"game.Game", "record.Record", "player/table", "internal/archive", "internal/store"} {
			if strings.Contains(string(text), way) && !strings.HasSuffix(path, "_test.go") {
				t.Errorf("%s uses %s", path, way)
			}
		}
	}
	if len(paths) < 5 {
		t.Errorf("only %q were checked", paths)
	}
}

func TestOnlyPackageTtyHasTheTerminalsDescriptorsAndSignals(t *testing.T) {
	checked := 0
	fs.WalkDir(os.DirFS("."), "repl", func(path string, _ fs.DirEntry, _ error) error {
		text, err := fs.ReadFile(os.DirFS("."), path)
		if err != nil || strings.HasPrefix(path, "repl/tty/") || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		if checked++; regexp.MustCompile(`"os/signal"|\.Fd\(\)|os\.Std(in|out|err)[,)]|\(\*os\.File\)`).Match(text) {
			t.Errorf("%s reaches past the terminal that it is given", path)
		}
		return nil
	})
	if checked < 50 {
		t.Errorf("only %d files were checked", checked)
	}
}

func TestTheServersHandlersReachOnlyTheService(t *testing.T) {
	paths, _ := fs.Glob(os.DirFS("."), "cmd/battleshipd/internal/api/*.go")
	for _, path := range paths {
		text, _ := fs.ReadFile(os.DirFS("."), path)
		for _, way := range []string{`internal/store"`, `internal/eventlog"`, `"crypto/`, `battleship/rules"`, `player/ai"`} {
			if strings.Contains(string(text), way) {
				t.Errorf("%s imports %s", path, way)
			}
		}
	}
	if len(paths) < 5 {
		t.Errorf("only %q were checked", paths)
	}
}

func TestTheSourceKeepsToAPlainStyle(t *testing.T) {
	const widest = 120                                            // with a tab as four
	tricks := regexp.MustCompile(`map\[bool\]\w+\{|\w["}]\}\[\w`) // a literal that is indexed in place of an if
	fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, _ error) error {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		text, _ := fs.ReadFile(os.DirFS("."), path)
		for i, line := range strings.Split(string(text), "\n") {
			if utf8.RuneCountInString(strings.ReplaceAll(line, "\t", "    ")) > widest || tricks.MatchString(line) {
				t.Errorf("%s:%d is too wide or too clever", path, i+1)
			}
		}
		return nil
	})
}
