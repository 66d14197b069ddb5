package pool

import (
	"cmp"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// KeptSums returns the total of what the modifiers keep of a pool. Unless the scores are far
// apart, its Sweep follows one number in a vector for each progress, which is many times quicker.
func (o *Observer) KeptSums(makeups []Makeup, modifiers syntax.Modifiers) chance.Dist {
	scores, most := o.allScores(makeups), 0
	for _, makeup := range makeups {
		low, high := engine.KeptRanks(modifiers, makeup.Size())
		most = max(most, high-low)
	}
	if !chance.AreDense(scores, most) {
		return o.Column(o.sweep(makeups, modifiers, Inquiry{Total: true}), 0).Rescore(func(sum chance.Value) float64 { return sum.Number })
	}
	scale := o.MustScale(scores)
	var sums chance.Vector
	for _, makeup := range makeups {
		o.newSweep(makeup, modifiers).addSums(&sums, scale)
	}
	return o.Sparse(sums, scale)
}

// allScores returns every score in the makeups, without chances.
func (o *Observer) allScores(makeups []Makeup) chance.Dist {
	var scores []chance.Outcome
	seen := map[*float64]bool{} // makeups share their lists
	for _, makeup := range makeups {
		for _, b := range makeup.batches {
			if len(b.scores) == 0 || seen[&b.scores[0]] {
				continue
			}
			seen[&b.scores[0]] = true
			o.Spend(len(b.scores) * chance.OutcomeCost)
			scores = slices.Grow(scores, len(b.scores))
			for _, score := range b.scores {
				scores = append(scores, chance.Of(score, 0))
			}
		}
	}
	return chance.Collect(scores)
}

func (s *sweep) addSums(sums *chance.Vector, scale chance.Scale) {
	unit := chance.Unit()
	switch {
	case s.fails():
		return
	case s.start == s.end:
		s.AddShifted(sums, &unit, 0, s.chance)
		return
	}
	sofar := make([]chance.Vector, len(s.placed))
	s.AddShifted(&sofar[0], &unit, 0, s.chance)
	for i := range s.steps {
		step := &s.steps[i]
		score, stride := scale.Whole(step.score), s.strides[step.batch]
		s.Spend(len(sofar))
		// Placing dice raises the progress, so going down visits each only once.
		for progress := range slices.Backward(sofar) {
			from, placed := &sofar[progress], s.placed[progress]
			if from.Size() == 0 {
				continue
			}
			fewest, chances := s.howMany(progress, step)
			filling := s.end - placed
			for n := max(fewest, 1); n < min(filling, len(chances)); n++ {
				s.AddShifted(&sofar[progress+n*stride], from, s.kept(placed, n)*score, chances[n])
			}
			if filling < len(chances) {
				s.AddShifted(sums, from, s.kept(placed, filling)*score, chance.Sum(chances[filling:]))
			}
			if from.Weigh(chances[0]); fewest > 0 {
				from.Clear()
			}
		}
	}
}

// KeptSubRolls returns the total of the sub-rolls that the modifiers keep.
func (o *Observer) KeptSubRolls(subRolls []chance.Dist, modifiers syntax.Modifiers) chance.Dist {
	group := Term{Observer: o, Modifiers: modifiers}
	var batches []batch
	for _, totals := range subRolls {
		o.Spend(len(totals)*chance.OutcomeCost + len(batches)*chance.CallCost)
		totals = totals.Mapped(arithmetic.Denoise)
		if i := slices.IndexFunc(batches, func(alike batch) bool { return slices.Equal(alike.values, totals) }); i >= 0 {
			batches[i].count++
		} else {
			batches = append(batches, group.batchOf(1, totals, 1, 0))
		}
	}
	makeups := []Makeup{{batches, 1}}
	if low, high := engine.KeptRanks(modifiers, len(subRolls)); high-low != 1 {
		return o.KeptSums(makeups, modifiers)
	}
	// Nothing is added to a single total, so its place in a list can stand in for
	// it, however odd or far apart the totals are.
	scores := o.allScores(makeups)
	for _, b := range batches {
		for i, score := range b.scores {
			place, _ := scores.Place(score)
			b.scores[i] = float64(place)
		}
	}
	return o.KeptSums(makeups, modifiers).Mapped(func(place float64) float64 { return scores[int(place)].Number })
}

// ObserveSubRolls returns the answers about the dice in the sub-rolls that the
// modifiers keep, from those about each. It takes the sub-rolls in turn, and
// remembers only the rows that may yet be kept: the best so far, from the nearer end.
func (o *Observer) ObserveSubRolls(subRolls []*chance.Values, modifiers syntax.Modifiers, in Inquiry) *chance.Values {
	low, high := engine.KeptRanks(modifiers, len(subRolls))
	fromTop, room := len(subRolls)-low < high, high
	if fromTop {
		room = len(subRolls) - low
	}
	var rows [][]chance.Value
	byTotal := func(a, b rowNumber) int {
		return cmp.Compare(arithmetic.Denoise(rows[a][0].Number), arithmetic.Denoise(rows[b][0].Number))
	}
	bestFirst := func(a, b rowNumber) int {
		if fromTop {
			a, b = b, a
		}
		return cmp.Or(byTotal(a, b), cmp.Compare(a, b))
	}
	best := chance.Sure([]rowNumber{})
	for _, subRoll := range subRolls {
		next := &chance.Table[rowNumber]{Width: min(best.Width+1, room)}
		var numbers []rowNumber
		for row, p := range subRoll.All() {
			number := rowNumber(len(rows))
			rows = append(rows, row)
			for before, q := range best.All() {
				place, _ := slices.BinarySearchFunc(before, number, bestFirst)
				numbers = slices.Insert(append(numbers[:0], before...), place, number)
				next.Add(o.Budget, numbers[:next.Width], p*q)
			}
		}
		best = next
	}
	answers := &chance.Values{Width: in.Width()}
	for numbers, p := range best.All() {
		kept := slices.Sorted(slices.Values(numbers[room-(high-low):]))
		if sort := modifiers.Find(syntax.Sort); sort != nil {
			slices.SortStableFunc(kept, func(a, b rowNumber) int { return engine.Order(sort, float64(byTotal(a, b)), 0) })
		}
		row := make([]chance.Value, in.Width())
		for _, number := range kept {
			o.Spend(chance.OutcomeCost)
			o.JoinTerms(in, row, row, rows[number])
			row[0].Number += Score(modifiers, rows[number][0].Number)
		}
		answers.Add(o.Budget, row, p)
	}
	return answers
}

// rowNumber counts through the rows of all the sub-rolls in order, which settles ties.
type rowNumber int32

func (rowNumber) Hash(row []rowNumber) uint64 { return chance.HashWhole(row) }
