package parser

import (
	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// atLoop reports whether a keyword comes next, and then a name. Elsewhere, "repeat"
// and "for" are words.
func (s *scanner) atLoop(keyword string) bool {
	ahead := *s
	return ahead.acceptKeyword(keyword) && ahead.pastSpaces().peek() == '@'
}

// loop = "repeat" bindings "until" condition "in" result
func (p *parser) loop(start int) *syntax.Repeat {
	p.acceptKeyword("repeat")
	p.enter()
	p.loops++
	p.untils++
	loop := &syntax.Repeat{Bindings: p.bindings()}
	p.untils--
	if p.skipSpaces(); p.atKeyword("in") {
		panic(p.expected(`"until"`).Hinting("say when the loop ends, as in repeat @r = d6 until @r = 6 in @rounds"))
	}
	p.expectKeyword("until", `"," or "until"`)
	loop.Until = p.condition()
	p.expectKeyword("in", `"in" and the result of the loop`)
	loop.Result = p.resultOrCheck()
	loop.Span = p.spanFrom(start)
	if check := syntax.CheckOf(loop.Result); check != nil {
		panic(p.fault(check.Span, `the result of a loop cannot end in "vs"`).
			Hinting(`put parentheses round the loop to test its total, or say what follows with "then"`))
	}
	p.loops--
	p.depth--
	p.roll.Unresolved = true
	return loop
}

// newBinding reads the name that a let or a loop binds.
func (p *parser) newBinding() *syntax.Binding {
	p.skipSpaces()
	start := p.pos
	name := p.name()
	if p.loops > 0 && text.Fold(name) == syntax.RoundsName {
		panic(p.fault(p.spanFrom(start), "in a loop, @%s counts its rounds, and cannot be bound", name).Hinting("choose another name"))
	}
	return &syntax.Binding{Span: p.spanFrom(start), Written: name, Name: name}
}

// atFor reports whether the parentheses that come next start with a "for".
func (s *scanner) atFor() bool {
	ahead := *s
	return ahead.accept("(") && ahead.atLoop("for")
}

// forCall = ( "sum" | "max" | "min" ) "(" each { "," each } ")"
func (p *parser) forCall(start int, function *arithmetic.Function) syntax.Expr {
	var arguments []syntax.Each
	hasFor := false
	formulas := p.list(func() syntax.Expr {
		each := p.each()
		arguments, hasFor = append(arguments, each), hasFor || each.Binding != nil
		return each.Body
	})
	if !hasFor {
		p.checkArity(start, function.Name, arity{function.Least, function.Most}, len(formulas))
		return &syntax.Call{Span: p.spanFrom(start), Function: function, Arguments: formulas}
	}
	if function == nil && len(arguments) > 1 {
		panic(p.fault(p.spanFrom(start), `a "for" is the only argument of sum`).Hinting("add the others outside, with +"))
	}
	p.roll.Unresolved = true
	return &syntax.For{Span: p.spanFrom(start), Function: function, Arguments: arguments}
}

// each = [ "for" name "in" sum [ ".." sum ] ":" ] formula
func (p *parser) each() (each syntax.Each) {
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
