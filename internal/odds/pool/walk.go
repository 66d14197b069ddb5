package pool

import (
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
	"dicetui/internal/query"
)

// A walk is a sweep of one or two pools at once, from the highest value down, that
// answers its questions once it knows how many dice of each pool show a value. The
// Share of a question says which pool it is about.

// Showing is one value, and the dice of each pool that show it.
type Showing struct {
	Value, Previous    float64     // they end at minus infinity, and start at plus infinity
	Values             chance.Hand // stands for those two and the lower ones
	Lower              []float64
	Count, Above, Size [2]int
}

// Walker is a question with a rule of its own. It starts from the zero value.
type Walker func(sofar chance.Value, dice *Showing) chance.Value

// Beside is Together, for two pools that a walk tells apart.
func (o *Observer) Beside(first, second []Makeup) []Makeup {
	for _, makeup := range second {
		for i := range makeup.batches {
			makeup.batches[i].share = 1
		}
	}
	return o.Together(first, second)
}

// CanWalk reports whether a walk can answer the question about a whole pool.
func (q *Question) CanWalk() bool {
	return !q.Carried && !readsLabels(q) && !q.SeesFirstTerm() && (q.Adds() || q.Parts[0].Fold != nil)
}

// Walk returns the answers about the pools or, given a choice, about the dice that
// it chooses from the first.
func (o *Observer) Walk(makeups []Makeup, choice *Choice, in Inquiry) *chance.Values {
	w := walk{Observer: o, in: in, answers: &chance.Values{Width: in.Width()}}
	if choice != nil {
		w.chosen = choice.counting(o.Budget)
		w.in = in.carrying(func(f *query.Function) bool { return f.Fold == nil || f.FromBelow })
	}
	w.countsChosen = choice != nil && w.in.Asks(func(q *Question) bool { return !q.Adds() && !q.Carried })
	empty := make([]chance.Value, in.Width()+1)
	w.finish(empty, Showing{Value: math.Inf(1)})
	o.eachSweep(makeups, nil, empty[:in.Width()], w.answers, w.step)
	return o.AsAsked(w.answers, in, w.in)
}

type walk struct {
	*Observer
	in           Inquiry
	answers      *chance.Values
	chosen       func(value float64, count [2]int) int // or nil
	countsChosen bool                                  // a fold needs to know how many were chosen above
	die          []chance.Value                        // the answers for one that shows the current value
}

// step places the dice of one batch. The second part of a position has three
// digits: how many of each pool show the current value, and how many were chosen.
func (w *walk) step(s *sweep, i int, states, next *chance.Values) {
	step, width, base := &s.steps[i], w.in.Width(), s.size+1
	dice := Showing{Value: arithmetic.Denoise(step.Number), Previous: math.Inf(1)}
	for j := range s.steps {
		if value := arithmetic.Denoise(s.steps[j].Number); value > dice.Value {
			dice.Previous = value
		} else if value < dice.Value {
			dice.Lower = append(dice.Lower, value)
		}
	}
	for _, b := range s.batches {
		dice.Size[b.share] += b.count
	}
	dice.Values = w.Remember(append([]float64{dice.Value, dice.Previous}, dice.Lower...))
	s.Spend(len(s.steps) * chance.CellCost)
	isLast := i+1+len(dice.Lower) == len(s.steps) // of those with this value
	row, pool := make([]chance.Value, width+1), s.batches[step.batch].share
	w.die = make([]chance.Value, width)
	s.oneDie(w.in, w.die, chance.Value{Number: dice.Value}, dice.Value, 0)
	for state, p := range states.All() {
		progress, digits := s.unpack(state[width])
		showing, chosen := [2]int{digits % base, digits / base % base}, digits/base/base
		dice.Above = [2]int{-showing[0], -showing[1]}
		for b := range s.batches {
			dice.Above[s.batches[b].share] += s.placedOf(progress, b)
		}
		fewest, chances := s.howMany(progress, step)
		for n := fewest; n < len(chances); n++ {
			copy(row, state)
			dice.Count = showing
			dice.Count[pool] += n
			done, digits := s.placed[progress]+n == s.end, (chosen*base+dice.Count[1])*base+dice.Count[0]
			if done || isLast {
				digits = w.show(row, &dice, chosen) * base * base
			}
			if row[width] = s.position(progress+n*s.strides[step.batch], digits); done {
				w.finish(row, dice)
				w.answers.Add(s.Budget, row[:width], p*chances[n])
			} else {
				next.Add(s.Budget, row, p*chances[n])
			}
		}
	}
}

// show answers for the dice of one value, and returns how many are chosen so far.
func (w *walk) show(row []chance.Value, dice *Showing, chosen int) int {
	count, above := dice.Count, dice.Above
	if w.chosen != nil {
		count[0], above[0] = w.chosen(dice.Value, count), chosen
		row[0].Number = arithmetic.Denoise(row[0].Number + float64(count[0])*w.die[0].Number)
	}
	for i := range w.in.Questions {
		q, answer := &w.in.Questions[i], &row[1+i]
		w.Spend(chance.CallCost * (1 + count[q.Share]))
		if q.Walker != nil {
			*answer = (*q.Walker)(*answer, dice)
			continue
		}
		for k := range count[q.Share] {
			switch place := above[q.Share] + k; {
			case q.Carried:
				*answer = w.joinHands(q, *answer, w.die[1+i])
			case q.Adds():
				*answer = added(*answer, w.die[1+i])
			default:
				die := query.Ranked{Value: dice.Value, Above: place, Below: dice.Size[q.Share] - 1 - place, Alike: k + 1}
				answer.Number = q.Parts[0].Fold(answer.Number, die, q.Parts[0].Argument)
			}
		}
	}
	if !w.countsChosen {
		return 0
	}
	return chosen + count[0]
}

// finish tells the walkers that no dice are left.
func (w *walk) finish(row []chance.Value, last Showing) {
	end := Showing{Value: math.Inf(-1), Previous: last.Value, Values: -1 - last.Values, Above: last.Size, Size: last.Size}
	for i, q := range w.in.Questions {
		if q.Walker != nil {
			row[1+i] = (*q.Walker)(row[1+i], &end)
		}
	}
}

// AboutChosen returns a walker for a question about the dice that are chosen from one
// pool of a walk, against the other. Its hand is how many were chosen so far.
func (o *Observer) AboutChosen(q Question, choice Choice, from, against int) Walker {
	counting := choice.counting(o.Budget)
	return func(sofar chance.Value, dice *Showing) chance.Value {
		if math.IsInf(dice.Value, -1) {
			return chance.Value{Number: sofar.Number}
		}
		for k := range counting(dice.Value, [2]int{dice.Count[from], dice.Count[against]}) {
			if q.Adds() {
				sofar = added(sofar, o.tally(&q, chance.Value{Number: dice.Value}))
				continue
			}
			die := query.Ranked{Value: dice.Value, Above: int(sofar.Hand), Alike: k + 1}
			sofar = chance.Value{Number: q.Parts[0].Fold(sofar.Number, die, q.Parts[0].Argument), Hand: sofar.Hand + 1}
		}
		return sofar
	}
}

// Remember returns a hand that stands for a list of numbers, and Recall undoes that.
func (o *Observer) Remember(numbers []float64) chance.Hand {
	o.dice = o.dice[:0]
	for _, number := range numbers {
		o.dice = append(o.dice, chance.Value{Number: number})
	}
	return o.hand(o.dice)
}

// Recall returns the numbers that a hand stands for.
func (o *Observer) Recall(hand chance.Hand) []float64 { return slices.Clone(o.numbersIn(hand)) }
