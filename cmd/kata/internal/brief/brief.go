// Package brief reads the assignment for a project from scratch. A brief is a file that a teacher
// can edit: the settings by which a game is judged, then the text that students read, and hints.
package brief

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/prose"
)

// Name tells one brief from another.
type Name string

// Brief is an assignment. What it does not demand is never tried.
type Brief struct {
	Name     Name
	Language string // that a new project starts in
	Rules    rules.Set

	Play, Instructions, Quit []string // the menu's words
	OtherWordsIgnored        bool     // or else the brief does not say what they do
	ExitsAtEnd               bool     // with status 0, when its input ends

	EverySquare bool // a ship is typed as all of its squares, and not as its ends
	EitherOrder bool
	EitherCase  bool

	TurnsTogether bool // both sides may fire before either result is told
	RepeatMayCost bool // the turn
	HidesAnywhere bool // or else it is enough that the computer's fleet changes
	FiresAtRandom bool

	Wording Wording
	Enough  float64 // the share of faults that tests must notice for full marks

	Source string     // the whole file
	Text   string     // for students
	hints  [][]string // by stage
}

//go:embed briefs
var builtIn embed.FS

// Names lists the briefs that are built in.
func Names() (names []Name) {
	entries, _ := fs.ReadDir(builtIn, "briefs")
	for _, entry := range entries {
		names = append(names, Name(strings.TrimSuffix(entry.Name(), ".txt")))
	}
	return names
}

// Named returns a brief that is built in.
func Named(typed string) (Brief, error) {
	name, err := prose.Pick("brief", typed, Names())
	if err != nil {
		return Brief{}, err
	}
	data, _ := builtIn.ReadFile("briefs/" + string(name) + ".txt")
	return Read(strings.NewReader(string(data)))
}

// Default returns our own brief.
func Default() Brief {
	return readDefault()
}

var readDefault = sync.OnceValue(func() Brief {
	b, _ := Named("default")
	return b
})

// IsBuiltIn reports whether a brief is one of ours, unchanged.
func (b Brief) IsBuiltIn() bool {
	ours, err := Named(string(b.Name))
	return err == nil && ours.Source == b.Source
}

// Hints returns those for a stage, counted from 1. There may be none.
func (b Brief) Hints(stage int) []string {
	if stage > len(b.hints) {
		return nil
	}
	return b.hints[stage-1]
}
