package cli_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// begin makes a project from scratch, with some files written into it.
func begin(t testing.TB, name string, files course.Files) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	kata(t, ".", "new", "--scratch", dir).want(t, 0, "read BRIEF.md")
	write(dir, files)
	return dir
}

func TestAProjectFromScratchIsAnEmptyMainAndABrief(t *testing.T) {
	t.Parallel()
	dir := begin(t, "Zoë Ng", nil)
	goCommand(t, dir, "", "vet", "./...")
	files := snapshot(dir)
	if want := []string{".gitignore", ".kata/scratch", "BRIEF.md", "go.mod", "main.go"}; !slices.Equal(files.Names(), want) {
		t.Errorf("it holds %q", files.Names())
	}
	if files["main.go"] != "package main\n\nfunc main() {\n}\n" {
		t.Errorf("main.go is %q", files["main.go"])
	}
	brief := files["BRIEF.md"]
	if _, first, _ := strings.Cut(brief, "\n## "); !strings.HasPrefix(first, "Planning sheet") {
		t.Errorf("the brief begins with %.20q", first)
	}
	if strings.Count(brief, "\n## Stage ") != 5 || strings.Contains(brief, "<!--") {
		t.Errorf("the brief should have five stages and no hints:\n%s", brief)
	}
	kata(t, ".", "new", "--scratch", dir).want(t, 1, "not empty")
}
