package engine

import (
	"cmp"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// eachCounting visits the dice that add to the value of n, each with its term:
// none that is dropped, and none that is hidden inside a choice, a query or a
// count.
func (r *Roller) eachCounting(n *node, visit func(term *node, die *Die)) {
	r.spend(1 + len(n.dice))
	if n.bound != nil {
		r.eachCounting(n.bound, visit)
		return
	}
	if syntax.Chooses(n.expr) {
		r.eachCounting(&n.parts[0], func(_ *node, die *Die) { visit(n, die) })
	}
	for i := range n.dice {
		if !n.dice[i].Flags.Has(Dropped) {
			visit(n, &n.dice[i])
		}
	}
	operands := n.operands()
	for i := range operands {
		if !operands[i].flags.Has(DroppedHere) {
			r.eachCounting(&operands[i], visit)
		}
	}
}

func (r *Roller) rollQuery(n *node, expr *syntax.Query) {
	if of := r.addPart(n, expr.Of); syntax.Chooses(expr) {
		r.copyBoundDice(of)
	}
	operand := r.tree.New(node{})
	if expr.Operand != nil {
		operand = r.addPart(n, expr.Operand)
	}
	argument, err := ArgumentOf(expr, operand.value)
	r.check(err)
	if syntax.Chooses(expr) {
		r.chooseDice(n, expr.Function, operand, argument)
	} else {
		r.answer(n, expr.Function, argument)
	}
}

func (r *Roller) answer(n *node, function *query.Function, argument query.Argument) {
	var values []float64
	var seen []*Die
	r.eachCounting(r.seenBy(function, argument.Sides, &n.parts[0]), func(term *node, die *Die) {
		die.Flags |= flagsOfTest(argument.Test, term.shape, die.Value)
		switch {
		case function.Score == nil:
			values = append(values, arithmetic.Denoise(die.Value))
			seen = append(seen, die)
		case argument.Word != "" && die.Past != nil:
			r.spend(len(die.Label))
			n.value += function.Score(query.Die{Value: die.Value, Label: die.Label}, argument)
		default:
			n.value += function.Score(query.Die{Value: die.Value}, argument)
		}
	})
	if function.Score == nil {
		slices.Sort(values)
		n.value = function.Answer(values, argument)
	}
	for i := 0; function.Place != nil && i < len(seen); i++ {
		if arithmetic.Denoise(seen[i].Value) == n.value {
			seen[i].Flags |= Counted
		}
	}
	n.value = r.must(arithmetic.Finite(n.value))
}

// flagsOfTest returns what a die earns from the test of a count, if there is one.
func flagsOfTest(test query.Test, shape syntax.Shape, value float64) Flags {
	switch {
	case test == nil:
		return 0
	case !test.Matches(arithmetic.Denoise(value)):
		return Tested
	case shape.IsNumbered() && test == syntax.Compare{Comparison: syntax.Equal, Value: 1}:
		return Tested | Counted | Bane
	}
	return Tested | Counted
}

// seenBy returns the part of a sum that a function looks at.
func (r *Roller) seenBy(function *query.Function, sides int64, sum *node) (first *node) {
	if !function.FirstTerm {
		return sum
	}
	r.eachCounting(sum, func(term *node, _ *Die) {
		if sides == 0 || syntax.Is[*syntax.Dice](term.expr) && term.shape == syntax.Numbered(sides) {
			first = cmp.Or(first, term)
		}
	})
	if first == nil {
		return &node{}
	}
	return first
}
