package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Usage measures the group.
func (g *Group) Usage() (usage Usage) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || !isMember(pid, g.id()) {
			continue
		}
		usage.CPU += cpuOf(pid)
		status := statusOf(pid)
		// The rest of a program's memory is files, which the system can drop and read again.
		for _, field := range []string{"RssAnon", "RssShmem", "VmSwap", "VmPTE"} {
			kilobytes, _ := strconv.ParseInt(status[field], 10, 64)
			usage.Memory += kilobytes * 1024
		}
		threads, _ := strconv.Atoi(status["Threads"])
		usage.Tasks += threads
		if pid == g.cmd.Process.Pid {
			usage.Suspended = status["State"] == "T"
		}
	}
	return usage
}

// cpuOf returns the time that a process has had, with that of the children which it has waited for.
func cpuOf(pid int) (total time.Duration) {
	const first, last, tick = 11, 14, 10 * time.Millisecond // utime to cstime, among the fields after its name
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
	for i := first; i <= last && i < len(fields); i++ {
		ticks, _ := strconv.Atoi(fields[i])
		total += time.Duration(ticks) * tick
	}
	return total
}

// isMember reports whether a process or a thread is in a group, and is not its leader.
func isMember(pid, group int) bool {
	found, err := unix.Getpgid(pid)
	return err == nil && found == group && pid != group
}

// statusOf returns the first word of each field that Linux reports for a process. It asks the
// last of its threads, since the first may have ended, and would then report no memory.
func statusOf(pid int) map[string]string {
	status := map[string]string{}
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	if len(threads) == 0 {
		return status
	}
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/status", pid, threads[len(threads)-1].Name()))
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 1 {
			status[strings.TrimSuffix(words[0], ":")] = words[1]
		}
	}
	return status
}
