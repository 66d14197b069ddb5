package parser

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/ledger"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

var assignmentSigns = map[string]ledger.Operation{":=": ledger.Set, "+=": ledger.Add, "-=": ledger.Take, "−=": ledger.Take}

// assignment = name ( ":=" | "+=" | "-=" )
func (p *parser) assignment() *syntax.Assignment {
	if p.peek() != '@' {
		return nil
	}
	ahead := p.scanner
	if !ahead.skipName() {
		return nil
	}
	name := ahead.spanFrom(p.pos)
	for spelling, operation := range assignmentSigns {
		if ahead.acceptAfterSpaces(spelling) {
			p.scanner = ahead
			p.skipSpaces()
			p.signAt, p.roll.Unresolved = p.pos, true
			return &syntax.Assignment{Span: name, Name: name.In(p.line)[len("@"):], Operation: operation}
		}
	}
	return nil
}

// atBounds tells "of 6" from the words of a description, such as "of fire".
func (s *scanner) atBounds() bool {
	ahead := *s
	if !s.takesBounds || !ahead.acceptKeyword("of") {
		return false
	}
	ahead.skipSpaces()
	ahead.acceptMinus()
	r := ahead.peek()
	return isDigit(r) || r == '@' || r == '(' || ahead.atDice()
}

// bounds = "of" [ bound ".." ] bound
func (p *parser) bounds() *syntax.Bounds {
	if !p.pastSpaces().atBounds() {
		return nil
	}
	p.skipSpaces()
	start := p.pos
	p.accept("of")
	bounds := &syntax.Bounds{Low: &syntax.Number{}, High: p.bound()}
	if p.acceptAfterSpaces("..") {
		bounds.Low, bounds.High = bounds.High, p.bound()
	}
	bounds.Span, p.roll.Unresolved = p.spanFrom(start), true
	if next := p.pastSpaces(); strings.ContainsRune("+-*/", next.peek()) && !next.at("//") && !next.at("/*") {
		panic(p.fault(next.next(), "a bound is a number, a name or a formula in parentheses").Hinting("write of 6, of -6..10 or of (@level*2)"))
	}
	p.remarks()
	return bounds
}

// bound = [ "-" ] term
func (p *parser) bound() syntax.Expr {
	p.skipSpaces()
	start := p.pos
	if p.acceptMinus() {
		operand := p.term()
		return &syntax.Negation{Span: p.spanFrom(start), Operand: operand}
	}
	return p.term()
}

// refuseSlash handles @alarm := 0/6, which is how a clock is written on paper. A definition
// may well be a fraction, but not one that is empty or full, as in @hp = 44/44.
func (p *parser) refuseSlash(roll *syntax.Roll) {
	division, isBinary := roll.Expr.(*syntax.Binary)
	if !isBinary || division.Operator != arithmetic.Divide || roll.Counter != nil && roll.Counter.Operation != ledger.Set || roll.Bounds != nil {
		return
	}
	value, isValue := syntax.Literal(division.Left)
	most, isMost := syntax.Literal(division.Right)
	if isValue && isMost && value == math.Floor(value) && most == math.Floor(most) && (roll.Counter != nil || value == 0 || value == most) {
		whole := spanOf(division.Left.Where().Start, division.Right.Where().End)
		panic(p.fault(whole, "%s could be a maximum or a division", whole.In(p.line)).
			Offer(whole, text.Number(value)+" of "+text.Number(most), "for a maximum").Offer(whole, "("+whole.In(p.line)+")", "to divide"))
	}
}

// refuseTurnedSign handles a typed @hp =- 5, which would define @hp and remove its counter.
func (p *parser) refuseTurnedSign() {
	ahead := p.pastSpaces()
	if start := ahead.pos; p.comments == nil && start > p.pos && (ahead.accept("=-") || ahead.accept("=+")) {
		signs := ahead.spanFrom(start)
		sign := signs.In(p.line)[len("="):]
		panic(p.fault(signs, "%s could be a change or a definition", signs.In(p.line)).
			Offer(signs, sign+"=", "to change a counter").Offer(signs, "= "+sign, "to define it"))
	}
}

// reset = "reset" ( name | "all" ) | "shuffle" name
func (p *parser) reset(line *syntax.Line) bool {
	start := p.pos
	reset := syntax.Reset{IsShuffle: p.acceptKeyword("shuffle"), After: len(line.Rolls)}
	if !reset.IsShuffle && !p.acceptKeyword("reset") {
		return false
	}
	if reset.IsShuffle || !p.acceptKeyword("all") {
		p.skipSpaces()
		reset.Name = p.nameAfter(start)
	}
	reset.Span = p.spanFrom(start)
	line.Resets, line.End = append(line.Resets, reset), p.pos
	if IsBlank(p.rest()) {
		p.pos = len(p.line)
	}
	return true
}

// nameAfter reads the name that the instruction at start is for.
func (p *parser) nameAfter(start int) string {
	ahead := p.scanner
	word := ahead.takeWhile(IsNamePart)
	if word == "" || p.atKeyword("to") {
		return p.name()
	}
	fault := p.fault(ahead.spanFrom(p.pos), "%s takes a name, which starts with @", p.from(start).lettersAhead())
	fault.Unfinished = ahead.peek() == endOfLine && slices.Contains([]string{"a", "al"}, text.Fold(word)) // on the way to "all"
	panic(fault.Correct(fault.Span, "@"+word))
}

// checkDefinition keeps definitions free of effects. A file may still have a counter as
// "dicetui saved" prints it, which defines that number.
func (p *parser) checkDefinition(line *syntax.Line) {
	inFile := p.comments != nil
	if inFile && line.SaveAs == "" && line.IsCounter() {
		line.SaveAs, line.Start = line.Rolls[0].Counter.Name, line.Rolls[0].Expr.Where().Start
		line.Rolls[0].Counter, line.Rolls[0].Start = nil, line.Start
	}
	if line.SaveAs == "" && !inFile {
		return
	}
	refuse := func(span syntax.Span) {
		panic(p.fault(span, "a definition cannot change a counter or a deck").Hinting(`define the roll with "=", and make the change on a line of its own`))
	}
	for _, reset := range line.Resets {
		refuse(reset.Span)
	}
	for _, roll := range line.Rolls {
		switch {
		case roll.Counter != nil:
			refuse(roll.Counter.Span)
		case roll.Deal != nil:
			refuse(roll.Span)
		case roll.Bounds != nil && (len(line.Rolls) > 1 || roll.Times > 1 || len(line.Parameters) > 0):
			panic(p.fault(roll.Bounds.Span, "only one number can have bounds, with no parameters"))
		}
	}
}

// MayName reports whether a line may have a name in it, or reset all of them.
func MayName(line string) bool {
	return strings.Contains(line, "@") || strings.ContainsAny(line, "aA") && strings.Contains(strings.ToLower(line), "reset")
}
