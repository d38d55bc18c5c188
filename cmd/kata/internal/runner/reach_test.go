package runner

import (
	"go/ast"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

func TestOnlyGoThatCannotReachOutsideIsHarmless(t *testing.T) {
	for code, want := range map[string]string{
		`import ("bufio"; "os"; "game/ship"); var in = bufio.NewReader(os.Stdin)`: "",
		`import "os"; var remove = os.Remove`:                                     "main.go uses os.Remove",
		`import system "os"; func f() { system.Create("x") }`:                     "main.go uses system.Create",
		`import "o\x73"; func f() { os.Args[1] = "-test.memprofile=x" }`:          "main.go uses os.Args",
		`import . "os"`:   "main.go imports os",
		`import _ "net"`:  "main.go imports net",
		"import `unsafe`": "main.go imports unsafe",
		`import "C"`:      "main.go imports C",
		`import "reflect"; var f = reflect.ValueOf`: "main.go uses reflect.ValueOf",
		`import "game/elsewhere"`:                   "main.go imports game/elsewhere",
	} {
		files := gosrc.Files{"go.mod": "module game", "ship/ship.go": "package ship", "main.go": "package main; " + code}
		if got := reachOf(Source{Files: files, Own: files}); got != want {
			t.Errorf("%s: got %q", code, got)
		}
	}
	for want, files := range map[string]gosrc.Files{
		"call.s is not Go":         {"call.s": "SYSCALL"},
		"go.mod replaces a module": {"go.mod": "module game\nreplace github.com/fatih/color => example.test/other v1.0.0"},
	} {
		if got := reachOf(Source{Files: files, Own: files}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryLessonsAnswerIsHarmless(t *testing.T) {
	for _, l := range course.Lessons() {
		own := course.Reference().Only(l.Owned()).With(l.ReferenceTests())
		if reach := reachOf(Source{Files: course.Reference().With(own), Own: own}); reach != "" {
			t.Error(reach)
		}
	}
}

// Traps go before statements, so a variable such as "var Remove = os.Remove" would get past it.
func TestTheReferenceHandsOutNoWayToReachOutside(t *testing.T) {
	trapped := 0
	for name, text := range course.Reference().Where(gosrc.IsGo) {
		file := gosrc.Parse(text)
		for _, use := range unlistedUses(file, isPlainIn(course.Module)) {
			if statementAround(file, use) != nil {
				trapped++
				continue
			}
			for node := range ast.Preorder(file) {
				v, isValue := node.(*ast.ValueSpec)
				if isValue && v.Pos() <= use.Pos() && use.End() <= v.End() && v.Names[0].IsExported() {
					t.Errorf("%s hands out %s in %s", name, use.Sel, v.Names[0])
				}
			}
		}
	}
	if trapped < 20 {
		t.Errorf("only %d uses were found", trapped)
	}
}
