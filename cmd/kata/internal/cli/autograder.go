package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/autograder"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
)

// autograderFlags is the flags of the autograder command.
type autograderFlags struct {
	gradeFlags
	from autograder.Origin
}

func autograderCommand(k *kata) program.Command {
	p := &autograderFlags{gradeFlags: gradeFlags{kata: k}}
	return program.Command{
		Name: "autograder", Args: "KIND PATH", About: "pack kata for gradescope, or for github",
		MinArgs: 2, MaxArgs: 2, Run: p.run,
		Flags: append(p.flags(),
			program.Parsed("from", "SOURCE", "where GitHub gets kata: a module or git URL", &p.from,
				autograder.ParseOrigin)),
		Examples: []string{
			"autograder gradescope week1.zip --lesson 1-3", "autograder github my-battleship --from URL",
		},
	}
}

func (p *autograderFlags) run(_ context.Context, args []string) error {
	kind, err := prose.Pick("service", args[0], []string{"gradescope", "github"})
	if err != nil {
		return program.Usage(err)
	}
	if err := p.clash(); err != nil {
		return err
	}
	var template workspace.Workspace
	if kind == "github" {
		template = workspace.Workspace(p.resolve(args[1]))
	}
	a := autograder.Assignment{Lessons: p.chosen()}
	if p.track() == "" && template != "" && template.Track() == course.Scratch {
		a.Lessons = nil
	}
	if a.Brief, err = p.briefIn(template); err != nil {
		return err
	}
	if kind == "github" {
		return p.forGitHub(args[1], a)
	}
	if p.from != "" {
		return program.Usage(errors.New("--from is for github, since the pack for gradescope carries kata with it"))
	}
	return p.forGradescope(args[1], a)
}

func (p *autograderFlags) forGradescope(path string, a autograder.Assignment) error {
	if _, err := os.Lstat(p.resolve(path)); err == nil {
		return fmt.Errorf("%s is already there: choose a new name, so that nothing is overwritten", path)
	}
	packed, err := a.Gradescope()
	if err != nil {
		return err
	}
	if err := os.WriteFile(p.resolve(path), []byte(packed), 0o644); err != nil {
		return err
	}
	return p.say("Upload %s as an autograder of %d points.", prose.Plain(path), a.Points())
}

func (p *autograderFlags) forGitHub(dir string, a autograder.Assignment) error {
	if p.from == "" {
		return program.Usage(errors.New("say where GitHub is to get kata, as in: --from example.com/battleship@v1.2.0"))
	}
	if err := a.GitHub(p.from).Write(p.resolve(dir)); err != nil {
		return err
	}
	if os.Remove(filepath.Join(p.resolve(dir), ".github/kata/source.zip")) == nil {
		p.say("Removed .github/kata/source.zip, which held the answers. It is still in the git history, so make the " +
			"template a new repository.")
	}
	return p.say("Commit the folder %s, and every push is graded. "+
		"The workflow installs kata from %s, which GitHub must be able to reach.",
		prose.Plain(filepath.Join(dir, ".github")), p.from)
}
