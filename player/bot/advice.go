package bot

import (
	"errors"
	"runtime"

	"github.com/battleship/battleship/rules"
)

// advice says what to do about a fault.
func advice(err error) string {
	switch {
	case errors.Is(err, ErrCannotStart):
		return startAdvice()
	case errors.Is(err, errSlow):
		return `The answer was fine, but slow. Do heavy work before you answer the greeting, which has 10 s. ` +
			`Work on the "game" line counts against the next answer. Or allow more, with --time-limit.`
	case errors.Is(err, errAlwaysLate):
		return "A bot that keeps running out of time forfeits the rest of its games against that opponent. " +
			"Mend what made it late."
	case errors.Is(err, errHeldBack):
		return "The answer was waiting in a buffer: flush after every line. In Python that is " +
			"print(answer, flush=True). Also read one line at a time, not all input at once. " +
			"If it does both already, then it is slow by several seconds: make it do less."
	case errors.Is(err, errNoNewline):
		return "End every answer with a newline, and then flush."
	case errors.Is(err, ErrLate):
		return "Check that your program has a case for that line, that it prints its answer to stdout, " +
			"and that it is not in an endless loop. " + protocolAdvice
	case errors.Is(err, ErrCrashed):
		return "The bot stopped while the referee was waiting for an answer. Mend the error, if it gave one. " +
			"If not, keep reading lines until the input ends: one run plays many games."
	case errors.Is(err, errStillRunning):
		return "Leave your loop when there are no more lines to read."
	case errors.Is(err, rules.ErrRepeat):
		return `Keep a list of the squares not yet tried, take each shot off it, ` +
			`and fill it again at every "game" line.`
	case errors.Is(err, rules.ErrOffBoard):
		return `Rows are letters from A, and columns are numbers from 1. ` +
			`The "game" line gives the size, as rows= and cols=.`
	case errors.Is(err, rules.ErrVolleySize):
		return `Answer "shoot N" with N squares on one line, with spaces between them.`
	case errors.Is(err, rules.ErrTwice):
		return "The squares of one salvo must all differ."
	case errors.Is(err, rules.ErrTouching):
		return `When the "game" line says touch=no, leave water all round each ship, or answer "auto".`
	}
	return protocolAdvice
}

const protocolAdvice = `Answer "battleship" with "ok NAME", "place" with "auto" or one placement for each ship of ` +
	`fleet= in order (A1-A5 C1-C4 ...), and "shoot N" with N squares (B5). ` +
	`Answer no other line, and print messages of your own to stderr.`

func startAdvice() string {
	if runtime.GOOS == "windows" {
		return `Give the command as you would type it, in double quotes: "py mybot.py". ` +
			`A script needs its interpreter before it, and that must be on the PATH.`
	}
	return `Give the command as you would type it, in quotes: "python3 mybot.py". ` +
		`A program of your own needs permission to run (chmod +x).`
}
