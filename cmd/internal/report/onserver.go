package report

import (
	"fmt"

	"github.com/battleship/battleship/cmd/internal/wire"
)

// OnServer is the report of a server's tournament.
type OnServer struct {
	wire.Tournament
}

// Text writes the standings, as for a tournament on one machine.
func (t OnServer) Text(style Style) string {
	text := fmt.Sprintf("Tournament: %s, %s\n%s\n", t.Name, t.Terms(), t.Progress())
	if len(t.Away) > 0 {
		text += "Not connected: " + t.AwayList() + ".\n"
	}
	if t.Games == 0 || len(t.Players) == 0 {
		for _, p := range t.Players {
			text += fmt.Sprintf("Entered: %s\n", p.Name)
		}
		return text
	}
	return text + Tournament{Players: t.Players, CrossTable: t.CrossTable}.Body(style)
}
