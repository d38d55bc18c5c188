package gradebook_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gradebook"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
)

// played has a project whose stages are such as "pf???", and whose tests earn half of their points.
func played(name, stages string) marks.Student {
	p := &marks.Project{Tested: &marks.Tested{Credit: 0.5, TestsPass: true}, Feedback: "kata's own words"}
	s := marks.Student{Name: name, Status: judge.Failed, Project: p}
	for i, letter := range stages {
		c := marks.Check{Name: "Stage " + "12345"[i:i+1], Passed: letter == 'p', Unmarked: letter == '?'}
		if letter == 'f' {
			c.Summary, c.Details = "a rule", []string{"the fault at " + c.Name}
			p.Obstacles = append(p.Obstacles, strings.ToLower(c.Name)+" fails: a rule")
		}
		if c.Unmarked {
			s.Status, p.Game = judge.Unreadable, "games/o'"+name
		}
		p.Works.Checks = append(p.Works.Checks, c)
	}
	return s
}

// folderOf returns a folder in which some projects have been graded.
func folderOf(t *testing.T, settings gradebook.Settings, students ...marks.Student) string {
	var data bytes.Buffer
	marks.Class{Track: course.Scratch, Students: students}.WriteJSON(&data)
	class, _ := marks.Read(data.Bytes()) // which counts the stages
	dir := t.TempDir()
	folder, err := gradebook.Open(dir, settings)
	if err == nil {
		_, err = folder.Add(class)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// edited grades again, with some rows in the teacher's file.
func edited(dir, rows string) (string, error) {
	const headings = "student,partner,stage1,stage2,stage3,stage4,stage5,design,adjustment,comment\n"
	gosrc.Files{"teacher.csv": headings + rows}.Write(dir)
	return grade(dir, none)
}

func wantIn(t *testing.T, dir, file string, texts ...string) {
	t.Helper()
	got := katatest.Snapshot(dir)[file]
	for _, text := range texts {
		if unwanted, isUnwanted := strings.CutPrefix(text, "NOT "); strings.Contains(got, unwanted) == isUnwanted {
			t.Errorf("want %q in %s:\n%s", text, file, got)
		}
	}
}

func TestTheTeacherFillsABlankStageOrOverrulesOne(t *testing.T) {
	dir := folderOf(t, none, played("Ann", "p????"), played("Bo", "pffpp"))
	want(t, "Ann -, Bo 4.5/10")(edited(dir, "Ann,,,pass,pass"))
	want(t, "Ann 6/10, Bo 4.5/10")(edited(dir, "Ann,,,pass,Pass,FAIL,pass\nBo,,,pass,,,fail"))
	wantIn(t, dir, "marks.csv", "Ann,pass,pass,pass,fail,pass,4,2,,,6,10,failed,stage 4 fails: as the teacher found,",
		"Bo,pass,pass,fail,pass,fail,3,1.5,", "NOT stage 2 fails")
	wantIn(t, dir, "feedback/Bo.txt", "Stage 2: pass", "FAIL  works       Stage 5", "the fault at Stage 3",
		"NOT the fault at Stage 2", "NOT own words")
	wantIn(t, dir, "report.html", "fail*", "Nothing. Every student has a mark.")
	want(t, "Ann -, Bo 4.5/10")(edited(dir, ""))
	wantIn(t, dir, "feedback/Bo.txt", "own words")
	wantError(t, `line 2: stage3 is pass, fail or blank, and not "ok"`)(edited(dir, "Ann,,,,ok"))
	wantError(t, "line 2: the lessons have no stages")(edited(begun(t), "Ann,,pass"))
}

func TestMarksOfAnEarlierReleaseCanBeOverruled(t *testing.T) {
	dir := t.TempDir()
	os.CopyFS(dir, os.DirFS("testdata/projects-d5de9d6"))
	want(t, "Ann 10/10, Bo -, Cy 0/10")(grade(dir, none))
	wantIn(t, dir, "teacher.csv", "comment,partner,stage1,stage2,stage3,stage4,stage5\nAnn,,,,,,,,,,\n")
	wantIn(t, dir, "marks.json", `"stages": null`)
	const all = "Bo,,pass,pass,pass,pass,pass"
	want(t, "Ann 8/10, Bo 5/5, Cy 4/10")(edited(dir, "Ann,,fail\nCy,,pass,pass\n"+all))
	want(t, "Ann 10/10, Bo 8/10, Cy 0/10")(edited(dir, all+",,3"))
}

func TestABlankIsNowhereZero(t *testing.T) {
	const canvas = "Student,ID,Section,Battleship (1)\nPoints Possible,,,10\nAnn,1,A,7\nBo,2,A,\nCy,3,A,\n"
	dir := folderOf(t, gradebook.Settings{Roster: canvas}, played("Ann", "p????"), played("Bo", "ppppp"))
	want(t, "Ann -, Bo 7.5/10, Cy -")(edited(dir, "Ann,,,,,,,,1\nCy,,,,,,,,-1"))
	wantIn(t, dir, "marks.csv", "Ann,pass,,,,,,,,,,,unreadable,")
	wantIn(t, dir, "marks.json", `"total": null`, `"stages": null`, `"passed": null`, `"mark": null`, `NOT "passed": false`)
	wantIn(t, dir, "feedback/Ann.txt", "Ann: not marked")
	wantIn(t, dir, "gradebook.csv", `"Bo","2","A","7.5"`, "NOT Ann", "NOT Cy")
	wantIn(t, dir, "report.html", "1 of 3 students marked", "stage2, stage3, stage4, stage5", "Ann&#39;", "kata play")

	var results strings.Builder
	marks.Class{Students: []marks.Student{played("Ann", "p????")}}.WriteGradescope(&results)
	if got := results.String(); strings.Count(got, `"score"`) != 2 || strings.Count(got, `"max_score":0`) != 1 ||
		!strings.Contains(got, `"name":"Stage 1","score":1`) || !strings.Contains(got, "after_published") {
		t.Error(got)
	}
}

func TestPartnersShareAHandInAndWhatTheTeacherSaysOfIt(t *testing.T) {
	roster := gradebook.Settings{Roster: "Ann Lee,s1\nBo Ng,s2\nCy Oh,s3\nDi Poe,s4"}
	dir := folderOf(t, roster, played("Ann Lee", "pppp?"), played("Di Poe", "fffff"))
	for _, partners := range []string{"Bo Ng; Cy Oh", `"Bo Ng, s3"`, "ng bo and cy oh"} {
		want(t, "Ann Lee 10.5/15, Bo Ng 10.5/15, Cy Oh 9.5/15, Di Poe 0/10")(
			edited(dir, "Ann Lee,"+partners+",,,,,,3\nCy Oh,,,,,,pass,,-1"))
	}
	want(t, "Ann Lee -, Bo Ng 0/10, Cy Oh 0/10, Di Poe 0/10")(edited(dir, "Bo Ng,\"Oh, Cy\"\nCy Oh,s4"))
	wantIn(t, dir, "feedback/Bo Ng.txt", "handed in by Di Poe")
	want(t, "Ann Lee -, Bo Ng -, Cy Oh -, Di Poe 0/10")(edited(dir, "Ann Lee,Di Poe\nBo Ng,Ann Lee"))
	wantError(t, `line 2: "Bob" is not just one`)(edited(dir, "Di Poe,Bob"))
	wantIn(t, dir, "gradebook.csv", "NOT name")

	want(t, "Ann 7.5/10, Bo Ng 7.5/10")(edited(folderOf(t, none, played("Ann", "ppppp")), "Ann,Bo Ng"))
}

func TestARowWrittenForAGroupNeverGoesToThePersonWithItsNumber(t *testing.T) {
	group := played("Team Red", "ppppp")
	group.ID, group.HandIn.System = "12", "Moodle"
	dir := folderOf(t, none, group)
	gosrc.Files{"teacher.csv": "student,id,design,adjustment,comment\nTeam Red,12,,1,"}.Write(dir)
	want(t, "Ann -, Bo -, Team Red 8.5/10")(grade(dir, gradebook.Settings{Roster: "Ann,11\nBo,12"}))
	want(t, "Ann 8.5/10, Bo -, Cy 8.5/10")(
		grade(dir, gradebook.Settings{Roster: "name,id,team\nAnn,11,Team Red\nBo,12,Blue\nCy,13,team red"}))
	want(t, "Bo -, team-101 7.5/10")(
		grade(folderOf(t, none, played("team-101", "ppppp")), gradebook.Settings{Roster: "Bo,101"}))
}

func TestTheReportsCountsAreTrue(t *testing.T) {
	unbuilt := func(name string) marks.Student {
		s := played(name, "-----")
		s.Obstacles = []string{"the game does not build"}
		return s
	}
	dir := folderOf(t, none, unbuilt("Ann"), unbuilt("Bo"), played("Cy #1", "ppfff"), played("Di", "ppppp"), played("Ed", "ppppp"))
	edited(dir, "Cy #1,,,,,,,,1.1")
	wantIn(t, dir, "report.html", "The median is 41%", `the game does not build<td class="number">2 students`,
		`Stage 3: a rule<td class="number">1 student`, `<a href="feedback/Cy%20_1.txt">`)
	wantIn(t, dir, "feedback/Cy _1.txt", "4.1 of 10")
}

func TestMoodlesWorksheetIsKnownInAnyLanguageAndShape(t *testing.T) {
	for worksheet, row := range map[string]string{
		"ID;Vollständiger Name;Status;Bewertung;Bestwertung;Änderbar;Abgabe;Zuletzt geändert;Feedback\n" +
			"Teilnehmer/in11;Ann;Abgegeben;20,00;20,00;Ja;Montag, 5. Oktober 2026, 09:00;-;Gut": `"Abgegeben","15","20,00","Ja","Montag, 5. Oktober 2026, 09:00","20`,
		"Groupe A\nIdentifiant,Nom complet,Numéro,Statut,Note,Barème,Modifiable,Dernière modification\n" +
			"Participant 11,Ann,123,Remis,+,\"--\n -\n +/-\n +\n ++\",Oui,\"lundi 5 octobre 2026, 09:00\"": `"Remis","+","'--`,
		"Identifier,Full name,Status,Grade,Scale,Grade can be changed,Last modified (grade),Feedback comments\n" +
			"Participant 11,Ann,Submitted,,\"Fail\nPass\",Yes,-,": `"Submitted","Pass","Fail`,
	} {
		wantIn(t, folderOf(t, gradebook.Settings{Roster: worksheet}, played("Ann", "ppppp")), "gradebook.csv", row)
	}
	const headings = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n"
	dir := folderOf(t, gradebook.Settings{Roster: headings + "Participant 1,Ann,,,10,-"}, played("Ann", "ppppp"))
	wantError(t, "no maximum grade")(grade(dir, gradebook.Settings{Roster: headings + "Participant 1,Ann,,,0.00,-"}))
	if _, isThere := katatest.Snapshot(dir)["gradebook.csv"]; isThere {
		t.Error("there is a file to upload")
	}
	const rearranged = "Grade,Maximum Grade,Full name,Last modified (grade),Identifier\n,20,Ann,,Participant 1"
	grade(dir, gradebook.Settings{Roster: rearranged})
	wantIn(t, dir, "gradebook.csv", `"15","20","Ann","20`)
}

func TestAWorksheetInAnotherOrderIsFilledInRightlyOrRefused(t *testing.T) {
	columns := [][]string{
		{"ID", "Teilnehmer/in11"}, {"Vollständiger Name", "Ann Lee"}, {"E-Mail-Adresse", "ann@example.org"},
		{"Status", "Abgegeben"}, {"Bewertung", ""}, {"Bestwertung", "20,00"}, {"Bewertung kann geändert werden", "Ja"},
		{"Zuletzt geändert (Abgabe)", "Montag, 5. Oktober 2026, 09:00"}, {"Zuletzt geändert (Bewertung)", "-"},
		{"Feedback als Kommentar", ""},
	}
	ann := played("Ann Lee", "ppppp")
	ann.ID, ann.HandIn.System, ann.OwnTotal, ann.OutOf = "11", "Moodle", new(7.5), 10
	for from, column := range columns {
		for to := range columns {
			var headings, row []string
			for _, c := range slices.Insert(slices.Delete(slices.Clone(columns), from, from+1), to, column) {
				headings, row = append(headings, c[0]), append(row, c[1])
			}
			roster, err := gradebook.ParseRoster(strings.Join(headings, ";") + "\n" + strings.Join(row, ";"))
			if from != to && strings.Contains(fmt.Sprint(err), "not as Moodle wrote them") {
				continue
			}
			file, _, _ := roster.Export(roster.Match(marks.Class{Students: []marks.Student{ann}}), "")
			rows, _ := csv.NewReader(strings.NewReader(file)).ReadAll()
			if len(rows) != 2 || slices.Index(rows[1], "15") != slices.Index(headings, "Bewertung") ||
				slices.Contains(rows[1], "-") {
				t.Errorf("with %s in column %d, got:\n%s", column[0], to+1, file)
			}
		}
	}
	const withTotals = "ID,Nom,Statut,Note,Maximum,Modifié\nParticipant 1,Ann,Remis,,20,-\nTotal,,,,20,"
	if _, err := gradebook.ParseRoster(withTotals); !strings.Contains(fmt.Sprint(err), "not as Moodle wrote them") {
		t.Errorf("with a row of totals, got %v", err)
	}
	if _, err := gradebook.ParseRoster("id,year,a,b,c,d\ns1,2026,,,,"); err != nil {
		t.Errorf("a list of ids is refused: %v", err)
	}
}

func TestAPartnerWhoLeftTheStarterUntouchedSharesTheOthersMarks(t *testing.T) {
	starter := played("Bo", "-----")
	starter.Status = judge.NotAttempted
	want(t, "Ann 7.5/10, Bo 7.5/10")(edited(folderOf(t, none, played("Ann", "ppppp"), starter), "Bo,Ann"))
}

func TestARowForSomebodyWhoHasLeftNeverGoesToTheirNamesake(t *testing.T) {
	dir := folderOf(t, gradebook.Settings{Roster: "Al Li,21\nAl Li,22"}, played("21", "ppppp"))
	gosrc.Files{"teacher.csv": "student,id,design,adjustment,comment\nAl Li,21,,,\nAl Li,22,,2,"}.Write(dir)
	want(t, "Al Li 7.5/10, Al Li 2/10")(grade(dir, none))
	wantError(t, `line 3: "Al Li" is not just one`)(grade(dir, gradebook.Settings{Roster: "Al Li,21"}))
	wantIn(t, dir, "feedback/Al Li.txt", "7.5 of 10")
}
