package resolve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file finds the fixes for a name that lacks its @, its parentheses or its file.

const (
	mostOffered = 6 // names, by one fault
	mostWords   = 5 // in one name
)

const lacksSign = "a name starts with @"

// OfferNames adds to a fault of the parser the calls that its loose terms may be, as in
// "sword 15". It leaves any other error as it is.
func OfferNames(err error, world World) {
	fault, failed := errors.AsType[*parser.Error](err)
	if !failed || fault.Loose == nil {
		return
	}
	r, first := newResolver(world, fault.Line), fault.Loose[0]
	word := strings.TrimPrefix(first.In(r.line), "@")
	if r.line[first.Start] != '@' && slices.Contains(parser.NamesIn(r.line[:first.Start]), word) {
		fault.Replace(lacksSign).Correct(first, "@"+word) // the line may bind it
		return
	}
	var likely, words []string
	if r.line[first.Start] != '@' || r.called(word) == nil { // which spares a search
		likely = r.likely(word, scope{})
	}
	for _, term := range fault.Loose[:min(len(fault.Loose), mostWords)] {
		words = append(words, strings.TrimPrefix(term.In(r.line), "@"))
	}
	for length := len(words); length > 0; length-- {
		if names := r.namesakes(words[:length], likely); names != nil {
			r.offerCalls(fault, names, length)
			return
		}
	}
	world.Lately.offerAgain(fault)
	if fault.Fixes == nil && len(word) >= len("axe") {
		r.offerNear(fault, words, likely)
	}
}

// offerNear offers the names that the first word may be meant for, or all the words if none is a number.
func (r *resolver) offerNear(fault *parser.Error, words, likely []string) {
	const most = 3
	length := 1
	if len(words) > 1 && !slices.ContainsFunc(words, looseValue().MatchString) {
		if ofAll := r.likely(strings.Join(words, " "), scope{}); ofAll != nil {
			likely, length = ofAll, len(words)
		}
	}
	for _, name := range likely[:min(len(likely), most)] {
		if call, fits := r.looseCall(name, fault.Loose, length); len(fault.Loose) == length || fits && call.arguments != nil {
			fault.Offer(call.Span, call.String(), "").Hint = ""
		}
	}
}

// namesakes returns the name that some words spell. Failing that, or beside a list, it returns those of the
// candidates that they are the last parts of, with the file that was used last first.
func (r *resolver) namesakes(words, candidates []string) (names []string) {
	for _, name := range []string{strings.Join(words, "_"), words[0] + "." + strings.Join(words[1:], "_")} {
		switch whole := r.called(name); {
		case whole == nil || strings.HasSuffix(name, "."):
		case whole.GivesWay:
			names = []string{whole.Name}
		default:
			return []string{whole.Name}
		}
	}
	spoken := text.InWords(text.Fold(strings.Join(words, " ")))
	for _, name := range candidates {
		for rest, more := text.Fold(name), true; more && len(rest) >= len(spoken); _, rest, more = strings.Cut(rest, ".") {
			if len(rest) == len(spoken) && text.InWords(rest) == spoken && !slices.Contains(names[:min(len(names), mostOffered)], name) {
				names = append(names, name)
			}
		}
	}
	return r.views[0].Lately.First(names)
}

// called returns the counter or the definition with a name, or nil. The name of a file
// that is no roll is none, and so is a faulty one.
func (r *resolver) called(name string) *Definition {
	defer parser.Catch(new(error))
	return r.search(&syntax.Name{Text: name}, scope{})
}

// offerCalls puts the calls of some names among a fault's own fixes, or in their place if
// there is one that leaves no doubt.
func (r *resolver) offerCalls(fault *parser.Error, names []string, words int) {
	typed := syntax.Span{Start: fault.Loose[0].Start, End: fault.Loose[words-1].End}
	before, written, rest := r.line[:typed.Start], typed.In(r.line), strings.TrimLeft(r.line[typed.End:], " ")
	switch {
	case strings.HasPrefix(rest, "="): // it would save a roll in place of that one, or hide it
		fault.IsCertain = false
		return
	case len(names) > 1 && strings.Count(before, "(") > strings.Count(before, ")"): // the call that it is in may know which
		fault.Replace(lacksSign).Correct(typed, "@"+written)
		return
	}
	found := r.callsOf(names[:min(len(names), mostOffered)], fault.Loose, words)
	mayStartCounter := strings.HasPrefix(rest, ":=") && !strings.EqualFold(names[0], written)
	fixes, isCertain := slices.Concat(found.likely, fault.Fixes, found.unlikely), false
	switch {
	case len(names) == 1 && len(found.likely) == 1 && found.unlikely == nil && !mayStartCounter:
		fixes, isCertain = found.likely, true
	case fixes == nil && found.unfinished != nil: // its own fault says what it takes
		fixes, isCertain = found.unfinished, len(names) == 1
	case found.likely == nil && found.unlikely == nil:
		return
	}
	cause := lacksSign
	if len(names) > 1 {
		cause = fmt.Sprintf("%s names end in %s", text.Grouped(len(names)), written)
	} else if written[0] == '@' {
		cause, typed = "arguments stand in parentheses", fault.Span
	}
	fault.Replace(cause).Span = typed
	fault.Fixes, fault.IsCertain, fault.Unfinished = fixes, isCertain, false
}

// calls is the lines that loose terms make with some names.
type calls struct {
	likely, unlikely []parser.Fix
	unfinished       []parser.Fix // they lack arguments
}

func (r *resolver) callsOf(names []string, terms []syntax.Span, words int) (found calls) {
	for _, name := range names {
		call, fits := r.looseCall(name, terms, words)
		fix, rest := parser.Fixing(r.line, call.Span, call.String(), ""), r.line[call.End:]
		line, err := parser.Parse(fix.Line)
		switch later, failed := errors.AsType[*parser.Error](err); {
		case fix.Line == r.line: // the fault is in what follows
		case !fits && parser.IsBlank(rest):
			found.unfinished = append(found.unfinished, fix)
		case !fits, failed && later.Fixes == nil && later.Loose == nil && !later.Unfinished:
		case call.isOdd:
			if !slices.Equal(call.numbers, call.arguments) {
				found.likely = append(found.likely, parser.Fixing(r.line, call.Span, looseCall{name: name, arguments: call.numbers}.String(), ""))
			}
			found.unlikely = append(found.unlikely, fix)
		case slices.ContainsFunc(line.Rolls, func(roll syntax.Roll) bool { return asksForMore(roll, rest) }), failed && !later.IsCertain && later.Loose == nil:
			found.unlikely = append(found.unlikely, fix)
		default:
			found.likely = append(append(found.likely, r.asChange(call)...), fix)
		}
	}
	return found
}

var loneChange = text.Pattern(`^ *([-+]) *([^=].*)$`)

// asChange handles "hp -5", where hp is a counter or has bounds.
func (r *resolver) asChange(call looseCall) []parser.Fix {
	definition, change := r.called(call.name), loneChange().FindStringSubmatch(r.line[call.End:])
	if call.Start > 0 || change == nil || definition.Table != nil || !definition.IsTotal && definition.Line.Rolls[0].Bounds == nil {
		return nil
	}
	return []parser.Fix{parser.Fixing(r.line, syntax.Span{End: len(r.line)}, call.String()+" "+change[1]+"= "+change[2], "to change the counter")}
}

// asksForMore reports whether what follows a name starts with words that may ask for another
// roll, as in "dex save" and unlike in "stealth check".
func asksForMore(roll syntax.Roll, rest string) bool {
	return slices.ContainsFunc(roll.Words, func(words string) bool {
		return strings.HasPrefix(strings.TrimLeft(rest, " "), words) && !onlyRolls().MatchString(words)
	})
}

var onlyRolls = text.Pattern(`(?i)^(check|roll|test|flip|toss|dice|with)$`)
