package battleship_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship"
)

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"board", "ship", "rules", "player", "repl", "cmd"}
	layerOf := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[0]) }
	checked := 0
	fs.WalkDir(battleship.Source(), ".", func(path string, _ fs.DirEntry, _ error) error {
		if !strings.HasSuffix(path, ".go") {
			return nil
		}
		text, _ := fs.ReadFile(battleship.Source(), path)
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
				t.Errorf("%s imports %s, but only repl may go beyond the standard library", path, imported)
			}
		}
		return nil
	})
	if checked < 100 {
		t.Errorf("only %d imports were checked", checked)
	}
}
