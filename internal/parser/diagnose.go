package parser

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"dicetui/internal/text"
)

// This file words the errors, and works out what the writer probably meant.

const labelHint = "to label a roll, put # before the words"

func (p *parser) fault(span Span, format string, args ...any) *Error {
	return &Error{Span: span, Line: p.line, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) hinting(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// expected reports that what comes next is not what the grammar needs.
func (p *parser) expected(what string) *Error {
	if strings.TrimSpace(p.rest()) == "" {
		err := p.fault(Span{p.pos, p.pos}, "expected %s, found the end of the line", what)
		err.Unfinished = true
		return err
	}
	start := p.pos
	if p.takeWhile(IsNamePart) == "" {
		p.advance()
	}
	found := p.spanFrom(start)
	return p.fault(found, "expected %s, found %s", what, quote(found.In(p.line)))
}

func quote(found string) string {
	if strings.TrimSpace(found) == "" {
		return "a space"
	}
	return strconv.Quote(text.Shorten(found, 24))
}

// before returns the text from start up to the spaces before the current place.
func (p *parser) before(start int) string {
	return strings.TrimSpace(p.line[start:p.pos])
}

func (p *parser) missingTerm() *Error {
	describes := p.at("[") || p.at("#") || p.at("//") || p.at("/*")
	fraction := p.at(".")
	err := p.expected("dice or a number")
	switch {
	case describes:
		return err.hinting("a description goes after what it describes")
	case fraction:
		return err.hinting("write a fraction with its zero, as in 0.5")
	}
	return err
}

// unknownWord reports the word from start, which is not a function.
func (p *parser) unknownWord(start int) *Error {
	word := strings.ToLower(p.line[start:p.pos])
	var names []string
	for _, function := range slices.Sorted(maps.Keys(functions)) {
		names = append(names, string(function))
	}
	err := p.fault(p.spanFrom(start), "expected dice, a number or a function, found %s", quote(p.line[start:p.pos]))
	err.Unfinished = p.peek() == endOfLine &&
		slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, word) })
	if p.peek() != '(' {
		return err.hinting("dice look like 2d6+3, and a saved roll like @%s", text.Shorten(word, 24))
	}
	if closest, found := text.Closest(word, names); found {
		return err.hinting("did you mean %s(?", closest)
	}
	return err.hinting("the functions are %s", text.List(names, "and"))
}

// stray reports what follows a whole expression without continuing it.
func (p *parser) stray(expected string) *Error {
	rest := strings.ToLower(p.rest())
	switch {
	case p.atComparison() || p.at("!="):
		return p.strayComparison()
	case p.at("x") && !p.atWord():
		return p.strayTimes()
	case p.at("vs") && p.depth > 0:
		return p.expected(expected).hinting("vs goes at the end of the whole roll")
	case slices.Contains([]string{"v", "m", "mi", "ma", "c"}, rest):
		err := p.expected(expected)
		err.Unfinished = true
		return err
	}
	hint := p.strayHint()
	return p.expected(expected).hinting("%s", hint)
}

func (p *parser) strayHint() string {
	switch r := p.peek(); {
	case p.at("adv"):
		return "advantage is 2d20kh"
	case p.at("dis"):
		return "disadvantage is 2d20kl"
	case p.at("dc") || p.at("ac") || p.at("tn"):
		return "test the total with vs, as in 1d20+5 vs 15"
	case r == ',':
		return `separate rolls with ";"`
	case isDigit(r) || r == '(' || r == '{' || r == '@' || r == 'd' && !p.atWord():
		return `join the two with an operator such as "+", or separate them with ";"`
	case p.modifierAhead() != nil:
		return "a modifier goes straight after its dice, as in 2d20kh1+5"
	case IsNamePart(r):
		return labelHint
	}
	return ""
}

// strayComparison handles 1d20+5>=15.
func (p *parser) strayComparison() *Error {
	start, roll := p.pos, p.before(p.roll.Start)
	if p.at("=") && len(p.roll.Names) > 0 && p.roll.Names[0].In(p.line) == roll {
		return p.fault(Span{start, start + 1}, "a roll is saved on a line of its own")
	}
	point := p.compare()
	err := p.fault(p.spanFrom(start), "%q does not follow dice or a group", p.line[start:p.pos])
	if p.depth > 0 || p.roll.Check.IsSet() {
		return err
	}
	return err.hinting("write %s %s to test the total, or {%s}%s to count it as a success",
		roll, point.AsCheck(), roll, point)
}

// strayTimes handles 3d6x10, where other rollers disagree on what x means.
func (p *parser) strayTimes() *Error {
	start, roll := p.pos, p.before(p.roll.Start)
	p.advance()
	p.skipSpaces()
	n := p.takeWhile(isDigit)
	err := p.fault(p.spanFrom(start), "%q is ambiguous here", p.line[start:p.pos])
	if n == "" {
		return err.hinting("write * to multiply, ! to explode, or a repeat first, as in 3x %s", roll)
	}
	return err.hinting("write %[1]s*%[2]s to multiply, %[1]s!%[2]s to explode on %[2]s, or %[2]sx %[1]s to repeat", roll, n)
}

// atLabel reports whether a word stands here that only starts like a modifier,
// as "stealth" does.
func (p *parser) atLabel() bool {
	if previous, _ := utf8.DecodeLastRuneInString(p.line[:p.pos]); plain(string(previous)) != ' ' {
		return false
	}
	word := parser{line: p.line, pos: p.pos}
	for isLetter(word.peek()) {
		if !slices.ContainsFunc(modifierSyntaxes, func(s modifierSyntax) bool {
			return s.kind != Target && word.accept(s.spelling)
		}) {
			return !word.at("vs")
		}
	}
	return false
}

// refuseAmbiguousSpace handles 2d6 d8 and 5d10! >=8. The parser stands after
// the space, and term is what came before it.
func (p *parser) refuseAmbiguousSpace(term Span, written Modifiers, next *modifierSyntax) {
	start, dice := p.pos, term.In(p.line)
	if next.spelling == "d" {
		p.advance()
		if !isDigit(p.peek()) {
			shape := p.shape()
			panic(p.fault(p.spanFrom(start), "expected an operator before %q", p.line[start:p.pos]).
				hinting("write %s+%s to add the die", dice, shape))
		}
		n := p.takeWhile(isDigit)
		panic(p.fault(p.spanFrom(start), "%q after a space is ambiguous", p.line[start:p.pos]).
			hinting("write %[1]s+d%[2]s to add a die, or %[1]sdl%[2]s to drop the lowest %[2]s", dice, n))
	}
	if next.kind != Target || len(written) == 0 {
		return
	}
	if last := written[len(written)-1]; last.syntax().argument == optionalPoint && !last.Point.IsSet() {
		point := p.compare()
		bare := strings.TrimSpace(p.line[term.Start:written[0].Start])
		panic(p.fault(p.spanFrom(start), "%q after a space is ambiguous", p.line[start:p.pos]).
			hinting("write %s%s to %s those dice, or %s%s%s to count successes",
				dice, point, last.Kind.verb(), bare, point, p.line[written[0].Start:term.End]))
	}
}

// verb says what a kind of modifier does to the dice that meet its point.
func (k Kind) verb() string {
	switch k {
	case Explode:
		return "explode"
	case Reroll, Unique:
		return "reroll"
	}
	return "mark"
}

// refuseSwappedComparison handles => and =<.
func (p *parser) refuseSwappedComparison(read Comparison) {
	if r := p.peek(); read == Equal && (r == '<' || r == '>') {
		panic(p.expected("a number to compare with").hinting("did you mean %c=?", r))
	}
}

// refuseNegativeDice handles -1d20, which reads as a negative number of dice.
func (p *parser) refuseNegativeDice(start int, negated Expr) {
	if power, isPower := negated.(*Binary); isPower {
		negated = power.Left
	}
	if dice, isDice := negated.(*Dice); isDice {
		panic(p.fault(Span{start, dice.End}, "the number of dice cannot be negative").
			hinting("write -(%s) to negate the roll", dice.In(p.line)))
	}
}
