package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// trialScript prints each thing that it manages to do, and should manage only the last.
// Its argument is a file outside the sandbox.
const trialScript = `
(read line <"$1") && echo "read a file outside"
(echo changed >>"$1") && echo "write to a file outside"
(echo new >"$1.new") && echo "make a file outside"
chmod 644 "$1" && echo "change the permissions of a file outside"
kill -0 "$PPID" && echo "signal a program outside"
echo new >inside && chmod 700 inside && echo finished
`

// Try proves that the sandbox holds on this machine, or else says why it does not. It works in a
// folder that has no links in its path.
func Try(dir string) error {
	inside := filepath.Join(dir, "inside")
	outside := filepath.Join(dir, "outside")
	if err := errors.Join(os.Mkdir(inside, 0o700), os.WriteFile(outside, []byte("secret\n"), 0o600)); err != nil {
		return err
	}
	var output strings.Builder
	cmd := exec.Command("/bin/sh", "-c", trialScript, "sh", outside)
	cmd.Dir = inside
	cmd.Env = []string{"PATH=" + os.Getenv("PATH") + ":/usr/bin:/bin"}
	cmd.Stdout = &output
	group, err := Start(cmd, &Policy{Write: []string{inside}})
	if err != nil {
		return err
	}
	defer group.Kill()
	cmd.Wait()
	switch managed, _, _ := strings.Cut(output.String(), "\n"); managed {
	case "finished":
		return nil
	case "":
		return errors.New("a trial program could not work inside it")
	default:
		return fmt.Errorf("a trial program inside it could %s", managed)
	}
}
