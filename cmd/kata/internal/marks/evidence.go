package marks

import (
	"cmp"
	"context"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/design"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Evidence is what a teacher may weigh, and no mark depends on. A part that was not gathered is nil.
type Evidence struct {
	TestFirst *history.Timeline `json:"test_first,omitempty"`
	Design    *design.Facts     `json:"design,omitempty"`
}

// Replay adds the histories of the hand-ins that the class was given, and calls step after each.
func (c Class) Replay(ctx context.Context, run *runner.Runner, all []handin.HandIn, step func()) error {
	for i, h := range all {
		if c.Students[i].HandIn.Fault == "" {
			t, err := replay(ctx, run, h, c.Track)
			if err != nil {
				t = history.Unreadable(err)
			}
			c.Students[i].TestFirst = &t
		}
		if err := interruption(ctx); err != nil {
			return err
		}
		step()
	}
	return nil
}

func replay(ctx context.Context, run *runner.Runner, h handin.HandIn, track course.Track) (history.Timeline, error) {
	spare, err := run.NewFolder(nil)
	if err != nil {
		return history.Timeline{}, err
	}
	defer spare.Close()
	repository, err := h.Repository(spare.Dir)
	if err != nil {
		return history.Timeline{}, err
	}
	var work handin.Work
	if h.HasRepository() {
		work, _ = h.ReadFor(track)
	}
	now := history.Workspace{Track: track, Files: work.Files}
	return history.Replay(ctx, run.WithNodeModules(work.NodeModules), repository, now,
		func(int) func() { return func() {} })
}

// evidenceRow leaves blank what is not known, since a 0 would be taken for a finding.
func (c Class) evidenceRow(s Student) row {
	e := s.Evidence
	r := row{text("student", s.Name)}
	t := cmp.Or(e.TestFirst, &history.Timeline{})
	unasked := 0
	for _, step := range t.Steps {
		unasked += step.Unasked
	}
	counts := row{number("commits", len(t.Steps))}
	for _, kind := range history.Kinds() {
		counts = append(counts, number(strings.ReplaceAll(string(kind), " ", "_"), t.Count(kind)))
	}
	counts = append(counts, number("unasked_statements", unasked))
	r = append(r, counts.blankUnless(len(t.Steps) > 0)...)
	r = append(r, text("history_note", t.Note))
	if c.Track == course.Scratch {
		r = append(r, designCells(cmp.Or(e.Design, &design.Facts{})).blankUnless(e.Design != nil)...)
	}
	return append(r, text("id", s.ID), text("authors", t.ByAuthor()))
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
