package runner

import (
	"fmt"
	"go/ast"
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
		ErrClosed ErrExist ErrNotExist ErrDeadlineExceeded`),
	"io/ioutil":     {"Discard", "NopCloser", "ReadAll"},
	"path/filepath": {"Base", "Clean", "Dir", "Ext", "IsAbs", "Join", "ToSlash"},
	"reflect":       {"DeepEqual"},
	"syscall":       {"SIGINT", "SIGTERM"},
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
			if _, isPartlyKnown := harmlessNames[imported]; !isKnown(imported) || isPartlyKnown && isDotted(spec) {
				return Line(name + " imports " + imported)
			}
		}
		if used := unlistedName(file, file, isKnown); used != "" {
			return Line(name + " uses " + used)
		}
	}
	return ""
}

func isDotted(spec *ast.ImportSpec) bool {
	return gosrc.ImportName(spec) == "."
}

// unlistedName returns a name such as os.Remove that some part of a file uses, if there is one.
func unlistedName(file *ast.File, part ast.Node, isKnown func(imported string) bool) (used string) {
	ast.Inspect(part, func(node ast.Node) bool {
		selector, isSelector := node.(*ast.SelectorExpr)
		if !isSelector {
			return used == ""
		}
		qualifier, _ := selector.X.(*ast.Ident)
		for _, spec := range file.Imports {
			if qualifier == nil || qualifier.Name != gosrc.ImportName(spec) {
				continue
			}
			imported := gosrc.ImportPath(spec)
			names, isPartlyKnown := harmlessNames[imported]
			if !isKnown(imported) || isPartlyKnown && !slices.Contains(names, selector.Sel.Name) {
				used = imported + "." + selector.Sel.Name
			}
		}
		return used == ""
	})
	return used
}

// disarmedMark is printed by a function that has been disarmed.
const disarmedMark = "kata: not without a sandbox"

// Disarmed returns kata's own code, made fit for a student's to call. Where there is no sandbox,
// each of its functions that could reach outside ends the program instead.
func (r *Runner) Disarmed(given gosrc.Files) gosrc.Files {
	if r.Lack() == nil {
		return given
	}
	isKnown := func(imported string) bool { return isPlain(imported, given.ModulePath()) }
	disarmed := gosrc.Files{}
	for name, text := range given.Where(gosrc.IsGo) {
		file := gosrc.Parse(text)
		for _, decl := range slices.Backward(file.Decls) {
			if fn, isFunction := decl.(*ast.FuncDecl); isFunction && unlistedName(file, fn.Body, isKnown) != "" {
				start, _ := gosrc.Span(fn.Body)
				text = text[:start+1] + fmt.Sprintf("if true { println(%q); panic(0) };", disarmedMark) + text[start+1:]
			}
		}
		disarmed[name] = text
	}
	return given.With(disarmed)
}

// isPlain is isListed, and also true of a package of kata's own code, and of the few others by
// which that code measures text or keeps count of goroutines.
func isPlain(imported, module string) bool {
	starts := []string{module + "/", "golang.org/x/text/", "golang.org/x/sync/", "github.com/charmbracelet/x/ansi"}
	hasStart := func(start string) bool { return strings.HasPrefix(imported, start) }
	return isListed(imported) || slices.ContainsFunc(starts, hasStart)
}
