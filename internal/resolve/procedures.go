package resolve

import (
	"errors"
	"fmt"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// This file resolves lists, loops, chosen dice, sides and cards.

// writeOut puts its items in place of a list. A number of copies that is computed
// and has no proper value fails the roll only if its term is reached.
func (r *resolver) writeOut(list *syntax.List) syntax.Expr {
	if invalid, isInvalid := list.Term.(*syntax.Invalid); isInvalid {
		list.Term = invalid.Term
		return &syntax.Invalid{Span: list.Span, Term: list, Cause: invalid.Cause}
	}
	counted, computed := syntax.Copy(list).(*syntax.List), false
	for i, item := range list.Items {
		if !syntax.Is[*syntax.Parens](item.Copies) {
			continue
		}
		copies, err := r.constants.Constant(item.Copies)
		if errors.Is(err, engine.ErrRolled) {
			panic(r.fault(item.Copies.Where(), errors.New("a number of copies cannot depend on a die")).
				Hinting("roll that many with for, as in sum(for @i in 1..d4: 2d6+1)"))
		} else if err != nil {
			return &syntax.Invalid{Span: list.Span, Term: list, Cause: err}
		}
		counted.Items[i].Copies, computed = &syntax.Number{Value: copies}, true
	}
	term, err := counted.WriteOut()
	switch {
	case err != nil && computed:
		return &syntax.Invalid{Span: list.Span, Term: list, Cause: err}
	case err != nil:
		panic(r.fault(list.Span, err))
	}
	syntax.EachChild(term, func(*syntax.Expr) { r.spend(list, 1) })
	r.checkSize(term)
	return term
}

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

func (r *resolver) gathering(written *syntax.For, names scope) syntax.Expr {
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

func (r *resolver) checkChosen(chosen *syntax.Chosen) {
	name := chosen.Chooser.Name
	r.refuseHiddenDice(chosen, name, chosen.Of)
	r.refuseIgnoredTarget(name, chosen.Of)
	if chosen.Chooser.Takes == query.OtherDice {
		r.refuseIgnoredTarget(name, chosen.Operand)
		r.refuseHiddenDice(chosen, name, chosen.Operand)
	}
	if r.shows(chosen.Of, showsOnlyWords) {
		panic(r.fault(chosen.Span, fmt.Errorf("%s looks at numbers, and dice that show only words all count 0", name)).
			Hinting("number the faces, as in d{1 ant, 2 bee}, or look for a word with count"))
	}
}

func showsOnlyWords(term syntax.Expr) bool {
	if draw, isDraw := term.(*syntax.Draw); isDraw {
		term = syntax.Unwrap(draw.Deck)
	}
	dice, isResults := term.(*syntax.ResultDice)
	return isResults && !slices.ContainsFunc(dice.Faces, func(face syntax.Expr) bool {
		label, isLabelled := syntax.Unwrap(face).(*syntax.Labelled)
		return !isLabelled || label.Formula != nil
	})
}

// oneDie returns the die that expr is, if it is one without modifiers.
func oneDie(expr syntax.Expr) *syntax.Dice {
	if dice, isDice := syntax.Unwrap(expr).(*syntax.Dice); isDice && dice.Count == 1 && len(dice.Modifiers) == 0 {
		return dice
	}
	return nil
}

func (r *resolver) sides(sides *syntax.Sides) syntax.Expr {
	number, die := sides.Of, oneDie(sides.Of)
	if die != nil && die.SidesFrom != nil {
		number = die.SidesFrom
	} else if die != nil && die.Shape.IsNumbered() {
		number = syntax.Constant(sides.Span, die.Shape.Highest())
	}
	value, err := r.constants.Constant(number)
	if err == nil && die != nil {
		var shape syntax.Shape
		shape, err = engine.ComputedShape(nil, value)
		value = float64(shape.Sides())
	}
	switch {
	case errors.Is(err, engine.ErrRolled):
		panic(r.notADie(sides.Of, "sides takes one numbered die without modifiers, such as d8, or a number"))
	case err != nil:
		return &syntax.Invalid{Span: sides.Span, Term: sides, Cause: err}
	}
	return &syntax.Name{Span: sides.Span, Text: "sides", Meaning: syntax.Constant(sides.Span, value), Origin: syntax.FromArgument}
}

func (r *resolver) checkDeck(draw *syntax.Draw) syntax.Expr {
	switch deck := syntax.Unwrap(draw.Deck).(type) {
	case *syntax.Invalid:
		return &syntax.Invalid{Span: draw.Span, Term: draw, Cause: deck.Cause}
	case *syntax.Table:
		return draw
	case *syntax.ResultDice:
		if deck.Count == 1 {
			return draw
		}
	}
	if oneDie(draw.Deck) == nil {
		panic(r.notADie(draw.Deck, "draw takes one die without modifiers, such as d52 or d{4x 1..13}, or a table"))
	}
	return draw
}

func (r *resolver) notADie(given syntax.Expr, message string) *parser.Error {
	fault := r.fault(given.Where(), errors.New(message))
	switch name, isName := given.(*syntax.Name); {
	case syntax.Is[*syntax.Bound](syntax.Unwrap(given)):
		fault.Hint = "save the die or pass it as an argument, since a bound name has been rolled already"
	case isName && name.Origin == syntax.FromArgument:
		fault.Hint = "give one plain die for @" + name.Text
	}
	return fault
}
