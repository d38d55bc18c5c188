//go:build unix && !linux

package sandbox

import (
	"fmt"
	"os/exec"
	"strings"
)

// Usage measures the group.
func (g *Group) Usage() (usage Usage) {
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "pid=", "-o", "rss=", "-o", "state=").Output()
	for line := range strings.Lines(string(table)) {
		var group, pid int
		var kilobytes int64
		var state string
		fmt.Sscan(line, &group, &pid, &kilobytes, &state)
		if group == g.id() {
			usage.Memory += kilobytes * 1024
			usage.Tasks++
		}
		if pid == g.cmd.Process.Pid {
			usage.Suspended = strings.HasPrefix(state, "T")
		}
	}
	return usage
}
