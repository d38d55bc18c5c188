package child

import (
	"os/exec"
	"strconv"
	"syscall"
)

// Start starts cmd in a process group of its own, which also keeps the
// terminal's Ctrl-C from reaching it.
func Start(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return cmd.Start()
}

// Kill stops a started command and its descendants.
func Kill(cmd *exec.Cmd) {
	// Signal 0 tells a live process from one that has been waited for, whose
	// number may belong to another by now.
	if err := cmd.Process.Signal(syscall.Signal(0)); err == syscall.EWINDOWS {
		exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	cmd.Process.Kill()
}
