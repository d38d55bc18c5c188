//go:build amd64 || arm64

package sandbox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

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
