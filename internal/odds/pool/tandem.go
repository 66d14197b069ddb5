package pool

import (
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
	"dicetui/internal/query"
)

// A tandem is a sweep of one or two pools at once, from the highest value down, that
// answers its questions once it knows how many dice of each pool show a value. The
// Share of a question says which pool it is about.

// Showing is one value, and the dice of each pool that show it.
type Showing struct {
	Value, Previous    float64     // they end at minus infinity, and start at plus infinity
	Lower              chance.Hand // the values that are still to come
	Count, Above, Size [2]int
}

// IsFirst reports whether no value has come before.
func (s *Showing) IsFirst() bool { return math.IsInf(s.Previous, 1) }

// Tracker is a question with a rule of its own.
type Tracker struct {
	step func(sofar chance.Value, dice *Showing) chance.Value
}

// NewTracker returns one that takes a state from its zero value through each Showing, and
// then answers from it. Until then its column has the number of the state.
func NewTracker[State comparable](b *chance.Budget, step func(State, *Showing) State, answer func(State) chance.Value) *Tracker {
	const stateSize = 80
	states, numbers := make([]State, 1), map[State]int{*new(State): 0}
	return &Tracker{func(sofar chance.Value, dice *Showing) chance.Value {
		state := step(states[int(sofar.Number)], dice)
		if math.IsInf(dice.Value, -1) {
			return answer(state)
		}
		number, isKnown := numbers[state]
		if !isKnown {
			b.Keep(stateSize)
			number = len(states)
			states, numbers[state] = append(states, state), number
		}
		return chance.Value{Number: float64(number)}
	}}
}

// Beside is Together, for two pools that a tandem tells apart.
func (o *Observer) Beside(first, second []Makeup) []Makeup {
	for _, makeup := range second {
		for i := range makeup.batches {
			makeup.batches[i].share = 1
		}
	}
	return o.Together(first, second)
}

// SuitsTandem reports whether a tandem can answer the question about a whole pool.
func (q *Question) SuitsTandem() bool {
	return !q.Carried && !readsLabels(q) && !q.SeesFirstTerm() && (q.Adds() || q.Parts[0].Fold != nil)
}

// InTandem returns the answers about the pools or, given a choice, about the dice that
// it chooses from the first.
func (o *Observer) InTandem(makeups []Makeup, choice *Choice, in Inquiry) *chance.Values {
	t := tandem{Observer: o, in: in, answers: &chance.Values{Width: in.Width()}}
	if choice != nil {
		t.chosen = choice.counting(o.Budget)
		t.in = in.carrying(func(f *query.Function) bool { return f.Fold == nil || f.FromBelow })
	}
	t.countsChosen = choice != nil && t.in.Asks(func(q *Question) bool { return !q.Adds() && !q.Carried })
	empty := make([]chance.Value, in.Width()+1)
	t.finish(empty, Showing{Value: math.Inf(1)})
	o.eachSweep(makeups, nil, empty[:in.Width()], t.answers, t.step)
	return o.AsAsked(t.answers, in, t.in)
}

type tandem struct {
	*Observer
	in           Inquiry
	answers      *chance.Values
	chosen       func(value float64, count [2]int) int // or nil
	countsChosen bool                                  // a fold needs to know how many were chosen above
	die          []chance.Value                        // the answers for one that shows the current value
}

// step places the dice of one batch. The second part of a position has three
// digits: how many of each pool show the current value, and how many were chosen.
func (t *tandem) step(s *sweep, i int, states, next *chance.Values) {
	step, width, base := &s.steps[i], t.in.Width(), s.size+1
	dice := Showing{Value: arithmetic.Denoise(step.Number), Previous: math.Inf(1)}
	var lower []float64
	for j := range s.steps {
		if value := arithmetic.Denoise(s.steps[j].Number); value > dice.Value {
			dice.Previous = value
		} else if value < dice.Value {
			lower = append(lower, value)
		}
	}
	for _, b := range s.batches {
		dice.Size[b.share] += b.count
	}
	dice.Lower = t.Remember(lower)
	s.Spend(len(s.steps) * chance.CellCost)
	isLast := i+1+len(lower) == len(s.steps) // of those with this value
	row, pool := make([]chance.Value, width+1), s.batches[step.batch].share
	t.die = make([]chance.Value, width)
	s.oneDie(t.in, t.die, chance.Value{Number: dice.Value}, dice.Value, 0)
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
				digits = t.show(row, &dice, chosen) * base * base
			}
			if row[width] = s.position(progress+n*s.strides[step.batch], digits); done {
				t.finish(row, dice)
				t.answers.Add(s.Budget, row[:width], p*chances[n])
			} else {
				next.Add(s.Budget, row, p*chances[n])
			}
		}
	}
}

// show answers for the dice of one value, and returns how many are chosen so far.
func (t *tandem) show(row []chance.Value, dice *Showing, chosen int) int {
	count, above := dice.Count, dice.Above
	if t.chosen != nil {
		count[0], above[0] = t.chosen(dice.Value, count), chosen
		row[0].Number = arithmetic.Denoise(row[0].Number + float64(count[0])*t.die[0].Number)
	}
	for i := range t.in.Questions {
		q, answer := &t.in.Questions[i], &row[1+i]
		t.Spend(chance.CallCost * (1 + count[q.Share]))
		if q.Tracker != nil {
			*answer = q.Tracker.step(*answer, dice)
			continue
		}
		for k := range count[q.Share] {
			switch place := above[q.Share] + k; {
			case q.Carried:
				*answer = t.joinHands(q, *answer, t.die[1+i])
			case q.Adds():
				*answer = added(*answer, t.die[1+i])
			default:
				die := query.Ranked{Value: dice.Value, Above: place, Below: dice.Size[q.Share] - 1 - place, Alike: k + 1}
				answer.Number = q.Parts[0].Fold(answer.Number, die, q.Parts[0].Argument)
			}
		}
	}
	if !t.countsChosen {
		return 0
	}
	return chosen + count[0]
}

// finish tells the trackers that no dice are left.
func (t *tandem) finish(row []chance.Value, last Showing) {
	end := Showing{Value: math.Inf(-1), Previous: last.Value, Above: last.Size, Size: last.Size}
	for i, q := range t.in.Questions {
		if q.Tracker != nil {
			row[1+i] = q.Tracker.step(row[1+i], &end)
		}
	}
}

// AboutChosen returns a tracker for a question about the dice that are chosen from one
// pool of a tandem, against the other.
func (o *Observer) AboutChosen(q Question, choice Choice, from, against int) *Tracker {
	type state struct {
		answer float64
		chosen int // so far, if a fold needs to know
	}
	counting := choice.counting(o.Budget)
	return NewTracker(o.Budget, func(s state, dice *Showing) state {
		for k := range counting(dice.Value, [2]int{dice.Count[from], dice.Count[against]}) {
			if q.Adds() {
				s.answer = arithmetic.Denoise(s.answer + o.score(&q, chance.Value{Number: dice.Value}))
				continue
			}
			die := query.Ranked{Value: dice.Value, Above: s.chosen, Alike: k + 1}
			s = state{q.Parts[0].Fold(s.answer, die, q.Parts[0].Argument), s.chosen + 1}
		}
		return s
	}, func(s state) chance.Value { return chance.Value{Number: s.answer} })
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
