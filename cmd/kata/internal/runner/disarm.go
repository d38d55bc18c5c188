package runner

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// disarmedMark is printed by code that has been disarmed, as it ends the program.
const disarmedMark = "kata: not without a sandbox"

// Disarmed returns kata's own code, made fit for a student's to call. Where there is no sandbox,
// each of its statements that could reach outside ends the program instead.
func (r *Runner) Disarmed(given gosrc.Files) gosrc.Files {
	if r.Lack() == nil {
		return given
	}
	trap := fmt.Sprintf("if true { println(%q); panic(0) };", disarmedMark)
	disarmed := gosrc.Files{}
	for name, text := range given.Where(gosrc.IsGo) {
		file := gosrc.Parse(text)
		var starts []int
		for _, use := range unlistedUses(file, isPlainIn(given.ModulePath())) {
			if statement := statementAround(file, use); statement != nil {
				start, _ := gosrc.Span(statement)
				starts = append(starts, start)
			}
		}
		slices.Sort(starts)
		for _, start := range slices.Backward(slices.Compact(starts)) {
			text = text[:start] + trap + text[start:]
		}
		disarmed[name] = text
	}
	return given.With(disarmed)
}

// isPlainIn knows the listed packages, kata's own, and the few others by which its own measure
// text or keep count of goroutines.
func isPlainIn(module string) func(imported string) bool {
	starts := []string{module + "/", "golang.org/x/text/", "golang.org/x/sync/", "github.com/charmbracelet/x/ansi"}
	return func(imported string) bool {
		hasStart := func(start string) bool { return strings.HasPrefix(imported, start) }
		return isListed(imported) || slices.ContainsFunc(starts, hasStart)
	}
}

// statementAround returns the innermost statement that holds a node, if any does.
func statementAround(file *ast.File, inner ast.Node) (found ast.Stmt) {
	for node := range ast.Preorder(file) {
		for _, statement := range gosrc.StatementsIn(node) {
			if statement.Pos() <= inner.Pos() && inner.End() <= statement.End() {
				found = statement
			}
		}
	}
	return found
}
