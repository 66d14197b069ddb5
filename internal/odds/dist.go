package odds

import (
	"cmp"
	"slices"
)

// tiny stands in for a chance too small for a float64, so that the ends of a
// range such as 999d6's stay possible.
const tiny = 1e-300

// dist is a sparse distribution: distinct values, ascending. Its chances add up
// to less than 1 if it is only a part of what can happen.
type dist []Outcome

func certain(value float64) dist { return dist{{value, 1}} }

func byValue(a, b Outcome) int { return cmp.Compare(a.Value, b.Value) }

// collect makes a dist of outcomes in any order. It reuses their memory.
func collect(outcomes []Outcome) dist {
	slices.SortFunc(outcomes, byValue)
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

func (d dist) mass() (mass float64) {
	for _, outcome := range d {
		mass += outcome.P
	}
	return mass
}

// place returns where a value is, or would be.
func (d dist) place(value float64) (place int, found bool) {
	return slices.BinarySearchFunc(d, Outcome{Value: value}, byValue)
}

func (d dist) chanceOf(value float64) float64 {
	if place, found := d.place(value); found {
		return d[place].P
	}
	return 0
}

func (d dist) mapped(f func(float64) float64) dist {
	mapped := make([]Outcome, len(d))
	for i, outcome := range d {
		mapped[i] = Outcome{f(outcome.Value), outcome.P}
	}
	return collect(mapped)
}

// split parts the outcomes by whether they match.
func (d dist) split(matches func(float64) bool) (matching, others dist) {
	others = make(dist, 0, len(d))
	for _, outcome := range d {
		if matches(outcome.Value) {
			matching = append(matching, outcome)
		} else {
			others = append(others, outcome)
		}
	}
	return matching, others
}

// appendWeighted appends the outcomes, each with its chance times weight.
func (d dist) appendWeighted(outcomes []Outcome, weight float64) []Outcome {
	for _, outcome := range d {
		outcomes = append(outcomes, Outcome{outcome.Value, max(outcome.P*weight, tiny)})
	}
	return outcomes
}

// normalised returns the distribution given that one of its values came up.
func (d dist) normalised() dist { return d.appendWeighted(nil, 1/d.mass()) }
