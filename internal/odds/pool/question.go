// Package pool finds the joint distribution of the answers to questions about
// dice. It knows the dice and their modifiers, and nothing of formulas.
//
// The general method is the sweep, which takes the values in order and decides
// how many dice show each. Answers that add up over independent dice are found
// more quickly die by die, and a single such number by convolution.
package pool

import (
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// Observer holds what the pools of one roll share.
type Observer struct {
	*chance.Budget
	Labels    Labels
	Cutoff    float64 // the chance below which explosions are followed no further
	Truncated bool    // one was cut off
	hands
}

// Labels tells what the verdicts on faces say.
type Labels interface {
	Shows(chance.Verdict) bool
	Words(chance.Verdict) string
}

// Inquiry is all that is asked of one roll. A row of answers has the total, which
// is 0 unless it is asked, and then a column for each question. The row of zeros
// is that of no dice.
type Inquiry struct {
	Total     bool
	Questions []Question
}

// Width returns the width of a row of answers.
func (in Inquiry) Width() int { return 1 + len(in.Questions) }

// Question is one thing that is asked about dice. The zero Question asks nothing.
type Question struct {
	Parts   []Part   // several only if they all have a Score, and are added up
	Share   int      // without Parts, it asks what the batches of that share add to their total
	Tracker *Tracker // instead of Parts, in a tandem

	// Carried is set if the answer is a hand, which other dice can still join: those
	// that may matter to the function. Read turns it into a number.
	Carried bool
}

// Part is a function and its argument.
type Part struct {
	*query.Function
	query.Argument
	Sign float64
}

// Asking returns the question for a function.
func Asking(function *query.Function, argument query.Argument) Question {
	return Question{Parts: []Part{{function, argument, 1}}}
}

// AllDice asks for the hand itself.
func AllDice() Question {
	return Question{Parts: []Part{{Function: &query.Function{}}}, Carried: true}
}

// Equals reports whether two questions have the same answers.
func (q *Question) Equals(other Question) bool {
	return q.Carried == other.Carried && q.Share == other.Share && q.Tracker == other.Tracker && slices.Equal(q.Parts, other.Parts)
}

// Adds reports whether the answer is a sum over the dice.
func (q *Question) Adds() bool { return len(q.Parts) == 0 || q.Parts[0].Score != nil }

// SeesFirstTerm reports whether the order of the terms matters.
func (q *Question) SeesFirstTerm() bool { return len(q.Parts) > 0 && q.Parts[0].FirstTerm }

// PassesOver reports whether the question is about other dice than those of a shape.
func (q *Question) PassesOver(shape syntax.Shape) bool {
	return q.SeesFirstTerm() && q.Parts[0].Sides != 0 && shape != syntax.Numbered(q.Parts[0].Sides)
}

// NeedsSweep reports whether a hand that is carried would be long.
func (q *Question) NeedsSweep() bool {
	if q.Adds() {
		return false
	}
	const short = 2
	part := q.Parts[0]
	return part.Trim == nil || len(part.Trim([]float64{1, 1, 2, 2, 3, 3}, part.Argument)) > short
}

// Asks reports whether any question is such a one.
func (in Inquiry) Asks(such func(*Question) bool) bool {
	for i := range in.Questions {
		if such(&in.Questions[i]) {
			return true
		}
	}
	return false
}

// Carrying returns what to ask of each part of a pool, so that their answers can be joined.
func (in Inquiry) Carrying() Inquiry {
	return in.carrying(func(*query.Function) bool { return true })
}

func (in Inquiry) carrying(which func(*query.Function) bool) Inquiry {
	in.Questions = slices.Clone(in.Questions)
	for i, q := range in.Questions {
		in.Questions[i].Carried = q.Carried || !q.Adds() && which(q.Parts[0].Function)
	}
	return in
}

// AsAsked turns the answers to inner into those to in, which may want less.
func (o *Observer) AsAsked(answers *chance.Values, in, inner Inquiry) *chance.Values {
	same := func(a, b Question) bool { return a.Carried == b.Carried }
	if in.Total == inner.Total && slices.EqualFunc(in.Questions, inner.Questions, same) {
		return answers
	}
	return answers.Mapped(o.Budget, in.Width(), func(row []chance.Value) bool {
		if !in.Total {
			row[0] = chance.Value{}
		}
		for i, q := range in.Questions {
			if !same(q, inner.Questions[i]) {
				row[1+i] = o.Read(&inner.Questions[i], row[1+i])
			}
		}
		return true
	})
}

// Read returns an answer as the number that its function gives.
func (o *Observer) Read(q *Question, answer chance.Value) chance.Value {
	if q.Carried {
		part := q.Parts[0]
		answer.Number = part.Answer(o.numbersIn(answer.Hand), part.Argument)
	}
	return chance.Value{Number: answer.Number}
}

// oneDie sets row to the answers for a die that adds score to a share of its total.
func (o *Observer) oneDie(in Inquiry, row []chance.Value, die chance.Value, score float64, share int) {
	clear(row)
	if in.Total && share == 0 {
		row[0].Number = score
	}
	for i := range in.Questions {
		switch q, answer := &in.Questions[i], &row[1+i]; {
		case q.Parts == nil && q.Share != 0 && q.Share == share:
			answer.Number = score
		case q.Carried:
			die := chance.Value{Number: arithmetic.Denoise(die.Number), Verdict: die.Verdict}
			answer.Hand = o.trimmedHand(q, []chance.Value{die})
		case q.Adds():
			*answer = o.tally(q, die)
		}
	}
}

// answersFor sets row to the answers for dice that are known, and ascending.
func (o *Observer) answersFor(in Inquiry, row, dice []chance.Value, scoring syntax.Modifiers) {
	o.Spend(chance.CallCost * len(dice) * in.Width())
	clear(row)
	for _, die := range dice {
		if in.Total {
			row[0] = added(row[0], chance.Value{Number: Score(scoring, die.Number)})
		}
	}
	for i := range in.Questions {
		q, answer := &in.Questions[i], &row[1+i]
		switch {
		case q.Carried:
			answer.Hand = o.trimmedHand(q, dice)
		case !q.Adds():
			answer.Number = q.Parts[0].Answer(o.numbersOf(dice), q.Parts[0].Argument)
		default:
			for _, die := range dice {
				*answer = added(*answer, o.tally(q, die))
			}
		}
	}
}

func (o *Observer) tally(q *Question, die chance.Value) chance.Value {
	if q.SeesFirstTerm() {
		return chance.Value{Number: o.score(q, die), Hand: chance.SomeDice}
	}
	return chance.Value{Number: o.score(q, die)}
}

func (o *Observer) score(q *Question, die chance.Value) (score float64) {
	for _, part := range q.Parts {
		seen := query.Die{Value: die.Number}
		if part.Word != "" {
			seen.Label = o.Labels.Words(die.Verdict)
		}
		score += part.Sign * part.Score(seen, part.Argument)
	}
	return score
}

// joinDice sets row to the answers for two sets of dice of the same term.
func (o *Observer) joinDice(in Inquiry, row, x, y []chance.Value) {
	row[0] = added(x[0], y[0])
	o.join(in, row, x, y, false)
}

func (o *Observer) join(in Inquiry, row, x, y []chance.Value, ofTerms bool) {
	for i := 1; i <= len(in.Questions); i++ {
		switch sum := x[i].Number + y[i].Number; {
		case x[i].Hand|y[i].Hand == 0 && sum == math.Trunc(sum): // by far the most usual
			row[i] = chance.Value{Number: sum}
		case ofTerms || in.Questions[i-1].Carried:
			row[i] = o.Join(&in.Questions[i-1], x[i], y[i])
		default:
			row[i] = added(x[i], y[i])
		}
	}
}

func added(x, y chance.Value) chance.Value {
	return chance.Value{Number: arithmetic.Denoise(x.Number + y.Number), Verdict: max(x.Verdict, y.Verdict), Hand: max(x.Hand, y.Hand)}
}

// Join returns the answer for an earlier and a later term together.
func (o *Observer) Join(q *Question, earlier, later chance.Value) chance.Value {
	switch {
	case q.Carried:
		return o.joinHands(q, earlier, later)
	case earlier.Hand == chance.SomeDice:
		return earlier
	}
	return added(earlier, later)
}

// JoinTerms does so for all the questions, and leaves the total of row alone.
func (o *Observer) JoinTerms(in Inquiry, row, earlier, later []chance.Value) {
	o.join(in, row, earlier, later, true)
}
