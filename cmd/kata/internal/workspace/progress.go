package workspace

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// Current returns the lesson that was worked on last. One that was filled in by
// catching up, and has no tests, points to the next.
func (w Workspace) Current() course.Lesson {
	work, _ := w.HandIn().Read()
	lessons := course.Lessons()
	current := lessons[0]
	var newest time.Time
	for i, l := range lessons {
		tests := judge.TestFiles(l, work.Files)
		changed := w.lastChange(tests.With(work.Files.Only(l.Owned())))
		// Catching up writes its lessons at once, in any order.
		filledIn := len(tests) == 0 && l.HandedOut(work.Files)
		if filledIn && changed.After(newest.Add(-time.Second)) {
			current = lessons[min(i+1, len(lessons)-1)]
		} else if changed.After(newest) {
			current = l
		}
		if changed.After(newest) {
			newest = changed
		}
	}
	return current
}

// lastChange returns when any of some files was last saved, leaving out starters.
func (w Workspace) lastChange(files gosrc.Files) (last time.Time) {
	for name, text := range files {
		info, err := os.Stat(w.path(name))
		if err == nil && !course.IsStub(text) && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

// Fingerprint changes whenever any file of a project does, or a Go file of any lesson's package.
func (w Workspace) Fingerprint() string {
	if w.Track() == course.Scratch {
		work, _ := w.HandIn().ReadProject()
		return work.Files.Checksum()
	}
	var all strings.Builder
	for _, l := range course.Lessons() {
		entries, _ := os.ReadDir(w.path(l.Dir))
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), ".go") {
				fmt.Fprintln(&all, entry.Name(), info.Size(), info.ModTime())
			}
		}
	}
	return all.String()
}

// NextHint returns how many of the hints for a lesson or a stage to show: one more than last time.
func (w Workspace) NextHint(number, hints int) (int, error) {
	name := fmt.Sprintf("%s/hints-%d", marker, number)
	data, _ := os.ReadFile(w.path(name))
	shown, _ := strconv.Atoi(strings.TrimSpace(string(data)))
	shown = min(max(shown, 0)+1, hints)
	return shown, gosrc.Files{name: fmt.Sprintln(shown)}.Write(string(w))
}
