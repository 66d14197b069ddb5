package parser

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/text"
)

// Deal marks a roll whose Draw takes its cards out of the deck for good.
type Deal struct {
	Span        // of the "deal 2 @deck"
	Cards   int // in a hand
	Deck    string
	Holders []string // who each get a hand
}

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
func (p *parser) deal() *Draw {
	start := p.pos
	p.accept("deal")
	p.skipSpaces()
	count := &Number{Span: Span{p.pos, p.pos}, Value: 1}
	if isDigit(p.peek()) {
		count.Value = p.number()
		count.End = p.pos
		p.skipSpaces()
	}
	if count.Value < 1 || count.Value > MaxCount || count.Value != math.Floor(count.Value) {
		panic(p.fault(count.Span, "a hand has 1 to %d cards, not %s", MaxCount, text.Number(count.Value)))
	}
	deck := &Name{Span: Span{Start: p.pos}}
	deck.Text = p.nameAfter(start)
	deck.End = p.pos
	if p.peek() == '(' {
		panic(p.fault(p.next(), "a deck takes no arguments").Hinting("save it under a name first; @deck.jokers has the jokers"))
	}
	deal := &Deal{Span: p.spanFrom(start), Cards: int(count.Value), Deck: deck.Text}
	for more := p.acceptKeyword("to"); more; {
		p.skipSpaces()
		times := p.repeat()
		deal.Holders = append(deal.Holders, slices.Repeat([]string{p.holder()}, times)...)
		more = p.acceptAfterSpaces(",")
		more = p.acceptKeyword("and") || more
	}
	p.skipDescriptions()
	if next := p.pastSpaces(); next.peek() != endOfLine && next.peek() != ';' && !next.at("]]") {
		fault := p.inFormula(Span{next.pos, len(p.line)})
		fault.Unfinished = strings.EqualFold(next.rest(), "t")
		if deal.Holders == nil && next.atWord() {
			fault.because(`"to" stands before those who get a hand`).Offer(Span{next.pos, next.pos}, "to ", "").Hint = ""
		}
		panic(fault)
	}
	p.roll.Deal, p.roll.Unresolved = deal, true
	return &Draw{Span: deal.Span, Count: count, Deck: deck}
}

func (p *parser) inFormula(span Span) *Error {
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
	if holder = oneLine(strings.TrimSpace(holder)); holder == "" {
		panic(p.expected("who gets a hand"))
	}
	return holder
}
