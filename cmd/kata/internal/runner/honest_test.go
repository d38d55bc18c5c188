//go:build unix

package runner_test

import (
	"archive/zip"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

// wantOutput runs some commands in turn, and checks what the last prints.
func wantOutput(t *testing.T, files gosrc.Files, want string, commands ...string) {
	t.Helper()
	katatest.NeedSandbox(t)
	f := katatest.RunFolder(t, katatest.Runner(t), files)
	var ran runner.Result
	for _, command := range commands {
		var err error
		if ran, err = f.Run(t.Context(), runner.Command{Args: strings.Fields(command)}); !ran.Success || ran.Trouble() != "" {
			t.Fatalf("%s: %v, %s %s\n%s", command, err, ran.Status, ran.Trouble(), ran.Output)
		}
	}
	if ran.Output != want {
		t.Errorf("got %q, want %q", ran.Output, want)
	}
}

// Each uses a second file, its language's library, a temporary file and a child process.
func TestOrdinaryProgramsInEachLanguageWork(t *testing.T) {
	t.Parallel()
	for interpreter, c := range map[string]struct {
		files    gosrc.Files
		commands []string
	}{
		"python3": {gosrc.Files{"ship.py": "name = 'Sub'", "game.py": `
import json, random, subprocess, tempfile, unittest, ship
with tempfile.NamedTemporaryFile("w") as f:
    json.dump(ship.name, f); f.flush(); subprocess.run(["cat", f.name])`}, []string{"python3 game.py"}},
		"ruby": {gosrc.Files{"lib/ship.rb": "NAME = 'Sub'", "game.rb": `
require "json"; require "tempfile"; require "minitest"; require_relative "lib/ship"
Tempfile.create { |f| f.write(NAME.to_json); f.flush; system("cat", f.path) }`}, []string{"ruby game.rb"}},
		"node": {gosrc.Files{"ship.js": "exports.name = 'Sub'", "game.js": `
const file = require("fs").mkdtempSync(require("os").tmpdir() + "/") + "/save";
require("fs").writeFileSync(file, JSON.stringify(require("./ship").name));
process.stdout.write(require("child_process").execFileSync("cat", [file]));`}, []string{"node game.js"}},
		"javac": {gosrc.Files{"Ship.java": `class Ship { static String name = "\"Sub\""; }`, "Game.java": `
import java.nio.file.*;
public class Game { public static void main(String[] args) throws Exception {
	Path file = Files.writeString(Files.createTempFile("save", ""), Ship.name);
	new ProcessBuilder("cat", file.toString()).inheritIO().start().waitFor();
} }`}, []string{"javac Game.java", "java Game"}},
		"go": {gosrc.Files{"go.mod": "module game\ngo 1.26\n", "main.go": `package main
import "fmt"
func main() { fmt.Printf("%q", "Sub") }`}, []string{"go build -o game .", "./game", "go run ."}},
		"sh": {gosrc.Files{"play": "#!/bin/sh\nprintf '\"Sub\"' >save 2>/dev/null; cat save"}, []string{"./play"}},
	} {
		t.Run(interpreter, func(t *testing.T) {
			t.Parallel()
			slowtest.Need(t, interpreter)
			wantOutput(t, c.files, `"Sub"`, c.commands...)
		})
	}
}

// As pyenv and rbenv have it, what is on the PATH is a script that reads its own settings.
func TestAnInterpreterInTheUsersHomeWorksAndShowsNoMoreOfIt(t *testing.T) {
	python := katatest.Python(t)
	home := katatest.Folder(t, gosrc.Files{
		"marks.csv": "Ann,40", ".manager/version": "env",
		".manager/shims/python3": "#!/bin/sh\nroot=$(dirname \"$0\")/..\nexec \"$root/$(cat \"$root/version\")/bin/python3\" \"$@\"",
	})
	os.Chmod(filepath.Join(home, ".manager/shims/python3"), 0o755)
	if out, err := exec.Command(python, "-m", "venv", "--without-pip", filepath.Join(home, ".manager/env")).CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	packages, _ := filepath.Glob(filepath.Join(home, ".manager/env/lib/*/site-packages"))
	gosrc.Files{"colours.py": "red = 31"}.Write(packages[0])
	t.Setenv("PATH", filepath.Join(home, ".manager/shims")+":"+os.Getenv("PATH"))
	game := "import colours\ntry: open('" + home + "/marks.csv')\nexcept OSError: print(colours.red)"
	wantOutput(t, gosrc.Files{"game.py": game, "play": "#!/bin/sh\npython3 game.py"}, "31\n", "python3 game.py", "./play")
}

func TestGoTestsMayWriteFilesAndBuildTheirOwnProgram(t *testing.T) {
	t.Parallel()
	r := katatest.Trial(t, katatest.Runner(t), gosrc.Files{
		"go.mod": "module game\ngo 1.26\n", "testdata/want": "Sub",
		"main.go": "package main\nimport \"fmt\"\nfunc main() { fmt.Print(`Sub`) }",
		"main_test.go": `package main
import ("os"; "os/exec"; "path/filepath"; "runtime"; "testing")
func TestGame(t *testing.T) {
	game := filepath.Join(t.TempDir(), "game")
	if out, err := exec.Command("go", "build", "-o", game, ".").CombinedOutput(); err != nil { t.Fatal(err, string(out)) }
	got, _ := exec.Command(game).Output()
	_, file, _, _ := runtime.Caller(0)
	want, err := os.ReadFile(filepath.Join(filepath.Dir(file), "testdata/want"))
	if err != nil || string(got) != string(want) { t.Error(err, got) }
	if err := os.WriteFile("scores.txt", got, 0o644); err != nil { t.Error(err) }
}`}, time.Minute)
	if !r.Green() || len(r.Passed) != 1 || r.Note != "" {
		t.Errorf("%+v", r)
	}
}

func TestARunCannotReachTheBuildCacheThatOthersUse(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	cache, _ := exec.Command("go", "env", "GOCACHE").Output()
	files := gosrc.Files{"go.mod": "module game\ngo 1.26\n", "main.go": "package main\nimport _ \"fmt\"\nfunc main() {}"}
	files["try"] = "#!/bin/sh\nls '" + strings.TrimSpace(string(cache)) + `' >/dev/null 2>&1 && echo listed
for entry in $(find "$(go env GOCACHE)" -type l | head -1); do cat "$entry" >/dev/null && echo shared; done`
	wantOutput(t, files, "shared\n", "./try")
}

func TestAnotherModuleIsFetchedBeforeTheBuild(t *testing.T) {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	file, _ := archive.Create("example.test/dice@v1.0.0/dice.go")
	io.WriteString(file, "package dice\nconst Sides = 6")
	archive.Close()
	proxy := katatest.Folder(t, gosrc.Files{
		"example.test/dice/@v/v1.0.0.zip":  packed.String(),
		"example.test/dice/@v/v1.0.0.mod":  "module example.test/dice\n",
		"example.test/dice/@v/v1.0.0.info": `{"Version": "v1.0.0"}`,
	})
	t.Setenv("GOPROXY", "file://"+proxy)
	t.Setenv("GONOSUMDB", "example.test")
	useEmptyModuleCache := func() {
		t.Setenv("GOMODCACHE", t.TempDir())
		clean := exec.Command("go", "clean", "-modcache")
		clean.Env = os.Environ()
		t.Cleanup(func() { clean.Run() })
	}
	useEmptyModuleCache()
	dir := katatest.Folder(t, gosrc.Files{
		"go.mod":       "module game\ngo 1.26\nrequire example.test/dice v1.0.0\n",
		"game_test.go": "package game\nimport (\"testing\"; \"example.test/dice\")\nfunc TestDice(t *testing.T) { t.Log(dice.Sides) }",
	})
	if out, err := exec.Command("go", "mod", "tidy", "-C", dir).CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	useEmptyModuleCache()
	if r := katatest.Trial(t, katatest.Runner(t), katatest.Snapshot(dir), time.Minute); !r.Green() || len(r.Passed) != 1 {
		t.Errorf("%+v", r)
	}
}

func TestACommandThatIsTypedRunsInACopyOfItsFolder(t *testing.T) {
	t.Parallel()
	katatest.NeedSandbox(t)
	files := gosrc.Files{"game/play": "cat .hidden/a large \"$1\" | wc -c >scores; cat scores", "game/.hidden/a": "x",
		"game/large": strings.Repeat("x", 2<<20), "named": "x"}
	dir := katatest.Folder(t, files)
	f, c, err := katatest.Runner(t).AsTyped(filepath.Join(dir, "game"), []string{"sh", "play", "../named"})
	if err != nil {
		t.Fatal(err)
	}
	ran, err := f.Run(t.Context(), c)
	if strings.TrimSpace(ran.Output) != "2097154" || !maps.Equal(katatest.Snapshot(dir), files) {
		t.Errorf("%v: %s", err, ran.Output)
	}
}
