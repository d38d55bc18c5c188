package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// toolchain is the Go that builds a module. Its fields are named as go env names them.
type toolchain struct {
	GOROOT, GOMODCACHE, GOCACHE, GOVERSION string
}

// buildTime is far more than any honest build needs.
const buildTime = 10 * time.Minute

// goSettings win over the user's, even those made with go env -w. With -trimpath, what is built
// in one folder is found in Go's cache from any other.
var goSettings = []string{
	"GO111MODULE=on", "GOWORK=off", "GOFLAGS=-buildvcs=false -trimpath", "CGO_ENABLED=0",
	"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH,
}

// HasGo fails if this machine has no go command.
func HasGo() error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("the go command is not on the PATH, and the checks need it. Install Go, from go.dev/dl")
	}
	return nil
}

// GoVersion names the Go that builds a module.
func (r *Runner) GoVersion(ctx context.Context, files gosrc.Files) (string, error) {
	t, err := r.toolchainFor(ctx, files, false)
	return t.GOVERSION, err
}

// Fetch downloads the modules that a go.mod asks for, since the sandbox has no network.
func (r *Runner) Fetch(ctx context.Context, files gosrc.Files) error {
	_, isVendored := files["vendor/modules.txt"]
	_, err := r.toolchainFor(ctx, files, !isVendored)
	return err
}

// toolchainFor runs the user's go command outside the sandbox, but shows it no code. It may
// fetch a newer Go, if the go.mod asks for one.
func (r *Runner) toolchainFor(ctx context.Context, files gosrc.Files, fetch bool) (toolchain, error) {
	lists := files.Where(func(name string) bool { return path.Base(name) == "go.mod" || path.Base(name) == "go.sum" })
	return r.toolchains.get(fmt.Sprint(lists.Checksum(), fetch), func() (t toolchain, err error) {
		if err := HasGo(); err != nil {
			return t, err
		}
		f, err := r.NewFolder(lists)
		if err != nil {
			return t, err
		}
		defer f.Close()
		if fetch {
			if _, err := r.trustedGo(ctx, f.Dir, "mod", "download"); err != nil {
				return t, err
			}
		}
		answer, err := r.trustedGo(ctx, f.Dir, "env", "-json", "GOROOT", "GOMODCACHE", "GOCACHE", "GOVERSION")
		if err != nil {
			return t, err
		}
		if err := json.Unmarshal([]byte(answer), &t); err != nil {
			return t, err
		}
		if err := t.checkVersion(files["go.mod"]); err != nil {
			return t, err
		}
		t.GOCACHE, err = openBuildCache(t.GOCACHE)
		return t, err
	})
}

// checkVersion fails if a module needs a newer Go, which the user's settings would not let be fetched.
func (t toolchain) checkVersion(goMod string) error {
	wanted := regexp.MustCompile(`(?m)^\s*go\s+([\d.]+)`).FindStringSubmatch(goMod)
	have, _, _ := strings.Cut(t.GOVERSION, " ")
	if wanted != nil && version.IsValid(have) && version.Compare("go"+wanted[1], have) > 0 {
		return fmt.Errorf("%w Go %s, which its go.mod asks for. Install that", ErrLacks, wanted[1])
	}
	return nil
}

func (r *Runner) trustedGo(ctx context.Context, dir string, args ...string) (string, error) {
	settings := slices.Concat(goSettings, []string{"GOTMPDIR=" + dir})
	if !r.options.OwnWork {
		// Or a go.mod could have git visit any host, with the teacher's keys.
		settings = append(settings, "GOVCS=*:off")
	}
	ran, err := r.RunTrusted(ctx, Command{
		Args: append([]string{"go"}, args...), Dir: dir, Env: settings,
		Limits: Limits{Time: buildTime}, StderrApart: true,
	})
	if err != nil || ran.Success {
		return ran.Output, err
	}
	complaint := strings.ReplaceAll(ran.Stderr, dir+string(filepath.Separator), "")
	return "", errors.New("what its go.mod asks for cannot be had here: " + strings.Join(Excerpt(complaint), " "))
}

func openBuildCache(dir string) (string, error) {
	if !filepath.IsAbs(dir) {
		return "", fmt.Errorf("%w, because Go has no build cache here", ErrMachine)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", fmt.Errorf("%w, because Go's build cache cannot be made: %w", ErrMachine, err)
	}
	return realPath(dir)
}

// settings returns the environment of a go command that has no network, and uses some build cache.
func (t toolchain) settings(cache string) []string {
	return slices.Concat(goSettings, []string{
		"GOROOT=" + t.GOROOT, "GOMODCACHE=" + t.GOMODCACHE, "GOCACHE=" + cache,
		"GOENV=off", "GOPROXY=off", "GOTOOLCHAIN=local",
	})
}

// parts lists what a go command reads. Debian keeps them in two places, joined by links.
func (t toolchain) parts() []string {
	return []string{t.GOROOT, filepath.Join(t.GOROOT, "src"), filepath.Join(t.GOROOT, "pkg"), t.GOMODCACHE}
}

// quickSettings save a quarter of a build's work. With no home, the go command does not count its own
// use. Each compiler keeps to one thread, and collects garbage only if it grows large.
var quickSettings = []string{"HOME=", "GOMAXPROCS=1", "GOGC=off", "GOMEMLIMIT=256MiB"}

// command returns a go command that builds, and runs nothing that it builds. Only such a
// command may write to a cache that others read.
func (t toolchain) command(r *Runner, cache string, args ...string) Command {
	everyCore := fmt.Sprint("-p=", runtime.GOMAXPROCS(0))
	return Command{
		Args: slices.Concat([]string{filepath.Join(t.GOROOT, "bin", "go"), args[0], everyCore}, args[1:]),
		Env:  append(t.settings(cache), quickSettings...),
		Read: t.parts(), Write: []string{cache},
		Limits:   Limits{Time: buildTime, Memory: r.toolMemory()},
		Harmless: true, standalone: true,
	}
}

// A test may build its own program, and a RUN file may say go run. Such a go command must not
// have the user's build cache: it could read other students' work there, or spoil it. With an
// empty one it would spend its whole time on the standard library. So it has a cache of its own,
// which starts out as links into one that holds only the standard library.

// goTools prepares the folder for a program that runs the go command.
func (f *Folder) goTools(ctx context.Context) (tools, error) {
	found, err := exec.LookPath("go")
	if err != nil {
		return tools{}, nil
	}
	f.runner.Fetch(ctx, f.files) // if that fails, the go command will say what it lacks
	t, err := f.runner.toolchainFor(ctx, f.files, false)
	if err != nil {
		return tools{}, err
	}
	shared, err := f.buildStandardLibrary(ctx, t)
	if err != nil {
		return tools{}, err
	}
	own := path.Join(keptDir, "go-build")
	return tools{
		read:        append(t.parts(), shared),
		settings:    t.settings(filepath.Join(f.Home, own)),
		searchFirst: []pathEntry{{dir: filepath.Join(t.GOROOT, "bin"), before: filepath.Dir(found)}},
	}, f.linkCache(shared, own)
}

// buildStandardLibrary builds as much of the standard library as the folder's files import, and returns the
// cache that holds it.
func (f *Folder) buildStandardLibrary(ctx context.Context, t toolchain) (string, error) {
	cache, err := openBuildCache(filepath.Join(f.runner.cacheDir(), "standard-library"))
	if err != nil {
		return "", err
	}
	args := []string{"list", "-e", "-export", "runtime"}
	for _, imported := range f.files.Imports() {
		if _, err := fs.Stat(os.DirFS(filepath.Join(t.GOROOT, "src")), imported); err == nil {
			args = append(args, imported)
		}
	}
	_, err = f.runner.Run(ctx, nil, t.command(f.runner, cache, args...))
	return cache, err
}

// linkCache copies the small files that index a cache, since Go may write those again.
func (f *Folder) linkCache(shared, own string) error {
	home, err := os.OpenRoot(f.Home)
	if err != nil {
		return err
	}
	defer home.Close()
	entries, _ := fs.Glob(os.DirFS(shared), "*/*-[ad]")
	for _, name := range entries {
		// An entry that is lost is only built again.
		home.MkdirAll(path.Join(own, path.Dir(name)), 0o700)
		if _, err := home.Lstat(path.Join(own, name)); err == nil {
			continue
		}
		if strings.HasSuffix(name, "-d") {
			home.Symlink(filepath.Join(shared, name), path.Join(own, name))
		} else if data, err := os.ReadFile(filepath.Join(shared, name)); err == nil {
			home.WriteFile(path.Join(own, name), data, 0o600)
		}
	}
	return nil
}
