package sandbox

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
)

// profile is in the language of sandbox-exec. What it does not allow is refused, and that
// includes the network. Apple's system.sb allows what every program needs in order to start.
//
// There are two ways to read another program's environment, and so kata's: sysctl, and process-info.
// Each must be denied by name.
const profile = `(version 1)
(deny default)
(import "system.sb")
(deny network* sysctl-read process-info*)
(allow process-exec process-fork file-read-metadata)
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name-prefix "kern.max") (sysctl-name-prefix "kern.usrstack") (sysctl-name-prefix "sysctl.proc_")
  (sysctl-name "kern.argmax") (sysctl-name "kern.boottime") (sysctl-name "kern.hostname")
  (sysctl-name "kern.secure_kernel") (sysctl-name "kern.version") (sysctl-name "vm.loadavg"))
(allow signal process-info* (target same-sandbox))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
(allow file-ioctl (regex #"^/dev/tty"))
(deny syscall-unix (syscall-number SYS_setsid SYS_setpgid))
`

var systemPaths = []string{
	"/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/lib", "/usr/libexec", "/usr/share", "/private/var/select",
	"/Library/Developer/CommandLineTools", "/Applications/Xcode.app", "/Library/Frameworks", "/Library/Java",
	"/Library/Ruby", "/nix/store", "/opt/homebrew/bin", "/opt/homebrew/Cellar", "/opt/homebrew/lib",
	"/opt/homebrew/opt", "/usr/local/bin", "/usr/local/Cellar", "/usr/local/lib", "/usr/local/opt",
	// Node does not start if it may not read this file.
	"/opt/homebrew/etc/openssl@3/openssl.cnf", "/usr/local/etc/openssl@3/openssl.cnf", "/private/etc/ssl/openssl.cnf",
}

// startConfined passes each path as a parameter, so that none can be taken for part of the profile.
func startConfined(cmd *exec.Cmd, policy Policy, _ int) (guard, error) {
	args := []string{"/usr/bin/sandbox-exec"}
	rules := profile
	allow := func(what string, paths []string) {
		for _, path := range paths {
			if resolved, err := filepath.EvalSymlinks(path); err == nil {
				name := fmt.Sprint("PATH", len(args))
				args = append(args, "-D", name+"="+resolved)
				rules += fmt.Sprintf("(allow %s (subpath (param %q)))\n", what, name)
			}
		}
	}
	allow("file-read* file-map-executable", slices.Concat(systemPaths, policy.Read, policy.Write))
	allow("file-write* file-link", policy.Write)
	cmd.Args = slices.Concat(args, []string{"-p", rules, cmd.Path}, cmd.Args[1:])
	cmd.Path = args[0]
	return nil, cmd.Start()
}
