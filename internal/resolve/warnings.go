package resolve

import (
	"fmt"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/ledger"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

const mostWarnings = 20

// addWarnings adds to a resolved roll the warnings that hold whatever its dice
// show, before those about how it was written.
func addWarnings(roll *syntax.Roll) {
	var warnings []string
	warn := func(more ...string) { warnings = appendNew(warnings, mostWarnings, more...) }
	ofVerdict := func(warning string) {
		if roll.Counter == nil { // which plainly takes the total
			warn(warning)
		}
	}
	syntax.Walk(roll.Expr, func(expr syntax.Expr) bool {
		switch term := expr.(type) {
		case *syntax.Dice:
			if len(term.Modifiers) > 0 {
				warn(allDropped(term, term.Modifiers), rerollBeforeExplosion(term))
				warn(unmetPoints(term)...)
			}
			warn(rolledSides(term))
			return term.CountFrom != nil || term.SidesFrom != nil
		case *syntax.Group:
			warn(allDropped(term, term.Modifiers))
		case *syntax.Table:
			warn(term.Warnings...)
		case *syntax.Binary:
			ofVerdict(addedToVerdict(term))
		case *syntax.Cases:
			warn(zerosWithoutD100(term))
		case *syntax.Check:
			ofVerdict(checkedVerdict(term.Relation))
			if roll.Counter != nil && roll.Counter.Operation != ledger.Set {
				warn(fmt.Sprintf("@%s changes by the total, even on a failure; for damage on a hit, write %s then d8", roll.Counter.Name, spelled(term)))
			}
		case *syntax.If:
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
func allDropped(term syntax.Expr, modifiers syntax.Modifiers) string {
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
func rankedCount(term syntax.Expr) (size int, known bool) {
	group, isGroup := term.(*syntax.Group)
	switch {
	case !isGroup:
		return poolSize(term.(*syntax.Dice))
	case group.RanksDice():
		return diceKept(group.SubRolls[0])
	}
	return len(group.SubRolls), true
}

// poolSize returns how many dice a term has, if that is always the same.
func poolSize(term *syntax.Dice) (size int, known bool) {
	if explode := term.Modifiers.Find(syntax.Explode); explode != nil && !explode.Compound {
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
func diceKept(sum syntax.Expr) (size int, known bool) {
	switch sum := sum.(type) {
	case *syntax.Dice:
		size, known = poolSize(sum)
		low, high := engine.KeptRanks(sum.Modifiers, size)
		return high - low, known
	case *syntax.Group, *syntax.ResultDice, *syntax.Draw:
		return 0, false
	}
	for _, operand := range syntax.Operands(sum) {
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
func writtenOut(expr syntax.Expr) (value float64, known bool) {
	known = true
	syntax.Walk(expr, func(node syntax.Expr) bool {
		switch node.(type) {
		case *syntax.Number, *syntax.Parens, *syntax.Negation, *syntax.Binary, *syntax.Call:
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
func unmetPoints(term *syntax.Dice) (warnings []string) {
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
		earlier := term.Modifiers[:slices.IndexFunc(term.Modifiers, func(m syntax.Modifier) bool { return m.Kind == modifier.Kind })]
		switch {
		case engine.CanMeet(modifier.Point, earlier, shape):
		case modifier.Kind == syntax.Target:
			warnings = append(warnings, engine.TargetWarning(term, shape))
		default:
			warnings = append(warnings, unmetPoint(term, modifier, shape))
		}
	}
	return warnings
}

func unmetPoint(term *syntax.Dice, modifier syntax.Modifier, shape syntax.Shape) string {
	warning := fmt.Sprintf("in %s, %s does nothing, because no %s shows %s", text.Shorten(term.String(), 40), modifier, shape, modifier.Point)
	if modifier.Kind == syntax.Explode && modifier.Compound && modifier.Point.Comparison != syntax.Equal {
		point := modifier.Point
		modifier.Point = syntax.Compare{}
		warning += fmt.Sprintf("; to count successes, put the point first: %s%s", point, modifier)
	}
	return warning
}
