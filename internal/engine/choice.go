package engine

import (
	"cmp"
	"errors"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file rolls the nodes that choose or remember: checks, if, cases and let.
// Each has its value as soon as it is rolled.

func (r *Roller) rollCheck(n *node, check *syntax.Check) {
	r.relate(n, check.Relation, true)
	n.take(&n.parts[0])
}

// relate adds both sides of a relation to the parts of n, and compares them. The
// right one is marked as a success if the relation holds.
func (r *Roller) relate(n *node, relation syntax.Relation, versus bool) (holds bool) {
	for _, side := range [...]syntax.Expr{relation.Left, relation.Right} {
		r.addPart(n, side)
	}
	sides := n.parts[len(n.parts)-2:]
	left, right := compared(sides, versus)
	holds = syntax.Compare{Comparison: relation.Comparison, Value: right}.Matches(left)
	if holds {
		sides[1].flags = Success
	}
	return holds
}

// compared returns the two sides of a relation as they are compared.
func compared(sides []node, versus bool) (left, right float64) {
	if versus {
		return arithmetic.RoundTotal(sides[0].value), RoundTarget(sides[1].expr, sides[1].value)
	}
	return arithmetic.Denoise(sides[0].value), arithmetic.Denoise(sides[1].value)
}

func (r *Roller) rollIf(n *node, choice *syntax.If) {
	branch, usual := choice.Else, &failure
	if r.test(n, choice.Condition, choice.Versus) {
		branch, usual = choice.Then, &success
	}
	if branch != nil {
		r.choose(n, branch)
	}
	if choice.Versus && n.verdict == nil {
		n.verdict = usual
	}
}

// test rolls no more of a condition than it takes to know whether it holds.
func (r *Roller) test(n *node, condition [][]syntax.Relation, versus bool) (holds bool) {
	for _, relations := range condition {
		for i := range relations {
			holds = r.relate(n, relations[i], versus)
			n.parts[len(n.parts)-1].test = relations[i].Comparison
			if !holds {
				break
			}
		}
		if holds {
			break
		}
	}
	return holds
}

// choose rolls a result, and gives n its total and verdict.
func (r *Roller) choose(n *node, result syntax.Expr) {
	n.take(r.addPart(n, result))
	n.chose = true
}

func (r *Roller) rollCases(n *node, cases *syntax.Cases) {
	subject := r.addPart(n, cases.Subject)
	n.take(subject)
	tested := subject.value
	result := r.match(n, cases.Cases, arithmetic.Denoise(tested))
	if result != nil {
		r.choose(n, result)
		n.adopt(tested)
	}
}

// match returns the result of the first case that a total meets, or nil.
func (r *Roller) match(n *node, cases []syntax.Case, total float64) syntax.Expr {
	for i := range cases {
		c := &cases[i]
		matches := c.Contains(total)
		if c.Against != nil {
			against := r.addPart(n, c.Against)
			matches = syntax.Compare{Comparison: c.Comparison, Value: arithmetic.Denoise(against.value)}.Matches(total)
		}
		if matches {
			r.spend(i)
			return c.Result
		}
	}
	r.spend(len(cases))
	return nil
}

func (r *Roller) rollLet(n *node, let *syntax.Let) {
	n.parts = r.tree.Take(len(let.Bindings) + 1)[:0] // its uses point into the parts, so they may not move
	for _, binding := range let.Bindings {
		r.bind(n, binding)
	}
	r.choose(n, let.Body)
}

func (r *Roller) bind(n *node, binding *syntax.Binding) *node {
	rolled := r.addPart(n, binding.Value)
	r.setBinding(binding, rolled)
	return rolled
}

func (r *Roller) setBinding(binding *syntax.Binding, to *node) {
	if r.bindings == nil {
		r.bindings = map[*syntax.Binding]*node{}
	}
	r.bindings[binding] = to
}

func (r *Roller) rollBound(n *node, use *syntax.Bound) {
	if use.Binding.Role != syntax.OfLet {
		r.refuseConstant()
	}
	n.bound = r.bindings[use.Binding]
	if n.bound == nil { // a Constant is being taken out of its let
		n.bound = r.bind(&node{}, use.Binding)
	}
	n.take(n.bound)
}

func (r *Roller) rollTotal(n *node, total *syntax.Total) {
	value := total.Value
	if total.Varies {
		r.refuseConstant()
		value = cmp.Or(r.totals[text.Fold(total.Name)], value)
	}
	if value == nil {
		r.check(ErrNoLast)
	}
	n.value = *value
}

// ErrNoLast is the cause of the error for @last in an empty history.
var ErrNoLast = errors.New("@last is the total of the roll before, and there has been none")
