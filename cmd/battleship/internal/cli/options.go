package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// options is what the flags have set.
type options struct {
	repl.Config
	stderr io.Writer

	ruleName rules.Name
	changes  []change
	opponent string
	limit    time.Duration
	games    int
	expect   ai.Expectation
	fleets   ai.Placing
	learn    int
	records  string

	json, step, noBaseline bool
}

// change is a flag that alters the rule set, whether it comes before --rules or
// after.
type change struct {
	option rules.Option
	value  string
}

func (o *options) flags() []program.Flag {
	rule := func(option rules.Option, value, about string) program.Flag {
		return program.Flag{Name: string(option), Value: value, About: about, Set: func(value string) error {
			o.changes = append(o.changes, change{option, value})
			return nil
		}}
	}
	return []program.Flag{
		program.Parsed("level", "LEVEL", "easy, medium (the default), hard or expert", &o.Level, ai.ParseLevel),
		program.Parsed("rules", "NAME", "classic (the default), beginner, intermediate,\nadvanced, tabletop, salvo or russian", &o.ruleName, parseRuleName),
		rule(rules.OptionSize, "8|8x12", "rows by columns, from 2 to 26"),
		rule(rules.OptionFleet, "LIST", "up to 20 ships, as 4,3,2 or Tug:2,Ark:5"),
		rule(rules.OptionTouch, "yes|no", "whether ships may touch, even at corners"),
		rule(rules.OptionFiring, "MODE", "single, again (a hit earns a shot) or salvo"),
		rule(rules.OptionAnnounce, "sunk|hit", "when a ship is named"),
		program.Parsed("seed", "N", "make the games repeatable", &o.Seed, parseSeed),
		program.Parsed("opponent", "COMMAND", "use a bot in place of a level", &o.opponent, parseText),
		program.Parsed("time-limit", "TIME", "for each answer of a bot, as 250ms or 2s (default 1s)", &o.limit, parseLimit),
		program.Parsed("games", "N", "how many (default 1000; in a tournament, 100 a pair)", &o.games, program.Between(1, 10_000_000)),
		program.Parsed("expect", "WHO", "the fleets that expert first expects:\nrandom (the default) or people", &o.expect, ai.ParseExpectation),
		program.Parsed("fleets", "HOW", "random (the default), people, expert, rim, centre,\nleft, triangle, stripes, across or same", &o.fleets, ai.ParsePlacing),
		program.Parsed("learn", "N", "reveal N of an opponent's fleets before each game", &o.learn, program.Between(0, 1000)),
		program.Switch("no-baseline", "skip the likeliest-square shooter", &o.noBaseline),
		program.Parsed("records", "FOLDER", "keep every game there, for replay", &o.records, parseText),
		program.Switch("step", "show one turn at a time", &o.step),
		program.Switch("json", "print JSON", &o.json),
		program.Parsed("color", "WHEN", "auto (the default), always or never", &o.Color, repl.ParseColorMode),
		program.Switch("screen-reader", "use sentences: no grids, symbols or cursor movement", &o.ScreenReader),
		program.Switch("no-save", "write nothing to the data folder", &o.NoSave),
	}
}

// settleRules builds the rule set, and refuses one whose fleet cannot be placed.
func (o *options) settleRules() (err error) {
	if o.Rules, err = rules.Named(o.ruleName); err == nil {
		o.Rules, err = o.adjust(o.Rules)
	}
	return program.Usage(err)
}

// adjust applies the flags that change a rule set.
func (o *options) adjust(set rules.Set) (_ rules.Set, err error) {
	for _, c := range o.changes {
		if set, err = set.With(c.option, c.value); err != nil {
			return set, fmt.Errorf("--%s: %w", c.option, err)
		}
	}
	if len(o.changes) > 0 { // the built-in rule sets are known to fit
		err = set.CheckFit()
	}
	return set, err
}

// rival returns the one level or command that the flags and arguments name.
func (o *options) rival(args []string) (string, error) {
	named := slices.DeleteFunc(append(args, o.opponent, string(o.Level)), func(name string) bool { return name == "" })
	if len(named) > 1 {
		return "", program.Usage(fmt.Errorf("choose one player, not both %.40q and %.40q", named[0], named[1]))
	}
	return append(named, string(ai.Medium))[0], nil
}

// seed returns the seed that was given, or a new one.
func (o *options) seed() game.Seed {
	if o.Seed == nil {
		return game.NewSeed()
	}
	return *o.Seed
}

func parseRuleName(text string) (rules.Name, error) {
	_, err := rules.Named(rules.Name(text))
	return rules.Name(text), err
}

func parseText(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", errors.New("the value is empty")
	}
	return text, nil
}

func parseSeed(text string) (*game.Seed, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("%.30q is not a whole number of at most 18 digits", text)
	}
	seed := game.Seed(n)
	return &seed, nil
}

// parseLimit takes a bare number as milliseconds, as the protocol does.
func parseLimit(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil {
		limit, err = time.ParseDuration(text + "ms")
	}
	if err != nil || limit < time.Millisecond || limit > time.Hour {
		return 0, fmt.Errorf("%.20q is not a time from 1ms to 1h, such as 250ms or 2s", text)
	}
	return limit, nil
}
