//go:build unix

package accept

import "golang.org/x/sys/unix"

// hasUnread reports whether a pipe holds anything.
func hasUnread(pipe uintptr) bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(pipe), Events: unix.POLLIN}}, 0)
	return ready > 0 || err == unix.EINTR
}
