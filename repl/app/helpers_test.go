package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// stored returns a set-up with a data folder of its own, and a clock that gains a second at every look.
func stored(t *testing.T, ruleText string) (config app.Config, folder string) {
	t.Helper()
	set, err := rules.Parse(ruleText)
	if err != nil {
		t.Fatal(err)
	}
	folder = filepath.Join(t.TempDir(), "home")
	env := map[string]string{"BATTLESHIP_HOME": folder, "HOME": filepath.Dir(folder)}
	now := time.Date(2026, 3, 14, 9, 30, 0, 0, time.UTC)
	return app.Config{
		Rules:  set,
		Getenv: func(name string) string { return env[name] },
		Now:    func() time.Time { now = now.Add(time.Second); return now },
	}, folder
}

// seeded is stored, for games that are the same every time.
func seeded(t *testing.T, ruleText string) app.Config {
	config, _ := stored(t, ruleText)
	seed := game.Seed(1)
	config.Seed = &seed
	return config
}

// run is one run of the program, with no loop.
type run struct {
	*app.App
	t   *testing.T
	out *strings.Builder
}

func start(t *testing.T, config app.Config) run {
	out := &strings.Builder{}
	config.In, config.Out = strings.NewReader(""), out
	a := app.New(t.Context(), config, nil)
	t.Cleanup(func() { a.Console.Close() })
	return run{App: a, t: t, out: out}
}

func (r run) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// do runs a command, and returns what it prints.
func (r run) do(command func(*app.App, string) error, args string) string {
	r.t.Helper()
	before := r.out.Len()
	r.check(command(r.App, args))
	return r.out.String()[before:]
}

// play makes a move for each line. It also takes "random", "clear", "done" and "resign".
func (r run) play(lines ...string) run {
	r.t.Helper()
	for _, line := range lines {
		switch line {
		case "random":
			r.check(r.Match.Random())
		case "clear":
			r.check(r.Match.Clear())
		case "done":
			r.check(r.Match.Done())
		case "resign":
			r.check(r.Match.Resign())
		default:
			move, err := r.Match.Read(line)
			r.check(err)
			r.check(r.Play(move))
		}
	}
	return r
}

// newGame begins a game, with words such as "salvo hard".
func (r run) newGame(words string) run {
	r.t.Helper()
	r.check(r.NewGame(words))
	return r
}

func (r run) resume(which string) run {
	r.t.Helper()
	r.check(app.Resume(r.App, which))
	return r
}

// leave leaves the game in hand for later.
func (r run) leave() run {
	r.t.Helper()
	_, err := r.LeaveGame()
	r.check(err)
	return r
}

// quit ends the run, and returns all that it has printed.
func (r run) quit() string {
	r.SaveAndLeave()
	return r.out.String()
}

// recordFile writes the record of a game, and returns its path.
func recordFile(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.txt")
	if err := os.WriteFile(path, []byte("battleship record 1\n"+strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// lastShot writes a game that the person wins by firing at B2, and returns its path.
func lastShot(t *testing.T, level string) string {
	return recordFile(t, "rules size=2 fleet=Tug:1", "player 1 human", "player 2 computer "+level,
		"1 place Tug A1", "2 place Tug B2")
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}
