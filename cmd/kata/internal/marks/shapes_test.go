package marks

import (
	"regexp"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/language"
)

func TestAShapeIgnoresNamesCommentsAndLayoutButNothingElse(t *testing.T) {
	for solution, comment := range map[string]string{"go": "// Mine.\n", "ruby": "# Mine.\n", "python": "# Mine.\n"} {
		code := language.Code(katatest.Solution(solution))
		disguised, changed := gosrc.Files{}, gosrc.Files{}
		for name, text := range code {
			renamed := regexp.MustCompile(`\bBoard\b`).ReplaceAllString(text, "Grid")
			disguised["my_"+name] = comment + strings.ReplaceAll(strings.ReplaceAll(renamed, " == ", "=="), "\n", "\r\n")
			changed[name] = strings.Replace(text, " == ", " != ", 1)
		}
		if shape := shapeOf(code); shape == "" || shapeOf(disguised) != shape || shapeOf(changed) == shape {
			t.Errorf("%s is %q, disguised %q, and changed %q", solution, shape, shapeOf(disguised), shapeOf(changed))
		}
	}
}

// Or everybody who has not begun a lesson would be listed as alike.
func TestAnUntouchedStarterHasNoShape(t *testing.T) {
	for _, l := range course.Lessons() {
		if shape := shapesOfLesson(l, l.Starter(), judge.NotAttempted).Code; shape != "" {
			t.Errorf("the starter of lesson %d is %q", l.Number, shape)
		}
		if shapesOfLesson(l, course.Reference().Only(l.Owned()), judge.Passed).Code == "" {
			t.Errorf("the answer to lesson %d has none", l.Number)
		}
	}
}

func TestAShapeIgnoresDocstrings(t *testing.T) {
	code := katatest.Solution("python")["game.py"]
	documented := "'''Mine.'''\n" + regexp.MustCompile(`(?m)^def .*:$`).
		ReplaceAllString(code, "$0\n    \"\"\"It is\n    of some import.\"\"\"")
	if shapeOf(gosrc.Files{"a.py": code}) != shapeOf(gosrc.Files{"a.py": documented}) {
		t.Error("the shapes differ")
	}
}
