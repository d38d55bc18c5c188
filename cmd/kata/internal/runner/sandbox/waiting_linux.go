package sandbox

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// HasActivity says whether Activity can tell anything on this system.
const HasActivity = true

// Activity returns what the program, and all that it has started, is doing at this moment.
func (g *Group) Activity() Activity {
	return activityOf(fmt.Sprint(g.cmd.Process.Pid))
}

func activityOf(pid string) Activity {
	most := Pausing
	dir := "/proc/" + pid + "/task/"
	if activityOfThread(dir+pid) == Working { // which is the usual answer, and needs no list
		return Working
	}
	threads, _ := os.ReadDir(dir)
	for _, thread := range threads {
		if most = max(most, activityOfThread(dir+thread.Name())); most == Working {
			return most
		}
	}
	for i := 0; i < len(threads) && most != Reading; i++ {
		for child := range strings.FieldsSeq(readShort(dir + threads[i].Name() + "/children")) {
			most = max(most, activityOf(child))
		}
	}
	return most
}

// activityOfThread goes by the function of the kernel that a thread is asleep in.
func activityOfThread(dir string) Activity {
	function := readShort(dir + "/wchan")
	switch {
	case function == "wait_woken" || function == "n_tty_read":
		return Reading
	case strings.Contains(function, "poll") || strings.Contains(function, "select"):
		return Polling
	case strings.Contains(function, "futex"): // as most threads are, so it is worth not looking further
		return Pausing
	}
	stat := readShort(dir + "/stat")
	isAsleep := strings.Contains(stat, ") S ")
	switch {
	case stat == "" || strings.Contains(stat, ") Z ") || isAsleep && len(function) > 1:
		return Pausing
	case isAsleep && readShort(dir+"/wchan") == function: // this kernel does not name its functions
		return Polling
	}
	return Working // or waiting for a disk, which a busy machine makes slow
}

// readShort reads a small file in half the system calls of os.ReadFile. It is called for each thread at each line.
func readShort(name string) string {
	file, err := unix.Open(name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(file)
	var text [512]byte
	n, _ := unix.Read(file, text[:])
	return string(text[:max(0, n)])
}
