package program_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/internal/program"
)

// run gives a command line to a small program, and returns its exit status and all that it printed.
func run(t *testing.T, line string) (status int, printed string) {
	var out strings.Builder
	var knots int
	var quiet bool
	sail := program.Command{
		Name: "sail", Examples: []string{"sail"},
		Flags: []program.Flag{
			program.Parsed("knots", "N", "how fast", &knots, program.Between(-9, 5000)),
			program.Switch("quiet", "make no noise", &quiet),
		},
		Run: func(context.Context, []string) error {
			fmt.Fprintf(&out, "knots=%d quiet=%t", knots, quiet)
			return nil
		},
	}
	dock := program.Command{
		Name: "dock", Args: "PORT", MinArgs: 1, MaxArgs: 1, Examples: []string{"dock Oslo"},
		Run: func(context.Context, []string) error { return errors.New("the port is full") },
	}
	boat := program.Program{Name: "boat", Default: "sail", Commands: []program.Command{sail, dock}}
	status = boat.Run(t.Context(), strings.Fields(line), &out, &out)
	return status, out.String()
}

func want(t *testing.T, line string, wantStatus int, text string) {
	t.Helper()
	if status, printed := run(t, line); status != wantStatus || !strings.Contains(printed, text) {
		t.Errorf("%q: want status %d and %q, got status %d:\n%s", line, wantStatus, text, status, printed)
	}
}

func TestAFlagMayBeTypedInAnyOrdinaryWay(t *testing.T) {
	for _, line := range []string{"sail --knots 7", "--knots=7", "-knots 7 sail", "--KNOTS 7 Sail", "—knots 7"} {
		want(t, line, 0, "knots=7 quiet=false")
	}
	want(t, "--knots 1,000", 0, "knots=1000")
}

func TestASwitchMayComeBeforeItsCommandAndAValueMayBeginWithAHyphen(t *testing.T) {
	want(t, "--quiet sail --knots -5", 0, "knots=-5 quiet=true")
}

func TestTheVersionNeedsNoArguments(t *testing.T) {
	want(t, "dock --version", 0, "boat ")
}

func TestAFailureExitsWith1(t *testing.T) {
	want(t, "dock Oslo", 1, "boat: the port is full\n")
}

func TestBadUsageExitsWith2AndGivesItsCause(t *testing.T) {
	for line, cause := range map[string]string{
		"--knts 7":          "did you mean --knots?",
		"--knots":           "needs a value",
		"--knots 1,5":       "not a whole number",
		"--quiet=perhaps":   "takes no value",
		"dock Oslo --quiet": "does not go with dock",
		"dokc":              "did you mean dock?",
		"-- dock":           "must come before --",
		"dock":              "needs PORT",
		"dock Oslo Cork":    "one argument too many",
		"--\x1b[2J":         "--?[2j",
		"nonsense":          "run: boat --help",
		"--nonsense":        "run: boat sail --help",
		"dock --nonsense":   "run: boat dock --help",
	} {
		want(t, line, 2, cause)
	}
}

func TestEachShellHasAScriptForTab(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "PowerShell"} {
		want(t, "completion "+shell, 0, strings.ToLower(shell)+" completion")
	}
	want(t, "completion bsh", 2, "did you mean bash?")
}

func TestANameNeedsNoQuotesUnlessItsWordsCouldBeArguments(t *testing.T) {
	for line, want := range map[string]string{
		"--name Bo Lee":                 "Bo Lee []",
		"dock Oslo --name Bo van Lee":   "Bo van Lee [Oslo]",
		"--name Bo Lee dock Oslo":       "Bo Lee [Oslo]",
		"dock --name Bo Oslo":           "Bo [Oslo]",
		"dock --name Bo Lee -- Oslo":    "Bo Lee [Oslo]",
		"dock --name Bo Los Angeles":    "one argument too many",
		"dock Los Angeles --name Bo Li": "one argument too many",
	} {
		var out strings.Builder
		name := ""
		sail := program.Command{
			Name: "sail", Examples: []string{"sail"},
			Flags: []program.Flag{program.WithSpaces(program.Parsed("name", "NAME", "", &name, program.ParseText))},
			Run: func(_ context.Context, args []string) error {
				_, err := fmt.Fprint(&out, name, " ", args)
				return err
			},
		}
		dock := sail
		dock.Name, dock.MaxArgs = "dock", 1
		program.Program{Default: "sail", Commands: []program.Command{sail, dock}}.Run(t.Context(), strings.Fields(line), &out, &out)
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q gives %q, want %q", line, &out, want)
		}
	}
}
