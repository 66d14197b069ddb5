package solver

import (
	"cmp"
	"slices"

	"dicetui/internal/odds/chance"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// This file finds how and where each name is used, for inline.go.

// setting is how a place in the tree is reached.
type setting struct {
	branch  syntax.Expr // the innermost node round it that a roll may pass by, or nil
	barrier syntax.Expr // likewise, that dice cannot be moved into, such as a loop
	start   *loopStart  // that it is part of, or nil
	isSeen  bool        // a function looks at its dice
	against syntax.Expr // the other dice of a cancel that it is an argument of, or nil
}

// loopStart is the first value of a total that a loop carries.
type loopStart struct {
	value syntax.Expr
	at    setting
}

func (s setting) plain() setting {
	return setting{branch: s.branch, barrier: s.barrier, start: s.start}
}

func (s setting) inBranch(node syntax.Expr) setting {
	return setting{branch: node, barrier: s.barrier, start: s.start}
}

func (s setting) behind(node syntax.Expr) setting {
	return setting{branch: node, barrier: node, start: s.start}
}

func (s setting) seen(against syntax.Expr) setting {
	s.isSeen, s.against = true, against
	return s
}

// usage is what the uses of a name have in common.
type usage struct {
	bound       setting
	count       int
	last        setting
	isSure      bool // one is reached whenever the name is bound
	isSeen      bool // a function looks at the dice of one
	isScattered bool // they are not all in the start of the last
	isCopied    bool // for want of Remembering
	isConcluded bool
	inlines     *bool // once that is decided
}

func (u *usage) add(at setting) {
	u.isScattered = u.isScattered || u.count > 0 && at.start != u.last.start
	u.isSure, u.isSeen = u.isSure || at.branch == u.bound.branch, u.isSeen || at.isSeen
	u.count, u.last = u.count+1, at
}

func (u *usage) isSingle() bool { return u.count == 1 && u.last.barrier == u.bound.barrier }

// home returns the start of a loop that has all the uses, if it is rolled just when the name is.
func (u *usage) home() *loopStart {
	if start := u.last.start; start != nil && start != u.bound.start && !u.isScattered && start.at.branch == u.bound.branch {
		return start
	}
	return nil
}

// survey is the usages of all the names in a tree.
type survey struct {
	*Solver
	usages map[*syntax.Binding]*usage
	later  []*syntax.Binding // each before those that it may use
	visits map[visit]int
}

type visit struct {
	node   syntax.Expr
	start  *loopStart
	isSeen bool
}

// Of a subtree that is shared, two visits tell as much as all.
func (s *survey) visit(expr syntax.Expr, at setting) {
	key := visit{expr, at.start, at.isSeen}
	if s.visits[key]++; s.visits[key] > 2 {
		return
	}
	s.Spend(chance.OutcomeCost)
	switch expr := expr.(type) {
	case *syntax.Bound:
		if u := s.usages[expr.Binding]; u != nil && !u.isConcluded {
			u.add(at)
		}
	case *syntax.Let:
		s.visitScope(expr.Bindings, nil, at.plain(), func() { s.visit(expr.Body, at.plain()) })
	case *syntax.Repeat:
		s.visitScope(expr.Bindings, expr.Carried, at.behind(expr), func() {
			s.visit(&syntax.If{Condition: expr.Until}, at.behind(expr))
			s.visit(expr.Result, at.inBranch(expr.Result)) // the loop may never end
		})
		for _, carry := range expr.Carried {
			inside := at.plain()
			inside.start = &loopStart{carry.Start.Value, at}
			s.visit(carry.Start.Value, inside)
		}
	default:
		syntax.EachChild(expr, func(child *syntax.Expr) { s.visit(*child, s.settingOf(expr, child, at)) })
	}
}

// visitScope goes backwards, since a value is seen if its name is, and goes where that goes.
func (s *survey) visitScope(bindings []*syntax.Binding, carried []syntax.Carry, at setting, visitBody func()) {
	for _, binding := range bindings {
		if s.usages[binding] == nil {
			isCarried := slices.ContainsFunc(carried, func(carry syntax.Carry) bool { return carry.Next == binding })
			s.usages[binding] = &usage{bound: at, isConcluded: isCarried}
		}
	}
	visitBody()
	for _, binding := range slices.Backward(bindings) {
		u, ofValue := s.usages[binding], at
		if !u.isConcluded {
			u.isConcluded, s.later = true, append(s.later, binding)
			u.isCopied = u.count > 0 && !u.isSingle() && !RollsDice(binding.Value) && !s.uses(Remembering)
		}
		if u.isCopied {
			ofValue = at.behind(binding.Value)
		}
		ofValue.start, ofValue.isSeen = cmp.Or(u.home(), at.start), u.isSeen
		s.visit(binding.Value, ofValue)
	}
}

// preferNamed puts a barrier round a node whose names are most often better left as they are.
func (s *survey) preferNamed(node syntax.Expr, at setting) setting {
	if s.contains(node, syntax.Is[*syntax.Bound]) && s.uses(Remembering) {
		return at.behind(node)
	}
	return at.plain()
}

// settingOf takes any child that it does not list to be behind a barrier.
func (s *survey) settingOf(parent syntax.Expr, child *syntax.Expr, at setting) setting {
	var plain []*syntax.Expr
	hasBranches := false
	switch e := parent.(type) {
	case *syntax.If:
		plain, hasBranches = []*syntax.Expr{&e.Condition[0][0].Left, &e.Condition[0][0].Right}, true
	case *syntax.Cases:
		plain, hasBranches = []*syntax.Expr{&e.Subject}, true
	case *syntax.ResultDice:
		plain, hasBranches = []*syntax.Expr{&e.CountFrom}, e.Count == 1 && e.CountFrom == nil
	case *syntax.Check:
		plain = []*syntax.Expr{&e.Left, &e.Right}
	case *syntax.Dice:
		plain = []*syntax.Expr{&e.CountFrom, &e.SidesFrom}
	case *syntax.Labelled:
		plain = []*syntax.Expr{&e.Formula}
	case *syntax.Table:
		plain = []*syntax.Expr{&e.Roll}
	case *syntax.Query:
		switch hasOthers := e.Function.Takes == query.OtherDice; {
		case hasOthers && child == &e.Of:
			return at.seen(e.Operand)
		case hasOthers:
			return at.seen(e.Of)
		case child == &e.Of:
			return at.seen(at.against)
		}
		return s.preferNamed(*child, at) // an operand is better known before the dice are rolled
	case *syntax.For: // a tandem needs its pools by name
		if slices.ContainsFunc(e.Arguments, func(each syntax.Each) bool { return each.Over == *child && each.To == nil }) {
			return s.preferNamed(*child, at).seen(nil)
		}
	}
	switch {
	case syntax.IsTransparent(parent):
		return at
	case slices.Contains(plain, child):
		return at.plain()
	case hasBranches:
		return at.inBranch(*child)
	}
	return at.behind(*child)
}
