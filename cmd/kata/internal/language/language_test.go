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

func TestALineThatNeedsAShellIsGivenOne(t *testing.T) {
	for line, want := range map[string]string{
		"cd lib && ruby game.rb":   `["sh" "-c" "cd lib && ruby game.rb"]`,
		"cd lib; ruby game.rb":     `["sh" "-c" "cd lib; ruby game.rb"]`,
		"gcc game.c && ./a.out":    `["sh" "-c" "gcc game.c && ./a.out"]`,
		`ruby -e "require 'a'; b"`: `["ruby" "-e" "require 'a'; b"]`,
	} {
		if got, err := language.GameCommands(gosrc.Files{"RUN": line}); fmt.Sprintf("%q", got.Last()) != want {
			t.Errorf("%s: got %q, %v", line, got.Last(), err)
		}
	}
}

func TestAMissingGoModIsNamedForTheImports(t *testing.T) {
	files := gosrc.Files{"main.go": "package main\nimport (\"math/rand\"; \"me/game/rand\")\nfunc main() { rand.X() }", "rand/x.go": "package rand"}
	if got := language.WithGoMod(files).ModulePath(); got != "me/game" {
		t.Errorf("got %q", got)
	}
}

func TestAnAbandonedFileDoesNotHideTheGame(t *testing.T) {
	game := gosrc.Files{"lib/game.rb": "require_relative 'board'\nclass Game; end", "lib/board.rb": strings.Repeat("x = 1\n", 20)}
	const start = "require './lib/game'\nGame.new.start"
	for want, files := range map[string]gosrc.Files{
		"lib/start.rb":         {"lib/start.rb": start, "notes.rb": "x = 1"},
		"battleship.rb":        {"battleship.rb": start, "runner.rb": "# require './lib/game'"},
		"battleship_runner.rb": {"battleship_runner.rb": start, "old_runner.rb": "require './lib/board'"},
		"go.rb":                {"go.rb": "require './spec/spec_helper'\nGame.new.start", "spec/spec_helper.rb": "require './lib/game'"},
		"runner.rb":            {"runner.rb": start, "lib/game.rb": "require_relative 'board'; load './runner.rb'", "lib/unused.rb": "require './lib/game'"},
		"lib/runner.rb":        {"lib/runner.rb": start, "scratch.rb": start},
	} {
		if got, _ := language.GameCommands(game.With(files)); fmt.Sprint(got.Lines) != "[[ruby ./"+want+"]]" {
			t.Errorf("got %v, want %s", got.Lines, want)
		}
	}
}

func TestOnlyWhatTheGameOrTheTestsLoadIsInUse(t *testing.T) {
	files := named("game/board.py game/__init__.py ship.py notes.py Tool.java").With(gosrc.Files{
		"test_ship.py": "import ship", "RUN": "python3 main.py",
	})
	const all = "[Tool.java game/__init__.py game/board.py main.py notes.py ship.py]"
	for main, want := range map[string]string{
		"# import notes\nnotes = 1":            "[Tool.java main.py ship.py]",
		"from game import (\n  board,\n)":      strings.Replace(all, " notes.py", "", 1),
		"importlib.import_module(sys.argv[1])": all,
	} {
		files["main.py"] = main
		game, _ := language.GameCommands(files)
		if got := fmt.Sprint(language.InUse(files, game).Names()); got != want {
			t.Errorf("%q: got %s", main, got)
		}
	}
	if got := fmt.Sprint(language.InUse(files, language.Commands{Lines: [][]string{{"make", "play"}}}).Names()); got != all {
		t.Errorf("with no telling where it starts, got %s", got)
	}
}
