package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// MostRerolls is how many the best play looks ahead to.
const MostRerolls = 10

// Best resolves the amounts of a "reroll best" in a line. Its error is always a *parser.Error.
func Best(line string, best *syntax.Best, world World) (_ *syntax.Best, err error) {
	defer parser.Catch(&err)
	return newResolver(world, line).best(best, scope{}), nil
}

// best returns nil for nil.
func (r *resolver) best(written *syntax.Best, names scope) *syntax.Best {
	if written == nil {
		return nil
	}
	best := *written
	best.Most = r.count(best.Most, names, "the number of dice to reroll", syntax.MaxCount)
	best.Times = r.count(best.Times, names, "the number of rerolls", MostRerolls)
	for best.Goal != nil && best.Goal.Condition != nil && !r.surelyHolds(best.Goal, names) {
		best.Goal = best.Goal.Else
	}
	if best.Goal != nil {
		best.Goal = new(*best.Goal)
		best.Goal.Target, best.Goal.Condition, best.Goal.Else = r.amount(best.Goal.Target, names, "a goal"), nil, nil
	}
	if len(r.within) > 0 {
		best.Of = r.within[len(r.within)-1].Name
	}
	return &best
}

// surelyHolds is false for a condition that depends on a die, as a difficulty may.
func (r *resolver) surelyHolds(goal *syntax.Goal, names scope) bool {
	holds, err := r.constants.Constant(r.operand(&syntax.If{Span: goal.Span, Condition: goal.Condition, Then: syntax.Constant(goal.Span, 1)}, names))
	return err == nil && holds == 1
}

// amount returns a number, or nil for one that is left out or whose argument is yet to be given.
func (r *resolver) amount(written syntax.Expr, names scope, what string) syntax.Expr {
	if written == nil {
		return nil
	}
	resolved := r.operand(written, names)
	if value, err := r.constants.Constant(resolved); err == nil {
		return syntax.Constant(written.Where(), value)
	} else if errors.Is(err, ErrNoArgument) {
		return nil
	}
	return syntax.Constant(written.Where(), r.constant(resolved, what))
}

func (r *resolver) count(written syntax.Expr, names scope, what string, most int) syntax.Expr {
	count := r.amount(written, names, what)
	if value, _ := syntax.Literal(count); value < 0 || value > float64(most) || value != arithmetic.Floor(value) {
		panic(r.fault(written.Where(), fmt.Errorf("%s is a whole number from 0 to %d, not %s", what, most, text.Number(value))))
	}
	return count
}

// allowedBy returns the reroll of the definition that a roll is, or tests with "vs". It is nil if
// there is none.
func allowedBy(expr syntax.Expr) *syntax.Best {
	switch e := expr.(type) {
	case *syntax.Name:
		return cmp.Or(e.May, allowedBy(e.Meaning))
	case *syntax.Parens:
		return allowedBy(e.Inner)
	case *syntax.Let:
		return allowedBy(e.Body)
	}
	sides := syntax.SidesOf(expr)
	if sides == nil {
		return nil
	}
	allowed := allowedBy(sides.Left)
	if allowed != nil {
		allowed = new(*allowed)
		allowed.Goal = nil // to pass is the goal now
	}
	return allowed
}

// checkAllowedPools refuses a name among the picks that nothing binds, since no die could then be rerolled.
func (r *resolver) checkAllowedPools(roll syntax.Roll) {
	for _, pick := range cmp.Or(roll.May, &syntax.Best{}).Among {
		isIt := func(binding *syntax.Binding) bool { return text.Fold(binding.Written) == text.Fold(pick.Pool) }
		if pick.Pool != "" && !r.contains(roll.Expr, func(node syntax.Expr) bool { return slices.ContainsFunc(syntax.BindingsOf(node), isIt) }) {
			panic(r.fault(pick.Span, fmt.Errorf("no let of this roll has dice called @%s", pick.Pool)))
		}
	}
}
