package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/battleship/battleship/player/bot/child"
)

// Group is a program that has been started, and all that it starts.
type Group struct {
	cmd *exec.Cmd
}

// Start starts a command. The policy must be nil, since Windows has no sandbox. The caller must
// wait for the command, and kill the group.
func Start(cmd *exec.Cmd, policy *Policy) (*Group, error) {
	if policy != nil {
		return nil, errors.New("kata has none for Windows")
	}
	return &Group{cmd}, child.Start(cmd)
}

// Kill stops everything in the group. It can be called more than once.
func (g *Group) Kill() {
	child.Kill(g.cmd)
}

// Refused is always empty, since nothing is refused.
func (g *Group) Refused() Refused {
	return Refused{}
}

// LendTerminal does nothing, since programs on Windows share their console.
func (g *Group) LendTerminal(*os.File) (takeBack func()) {
	return func() {}
}

// FollowSuspension does nothing, since Windows has no Ctrl-Z.
func (g *Group) FollowSuspension(*os.File) {}

// Usage measures the group.
func (g *Group) Usage() (usage Usage) {
	var list struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST
		assigned, listed uint32
		ids              [4096]uintptr
	}
	windows.QueryInformationJobObject(child.Job(g.cmd), windows.JobObjectBasicProcessIdList,
		uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil)
	var account struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		user, kernel int64 // in units of 100 ns
		_            [4]int64
	}
	windows.QueryInformationJobObject(child.Job(g.cmd), windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&account)), uint32(unsafe.Sizeof(account)), nil)
	usage.CPU = time.Duration(account.user+account.kernel) * 100
	usage.Tasks = int(list.assigned)
	for _, id := range list.ids[:list.listed] {
		usage.Memory += memoryOf(uint32(id))
	}
	return usage
}

var getMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

func memoryOf(pid uint32) int64 {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return 0
	}
	defer windows.CloseHandle(process)
	var counters struct { // PROCESS_MEMORY_COUNTERS
		size, faults     uint32
		peak, workingSet uintptr
		_                [6]uintptr
	}
	getMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return int64(counters.workingSet)
}
