package child_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/battleship/battleship/player/bot/child"
)

func TestATailKeepsTheLastBytes(t *testing.T) {
	tail := child.Tail{Max: 5}
	for i := range 100 {
		fmt.Fprint(&tail, i)
	}
	if got := tail.String(); got != "79899" {
		t.Errorf("got %q", got)
	}
	if fmt.Fprint(&tail, "one long write"); tail.String() != "write" {
		t.Errorf("got %q", tail.String())
	}
}

// TestMain lets this test binary stand in for a bot, and for that bot's child.
func TestMain(m *testing.M) {
	switch os.Getenv("CHILD_TEST_ROLE") {
	case "parent":
		grandchild := exec.Command(os.Args[0])
		grandchild.Env, grandchild.Stdout = append(os.Environ(), "CHILD_TEST_ROLE=sleeper"), os.Stdout
		grandchild.Start() // and it exits, leaving an orphan
	case "sleeper":
		fmt.Println("asleep")
		time.Sleep(time.Minute)
		fmt.Println("awake")
	default:
		os.Exit(m.Run())
	}
}

func TestKillStopsWhatACommandLeftBehind(t *testing.T) {
	output, theirs, _ := os.Pipe()
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stdout = append(os.Environ(), "CHILD_TEST_ROLE=parent"), theirs
	if err := child.Start(cmd); err != nil {
		t.Fatal(err)
	}
	theirs.Close()
	lines := bufio.NewReader(output)
	first, _ := lines.ReadString('\n')
	cmd.Wait()
	child.Kill(cmd)
	if rest, _ := io.ReadAll(lines); first != "asleep\n" || len(rest) > 0 {
		t.Errorf("the orphan said %q and then %q", first, rest)
	}
}
