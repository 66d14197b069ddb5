package resolve

import (
	"cmp"
	"slices"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file gives a name the arguments that follow it without parentheses, as in "v5 6 hunger 2".

// looseCall is a call that is written with spaces.
type looseCall struct {
	syntax.Span
	name      string
	arguments []string
	isOdd     bool     // an argument does not look like its parameter, as in "pbta 2d6+1" or "sword 15 + 2"
	numbers   []string // the arguments with that number for such dice, where it can be told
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
		call.isOdd = call.isOdd || key == bonusKey && label == "" && looseDice().MatchString(written)
		call.End, label = term.End, ""
		open = slices.DeleteFunc(open, func(other string) bool { return other == key })
	}
	return call, len(call.arguments) >= definition.required()
}

func (c *looseCall) add(key, written string, isNamed bool) {
	number, label := written, ""
	if dice := looseDice().FindStringSubmatch(written); dice != nil && diceKeys.lacks(key) {
		c.isOdd = true
		if poolKeys.has(key) {
			number = cmp.Or(dice[1], "1") + dice[2]
		} else if signedKeys.has(key) {
			number = cmp.Or(dice[2], "0")
		}
	}
	c.isOdd = c.isOdd || targetKeys.has(key) && strings.ContainsAny(written, "+-") || key == rollKey && strings.Trim(written, "0123456789") == ""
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
