package arena

import (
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

// moment is the mean of the values raised to a power. It adds in whole numbers, so the order of
// the map cannot change a digit.
func (h Histogram) moment(power float64) float64 {
	var sum int64
	for value, times := range h {
		sum += int64(math.Pow(float64(value), power)) * int64(times)
	}
	return float64(sum) / float64(max(1, h.Count()))
}

// Interval is where the true mean lies, by Student's t. From one value nothing can
// be said, so its interval is infinite.
func (h Histogram) Interval() Interval {
	n := h.Count()
	if n == 0 {
		return Interval{}
	}
	if n == 1 {
		return Interval{Low: math.Inf(-1), High: math.Inf(1)}
	}
	mean := h.Mean()
	margin := t95(n-1) * math.Sqrt(max(0, h.moment(2)-mean*mean)/float64(n-1))
	return Interval{Low: mean - margin, High: mean + margin}
}

// t95 is z95 for a small sample, by its degrees of freedom. Past the table it is
// the start of Fisher's series, which is then right to three places.
func t95(freedom int) float64 {
	table := []float64{1: 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228}
	if freedom < len(table) {
		return table[freedom]
	}
	n := float64(freedom)
	return z95 + 2.3723/n + 2.8225/(n*n) + 2.5559/(n*n*n)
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
		return Interval{Low: 0, High: 1}
	}
	w, n := float64(wins), float64(games)
	centre := w + z95*z95/2
	margin := z95 * math.Sqrt(w*(n-w)/n+z95*z95/4)
	rounded := func(share float64) float64 { return max(0, math.Round(share*1e12)/1e12) } // or 0 would be 4e-17
	scale := n + z95*z95
	return Interval{Low: rounded((centre - margin) / scale), High: rounded((centre + margin) / scale)}
}

// beyondChance reports whether so many more wins than losses would come less than
// one time in twenty, either way round, between two equal players.
func beyondChance(wins, losses int) bool {
	logFactorial := func(n int) float64 {
		log, _ := math.Lgamma(float64(n + 1))
		return log
	}
	games := wins + losses
	chance := 0.0
	for few := range losses + 1 {
		chance += math.Exp(logFactorial(games) - logFactorial(few) - logFactorial(games-few) - float64(games)*math.Ln2)
	}
	return wins > losses && 2*chance < 0.05
}
