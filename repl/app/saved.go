package app

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/replay"
	"github.com/battleship/battleship/repl/internal/stats"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
)

// Resume continues an unfinished game: the last, one with a number, or one in a file.
func Resume(a *App, args string) error {
	return ResumeGame(a, a.path(args))
}

// ResumeGame is Resume, for words that a shell has already read. For "list" or "all" it lists the games.
func ResumeGame(a *App, which string) error {
	word, rest := input.Command(which)
	number, err := strconv.Atoi(word)
	isNumber := err == nil
	standsAlone := input.IsCourtesy(rest) && !strings.ContainsAny(which, `/\`)
	switch {
	case which == "" && a.resumesDaily():
		return Daily(a, "")
	case which == "":
		return a.begin(a.host.Latest(a.ctx))
	case standsAlone && (word == "list" || word == "all"):
		return ListGames(a, word)
	case standsAlone && isNumber:
		return a.begin(a.host.Numbered(a.ctx, number))
	}
	return a.begin(a.local.FromFile(which))
}

// resumesDaily reports whether the only game to go on with is today's daily one, of which a server knows nothing.
func (a *App) resumesDaily() bool {
	return a.Lobby.Online && a.local.IsDailyUnfinished() && !a.host.Menu().CanResume
}

// ListGames lists the unfinished games.
func ListGames(a *App, args string) error {
	word, _ := input.Command(args)
	a.Console.Page("Unfinished games")
	return a.host.List(a.ctx, word == "all")
}

// Delete deletes an unfinished game, by its number.
func Delete(a *App, args string) error {
	number, err := strconv.Atoi(strings.TrimPrefix(notation.Fold(strings.TrimSpace(args)), "game "))
	if err != nil {
		return errors.New("say which unfinished game, by its number in games, as in: delete 2")
	}
	return a.host.Delete(number)
}

// SaveCopy writes the game in hand to a file.
func SaveCopy(a *App, args string) error {
	if word, rest := input.Command(args); word == "as" || word == "to" {
		args = rest
	}
	r, err := a.game.Record()
	if err != nil {
		return err
	}
	return a.archive.SaveCopy(r, a.path(args))
}

// History lists the finished games.
func History(a *App, args string) error {
	word, _ := input.Command(args)
	a.Console.Page("Finished games")
	return a.archive.ShowHistory(word == "all")
}

// WriteHistory lists all the finished games as JSON.
func WriteHistory(a *App, out io.Writer) error {
	return a.archive.WriteHistory(out)
}

// Replay shows a finished game again. It waits for Enter between turns at a terminal. It does so
// in a script only with --step, since that would use up the script's next commands.
func Replay(a *App, args string) error {
	args, step := cutFlag(args, "--step")
	r, err := a.recordNamed(a.path(args))
	if err != nil {
		return err
	}
	return replay.Show(a.Console, r, step || a.Console.OnTerminal())
}

// ReplayFile is Replay, for a path that a shell has already read.
func ReplayFile(a *App, path string, step bool) error {
	r, err := a.recordNamed(path)
	if err != nil {
		return err
	}
	if step {
		a.SetUpScreen()
	}
	return replay.Show(a.Console, r, step)
}

// Stats sums up the finished games.
func Stats(a *App, _ string) error {
	a.Console.Page("Your statistics")
	return a.limit(a.ctx, func(ctx context.Context) error {
		report, err := stats.Load(ctx, a.Console, a.archive, a.config.Now())
		if err != nil {
			return err
		}
		report.Show(a.Console)
		return nil
	})
}

// WriteStats is Stats as JSON.
func WriteStats(a *App, out io.Writer) error {
	report, err := stats.Load(a.ctx, a.Console, a.archive, a.config.Now())
	if err != nil {
		return err
	}
	return report.WriteJSON(out)
}

// Forget clears what the expert level has learned of the person's fleets.
func Forget(a *App, _ string) error {
	return a.local.Memory.Forget()
}

// path reads the name of a file as it was typed at the prompt.
func (a *App) path(typed string) string {
	return input.Path(typed, a.config.Getenv)
}

// recordNamed returns the record in a file or with a number, or with no name the last game finished.
func (a *App) recordNamed(path string) (record.Record, error) {
	if path == "" && a.Match.Phase() == match.Finished {
		return a.game.Record()
	}
	return a.archive.Open(path)
}

// cutFlag takes a flag from the start or the end of a command's words.
func cutFlag(args, flag string) (rest string, found bool) {
	rest = strings.TrimPrefix(strings.TrimSuffix(args, flag), flag+" ")
	return strings.TrimSpace(rest), rest != args
}
