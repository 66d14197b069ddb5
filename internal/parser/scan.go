package parser

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const endOfLine = -1

// parser is a position in a line. Its methods give up by panicking with an
// *Error, which Parse returns; that keeps each one as short as its rule.
type parser struct {
	line  string
	pos   int
	depth int
	roll  Roll // the one being read
}

// peek returns the next character in its plain form: see plain.
func (p *parser) peek() rune {
	if p.pos < len(p.line) && p.line[p.pos] < utf8.RuneSelf {
		return rune(lowerCase(p.line[p.pos]))
	}
	return plain(p.rest())
}

func lowerCase(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// plain returns the first character of s, as ASCII if it is a rule book's
// typography.
func plain(s string) rune {
	if s == "" {
		return endOfLine
	}
	switch r, _ := utf8.DecodeRuneInString(s); {
	case r == '×':
		return '*'
	case r == '÷':
		return '/'
	case r == '−' || r == '–':
		return '-'
	case unicode.Is(unicode.Zs, r):
		return ' '
	default:
		return r
	}
}

func (p *parser) advance() {
	_, size := utf8.DecodeRuneInString(p.rest())
	p.pos += size
}

func (p *parser) rest() string { return p.line[p.pos:] }

func (p *parser) spanFrom(start int) Span { return Span{start, p.pos} }

// at reports whether word, which is in lower case, comes next in any case.
func (p *parser) at(word string) bool {
	if len(word) > len(p.line)-p.pos {
		return false
	}
	for i := range len(word) {
		if lowerCase(p.line[p.pos+i]) != word[i] {
			return false
		}
	}
	return true
}

// accept steps over word if it comes next.
func (p *parser) accept(word string) bool {
	if !p.at(word) {
		return false
	}
	p.pos += len(word)
	return true
}

func (p *parser) skipSpaces() {
	for r := p.peek(); r == ' ' || r == '\t'; r = p.peek() {
		p.advance()
	}
}

// takeWhile steps over a run of characters and returns them as written.
func (p *parser) takeWhile(belongs func(rune) bool) string {
	start := p.pos
	for belongs(p.peek()) {
		p.advance()
	}
	return p.line[start:p.pos]
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' }

// IsNamePart reports whether r may stand in the name of a saved roll.
func IsNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// number = digits [ "." digits ]
func (p *parser) number() float64 {
	start := p.pos
	whole := p.skipDigits()
	if p.accept(".") {
		if !isDigit(p.peek()) {
			panic(p.expected("a digit after the point"))
		}
		p.skipDigits()
	} else if p.pos-start <= exactDigits {
		return float64(whole)
	}
	value, err := strconv.ParseFloat(p.line[start:p.pos], 64)
	if err != nil {
		panic(p.fault(p.spanFrom(start), "this number is too large"))
	}
	return value
}

// exactDigits is how many digits always fit a float64 exactly.
const exactDigits = 15

// skipDigits returns the value of the digits, which holds up to exactDigits.
func (p *parser) skipDigits() (value int64) {
	for ; p.pos < len(p.line) && isDigit(rune(p.line[p.pos])); p.pos++ {
		value = value*10 + int64(p.line[p.pos]-'0')
	}
	return value
}

// signed = [ "-" ] number
func (p *parser) signed(what string) float64 {
	negative := p.peek() == '-'
	if negative {
		p.advance()
	}
	if !isDigit(p.peek()) {
		panic(p.expected(what))
	}
	if negative {
		return 0 - p.number() // unlike -x, never -0
	}
	return p.number()
}

// description = "[" text "]" | "/*" text "*/" | ( "#" | "//" ) text
//
// skipDescriptions collects any that come next, and stops right after the last.
func (p *parser) skipDescriptions() {
	for {
		before := p.pos
		p.skipSpaces()
		switch {
		case p.accept("["):
			p.describeUntil("]")
		case p.accept("/*"):
			p.describeUntil("*/")
		case p.accept("#") || p.accept("//"):
			p.describe(p.rest())
			p.pos += len(strings.TrimRightFunc(p.rest(), unicode.IsSpace))
		default:
			p.pos = before
			return
		}
	}
}

func (p *parser) describeUntil(closer string) {
	description, _, closed := strings.Cut(p.rest(), closer)
	p.pos += len(description)
	if !closed {
		panic(p.expected(strconv.Quote(closer) + " to close the description"))
	}
	p.pos += len(closer)
	p.describe(description)
}

func (p *parser) describe(description string) {
	if description = strings.TrimSpace(description); description != "" {
		p.roll.Descriptions = append(p.roll.Descriptions, description)
	}
}
