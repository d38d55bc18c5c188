package marks

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// ErrInterrupted is the error of a grading that was stopped.
var ErrInterrupted = errors.New("interrupted before every hand-in was judged")

var errUnfinished = errors.New("the grading has not finished")

// Grading is the judging of a class. Call Start, then Judge, and then Replay if histories are wanted.
// Whatever goes wrong with a student's work is in their own marks. An error is the machine's.
type Grading struct {
	Runner  *runner.Runner
	HandIns []handin.HandIn
	Lessons []course.Lesson // or none, for projects
	Brief   brief.Brief

	Dir  string                 // the folder of marks, if there is one
	Keep func(judged []Student) // if it is not nil, is called each time that Class gains something

	Class Class // as it stands, with a student for each hand-in

	checksums []string
}

// GradeLessons judges some hand-ins, and calls step after each lesson of each.
func GradeLessons(
	ctx context.Context, run *runner.Runner, all []handin.HandIn, lessons []course.Lesson, step func(),
) (Class, error) {
	g := &Grading{Runner: run, HandIns: all, Lessons: lessons}
	g.Start(Class{})
	err := g.Judge(ctx, step)
	return g.Class, err
}

// Start takes the earlier marks of any work that has not changed. It returns how many students have such work,
// and how many hand-ins are left to judge.
func (g *Grading) Start(earlier Class) (same, left int) {
	g.Class = Class{Track: course.TenLessons}
	if g.Lessons == nil {
		g.Class = Class{Track: course.Scratch, Brief: g.Brief.Name}
	}
	g.checksums = make([]string, len(g.HandIns))
	for i, h := range g.HandIns {
		if g.Dir != "" {
			g.checksums[i] = g.checksumOf(h)
		}
		s := g.unfinished(h)
		at := indexOf(earlier.Students, s)
		if at >= 0 && g.checksums[i] != "" && earlier.Students[at].HandIn.Checksum == g.checksums[i] {
			s = s.WithMarksOf(earlier.Students[at])
			s.HandIn.Group = studentOf(h).HandIn.Group
			same++
		}
		g.Class.Students = append(g.Class.Students, s)
	}
	g.Class.WorkOutTotals()
	return same, len(g.toJudge())
}

// checksumOf covers all that a mark depends on, down to kata itself.
func (g *Grading) checksumOf(h handin.HandIn) string {
	work := h.Checksum(g.Class.Track)
	if work == "" {
		return ""
	}
	texts := []string{work, g.Brief.Source, g.Runner.Terms(), checksumOfKata()}
	for _, l := range g.Lessons {
		texts = append(texts, fmt.Sprint(l.Number))
	}
	return gosrc.Checksum(texts...)
}

var checksumOfKata = sync.OnceValue(func() (sum string) {
	fs.WalkDir(battleship.Source(), ".", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := fs.ReadFile(battleship.Source(), name)
		sum = gosrc.Checksum(sum, string(data))
		return nil
	})
	return sum
})

// unfinished returns the row that stands for a hand-in until it is judged.
func (g *Grading) unfinished(h handin.HandIn) Student {
	s := studentOf(h)
	s.Status, s.HandIn.Unfinished, s.HandIn.machinesFault = judge.Unreadable, true, errUnfinished.Error()
	for _, l := range g.Lessons {
		s.Lessons = append(s.Lessons, unmarkedLesson(l, errUnfinished))
	}
	if g.Lessons == nil {
		s.Project = projectOf(project.Report{Fault: errUnfinished})
	}
	return s
}

// toJudge lists the hand-ins that have no marks yet. Of those who handed in together, it lists one.
func (g *Grading) toJudge() (indexes []int) {
	listed := map[string]bool{}
	for i, s := range g.Class.Students {
		if s.HandIn.Unfinished && !listed[s.HandIn.Group] {
			indexes, listed[s.HandIn.Group] = append(indexes, i), true
		}
	}
	return indexes
}

// Judge judges what is left, and calls step after each lesson or project. Projects take turns, since each
// uses every core.
func (g *Grading) Judge(ctx context.Context, step func()) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(1)
	judgeOne := func(h handin.HandIn) (Student, error) {
		s, err := g.judgeProject(running, h)
		if err == nil {
			step()
		}
		return s, err
	}
	if g.Lessons != nil {
		j, err := judge.New(g.Runner)
		if err != nil {
			return err
		}
		group.SetLimit(runtime.GOMAXPROCS(0))
		judgeOne = func(h handin.HandIn) (Student, error) { return judgeLessons(running, j, h, g.Lessons, step) }
	}
	toJudge := g.toJudge()
	judged := make(chan Student, len(toJudge))
	var err error
	go func() {
		defer close(judged)
		for _, i := range toJudge {
			group.Go(func() error {
				if running.Err() != nil {
					return nil
				}
				s, err := judgeOne(g.HandIns[i])
				if err == nil && running.Err() == nil {
					judged <- s.withChecksum(g.checksums[i])
				}
				return err
			})
		}
		err = group.Wait()
	}()
	for s := range judged {
		batch := []Student{s}
		for len(judged) > 0 { // these came while the last were being kept
			batch = append(batch, <-judged)
		}
		g.record(batch)
	}
	if ctx.Err() != nil {
		return ErrInterrupted
	}
	return err
}

// withChecksum lets a student's marks be used again, unless a second try might give more of them.
func (s Student) withChecksum(checksum string) Student {
	isBlank := func(l Lesson) bool { return l.Status == judge.Unreadable }
	if !slices.ContainsFunc(s.Lessons, isBlank) && (s.Project == nil || s.wasPlayed()) {
		s.HandIn.Checksum = checksum
	}
	return s
}

// record gives some marks to all who handed in the work.
func (g *Grading) record(judged []Student) {
	for i, s := range g.Class.Students {
		if at := slices.IndexFunc(judged, s.IsWith); at >= 0 {
			g.Class.Students[i] = s.WithMarksOf(judged[at])
		}
	}
	g.Class.WorkOutTotals()
	if g.Keep != nil {
		g.Keep(judged)
	}
}

// ToReplay lists the hand-ins whose histories have not been replayed to their ends.
func (g *Grading) ToReplay() (indexes []int) {
	for i, s := range g.Class.Students {
		if s.HandIn.Fault == "" && !s.HandIn.Replayed {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Replay adds those histories, and calls step after each.
func (g *Grading) Replay(ctx context.Context, step func()) error {
	for _, i := range g.ToReplay() {
		s, h := &g.Class.Students[i], g.HandIns[i]
		t, err := replay(ctx, g.Runner, h, g.Class.Track)
		if ctx.Err() != nil {
			return ErrInterrupted
		}
		if err != nil {
			t = history.Unreadable(err)
		}
		s.TestFirst = &t
		s.HandIn.Replayed = len(t.Steps) > 0 && t.Count(history.Skipped) == 0
		if g.Keep != nil && h.HasRepository() {
			g.Keep([]Student{*s})
		}
		step()
	}
	return nil
}
