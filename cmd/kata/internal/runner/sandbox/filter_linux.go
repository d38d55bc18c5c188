//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The rules below list the system calls by which a program could reach past Landlock.

// newestCall is the last that these rules have considered. Any later one seems not to exist,
// and programs then use an older way.
const newestCall = unix.SYS_FCHMODAT2

func rulesFor(group int) []rule {
	return slices.Concat(networkRules(), processRules(group), fileRules(), terminalRules(), systemRules())
}

// networkRules allow only a connected pair of sockets, which is like a pipe.
func networkRules() []rule {
	const typeBits = 0xf
	return slices.Concat(
		[]rule{
			{call: unix.SYS_SOCKETPAIR, action: permit, argument: 1, mask: typeBits, value: unix.SOCK_STREAM},
			{call: unix.SYS_SOCKETPAIR, action: permit, argument: 1, mask: typeBits, value: unix.SOCK_SEQPACKET},
		},
		when(askKata, unix.SYS_SOCKET, 0, unix.AF_INET, unix.AF_INET6), // who refuses too, but tells the student
		always(noNetwork, unix.SYS_SOCKET, unix.SYS_SOCKETPAIR, unix.SYS_CONNECT, unix.SYS_BIND))
}

// processRules keep every process in its group, where it is measured and killed, and keep it
// from touching any other.
func processRules(group int) (rules []rule) {
	onItself := []call{
		unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM,
		unix.SYS_SCHED_SETATTR, unix.SYS_MIGRATE_PAGES, unix.SYS_MOVE_PAGES,
	}
	for _, c := range onItself {
		rules = slices.Concat(rules, when(permit, c, 0, 0), always(refuse, c))
	}
	return slices.Concat(rules,
		when(permit, unix.SYS_SETPGID, 1, uint32(group)),
		always(pretendOK, unix.SYS_SETPGID, unix.SYS_SETSID, unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET),
		when(permit, unix.SYS_TGKILL, 2, uint32(unix.SIGURG)), // which Go sends itself all the time, and does no harm
		always(askKata, signalCalls...),
		when(refuse, unix.SYS_FCNTL, 1, unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE, unix.F_NOTIFY),
		always(noSuchCall, unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_KCMP,
			unix.SYS_PIDFD_OPEN, unix.SYS_PIDFD_GETFD, unix.SYS_PIDFD_SEND_SIGNAL))
}

// signalCalls take the process to signal as their first argument.
var signalCalls = []call{
	unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO,
}

func fileRules() []rule {
	return slices.Concat(
		openRules(unix.SYS_OPENAT, 2), olderRules(),
		always(askKata, slices.Sorted(maps.Keys(fileCalls))...),
		always(pretendOK, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT),
		always(notOffered, unix.SYS_FALLOCATE, // which fills a disk faster than it can be measured
			unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_GETXATTR, unix.SYS_LGETXATTR,
			unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR),
		always(noSuchCall, unix.SYS_OPENAT2, unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_INOTIFY_ADD_WATCH,
			unix.SYS_FANOTIFY_INIT, unix.SYS_QUOTACTL, unix.SYS_QUOTACTL_FD))
}

// openRules spare kata the opens that only read. One that reads and empties the file is refused.
func openRules(c call, flags int) []rule {
	return []rule{
		{
			call: c, action: permit, argument: flags,
			mask: unix.O_ACCMODE | unix.O_CREAT | unix.O_TRUNC, value: unix.O_RDONLY,
		},
		{
			call: c, action: refuse, argument: flags,
			mask: unix.O_ACCMODE | unix.O_TRUNC, value: unix.O_RDONLY | unix.O_TRUNC,
		},
		{call: c, action: refuse, argument: flags, mask: unix.O_ACCMODE, value: unix.O_ACCMODE},
	}
}

// terminalRules allow a few requests by name. Others can type into a terminal, or alter a file
// that is open only for reading.
func terminalRules() []rule {
	return slices.Concat(
		when(permit, unix.SYS_IOCTL, 1, unix.TCGETS, unix.TCSETS, unix.TCSETSW, unix.TCSETSF,
			unix.TCGETS2, unix.TCSETS2, unix.TCSETSW2, unix.TCSETSF2, unix.TCFLSH,
			unix.TIOCGWINSZ, unix.TIOCGPGRP, unix.TIOCINQ, setNonBlocking, setCloseOnExec, clearCloseOnExec),
		always(pretendOK|action(unix.ENOTTY), unix.SYS_IOCTL))
}

// The requests that package unix has no names for.
const (
	setNonBlocking   = 0x5421
	clearCloseOnExec = 0x5450
	setCloseOnExec   = 0x5451
)

// systemRules hide what outlives a process, holds memory that is not counted, or is a way to
// make calls that the filter does not see.
func systemRules() []rule {
	return slices.Concat(
		[]rule{
			{call: unix.SYS_CLONE, action: refuse, argument: 0, mask: unix.CLONE_NEWUSER, value: unix.CLONE_NEWUSER},
		},
		always(noSuchCall,
			unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP,
			unix.SYS_SEMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
			unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK, unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET,
			unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_SYSLOG,
			unix.SYS_CLONE3, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_IO_URING_SETUP, unix.SYS_BPF,
			unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD))
}

// What follows turns a list of rules into a seccomp filter: a small program that the kernel runs
// on each system call.

// call is the number of a system call.
type call int32

// action is what the kernel does with a call.
type action uint32

const (
	permit     action = unix.SECCOMP_RET_ALLOW
	askKata    action = unix.SECCOMP_RET_USER_NOTIF // the supervisor decides
	pretendOK  action = unix.SECCOMP_RET_ERRNO      // nothing is done, and the call succeeds
	refuse            = pretendOK | action(unix.EPERM)
	noNetwork         = pretendOK | action(unix.ENETUNREACH)
	notOffered        = pretendOK | action(unix.EOPNOTSUPP)
	noSuchCall        = pretendOK | action(unix.ENOSYS)
)

// rule applies an action to a call, if one of its arguments has some bits. With no mask, it
// always applies.
type rule struct {
	call        call
	action      action
	argument    int
	mask, value uint32
}

func always(a action, calls ...call) (rules []rule) {
	for _, c := range calls {
		rules = append(rules, rule{call: c, action: a})
	}
	return rules
}

// when returns the rules for a call whose argument is any of some values.
func when(a action, c call, argument int, values ...uint32) (rules []rule) {
	for _, value := range values {
		rules = append(rules, rule{call: c, action: a, argument: argument, mask: math.MaxUint32, value: value})
	}
	return rules
}

// The places of a call's details, in what the filter is given.
const (
	numberAt       = 0
	architectureAt = 4
	argumentsAt    = 16
)

func load(offset int) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: uint32(offset)}
}

func skipUnless(value uint32, instructions uint8) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ, K: value, Jf: instructions}
}

func decide(a action) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET, K: uint32(a)}
}

// compile returns a filter in which the first rule that applies wins. A call with no rule is
// permitted, unless it is newer than the rules, or is in another processor's numbering.
func compile(rules []rule) []unix.SockFilter {
	filter := []unix.SockFilter{
		load(architectureAt), {Code: unix.BPF_JMP | unix.BPF_JEQ, K: architecture, Jt: 1}, decide(noSuchCall),
		load(numberAt), {Code: unix.BPF_JMP | unix.BPF_JGT, K: newestCall, Jf: 1}, decide(noSuchCall),
	}
	for _, r := range rules {
		if r.mask == 0 {
			filter = append(filter, skipUnless(uint32(r.call), 1), decide(r.action))
			continue
		}
		filter = append(filter, skipUnless(uint32(r.call), 5),
			load(argumentsAt+8*r.argument), unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND, K: r.mask},
			skipUnless(r.value, 1), decide(r.action), load(numberAt))
	}
	return append(filter, decide(permit))
}

// restrictCalls filters this thread's calls. It returns the file on which the kernel asks kata.
func restrictCalls(group int) (listener int, err error) {
	filter := compile(rulesFor(group))
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	const flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags,
		uintptr(unsafe.Pointer(&program)))
	if errno == unix.EBUSY {
		return 0, ErrMirrored
	}
	if errno != 0 {
		return 0, fmt.Errorf("system calls could not be filtered (%w)", errno)
	}
	return int(fd), nil
}
