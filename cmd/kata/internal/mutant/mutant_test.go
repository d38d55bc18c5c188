package mutant_test

import (
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/rules/slowtest"
)

var every = flag.Int("every", 16, "build one mutant in so many separately")

func judge(t testing.TB, files gosrc.Files) mutant.Report {
	t.Helper()
	report, err := mutant.Judge(t.Context(), katatest.Runner(t), mutant.Module{Files: files, Code: files.Source().Where(gosrc.IsCode)}, func(int) func() { return func() {} })
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// project is a module with one file of code, and one of tests.
func project(code, tests string) gosrc.Files {
	return gosrc.Files{
		"go.mod":            "module game\n\ngo 1.26\n",
		"ship/ship.go":      "package ship\n" + code,
		"ship/ship_test.go": "package ship\nimport \"testing\"\n" + tests,
	}
}

// statuses describes each mutant that compiles.
func statuses(r mutant.Report) (lines []string) {
	words := map[mutant.Status]string{
		mutant.Noticed: "noticed", mutant.Crashed: "crashed", mutant.Survived: "survived", mutant.Unreached: "unreached",
	}
	for _, m := range r.Mutants {
		if m.Status != mutant.Unbuilt {
			lines = append(lines, fmt.Sprintf("%d %s: %s", m.Line, words[m.Status], m.After))
		}
	}
	return lines
}

func wantStatuses(t *testing.T, r mutant.Report, want ...string) {
	t.Helper()
	if got := statuses(r); !slices.Equal(got, want) {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
}

const ship = `
type Ship struct{ Name string; Hits, Length int }

func (s *Ship) Hit() string {
	s.Hits++
	if s.Hits >= s.Length {
		return "sunk"
	}
	return s.Name + s.Name
}
`

func TestAFaultIsNoticedSurvivesOrIsNeverReached(t *testing.T) {
	t.Parallel()
	files := project(ship, `func TestHit(t *testing.T) { s := Ship{"", 0, 3}; if s.Hit(); s.Hits != 1 { t.Fail() } }`)
	for name, ending := range map[string]string{"as it is": "\n", "as Windows saves it": "\r\n"} {
		t.Run(name, func(t *testing.T) {
			files["ship/ship.go"] = "\ufeff" + strings.ReplaceAll("package ship\n"+ship, "\n", ending)
			r := judge(t, files)
			wantStatuses(t, r, "6 noticed: s.Hits--", "7 survived: if false {", "7 survived: if s.Hits > s.Length {",
				`8 unreached: return ""`)
			worst := r.Worst(3)
			if r.Share() != 0.25 || len(worst) != 1 || worst[0].Place() != "ship/ship.go:7" ||
				worst[0].Before != "if s.Hits >= s.Length {" || worst[0].After != "if false {" {
				t.Errorf("the share is %v, and the worst are %+v", r.Share(), worst)
			}
		})
	}
}

func TestAFaultThatLoopsRecursesWaitsOrEatsMemoryCountsNeitherWay(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	r := judge(t, project(`func Loop(stop bool) {
	for !stop {
	}
}
func Recurse(stop bool) {
	if stop { return }
	defer Recurse(stop)
}
func Wait(stop bool) {
	if stop { return }
	select {}
}
func Eat(stop bool, food []byte) []byte {
	if stop { return food }
	return Eat(stop, append(food, food...))
}`, `func TestAll(*testing.T) { Loop(true); Recurse(true); Wait(true); Eat(true, []byte{1}) }`))
	wantStatuses(t, r, "3 crashed: for stop {", "7 crashed: if false { return }", "11 crashed: if false { return }",
		"15 crashed: if false { return food }")
}

func TestAFaultMayMakeSomeMoreWorkAndStillCount(t *testing.T) {
	t.Parallel()
	r := judge(t, project(`func Count(isDone bool, most int) (n int) {
	if isDone { return }
	for range most { n += len("a") }
	return
}`, `func TestCount(t *testing.T) { if Count(true, 10_000) != 0 { t.Fail() } }`))
	if want := "3 noticed: if false { return }"; !slices.Contains(statuses(r), want) {
		t.Errorf("want %q, got %q", want, statuses(r))
	}
}

func TestACrashDoesNotHideAnAssertionNorPassForOne(t *testing.T) {
	t.Parallel()
	r := judge(t, project("func One() int { return 1 }\nfunc Two() int { return 2 }", `func crash() { _ = make([]int, 2)[One()] }
func TestA(t *testing.T) { crash() }
func TestB(t *testing.T) { crash() }
func TestC(t *testing.T) { if One() != 1 { t.Fail() } }
func TestD(t *testing.T) { t.Parallel(); _ = make([]int, 3)[Two()] }
func TestE(t *testing.T) { t.Parallel() }`))
	wantStatuses(t, r, "2 noticed: func One() int { return 2 }", "3 crashed: func Two() int { return 3 }")
}

func TestATestThatFailsAnywayOrReadsTheSourceNoticesNothing(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	files := project(ship, `import "os"
func TestWrong(t *testing.T) { new(Ship).Hit(); t.Fail() }
func TestSource(t *testing.T) { if text, _ := os.ReadFile("ship.go"); len(text) != `+
		strconv.Itoa(len("package ship\n"+ship))+` { t.Fail() } }
func TestSunk(t *testing.T) { if (&Ship{"", 1, 2}).Hit() != "sunk" { t.Fail() } }`)
	files["other/other_test.go"] = "package other\nfunc TestTypo("
	r := judge(t, files)
	if !slices.Equal(r.SetAside, []string{"TestWrong", "TestSource"}) || r.Share() != 1 {
		t.Errorf("%q are set aside: %q", r.SetAside, statuses(r))
	}
}

func TestWhatOneRunWritesIsGoneByTheNext(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	r := judge(t, project(ship, `import "os"
func TestLitter(t *testing.T) { new(Ship).Hit(); if os.Mkdir("litter", 0700) != nil { t.Fail() } }`))
	if len(r.SetAside) > 0 || r.Count(mutant.Survived) != 4 {
		t.Errorf("%q are set aside: %q", r.SetAside, statuses(r))
	}
}

func TestAnyShapeOfCodeTakesFaults(t *testing.T) {
	t.Parallel()
	files := project(`var twice = func(n int) int { return n * 2 }
func Sum[T ~int](all ...T) (sum T) {
outer:
	for _, n := range all {
		switch { case n < 0: continue outer }
		sum += n
	}
	return
}
func Save() { if recover() == nil { panic(nil) } }`, `func TestAll(t *testing.T) {
	defer Save()
	if twice(3) != 6 || Sum(2, 3, -4) != 5 { t.Fail() }
	panic("saved")
}`)
	files["ship/odd.go"] = "package ship\nfunc Odd(katafault int) int { return katafault + 1 }\n"
	r := judge(t, files)
	wantStatuses(t, r, "2 : func Odd(katafault int) int { return katafault - 1 }",
		"2 : func Odd(katafault int) int { return katafault + 2 }",
		"2 noticed: var twice = func(n int) int { return n / 2 }", "2 noticed: var twice = func(n int) int { return n * 3 }",
		"6 survived: switch { case n <= 0: continue outer }", "6 survived: switch { case n < 1: continue outer }",
		"6 noticed: switch { case n < 0:  }", "7 noticed: sum = n")
	if !slices.Equal(r.Skipped, []string{"ship/odd.go"}) {
		t.Errorf("%q are skipped", r.Skipped)
	}
}

func TestAHugeProjectIsJudgedByASample(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	code := ""
	for i := range 600 {
		code += fmt.Sprintf("func f%d(n int) int { return n + 1 }\n", i)
	}
	if r := judge(t, project(code, "func TestNothing(*testing.T) {}")); r.Judged() != 1000 || r.Count(mutant.Unjudged) != 200 {
		t.Errorf("%d of %d are judged", r.Judged(), len(r.Mutants))
	}
}

func TestStatusesAgreeWithBuildingAndTestingEachMutantSeparately(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	files := katatest.Solution("go")
	r := judge(t, files)
	run := katatest.Runner(t)
	compared := map[mutant.Status]int{}
	for i, m := range r.Mutants {
		if i%*every != 0 {
			continue
		}
		plain := katatest.Trial(t, run, m.Alone(files), 5*time.Second)
		want := mutant.Noticed
		if plain.Broken {
			want = mutant.Unbuilt
		} else if plain.Green() {
			want = mutant.Survived
		}
		got := min(m.Status, mutant.Survived)
		if got == mutant.Crashed {
			got = mutant.Noticed
		}
		if got != want {
			t.Errorf("%s, %q: got status %d, want %d\n%s", m.Place(), m.After, got, want, plain.Detail)
		}
		compared[want]++
	}
	t.Log("compared, by status:", compared)
	if compared[mutant.Noticed] == 0 || compared[mutant.Survived] == 0 {
		t.Error("both statuses should have been met")
	}
}

// BenchmarkAgainstGremlins needs go-gremlins/gremlins on the PATH. Each time is from the start to
// the last status, and is shared among the mutants that tests were run on.
func BenchmarkAgainstGremlins(b *testing.B) {
	gremlins, err := exec.LookPath("gremlins")
	if err != nil {
		b.Skip(err)
	}
	var ours, theirs time.Duration
	var oursRun, theirsRun int
	for b.Loop() {
		// Neither may find its mutants in the build cache.
		files := katatest.Solution("go")
		for name := range files.Where(gosrc.IsGo) {
			files[name] += fmt.Sprintf("\nconst _ = %d\n", time.Now().UnixNano())
		}
		start := time.Now()
		oursRun += judge(b, files).Count(mutant.Noticed, mutant.Survived)
		ours += time.Since(start)

		cmd := exec.Command(gremlins, "unleash", "--timeout-coefficient", "3")
		cmd.Dir = katatest.Folder(b, files)
		start = time.Now()
		out, err := cmd.CombinedOutput()
		if err != nil {
			b.Fatalf("%v: %s", err, out)
		}
		theirs += time.Since(start)
		theirsRun += len(regexp.MustCompile(`(KILLED|LIVED|TIMED OUT) \w+ at`).FindAll(out, -1))
	}
	b.ReportMetric(float64(oursRun)/float64(b.N), "mutants")
	b.ReportMetric(ours.Seconds()/float64(b.N), "s")
	b.ReportMetric(float64(theirsRun)/float64(b.N), "gremlins-mutants")
	b.ReportMetric(theirs.Seconds()/float64(b.N), "gremlins-s")
	b.ReportMetric(theirs.Seconds()/float64(theirsRun)/(ours.Seconds()/float64(oursRun)), "x-as-fast")
}
