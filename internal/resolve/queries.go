package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

func (r *resolver) checkQuery(looks *syntax.Query) {
	name := looks.Function.Name
	r.refuseHiddenDice(looks, name, looks.Of)
	r.refuseIgnoredTarget(name, looks.Of)
	if looks.Function.Takes == query.OtherDice {
		r.refuseIgnoredTarget(name, looks.Operand)
		r.refuseHiddenDice(looks, name, looks.Operand)
	}
	if syntax.Chooses(looks) && r.shows(looks.Of, showsOnlyWords) {
		panic(r.fault(looks.Span, fmt.Errorf("%s looks at numbers, and dice that show only words all count 0", name)).
			Hinting("number the faces, as in d{1 ant, 2 bee}, or look for a word with count"))
	}
	r.refuseRollForRank(looks)
	r.settleSides(looks)
}

func showsOnlyWords(term syntax.Expr) bool {
	if draw, isDraw := term.(*syntax.Draw); isDraw {
		term = syntax.Unwrap(draw.Deck)
	}
	dice, isResults := term.(*syntax.ResultDice)
	return isResults && !slices.ContainsFunc(dice.Faces, func(face syntax.Expr) bool {
		label, isLabelled := syntax.Unwrap(face).(*syntax.Labelled)
		return !isLabelled || label.Formula != nil
	})
}

func (r *resolver) refuseHiddenDice(call syntax.Expr, function string, sum syntax.Expr) {
	r.refuseDiceOfTotal(call, function, sum)
	isUnknown := syntax.Is[*syntax.Invalid] // a missing argument, or a term that needs one
	if !r.shows(sum, syntax.IsPool) && r.contains(sum, syntax.IsRolled) && !r.shows(sum, isUnknown) {
		panic(r.fault(call.Where(), fmt.Errorf("%s cannot see dice inside a let, a loop, an if, cases or another function that looks at dice", function)).
			Hinting("bind the dice themselves with let, and look at that name"))
	}
}

// settleSides takes the 20 out of natural(x, 20) unless x has both d20s and other dice.
func (r *resolver) settleSides(looks *syntax.Query) {
	if looks.Function.Takes != query.OptionalSides || looks.Operand == nil {
		return
	}
	sides, err := r.constants.Constant(looks.Operand)
	shape, notSides := syntax.ShapeOf(sides)
	if err = cmp.Or(err, notSides); errors.Is(err, ErrNoArgument) {
		return
	} else if err != nil {
		panic(r.fault(looks.Operand.Where(), fmt.Errorf("%s takes a number of sides: %w", looks.Function.Name, err)))
	}
	isSuch := func(expr syntax.Expr) bool {
		dice, isDice := expr.(*syntax.Dice)
		return isDice && dice.Shape == shape
	}
	if !r.shows(looks.Of, isSuch) || !r.shows(looks.Of, func(expr syntax.Expr) bool { return syntax.IsPool(expr) && !isSuch(expr) }) {
		looks.Operand = nil
	}
}

func (r *resolver) refuseRanking(group *syntax.Group) {
	if !group.RanksDice() || !group.Modifiers.Selects() {
		return
	}
	if r.shows(group.SubRolls[0], syntax.Chooses) {
		panic(r.fault(group.Span, errors.New("a group cannot keep or drop chosen dice")).
			Hinting("keep or drop before choosing, or use highest and lowest"))
	}
	hasBoundDice := func(expr syntax.Expr) bool { return syntax.Is[*syntax.Bound](expr) && r.shows(expr, syntax.IsPool) }
	if r.shows(group.SubRolls[0], hasBoundDice) {
		panic(r.fault(group.Span, errors.New("the dice of a bound name cannot be kept or dropped afterwards")).
			Hinting("keep or drop them where they are bound, or use highest and lowest"))
	}
}

// shows reports whether a query can see a node of some kind in expr.
func (r *resolver) shows(expr syntax.Expr, wanted func(syntax.Expr) bool) (found bool) {
	syntax.Walk(expr, func(node syntax.Expr) bool {
		r.spend(expr, 1)
		found = found || wanted(node)
		return !found && syntax.IsTransparent(node)
	})
	return found
}
