//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"os"
	"slices"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// supervisor answers the kernel, which holds a call still while it asks what to do with it.
type supervisor struct {
	listener *os.File
	policy   Policy
	group    int

	triedWrite   atomic.Pointer[string]
	triedNetwork atomic.Bool
}

// request is the kernel's struct seccomp_notif.
type request struct {
	id     uint64
	thread int32
	_      uint32
	call   call
	_      uint32
	_      uint64
	args   [6]uint64
}

// response is the kernel's struct seccomp_notif_resp.
type response struct {
	id    uint64
	_     int64
	errno int32
	flags uint32
}

// errCarryOn is the answer that lets the kernel make the call, under Landlock's rules.
var errCarryOn = errors.New("carry on")

func supervise(listener int, policy Policy, group int) *supervisor {
	unix.SetNonblock(listener, true) // so that Go waits for it, and Close ends the wait
	s := &supervisor{listener: os.NewFile(uintptr(listener), "seccomp"), policy: policy, group: group}
	connection, _ := s.listener.SyscallConn()
	go connection.Read(func(fd uintptr) (done bool) {
		for hasRequest(fd) {
			s.answerOne(fd)
		}
		return false
	})
	return s
}

func (s *supervisor) Close() error {
	return s.listener.Close()
}

func (s *supervisor) refused() Refused {
	r := Refused{Network: s.triedNetwork.Load()}
	if path := s.triedWrite.Load(); path != nil {
		r.Write = *path
	}
	return r
}

func hasRequest(listener uintptr) bool {
	polled := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
	_, err := unix.Poll(polled, 0)
	if err == unix.EINTR {
		return hasRequest(listener)
	}
	return polled[0].Revents&unix.POLLIN != 0
}

func (s *supervisor) answerOne(listener uintptr) {
	var r request
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&r)))
	if errno != 0 {
		return // the caller was interrupted, or is gone
	}
	answer := response{id: r.id}
	switch err := s.decide(r); {
	case err == errCarryOn:
		answer.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
	case errors.As(err, &errno):
		answer.errno = -int32(errno)
	case err != nil:
		answer.errno = -int32(unix.EPERM)
	}
	unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&answer)))
}

// decide returns errCarryOn, or else the result that the call is to have.
func (s *supervisor) decide(r request) error {
	if r.call == unix.SYS_SOCKET {
		// Java opens one without that flag whenever it starts, only to see if there is a network.
		if r.args[1]&unix.SOCK_CLOEXEC != 0 {
			s.triedNetwork.Store(true)
		}
		return unix.ENETUNREACH
	}
	if !slices.Contains(signalCalls, r.call) {
		return s.decideOnFile(r, fileCalls[r.call])
	}
	target := int(int32(r.args[0]))
	if target == 0 || target == -s.group || isMember(target, s.group) {
		return errCarryOn
	}
	return unix.ESRCH // as if there were no such process
}
