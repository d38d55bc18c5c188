//go:build linux

package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/battleship/battleship/rules/slowtest"
)

// daemon is a real server, which can be killed and started again.
type daemon struct {
	*exec.Cmd
	url string
}

var serverProgram = sync.OnceValues(func() (string, error) {
	return binary + "d", build(binary+"d", "../battleshipd")
})

func startServer(t *testing.T) *daemon {
	path, err := serverProgram()
	if err != nil {
		t.Fatal(err)
	}
	free, _ := net.Listen("tcp", "127.0.0.1:0")
	free.Close()
	d := &daemon{exec.Command(path, "--listen", free.Addr().String(), "--db", t.TempDir()+"/db"), "http://" + free.Addr().String()}
	d.restart(t)
	t.Cleanup(d.kill)
	return d
}

func (d *daemon) restart(t *testing.T) {
	d.Cmd = exec.Command(d.Path, d.Args[1:]...)
	d.Env = append(d.Environ(), "BATTLESHIP_ADMIN_TOKEN=unused") // or it would keep one in the real data folder
	output, _ := d.StdoutPipe()
	if err := d.Start(); err != nil {
		t.Fatal(err)
	}
	bufio.NewReader(output).ReadString('\n')
}

func (d *daemon) kill() {
	d.Process.Kill()
	d.Wait()
}

func (term *terminal) link() string {
	return regexp.MustCompile(`http://\S+/join/\w+`).FindString(term.shows("battleship join").text())
}

// sameHome returns a command that shares another's data folder.
func sameHome(t *testing.T, other *exec.Cmd, args ...string) *exec.Cmd {
	cmd := command(t, args...)
	cmd.Env = other.Env
	return cmd
}

func TestTwoTerminalsPlayThroughAServerThatIsKilled(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	server := startServer(t)
	ann := start(t, command(t, "--server", server.url, "--name", "Ann"), 80).at("Menu>").press("play beginner friend\r")
	if out, _ := command(t, "join", ann.link()).CombinedOutput(); !strings.Contains(string(out), "with --name") {
		t.Errorf("in a pipe, with no name: %s", out)
	}
	first := command(t, "join", ann.link()+"?fbclid=1")
	bo := start(t, first, 80).shows("Your name").press("ann\r").shows("is taken").press("Bo\r").shows("against Ann")
	ann.shows("Bo has joined").press("a1 a2\rb1 b3\r").shows("Waiting, ")
	bo.press("c1 c2\rd1 d3\r").shows("the first shot is Ann's").press("a")
	ann.shows("Fire, ").press("hint\r").shows("only against the computer").press("c1\r").shows("You fire at C1: hit")
	bo.shows("Ann fires at C1: hit").at("> a").press("4\r").shows("You fire at A4: miss")
	ann.shows("Bo fires at A4: miss").press("undo\r").shows("cannot be undone")

	server.kill()
	ann.shows("Lost the connection").press("c2\r")
	server.restart(t)
	bo.shows("Ann fires at C2: sunk").press("\x04").shows("battleship resume --server").leaves(0)
	ann.shows("Bo has left")
	bo = start(t, sameHome(t, first, "resume", "--server", server.url), 80).shows("Fire, ")
	ann.shows("Bo has come back")

	for i, square := range []string{"B4", "C4", "D4"} {
		bo.press(square + "\r")
		ann.shows("Bo fires at " + square).press(fmt.Sprintf("d%d\r", i+1))
		bo.shows(fmt.Sprint("Ann fires at D", i+1))
	}
	ann.shows("You win").shows("The score: you 1, Bo 0").press("say gg\r").shows("You say")
	bo.shows("You lose").shows("Ann says: Good game!")
	ann.press("rematch\r").shows("wait for your opponent")
	bo.shows("Ann offers a rematch").press("stats\r").shows("Between friends").press("p\r").shows("Place Destroyer")
	ann.shows("Bo has joined")
	bo.press("resign\ry\r")
	ann.shows("nobody wins").press("p\r").shows("wait for your opponent")
	bo.shows("nobody wins").press("p\rr\r").shows("Waiting, ")
}

func TestScriptsPlayEachOtherAndKeepTheGame(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	server := startServer(t)
	scripts := map[string]string{"Ann": "c1\nc2\nd1\nd2\nd3\n", "Bo": "a3\na4\nb3\nb4\nc3\nc4\n"}
	var players sync.WaitGroup
	for name, shots := range scripts {
		cmd := command(t, "--server", server.url, "--name", name, "--screen-reader")
		cmd.Stdin = strings.NewReader("play beginner anyone\nc1 c2\nd1 d3\n" + shots + "review\n")
		players.Go(func() {
			out, err := cmd.CombinedOutput()
			replayed, _ := sameHome(t, cmd, "replay").CombinedOutput()
			verdict := regexp.MustCompile(`(?m)^You (win|lose)`).FindString(string(out))
			if err != nil || (verdict == "You win") != (name == "Ann") || verdict == "" || !strings.Contains(string(replayed), verdict) {
				t.Errorf("%s: %v\n%s\n%s", name, err, out, replayed)
			}
		})
	}
	players.Wait()
}

func TestTheGameLinksNoDatabase(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	if found := regexp.MustCompile(`.*(sqlite|pgx|prometheus|excelize).*`).Find(out); err != nil || found != nil {
		t.Errorf("it links %s (%v)", found, err)
	}
}

func TestHelpInAGameOnAServerIsRememberedAcrossRuns(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	server := startServer(t)
	first := command(t, "--server", server.url, "--name", "Ann")
	run := func(cmd *exec.Cmd, script string) string {
		cmd.Stdin = strings.NewReader(script)
		out, _ := cmd.CombinedOutput()
		return string(out)
	}
	run(first, "play easy\nr\nhint\n")
	if out := run(sameHome(t, first, "resume"), ""); !strings.Contains(out, "add --server") {
		t.Errorf("plain resume says: %s", out)
	}
	run(sameHome(t, first, "resume", "--server", server.url), "resign\n")
	if out := run(sameHome(t, first, "stats", "--json"), ""); !strings.Contains(out, `"helped": true`) {
		t.Errorf("the statistics are %s", out)
	}
}

func TestAFleetThatWasBeingRearrangedIsSaidToStand(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	server := startServer(t)
	ann := start(t, command(t, "--server", server.url, "--name", "Ann"), 80).at("Menu>").press("play beginner friend\rr\r")
	bo := start(t, command(t, "join", ann.link(), "--name", "Bo"), 80).shows("Place Destroyer")
	bo.press("r\r").shows("Waiting, ").press("clear\rd1 d2\r").shows("Place Submarine")
	ann.shows("Fire, ").press("a1\r")
	bo.shows("so your earlier one").shows("Ann fires at A1")
}

// silentServer never answers. It says when it has been asked something.
func silentServer(t *testing.T) (url string, wasAsked func() bool) {
	var asked atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		io.Copy(io.Discard, r.Body) // or the end of the connection would go unseen
		asked.Store(true)
		<-r.Context().Done()
	}))
	t.Cleanup(server.Close)
	return server.URL, asked.Load
}

func TestCtrlCIsNoFailureWhileAServerIsAwaited(t *testing.T) {
	for line, keys := range map[string]string{
		"play --server URL":                        "Ann\r",
		"resume --server URL":                      "Ann\r",
		"join URL/join/k3f7x2":                     "Ann\r",
		"enter k3f7x2 mybot --server URL":          "Ann\r",
		"resume --server URL --name Ann --token t": "",
		"join URL/join/k3f7x2 --name Ann":          "",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			url, wasAsked := silentServer(t)
			term := start(t, command(t, strings.Fields(strings.Replace(line, "URL", url, 1))...), 80)
			if keys != "" {
				term.shows("Your name").press(keys)
			}
			term.await("a request", wasAsked)
			term.cmd.Process.Signal(os.Interrupt)
			term.leaves(0)
		})
	}
}

func TestLeavingAtTheQuestionOfANameIsNoFailure(t *testing.T) {
	url, _ := silentServer(t)
	for _, key := range []string{"\x03", "\x04"} {
		start(t, command(t, "--server", url), 80).shows("Your name").press(key).leaves(0)
	}
}
