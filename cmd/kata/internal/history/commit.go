package history

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// worktree is the folder of a student's own workspace. Git runs there with their settings.
type worktree struct {
	dir    string
	runner *runner.Runner
}

func (w worktree) git(ctx context.Context, settings []string, args ...string) (string, error) {
	out, err := gitOutput(w.runner.RunTrusted(ctx, runner.Command{
		Args: append([]string{"git"}, args...), Dir: w.dir, Env: settings, StderrApart: true, Limits: gitLimits,
	}))
	return strings.TrimSpace(out), err
}

// Prepare makes sure that a workspace can be committed to, and reports whether it had to start
// a repository.
func Prepare(ctx context.Context, run *runner.Runner, dir string) (started bool, err error) {
	w := worktree{dir, run}
	if Above(dir).Path == "" {
		if _, err := w.git(ctx, nil, "init", "-q"); err != nil {
			return false, err
		}
		started = true
	}
	if _, err := w.git(ctx, nil, "rev-parse", "--git-dir"); err != nil {
		return started, err
	}
	if _, err := w.git(ctx, nil, "var", "GIT_COMMITTER_IDENT"); err != nil {
		return started, errors.New(`git does not know who you are. Tell it, and try again:
git config --global user.name "Your Name"
git config --global user.email you@example.com`)
	}
	return started, nil
}

// Commit commits the work in a workspace, if it has come to a step that is worth it, and returns
// the message. Work that does not build, or is still red, waits for the next save.
func Commit(ctx context.Context, run *runner.Runner, dir string, now Workspace) (message string, err error) {
	w := worktree{dir, run}
	if _, err := w.git(ctx, nil, "rev-parse", "--git-dir"); err != nil {
		return "", err // it may refuse a folder that another user owns
	}
	if w.isMidway(ctx) {
		return "", errors.New("git is in the middle of a merge or a rebase, or is on no branch")
	}
	r := reader{Repository: Above(dir), runner: run}
	commits, err := r.newest(ctx, 10)
	if err != nil {
		return "", err
	}
	p := newReplayer(r, now, commits)
	defer p.close()
	next := commit{}
	if len(commits) > 0 {
		next.parents = []revision{commits[len(commits)-1].id}
	}
	if next.id, err = w.snapshot(ctx); err != nil {
		return "", err
	}
	s := p.step(ctx, next)
	switch {
	case s.Kind == Skipped:
		return "", errors.New(s.Reason)
	case s.Kind == Broken, s.Kind == StillRed, s.Reason == nothingChanges:
		return "", nil
	}
	if latest, err := w.snapshot(ctx); err != nil || latest != next.id {
		return "", err // it was saved again while its tests ran
	}
	message = string(s.Kind) + ": " + s.Reason
	ctx = context.WithoutCancel(ctx) // git would leave a lock behind
	if err = w.add(ctx, nil); err == nil {
		_, err = w.git(ctx, nil, "commit", "-q", "-m", message, "--", ".")
	}
	return message, err
}

// add stages the workspace, but for new files that are an editor's, may hold secrets, or are as large
// as programs. The student can add those by hand.
func (w worktree) add(ctx context.Context, settings []string) error {
	untracked, err := w.git(ctx, nil, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	args := []string{"add", "-A", "--", "."}
	for name := range strings.SplitSeq(untracked, "\x00") {
		info, err := os.Stat(filepath.Join(w.dir, name))
		if isLeftOut(name) || err == nil && info.Size() > gosrc.MaxFile {
			args = append(args, ":(exclude,literal)"+name)
		}
	}
	_, err = w.git(ctx, settings, args...)
	return err
}

var (
	notWork    = regexp.MustCompile(`(^|/)([.#]|node_modules/|__pycache__/|id_\w+$)|~$|\.(env|pem|key)$`)
	hiddenWork = regexp.MustCompile(`^\.(kata/|github/|gitignore$|gitattributes$|rspec$)|(^|/)\.engine/`)
)

func isLeftOut(name string) bool {
	return notWork.MatchString(name) && !hiddenWork.MatchString(name)
}

func (w worktree) isMidway(ctx context.Context) bool {
	_, noBranch := w.git(ctx, nil, "symbolic-ref", "-q", "HEAD")
	_, noMerge := w.git(ctx, nil, "rev-parse", "-q", "--verify", "MERGE_HEAD")
	conflicts, _ := w.git(ctx, nil, "ls-files", "--unmerged")
	return noBranch != nil || noMerge == nil || conflicts != ""
}

// snapshot stores the files as they are, and leaves alone whatever the student has staged.
func (w worktree) snapshot(ctx context.Context) (revision, error) {
	scratch, err := w.runner.NewFolder(nil)
	if err != nil {
		return "", err
	}
	defer scratch.Close()
	apart := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch.Dir, "index")}
	if err := w.add(ctx, apart); err != nil {
		return "", err
	}
	tree, err := w.git(ctx, apart, "write-tree")
	return revision(tree), err
}
