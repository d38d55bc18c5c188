package report

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/rules/prose"
)

// Finding writes one step of a bot's check. A failure that is not to be explained
// takes a single line.
func Finding(f bot.Finding, explain bool) string {
	if f.Err == nil {
		return "ok    " + f.Step + "\n"
	}
	fault := prose.Plain(f.Err.Error())
	if !explain {
		return fmt.Sprintf("FAIL  %s: %s\n", f.Step, fault)
	}
	text := fmt.Sprintf("FAIL  %s\n\nWhat happened: %s\n\nWhat to try: %s\n", f.Step, fault, f.Advice)
	if len(f.Exchange) > 0 {
		text += "\nThe last lines exchanged (> to the bot, < from it):\n  " + strings.Join(f.Exchange, "\n  ") + "\n"
	}
	if len(f.Stderr) > 0 {
		text += "\nFrom the bot's stderr (--log FILE keeps it all):\n  " + strings.Join(f.Stderr, "\n  ") + "\n"
	}
	return text + "\n"
}

// CheckSummary closes a bot's check, and says which rules it can play.
func CheckSummary(v bot.CheckResult) string {
	switch {
	case len(v.Plays) == 0:
		return ""
	case v.Passed && len(v.Plays) == 1:
		return fmt.Sprintf("\nAll is well: this bot is ready for a tournament under %s rules.\n", v.Plays[0])
	case v.Passed:
		return "\nAll is well: this bot is ready for a tournament.\n"
	}
	return fmt.Sprintf("\nIt can play: %s.\nIt cannot play: %s.\nTo check one rule set alone, add: --rules %s\n",
		strings.Join(v.Plays, "; "), strings.Join(v.Fails, "; "), v.Plays[0])
}
