package resolve

import (
	"errors"
	"fmt"

	"dicetui/internal/syntax"
)

// loop gives each name that the loop binds a start. Those that turn out to be used
// are carried.
func (r *resolver) loop(written *syntax.Repeat, outside scope) syntax.Expr {
	loop := &syntax.Repeat{Span: written.Span, Until: syntax.Copy(written).(*syntax.Repeat).Until}
	loop.Rounds = &syntax.Binding{Span: written.Span, Written: syntax.RoundsName, Name: syntax.RoundsName, Role: syntax.LoopNumber}
	hidden := r.bound[syntax.RoundsName]
	r.bound[syntax.RoundsName] = loop.Rounds
	opened := &syntax.Let{Span: written.Span}
	names := outside.with(syntax.RoundsName, local{binding: loop.Rounds})
	var starts []*local
	for _, binding := range written.Bindings {
		if outer := outside.find(binding.Written); names.find(binding.Written) == outer {
			names = names.with(binding.Written, local{binding: r.start(opened, binding, outer)})
			starts = append(starts, names.local)
		}
	}
	for _, binding := range written.Bindings {
		value, name := r.operand(binding.Value, names), names.find(binding.Written).binding.Name
		loop.Bindings = append(loop.Bindings, &syntax.Binding{Span: binding.Span, Written: binding.Written, Name: name, Value: value, Role: syntax.OfRound})
		names = names.with(binding.Written, local{binding: loop.Bindings[len(loop.Bindings)-1]})
	}
	for _, relations := range loop.Until {
		for i, relation := range relations {
			relations[i].Left, relations[i].Right = r.operand(relation.Left, names), r.operand(relation.Right, names)
		}
	}
	loop.Result = r.operand(written.Result, names)
	r.unhide(hidden, loop)
	for _, start := range starts {
		if start.firstUse != nil {
			start.binding.Value = r.startOf(start, outside)
			loop.Carried = append(loop.Carried, syntax.Carry{Start: start.binding, Next: names.find(start.key).binding})
		}
	}
	r.unbind(opened)
	return loop
}

// start returns a name as it is before the loop binds it. It prints as the bound
// name outside that it hides, if there is one.
func (r *resolver) start(opened *syntax.Let, written *syntax.Binding, outer *local) *syntax.Binding {
	if outer != nil && outer.binding != nil {
		return &syntax.Binding{Span: written.Span, Written: written.Written, Name: outer.binding.Name, Role: syntax.LoopNumber}
	}
	return r.bindNumber(opened, written)
}

func (r *resolver) bindNumber(opened *syntax.Let, written *syntax.Binding) *syntax.Binding {
	binding := r.bind(opened, written.Written, nil)
	binding.Span, binding.Role = written.Span, syntax.LoopNumber
	return binding
}

// startOf returns what a carried name means outside its loop.
func (r *resolver) startOf(carried *local, outside scope) syntax.Expr {
	name := carried.firstUse
	if outside.find(name.Text) == nil && r.search(name, outside) == nil {
		panic(r.fault(name.Span, unknownName(name.Text)).Hinting("say what it starts as: let @%s = 0 in repeat ...", name.Text))
	}
	return r.operand(name, outside)
}

// unhide ends the loop's own @rounds. If an argument has brought an outer one into
// the loop, that must print by another name.
func (r *resolver) unhide(outer *syntax.Binding, loop *syntax.Repeat) {
	r.bound[syntax.RoundsName] = outer
	if outer != nil && r.contains(loop, func(node syntax.Expr) bool {
		use, isBound := node.(*syntax.Bound)
		return isBound && use.Binding == outer
	}) {
		outer.Name = fmt.Sprint(syntax.RoundsName, "_", r.work)
	}
}

func (r *resolver) forCall(written *syntax.For, names scope) syntax.Expr {
	call := syntax.Copy(written).(*syntax.For)
	for i := range call.Arguments {
		each, inside, opened := &call.Arguments[i], names, &syntax.Let{Span: call.Span}
		if each.Binding != nil {
			r.valuesOf(each, names)
			each.Binding = r.bindNumber(opened, each.Binding)
			inside = names.with(each.Binding.Written, local{binding: each.Binding})
		}
		each.Body = r.operand(each.Body, inside)
		r.unbind(opened)
	}
	return call
}

func (r *resolver) valuesOf(each *syntax.Each, names scope) {
	each.Over = r.operand(each.Over, names)
	if each.To == nil {
		r.refuseDiceOfTotal(each.Over, "for", each.Over)
	}
	switch {
	case each.To != nil:
		each.To = r.operand(each.To, names)
	case !r.shows(each.Over, syntax.IsPool) && !r.shows(each.Over, syntax.Is[*syntax.Invalid]):
		fault := r.inText(each.Over.Where(), errors.New(`"for" goes over the values that dice show, and it sees no dice here`))
		panic(r.placed(fault.Offer(fault.Span, "1.."+fault.In(r.text()), "to count up to it")))
	default:
		r.refuseIgnoredTarget("for", each.Over)
	}
}
