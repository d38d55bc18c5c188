package program

import (
	"context"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/battleship/battleship/rules/prose"
)

// IsCompletion reports whether it is a shell that asks, for what could come after some words.
func IsCompletion(words []string) bool {
	return len(words) > 0 && strings.HasPrefix(words[0], cobra.ShellCompRequestCmd)
}

func completionCommand(root *cobra.Command) Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return Command{
		Name: "completion", Args: "SHELL", About: "print a script for Tab in bash, zsh, fish or powershell",
		MinArgs: 1, MaxArgs: 1, Choices: shells,
		Examples: []string{"completion bash >> ~/.bash_completion"},
		Run: func(_ context.Context, args []string) error {
			shell, err := prose.Pick("shell", args[0], shells)
			switch out := root.OutOrStdout(); shell {
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(out)
			}
			return Usage(err)
		},
	}
}

// offer completes a word with some choices. It falls back on files, if what the help calls that word can be one.
func offer(choices []string, called string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if regexp.MustCompile("FILE|DIR|FOLDER|PATH|COMMAND|GAME").MatchString(called) {
			return choices, cobra.ShellCompDirectiveDefault
		}
		return choices, cobra.ShellCompDirectiveNoFileComp
	}
}
