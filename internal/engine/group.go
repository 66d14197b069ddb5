package engine

import (
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
)

// rollGroup draws the dice of a group, and applies its keep, drop and sort.
func (r *Roller) rollGroup(n *node, group *syntax.Group) {
	r.rollOperands(n, group.SubRolls...)
	selects := group.Modifiers.Selects()
	sort := group.Modifiers.Find(syntax.Sort)
	if !selects && sort == nil {
		return
	}
	if selects && group.RanksDice() {
		r.selectDice(&n.parts[0], group)
	}
	for i := range n.parts {
		r.evaluate(&n.parts[i])
	}
	if selects && !group.RanksDice() {
		selectRanks(group.Modifiers, len(n.parts),
			func(i int) float64 { return arithmetic.Denoise(n.parts[i].value) },
			func(i int) { n.parts[i].flags |= DroppedHere })
	}
	if sort != nil {
		n.sortEachTerm(sort)
		slices.SortStableFunc(n.parts, func(a, b node) int {
			return Order(sort, arithmetic.Denoise(a.value), arithmetic.Denoise(b.value))
		})
	}
}

// selectDice ranks together all the dice of a sub-roll that still count.
func (r *Roller) selectDice(subRoll *node, group *syntax.Group) {
	counting := r.countingDice(subRoll)
	selectRanks(group.Modifiers, len(counting),
		func(i int) float64 { return counting[i].Value },
		func(i int) { counting[i].Flags |= DroppedByGroup })
	r.warn(AllDroppedWarning(group, group.Modifiers, len(counting)))
}

func addSubRolls(subRolls []node, modifiers syntax.Modifiers) (sum float64, err error) {
	for i := range subRolls {
		subRoll := &subRolls[i]
		score, flags := Score(modifiers, subRoll.value)
		// An outer group may have changed the total since it was last tested.
		subRoll.flags = subRoll.flags&DroppedHere | flags
		if !subRoll.flags.Has(DroppedHere) {
			sum += score
		}
	}
	return arithmetic.Finite(sum)
}

func (n *node) sortEachTerm(sort *syntax.Modifier) {
	sortDice(n.dice, sort)
	for i := range n.parts {
		n.parts[i].sortEachTerm(sort)
	}
}
