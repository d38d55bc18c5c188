package marks

import (
	"regexp"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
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
