package program

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/battleship/battleship/cmd/internal/window"
)

// printHelp fits the window, as cobra's own help does not. The program's fits on one screen.
func (p Program) printHelp(c *cobra.Command, _ []string) {
	out := c.OutOrStdout()
	if c.HasParent() {
		c.Flags().MarkHidden("help")
		flags := c.LocalFlags().FlagUsagesWrapped(min(80, int(window.Of(out))))
		window.Print(out, fmt.Sprintf("Usage: %s\n  %s\n\nFlags:\n%s\nExamples:\n%s\n",
			c.UseLine(), c.Short, flags, c.Example))
		return
	}
	text := fmt.Sprintf("%s\n\nUsage: %s [COMMAND] [flags]\n", c.Long, p.Name)
	for _, command := range c.Commands() {
		if command.IsAvailableCommand() {
			text += fmt.Sprintf("  %-11s %s\n", command.Name(), command.Short)
		}
	}
	example := cmp.Or(p.Default, p.Commands[0].Name)
	window.Print(out,
		fmt.Sprintf("%s\nEach has its own flags and examples, as in: %s %s --help\n", text, p.Name, example))
}
