// Package cli turns battleship's command line into calls on the other packages.
package cli

import (
	"context"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/repl"
)

// Run runs one command line and returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer, getenv func(string) string) int {
	o := &options{stderr: stderr, ruleName: "classic", limit: bot.DefaultLimit, expect: ai.ExpectRandom, fleets: ai.PlaceRandom}
	o.Config = repl.Config{In: stdin, Out: stdout, Getenv: getenv, Adjust: o.adjust}
	return program.Program{
		Name:     "battleship",
		About:    "Battleship: sink the computer's fleet before it sinks yours.",
		Flags:    o.flags(),
		Commands: o.commands(),
		Default:  "play",
	}.Run(ctx, args, stdout, stderr)
}

func (o *options) commands() []program.Command {
	const ruleFlags = "rules size fleet touch firing announce seed "
	takes := func(names string) []string {
		return slices.Concat(strings.Fields(names), []string{"color", "screen-reader", "no-save"})
	}
	return []program.Command{
		{Name: "play", About: "play the computer (the default)", Run: o.play,
			Flags:    takes(ruleFlags + "level opponent time-limit"),
			Examples: []string{"--rules salvo --level expert", "--size 8x12 --fleet Tug:2,Ark:5 --touch no", `--opponent "python3 mybot.py"`}},
		{Name: "resume", Args: "[NUMBER|FILE]", About: "continue an unfinished game", MaxArgs: 1, Run: o.resume,
			Flags: takes(ruleFlags + "level"), Examples: []string{"resume", "resume list", "resume 2"}},
		{Name: "replay", Args: "[FILE]", About: "show a game again; without FILE, the last one", MaxArgs: 1, Run: o.replay,
			Flags: takes("step"), Examples: []string{"replay mygame.txt --step"}},
		{Name: "review", Args: "[FILE]", About: "judge a game's shots, and tell luck from skill", MaxArgs: 1, Run: o.review,
			Flags: takes(""), Examples: []string{"review mygame.txt"}},
		{Name: "stats", About: "show your wins, streaks and hiding places", Run: o.stats,
			Flags: takes("json"), Examples: []string{"stats --json"}},
		{Name: "forget", About: "make expert forget your earlier fleets", Run: o.forget,
			Flags: takes(""), Examples: []string{"forget"}},
		{Name: "bench", Args: "[PLAYER]", About: "measure the shots that a level or a bot needs", MaxArgs: 1, Run: o.bench,
			Flags:    takes(ruleFlags + "level opponent time-limit games expect fleets learn no-baseline json"),
			Examples: []string{"bench --level expert --games 10000", "bench expert --fleets rim --learn 10 --games 200", `bench "python3 mybot.py"`}},
		{Name: "tournament", Args: "PLAYER...", About: "play a round robin of two or more levels and bots", MinArgs: 2, MaxArgs: math.MaxInt, Run: o.tournament,
			Flags:    takes(ruleFlags + "games time-limit records json"),
			Examples: []string{`tournament medium hard "python3 mybot.py"`, "tournament --games 1000 --records games hard expert"}},
		{Name: "check", Args: "COMMAND", About: "test a bot, and say what is wrong with it", MinArgs: 1, MaxArgs: 1, Run: o.check,
			Flags: takes("time-limit"), Examples: []string{`check "python3 mybot.py"`}},
		{Name: "bot", About: "play a level over the bot protocol", Run: o.bot,
			Flags: takes("level expect"), Examples: []string{"bot --level expert --expect people"}},
	}
}
