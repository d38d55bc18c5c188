package runner

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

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
		read:     append(t.parts(), shared),
		settings: t.settings(filepath.Join(f.Home, own)),
		standIns: [][2]string{{filepath.Dir(found), filepath.Join(t.GOROOT, "bin")}},
	}, f.linkCache(shared, own)
}

// buildStandardLibrary builds as much of it as the folder's files import, and returns its cache.
func (f *Folder) buildStandardLibrary(ctx context.Context, t toolchain) (string, error) {
	cache, err := openBuildCache(filepath.Join(f.runner.cacheDir(), "standard-library"))
	if err != nil {
		return "", err
	}
	empty, err := f.runner.NewFolder(nil)
	if err != nil {
		return "", err
	}
	defer empty.Close()
	args := []string{"list", "-e", "-export", "runtime"}
	for _, imported := range f.files.Imports() {
		if _, err := fs.Stat(os.DirFS(filepath.Join(t.GOROOT, "src")), imported); err == nil {
			args = append(args, imported)
		}
	}
	_, err = empty.Run(ctx, t.command(f.runner, cache, args...))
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
