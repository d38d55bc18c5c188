package project

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

// A sample that could never pass would take away the marks of all work that fails.
func TestEachSampleIsGood(t *testing.T) {
	slowtest.Only(t)
	p := project{runner: katatest.Runner(t)}
	if err := proveGo(t.Context(), p.runner); err != nil {
		t.Error(err)
	}
	for _, s := range samples {
		t.Run(s.command, func(t *testing.T) {
			args := strings.Fields(s.command)
			if _, err := exec.LookPath(args[0]); err != nil {
				t.Skip(err)
			}
			if args[len(args)-1] == "pytest" && exec.Command(args[0], append(args[1:], "--version")...).Run() != nil {
				t.Skip("it is not installed")
			}
			if err := p.prove(t.Context(), gosrc.Files{s.file: s.text}, args, "it fails"); err != nil {
				t.Error(err)
			}
		})
	}
}
