//go:build unix && !linux

package sandbox

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Usage measures the group.
func (g *Group) Usage() (usage Usage) {
	table, _ := exec.Command("/bin/ps", "-A",
		"-o", "pgid=", "-o", "pid=", "-o", "rss=", "-o", "state=", "-o", "time=").Output()
	for line := range strings.Lines(string(table)) {
		var group, pid int
		var kilobytes int64
		var state, cpu string
		fmt.Sscan(line, &group, &pid, &kilobytes, &state, &cpu)
		if group == g.id() {
			usage.Memory += kilobytes * 1024
			used, _ := time.ParseDuration(strings.Replace(cpu, ":", "m", 1) + "s") // such as 1:02.50
			usage.CPU += used
			usage.Tasks++
		}
		if pid == g.cmd.Process.Pid {
			usage.Suspended = strings.HasPrefix(state, "T")
		}
	}
	return usage
}
