package solver

import (
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// A name makes the machine remember a value, and hides from the formulas how that was made.
// So that naming costs nothing, a value goes back in place wherever that is the same roll:
//
//   - if it is a constant;
//   - if it has one use, which is rolled at most once;
//   - if it is dice that are looked at, but only those of other names, as keep(@p >= 7) is.
//
// Any other value that rolls nothing is most often better remembered, since the names that it
// rests on can then be forgotten. Without Remembering, it too is written out at each use.

// Inlined returns a tree with the same odds as expr, and without such names.
func (s *Solver) Inlined(expr syntax.Expr) syntax.Expr {
	if !syntax.Contains(expr, func(node syntax.Expr) bool { return syntax.BindingsOf(node) != nil }) {
		return expr
	}
	in := inliner{Solver: s, usages: map[*syntax.Binding]*usage{}, visits: map[visit]int{}, traits: map[syntax.Expr]traits{}}
	in.survey(expr, setting{})
	inlinesAny := false
	for binding := range in.usages {
		inlinesAny = inlinesAny || in.inlines(binding)
	}
	if !inlinesAny || !s.uses(Inlining) {
		return expr
	}
	return syntax.Rewrite(expr, func(node syntax.Expr) syntax.Expr {
		switch node := node.(type) {
		case *syntax.Bound:
			if in.inlines(node.Binding) {
				return &syntax.Parens{Span: node.Span, Inner: node.Binding.Value}
			}
		case *syntax.Let: // it stays even if it is empty, since it hides its dice
			fewer := *node
			fewer.Bindings = slices.DeleteFunc(slices.Clone(node.Bindings), in.inlines)
			return &fewer
		case *syntax.Repeat:
			fewer := *node
			fewer.Bindings = slices.DeleteFunc(slices.Clone(node.Bindings), in.inlines)
			return &fewer
		}
		return node
	})
}

type inliner struct {
	*Solver
	usages map[*syntax.Binding]*usage
	visits map[visit]int
	traits map[syntax.Expr]traits
}

// setting is how a place in the tree is reached.
type setting struct {
	branches int  // how many choices may pass it by
	barriers int  // how many nodes that dice cannot be moved into, such as a loop
	isSeen   bool // a function looks at its dice
}

func (s setting) inBranch() setting      { return setting{s.branches + 1, s.barriers, false} }
func (s setting) behindBarrier() setting { return setting{s.branches + 1, s.barriers + 1, false} }
func (s setting) seen(is bool) setting   { return setting{s.branches, s.barriers, is} }

// usage is what the uses of a name have in common.
type usage struct {
	bound       setting
	count       int
	isSure      bool // one is reached whenever the name is bound
	isBarred    bool // one is behind a barrier
	isSeen      bool // a function looks at the dice of one
	isCopied    bool // for want of Remembering
	isConcluded bool
}

func (u *usage) isSingle() bool { return u.count == 1 && !u.isBarred }

type visit struct {
	node   syntax.Expr
	isSeen bool
}

// survey finds the usages. Of a subtree that is shared, two visits tell as much as all.
func (in *inliner) survey(expr syntax.Expr, at setting) {
	if in.visits[visit{expr, at.isSeen}]++; in.visits[visit{expr, at.isSeen}] > 2 {
		return
	}
	switch expr := expr.(type) {
	case *syntax.Bound:
		if u := in.usages[expr.Binding]; u != nil && !u.isConcluded {
			u.count++
			u.isSure = u.isSure || at.branches == u.bound.branches
			u.isBarred = u.isBarred || at.barriers > u.bound.barriers
			u.isSeen = u.isSeen || at.isSeen
		}
	case *syntax.Let:
		in.surveyScope(expr.Bindings, nil, at, func() { in.survey(expr.Body, at.seen(false)) })
	case *syntax.Repeat:
		round := at.behindBarrier()
		in.surveyScope(expr.Bindings, expr.Carried, round, func() {
			in.survey(&syntax.If{Condition: expr.Until}, round)
			in.survey(expr.Result, round.behindBarrier())
		})
		for _, carry := range expr.Carried {
			in.survey(carry.Start.Value, at.seen(false))
		}
	default:
		syntax.EachChild(expr, func(child *syntax.Expr) { in.survey(*child, settingOf(expr, child, at)) })
	}
}

// surveyScope goes backwards, since the dice of a value are seen if those of its name are.
func (in *inliner) surveyScope(bindings []*syntax.Binding, carried []syntax.Carry, at setting, surveyBody func()) {
	for _, binding := range bindings {
		if in.usages[binding] == nil {
			isCarried := slices.ContainsFunc(carried, func(carry syntax.Carry) bool { return carry.Next == binding })
			in.usages[binding] = &usage{bound: at, isConcluded: isCarried}
		}
	}
	surveyBody()
	for _, binding := range slices.Backward(bindings) {
		u, ofValue := in.usages[binding], at
		if u.count > 0 && !u.isSingle() && !RollsDice(binding.Value) && !in.uses(Remembering) {
			u.isCopied, ofValue = true, at.behindBarrier()
		}
		u.isConcluded = true
		in.survey(binding.Value, ofValue.seen(u.isSeen))
	}
}

// settingOf takes any child that it does not list to be behind a barrier. That includes
// the operand of a query, which is better known before the dice are rolled.
func settingOf(parent syntax.Expr, child *syntax.Expr, at setting) setting {
	var plain []*syntax.Expr
	switch e := parent.(type) {
	case *syntax.If:
		if first := &e.Condition[0][0]; child != &first.Left && child != &first.Right {
			return at.inBranch()
		}
		return at.seen(false)
	case *syntax.Cases:
		if child != &e.Subject {
			return at.inBranch()
		}
		return at.seen(false)
	case *syntax.Query:
		if child == &e.Of || e.Function.Takes == query.OtherDice {
			return at.seen(true)
		}
	case *syntax.For:
		for i := range e.Arguments {
			if each := &e.Arguments[i]; child == &each.Over || child == &each.To {
				return at.seen(each.To == nil)
			}
		}
	case *syntax.Check:
		plain = []*syntax.Expr{&e.Left, &e.Right}
	case *syntax.Dice:
		plain = []*syntax.Expr{&e.CountFrom, &e.SidesFrom}
	case *syntax.ResultDice:
		plain = []*syntax.Expr{&e.CountFrom}
	case *syntax.Labelled:
		plain = []*syntax.Expr{&e.Formula}
	case *syntax.Table:
		plain = []*syntax.Expr{&e.Roll}
	}
	switch {
	case syntax.IsTransparent(parent):
		return at
	case slices.Contains(plain, child):
		return at.seen(false)
	}
	return at.behindBarrier()
}

// traits are of a value, with the names in it inlined.
type traits struct {
	size    int
	rolls   bool // dice of its own
	reads   bool // a name
	mayFail bool
}

// largestCopied keeps names that double at each step from being written out.
const largestCopied = 200

func (in *inliner) inlines(binding *syntax.Binding) bool {
	u := in.usages[binding]
	if u == nil || u.count == 0 {
		return false
	}
	value := in.traitsOf(binding.Value)
	if value.mayFail && !u.isSure { // it would fail less often
		return false
	}
	return u.isSingle() || (!value.reads || u.isSeen || u.isCopied) && !value.rolls && value.size <= largestCopied
}

func (in *inliner) traitsOf(expr syntax.Expr) traits {
	if bound, isName := expr.(*syntax.Bound); isName && in.inlines(bound.Binding) {
		return in.traitsOf(bound.Binding.Value)
	}
	all, isKnown := in.traits[expr]
	if isKnown {
		return all
	}
	all = traits{1, syntax.IsPool(expr) && !syntax.Chooses(expr), syntax.Is[*syntax.Bound](expr), !alwaysSucceeds(expr)}
	syntax.EachChild(expr, func(child *syntax.Expr) {
		part := in.traitsOf(*child)
		all = traits{min(all.size+part.size, largestCopied+1), all.rolls || part.rolls, all.reads || part.reads, all.mayFail || part.mayFail}
	})
	in.traits[expr] = all
	return all
}

// alwaysSucceeds reports whether a node is sure to have a total if its children do.
func alwaysSucceeds(expr syntax.Expr) bool {
	switch e := expr.(type) {
	case *syntax.Dice:
		return e.CountFrom == nil && e.SidesFrom == nil
	case *syntax.ResultDice:
		return e.CountFrom == nil
	case *syntax.Query:
		rank, _ := syntax.Literal(e.Operand)
		_, err := e.Function.RankOf(rank)
		return e.Operand == nil || e.Function.TakesTest() || e.Function.Takes == query.OtherDice || err == nil
	case *syntax.For:
		return !slices.ContainsFunc(e.Arguments, func(each syntax.Each) bool { return each.To != nil })
	case *syntax.Call:
		return slices.Contains([]string{"abs", "ceil", "floor", "max", "min", "round", "sign"}, e.Function.Name)
	case *syntax.Binary:
		divisor, _ := syntax.Literal(e.Right)
		return !mayFail(e) || e.Operator == arithmetic.Divide && math.Abs(divisor) >= 1
	case *syntax.Number, *syntax.Let, *syntax.If, *syntax.Cases, *syntax.Labelled:
		return true
	}
	return syntax.IsTransparent(expr)
}
