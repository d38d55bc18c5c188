package cli_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

// smallDisk gives a test a temporary disk of 300 MiB. To mount one, it runs the test again where it has mounts
// of its own, and then returns nothing.
func smallDisk(t *testing.T) (dir string) {
	const isInside = "KATA_TEST_HAS_MOUNTS"
	if os.Getenv(isInside) == "" {
		if exec.Command("unshare", "-rm", "true").Run() != nil {
			t.Skip("this machine lets no user have mounts of their own")
		}
		cmd := exec.Command("unshare", "-rm", os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(cmd.Environ(), isInside+"=1")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return ""
	}
	dir = t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=300m"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { syscall.Unmount(dir, syscall.MNT_DETACH) })
	t.Setenv("TMPDIR", dir)
	return dir
}

func TestAFullDiskGivesNoMarkAndReplacesNone(t *testing.T) {
	slowtest.Only(t)
	disk := smallDisk(t)
	if disk == "" {
		return
	}
	dir := enrol(t, "ann", shipLesson())
	kata(t, dir, "grade", ".", "--lesson", "3", "--out", "../marks").want(t, 0, "RVTG")
	write(dir, gosrc.Files{"ship/later.go": "package ship"})
	if err := os.WriteFile(filepath.Join(disk, "litter"), make([]byte, 297<<20), 0o600); err != nil {
		t.Fatal(err)
	}
	kata(t, dir, "grade", ".", "--lesson", "3").want(t, 1, "not marked", "short of")
	kata(t, dir, "grade", ".", "--out", "../marks", "--csv").want(t, 1, "pass,pass,pass,pass,4,", "earlier mark is kept")
}

func TestATestThatFillsTheDiskCostsItsClassmateNothing(t *testing.T) {
	slowtest.Only(t)
	if smallDisk(t) == "" {
		return
	}
	greedy := enrol(t, "bob", shipLesson().With(gosrc.Files{"ship/greedy_test.go": `package ship_test
import ("os"; "testing"; "time")
func TestGreedy(*testing.T) {
	file, _ := os.Create("large")
	os.Remove("large")
	for block := make([]byte, 1<<20); ; time.Sleep(5 * time.Millisecond) { file.Write(block) }
}`}))
	kata(t, ".", "grade", enrol(t, "ann", shipLesson()), greedy, "--lesson", "3", "--csv").
		want(t, 0, "ann,pass,pass,pass,pass,4,", "bob,,,,,,", "short of room")
}

// mock puts a script first on the PATH. It is in a folder that the sandbox must be told to allow.
func mock(t *testing.T, name, script string) (dir string) {
	dir = katatest.Folder(t, gosrc.Files{name: "#!/bin/sh\n" + script + "\n"})
	os.Chmod(filepath.Join(dir, name), 0o700)
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return dir
}

func TestAToolThatFailsOnAGoodProjectGivesNoMarkAndReplacesNone(t *testing.T) {
	slowtest.Only(t)
	node := slowtest.Need(t, "node")
	for name, script := range map[string]string{
		"it cannot start":     "echo 'OpenSSL configuration error' >&2; exit 15",
		"it has no test tool": `case "$1" in -*) echo "bad option: $1" >&2; exit 9;; esac; exec ` + node + ` "$@"`,
	} {
		t.Run(name, func(t *testing.T) {
			dir := katatest.Folder(t, gosrc.Files{
				"ann/RUN": "sh play.sh", "ann/play.sh": "node main.js", "ann/TEST": "node --test", "ann/main.js": "throw 1",
				"ann/main.test.js": "require('node:test')('red', () => require('assert').fail())",
			})
			grade := []string{"grade", "ann", "--scratch", "--csv", "--allow", filepath.Dir(filepath.Dir(node))}
			kata(t, dir, append(grade, "--out", "marks")...).want(t, 0, ",failed,")
			grade = append(grade, "--allow", mock(t, "node", script))
			kata(t, dir, grade...).want(t, 1, ",unreadable,", "this machine is at fault")
			kata(t, dir, append(grade, "--out", "marks")...).want(t, 1, ",failed,", "an earlier mark is kept")
		})
	}
}

func TestAGemfileThatCannotBeMetGivesNoMark(t *testing.T) {
	slowtest.Only(t)
	slowtest.Need(t, "ruby")
	for gemfile, want := range map[string]string{
		"ruby '1.9.3'": "1.9.3", "gem 'no_such_gem'": "no_such_gem", "": ",failed,",
	} {
		dir := katatest.Folder(t, gosrc.Files{
			"Gemfile": gemfile + "\n", "game.rb": "puts 'Hello'", "test/game_test.rb": "require 'bundler/setup'\nassert",
		})
		r := kata(t, dir, "grade", ".", "--scratch", "--csv")
		if !strings.Contains(r.out, want) || strings.Contains(r.out, "this machine") != (gemfile != "") {
			t.Errorf("%q: %s%s", gemfile, r.out, r.errors)
		}
	}
}

func TestPythonIsFoundPastAStubOfIt(t *testing.T) {
	slowtest.Only(t)
	mock(t, "python", `exec `+katatest.Python(t)+` "$@"`)
	mock(t, "python3", "echo 'Python was not found; run without arguments to install from the Microsoft Store'; exit 49")
	dir := katatest.Folder(t, gosrc.Files{"RUN": "python3 game.py", "game.py": "print('Ahoy')"})
	kata(t, dir, "grade", ".", "--scratch", "--csv", "--no-sandbox").want(t, 0, ",failed,")
}

func TestNpmDoesNotLookForUpdates(t *testing.T) {
	slowtest.Only(t)
	slowtest.Need(t, "npm")
	registry, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer registry.Close()
	dir := katatest.Folder(t, gosrc.Files{
		"RUN": "node main.js", "main.js": "", "main.test.js": "require('assert').fail()",
		"package.json": `{"scripts": {"test": "sleep 2; node main.test.js"}}`,
		"TEST":         "npm test --registry=http://" + registry.Addr().String(),
	})
	r := kata(t, dir, "grade", ".", "--scratch", "--json")
	if r.want(t, 0, `"tests_pass": false`); strings.Contains(r.out, "network") {
		t.Error(r.out)
	}
}
