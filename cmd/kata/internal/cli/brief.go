package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
)

func briefCommand(k *kata) program.Command {
	return program.Command{
		Name: "brief", Args: "[NAME]", About: "print an assignment, to edit into your own",
		MaxArgs: 1, Choices: program.Strings(brief.Names()), Examples: []string{"brief turing > ours.txt"},
		Run: func(_ context.Context, args []string) error {
			if len(args) == 0 {
				return k.say("The briefs are %s. To print one, run: kata brief default",
					prose.List(brief.Names(), "and"))
			}
			b, err := k.parseBrief(args[0])
			if err != nil {
				return program.Usage(err)
			}
			_, err = io.WriteString(k.stdout, b.Source)
			return err
		},
	}
}

func (k *kata) briefFlag() program.Flag {
	flag := program.Parsed("brief", "NAME|FILE", "the assignment: default, turing or a file", &k.brief, k.parseBrief)
	return program.Offering(flag, brief.Names())
}

// parseBrief takes a name that is built in before a file of that name, which a student could supply.
func (k *kata) parseBrief(text string) (*brief.Brief, error) {
	b, err := brief.Named(text)
	if err == nil {
		return &b, nil
	}
	file, fileErr := os.Open(k.resolve(text))
	if fileErr != nil && strings.ContainsAny(text, `./\`) {
		return nil, fmt.Errorf("there is no file %.200q", text)
	}
	if fileErr != nil {
		return nil, err
	}
	defer file.Close()
	if b, err = brief.Read(file); err != nil {
		return nil, fmt.Errorf("%.200q: %w", text, err)
	}
	return &b, nil
}

// briefIn returns the one that the flag gave, or else the one that a workspace remembers.
func (k *kata) briefIn(w workspace.Workspace) (brief.Brief, error) {
	switch {
	case k.brief != nil:
		return *k.brief, nil
	case w == "":
		return brief.Default(), nil
	}
	return w.Brief()
}
