package child_test

import (
	"fmt"
	"testing"

	"github.com/battleship/battleship/player/bot/child"
)

func TestATailKeepsTheLastBytes(t *testing.T) {
	tail := child.Tail{Max: 5}
	for i := range 100 {
		fmt.Fprint(&tail, i)
	}
	if got := tail.String(); got != "79899" {
		t.Errorf("got %q", got)
	}
	if fmt.Fprint(&tail, "one long write"); tail.String() != "write" {
		t.Errorf("got %q", tail.String())
	}
}
