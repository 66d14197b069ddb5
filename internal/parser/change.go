package parser

import (
	"errors"
	"slices"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// IsChange reports whether a line starts with reroll, amend, or a keep that is not the function.
func IsChange(line string) bool {
	s := scanner{line: line}
	s.skipSpaces()
	return (s.accept("reroll") || s.accept("amend") || !s.atCall() && s.accept("keep")) && !IsNamePart(s.peek())
}

// IsInstruction reports whether a word starts a line that is no formula.
func IsInstruction(word string) bool {
	return slices.Contains(append([]string{"reset", "shuffle", "deal", "keep"}, secondThoughts...), strings.ToLower(word))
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
// change = reroll | amend
func ParseChange(line string) (change syntax.Change, err error) {
	defer Catch(&err)
	p := newParser(line, new(Memory))
	p.skipSpaces()
	if p.at("amend") {
		return p.amend(), nil
	}
	if p.reroll(&change); !IsBlank(p.rest()) {
		panic(p.fault(spanOf(p.pastSpaces().pos, len(p.line)), "a reroll ends its line"))
	}
	return change, nil
}

// reroll = ( "reroll" | "keep" ) pick { [ "," ] pick } | "reroll" "best" best
func (p *parser) reroll(change *syntax.Change) {
	change.Start = p.pos
	change.Keeps = !p.accept("reroll") && p.accept("keep")
	if change.End = p.pos; !change.Keeps && p.acceptKeyword("best") {
		change.Best = p.best(false)
		change.End = change.Best.End
	}
	for ; !p.atEndOfChange(); p.acceptAfterSpaces(",") {
		if len(change.Picks) > 0 && p.atTimes() {
			fault := p.fault(spanOf(p.pastSpaces().pos, len(p.line)), "%v", errTimes)
			fault.Cause = errTimes
			panic(fault.Hinting("reroll again on the next line"))
		}
		pick := p.pick()
		if change.Keeps && pick.Face != nil {
			panic(p.fault(pick.Span, "keep leaves a die as it is; reroll can turn one"))
		}
		change.Picks, change.End = append(change.Picks, pick), p.pos
	}
}

var errTimes = errors.New("only reroll best looks ahead to more rerolls")

// Amend returns a line with the arguments of an amend, whose text is put after
// its own. Its error is always an *Error.
func Amend(l syntax.Line, amend string) (_ syntax.Line, err error) {
	defer Catch(&err)
	p := newParser(l.Text+" "+amend, new(Memory))
	p.pos = len(l.Text)
	p.skipSpaces()
	l.AmendedAt = append(slices.Clip(l.AmendedAt), p.pos)
	change := p.amend()
	l.Text, l.Amendments, l.Advantages = p.line, slices.Concat(l.Amendments, change.Arguments), slices.Concat(l.Advantages, change.Advantages)
	return l, nil
}

// amend = "amend" amendment { "," amendment }
// amendment = "adv" | "dis" | parameter ":" argument
func (p *parser) amend() (change syntax.Change) {
	var given syntax.Name
	p.roll.Start, change.Start = p.pos, p.pos
	p.accept("amend")
	p.depth++ // as between the parentheses of a call
	for more := true; more; more = p.acceptAfterSpaces(",") {
		p.skipSpaces()
		ahead := p.scanner
		name := ahead.takeWhile(IsNamePart)
		if name == "" || !ahead.acceptAfterSpaces(":") {
			if !p.advantage() {
				panic(p.missingAmendment(ahead.spanFrom(p.pos)))
			}
			change.End = p.pos
			continue
		}
		if slices.ContainsFunc(given.Named, func(earlier syntax.NamedArgument) bool { return text.Fold(earlier.Name) == text.Fold(name) }) {
			panic(p.fault(ahead.spanFrom(p.pos), "%s is given twice", name))
		}
		p.argumentOf(&given)
		change.End = p.pos
	}
	if !IsBlank(p.rest()) {
		p.skipSpaces()
		panic(p.expected(`an operator, "," or the end of the line`))
	}
	change.Arguments, change.Advantages = given.Named, p.advantages
	return change
}

// missingAmendment reports what stands in place of one, and starts with a word that may be empty.
func (p *parser) missingAmendment(word syntax.Span) *Error {
	fault, after := p.expected("adv, dis or a named argument"), p.from(word.End)
	fault.Unfinished = after.peek() == endOfLine
	switch keyword := advantages[text.Fold(word.In(p.line))]; {
	case keyword != "":
		return fault.because("it is written %s", keyword).Correct(word, keyword)
	case leadingTerm().MatchString(strings.TrimLeft(p.rest(), "+-")):
		fault.Unfinished = false
		return fault.because("an argument has a name").Offer(spanOf(p.pos, p.pos), "bonus: ", "")
	case word.End > word.Start && after.pos > word.End && leadingTerm().MatchString(after.rest()):
		return fault.because("a colon follows the name of an argument").Correct(spanOf(word.End, word.End), ":")
	}
	return fault.Hinting("write amend adv, amend bonus: d4, or amend ac: 18")
}
