//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file turns a list of rules into a seccomp filter: a small program that the kernel runs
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
		rules = append(rules, rule{c, a, argument, ^uint32(0), value})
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
	if errno != 0 {
		return 0, fmt.Errorf("system calls could not be filtered (%w)", errno)
	}
	return int(fd), nil
}
