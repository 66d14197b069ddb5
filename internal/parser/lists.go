package parser

import (
	"math"
	"strings"

	"dicetui/internal/syntax"
)

// items = "{" item { "," item } "}"
//
// If no item has copies or is a range, it returns only their values.
func (p *parser) items(value func() syntax.Expr, expected string) (values []syntax.Expr, items []syntax.Item) {
	outer := p.open()
	values = make([]syntax.Expr, 0, 4)
	for more := true; more; more = p.acceptAfterSpaces(",") {
		if expected != endOfResult {
			p.refuseThousands()
		}
		item := p.item(value)
		if items == nil && (item.Copies != nil || item.To != nil) {
			for _, earlier := range values {
				items = append(items, syntax.Item{Value: earlier})
			}
			items, p.roll.Unresolved = append(items, item), true
		} else if items != nil {
			items = append(items, item)
		}
		values = append(values, item.Value)
	}
	p.close(outer, "}", expected)
	return values, items
}

// item = [ ( digits | parens ) "x" ] ( signed ".." signed | value )
func (p *parser) item(value func() syntax.Expr) syntax.Item {
	p.refuseLooseCopies()
	item := syntax.Item{Value: value()}
	if p.acceptCopies(item.Value) {
		item.Copies, item.Value = item.Value, value()
	}
	if !p.acceptAfterSpaces("..") {
		if strings.TrimSpace(p.rest()) == "." {
			p.pos = len(p.line) // the range is still being typed
		}
		return item
	}
	p.skipSpaces()
	from, isLiteral := syntax.Literal(item.Value)
	start := p.pos
	if p.peek() == '@' || p.peek() == '(' || p.atDice() {
		panic(p.expected("digits to end the range").Hinting("write d(@n) for a die of that many sides, or use for, as in sum(for @i in 1..@n: @i)"))
	}
	to := p.signed("the end of the range")
	item.To = &syntax.Number{Span: p.spanFrom(start), Value: to}
	switch written := p.spanFrom(item.Value.Where().Start); {
	case !isLiteral || from != math.Floor(from) || to != math.Floor(to):
		panic(p.fault(written, "the ends of a range in braces are whole numbers in digits"))
	case from > to:
		panic(p.fault(written, "the range %s is backwards", written.In(p.line)).Offer(written, syntax.Digits(to)+".."+syntax.Digits(from), ""))
	}
	return item
}

// acceptCopies steps over an "x" that touches what has been read, if that can be
// a number of copies.
func (p *parser) acceptCopies(count syntax.Expr) bool {
	parens, isParens := count.(*syntax.Parens)
	isCount := syntax.Is[*syntax.Number](count) || isParens && parens.Average == nil
	ahead := p.scanner
	if !isCount || count.Where().End != p.pos || !ahead.accept("x") || ahead.atWord() {
		return false
	}
	if number, isNumber := syntax.Literal(count); isNumber && number != math.Floor(number) {
		panic(p.fault(count.Where(), "a number of copies is whole, not %s", count))
	}
	p.pos = ahead.pos
	return true
}
