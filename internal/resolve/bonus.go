package resolve

import (
	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
)

// This file finds the place for a bonus in a roll that has no parameter for it.

const bonusKey = "bonus"

// withBonus resolves one roll of a definition that has no parameter for a bonus.
// What the roll tests comes first, then the calls in it, and then its total.
func (r *resolver) withBonus(written syntax.Roll, names scope, own bool) []syntax.Roll {
	bonus, handed := names.handed.find(bonusKey), names.handed
	if tested(new(written.Expr)) != nil {
		names.handed = handed.where(keys{bonusKey}.lacks)
		if rolls := r.rolls(written, names); r.addToTests(rolls, bonus) || bonus == nil {
			return rolls
		}
		names.handed = handed
	}
	own = own && bonus != nil
	names.passesBonus = own && !written.AfterSemicolon && syntax.Is[*syntax.Name](written.Expr)
	rolls := r.rolls(written, names)
	if !own || r.takes.has(bonusKey) {
		return rolls
	}
	for i, roll := range rolls {
		if r.addsBonus(roll) {
			rolls[i].Expr = plus(roll.Expr, bonus)
			r.takes.add(keys{bonusKey}, nil)
		}
	}
	return rolls
}

// tested returns the place of what a vs, cases or a table tests, or nil. It copies
// the nodes on the way there, since others may share them.
func tested(place *syntax.Expr) *syntax.Expr {
	copied := syntax.Copy(*place)
	var subject *syntax.Expr
	switch expr := copied.(type) {
	case *syntax.Parens:
		subject = tested(&expr.Inner)
	case *syntax.Check, *syntax.If:
		if sides := syntax.SidesOf(expr); sides != nil {
			subject = &sides.Left
		}
	case *syntax.Cases:
		subject = &expr.Subject
	case *syntax.Table:
		subject = &expr.Roll
	}
	*place = copied
	return subject
}

// addToTests reports whether rolls test dice, and so take a bonus. It adds the
// bonus, if there is one.
func (r *resolver) addToTests(rolls []syntax.Roll, bonus syntax.Expr) (takes bool) {
	mayBeRolled := func(expr syntax.Expr) bool { return syntax.IsRolled(expr) || lacksArgument(expr) }
	for i := range rolls {
		if place := tested(&rolls[i].Expr); place != nil && r.contains(*place, mayBeRolled) {
			*place, takes = plus(*place, bonus), true
			r.takes.add(keys{bonusKey}, nil)
		}
	}
	return takes
}

// addsBonus reports whether a roll is a plain sum that is not the damage after a
// ";". No dice of a plain sum are inside a choice, a let or a loop.
func (r *resolver) addsBonus(roll syntax.Roll) bool {
	isPlain := !roll.AfterSemicolon && syntax.CheckOf(roll.Expr) == nil
	syntax.Walk(roll.Expr, func(node syntax.Expr) bool {
		r.spend(roll.Expr, 1)
		switch node.(type) {
		case *syntax.Let, *syntax.If, *syntax.Cases, *syntax.Repeat, *syntax.For:
			isPlain = isPlain && !r.contains(node, syntax.IsRolled)
			return false
		case *syntax.Table:
			isPlain = false
		}
		return isPlain && !syntax.Is[*syntax.Bound](node)
	})
	return isPlain
}

// plus adds a bonus, if there is one, to a sum.
func plus(sum, bonus syntax.Expr) syntax.Expr {
	if bonus == nil {
		return sum
	}
	operator, amount := signed(bonus)
	added := &syntax.Name{Span: sum.Where(), Text: bonusKey, Meaning: amount, Origin: syntax.FromArgument}
	return &syntax.Binary{Span: sum.Where(), Operator: operator, Left: asTerm(sum), Right: added}
}

// signed parts a bonus from its sign, so that a penalty reads as -d4 and not +(-d4).
func signed(bonus syntax.Expr) (sign arithmetic.Operator, amount syntax.Expr) {
	if penalty, isNegative := bonus.(*syntax.Negation); isNegative {
		return arithmetic.Subtract, penalty.Operand
	}
	return arithmetic.Add, bonus
}

func asTerm(expr syntax.Expr) syntax.Expr {
	if syntax.IsSum(expr) {
		return expr
	}
	return &syntax.Parens{Span: expr.Where(), Inner: expr}
}

// addsNothing reports whether a sum in the library ends in a parameter that is 0,
// as + @bonus mostly is. It is then left out, unless it serves to drop a verdict.
func (r *resolver) addsNothing(sum *syntax.Binary) bool {
	if len(r.within) == 0 || r.within[len(r.within)-1].Source == "" || opposite[sum.Operator] == 0 || !isArgument(sum.Right) {
		return false
	}
	if added, isLiteral := syntax.Literal(syntax.Unwrap(sum.Right)); !isLiteral || added != 0 || sum.LeftDescription != "" {
		return false
	}
	return !r.contains(sum.Left, func(node syntax.Expr) bool {
		return syntax.IsVersus(node) || syntax.Is[*syntax.Labelled](node) || syntax.Is[*syntax.Table](node)
	})
}
