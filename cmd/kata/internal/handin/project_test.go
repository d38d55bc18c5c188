package handin_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
)

func TestAProjectIsToldFromTheLessonsAndReadWhole(t *testing.T) {
	dir := katatest.Folder(t, gosrc.Files{
		"class/BRIEF.md":            "the teacher's copy",
		"class/Ann/.kata/scratch":   "1\n",
		"class/Ann/" + code:         "named as a lesson's is",
		"class/Ann/art/title.txt":   "",
		"class/Bo/BRIEF.md":         "",
		"class/Bo/RUN":              "",
		"class/Bo/_lib/__init__.py": "",
		"class/Bo/env/pyvenv.cfg":   "",
		"class/Bo/game.exe":         strings.Repeat("x", gosrc.MaxFile+1),
		"class/Cy/mine/go.mod":      "begun without kata",
		"class/Di/.kata/version":    "2\n",
		"class/Di/go.mod":           "",
		"class/Ed/.kata/scratch":    "1\n",
		"class/Ed/main.go":          strings.Repeat("x", gosrc.MaxFile+1),
	})
	if track := handin.TrackOf(find(t, handin.Finder{Dir: dir}, "class")); track != course.Scratch {
		t.Errorf("the class is taken to be on %s", track)
	}
	got := ""
	for _, h := range find(t, handin.Finder{Dir: dir, Track: course.Scratch}, "class") {
		work, err := h.ReadProject()
		got += fmt.Sprintln(h.Name, work.Files.Names(), err)
	}
	want := `Ann [art/title.txt ship/ship.go] <nil>
Bo [BRIEF.md RUN _lib/__init__.py] <nil>
Cy [go.mod] <nil>
Di [] this is a workspace for the lessons, and not a project from scratch
Ed [] main.go is not an ordinary file of at most 1 MB
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
	if _, err := find(t, handin.Finder{Dir: dir}, "class/Ann")[0].Read(); !strings.Contains(fmt.Sprint(err), "--scratch") {
		t.Errorf("a project is read as lessons: %v", err)
	}
}

func TestAStudentsRepositoryIsFoundButNotTheTeachers(t *testing.T) {
	dir := katatest.Folder(t, gosrc.Files{
		"class/.git/HEAD":              "",
		"class/Ann/.git/HEAD":          "",
		"class/Ann/" + code:            "",
		"class/Bo/.git/HEAD":           "",
		"class/Bo/week 1/game/" + code: "",
		"class/Cy/" + code:             "",
		"class/Di.zip":                 zipOf(named("all/.git/HEAD"), named("all/game/"+code)),
	})
	got := ""
	for _, h := range find(t, handin.Finder{Dir: dir}, "class") {
		r, err := h.Repository(filepath.Join(dir, "spare"))
		got += fmt.Sprintln(h.Name, filepath.ToSlash(strings.TrimPrefix(r.Path, dir)), r.Prefix, err)
	}
	want := "Ann /class/Ann/.git . <nil>\nBo /class/Bo/.git week 1/game <nil>\nCy   <nil>\nDi /spare/.git game <nil>\n"
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}
