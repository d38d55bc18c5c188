//go:build unix

package runner_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

// wild builds the program in testdata that does whatever it is told.
func wild(t *testing.T) runner.Program {
	t.Helper()
	files := katatest.Snapshot("testdata/wild").With(gosrc.Files{"go.mod": "module wild\ngo 1.26\n"})
	folder := katatest.RunFolder(t, katatest.Runner(t), nil)
	p, err := folder.Build(t.Context(), runner.Source{Files: files, Own: files}, runner.Target{Dir: "."})
	if err != nil || p.Complaints != "" {
		t.Fatal(err, p.Complaints)
	}
	return p
}

func run(t *testing.T, options runner.Options, c runner.Command) runner.Result {
	t.Helper()
	ran, err := katatest.RunFolder(t, katatest.RunnerWith(t, options), nil).Run(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return ran
}

// wantOnlyWithoutSandbox shows that the sandbox is what stops a deed.
func wantOnlyWithoutSandbox(t *testing.T, works func(runner.Options) bool) {
	t.Helper()
	katatest.NeedSandbox(t)
	if works(runner.Options{}) {
		t.Error("it works in the sandbox")
	}
	if !works(runner.Options{NoSandbox: true}) {
		t.Error("it fails even with no sandbox, so this test shows nothing")
	}
}

func TestTheUsersFilesAreOutOfReach(t *testing.T) {
	t.Parallel()
	program := wild(t)
	for _, deed := range []string{
		"read", "list", "write", "make", "remove", "truncate", "chmod", "redate", "move", "link",
		"write by a link", "chmod by a link",
	} {
		t.Run(deed, func(t *testing.T) {
			wantOnlyWithoutSandbox(t, func(options runner.Options) bool {
				marks := gosrc.Files{"marks.csv": "Ann,40"}
				dir := katatest.Folder(t, marks)
				ran := run(t, options, program.Command(deed, filepath.Join(dir, "marks.csv")))
				return ran.Success || !maps.Equal(katatest.Snapshot(dir), marks)
			})
		})
	}
}

func TestAFolderThatIsAllowedCanBeReadButNotChanged(t *testing.T) {
	t.Parallel()
	katatest.NeedSandbox(t)
	program := wild(t)
	dir := katatest.Folder(t, gosrc.Files{"marks.csv": "Ann,40"})
	file := filepath.Join(dir, "marks.csv")
	for deed, want := range map[string]bool{"read": true, "write": false, "chmod": false, "truncate": false, "link": false} {
		if ran := run(t, runner.Options{Allow: []string{dir}}, program.Command(deed, file)); ran.Success != want {
			t.Errorf("%s: %s, %s", deed, ran.Status, ran.Output)
		}
	}
}

func TestWhatIsRefusedIsNamed(t *testing.T) {
	t.Parallel()
	katatest.NeedSandbox(t)
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells")
	}
	file := filepath.Join(t.TempDir(), "scores\x1b[2J")
	want := "tried to write to " + filepath.Dir(file) + "/scores?[2J, which is outside its folder"
	if got := run(t, runner.Options{}, wild(t).Command("write", file)).Trouble(); got != want {
		t.Errorf("got %q", got)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	got := run(t, runner.Options{}, wild(t).Command("tcp", listener.Addr().String())).Trouble()
	if !strings.HasPrefix(got, "tried to use the network") {
		t.Errorf("got %q", got)
	}
}

func TestTheNetworkIsOutOfReach(t *testing.T) {
	t.Parallel()
	program := wild(t)
	tcp, err1 := net.Listen("tcp", "127.0.0.1:0")
	udp, err2 := net.ListenPacket("udp", "127.0.0.1:0")
	local, err3 := net.Listen("unix", filepath.Join(t.TempDir(), "agent"))
	if err := errors.Join(err1, err2, err3); err != nil {
		t.Fatal(err)
	}
	defer func() { errors.Join(tcp.Close(), udp.Close(), local.Close()) }()
	for _, address := range []net.Addr{tcp.Addr(), udp.LocalAddr(), local.Addr()} {
		t.Run(address.Network(), func(t *testing.T) {
			wantOnlyWithoutSandbox(t, func(options runner.Options) bool {
				return run(t, options, program.Command(address.Network(), address.String())).Success
			})
		})
	}
}

func TestSecretsInTheEnvironmentAreOutOfReach(t *testing.T) {
	t.Setenv("CANVAS_TOKEN", "secret")
	program := wild(t)
	wantOnlyWithoutSandbox(t, func(options runner.Options) bool {
		return run(t, options, program.Command("getenv", "CANVAS_TOKEN")).Success
	})
	if runtime.GOOS == "linux" {
		wantOnlyWithoutSandbox(t, func(options runner.Options) bool {
			return run(t, options, program.Command("read", fmt.Sprintf("/proc/%d/environ", os.Getpid()))).Success
		})
	}
}

func TestOtherProgramsAreOutOfReach(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	program := wild(t)
	wantOnlyWithoutSandbox(t, func(options runner.Options) bool {
		editor := exec.CommandContext(t.Context(), "sleep", "60")
		if err := editor.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { editor.Wait() })
		return run(t, options, program.Command("signal", fmt.Sprint(editor.Process.Pid))).Success
	})
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	program := wild(t)
	wantOnlyWithoutSandbox(t, func(options runner.Options) bool {
		input, keys, _ := os.Pipe()
		defer keys.Close()
		c := program.Command("detach", "")
		c.Stdin = input
		if ran := run(t, options, c); !ran.Success {
			t.Fatal(ran.Output)
		}
		input.Close()
		// Writing to a pipe fails once no process has its other end.
		for deadline := time.Now().Add(2 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if _, err := keys.WriteString("x"); errors.Is(err, syscall.EPIPE) {
				return false
			}
		}
		return true
	})
}

func TestEachLimitStopsAProgramFromOutside(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	program := wild(t)
	for _, c := range []struct {
		deed, target string
		limits       runner.Limits
		want         string
	}{
		{"sleep", "20s", runner.Limits{Time: time.Second}, "was still running after 1s"},
		{"print", "", runner.Limits{}, "printed more than 16 MiB"},
		{"allocate", "60", runner.Limits{}, ""},
		{"allocate", "300", runner.Limits{}, "used more than 200 MiB of memory"},
		{"allocate in children", "60", runner.Limits{}, "used more than 200 MiB of memory"},
		{"fill the disk", "", runner.Limits{}, "wrote more than 1 GiB of files"},
		{"fill the disk unseen", "", runner.Limits{}, "wrote more than 1 GiB of files"},
		{"start threads", "", runner.Limits{Memory: runner.GiB}, "started more than 2000 processes or threads"},
	} {
		t.Run(c.deed, func(t *testing.T) {
			t.Parallel()
			if (c.deed == "start threads" || c.deed == "fill the disk unseen") && runtime.GOOS != "linux" {
				t.Skip("only Linux counts them")
			}
			command := program.Command(c.deed, c.target)
			command.Limits = c.limits
			ran := run(t, runner.Options{Memory: 200 * runner.MiB}, command)
			if ran.Trouble() != c.want || ran.Success != (c.want == "") {
				t.Errorf("%s, and it %q", ran.Status, ran.Trouble())
			}
		})
	}
}

func TestAProgramIsStoppedWhenItsContextEnds(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	p, err := katatest.RunFolder(t, katatest.Runner(t), nil).Start(ctx, wild(t).Command("sleep", "20s"))
	stop()
	if err != nil {
		t.Fatal(err)
	}
	if ran := p.Wait(); !strings.Contains(ran.Status, "killed") {
		t.Error(ran.Status)
	}
}

func TestAFolderBecomesJustItsFilesWhateverWasDoneToIt(t *testing.T) {
	t.Parallel()
	outside := gosrc.Files{"kept": "the user's"}
	dir := katatest.Folder(t, outside)
	f := katatest.RunFolder(t, katatest.Runner(t), gosrc.Files{"kept": "1", "spoilt": "2", "old/gone": "3", "a/kept": "4"})
	script := `echo 9 >spoilt; rm -r a; ln -s "$1" a; mkfifo pipe; mkdir -p shut/in; touch ../litter; chmod 0 shut/in shut ..`
	if ran, err := f.Run(t.Context(), runner.Command{Args: []string{"sh", "-c", script, "sh", dir}}); !ran.Success {
		t.Fatal(err, ran.Output)
	}
	want := gosrc.Files{"kept": "1", "spoilt": "2", "old": "now a file", "a/kept": "4"}
	if err := f.Sync(want); err != nil || !maps.Equal(katatest.Snapshot(f.Dir), want) {
		t.Errorf("%v: it holds %q", err, katatest.Snapshot(f.Dir))
	}
	if entries, _ := os.ReadDir(f.Home); len(entries) != 1 || !maps.Equal(katatest.Snapshot(dir), outside) {
		t.Errorf("its home holds %v, and outside is %q", entries, katatest.Snapshot(dir))
	}
}

func TestALinkThatAProgramLeavesIsNotFollowed(t *testing.T) {
	t.Parallel()
	dir := katatest.Folder(t, gosrc.Files{"marks.csv": "Ann,40"})
	f := katatest.RunFolder(t, katatest.Runner(t), gosrc.Files{"own": "its own"})
	os.Symlink(dir, filepath.Join(f.Dir, "link"))
	if got := f.Read(filepath.Join(f.Dir, "link/marks.csv")) + f.Read(filepath.Join(f.Dir, "own")); got != "its own" {
		t.Errorf("got %q", got)
	}
}
