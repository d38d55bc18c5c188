package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/autograder"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/prose"
)

func autograderCommand(k *kata) program.Command {
	var s gradeFlags
	return program.Command{
		Name: "autograder", Args: "KIND PATH", About: "pack kata for gradescope, or for github",
		MinArgs: 2, MaxArgs: 2, Flags: s.flags(),
		Examples: []string{"autograder gradescope week1.zip --lesson 1-3", "autograder github my-battleship"},
		Run: func(_ context.Context, args []string) error {
			kind, err := choice.Pick("service", args[0], []string{"gradescope", "github"})
			if err != nil {
				return program.Usage(err)
			}
			if err := s.clash(); err != nil {
				return err
			}
			if kind == "github" {
				return k.packForGitHub(args[1], s.chosen())
			}
			return k.packForGradescope(args[1], s.chosen())
		},
	}
}

func (k *kata) packForGradescope(path string, lessons []course.Lesson) error {
	if _, err := os.Lstat(k.resolve(path)); err == nil {
		return fmt.Errorf("%s is already there: choose a new name, so that nothing is overwritten", path)
	}
	packed, err := autograder.Gradescope(lessons)
	if err == nil {
		err = os.WriteFile(k.resolve(path), []byte(packed), 0o644)
	}
	if err == nil {
		points := cmp.Or(4*len(lessons), 2*accept.Stages)
		err = k.say("Upload %s as an autograder of %d points.", prose.Plain(path), points)
	}
	return err
}

func (k *kata) packForGitHub(dir string, lessons []course.Lesson) error {
	files, err := autograder.GitHub(lessons)
	if err == nil {
		err = files.Write(k.resolve(dir))
	}
	if err == nil {
		err = k.say("Commit the .github folder in %s, and every push is graded.", prose.Plain(dir))
	}
	return err
}
