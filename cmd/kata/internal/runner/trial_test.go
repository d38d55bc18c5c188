package runner_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

func TestEachWayThatTestsCanGoIsToldApart(t *testing.T) {
	slowtest.Only(t)
	const code = "package ship\n\nfunc Length() int {\n\treturn 2\n}\n"
	testOf := func(body string) string {
		return "package ship\nimport (\"os\"; \"testing\")\nvar _ = os.Exit\nfunc TestFirst(*testing.T) {}\n" +
			"func TestLength(t *testing.T) { " + body + " }\n"
	}
	for name, c := range map[string]struct{ code, test, want, detail string }{
		"passing":     {code, testOf("Length()"), "2 passed, failed [], unbuilt [], 0 of 1 unreached", ""},
		"failing":     {code, testOf(`t.Error("too short")`), "1 passed, failed [TestLength]", "ship_test.go:5: too short"},
		"panicking":   {code, testOf(`panic("oops")`), "1 passed, failed [TestLength]", "panic: oops"},
		"exiting":     {code, testOf("os.Exit(1)"), "1 passed, failed [TestLength]", ""},
		"hanging":     {code, testOf("select {}"), "failed [TestLength]", "at ship/ship_test.go:5"},
		"flooding":    {code, testOf(`for { println("` + strings.Repeat("x", 900) + `") }`), "failed [TestLength]", ""},
		"too early":   {code, testOf("Width()"), "0 passed, failed [], unbuilt [ship]", "undefined: Width"},
		"half-typed":  {code, "package ship\nfunc Test(", "unbuilt [ship]", "ship_test.go:2:"},
		"broken":      {"package ship\nfunc (", testOf(""), "broken true", "ship/ship.go:2:"},
		"none":        {code, "", "0 passed, failed [], unbuilt [], 1 of 1 unreached, broken false", ""},
		"none, broke": {"package ship\nvar x = y", "", "broken true", "undefined: y"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := gosrc.Files{"go.mod": "module game\ngo 1.26\n", "ship/ship.go": c.code}
			if c.test != "" {
				files["ship/ship_test.go"] = c.test
			}
			limit := time.Minute
			if name == "hanging" {
				limit = time.Second
			}
			r := katatest.Trial(t, katatest.Runner(t), files, limit)
			got := fmt.Sprintf("%d passed, failed %v, unbuilt %v, %d of %d unreached, broken %v",
				len(r.Passed), r.Failed, r.Unbuilt, len(r.Unreached), r.Statements, r.Broken)
			if !strings.Contains(got, c.want) || !strings.Contains(r.Detail, c.detail) {
				t.Errorf("%s\n%s", got, r.Detail)
			}
		})
	}
}

func TestCoverageIsAsGoWouldGiveIt(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	files := katatest.Solution("go")
	r := katatest.Trial(t, katatest.Runner(t), files, time.Minute)
	dir := katatest.Folder(t, files)
	profile := filepath.Join(dir, "cover.out")
	exec.Command("go", "test", "-C", dir, "-coverpkg=./...", "-coverprofile", profile, "./...").Run()
	want, _ := exec.Command("go", "-C", dir, "tool", "cover", "-func", profile).Output()
	if got := fmt.Sprintf("\t%.1f%%\n", 100*r.Coverage()); !strings.HasSuffix(string(want), got) {
		t.Errorf("got %s, but go says:\n%s", got, want)
	}
}

func TestWhatIsNewerThanTheGoModIsRefusedOnAnyGo(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	files := gosrc.Files{
		"go.mod": "module game\ngo 1.25\n",
		"new_test.go": "package game\nimport (\"errors\"; \"testing\")\n" +
			"func TestNew(t *testing.T) { if _, is := errors.AsType[error](nil); is { t.Fail() } }",
	}
	folder := katatest.RunFolder(t, katatest.Runner(t), nil)
	source := runner.Source{Files: files, Own: files}
	p, err := folder.Build(t.Context(), source, runner.Target{Dir: ".", Tests: true, Vet: true})
	if err != nil || !strings.Contains(p.Complaints, "errors.AsType") {
		t.Errorf("the complaints are %q, and the error is %v", p.Complaints, err)
	}
}

// Sleeping stands for waiting for a core on a busy machine.
func TestTestsThatAreLateButWithinTheirCPUTimePass(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	files := gosrc.Files{
		"go.mod": "module game\ngo 1.26\n",
		"late_test.go": "package game\nimport (\"testing\"; \"time\")\n" +
			"func TestLate(*testing.T) { for range 200_000_000 {}; <-time.After(4 * time.Second) }",
	}
	if r := katatest.Trial(t, katatest.Runner(t), files, time.Second); !r.Green() {
		t.Errorf("%v failed: %s", r.Failed, r.Detail)
	}
}
