package report_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/arena"
)

func wantAll(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("want %q in:\n%s", text, got)
		}
	}
}

func jsonOf(t *testing.T, r report.Report) string {
	t.Helper()
	var out strings.Builder
	if err := report.WriteJSON(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOneGameHasNoInterval(t *testing.T) {
	bench := report.Bench{Shooter: report.NewShooter("easy", arena.Score{Shots: arena.Histogram{90: 1}}, 0)}
	wantAll(t, jsonOf(t, bench), `"mean_shots": 90`, `"mean_shots_interval": null`)
	wantAll(t, bench.Text(report.Style{Width: window.Unlimited}), " none ")
}

func TestAPlayerWhoNeverWinsHasNoMeanShots(t *testing.T) {
	standings := []arena.Standing{{Name: "easy", Games: 3}}
	tournament := report.NewTournament(arena.Tournament{}, []string{"easy"}, standings, false)
	wantAll(t, jsonOf(t, tournament), `"mean_shots": null`, `"win_rate": 0,`)
}

var threePlayers = report.Tournament{
	Players:    []wire.Standing{{Rank: 1, Name: "Ann", ClearLead: true}, {Rank: 2, Name: "Bo"}, {Rank: 3, Name: "Cy"}},
	CrossTable: [][]int{{0, 7, 9}, {3, 0, 6}, {1, 4, 0}},
}

func TestAScreenReaderGetsSentencesInPlaceOfTables(t *testing.T) {
	text := threePlayers.Text(report.Style{Spoken: true})
	wantAll(t, text, "\nRank 1, ", "\nHead to head, Ann against Cy: 9 to 1.\n")
}

func TestATableThatIsTooWideIsCutIntoSeveralThatEachHaveTheNames(t *testing.T) {
	text := threePlayers.Text(report.Style{Width: 40})
	wantAll(t, text, "\nRANK  WINS  WIN RATE  PLAYER\n", "\n95% INTERVAL  SHOTS  FORFEITS  PLAYER\n")
}
