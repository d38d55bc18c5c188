package accept

import (
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// referee types the lines of a script into one run of a program, and checks each answer against a model of the
// brief. After a fault it goes on if it can, so that the later stages are judged too.
type referee struct {
	*judge
	talk    *runner.Talk
	dir     string     // of the program's copy, which means nothing to a student in the report of a crash
	history []exchange // the first is its greeting
	ended   *runner.Result

	script    script
	line      int        // of the script, that is in hand
	done      bool       // nothing more of the run can be judged
	game      *gameSoFar // in hand, or nil at the menu
	games     []*gameSoFar
	trickRule string // for the player's latest mistake, in this game
	faults    []*Fault
	worked    [Stages + 1]bool   // has been seen to, at least once
	unread    [Stages + 1]*Fault // where each told something that kata could not read

	usualLines  map[string]bool // printed before the first shot
	turnLines   []prompt        // printed in a turn that did not end a game
	sharesWords bool            // your shot has been told in the words for the computer's
	shipPrompt  prompt          // at which the first game began
	steps       int             // that have been seen to work
	explained   map[prompt]bool // at which one of those was typed
	unexplained []prompt        // at which lines have been typed since the last of those
	suspects    []prompt        // that may be questions of the game's own, since kata was lost at them
}

// gameSoFar is what is known of one game.
type gameSoFar struct {
	earlier                  []*gameSoFar // in the same run
	firstLine, firstExchange int
	isKnownToRun             bool // it began as the first did

	own         fleet
	isOnBoard   bool      // own has been seen there
	earlyBoards []drawing // drawn before your first shot

	yours, its []shot
	itsAsTold  []shot // whether or not the answers are true
	itsLine    int    // of the script, at which the computer last fired
	enemy      fleet  // one that fits the answers so far
	hasRepeat  bool
	endedWell  bool
	// Once a side has gone wrong, or could not be read, there is no telling when it has won.
	yoursUnknown, itsUnknown bool
}

func (ref *referee) follow() {
	ref.explained = map[prompt]bool{ref.prompt(): true}
	ref.learnLines(ref.greeting().printed)
	ref.checkIsRunning(Menu, "")
	for ; ref.line < len(ref.script.lines) && !ref.done; ref.line++ {
		switch text := ref.script.lines[ref.line].text; {
		case text == endOfInput:
			ref.endInput()
		case ref.game == nil:
			ref.atMenu(text)
		case slices.Contains(ref.Brief.Play, text) || slices.Contains(ref.Brief.Quit, text):
			ref.done = true // the script has run out of shots, which only an earlier fault can cause
		case ref.stageInHand() == Placing:
			ref.place(text)
		default:
			ref.fire(text)
		}
	}
}

// ask types some lines, and returns what the game has to tell.
func (ref *referee) ask(lines ...string) news {
	ref.unexplained = lo.Union(ref.unexplained, []prompt{ref.prompt()})
	printed := ref.say(lines...)
	n := ref.newsIn(printed)
	if g := ref.game; g != nil && len(g.yours) == 0 {
		g.earlyBoards = append(g.earlyBoards, n.boards...)
		hasShots := slices.ContainsFunc(n.boards, func(d drawing) bool { return len(d.shots()) > 0 })
		if len(g.earlier) == 0 && len(n.placings) == 0 && !slices.ContainsFunc(n.shots, isIts) && !hasShots {
			ref.learnLines(printed)
		}
	}
	return n
}

func (ref *referee) learnLines(printed string) {
	for line := range strings.Lines(printed) {
		ref.usualLines[strings.TrimSpace(line)] = true
	}
}

// confirm notes that a stage has been seen to do its work.
func (ref *referee) confirm(s Stage) {
	ref.worked[s] = true
	if prompt, isAny := lo.Last(ref.unexplained); s == Firing && isAny {
		ref.explained[prompt] = true
	}
	ref.unexplained = nil
}

// stageInHand is the stage of the prompt that the program is at.
func (ref *referee) stageInHand() Stage {
	switch {
	case len(ref.games) == 0:
		return Menu
	case ref.game == nil:
		return End
	case len(ref.game.own) < len(ref.Brief.Rules.Fleet):
		return Placing
	}
	return Firing
}

func (ref *referee) isAtMenu() bool {
	return ref.prompt() == ref.greeting().prompt
}

// hasBegunAgain reports whether the game asks for a first ship once more, as it does after "Play again?".
func (ref *referee) hasBegunAgain() bool {
	return len(ref.games) > 0 && ref.prompt() == ref.shipPrompt && !ref.isAtMenu()
}

func (ref *referee) atMenu(text string) {
	switch b := ref.Brief; {
	case slices.Contains(b.Play, text):
		ref.startGame(text)
	case !slices.Contains(slices.Concat(b.Quit, b.Instructions, ref.unknownWords()), text):
		// It is a shot that the last game had no need of.
	case ref.hasBegunAgain():
		ref.done = true
	case slices.Contains(b.Quit, text):
		ref.leave(text)
	default:
		ref.ask(text)
		ref.checkIsRunning(ref.stageInHand(), "the menu again")
	}
}

func (ref *referee) startGame(word string) {
	if len(ref.games) == 1 && ref.script.waits {
		time.Sleep(tick)
	}
	wasAtMenu, hasBegun := ref.isAtMenu(), ref.hasBegunAgain()
	ref.game = &gameSoFar{earlier: ref.games, firstLine: ref.line, firstExchange: len(ref.history)}
	ref.games, ref.trickRule = append(ref.games, ref.game), ""
	lines := append([]string{word}, ref.Opening...)
	if !hasBegun {
		ref.ask(lines...)
	}
	if !wasAtMenu && ref.isAtMenu() && ref.isFree { // the word went to a question of the game's own
		wasAtMenu = true
		ref.ask(lines...)
	}
	if len(ref.games) == 1 {
		ref.shipPrompt = ref.prompt()
	}
	ref.game.isKnownToRun = len(ref.games) > 1 && (wasAtMenu || ref.prompt() == ref.shipPrompt)
	if wasAtMenu {
		ref.unexplained = nil
	}
	wanted := "a question about the " + string(ref.Brief.Rules.Fleet[0].Name)
	if ref.checkIsRunning(Placing, wanted) && ref.isAtMenu() && ref.isFree {
		ref.fail(Placing, "a game begins by asking for a ship", wanted, "the menu again")
	}
}

// checkIsRunning reports whether the program is waiting for a line. If it is not, that is a fault.
func (ref *referee) checkIsRunning(s Stage, expected string) bool {
	if ref.ended != nil && !ref.done {
		ref.stop(s, "the program must not stop, crash or hang in the middle of a game", expected)
	}
	return ref.ended == nil
}

// stop notes that the program has stopped when it should have gone on.
func (ref *referee) stop(s Stage, rule, expected string) {
	ref.done = true
	if ref.ended.Stopped == runner.PauseLimit {
		ref.noteUnread(s, "no long pauses") // they may only be for effect, and kata cannot always skip them
		return
	}
	f := ref.fail(s, rule, expected, "").noteTrouble(ref.ended)
	if g := ref.game; g != nil && ref.trickRule == "" {
		f.isWhileHiding = len(g.own) == 0 || ref.stageInHand() == Firing && len(g.yours) == 0 && f.isSlow
		f.isInATurn = len(g.yours) > 0 && !ref.hasLost()
	}
	// It may have asked something that kata does not know, and had no use for the answer.
	asked := ref.history[max(0, len(ref.history)-2)].prompt
	f.isInKnownPlace = ref.steps > 0 || asked == ref.greeting().prompt || ref.asksForAShip(asked) && s == Placing
	isAtOnce := len(ref.history) <= 2+ref.way.beforeMenu
	if !f.IsBreach && !isAtOnce && !(f.isSlow && f.isInKnownPlace) {
		ref.doubt(f)
	}
}

// faultHere is a fault that takes the run so far to show.
func (ref *referee) faultHere(s Stage, rule, expected, got string) *Fault {
	f := newFault(s, rule, expected, got)
	f.script = script{seed: ref.script.seed, lines: lo.Take(ref.script.lines, ref.line+1)}
	f.history, f.trickRule, f.game = slices.Clone(ref.history), ref.trickRule, *lo.LastOr(ref.games, &gameSoFar{})
	f.isInKnownPlace = f.game.isKnownToRun
	f.isOfTheEnd = ref.game == nil || ref.hasWon() && (s == Computer || ref.ended != nil) ||
		s == End && (!f.game.hasRepeat || ref.hasLost())
	return f
}

// fail notes a fault. A run can go on after one in a battle, but not after any other.
func (ref *referee) fail(s Stage, rule, expected, got string) *Fault {
	ref.done = ref.done || s != Firing && s != Computer
	ref.faults = append(ref.faults, ref.faultHere(s, rule, expected, got))
	return ref.faults[len(ref.faults)-1]
}

// noteUnread notes that a stage may well have done its work, but not so that kata can tell.
func (ref *referee) noteUnread(s Stage, expected string) {
	if ref.unread[s] == nil {
		ref.unread[s] = ref.doubt(ref.faultHere(s, "", expected, "nothing that kata can read as that"))
	}
}

// doubt allows that, where wording is free, the game may only be asking a question of its own.
func (ref *referee) doubt(f *Fault) *Fault {
	if f.isUnsure = ref.isFree; f.isUnsure {
		ref.suspects = slices.Concat(ref.suspects, ref.unexplained, []prompt{ref.prompt()})
	}
	return f
}

var descriptions = map[brief.Kind]string{
	brief.Placed:       "a line that puts the {ship} on {first}-{last}",
	brief.YourShot:     "your shot at {square} to be told as: {answer}",
	brief.ComputerShot: "the computer's shot at {square} to be told as: {answer}",
	brief.Win:          "a line that says you have won",
	brief.Loss:         "a line that says the computer has won",
}

// example fills in the first pattern for a kind of phrase, if it is a plain one.
func (j *judge) example(kind brief.Kind, blanks ...string) string {
	pattern := j.Brief.Wording.Patterns(kind)[0]
	if j.isFree || strings.ContainsAny(pattern, "(|") {
		pattern = descriptions[kind]
	}
	return strings.NewReplacer(blanks...).Replace(pattern)
}
