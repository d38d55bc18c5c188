package program

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/cmd/internal/window"
)

func (p Program) overview(width window.Width) string {
	var commands []entry
	var examples []string
	var usual Command
	for _, cmd := range p.Commands {
		commands = append(commands, entry{cmd.Name + " " + cmd.Args, cmd.About})
		examples = append(examples, cmd.Examples[0])
		if cmd.Name == p.Default {
			usual = cmd
		}
	}
	usual.Examples = examples
	return fmt.Sprintf("%s\n\nUsage: %s [COMMAND] [FLAGS]\n\nCommands:\n", p.About, p.Name) + list(commands, width) +
		p.details(usual, width) + fmt.Sprintf("\nFor one command's flags, run: %s COMMAND --help\n", p.Name)
}

func (p Program) help(cmd Command, width window.Width) string {
	usage := strings.TrimSpace(p.Name + " " + cmd.Name + " " + cmd.Args)
	return fmt.Sprintf("Usage: %s [FLAGS]\n  %s\n", usage, cmd.About) + p.details(cmd, width)
}

func (p Program) details(cmd Command, width window.Width) string {
	var flags []entry
	for _, flag := range cmd.Flags {
		flags = append(flags, entry{"--" + flag.Name + " " + flag.Value, flag.About})
	}
	text := "\nFlags:\n" + list(flags, width) + "  --help, --version\n\nExamples:\n"
	for _, example := range cmd.Examples {
		text += fmt.Sprintf("  %s %s\n", p.Name, example)
	}
	return text
}

// entry is a command or a flag, and what it is for.
type entry struct {
	name, about string
}

// list puts each meaning beside its name, or if there is no room for that, below it.
func list(entries []entry, width window.Width) string {
	const nameWidth = 22
	var beside, below string
	for _, e := range entries {
		about := strings.ReplaceAll(e.about, "\n", "\n   "+strings.Repeat(" ", nameWidth))
		beside += fmt.Sprintf("  %-*s %s\n", nameWidth, e.name, about)
		below += fmt.Sprintf("  %s\n      %s\n", strings.TrimSpace(e.name), strings.ReplaceAll(e.about, "\n", " "))
	}
	if width.Holds(beside) {
		return beside
	}
	return below
}
