package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

const architecture = unix.AUDIT_ARCH_X86_64

// This processor has older forms of some calls as well.

var olderFileCalls = map[call]fileCall{
	unix.SYS_OPEN:    {dir: none, path: 0},
	unix.SYS_CREAT:   {dir: none, path: 0},
	unix.SYS_MKDIR:   {dir: none, path: 0, makesFolder: true},
	unix.SYS_RMDIR:   {dir: none, path: 0},
	unix.SYS_UNLINK:  {dir: none, path: 0},
	unix.SYS_RENAME:  {dir: none, path: 1},
	unix.SYS_SYMLINK: {dir: none, path: 1},
	unix.SYS_CHMOD:   {dir: none, path: 0, perform: changeMode(1)},
}

func olderRules() []rule {
	return slices.Concat(openRules(unix.SYS_OPEN, 1),
		always(pretendOK, unix.SYS_CHOWN, unix.SYS_LCHOWN, unix.SYS_UTIME, unix.SYS_UTIMES, unix.SYS_FUTIMESAT))
}
