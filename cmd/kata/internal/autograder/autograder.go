// Package autograder packs kata for the services that mark work as it is handed in.
package autograder

import (
	"archive/zip"
	"cmp"
	"embed"
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship"
	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

//go:embed scripts
var scripts embed.FS

// Assignment is what is to be graded: some lessons, or else a project for a brief.
type Assignment struct {
	Lessons []course.Lesson
	Brief   brief.Brief
}

// Points returns the most that the assignment can earn.
func (a Assignment) Points() int {
	if len(a.Lessons) == 0 {
		return 2 * accept.Stages
	}
	return (int(judge.Green) + 1) * len(a.Lessons)
}

// withScripts returns some scripts by their paths, set to grade the assignment. A teacher's own
// brief goes in a file with them.
func (a Assignment) withScripts(briefFile string, from Origin, paths ...string) gosrc.Files {
	files := gosrc.Files{}
	var numbers []string
	for _, l := range a.Lessons {
		numbers = append(numbers, strconv.Itoa(l.Number))
	}
	flags := "--lesson " + strings.Join(numbers, ",")
	switch {
	case len(a.Lessons) > 0:
	case a.Brief.IsBuiltIn():
		flags = "--brief " + string(a.Brief.Name)
	default:
		flags = "--brief " + briefFile
		files[briefFile] = a.Brief.Source
	}
	for _, name := range paths {
		data, _ := scripts.ReadFile("scripts/" + path.Base(name))
		// A checkout on Windows may have changed the line ends, and sh would choke.
		files[name] = strings.NewReplacer("@WHAT@", flags, "@FROM@", string(from), "\r", "").Replace(string(data))
	}
	return files
}

// Gradescope returns the zip to upload as an assignment's autograder. Students cannot see that,
// so it carries kata's source, and marks just as the teacher's copy does.
func (a Assignment) Gradescope() (string, error) {
	return zipOf(source().With(a.withScripts("brief.txt", "", "setup.sh", "run_autograder", "common.sh")))
}

// GitHub returns the files to add to a workspace's repository. Students can read those, and
// kata's source has the answers, so they only say where to get it.
func (a Assignment) GitHub(from Origin) gosrc.Files {
	return a.withScripts(".github/kata/brief.txt", from, ".github/workflows/kata.yml", ".github/kata/grade.sh")
}

// Origin is where kata is installed from: a path for go install, or a git URL with #TAG or without.
type Origin string

// ParseOrigin reads a git URL, or a module's path with @VERSION or without.
func ParseOrigin(text string) (Origin, error) {
	if !regexp.MustCompile(`^\w[\w.:/@#+~%-]+$`).MatchString(text) {
		return "", fmt.Errorf("%.100q is not like example.com/battleship@v1.2.0, or a git URL", text)
	}
	if strings.Contains(text, "://") {
		return Origin(text), nil
	}
	module, version, _ := strings.Cut(text, "@")
	return Origin(strings.TrimSuffix(module, "/cmd/kata") + "/cmd/kata@" + cmp.Or(version, "latest")), nil
}

// source returns what it takes to build kata, in a folder named kata.
func source() gosrc.Files {
	files := gosrc.Files{}
	for name, text := range gosrc.Read(battleship.Source()) {
		if !strings.Contains(name, "/testdata/") {
			files["kata/"+name] = text
		}
	}
	return files
}

// zipOf returns the bytes of a zip that holds some files.
func zipOf(files gosrc.Files) (string, error) {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range files.Names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o755)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return "", err
		}
		if _, err := io.WriteString(file, files[name]); err != nil {
			return "", err
		}
	}
	err := archive.Close()
	return packed.String(), err
}
