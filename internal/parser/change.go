package parser

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// IsChange reports whether a line starts with reroll or amend.
func IsChange(line string) bool {
	s := scanner{line: line}
	s.skipSpaces()
	return (s.accept("reroll") || s.accept("amend")) && !IsNamePart(s.peek())
}

// IsInstruction reports whether a word starts a line that is no formula.
func IsInstruction(word string) bool {
	return slices.Contains(append([]string{"reset", "shuffle", "deal"}, secondThoughts...), strings.ToLower(word))
}

var secondThoughts = []string{"reroll", "amend", "undo"}

// IsUndo reports whether a line is undo. If it only starts so, the error is an *Error.
func IsUndo(line string) (bool, error) {
	s := scanner{line: line}
	if !s.acceptKeyword("undo") {
		return false, nil
	}
	if s.skipSpaces(); !IsBlank(s.rest()) {
		return true, &Error{Span: spanOf(s.pos, len(line)), Line: line, Message: "undo stands alone, and takes back one line", Hint: "write undo, as often as you need"}
	}
	return true, nil
}

// ParseChange reads a line that IsChange. With an error, which is always an *Error,
// it returns the picks before the fault.
//
// change = "reroll" pick { [ "," ] pick } | amend
func ParseChange(line string) (change syntax.Change, err error) {
	defer Catch(&err)
	p := newParser(line, new(Memory))
	p.skipSpaces()
	change.Start = p.pos
	if !p.accept("reroll") {
		change.Arguments = p.amend()
		change.End = change.Arguments[len(change.Arguments)-1].End
		return change, nil
	}
	for change.End = p.pos; !IsBlank(p.rest()); p.acceptAfterSpaces(",") {
		change.Picks = append(change.Picks, p.pick())
		change.End = p.pos
	}
	return change, nil
}

// Amend returns a line with the arguments of an amend, whose text is put after
// its own. Its error is always an *Error.
func Amend(l syntax.Line, amend string) (_ syntax.Line, err error) {
	defer Catch(&err)
	p := newParser(l.Text+" "+amend, new(Memory))
	p.pos = len(l.Text)
	p.skipSpaces()
	l.AmendedAt = append(slices.Clip(l.AmendedAt), p.pos)
	l.Text, l.Amendments = p.line, slices.Concat(l.Amendments, p.amend())
	return l, nil
}

// amend = "amend" parameter ":" argument { "," parameter ":" argument }
func (p *parser) amend() []syntax.NamedArgument {
	var given syntax.Name
	p.roll.Start = p.pos
	p.accept("amend")
	p.depth++ // as between the parentheses of a call
	for more := true; more; more = p.acceptAfterSpaces(",") {
		p.skipSpaces()
		ahead := p.scanner
		name := ahead.takeWhile(IsNamePart)
		if name == "" || !ahead.acceptAfterSpaces(":") {
			fault := p.expected("a named argument").Hinting("write amend bonus: d4, or amend ac: 18")
			fault.Unfinished = ahead.pastSpaces().peek() == endOfLine
			panic(fault)
		}
		if slices.ContainsFunc(given.Named, func(earlier syntax.NamedArgument) bool { return text.Fold(earlier.Name) == text.Fold(name) }) {
			panic(p.fault(ahead.spanFrom(p.pos), "%s is given twice", name))
		}
		p.argumentOf(&given)
	}
	if !IsBlank(p.rest()) {
		p.skipSpaces()
		panic(p.expected(`an operator, "," or the end of the line`))
	}
	return given.Named
}

// pick = ( letters [ "-" letters ] | die | range | comparison n ) [ "=" n ]
func (p *parser) pick() (pick syntax.Pick) {
	const what = "a die's letter, a value such as 1 or <3, or a kind such as d20"
	p.skipSpaces()
	start := p.pos
	switch next := p.afterNext(); {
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
		pick.Test = p.touchingRange().Contains
	default:
		panic(p.expected(what))
	}
	if p.accept("=") || pick.Letters != nil && p.acceptAfterSpaces("=") {
		p.skipSpaces()
		pick.Face = new(p.signed("the face to turn it to"))
	}
	pick.Span = p.spanFrom(start)
	if p.peek() != ',' && p.pastSpaces().pos == p.pos && !IsBlank(p.rest()) {
		panic(p.expected("a space").because("a space or a comma parts the picks").Hinting("pick dice as in reroll a c, reroll <3 or reroll d20"))
	}
	return pick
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
