package solver

import (
	"errors"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/pool"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// This file lowers queries, as questions that are asked of names.

// ask returns the column of a name's answers that a question has.
func (l *lowering) ask(n *name, q pool.Question, g guard) (column int) {
	for i, known := range n.Questions {
		if known.Equals(q) && n.guards[i] == g {
			return 1 + i
		}
	}
	n.Questions, n.guards = append(n.Questions, q), append(n.guards, g)
	if n.Width() > mostColumns {
		l.GiveUp()
	}
	return len(n.Questions)
}

func (l *lowering) query(query *syntax.Query) node {
	if l.tracking != nil {
		if read := l.tracking.read(l, query); read != nil {
			return read
		}
	}
	return l.forEachValue(query, l.operandOf(query), func(operand float64, g guard) node {
		argument, err := engine.ArgumentOf(query, operand)
		if err != nil {
			return l.failure(query, err)
		}
		return l.answer(query.Of, pool.Asking(query.Function, argument), g)
	})
}

// operandOf sees through names that roll nothing, so that the operand can be worked
// out before the dice are rolled, and guard its question.
func (l *lowering) operandOf(query *syntax.Query) node {
	outer := l.direct
	defer func() { l.direct = outer }()
	l.direct = true
	return l.value(query.Operand)
}

// errUnforeseen stops a roll whose operand has a value that the tree was not lowered for.
var errUnforeseen = errors.New("a new value of an operand")

// forEachValue lowers a branch for each value that an operand can have. These show
// only as the work goes on, so a new one is noted, and the work is done again.
func (l *lowering) forEachValue(expr syntax.Expr, operand node, branch func(operand float64, g guard) node) node {
	if fixed, isFixed := operand.(*constant); isFixed {
		return branch(fixed.value.Number, guard{})
	}
	seen := l.foreseenFor(expr)
	var branches []node
	for _, number := range seen.values {
		branches = append(branches, branch(number, guard{operand, number}))
	}
	test := operator{apply: func(x, _ value) (value, error) {
		if place := l.foresee(seen, x.Number, len(branches)); place < len(branches) {
			return value{Number: float64(place)}, nil
		}
		return value{}, errUnforeseen
	}}
	return newChoice(l.apply(expr, test, operand, nil), branches...)
}

// operands is the values that an operand is known to have.
type operands struct {
	values  []float64
	places  map[float64]int
	binding *syntax.Binding // for the sum that they are the values of, if it is not bound
	probe   *query.Function // that finds them, if they are the values of dice
}

func (s *Solver) foreseenFor(expr syntax.Expr) *operands {
	if s.foreseen[expr] == nil {
		put(&s.foreseen, expr, &operands{places: map[float64]int{}})
	}
	return s.foreseen[expr]
}

// foresee returns the place of a value. If that is past those that the tree was
// lowered for, the work will be done again.
func (s *Solver) foresee(seen *operands, number float64, lowered int) (place int) {
	place, known := seen.places[number]
	if !known {
		place = len(seen.values)
		seen.places[number], seen.values = place, append(seen.values, number)
		s.Reserve(place, 0)
	}
	s.unforeseen = s.unforeseen || place >= lowered
	return place
}

// answer asks one question about the dice of a sum.
func (l *lowering) answer(subject syntax.Expr, q pool.Question, g guard) node {
	if answer := l.trackChosen(subject, q); answer != nil {
		return answer
	}
	names := addedNames(subject)
	q.Carried = len(names) > 1 && !q.Adds()
	read := always(func(x, _ value) value { return l.observer.Read(&q, x) })
	if names == nil {
		n := &name{}
		column := l.ask(n, q, guard{})
		return newLet(n, l.lower(subject, asked{n.Inquiry, []guard{g}}), l.apply(nil, read, newUse(n, column), nil))
	}
	join := always(func(x, y value) value { return l.observer.Join(&q, x, y) })
	var sofar node
	for _, bound := range names {
		n, q, g := l.nameOf(bound.Binding), q, g
		if p := l.pairingOf(bound.Binding); p != nil {
			if q.Share, g = slices.Index(p.pools, bound.Binding), (guard{}); !q.SuitsTandem() {
				l.refuse(p)
			}
		}
		if next := newUse(n, l.ask(n, q, g)); sofar == nil {
			sofar = next
		} else {
			sofar = l.apply(nil, join, sofar, next)
		}
	}
	if q.Carried || q.SeesFirstTerm() {
		return l.apply(nil, read, sofar, nil)
	}
	return sofar
}

// netTally reads sums and differences of tallies of one bound name as a single
// question, so that the ways to reach one net result are not told apart.
func (l *lowering) netTally(sum *syntax.Binary) node {
	if l.tracking != nil {
		return nil
	}
	subject, parts := l.tallies(sum, 1)
	if subject == nil {
		return nil
	}
	return l.answer(subject, pool.Question{Parts: parts}, guard{})
}

func (l *lowering) tallies(expr syntax.Expr, sign float64) (subject *syntax.Bound, parts []pool.Part) {
	switch expr := syntax.Unwrap(expr).(type) {
	case *syntax.Query:
		subject, isName := syntax.Unwrap(expr.Of).(*syntax.Bound)
		if !isName || addedNames(subject) == nil || expr.Function.Score == nil || expr.Function.FirstTerm {
			break
		}
		if operand, isFixed := l.operandOf(expr).(*constant); isFixed {
			if argument, err := engine.ArgumentOf(expr, operand.value.Number); err == nil {
				return subject, []pool.Part{{Function: expr.Function, Argument: argument, Sign: sign}}
			}
		}
	case *syntax.Binary:
		rightSign, adds := map[arithmetic.Operator]float64{arithmetic.Add: sign, arithmetic.Subtract: -sign}[expr.Operator]
		if right, last := l.tallies(expr.Right, rightSign); adds && right != nil {
			if left, first := l.tallies(expr.Left, sign); left != nil && left.Binding == right.Binding {
				return left, append(first, last...)
			}
		}
	}
	return nil, nil
}
