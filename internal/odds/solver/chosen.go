package solver

import (
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

func allDice() pool.Inquiry { return pool.Inquiry{Questions: []pool.Question{pool.AllDice()}} }

func (l *lowering) chosen(expr *syntax.Query, in asked) node {
	if len(in.Questions) == 0 {
		if total := l.trackChosen(expr, pool.Asking(query.Named("sum"), query.Argument{})); total != nil {
			return total
		}
	}
	n := &chosen{source: expr, site: l.blame(expr), of: l.hands(expr.Of), operand: number(0)}
	switch {
	case expr.Function.Takes == query.OtherDice:
		n.others = l.hands(expr.Operand)
	case expr.Operand != nil:
		n.operand = l.value(expr.Operand)
	}
	n.needs = needsOf(n.of, n.others, n.operand).rolling()
	return n
}

// trackChosen asks the tandem of one or two bound pools about some of their dice, which
// spares going through their hands. It returns nil if that will not do.
func (l *lowering) trackChosen(subject syntax.Expr, q pool.Question) node {
	expr, isQuery := syntax.Unwrap(subject).(*syntax.Query)
	if !isQuery || !expr.Function.ByValue || !q.SuitsTandem() || q.Parts[0].FromBelow {
		return nil
	}
	from, against, operand := addedNames(expr.Of), addedNames(expr.Of), 0.0
	if expr.Function.Takes == query.OtherDice {
		against = addedNames(expr.Operand)
	} else if fixed, isFixed := l.value(expr.Operand).(*constant); isFixed {
		operand = fixed.value.Number
	} else {
		return nil
	}
	argument, err := engine.ArgumentOf(expr, operand)
	if err != nil || len(from) != 1 || len(against) != 1 {
		return nil
	}
	l.pair([]*syntax.Binding{from[0].Binding, against[0].Binding})
	p, n := l.pairingOf(from[0].Binding), l.nameOf(from[0].Binding)
	if p == nil {
		return nil
	}
	choice := pool.Choice{Function: expr.Function, Argument: argument}
	tracker := l.observer.AboutChosen(q, choice, slices.Index(p.pools, from[0].Binding), slices.Index(p.pools, against[0].Binding))
	return newUse(n, l.ask(n, pool.Question{Tracker: tracker}, guard{}))
}

// hands lowers a sum for all its dice, as one pool if it can.
func (l *lowering) hands(sum syntax.Expr) node {
	in := asked{allDice(), []guard{{}}}
	if l.addsFreeDice(sum) {
		return l.together(sum, sum, nil, in)
	}
	return l.lower(sum, in)
}

func (s *Solver) observeChosen(n *chosen, in pool.Inquiry) *chance.Values {
	answers := &chance.Values{Width: in.Width()}
	for _, operand := range s.outcomes(n.operand) {
		argument, err := engine.ArgumentOf(n.source, operand.Number)
		if s.succeeds(n.site, err) {
			answers.Mix(s.Budget, s.choose(n, pool.Choice{Function: n.source.Function, Argument: argument}, in), operand.P)
		}
	}
	return answers
}

func (s *Solver) choose(n *chosen, choice pool.Choice, in pool.Inquiry) *chance.Values {
	if choice.SuitsTandem(in) && isPlainPool(n.of) && (n.others == nil || isPlainPool(n.others)) {
		makeups := s.makeups(n.of.(*dice))
		if n.others != nil {
			makeups = s.observer.Beside(makeups, s.makeups(n.others.(*dice)))
		}
		if slices.ContainsFunc(makeups, func(m pool.Makeup) bool { return m.Size() > len(in.Questions) }) && s.uses(Tandems) { // or else no hands would merge
			return s.observer.InTandem(makeups, &choice, in)
		}
	}
	others := chance.Sure(make([]value, allDice().Width()))
	if n.others != nil {
		others = s.allHands(n.others)
	}
	return s.observer.ChooseAmong(s.allHands(n.of), others, choice, in)
}

func isPlainPool(n node) bool {
	dice, isPool := n.(*dice)
	return isPool && dice.keep == nil && !dice.needsTotals
}

// allHands goes term by term, since a sweep would hold every part of every hand.
func (s *Solver) allHands(n node) *chance.Values {
	in := allDice()
	if !isPlainPool(n) {
		return s.observe(n, in)
	}
	hands := chance.Sure(make([]value, in.Width()))
	for one := range slices.Chunk(n.(*dice).terms, 1) {
		hands = hands.Pairs(s.Budget, s.observeDice(&dice{terms: one}, in), func(row, x, y []value) bool {
			s.observer.JoinTerms(in, row, x, y)
			return true
		})
	}
	return hands
}
