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

	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/rules/prose"
)

// Repository is the git repository that holds a workspace.
type Repository struct {
	Path   string // of its .git, on disk. It is empty if there is none
	Prefix string // the workspace's folder within it, with slashes, or "."
}

// Above returns the repository that a folder lies in.
func Above(dir string) Repository {
	dir, _ = filepath.Abs(dir)
	for top := dir; ; top = filepath.Dir(top) {
		if _, err := os.Stat(filepath.Join(top, ".git")); err == nil {
			prefix, _ := filepath.Rel(top, dir)
			return Repository{filepath.Join(top, ".git"), filepath.ToSlash(prefix)}
		}
		if top == filepath.Dir(top) {
			return Repository{}
		}
	}
}

// runGit returns what a git command prints. Its error is git's own last word.
func runGit(ctx context.Context, cmd *exec.Cmd) (string, error) {
	complaint := &child.Tail{Max: 1000}
	cmd.Stderr = complaint
	ran, err := contain.Run(ctx, cmd, contain.Limits{Time: time.Minute, Output: 2 * gosrc.MaxWork})
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the git command is not on the PATH")
	case err != nil || ran.Success:
		return ran.Output, err
	case ran.Stopped != nil:
		return "", fmt.Errorf("git was stopped, since %w", ran.Stopped)
	}
	return "", fmt.Errorf("git says: %s", prose.Plain(complaint.String()))
}

// read runs a git command that only reads. Such commands run no hooks, and this one may not
// fetch what a partial clone lacks.
func (r Repository) read(ctx context.Context, input string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"--git-dir", r.Path, "--literal-pathspecs"}, args...)...)
	cmd.Dir = filepath.Dir(r.Path)
	cmd.Stdin = strings.NewReader(input)
	cmd.Env = append(cmd.Environ(), "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1")
	return runGit(ctx, cmd)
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
func (r Repository) newest(ctx context.Context, most int) (commits []commit, err error) {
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
func (r Repository) filesAt(ctx context.Context, at revision, known blobs) (gosrc.Files, blobs, error) {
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

func (r Repository) fetch(ctx context.Context, ids map[string]string, known blobs) (blobs, error) {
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
