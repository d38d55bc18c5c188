package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// tournament is the flags of the tournament command.
type tournament struct {
	*kata
	event  arena.Tournament
	json   bool
	finder handin.Finder
}

func tournamentCommand(k *kata) program.Command {
	t := &tournament{kata: k, event: arena.Tournament{Rules: rules.Classic(), Games: 100, Seed: game.NewSeed()}}
	return program.Command{
		Name: "tournament", Args: "DIR...", About: "set a class's players against each other",
		MinArgs: 1, MaxArgs: math.MaxInt, Run: t.run,
		Flags: []program.Flag{
			program.Parsed("games", "N", "for each pair (default 100)", &t.event.Games, program.Between(1, 100_000)),
			program.Parsed("rules", "NAME", "the rules, if not classic", &t.event.Rules, rules.Parse),
			program.Parsed("seed", "N", "make the games repeatable", &t.event.Seed, program.ParseSeed),
			program.Switch("json", "print JSON", &t.json),
			encodingFlag(&t.finder),
		},
		Examples: []string{"tournament class/*", "tournament class.zip --games 500"},
	}
}

// entry is one student's place in the tournament.
type entry struct {
	Name      string   `json:"name"`
	Errors    []string `json:"errors"` // why the player is left out
	handedOut bool
	bot       *bot.Program
}

func (t *tournament) run(ctx context.Context, paths []string) error {
	j, err := judge.New(t.runner)
	if err != nil {
		return err
	}
	t.finder.Dir, t.finder.TempDir, t.finder.Track = t.dir, t.runner.TempDir(), course.TenLessons
	class := t.finder.Find(paths)
	defer class.Close()
	entries, err := t.enterAll(ctx, j, class.HandIns)
	if ctx.Err() != nil {
		return errors.New("interrupted before every player was built")
	}
	if err != nil {
		return err
	}
	results := classResults{LeftOut: []entry{}, HandedOut: []string{}}
	var commands []string
	for _, e := range entries {
		if e.bot == nil {
			results.LeftOut = append(results.LeftOut, e)
			continue
		}
		if e.handedOut {
			results.HandedOut = append(results.HandedOut, e.Name)
		}
		commands = append(commands, "medium")
		t.event.Players = append(t.event.Players, arena.Contender{
			Name: player.Name(e.Name),
			New:  func() series.Entrant { return e.bot.Entrant(ctx) },
		})
	}
	if len(commands) < 2 {
		fmt.Fprint(t.stderr, results.absences())
		return fmt.Errorf("a tournament needs two players, and only %d can play", len(commands))
	}
	step, clear := t.showProgress(t.event.Total(), "games played")
	t.event.Finished = func(arena.FinishedGame) { step() }
	standings := t.event.Run(ctx)
	clear()
	results.Tournament = report.NewTournament(t.event, commands, standings, ctx.Err() != nil)
	if t.json {
		return report.WriteJSON(t.stdout, results)
	}
	return report.Print(t.stdout, results, false)
}

func (t *tournament) enterAll(ctx context.Context, j *judge.Judge, all []handin.HandIn) ([]entry, error) {
	step, clear := t.showProgress(len(all), "players built")
	defer clear()
	entries := make([]entry, len(all))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, h := range all {
		group.Go(func() (err error) {
			defer step()
			entries[i], err = t.enter(ctx, j, h)
			return err
		})
	}
	return entries, group.Wait()
}

// enter builds and starts one student's player.
func (t *tournament) enter(ctx context.Context, j *judge.Judge, h handin.HandIn) (entry, error) {
	files, fault := h.ReadLessons(judge.PlayerLesson())
	if fault != nil {
		return entry{Name: h.Name, Errors: []string{fault.Error()}}, nil
	}
	built, err := j.BuildPlayer(ctx, files)
	e := entry{Name: h.Name, Errors: built.Errors, handedOut: judge.PlayerLesson().HandedOut(files)}
	if err == nil && len(e.Errors) == 0 {
		e.bot, err = t.open(ctx, built.Command)
	}
	if err != nil && !errors.Is(err, runner.ErrMachine) {
		return entry{Name: h.Name, Errors: []string{prose.Plain(err.Error())}}, nil
	}
	return e, err
}

// open starts a player once, to see that it answers.
func (t *tournament) open(ctx context.Context, c runner.Command) (*bot.Program, error) {
	if err := t.runner.Refuses(c); err != nil {
		return nil, err
	}
	player, err := bot.OpenWith(ctx, t.runner.Launcher(c), bot.DefaultLimit)
	if err != nil {
		return nil, errors.New("it builds, but stops as soon as it starts")
	}
	return player, nil
}

// classResults is a tournament's standings, and who is missing from them.
type classResults struct {
	report.Tournament
	LeftOut   []entry  `json:"left_out"`
	HandedOut []string `json:"handed_out"` // those who play with code from catch-up
}

// Text writes the standings, and then what a teacher should know about them.
func (r classResults) Text(style report.Style) string {
	text := r.Tournament.Text(style) + r.absences()
	if len(r.HandedOut) > 0 {
		text += "\nPlaying with code from catch-up: " + strings.Join(r.HandedOut, ", ") + "\n"
	}
	return text
}

func (r classResults) absences() (text string) {
	for _, e := range r.LeftOut {
		text += fmt.Sprintf("\n%s is left out:\n  %s\n", e.Name, strings.Join(e.Errors, "\n  "))
	}
	return text
}
