package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dicetui/internal/syntax"
)

const endOfLine = -1

// scanner is a position in a line. A copy of one looks ahead.
type scanner struct {
	line string
	pos  int
	// In a file, line breaks and # comments count as spaces. This is nil elsewhere.
	comments    map[int]string // by position
	untils      int            // how many loops wait for their "until", which is then no word
	takesBounds bool           // so that "of 6" is no word either
}

// peek returns the next character in its plain form: see plain.
func (s *scanner) peek() rune {
	if s.pos < len(s.line) && s.line[s.pos] < utf8.RuneSelf {
		return rune(lowerCase(s.line[s.pos]))
	}
	return plain(s.rest())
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
	case r == '’':
		return '\''
	case unicode.Is(unicode.Zs, r):
		return ' '
	default:
		return r
	}
}

// afterNext returns the character after the next.
func (s *scanner) afterNext() rune {
	ahead := *s
	ahead.advance()
	return ahead.peek()
}

func (s *scanner) advance() { s.pos = s.next().End }

func (s *scanner) rest() string { return s.line[s.pos:] }

func (s *scanner) spanFrom(start int) syntax.Span { return spanOf(start, s.pos) }

// next returns the place of the next character.
func (s *scanner) next() syntax.Span {
	_, size := utf8.DecodeRuneInString(s.rest())
	return spanOf(s.pos, s.pos+size)
}

// at reports whether spelling, which is in lower case, comes next in any case.
func (s *scanner) at(spelling string) bool {
	if len(spelling) > len(s.line)-s.pos {
		return false
	}
	for i := range len(spelling) {
		if lowerCase(s.line[s.pos+i]) != spelling[i] {
			return false
		}
	}
	return true
}

// accept steps over spelling if it comes next.
func (s *scanner) accept(spelling string) bool {
	if !s.at(spelling) {
		return false
	}
	s.pos += len(spelling)
	return true
}

// acceptAfterSpaces is accept, but also steps over any spaces before spelling.
func (s *scanner) acceptAfterSpaces(spelling string) bool {
	ahead := s.pastSpaces()
	if !ahead.accept(spelling) {
		return false
	}
	s.pos = ahead.pos
	return true
}

// acceptMinus steps over a minus sign in any typography.
func (s *scanner) acceptMinus() bool {
	if s.peek() != '-' {
		return false
	}
	s.advance()
	return true
}

// atDelimiter reports whether what comes next is sure to end a term. That is the
// usual case, and saves looking for all else that may follow one.
func (s *scanner) atDelimiter() bool {
	return s.pos == len(s.line) || delimiters[s.line[s.pos]]
}

var delimiters = [256]bool{'+': true, '-': true, '*': true, ',': true, ';': true, ')': true, '}': true}

// skipSpaces is small enough to be inlined, and usually has nothing to do.
func (s *scanner) skipSpaces() {
	if s.mayBeSpace() {
		s.skipSomeSpaces()
	}
}

// mayBeSpace is false for most of ASCII. The other bytes are negative as an int8.
func (s *scanner) mayBeSpace() bool { return s.pos < len(s.line) && int8(s.line[s.pos]) <= '#' }

func (s *scanner) skipSomeSpaces() {
	for s.mayBeSpace() {
		switch r := s.peek(); {
		case r == ' ', r == '\t', r == '\n' && s.comments != nil:
			s.advance()
		case r == '#' && s.comments != nil:
			comment, _, _ := strings.Cut(s.rest(), "\n")
			s.comments[s.pos] = strings.TrimSpace(strings.TrimLeft(comment, "#"))
			s.pos += len(comment)
		default:
			return
		}
	}
}

// pastSpaces looks ahead to what follows any spaces. It must stay small enough to
// be inlined, or its result is allocated.
func (s *scanner) pastSpaces() *scanner {
	ahead := *s
	ahead.skipSomeSpaces()
	return &ahead
}

// from is pastSpaces for another place in the line.
func (s scanner) from(pos int) *scanner {
	s.pos = pos
	return s.pastSpaces()
}

// takeWhile steps over a run of characters and returns them as written.
func (s *scanner) takeWhile(belongs func(rune) bool) string {
	start := s.pos
	for belongs(s.peek()) {
		s.advance()
	}
	return s.line[start:s.pos]
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isLatin reports whether r is one of the letters that the notation is spelt in.
func isLatin(r rune) bool { return 'a' <= r && r <= 'z' }

func isLetter(r rune) bool {
	return isLatin(r) || r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsMark(r))
}

// IsNamePart reports whether r may stand in a name.
func IsNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func spanOf(start, end int) syntax.Span { return syntax.Span{Start: start, End: end} }
