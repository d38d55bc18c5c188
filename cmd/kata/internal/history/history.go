// Package history replays a git history, to see whether tests came before code. It runs the
// tests at each commit, and believes no commit's message. What it finds is evidence for a
// teacher and not proof, since a history can be staged.
package history

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// The limits on a replay. What each commit's tests did is kept, so the next gets further.
const (
	maxCommits = 200
	maxTime    = 5 * time.Minute
)

// Kind is what a commit did.
type Kind string

// The kinds, as exports name them.
const (
	Red       Kind = "red"        // a test was added, and fails
	Green     Kind = "green"      // the code changed, and a failing test passes
	Refactor  Kind = "refactor"   // the same tests pass, and little is added
	Together  Kind = "together"   // a test came with the code that it needs
	TestAfter Kind = "test after" // a test was added, and passed at once
	Untested  Kind = "untested"   // code was added that no test asked for
	StillRed  Kind = "still red"  // the same tests fail
	Broken    Kind = "broken"     // it does not build, or it breaks a test
	HandedOut Kind = "handed out" // by catch-up
	Merge     Kind = "merge"
	Other     Kind = "other"   // none of those: the first commit, notes, a test mended
	Skipped   Kind = "skipped" // it is past a limit
)

// Kinds lists them all.
func Kinds() []Kind {
	return []Kind{
		Red, Green, Refactor, Together, TestAfter, Untested, StillRed, Broken, HandedOut, Merge, Other, Skipped,
	}
}

// Step is one commit. Its text is safe to show.
type Step struct {
	Commit  string    `json:"commit"`
	Time    time.Time `json:"time"`
	Authors []string  `json:"authors"` // with any that its message names as co-authors
	Subject string    `json:"subject"`
	Kind    Kind      `json:"kind"`
	Reason  string    `json:"reason"`
	Unasked int       `json:"unasked"`  // statements added that no test asked for
	Place   string    `json:"first_at"` // of the first of those
}

// Timeline is the steps of a history, oldest first.
type Timeline struct {
	Steps []Step `json:"commits"`
	Note  string `json:"note"` // why there are none, or some are missing

	Authors []Author `json:"authors"` // the busiest first
}

// Workspace is the work as it is now. An old commit borrows from it what was not committed.
type Workspace struct {
	Track course.Track
	Files gosrc.Files
}

// Replay reads the history of a workspace. It calls start with the number of commits, and what
// that returns after each. A history that cannot be read is a timeline that says so.
func Replay(
	ctx context.Context, run *runner.Runner, repository Repository, now Workspace, start func(total int) (step func()),
) (Timeline, error) {
	r := reader{Repository: repository, runner: run}
	t := Timeline{Steps: []Step{}, Authors: []Author{}}
	if r.Path == "" {
		t.Note = "there is no git history"
		return t, nil
	}
	commits, err := r.newest(ctx, maxCommits+1)
	switch {
	case err != nil:
		t = Unreadable(err)
	case len(commits) == 0:
		t.Note = "there are no commits yet"
	case len(commits) > maxCommits:
		t.Note = fmt.Sprintf("only the newest %d commits are replayed", maxCommits)
		commits = commits[1:]
	case r.isShallow():
		t.Note = "this is a shallow clone, so its first commit stands for all the earlier ones"
	}
	if len(commits) == 0 {
		return t, ctx.Err()
	}
	t.Steps, err = replayAll(ctx, r, now, commits, start(len(commits)))
	t.Authors = authorsOf(commits)
	return t, err
}

// Unreadable is the timeline of a history that cannot be read.
func Unreadable(cause error) Timeline {
	return Timeline{[]Step{}, "the git history cannot be read: " + prose.Plain(cause.Error()), []Author{}}
}

// replayAll gives each core a stretch of the history, since a commit builds most quickly where
// the one before it was built.
func replayAll(ctx context.Context, r reader, now Workspace, commits []commit, done func()) ([]Step, error) {
	limited, cancel := context.WithTimeoutCause(ctx, maxTime, errors.New("the replay had taken five minutes"))
	defer cancel()
	steps := make([]Step, len(commits))
	cores := min(runtime.GOMAXPROCS(0), len(commits))
	var group errgroup.Group
	for core := range cores {
		group.Go(func() error {
			p := newReplayer(r, now, commits)
			defer p.close()
			for i := core * len(commits) / cores; i < (core+1)*len(commits)/cores && ctx.Err() == nil; i++ {
				steps[i] = p.step(limited, commits[i])
				done()
			}
			return ctx.Err()
		})
	}
	return steps, group.Wait()
}

// Count returns how many steps are of a kind.
func (t Timeline) Count(kind Kind) (count int) {
	for _, s := range t.Steps {
		if s.Kind == kind {
			count++
		}
	}
	return count
}

// Unasked lists the steps that added code which no test asked for, largest first.
func (t Timeline) Unasked() []Step {
	steps := slices.DeleteFunc(slices.Clone(t.Steps), func(s Step) bool { return s.Unasked == 0 })
	slices.SortStableFunc(steps, func(a, b Step) int { return b.Unasked - a.Unasked })
	return steps
}
