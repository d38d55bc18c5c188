package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/game"
)

// Bench is a measurement of one shooter, and of the baseline on the same fleets.
type Bench struct {
	Rules       string         `json:"rules"`
	Seed        game.Seed      `json:"seed"`
	Fleets      placing.Way    `json:"fleets"`
	Expect      ai.Expectation `json:"expect"`
	Learn       int            `json:"learn"`
	Attack      arena.Attack   `json:"attack,omitempty"`
	Interrupted bool           `json:"interrupted"`
	Shooter
	Baseline *Shooter `json:"baseline"`
}

// Shooter is one row of a benchmark.
type Shooter struct {
	Name      player.Name     `json:"name"`
	Games     int             `json:"games"` // those in which the fleet was sunk
	Mean      *float64        `json:"mean_shots"`
	Interval  *[2]float64     `json:"mean_shots_interval"` // null for fewer than two games
	Median    float64         `json:"median_shots"`
	Worst     int             `json:"worst_shots"`
	Histogram arena.Histogram `json:"histogram"` // games, by their number of shots
	CPU       float64         `json:"cpu_ms_per_game"`
	MoveP99   float64         `json:"move_ms_p99"`
	MoveWorst float64         `json:"move_ms_worst"`
	Hardest   string          `json:"hardest_fleet,omitempty"`
	wire.Forfeited
}

// NewShooter makes the row for a score that took some processor time in all.
func NewShooter(name player.Name, s arena.Score, cpu time.Duration) Shooter {
	row := Shooter{
		Name:      name,
		Games:     s.Shots.Count(),
		Mean:      wire.Mean(s.Shots),
		Median:    s.Shots.Median(),
		Worst:     s.Shots.Quantile(1),
		Histogram: s.Shots,
		CPU:       1000 * cpu.Seconds() / float64(max(1, s.Shots.Count()+s.Forfeits.Count+s.Uncounted)),
		MoveP99:   float64(s.MoveMicros.Quantile(0.99)) / 1000,
		MoveWorst: float64(s.MoveMicros.Quantile(1)) / 1000,
		Hardest:   strings.Join(wire.Texts(s.Hardest), " "),
		Forfeited: wire.ForfeitedOf(s.Forfeits),
	}
	if interval := s.Shots.Interval(); row.Games > 1 {
		row.Interval = &[2]float64{interval.Low, interval.High}
	}
	return row
}

// NewBench makes the report for a shooter, and the baseline if it follows.
func NewBench(b arena.Bench, expect ai.Expectation, shooters []Shooter, interrupted bool) Bench {
	r := Bench{
		Rules: b.Rules.Brief(), Seed: b.Seed, Fleets: b.Fleets, Expect: expect, Learn: b.Learn,
		Attack: b.Attack, Interrupted: interrupted, Shooter: shooters[0],
	}
	if b.Attack != "" {
		r.Fleets = placing.Way(b.Attack)
	}
	if len(shooters) > 1 {
		r.Baseline = &shooters[1]
	}
	return r
}

// Text writes the table and the histogram.
func (r Bench) Text(style Style) string {
	text := fmt.Sprintf("Benchmark: %s, %s, %s fleets, seed %d\n",
		r.Rules, games(r.Games+r.Forfeits), r.Fleets, r.Seed)
	if r.Learn > 0 {
		text += fmt.Sprintf("Before each game, the fleets of %s against that opponent are revealed.\n", games(r.Learn))
	}
	text += r.attack()
	if r.Interrupted {
		text += "Interrupted: only the games that were finished count.\n"
	}
	rows := [][]string{{"MEAN SHOTS", "95% INTERVAL", "MEDIAN", "WORST", "CPU/GAME", "P99 MOVE", "PLAYER"}, r.row()}
	if r.Baseline != nil {
		rows = append(rows, r.Baseline.row())
	}
	text += "\n" + table(rows, style)
	if r.Games > 0 {
		text += fmt.Sprintf("\nGames of %s, by shots:\n%s", r.Name, histogram(r.Histogram, style))
	}
	if r.Forfeits > 0 {
		text += "\nForfeited games are left out of the figures.\n" + forfeitsText(r.Forfeited, r.Name)
	}
	return text
}

func (r Bench) attack() (text string) {
	if r.Attack == arena.Watcher {
		return "A watcher hides where the shots came late. Each plays 10 games that do not\n" +
			"count, and then up to 30 that do.\n"
	}
	for _, s := range []*Shooter{&r.Shooter, r.Baseline} {
		if s != nil && s.Hardest != "" {
			text += fmt.Sprintf("The hardest fleet found for %s: %s\n", s.Name, s.Hardest)
		}
	}
	if text != "" {
		text += "Only the games after the search count.\n"
	}
	return text
}

func (s Shooter) row() []string {
	if s.Mean == nil {
		return []string{"-", "-", "-", "-", "-", "-", string(s.Name)}
	}
	interval := "none"
	if s.Interval != nil {
		interval = fmt.Sprintf("%.2f to %.2f", s.Interval[0], s.Interval[1])
	}
	return []string{
		fmt.Sprintf("%.2f", *s.Mean),
		interval,
		fmt.Sprint(s.Median),
		strconv.Itoa(s.Worst),
		fmt.Sprintf("%.2f ms", s.CPU),
		fmt.Sprintf("%.2f ms", s.MoveP99),
		string(s.Name),
	}
}

func histogram(h arena.Histogram, style Style) (text string) {
	const mostBars = 12
	longestBar := max(1, min(40, int(style.Width)-len(" 100-108  10000000")))
	low, high := h.Quantile(0), h.Quantile(1)
	step := (high-low)/mostBars + 1
	counts := make([]int, (high-low)/step+1)
	for shots, n := range h {
		counts[(shots-low)/step] += n
	}
	most := slices.Max(counts)
	for i, n := range counts {
		from := low + i*step
		if style.Spoken {
			text += fmt.Sprintf("%d to %d shots: %s.\n", from, from+step-1, games(n))
			continue
		}
		bar := strings.Repeat("#", (n*longestBar+most-1)/most) // rounded up, so that one game shows
		text += fmt.Sprintf("%4d-%-3d %-*s %d\n", from, from+step-1, longestBar, bar, n)
	}
	return text
}
