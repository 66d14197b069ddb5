package parser

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file reads what is not notation: descriptions and labels.

var keywords = []string{"let", "in", "if", "then", "else", "and", "or", "vs", "plus", "adv", "dis"}

// atKeyword reports whether keyword comes next, and is not the start of a word.
func (s *scanner) atKeyword(keyword string) bool {
	return s.at(keyword) && len(s.lettersAhead()) == len(keyword)
}

// acceptKeyword steps over any spaces and keyword, if that comes next.
func (s *scanner) acceptKeyword(keyword string) bool {
	return s.pastSpaces().atKeyword(keyword) && s.acceptAfterSpaces(keyword)
}

func (p *parser) expectKeyword(keyword, expected string) {
	if !p.acceptKeyword(keyword) {
		p.skipSpaces()
		panic(p.stray(expected))
	}
}

// lettersAhead returns the letters that come next, with any "'" or "-" between
// them. A "-" before a term is a minus sign.
func (s *scanner) lettersAhead() string {
	ahead := *s
	for ahead.takeWhile(isLetter) != "" {
		next := ahead
		next.advance()
		joins := ahead.peek() == '\'' || ahead.peek() == '-' && !next.atDice() && !next.atCall()
		if !joins || !isLetter(next.peek()) {
			break
		}
		ahead = next
	}
	return s.line[s.pos:ahead.pos]
}

// wordAhead is lettersAhead, unless those start a term or run into a number.
func (s *scanner) wordAhead() string {
	letters := s.lettersAhead()
	after := scanner{line: s.line, pos: s.pos + len(letters)}
	if letters == "" || IsNamePart(after.peek()) || s.atDice() || s.atCall() {
		return ""
	}
	return letters
}

// atWord reports whether a word of a description or a label comes next.
func (s *scanner) atWord() bool {
	word := s.wordAhead()
	return word != "" && !slices.ContainsFunc(keywords, s.atKeyword) && !s.atDifficulty() && !s.at("vs") && !s.atPartOfLoop() && !s.atBounds()
}

func (s *scanner) atPartOfLoop() bool {
	return s.atLoop("repeat") || s.untils > 0 && s.atKeyword("until")
}

// atDice tells "d6" and "dF" from "dagger".
func (s *scanner) atDice() bool {
	ahead := *s
	if !ahead.accept("d") {
		return s.atForeignDice()
	}
	if ahead.accept("f") {
		return !isLetter(ahead.peek()) || ahead.at("vs") || ahead.spelledModifiers(func(string) bool { return true }) != nil
	}
	r := ahead.peek()
	return isDigit(r) || r == '%' || r == '(' || r == '{'
}

// ForeignDice is the letters that stand for "d" in German, in the Nordic languages
// and in Cyrillic.
const ForeignDice = "wtкд"

func (s *scanner) atForeignDice() bool {
	if r := s.peek(); r < 't' || !strings.ContainsRune(ForeignDice, unicode.ToLower(r)) {
		return false
	}
	return isDigit(s.afterNext()) || s.afterNext() == '%'
}

func (s *scanner) atCall() bool {
	ahead := *s
	name := ahead.takeWhile(isLatin)
	return ahead.pastSpaces().peek() == '(' && isFunction(strings.ToLower(name))
}

// skipWords steps over the word that comes next, and any that follow it.
func (s *scanner) skipWords() syntax.Span {
	start := s.pos
	for next := s; next.atWord(); next = s.pastSpaces() {
		s.pos = next.pos + len(next.wordAhead())
	}
	return s.spanFrom(start)
}

// eachWord returns the words that skipWords has found, which in a file may have
// comments between them.
func (p *parser) eachWord(written syntax.Span) (words []syntax.Span) {
	for s := (scanner{line: p.line, pos: written.Start, comments: p.comments}); s.pos < written.End; s.skipSpaces() {
		start := s.pos
		s.pos += len(s.wordAhead())
		words = append(words, s.spanFrom(start))
	}
	return words
}

// wordsIn returns the text of those words.
func (p *parser) wordsIn(written syntax.Span) string {
	var words []string
	for _, word := range p.eachWord(written) {
		words = append(words, word.In(p.line))
	}
	return strings.Join(words, " ")
}

// words is the latest words after a term. They describe it, unless they turn out
// to end a result.
type words struct {
	syntax.Span
	subject
	end         int // of any descriptions after them
	description int // their place in Roll.Descriptions
}

// remarks = { description | " " words }
func (p *parser) remarks() {
	for {
		before := p.pos
		p.skipDescriptions()
		if p.words.end == before {
			p.words.end = p.pos
		}
		next := p.pastSpaces()
		if next.pos == p.pos || !next.atWord() {
			return
		}
		p.settleWords()
		p.pos = next.pos
		written := p.skipWords()
		p.words = words{written, subject{p.sumStart, p.lastDice}, p.pos, len(p.roll.Descriptions)}
		p.refuseInstructions(anywhere)
		p.refuseModifiersInWords()
		p.describeTerm(p.wordsIn(written))
	}
}

// settleWords is for when the latest words can no longer become a label.
func (p *parser) settleWords() {
	if p.words.end > 0 {
		p.refuseInstructions(outsideLabels)
		p.refuseCountOfDice()
		if words := p.roll.Descriptions[p.words.description]; !strings.EqualFold(words, "to hit") {
			p.roll.Words = append(p.roll.Words, words)
		}
		p.words = words{}
	}
}

// description = "[" text "]" | "/*" text "*/" | ( "#" | "//" ) text
//
// skipDescriptions collects any that come next, and stops right after the last.
func (p *parser) skipDescriptions() {
	for {
		before := p.pos
		p.skipSpaces()
		start := p.pos
		switch {
		case p.accept("["):
			p.describeUntil("]")
		case p.accept("/*"):
			p.describeUntil("*/")
		case p.accept("#") || !p.atDivision() && p.accept("//"):
			comment, _, _ := strings.Cut(p.rest(), "\n")
			p.warnOfSwallowedNotation(start, strings.TrimSpace(comment))
			p.describe(comment)
			p.pos += len(strings.TrimRightFunc(comment, unicode.IsSpace))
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
	p.describeTerm(description)
}

func (p *parser) describeTerm(description string) { p.description = p.describe(description) }

func (p *parser) describe(written string) (description string) {
	description = text.OneLine(strings.TrimSpace(written))
	if description != "" {
		p.roll.Descriptions = append(p.roll.Descriptions, description)
	}
	return description
}

func plainLabel(words string) syntax.Label {
	return syntax.Label{Written: words, Parts: []syntax.LabelPart{{Text: words}}}
}

// quoted = '"' { character | "\" character | "{" result "}" } '"'
func (p *parser) quoted() (label syntax.Label) {
	p.advance()
	start := p.pos
	var part strings.Builder
	for !p.at(`"`) {
		switch {
		case p.peek() == endOfLine:
			panic(p.expected("a quote to close the text"))
		case p.at("{"):
			brace := p.pos
			outer := p.open()
			fill := p.result()
			p.close(outer, "}", `"}"`)
			label.Parts = append(label.Parts, syntax.LabelPart{Text: text.OneLine(part.String()), Fill: fill, Written: text.OneLine(p.line[brace:p.pos])})
			part.Reset()
			continue
		case p.at(`\"`), p.at(`\{`), p.at(`\\`):
			p.pos++
		}
		part.WriteByte(p.line[p.pos])
		p.pos++
	}
	label.Written = text.OneLine(p.line[start:p.pos])
	label.Parts = append(label.Parts, syntax.LabelPart{Text: text.OneLine(part.String())})
	p.advance()
	return label
}
