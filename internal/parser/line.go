// Package parser turns a line of dice notation into a syntax tree.
//
// It is a recursive-descent parser that reads characters rather than tokens,
// because what a character means depends on where it stands: the second "d" of
// 4d6d1 drops a die, and the "%" of d% is no remainder. Each rule of the
// grammar stands above the function that parses it.
package parser

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"dicetui/internal/slab"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// The limits of one line.
const (
	MaxLength     = 10_000  // in characters
	MaxDefinition = 100_000 // the same, for a definition in a file
	MaxDepth      = 100
	MaxRepeats    = 999
)

// parser reads one line. Its methods give up by panicking with an *Error, which
// Parse returns; that keeps each one as short as its rule.
type parser struct {
	scanner
	whole      string // the line, of which a stat block is read in parts
	memory     *Memory
	depth      int
	loops      int         // how many of those levels are loops
	comparing  bool        // a comparison ends the sum, and is not a target of its dice
	roll       syntax.Roll // the one being read
	bonusAt    int         // where "+9 to hit" may stand: the start of the roll or of an argument
	captionEnd int         // where "+9" alone is a bonus to hit
	signAt     int         // where "+9" may stand: the start of a definition, an argument or a result
	resultAt   int         // the start of the latest result
	plusEnd    int         // of the latest such plus sign
	namedAt    int         // where "-d4" may stand: the start of a named argument
	sumStart   int         // of the innermost sum being read
	lastDice   syntax.Span // the latest term of dice, or group

	// What has followed the latest terms.
	advantages  []syntax.Advantage
	description string
	words       words
	pointEnd    int // where the latest comparison that belongs to a modifier ends
}

const nowhere = -1

func newParser(line string, memory *Memory) parser {
	return parser{scanner: scanner{line: line}, whole: line, memory: memory, signAt: nowhere, resultAt: nowhere}
}

// Parse reads one line of notation. Its error is always an *Error.
func Parse(line string) (syntax.Line, error) { return new(Memory).Parse(line) }

// Memory holds the commonest parts of trees, so that a stream can reuse them.
type Memory struct {
	rolls     slab.Of[syntax.Roll]
	numbers   slab.Of[syntax.Number]
	dice      slab.Of[syntax.Dice]
	binaries  slab.Of[syntax.Binary]
	modifiers slab.Of[syntax.Modifier]
}

// Parse is the package's Parse, with the tree in this memory.
func (m *Memory) Parse(line string) (syntax.Line, error) {
	p := newParser(line, m)
	return p.parse("line", MaxLength)
}

// Recycle lets later trees overwrite those so far.
func (m *Memory) Recycle() {
	m.rolls.Recycle()
	m.numbers.Recycle()
	m.dice.Recycle()
	m.binaries.Recycle()
	m.modifiers.Recycle()
}

// ParseDefinition reads "@name = ..." as a file has it: over several lines, and
// with # comments, which it returns. Its error is always an *Error.
func ParseDefinition(definition string) (line syntax.Line, comments []string, err error) {
	p := newParser(definition, new(Memory))
	p.comments = map[int]string{}
	line, err = p.parse("definition", MaxDefinition)
	for _, pos := range slices.Sorted(maps.Keys(p.comments)) {
		comments = append(comments, text.Clean(p.comments[pos]))
	}
	return line, comments, err
}

func (p *parser) parse(what string, limit int) (syntax.Line, error) {
	if len(p.line) > limit && utf8.RuneCountInString(p.line) > limit {
		for range limit {
			p.advance()
		}
		return syntax.Line{}, p.fault(spanOf(p.pos, len(p.line)), "a %s is limited to %s characters", what, text.Grouped(limit))
	}
	line, err := p.wholeLine()
	if fault, failed := errors.AsType[*Error](err); failed {
		p.line = p.whole
		fault.Unfinished = fault.Unfinished || p.isInLastWord(fault.Span)
		if p.offerToAmend(fault); !offerSemicolon(fault) && p.comments == nil {
			OfferIdiom(fault)
		}
		fault.Fixes = slices.DeleteFunc(fault.Fixes, p.isNoBetter)
		fault.IsCertain = fault.IsCertain && len(fault.Fixes) == 1
		return syntax.Line{}, fault
	}
	return line, nil
}

// isNoBetter reports whether what a fix has written cannot stand where it does.
func (p *parser) isNoBetter(fix Fix) bool {
	if IsChange(fix.Line) {
		return false // only the roll before can tell
	}
	fault := p.trial(fix.Line)
	return fault != nil && fault.Fixes == nil && fault.Loose == nil && (fault.Start < fix.End || fault.Start == fix.End && !fault.Unfinished && fix.End > fix.Start)
}

// trial returns the fault of another line, or nil.
func (p *parser) trial(line string) *Error {
	other := newParser(line, new(Memory))
	other.comments = maps.Clone(p.comments)
	_, err := other.wholeLine()
	fault, _ := errors.AsType[*Error](err)
	return fault
}

// IsBlank reports whether line is empty or only a comment.
func IsBlank(line string) bool {
	s := scanner{line: line}
	s.skipSpaces()
	return s.peek() == endOfLine || s.at("#") || s.at("//")
}

// line = [ prefix ] [ signature "=" ] rolls { ";" rolls } [ ";" ending ]
// rolls = roll | statBlock | reset
//
// The brackets of a chat's [[inline roll]] may stand round any of the rolls.
func (p *parser) wholeLine() (line syntax.Line, err error) {
	defer Catch(&err)
	p.skipSpaces()
	p.skipChatPrefix()
	line.Text = p.line
	line.Rolls = p.memory.rolls.Take(1)[:0]
	if p.atSignature() {
		p.signature(&line)
		p.signAt = p.pos
	}
	line.Start = p.pos
	for inline := false; ; {
		inline = inline || p.accept("[[")
		p.skipSpaces()
		if len(line.Rolls)+len(line.Resets) > 0 && slices.ContainsFunc(secondThoughts, p.atKeyword) {
			panic(p.fault(spanOf(p.pos, p.pos+len(p.lettersAhead())), "%s stands on a line of its own", p.lettersAhead()))
		}
		if !p.reset(&line) && (p.atDeal() || !p.statBlock(&line)) {
			p.oneRoll(line.SaveAs != "")
			if inline && p.acceptAfterSpaces("]]") {
				inline = false
				p.remarks()
			}
			p.skipFullStop()
			p.endRoll(&line)
		}
		p.skipSpaces()
		switch {
		case p.accept(";"):
			semicolon := p.pos - 1
			if p.skipSpaces(); !inline && p.afterRolls(&line, semicolon) {
				p.checkDefinition(&line)
				return line, nil
			}
		case inline:
			panic(p.stray(`an operator or "]]"`))
		case p.peek() == endOfLine:
			p.checkDefinition(&line)
			return line, nil
		default:
			panic(p.stray("an operator or the end of the roll"))
		}
	}
}

func (p *parser) endRoll(line *syntax.Line) {
	p.settleWords()
	p.roll.AfterSemicolon = len(line.Rolls) > 0
	line.Rolls = append(line.Rolls, p.roll)
	line.End = p.pos
}

// skipFullStop steps over the end of a sentence such as "2d6 fire damage."
func (p *parser) skipFullStop() {
	if p.words.End == p.pos || p.atFinalStop() {
		p.accept(".")
	}
}

func (s *scanner) atFinalStop() bool {
	ahead := *s
	return ahead.accept(".") && ahead.pastSpaces().peek() == endOfLine
}

// chatPrefixes lists each before any that it starts with.
var chatPrefixes = []string{"/roll", "/r", "/gmroll", "/gmr", "!roll", "!r"}

// atPrefix also reports true while the prefix is being typed.
func (p *parser) atPrefix(prefix string) bool {
	after := p.from(min(p.pos+len(prefix), len(p.line)))
	return strings.HasPrefix(prefix, strings.ToLower(p.rest())) || p.at(prefix) && (after.pos > p.pos+len(prefix) || !after.atWord())
}

func (p *parser) skipChatPrefix() {
	if r := p.peek(); r != '/' && r != '!' {
		return
	}
	ahead := p.scanner
	if ahead.advance(); isLetter(ahead.peek()) && !slices.ContainsFunc(chatPrefixes, p.atPrefix) { // another program's command, as in !check stealth
		panic(p.fault(p.next(), "a line starts with the roll itself").Correct(p.next(), ""))
	}
	for _, prefix := range chatPrefixes {
		if strings.HasPrefix(prefix, strings.ToLower(p.rest())) {
			p.pos = len(p.line) // it is still being typed
		}
		if p.accept(prefix) {
			break
		}
	}
	p.skipSpaces()
}

// atSignature tells "@f(@a) = ..." and "@f(@a = 1) ..." from a call.
func (p *parser) atSignature() bool {
	ahead := p.scanner
	if !ahead.skipName() {
		return false
	}
	if ahead.accept("(") {
		for more := true; more; more = ahead.acceptAfterSpaces(",") {
			ahead.skipSpaces()
			if !ahead.skipName() {
				return false
			}
		}
		ahead.acceptAfterSpaces(")")
	}
	return ahead.acceptAfterSpaces("=")
}

// signature = name [ "(" parameter { "," parameter } ")" ]
// parameter = name [ "=" formula ]
func (p *parser) signature(line *syntax.Line) {
	line.SaveAs = p.name()
	if p.peek() == '(' {
		outer := p.open()
		for more := true; more; more = p.acceptAfterSpaces(",") {
			line.Parameters = append(line.Parameters, p.parameter(line.Parameters))
		}
		p.close(outer, ")", `"," or ")"`)
		p.settleWords()
	}
	p.refuseTurnedSign()
	if !p.acceptAfterSpaces("=") {
		p.skipSpaces()
		panic(p.expected(`"=" and the roll to save`).because("this is how a definition starts").Hinting(toNameArgument))
	}
	p.skipSpaces()
}

func (p *parser) parameter(earlier []syntax.Parameter) syntax.Parameter {
	p.skipSpaces()
	start := p.pos
	parameter := syntax.Parameter{Name: p.name()}
	if slices.ContainsFunc(earlier, func(e syntax.Parameter) bool { return text.Fold(e.Name) == text.Fold(parameter.Name) }) {
		panic(p.fault(p.spanFrom(start), "there is a parameter called @%s already", parameter.Name))
	}
	if p.acceptAfterSpaces("=") {
		parameter.Default = p.argument()
	}
	parameter.Span = p.spanFrom(start)
	return parameter
}

// roll = [ repeat ] ( deal | [ assignment ] ( { bindings } sum check | formula | quoted ) [ bounds ] )
func (p *parser) oneRoll(isDefined bool) {
	p.roll = syntax.Roll{Times: p.repeat()}
	p.roll.Start = p.pos
	p.roll.Counter = p.assignment()
	p.sumStart, p.bonusAt = p.pos, p.pos
	p.lastDice = syntax.Span{}
	p.takesBounds = isDefined || p.roll.Counter != nil
	switch {
	case p.peek() == '"':
		p.roll.Expr = p.result()
	case p.roll.Counter == nil && p.atDeal():
		p.roll.Expr = p.deal()
	default:
		p.roll.Expr = p.formulaOrCheck()
	}
	if p.takesBounds {
		p.roll.Bounds = p.bounds()
		p.refuseSlash(&p.roll)
		p.takesBounds = false
	}
	p.roll.End = p.pos
}

// repeat = digits ( "x" | "#" ), where dice touch the "#"
func (p *parser) repeat() int {
	start := p.pos
	if !isDigit(p.peek()) {
		return 1
	}
	times := p.number()
	written := p.spanFrom(start)
	if p.at("d") || !p.acceptRepeatSign() {
		p.pos = start
		return 1
	}
	if times < 1 || times > MaxRepeats || times != math.Floor(times) {
		panic(p.fault(written, "a roll repeats 1 to %d times, not %s", MaxRepeats, text.Number(times)))
	}
	p.skipSpaces()
	return int(times)
}

func (s *scanner) acceptRepeatSign() bool {
	if s.acceptAfterSpaces("x") {
		return !s.atWord() // as in "50 xp"
	}
	if !s.accept("#") && !s.acceptAfterSpaces("#") { // in a file, the second finds only a comment
		return false
	}
	dice := *s
	dice.takeWhile(isDigit)
	return dice.atDice()
}
