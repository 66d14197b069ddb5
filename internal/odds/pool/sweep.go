package pool

import (
	"cmp"
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// sweep visits the values of a makeup in order, and decides how many of each batch
// show each. Any mix of keep and drop leaves one run of ranks, so it starts at the
// end that is nearer to them, and stops once they are filled.
//
// Its progress is how many of each batch have been placed: a number with a digit
// for each batch.
type sweep struct {
	*Observer
	batches    []batch
	chance     float64 // of the makeup, and that none of it fails
	steps      []step
	descending bool
	size       int
	start, end int // the places that are kept, in the order of visiting

	strides []int // the place value of each digit
	placed  []int // for each progress, the sum of its digits
	scratch []float64
}

// step is one value of one batch.
type step struct {
	chance.Outcome
	batch int
	score float64
	rest  float64 // the chance of the batch's values that are still to come
}

func (o *Observer) newSweep(makeup Makeup, modifiers syntax.Modifiers) *sweep {
	s := &sweep{Observer: o, batches: makeup.batches, chance: makeup.chance, scratch: make([]float64, makeup.Size()+1)}
	for i, b := range s.batches {
		o.Reserve(len(s.steps)+len(b.values), chance.OutcomeCost)
		s.steps = slices.Grow(s.steps, len(b.values))
		for j, value := range b.values {
			s.steps = append(s.steps, step{Outcome: value, batch: i, score: b.scores[j]})
		}
		s.chance *= math.Pow(b.values.Mass(), float64(b.count))
	}
	if len(s.batches) > 1 { // of equal values, the engine ranks the earlier one lower
		slices.SortFunc(s.steps, func(a, b step) int { return cmp.Or(cmp.Compare(a.Number, b.Number), a.batch-b.batch) })
	}
	s.size = makeup.Size()
	s.start, s.end = engine.KeptRanks(modifiers, s.size)
	if s.descending = s.size-s.start <= s.end; s.descending {
		s.start, s.end = s.size-s.end, s.size-s.start
		slices.Reverse(s.steps)
	}
	rests := make([]float64, len(s.batches))
	for i := range slices.Backward(s.steps) {
		step := &s.steps[i]
		step.rest = rests[step.batch]
		rests[step.batch] += step.P
	}
	s.numberProgress()
	return s
}

func (s *sweep) numberProgress() {
	s.placed, s.strides = make([]int, 1, s.end+1), make([]int, 0, len(s.batches)+1)
	for _, b := range s.batches {
		stride, digits := len(s.placed), min(b.count+1, s.end)
		s.Reserve(stride*digits*8, chance.CellCost)
		s.strides = append(s.strides, stride)
		s.placed = slices.Grow(s.placed, max(stride*digits-stride, 0))
		for progress := stride; progress < stride*digits; progress++ {
			s.placed = append(s.placed, s.placed[progress-stride]+1)
		}
	}
	s.strides = append(s.strides, len(s.placed))
}

// fails reports whether some die never has a value.
func (s *sweep) fails() bool {
	return slices.ContainsFunc(s.batches, func(b batch) bool { return b.count > 0 && len(b.values) == 0 })
}

// kept returns how many of n more are kept, after those already placed.
func (s *sweep) kept(placed, n int) int { return max(min(placed+n, s.end)-max(placed, s.start), 0) }

func (s *sweep) placedOf(progress, batch int) int {
	return progress % s.strides[batch+1] / s.strides[batch]
}

// howMany returns the chance of each number of the batch's remaining dice showing
// the step's value, and the lowest number that is possible.
func (s *sweep) howMany(progress int, step *step) (fewest int, chances []float64) {
	b := &s.batches[step.batch]
	remaining := b.count - s.placedOf(progress, step.batch)
	s.Spend(remaining * chance.CallCost)
	if b.cards > 0 {
		hits, misses := int(math.Round(step.P*float64(b.cards))), int(math.Round(step.rest*float64(b.cards)))
		s.scratch = hypergeometrics(s.scratch, remaining, hits, misses)
		return max(remaining-misses, 0), s.scratch
	}
	s.scratch = binomials(s.scratch, remaining, step.P, step.rest)
	if step.rest == 0 {
		return remaining, s.scratch // they have no other value left to show
	}
	return 0, s.scratch
}

// Sweep returns the answers about the dice that the modifiers keep of a pool.
func (o *Observer) Sweep(makeups []Makeup, modifiers syntax.Modifiers, in Inquiry) *chance.Values {
	if in.Total && len(in.Questions) == 0 {
		return o.Rows(o.KeptSums(makeups, modifiers), 1, func(row []chance.Value, total chance.Value) { row[0] = total })
	}
	return o.sweep(makeups, modifiers, in)
}

func (o *Observer) sweep(makeups []Makeup, modifiers syntax.Modifiers, in Inquiry) *chance.Values {
	inner := in.carrying(func(f *query.Function) bool { return f.Fold == nil })
	answers := &chance.Values{Width: in.Width()}
	o.eachSweep(makeups, modifiers, make([]chance.Value, in.Width()), answers, func(s *sweep, i int, states, next *chance.Values) {
		if s.end-s.start < s.size && s.tiesWithNext(i) && in.Asks(readsLabels) {
			s.GiveUp() // it would matter which of equal dice are kept
		}
		s.observeStep(i, inner, states, next, answers)
	})
	return o.AsAsked(answers, in, inner)
}

// eachSweep takes the states of each makeup through its steps. A state is the
// answers so far, and then a position.
func (o *Observer) eachSweep(makeups []Makeup, modifiers syntax.Modifiers, empty []chance.Value, answers *chance.Values, step func(s *sweep, i int, states, next *chance.Values)) {
	states, next := &chance.Values{}, &chance.Values{}
	for _, makeup := range makeups {
		s := o.newSweep(makeup, modifiers)
		switch {
		case s.fails():
			continue
		case s.start == s.end:
			answers.Add(o.Budget, empty, s.chance)
			continue
		}
		states.Clear(answers.Width + 1)
		states.Add(o.Budget, make([]chance.Value, states.Width), s.chance)
		for i := range s.steps {
			next.Clear(states.Width)
			step(s, i, states, next)
			states, next = next, states
		}
	}
}

func (s *sweep) tiesWithNext(i int) bool {
	return i+1 < len(s.steps) && s.steps[i].batch == s.steps[i+1].batch && s.steps[i].Number == s.steps[i+1].Number
}

func readsLabels(q *Question) bool {
	return slices.ContainsFunc(q.Parts, func(p Part) bool { return p.Word != "" || p.Score == nil && p.Answer == nil })
}

// position packs the progress, and how many kept dice show the current value, in a cell.
func (s *sweep) position(progress, alike int) chance.Value {
	return chance.Value{Number: float64(alike*len(s.placed) + progress)}
}

func (s *sweep) unpack(position chance.Value) (progress, alike int) {
	return int(position.Number) % len(s.placed), int(position.Number) / len(s.placed)
}

// observeStep decides how many dice show the value of a step. A state that fills
// the kept ranks moves to answers.
func (s *sweep) observeStep(i int, in Inquiry, states, next, answers *chance.Values) {
	step, width := &s.steps[i], in.Width()
	folds := in.Asks(func(q *Question) bool { return !q.Adds() && !q.Carried })
	countsAlike := folds && i+1 < len(s.steps) && s.steps[i+1].Number == step.Number
	row, die := make([]chance.Value, width+1), make([]chance.Value, width)
	s.oneDie(in, die, step.Value, step.score, s.batches[step.batch].share)
	if in.Total && s.Labels.Shows(step.Verdict) {
		die[0].Verdict = chance.Joined
	}
	isIdle := !folds && !slices.ContainsFunc(die, func(answer chance.Value) bool { return answer != chance.Value{} })
	for state, p := range states.All() {
		copy(row, state)
		progress, alike := s.unpack(state[width])
		placed := s.placed[progress]
		fewest, chances := s.howMany(progress, step)
		for n := range chances {
			if n < fewest && isIdle && placed+n < s.end {
				continue
			}
			if place := placed + n - 1; n > 0 && place >= s.start {
				if alike++; !isIdle {
					s.joinDice(in, row, row, die)
				}
				if folds {
					s.fold(in, row, step.Number, place, alike)
				}
			}
			if placed+n == s.end {
				answers.Add(s.Budget, row[:width], p*chance.Sum(chances[n:]))
				break
			}
			row[width] = s.position(progress+n*s.strides[step.batch], 0)
			if countsAlike {
				row[width] = s.position(progress+n*s.strides[step.batch], alike)
			}
			if n >= fewest && chances[n] > 0 {
				next.Add(s.Budget, row, p*chances[n])
			}
		}
	}
}

// fold shows a kept die to the questions that take them one after another.
func (s *sweep) fold(in Inquiry, row []chance.Value, value float64, place, alike int) {
	die := query.Ranked{Value: arithmetic.Denoise(value), Below: place - s.start, Above: s.end - 1 - place, Alike: alike}
	if s.descending {
		die.Below, die.Above = die.Above, die.Below
	}
	for i := range in.Questions {
		if q := &in.Questions[i]; !q.Adds() && !q.Carried {
			row[1+i].Number = q.Parts[0].Fold(row[1+i].Number, die, q.Parts[0].Argument)
		}
	}
}
