package handin_test

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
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
	return foundBy(t, handin.Finder{Dir: katatest.Folder(t, files)}, paths...)
}

func find(t *testing.T, f handin.Finder, paths ...string) []handin.HandIn {
	class := f.Find(paths)
	t.Cleanup(class.Close)
	return class.HandIns
}

func foundBy(t *testing.T, f handin.Finder, paths ...string) string {
	var lines []string
	for _, h := range find(t, f, paths...) {
		work, err := h.ReadFor(h.Track)
		for _, note := range h.Notes {
			h.Name += " (" + note + ")"
		}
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
		"class/Gus/Hal/" + code:        "",
		"class/Gus/Ida/" + code:        "",
		"class/roster.csv":             "",
		"class/marks/marks.json":       "",
		"class/Flo.rar":                "",
		"class/.DS_Store":              "",
	}
	want := `Ann [ship/ship.go]
Bo [ship/ship.go]
Cy [ship/ship.go]
Di (the latest of 2 attempts counts: Di/v1) [ship/ship.go]
Ed: there is no workspace or project in it
Flo: Flo.rar is refused: only folders and zips can be read, so unpack it first
Gus/Hal [ship/ship.go]
Gus/Ida [ship/ship.go]`
	dir := katatest.Folder(t, class)
	os.Chtimes(filepath.Join(dir, "class/Di/v2", code), time.Time{}, time.Now().Add(-time.Hour))
	for _, path := range []string{"class", "class/*", "."} {
		if got := foundBy(t, handin.Finder{Dir: dir}, path); got != want {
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

func TestTheOthersDoNotVanishWhenOnlyOneHasAnyWork(t *testing.T) {
	got := found(t, gosrc.Files{"week1/Ann/runner.rb": "", "week1/Bo/essay.pdf": "", "week1/Cy.docx": ""}, "week1")
	if got != "Ann [runner.rb]\nBo: there is no workspace or project in it\nCy: there is no workspace or project in it" {
		t.Error(got)
	}
}

func TestFilesThatCameOneByOneAreOneProject(t *testing.T) {
	got := found(t, gosrc.Files{"all/leeann_1_7_game-2.rb": "", "all/leeann_1_8_ship.rb": "", "all/kimbo_2_text.html": ""}, "all")
	if got != "kimbo: only a link or some text was handed in, and no file\nleeann [game.rb ship.rb]" {
		t.Error(got)
	}
}

func TestTheEncodingOfAZipsNamesIsNeverGuessed(t *testing.T) {
	const soren, noriko = "S\x9bren/" + code, "\x94\\\x8eq/" + code // in code page 850, and in Shift JIS
	withField := named("Zo\x89/" + code)
	withField.Extra = binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len("Zoë/"+code)), 0, 1}, crc32.ChecksumIEEE([]byte(withField.Name)))
	withField.Extra = append(withField.Extra, "Zoë/"+code...)
	dir := katatest.Folder(t, gosrc.Files{"class.zip": zipOf(named(soren), named(noriko), withField)})
	for encoding, want := range map[string][]string{
		"": {"S%9Bren (the zip does not say", "%94%5C%8Eq (", "Zoë ["}, "cp850": {"Søren [", "Zoë ["}, "Shift_JIS": {"能子 [", "Zoë ["},
	} {
		f := handin.Finder{Dir: dir}
		f.Encoding, _ = handin.ParseEncoding(encoding)
		got := foundBy(t, f, "class.zip")
		if slices.ContainsFunc(want, func(name string) bool { return !strings.Contains(got, name) }) {
			t.Errorf("%s gives:\n%s", encoding, got)
		}
	}
}

func TestABadFileCostsAtMostItsOwnStudent(t *testing.T) {
	link := named("Bo/.venv/bin/python")
	link.SetMode(fs.ModeSymlink)
	const packing = "Bo: it has a password, or is compressed in a way that kata cannot read, so unpack it first"
	for header, want := range map[*zip.FileHeader]string{
		link:                         "Bo [ship/ship.go]",
		named(`Bo\..\Ann\ship\x.go`): "Bo [ship/ship.go]",
		{Name: "Bo/ship/demo.mp4", UncompressedSize64: 260 << 20}: "Bo [ship/ship.go]",
		{Name: "Bo/ship/x.go", Flags: 1}:                          packing,
		{Name: "Bo/ship/x.go", Method: 9}:                         packing,
	} {
		got := found(t, gosrc.Files{"class.zip": zipOf(named("Ann/"+code), named("Bo/"+code), header)}, "class.zip")
		if got != "Ann [ship/ship.go]\n"+want {
			t.Errorf("%s gives:\n%s", header.Name, got)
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

func TestAClassOfOneIsNamedAfterItsStudent(t *testing.T) {
	for path, name := range map[string]string{
		"period3/Ann": "Ann", "2410/Ann/game": "Ann", "Ann/my-battleship": "Ann", "Ann/week 1/stuff": "Ann",
		"Known/stuff": "Known", "Ann/Known": "Known", "top/class/Ann": "Ann",
	} {
		f := handin.Finder{Dir: katatest.Folder(t, gosrc.Files{path + "/" + code: ""})}
		f.IsStudent = func(name string) bool { return name == "Known" }
		if got := foundBy(t, f, strings.Split(path, "/")[0]); got != name+" [ship/ship.go]" {
			t.Errorf("%s gives %s", path, got)
		}
	}
}
