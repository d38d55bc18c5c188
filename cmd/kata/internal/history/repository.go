package history

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Repository is the git repository that holds a workspace.
type Repository struct {
	Path   string // of its .git, on disk. It is empty if there is none
	Prefix string // the workspace's folder within it, with slashes, or "."

	isLinked bool // it is the user's own, and its .git is a file that says where the rest is
}

// Above returns the repository that a folder lies in.
func Above(dir string) Repository {
	dir, _ = filepath.Abs(dir)
	for top := dir; ; top = filepath.Dir(top) {
		if info, err := os.Stat(filepath.Join(top, ".git")); err == nil {
			prefix, _ := filepath.Rel(top, dir)
			return Repository{filepath.Join(top, ".git"), filepath.ToSlash(prefix), !info.IsDir()}
		}
		if top == filepath.Dir(top) {
			return Repository{}
		}
	}
}

// gitLimits is for each git command.
var gitLimits = runner.Limits{Time: time.Minute, Output: 2 * gosrc.MaxWork}

// gitOutput returns what a git command printed. Its error is git's own last word.
func gitOutput(ran runner.Result, err error) (string, error) {
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the git command is not on the PATH")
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
	folder, err := r.runner.NewFolder(nil)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	return gitOutput(folder.Run(ctx, c))
}

// revision names a commit or a tree to git.
type revision string

// commit is what the log says of one.
type commit struct {
	id      revision
	parents []revision
	time    time.Time
	subject string
}

// newest lists the latest commits that touch the workspace, with parents before children.
func (r reader) newest(ctx context.Context, most int) (commits []commit, err error) {
	args := []string{"rev-list", "--topo-order", "--reverse", "--parents", fmt.Sprint("--max-count=", most),
		"--encoding=UTF-8", "--format=%aI %s", "--ignore-missing", "HEAD", "--"}
	if r.Prefix != "." {
		args = append(args, r.Prefix)
	}
	log, err := r.read(ctx, "", args...)
	lines := strings.Split(log, "\n")
	for i := 0; i+1 < len(lines); i += 2 {
		var ids []revision
		for _, id := range strings.Fields(strings.TrimPrefix(lines[i], "commit ")) {
			ids = append(ids, revision(id))
		}
		if len(ids) == 0 {
			return nil, errors.New("git's log cannot be understood")
		}
		date, subject, _ := strings.Cut(lines[i+1], " ")
		when, _ := time.Parse(time.RFC3339, date)
		commits = append(commits, commit{ids[0], ids[1:], when, fmt.Sprintf("%.200s", prose.Plain(subject))})
	}
	return commits, err
}

func (r Repository) isShallow() bool {
	_, err := os.Stat(filepath.Join(r.Path, "shallow"))
	return err == nil
}

// blobs is the text of some files, by git's name for it.
type blobs map[string]string

// filesAt returns the workspace as it was. Most of its files will be among some that are known
// from the commit before, and it returns those to give for the next.
func (r reader) filesAt(ctx context.Context, at revision, known blobs) (gosrc.Files, blobs, error) {
	listing, err := r.read(ctx, "", "ls-tree", "-r", "-z", "-l", "--full-tree", string(at), "--", r.Prefix)
	if err != nil {
		return nil, known, err
	}
	ids := map[string]string{}
	total := 0
	for entry := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		name = strings.TrimPrefix(name, r.Prefix+"/")
		var mode, kind, id string
		var size int
		fmt.Sscan(about, &mode, &kind, &id, &size)
		isOrdinary := strings.HasPrefix(mode, "100") && size <= gosrc.MaxFile
		if isOrdinary && fs.ValidPath(name) && filepath.IsLocal(name) {
			ids[name] = id
			total += size
		}
	}
	if total > gosrc.MaxWork {
		return nil, known, errors.New("its files come to more than 32 MB")
	}
	texts, err := r.fetch(ctx, ids, known)
	files := gosrc.Files{}
	for name, id := range ids {
		files[name] = texts[id]
	}
	return files, texts, err
}

func (r reader) fetch(ctx context.Context, ids map[string]string, known blobs) (blobs, error) {
	texts := blobs{}
	var wanted strings.Builder
	for _, id := range ids {
		if text, found := known[id]; found {
			texts[id] = text
		} else {
			wanted.WriteString(id + "\n")
		}
	}
	if wanted.Len() == 0 {
		return texts, nil
	}
	batch, err := r.read(ctx, wanted.String(), "cat-file", "--batch=%(objectname) %(objectsize)")
	for err == nil && batch != "" {
		header, rest, _ := strings.Cut(batch, "\n")
		id, digits, _ := strings.Cut(header, " ")
		size, err := strconv.Atoi(digits)
		if err != nil || size >= len(rest) {
			return known, errors.New("the repository has lost one of its files")
		}
		texts[id] = strings.Clone(rest[:size])
		batch = rest[size+1:]
	}
	return texts, err
}
