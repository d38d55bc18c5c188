package program

import (
	"fmt"
	"strings"
)

func (p Program) overview() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\nUsage: %s [COMMAND] [FLAGS]\n\nCommands:\n", p.About, p.Name)
	var examples []string
	var usual Command
	for _, cmd := range p.Commands {
		fmt.Fprintf(&text, "  %-23s%s\n", cmd.Name+" "+cmd.Args, cmd.About)
		examples = append(examples, cmd.Examples[0])
		if cmd.Name == p.Default {
			usual = cmd
		}
	}
	usual.Examples = examples
	return text.String() + p.details(usual) + fmt.Sprintf("\nFor one command's flags, run: %s COMMAND --help\n", p.Name)
}

func (p Program) help(cmd Command) string {
	usage := strings.TrimSpace(p.Name + " " + cmd.Name + " " + cmd.Args)
	return fmt.Sprintf("Usage: %s [FLAGS]\n  %s\n", usage, cmd.About) + p.details(cmd)
}

func (p Program) details(cmd Command) string {
	var text strings.Builder
	text.WriteString("\nFlags:\n")
	for _, flag := range cmd.Flags {
		about := strings.ReplaceAll(flag.About, "\n", "\n"+strings.Repeat(" ", 25))
		fmt.Fprintf(&text, "  %-23s%s\n", "--"+flag.Name+" "+flag.Value, about)
	}
	text.WriteString("  --help, --version\n\nExamples:\n")
	for _, example := range cmd.Examples {
		fmt.Fprintf(&text, "  %s %s\n", p.Name, example)
	}
	return text.String()
}
