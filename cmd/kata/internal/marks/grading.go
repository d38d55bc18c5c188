package marks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship"
	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/design"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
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

var checksumOfKata = sync.OnceValue(func() string { return gosrc.Read(battleship.Source()).Checksum() })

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

// What follows judges one hand-in.

func studentOf(h handin.HandIn) Student {
	s := Student{Name: h.Name, ID: h.ID, Late: h.Late,
		HandIn: HandIn{System: h.System, Aliases: h.Aliases, Notes: h.Notes, Group: gosrc.Checksum(h.Name, h.ID)}}
	if h.System == handin.Gradescope {
		s.HandIn.Group = gosrc.Checksum(h.Source, "")
	}
	return s
}

func judgeLessons(
	ctx context.Context, j *judge.Judge, h handin.HandIn, lessons []course.Lesson, step func(),
) (Student, error) {
	s := studentOf(h)
	s.Lessons = make([]Lesson, len(lessons))
	work, fault := h.Read()
	if fault != nil {
		s.HandIn.Fault = fault.Error()
	}
	var readable []course.Lesson
	for i, l := range lessons {
		if unreadable := cmp.Or(fault, work.Fault(l)); unreadable != nil {
			s.Lessons[i] = unmarkedLesson(l, unreadable)
			step()
		} else {
			readable = append(readable, l)
		}
	}
	errs := make([]error, len(lessons))
	err := j.Lessons(ctx, readable, work.Files, func(n int, report judge.Report, err error) error {
		l := readable[n]
		i := slices.IndexFunc(lessons, func(other course.Lesson) bool { return other.Number == l.Number })
		switch {
		case errors.Is(err, runner.ErrMachine): // which would spoil everybody's marks
			return err
		case err != nil:
			s.Lessons[i], errs[i] = unmarkedLesson(l, err), err
		default:
			s.Lessons[i] = lessonOf(l, report)
			s.Lessons[i].Shapes = shapesOfLesson(l, work.Files, report.Status)
		}
		if ctx.Err() == nil {
			step()
		}
		return nil
	})
	if i := slices.IndexFunc(errs, runner.IsMachinesFault); i >= 0 {
		s.HandIn.machinesFault = prose.Plain(errs[i].Error())
	}
	return s, err
}

func unmarkedLesson(l course.Lesson, cause error) Lesson {
	why := "not marked: " + prose.Plain(cause.Error())
	return Lesson{
		Number: l.Number, Status: judge.Unreadable, Checks: unmarkedChecks(),
		Notes: []string{why}, Obstacle: why, Feedback: "Note: " + why + "\n",
	}
}

func unmarkedChecks() []Check {
	checks := checksOf(judge.Report{})
	for i := range checks {
		checks[i].Unmarked = true
	}
	return checks
}

func lessonOf(l course.Lesson, r judge.Report) Lesson {
	marks := Lesson{
		Number: l.Number, Status: r.Status, Checks: checksOf(r), Notes: []string{}, Next: r.Next().Advice,
		HasTests: r.HasTests, Missed: r.Missed,
	}
	if r.HasTests {
		marks.Obstacle = r.Next().Summary
	}
	if r.Status == judge.HandedOut {
		marks.Notes = []string{judge.HandedOutNote}
	}
	marks.Notes = append(marks.Notes, r.Notes...)
	for _, result := range r.Results {
		marks.Feedback += result.String()
	}
	for _, note := range marks.Notes {
		if note != marks.Next {
			marks.Feedback += "\nNote: " + note + "\n"
		}
	}
	if marks.Next != "" {
		marks.Feedback += "\nNext: " + marks.Next + "\n"
	}
	return marks
}

func checksOf(r judge.Report) (checks []Check) {
	for check, result := range r.Results {
		details := append([]string{}, result.Details...) // never null
		checks = append(checks, Check{
			Name: judge.Check(check).String(), Passed: result.Passed, Waiting: result.Waiting,
			Summary: result.Summary, Details: details,
		})
	}
	return checks
}

const stages = float64(accept.Stages)

func (g *Grading) judgeProject(ctx context.Context, h handin.HandIn) (s Student, err error) {
	s = studentOf(h)
	work, fault := h.ReadProject()
	report := project.Report{Fault: fault}
	if fault != nil {
		s.HandIn.Fault = fault.Error()
	} else {
		run := g.Runner.WithNodeModules(work.NodeModules)
		report, err = project.Judge(ctx, run, project.Work{Files: work.Files, Brief: g.Brief}, accept.End,
			project.Unwatched())
		if language.IsGo(work.Files) {
			s.Design = new(design.Of(work.Files))
		}
	}
	if report.IsMachinesFault {
		s.HandIn.machinesFault = report.Fault.Error()
	}
	s.Status = report.Status()
	s.Project = projectOf(report)
	s.Shapes = Shapes{Code: shapeOf(language.Code(work.Files)), Tests: shapeOf(language.Tests(work.Files))}
	if err == nil && g.Dir != "" && report.Fault == nil && !s.isMarked() {
		s.Game, err = g.leaveGame(s, work)
	}
	return s, err
}

// leaveGame returns a folder in which the teacher can play a game, since the hand-in may be deep in a zip.
func (g *Grading) leaveGame(s Student, work handin.Work) (dir string, err error) {
	if work.NodeModules != "" { // which are too many to copy
		return filepath.Dir(work.NodeModules), nil
	}
	dir = filepath.Join("games", fmt.Sprintf("%s-%.6s", fileName(s.Name), work.Files.Checksum()))
	return dir, work.Files.With(gosrc.Files{course.ScratchMarker: ""}).Write(filepath.Join(g.Dir, dir))
}

func projectOf(r project.Report) *Project {
	p := &Project{Next: r.Next(), Obstacles: r.Obstacles(), Remarks: r.Notes(), Feedback: r.Page()}
	for stage := accept.Menu; stage <= accept.End; stage++ {
		c := Check{Name: stage.String(), Passed: r.Works.Passes(stage), Details: []string{}}
		if f := r.Works.Fault[stage]; f != nil {
			c.Summary, c.Details = f.Rule, strings.Split(strings.TrimSuffix(f.Text(), "\n"), "\n")
		}
		isLost := r.Works.Outcome[stage] == accept.NotFollowed && r.Status() != judge.NotAttempted
		c.Unmarked = r.Fault != nil || isLost
		c.Waiting = !c.Passed && !c.Unmarked && c.Summary == ""
		p.Works.Checks = append(p.Works.Checks, c)
	}
	if f := r.Works.FirstFault(); f != nil {
		p.Works.Failure = f.Text()
	}
	if r.TestsCount() && r.Fault == nil {
		p.Tested = testedOf(r)
	}
	p.countStages()
	return p
}

func testedOf(r project.Report) *Tested {
	faults := r.Tested.Mutants
	tested := &Tested{
		Credit: r.Credit(), TestsPass: r.Tested.Passes(), Feedback: r.OnTests(),
		Faults: faults.Judged(), Noticed: faults.Count(mutant.Noticed),
		Survivors: []Survivor{}, Missed: faults.MostlyMissed(),
	}
	if share, known := r.Tested.Covered(); known {
		tested.Coverage = new(project.Percent(share))
	}
	for _, m := range faults.Worst(project.Survivors) {
		tested.Survivors = append(tested.Survivors, Survivor{
			Place: runner.Line(m.Place()), Line: runner.Line(m.Before), Changed: runner.Line(m.After),
			Reached: m.Status == mutant.Survived,
		})
	}
	return tested
}

// Evidence is what a teacher may weigh, and no mark depends on. A part that was not gathered is nil.
type Evidence struct {
	TestFirst *history.Timeline `json:"test_first,omitempty"`
	Design    *design.Facts     `json:"design,omitempty"`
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
