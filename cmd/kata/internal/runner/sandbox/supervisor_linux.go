//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	err := s.decide(r)
	switch {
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
		// Java opens one that does not close on exec whenever it starts, only to see if there is a network.
		closesOnExec := r.args[1]&unix.SOCK_CLOEXEC != 0
		if closesOnExec {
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

// The supervisor is asked about two kinds of call on files.
//
// Landlock decides on those that write, make or remove one. The supervisor only notes a path
// that will be refused, so that the student can be told.
//
// Landlock does not guard a file's permissions or times. The supervisor makes those changes
// itself, since a path that it had only checked could be swapped before the kernel used it.

// fileCall says which of a call's arguments name its file.
type fileCall struct {
	dir, path   int // a descriptor, and a path from there. Either may be none
	makesFolder bool
	perform     func(r request, path string) error // if the supervisor does
}

const none = -1

var fileCalls = func() map[call]fileCall {
	calls := map[call]fileCall{
		unix.SYS_OPENAT:    {dir: 0, path: 1},
		unix.SYS_MKDIRAT:   {dir: 0, path: 1, makesFolder: true},
		unix.SYS_UNLINKAT:  {dir: 0, path: 1},
		unix.SYS_RENAMEAT:  {dir: 2, path: 3},
		unix.SYS_RENAMEAT2: {dir: 2, path: 3},
		unix.SYS_SYMLINKAT: {dir: 1, path: 2},
		unix.SYS_FCHMOD:    {dir: 0, path: none, perform: changeMode(1)},
		unix.SYS_FCHMODAT:  {dir: 0, path: 1, perform: changeMode(2)},
		unix.SYS_FCHMODAT2: {dir: 0, path: 1, perform: changeMode(2)},
		unix.SYS_UTIMENSAT: {dir: 0, path: 1, perform: changeTimes},
		unix.SYS_TRUNCATE:  {dir: none, path: 0, perform: changeSize},
	}
	maps.Copy(calls, olderFileCalls)
	return calls
}()

func changeMode(argument int) func(request, string) error {
	return func(r request, path string) error {
		return unix.Chmod(path, uint32(r.args[argument])&0o777)
	}
}

func changeSize(r request, path string) error {
	return unix.Truncate(path, int64(r.args[1]))
}

func changeTimes(r request, path string) error {
	if r.args[2] == 0 {
		return unix.UtimesNano(path, nil) // which means now
	}
	times := make([]unix.Timespec, 2)
	if _, err := binary.Decode(r.memoryAt(r.args[2]), binary.NativeEndian, times); err != nil {
		return err
	}
	return unix.UtimesNano(path, times)
}

func (s *supervisor) decideOnFile(r request, c fileCall) error {
	path, err := r.pathOf(c)
	if c.perform == nil {
		if err == nil {
			s.noteIfRefused(path, c)
		}
		return errCarryOn
	}
	if err != nil {
		return err
	}
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	opened := fmt.Sprint("/proc/self/fd/", fd) // stays the same file, whatever is renamed
	if resolved, err := os.Readlink(opened); err != nil || !s.policy.canWrite(resolved) {
		return unix.EACCES
	}
	return c.perform(r, opened)
}

// noteIfRefused leaves out devices, and the making of a folder that is already there, which
// honest programs try.
func (s *supervisor) noteIfRefused(path string, c fileCall) {
	path = filepath.Clean(path)
	isDevice := IsWithin(path, "/dev") && !IsWithin(path, "/dev/shm") || IsWithin(path, "/proc")
	if s.triedWrite.Load() != nil || s.policy.canWrite(path) || isDevice {
		return
	}
	if _, err := os.Stat(path); err == nil && c.makesFolder {
		return
	}
	s.triedWrite.Store(&path)
}

// pathOf returns the whole path that a call names.
func (r request) pathOf(c fileCall) (string, error) {
	caller := fmt.Sprintf("/proc/%d/", r.thread)
	name := ""
	if c.path != none && r.args[c.path] != 0 {
		text, _, found := bytes.Cut(r.memoryAt(r.args[c.path]), []byte{0})
		if !found {
			return "", unix.EFAULT
		}
		name = string(text)
	}
	if rest, found := strings.CutPrefix(name, "/proc/self/"); found {
		return caller + rest, nil
	}
	if filepath.IsAbs(name) {
		return name, nil
	}
	start := "cwd"
	if c.dir != none && int32(r.args[c.dir]) != unix.AT_FDCWD {
		start = fmt.Sprint("fd/", int32(r.args[c.dir]))
	}
	dir, err := os.Readlink(caller + start)
	if name == "" {
		return dir, err
	}
	return dir + "/" + name, err
}

// memoryAt returns as much of the caller's memory as a path could fill, or as can be read.
func (r request) memoryAt(address uint64) []byte {
	data := make([]byte, unix.PathMax)
	count, _ := unix.ProcessVMReadv(int(r.thread), []unix.Iovec{{Base: &data[0], Len: unix.PathMax}},
		[]unix.RemoteIovec{{Base: uintptr(address), Len: unix.PathMax}}, 0)
	return data[:max(count, 0)]
}
