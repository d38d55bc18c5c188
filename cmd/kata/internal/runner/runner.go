// Package runner starts every program that comes of a student's work: builds, tests, games, git
// and bots. Each runs in a Folder that is thrown away, inside a sandbox, and within Limits.
//
// Folder.Run runs any Command. A Module builds Go, and Folder.RunTests runs what it built.
package runner

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
	"golang.org/x/sync/semaphore"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
)

// Options is what kata's user has chosen. The zero value is the safest.
type Options struct {
	NoSandbox bool
	Memory    Size     // for one run, if not UsualMemory
	Allow     []string // more folders that a run may read
	OwnWork   bool     // the user wrote it, and might as well have run it themselves
}

// Runner runs students' programs, in a sandbox where there is one. It is safe for concurrent use.
type Runner struct {
	options   Options
	noSandbox error // why this machine has none
	scratch   string
	lock      *flock.Flock        // of the scratch folder
	cores     *semaphore.Weighted // taken by each build, and each run of tests

	interpreters *memo[tools]
	toolchains   *memo[toolchain]
	names        *memo[string]
	nodeModules  string                  // a folder that each run may read
	fullDisk     *atomic.Pointer[string] // a folder that was short of room when a run failed
}

// New tries the sandbox, and returns a runner, which must be closed.
func New(options Options) (*Runner, error) {
	removeLeftovers()
	scratch, lock, err := newScratch()
	if err != nil {
		return nil, err
	}
	options.Memory = cmp.Or(options.Memory, UsualMemory)
	r := &Runner{options: options, scratch: scratch, lock: lock}
	r.cores = semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))
	r.interpreters, r.toolchains, r.names = new(memo[tools]), new(memo[toolchain]), new(memo[string])
	r.fullDisk = new(atomic.Pointer[string])
	if !options.NoSandbox {
		r.noSandbox = sandbox.Try(scratch)
	}
	return r, os.CopyFS(scratch, preload)
}

// WithNodeModules returns a runner for one project, whose runs can load the packages that npm has
// installed in a folder. They are too many to copy. It must not be closed.
func (r *Runner) WithNodeModules(dir string) *Runner {
	one := *r
	one.nodeModules = dir
	return &one
}

// realPath returns a whole path with no links in it.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Close removes every folder and program that the runner made.
func (r *Runner) Close() {
	removeScratch(r.scratch, r.lock)
}

// Confines reports whether programs run in the sandbox.
func (r *Runner) Confines() bool {
	return !r.options.NoSandbox && r.noSandbox == nil
}

// WhyNoSandbox says why there is no sandbox, if one was wanted and this machine has none. The runner then
// refuses whatever could reach outside.
func (r *Runner) WhyNoSandbox() error {
	return r.noSandbox
}

func refusal(reach string) error {
	return fmt.Errorf("%w, and %s. For what to do, run: kata sandbox", ErrRefused, reach)
}

// cacheDir is a folder that kata keeps from one run to the next. Losing it costs only time.
func (r *Runner) cacheDir() string {
	cache, err := os.UserCacheDir()
	dir := filepath.Join(cache, "battleship-kata")
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return r.scratch
	}
	return dir
}

// Terms describes what runs are allowed, since a test may pass on some terms and fail on others.
func (r *Runner) Terms() string {
	return fmt.Sprint(r.Confines(), r.WhyNoSandbox(), r.options.Memory, r.options.Allow)
}

// answerPath returns the file that keeps the answer to a question.
func (r *Runner) answerPath(question string) string {
	return filepath.Join(r.cacheDir(), ".answers", gosrc.Checksum(question, r.Terms()))
}

// Recall returns the answer that was kept for a question. A question must change whenever its
// answer might.
func (r *Runner) Recall(question string) (answer string, found bool) {
	data, _ := os.ReadFile(r.answerPath(question))
	return strings.CutSuffix(string(data), question)
}

// Remember keeps an answer, if it can, and if no full disk may have spoilt it.
func (r *Runner) Remember(question, answer string) {
	path := r.answerPath(question)
	if r.fullDisk.Load() == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		os.WriteFile(path, []byte(answer+question), 0o600) // ending with the question shows that it is whole
	}
}

// memo keeps answers that are slow to find. It keeps no errors, since one may only mean that
// the caller was interrupted.
type memo[Answer tools | toolchain | string] struct {
	mu    sync.Mutex
	known map[string]Answer
}

func (m *memo[Answer]) get(question string, find func() (Answer, error)) (Answer, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if answer, found := m.known[question]; found {
		return answer, nil
	}
	answer, err := find()
	if err != nil {
		return answer, err
	}
	if m.known == nil {
		m.known = map[string]Answer{}
	}
	m.known[question] = answer
	return answer, nil
}
