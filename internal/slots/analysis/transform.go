package analysis

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"

	"dicetui/internal/slots"
)

// A round's win is a sum of any number of spins' wins. In a Fourier transform, the
// distribution of a sum is a product. So if F(k) is the part of a free spin's
// distribution that adds k spins, then one free spin with all that it leads to has
// G = Σ F(k)·G^k, which is solved at each frequency by itself.

// The budgets, in terms of one transform and of all that a round takes.
const (
	longestTransform = 1 << 22
	transformsWork   = 8 // so many of the longest
)

// roundSpins is what the rounds of a game are made of.
type roundSpins struct {
	*slots.Game
	paid, free []outcome
	unit       slots.Coins // divides every win in a round with free spins
	farthest   slots.Coins // the highest cut that is within the budget
}

// award is the free spins that a spin gives.
type award struct{ spins, multiplier int }

// byAward groups outcomes, and returns their awards in a fixed order.
func byAward(outcomes []outcome) (awards []award, groups map[award][]outcome) {
	groups = map[award][]outcome{}
	for _, o := range outcomes {
		var given award
		if o.spins > 0 {
			given = award{o.spins, o.multiplier}
		}
		groups[given] = append(groups[given], o)
	}
	return slices.SortedFunc(maps.Keys(groups), func(a, b award) int {
		return (a.multiplier-b.multiplier)*(slots.MaxFreeSpins+1) + a.spins - b.spins
	}), groups
}

// roundSpins fails if spins are past their budget, or if a ladder that carries ties them together.
func (m *roundModel) roundSpins() (s roundSpins, ok bool) {
	s = roundSpins{Game: m.Game, farthest: math.MaxInt64}
	hasFeature := m.free != nil && m.paid.meanAward() > 0
	if hasFeature && m.Carries() {
		return s, false
	}
	if s.paid, ok = m.paid.outcomes(hasFeature); !ok || !hasFeature {
		return s, ok
	}
	if s.free, ok = m.free.outcomes(true); !ok {
		return s, false
	}
	for _, o := range slices.Concat(s.paid, s.free) {
		for win := o.win; win > 0; {
			s.unit, win = win, s.unit%win
		}
	}
	if s.unit == 0 { // nothing ever wins
		s.unit = m.Bet
	}
	paidAwards, _ := byAward(s.paid)
	freeAwards, _ := byAward(s.free)
	longest := m.budget.transform
	for (len(paidAwards)+len(freeAwards))*longest > transformsWork*longestTransform {
		longest /= 2
	}
	s.farthest = slots.Coins(min(float64(longest/padding)*float64(s.unit), math.MaxInt64/2))
	return s, true
}

// roundsCutAt adds up the wins of whole rounds. Only those with free spins go through
// the transform, so that its rounding noise is as small as their chance.
func (s *roundSpins) roundsCutAt(cut slots.Coins) cutWins {
	awards, groups := byAward(s.paid)
	wins := cutAt(s.Game, cut, groups[award{}])
	if s.free == nil {
		return wins
	}
	t := newTransform(cut, s.unit)
	free := s.freeSpin(t)
	sum := make([]complex128, t.frequencies())
	var multiplied []complex128
	var rest float64
	for i, given := range awards {
		if given.spins == 0 {
			continue
		}
		if multiplied == nil || given.multiplier != awards[i-1].multiplier {
			multiplied = t.forward(stretched(free, given.multiplier))
		}
		for f, own := range t.forward(t.chances(groups[given])) {
			sum[f] += own * power(multiplied[f], given.spins)
		}
		for _, o := range groups[given] {
			rest += o.chance
		}
	}
	for units, chance := range t.back(sum) {
		wins.add(s.InBets(slots.Coins(units)*s.unit), chance)
		rest -= chance
	}
	wins.add(s.InBets(cut), rest)
	wins.reaching += rest
	return wins
}

// freeSpin returns the chance of each win of one free spin and all that it leads to.
func (s *roundSpins) freeSpin(t *transform) []float64 {
	awards, groups := byAward(s.free)
	if len(awards) == 1 {
		return t.chances(s.free) // it never adds spins
	}
	parts := make([][]complex128, len(awards))
	for i, given := range awards {
		parts[i] = t.forward(t.chances(groups[given]))
	}
	// Newton's method from 0 finds the root that is a distribution. Each step doubles its digits.
	const mostSteps, lastStep = 100, 1e-10
	solved := make([]complex128, t.frequencies())
	for f := range solved {
		var g complex128
		for range mostSteps {
			value, slope := parts[0][f], complex(0, 0)
			for i, given := range awards[1:] {
				term := parts[i+1][f] * power(g, given.spins-1)
				value += term * g
				slope += term * complex(float64(given.spins), 0)
			}
			step := (value - g) / (1 - slope)
			g += step
			if math.Abs(real(step))+math.Abs(imag(step)) < lastStep {
				break
			}
		}
		solved[f] = g
	}
	return t.back(solved)
}

func power(x complex128, n int) complex128 {
	product := complex(1, 0)
	for ; n > 0; n /= 2 {
		if n%2 == 1 {
			product *= x
		}
		x *= x
	}
	return product
}

// stretched returns the chances of wins that are multiplied.
func stretched(chances []float64, multiplier int) []float64 {
	multiplied := make([]float64, len(chances))
	for units := 0; units*multiplier < len(chances); units++ {
		multiplied[units*multiplier] = chances[units]
	}
	return multiplied
}

// transform takes the chances of the wins below a cut to frequencies, and back.
//
// A transform is a ring, so a sum past its end would wrap round and pass for a small win.
// Damping term i by e^(-28i/n) leaves a trillionth of that. Undoing it enlarges rounding
// noise, which is why only the first quarter of the ring is used.
type transform struct {
	fft     *fourier.FFT
	unit    slots.Coins
	damping []float64 // for each win below the cut, in units
}

const padding, damping = 4, 28

func newTransform(cut, unit slots.Coins) *transform {
	terms := int((cut-1)/unit) + 1
	length := 1 << bits.Len(uint(padding*terms-1))
	for _, eighths := range []int{5, 6} { // these lengths are as quick for each term
		if shorter := length / 8 * eighths; shorter >= padding*terms {
			length = shorter
			break
		}
	}
	t := &transform{fft: fourier.NewFFT(length), unit: unit, damping: make([]float64, terms)}
	for i := range t.damping {
		t.damping[i] = math.Exp(-damping * float64(i) / float64(length))
	}
	return t
}

func (t *transform) frequencies() int { return t.fft.Len()/2 + 1 }

// chances returns that of each win below the cut.
func (t *transform) chances(outcomes []outcome) []float64 {
	chances := make([]float64, len(t.damping))
	for _, o := range outcomes {
		if units := o.win / t.unit; units < slots.Coins(len(chances)) {
			chances[units] += o.chance
		}
	}
	return chances
}

func (t *transform) forward(chances []float64) []complex128 {
	ring := make([]float64, t.fft.Len())
	for i, chance := range chances {
		ring[i] = chance * t.damping[i]
	}
	return t.fft.Coefficients(nil, ring)
}

func (t *transform) back(frequencies []complex128) []float64 {
	chances := t.fft.Sequence(nil, frequencies)[:len(t.damping)]
	for i := range chances {
		chances[i] /= float64(t.fft.Len()) * t.damping[i]
	}
	return chances
}
