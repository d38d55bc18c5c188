//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// Start starts cmd in a process group of its own, which also keeps the
// terminal's Ctrl-C from reaching it.
func Start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd.Start()
}

// Kill stops a started command and its descendants.
func Kill(cmd *exec.Cmd) {
	syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	cmd.Process.Kill() // in case it has left its group
}
