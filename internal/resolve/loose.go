package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file finds the fixes for a name that lacks its @, its parentheses or its file.

// mostOffered is how many names one fault offers.
const mostOffered = 6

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
	likely := r.likely(word, scope{})
	for length := min(len(fault.Loose), 4); length > 0; length-- {
		var words []string
		for _, term := range fault.Loose[:length] {
			words = append(words, strings.TrimPrefix(term.In(r.line), "@"))
		}
		if names := r.namesakes(words, likely); names != nil {
			r.offerCalls(fault, names, length)
			return
		}
	}
	if fault.Fixes == nil && len(word) >= len("axe") {
		for _, name := range likely[:min(len(likely), 3)] {
			if call, fits := r.looseCall(name, fault.Loose, 1); fits || len(fault.Loose) == 1 {
				fault.Offer(call.Span, call.String(), "").Hint = ""
			}
		}
	}
}

// namesakes returns the name that some words spell. Failing that, it returns those of the
// candidates that they are the last parts of, with the file that was used last first.
func (r *resolver) namesakes(words, candidates []string) (names []string) {
	for _, name := range []string{strings.Join(words, "_"), words[0] + "." + strings.Join(words[1:], "_")} {
		if !strings.HasSuffix(name, ".") && r.called(name) != nil {
			return []string{r.called(name).Name}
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

// looseCall is a call that is written with spaces.
type looseCall struct {
	syntax.Span
	name       string
	arguments  []string
	hasOddDice bool     // where a number would go, as in "pbta 2d6+1"
	numbers    []string // the arguments with that number for such dice, where it can be told
}

func (c looseCall) String() string {
	if c.arguments == nil {
		return "@" + c.name
	}
	return "@" + c.name + "(" + strings.Join(c.arguments, ", ") + ")"
}

var (
	looseValue = text.Pattern(`(?i)^[-+\d@]|^d[\d%]|\.`)
	looseDice  = text.Pattern(`(?i)(?:^|[-+ ])(\d*)d[\d%]+([-+]\d+)?`)
	// A sign tells a modifier from the +2 of "sword +2", which is no AC.
	signedKeys = keys{rollKey, bonusKey, "modifier", "mod", "stat", "skill"}
	poolKeys   = keys{"pool", "dice"}
	diceKeys   = keys{rollKey, bonusKey, "sides", "die", "damage", "extra", "opposition"}
)

// looseCall gives a name the terms after its own words, for as long as it can take them. It
// fits if it has the arguments that it needs, and leaves no number over.
func (r *resolver) looseCall(name string, terms []syntax.Span, words int) (call looseCall, fits bool) {
	call = looseCall{Span: syntax.Span{Start: terms[0].Start, End: terms[words-1].End}, name: name}
	definition := r.called(name)
	if definition == nil || strings.HasPrefix(r.line[call.End:], "(") {
		return call, definition != nil
	}
	open, label, isNamed := definition.parameterKeys(), "", false
	for _, term := range terms[words:] {
		written, next := term.In(r.line), ""
		if len(open) > 0 && !isNamed {
			next = open[0]
		}
		key := cmp.Or(label, next)
		switch word := text.Fold(written); {
		case label == "" && (word == next || targetKeys.has(next) && (word == "vs" || word == "dc" || word == "against")):
			label = next
			continue
		case label == "" && (open.has(word) || word == bonusKey):
			label = word
			continue
		case !looseValue().MatchString(written) && (key == "" || !isNumberIn(definition.Scope, written)),
			strings.ContainsAny(written[:1], "+-") && label == "" && signedKeys.lacks(key):
			return call, len(call.arguments) >= definition.required()
		case key == "":
			return call, false
		}
		isNamed = key != next
		call.add(key, written, isNamed)
		call.End, label = term.End, ""
		open = slices.DeleteFunc(open, func(other string) bool { return other == key })
	}
	return call, len(call.arguments) >= definition.required()
}

func (c *looseCall) add(key, written string, isNamed bool) {
	number, label := written, ""
	if dice := looseDice().FindStringSubmatch(written); dice != nil && diceKeys.lacks(key) {
		c.hasOddDice = true
		if poolKeys.has(key) {
			number = cmp.Or(dice[1], "1") + dice[2]
		} else if signedKeys.has(key) {
			number = cmp.Or(dice[2], "0")
		}
	}
	if isNamed {
		label = key + ": "
	}
	c.arguments, c.numbers = append(c.arguments, label+written), append(c.numbers, label+number)
}

func isNumberIn(file Lookup, name string) bool {
	if file == nil {
		return false
	}
	definition, _ := file.Find(name) // a faulty one is no number
	return definition != nil && definition.Table == nil && len(definition.Line.Parameters) == 0
}

func (d *Definition) required() (count int) {
	for _, parameter := range d.Line.Parameters {
		if parameter.Default == nil {
			count++
		}
	}
	return count
}

// offerCalls puts the calls of some names among a fault's own fixes, or in their place if
// there is one that leaves no doubt.
func (r *resolver) offerCalls(fault *parser.Error, names []string, words int) {
	own, typed := fault.Fixes, syntax.Span{Start: fault.Loose[0].Start, End: fault.Loose[words-1].End}
	rest := strings.TrimLeft(r.line[typed.End:], " ")
	if strings.HasPrefix(rest, "=") {
		fault.IsCertain = false // it would save a roll in place of that one, or hide it
		return
	}
	offers := &parser.Error{Line: r.line}
	isSure := len(names) == 1 && (!strings.HasPrefix(rest, ":=") || strings.EqualFold(names[0], typed.In(r.line)))
	var unfit, doubted []looseCall
	for _, name := range names[:min(len(names), mostOffered)] {
		if len(names) > 1 && len(fault.Loose) == 1 && strings.Count(r.line[:typed.Start], "(") > strings.Count(r.line[:typed.Start], ")") {
			fault.Replace(lacksSign).Correct(typed, "@"+typed.In(r.line)) // the call that it is in may know which
			return
		}
		call, fits := r.looseCall(name, fault.Loose, words)
		line, err := parser.Parse(r.line[:call.Start] + call.String() + r.line[call.End:])
		switch later, failed := errors.AsType[*parser.Error](err); {
		case !fits && parser.IsBlank(r.line[call.End:]):
			unfit = append(unfit, call)
		case !fits, failed && later.Fixes == nil && later.Loose == nil && !later.Unfinished:
		case call.hasOddDice:
			if doubted = append(doubted, call); !slices.Equal(call.numbers, call.arguments) {
				offers.Offer(call.Span, looseCall{name: name, arguments: call.numbers}.String(), "")
			}
		default:
			r.offerChange(offers, call)
			offers.Offer(call.Span, call.String(), "")
			isSure = isSure && !slices.ContainsFunc(line.Rolls, hasOtherWords)
		}
	}
	if offers.Fixes == nil && doubted == nil && (own != nil || unfit == nil) {
		return
	}
	if isSure = isSure && len(offers.Fixes) == 1 && doubted == nil; !isSure {
		offers.Fixes = append(offers.Fixes, own...)
	}
	if offers.Fixes == nil && doubted == nil {
		doubted, isSure = unfit, len(names) == 1 // its own fault says what it takes
	}
	for _, call := range doubted {
		offers.Offer(call.Span, call.String(), "")
	}
	switch {
	case len(names) > 1:
		fault.Replace(fmt.Sprintf("%s names end in %s", text.Grouped(len(names)), typed.In(r.line))).Span = typed
	case r.line[typed.Start] == '@':
		fault.Replace("arguments stand in parentheses")
	default:
		fault.Replace(lacksSign).Span = typed
	}
	fault.Fixes, fault.IsCertain, fault.Unfinished = offers.Fixes, isSure, false
}

var loneChange = text.Pattern(`^ *([-+]) *(\S+)$`)

// offerChange handles "hp -5", where hp is a counter or has bounds.
func (r *resolver) offerChange(fault *parser.Error, call looseCall) {
	definition, change := r.called(call.name), loneChange().FindStringSubmatch(r.line[call.End:])
	if call.Start == 0 && change != nil && definition.Table == nil && (definition.IsTotal || definition.Line.Rolls[0].Bounds != nil) {
		fault.Offer(syntax.Span{End: len(r.line)}, call.String()+" "+change[1]+"= "+change[2], "to change the counter")
	}
}

// hasOtherWords reports whether words follow a name that may ask for another roll, as in
// "dex save" and unlike in "stealth check".
func hasOtherWords(roll syntax.Roll) bool {
	return slices.ContainsFunc(roll.Words, func(words string) bool { return !onlyRolls().MatchString(words) })
}

var onlyRolls = text.Pattern(`(?i)^(check|roll|test|flip|toss|dice|with)$`)
