package solver

import (
	"cmp"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// repeat lowers one round. What it carries is the columns of one name, after the
// place of the state in the chain.
func (l *lowering) repeat(repeat *syntax.Repeat) node {
	n := &loop{state: &name{}, rounds: &name{Inquiry: onlyTotal.Inquiry}, site: l.blame(repeat), source: repeat}
	defer func(outer bool) { l.direct = outer }(l.direct)
	l.direct = false // what is carried on must be read, and not worked out again
	carry := func(binding *syntax.Binding, start node) node {
		n.starts, n.state.Questions = append(n.starts, start), append(n.state.Questions, pool.Question{})
		if n.state.Width() > mostColumns {
			l.GiveUp()
		}
		put(&l.numbers, binding, node(newUse(n.state, len(n.starts))))
		return l.numbers[binding]
	}
	for _, carried := range repeat.Carried {
		carry(carried.Start, l.value(carried.Start.Value))
	}
	var nextRound []node
	if l.usesOf(repeat.Rounds, repeat) > l.usesOf(repeat.Rounds, repeat.Result) {
		nextRound = []node{l.apply(repeat, operating(arithmetic.Add), carry(repeat.Rounds, number(1)), number(1))}
	} else {
		put(&l.numbers, repeat.Rounds, node(newUse(n.rounds, 0)))
	}
	round, afterRound := l.roundsHeld(repeat, carry)
	if afterRound != nil {
		nextRound = append(nextRound, afterRound)
	}
	outside := l.turns
	inside := append(slices.Clip(outside), round)
	l.turns = inside
	n.round = l.bindAll(repeat.Bindings, func() node {
		for _, carried := range repeat.Carried {
			n.next = append(n.next, l.value(&syntax.Bound{Binding: carried.Next}))
		}
		l.turns = outside
		n.next, n.result = append(n.next, nextRound...), l.value(repeat.Result)
		l.turns, n.rounds.inner = inside, true
		place := newUse(n.state, 0).rolling()
		again := &roundEnd{needs: needsOf(n.next...).with(place), loop: n}
		done := &roundEnd{needs: n.result.needed().without(n.rounds).with(place), loop: n, done: true}
		return newChoice(l.condition(repeat.Until, false), again, done)
	})
	l.turns, n.state.inner = outside, true
	n.needs = needsOf(n.round, n.result).with(needsOf(n.starts...))
	n.reads = slices.DeleteFunc(slices.Clone(n.reads), func(r read) bool { return r.inner })
	return n
}

// absent is the value of an item that a "for" does not have.
var absent = value{Verdict: chance.Absent}

func (l *lowering) forCall(call *syntax.For) node {
	op := operating(arithmetic.Add)
	if call.Function != nil {
		op = calling(call.Function, 2)
	}
	op = skippingAbsent(op)
	var all node = &constant{value: absent}
	for i := range call.Arguments {
		each := &call.Arguments[i]
		if each.Binding == nil {
			all = l.apply(call, op, all, l.value(each.Body))
			continue
		}
		all = l.apply(call, op, all, l.items(call, each, op))
	}
	return l.apply(call, ofNumber(identity), all, nil)
}

func skippingAbsent(op operator) operator {
	hasAbsent := func(d chance.Dist) bool {
		return slices.ContainsFunc(d, func(outcome chance.Outcome) bool { return outcome.Value == absent })
	}
	return operator{
		apply: func(x, y value) (value, error) {
			switch {
			case y == absent:
				return x, nil
			case x == absent:
				return value{Number: y.Number}, nil
			}
			return op.apply(x, y)
		},
		shortcut: func(b *chance.Budget, x, y chance.Dist) chance.Dist {
			if hasAbsent(x) || hasAbsent(y) {
				return nil
			}
			return op.shortcut(b, x, y)
		},
	}
}

// items combines those of one argument. Unless a tracker can, it writes out an item for
// every value that the name can have, each with a test of whether it is there.
func (l *lowering) items(call *syntax.For, each *syntax.Each, op operator) node {
	writeOut := func(values []float64, isThere func(float64) node) node {
		var sofar node = &constant{value: absent}
		for _, v := range slices.Sorted(slices.Values(values)) {
			put(&l.numbers, each.Binding, node(number(v)))
			sofar = l.apply(call, op, sofar, newChoice(isThere(v), &constant{value: absent}, l.inTurn(number(v), each.Body)))
		}
		return sofar
	}
	lower := func(over syntax.Expr) node {
		switch tracked := l.track(each, over, op); {
		case tracked != nil:
			return tracked
		case l.unforeseen:
			return number(0)
		case each.To == nil:
			return l.eachShown(over, l.foreseenFor(each.Over), writeOut)
		}
		return named(l.value(each.Over), func(from node) node {
			return named(l.value(each.To), func(to node) node { return l.eachBetween(each, from, to, writeOut) })
		})
	}
	switch {
	case each.To != nil:
		return lower(nil)
	case addedNames(each.Over) != nil:
		return lower(each.Over)
	}
	seen := l.foreseenFor(each.Over)
	seen.binding = cmp.Or(seen.binding, &syntax.Binding{Value: each.Over})
	return l.bindAll([]*syntax.Binding{seen.binding}, func() node { return lower(&syntax.Bound{Binding: seen.binding}) })
}

// writer writes out the items for the values that a name can have.
type writer func(values []float64, isThere func(float64) node) node

func (l *lowering) eachBetween(each *syntax.Each, from, to node, lower writer) node {
	isThere := func(v float64) node {
		return l.apply(nil, always(func(from, to value) value {
			return truth(arithmetic.Denoise(from.Number) <= v && v <= arithmetic.Denoise(to.Number))
		}), from, to)
	}
	low, isFixed := from.(*constant)
	if high, alsoFixed := to.(*constant); isFixed && alsoFixed {
		values, err := engine.ValuesBetween(low.value.Number, high.value.Number)
		if err != nil {
			return l.failure(each.To, err)
		}
		return lower(values, isThere)
	}
	seen := l.foreseenFor(each.To)
	lowered := len(seen.values)
	check := operator{apply: func(from, to value) (value, error) {
		values, err := engine.ValuesBetween(from.Number, to.Number)
		l.Spend(chance.CallCost * len(values))
		for _, v := range values {
			if l.foresee(seen, v, lowered) >= lowered {
				err = errUnforeseen
			}
		}
		return value{}, err
	}}
	return newChoice(l.apply(each.To, check, from, to), lower(seen.values, isThere))
}

// eachShown learns the values from a question that notes each die that it is shown.
func (l *lowering) eachShown(sum syntax.Expr, seen *operands, lower writer) node {
	if seen.probe == nil {
		seen.probe = &query.Function{Score: func(die query.Die, _ query.Argument) float64 {
			l.foresee(seen, arithmetic.Denoise(die.Value), len(seen.values))
			return 0
		}}
	}
	l.answer(sum, pool.Asking(seen.probe, query.Argument{}), guard{})
	return lower(seen.values, func(v float64) node {
		count := pool.Asking(query.Named("count"), query.Argument{Test: syntax.Compare{Comparison: syntax.Equal, Value: v}})
		return l.apply(nil, always(func(count, _ value) value { return truth(count.Number > 0) }), l.answer(sum, count, guard{}), nil)
	})
}

func truth(holds bool) value {
	if holds {
		return value{Number: 1}
	}
	return value{}
}
