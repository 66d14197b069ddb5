package odds

import (
	"cmp"
	"math"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/random"
)

// Any mix of keep and drop leaves one window of ranks. The sum inside it comes
// from a dynamic program that visits the values in order, and decides how many
// items show each. Its state is how many of each kind have been placed.

// selectDice returns the sum of what the modifiers keep of the hands.
func (c *calculator) selectDice(hands []hand, modifiers parser.Modifiers) dist {
	s := c.mustScale(c.allScores(hands))
	return c.sparse(c.keptSums(hands, modifiers, s), s)
}

// allScores returns every score in the hands, without chances.
func (c *calculator) allScores(hands []hand) dist {
	var scores random.Weighted[float64]
	for _, h := range hands {
		for _, k := range h.kinds {
			c.spend(len(k.scores) * callCost)
			for _, score := range k.scores {
				scores.Add(score, 0)
			}
		}
	}
	outcomes := make([]Outcome, len(scores.Items))
	for i, score := range scores.Items {
		outcomes[i].Value = score
	}
	return collect(outcomes)
}

func (c *calculator) keptSums(hands []hand, modifiers parser.Modifiers, s scale) (sums vector) {
	for _, h := range hands {
		w := window{calculator: c, kinds: h.kinds, sums: &sums}
		w.fill(h, modifiers, s)
	}
	return sums
}

// window is the dynamic program for one hand.
type window struct {
	*calculator
	kinds      []kind
	start, end int // the places that are kept, in the order of visiting

	states  []vector // the kept sum so far; the index has a digit for each kind
	strides []int    // the place value of each digit
	placed  []int    // for each state, the sum of its digits
	scratch []float64
	sums    *vector // of the states that have filled the window
}

// step is one value of one kind.
type step struct {
	kind         int
	value        float64
	score        int
	chance, rest float64 // of this value, and of the kind's values that are still to come
}

func (w *window) fill(h hand, modifiers parser.Modifiers, s scale) {
	steps, chance := w.ascendingSteps(s), h.chance
	w.start, w.end = engine.KeptRanks(modifiers, h.size())
	if size := h.size(); size-w.start < w.end { // the window is nearer the top
		w.start, w.end = size-w.end, size-w.start
		slices.Reverse(steps)
	}
	rests := make([]float64, len(w.kinds))
	for i := len(steps) - 1; i >= 0; i-- {
		steps[i].rest = rests[steps[i].kind]
		rests[steps[i].kind] += steps[i].chance
	}
	for i, k := range w.kinds {
		chance *= math.Pow(rests[i], float64(k.count)) // less than 1 if a sub-roll can fail
	}
	unit := unitVector()
	if w.start == w.end {
		w.addShifted(w.sums, &unit, 0, chance)
		return
	}
	w.makeStates()
	w.addShifted(&w.states[0], &unit, 0, chance)
	for _, step := range steps {
		w.spend(len(w.states))
		// Placing items raises the index, so going down visits each state once.
		for state := len(w.states) - 1; state >= 0; state-- {
			if w.states[state].size() > 0 {
				w.place(state, step)
			}
		}
	}
}

// ascendingSteps ranks equal values as the engine does: the earlier one lower.
func (w *window) ascendingSteps(s scale) (steps []step) {
	for i, k := range w.kinds {
		w.reserve(len(steps)+len(k.values), outcomeCost)
		for j, outcome := range k.values {
			steps = append(steps, step{kind: i, value: outcome.Value, score: s.whole(k.scores[j]) * k.weight, chance: outcome.P})
		}
	}
	slices.SortFunc(steps, func(a, b step) int { return cmp.Or(cmp.Compare(a.value, b.value), a.kind-b.kind) })
	return steps
}

func (w *window) makeStates() {
	w.placed = []int{0}
	for _, k := range w.kinds {
		stride, digits := len(w.placed), min(k.count+1, w.end)
		w.reserve(stride*digits*8, cellCost)
		w.strides = append(w.strides, stride)
		for state := stride; state < stride*digits; state++ {
			w.placed = append(w.placed, w.placed[state-stride]+1)
		}
	}
	w.strides = append(w.strides, len(w.placed))
	w.states = make([]vector, len(w.placed))
}

// place decides how many of a kind's remaining items show the step's value.
func (w *window) place(state int, step step) {
	from, placed, stride := &w.states[state], w.placed[state], w.strides[step.kind]
	remaining := w.kinds[step.kind].count - state%w.strides[step.kind+1]/stride
	if remaining == 0 {
		return
	}
	fewest, chances := w.howMany(remaining, step)
	kept := func(n int) int { return max(min(placed+n, w.end)-max(placed, w.start), 0) }
	filling := w.end - placed
	for n := max(fewest, 1); n < min(filling, len(chances)); n++ {
		w.addShifted(&w.states[state+n*stride], from, kept(n)*step.score, chances[n])
	}
	if filling < len(chances) {
		var chance float64
		for _, each := range chances[filling:] {
			chance += each
		}
		w.addShifted(w.sums, from, kept(filling)*step.score, chance)
	}
	if fewest > 0 {
		*from = vector{}
	}
	for i, chance := range from.chances() {
		from.chances()[i] = chance * chances[0]
	}
}

// howMany returns the chance that each number of the remaining items shows the
// step's value, and the lowest number that is possible.
func (w *window) howMany(remaining int, step step) (fewest int, chances []float64) {
	if w.kinds[step.kind].distinct {
		valuesLeft := 1 + int(math.Round(step.rest/step.chance))
		taken := float64(remaining) / float64(valuesLeft)
		w.scratch = append(w.scratch[:0], 1-taken, taken)
		return remaining / valuesLeft, w.scratch
	}
	w.spend(remaining * callCost)
	w.scratch = binomials(w.scratch, remaining, step.chance, step.rest)
	if step.rest == 0 {
		return remaining, w.scratch // they have no other value left to show
	}
	return 0, w.scratch
}
