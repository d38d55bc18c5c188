package runner

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/rules/prose"
)

// Result is how a run ended.
type Result struct {
	Output, Stderr string
	Success        bool          // it ended by itself, with status 0
	Status         string        // such as "exit status 1"
	CPU            time.Duration // that it had
	Stopped        Limit         // that it passed, if any
	Refused        sandbox.Refused

	limits Limits
}

// Trouble says what a program did that it may not, in words that follow its name. It is empty
// if there is nothing of the kind, and is safe to show.
func (r Result) Trouble() string {
	switch r.Stopped {
	case TimeLimit, PauseLimit:
		return fmt.Sprint("was still running after ", cmp.Or(r.limits.CPU, r.limits.Time).Round(time.Second))
	case OutputLimit:
		return fmt.Sprint("printed more than ", r.limits.Output)
	case MemoryLimit:
		return fmt.Sprintf("used more than %v of memory", r.limits.Memory)
	case ProcessLimit:
		return fmt.Sprintf("started more than %d processes or threads", maxTasks)
	case DiskLimit:
		return fmt.Sprintf("wrote more than %v of files", maxDisk)
	}
	if r.Refused.Write != "" {
		return "tried to write to " + Line(r.Refused.Write) + ", which is outside its folder"
	}
	if r.Refused.Network {
		return "tried to use the network, which kata does not allow"
	}
	return ""
}

// Process is a program that has been started.
type Process struct {
	runner  *Runner
	command Command
	cmd     *exec.Cmd
	group   *sandbox.Group
	output  capped
	stderr  child.Tail

	exited     chan struct{}
	watching   sync.WaitGroup
	stopped    Limit   // set by watch
	fullDisk   *string // likewise: a folder that it writes in, which has been short of room
	folderSize atomic.Int64
	cpu        time.Duration // that it had used at the last measuring
	idle       time.Duration // since it last used any
}

func (r *Runner) start(ctx context.Context, c Command, policy *sandbox.Policy, diskUsed func() Size) (*Process, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	c.Limits.Output = cmp.Or(c.Limits.Output, UsualOutput)
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env = c.Dir, c.Env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, c.Stdout, c.Stderr
	p := &Process{runner: r, command: c, cmd: cmd, stderr: child.Tail{Max: maxStderr}, exited: make(chan struct{})}
	p.output = capped{room: c.Limits.Output, full: make(chan struct{})}
	if c.Stdout == nil {
		p.cmd.Stdout = &p.output
	}
	if c.StderrApart {
		p.cmd.Stderr = &p.stderr
	} else if c.Stderr == nil {
		p.cmd.Stderr = &p.output
	}
	p.cmd.WaitDelay = time.Second // for a child of its own that holds its output open
	var err error
	if p.group, err = sandbox.Start(p.cmd, policy); err != nil {
		return nil, startError(c, err)
	}
	p.watching.Go(func() {
		if terminal, isFile := c.Stdin.(*os.File); isFile && c.Interactive {
			defer p.group.LendTerminal(terminal)()
		}
		go p.watchFolder(diskUsed)
		p.stopped = p.watch(ctx)
		p.group.Kill()
	})
	return p, nil
}

const diskPeriod = time.Second

// memoryPeriod is how often a program's memory is measured. In that time it can fill about a
// tenth of its limit.
func memoryPeriod(limit Size) time.Duration {
	return min(50*time.Millisecond*time.Duration(max(1, limit/GiB)), time.Second)
}

// watch returns when the program has exited, or must be stopped.
func (p *Process) watch(ctx context.Context) Limit {
	var late <-chan time.Time
	if p.command.Limits.Time > 0 {
		late = time.After(p.command.Limits.Time)
	}
	memory := time.Tick(memoryPeriod(p.command.Limits.Memory))
	for {
		select {
		case <-p.exited:
			return ""
		case <-ctx.Done():
			p.interrupt()
			return ""
		case <-late:
			return TimeLimit
		case <-p.output.full:
			return OutputLimit
		case <-memory:
			if limit := p.measure(); limit != "" {
				return limit
			}
		}
	}
}

// watchFolder measures apart from the rest, since a folder of many files is slow to add up.
func (p *Process) watchFolder(size func() Size) {
	for {
		select {
		case <-p.exited:
			return
		case <-time.After(diskPeriod):
			p.folderSize.Store(int64(size()))
		}
	}
}

// hasRoom reports whether the disks that the program writes on have some room left, and notes it if not.
func (p *Process) hasRoom(room Size) bool {
	full := firstWithout(room, slices.Concat([]string{p.runner.scratch}, p.command.Write))
	p.fullDisk = cmp.Or(p.fullDisk, full)
	return full == nil
}

// maxIdle is how long tests may use no CPU time at all. However busy a machine is, they are then waiting for
// something other than a core.
const maxIdle = 30 * time.Second

func (p *Process) measure() Limit {
	usage := p.group.Usage()
	terminal, isFile := p.command.Stdin.(*os.File)
	written := Size(p.folderSize.Load() + usage.Unlinked)
	p.idle += memoryPeriod(p.command.Limits.Memory)
	if usage.CPU != p.cpu || usage.CPU == 0 { // some systems do not tell it
		p.cpu, p.idle = usage.CPU, 0
	}
	switch {
	case written > maxDisk:
		return DiskLimit
	case !p.hasRoom(max(written, leastRoom)) && written > leastRoom:
		return DiskLimit // it has taken half of the room, and others need the rest
	case Size(usage.Memory) > p.command.Limits.Memory:
		return MemoryLimit
	case p.command.Limits.CPU > 0 && (usage.CPU > p.command.Limits.CPU || p.idle > maxIdle):
		return TimeLimit
	case usage.Tasks > maxTasks:
		return ProcessLimit
	case usage.Suspended && isFile && p.command.Interactive:
		p.group.FollowSuspension(terminal)
	}
	return ""
}

// interrupt gives a program that has the terminal a moment to restore it.
func (p *Process) interrupt() {
	if p.command.Interactive && p.cmd.Process.Signal(os.Interrupt) == nil {
		select {
		case <-p.exited:
		case <-time.After(2 * time.Second):
		}
	}
}

// Wait waits for the program to end, and then stops whatever it has left running.
func (p *Process) Wait() Result {
	p.cmd.Wait()
	close(p.exited)
	p.watching.Wait()
	if p.output.isFull {
		p.stopped = OutputLimit // though it may have ended before that was seen
	}
	state := p.cmd.ProcessState
	isSuccess := p.stopped == "" && state.Success()
	if !isSuccess && (p.fullDisk != nil || !p.hasRoom(leastRoom)) {
		p.runner.fullDisk.Store(p.fullDisk)
	}
	return Result{
		Output:  withoutJavasNotice(p.output.kept.String()),
		Stderr:  withoutJavasNotice(p.stderr.String()),
		Success: isSuccess,
		Status:  state.String(),
		CPU:     state.UserTime() + state.SystemTime(),
		Stopped: p.stopped, Refused: p.group.Refused(), limits: p.command.Limits,
	}
}

// capped keeps output while it has room, and then closes full.
type capped struct {
	kept   bytes.Buffer
	room   Size
	isFull bool
	full   chan struct{}
}

func (c *capped) Write(data []byte) (int, error) {
	if c.isFull {
		return len(data), nil
	}
	c.kept.Write(data)
	if Size(c.kept.Len()) > c.room {
		c.isFull = true
		close(c.full)
	}
	return len(data), nil
}

// Limits is what a program is allowed, together with all that it starts.
type Limits struct {
	CPU    time.Duration // or none. Unlike Time, it is the same on a busy machine. Both are a TimeLimit
	Time   time.Duration // by the clock, or none
	Output Size          // of what is kept in its Result
	Memory Size          // if not the runner's
}

// Limit is one of the things for which a program is stopped.
type Limit string

// The limits that a program can pass.
const (
	TimeLimit    Limit = "time"
	PauseLimit   Limit = "pauses" // of a Talk
	OutputLimit  Limit = "output"
	MemoryLimit  Limit = "memory"
	ProcessLimit Limit = "processes"
	DiskLimit    Limit = "disk"
)

// The limits that most runs share.
const (
	UsualMemory = GiB
	UsualOutput = 16 * MiB

	maxDisk   = GiB
	maxTasks  = 2000 // processes and threads
	maxStderr = 4096 // bytes that are kept, from its end
)

// Size is a number of bytes.
type Size int64

// The units of size.
const (
	MiB Size = 1 << 20
	GiB Size = 1 << 30
)

// String returns the size in words, such as "512 MiB" or "1.5 GiB".
func (s Size) String() string {
	if s < GiB {
		return fmt.Sprintf("%d MiB", s/MiB)
	}
	return fmt.Sprintf("%.4g GiB", float64(s)/float64(GiB))
}

// ParseMemory reads a size such as 512M, 2GB or 1.5 GiB.
func ParseMemory(text string) (Size, error) {
	match := regexp.MustCompile(`^\s*(\d{1,7}(?:\.\d+)?)\s*([mg])i?b?\s*$`).FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0, fmt.Errorf("%s is not a size such as 512M or 2G", prose.Quote(text))
	}
	unit := MiB
	if match[2] == "g" {
		unit = GiB
	}
	number, _ := strconv.ParseFloat(match[1], 64)
	size := Size(number * float64(unit))
	if size < 64*MiB || size > 1024*GiB {
		return 0, fmt.Errorf("%s is not from 64M to 1024G", prose.Quote(text))
	}
	return size, nil
}

// Excerpt returns the start of what a program printed, made safe to show.
func Excerpt(output string) (lines []string) {
	const maxLines = 14
	for line := range strings.Lines(output) {
		if len(lines) == maxLines {
			return append(lines, "...")
		}
		lines = append(lines, Line(line))
	}
	return lines
}

// Line makes one line of a program's output safe and short. It keeps the spaces, which a board needs.
func Line(line string) string {
	indent := len(line) - len(strings.TrimLeft(line, " "))
	words := strings.Split(strings.TrimSpace(line), " ")
	for i, word := range words {
		words[i] = prose.Plain(word)
	}
	text := []rune(strings.Join(words, " "))
	const keptAtEachEnd, maxIndent = 120, 40
	if len(text) > 2*keptAtEachEnd {
		text = slices.Concat(text[:keptAtEachEnd], []rune(" ... "), text[len(text)-keptAtEachEnd:])
	}
	return strings.Repeat(" ", min(indent, maxIndent)) + string(text)
}
