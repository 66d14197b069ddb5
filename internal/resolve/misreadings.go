package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file handles lines that read naturally, but would mean something else. A
// function that gives a warning returns nothing if all is well.

// spelled returns a resolved node much as it was typed.
func spelled(expr syntax.Expr) string {
	const longest = 80
	return text.Shorten(syntax.Roll{Expr: expr}.Print(syntax.Printing{Limit: 4 * longest, AsTyped: true}), longest)
}

func isArgument(expr syntax.Expr) bool {
	name, isName := expr.(*syntax.Name)
	return isName && name.Origin == syntax.FromArgument
}

// refuseBonusForRoll handles @dnd.attack(+5, …). A number without a sign, or in
// parentheses, is a total that was rolled at the table.
func (r *resolver) refuseBonusForRoll(written, resolved syntax.Expr, definition *Definition) {
	isRoll := syntax.IsRolled
	if definition.Table == nil {
		isRoll = func(node syntax.Expr) bool { // the d4 of +5+d4 is a bonus too
			dice, isDice := node.(*syntax.Dice)
			return syntax.IsRolled(node) && (!isDice || dice.Count != 1 || !dice.Shape.IsNumbered() || dice.Shape.Sides() >= 20)
		}
	}
	if syntax.Is[*syntax.Parens](written) || !startsWithSign(resolved) || r.contains(resolved, isRoll) {
		return
	}
	span := written.Where()
	if strings.HasSuffix(r.text()[:span.Start], "+") {
		span.Start--
	}
	bonus, die := span.In(r.text()), "d20"
	if definition.Table != nil {
		die = spelled(definition.Table.Roll)
	}
	fault := r.inText(span, fmt.Errorf("%s would be the whole roll, and no %s would be rolled", bonus, die))
	if syntax.Is[*syntax.Name](firstTerm(written)) {
		die += "+"
	}
	total, hasPlus := strings.CutPrefix(bonus, "+")
	if !hasPlus {
		total = "(" + total + ")"
	}
	panic(r.placed(fault.Offer(span, die+bonus, "").Offer(span, total, "for that total")))
}

func firstTerm(expr syntax.Expr) syntax.Expr {
	if sum, isSum := expr.(*syntax.Binary); isSum {
		expr, _ = sum.Chain()
	}
	return expr
}

func startsWithSign(expr syntax.Expr) bool {
	switch first := firstTerm(expr).(type) {
	case *syntax.Name:
		return startsWithSign(first.Meaning)
	case *syntax.Number:
		return first.Plus
	default:
		return syntax.Is[*syntax.Negation](first)
	}
}

// refuseRollForRank handles highest(d6, d8), whose rank may be past the last die, and
// highest(d20, 10), whose rank is far past it.
func (r *resolver) refuseRollForRank(query *syntax.Query) {
	const nearRanks = 2 // a pool may be a little short, and then the answer is 0
	function := parser.BetweenRolls[query.Function.Name]
	if function == "" || query.Operand == nil {
		return
	}
	isTyped := syntax.Is[*syntax.Number](query.Operand) && syntax.Is[*syntax.Dice](firstTerm(query.Of))
	if !isTyped && !r.shows(query.Operand, syntax.Is[*syntax.Dice]) {
		return
	}
	size := 0
	if r.shows(query.Of, func(node syntax.Expr) bool {
		dice, isDice := node.(*syntax.Dice)
		if isDice {
			size += dice.Count
		}
		return isDice && (dice.CountFrom != nil || isTyped && explodes(dice)) || !isDice && !syntax.IsTransparent(node) && syntax.IsRolled(node)
	}) {
		return // there is no telling how many dice there are
	}
	rank, err := r.constants.Constant(syntax.Rewrite(query.Operand, atHighest))
	if err != nil || rank <= float64(size) || isTyped && rank <= float64(size+nearRanks) {
		return
	}
	arguments := r.text()[query.Start+len(query.Function.Name) : query.End]
	fault := r.inText(query.Span, fmt.Errorf("the second argument of %s says which die of the first to take, and there may be no such die", query.Function.Name))
	fault.Offer(query.Span, function+arguments, "to choose between the rolls")
	if fault.IsCertain = size == 1 && oneDie(query.Operand) != nil && !r.shows(query.Of, explodes); !fault.IsCertain && !isTyped {
		both := query.Of.Where().In(r.text()) + " + " + query.Operand.Where().In(r.text())
		fault.Offer(query.Span, query.Function.Name+"("+both+")", "for one die of them all")
	}
	panic(r.placed(fault))
}

func explodes(node syntax.Expr) bool {
	dice, isDice := node.(*syntax.Dice)
	return isDice && dice.Modifiers.Find(syntax.Explode) != nil
}

// atHighest puts their highest total in place of dice, explosions apart.
func atHighest(node syntax.Expr) syntax.Expr {
	if bound, isBound := node.(*syntax.Bound); isBound && bound.Binding.Role == syntax.OfLet {
		return &syntax.Parens{Inner: bound.Binding.Value}
	}
	dice, isDice := node.(*syntax.Dice)
	if !isDice || dice.Shape.IsZero() {
		return node
	}
	low, high := engine.KeptRanks(dice.Modifiers, dice.Count)
	if dice.Modifiers.Find(syntax.Target) != nil {
		return &syntax.Number{Value: float64(high - low)}
	}
	return &syntax.Number{Value: float64(high-low) * dice.Shape.Highest()}
}

// refuseIgnoredTarget handles sum(6d10 < 5). The dice of a name may well have a target
// for the sake of their total.
func (r *resolver) refuseIgnoredTarget(function string, sum syntax.Expr) {
	syntax.Walk(sum, func(expr syntax.Expr) bool {
		if dice, isDice := expr.(*syntax.Dice); isDice && dice.Modifiers.Find(syntax.Target) != nil {
			target := dice.Modifiers.Find(syntax.Target)
			r.refuseUse(r.ignoredTarget(function, dice.Span, *target, cmp.Or(dice.Modifiers.Find(syntax.Failure), target).End))
		}
		return syntax.HidesTargets(expr) && !syntax.Is[*syntax.Name](expr) && !syntax.Is[*syntax.Bound](expr)
	})
}

func (r *resolver) ignoredTarget(function string, dice syntax.Span, target syntax.Modifier, end int) *parser.Error {
	bare, test := strings.TrimSpace(r.text()[dice.Start:target.Start])+r.text()[end:dice.End], target.In(r.text())
	fault := r.inText(target.Span, fmt.Errorf("%s looks at every die, and would ignore the %s", function, test))
	return r.placed(fault.Offer(dice, "keep("+bare+" "+test+")", "to look only at those dice").Offer(dice, bare, "to look at them all"))
}

// refuseDiceOfTotal handles count(@last >= 5), and the same for a counter. Beside dice,
// as in natural(d20+@last), a total is only a bonus.
func (r *resolver) refuseDiceOfTotal(call syntax.Expr, function string, sum syntax.Expr) {
	var total *syntax.Total
	hasTotal := r.shows(sum, func(expr syntax.Expr) (is bool) {
		total, is = expr.(*syntax.Total)
		return is
	})
	if hasTotal && !r.shows(sum, syntax.IsPool) && !r.shows(sum, syntax.Is[*syntax.Invalid]) {
		r.refuseUse(r.fault(call.Where(), fmt.Errorf("@%s is only a number, so %s sees no dice in it", total.Name, function)).
			Hinting("to look at a roll twice, bind it with let, as in let @p = 3d6 in count(@p >= 5)"))
	}
}

// rerollBeforeExplosion handles d6r1!.
func rerollBeforeExplosion(dice *syntax.Dice) string {
	explode := dice.Modifiers.Find(syntax.Explode)
	if explode == nil || !slices.ContainsFunc(dice.Modifiers, func(m syntax.Modifier) bool {
		return (m.Kind == syntax.Reroll || m.Kind == syntax.Unique) && m.Start < explode.Start
	}) {
		return ""
	}
	warning := "dice explode before they are rerolled, so a rerolled die never explodes; to accept that, write " + spelled(dice)
	reroll, rest := dice.Modifiers.Find(syntax.Reroll), *dice
	if reroll == nil || reroll.Once || !dice.Shape.IsNumbered() || dice.Shape.Sides() > syntax.MaxFaces {
		return warning
	}
	var faces []float64
	for side := range dice.Shape.Sides() {
		if face := dice.Shape.Face(side); !dice.Modifiers.Match(syntax.Reroll, dice.Shape, face) {
			faces = append(faces, face)
		}
	}
	if len(faces) < 2 || faces[len(faces)-1]-faces[0] >= float64(len(faces)) {
		return warning
	}
	rest.Modifiers = slices.DeleteFunc(slices.Clone(dice.Modifiers), func(m syntax.Modifier) bool { return m.Kind == syntax.Reroll })
	listed := fmt.Sprintf("d{%v..%v}", faces[0], faces[len(faces)-1])
	return warning + ", or to let it explode, write " + strings.Replace(spelled(&rest), dice.Shape.String(), listed, 1)
}

// rolledSides handles 6d(4d6dl1), which to AnyDice is six such rolls.
func rolledSides(dice *syntax.Dice) string {
	sides, hasSides := dice.SidesFrom.(*syntax.Parens)
	if !hasSides || dice.Count == 1 || !syntax.HasDice(sides) || syntax.Contains(sides, syntax.Is[*syntax.Bound]) {
		return ""
	}
	count := fmt.Sprint(dice.Count)
	if dice.CountFrom != nil {
		count = spelled(dice.CountFrom)
	}
	return fmt.Sprintf("%s is rolled once, for the number of sides; to roll it for each die, write %sd{%[1]s}", spelled(sides.Inner), count)
}
