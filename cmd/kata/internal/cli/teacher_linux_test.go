package cli_test

import (
	"bufio"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

func TestAGradingThatIsStoppedKeepsItsMarksAndIsFinishedLater(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	m := newMachine(t, "new")
	download := gosrc.Files{}
	for _, name := range []string{"a_1", "b_2", "c_3", "d_4"} {
		download[name+"_9_game.zip"] = zipped(shipLesson().With(gosrc.Files{"ship/" + name + ".go": "package ship"}))
	}
	dir := katatest.Folder(t, gosrc.Files{"download.zip": zipped(download)})
	grade := []string{"grade", "download.zip", "--lesson", "3", "--out", "marks"}
	for _, signal := range []os.Signal{os.Kill, os.Interrupt, os.Kill} {
		cmd := m.command(dir, grade...)
		cmd.Env = append(cmd.Env, "GOMAXPROCS=1")
		output, _ := cmd.StderrPipe()
		cmd.Start()
		var printed []string
		for lines := bufio.NewScanner(output); lines.Scan(); {
			if row, isRow := strings.CutPrefix(lines.Text(), "RVTG 4/4"); isRow {
				printed = append(printed, "\n"+strings.TrimSpace(row)+",pass,pass,pass,pass,4,")
				cmd.Process.Signal(signal)
			}
		}
		cmd.Wait()
		result{out: snapshot(dir)["marks/marks.csv"]}.want(t, 0, append(printed, "\nd,")...)
	}
	m.kata(dir, grade...).want(t, 0, "Not changed since", "4/4    a\nRVTG 4/4    b\nRVTG 4/4    c\nRVTG 4/4    d\n\nR red")
	if left, _ := os.ReadDir(m.temporary); len(left) > 0 || strings.Contains(snapshot(dir)["marks/marks.csv"], "finished") {
		t.Errorf("%v is left, with:\n%s", left, snapshot(dir)["marks/marks.csv"])
	}
}

func TestOnlyTheFolderOfAKataThatHasEndedIsClearedUp(t *testing.T) {
	others := katatest.Folder(t, gosrc.Files{"kata-run-1/work/a.go": "", "kata-notes/a.txt": "", "linked/a.txt": ""})
	os.Symlink("linked", filepath.Join(others, "kata-run-2"))
	t.Setenv("TMPDIR", others)
	running := katatest.RunFolder(t, katatest.Runner(t), gosrc.Files{"a.txt": ""})
	katatest.Runner(t)
	left := snapshot(others).Where(func(name string) bool { return strings.Contains(name, "/a.") })
	if _, err := os.Stat(running.Dir); err != nil || len(left) != 3 || strings.Contains(left.Names()[1], "a.go") {
		t.Errorf("%v, with %q", err, left.Names())
	}
}

// oddGame tells of shots in words that kata does not know, and draws no boards.
const oddGame = `echo Welcome. Enter p to play. Enter q to quit.
while read word && [ "$word" != q ]; do
	if [ "$word" = p ]; then while echo Hmm? && read more; do :; done; fi
	echo Enter p to play. Enter q to quit.
done`

func TestTheReportsCommandPlaysAGameThatKataCouldNotFollow(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	m := newMachine(t, "new")
	dir := enrol(t, "teacher's own", gosrc.Files{
		"download.zip": zipped(gosrc.Files{"leeann_1_9_game.zip": zipped(gosrc.Files{"RUN": "sh game.sh", "game.sh": oddGame})}),
	})
	m.kata(dir, "grade", "download.zip", "--brief", "turing", "--out", "marks").want(t, 0, "could not follow")
	_, command, _ := strings.Cut(snapshot(dir)["marks/report.html"], "<code>")
	command, _, _ = strings.Cut(html.UnescapeString(command), "</code>")
	cmd := m.command(".", "/bin/sh", "-c", `kata() { "$0" "$@"; }; `+command, os.Args[0])
	cmd.Stdin = strings.NewReader("p\n")
	if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), "Hmm?") {
		t.Errorf("%s prints:\n%s", command, out)
	}
	games, _ := filepath.Glob(filepath.Join(dir, "marks/games/*"))
	write(games[0], gosrc.Files{course.BriefFile: "turing"})
	m.kata(games[0], "status").want(t, 0, "no mark yet")
}

func TestPlayLeavesTheTerminalAsItFoundIt(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := katatest.Folder(t, gosrc.Files{"RUN": "sh game.sh", "game.sh": "stty -echo && echo silenced"})
	ours, theirs, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer ours.Close()
	defer theirs.Close()
	cmd := newMachine(t, "new").command(dir, "play")
	cmd.Stdin, cmd.SysProcAttr = theirs, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	out, _ := cmd.CombinedOutput()
	settings, err := unix.IoctlGetTermios(int(ours.Fd()), unix.TCGETS)
	if err != nil || settings.Lflag&unix.ECHO == 0 || !strings.Contains(string(out), "silenced") {
		t.Errorf("%v, with settings %+v, after:\n%s", err, settings, out)
	}
}

func TestWithMirroredNetworkingKataSaysWhatToChange(t *testing.T) {
	t.Parallel()
	katatest.NeedSandbox(t)
	r := newMachine(t, "mirrored").kata(".", "sandbox")
	if r.want(t, 1, "networkingMode=nat"); strings.Contains(r.out, "will do") {
		t.Error(r.out)
	}
}

func TestOnGradescopeWithNoSandboxAProjectCannotReachTheAnswers(t *testing.T) {
	slowtest.Need(t, "npm")
	if os.Getuid() != 0 {
		t.Skip("Gradescope runs its scripts as root")
	}
	t.Parallel()
	root := unpackedPack(t, gosrc.Files{
		"RUN": "sh game.sh", "helper/package.json": `{"name": "helper"}`, "helper/index.js": "",
		"package.json": `{"dependencies": {"helper": "file:helper"}}`,
	}, "10 points", "--scratch")
	write(root, gosrc.Files{"submission/my-battleship/game.sh": "cd " + root + `
for file in kata source/kata/ship/ship.go results/results.json /proc/$PPID/exe /proc/$PPID/fd/1 pack.zip; do
	(: <$file) 2>/dev/null && printf '[%s]' $file
done
echo " and installed $(ls "$OLDPWD/../node_modules")"; exit 1`})
	os.RemoveAll(filepath.Join(root, "submission/my-battleship copy"))
	for _, script := range []string{"source/setup.sh", "source/run_autograder"} {
		cmd := exec.Command(os.Args[0], filepath.Join(root, script))
		cmd.Env = append(cmd.Environ(), kernelVariable+"=old", "AUTOGRADER="+root, "PATH=/usr/bin:"+os.Getenv("PATH"))
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
	}
	results := snapshot(filepath.Join(root, "results"))["results.json"]
	if got := regexp.MustCompile(`(\[[\w/.]+\])* and installed \w*`).FindString(results); got != "[pack.zip] and installed helper" {
		t.Errorf("the game says %q in:\n%s", got, results)
	}
}
