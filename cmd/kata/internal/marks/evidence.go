package marks

import (
	"cmp"
	"context"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/design"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Evidence is what a teacher may weigh, and no mark depends on. A part that was not gathered is nil.
type Evidence struct {
	TestFirst *history.Timeline `json:"test_first,omitempty"`
	Design    *design.Facts     `json:"design,omitempty"`
}

// replay reads the history that came with a hand-in, one that can be read.
func replay(ctx context.Context, run *runner.Runner, h handin.HandIn, track course.Track) *history.Timeline {
	t, err := tryReplay(ctx, run, h, track)
	if err != nil {
		t = history.Unreadable(err)
	}
	return &t
}

func tryReplay(ctx context.Context, run *runner.Runner, h handin.HandIn, track course.Track) (history.Timeline, error) {
	if files, _ := h.ReadProject(); track == course.Scratch && !project.IsGo(files) {
		return history.OtherLanguage(), nil
	}
	spare, err := run.NewFolder(nil)
	if err != nil {
		return history.Timeline{}, err
	}
	defer spare.Close()
	repository, err := h.Repository(spare.Dir)
	if err != nil {
		return history.Timeline{}, err
	}
	return history.Replay(ctx, run, repository, track, func(int) func() { return func() {} })
}

func (e Evidence) page() (text string) {
	if e.TestFirst != nil {
		text += "\nTest-first: evidence from the git history, and not a mark\n\n" + e.TestFirst.Text()
	}
	if e.Design != nil {
		text += "\nDesign: facts for the teacher, and not a mark\n\n" + e.Design.Text()
	}
	return text
}

// line is for the table, and is empty if there are no commits.
func (e Evidence) line(student string) string {
	if e.TestFirst == nil || len(e.TestFirst.Steps) == 0 {
		return ""
	}
	return student + ": " + e.TestFirst.Summary() + "\n"
}

func historyTable(lines string) string {
	if lines == "" {
		return ""
	}
	return "\nTest-first, which is evidence and not a mark:\n" + lines
}

// evidenceRow leaves blank what is not known, since a 0 would be taken for a finding.
func evidenceRow(student string, e Evidence, track course.Track) row {
	r := row{text("student", student)}
	t := cmp.Or(e.TestFirst, &history.Timeline{})
	unasked := 0
	for _, s := range t.Steps {
		unasked += s.Unasked
	}
	counts := row{number("commits", len(t.Steps))}
	for _, kind := range history.Kinds() {
		counts = append(counts, number(strings.ReplaceAll(string(kind), " ", "_"), t.Count(kind)))
	}
	counts = append(counts, number("unasked_statements", unasked))
	r = append(r, counts.blankUnless(len(t.Steps) > 0)...)
	r = append(r, text("history_note", t.Note))
	if track == course.Scratch {
		r = append(r, designCells(cmp.Or(e.Design, &design.Facts{})).blankUnless(e.Design != nil)...)
	}
	return r
}

func designCells(f *design.Facts) row {
	types := 0
	for _, p := range f.Packages {
		types += len(p.Types)
	}
	var longest design.Function
	if len(f.Longest) > 0 {
		longest = f.Longest[0]
	}
	return row{
		number("lines", f.Lines), number("test_lines", f.TestLines),
		number("packages", len(f.Packages)), number("types", types),
		text("longest_function", longest.Name), number("longest_lines", longest.Lines),
		number("terminal_io", len(f.Terminal)), number("stream_io", len(f.Streams)), number("globals", len(f.Globals)),
	}
}
