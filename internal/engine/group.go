package engine

import (
	"slices"

	"dicetui/internal/parser"
)

// arrangeGroup applies keep, drop and sort to a group whose dice are drawn.
func (r *Roller) arrangeGroup(node *Node, group *parser.Group) error {
	selects, sort := group.Modifiers.Selects(), group.Modifiers.Find(parser.Sort)
	if !selects && sort == nil {
		return nil
	}
	if selects && len(node.Parts) == 1 {
		r.selectDice(&node.Parts[0], group)
	}
	for i := range node.Parts {
		if err := node.Parts[i].evaluate(); err != nil {
			return err
		}
	}
	if selects && len(node.Parts) > 1 {
		r.selectSubRolls(node.Parts, group)
	}
	if sort != nil {
		node.sortEachTerm(sort)
		slices.SortStableFunc(node.Parts, func(a, b Node) int { return order(sort, Denoise(a.Value), Denoise(b.Value)) })
	}
	return nil
}

// selectDice ranks together all the dice of a sub-roll that still count.
func (r *Roller) selectDice(subRoll *Node, group *parser.Group) {
	counting := subRoll.appendCounting(nil)
	selectRanks(group.Modifiers, len(counting),
		func(i int) float64 { return counting[i].Value },
		func(i int) { counting[i].Flags |= droppedByGroup })
	r.warnIfAllDropped(group, group.Modifiers, len(counting))
}

func (r *Roller) selectSubRolls(subRolls []Node, group *parser.Group) {
	selectRanks(group.Modifiers, len(subRolls),
		func(i int) float64 { return Denoise(subRolls[i].Value) },
		func(i int) { subRolls[i].Flags |= droppedHere })
	r.warnIfAllDropped(group, group.Modifiers, len(subRolls))
}

// appendCounting appends the dice under n that add to its value: none that is
// dropped, and none that only decided a count or sides.
func (n *Node) appendCounting(counting []*Die) []*Die {
	for i := range n.Dice {
		if !n.Dice[i].Flags.Has(Dropped) {
			counting = append(counting, &n.Dice[i])
		}
	}
	for i := range n.Parts {
		if n.Dice == nil && !n.Parts[i].Flags.Has(droppedHere) {
			counting = n.Parts[i].appendCounting(counting)
		}
	}
	return counting
}

func (n *Node) sortEachTerm(sort *parser.Modifier) {
	sortDice(n.Dice, sort)
	for i := range n.Parts {
		n.Parts[i].sortEachTerm(sort)
	}
}
