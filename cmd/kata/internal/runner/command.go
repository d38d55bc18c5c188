package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
	"github.com/battleship/battleship/player/bot"
)

// Command describes one run of a program.
type Command struct {
	Args        []string
	Dir         string   // to run in, if not the folder's own
	Env         []string // besides the usual
	Read, Write []string // besides its folder, the system and its language
	Limits      Limits
	Seed        Seed

	Stdin          io.Reader
	Stdout, Stderr io.Writer // if what it prints is not to be kept in the Result
	StderrApart    bool      // keep that apart from the Result's Output
	Interactive    bool      // lend it the terminal that Stdin is

	// These two decide whether it is run on a machine that has no sandbox.
	Harmless  bool // it cannot reach outside
	Unaltered bool // it is a student's work as they wrote it, with no fault planted

	reach      string // how it could reach outside, if that is known
	standalone bool   // it needs no interpreter or compiler
}

// ErrStart is the cause of an error when a program cannot be started.
var ErrStart = errors.New("cannot start")

// Refuses says why a command will not be run, if it will not.
func (r *Runner) Refuses(c Command) error {
	if r.WhyNoSandbox() == nil || c.Harmless || c.Unaltered && r.options.OwnWork {
		return nil
	}
	return refusal(cmp.Or(c.reach, "there is no telling what a command will do"))
}

// Run runs a command to its end. It fails only if the program is not started, or ctx ends.
func (f *Folder) Run(ctx context.Context, c Command) (Result, error) {
	p, err := f.Start(ctx, c)
	if err != nil {
		return Result{}, err
	}
	return p.Wait(), ctx.Err()
}

// Run runs a command in a folder of its own, which holds some files.
func (r *Runner) Run(ctx context.Context, files gosrc.Files, c Command) (Result, error) {
	f, err := r.NewFolder(files)
	if err != nil {
		return Result{}, err
	}
	defer f.Close()
	return f.Run(ctx, c)
}

// Start starts a command, which is stopped when ctx ends. The caller must wait for it.
func (f *Folder) Start(ctx context.Context, c Command) (*Process, error) {
	r := f.runner
	if err := r.Refuses(c); err != nil {
		return nil, err
	}
	name, err := r.workingName(ctx, c.Args[0])
	if err != nil {
		return nil, err
	}
	c.Args = slices.Concat([]string{name}, c.Args[1:])
	// With no sandbox, an interpreter is left to find its own parts, as it does for the user.
	environment := os.Environ()
	var needed tools
	var policy *sandbox.Policy
	if r.Confines() {
		original := cmp.Or(f.original, f)
		if needed, err = original.toolsFor(ctx, c); err != nil {
			return nil, err
		}
		c.Args = slices.Concat([]string{needed.find(c.Args[0])}, c.Args[1:])
		policy = &sandbox.Policy{
			Read:  slices.Concat(c.Read, f.read, needed.read, r.options.Allow, []string{r.preloadDir()}),
			Write: slices.Concat(c.Write, []string{f.Home, original.Home}),
		}
	}
	if r.Confines() || r.WhyNoSandbox() != nil && c.Harmless {
		environment = slices.Concat(f.shortEnvironment(), needed.environment())
	}
	// The real game may be such a program, and must not take these for its player's games.
	ownGames := []string{"BATTLESHIP_HOME=" + filepath.Join(f.Home, "battleship"), "BATTLESHIP_SERVER="}
	c.Env = slices.Concat(environment, ownGames, c.Env)
	if c.Seed != 0 {
		c.Env = append(c.Env, f.seeded(c.Seed)...)
	}
	c.Dir = cmp.Or(c.Dir, f.Dir)
	c.Limits.Memory = cmp.Or(c.Limits.Memory, r.options.Memory)
	return r.start(ctx, c, policy, f.size)
}

// RunTrusted runs one of the user's own tools as they would, with their settings and no sandbox.
// It is for a tool that runs nothing of a student's.
func (r *Runner) RunTrusted(ctx context.Context, c Command) (Result, error) {
	c.Env = slices.Concat(os.Environ(), c.Env)
	c.Dir = cmp.Or(c.Dir, r.scratch)
	c.Limits.Memory = r.toolMemory()
	p, err := r.start(ctx, c, nil, func() Size { return 0 })
	if err != nil {
		return Result{}, err
	}
	return p.Wait(), ctx.Err()
}

// toolMemory is the limit on memory for the go command, which runs a compiler on every core.
func (r *Runner) toolMemory() Size {
	return max(4*GiB, r.options.Memory)
}

// passedOn lists the user's settings that a program gets. Any other might be a secret.
var passedOn = []string{
	"PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TERM", "COLORTERM", "NO_COLOR", "COLUMNS", "LINES", "PATHEXT",
}

func (f *Folder) shortEnvironment() (environment []string) {
	for _, name := range passedOn {
		if value, found := os.LookupEnv(name); found {
			environment = append(environment, name+"="+value)
		}
	}
	for _, name := range []string{"HOME", "TMPDIR", "USERPROFILE", "TMP", "TEMP"} {
		environment = append(environment, name+"="+f.Home)
	}
	return append(environment,
		"USER=student", "LOGNAME=student",
		"PYTHONDONTWRITEBYTECODE=1",        // which it would write beside its libraries
		"npm_config_update_notifier=false", // or npm would try the network, and the student be blamed
		fmt.Sprintf(`%s=-XX:-UsePerfData "-Duser.home=%s" "-Djava.io.tmpdir=%[2]s"`, javaOptions, f.Home))
}

// javaOptions is needed because Java looks at neither HOME nor TMPDIR.
const javaOptions = "JAVA_TOOL_OPTIONS"

// withoutJavasNotice drops the line in which Java repeats those options.
func withoutJavasNotice(output string) string {
	before, notice, _ := strings.Cut(output, "Picked up "+javaOptions)
	_, after, _ := strings.Cut(notice, "\n")
	return before + after
}

// startError says what to install, if that is why a program did not start.
func startError(c Command, cause error) error {
	if errors.Is(cause, exec.ErrNotFound) {
		cause = fmt.Errorf("%w the program %.40s (%w). Install it", ErrLacks, c.Args[0], exec.ErrNotFound)
	}
	return fmt.Errorf("%w %.200q: %w", ErrStart, strings.Join(c.Args, " "), cause)
}

// Launcher returns the way to start a command as a bot. Each of its processes has a folder of
// its own. Its time and its output are limited by the bots' protocol.
func (r *Runner) Launcher(c Command) bot.Launcher {
	return func(ctx context.Context, stdin, stdout, stderr *os.File) (func() string, error) {
		folder, err := r.NewFolder(nil)
		if err != nil {
			return nil, err
		}
		connected := c
		connected.Stdin, connected.Stdout, connected.Stderr = stdin, stdout, stderr
		p, err := folder.Start(ctx, connected)
		if err != nil {
			folder.Close()
			return nil, err
		}
		return func() string {
			defer folder.Close()
			ran := p.Wait()
			if ran.Trouble() != "" {
				return "it " + ran.Trouble()
			}
			return ran.Status
		}, nil
	}
}
