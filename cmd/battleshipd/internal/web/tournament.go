package web

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

type tournamentPage struct {
	frame
	Site
	wire.Tournament
	Rows        []row
	Doubts      [][2]player.Name // leads that are too small to trust
	HasForfeits bool
	InPlay      []games.Pairing
}

// row is one player's, in the standings and in the cross table.
type row struct {
	wire.Standing
	Place             int // in the table, which two who share a rank do not
	Away              bool
	Low, High, Spread float64 // of the interval
	Shots             string
	Meetings          []meeting
}

// IsRemoved reports whether the admin has removed the player, whose games can then not be found by name.
func (r row) IsRemoved() bool {
	return strings.HasPrefix(string(r.Name), "(removed")
}

// meeting is one cell of the cross table. Its tone is a class of the style sheet.
type meeting struct {
	Text, Tone string
}

// Tournament shows the standings and the cross table.
func (p *Pages) Tournament(ctx context.Context, site Site, id wire.TournamentID) ([]byte, error) {
	return p.shared(recentKey{site: site, path: "/tournaments/" + string(id)}, func() ([]byte, error) {
		t, err := p.Service.Tournaments.Standings(ctx, "", id)
		if err != nil {
			return nil, err
		}
		// Even one that is over may have its forfeits played again, or be deleted.
		page := tournamentPage{frame: frame{Title: t.Name, Live: true}, Site: site, Tournament: t}
		for i, s := range t.Players {
			page.Rows = append(page.Rows, rowOf(t, i))
			page.HasForfeits = page.HasForfeits || s.Forfeits > 0
			if t.Phase == wire.Finished && i+1 < len(t.Players) && !s.ClearLead && s.Rank != t.Players[i+1].Rank {
				page.Doubts = append(page.Doubts, [2]player.Name{s.Name, t.Players[i+1].Name})
			}
		}
		if page.InPlay, err = p.Service.Games.InPlay(ctx, id); err != nil {
			return nil, err
		}
		return draw("tournament", page)
	})
}

func rowOf(t wire.Tournament, i int) row {
	s := t.Players[i]
	r := row{Standing: s, Place: i + 1, Away: slices.Contains(t.Away, s.Name), Shots: "-"}
	r.Low, r.High = s.Interval[0], s.Interval[1]
	r.Spread = r.High - r.Low
	if s.MeanShots != nil {
		r.Shots = fmt.Sprintf("%.1f", *s.MeanShots)
	}
	for j, wins := range t.CrossTable[i] {
		r.Meetings = append(r.Meetings, meetingOf(wins, t.CrossTable[j][i]))
	}
	r.Meetings[i].Tone = "itself"
	return r
}

func meetingOf(wins, losses int) meeting {
	switch {
	case wins+losses == 0:
		return meeting{}
	case wins > losses:
		return meeting{Text: strconv.Itoa(wins), Tone: "ahead"}
	}
	return meeting{Text: strconv.Itoa(wins)}
}

// Columns cuts the standings into as few tables as will fit a projector side by side.
func (p tournamentPage) Columns() [][]row {
	columns := 1
	if len(p.Rows) > 10 {
		columns = 2
	}
	if len(p.Rows) > 32 {
		columns = 3
	}
	if len(p.Rows) > 66 {
		columns = 4
	}
	return slices.Collect(slices.Chunk(p.Rows, max(1, (len(p.Rows)+columns-1)/columns)))
}

type resultsPage struct {
	frame
	wire.Listing
	Player    string
	Results   []wire.State
	Walkovers []wire.Walkover
	Next      wire.Page
}

// Results lists a page of a tournament's finished games: one player's, or with no name everybody's.
func (p *Pages) Results(ctx context.Context, id wire.TournamentID, name string, from wire.Page) ([]byte, error) {
	t, err := p.Service.Tournaments.Standings(ctx, "", id)
	if err != nil {
		return nil, err
	}
	who, err := p.Service.IDOf(ctx, name)
	if err != nil {
		return nil, err
	}
	list, err := p.Service.Tournaments.Finished(ctx, "", who, id, from)
	if err != nil {
		return nil, err
	}
	page := resultsPage{frame: frame{Title: t.Name}, Listing: t.Listing, Player: name, Next: list.Next}
	page.Results, page.Walkovers = list.Games, list.Walkovers
	return draw("results", page)
}
