package syntax

import "dicetui/internal/text"

func (p *printer) name(name *Name) {
	switch {
	case !p.expands(name):
		p.write("@", name.Text)
		p.arguments(name)
		p.write(name.Advantage)
	case CheckOf(name) != nil, name.Origin != FromSavedRoll && isAtom(p.meaningOf(name)):
		p.whole(name)
	default:
		p.list("(", []Expr{p.meaningOf(name)}, ")")
	}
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

func (p *printer) bindings(opener string, bindings []*Binding, closer string) {
	p.write(opener)
	for i, binding := range bindings {
		p.separate(i, ", ")
		p.write("@", binding.Name, " = ")
		p.expr(binding.Value)
	}
	p.write(closer)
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

func (p *printer) forCall(call *For) {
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
