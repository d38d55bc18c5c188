package gradebook_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gradebook"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
)

// student has passed some of the checks of one lesson.
func student(name string, lesson, passed int) marks.Student {
	l := marks.Lesson{Number: lesson, Status: judge.Failed}
	for i := range 4 {
		l.Checks = append(l.Checks, marks.Check{Name: judge.Check(i).String(), Passed: i < passed})
	}
	return marks.Student{Name: name, Lessons: []marks.Lesson{l}}
}

// grade adds some students to a folder, and describes all who are then in it.
func grade(dir string, settings gradebook.Settings, students ...marks.Student) (string, error) {
	folder, err := gradebook.Open(dir, settings)
	if err != nil {
		return "", err
	}
	result, err := folder.Add(marks.Class{Track: folder.Earlier.Track, Students: students}.With(marks.Class{}))
	var all []string
	for _, s := range result.Class.Students {
		if s.Total == nil {
			all = append(all, s.Name+" -")
		} else {
			all = append(all, fmt.Sprint(s.Name, " ", *s.Total, "/", s.OutOf))
		}
	}
	return strings.Join(all, ", "), err
}

func want(t *testing.T, wanted string) func(string, error) {
	return func(got string, err error) {
		t.Helper()
		if got != wanted || err != nil {
			t.Errorf("got %q and %v, want %q", got, err, wanted)
		}
	}
}

func wantError(t *testing.T, wanted string) func(string, error) {
	return func(_ string, err error) {
		t.Helper()
		if !strings.Contains(fmt.Sprint(err), wanted) {
			t.Errorf("got %v, want %q", err, wanted)
		}
	}
}

// begun returns a folder in which Ann and Bo have been graded on lesson 1.
func begun(t *testing.T) string {
	dir := t.TempDir()
	folder, _ := gradebook.Open(dir, none)
	if _, err := folder.Add(marks.Class{Track: course.TenLessons, Students: []marks.Student{student("Ann", 1, 4), student("=Bo", 1, 1)}}); err != nil {
		t.Fatal(err)
	}
	return dir
}

var none gradebook.Settings

func copies(dir string) string {
	var names []string
	for name, text := range katatest.Snapshot(filepath.Join(dir, "earlier")) {
		names = append(names, filepath.Base(name)+": "+text)
	}
	return strings.Join(names, "\n")
}

func TestRegradingKeepsTheOtherStudentsAndLessons(t *testing.T) {
	dir := begun(t)
	want(t, "Ann 4/4, =Bo 1/4, Cy 2/4")(grade(dir, none, student("Cy", 1, 2)))
	if copies(dir) != "" {
		t.Errorf("nothing was lost, but there are copies:\n%s", copies(dir))
	}
	want(t, "Ann 7/8, =Bo 3/4, Cy 2/4")(grade(dir, none, student("=Bo", 1, 3), student("Ann", 2, 3)))
	if !strings.Contains(copies(dir), "'=Bo,pass,fail,fail,fail,1,") {
		t.Errorf("Bo's earlier mark is not among the copies:\n%s", copies(dir))
	}
}

func TestAFileThatTheTeacherChangedIsCopiedAndTheirOwnOnlyGainsBlanks(t *testing.T) {
	dir := begun(t)
	const title = "sep=;\nPeriod 3, autumn\n\n"
	own := title + "Mine;Student;design;adjustment;comment\n=1+1;Ann;;;\"Good;\nso good\"\nx;Gone\n"
	extended := "\ufeff" + title + "Mine;Student;design;adjustment;comment;id;partner\n" +
		"=1+1;Ann;;;\"Good;\nso good\";;\nx;Gone;;;;;\n;'=Bo;;;;;\n;Cy;;;;;\n"
	gosrc.Files{"marks.json": "mine", "feedback/Ann.txt": "Well done", "teacher.csv": own}.Write(dir)
	want(t, "Ann 4/4, =Bo 1/4, Cy 2/4")(grade(dir, none, student("Cy", 1, 2)))
	files := katatest.Snapshot(dir)
	if !strings.Contains(copies(dir), "marks.json: mine") || !strings.Contains(copies(dir), "Ann.txt: Well done") ||
		files["teacher.csv"] != extended || !strings.HasPrefix(files["feedback/Ann.txt"], "Ann: 4 of 4") {
		t.Errorf("the folder holds %q, and:\n%s", files.Names(), files["teacher.csv"])
	}
}

func TestTheTeachersPartFlowsIntoTheTotalsHoweverItIsSaved(t *testing.T) {
	for _, text := range []string{
		"\ufeffstudent,id,design,adjustment,comment\r\nAnn,,3.5,-1,\"Good, but\r\nlate\"\r\n'=Bo,,,,\r\n",
		"sep=;\nStudent; ID; Design; Adjustment; Comment; Mine\n ann ;;3,5;−1;\"Good, but\nlate\";x\n;;;;;\n",
	} {
		dir := begun(t)
		gosrc.Files{"teacher.csv": text}.Write(dir)
		want(t, "Ann 6.5/9, =Bo 1/4")(grade(dir, gradebook.Settings{Roster: "Ann\n=Bo"}))
		files := katatest.Snapshot(dir)
		if !strings.Contains(files["feedback/Ann.txt"], "  Design: 3.5 of 5\n  Adjustment: -1\n  Good, but\n  late\n") ||
			!strings.HasSuffix(files["gradebook.csv"], `"6.5","9","Good, but. late."`+"\n"+`"'=Bo","","","","9",""`+"\n") {
			t.Errorf("%s\n%s", files["feedback/Ann.txt"], files["gradebook.csv"])
		}
	}
}

func TestAMistakeInTheTeachersFileIsNamedWithItsLine(t *testing.T) {
	for row, cause := range map[string]string{
		"Ann,,good,,":         `line 2: "good" is not a number`,
		"Ann,,7,,":            "line 2: a design mark is from 0 to 5",
		"Ann,,,,Good, thanks": "line 2: it has more cells",
		"Anne,,1,,":           `line 2: "Anne" is not just one`,
		"Ann,,1,,\nAnn,,2,,":  `line 3: "Ann" is on line 2 too`,
		"Zo\xeb,,1,,":         "line 2 is not in UTF-8",
	} {
		dir := begun(t)
		gosrc.Files{"teacher.csv": "student,id,design,adjustment,comment\n" + row}.Write(dir)
		wantError(t, cause)(grade(dir, none))
	}
}

func TestARosterMatchesOnlyWhatItIsSureOf(t *testing.T) {
	const roster = "s1,Ann Lee\ns2,Bo Kim\ns3,Bo Kim\ns400,Cy Ng\ns5,Di Oz\ns6,Ed Poe\n"
	var class []marks.Student
	for _, name := range []string{"lee_ann", "Bo Kim", "S3", "game-s400", "Dy Oz", "Ed Poe", "s6"} {
		class = append(class, student(name, 1, len(name)%5))
	}
	want(t, "Ann Lee 2/4, Bo Kim -, Bo Kim 2/4, Cy Ng 4/4, Di Oz -, Ed Poe -, Bo Kim 1/4, Dy Oz 0/4, Ed Poe 1/4, s6 2/4")(
		grade("", gradebook.Settings{Roster: roster}, class...))
}

func TestATitleAboveARostersHeadingsIsNobody(t *testing.T) {
	want(t, "Ann 2/4")(grade("", gradebook.Settings{Roster: "Period 3\n\nname,id\nAnn,s1\n"}, student("s1", 1, 2)))
}

func TestABadRosterIsRefusedWithItsCause(t *testing.T) {
	for roster, cause := range map[string]string{
		"\n\n":              "empty",
		"name,id\n":         "no students",
		"name,id\nA,1\nB,1": `line 3 has the id "1"`,
		"Student,ID,Section,Battleship (1)\nPoints\u00a0Possible,,,n/a\nAnn,1,A,": `out of "n/a"`,
		"a,b,c\n":              "no heading",
		"name,id\n\"Ann,1\n\n": "line",
		"Student,ID,Section,Battleship 1 (1),Battleship 2 (2)\nAnn,1,A,,": "--column: Battleship 1 or Battleship 2",
	} {
		wantError(t, cause)(grade("", gradebook.Settings{Roster: roster}))
	}
}

func TestEachFormatOfTheFolderStillOpens(t *testing.T) {
	for sample, class := range map[string]string{
		"lessons-5e7051c": "Ann 4/8, Bo 0/8", "projects-5e7051c": "Ann 10/10, Bo -", "format1": "Ann Lee 8/9, Bo Kim 0/4",
		"projects-d5de9d6": "Ann 10/10, Bo -, Cy 0/10",
	} {
		dir := t.TempDir()
		os.CopyFS(dir, os.DirFS(filepath.Join("testdata", sample)))
		want(t, class)(grade(dir, none))
	}
}

func TestStudentsTextStaysTextInTheReport(t *testing.T) {
	dir := begun(t)
	s := student(`<img src=x onerror="alert(1)">`, 1, 0)
	s.Lessons[0].Missed = []string{"</table><script>"}
	grade(dir, none, s)
	if page := katatest.Snapshot(dir)["report.html"]; strings.Contains(page, "<img") || strings.Contains(page, "<script") ||
		!strings.Contains(page, "&lt;img src=x") || !strings.Contains(page, "&lt;script&gt;") {
		t.Error(page)
	}
}

func TestAFileThatKataWroteJustBeforeItWasKilledIsNotTakenForTheTeachers(t *testing.T) {
	dir := begun(t)
	state := strings.Replace(katatest.Snapshot(dir)[".kata/marks.json"], `"written":`, `"writing":`, 1)
	gosrc.Files{".kata/marks.json": state, "feedback/Ann.txt": "Well done"}.Write(dir)
	want(t, "Ann 4/4, =Bo 1/4, Cy 2/4")(grade(dir, none, student("Cy", 1, 2)))
	if got := copies(dir); got != "Ann.txt: Well done" {
		t.Errorf("the copies are:\n%s", got)
	}
}

func TestAFolderThatCannotBeWrittenStillGivesItsEarlierMarks(t *testing.T) {
	dir := begun(t)
	folder, _ := gradebook.Open(dir, none)
	os.RemoveAll(filepath.Join(dir, ".kata"))
	gosrc.Files{".kata": "a file, in the way of the lock's folder"}.Write(dir)
	result, err := folder.Add(marks.Class{})
	if err == nil || len(result.Class.Students) != 2 {
		t.Errorf("got %d students and %v, want 2 and an error", len(result.Class.Students), err)
	}
}
