package child

import (
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// jobs holds the job object of each running command. All that a command starts is
// in its job, and the system ends them all if this program dies first.
var jobs sync.Map

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// Start starts cmd in a job of its own, and in a process group of its own, which
// keeps the terminal's Ctrl-C from reaching it.
func Start(cmd *exec.Cmd) error {
	job, err := newJob()
	if err != nil {
		return err
	}
	// It is held still until it is in the job, so that no child of its can escape.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	if err := cmd.Start(); err != nil {
		windows.CloseHandle(job)
		return err
	}
	jobs.Store(cmd, job)
	if err := release(cmd.Process.Pid, job); err != nil {
		Kill(cmd)
		cmd.Wait()
		return err
	}
	return nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		windows.CloseHandle(job)
	}
	return job, err
}

// release puts a suspended process in a job, and lets it run.
func release(pid int, job windows.Handle) error {
	const rights = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(rights, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// Job returns the job that holds a running command and its descendants.
func Job(cmd *exec.Cmd) windows.Handle {
	if job, found := jobs.Load(cmd); found {
		return job.(windows.Handle)
	}
	return windows.InvalidHandle
}

// Kill stops a started command and its descendants.
func Kill(cmd *exec.Cmd) {
	if job, found := jobs.LoadAndDelete(cmd); found {
		windows.TerminateJobObject(job.(windows.Handle), 1)
		windows.CloseHandle(job.(windows.Handle))
	}
	cmd.Process.Kill()
}
