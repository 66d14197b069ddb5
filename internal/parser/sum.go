package parser

import (
	"math"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
)

type precedence uint8

const (
	notAnOperator precedence = iota
	sums
	products
	powers // tighter than a leading minus, and right to left
)

func precedenceOf(operator arithmetic.Operator) precedence {
	switch operator {
	case arithmetic.Add, arithmetic.Subtract:
		return sums
	case arithmetic.Multiply, arithmetic.Divide, arithmetic.Remainder:
		return products
	case arithmetic.Power:
		return powers
	}
	return notAnOperator
}

// sum = operand { operator operand }
func (p *parser) sum() syntax.Expr {
	outer, outerStart := len(p.advantages), p.sumStart
	p.sumStart = p.pos
	sum := p.operations(sums)
	p.sumStart = outerStart
	for _, advantage := range p.advantages[outer:] {
		sum = &syntax.Advantage{Span: p.spanFrom(sum.Where().Start), Sum: sum, Keep: advantage.Keep, Word: advantage.Word}
	}
	p.advantages = p.advantages[:outer]
	return sum
}

// operations reads operands joined by operators no looser than loosest.
func (p *parser) operations(loosest precedence) syntax.Expr {
	left := p.operand()
	for p.pos < len(p.line) {
		before := p.pos
		operator := p.operator()
		level := precedenceOf(operator)
		if level < loosest {
			p.pos = before
			break
		}
		if operator == arithmetic.Divide && p.at("/") {
			p.refuseDivision(left)
		}
		operation := p.memory.binaries.New(syntax.Binary{Operator: operator, Left: left, LeftDescription: p.description})
		operation.Right = p.operations(min(level+1, powers))
		operation.RightDescription = p.description
		if level != sums && p.description == "" {
			p.description = operation.LeftDescription // it is of the whole product
		}
		operation.Span = spanOf(left.Where().Start, operation.Right.Where().End)
		p.warnOfDividedCount(operation)
		left = operation
	}
	return left
}

// operator = "+" | "plus" | "-" | "*" | "/" | "%" | "^" | "**"
func (p *parser) operator() arithmetic.Operator {
	p.skipSpaces()
	r := p.peek()
	switch {
	case r == '*' && p.accept("**"):
		return arithmetic.Power
	case r == 'p' && p.acceptKeyword("plus"):
		return arithmetic.Add
	case r < 0 || r > math.MaxInt8:
		return 0
	}
	p.advance()
	return arithmetic.Operator(r)
}

// operand = "-" operand { "^" operand } | [ "+" ] term { remarks | "adv" | "dis" }
func (p *parser) operand() syntax.Expr {
	p.skipSpaces()
	start := p.pos
	if start == p.bonusAt && p.atAttackBonus() {
		return &syntax.Dice{Span: p.spanFrom(start), Count: 1, Shape: syntax.Numbered(20)}
	}
	if start == p.signAt && (p.atSignedNumber() || start == p.namedAt && p.at("+")) {
		p.advance()
		p.plusEnd = p.pos
	}
	if p.acceptMinus() {
		negated := p.operations(powers)
		p.refuseNegativeDice(start, negated)
		return &syntax.Negation{Span: spanOf(start, negated.Where().End), Operand: negated}
	}
	term := p.term()
	p.description = ""
	for more := !p.atDelimiter(); more; more = p.advantage() {
		p.remarks()
	}
	return term
}

// atAttackBonus reports whether a stat block's "+9 to hit" comes next, which
// leaves its d20 unsaid.
func (p *parser) atAttackBonus() bool {
	ahead := p.scanner
	if !ahead.skipAttackBonus() {
		return p.pos > 0 && p.pos == p.captionEnd
	}
	if written := ahead.spanFrom(p.pos); isDigit(p.peek()) {
		panic(p.fault(written, "a bonus to hit needs its sign").Offer(written, "+"+written.In(p.line), ""))
	}
	return true
}

// atSignedNumber reports whether a modifier such as the +2 of a character sheet
// comes next. To other rollers, +d20 is advantage.
func (s *scanner) atSignedNumber() bool {
	ahead := *s
	return ahead.accept("+") && ahead.takeWhile(isDigit) != "" && !ahead.atDice()
}

// advantage notes "adv" or "dis" for the sum that is being read.
func (p *parser) advantage() (found bool) {
	keep := syntax.KeepHighest
	if !p.acceptKeyword("adv") {
		if !p.acceptKeyword("dis") {
			return false
		}
		keep = syntax.KeepLowest
	}
	word := p.spanFrom(p.pos - len("adv"))
	if p.isNegated(word) {
		panic(p.fault(word, "%s would count, whatever stands before it", word.In(p.line)).Hinting("leave it out, or put the words after #"))
	}
	p.advantages = append(p.advantages, syntax.Advantage{Keep: keep, Word: word})
	p.roll.Unresolved = true
	return true
}

// term = dice | number [ " " parens ] | parens | group | call | query | use
func (p *parser) term() syntax.Expr {
	start := p.pos
	switch r := p.peek(); {
	case isDigit(r):
		value := p.number()
		switch next := p.peek(); {
		case next == 'd' || p.atForeignDice():
			return p.dice(start, p.count(start, value), nil)
		case next == 'k' && isDigit(p.afterNext()):
			p.refuseRollAndKeep(start, value)
		}
		return p.numberOrAverage(p.memory.numbers.New(syntax.Number{Span: p.spanFrom(start), Value: value, Plus: start > 0 && start == p.plusEnd}))
	case r == '(':
		parens := p.parens()
		if p.peek() == 'd' || p.atForeignDice() {
			return p.dice(start, 0, parens)
		}
		return parens
	case r == '{':
		return p.group()
	case r == '@':
		return p.use()
	case p.atDice(), strings.EqualFold(p.rest(), "d"):
		return p.dice(start, 1, nil)
	case p.atDeal():
		panic(p.inFormula(spanOf(start, start+len("deal"))))
	case isLatin(r), isLetter(r) && p.depth == 0:
		return p.call()
	}
	panic(p.missingTerm())
}

// numberOrAverage reads the "(2d6+5)" that follows its average in a stat block.
func (p *parser) numberOrAverage(number *syntax.Number) syntax.Expr {
	if p.atDelimiter() {
		return number
	}
	next := p.pastSpaces()
	if next.pos == p.pos || next.peek() != '(' {
		return number
	}
	p.skipSpaces()
	parens := p.parens()
	parens.Start, parens.Average = number.Start, number
	p.roll.Unresolved = true
	return parens
}

// parens = "(" formula ")"
func (p *parser) parens() *syntax.Parens {
	start := p.pos
	outer := p.open()
	inner := p.formula()
	p.close(outer, ")", endOfParens)
	return &syntax.Parens{Span: p.spanFrom(start), Inner: inner}
}

// group = items modifiers, whose values are formulas
func (p *parser) group() syntax.Expr {
	start := p.pos
	subRolls, items := p.items(p.formula, `an operator, "," or "}"`)
	modifiers := p.modifiers(start)
	for _, modifier := range modifiers {
		if !appliesToGroups(modifier.Kind) {
			panic(p.fault(modifier.Span, "a group cannot take %q", modifier.In(p.line)).
				Hinting("use only keep, drop, target, failure and sort"))
		}
	}
	p.lastDice = p.spanFrom(start)
	if items != nil {
		return &syntax.List{Span: p.lastDice, Term: &syntax.Group{Span: p.lastDice, Modifiers: modifiers}, Items: items}
	}
	return &syntax.Group{Span: p.lastDice, SubRolls: subRolls, Modifiers: modifiers}
}

// number = digits [ "." digits ]
func (p *parser) number() float64 {
	const exactDigits = 15 // so many always fit a float64 exactly
	start := p.pos
	var whole int64
	rest, digits := p.rest(), 0
	for ; digits < len(rest) && isDigit(rune(rest[digits])); digits++ {
		whole = whole*10 + int64(rest[digits]-'0')
	}
	p.pos += digits
	if digits < len(rest) && rest[digits] == '.' && !p.at("..") && !p.atFinalStop() {
		p.pos++
		if p.takeWhile(isDigit) == "" {
			panic(p.expected("a digit after the point"))
		}
	} else if digits <= exactDigits {
		return float64(whole)
	}
	value, err := strconv.ParseFloat(p.line[start:p.pos], 64)
	if err != nil {
		panic(p.fault(p.spanFrom(start), "this number is too large"))
	}
	return value
}

// signed = [ "-" ] number
func (p *parser) signed(what string) float64 {
	negative := p.acceptMinus()
	if !isDigit(p.peek()) {
		panic(p.expected(what))
	}
	if negative {
		return 0 - p.number() // unlike -x, never -0
	}
	return p.number()
}

// enter goes one level deeper.
func (p *parser) enter() {
	p.depth++
	if p.depth > MaxDepth {
		panic(p.fault(p.spanFrom(p.pos-1), "nesting is limited to %d deep", MaxDepth))
	}
}

// open steps into a bracket, inside which comparisons are targets again.
func (p *parser) open() (wasComparing bool) {
	p.pos++
	p.enter()
	wasComparing, p.comparing = p.comparing, false
	return wasComparing
}

// close steps out of a bracket.
func (p *parser) close(wasComparing bool, bracket, expected string) {
	p.skipSpaces()
	if !p.accept(bracket) {
		panic(p.stray(expected))
	}
	p.depth--
	p.comparing = wasComparing
}
