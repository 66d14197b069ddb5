package pool

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/random"
	"dicetui/internal/syntax"
)

// isDeal reports whether unique makes the dice a fair deal of different faces, as
// it does when nothing else changes them. A die that runs out of attempts is left
// out of the odds if that is rare, so that 52d52u is a deck.
func (t *Term) isDeal() bool {
	const rare = 1e-4
	if len(t.Modifiers) == 0 || !t.Shape.IsNumbered() && t.Shape != syntax.Fate {
		return false
	}
	unique := &t.Modifiers[0]
	taken := float64(t.Count-1) / float64(t.Shape.Sides())
	return unique.Kind == syntax.Unique && !unique.Point.IsSet() && (t.Count == 1 || !unique.Once && math.Pow(taken, engine.MaxExtraRolls) < rare)
}

// isTangled reports whether unique ties the dice together in any other way.
func (t *Term) isTangled() bool { return t.Modifiers.Find(syntax.Unique) != nil && !t.isDeal() }

// uniqueValue is a value that a die of a unique pool can end on.
type uniqueValue struct {
	value         float64
	first, redraw float64 // its chance before any redraw, and on one
	mustDiffer    bool
}

// observeUnique follows every set of values that the dice so far can show, so it
// suits small pools. A set is a sorted string, with a byte for each die's value.
func (t *Term) observeUnique(in Inquiry) *chance.Values {
	modifier := t.Modifiers.Find(syntax.Unique)
	values := t.uniqueValues(modifier.PointFor(t.Shape))
	var sets random.Weighted[string]
	held := t.heldSet(values)
	sets.Add(held, 1)
	next := make([]float64, len(values))
	for range t.Count - len(held) {
		var larger random.Weighted[string]
		for i, set := range sets.Items {
			t.Reserve(len(larger.Items)*4, 0)
			t.Spend(len(values) * (2*chance.OutcomeCost + len(set)))
			nextDie(next, values, set, modifier)
			for value, p := range next {
				if p > 0 {
					larger.Add(insertSorted(set, byte(value)), sets.Chances[i]*p)
				}
			}
		}
		sets = larger
	}
	t.Reserve(len(sets.Items), chance.OutcomeCost)
	low, high := engine.KeptRanks(t.Modifiers, t.Count)
	answers := &chance.Values{Width: in.Width()}
	kept, row := make([]chance.Value, high-low), make([]chance.Value, in.Width())
	for i, set := range sets.Items {
		for place := range kept {
			kept[place].Number = values[set[low+place]].value
		}
		t.answersFor(in, row, kept, t.Modifiers)
		answers.Add(t.Budget, row, sets.Chances[i])
	}
	return answers
}

func (t *Term) heldSet(values []uniqueValue) (set string) {
	known, open := t.parts()
	for _, die := range known {
		place := slices.IndexFunc(values, func(v uniqueValue) bool { return v.value == die.Number })
		if place < 0 {
			t.GiveUp()
		}
		set = insertSorted(set, byte(place))
	}
	if len(open) > 0 && open[0].goesOnFrom != nil {
		t.GiveUp()
	}
	return set
}

func (t *Term) uniqueValues(point syntax.Compare) (values []uniqueValue) {
	if t.spreads() {
		t.GiveUp()
	}
	die, faces := t.die(), t.faces()
	chanceOf := func(d chance.Dist, value float64) float64 {
		if place, found := d.Place(value); found {
			return d[place].P
		}
		return 0
	}
	for _, outcome := range chance.Collect(slices.Concat(die, faces)) {
		value := outcome.Number
		values = append(values, uniqueValue{value, chanceOf(die, value), chanceOf(faces, value), point.Matches(value)})
	}
	if len(values) > math.MaxUint8 {
		t.GiveUp()
	}
	return values
}

// nextDie fills chances with that of each value, for a die that follows a set.
func nextDie(chances []float64, values []uniqueValue, set string, modifier *syntax.Modifier) {
	repeats := func(i int) bool { return values[i].mustDiffer && strings.IndexByte(set, byte(i)) >= 0 }
	var redrawn, bad, good float64
	for i, v := range values {
		if repeats(i) {
			redrawn += v.first
			bad += v.redraw
		} else {
			good += v.redraw
		}
	}
	badWeight, goodWeight := redrawWeights(modifier, bad, good)
	for i, v := range values {
		if repeats(i) {
			chances[i] = redrawn * v.redraw * badWeight
		} else {
			chances[i] = v.first + redrawn*v.redraw*goodWeight
		}
	}
}

func insertSorted(set string, value byte) string {
	bytes := append(make([]byte, 0, 16), set...)
	place, _ := slices.BinarySearch(bytes, value)
	return string(slices.Insert(bytes, place, value))
}
