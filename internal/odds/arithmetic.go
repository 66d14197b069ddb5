package odds

import (
	"dicetui/internal/engine"
	"dicetui/internal/parser"
)

// of returns the distribution of an expression, before any rounding.
func (c *calculator) of(expr parser.Expr) dist {
	switch expr := expr.(type) {
	case *parser.Number:
		return certain(expr.Value)
	case *parser.Parens:
		return c.of(expr.Inner)
	case *parser.Negation:
		return c.negate(c.of(expr.Operand))
	case *parser.Binary:
		return c.operate(expr, expr.Operator, c.of(expr.Left), c.of(expr.Right))
	case *parser.Call:
		return c.call(expr)
	case *parser.Dice:
		return c.dice(expr)
	case *parser.Group:
		return c.group(expr)
	}
	c.giveUp()
	return nil
}

func (c *calculator) negate(d dist) dist {
	c.reserve(len(d), outcomeCost)
	return d.mapped(func(x float64) float64 { return -x })
}

func (c *calculator) operate(expr parser.Expr, operator parser.Operator, left, right dist) dist {
	if operator == parser.Subtract {
		operator, right = parser.Add, c.negate(right)
	}
	if operator == parser.Add && len(left) > 1 && len(right) > 1 {
		if s, found := scaleFor(left, right); found && (left.span()+right.span())*float64(s) < float64(len(left)*len(right)) {
			return c.sparse(c.convolve(c.dense(left, s), c.dense(right, s)), s)
		}
	}
	outcomes := c.allocateOutcomes(len(left) * len(right))
	for _, x := range left {
		for _, y := range right {
			if value, err := engine.Operate(operator, x.Value, y.Value); c.succeeds(expr, err) {
				outcomes = append(outcomes, Outcome{value, max(x.P*y.P, tiny)})
			}
		}
	}
	return collect(outcomes)
}

func (d dist) span() float64 { return d[len(d)-1].Value - d[0].Value }

func (c *calculator) call(expr *parser.Call) dist {
	switch expr.Function {
	case "min":
		return c.selectTotals(expr.Arguments, parser.Modifiers{{Kind: parser.KeepLowest, N: 1}})
	case "max":
		return c.selectTotals(expr.Arguments, parser.Modifiers{{Kind: parser.KeepHighest, N: 1}})
	case "pow":
		return c.operate(expr, parser.Power, c.of(expr.Arguments[0]), c.of(expr.Arguments[1]))
	}
	argument := c.of(expr.Arguments[0])
	outcomes := c.allocateOutcomes(len(argument))
	for _, x := range argument {
		if value, err := engine.Call(expr.Function, x.Value); c.succeeds(expr, err) {
			outcomes = append(outcomes, Outcome{value, x.P})
		}
	}
	return collect(outcomes)
}
