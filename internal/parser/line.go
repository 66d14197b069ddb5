package parser

import (
	"math"
	"strings"
	"unicode/utf8"

	"dicetui/internal/text"
)

// The limits of one line.
const (
	MaxLength  = 10_000 // in characters
	MaxDepth   = 100
	MaxRepeats = 999
)

// Parse reads one line of notation. Its error is always an *Error.
func Parse(line string) (parsed Line, err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *Error:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	p := parser{line: line}
	p.refuseLongLine()
	return p.wholeLine(), nil
}

// IsBlank reports whether line is empty or only a comment.
func IsBlank(line string) bool {
	p := parser{line: line}
	p.skipSpaces()
	return p.peek() == endOfLine || p.at("#") || p.at("//")
}

func (p *parser) refuseLongLine() {
	if len(p.line) <= MaxLength || utf8.RuneCountInString(p.line) <= MaxLength {
		return
	}
	for range MaxLength {
		p.advance()
	}
	panic(p.fault(Span{p.pos, len(p.line)}, "a line is limited to %s characters", text.Grouped(MaxLength)))
}

// line = [ "/r" | "/roll" ] [ name "=" ] roll { ";" roll }
func (p *parser) wholeLine() Line {
	p.skipSpaces()
	p.skipChatPrefix()
	line := Line{SaveAs: p.saveAs()}
	line.Start = p.pos
	for {
		line.Rolls = append(line.Rolls, p.oneRoll())
		line.End = p.pos
		p.skipSpaces()
		if p.peek() == endOfLine {
			return line
		}
		if !p.accept(";") {
			panic(p.stray("an operator or the end of the roll"))
		}
		p.skipSpaces()
	}
}

func (p *parser) skipChatPrefix() {
	if p.peek() != '/' {
		return
	}
	for _, unfinished := range []string{"/", "/ro", "/rol"} {
		if strings.EqualFold(p.rest(), unfinished) {
			p.pos = len(p.line)
		}
	}
	_ = p.accept("/roll") || p.accept("/r")
	p.skipSpaces()
}

func (p *parser) saveAs() string {
	if p.peek() != '@' {
		return ""
	}
	start := p.pos
	name := p.name()
	p.skipSpaces()
	if !p.accept("=") {
		p.pos = start
		return ""
	}
	p.skipSpaces()
	return name.Text
}

// roll = [ digits "x" ] expression [ check ]
func (p *parser) oneRoll() Roll {
	p.roll = Roll{Times: p.repeat()}
	p.roll.Start = p.pos
	p.roll.Expr = p.expression()
	p.roll.Check = p.check()
	p.roll.End = p.pos
	return p.roll
}

func (p *parser) repeat() int {
	start := p.pos
	if !isDigit(p.peek()) {
		return 1
	}
	times := p.number()
	written := p.spanFrom(start)
	p.skipSpaces()
	if !p.accept("x") {
		p.pos = start
		return 1
	}
	if times < 1 || times > MaxRepeats || times != math.Floor(times) {
		panic(p.fault(written, "a roll repeats 1 to %d times, not %s", MaxRepeats, text.Number(times)))
	}
	p.skipSpaces()
	return int(times)
}

// check = "vs" ( compare | signed ) { description }
func (p *parser) check() Compare {
	before := p.pos
	p.skipSpaces()
	if !p.accept("vs") {
		p.pos = before
		return Compare{}
	}
	p.skipSpaces()
	check := p.compare()
	if !check.IsSet() {
		check = Compare{AtLeast, p.signed(`a number after "vs"`)}
	}
	p.skipDescriptions()
	return check
}
