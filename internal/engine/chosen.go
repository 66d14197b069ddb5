package engine

import (
	"cmp"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
)

// chooseDice drops the dice that are not chosen, so that eachCounting finds the rest.
func (r *Roller) chooseDice(n *node, function *query.Function, operand *node, argument query.Argument) {
	var others []float64
	if function.Takes == query.OtherDice {
		others = ascending(r.countingDice(operand))
	}
	dice := r.countingDice(&n.parts[0])
	for i, isChosen := range function.Choose(ascending(dice), others, argument) {
		if isChosen {
			n.value = r.must(arithmetic.Finite(n.value + dice[i].Value))
		} else {
			dice[i].Flags |= DroppedByGroup
		}
	}
}

// copyBoundDice gives each bound name in a sum dice of its own, which can be
// dropped while the name stays as it was.
func (r *Roller) copyBoundDice(n *node) {
	if n.bound != nil {
		copied := r.tree.New(node{value: n.bound.value, drew: n.bound.drew})
		for _, die := range r.countingDice(n) {
			copied.dice = append(copied.dice, *die)
		}
		n.bound = copied
		r.nodes += len(copied.dice) // like terms, they stay in memory
	}
	operands := n.operands()
	for i := range operands {
		r.copyBoundDice(&operands[i])
	}
}

func (r *Roller) countingDice(n *node) (dice []*Die) {
	r.eachCounting(n, func(_ *node, die *Die) { dice = append(dice, die) })
	return dice
}

// ascending sorts dice, the earlier of equal ones first, and returns their values.
func ascending(dice []*Die) []float64 {
	slices.SortStableFunc(dice, func(a, b *Die) int { return cmp.Compare(arithmetic.Denoise(a.Value), arithmetic.Denoise(b.Value)) })
	values := make([]float64, len(dice))
	for i, die := range dice {
		values[i] = arithmetic.Denoise(die.Value)
	}
	return values
}
