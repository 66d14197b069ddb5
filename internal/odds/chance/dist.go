package chance

import (
	"cmp"
	"slices"

	"dicetui/internal/arithmetic"
)

// Tiny stands in for a chance too small for a float64, so that the ends of a
// range such as 999d6's stay possible.
const Tiny = 1e-300

// AlmostSure stands in for a chance that a float64 cannot tell from 1.
const AlmostSure = 1 - 0x1p-53

// Value is what a formula, or a question about dice, can come to.
type Value struct {
	Number  float64
	Verdict Verdict
	Hand    Hand
}

// Verdict stands for the words that go with a number.
type Verdict int32

// The verdicts that are no single label. The last two go with no number.
const (
	NoVerdict  Verdict = iota
	Joined             // the labels of several dice
	Failed             // a fill that fails
	Absent             // an item that a "for" does not have
	FirstLabel         // from here on, the solver numbers them
)

// Hand stands for some dice.
type Hand int32

// The hands that are no list of dice.
const (
	NoDice    Hand = iota
	SomeDice       // whose values no longer matter
	FirstHand      // from here on, the pools number them
)

// Outcome is a value and its chance.
type Outcome struct {
	Value
	P float64
}

// Dist is a sparse distribution: distinct values, ascending. Its chances add up
// to less than 1 if it is only a part of what can happen.
type Dist []Outcome

// Of returns a plain number with its chance.
func Of(number, chance float64) Outcome { return Outcome{Value{Number: number}, chance} }

// Certain returns the distribution of one plain number.
func Certain(number float64) Dist { return Dist{Of(number, 1)} }

func ascending(a, b Outcome) int {
	switch {
	case a.Number < b.Number:
		return -1
	case a.Number > b.Number:
		return 1
	}
	return int(cmp.Or(a.Verdict-b.Verdict, Verdict(a.Hand-b.Hand)))
}

// Collect makes a Dist of outcomes in any order. It reuses their memory.
func Collect(outcomes []Outcome) Dist {
	for i := 1; i < len(outcomes); i++ { // they are often in order already
		if a, b := &outcomes[i-1], &outcomes[i]; a.Number >= b.Number && a.Value != b.Value {
			slices.SortFunc(outcomes, ascending)
			break
		}
	}
	d := outcomes[:0]
	for _, outcome := range outcomes {
		if last := len(d) - 1; last >= 0 && d[last].Value == outcome.Value {
			d[last].P += outcome.P
		} else {
			d = append(d, outcome)
		}
	}
	return d
}

// NewOutcomes returns room for a list.
func (b *Budget) NewOutcomes(size int) []Outcome {
	b.Reserve(size, OutcomeCost)
	return make([]Outcome, 0, size)
}

// Mass returns the sum of the chances.
func (d Dist) Mass() (mass float64) {
	for _, outcome := range d {
		mass += outcome.P
	}
	return mass
}

// Sum adds up chances.
func Sum(chances []float64) (total float64) {
	for _, chance := range chances {
		total += chance
	}
	return total
}

// Bounds returns the lowest and the highest number.
func (d Dist) Bounds() arithmetic.Interval {
	if len(d) == 0 {
		return arithmetic.Unknown
	}
	return arithmetic.Interval{Low: d[0].Number, High: d[len(d)-1].Number}
}

// Place returns where a plain number is, or would be.
func (d Dist) Place(number float64) (place int, found bool) {
	return slices.BinarySearchFunc(d, Of(number, 0), ascending)
}

// Mapped returns the distribution of a function of the numbers.
func (d Dist) Mapped(f func(float64) float64) Dist {
	return slices.Clone(d).Rescore(func(value Value) float64 { return f(value.Number) })
}

// Rescore replaces each value with a plain number. It reuses the memory of d.
func (d Dist) Rescore(score func(Value) float64) Dist {
	for i := range d {
		d[i].Value = Value{Number: score(d[i].Value)}
	}
	return Collect(d)
}

// Split parts the outcomes by whether their numbers match.
func (d Dist) Split(matches func(float64) bool) (matching, others Dist) {
	both := make(Dist, 0, len(d))
	for _, wanted := range [...]bool{true, false} {
		matching = slices.Clip(both)
		for _, outcome := range d {
			if matches(outcome.Number) == wanted {
				both = append(both, outcome)
			}
		}
	}
	return matching, both[len(matching):]
}

// AppendWeighted appends the outcomes, each with its chance times weight.
func (d Dist) AppendWeighted(outcomes []Outcome, weight float64) []Outcome {
	outcomes = slices.Grow(outcomes, len(d))
	for _, outcome := range d {
		outcomes = append(outcomes, Outcome{outcome.Value, max(outcome.P*weight, Tiny)})
	}
	return outcomes
}

// Normalised returns the distribution given that one of its values came up.
func (d Dist) Normalised() Dist { return d.AppendWeighted(nil, 1/d.Mass()) }

// Side is where a number stands to its target.
type Side uint8

// The sides.
const (
	Below Side = iota
	Tie
	Above
)

// SideOf returns where a number stands to a target.
func SideOf(number, target float64) Side { return Side(cmp.Compare(number, target) + 1) }

// Sides is the chance of each Side.
type Sides [3]float64

// Targets is a distribution of plain numbers with its sums from both ends, so
// that neither tail has to be found by subtraction.
type Targets struct {
	Dist
	before, from []float64 // each place
}

// AsTargets rounds the numbers as they are to be compared.
func (d Dist) AsTargets(round func(float64) float64) Targets {
	d = d.Mapped(round)
	sums := make([]float64, 2*(len(d)+1))
	before, from := sums[:len(d)+1], sums[len(d)+1:]
	for i := range d {
		back := len(d) - 1 - i
		before[i+1] = before[i] + d[i].P
		from[back] = from[back+1] + d[back].P
	}
	return Targets{d, before, from}
}

// Sides returns the chances that a number is below, at and above the target.
func (t Targets) Sides(number float64) (sides Sides) {
	place, found := t.Place(number)
	sides[Above] = t.before[place]
	if found {
		sides[Tie] = t.Dist[place].P
		place++
	}
	sides[Below] = t.from[place]
	return sides
}
