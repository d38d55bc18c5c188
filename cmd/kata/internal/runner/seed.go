package runner

import (
	"crypto/rand"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Seed decides all that a program would leave to chance, so that a run can be repeated. With 0, the
// program is left alone.
//
// A program with a seed also has a clock of its own, since that is often its source of randomness. A seed
// that it sets for itself is kept. The game's pauses are skipped, but not those of tests or libraries, which
// may be timeouts. If one run starts the same program again, as a test of its randomness may, that one plays
// another game: each notes its start in the file that KATA_STARTS names.
type Seed int64

// preload holds the code that each language loads before a program that has a seed.
//
//go:embed preload
var preload embed.FS

func (r *Runner) preloadDir() string {
	return filepath.Join(r.scratch, "preload")
}

// seeded returns the settings that give a program a seed.
func (f *Folder) seeded(seed Seed) []string {
	dir := f.runner.preloadDir()
	withUsers := func(name, separator string, values ...string) string {
		if own := os.Getenv(name); own != "" && !f.runner.Confines() {
			values = append(values, own)
		}
		return name + "=" + strings.Join(values, separator)
	}
	const list = string(filepath.ListSeparator)
	return []string{
		fmt.Sprint("KATA_SEED=", seed), "KATA_STARTS=" + filepath.Join(f.Home, ".starts-"+rand.Text()),
		withUsers("RUBYOPT", " ", "-rkata_seed"), withUsers("RUBYLIB", list, dir),
		withUsers("PYTHONPATH", list, dir, "."), // the second as python -m does, and pytest alone does not
		fmt.Sprint("PYTHONHASHSEED=", uint32(seed)), "PYTHONUNBUFFERED=1",
		withUsers("NODE_OPTIONS", " ", `--require "`+filepath.ToSlash(filepath.Join(dir, "kata_seed.js"))+`"`),
	}
}
