package chance

import (
	"math"

	"dicetui/internal/arithmetic"
)

// Vector is a dense distribution over the whole numbers from low up to high,
// not included. Both of its ends are possible.
type Vector struct {
	low, high int
	cells     []float64 // with room to grow on both sides
	origin    int       // the number that cells[0] stands for
}

// Unit returns the distribution that is sure to be 0.
func Unit() Vector { return Vector{high: 1, cells: []float64{1}} }

// Room returns an empty Vector with memory for a size, up to a modest one.
func (b *Budget) Room(size int) Vector { return Vector{cells: b.newCells(min(size, 1<<14))} }

// Size returns how many numbers it spans.
func (v *Vector) Size() int { return v.high - v.low }

func (v *Vector) chances() []float64 { return v.cells[v.low-v.origin : v.high-v.origin] }

// Ends returns the chances of the lowest and the highest number.
func (v *Vector) Ends() (lowest, highest float64) { return v.chances()[0], v.chances()[v.Size()-1] }

// Clear empties v, and keeps its memory.
func (v *Vector) Clear() {
	if v.Size() > 0 {
		clear(v.chances())
	}
	v.high = v.low
}

// Weigh multiplies each chance.
func (v *Vector) Weigh(weight float64) {
	chances := v.chances()
	for i := range chances {
		chances[i] *= weight
	}
}

func (b *Budget) newCells(size int) []float64 {
	b.Reserve(size, CellCost)
	return make([]float64, size)
}

// cover widens v to include low up to high, and returns those cells.
func (b *Budget) cover(v *Vector, low, high int) []float64 {
	wider := *v
	switch {
	case v.cells == nil:
		wider = Vector{low: low, high: high, origin: low, cells: b.newCells(high - low)}
	case v.Size() == 0:
		if high-low > len(v.cells) {
			wider.cells = b.newCells(min(2*(high-low), max(high-low, MaxOutcomes)))
		}
		wider.low, wider.high, wider.origin = low, high, low
	}
	wider.low, wider.high = min(wider.low, low), max(wider.high, high)
	if wider.low < wider.origin || wider.high > wider.origin+len(wider.cells) {
		wider.origin = wider.low - wider.Size()/2
		wider.cells = b.newCells(2 * wider.Size())
		copy(wider.cells[v.low-wider.origin:], v.chances())
	}
	*v = wider
	return v.cells[low-v.origin : high-v.origin]
}

// AddShifted adds weight times each chance of from, shift places higher, to v.
func (b *Budget) AddShifted(v, from *Vector, shift int, weight float64) {
	if from.Size() > 0 {
		b.Spend(from.Size() + CallCost)
		addWeighted(b.cover(v, from.low+shift, from.high+shift), from.chances(), weight)
	}
}

func addWeighted(sums, chances []float64, weight float64) {
	if weight == 0 {
		return
	}
	sums = sums[:len(chances)]
	for i, chance := range chances {
		sums[i] += chance * weight
	}
}

// longRun is the length from which addRuns beats one pass for each value.
const longRun = 6

// AddConvolved adds the distribution of x plus y to sum. It only ever adds and
// multiplies chances, so that the tails are as accurate as the middle.
func (b *Budget) AddConvolved(sum, x, y *Vector) {
	if x.Size() == 0 || y.Size() == 0 {
		return
	}
	if x.Size() < y.Size() {
		x, y = y, x
	}
	sums := b.cover(sum, x.low+y.low, x.high+y.high-1)
	long, short := x.chances(), y.chances()
	for i := 0; i < len(short); {
		run := 1
		for i+run < len(short) && short[i+run] == short[i] {
			run++
		}
		switch {
		case short[i] == 0:
		case run >= longRun:
			b.Spend(longRun * len(long))
			addRuns(sums[i:], long, run, short[i])
		default:
			run = 1
			b.Spend(len(long))
			addWeighted(sums[i:], long, short[i])
		}
		i += run
	}
	for i, chance := range sums {
		if chance < Tiny {
			sums[i] = 0 // arithmetic on smaller numbers is many times slower
		}
	}
}

// Convolve replaces v with the distribution of v plus x. It borrows the memory of spare.
func (b *Budget) Convolve(v, x, spare *Vector) {
	spare.Clear()
	b.AddConvolved(spare, v, x)
	*v, *spare = *spare, *v
}

// addRuns adds each chance, times weight, to width sums in a row: what a
// fair die does. A sliding sum would subtract, and lose the tails. Instead,
// each run is the end of one block of chances plus the start of the next.
func addRuns(sums, chances []float64, width int, weight float64) {
	for start := 0; start < len(chances); start += width {
		block := chances[start:min(start+width, len(chances))]
		var head, tail float64
		for i := range width {
			if i < len(block) {
				head += block[i]
			}
			sums[start+i] += head * weight
		}
		for i := len(block) - 1; i > 0; i-- {
			tail += block[i]
			sums[start+width+i-1] += tail * weight
		}
	}
}

// Trim cuts from either end of v as much as has a chance below cutoff.
func (v *Vector) Trim(below, above bool, cutoff float64) {
	for cut := v.chances()[0]; below && cut < cutoff && v.Size() > 1; cut += v.chances()[0] {
		v.chances()[0] = 0
		v.low++
	}
	for cut := v.chances()[v.Size()-1]; above && cut < cutoff && v.Size() > 1; cut += v.chances()[v.Size()-1] {
		v.chances()[v.Size()-1] = 0
		v.high--
	}
}

// Scale is what a set of values must be multiplied by to be whole numbers.
type Scale float64

// maxWhole keeps sums of scaled values exact, and within an int.
const maxWhole = 1 << 40

// ScaleFor returns the smallest scale for all the values, if there is a useful one.
func ScaleFor(dists ...Dist) (s Scale, found bool) {
	const maxScale = 5040
	s = 1
	for _, d := range dists {
		for _, outcome := range d {
			for step := s; !s.fits(outcome.Number); s += step {
				if s > maxScale {
					return 0, false
				}
			}
		}
	}
	return s, true
}

// AreDense reports whether the sums of so many values suit a Vector. They do not if they
// would leave it nearly empty, as those of 0, 1 and 1000000 do.
func AreDense(values Dist, count int) bool {
	const cellsPerSum = 20 // which take as long as one sum in a Table
	scale, found := ScaleFor(values)
	if !found || len(values) == 0 {
		return found
	}
	cells := (values.Bounds().High - values.Bounds().Low) * float64(scale) * float64(count)
	mostSums := 1.0
	for i := 1; i < len(values) && cellsPerSum*mostSums < cells; i++ {
		mostSums *= float64(count+i) / float64(i)
	}
	return cells <= min(cellsPerSum*mostSums, MaxOutcomes)
}

func (s Scale) fits(value float64) bool {
	scaled := value * float64(s)
	return math.Abs(scaled) < maxWhole && math.Abs(scaled-math.Round(scaled)) <= 1e-13*math.Abs(scaled)
}

// Whole returns a value on the scale.
func (s Scale) Whole(value float64) int { return int(math.Round(value * float64(s))) }

// Value undoes Whole.
func (s Scale) Value(whole int) float64 { return arithmetic.Denoise(float64(whole) / float64(s)) }

// MustScale is ScaleFor, but gives up if there is none.
func (b *Budget) MustScale(dists ...Dist) Scale {
	s, found := ScaleFor(dists...)
	if !found {
		b.GiveUp()
	}
	return s
}

// Dense returns the numbers of d as a Vector.
func (b *Budget) Dense(d Dist, s Scale) (v Vector) {
	if len(d) == 0 {
		return v
	}
	cells := b.cover(&v, s.Whole(d[0].Number), s.Whole(d[len(d)-1].Number)+1)
	for _, outcome := range d {
		cells[s.Whole(outcome.Number)-v.low] += outcome.P
	}
	return v
}

// Sparse undoes Dense.
func (b *Budget) Sparse(v Vector, s Scale) Dist {
	d := b.NewOutcomes(v.Size())
	for i, chance := range v.chances() {
		if chance > 0 || i == 0 || i == v.Size()-1 {
			d = append(d, Of(s.Value(v.low+i), max(chance, Tiny)))
		}
	}
	return d
}
