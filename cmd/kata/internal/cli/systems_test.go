package cli_test

import (
	"archive/zip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/slowtest"
)

// Each of these goes from a download, laid out as its system does, to the file that it imports.
// In each, Ann has finished lesson 3 and Bo has not begun it.

func notBegun() gosrc.Files {
	return course.Lessons()[2].Starter()
}

// gradeDownload returns what is in the folder of marks, once the teacher has added a comment for Bo.
func gradeDownload(t *testing.T, download gosrc.Files, roster string, told ...string) gosrc.Files {
	t.Helper()
	dir := t.TempDir()
	write(dir, gosrc.Files{"download.zip": zipped(download), "roster.csv": roster})
	kata(t, dir, "grade", "download.zip", "--lesson", "3", "--roster", "roster.csv", "--out", "marks").want(t, 0, told...)
	write(dir, gosrc.Files{"marks/teacher.csv": "student,id,design,adjustment,comment\nBo Kim,,,1,<b>Begin</b>\n"})
	kata(t, dir, "grade", "--out", "marks").want(t, 0, "1/4")
	return snapshot(filepath.Join(dir, "marks"))
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got = strings.ReplaceAll(got, `"`, ""); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestFromCanvasAndBack(t *testing.T) {
	t.Parallel()
	marks := gradeDownload(t, gosrc.Files{
		"leeann_1001_90001_game.zip":        zipped(notBegun()),
		"leeann_1001_90005_game-1.zip":      zipped(under("game", shipLesson())),
		"leeann_1001_90006_notes.pdf":       "",
		"kimbo_LATE_1002_90003_ship.zip":    zipped(notBegun()),
		"ozed_1005_90008_game.zip":          zipped(notBegun()),
		"ngcy_1003_link.html":               "",
		"leeann_1009_90007_other class.zip": zipped(notBegun()),
	}, `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (40),Battleship (41),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lee, Ann",1001,007,alee,A,4,,80
"Kim, Bo",1002,008,bkim,A,5,,100
"Ng, Cy",1003,009,cng,A,3,12,60
"Oz, Di",1004,010,doz,A,3,EX,60
"Oz, Ed",1005,011,eoz,A,3,EX,60
"Student, Test",1099,,abc,A,,,
`, "No hand-in is matched to: Di Oz.", "Not matched to the roster: leeann.", "as excused: Ed Oz.",
		"Ann Lee: the latest of 2 attempts counts")
	wantText(t, marks["gradebook.csv"], `Student,ID,SIS User ID,SIS Login ID,Section,Battleship (41)
Points Possible,,,,,20
Lee, Ann,1001,007,alee,A,20
Kim, Bo,1002,008,bkim,A,5
`)
	result{out: marks["marks.csv"]}.want(t, 0, ",not attempted,4,1002,yes,,1,<b>Begin</b>\n",
		"\nCy Ng,,,,,,\"not marked: only a link or some text was handed in, and no file\",,unreadable,,1003,no,")
	result{out: marks["marks.json"]}.want(t, 0, `"id": "1002"`, `"late": true`)
	result{out: marks["feedback/Bo Kim.txt"]}.want(t, 0, "Bo Kim: 1 of 4", "Adjustment: +1\n  <b>Begin</b>")
	result{out: marks["report.html"]}.want(t, 0, "Lesson 3: not attempted<td class=\"number\">3 students",
		"Lesson 3&#39;s code, the same as the reference:</b> Ann Lee")
}

func TestFromMoodleAndBack(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	const headings = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
	marks := gradeDownload(t, gosrc.Files{
		"Ann Lee_501_assignsubmission_file/game.zip":              zipped(shipLesson()),
		"Ann Lee_501_assignsubmission_onlinetext/onlinetext.html": "",
	}.With(under("Bo Kim_502_assignsubmission_file_", notBegun())), "\ufeff"+headings+
		"Participant 501,Ann Lee,Submitted for grading,,100.00,-,\n"+
		"Participant 502,Bo Kim,Submitted for grading - 2 hours late,,100.00,-,\n"+
		"Participant 503,Cy Ng,No submission,,100.00,-,See me\n", "4/4    Ann Lee")
	wantText(t, withoutNow(t, marks["gradebook.csv"]), headings+
		"Participant 501,Ann Lee,Submitted for grading,100,100.00,NOW,\n"+
		"Participant 502,Bo Kim,Submitted for grading - 2 hours late,25,100.00,NOW,&lt;b&gt;Begin&lt;/b&gt;.\n")
	result{out: marks["marks.csv"]}.want(t, 0, ",501,no,", ",502,yes,")
}

// withoutNow checks the times by which Moodle tells that a worksheet is newer than its own grades.
func withoutNow(t *testing.T, worksheet string) string {
	return regexp.MustCompile(`\d{4}-[\d:T-]+Z`).ReplaceAllStringFunc(worksheet, func(text string) string {
		if written, _ := time.Parse(time.RFC3339, text); time.Since(written).Abs() > time.Hour {
			t.Errorf("it was written at %s", text)
		}
		return "NOW"
	})
}

// groupMarks grades a download in which no lesson is begun, and lists those on the roster who get its 0.
func groupMarks(t *testing.T, download gosrc.Files, roster, partners string) (names string) {
	t.Helper()
	dir := t.TempDir()
	write(dir, gosrc.Files{
		"download.zip": zipped(download), "roster.csv": roster,
		"marks/teacher.csv": "student,partner,design,adjustment,comment\n" + partners,
	})
	r := kata(t, dir, "grade", "download.zip", "--lesson", "3", "--roster", "roster.csv", "--out", "marks")
	for _, match := range regexp.MustCompile(`0/4 +(.+)`).FindAllStringSubmatch(r.out, -1) {
		names += match[1] + ";"
	}
	return names
}

func TestAGroupsWorkGoesToItsMembersAndNobodyElse(t *testing.T) {
	t.Parallel()
	work := zipped(notBegun())
	const moodle = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)\n" +
		"Participant 11,Ann Lee,Submitted,Team Red,,100.00,-\nParticipant 12,Bo Ng,None,Default group,,100.00,-\n" +
		"Participant 13,Cy Oh,Submitted,Team Red,,100.00,-\n"
	const canvas = "Student,ID,Section,Group\n\"Lee, Ann\",1001,A,3 Amigos\n\"Ng, Bo\",1002,A,\n\"Oh, Cy\",1003,A,3 Amigos\n"
	const blackboard = "Last Name,First Name,Username\nLee,Ann,alee\nNg,Bo,12\nOh,Cy,coh\n"
	const attempt = "Project_Group_12_attempt_2026-10-14-12-00-00"
	const pair = "Ann Lee;Cy Oh;"
	for _, c := range []struct{ file, roster, partners, want string }{
		{"Team Red_12_assignsubmission_file/game.zip", moodle, "", pair},
		{"Team Red_12_assignsubmission_file/game.zip", "Kennung,Name,Status,Gruppe,Note,Beste,Zeit" + moodle[strings.Index(moodle, "\n"):], "", pair},
		{"Renamed_12_assignsubmission_file/game.zip", moodle, "", "Renamed;"},
		{"Default group_assignsubmission_file/game.zip", moodle, "", "Bo Ng;"},
		{"Team Red-Cy Oh_13_assignsubmission_file_/game.zip", moodle, "", "Cy Oh;"},
		{"Participant_13_assignsubmission_file/game.zip", moodle, "", "Cy Oh;"},
		{"3amigos_1001_90001_game.zip", canvas, "", pair},
		{"7_1001_90001_game.zip", canvas, "Cy Oh,Ann Lee", pair},
		{attempt + "_game.zip", blackboard, "", "Group_12;"},
		{attempt + "_game.zip", blackboard, "Group_12,alee; coh", pair},
	} {
		download := gosrc.Files{c.file: work}
		if c.roster == blackboard {
			download[attempt+".txt"] = "Name: Group_12\nAssignment: Project\n"
		}
		if got := groupMarks(t, download, c.roster, c.partners); got != c.want {
			t.Errorf("%s goes to %q, want %q", c.file, got, c.want)
		}
	}
}

func TestFromBlackboardAndBack(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	const title = "Week 6_ a very long title, about Battleship and test-driven development_"
	marks := gradeDownload(t, gosrc.Files{
		title + "alee_attempt_2026-10-13-09-00-00.txt":            "Name: Ann Lee (alee)\nAssignment: Week 6\n",
		title + "alee_attempt_2026-10-13-09-00-00_zzz.zip":        zipped(notBegun()),
		title + "alee_attempt_2026-10-14-12-00-00.txt":            "Name: Ann Lee (alee)\nAssignment: Week 6\n",
		title + "alee_attempt_2026-10-14-12-00-00_game.zip":       zipped(shipLesson()),
		title + "b_kim_attempt_2026-10-14-12-00-00.txt":           "Name: Bo Kim (b_kim)\r\n",
		title + "b_kim_attempt_2026-10-14-12-00-00_my_ship_1.zip": zipped(notBegun()),
	}, "Last Name\tFirst Name\tUsername\tStudent ID\tBattleship [Total Pts: 10 Score] |4021\n"+
		"Lee\tAnn\talee\t1\tNeeds Grading\nKim\tBo\tb_kim\t2\tNeeds Grading\n", "2 of 2 lessons")
	wantText(t, marks["gradebook.csv"],
		"Last Name,First Name,Username,Battleship [Total Pts: 10 Score] |4021,Grading Notes,Notes Format,Feedback to Learner,Feedback Format\n"+
			"Lee,Ann,alee,10,,SMART_TEXT,the latest of 2 attempts counts: game.zip.,HTML\n"+
			"Kim,Bo,b_kim,2.5,,SMART_TEXT,&lt;b&gt;Begin&lt;/b&gt;.,HTML\n")
}

func TestFromGradescope(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	marks := gradeDownload(t, under("assignment_77_export", gosrc.Files{"submission_metadata.yml": `---
submission_1001:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
    :email: ann@example.invalid
  - :name: Cy Ng
    :sid:
    :email: cy@example.invalid
  :created_at: 2026-10-14 12:00:00.000000000 Z
  :results:
    output: |-
      :submitters: nobody
submission_1002:
  :submitters:
  - :name: Bo Kim
    :sid: 8
    :email: bo@example.invalid
`}.With(under("submission_1001", shipLesson())).With(under("submission_1002", notBegun()))),
		"First Name,Last Name,SID,Email,Lateness (H:M:S)\nAnn,Lee,007,ann@example.invalid,00:00:00\n"+
			"Bo,Kim,8,bo@example.invalid,01:30:00\nCy,Ng,,cy@example.invalid,00:00:00\n", "Ann Lee: handed in with Cy Ng")
	wantText(t, marks["gradebook.csv"], "name,id,email,total,out_of,comment\n"+
		"Ann Lee,007,ann@example.invalid,4,4,handed in with Cy Ng.\nBo Kim,8,bo@example.invalid,1,4,<b>Begin</b>.\n"+
		"Cy Ng,cy@example.invalid,cy@example.invalid,4,4,handed in with Ann Lee.\n")
	result{out: marks["marks.csv"]}.want(t, 0, ",8,yes,")
}

func TestFromGitHubClassroom(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	marks := gradeDownload(t, under("week-6-submissions", under("week-6-a-lee", shipLesson()).With(under("week-6-a-kim", notBegun()))),
		`"identifier","github_username","github_id","name"`+"\nAnn Lee,a-lee,1,\nBo Kim,A-Kim,2,bo\nCy Ng,,,\n", "matched to: Cy Ng")
	wantText(t, marks["gradebook.csv"], "name,id,email,total,out_of,comment\nAnn Lee,a-lee,,4,4,\n"+
		"Bo Kim,A-Kim,,1,4,<b>Begin</b>.\nCy Ng,,,,4,no hand-in is matched.\n")
}

// BenchmarkDownload reports the most memory that kata takes, on downloads in which each hand-in is
// a finished lesson and 7 MB of something else.
func BenchmarkDownload(b *testing.B) {
	program := filepath.Join(b.TempDir(), "kata")
	goCommand(b, ".", "", "build", "-o", program, "../..")
	video := make([]byte, 7<<20)
	rand.NewChaCha8([32]byte{}).Read(video)
	handIn := zipped(shipLesson().With(gosrc.Files{"demo.mp4": string(video)}))
	for _, count := range []int{30, 300} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			dir := b.TempDir()
			file, _ := os.Create(filepath.Join(dir, "download.zip"))
			download := zip.NewWriter(file)
			for i := range count {
				entry, _ := download.CreateHeader(&zip.FileHeader{Name: fmt.Sprintf("student_%d_9_game.zip", i)})
				io.WriteString(entry, handIn)
			}
			download.Close()
			file.Close()
			for b.Loop() {
				cmd := exec.Command(program, "grade", "download.zip", "--lesson", "3", "--out", "marks")
				cmd.Dir = dir
				b.ReportMetric(peakMemoryOf(b, cmd), "MiB")
			}
		})
	}
}

// peakMemoryOf leaves out the programs that a command starts. It needs Linux.
func peakMemoryOf(b *testing.B, cmd *exec.Cmd) (peak float64) {
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	for ; ; time.Sleep(5 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_, figure, isRunning := strings.Cut(string(status), "VmHWM:")
		if !isRunning {
			break
		}
		fmt.Sscan(figure, &peak)
	}
	if err := cmd.Wait(); err != nil {
		b.Fatal(err)
	}
	return peak / 1024
}
