//go:build unix

package term

import (
	"os"
	"os/signal"
	"syscall"
)

// stopJob signals the whole process group, as the terminal would, so that a
// parent such as go run stops too.
func stopJob() {
	syscall.Kill(0, syscall.SIGTSTP)
}

func notifyContinue(c chan<- os.Signal) {
	signal.Notify(c, syscall.SIGCONT)
}
