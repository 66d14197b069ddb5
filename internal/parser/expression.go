package parser

import (
	"math"
	"strings"

	"dicetui/internal/text"
)

type precedence uint8

const (
	notAnOperator precedence = iota
	sums
	products
	powers // tighter than a leading minus, and right to left
)

func (o Operator) precedence() precedence {
	switch o {
	case Add, Subtract:
		return sums
	case Multiply, Divide, Remainder:
		return products
	case Power:
		return powers
	}
	return notAnOperator
}

// arity is how many arguments a function takes.
type arity struct{ least, most int }

var functions = map[Function]arity{
	"abs": {1, 1}, "ceil": {1, 1}, "cos": {1, 1}, "exp": {1, 1}, "floor": {1, 1}, "log": {1, 1},
	"round": {1, 1}, "sign": {1, 1}, "sin": {1, 1}, "sqrt": {1, 1}, "tan": {1, 1},
	"pow": {2, 2}, "min": {2, math.MaxInt}, "max": {2, math.MaxInt},
}

// expression = operand { operator operand }
func (p *parser) expression() Expr { return p.operations(sums) }

// operations reads operands joined by operators no looser than loosest.
func (p *parser) operations(loosest precedence) Expr {
	left := p.operand()
	for {
		before := p.pos
		operator := p.operator()
		level := operator.precedence()
		if level < loosest {
			p.pos = before
			return left
		}
		right := p.operations(min(level+1, powers))
		left = &Binary{Span{left.Where().Start, right.Where().End}, operator, left, right}
	}
}

// operator = "+" | "-" | "*" | "/" | "%" | "^" | "**"
func (p *parser) operator() Operator {
	p.skipSpaces()
	if p.accept("**") {
		return Power
	}
	r := p.peek()
	if r < 0 || r > math.MaxInt8 {
		return 0
	}
	p.advance()
	return Operator(r)
}

// operand = "-" operand { "^" operand } | term { description }
func (p *parser) operand() Expr {
	p.skipSpaces()
	if p.peek() != '-' {
		term := p.term()
		p.skipDescriptions()
		return term
	}
	start := p.pos
	p.advance()
	negated := p.operations(powers)
	p.refuseNegativeDice(start, negated)
	return &Negation{Span{start, negated.Where().End}, negated}
}

// term = dice | number | parens | group | call | name
func (p *parser) term() Expr {
	start := p.pos
	switch r := p.peek(); {
	case isDigit(r):
		value := p.number()
		if p.peek() == 'd' {
			return p.dice(start, p.count(start, value), nil)
		}
		return &Number{p.spanFrom(start), value}
	case r == '(':
		parens := p.parens()
		if p.peek() == 'd' {
			return p.dice(start, 0, parens)
		}
		return parens
	case r == '{':
		return p.group()
	case r == '@':
		name := p.name()
		p.roll.Names = append(p.roll.Names, name)
		return name
	case r == 'd' && !p.atWord():
		return p.dice(start, 1, nil)
	case isLetter(r):
		return p.call()
	}
	panic(p.missingTerm())
}

// atWord tells "dagger" from "d6" and "dF".
func (p *parser) atWord() bool {
	ahead := parser{line: p.line, pos: p.pos + 1}
	return isLetter(ahead.peek()) && ahead.peek() != 'f'
}

// parens = "(" expression ")"
func (p *parser) parens() *Parens {
	start := p.pos
	p.open()
	inner := p.expression()
	p.close(")", `an operator or ")"`)
	return &Parens{p.spanFrom(start), inner}
}

// group = "{" list "}" modifiers
func (p *parser) group() *Group {
	start := p.pos
	p.open()
	subRolls := p.list()
	p.close("}", `an operator, "," or "}"`)
	modifiers := p.modifiers(start)
	for _, modifier := range modifiers {
		if !modifier.Kind.appliesToGroups() {
			panic(p.fault(modifier.Span, "a group cannot take %q", modifier.In(p.line)).
				hinting("it takes keep, drop, target, failure and sort"))
		}
	}
	return &Group{p.spanFrom(start), subRolls, modifiers}
}

// call = function "(" list ")"
func (p *parser) call() *Call {
	start := p.pos
	function := Function(strings.ToLower(p.takeWhile(IsNamePart)))
	takes, known := functions[function]
	if !known {
		panic(p.unknownWord(start))
	}
	p.skipSpaces()
	if p.peek() != '(' {
		panic(p.expected(`"(" after ` + string(function)))
	}
	p.open()
	arguments := p.list()
	p.close(")", `an operator, "," or ")"`)
	if len(arguments) < takes.least || len(arguments) > takes.most {
		panic(p.fault(p.spanFrom(start), "%s takes %s, not %d", function, takes, len(arguments)))
	}
	return &Call{p.spanFrom(start), function, arguments}
}

func (a arity) String() string {
	if a.most > a.least {
		return text.Count(a.least, "argument") + " or more"
	}
	return text.Count(a.least, "argument")
}

// list = expression { "," expression }
func (p *parser) list() []Expr {
	items := append(make([]Expr, 0, 4), p.expression())
	for p.skipSpaces(); p.accept(","); p.skipSpaces() {
		items = append(items, p.expression())
	}
	return items
}

// name = "@" { letter | digit | "_" }
func (p *parser) name() *Name {
	start := p.pos
	p.advance()
	name := p.takeWhile(IsNamePart)
	if name == "" {
		panic(p.expected("the name of a saved roll"))
	}
	return &Name{Span: p.spanFrom(start), Text: name}
}

// open steps into a bracket.
func (p *parser) open() {
	p.pos++
	if p.depth++; p.depth > MaxDepth {
		panic(p.fault(p.spanFrom(p.pos-1), "nesting is limited to %d deep", MaxDepth))
	}
}

// close steps out of a bracket.
func (p *parser) close(bracket, expected string) {
	p.skipSpaces()
	if !p.accept(bracket) {
		panic(p.stray(expected))
	}
	p.depth--
}
