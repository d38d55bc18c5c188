package sandbox

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// This processor has no older forms of the calls.

var olderFileCalls map[call]fileCall

func olderRules() []rule {
	return nil
}
