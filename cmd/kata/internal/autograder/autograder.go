// Package autograder packs kata for the services that mark work as it is handed in.
// Each pack carries kata's source, so that it marks just as the teacher's copy does.
package autograder

import (
	"archive/zip"
	"embed"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

//go:embed scripts
var scripts embed.FS

// script returns one of the scripts, set to grade some lessons, or else a project from scratch.
func script(name string, lessons []course.Lesson) string {
	var numbers []string
	for _, l := range lessons {
		numbers = append(numbers, strconv.Itoa(l.Number))
	}
	flags := "--lesson " + strings.Join(numbers, ",")
	if len(lessons) == 0 {
		flags = "--scratch"
	}
	data, _ := scripts.ReadFile("scripts/" + name)
	// A checkout on Windows may have changed the line ends, and sh would choke.
	return strings.NewReplacer("@WHAT@", flags, "\r", "").Replace(string(data))
}

// Gradescope returns the zip to upload as an assignment's autograder.
func Gradescope(lessons []course.Lesson) (string, error) {
	return pack(source().With(gosrc.Files{
		"setup.sh":       script("setup.sh", lessons),
		"run_autograder": script("run_autograder", lessons),
	}))
}

// GitHub returns the files to add to a workspace's repository.
func GitHub(lessons []course.Lesson) (gosrc.Files, error) {
	packed, err := pack(source())
	return gosrc.Files{
		".github/workflows/kata.yml": script("kata.yml", lessons),
		".github/kata/grade.sh":      script("grade.sh", lessons),
		".github/kata/source.zip":    packed,
	}, err
}

// source returns what it takes to build kata, in a folder named kata.
func source() gosrc.Files {
	files := gosrc.Files{}
	fs.WalkDir(battleship.Source(), ".", func(name string, _ fs.DirEntry, _ error) error {
		data, err := fs.ReadFile(battleship.Source(), name)
		if err == nil && !strings.Contains(name, "/testdata/") {
			files["kata/"+name] = string(data)
		}
		return nil
	})
	return files
}

func pack(files gosrc.Files) (string, error) {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range files.Names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o755)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = io.WriteString(file, files[name])
		}
		if err != nil {
			return "", err
		}
	}
	err := archive.Close()
	return packed.String(), err
}
