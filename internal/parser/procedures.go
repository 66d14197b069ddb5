package parser

import (
	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
	"dicetui/internal/text"
)

// This file has loops, chosen dice and cards: their nodes, and then their rules.

// Repeat rolls its bindings round after round, until the condition holds. Its
// total and verdict are those of the result, which sees the last round.
type Repeat struct {
	Span
	Carried  []Carry // in the order of the bindings; package resolve finds them
	Bindings []*Binding
	Rounds   *Binding     // @rounds, once resolved
	Until    [][]Relation // like the condition of an If
	Result   Expr
}

// Carry is a name whose unrounded total goes from one round into the next.
type Carry struct {
	Start *Binding // the name as a round starts with it; its Value is for the first
	Next  *Binding // the one of Bindings that gives it to the next round
}

// For is a call of sum, max or min with a "for" in it. It applies the function to
// the totals of all its items, and is 0 if there are none.
type For struct {
	Span
	Function  *arithmetic.Function // nil for sum
	Arguments []Each
}

// Each is an argument of a For. It gives an item for each value of its name, from
// low to high, or else just one.
type Each struct {
	Binding  *Binding // nil for an ordinary argument, which has only a Body
	Over, To Expr     // the ends of a range; without To, the sum whose dice give the values
	Body     Expr
}

// Chosen is some of the dice of a sum, as one term of dice.
type Chosen struct {
	Span
	Chooser    *query.Chooser
	Of         Expr
	Comparison Comparison // of keep
	Operand    Expr       // what keep compares with, or what follows the comma; or nil
}

// Draw deals from a deck. Once resolved, Unwrap(Deck) is a Table, or one of Dice
// or ResultDice with no modifiers. The count is rolled first.
type Draw struct {
	Span
	Count, Deck Expr
	Sort        *Modifier // puts the cards in the order of the deck, or nil

	// These are of a deal.
	Out    []int64 // the sides or rows that are gone, from 0 and ascending
	Unseen int     // rows that earlier hands have taken too, where only the odds are wanted
}

// Sides is the number of sides of a die that is not rolled. No resolved tree has one.
type Sides struct {
	Span
	Of Expr
}

// RoundsName is what a loop calls the number of its round.
const RoundsName = "rounds"

// atLoop reports whether a keyword comes next, and then a name. Elsewhere, "repeat"
// and "for" are words.
func (s *scanner) atLoop(keyword string) bool {
	ahead := *s
	return ahead.acceptKeyword(keyword) && ahead.pastSpaces().peek() == '@'
}

// loop = "repeat" bindings "until" condition "in" result
func (p *parser) loop(start int) *Repeat {
	p.acceptKeyword("repeat")
	p.enter()
	p.loops++
	p.untils++
	loop := &Repeat{Bindings: p.bindings()}
	p.untils--
	if p.skipSpaces(); p.atKeyword("in") {
		panic(p.expected(`"until"`).Hinting("say when the loop ends, as in repeat @r = d6 until @r = 6 in @rounds"))
	}
	p.expectKeyword("until", `"," or "until"`)
	loop.Until = p.condition()
	p.expectKeyword("in", `"in" and the result of the loop`)
	loop.Result = p.resultOrCheck()
	loop.Span = p.spanFrom(start)
	if check := CheckOf(loop.Result); check != nil {
		panic(p.fault(check.Span, `the result of a loop cannot end in "vs"`).
			Hinting(`put parentheses round the loop to test its total, or say what follows with "then"`))
	}
	p.loops--
	p.depth--
	p.roll.Unresolved = true
	return loop
}

// newBinding reads the name that a let or a loop binds.
func (p *parser) newBinding() *Binding {
	p.skipSpaces()
	start := p.pos
	name := p.name()
	if p.loops > 0 && text.Fold(name) == RoundsName {
		panic(p.fault(p.spanFrom(start), "in a loop, @%s counts its rounds, and cannot be bound", name).Hinting("choose another name"))
	}
	return &Binding{Span: p.spanFrom(start), Written: name, Name: name}
}

// atFor reports whether the parentheses that come next start with a "for".
func (s *scanner) atFor() bool {
	ahead := *s
	return ahead.accept("(") && ahead.atLoop("for")
}

// gathering = ( "sum" | "max" | "min" ) "(" each { "," each } ")"
func (p *parser) gathering(start int, function *arithmetic.Function) Expr {
	var arguments []Each
	hasFor := false
	formulas := p.list(func() Expr {
		each := p.each()
		arguments, hasFor = append(arguments, each), hasFor || each.Binding != nil
		return each.Body
	})
	if !hasFor {
		p.checkArity(start, function.Name, arity{function.Least, function.Most}, len(formulas))
		return &Call{p.spanFrom(start), function, formulas}
	}
	if function == nil && len(arguments) > 1 {
		panic(p.fault(p.spanFrom(start), `a "for" is the only argument of sum`).Hinting("add the others outside, with +"))
	}
	p.roll.Unresolved = true
	return &For{p.spanFrom(start), function, arguments}
}

// each = [ "for" name "in" sum [ ".." sum ] ":" ] formula
func (p *parser) each() (each Each) {
	if p.atLoop("for") {
		p.acceptKeyword("for")
		each.Binding = p.newBinding()
		p.expectKeyword("in", `"in" and a range or dice`)
		each.Over = p.sum()
		if p.acceptAfterSpaces("..") {
			each.To = p.sum()
		}
		p.skipSpaces()
		if !p.accept(":") {
			fault := p.expected(`":" and a formula`)
			fault.Unfinished = fault.Unfinished || p.rest() == "."
			panic(fault.Hinting("write it as in sum(for @i in 1..3: @i * d6)"))
		}
	}
	each.Body = p.formula()
	return each
}

// chosen = "keep(" sum comparison sum ")" | chooser "(" list ")"
func (p *parser) chosen(start int, chooser *query.Chooser) *Chosen {
	chosen := &Chosen{Chooser: chooser}
	if chooser.Takes == query.RequiredTest {
		outer := p.open()
		chosen.Of = p.comparedSum()
		p.refuseSwallowedComparison(chosen.Of.Where().Start, "keep those dice")
		p.skipSpaces()
		if chosen.Comparison = p.comparison(); chosen.Comparison == 0 {
			panic(p.expected("a comparison").Hinting("say which dice to keep, as in keep(6d10 < 5), or keep the highest with kh, as in 4d6kh3"))
		}
		if p.refuseZeros(); p.atWord() {
			panic(p.expected("a number to compare with").Hinting("to look for a word, use count"))
		}
		chosen.Operand = p.comparedSum()
		p.close(outer, ")", endOfParens)
	} else {
		arguments := p.arguments(start, chooser.Name, arityOfQuery[chooser.Takes])
		chosen.Of = arguments[0]
		if len(arguments) > 1 {
			chosen.Operand = arguments[1]
		}
	}
	chosen.Span = p.spanFrom(start)
	p.roll.Unresolved = true
	return chosen
}

// draw = "draw(" formula "," formula ")" [ sort ]
func (p *parser) draw(start int) *Draw {
	arguments := p.arguments(start, "draw", arity{2, 2})
	draw := &Draw{Count: arguments[0], Deck: arguments[1]}
	for _, modifier := range p.modifiers(start) {
		if modifier.Kind != Sort {
			panic(p.fault(modifier.Span, "cards take no modifier but a sort").
				Hinting("keep some in a group, as in {draw(5, d52)}kh2, or look at them with count"))
		}
		draw.Sort = &modifier
	}
	draw.Span = p.spanFrom(start)
	p.roll.Unresolved = true
	return draw
}

// sides = "sides(" formula ")"
func (p *parser) sides(start int) *Sides {
	arguments := p.arguments(start, "sides", arity{1, 1})
	p.roll.Unresolved = true
	return &Sides{p.spanFrom(start), arguments[0]}
}
