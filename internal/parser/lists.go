package parser

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/text"
)

// List is dice or a group with "x" or ".." in its braces. No resolved tree has one.
type List struct {
	Span
	Term  Expr // Dice without a shape, or a Group without sub-rolls
	Items []Item
}

// Item is what stands between two commas in braces.
type Item struct {
	Copies Expr    // nil if there is no "x"
	Value  Expr    // or the start of a range
	To     *Number // the end of a range, or nil
}

// items = "{" item { "," item } "}"
//
// If no item has copies or is a range, it returns only their values.
func (p *parser) items(value func() Expr, expected string) (values []Expr, items []Item) {
	outer := p.open()
	values = make([]Expr, 0, 4)
	for more := true; more; more = p.acceptAfterSpaces(",") {
		if expected != endOfResult {
			p.refuseThousands()
		}
		item := p.item(value)
		if items == nil && (item.Copies != nil || item.To != nil) {
			for _, earlier := range values {
				items = append(items, Item{Value: earlier})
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
func (p *parser) item(value func() Expr) Item {
	p.refuseLooseCopies()
	item := Item{Value: value()}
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
	from, isLiteral := Literal(item.Value)
	start := p.pos
	if p.peek() == '@' || p.peek() == '(' || p.atDice() {
		panic(p.expected("digits to end the range").Hinting("write d(@n) for a die of that many sides, or use for, as in sum(for @i in 1..@n: @i)"))
	}
	to := p.signed("the end of the range")
	item.To = &Number{Span: p.spanFrom(start), Value: to}
	switch written := p.spanFrom(item.Value.Where().Start); {
	case !isLiteral || from != math.Floor(from) || to != math.Floor(to):
		panic(p.fault(written, "the ends of a range in braces are whole numbers in digits"))
	case from > to:
		panic(p.fault(written, "the range %s is backwards", written.In(p.line)).Offer(written, literal(to)+".."+literal(from), ""))
	}
	return item
}

// acceptCopies steps over an "x" that touches what has been read, if that can be
// a number of copies.
func (p *parser) acceptCopies(count Expr) bool {
	parens, isParens := count.(*Parens)
	isCount := Is[*Number](count) || isParens && parens.Average == nil
	ahead := p.scanner
	if !isCount || count.Where().End != p.pos || !ahead.accept("x") || ahead.atWord() {
		return false
	}
	if number, isNumber := Literal(count); isNumber && number != math.Floor(number) {
		panic(p.fault(count.Where(), "a number of copies is whole, not %s", count))
	}
	p.pos = ahead.pos
	return true
}

var (
	errListLength      = fmt.Errorf("a list has 1 to %s items once it is written out", text.Grouped(MaxFaces))
	errModifiedResults = errors.New("only a die whose faces are all numbers takes modifiers")
)

// WriteOut returns the term as if every item had been typed. Any Copies must be
// numbers. Copies share their node.
func (l *List) WriteOut() (Expr, error) {
	var values []Expr
	var written []string
	for _, item := range l.Items {
		copies := 1.0
		if item.Copies != nil {
			copies, _ = Literal(item.Copies)
			copies = arithmetic.Floor(copies)
		}
		switch {
		case copies < 0:
			return nil, fmt.Errorf("an item has 0 or more copies, not %s", text.Number(copies))
		case copies == 0:
			continue
		case float64(len(values))+copies*item.length() > MaxFaces:
			return nil, errListLength
		}
		once := item.values()
		for range int(copies) {
			values = append(values, once...)
		}
		if _, isNumber := Literal(item.Value); isNumber {
			written = append(written, item.withCopies(copies))
		}
	}
	if len(values) == 0 {
		return nil, errListLength
	}
	if group, isGroup := l.Term.(*Group); isGroup {
		return &Group{Span: l.Span, SubRolls: values, Modifiers: group.Modifiers, IsList: true}, nil
	}
	dice := new(*l.Term.(*Dice))
	if numbers, allNumbers := numbersOf(values); allNumbers {
		dice.Shape = listed("d{"+strings.Join(written, ",")+"}", numbers...)
		return dice, dice.Modifiers.Suit(dice.Shape)
	}
	if len(dice.Modifiers) > 0 {
		return nil, errModifiedResults
	}
	return &ResultDice{Span: l.Span, Count: dice.Count, CountFrom: dice.CountFrom, Faces: values}, nil
}

func (i Item) length() float64 {
	if i.To == nil {
		return 1
	}
	from, _ := Literal(i.Value)
	return i.To.Value - from + 1
}

func (i Item) values() []Expr {
	values := []Expr{i.Value}
	from, _ := Literal(i.Value)
	for step := 1.0; step < i.length(); step++ {
		values = append(values, Constant(Span{i.Value.Where().Start, i.To.End}, from+step))
	}
	return values
}

func (i Item) withCopies(copies float64) string {
	i.Copies = nil
	if copies > 1 {
		i.Copies = &Number{Value: copies}
	}
	p := printer{Printing: Printing{Limit: longestPrint}}
	p.item(i)
	return p.String()
}

// Runs returns each of the values of a list with the number of its copies.
func Runs(values []Expr) iter.Seq2[Expr, int] {
	return func(yield func(Expr, int) bool) {
		for start, end := 0, 0; start < len(values); start = end {
			for end < len(values) && values[end] == values[start] {
				end++
			}
			if !yield(values[start], end-start) {
				return
			}
		}
	}
}

// Constant returns a number as the parser would have read it.
func Constant(span Span, value float64) Expr {
	if value < 0 {
		return &Negation{span, &Number{Span: span, Value: -value}}
	}
	return &Number{Span: span, Value: math.Abs(value)} // never -0
}
