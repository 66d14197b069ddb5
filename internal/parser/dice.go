package parser

import (
	"slices"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/text"
)

// maxModifiers bounds the work for each die, since some modifiers may repeat.
const maxModifiers = 32

// dice = [ digits | parens ] "d" ( shape | parens | faces ) modifiers
//
// The caller has read the count.
func (p *parser) dice(start, count int, countFrom Expr) Expr {
	dice := p.memory.dice.New(Dice{Count: count, CountFrom: countFrom})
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
			return &List{dice.Span, dice, items}
		}
		numbers, allNumbers := numbersOf(faces)
		if !allNumbers {
			p.refuseModifiers()
			return &ResultDice{Span: p.spanFrom(start), Count: count, CountFrom: countFrom, Faces: faces}
		}
		dice.Shape = Listed(numbers...)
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
	count, err := CountOf(value)
	if err != nil {
		panic(p.wrongCount(start, value, err))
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
		p.warnOfD66(shape)
		return shape
	case p.accept("%"):
		return Numbered(100)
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

// faces = items, whose values are results
func (p *parser) faces() ([]Expr, []Item) {
	faces, items := p.items(p.result, endOfResult)
	for i, face := range faces {
		if i == MaxFaces {
			panic(p.fault(face.Where(), "a die is limited to %s listed faces", text.Grouped(MaxFaces)))
		}
		if minus := rangeIn(face); minus != nil {
			panic(p.fault(minus.Span, "a minus sign makes no range of faces").
				Offer(minus.Span, minus.Left.String()+".."+minus.Right.String(), "for a range").Offer(minus.Span, "("+minus.String()+")", "to subtract"))
		}
	}
	return faces, items
}

// rangeIn returns the 1-6 of a face that looks like that, with or without a label.
func rangeIn(face Expr) *Binary {
	if labelled, isLabelled := face.(*Labelled); isLabelled {
		face = labelled.Formula
	}
	difference, isBinary := face.(*Binary)
	if !isBinary || difference.Operator != arithmetic.Subtract {
		return nil
	}
	if _, ofNumbers := numbersOf([]Expr{difference.Left, difference.Right}); !ofNumbers {
		return nil
	}
	return difference
}

func numbersOf(exprs []Expr) (numbers []float64, allNumbers bool) {
	for _, expr := range exprs {
		number, isNumber := Literal(expr)
		if !isNumber {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

// Literal returns the value of a number that is written out, with any sign.
func Literal(expr Expr) (value float64, isLiteral bool) {
	negation, isNegative := expr.(*Negation)
	if isNegative {
		expr = negation.Operand
	}
	number, isLiteral := expr.(*Number)
	switch {
	case !isLiteral:
		return 0, false
	case isNegative:
		return 0 - number.Value, true
	}
	return number.Value, true
}

// modifiers = { modifier }
//
// It returns them in the order that they run. The term that they modify starts
// at owner.
func (p *parser) modifiers(owner int) Modifiers {
	const usualModifiers = 2
	var written Modifiers
	for !p.atDelimiter() {
		before := p.pos
		syntax := p.nextModifier()
		if syntax == nil {
			break
		}
		if p.pos > before {
			p.refuseAmbiguousSpace(Span{owner, before}, written, syntax)
		}
		modifier := p.modifier(syntax)
		p.refuseClash(written, modifier)
		p.checkForOpposedRoll(Span{owner, before}, modifier)
		if written == nil {
			written = p.memory.modifiers.Take(usualModifiers)[:0]
		}
		written = append(written, modifier)
	}
	if len(written) > 1 {
		slices.SortStableFunc(written, func(a, b Modifier) int { return int(a.Kind) - int(b.Kind) })
	}
	return written
}

// nextModifier steps over the spaces before a modifier, if one follows them.
func (p *parser) nextModifier() *modifierSyntax {
	next := p.pastSpaces()
	afterSpace, r := next.pos > p.pos, next.peek()
	var syntax *modifierSyntax
	switch {
	case p.comparing && (next.atComparison() || afterSpace && next.at("!=")):
	case next.atComparison():
		syntax = &modifierSyntaxes[len(modifierSyntaxes)-1]
	case r != '!' && !isLatin(r):
	case afterSpace && r != '!' && !next.atDice() && (next.spelledModifiers() == nil || next.atWordOfModifiers() || next.atPhrase()):
	case r == 'd' && (next.atKeyword("dis") || next.atDifficulty()):
	case r == 'k' && next.at("km") && !next.at("kmin") && !next.at("kmax"): // another roller's "keep middle"
	default:
		syntax = next.modifierSyntax()
	}
	if syntax == nil || afterSpace && syntax.spelling == "d" && !next.atDice() {
		return nil
	}
	p.pos = next.pos
	return syntax
}

func (s *scanner) modifierSyntax() *modifierSyntax {
	first := s.peek()
	spelled := modifierSyntaxes[:len(modifierSyntaxes)-1] // a target has no spelling
	for i := range spelled {
		if syntax := &spelled[i]; rune(syntax.spelling[0]) == first && s.at(syntax.spelling) {
			return syntax
		}
	}
	return nil
}

// spelledModifiers returns the modifiers that the next letters spell. There are none
// if they only start like one, as "stealth" does, or could not be rolled, as "furs".
func (s *scanner) spelledModifiers() (spelled Modifiers) {
	ahead := *s
	for isLetter(ahead.peek()) && !ahead.at("vs") {
		syntax := ahead.modifierSyntax()
		if syntax == nil {
			return nil
		}
		ahead.pos += len(syntax.spelling)
		next := Modifier{Span: Span{ahead.pos - len(syntax.spelling), ahead.pos}, Kind: syntax.kind, Variant: syntax.variant}
		hasNumber := ahead.peek() == '-' || ahead.pastSpaces().atAmount() || ahead.pastSpaces().atComparisonOrNot()
		if (syntax.argument == bound || syntax.argument == requiredPoint) && !hasNumber || spelled.clashing(next) != nil {
			return nil
		}
		spelled = append(spelled, next)
	}
	if ahead.peek() == '\'' {
		return nil
	}
	return spelled
}

// atWordOfModifiers tells "rod" and "rds", which may well be words, from "kh" and "cscf".
func (s *scanner) atWordOfModifiers() bool {
	word, spelled := s.wordAhead(), s.spelledModifiers()
	drop := spelled.Find(DropLowest)
	return word != "" && len(spelled) > 1 && (strings.ContainsAny(word, "aiouAIOU") || drop != nil && drop.End-drop.Start == len("d"))
}

// atPhrase reports whether a word comes next, and then one that spells no modifiers.
func (s *scanner) atPhrase() bool {
	second := *s
	second.pos += len(s.wordAhead())
	second.skipSpaces()
	return second.atWord() && second.spelledModifiers() == nil
}

// modifier = spelling [ amount | comparison amount ]
func (p *parser) modifier(syntax *modifierSyntax) Modifier {
	start := p.pos
	p.pos += len(syntax.spelling)
	if syntax.spelling == "r" && !p.at("ro") {
		p.accept("r") // other rollers spell it rr
	}
	modifier := Modifier{Kind: syntax.kind, Variant: syntax.variant}
	switch syntax.argument {
	case noArgument:
	case bound:
		p.amount(&modifier, "a number after "+syntax.spelling)
	case optionalCount:
		modifier.N = 1
		if p.atAmount() {
			p.amount(&modifier, "a number")
		}
	case optionalPoint:
		p.point(&modifier)
	case requiredPoint:
		p.skipSpaces()
		p.point(&modifier)
		if !modifier.Point.IsSet() {
			panic(p.expected("a compare point such as <3"))
		}
	}
	modifier.Span = p.spanFrom(start)
	return modifier
}

// point = [ comparison ] amount
func (p *parser) point(modifier *Modifier) {
	switch {
	case p.atComparisonOrNot():
		modifier.Point.Comparison = p.comparison()
		p.amount(modifier, "a number to compare with")
		p.pointEnd = p.pos
	case p.atAmount():
		modifier.Point.Comparison = Equal
		p.amount(modifier, "a number")
	}
}

func (s *scanner) atAmount() bool {
	r := s.peek()
	return isDigit(r) || r == '(' || r == '@'
}

// amount = signed | parens | use
func (p *parser) amount(modifier *Modifier, what string) {
	start := p.pos
	switch {
	case p.peek() == '(':
		modifier.From = p.parens()
		p.roll.Unresolved = true
	case p.peek() == '@':
		modifier.From = p.use()
	case p.atDice():
		panic(p.expected(what).Hinting("compare two rolls with vs, as in 3d6 vs > 2d8"))
	default:
		if err := modifier.Set(p.signed(what)); err != nil {
			panic(p.fault(p.spanFrom(start), "%v", err))
		}
	}
}

// refuseClash checks that next may follow the modifiers written before it.
func (p *parser) refuseClash(written Modifiers, next Modifier) {
	if len(written) == maxModifiers {
		panic(p.fault(next.Span, "a term is limited to %d modifiers", maxModifiers))
	}
	if next.Kind == Failure && (len(written) == 0 || written[len(written)-1].Kind != Target) {
		panic(p.fault(next.Span, "%q must come straight after a target", next.In(p.line)).
			Hinting("write it as in 5d10>=8f1"))
	}
	if earlier := written.clashing(next); earlier != nil {
		clash := p.fault(next.Span, "%q cannot be used together with %q", next.In(p.line), earlier.In(p.line))
		clash.Unfinished = p.peek() == endOfLine && isLatin(rune(lowerCase(p.line[p.pos-1])))
		panic(clash.Hinting("keep one of them"))
	}
}
