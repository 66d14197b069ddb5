package parser

import (
	"strconv"
	"strings"
)

// A tree prints as notation that parses back to the same tree.

func (l Line) String() string {
	rolls := make([]string, len(l.Rolls))
	for i, roll := range l.Rolls {
		rolls[i] = roll.String()
	}
	if l.SaveAs != "" {
		return "@" + l.SaveAs + " = " + strings.Join(rolls, "; ")
	}
	return strings.Join(rolls, "; ")
}

func (r Roll) String() string {
	notation := r.Expr.String()
	if r.Times > 1 {
		notation = strconv.Itoa(r.Times) + "x " + notation
	}
	if r.Check.IsSet() {
		notation += " " + r.Check.AsCheck()
	}
	for _, description := range r.Descriptions {
		switch {
		case !strings.Contains(description, "]"):
			notation += " [" + description + "]"
		case !strings.Contains(description, "*/"):
			notation += " /* " + description + " */"
		default:
			notation += " # " + description
		}
	}
	return notation
}

func (n *Number) String() string   { return literal(n.Value) }
func (p *Parens) String() string   { return "(" + p.Inner.String() + ")" }
func (n *Negation) String() string { return "-" + n.Operand.String() }
func (c *Call) String() string     { return string(c.Function) + "(" + list(c.Arguments) + ")" }
func (g *Group) String() string    { return "{" + list(g.SubRolls) + "}" + g.Modifiers.String() }

func (b *Binary) String() string {
	first, operations := b.Chain()
	parts := []string{first.String()}
	for _, operation := range operations {
		parts = append(parts, string(operation.Operator), operation.Right.String())
	}
	return strings.Join(parts, "")
}

func (n *Name) String() string {
	if n.Meaning != nil {
		return "(" + n.Meaning.String() + ")"
	}
	return "@" + n.Text
}

func (d *Dice) String() string {
	count, shape := strconv.Itoa(d.Count), d.Shape.String()
	if d.CountFrom != nil {
		count = d.CountFrom.String()
	}
	if d.SidesFrom != nil {
		shape = "d" + d.SidesFrom.String()
	}
	return count + shape + d.Modifiers.String()
}

// String puts the target first, where no other modifier can claim its point.
func (ms Modifiers) String() string {
	var target, others string
	for _, modifier := range ms {
		if modifier.Kind == Target || modifier.Kind == Failure {
			target += modifier.String()
		} else {
			others += modifier.String()
		}
	}
	return target + others
}

func (m Modifier) String() string {
	syntax := m.syntax()
	if syntax.argument == bound || syntax.argument == optionalCount {
		return syntax.spelling + literal(m.N)
	}
	return syntax.spelling + m.Point.String()
}

func (c Compare) String() string {
	for _, candidate := range comparisonSpellings {
		if candidate.comparison == c.Comparison {
			return candidate.spelling + literal(c.Value)
		}
	}
	return ""
}

// AsCheck returns the compare point as a test of the total, such as "vs 15".
func (c Compare) AsCheck() string {
	return "vs " + strings.TrimPrefix(c.String(), ">=")
}

func literal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func list(exprs []Expr) string {
	items := make([]string, len(exprs))
	for i, expr := range exprs {
		items[i] = expr.String()
	}
	return strings.Join(items, ", ")
}
