package diceview

import (
	"math"
	"slices"
	"sort"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
)

// Bin is the totals from From to To, both included.
type Bin struct {
	From, To float64
	points   float64 // how many totals it has room for
}

func (b Bin) String() string {
	if b.From == b.To {
		return render.Decimal(b.From)
	}
	return render.Decimal(b.From) + " to " + render.Decimal(b.To)
}

// axis is the part of a distribution that is worth drawing, as evenly spaced
// points that include every total there.
type axis struct {
	totals []odds.Total
	low    float64
	step   float64
	points float64
}

// newAxis leaves out the far tails, unless the whole range fits in room points.
func newAxis(o odds.Odds, room int) axis {
	if whole := axisOver(o.Totals); whole.points <= float64(room) && o.Complete() {
		return whole
	}
	const tail = 0.001
	first := sort.Search(len(o.Totals), atLeast(o.Totals, o.Percentile(tail)))
	last := sort.Search(len(o.Totals), atLeast(o.Totals, o.Percentile(1-tail)))
	const lopsided = 20 // a tail is kept if it adds less than this part to the range
	small := (o.Totals[last].Value/2 - o.Totals[first].Value/2) / lopsided
	if o.Totals[first].Value/2-o.Lowest()/2 <= small {
		first = 0
	}
	if o.Highest()/2-o.Totals[last].Value/2 <= small {
		last = len(o.Totals) - 1
	}
	return axisOver(o.Totals[first : last+1])
}

func atLeast(totals []odds.Total, value float64) func(int) bool {
	return func(i int) bool { return totals[i].Value >= value }
}

func axisOver(totals []odds.Total) axis {
	low, high := totals[0].Value, totals[len(totals)-1].Value
	if high-low > 1e12 { // hundredths are no longer exact
		const points = 1e9
		return axis{totals, low, high/points - low/points, points + 1}
	}
	var hundredths int64 // the greatest common divisor of the distances
	for _, total := range totals {
		for rest := int64(math.Round((total.Value - low) * 100)); rest != 0; {
			hundredths, rest = rest, hundredths%rest
		}
	}
	step := float64(max(hundredths, 1)) / 100
	return axis{totals, low, step, math.Round((high-low)/step) + 1}
}

func (a axis) valueOf(point float64) float64 {
	if point >= a.points-1 {
		return a.totals[len(a.totals)-1].Value
	}
	half := point / 2 * a.step // the whole distance could overflow
	return arithmetic.RoundTotal(a.low + half + half)
}

// bins cuts the axis into bins of size points, the first of which lacks offset.
func (a axis) bins(size, offset float64) (bins []Bin) {
	for start := -offset; start < a.points; start += size {
		from, end := max(start, 0), min(start+size, a.points)
		bins = append(bins, Bin{From: a.valueOf(from), To: a.valueOf(end - 1), points: end - from})
	}
	return bins
}

// binChances returns the chance of each bin.
func binChances(o odds.Odds, bins []Bin) []float64 {
	chances := make([]float64, len(bins))
	bin := slices.IndexFunc(bins, func(bin Bin) bool { return bin.From <= o.Lowest() && o.Highest() <= bin.To })
	if bin >= 0 {
		chances[bin] = 1 - o.Failure // and not that less some rounding
		return chances
	}
	bin = 0
	for _, total := range o.Totals {
		for bin+1 < len(bins) && total.Value >= bins[bin+1].From {
			bin++
		}
		if bins[0].From <= total.Value && total.Value <= bins[len(bins)-1].To {
			chances[bin] += total.P
		}
	}
	return chances
}

// OrBetter returns the chance of at least the lowest total of a bin, or of at most
// its highest if the roll's check favours low.
func OrBetter(o odds.Odds, bin Bin) float64 {
	if o.FavoursLow() {
		return o.Chance(syntax.Compare{Comparison: syntax.AtMost, Value: bin.To})
	}
	return o.Chance(syntax.Compare{Comparison: syntax.AtLeast, Value: bin.From})
}

// roundBins groups the likely totals into about limit bins with round edges.
func roundBins(o odds.Odds, limit int) (bins []Bin) {
	a := newAxis(o, limit)
	if len(o.Totals) <= limit && o.Complete() {
		a.totals = o.Totals
	}
	if len(a.totals) <= limit {
		for _, total := range a.totals {
			bins = append(bins, Bin{total.Value, total.Value, 1})
		}
		return bins
	}
	size := roundUp(a.points / float64(limit))
	offset := math.Mod(math.Mod(math.Round(a.low/a.step), size)+size, size)
	if a.low == 1 && a.step == 1 {
		offset = 0 // a die's faces are counted 1 to 10, 11 to 20
	}
	return a.bins(size, offset)
}

// roundUp returns the next of 1, 2, 5, 10, 20 and so on.
func roundUp(x float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, round := range []float64{power, 2 * power, 5 * power} {
			if round >= x {
				return round
			}
		}
	}
}
