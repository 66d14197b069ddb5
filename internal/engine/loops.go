package engine

import (
	"fmt"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// ErrEndless is the cause of the error for a loop whose condition is never met.
var ErrEndless = fmt.Errorf("this loop has not ended after %s rounds", text.Grouped(MaxRounds))

// rollRepeat gives n a part for each start, one for each round, and the result. The
// parts of a round are its bindings, and then the sides of its relations.
func (r *Roller) rollRepeat(n *node, loop *syntax.Repeat) {
	r.refuseConstant()
	carried := make([]float64, len(loop.Carried))
	for i, carry := range loop.Carried {
		carried[i] = r.addPart(n, carry.Start.Value).value
	}
	for number, ended := 1, false; !ended; number++ {
		if number > MaxRounds {
			r.check(ErrEndless)
		}
		r.bindNumber(loop.Rounds, float64(number))
		for i, carry := range loop.Carried {
			r.bindNumber(carry.Start, carried[i])
		}
		ended = r.rollRound(n, loop, number)
		for i, carry := range loop.Carried {
			carried[i] = r.bindings[carry.Next].value
		}
	}
	r.choose(n, loop.Result)
}

// roundSize is what a round counts for towards the limits, beside its terms.
const roundSize = 10

func (r *Roller) rollRound(n *node, loop *syntax.Repeat, number int) (ended bool) {
	r.nodes += roundSize
	r.spend(roundSize)
	round := node{parts: r.tree.Take(len(loop.Bindings) + 2)[:0]}
	r.turns = append(r.turns, float64(number))
	for _, binding := range loop.Bindings {
		r.bind(&round, binding)
	}
	ended = r.test(&round, loop.Until, false)
	r.turns = r.turns[:len(r.turns)-1]
	round.drew = anyDrew(round.parts)
	n.parts = append(n.parts, round)
	return ended
}

// refuseConstant is for what counts as depending on a die, though it may draw none.
func (r *Roller) refuseConstant() {
	if r.Source == nil {
		r.check(ErrRolled)
	}
}

func (r *Roller) bindNumber(binding *syntax.Binding, value float64) {
	r.setBinding(binding, r.tree.New(node{value: value}))
}

// rollFor gives n a part for each argument. The parts of that are what its name
// goes over, and then its items.
func (r *Roller) rollFor(n *node, call *syntax.For) {
	r.refuseConstant()
	n.parts = r.tree.Take(len(call.Arguments))
	var totals []float64
	for i, each := range call.Arguments {
		argument := &n.parts[i]
		if each.Binding == nil {
			totals = append(totals, r.addPart(argument, each.Body).value)
			continue
		}
		for _, value := range r.valuesFor(argument, each) {
			r.nodes++
			r.bindNumber(each.Binding, value)
			totals = append(totals, r.inTurn(value, argument, each.Body).value)
		}
	}
	if call.Function != nil && len(totals) > 0 {
		n.value = r.must(call.Function.Apply(totals))
		return
	}
	for _, total := range totals {
		n.value = r.must(arithmetic.Finite(n.value + total))
	}
}

func (r *Roller) valuesFor(argument *node, each syntax.Each) []float64 {
	over := r.addPart(argument, each.Over)
	if each.To == nil {
		return slices.Compact(ascending(r.countingDice(over)))
	}
	values, err := ValuesBetween(over.value, r.addPart(argument, each.To).value)
	r.checkAt(&syntax.Parens{Span: syntax.Span{Start: each.Over.Where().Start, End: each.To.Where().End}}, err)
	return values
}
