package syntax

import (
	"slices"
	"strconv"

	"dicetui/internal/query"
)

func (p *printer) count(count int, from Expr) {
	if from != nil {
		p.expr(from)
	} else {
		p.write(strconv.Itoa(count))
	}
}

func (p *printer) dice(dice *Dice, isLookedAt bool) {
	p.count(dice.Count, dice.CountFrom)
	if dice.SidesFrom != nil {
		p.write("d")
		p.expr(dice.SidesFrom)
	} else {
		p.write(dice.Shape.String())
	}
	modifiers := dice.Modifiers
	if isLookedAt {
		modifiers = slices.DeleteFunc(slices.Clone(modifiers), func(m Modifier) bool { return m.Kind.Counts() })
	}
	p.modifiers(modifiers)
}

// modifiers puts the target first, where no other modifier can claim its point.
func (p *printer) modifiers(modifiers Modifiers) {
	for _, first := range []bool{true, false} {
		for i, modifier := range modifiers {
			if modifier.Kind.Counts() != first {
				continue
			}
			// "rr" is one reroll, so one without a point is spelled that way before another.
			if i > 0 && modifiers[i-1].String() == "r" && modifier.Kind == Reroll {
				p.write("r")
			}
			p.write(modifier.String())
		}
	}
}

func (m Modifier) String() string {
	form := m.Form()
	switch _, isParens := m.From.(*Parens); {
	case isParens:
		return form.Spelling + m.Point.Comparison.String() + m.From.String()
	case m.From != nil:
		return form.Spelling + m.Point.Comparison.String() + "(" + m.From.String() + ")"
	case form.Takes == RequiredNumber || form.Takes == OptionalCount:
		return form.Spelling + Digits(m.N)
	}
	return form.Spelling + m.Point.String()
}

// braces prints sub-rolls or faces, with "x" for those that are one node.
func (p *printer) braces(values []Expr, isList bool) {
	p.write("{")
	first := true
	for value, copies := range Runs(values) {
		if !first {
			p.write(", ")
		}
		if copies > 1 || isList && len(values) == 1 {
			p.write(strconv.Itoa(copies), "x ")
		}
		p.expr(value)
		first = false
	}
	p.write("}")
}

func (p *printer) unwritten(list *List) {
	if dice, isDice := list.Term.(*Dice); isDice {
		p.count(dice.Count, dice.CountFrom)
		p.write("d")
	}
	p.write("{")
	for i, item := range list.Items {
		p.separate(i, ", ")
		p.item(item)
	}
	p.write("}")
	p.modifiers(ModifiersOf(list.Term))
}

func (p *printer) item(item Item) {
	if item.Copies != nil {
		p.expr(item.Copies)
		p.write("x ")
	}
	p.expr(item.Value)
	if item.To != nil {
		p.write("..", Digits(item.To.Value))
	}
}

func (p *printer) query(looks *Query) {
	p.write(looks.Function.Name, "(")
	if looks.Function.TakesTest() && looks.Comparison == 0 && !isAtom(looks.Of) {
		p.lookedAt(&Parens{Inner: looks.Of}) // or the point of a modifier would look like a slip
	} else {
		p.lookedAt(looks.Of)
	}
	if looks.Comparison != 0 {
		p.write(" ", looks.Comparison.String(), " ", looks.Word)
	} else if looks.Operand != nil {
		p.write(", ")
	}
	if looks.Function.Takes == query.OtherDice {
		p.lookedAt(looks.Operand)
	} else {
		p.expr(looks.Operand)
	}
	p.write(")")
}

// lookedAt prints the sum that a function looks at. A name may have brought a target
// into it, which could not be typed there.
func (p *printer) lookedAt(sum Expr) {
	p.isLookedAt = true
	p.expr(sum)
	p.isLookedAt = false
}
