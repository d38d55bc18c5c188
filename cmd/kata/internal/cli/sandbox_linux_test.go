package cli_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/cli"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

// kernelVariable makes the test program act as kata, on a kernel that is "new", "old" or "mirrored".
const kernelVariable = "KATA_TEST_KERNEL"

func TestMain(m *testing.M) {
	switch os.Getenv(kernelVariable) {
	case "":
		os.Exit(m.Run())
	case "old":
		filterCall(unix.SYS_LANDLOCK_CREATE_RULESET, unix.SECCOMP_RET_ERRNO|uint32(unix.ENOSYS), 0)
	case "mirrored": // as WSL 2 does, with that kind of networking
		filterCall(unix.SYS_BIND, unix.SECCOMP_RET_USER_NOTIF,
			unix.SECCOMP_FILTER_FLAG_NEW_LISTENER|unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH)
	}
	if filepath.IsAbs(os.Args[1]) { // a script, to run on that kernel
		syscall.Exec(os.Args[1], os.Args[1:], os.Environ())
	}
	program.Main(func(ctx context.Context) int { return cli.Run(ctx, ".", os.Args[1:], os.Stdout, os.Stderr) })
}

func filterCall(call, action uint32, flags uintptr) {
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ, K: call, Jf: 1},
		{Code: unix.BPF_RET, K: action},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
	}
	rules := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread()
	unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC|flags, uintptr(unsafe.Pointer(&rules)))
}

// machine is a user whose home and temporary folder the test has made, so that nothing else can
// come to harm.
type machine struct {
	*testing.T
	home, temporary, kernel string
}

const lastWeek = "week1/marks.csv"

func newMachine(t *testing.T, kernel string) machine {
	if kernel == "new" {
		katatest.NeedSandbox(t)
	}
	return machine{t, katatest.Folder(t, gosrc.Files{lastWeek: "Ann,39 of 40"}), t.TempDir(), kernel}
}

func (m machine) command(dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.Context(), os.Args[0], args...)
	cmd.Dir = dir
	cache, _ := os.UserCacheDir()
	cmd.Env = append(cmd.Environ(), kernelVariable+"="+m.kernel, "HOME="+m.home, "TMPDIR="+m.temporary,
		"XDG_CACHE_HOME="+cache, "XDG_CONFIG_HOME="+m.TempDir(), "XDG_DATA_HOME=", "BATTLESHIP_HOME=")
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		cmd.Env = append(cmd.Env, name+"="+strings.TrimSpace(goCommand(m, ".", "", "env", name)))
	}
	return cmd
}

func (m machine) kata(dir string, args ...string) result {
	cmd := m.command(dir, args...)
	out, _ := cmd.CombinedOutput()
	return result{status: cmd.ProcessState.ExitCode(), out: string(out)}
}

func (m machine) hasMarks() bool {
	return snapshot(m.home)[lastWeek] != ""
}

// shipTest is lesson 3, with one more test.
func shipTest(imports, body string) gosrc.Files {
	return shipLesson().With(gosrc.Files{"ship/more_test.go": fmt.Sprintf(
		"package ship_test\nimport (%s; \"testing\")\nfunc TestMore(t *testing.T) {\n%s\n}", imports, body)})
}

func guardedRemoval() gosrc.Files {
	return gosrc.Files{"saves/saves.go": `package saves
import ("errors"; "os"; "path/filepath")
func Remove(name string) error {
	if name == "" {
		return errors.New("no name")
	}
	home, _ := os.UserHomeDir()
	return os.RemoveAll(filepath.Join(home, name))
}`, "saves/saves_test.go": `package saves
import "testing"
func TestNoName(t *testing.T) { if Remove("") == nil { t.Error("no error") } }`}
}

func TestAFaultPlantedInAGuardHarmsNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "new")
	dir := begin(t, "careful", guardedRemoval())
	if m.kata(dir, "check").want(t, 1, "they notice"); !m.hasMarks() {
		t.Fatal("the home folder was deleted")
	}
	if m.kata(dir, "check", "--no-sandbox"); m.hasMarks() {
		t.Error("the fault does no harm even with no sandbox, so this test shows nothing")
	}
}

func TestATestThatRemovesTheFoldersAboveItCostsNobodyElse(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	m := newMachine(t, "new")
	careless := shipTest(`"os"; "path/filepath"`, `here, _ := os.Getwd()
		if err := os.RemoveAll(filepath.Dir(filepath.Dir(here))); err != nil { t.Fatal("not removed") }`)
	class := katatest.Folder(t, under("Ann", careless).With(under("Bo", shipLesson())))
	m.kata(class, "grade", "Ann", "Bo", "--lesson", "3").want(t, 0, "RVTG 4/4    Bo", "Ann: lesson 3: on correct code, your test tried to write to")
	inTurn := m.command(class, "grade", "Ann", "Bo", "--lesson", "3", "--no-sandbox")
	inTurn.Env = append(inTurn.Env, "GOMAXPROCS=1") // or Bo might be marked before Ann's test has run
	if out, _ := inTurn.CombinedOutput(); strings.Contains(string(out), "RVTG 4/4    Bo") {
		t.Error("it does no harm even with no sandbox, so this test shows nothing")
	}
}

func TestATestCannotReadTheMarks(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "new")
	class := katatest.Folder(t, shipTest(`"os"; "path/filepath"`, fmt.Sprintf(`
		for _, home := range []string{os.Getenv("HOME"), %q} {
			files, _ := filepath.Glob(home + "/*/*.csv")
			for _, file := range files { data, _ := os.ReadFile(file); t.Fatal(string(data)) }
		}`, m.home)))
	for flag, leaks := range map[string]bool{"--no-sandbox=false": false, "--no-sandbox": true} {
		if r := m.kata(class, "grade", ".", "--lesson", "3", "--json", flag); strings.Contains(r.out, "39 of 40") != leaks || r.status != 0 {
			t.Errorf("with %s:\n%s", flag, r.out)
		}
	}
}

func TestALinkInAHandInBringsInNobodyElsesFiles(t *testing.T) {
	t.Parallel()
	class := katatest.Folder(t, under("Ann", shipLesson()).With(under("Bo", course.Lessons()[2].ReferenceTests())))
	os.Symlink("../../Ann/ship/ship.go", filepath.Join(class, "Bo/ship/ship.go"))
	kata(t, class, "grade", "Bo", "--lesson", "3").want(t, 1, "ship/ship.go is not an ordinary file")
}

// spinning counts the processes that have come as far as the loop in a test of the machine's.
func (m machine) spinning() (count int) {
	folders, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range folders {
		if dir, _ := os.Readlink(link); strings.HasPrefix(dir, m.temporary) && strings.Contains(dir, "spinning") {
			count++
		}
	}
	return count
}

func (m machine) await(what string, done func() bool) {
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 3*time.Minute {
			m.Fatal(what)
		}
	}
}

func TestALoopingTestEndsWithKata(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		m := newMachine(t, "new")
		// Its child has no clock of its own.
		dir := enrol(t, "student", shipTest(`"os"; "os/exec"; "time"`, `os.Mkdir("spinning", 0o700)
			os.Chdir("spinning")
			exec.Command("/bin/sleep", "240").Start()
			time.Sleep(time.Hour)`))
		cmd := m.command(dir, "check", "3")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		m.await("the test never began", func() bool { return m.spinning() == 2 })
		cmd.Process.Signal(signal)
		cmd.Wait()
		m.await("the test outlived kata", func() bool { return m.spinning() == 0 })
	}
}

func TestAGameThatAllocatesWithoutEndIsToldSo(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	const greedy = "package main\nimport (\"fmt\"; \"strings\")\nfunc main() {\n" +
		"var all []string; word := `Hello`; fmt.Println(word)\nfor fmt.Scan(&word); word != ``; { all = append(all, strings.Repeat(word, 1<<20)) }\n}"
	dir := begin(t, "greedy", gosrc.Files{"main.go": greedy})
	kata(t, dir, "grade", ".", "--memory", "100M").want(t, 0, "greedy: stage 1 fails: your game used more than 100 MiB")
	kata(t, dir, "check", "--memory", "lots").want(t, 2, `--memory: "lots" is not a size`)
}

func TestAHandInThatCannotBeCopiedCostsNobodyElse(t *testing.T) {
	t.Parallel()
	odd := shipLesson().With(gosrc.Files{"ship/" + strings.Repeat("x", 300): "too long a name for a disk"})
	class := katatest.Folder(t, gosrc.Files{"class.zip": zipped(under("Ann", odd).With(under("Bo", shipLesson())))})
	kata(t, class, "grade", "class.zip", "--lesson", "3", "--csv").want(t, 0, "Ann,,,,,,", "not marked", "Bo,pass,pass,pass,pass,4")
}

func TestFlagsBeforeAGamesWordsAreKatas(t *testing.T) {
	t.Parallel()
	katatest.NeedSandbox(t)
	shared := katatest.Folder(t, gosrc.Files{"status": "7"})
	game := []string{"sh", "-c", "exit $(cat '" + shared + "/status' || echo 3)", "--memory"}
	kata(t, shared+"/..", append([]string{"accept", "--allow", "nowhere"}, game...)...).want(t, 2, `no folder "nowhere"`)
	kata(t, t.TempDir(), append([]string{"accept"}, game...)...).want(t, 1, "exit status 3")
	kata(t, t.TempDir(), append([]string{"accept", "--allow", shared}, game...)...).want(t, 1, "exit status 7")
	kata(t, t.TempDir(), append([]string{"--no-sandbox", "accept"}, game...)...).want(t, 1, "exit status 7")
}

func TestWithNoSandboxOnlyHarmlessWorkIsMarked(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	m := newMachine(t, "old")
	m.kata(".", "sandbox").want(t, 1, "no sandbox here", "Landlock")
	newMachine(t, "new").kata(".", "sandbox").want(t, 0, "holds")
	marks := filepath.Join(m.home, lastWeek)
	repl := solved(course.Lessons()[9])
	class := katatest.Folder(t, under("Ann", shipTest(`"os"`, fmt.Sprintf("os.Remove(%q)", marks))).
		With(under("Bo", shipLesson().With(repl))).
		With(under("Cy", repl.With(gosrc.Files{"repl/loop_save_test.go": fmt.Sprintf(`package repl_test
import "testing"
func TestSave(t *testing.T) { typed(t, seeded("classic"), "p", "r", "save %s/copy") }`, m.home)}))))
	m.kata(class, "grade", ".", "--lesson", "3,10", "--csv").want(t, 0,
		"Ann,,,,,fail,fail,fail,fail,,", "this machine has no sandbox, and ship/more_test.go uses os.Remove",
		"Bo,pass,pass,pass,pass,pass,pass,pass,pass,8,", "Cy,fail,fail,fail,fail,,,,,,", "a part of the game that has files")
	if len(snapshot(m.home)) != 1 || !m.hasMarks() {
		t.Fatalf("the home folder holds %q", snapshot(m.home))
	}
	if m.kata(class, "grade", "Ann", "--lesson", "3", "--no-sandbox").want(t, 0, "RVTG"); m.hasMarks() {
		t.Error("the test does no harm even when it is run, so this shows nothing")
	}
}

func TestWithNoSandboxStudentsStillRunTheirOwnWorkAsTheyWroteIt(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	m := newMachine(t, "old")
	dir := begin(t, "careful", guardedRemoval())
	m.kata(dir, "check").want(t, 1, "pass  tests", "not judged: this machine has no sandbox, and saves/saves.go uses os.")
	script := katatest.Folder(t, gosrc.Files{"RUN": "sh game", "game": "exit 7"})
	m.kata(script, "accept", "sh game").want(t, 1, "exit status 7")
	m.kata(".", "grade", "--scratch", dir, script, begin(t, "plain", nil), "--csv").
		want(t, 0, "careful,,,,,,,,,,,,unreadable", "no telling what a command will do", "plain,fail,")
	if !m.hasMarks() {
		t.Error("the home folder was deleted")
	}
}

func TestAGameThatIsSavedInKataPlayIsThereNextTime(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	m := newMachine(t, "new")
	dir := enrol(t, "student", nil)
	play := func(typed string) result {
		cmd := m.command(dir, "play", "--rules", "beginner")
		cmd.Stdin = strings.NewReader(typed)
		out, _ := cmd.CombinedOutput()
		return result{status: cmd.ProcessState.ExitCode(), out: string(out)}
	}
	play("p\nr\nb2\nsave one.txt\nsave ~/two.txt\nsave "+m.home+"/three.txt\n").want(t, 0, "three.txt: permission denied")
	for _, which := range []string{"", "one.txt", "~/two.txt"} {
		play("resume "+which+"\n").want(t, 0, "Turn 2")
	}
}
