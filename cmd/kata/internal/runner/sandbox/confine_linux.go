//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// startConfined confines one thread of kata, starts the command from it, and lets the thread
// end. A new process inherits the limits of the thread that starts it, and can never shed them.
func startConfined(cmd *exec.Cmd, policy Policy, group int) (g guard, err error) {
	onThrowawayThread(func() {
		if err = errors.Join(dropPrivileges(), restrictFiles(policy)); err != nil {
			return
		}
		var listener int
		if listener, err = restrictCalls(group); err != nil {
			return
		}
		g = supervise(listener, policy, group)
		err = cmd.Start()
	})
	return g, err
}

// onThrowawayThread runs a function on a thread that then ends. Go ends a thread whose goroutine ends while
// locked to it.
func onThrowawayThread(do func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if unix.Gettid() != unix.Getpid() {
			do()
			return
		}
		// The main thread cannot end. While it is held here, the next try must get another.
		onThrowawayThread(do)
		runtime.UnlockOSThread()
	}()
	<-done
}

// dropPrivileges leaves even root with no special powers, and no way to gain any.
func dropPrivileges() error {
	var none [2]unix.CapUserData
	return errors.Join(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
		unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]))
}

// access is a set of Landlock's rights.
type access uint64

const (
	readAccess access = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_READ_DIR
	fileAccess access = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE
	// allAccess is every right of Landlock's version 2. The filter sees to what later ones add.
	allAccess access = unix.LANDLOCK_ACCESS_FS_REFER<<1 - 1
)

// systemPaths lists what any program may read: installed software, and the few settings that it
// needs. The rest of /etc and /proc can hold secrets.
var systemPaths = sync.OnceValue(func() (paths []string) {
	patterns := []string{
		"/bin", "/sbin", "/lib*", "/nix/store", "/snap", "/home/linuxbrew/.linuxbrew",
		"/etc/ld.so.*", "/etc/ld-musl*", "/etc/alternatives", "/etc/localtime", "/etc/timezone", "/etc/locale.alias",
		"/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/os-release", "/etc/mime.types", "/etc/terminfo",
		"/etc/inputrc", "/etc/ssl/openssl.cnf", "/etc/crypto-policies", "/etc/java*", "/etc/python*",
		"/dev/random", "/dev/urandom", "/dev/zero",
		"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu",
	}
	for _, part := range []string{"bin", "sbin", "lib*", "share", "include"} {
		patterns = append(patterns, "/usr/"+part, "/usr/local/"+part)
	}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	return paths
})

// restrictFiles calls Landlock directly, since its Go library confines every thread at once.
func restrictFiles(policy Policy) error {
	guarded := unix.LandlockRulesetAttr{Handled_access_fs: uint64(allAccess)}
	rules, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET,
		uintptr(unsafe.Pointer(&guarded)), unsafe.Sizeof(guarded), 0)
	if errno != 0 {
		return fmt.Errorf("it needs Linux 5.19 or later, with Landlock turned on (%w)", errno)
	}
	defer unix.Close(int(rules))
	allow(rules, readAccess, systemPaths()...)
	allow(rules, readAccess, policy.Read...)
	allow(rules, allAccess, policy.Write...)
	allow(rules, fileAccess, "/dev/null")
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, rules, 0, 0); errno != 0 {
		return fmt.Errorf("the rules for files could not be applied (%w)", errno)
	}
	return nil
}

func isFolder(info unix.Stat_t) bool {
	return info.Mode&unix.S_IFMT == unix.S_IFDIR
}

// allow gives some rights to some paths. It ignores errors: a path that is missing, or cannot be added, stays
// out of reach.
func allow(rules uintptr, rights access, paths ...string) {
	for _, path := range paths {
		fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
		if err != nil {
			continue
		}
		rule := unix.LandlockPathBeneathAttr{Allowed_access: uint64(rights), Parent_fd: int32(fd)}
		var info unix.Stat_t
		if unix.Fstat(fd, &info) == nil && !isFolder(info) {
			rule.Allowed_access = uint64(rights & fileAccess)
		}
		unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE,
			rules, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
		unix.Close(fd)
	}
}
