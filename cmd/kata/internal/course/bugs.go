package course

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// A lesson's bugs are in bugs/NN-slug.go.txt, in the order of its text. Each is a
// function with the name and signature of the one that it stands in for, under a
// comment that says which step it breaks, and how. It reaches the real one by the name "correct":
//
//	// step 2: a ship's length is one too short
//	func (s Ship) Length() int {
//		return s.correct() - 1
//	}
//
// So a bug depends on a function's signature, and on nothing in its body. A
// function without a comment is a helper.

// Variant is one way for a program built from Bugged to behave. From 1 up, it is
// the number of a bug.
type Variant int

// The variants that are not bugs.
const (
	Correct Variant = 0
	Empty   Variant = -1 // every function returns zero values, as in the starter
)

// VariantVariable is the environment variable that chooses the Variant of a lesson's code.
func (l Lesson) VariantVariable() string {
	return fmt.Sprint("KATA_VARIANT_", l.Number)
}

// Bug is a mistake that a lesson's tests should catch.
type Bug struct {
	Variant   Variant
	Step      int
	Behaviour string // what goes wrong, in words that give away no test
}

// Bugs lists the lesson's bugs.
func (l Lesson) Bugs() []Bug {
	return BugsIn(l.embedded("bugs"))
}

// BugsIn lists the bugs in some source.
func BugsIn(source string) (bugs []Bug) {
	for _, fn := range gosrc.FunctionsIn(source) {
		if fn.Doc != nil {
			bug := Bug{Variant: Variant(len(bugs) + 1), Behaviour: strings.Join(strings.Fields(fn.Doc.Text()), " ")}
			if _, err := fmt.Sscanf(bug.Behaviour, "step %d:", &bug.Step); err == nil {
				_, bug.Behaviour, _ = strings.Cut(bug.Behaviour, ": ")
			}
			bugs = append(bugs, bug)
		}
	}
	return bugs
}

// Bugged returns the lesson's reference code with all of its bugs built in.
func (l Lesson) Bugged() (gosrc.Files, error) {
	return l.Plant(l.embedded("bugs"), Reference().Only(l.Owned()))
}

// Plant builds the bugs in some source into the lesson's code. It moves each of the
// starter's functions aside, and gives its name to a switch on the Variant.
func (l Lesson) Plant(source string, code gosrc.Files) (gosrc.Files, error) {
	variable := fmt.Sprint("kataVariantOfLesson", l.Number)
	planted, cases := l.renameBugs(source)
	starter := l.Starter().Declared()
	bugged := gosrc.Files{}
	for name, text := range code {
		for _, fn := range slices.Backward(gosrc.FunctionsIn(text)) {
			if !slices.Contains(starter, gosrc.FullName(fn)) {
				continue
			}
			from, to := gosrc.Span(fn.Name)
			text = text[:from] + correctName(fn) + text[to:]
			text += fmt.Sprintf("\n%s {\nswitch %s {\n%scase %d:\n%sdefault:\n%s\n}\n}\n",
				header(fn), variable, cases[gosrc.FullName(fn)], Empty, returnZeros(fn), forward(fn, correctName(fn)))
			delete(cases, gosrc.FullName(fn))
		}
		bugged[name] = text
	}
	if len(cases) > 0 {
		lost := slices.Sorted(maps.Keys(cases))
		return nil, fmt.Errorf("lesson %d is broken: it has bugs in %s, but no such function", l.Number, lost)
	}
	stem := path.Join(l.Dir, fmt.Sprintf("kata_lesson%d_", l.Number))
	bugged[stem+"bugs.go"] = planted
	// A student's test must neither reach these helpers nor clash with them.
	helpers := slices.DeleteFunc(code.With(gosrc.Files{"": source}).Declared(), func(name string) bool {
		return slices.Contains(starter, name)
	})
	bugged = bugged.Renamed(helpers, fmt.Sprint("OfKataLesson", l.Number))
	bugged[stem+"switch.go"] = fmt.Sprintf(switchSource, path.Base(l.Dir), variable, l.VariantVariable())
	return bugged, nil
}

// switchSource hides the variable once it is read, so that no test can ask it.
const switchSource = `package %s

import (
	"os"
	"strconv"
)

var %s = func() int {
	defer os.Unsetenv(%q)
	variant, _ := strconv.Atoi(os.Getenv(%[3]q))
	return variant
}()
`

// renameBugs gives each bug a name of its own. It also returns the cases of a
// switch that call them, by the function that they stand in for.
func (l Lesson) renameBugs(source string) (renamed string, cases map[string]string) {
	cases = map[string]string{}
	number := len(BugsIn(source))
	for _, bug := range slices.Backward(gosrc.FunctionsIn(source)) {
		if bug.Doc == nil {
			continue
		}
		name := fmt.Sprintf("kataLesson%dBug%d", l.Number, number)
		from, to := gosrc.Span(bug.Name)
		_, end := gosrc.Span(bug)
		body := strings.ReplaceAll(source[to:end], "correct(", correctName(bug)+"(")
		source = source[:from] + name + body + source[end:]
		cases[gosrc.FullName(bug)] += fmt.Sprintf("case %d:\n%s\n", number, forward(bug, name))
		number--
	}
	return source, cases
}

func correctName(fn *ast.FuncDecl) string {
	return "kataCorrect" + fn.Name.Name
}

// header returns a function's first line, with its receiver named self and its
// parameters p0, p1 and so on.
func header(fn *ast.FuncDecl) string {
	receiver := ""
	if fn.Recv != nil {
		receiver = "(self " + types.ExprString(fn.Recv.List[0].Type) + ") "
	}
	var parameters []string
	for i, typ := range gosrc.TypesOf(fn.Type.Params) {
		parameters = append(parameters, fmt.Sprintf("p%d %s", i, typ))
	}
	return fmt.Sprintf("func %s%s(%s) (%s)",
		receiver, fn.Name.Name, strings.Join(parameters, ", "), strings.Join(gosrc.TypesOf(fn.Type.Results), ", "))
}

// forward returns a statement that hands the parameters of header to another
// function, and returns what it does.
func forward(fn *ast.FuncDecl, name string) string {
	var arguments []string
	for i := range gosrc.TypesOf(fn.Type.Params) {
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
