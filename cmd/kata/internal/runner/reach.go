package runner

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Where there is no sandbox, Go is run only if it names nothing by which it could reach a file,
// the network or another program. This file holds that list.

// harmlessPackages may be used freely. Package flag is not among them, nor is os.Args, since a
// flag can tell a test program to write to any file.
var harmlessPackages = strings.Fields(`
	bufio bytes cmp container/heap container/list container/ring context crypto/rand crypto/sha256 embed
	encoding encoding/binary encoding/csv encoding/hex encoding/json errors fmt hash hash/crc32 hash/fnv
	hash/maphash io io/fs iter log log/slog maps math math/big math/bits math/rand math/rand/v2 os/signal path
	regexp runtime slices sort strconv strings sync sync/atomic testing testing/fstest testing/iotest
	testing/synctest text/tabwriter time unicode unicode/utf16 unicode/utf8
	github.com/fatih/color github.com/stretchr/testify/assert github.com/stretchr/testify/require`)

// harmlessNames lists what may be used of some other packages.
var harmlessNames = map[string][]string{
	"os": strings.Fields(`Stdin Stdout Stderr File Pipe Exit Getenv LookupEnv Setenv Unsetenv Signal Interrupt
		Stat IsNotExist IsPathSeparator ErrClosed ErrExist ErrNotExist ErrDeadlineExceeded`),
	"io/ioutil":     {"Discard", "NopCloser", "ReadAll"},
	"path/filepath": {"Base", "Clean", "Dir", "Ext", "IsAbs", "Join", "Separator", "ToSlash"},
	"reflect":       {"DeepEqual"},
	"syscall":       {"EIO", "ENOTDIR", "SIGINT", "SIGTERM"},
}

func isListed(imported string) bool {
	_, isPartly := harmlessNames[imported]
	return isPartly || slices.Contains(harmlessPackages, imported)
}

// reachOf says how a student's files could reach outside. It is empty if they cannot.
func reachOf(s Source) string {
	if strings.Contains(s.Files["go.mod"], "=>") {
		return "go.mod replaces a module"
	}
	module := s.Files.ModulePath()
	isKnown := func(imported string) bool {
		dir, isBelow := strings.CutPrefix(imported+"/", module+"/")
		return isListed(imported) || isBelow && len(s.Files.In(path.Clean(dir))) > 0
	}
	for _, name := range s.Own.Names() {
		if slices.Contains([]string{".s", ".syso"}, path.Ext(name)) {
			return Line(name) + " is not Go"
		}
		if !gosrc.IsGo(name) {
			continue
		}
		file := gosrc.Parse(s.Own[name])
		for _, spec := range file.Imports {
			imported := gosrc.ImportPath(spec)
			_, isPartlyKnown := harmlessNames[imported]
			if !isKnown(imported) || isPartlyKnown && gosrc.ImportName(spec) == "." {
				return Line(name + " imports " + imported)
			}
		}
		if uses := unlistedUses(file, isKnown); len(uses) > 0 {
			return Line(name + " uses " + types.ExprString(uses[0]))
		}
	}
	return ""
}

// unlistedUses finds the names, such as os.Remove, that a file uses and that are not harmless.
func unlistedUses(file *ast.File, isKnown func(imported string) bool) (uses []*ast.SelectorExpr) {
	for node := range ast.Preorder(file) {
		selector, isSelector := node.(*ast.SelectorExpr)
		if !isSelector {
			continue
		}
		qualifier, isQualified := selector.X.(*ast.Ident)
		for _, spec := range file.Imports {
			if !isQualified || qualifier.Name != gosrc.ImportName(spec) {
				continue
			}
			names, isPartlyKnown := harmlessNames[gosrc.ImportPath(spec)]
			if !isKnown(gosrc.ImportPath(spec)) || isPartlyKnown && !slices.Contains(names, selector.Sel.Name) {
				uses = append(uses, selector)
			}
		}
	}
	return uses
}

// trapMark is printed by a trap that WithTraps has set, as it ends the program.
const trapMark = "kata: not without a sandbox"

// WithTraps returns kata's own code, made fit for a student's to call. Where there is no sandbox, each of its
// statements that could reach outside has a trap before it, which ends the program.
func (r *Runner) WithTraps(given gosrc.Files) gosrc.Files {
	if r.WhyNoSandbox() == nil {
		return given
	}
	trap := fmt.Sprintf("if true { println(%q); panic(0) };", trapMark)
	trapped := gosrc.Files{}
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
		trapped[name] = text
	}
	return given.With(trapped)
}

// isPlainIn returns a test of whether kata's own code may use a package with no trap. That is so of the
// listed packages, kata's own, and the few others by which it measures text or keeps count of goroutines.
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
