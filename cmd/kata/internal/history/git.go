package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Repository is the git repository that holds a workspace.
type Repository struct {
	Path   string // of its .git, on disk. It is empty if there is none
	Prefix string // the workspace's folder within it, with slashes, or "."

	isLinked bool // it is the user's own, and its .git is a file that says where the rest is
}

// RepositoryOf returns the repository that a folder lies in.
func RepositoryOf(dir string) Repository {
	dir, _ = filepath.Abs(dir)
	for top := dir; ; top = filepath.Dir(top) {
		if info, err := os.Stat(filepath.Join(top, ".git")); err == nil {
			prefix, _ := filepath.Rel(top, dir)
			return Repository{
				Path: filepath.Join(top, ".git"), Prefix: filepath.ToSlash(prefix), isLinked: !info.IsDir(),
			}
		}
		if top == filepath.Dir(top) {
			return Repository{}
		}
	}
}

// gitLimits is what each git command is allowed.
var gitLimits = runner.Limits{Time: time.Minute, Output: 2 * gosrc.MaxWork}

// gitOutput returns what a git command printed. Its error is git's own last word.
func gitOutput(ran runner.Result, err error) (string, error) {
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the git command is not on the PATH, so install it")
	case err != nil || ran.Success:
		return ran.Output, err
	case ran.Stopped != "":
		return "", errors.New("git " + ran.Trouble())
	}
	return "", fmt.Errorf("git says: %.1000s", prose.Plain(ran.Stderr))
}

// reader reads a repository.
type reader struct {
	Repository
	runner *runner.Runner

	formerPrefixes []string
	texts          map[string]string // of the files that were last read, by git's name for each
}

// read runs a git command that only reads. Such commands run no hooks, and this one may not
// fetch what a partial clone lacks.
func (r reader) read(ctx context.Context, input string, args ...string) (string, error) {
	c := runner.Command{
		Args:  append([]string{"git", "--git-dir", r.Path, "--literal-pathspecs"}, args...),
		Env:   []string{"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_CONFIG_NOSYSTEM=1"},
		Read:  []string{r.Path},
		Stdin: strings.NewReader(input), StderrApart: true, Limits: gitLimits, Harmless: true,
	}
	if r.isLinked {
		return gitOutput(r.runner.RunTrusted(ctx, c))
	}
	return gitOutput(r.runner.Run(ctx, nil, c))
}

// revision names a commit or a tree to git.
type revision string

// commit is what git's log says of one commit.
type commit struct {
	id      revision
	parents []revision
	time    time.Time
	authors []person
	subject string
}

// newest lists the latest commits that touch the workspace, with parents before children.
func (r *reader) newest(ctx context.Context, most int) (commits []commit, err error) {
	const format = "--format=%aI%x00%s%x00%aN <%aE>%x00%(trailers:key=Co-authored-by,valueonly,unfold,separator=%x00)"
	args := []string{"rev-list", "--topo-order", "--reverse", "--parents", fmt.Sprint("--max-count=", most),
		"--encoding=UTF-8", format, "--ignore-missing", "HEAD", "--"}
	if r.formerPrefixes, err = r.movedFrom(ctx); err != nil {
		return nil, err
	}
	if prefixes := append([]string{r.Prefix}, r.formerPrefixes...); !slices.Contains(prefixes, ".") {
		args = append(args, prefixes...)
	}
	log, err := r.read(ctx, "", args...)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(log, "\n")
	for i := 0; i+1 < len(lines); i += 2 {
		var ids []revision
		for _, id := range strings.Fields(strings.TrimPrefix(lines[i], "commit ")) {
			ids = append(ids, revision(id))
		}
		fields := strings.Split(strings.TrimSuffix(lines[i+1], "\x00"), "\x00")
		if len(ids) == 0 || len(fields) < 3 {
			return nil, errors.New("git's log cannot be understood")
		}
		c := commit{id: ids[0], parents: ids[1:], subject: fmt.Sprintf("%.200s", prose.Plain(fields[1]))}
		c.time, _ = time.Parse(time.RFC3339, fields[0])
		for _, author := range fields[2:] {
			c.authors = append(c.authors, personIn(author))
		}
		commits = append(commits, c)
	}
	return commits, nil
}

// movedFrom lists the folders that the workspace was in before, the latest first. It finds them
// by the oldest commit to touch each, which will have moved its source there.
func (r reader) movedFrom(ctx context.Context) (prefixes []string, err error) {
	const maxMoves = 5
	for prefix := r.Prefix; prefix != "." && len(prefixes) < maxMoves; {
		log, err := r.read(ctx, "", "rev-list", "--topo-order", "--ignore-missing", "HEAD", "--", prefix)
		ids := strings.Fields(log)
		if err != nil || len(ids) == 0 {
			return prefixes, err
		}
		moves, err := r.read(ctx, "", "diff-tree", "-r", "-M", "-z", "--diff-filter=R", "--name-status",
			"--no-commit-id", ids[len(ids)-1])
		if err != nil {
			return prefixes, err
		}
		prefix = formerFolder(moves, prefix)
		if prefix == "" {
			break
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes, nil
}

func formerFolder(moves, prefix string) string {
	for move := range slices.Chunk(strings.Split(moves, "\x00"), 3) {
		if len(move) < 3 || !language.IsSource(move[2]) {
			continue
		}
		name, isOurs := strings.CutPrefix(move[2], prefix+"/")
		if folder, isSame := strings.CutSuffix("./"+move[1], "/"+name); isOurs && isSame {
			return path.Clean(folder)
		}
	}
	return ""
}

func (r Repository) isShallow() bool {
	_, err := os.Stat(filepath.Join(r.Path, "shallow"))
	return err == nil
}

// filesAt returns the workspace as it was.
func (r *reader) filesAt(ctx context.Context, at revision) (files gosrc.Files, err error) {
	var listing, prefix string
	for _, prefix = range append([]string{r.Prefix}, r.formerPrefixes...) {
		listing, err = r.read(ctx, "", "ls-tree", "-r", "-z", "-l", "--full-tree", string(at), "--", prefix)
		if err != nil {
			return nil, err
		}
		if listing != "" {
			break
		}
	}
	ids := map[string]string{}
	total := 0
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		name = strings.TrimPrefix(name, prefix+"/")
		var mode, kind, id string
		var size int
		fmt.Sscan(about, &mode, &kind, &id, &size)
		isOrdinary := strings.HasPrefix(mode, "100") && size <= gosrc.MaxFile &&
			!strings.Contains(name, "node_modules/")
		if isOrdinary && fs.ValidPath(name) && filepath.IsLocal(name) {
			ids[name] = id
			total += size
		}
	}
	if total > gosrc.MaxWork {
		return nil, errors.New("its files come to more than 32 MB")
	}
	if r.texts, err = r.fetch(ctx, ids); err != nil {
		return nil, err
	}
	files = gosrc.Files{}
	for name, id := range ids {
		files[name] = r.texts[id]
	}
	return files, nil
}

// fetch returns the texts of some files. It asks git only for those that the commit before did not have.
func (r reader) fetch(ctx context.Context, ids map[string]string) (map[string]string, error) {
	texts := map[string]string{}
	var wanted strings.Builder
	for _, id := range ids {
		if text, found := r.texts[id]; found {
			texts[id] = text
		} else {
			wanted.WriteString(id + "\n")
		}
	}
	if wanted.Len() == 0 {
		return texts, nil
	}
	batch, err := r.read(ctx, wanted.String(), "cat-file", "--batch=%(objectname) %(objectsize)")
	if err != nil {
		return nil, err
	}
	for batch != "" {
		header, rest, _ := strings.Cut(batch, "\n")
		id, digits, _ := strings.Cut(header, " ")
		size, err := strconv.Atoi(digits)
		if err != nil || size >= len(rest) {
			return nil, errors.New("the repository has lost one of its files")
		}
		texts[id] = strings.Clone(rest[:size])
		batch = rest[size+1:]
	}
	return texts, nil
}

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
	w := worktree{dir: dir, runner: run}
	if RepositoryOf(dir).Path == "" {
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
	w := worktree{dir: dir, runner: run}
	if _, err := w.git(ctx, nil, "rev-parse", "--git-dir"); err != nil {
		return "", err // it may refuse a folder that another user owns
	}
	if w.isMidway(ctx) {
		return "", errors.New("git is in the middle of a merge or a rebase, or is on no branch")
	}
	r := reader{Repository: RepositoryOf(dir), runner: run}
	const recent = 10
	commits, err := r.newest(ctx, recent)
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
	if err := w.add(ctx, nil); err != nil {
		return message, err
	}
	_, err = w.git(ctx, nil, "commit", "-q", "-m", message, "--", ".")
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
