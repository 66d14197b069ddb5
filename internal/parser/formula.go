package parser

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/syntax"
)

// formula = "let" bindings "in" result
//
//	| loop
//	| "if" condition branches
//	| sum check branches
//	| sum [ cases ]
func (p *parser) formula() syntax.Expr { return p.withoutCheck(p.formulaOrCheck()) }

// formulaOrCheck also allows a check without branches, as a whole roll does.
func (p *parser) formulaOrCheck() syntax.Expr {
	p.skipSpaces()
	start := p.pos
	switch {
	case !isLatin(p.peek()):
	case p.acceptKeyword("let"):
		return p.let(start)
	case p.atLoop("repeat"):
		return p.loop(start)
	case p.acceptKeyword("if"):
		return p.branches(&syntax.If{Span: syntax.Span{Start: start}, Condition: p.condition()})
	}
	sum := p.sum()
	if p.atDelimiter() {
		return sum
	}
	switch next := p.pastSpaces(); {
	case next.peek() == '{':
		return p.cases(sum)
	case !next.at("vs") && !next.atDifficulty():
		return sum
	}
	check := p.check(sum)
	if p.pastSpaces().atKeyword("then") {
		return p.branches(&syntax.If{Span: check.Span, Condition: [][]syntax.Relation{{check}}, Versus: true})
	}
	return &syntax.Check{Relation: check}
}

func (p *parser) withoutCheck(expr syntax.Expr) syntax.Expr {
	if syntax.CheckOf(expr) != nil {
		p.skipSpaces()
		panic(p.expected(`"then"`).Hinting("say what follows, as in d20 vs 15 then 2d6, or put vs at the end of the whole roll"))
	}
	return expr
}

// check = ( "vs" [ "." ] [ "AC" | "DC" ] | "DC" ) [ comparison ] sum
func (p *parser) check(left syntax.Expr) syntax.Relation {
	if p.acceptAfterSpaces("vs") && !isDigit(p.afterNext()) {
		p.accept(".")
	}
	if !p.acceptKeyword("ac") {
		p.acceptKeyword("dc")
	}
	p.skipSpaces()
	check := syntax.Relation{Left: left, Comparison: p.comparison()}
	if check.Comparison == 0 {
		check.Comparison = syntax.AtLeast
	}
	p.refuseZeros()
	check.Right = p.sum()
	check.Span = p.spanFrom(left.Where().Start)
	return check
}

// atDifficulty reports whether "DC 15" comes next.
func (s *scanner) atDifficulty() bool {
	ahead := *s
	if !ahead.accept("dc") {
		return false
	}
	r := ahead.pastSpaces().peek()
	return isDigit(r) || r == '@' || r == '('
}

// bindings = name "=" formula { "," name "=" formula }
func (p *parser) bindings() (bindings []*syntax.Binding) {
	for more := true; more; more = p.acceptAfterSpaces(",") {
		binding := p.newBinding()
		p.skipSpaces()
		if !p.accept("=") {
			panic(p.expected(`"=" after the name`))
		}
		binding.Value = p.formula()
		binding.End = p.pos
		bindings = append(bindings, binding)
	}
	return bindings
}

func (p *parser) let(start int) *syntax.Let {
	p.enter()
	let := &syntax.Let{Bindings: p.bindings()}
	p.expectKeyword("in", `"," or "in"`)
	let.Body = p.resultOrCheck()
	let.Span = p.spanFrom(start)
	p.depth--
	return let
}

// condition = relation { "and" relation } { "or" ... }
func (p *parser) condition() (alternatives [][]syntax.Relation) {
	for more := true; more; more = p.acceptKeyword("or") {
		relations := []syntax.Relation{p.relation()}
		for p.acceptKeyword("and") {
			relations = append(relations, p.relation())
		}
		alternatives = append(alternatives, relations)
	}
	return alternatives
}

// relation = sum comparison sum
func (p *parser) relation() syntax.Relation {
	relation := syntax.Relation{Left: p.comparedSum()}
	start := relation.Left.Where().Start
	p.refuseSwallowedComparison(start, "test the total")
	p.skipSpaces()
	relation.Comparison = p.comparison()
	if relation.Comparison == 0 {
		panic(p.missingComparison(relation.Left))
	}
	p.refuseZeros()
	relation.Right = p.comparedSum()
	relation.Span = p.spanFrom(start)
	if p.pastSpaces().atComparisonOrNot() {
		p.skipSpaces()
		panic(p.expected(`"then"`).Hinting("join two comparisons with and"))
	}
	return relation
}

// comparedSum reads a sum in which a comparison compares, and is no target.
func (p *parser) comparedSum() syntax.Expr {
	p.comparing = true
	sum := p.sum()
	p.comparing = false
	return sum
}

// branches = "then" result [ "else" result ]
func (p *parser) branches(choice *syntax.If) *syntax.If {
	p.expectKeyword("then", `"then"`)
	p.enter()
	choice.Then = p.result()
	if p.acceptKeyword("else") {
		choice.Else = p.result()
	}
	p.depth--
	choice.End = p.pos
	return choice
}

// cases = "{" test ":" result { "," test ":" result } "}"
func (p *parser) cases(subject syntax.Expr) *syntax.Cases {
	p.skipSpaces()
	outer := p.open()
	cases := &syntax.Cases{Subject: subject}
	for more := true; more; more = p.acceptAfterSpaces(",") {
		c := p.test()
		c.Result = p.result()
		cases.Cases = append(cases.Cases, c)
	}
	p.close(outer, "}", endOfResult)
	cases.Span = p.spanFrom(subject.Where().Start)
	p.remarks()
	return cases
}

// test = range | comparison sum | "else"
func (p *parser) test() (c syntax.Case) {
	p.skipSpaces()
	start := p.pos
	switch {
	case p.acceptKeyword("else"):
		c.Range = syntax.Range{Low: math.Inf(-1), High: math.Inf(1)}
	case p.atComparisonOrNot():
		c.Comparison = p.comparison()
		c.Zeros = p.zeros()
		c.Against = p.sum()
	case isDigit(p.peek()) || p.peek() == '-' || p.peek() == '+':
		c.Zeros = p.zeros()
		c.Range = p.numberRange()
	default:
		panic(p.missingTest())
	}
	written := p.spanFrom(start)
	p.skipSpaces()
	if !p.accept(":") {
		panic(p.expected(`":" and a result`).Hinting("cases look like d6 {1-3: miss, 4+: hit}"))
	}
	p.roll.Unresolved = p.roll.Unresolved || c.Zeros != syntax.Span{}
	if c.Low > c.High {
		meant := syntax.Range{Low: c.High, High: c.Low}
		if c.High == 0 && c.Low < 10 {
			meant = syntax.Range{Low: c.Low, High: 10} // as it is printed on a d10
		}
		panic(p.fault(written, "the range %s is backwards", written.In(p.line)).Offer(written, meant.String(), ""))
	}
	return c
}

// zeros returns the place of a "00" that comes next, as tables print the top of a
// d100, or of the "000" of a d1000.
func (s *scanner) zeros() syntax.Span {
	ahead := *s
	if digits := ahead.takeWhile(isDigit); len(digits) > 1 && strings.Trim(digits, "0") == "" && (!ahead.at(".") || ahead.at("..")) {
		return ahead.spanFrom(s.pos)
	}
	return syntax.Span{}
}

// Top returns the 100 that a "00" stands for.
func Top(zeros syntax.Span) float64 { return math.Pow10(zeros.End - zeros.Start) }

// range = n | n "-" n | n ".." n | n "+" | n "-"
func (p *parser) numberRange() syntax.Range {
	p.accept("+")
	low := p.signed("a number")
	p.skipSpaces()
	switch {
	case p.accept("+"):
		return syntax.Range{Low: low, High: math.Inf(1)}
	case p.accept(".."), p.rest() == "." && p.accept("."):
	case !p.acceptMinus():
		return syntax.Range{Low: low, High: low}
	case p.pastSpaces().peek() == ':':
		return syntax.Range{Low: math.Inf(-1), High: low}
	}
	p.skipSpaces()
	p.accept("+")
	if zeros := p.zeros(); low > 0 && zeros != (syntax.Span{}) {
		p.pos = zeros.End
		return syntax.Range{Low: low, High: Top(zeros)}
	}
	return syntax.Range{Low: low, High: p.signed("the end of the range")}
}

// result = formula [ label ] | label
func (p *parser) result() syntax.Expr { return p.withoutCheck(p.resultOrCheck()) }

func (p *parser) resultOrCheck() syntax.Expr {
	p.skipSpaces()
	start := p.pos
	p.signAt, p.resultAt = start, start
	if p.atForeignDice() {
		p.refuseTierOrDie()
	}
	result := &syntax.Labelled{}
	if p.peek() != '"' && !p.atWord() {
		result.Formula = p.formulaOrCheck()
		if syntax.CheckOf(result.Formula) != nil {
			return result.Formula
		}
	}
	switch {
	case p.pastSpaces().peek() == '"':
		p.skipSpaces()
		result.Label = p.quoted()
	case result.Formula == nil:
		result.Label = plainLabel(p.wordsIn(p.skipWords()))
	case p.words.end == p.pos:
		// The words that were taken for a description end the result.
		result.Label = plainLabel(p.roll.Descriptions[p.words.description])
		p.roll.Descriptions = slices.Delete(p.roll.Descriptions, p.words.description, p.words.description+1)
		p.words = words{}
	default:
		return result.Formula
	}
	result.Span = p.spanFrom(start)
	p.skipDescriptions()
	return result
}
