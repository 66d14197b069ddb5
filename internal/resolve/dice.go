package resolve

import (
	"errors"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
)

// computeModifiers puts numbers in place of formulas. One that has no proper
// value fails the roll only if its term is reached.
func (r *resolver) computeModifiers(term syntax.Expr, modifiers syntax.Modifiers) syntax.Expr {
	for i := range modifiers {
		modifier := &modifiers[i]
		if modifier.From == nil {
			continue
		}
		number, err := r.constants.Constant(modifier.From)
		if errors.Is(err, engine.ErrRolled) {
			panic(r.rolledModifier(modifier))
		}
		if err == nil {
			err = modifier.Set(number)
		}
		if err != nil {
			return &syntax.Invalid{Span: term.Where(), Term: term, Cause: err}
		}
	}
	return term
}

func (r *resolver) rolledModifier(modifier *syntax.Modifier) *parser.Error {
	fault := r.fault(modifier.From.Where(), errors.New("the number of a modifier cannot depend on a die"))
	if name, isName := modifier.From.(*syntax.Name); isName && name.Origin == syntax.FromArgument {
		return fault.Hinting("give a plain number for @%s", name.Text)
	}
	return fault.Hinting("use count, highest or lowest, which take rolled numbers")
}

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
	return &syntax.Name{Span: sides.Span, Text: "sides", Meaning: syntax.Constant(sides.Span, value), Origin: syntax.FromFunction}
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
