package cli

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// ruleFlags is the flags that choose a rule set, and the seed.
type ruleFlags struct {
	name    rules.Name   // empty unless it was given
	changes []ruleChange // whether they come before --rules or after
	seed    *game.Seed
}

// ruleChange is a flag such as --size 8.
type ruleChange struct {
	option rules.Option
	value  string
}

func (r *ruleFlags) flags() []program.Flag {
	const names = "classic (the default), beginner, intermediate, advanced, tabletop, salvo or russian"
	return []program.Flag{
		program.Offering(program.Parsed("rules", "NAME", names, &r.name, parseRuleName), rules.Names()),
		r.changeFlag(rules.OptionSize, "8|8x12", "rows by columns, from 2 to 26"),
		r.changeFlag(rules.OptionFleet, "LIST", "up to 20 ships, as 4,3,2 or Tug:2,Ark:5"),
		r.changeFlag(rules.OptionTouch, "yes|no", "whether ships may touch, even at corners"),
		r.changeFlag(rules.OptionFiring, "MODE",
			"single, again (a hit earns a shot), salvo, or a number of shots a turn"),
		r.changeFlag(rules.OptionAnnounce, "sunk|hit", "when a ship is named"),
	}
}

func (r *ruleFlags) flagsWithSeed() []program.Flag {
	seed := program.Parsed("seed", "N", "make the games repeatable", &r.seed, byPointer(program.ParseSeed))
	return append(r.flags(), seed)
}

func (r *ruleFlags) changeFlag(option rules.Option, value, about string) program.Flag {
	return program.Flag{Name: string(option), Value: value, About: about, Set: func(value string) error {
		r.changes = append(r.changes, ruleChange{option: option, value: value})
		return nil
	}}
}

// given reports whether any flag has chosen or changed the rules.
func (r *ruleFlags) given() bool {
	return r.name != "" || len(r.changes) > 0
}

// ruleSet builds the rule set, and refuses one whose fleet cannot be placed.
func (r *ruleFlags) ruleSet() (rules.Set, error) {
	set, err := rules.Named(cmp.Or(r.name, "classic"))
	if err != nil {
		return rules.Set{}, program.Usage(err)
	}
	set, err = r.adjust(set)
	return set, program.Usage(err)
}

// adjust applies the flags that change a rule set.
func (r *ruleFlags) adjust(set rules.Set) (_ rules.Set, err error) {
	if len(r.changes) == 0 {
		return set, nil // the built-in rule sets are known to fit
	}
	for _, c := range r.changes {
		if set, err = set.With(c.option, c.value); err != nil {
			return set, fmt.Errorf("--%s: %w", c.option, err)
		}
	}
	return set, set.CheckFit()
}

// seedOrNew returns the seed that was given, or a new one.
func (r *ruleFlags) seedOrNew() game.Seed {
	if r.seed == nil {
		return game.NewSeed()
	}
	return *r.seed
}

// opponentFlags is the flags that name one level or one bot.
type opponentFlags struct {
	level   ai.Level
	command string
}

func (o *opponentFlags) flags() []program.Flag {
	return append(levelFlag(&o.level),
		program.Parsed("opponent", "COMMAND", "use a bot in place of a level", &o.command, program.ParseText))
}

// chosen returns the one level or command that the flags and some arguments name.
func (o *opponentFlags) chosen(args []string) (string, error) {
	named := slices.DeleteFunc(append(args, o.command, string(o.level)), func(name string) bool { return name == "" })
	switch len(named) {
	case 0:
		return string(ai.Medium), nil
	case 1:
		return named[0], nil
	}
	return "", program.Usage(fmt.Errorf("choose one player, not both %.40q and %.40q", named[0], named[1]))
}

func levelFlag(level *ai.Level) []program.Flag {
	const about = "easy, medium (the default), hard or expert"
	return []program.Flag{program.Offering(program.Parsed("level", "LEVEL", about, level, ai.ParseLevel), ai.Levels())}
}

func expectFlag(expect *ai.Expectation, usual string) program.Flag {
	about := "whose fleets expert expects: random, or people's, which also guards it (default " + usual + ")"
	return program.Parsed("expect", "WHO", about, expect, ai.ParseExpectation)
}

func gamesFlag(games *int) program.Flag {
	about := fmt.Sprintf("how many (default %d)", *games)
	return program.Parsed("games", "N", about, games, program.Between(1, 10_000_000))
}

func jsonFlag(on *bool) program.Flag {
	return program.Switch("json", "print JSON", on)
}

func parseRuleName(text string) (rules.Name, error) {
	_, err := rules.Named(rules.Name(text))
	return rules.Name(text), err
}

// byPointer adapts a reader to a variable that is nil until its flag is given.
func byPointer[T any](parse func(string) (T, error)) func(string) (*T, error) {
	return func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	}
}

// parseTimeLimit takes a bare number as milliseconds, as the protocol does.
func parseTimeLimit(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil {
		limit, err = time.ParseDuration(text + "ms")
	}
	if err != nil || limit < time.Millisecond || limit > time.Hour {
		return 0, fmt.Errorf("%s is not a time from 1ms to 1h, such as 250ms or 2s", prose.Quote(text))
	}
	return limit, nil
}

// screenFlags is --fullscreen and --animation.
func (env *environment) screenFlags() []program.Flag {
	return []program.Flag{
		rememberedSwitch("fullscreen", "fill the window; =false prints a transcript", &env.config.Fullscreen),
		rememberedSwitch("animation", "show each shot land; =false turns that off", &env.config.Animation),
	}
}

// rememberedSwitch leaves a choice nil unless its flag is given, so that the last choice can stand.
func rememberedSwitch(name, about string, choice **bool) program.Flag {
	return program.Parsed(name, "", about+". It is remembered", choice, byPointer(program.ParseSwitch))
}
