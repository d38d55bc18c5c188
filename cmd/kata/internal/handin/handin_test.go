package handin_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
)

const code = "ship/ship.go"

func zipOf(headers ...*zip.FileHeader) string {
	var text strings.Builder
	archive := zip.NewWriter(&text)
	for _, header := range headers {
		archive.CreateRaw(header)
	}
	archive.Close()
	return text.String()
}

func named(name string) *zip.FileHeader {
	return &zip.FileHeader{Name: name}
}

// found describes the hand-ins among some files.
func found(t *testing.T, files gosrc.Files, paths ...string) string {
	t.Helper()
	dir := t.TempDir()
	if err := files.Write(dir); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, h := range handin.Find(dir, paths) {
		work, err := h.Read()
		if err != nil {
			lines = append(lines, fmt.Sprint(h.Name, ": ", err))
		} else {
			lines = append(lines, fmt.Sprint(h.Name, " ", work.Files.Names()))
		}
	}
	return strings.Join(lines, "\n")
}

func TestEveryStudentIsFoundAndNamed(t *testing.T) {
	class := gosrc.Files{
		"class/Ann/" + code:            "",
		"class/Ann/_backup/1/" + code:  "",
		"class/Ann/old.zip":            "not opened",
		"class/Bo/week 1/mine/" + code: "",
		"class/Bo/notes/todo.txt":      "",
		"class/Cy.ZIP":                 zipOf(named(`game\ship\ship.go`), named("__MACOSX/game/ship/ship.go")),
		"class/Di/v1/" + code:          "",
		"class/Di/v2/" + code:          "",
		"class/Ed/essay.pdf":           "",
		"class/Flo.rar":                "",
		"class/.DS_Store":              "",
	}
	want := `Ann [ship/ship.go]
Bo [ship/ship.go]
Cy [ship/ship.go]
Di/v1 [ship/ship.go]
Di/v2 [ship/ship.go]
Ed: this is not a workspace: it has no board folder
Flo.rar: Flo.rar is refused: only folders and zips can be read, so unpack it first`
	for _, path := range []string{"class", "class/*", "."} {
		if got := found(t, class, path); got != want {
			t.Errorf("%s gives:\n%s", path, got)
		}
	}
}

func TestNamesakesAreToldApartByTheirPaths(t *testing.T) {
	got := found(t, gosrc.Files{"a/work/" + code: "", "b/work/" + code: ""}, "a/work", "b/work")
	if filepath.ToSlash(got) != "a/work [ship/ship.go]\nb/work [ship/ship.go]" {
		t.Error(got)
	}
}

func TestAZipFromWindowsKeepsItsAccents(t *testing.T) {
	got := found(t, gosrc.Files{"class.zip": zipOf(named("Zo\x89/"+code), named("Ren\x82/"+code))}, "class.zip")
	if got != "René [ship/ship.go]\nZoë [ship/ship.go]" {
		t.Error(got)
	}
}

func TestAnUnsafeZipIsRefusedByNameAndTheRestAreRead(t *testing.T) {
	link := named("ship/link.go")
	link.SetMode(fs.ModeSymlink)
	for want, header := range map[string]*zip.FileHeader{
		`"../x.go" would land outside its folder`:   named(`..\x.go`),
		`"/etc/x.go" would land outside its folder`: named("/etc/x.go"),
		`"C:/x.go" would land outside its folder`:   named("C:/x.go"),
		`"ship/link.go" is a link`:                  link,
		"it has a password":                         {Name: "x.go", Flags: 1},
		"it unpacks to more than 256 MB":            {Name: "x.go", UncompressedSize64: 257 << 20},
	} {
		got := found(t, gosrc.Files{"bad.zip": zipOf(named(code), header), "good/" + code: ""}, "*")
		if got != "bad: bad.zip is refused: "+want+"\ngood [ship/ship.go]" {
			t.Error(got)
		}
	}
}

func TestAHugeFileSpoilsOnlyItsOwnLesson(t *testing.T) {
	dir := t.TempDir()
	gosrc.Files{code: strings.Repeat(" ", 1<<20+1)}.Write(dir)
	work, err := handin.Folder(dir).Read()
	if err != nil || work.Fault(course.Lessons()[2]) == nil || work.Fault(course.Lessons()[0]) != nil {
		t.Errorf("got %v, and %v", err, work.Fault(course.Lessons()[2]))
	}
}
