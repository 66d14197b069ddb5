package engine

import (
	"fmt"
	"slices"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// The engine gives the warnings that depend on what the dice show. Package
// resolve gives the others, some of them with the functions here.

// InexactWarning is about a value that a float64 may have rounded.
const InexactWarning = "a value reaches 2^53 (9,007,199,254,740,992), from where whole numbers are no longer exact"

// warn notes a warning once, unless it is empty.
func (r *Roller) warn(warning string) {
	const most = 20
	if warning != "" && len(r.warnings) < most && !slices.Contains(r.warnings, warning) {
		r.warnings = append(r.warnings, warning)
	}
}

func (r *Roller) warnOfPool(term *syntax.Dice, p *pool) {
	if p.cutShort {
		r.warn(fmt.Sprintf("%s stopped at the limit of %d extra rolls for one die", brief(term), MaxExtraRolls))
	}
	if term.Modifiers.Selects() {
		r.warn(AllDroppedWarning(term, term.Modifiers, len(p.dice)))
	}
	if term.SidesFrom != nil {
		r.warn(TargetWarning(term, p.shape))
	}
}

func brief(expr syntax.Expr) string {
	const length = 40
	return text.Shorten(syntax.Roll{Expr: expr}.Print(syntax.Printing{Limit: 4 * length}), length)
}

// AllDroppedWarning returns a warning if the modifiers keep none of size items.
func AllDroppedWarning(term syntax.Expr, modifiers syntax.Modifiers, size int) string {
	if low, high := KeptRanks(modifiers, size); low < high || size == 0 {
		return ""
	}
	return brief(term) + " drops every die"
}

// TargetWarning returns a warning if no die of a shape can meet the term's target.
func TargetWarning(term *syntax.Dice, shape syntax.Shape) string {
	target := term.Modifiers.Find(syntax.Target)
	if target == nil || CanMeet(target.Point, term.Modifiers, shape) {
		return ""
	}
	return fmt.Sprintf("%s counts the dice that show %s, and no %s can; to test the total, write %s",
		brief(term), target.Point, shape, target.Point.AsCheck())
}
