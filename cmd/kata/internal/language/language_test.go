package language_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
)

func named(names string) gosrc.Files {
	files := gosrc.Files{}
	for name := range strings.FieldsSeq(names) {
		files[name] = "x = 1"
	}
	return files
}

func TestTheGameIsChosenOnlyWhereOneScriptPlainlyIsIt(t *testing.T) {
	for names, want := range map[string]string{
		"battleship.rb lib/board.rb test_board.rb": "[[ruby ./battleship.rb]]",
		"lib/game_runner.rb lib/board.rb":          "[[ruby ./lib/game_runner.rb]]",
		"main.py board.py":                         "[[python3 ./main.py]]",
		"one.js two.js":                            "[]",
	} {
		if got, err := language.GameCommands(named(names)); fmt.Sprint(got.Lines) != want || err != nil {
			t.Errorf("%s: got %v, %v", names, got.Lines, err)
		}
	}
}

func TestACommandFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	for name, text := range map[string]string{
		"TEST": "make\nruby test/*_test.rb", "TEST.txt": "\ufeff# First:\r\nmake \r\n\r\nruby  \"test/a_test.rb\" test/b_test.rb\r\n",
	} {
		got, err := language.TestCommands(named("test/a_test.rb test/b_test.rb").With(gosrc.Files{name: text}))
		if fmt.Sprint(got.Lines) != "[[make] [ruby test/a_test.rb test/b_test.rb]]" || got.Note != "" || err != nil {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAMissingGoModIsNamedForTheImports(t *testing.T) {
	files := gosrc.Files{"main.go": "package main\nimport (\"math/rand\"; \"me/game/rand\")\nfunc main() { rand.X() }", "rand/x.go": "package rand"}
	if got := language.WithGoMod(files).ModulePath(); got != "me/game" {
		t.Errorf("got %q", got)
	}
}
