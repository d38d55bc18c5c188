package bot

import (
	"cmp"
	"context"

	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/player/series"
)

// Watched is a bot's entrant whose faults can be explained, as Check explains them.
type Watched interface {
	series.Entrant
	// Explain gives up the game in hand, for a fault of the bot's or a move that was illegal.
	Explain(step string, fault error) Finding
}

// Watched is Entrant, for a bot whose author is watching. A late answer is waited for a few
// seconds more, to find out why it is late.
func (p *Program) Watched(ctx context.Context) Watched {
	traced := *p
	trace := &child.Tail{Max: keptTrace}
	traced.trace = trace
	return watched{&entrant{Program: &traced, ctx: ctx, out: p.fault}, trace}
}

type watched struct {
	*entrant
	trace *child.Tail
}

func (w watched) Explain(step string, fault error) Finding {
	w.fault = cmp.Or(w.fault, fault)
	return findingOf(step, fault, w.entrant, w.trace)
}
