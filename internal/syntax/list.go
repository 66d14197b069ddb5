package syntax

import (
	"errors"
	"fmt"
	"iter"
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

var errListLength = fmt.Errorf("a list has 1 to %s items once it is written out", text.Grouped(MaxFaces))

// ErrModifiedResults is the cause of the error for 2d{a, b}kh.
var ErrModifiedResults = errors.New("only a die whose faces are all numbers takes modifiers")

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
	if numbers, allNumbers := Literals(values); allNumbers {
		dice.Shape = listed("d{"+strings.Join(written, ",")+"}", numbers...)
		return dice, dice.Modifiers.Suit(dice.Shape)
	}
	if len(dice.Modifiers) > 0 {
		return nil, ErrModifiedResults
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

// Literals is Literal for several.
func Literals(exprs []Expr) (numbers []float64, allNumbers bool) {
	for _, expr := range exprs {
		number, isNumber := Literal(expr)
		if !isNumber {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}
