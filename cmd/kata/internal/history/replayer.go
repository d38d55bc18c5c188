package history

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// replayer runs the tests of one commit after another, in one folder.
type replayer struct {
	reader
	now     Workspace
	commits []commit
	module  *runner.Module // once a commit in Go needs it

	scripted map[string]runner.Results // by the checksum of the files
}

// state is a workspace at some moment.
type state struct {
	files       gosrc.Files
	code, tests gosrc.Files // the student's own
	runner.Results
}

func newReplayer(r reader, now Workspace, commits []commit) *replayer {
	return &replayer{reader: r, now: now, commits: commits, scripted: map[string]runner.Results{}}
}

func (p *replayer) close() {
	if p.module != nil {
		p.module.Close()
	}
}

// step replays one commit. It never fails: what cannot be replayed is skipped, with the reason.
func (p *replayer) step(ctx context.Context, c commit) Step {
	s, err := p.judge(ctx, c)
	if err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		s = Step{Kind: Skipped, Reason: err.Error()}
	}
	s.Commit = fmt.Sprintf("%.7s", c.id)
	s.Time = c.time
	s.Subject = c.subject
	for _, author := range c.authors {
		s.Authors = append(s.Authors, author.name)
	}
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
	before.code = before.code.With(p.now.Track.Starter().Only(after.code.Names()).Without(before.files))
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
	const maxStepsBack = 10
	for range maxStepsBack {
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

func (p *replayer) stateAt(ctx context.Context, at revision) (state, error) {
	files, err := p.filesAt(ctx, at)
	if err != nil {
		return state{}, err
	}
	return p.stateOf(ctx, p.withSetUp(files))
}

// withSetUp adds the files that say how to build and test, if the student had not committed them.
func (p *replayer) withSetUp(files gosrc.Files) gosrc.Files {
	setUp := language.WithGoMod(p.now.Files).Where(func(name string) bool {
		return name == "go.mod" || name == "go.sum" || language.IsCommandFile(name)
	})
	if len(files.Source()) == 0 || !language.IsGo(files) {
		setUp = setUp.Where(language.IsCommandFile)
	}
	return setUp.With(files)
}

// stateOf runs the tests, unless it is known what they do.
func (p *replayer) stateOf(ctx context.Context, files gosrc.Files) (s state, err error) {
	own := p.now.Track.Written(files)
	s = state{files: files, tests: language.Tests(files).Only(own.Names())}
	s.code = own.Without(s.tests)
	if p.now.Track == course.Scratch && (!language.IsGo(files) || len(own) == 0) {
		s.Results, err = p.testByScript(ctx, files)
		return s, err
	}
	version, err := p.runner.GoVersion(ctx, files)
	if err != nil {
		return s, err
	}
	question := fmt.Sprint("tests of ", files.Checksum(), " with ", version, " in ", p.now.Track)
	if text, found := p.runner.Recall(question); found && json.Unmarshal([]byte(text), &s.Results) == nil {
		return s, nil
	}
	if p.module == nil {
		if p.module, err = p.runner.NewModule(ctx, runner.Source{}); err != nil {
			return s, err
		}
	}
	trial := runner.Trial{Source: p.sourceOf(files), Judged: s.code.With(s.tests), Time: runner.TestTime}
	s.Results, err = p.module.Test(ctx, trial)
	if err == nil && s.Blames() {
		text, _ := json.Marshal(s.Results)
		p.runner.Remember(question, string(text))
	}
	return s, err
}

// testByScript is for a language other than Go. What it finds is kept only for this replay, since
// there is no knowing when an interpreter or a library has changed.
func (p *replayer) testByScript(ctx context.Context, files gosrc.Files) (r runner.Results, err error) {
	if len(language.Cases(files)) == 0 && !language.HasInlineTests(files) {
		return r, nil
	}
	if r, found := p.scripted[files.Checksum()]; found {
		return r, nil
	}
	commands, err := language.TestCommands(files)
	if err != nil {
		return r, err
	}
	if len(commands.Lines) == 0 {
		return r, errors.New("there is no " + language.TestFile + " file to say how its tests are run")
	}
	folder, err := p.runner.NewFolder(files)
	if err != nil {
		return r, err
	}
	defer folder.Close()
	ran, err := folder.RunScript(ctx,
		runner.Script{Builds: commands.Builds(), Command: commands.Last(), Time: runner.TestTime, Seed: 1})
	if err != nil {
		return r, err
	}
	r = ran.Results
	if strings.Contains(strings.ToLower(r.Detail), "error") {
		if r.Broken, err = hasSyntaxError(ctx, folder, files, r.Detail); err != nil {
			return r, err
		}
	}
	if err := folder.TestsLack(r.Detail); err != nil {
		return r, err
	}
	p.scripted[files.Checksum()] = r
	return r, nil
}

// hasSyntaxError reports whether some file that the failure may come from does not parse.
func hasSyntaxError(ctx context.Context, folder *runner.Folder, files gosrc.Files, failure string) (bool, error) {
	var checks [][]string
	for _, name := range course.Scratch.Written(files).Names() {
		if check := language.SyntaxCheck(name); check != nil && strings.Contains(failure, path.Base(name)) {
			checks = append(checks, check)
		}
	}
	ran, err := folder.RunSteps(ctx, checks, false)
	return !ran.Success, err
}

// sourceOf tells the student's files from those that kata gave. With no sandbox it puts back
// kata's own, since those in a commit may have been changed.
func (p *replayer) sourceOf(files gosrc.Files) runner.Source {
	if p.now.Track == course.Scratch {
		return runner.Source{Files: files, Own: files}
	}
	own := course.Own(files)
	if p.runner.WhyNoSandbox() != nil {
		given := course.Reference().Where(func(name string) bool { return !course.IsOwned(name) })
		files = own.With(p.runner.WithTraps(given))
	}
	return runner.Source{Files: files, Own: own, Verbatim: true}
}

// isHalfTyped reports whether the code does not build, or a test has a slip in it. A test that
// only calls what is not yet written is an ordinary red.
func (s state) isHalfTyped() bool {
	if s.Broken || len(s.Unbuilt) == 0 || !language.IsGo(s.files) {
		return s.Broken
	}
	if s.tests.Any(func(text string) bool { return !gosrc.Parses(text) }) {
		return true
	}
	for _, imported := range s.tests.Imports() {
		isOthers := !strings.HasPrefix(imported, s.files.ModulePath())
		if isOthers && strings.Contains(s.Detail, "undefined: "+path.Base(imported)+".") {
			return true
		}
	}
	return strings.Count(s.Detail, " and not used") > strings.Count(s.Detail, "\n")
}

func (s state) hasTests() bool {
	return len(s.tests.Only(language.Cases(s.files))) > 0
}
