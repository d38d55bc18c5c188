package gotool

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Module is a copy of some files in a temporary folder, so that nothing which is run there can
// alter the student's own. It is not safe for concurrent use.
type Module struct {
	Dir     string
	Scratch string // for what is built from them

	written map[string]stamp
}

// stamp is how a file was left.
type stamp struct {
	text     string
	modified time.Time
}

// Open makes a module, which must be closed.
func Open(files gosrc.Files) (*Module, error) {
	scratch, err := os.MkdirTemp("", "kata-")
	if err != nil {
		return nil, err
	}
	m := &Module{Dir: filepath.Join(scratch, "module"), Scratch: scratch, written: map[string]stamp{}}
	if err := m.Become(files); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// Close removes the copy.
func (m *Module) Close() {
	os.RemoveAll(m.Scratch)
}

// Become makes the folder hold just some files, whatever a test has done to it. It leaves
// alone those that are already right.
func (m *Module) Become(files gosrc.Files) error {
	if err := os.MkdirAll(m.Dir, 0o700); err != nil {
		return err
	}
	intact := m.keepIntact(files)
	missing := files.Without(intact)
	if err := missing.Write(m.Dir); err != nil {
		return err
	}
	for name, text := range missing {
		info, err := os.Stat(filepath.Join(m.Dir, name))
		if err != nil {
			return err
		}
		m.written[name] = stamp{text, info.ModTime()}
	}
	return nil
}

// keepIntact removes all but those of some files that are as they should be, and returns those.
func (m *Module) keepIntact(files gosrc.Files) gosrc.Files {
	intact := gosrc.Files{}
	var dirs []string
	fs.WalkDir(os.DirFS(m.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		text, wanted := files[name]
		info, err := entry.Info()
		left := m.written[name]
		switch {
		case entry.IsDir():
			dirs = append(dirs, name)
		case wanted && err == nil && left.text == text && left.modified.Equal(info.ModTime()) &&
			info.Size() == int64(len(text)):
			intact[name] = text
		default:
			os.Remove(filepath.Join(m.Dir, name))
		}
		return nil
	})
	for _, dir := range slices.Backward(dirs) {
		os.Remove(filepath.Join(m.Dir, dir)) // if it is now empty
	}
	return intact
}

// Go runs the go command there. Its output names files as the student would.
func (m *Module) Go(ctx context.Context, args ...string) (contain.Result, error) {
	cmd := Command(m.Dir, args...)
	cmd.Env = append(cmd.Env, "GOTMPDIR="+m.Scratch, "BATTLESHIP_HOME="+filepath.Join(m.Scratch, "home"))
	ran, err := contain.Run(ctx, cmd, BuildLimits)
	ran.Output = strings.ReplaceAll(ran.Output, filepath.ToSlash(m.Dir)+"/", "")
	return ran, err
}

// Canary builds an empty program. If that fails, no failure of a student's would mean anything.
func Canary(ctx context.Context) error {
	m, err := Open(course.ScratchStarter())
	if err != nil {
		return err
	}
	defer m.Close()
	ran, err := m.Go(ctx, "build", "-o", filepath.Join(m.Scratch, "empty.exe"))
	if err != nil || ran.Success {
		return err
	}
	return fmt.Errorf("nobody was marked, because an empty program does not build here:\n%s\n"+
		"That is a fault of this machine's Go, which must be 1.25 or later",
		strings.Join(contain.Excerpt(ran.Output), "\n"))
}

// Patterns writes folders as the go command takes them.
func Patterns(dirs []string) (patterns []string) {
	for _, dir := range dirs {
		patterns = append(patterns, "./"+dir)
	}
	return patterns
}
