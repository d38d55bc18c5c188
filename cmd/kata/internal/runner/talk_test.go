//go:build unix

package runner_test

import (
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

const nodeGame = `const lines = require("readline").createInterface(process.stdin, process.stdout)
const ask = () => lines.question("go> ", x => {
	console.log(x + "!")
	setTimeout(() => { for (let i = 1; i <= 30000; i++) console.log(String(i)); ask() }, 300)
})
ask()`

func talkTo(t *testing.T, command ...string) *runner.Talk {
	folder, c, err := katatest.Runner(t).AsTyped(katatest.Folder(t, gosrc.Files{"game.js": nodeGame}), command)
	if err != nil {
		t.Fatal(err)
	}
	c.Seed = 1
	talk, err := folder.Talk(t.Context(), c, new(runner.Manner))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(talk.Close)
	return talk
}

func TestEachAnswerBelongsToItsLineHoweverSlowOrLong(t *testing.T) {
	slowtest.Only(t)
	for name, command := range map[string][]string{
		"sh":   {"sh", "-c", `test -t 0 && printf 'go> '; while read x; do echo "$x"!; sleep 0.3; seq 30000; printf 'go> '; done`},
		"node": {"node", "game.js"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			slowtest.Need(t, name)
			talk := talkTo(t, command...)
			if greeting := talk.Listen(time.Minute); greeting.Text != "go> " || greeting.Ended != nil {
				t.Fatalf("%+v", greeting)
			}
			for _, line := range []string{"one", "two"} {
				got := talk.Type(line, time.Minute).Text
				if !strings.HasPrefix(got, line+"!\n1\n") || !strings.HasSuffix(got, "\n30000\ngo> ") {
					t.Fatalf("%d bytes, which begin %.40q", len(got), got)
				}
			}
			if last := talk.EndInput(time.Minute); last.Ended == nil || !last.Ended.Success {
				t.Errorf("%+v", last)
			}
		})
	}
}

func TestAHangBelongsToTheLineThatCausedIt(t *testing.T) {
	talk := talkTo(t, "sh", "-c", "echo hello; read x; echo thinking; while :; do :; done")
	talk.Listen(time.Minute)
	a := talk.Type("", 100*time.Millisecond)
	if a.Text != "thinking\n" || a.Ended == nil || a.Ended.Stopped != runner.TimeLimit {
		t.Errorf("%+v", a)
	}
}
