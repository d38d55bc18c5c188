package history

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// replayer runs the tests of one commit after another, in one folder.
type replayer struct {
	reader
	track   course.Track
	commits []commit
	module  *runner.Module
	known   blobs
}

// state is a workspace at some moment.
type state struct {
	files       gosrc.Files
	code, tests gosrc.Files // the student's own
	runner.Results
}

func newReplayer(ctx context.Context, r reader, track course.Track, commits []commit) (*replayer, error) {
	module, err := r.runner.NewModule(ctx, runner.Source{})
	return &replayer{reader: r, track: track, commits: commits, module: module}, err
}

func (p *replayer) close() {
	p.module.Close()
}

// step never fails: what cannot be replayed is skipped, with the reason.
func (p *replayer) step(ctx context.Context, c commit) Step {
	s, err := p.judge(ctx, c)
	if err != nil {
		s = Step{Kind: Skipped, Reason: cmp.Or(context.Cause(ctx), err).Error()}
	}
	s.Commit = fmt.Sprintf("%.7s", c.id)
	s.Time = c.time
	s.Subject = c.subject
	s.Reason = fmt.Sprintf("%.200s", prose.Plain(s.Reason))
	s.Place = prose.Plain(s.Place)
	return s
}

func (p *replayer) judge(ctx context.Context, c commit) (Step, error) {
	if len(c.parents) > 1 {
		return Step{Kind: Merge, Reason: "each side is judged by its own commits"}, nil
	}
	before, err := p.before(ctx, c)
	if err != nil {
		return Step{}, err
	}
	after, err := p.stateAt(ctx, c.id)
	if err != nil {
		return Step{}, err
	}
	// A starter that comes with this commit is not the student's doing.
	before.code = before.code.With(p.track.Starter().Only(after.code.Names()).Without(before.files))
	ch := commitChange{before: before, after: after, first: len(c.parents) == 0}
	return ch.step(func() (runner.Results, error) {
		// The new tests, on the old code.
		files := after.files.Without(after.code).With(before.code)
		s, err := p.stateOf(ctx, files)
		return s.Results, err
	})
}

// before returns the state that a commit began from. It goes back past a few that do not build,
// of whose tests nothing is known.
func (p *replayer) before(ctx context.Context, c commit) (s state, err error) {
	for range 10 {
		if len(c.parents) == 0 {
			return state{}, nil
		}
		s, err = p.stateAt(ctx, c.parents[0])
		parent := slices.IndexFunc(p.commits, func(other commit) bool { return other.id == c.parents[0] })
		if err != nil || !s.isHalfTyped() || parent < 0 {
			break
		}
		c = p.commits[parent]
	}
	return s, err
}

func (p *replayer) stateAt(ctx context.Context, at revision) (s state, err error) {
	var files gosrc.Files
	if files, p.known, err = p.filesAt(ctx, at, p.known); err != nil {
		return s, err
	}
	return p.stateOf(ctx, files)
}

func (p *replayer) split(files gosrc.Files) state {
	own := p.track.Written(files)
	return state{files: files, code: own.Where(gosrc.IsCode), tests: own.Where(gosrc.IsTest)}
}

// stateOf runs the tests, unless it is known what they do.
func (p *replayer) stateOf(ctx context.Context, files gosrc.Files) (s state, err error) {
	s = p.split(files)
	version, err := p.runner.GoVersion(ctx, files)
	if err != nil {
		return s, err
	}
	question := fmt.Sprint("tests of ", files.Checksum(), " with ", version, " in ", p.track)
	if text, found := p.runner.Recall(question); found && json.Unmarshal([]byte(text), &s.Results) == nil {
		return s, nil
	}
	trial := runner.Trial{Source: p.sourceOf(files), Judged: s.code.With(s.tests), Time: runner.TestTime}
	s.Results, err = p.module.Test(ctx, trial)
	if err == nil && s.Blames() {
		text, _ := json.Marshal(s.Results)
		p.runner.Remember(question, string(text))
	}
	return s, err
}

// sourceOf tells the student's files from those that kata gave. With no sandbox it puts back
// kata's own, since those in a commit may have been changed.
func (p *replayer) sourceOf(files gosrc.Files) runner.Source {
	if p.track == course.Scratch {
		return runner.Source{Files: files, Own: files}
	}
	own := course.Own(files)
	if p.runner.Lack() != nil {
		given := course.Reference().Where(func(name string) bool { return !course.IsOwned(name) })
		files = own.With(p.runner.Disarmed(given))
	}
	return runner.Source{Files: files, Own: own}
}

// isHalfTyped reports whether the code does not build, or a test has a slip in it. A test that
// only calls what is not yet written is an ordinary red.
func (s state) isHalfTyped() bool {
	if s.Broken || len(s.Unbuilt) == 0 {
		return s.Broken
	}
	for _, text := range s.tests {
		if !gosrc.Parses(text) {
			return true
		}
		for _, imported := range gosrc.Imports(text) {
			isOthers := !strings.HasPrefix(imported, s.files.ModulePath())
			if isOthers && strings.Contains(s.Detail, "undefined: "+path.Base(imported)+".") {
				return true
			}
		}
	}
	return strings.Count(s.Detail, " and not used") > strings.Count(s.Detail, "\n")
}
