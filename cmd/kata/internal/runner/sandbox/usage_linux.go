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
	unlinked := map[uint64]int64{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || !isMember(pid, g.id()) {
			continue
		}
		usage.CPU += cpuOf(pid)
		thread := lastThreadOf(pid)
		addUnlinked(thread, unlinked)
		status := statusOf(thread)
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
	for _, size := range unlinked {
		usage.Unlinked += size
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

// lastThreadOf returns where Linux describes the last of a process's threads. The first may have ended, and
// would then show no memory and no files.
func lastThreadOf(pid int) string {
	dir := fmt.Sprintf("/proc/%d/task/", pid)
	threads, _ := os.ReadDir(dir)
	if len(threads) == 0 {
		return dir
	}
	return dir + threads[len(threads)-1].Name()
}

// addUnlinked notes the size of each open file that has no name, by its inode.
func addUnlinked(thread string, sizes map[uint64]int64) {
	files, _ := os.ReadDir(thread + "/fd")
	for _, file := range files {
		var info unix.Stat_t
		if unix.Stat(thread+"/fd/"+file.Name(), &info) == nil && info.Nlink == 0 {
			sizes[info.Ino] = info.Size
		}
	}
}

// statusOf returns the first word of each field that Linux reports for a thread.
func statusOf(thread string) map[string]string {
	status := map[string]string{}
	text, _ := os.ReadFile(thread + "/status")
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) > 1 {
			status[strings.TrimSuffix(words[0], ":")] = words[1]
		}
	}
	return status
}
