package parser

import (
	"math"
	"slices"
)

// maxModifiers bounds the work for each die, since some modifiers may repeat.
const maxModifiers = 32

// dice = [ digits | parens ] "d" ( shape | parens ) modifiers
//
// The caller has read the count.
func (p *parser) dice(start, count int, countFrom Expr) *Dice {
	dice := &Dice{Count: count, CountFrom: countFrom}
	p.advance()
	if p.peek() == '(' {
		dice.SidesFrom = p.parens()
	} else {
		dice.Shape = p.shape()
	}
	dice.Modifiers = p.modifiers(start)
	dice.Span = p.spanFrom(start)
	if err := dice.Modifiers.Suit(dice.Shape); err != nil {
		panic(p.fault(dice.Span, "%v", err))
	}
	return dice
}

func (p *parser) count(start int, value float64) int {
	count, err := CountOf(value)
	if err != nil {
		panic(p.fault(p.spanFrom(start), "%v", err))
	}
	return count
}

// shape = digits | "%" | "F" | "F.1" | "F.2"
func (p *parser) shape() Shape {
	start := p.pos
	switch {
	case isDigit(p.peek()):
		shape, err := ShapeOf(p.number())
		if err != nil {
			panic(p.fault(p.spanFrom(start), "%v", err))
		}
		return shape
	case p.accept("%"):
		return 100
	case p.accept("f.1"):
		return FateBlanks
	case p.accept("f.2"):
		return Fate
	case p.accept("f."):
		panic(p.expected(`1 or 2 after "dF."`))
	case p.accept("f"):
		return Fate
	}
	panic(p.expected(`the number of sides, "%" or "F"`))
}

// modifiers = { modifier }
//
// It returns them in the order that they run. The term that they modify starts
// at owner.
func (p *parser) modifiers(owner int) Modifiers {
	var written Modifiers
	for {
		before := p.pos
		p.skipSpaces()
		syntax := p.modifierAhead()
		if syntax == nil {
			p.pos = before
			break
		}
		if p.pos > before {
			p.refuseAmbiguousSpace(Span{owner, before}, written, syntax)
		}
		modifier := p.modifier(syntax)
		p.refuseClash(written, modifier)
		written = append(written, modifier)
	}
	if len(written) > 1 {
		slices.SortStableFunc(written, func(a, b Modifier) int { return int(a.Kind) - int(b.Kind) })
	}
	return written
}

func (p *parser) modifierAhead() *modifierSyntax {
	if p.atComparison() {
		return &modifierSyntaxes[len(modifierSyntaxes)-1]
	}
	if r := p.peek(); r != '!' && !isLetter(r) || p.atLabel() {
		return nil
	}
	for i := range modifierSyntaxes {
		if syntax := &modifierSyntaxes[i]; syntax.kind != Target && p.at(syntax.spelling) {
			return syntax
		}
	}
	return nil
}

// modifier = spelling [ signed | digits | point ]
func (p *parser) modifier(syntax *modifierSyntax) Modifier {
	start := p.pos
	p.pos += len(syntax.spelling)
	modifier := Modifier{Kind: syntax.kind, Variant: syntax.variant}
	switch syntax.argument {
	case noArgument:
	case bound:
		modifier.N = p.signed("a number after " + syntax.spelling)
	case optionalCount:
		modifier.N = p.howMany()
	case optionalPoint:
		modifier.Point = p.point()
	case requiredPoint:
		p.skipSpaces()
		if modifier.Point = p.point(); !modifier.Point.IsSet() {
			panic(p.expected("a compare point such as <3"))
		}
	}
	modifier.Span = p.spanFrom(start)
	return modifier
}

func (p *parser) howMany() float64 {
	if !isDigit(p.peek()) {
		return 1
	}
	start := p.pos
	n := p.number()
	if n < 1 || n != math.Floor(n) {
		panic(p.fault(p.spanFrom(start), "keep and drop take a whole number from 1 up, not %s", p.line[start:p.pos]))
	}
	return n
}

// refuseClash checks that next may follow the modifiers written before it.
func (p *parser) refuseClash(written Modifiers, next Modifier) {
	if len(written) == maxModifiers {
		panic(p.fault(next.Span, "a term is limited to %d modifiers", maxModifiers))
	}
	if next.Kind == Failure && (len(written) == 0 || written[len(written)-1].Kind != Target) {
		panic(p.fault(next.Span, "%q must come straight after a target", next.In(p.line)).
			hinting("as in 5d10>=8f1"))
	}
	if earlier := written.Find(next.Kind); earlier != nil && (!next.Kind.mayRepeat() || earlier.Variant != next.Variant) {
		clash := p.fault(next.Span, "%q cannot be used together with %q", next.In(p.line), earlier.In(p.line))
		clash.Unfinished = p.peek() == endOfLine && isLetter(rune(lowerCase(p.line[p.pos-1])))
		panic(clash.hinting("keep one of them"))
	}
}
