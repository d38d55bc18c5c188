package course

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
)

// A lesson's bugs are in bugs/NN-slug.go.txt. Each is a function with the name
// and signature of the one that it stands in for, under a comment that says what
// goes wrong. It reaches the real function by the name "correct":
//
//	// a ship's length is one too short
//	func (s Ship) Length() int {
//		return s.correct() - 1
//	}
//
// So a bug depends on a function's signature, and on nothing in its body.

// BugVariable is the environment variable that switches one bug on, by its
// number, in a program built from Bugged.
const BugVariable = "KATA_BUG"

// Bug is a mistake that a lesson's tests should catch.
type Bug struct {
	Number    int    // from 1
	Behaviour string // what goes wrong, in words that give away no test
}

// Bugs lists the lesson's bugs.
func (l Lesson) Bugs() (bugs []Bug) {
	for i, fn := range functions(l.bugSource()) {
		bugs = append(bugs, Bug{Number: i + 1, Behaviour: strings.Join(strings.Fields(fn.Doc.Text()), " ")})
	}
	return bugs
}

// Bugged returns the lesson's reference code with all of its bugs built in. They
// are off until BugVariable names one.
func (l Lesson) Bugged() (Files, error) {
	return l.plant(Reference().Only(l.Owned()))
}

func (l Lesson) bugSource() string {
	data, _ := texts.ReadFile(fmt.Sprintf("bugs/%02d-%s.go.txt", l.Number, l.Slug))
	return string(data)
}

// plant moves each function that has bugs aside, and gives its name to one that
// calls either a bug or the real thing.
func (l Lesson) plant(code Files) (Files, error) {
	source := l.bugSource()
	bugs := functions(source)
	active := fmt.Sprintf("kataBugOfLesson%d", l.Number)

	first, _ := span(bugs[0].Doc)
	planted := source[:first]
	cases := map[string]string{} // of a switch, by the function that holds it
	for i, bug := range bugs {
		name := fmt.Sprintf("kataLesson%dBug%d", l.Number, i+1)
		planted += renamed(source, bug, name)
		cases[fullName(bug)] += fmt.Sprintf("case \"%d\":\n%s\n", i+1, forward(bug, name))
	}

	code = maps.Clone(code)
	for _, target := range slices.Sorted(maps.Keys(cases)) {
		if !moveAside(code, target) {
			return nil, fmt.Errorf("lesson %d is broken: it has a bug in %s, but no such function", l.Number, target)
		}
		// Bugs of one function may name its parameters as they like.
		bug := bugs[slices.IndexFunc(bugs, func(fn *ast.FuncDecl) bool { return fullName(fn) == target })]
		planted += fmt.Sprintf("%s {\nswitch %s {\n%sdefault:\n%s\n}\n}\n",
			header(bug), active, cases[target], forward(bug, correctName(bug)))
	}

	stem := path.Join(l.Dir, fmt.Sprintf("kata_lesson%d_", l.Number))
	code[stem+"bugs.go"] = planted
	code[stem+"switch.go"] = fmt.Sprintf(switchSource, path.Base(l.Dir), active, BugVariable)
	return code, nil
}

// switchSource hides the variable once it is read, so that no test can ask it.
const switchSource = `package %s

import "os"

var %s = func() string {
	defer os.Unsetenv(%q)
	return os.Getenv(%[3]q)
}()
`

// moveAside renames the declaration of a function, and leaves its callers alone.
func moveAside(code Files, target string) (found bool) {
	for name, text := range code {
		for _, fn := range functions(text) {
			if fullName(fn) == target {
				from, to := span(fn.Name)
				code[name] = text[:from] + correctName(fn) + text[to:]
				return true
			}
		}
	}
	return false
}

func correctName(fn *ast.FuncDecl) string {
	return "kataCorrect" + fn.Name.Name
}

// renamed returns the source of a bug under a name of its own.
func renamed(source string, bug *ast.FuncDecl, name string) string {
	start, end := span(bug)
	from, to := span(bug.Name)
	rest := strings.ReplaceAll(source[to:end], "correct(", correctName(bug)+"(")
	return source[start:from] + name + rest + "\n"
}

// header returns a function's first line, with its receiver named self and its
// parameters p0, p1 and so on.
func header(fn *ast.FuncDecl) string {
	receiver := ""
	if fn.Recv != nil {
		receiver = "(self " + types.ExprString(fn.Recv.List[0].Type) + ") "
	}
	var parameters []string
	for i, typ := range typesOf(fn.Type.Params) {
		parameters = append(parameters, fmt.Sprintf("p%d %s", i, typ))
	}
	return fmt.Sprintf("func %s%s(%s) (%s)",
		receiver, fn.Name.Name, strings.Join(parameters, ", "), strings.Join(typesOf(fn.Type.Results), ", "))
}

// forward returns a statement that hands the parameters of header to another
// function, and returns what it does.
func forward(fn *ast.FuncDecl, name string) string {
	var arguments []string
	for i := range typesOf(fn.Type.Params) {
		arguments = append(arguments, fmt.Sprintf("p%d", i))
	}
	call := name + "(" + strings.Join(arguments, ", ") + ")"
	if fn.Recv != nil {
		call = "self." + call
	}
	if fn.Type.Results == nil {
		return call
	}
	return "return " + call
}
