package parser

import (
	"fmt"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// dice = [ digits | parens ] "d" ( shape | parens | faces ) modifiers
//
// The caller has read the count.
func (p *parser) dice(start, count int, countFrom syntax.Expr) syntax.Expr {
	dice := p.memory.dice.New(syntax.Dice{Count: count, CountFrom: countFrom})
	p.advance()
	switch p.peek() {
	case '(':
		dice.SidesFrom = p.parens()
	case '{':
		faces, items := p.faces()
		if items != nil {
			dice.Modifiers = p.modifiers(start)
			dice.Span = p.spanFrom(start)
			p.lastDice = dice.Span
			return &syntax.List{Span: dice.Span, Term: dice, Items: items}
		}
		numbers, allNumbers := syntax.Literals(faces)
		if !allNumbers {
			p.refuseModifiers()
			return &syntax.ResultDice{Span: p.spanFrom(start), Count: count, CountFrom: countFrom, Faces: faces}
		}
		dice.Shape = syntax.Listed(numbers...)
	default:
		dice.Shape = p.shape()
	}
	dice.Modifiers = p.modifiers(start)
	dice.Span = p.spanFrom(start)
	p.lastDice = dice.Span
	if err := dice.Modifiers.Suit(dice.Shape); err != nil {
		panic(p.fault(dice.Span, "%v", err))
	}
	return dice
}

func (p *parser) count(start int, value float64) int {
	count, err := syntax.CountOf(value)
	if err != nil {
		panic(p.wrongCount(start, value, err))
	}
	return count
}

// shape = digits | "%" | "F" | "F.1" | "F.2"
func (p *parser) shape() syntax.Shape {
	start := p.pos
	switch {
	case isDigit(p.peek()):
		shape, err := syntax.ShapeOf(p.number())
		if err != nil {
			panic(p.fault(p.spanFrom(start), "%v", err))
		}
		p.warnOfD66(shape)
		return shape
	case p.accept("%"):
		return syntax.Numbered(100)
	case p.accept("f.1"):
		return syntax.FateBlanks
	case p.accept("f.2"):
		return syntax.Fate
	case p.accept("f."):
		panic(p.expected(`1 or 2 after "dF."`))
	case p.accept("f"):
		return syntax.Fate
	}
	panic(p.expected(`the number of sides, "%" or "F"`))
}

// faces = items, whose values are results
func (p *parser) faces() ([]syntax.Expr, []syntax.Item) {
	faces, items := p.items(p.result, endOfResult)
	for i, face := range faces {
		if i == syntax.MaxFaces {
			panic(p.fault(face.Where(), "a die is limited to %s listed faces", text.Grouped(syntax.MaxFaces)))
		}
		if minus := rangeIn(face); minus != nil {
			panic(p.fault(minus.Span, "a minus sign makes no range of faces").
				Offer(minus.Span, minus.Left.String()+".."+minus.Right.String(), "for a range").Offer(minus.Span, "("+minus.String()+")", "to subtract"))
		}
	}
	return faces, items
}

// rangeIn returns the 1-6 of a face that looks like that, with or without a label.
func rangeIn(face syntax.Expr) *syntax.Binary {
	if labelled, isLabelled := face.(*syntax.Labelled); isLabelled {
		face = labelled.Formula
	}
	difference, isBinary := face.(*syntax.Binary)
	if !isBinary || difference.Operator != arithmetic.Subtract {
		return nil
	}
	if _, ofNumbers := syntax.Literals([]syntax.Expr{difference.Left, difference.Right}); !ofNumbers {
		return nil
	}
	return difference
}

// ParseShape reads a kind of die, as a Shape prints it.
func ParseShape(notation string) (_ syntax.Shape, err error) {
	p := newParser(notation, new(Memory))
	defer Catch(&err)
	term := p.term()
	if list, isList := term.(*syntax.List); isList {
		term, _ = list.WriteOut()
	}
	if dice, isDice := term.(*syntax.Dice); isDice && !dice.Shape.IsZero() {
		return dice.Shape, nil
	}
	return syntax.Shape{}, fmt.Errorf("%q is not a die", notation)
}
