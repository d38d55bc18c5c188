package arena

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"
)

// z95 is the number of standard errors in a 95% interval.
const z95 = 1.96

// Interval is a 95% confidence interval.
type Interval struct {
	Low, High float64
}

// Histogram counts how often each whole number occurred. The statistics of an
// empty one are all 0.
type Histogram map[int]int

// Count is the number of values.
func (h Histogram) Count() (n int) {
	for _, times := range h {
		n += times
	}
	return n
}

// Mean is the average value.
func (h Histogram) Mean() float64 {
	return h.moment(1)
}

// moment adds in whole numbers, so the order of the map cannot change a digit.
func (h Histogram) moment(power float64) float64 {
	var sum int64
	for value, times := range h {
		sum += int64(math.Pow(float64(value), power)) * int64(times)
	}
	return float64(sum) / float64(max(1, h.Count()))
}

// Interval is where the true mean lies.
func (h Histogram) Interval() Interval {
	mean := h.Mean()
	margin := z95 * math.Sqrt(max(0, h.moment(2)-mean*mean)/float64(max(1, h.Count()-1)))
	return Interval{mean - margin, mean + margin}
}

// Quantile is the least value that a share of all values do not exceed: 0.5 for
// the median, and 1 for the largest.
func (h Histogram) Quantile(share float64) int {
	wanted := share * float64(h.Count())
	for _, value := range slices.Sorted(maps.Keys(h)) {
		wanted -= float64(h[value])
		if wanted <= 0 {
			return value
		}
	}
	return 0
}

// Median is the middle value, or the mean of the middle two.
func (h Histogram) Median() float64 {
	return float64(h.Quantile(0.5)+h.Quantile(0.5+0.25/float64(max(1, h.Count())))) / 2
}

// micros rounds a time up to two significant digits of microseconds, so that a
// histogram of times stays small.
func micros(d time.Duration) int {
	n := int((d + time.Microsecond - 1) / time.Microsecond)
	unit := 1
	for n > 100*unit {
		unit *= 10
	}
	return (n + unit - 1) / unit * unit
}

// wilson is the interval for a share, which stays sound at 0% and 100%.
func wilson(wins, games int) Interval {
	if games == 0 {
		return Interval{0, 1}
	}
	w, n := float64(wins), float64(games)
	centre := w + z95*z95/2
	margin := z95 * math.Sqrt(w*(n-w)/n+z95*z95/4)
	return Interval{max(0, (centre-margin)/(n+z95*z95)), min(1, (centre+margin)/(n+z95*z95))}
}

// maxReasons bounds the different reasons kept for one player's forfeits.
const maxReasons = 50

// Forfeits counts the games that a player was put out of, and why.
type Forfeits struct {
	Count   int
	reasons map[string]int
}

// Reason is one cause of forfeits, and how many games it cost.
type Reason struct {
	Text  string
	Games int
}

// add keeps the reasons that sort first, so that which are kept does not depend
// on the order in which games finish.
func (f *Forfeits) add(reason string) {
	if f.reasons == nil {
		f.reasons = map[string]int{}
	}
	f.Count++
	f.reasons[reason]++
	if len(f.reasons) > maxReasons {
		delete(f.reasons, slices.Max(slices.Collect(maps.Keys(f.reasons))))
	}
}

// Reasons accounts for every forfeit, commonest first.
func (f Forfeits) Reasons() (reasons []Reason) {
	others := f.Count
	for text, games := range f.reasons {
		reasons = append(reasons, Reason{text, games})
		others -= games
	}
	slices.SortFunc(reasons, func(a, b Reason) int {
		return cmp.Or(b.Games-a.Games, cmp.Compare(a.Text, b.Text))
	})
	if others > 0 {
		reasons = append(reasons, Reason{"other reasons, too many to list", others})
	}
	return reasons
}
