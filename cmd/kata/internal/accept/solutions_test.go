//go:build unix

package accept_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

// commandOf returns what starts a solution that is made of some files.
func commandOf(t testing.TB, language string, files gosrc.Files) []string {
	dir := katatest.Folder(t, files)
	if language == "go" {
		return []string{build(t, dir)}
	}
	// It needs no installed packages, and looking for them can double the time to start.
	return []string{katatest.Python(t), "-S", filepath.Join(dir, "game.py")}
}

// planted is a solution with one fault.
type planted struct {
	name  string
	stage accept.Stage
	files gosrc.Files
}

func plantedIn(t *testing.T, language string) (all []planted) {
	data, _ := os.ReadFile(filepath.Join(katatest.Solutions, language+"-faults.txt"))
	for _, entry := range strings.Split(string(data), "=== ")[1:] {
		heading, change, _ := strings.Cut(entry, "\n")
		fields := strings.Split(heading, " | ")
		stage, _ := strconv.Atoi(fields[1])
		before, after, _ := strings.Cut(change, "---\n")
		files := katatest.Solution(language)
		if strings.Count(files[fields[2]], before) != 1 {
			t.Fatalf("%s has no one place for %q", fields[2], fields[0])
		}
		files[fields[2]] = strings.Replace(files[fields[2]], before, after, 1)
		if stage > 0 {
			all = append(all, planted{fields[0], accept.Stage(stage), files})
		}
	}
	return all
}

func TestTheFaultsOfBeginnersAreFoundInBothSolutions(t *testing.T) {
	slowtest.Only(t)
	for _, language := range []string{"go", "python"} {
		faults := plantedIn(t, language)
		if len(faults) != 14 {
			t.Errorf("the solution in %s has %d faults", language, len(faults))
		}
		for _, p := range faults {
			t.Run(language+"/"+p.name, func(t *testing.T) {
				t.Parallel()
				wantFault(t, p.stage, commandOf(t, language, p.files)...)
			})
		}
	}
}

// wantFault fails unless a program is faulted at a stage, and at most one other, in 99 runs of 100.
func wantFault(t *testing.T, stage accept.Stage, command ...string) {
	var misses []string
	for range *times {
		if v := judge(t, command...); v.Fault[stage] == nil || v.Count(accept.End) < accept.Stages-2 {
			misses = append(misses, textOf(v))
		}
	}
	t.Logf("found in %d runs of %d", *times-len(misses), *times)
	if len(misses) > *times/100 {
		t.Error(strings.Join(misses, "\n"))
	}
}
