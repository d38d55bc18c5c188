package web

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

type tournamentPage struct {
	frame
	Site
	wire.Tournament
	Rows   []row
	InPlay []games.Pairing

	Detailed []row   // those whose cross table, leads and forfeits are shown
	Parts    [][]row // of a cross table that is too large for one page
}

// row is one player's, in the standings and in the cross table.
type row struct {
	wire.Standing
	Place             int // in the table, which two who share a rank do not
	Away              bool
	Low, High, Spread float64 // of the interval
	Shots             string
	Meetings          []meeting
	BarelyAbove       player.Name // the next row's, if the lead over that is too small to trust
}

// IsRemoved reports whether the admin has removed the player, whose games can then not be found by name.
func (r row) IsRemoved() bool {
	return strings.HasPrefix(string(r.Name), "(removed")
}

// Link leads to the player's games. It leaves the browser to encode the name, which can treble its length.
func (r row) Link(id wire.TournamentID) template.HTMLAttr {
	address := fmt.Sprint(id, "/games?player=", r.Name)
	return template.HTMLAttr(`href="` + template.HTMLEscapeString(address) + `"`)
}

// meeting is one cell of the cross table.
type meeting struct {
	Wins, Losses int
	IsItself     bool
}

// With its scripts and its style sheets, a page is under 60 KB. A part of a cross table always fits.
const (
	maxHTML     = 45_000
	rowsOfAPart = 16
)

// Tournament shows the standings, and the cross table if that fits. Given a row above 0, it shows only the part of
// the cross table that has that row.
func (p *Pages) Tournament(ctx context.Context, site Site, id wire.TournamentID, row int) ([]byte, error) {
	return p.shared(recentKey{site: site, path: "/tournaments/" + string(id), from: row}, func() ([]byte, error) {
		t, err := p.Service.Tournaments.Standings(ctx, "", id)
		if err != nil {
			return nil, err
		}
		// Even one that is over may have its forfeits played again, or be deleted.
		page := tournamentPage{frame: frame{Title: t.Name, Live: true}, Site: site, Tournament: t, Rows: rowsOf(t)}
		parts := slices.Collect(slices.Chunk(page.Rows, rowsOfAPart))
		if row > 0 && row <= len(page.Rows) {
			page.Parts, page.Detailed = parts, parts[(row-1)/rowsOfAPart]
			return draw("part", page)
		}
		if page.InPlay, err = p.Service.Games.InPlay(ctx, id); err != nil {
			return nil, err
		}
		page.Detailed = page.Rows
		if html, err := draw("tournament", page); len(html) <= maxHTML {
			return html, err
		}
		page.Parts, page.Detailed = parts, nil
		return draw("tournament", page)
	})
}

func rowsOf(t wire.Tournament) (rows []row) {
	for i, s := range t.Players {
		r := row{Standing: s, Place: i + 1, Away: slices.Contains(t.Away, s.Name), Shots: "-"}
		r.Low, r.High = s.Interval[0], s.Interval[1]
		r.Spread = r.High - r.Low
		if s.MeanShots != nil {
			r.Shots = fmt.Sprintf("%.1f", *s.MeanShots)
		}
		for j, wins := range t.CrossTable[i] {
			r.Meetings = append(r.Meetings, meeting{Wins: wins, Losses: t.CrossTable[j][i], IsItself: i == j})
		}
		if t.Phase == wire.Finished && i+1 < len(t.Players) && !s.ClearLead && s.Rank != t.Players[i+1].Rank {
			r.BarelyAbove = t.Players[i+1].Name
		}
		rows = append(rows, r)
	}
	return rows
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
	Player string
	List   wire.Games
}

// Results lists a page of a tournament's finished games: one player's, or with no name everybody's.
func (p *Pages) Results(ctx context.Context, id wire.TournamentID, name string, from wire.Page) ([]byte, error) {
	return p.shared(recentKey{path: fmt.Sprintf("%s %q %q", id, name, from)}, func() ([]byte, error) {
		t, err := p.Service.Tournaments.Standings(ctx, "", id)
		if err != nil {
			return nil, err
		}
		who, err := p.Service.IDOf(ctx, name)
		if err != nil {
			return nil, err
		}
		list, err := p.Service.Tournaments.Finished(ctx, "", who, id, from, games.PageSize)
		if err != nil {
			return nil, err
		}
		page := resultsPage{frame: frame{Title: t.Name, Live: true}, Listing: t.Listing, Player: name, List: list}
		return draw("results", page)
	})
}
