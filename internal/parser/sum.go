package parser

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/query"
	"dicetui/internal/text"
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
func (p *parser) sum() Expr {
	outer, outerStart := len(p.advantages), p.sumStart
	p.sumStart = p.pos
	sum := p.operations(sums)
	p.sumStart = outerStart
	for _, advantage := range p.advantages[outer:] {
		sum = &Advantage{p.spanFrom(sum.Where().Start), sum, advantage.Keep, advantage.Word}
	}
	p.advantages = p.advantages[:outer]
	return sum
}

// operations reads operands joined by operators no looser than loosest.
func (p *parser) operations(loosest precedence) Expr {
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
		operation := p.memory.binaries.New(Binary{Operator: operator, Left: left, LeftDescription: p.description})
		operation.Right = p.operations(min(level+1, powers))
		operation.RightDescription = p.description
		if level != sums && p.description == "" {
			p.description = operation.LeftDescription // it is of the whole product
		}
		operation.Span = Span{left.Where().Start, operation.Right.Where().End}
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
func (p *parser) operand() Expr {
	p.skipSpaces()
	start := p.pos
	if start == p.bonusAt && p.atAttackBonus() {
		return &Dice{Span: p.spanFrom(start), Count: 1, Shape: Numbered(20)}
	}
	if start == p.signAt && (p.atSignedNumber() || start == p.namedAt && p.at("+")) {
		p.advance()
		p.plusEnd = p.pos
	}
	if p.acceptMinus() {
		negated := p.operations(powers)
		p.refuseNegativeDice(start, negated)
		return &Negation{Span{start, negated.Where().End}, negated}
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
	keep := KeepHighest
	if !p.acceptKeyword("adv") {
		if !p.acceptKeyword("dis") {
			return false
		}
		keep = KeepLowest
	}
	word := p.spanFrom(p.pos - len("adv"))
	if p.isNegated(word) {
		panic(p.fault(word, "%s would count, whatever stands before it", word.In(p.line)).Hinting("leave it out, or put the words after #"))
	}
	p.advantages = append(p.advantages, Advantage{Keep: keep, Word: word})
	p.roll.Unresolved = true
	return true
}

// term = dice | number [ " " parens ] | parens | group | call | query | use
func (p *parser) term() Expr {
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
		return p.numberOrAverage(p.memory.numbers.New(Number{Span: p.spanFrom(start), Value: value, Plus: start > 0 && start == p.plusEnd}))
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
		panic(p.inFormula(Span{start, start + len("deal")}))
	case isLatin(r):
		return p.call()
	}
	panic(p.missingTerm())
}

// numberOrAverage reads the "(2d6+5)" that follows its average in a stat block.
func (p *parser) numberOrAverage(number *Number) Expr {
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
func (p *parser) parens() *Parens {
	start := p.pos
	outer := p.open()
	inner := p.formula()
	p.close(outer, ")", endOfParens)
	return &Parens{Span: p.spanFrom(start), Inner: inner}
}

// group = items modifiers, whose values are formulas
func (p *parser) group() Expr {
	start := p.pos
	subRolls, items := p.items(p.formula, `an operator, "," or "}"`)
	modifiers := p.modifiers(start)
	for _, modifier := range modifiers {
		if !modifier.Kind.appliesToGroups() {
			panic(p.fault(modifier.Span, "a group cannot take %q", modifier.In(p.line)).
				Hinting("use only keep, drop, target, failure and sort"))
		}
	}
	p.lastDice = p.spanFrom(start)
	if items != nil {
		return &List{p.lastDice, &Group{Span: p.lastDice, Modifiers: modifiers}, items}
	}
	return &Group{Span: p.lastDice, SubRolls: subRolls, Modifiers: modifiers}
}

// call = function "(" list ")" | gathering | query | chosen | draw | sides
func (p *parser) call() Expr {
	start := p.pos
	name := strings.ToLower(p.takeWhile(IsNamePart))
	if !isFunction(name) {
		panic(p.unknownWord(start))
	}
	p.skipSpaces()
	if p.peek() != '(' {
		panic(p.expected(`"(" after ` + name))
	}
	function := arithmetic.FunctionNamed(name)
	if name == Critical.Name {
		function, p.roll.Unresolved = Critical, true
	}
	switch {
	case name == "draw":
		return p.draw(start)
	case name == "sides":
		return p.sides(start)
	case query.ChooserNamed(name) != nil:
		return p.chosen(start, query.ChooserNamed(name))
	case name == "sum" && p.atFor(), name == "max", name == "min":
		return p.gathering(start, function)
	case function == nil:
		return p.query(start, query.Named(name))
	}
	arguments := p.arguments(start, name, arity{function.Least, function.Most})
	return &Call{p.spanFrom(start), function, arguments}
}

func (p *parser) arguments(start int, function string, takes arity) []Expr {
	arguments := p.list(p.formula)
	p.checkArity(start, function, takes, len(arguments))
	return arguments
}

// arity is how many arguments a function takes.
type arity struct{ least, most int }

var arityOfQuery = map[query.Takes]arity{query.Nothing: {1, 1}, query.OptionalRank: {1, 2}, query.OptionalSides: {1, 2}, query.RequiredRank: {2, 2}, query.OtherDice: {2, 2}}

func isFunction(name string) bool {
	return query.Named(name) != nil || arithmetic.FunctionNamed(name) != nil || query.ChooserNamed(name) != nil || slices.Contains(otherFunctions, name)
}

// BetweenRolls gives the function that people may mean by one that ranks dice.
var BetweenRolls = map[string]string{"highest": "max", "lowest": "min"}

// otherFunctions have rules of their own.
var otherFunctions = []string{Critical.Name, "draw", "sides"}

func (p *parser) checkArity(start int, name string, takes arity, given int) {
	if takes.least <= given && given <= takes.most {
		return
	}
	wanted := text.Count(takes.least, "argument")
	if takes.most == math.MaxInt {
		wanted += " or more"
	} else if takes.most > takes.least {
		wanted += " or " + strconv.Itoa(takes.most)
	}
	fault := p.fault(p.spanFrom(start), "%s takes %s, not %d", name, wanted, given)
	if function := BetweenRolls[name]; function != "" && given > takes.most {
		fault.Offer(fault.Span, function+p.line[start+len(name):p.pos], "to choose between the rolls")
	}
	panic(fault)
}

// query = "count(" sum [ comparison sum | "=" word ] ")" | question "(" list ")"
func (p *parser) query(start int, function *query.Function) *Query {
	query := &Query{Function: function}
	p.roll.Unresolved = true
	if query.TakesTest() {
		p.counted(query)
	} else {
		arguments := p.arguments(start, function.Name, arityOfQuery[function.Takes])
		query.Of = arguments[0]
		if len(arguments) > 1 {
			query.Operand = arguments[1]
		}
	}
	query.Span = p.spanFrom(start)
	return query
}

func (p *parser) counted(query *Query) {
	outer := p.open()
	query.Of = p.comparedSum()
	p.refuseSwallowedComparison(query.Of.Where().Start, "count those dice")
	p.skipSpaces()
	query.Comparison = p.comparison()
	if word := p.wordAhead(); word != "" && query.Comparison == Equal {
		query.Word = text.Fold(word)
		p.pos += len(word)
	} else if query.Comparison != 0 {
		p.refuseZeros()
		query.Operand = p.comparedSum()
	}
	p.close(outer, ")", `a comparison or ")"`)
}

// list = item { "," item }, in parentheses
func (p *parser) list(item func() Expr) []Expr {
	outer := p.open()
	items := append(make([]Expr, 0, 4), item())
	for p.acceptAfterSpaces(",") {
		p.refuseThousands()
		items = append(items, item())
	}
	p.close(outer, ")", `an operator, "," or ")"`)
	return items
}

// use = name [ "(" list ")" ], where arguments with a name come last
func (p *parser) use() *Name {
	start := p.pos
	name := &Name{Text: p.name()}
	if p.peek() == '(' {
		name.Arguments = p.list(func() Expr { return p.argumentOf(name) })
		name.Arguments = name.Arguments[:len(name.Arguments)-len(name.Named)]
	}
	name.Span = p.spanFrom(start)
	p.roll.Unresolved = true
	return name
}

// argumentOf = [ parameter ":" ] argument
func (p *parser) argumentOf(name *Name) Expr {
	p.skipSpaces()
	start, ahead := p.pos, p.scanner
	parameter := ahead.takeWhile(IsNamePart)
	if isLetter(p.peek()) && !p.atDice() && ahead.pastSpaces().peek() == endOfLine {
		p.pos = ahead.pos
		panic(p.expected(`":" and a value`))
	}
	if parameter == "" || !ahead.acceptAfterSpaces(":") {
		value := p.argument()
		if len(name.Named) > 0 {
			fault := p.fault(p.spanFrom(start), "an argument without a name cannot follow one with a name")
			fault.Unfinished = p.peek() == endOfLine
			panic(fault.Hinting("put it first, or name it too"))
		}
		return value
	}
	p.pos = ahead.pastSpaces().pos
	p.namedAt = p.pos
	value := p.argument()
	name.Named = append(name.Named, NamedArgument{p.spanFrom(start), parameter, value})
	return value
}

// argument = formula, which may start as a roll or a definition does
func (p *parser) argument() Expr {
	p.skipSpaces()
	p.bonusAt, p.signAt = p.pos, p.pos
	return p.formula()
}

// name = "@" part { "." part }
func (p *parser) name() string {
	start := p.pos
	if p.peek() != '@' {
		panic(p.expected("a name such as @roll"))
	}
	if !p.skipName() {
		panic(p.expected("a name"))
	}
	return p.line[start+1 : p.pos]
}

func (s *scanner) skipName() (found bool) {
	for more := s.accept("@"); more; more = found && !s.at("..") && s.accept(".") {
		found = s.takeWhile(IsNamePart) != ""
	}
	return found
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
