package cli

import (
	"syscall"
	"time"
)

// cpuTime is the processor time used so far. Windows does not count the bots'.
func cpuTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	self, _ := syscall.GetCurrentProcess()
	syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
	return durationOf(kernel) + durationOf(user)
}

// durationOf reads a count of ticks, which Windows gives in two halves of 32 bits.
func durationOf(t syscall.Filetime) time.Duration {
	const tick = 100 * time.Nanosecond
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * tick
}
