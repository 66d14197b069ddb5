package parser

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// atDeal tells a deal from the words of a pasted attack, such as "deal 2d6 damage".
func (s *scanner) atDeal() bool {
	ahead := *s
	if !s.at("de") || !ahead.acceptKeyword("deal") {
		return false
	}
	ahead.skipSpaces()
	ahead.takeWhile(isDigit)
	return !ahead.atDice() || ahead.pastSpaces().pos > ahead.pos
}

// deal = "deal" [ digits ] name [ "to" holders { ( "," | "and" ) holders } ]
// holders = [ repeat ] holder
func (p *parser) deal() *syntax.Draw {
	start := p.pos
	p.accept("deal")
	p.skipSpaces()
	count := &syntax.Number{Span: spanOf(p.pos, p.pos), Value: 1}
	if isDigit(p.peek()) {
		count.Value = p.number()
		count.End = p.pos
		p.skipSpaces()
	}
	if count.Value < 1 || count.Value > syntax.MaxCount || count.Value != math.Floor(count.Value) {
		panic(p.fault(count.Span, "a hand has 1 to %d cards, not %s", syntax.MaxCount, text.Number(count.Value)))
	}
	deck := &syntax.Name{Span: syntax.Span{Start: p.pos}}
	deck.Text = p.nameAfter(start)
	deck.End = p.pos
	if p.peek() == '(' {
		panic(p.fault(p.next(), "a deck takes no arguments").Hinting("save it under a name first; @deck.jokers has the jokers"))
	}
	deal := &syntax.Deal{Span: p.spanFrom(start), Cards: int(count.Value), Deck: deck.Text}
	for more := p.acceptKeyword("to"); more; {
		p.skipSpaces()
		times := p.repeat()
		deal.Holders = append(deal.Holders, slices.Repeat([]string{p.holder()}, times)...)
		more = p.acceptAfterSpaces(",")
		more = p.acceptKeyword("and") || more
	}
	p.skipDescriptions()
	if next := p.pastSpaces(); next.peek() != endOfLine && next.peek() != ';' && !next.at("]]") {
		fault := p.inFormula(spanOf(next.pos, len(p.line)))
		fault.Unfinished = strings.EqualFold(next.rest(), "t")
		if deal.Holders == nil && next.atWord() {
			fault.because(`"to" stands before those who get a hand`).Offer(spanOf(next.pos, next.pos), "to ", "").Hint = ""
		}
		panic(fault)
	}
	p.roll.Deal, p.roll.Unresolved = deal, true
	return &syntax.Draw{Span: deal.Span, Count: count, Deck: deck}
}

func (p *parser) inFormula(span syntax.Span) *Error {
	return p.fault(span, "a deal cannot stand in a formula").Hinting("give it a part of the line, as in deal @deck; @last+1, or use draw")
}

// holder = text | '"' text '"'
func (p *parser) holder() (holder string) {
	if p.accept(`"`) {
		holder = p.takeWhile(func(r rune) bool { return r != '"' && r != endOfLine })
		if !p.accept(`"`) {
			panic(p.expected("a quote to close the text"))
		}
	} else {
		isInWord := func(r rune) bool { return r != endOfLine && !strings.ContainsRune(" \n,;#[]", r) }
		start := p.pos
		for next := p.pastSpaces(); isInWord(next.peek()) && !next.atKeyword("and"); next = p.pastSpaces() {
			next.takeWhile(isInWord)
			p.pos = next.pos
		}
		holder = p.line[start:p.pos]
	}
	if holder = text.OneLine(strings.TrimSpace(holder)); holder == "" {
		panic(p.expected("who gets a hand"))
	}
	return holder
}

// draw = "draw(" formula "," formula ")" [ sort ]
func (p *parser) draw(start int) *syntax.Draw {
	arguments := p.arguments(start, "draw", arity{2, 2})
	draw := &syntax.Draw{Count: arguments[0], Deck: arguments[1]}
	for _, modifier := range p.modifiers(start) {
		if modifier.Kind != syntax.Sort {
			panic(p.fault(modifier.Span, "cards take no modifier but a sort").
				Hinting("keep some in a group, as in {draw(5, d52)}kh2, or look at them with count"))
		}
		draw.Sort = &modifier
	}
	draw.Span = p.spanFrom(start)
	p.roll.Unresolved = true
	return draw
}
