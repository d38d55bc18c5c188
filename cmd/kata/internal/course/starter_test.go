package course_test

import (
	"slices"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// A starter keeps each private function that the given code calls. Students who began before
// such a call was added have not written that function, so their workspaces would not build.
func TestGivenCodeCallsOnlyThePrivateFunctionsThatStudentsWereAskedFor(t *testing.T) {
	var private []string
	for _, l := range course.Lessons() {
		for _, text := range l.Starter() {
			for _, fn := range gosrc.FunctionsIn(text) {
				if !fn.Name.IsExported() {
					private = append(private, fn.Name.Name)
				}
			}
		}
	}
	slices.Sort(private)
	if want := []string{"easy", "execute", "loop", "medium"}; !slices.Equal(private, want) {
		t.Errorf("got %q, want %q", private, want)
	}
}
