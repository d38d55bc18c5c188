package sandbox

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAProgramCannotReadKatasEnvironment(t *testing.T) {
	const isInside = "KATA_TEST_IS_INSIDE"
	if os.Getenv(isInside) != "" {
		if _, err := unix.SysctlRaw("kern.procargs2", os.Getppid()); err == nil {
			t.Error("it was read")
		}
		return
	}
	var output strings.Builder
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Dir, cmd.Env, cmd.Stdout = "/", []string{isInside + "=1"}, &output
	group, err := Start(cmd, &Policy{Read: []string{os.Args[0]}})
	if err != nil {
		t.Fatal(err)
	}
	defer group.Kill()
	if err := cmd.Wait(); err != nil {
		t.Errorf("%v: %s", err, &output)
	}
}
