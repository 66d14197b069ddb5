package parser

import (
	"math"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file reads which dice a reroll is for.

// pick = ( "all" | ranked | name | letters [ "-" letters ] | die | range | comparison n ) [ "=" n ]
func (p *parser) pick() (pick syntax.Pick) {
	const what = "a die's letter, a value such as 1 or <3, a kind such as d20, or lowest"
	p.skipSpaces()
	start := p.pos
	switch next := p.afterNext(); {
	case p.acceptKeyword("all"):
		pick.IsAll = true
	case p.acceptKeyword("highest"):
		pick.Ranked = p.howMany()
	case p.acceptKeyword("lowest"):
		pick.Ranked = -p.howMany()
	case p.peek() == '@':
		pick.Pool = p.name()
	case p.peek() == 'd' && (isDigit(next) || next == '%' || next == '{') || p.at("df.") || p.atForeignDice():
		pick.Kind = p.kindOfDie()
	case isLatin(p.peek()):
		first := p.letters()
		pick.Letters = &syntax.Range{Low: first, High: first}
		if isLatin(p.afterNext()) && p.acceptMinus() {
			last := p.letters()
			pick.Letters = &syntax.Range{Low: min(first, last), High: max(first, last)}
		}
	case p.atComparisonOrNot():
		comparison := p.comparison()
		pick.Test = syntax.Compare{Comparison: comparison, Value: p.signed("a number to compare with")}.Matches
	case isDigit(p.peek()) || p.peek() == '-':
		if written := numberOfDice().FindString(p.rest()); written != "" {
			panic(p.fault(spanOf(p.pos, p.pos+len(written)), "a number alone picks the dice that show it").Hinting("write lowest 2 for two dice, or a comma between two picks"))
		}
		pick.Test = p.touchingRange().Contains
	default:
		panic(p.expected(what))
	}
	if p.accept("=") || pick.Letters != nil && p.acceptAfterSpaces("=") {
		p.skipSpaces()
		pick.Face = new(p.signed("the face to turn it to"))
	}
	pick.Span = p.spanFrom(start)
	if p.peek() != ',' && p.pastSpaces().pos == p.pos && !p.atEndOfChange() {
		fault := p.expected("a space").because("a space or a comma parts the picks")
		if rest := p.line[p.pos-1:]; plural().MatchString(rest) {
			panic(fault.because("a value stands alone").Correct(spanOf(p.pos-1, len(p.line)), plural().ReplaceAllString(rest, "$1")))
		}
		panic(fault.Hinting("pick dice as in reroll a c, reroll <3 or reroll d20"))
	}
	return pick
}

var (
	plural       = text.Pattern(`(?i)(\d)['’]?s\b`)
	rankedCount  = text.Pattern(`^ +(\d{1,4})(?:$|[ ,=#;])`)
	numberOfDice = text.Pattern(`(?i)^\d+ +(lowest|highest|dice|die)\b`)
)

// ranked = ( "highest" | "lowest" ) [ digits ]
func (p *parser) howMany() int {
	if !rankedCount().MatchString(p.rest()) {
		return 1
	}
	p.skipSpaces()
	start := p.pos
	count := int(p.number())
	if count == 0 {
		panic(p.fault(p.spanFrom(start), "this is how many dice to pick, so it is 1 or more"))
	}
	return count
}

func (p *parser) kindOfDie() syntax.Shape {
	start := p.pos
	if p.at("d{") {
		p.takeWhile(func(r rune) bool { return r != '}' && r != endOfLine })
		p.accept("}")
	} else {
		p.advance()
		p.takeWhile(func(r rune) bool { return isDigit(r) || strings.ContainsRune("%f.", r) })
	}
	written := p.spanFrom(start)
	kind, err := ParseShape(written.In(p.line))
	if err != nil {
		panic(p.fault(written, "%s is not a kind of die", quote(written.In(p.line))))
	}
	return kind
}

// touchingRange is numberRange without spaces, which part one pick from the next.
func (p *parser) touchingRange() syntax.Range {
	low := p.signed("a number")
	switch {
	case p.accept("+"):
		return syntax.Range{Low: low, High: math.Inf(1)}
	case !p.accept("..") && !p.acceptMinus():
		return syntax.Range{Low: low, High: low}
	}
	high := p.signed("the end of the range")
	return syntax.Range{Low: min(low, high), High: max(low, high)}
}

func (p *parser) letters() (place float64) {
	for _, letter := range strings.ToLower(p.takeWhile(isLatin)) {
		place = place*26 + float64(letter-'a'+1)
	}
	return place - 1
}
