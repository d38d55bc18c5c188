package cli_test

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

func shipLesson() gosrc.Files {
	return solved(course.Lessons()[2])
}

func under(dir string, files gosrc.Files) gosrc.Files {
	moved := gosrc.Files{}
	for name, text := range files {
		moved[dir+"/"+name] = text
	}
	return moved
}

func zipped(files gosrc.Files) string {
	var text strings.Builder
	archive := zip.NewWriter(&text)
	for name, content := range files {
		file, _ := archive.Create(name)
		io.WriteString(file, content)
	}
	archive.Close()
	return text.String()
}

func TestGradingAClass(t *testing.T) {
	t.Parallel()
	good := enrol(t, "=Zoë, Ng", shipLesson().With(gosrc.Files{"go.mod": "nonsense", "board/board.go": "wrong in another lesson"}))
	broken := enrol(t, "broken", shipLesson().With(gosrc.Files{"ship/ship.go": "package ship\nfunc ("}))
	behind := enrol(t, "behind", course.Lessons()[2].ReferenceTests())
	kata(t, behind, "catch-up", "3")
	out := t.TempDir()
	r := kata(t, ".", "grade", good, broken, behind, enrol(t, "absent", nil), "nowhere", "--csv", "--lesson", "3", "--out", out)
	want := `student,lesson3_red,lesson3_valid,lesson3_thorough,lesson3_green,total,notes,own_total,lesson3_status,out_of,id,late,design,adjustment,comment
"'=Zoë, Ng",pass,pass,pass,pass,4,,4,passed,4,,,,,
broken,pass,pass,pass,fail,3,"lesson 3: with your code, it does not compile",3,failed,4,,,,,
behind,pass,pass,pass,pass,4,,3,handed out,4,,,,,
absent,fail,fail,fail,fail,0,,0,not attempted,4,,,,,
nowhere,,,,,,not marked: there is no such file or folder,,unreadable,,,,,,
`
	written := snapshot(out)
	if r.want(t, 0, "5 of 5 lessons judged"); r.out != want || written["marks.csv"] != want {
		t.Errorf("got:\n%s", r.out)
	}
	result{out: written["feedback/broken.txt"]}.want(t, 0, "broken: 3 of 4", "ship/ship.go:2:", "Next: Mend the errors")
	result{out: written["feedback/_Zoë_ Ng.txt"]}.want(t, 0, "=Zoë, Ng: 4 of 4")
	result{out: written["marks.json"]}.want(t, 0, `"name": "=Zoë, Ng"`, `"status": "handed out"`, `"own_total": 3`)

	book, err := excelize.OpenReader(strings.NewReader(written["marks.xlsx"]))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	rows, _ := book.GetRows("Sheet1")
	wantRows, _ := csv.NewReader(strings.NewReader(strings.Replace(want, "'=", "=", 1))).ReadAll()
	for i, row := range wantRows { // a workbook leaves out the blanks at the end
		for row[len(row)-1] == "" {
			row = row[:len(row)-1]
		}
		wantRows[i] = row
	}
	if formula, _ := book.GetCellFormula("Sheet1", "A2"); formula != "" || fmt.Sprint(rows) != fmt.Sprint(wantRows) {
		t.Errorf("the workbook holds %q", rows)
	}
}

func TestWorkEarnsTheSameHoweverItIsWrapped(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	work := snapshot(enrol(t, "clean", shipLesson()))
	class := gosrc.Files{"zipped.zip": zipped(under("battleship", work)), "damaged.zip": "PK"}.
		With(under("nested/week 1/game", work)).
		With(under("renamed", course.InModule(work, "my/game")))
	dir := t.TempDir()
	write(dir, under("class", class).With(gosrc.Files{"class.zip": zipped(under("all", class))}))
	for _, path := range []string{"class/*", "class.zip"} {
		kata(t, dir, "grade", path, "--lesson", "2-3").want(t, 0, "2    3    TOTAL  STUDENT",
			".... RVTG 4/8    nested\n", ".... RVTG 4/8    renamed\n", ".... RVTG 4/8    zipped\n",
			"damaged: not marked: damaged.zip is refused", "zipped: not attempted: 2")
	}
}

func TestLessonsMayBeARangeOrAList(t *testing.T) {
	dir := enrol(t, "absent", nil)
	kata(t, dir, "grade", ".").want(t, 0, "10   TOTAL  STUDENT", ".... 0/40   absent")
	kata(t, dir, "grade", ".", "--lesson", "7, 1–3").want(t, 0, "1    2    3    7    TOTAL")
	kata(t, dir, "grade", ".", "--lesson", "1-11").want(t, 2, "no such lesson")
	kata(t, dir, "grade", "nowhere").want(t, 1, "nowhere: not marked", "nobody was marked")
	kata(t, dir, "grade", ".", "--csv", "--json").want(t, 2, "--out DIR writes both")
}

func TestAnOddGoIsCopedWithAndABrokenOneMarksNobody(t *testing.T) {
	slowtest.Only(t)
	dir := enrol(t, "student", shipLesson())
	settings := t.TempDir()
	write(settings, gosrc.Files{"env": "GOOS=plan9\nGOFLAGS=-mod=vendor\n", "file": ""})
	t.Run("odd", func(t *testing.T) {
		t.Setenv("GO111MODULE", "off")
		t.Setenv("GOENV", filepath.Join(settings, "env"))
		kata(t, dir, "grade", ".", "--lesson", "3").want(t, 0, "RVTG")
	})
	t.Run("broken", func(t *testing.T) {
		t.Setenv("GOCACHE", filepath.Join(settings, "file"))
		r := kata(t, dir, "grade", ".", "--csv")
		if r.want(t, 1, "nobody was marked", "build cache"); r.out != "" {
			t.Errorf("there are marks:\n%s", r.out)
		}
	})
}

func TestTheClassTournamentPlaysThoseWhoBuild(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	const simple = "player/ai/simple.go"
	plain := course.Reference()[simple]
	wild := strings.Replace(plain, "chart := v.Chart()", "chart := v.Chart()\nif v.Due > 0 { return easy(v, rng) }", 1)
	dir := t.TempDir()
	write(dir, gosrc.Files{
		"Ann/" + simple: plain, "Bo/" + simple: wild, "Cy/" + simple: "package ai\nfunc (",
		"Di/" + simple: course.Lessons()[7].Starter()[simple],
	})
	r := kata(t, dir, "tournament", ".", "--games", "20", "--seed", "1")
	r.want(t, 0, "Cy is left out:\n  player/ai/simple.go:2:", "Di is left out:\n  lesson 8 is not written")
	if !regexp.MustCompile(`(?m)^1 +(19|20) .* Ann\n2 .* Bo$`).MatchString(r.out) {
		t.Errorf("medium did not beat random shots:\n%s", r.out)
	}
	kata(t, dir, "tournament", "Ann", "Cy").want(t, 1, "needs two players", "Cy is left out")
}

func TestALessonsTestsMayUseGo126(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	work := shipLesson().With(gosrc.Files{"ship/new_test.go": "package ship_test\nimport (\"errors\"; \"testing\")\n" +
		"func TestNew(t *testing.T) { if _, is := errors.AsType[error](nil); is || *new(1) != 1 { t.Fail() } }"})
	kata(t, enrol(t, "keen", work), "check", "3").want(t, 0, "pass  green")
}

func TestAWorkspaceForGo125KeepsItsMarksAndIsBroughtAlong(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := unpack(t, "workspace-version2", t.TempDir())
	write(dir, shipLesson().With(gosrc.Files{
		"go.work": "go 1.25.0\n\nuse .\n",
		// From Go 1.26, go vet refuses this.
		"ship/old_test.go": "package ship_test\nimport \"testing\"\nfunc TestOld(t *testing.T) { t.Logf(\"%q\", len(t.Name())) }",
	}))
	kata(t, dir, "grade", ".", "--lesson", "3").want(t, 0, "RVTG")
	kata(t, dir, "update").want(t, 0, "up to date")
	if goMod := snapshot(dir)["go.mod"]; !strings.Contains(goMod, "\ngo 1.26") {
		t.Errorf("go.mod is now:\n%s", goMod)
	}
	goCommand(t, dir, "", "build", "./...")
	kata(t, dir, "grade", ".", "--lesson", "3").want(t, 0, "RVTG")
}

func TestWorkThatCannotBeMarkedHasResultsThatShowTheStudentNoTotal(t *testing.T) {
	t.Parallel()
	dir := katatest.Folder(t, gosrc.Files{"submission/RUN": "no-such-language game"})
	kata(t, dir, "grade", "submission", "--scratch", "--no-sandbox", "--gradescope", "results.json").want(t, 1, "nobody was marked")
	result{out: snapshot(dir)["results.json"]}.want(t, 0, "this machine lacks",
		`"tests":[{"name":"Not marked","score":0,"max_score":0,`, `"visibility":"after_published"}]`)
}

func TestOnlyWorkThatHasChangedIsJudgedAgain(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := katatest.Folder(t, under("class/Ann", notBegun()).With(under("class/Bo", notBegun())))
	katatest.Init(t, filepath.Join(dir, "class/Ann"))
	judged := func(flags ...string) (names string) {
		r := kata(t, dir, append([]string{"grade", "class", "--out", "marks"}, flags...)...)
		for _, name := range []string{"Ann", "Bo", "Cy"} {
			if strings.Contains(r.errors, " "+name+"\n") {
				names += name
			}
		}
		return names
	}
	got := []string{judged("--lesson", "3"), judged()}
	write(dir, under("class/Bo", shipLesson()).With(under("class/Cy", notBegun())))
	got = append(got, judged())
	katatest.Commit(t, filepath.Join(dir, "class/Ann"), "begin", nil)
	got = append(got, judged(), judged("--lesson", "2-3"))
	if fmt.Sprint(got) != "[AnnBo  BoCy Ann AnnBoCy]" {
		t.Errorf("each run judged %q", got)
	}
	kata(t, dir, "grade", "class", "--out", "marks").want(t, 0, "the work of 3 students", "RVTG 4/8    Bo", "Ann: 1 commit")
}

func TestANewFolderOfMarksBesideTheWorkIsNoStudent(t *testing.T) {
	t.Parallel()
	dir := katatest.Folder(t, under("period3/Ann", notBegun()))
	r := kata(t, filepath.Join(dir, "period3"), "grade", ".", "--lesson", "3", "--out", "marks", "--csv")
	if r.want(t, 0, "\nAnn,"); strings.Count(r.out, "\n") != 2 {
		t.Error(r.out)
	}
}
