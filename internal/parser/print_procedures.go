package parser

import (
	"strconv"

	"dicetui/internal/query"
	"dicetui/internal/text"
)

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
	var modifiers Modifiers
	switch term := list.Term.(type) {
	case *Group:
		modifiers = term.Modifiers
	case *Dice:
		modifiers = term.Modifiers
		p.count(term.Count, term.CountFrom)
		p.write("d")
	}
	p.write("{")
	for i, item := range list.Items {
		p.separate(i, ", ")
		p.item(item)
	}
	p.write("}")
	p.modifiers(modifiers)
}

func (p *printer) item(item Item) {
	if item.Copies != nil {
		p.expr(item.Copies)
		p.write("x ")
	}
	p.expr(item.Value)
	if item.To != nil {
		p.write("..", literal(item.To.Value))
	}
}

func (p *printer) loop(loop *Repeat) {
	var starts []*Binding
	for _, carry := range loop.Carried {
		if outer, isBound := carry.Start.Value.(*Bound); !isBound || outer.Binding.Name != carry.Start.Name {
			starts = append(starts, carry.Start)
		}
	}
	if starts != nil {
		p.bindings("let ", starts, " in ")
	}
	opener := "repeat "
	if loop.Rounds != nil && text.Fold(loop.Rounds.Name) != RoundsName { // an inner loop would hide it
		opener += "@" + loop.Rounds.Name + " = @" + RoundsName + ", "
	}
	p.bindings(opener, loop.Bindings, " until ")
	p.condition(loop.Until)
	p.write(" in ")
	p.expr(loop.Result)
}

// FunctionName returns "sum", "max" or "min".
func (e *For) FunctionName() string {
	if e.Function == nil {
		return "sum"
	}
	return e.Function.Name
}

func (p *printer) gathering(call *For) {
	p.write(call.FunctionName(), "(")
	for i, each := range call.Arguments {
		p.separate(i, ", ")
		if each.Binding != nil {
			p.write("for @", each.Binding.Name, " in ")
			if each.To == nil {
				p.lookedAt(each.Over)
			} else {
				p.expr(each.Over)
				p.write(" .. ") // without spaces, dF.. would not read back
				p.expr(each.To)
			}
			p.write(": ")
		}
		p.expr(each.Body)
	}
	p.write(")")
}

func (p *printer) chosen(chosen *Chosen) {
	p.write(chosen.Chooser.Name, "(")
	p.lookedAt(chosen.Of)
	if chosen.Comparison != 0 {
		p.write(" ", chosen.Comparison.String(), " ")
	} else if chosen.Operand != nil {
		p.write(", ")
	}
	if chosen.Chooser.Takes == query.OtherDice {
		p.lookedAt(chosen.Operand)
	} else {
		p.expr(chosen.Operand)
	}
	p.write(")")
}

func (p *printer) arguments(name *Name) {
	if len(name.Arguments)+len(name.Named) == 0 {
		return
	}
	p.isLookedAt = false
	p.list("(", name.Arguments, "")
	for i, argument := range name.Named {
		p.separate(len(name.Arguments)+i, ", ")
		p.write(argument.Name, ": ")
		p.expr(argument.Value)
	}
	p.write(")")
}
