package solver

import (
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// This file lowers bound names.

func (l *lowering) let(let *syntax.Let) node {
	return l.bindAll(let.Bindings, func() node { return l.value(let.Body) })
}

// bindAll goes backwards through some bindings. Those that rest on no other are rolled
// first, and first among them any that may give the operand of another's query.
func (l *lowering) bindAll(bindings []*syntax.Binding, lowerBody func() node) node {
	free, dependent := l.declare(bindings)
	body := lowerBody()
	for _, binding := range slices.Backward(dependent) {
		body = l.bind(binding, body)
	}
	for _, isGuarded := range []bool{true, false} {
		for _, binding := range slices.Backward(free) {
			if n := l.names[binding]; !n.inner && isGuarded == (n.guarded() != 0) {
				body = l.bind(binding, body)
			}
		}
	}
	return body
}

// declare gives the bindings fresh names, and sorts them by whether they keep their
// place in the order. Pools that share a tandem share the name of the first.
func (l *lowering) declare(bindings []*syntax.Binding) (free, dependent []*syntax.Binding) {
	for _, binding := range bindings {
		put(&l.names, binding, &name{})
		if p := l.pairingOf(binding); p != nil && !l.canPair(p, bindings) {
			l.refuse(p)
		}
		p := l.pairingOf(binding)
		partner := slices.IndexFunc(dependent, func(b *syntax.Binding) bool { return p != nil && slices.Contains(p.pools, b) })
		switch {
		case partner >= 0:
			l.names[binding] = l.names[dependent[partner]]
		case p != nil || l.contains(binding.Value, syntax.Is[*syntax.Bound]):
			dependent = append(dependent, binding)
		default:
			free = append(free, binding)
		}
	}
	return free, dependent
}

func (l *lowering) bind(binding *syntax.Binding, body node) node {
	n := l.names[binding]
	var value node
	var counts []*let
	outer := l.counts
	l.counts = &counts
	switch p := l.pairingOf(binding); {
	case l.unforeseen: // it will all be lowered again
		value = number(0)
	case p != nil:
		value = l.tandem(p)
	default:
		value = l.lower(binding.Value, asked{n.Inquiry, n.guards})
	}
	l.counts, n.inner = outer, true
	n.keepEarlyGuards()
	body = newLet(n, value, body)
	for _, count := range counts {
		body = newLet(count.name, count.value, body)
	}
	return body
}

// keepEarlyGuards drops the guards that cannot be worked out as the name is rolled:
// from earlier names, and from its own answers that have no guard.
func (n *name) keepEarlyGuards() {
	guarded := n.guarded()
	isLate := func(r read) bool { return r.name == n && r.columns&guarded != 0 || r.name != n && r.inner }
	n.guards = slices.Clone(n.guards)
	for i, g := range n.guards {
		if needs := needsOf(g.operand); needs.rolls || slices.ContainsFunc(needs.reads, isLate) {
			n.guards[i] = guard{}
		}
	}
}

func (n *name) guarded() (guarded columns) {
	for i, g := range n.guards {
		if g.operand != nil {
			guarded |= 1 << (1 + i)
		}
	}
	return guarded
}

func (l *lowering) usesOf(binding *syntax.Binding, expr syntax.Expr) (uses int) {
	l.Spend(chance.CallCost)
	if use, isUse := expr.(*syntax.Bound); isUse && use.Binding == binding {
		return 1
	}
	syntax.EachChild(expr, func(child *syntax.Expr) { uses += l.usesOf(binding, *child) })
	return uses
}

// addedNames returns the terms of a sum if they are all bound names, and otherwise nil.
func addedNames(expr syntax.Expr) []*syntax.Bound {
	switch expr := syntax.Unwrap(expr).(type) {
	case *syntax.Bound:
		if expr.Binding.Role != syntax.LoopNumber {
			return []*syntax.Bound{expr}
		}
	case *syntax.Binary:
		if right := addedNames(expr.Right); right != nil && expr.Operator == arithmetic.Add {
			if left := addedNames(expr.Left); left != nil {
				return append(left, right...)
			}
		}
	}
	return nil
}

func (l *lowering) bound(bound *syntax.Bound, in asked) node {
	if number := l.numbers[bound.Binding]; number != nil {
		return number
	}
	if l.direct && len(in.Questions) == 0 && bound.Binding.Role != syntax.LoopNumber && !RollsDice(bound.Binding.Value) {
		return l.lower(bound.Binding.Value, in)
	}
	if p := l.pairingOf(bound.Binding); p != nil {
		l.refuse(p)
	}
	n := l.nameOf(bound.Binding)
	used := &use{name: n}
	var wanted columns
	if in.Total || len(in.Questions) == 0 {
		n.Total, wanted = true, totalColumn
	}
	for i, q := range in.Questions {
		column := l.ask(n, q, in.guards[i])
		used.answers = append(used.answers, column)
		wanted |= 1 << column
	}
	used.reads = []read{{n, wanted}}
	return used
}

// nameOf makes up a name for a use that was taken out of its let.
func (l *lowering) nameOf(binding *syntax.Binding) *name {
	if l.names[binding] == nil {
		put(&l.names, binding, &name{})
	}
	return l.names[binding]
}

// RollsDice reports whether expr has dice other than those of the names that it uses.
func RollsDice(expr syntax.Expr) (rolls bool) {
	syntax.Walk(expr, func(node syntax.Expr) bool {
		rolls = rolls || syntax.IsPool(node) && !syntax.Chooses(node)
		return !rolls && !syntax.Is[*syntax.Bound](node)
	})
	return rolls
}
