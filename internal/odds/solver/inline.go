package solver

import (
	"cmp"
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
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
// rests on can then be forgotten. Without Remembering, it too is written out at each use, and
// so is every name that can be: the roll is then solved as if it had been typed in place.
//
// A loop is solved again for each value of a name that it reads. So a name that only the start
// of a loop uses is bound inside that start, however many uses it has there.

// inlined returns a tree with the same odds as expr, and without such names.
func (s *Solver) inlined(expr syntax.Expr) syntax.Expr {
	if !s.contains(expr, func(node syntax.Expr) bool { return syntax.BindingsOf(node) != nil }) {
		return expr
	}
	in := inliner{survey{Solver: s, usages: map[*syntax.Binding]*usage{}, visits: map[visit]int{}}, map[syntax.Expr]traits{}}
	in.visit(expr, setting{})
	leaves := func(binding *syntax.Binding) bool { return in.inlines(binding) || in.usages[binding].home() != nil }
	if !slices.ContainsFunc(in.later, leaves) || !s.uses(Inlining) {
		return expr
	}
	arrivals := map[syntax.Expr][]*syntax.Binding{}
	for _, binding := range slices.Backward(in.later) {
		if home := in.usages[binding].home(); home != nil && !in.inlines(binding) {
			arrivals[home.value] = append(arrivals[home.value], binding)
		}
	}
	return syntax.Rewrite(expr, func(node syntax.Expr) syntax.Expr {
		if bindings := arrivals[node]; bindings != nil {
			return &syntax.Let{Span: node.Where(), Bindings: bindings, Body: syntax.Copy(node)}
		}
		switch node := node.(type) {
		case *syntax.Bound:
			if in.inlines(node.Binding) {
				return &syntax.Parens{Span: node.Span, Inner: node.Binding.Value}
			}
		case *syntax.Let: // it stays even if it is empty, since it hides its dice
			fewer := *node
			fewer.Bindings = slices.DeleteFunc(slices.Clone(node.Bindings), leaves)
			return &fewer
		case *syntax.Repeat:
			fewer := *node
			fewer.Bindings = slices.DeleteFunc(slices.Clone(node.Bindings), leaves)
			return &fewer
		}
		return node
	})
}

type inliner struct {
	survey
	traits map[syntax.Expr]traits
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
	if u.inlines == nil {
		value := in.traitsOf(binding.Value)
		u.inlines = new(in.suits(value, u) && (u.isSure || !value.mayFail || in.neverFails(binding))) // or it would fail less often
	}
	return *u.inlines
}

// suits reports whether a value can be written at its uses, and is better there.
func (in *inliner) suits(value traits, u *usage) bool {
	staysNamed := func(name *syntax.Bound) bool { return !cmp.Or(in.usages[name.Binding], u).isSingle() }
	if value.rolls && slices.ContainsFunc(addedNames(u.last.against), staysNamed) && in.uses(Remembering) { // a tandem needs both by name
		return false
	}
	return u.isSingle() || (!value.reads || u.isSeen || u.isCopied) && !value.rolls && value.size <= largestCopied
}

// neverFails solves a value by itself, with the names that it rests on. That is only worth it
// in the attempt without Remembering.
func (in *inliner) neverFails(binding *syntax.Binding) bool {
	if in.uses(Remembering) {
		return false
	}
	isFree := map[*syntax.Binding]bool{}
	var inner []*syntax.Binding
	syntax.Walk(binding.Value, func(node syntax.Expr) bool {
		in.Spend(chance.CallCost)
		if name, isName := node.(*syntax.Bound); isName {
			isFree[name.Binding] = true
		}
		inner = append(inner, syntax.BindingsOf(node)...)
		return true
	})
	alone := &syntax.Let{Body: binding.Value}
	for _, earlier := range slices.Backward(in.later) {
		if isFree[earlier] && !slices.Contains(inner, earlier) {
			alone.Bindings = append(alone.Bindings, earlier)
		}
	}
	const work = chance.MaxWork / 10
	in.Spend(work / 10) // which limits how many are tried
	trial := New(in.Context(), work, in.observer.Cutoff)
	_, _, err := trial.Solve(alone)
	return err == nil && trial.Cause == nil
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
