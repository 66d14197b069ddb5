package resolve

import (
	"fmt"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/text"
)

const mostWarnings = 20

// addWarnings adds to a resolved roll the warnings that hold whatever its dice
// show, before those about how it was written.
func addWarnings(roll *parser.Roll) {
	var warnings []string
	warn := func(more ...string) { warnings = appendNew(warnings, mostWarnings, more...) }
	ofVerdict := func(warning string) {
		if roll.Counter == nil { // which plainly takes the total
			warn(warning)
		}
	}
	parser.Walk(roll.Expr, func(expr parser.Expr) bool {
		switch term := expr.(type) {
		case *parser.Dice:
			if len(term.Modifiers) > 0 {
				warn(allDropped(term, term.Modifiers), rerollBeforeExplosion(term))
				warn(unmetPoints(term)...)
			}
			warn(rolledSides(term))
			return term.CountFrom != nil || term.SidesFrom != nil
		case *parser.Group:
			warn(allDropped(term, term.Modifiers))
		case *parser.Table:
			warn(term.Warnings...)
		case *parser.Binary:
			ofVerdict(addedToVerdict(term))
		case *parser.Cases:
			warn(zerosWithoutD100(term))
		case *parser.Check:
			ofVerdict(checkedVerdict(term.Relation))
			if roll.Counter != nil && roll.Counter.Operation != ledger.Set {
				warn(fmt.Sprintf("@%s changes by the total, even on a failure; for damage on a hit, write %s then d8", roll.Counter.Name, spelled(term)))
			}
		case *parser.If:
			if term.Versus {
				ofVerdict(checkedVerdict(term.Condition[0][0]))
			}
		}
		return true
	})
	warn(roll.Warnings...)
	roll.Warnings = warnings
}

// allDropped warns if keep and drop leave nothing of dice or of a group.
func allDropped(term parser.Expr, modifiers parser.Modifiers) string {
	if !modifiers.Selects() {
		return ""
	}
	if size, known := rankedCount(term); known {
		return engine.AllDroppedWarning(term, modifiers, size)
	}
	return ""
}

// rankedCount returns how many things a term ranks: its dice, its sub-rolls, or
// the dice of its only one.
func rankedCount(term parser.Expr) (size int, known bool) {
	group, isGroup := term.(*parser.Group)
	switch {
	case !isGroup:
		return poolSize(term.(*parser.Dice))
	case group.RanksDice():
		return diceKept(group.SubRolls[0])
	}
	return len(group.SubRolls), true
}

// poolSize returns how many dice a term has, if that is always the same.
func poolSize(term *parser.Dice) (size int, known bool) {
	if explode := term.Modifiers.Find(parser.Explode); explode != nil && !explode.Compound {
		return 0, false
	}
	if term.CountFrom == nil {
		return term.Count, true
	}
	count, known := writtenOut(term.CountFrom)
	size, err := engine.ComputedCount(count)
	return size, known && err == nil
}

// diceKept returns how many dice count in a sum, if that is always the same.
func diceKept(sum parser.Expr) (size int, known bool) {
	switch sum := sum.(type) {
	case *parser.Dice:
		size, known = poolSize(sum)
		low, high := engine.KeptRanks(sum.Modifiers, size)
		return high - low, known
	case *parser.Group, *parser.ResultDice, *parser.Draw:
		return 0, false
	}
	for _, operand := range parser.Operands(sum) {
		kept, known := diceKept(operand)
		if !known {
			return 0, false
		}
		size += kept
	}
	return size, true
}

// writtenOut returns the value of arithmetic on numbers. One that needs a name
// does not count, since a definition may well guard against its odd values.
func writtenOut(expr parser.Expr) (value float64, known bool) {
	known = true
	parser.Walk(expr, func(node parser.Expr) bool {
		switch node.(type) {
		case *parser.Number, *parser.Parens, *parser.Negation, *parser.Binary, *parser.Call:
		default:
			known = false
		}
		return known
	})
	if !known {
		return 0, false
	}
	value, err := engine.Constant(expr)
	return value, err == nil
}

// unmetPoints checks each compare point against the values that reach it.
func unmetPoints(term *parser.Dice) (warnings []string) {
	shape := term.Shape
	if term.SidesFrom != nil {
		sides, known := writtenOut(term.SidesFrom)
		computed, err := engine.ComputedShape(term.Modifiers, sides)
		if !known || err != nil {
			return nil
		}
		shape = computed
	}
	for _, modifier := range term.Modifiers {
		if !modifier.Point.IsSet() {
			continue
		}
		earlier := term.Modifiers[:slices.IndexFunc(term.Modifiers, func(m parser.Modifier) bool { return m.Kind == modifier.Kind })]
		switch {
		case engine.CanMeet(modifier.Point, earlier, shape):
		case modifier.Kind == parser.Target:
			warnings = append(warnings, engine.TargetWarning(term, shape))
		default:
			warnings = append(warnings, unmetPoint(term, modifier, shape))
		}
	}
	return warnings
}

func unmetPoint(term *parser.Dice, modifier parser.Modifier, shape parser.Shape) string {
	warning := fmt.Sprintf("in %s, %s does nothing, because no %s shows %s", text.Shorten(term.String(), 40), modifier, shape, modifier.Point)
	if modifier.Kind == parser.Explode && modifier.Compound && modifier.Point.Comparison != parser.Equal {
		point := modifier.Point
		modifier.Point = parser.Compare{}
		warning += fmt.Sprintf("; to count successes, put the point first: %s%s", point, modifier)
	}
	return warning
}
