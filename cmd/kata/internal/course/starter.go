package course

import (
	"go/ast"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Starter returns a lesson's files as a student first finds them: the types and
// the doc comments, with functions that return zero values. Private functions
// are left out, unless the lesson names them or the rest of the package calls them.
func (l Lesson) Starter() gosrc.Files {
	return maps.Clone(starters(l))
}

var starters = OncePerLesson(Lesson.makeStarter)

func (l Lesson) makeStarter() gosrc.Files {
	given := Reference().In(l.Dir).Where(func(name string) bool { return !slices.Contains(l.Owned(), name) })
	starter := gosrc.Files{}
	for name, text := range Reference().Only(l.Owned()) {
		starter[name] = gosrc.Tidy(withoutUnusedImports(l.stubOut(text, given)))
	}
	return starter
}

// stubOut empties the functions that a student must write, and drops the rest.
func (l Lesson) stubOut(text string, given gosrc.Files) string {
	instructions := l.Text()
	for _, fn := range slices.Backward(gosrc.FunctionsIn(text)) {
		from, to := gosrc.Span(fn)
		if fn.Name.IsExported() || isCalled(fn, given) || strings.Contains(instructions, "`"+fn.Name.Name+"`") {
			body, _ := gosrc.Span(fn.Body)
			text = text[:body] + "{\n" + returnZeros(fn) + "}" + text[to:]
			continue
		}
		if fn.Doc != nil {
			from, _ = gosrc.Span(fn.Doc)
		}
		text = text[:from] + text[to:]
	}
	return text
}

func isCalled(fn *ast.FuncDecl, files gosrc.Files) bool {
	call := regexp.MustCompile(`\b` + fn.Name.Name + `\(`)
	return slices.ContainsFunc(files.Names(), func(name string) bool { return call.MatchString(files[name]) })
}

func returnZeros(fn *ast.FuncDecl) string {
	var zeros []string
	for _, typ := range gosrc.TypesOf(fn.Type.Results) {
		zeros = append(zeros, zeroOf(typ))
	}
	if len(zeros) == 0 {
		return ""
	}
	return "return " + strings.Join(zeros, ", ") + "\n"
}

func zeroOf(typ string) string {
	switch {
	case typ == "bool":
		return "false"
	case typ == "string":
		return `""`
	case typ == "error", strings.HasPrefix(typ, "*"), strings.HasPrefix(typ, "[]"):
		return "nil"
	}
	for _, text := range Reference() {
		if strings.Contains(text, "type "+gosrc.BareName(typ)+" struct") {
			return typ + "{}"
		}
	}
	return "0"
}

func withoutUnusedImports(text string) string {
	file := gosrc.Parse(text)
	used := gosrc.Qualifiers(text)
	block := ""
	for _, spec := range file.Imports {
		if used[gosrc.ImportName(spec)] {
			block += spec.Path.Value + "\n"
		}
	}
	if block != "" {
		block = "import (\n" + block + ")"
	}
	if len(file.Decls) == 0 || !gosrc.IsImport(file.Decls[0]) {
		return text
	}
	from, to := gosrc.Span(file.Decls[0])
	return text[:from] + block + text[to:]
}

// IsStub reports whether a file is still a starter, of any version of the
// course: it parses, and its functions do nothing but return zero values.
func IsStub(text string) bool {
	stubs := stubsIn(text)
	return len(stubs) > 0 && len(stubs) == len(gosrc.FunctionsIn(text))
}

var zeroBody = regexp.MustCompile(`^\{\s*(return( (nil|false|0|""|[\w.]+\{\}),?)+)?\s*\}$`)

// stubsIn names the functions of a file that do nothing but return zero values.
func stubsIn(text string) (names []string) {
	if !gosrc.Parses(text) {
		return nil
	}
	for _, fn := range gosrc.FunctionsIn(text) {
		if fn.Body == nil {
			continue
		}
		if from, to := gosrc.Span(fn.Body); zeroBody.MatchString(text[from:to]) {
			names = append(names, gosrc.FullName(fn))
		}
	}
	return names
}

// Skipped lists the lessons that this one needs, and in which a workspace still has an empty function.
func (l Lesson) Skipped(work gosrc.Files) (skipped []Lesson) {
	for _, number := range l.Needs {
		earlier := Lessons()[number-1]
		if slices.ContainsFunc(earlier.Owned(), func(name string) bool { return len(stubsIn(work[name])) > 0 }) {
			skipped = append(skipped, earlier)
		}
	}
	return skipped
}

// Helpers returns what a student added to a lesson's files, beyond the starter, as
// files of their own. Other code of the student's may need it when the lesson's
// files are replaced.
func (l Lesson) Helpers(work gosrc.Files) gosrc.Files {
	starter := l.Starter().Declared()
	inStarter := func(d gosrc.Declaration) bool {
		return slices.ContainsFunc(d.Names, func(name string) bool { return slices.Contains(starter, name) })
	}
	helpers := gosrc.Files{}
	for name, text := range work.Only(l.Owned()) {
		if gosrc.Parses(text) {
			helpers[strings.TrimSuffix(name, ".go")+"_helpers.go"] = gosrc.WithoutDeclarations(text, inStarter)
		}
	}
	return helpers
}
