package workspace

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// Current returns the lesson that was worked on last. One that was filled in by
// catching up, and has no tests, points to the next.
func (w Workspace) Current() course.Lesson {
	lessons := course.Lessons()
	current, newest := lessons[0], time.Time{}
	for i, l := range lessons {
		files, _ := w.Read(l)
		tests := judge.TestFiles(l, files)
		for name, text := range tests.With(files.Only(l.Owned())) {
			info, err := os.Stat(w.path(name))
			if err != nil || course.IsHollow(text) || info.ModTime().Before(newest) {
				continue
			}
			current, newest = l, info.ModTime()
			if len(tests) == 0 && same(text, course.Reference()[name]) {
				current = lessons[min(i+1, len(lessons)-1)]
			}
		}
	}
	return current
}

// Fingerprint changes whenever a Go file of any lesson's package does.
func (w Workspace) Fingerprint() string {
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

// NextHint returns how many of a lesson's hints to show: one more than last time.
func (w Workspace) NextHint(l course.Lesson) (int, error) {
	name := fmt.Sprintf("%s/hints-%d", marker, l.Number)
	data, _ := os.ReadFile(w.path(name))
	shown, _ := strconv.Atoi(strings.TrimSpace(string(data)))
	_, hints := l.Text()
	shown = min(max(shown, 0)+1, len(hints))
	return shown, w.write(name, fmt.Sprintln(shown))
}
