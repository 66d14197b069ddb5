package solver

import (
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// This file lowers the sums whose dice may be looked at, kept or dropped.

func (l *lowering) term(expr syntax.Expr) term {
	l.keep(nodeSize)
	t := term{sign: 1}
	count := func(written int, from syntax.Expr) {
		t.count = number(float64(written))
		if from != nil {
			t.count, t.countSite = l.count(from), l.blame(from)
		}
	}
	switch expr := expr.(type) {
	case *syntax.Draw:
		return l.cards(expr)
	case *syntax.Dice:
		count(expr.Count, expr.CountFrom)
		t.shape, t.modifiers, t.holding = expr.Shape, expr.Modifiers, l.holding(&expr.Use, nil)
		if expr.SidesFrom != nil {
			t.sides, t.sidesSite = l.value(expr.SidesFrom), l.blame(expr.SidesFrom)
		}
	case *syntax.ResultDice:
		count(expr.Count, expr.CountFrom)
		l.keep(constantSize * len(expr.Faces))
		for _, face := range expr.Faces {
			t.faces = append(t.faces, l.inTurn(number(-1), face))
		}
		t.holding = l.holding(&expr.Use, expr.Faces)
	}
	return t
}

// count names a number of dice that is computed from other names, so that a pool
// is observed once for each size, and not for each way to come to it.
func (l *lowering) count(from syntax.Expr) node {
	count := l.value(from)
	if _, isComputed := count.(*operation); l.counts == nil || !isComputed || count.needed().rolls {
		return count
	}
	n := &name{Inquiry: onlyTotal.Inquiry}
	*l.counts = append(*l.counts, &let{name: n, value: count})
	return newUse(n, 0)
}

// cards is for a deck whose faces are sure. The engine deals any other.
func (l *lowering) cards(draw *syntax.Draw) term {
	t := l.term(syntax.Unwrap(draw.Deck))
	if !syntax.IsPool(draw) || len(draw.Out) > 0 || needsOf(t.faces...).rolls {
		l.GiveUp()
	}
	t.count, t.countSite, t.deck = l.value(draw.Count), l.blame(draw), true
	return t
}

func (t *term) needed() needs {
	return needsOf(t.count, t.sides).with(needsOf(t.faces...)).with(t.heldNeeds).rolling()
}

// through lowers an operation whose operands' dice are its own.
func (l *lowering) through(expr syntax.Expr, op operator, in asked, operands ...syntax.Expr) node {
	if in.Asks((*pool.Question).NeedsSweep) && !in.Asks((*pool.Question).SeesFirstTerm) && l.addsFreeDice(expr) {
		return l.together(expr, expr, nil, in)
	}
	in.Total = in.Total || mayFail(expr)
	sofar := l.operand(operands[0], in)
	if len(operands) == 1 {
		return l.join(expr, op, in, sofar, nil)
	}
	for _, next := range operands[1:] {
		sofar = l.join(expr, op, in, sofar, l.operand(next, in))
	}
	return sofar
}

func (l *lowering) operand(expr syntax.Expr, in asked) node {
	in.Inquiry = in.Carrying()
	return l.lower(expr, in)
}

func (l *lowering) join(expr syntax.Expr, op operator, in asked, left, right node) node {
	if len(in.Questions) == 0 {
		return l.apply(expr, op, left, right)
	}
	joined := newOperation(op, l.blame(expr), left, right)
	if joined.asked = diceOnly; in.Total {
		joined.asked = diceAndTotals
	}
	return l.made(joined)
}

// mayFail reports whether the totals of a node's operands matter even if its own does not.
func mayFail(expr syntax.Expr) bool {
	if operation, isBinary := expr.(*syntax.Binary); isBinary {
		return !slices.Contains([]arithmetic.Operator{arithmetic.Add, arithmetic.Subtract, arithmetic.Multiply}, operation.Operator)
	}
	return syntax.Is[*syntax.Call](expr)
}

// addsFreeDice reports whether expr adds numbers and dice that are all independent.
func (l *lowering) addsFreeDice(expr syntax.Expr) bool {
	switch expr := syntax.Unwrap(expr).(type) {
	case *syntax.Number, *syntax.ResultDice, *syntax.Draw:
		return true
	case *syntax.Dice:
		return expr.Modifiers.Find(syntax.Unique) == nil && !expr.Modifiers.Selects()
	case *syntax.Binary:
		return expr.Operator == arithmetic.Add && l.addsFreeDice(expr.Left) && l.addsFreeDice(expr.Right)
	case *syntax.Group:
		return len(expr.Modifiers) == 0 && !slices.ContainsFunc(expr.SubRolls, func(e syntax.Expr) bool { return !l.addsFreeDice(e) })
	}
	return false
}

func (l *lowering) group(group *syntax.Group, in asked) node {
	selects := group.Modifiers.Selects()
	reorders := group.Modifiers.Find(syntax.Sort) != nil && in.Asks((*pool.Question).SeesFirstTerm)
	score := ofNumber(func(total float64) float64 { return pool.Score(group.Modifiers, total) })
	switch {
	case !group.RanksDice() && (selects || reorders):
		in.Total = true
		ranked := &ranking{modifiers: group.Modifiers}
		l.keep(constantSize * len(group.SubRolls))
		for _, subRoll := range group.SubRolls {
			ranked.subRolls = append(ranked.subRolls, l.operand(subRoll, in))
		}
		ranked.needs = needsOf(ranked.subRolls...).rolling()
		return ranked
	case selects && group.Modifiers.Find(syntax.Target) == nil:
		return l.together(group, group.SubRolls[0], group.Modifiers, in)
	case selects:
		inner := asked{in.Carrying(), in.guards}
		return l.join(group, score, in, l.together(group, group.SubRolls[0], group.Modifiers, inner), nil)
	case in.Asks((*pool.Question).NeedsSweep) && !in.Asks((*pool.Question).SeesFirstTerm) && l.addsFreeDice(group):
		return l.together(group, group, nil, in)
	}
	var sum node = number(0)
	for _, subRoll := range group.SubRolls {
		added := l.operand(subRoll, in)
		if group.Modifiers.Find(syntax.Target) != nil {
			added = l.join(group, score, in, added, nil)
		}
		sum = l.join(group, operating(arithmetic.Add), in, sum, added)
	}
	return sum
}

// together makes one pool of all the dice of a sum, of which some may be kept.
// The terms are then not independent, so the total is a formula over shares, one
// for each run of added terms: {4d6+2d8}k3 has one, and {4d10*(2+5d6)}k2 two.
func (l *lowering) together(site, sum syntax.Expr, keep syntax.Modifiers, in asked) node {
	g := pooling{lowering: l, dice: &dice{site: site, keep: keep, shares: &name{}}, firstExtra: in.Width()}
	g.formula = g.whole(sum)
	tellsTermsApart := func(q *pool.Question) bool {
		return len(g.terms) > 0 && q.SeesFirstTerm() && (len(g.terms) > 1 || q.PassesOver(g.terms[0].shape) || g.terms[0].deck)
	}
	if g.tangled || len(g.terms) > 0 && g.formula.needed().rolls || in.Asks(tellsTermsApart) {
		return l.byEngine(&syntax.Group{Span: site.Where(), SubRolls: []syntax.Expr{sum}, Modifiers: keepsAndDrops(keep)}, in)
	}
	if len(g.terms) == 0 {
		return l.apply(site, ofNumber(identity), g.formula, nil)
	}
	g.needs = g.formula.needed().without(g.shares).rolling()
	for i := range g.terms {
		g.needs = g.with(g.terms[i].needed())
	}
	return g.dice
}

func keepsAndDrops(modifiers syntax.Modifiers) syntax.Modifiers {
	return slices.DeleteFunc(slices.Clone(modifiers), func(modifier syntax.Modifier) bool { return !modifier.Kind.Selects() })
}

func (l *lowering) byEngine(expr syntax.Expr, in asked) node {
	if len(in.Questions) > 0 || syntax.Contains(expr, syntax.Is[*syntax.Bound]) {
		l.GiveUp()
	}
	return &enumerated{needs{rolls: true}, expr, l.blame(expr)}
}

// pooling takes the terms of dice out of a sum.
type pooling struct {
	*lowering
	*dice
	firstExtra int  // the column of the second share; the first is in that of the total
	tangled    bool // some dice are in a group with rules of its own
}

// whole gives the run of terms at the top of expr a share of its own.
func (g *pooling) whole(expr syntax.Expr) node {
	share := -1
	rest := g.run(expr, &share, 1)
	if share < 0 {
		return rest
	}
	column := 0
	if share > 0 {
		column = g.firstExtra + share - 1
	}
	return g.apply(expr, operating(arithmetic.Add), rest, &use{name: g.shares, column: column})
}

// run puts the added dice of expr in a share, and returns what it is worth without them.
func (g *pooling) run(expr syntax.Expr, share *int, sign float64) node {
	if saved, isSaved := expr.(*syntax.Name); isSaved {
		defer g.enter(saved)()
	}
	g.needsTotals = g.needsTotals || mayFail(syntax.Unwrap(expr))
	switch expr := syntax.Unwrap(expr).(type) {
	case *syntax.Dice, *syntax.ResultDice, *syntax.Draw:
		if *share < 0 {
			*share = g.shareCount
			g.shareCount++
		}
		t := g.term(expr)
		t.sign, t.share = sign, *share
		g.terms = append(g.terms, t)
		return number(0)
	case *syntax.Group:
		g.tangled = g.tangled || len(expr.Modifiers) > 0
		var sum node = number(0)
		for _, subRoll := range expr.SubRolls {
			sum = g.apply(expr, operating(arithmetic.Add), sum, g.run(subRoll, share, sign))
		}
		return sum
	case *syntax.Negation:
		return g.apply(expr, ofNumber(negated), g.run(expr.Operand, share, -sign), nil)
	case *syntax.Binary:
		switch expr.Operator {
		case arithmetic.Add:
			return g.apply(expr, operating(expr.Operator), g.run(expr.Left, share, sign), g.run(expr.Right, share, sign))
		case arithmetic.Subtract:
			return g.apply(expr, operating(expr.Operator), g.run(expr.Left, share, sign), g.run(expr.Right, share, -sign))
		}
		return g.apply(expr, operating(expr.Operator), g.whole(expr.Left), g.whole(expr.Right))
	case *syntax.Call:
		op, sofar := calling(expr.Function, len(expr.Arguments)), g.whole(expr.Arguments[0])
		if len(expr.Arguments) == 1 {
			return g.apply(expr, op, sofar, nil)
		}
		for _, next := range expr.Arguments[1:] {
			sofar = g.apply(expr, op, sofar, g.whole(next))
		}
		return sofar
	}
	plain := g.value(expr)
	_, isConstant := plain.(*constant)
	g.needsTotals = g.needsTotals || !isConstant
	return plain
}
