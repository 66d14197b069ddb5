package prompt

import (
	"slices"
	"strings"

	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/render/libraryview"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

// call is a name, and its arguments as far as they are typed.
type call struct {
	name      string
	arguments []string // the last is being typed
}

// openCall returns the innermost call that text has begun and not closed.
func openCall(text string) (innermost call, found bool) {
	type bracket struct {
		call      // with no name for any other bracket
		start int // of the argument being typed
	}
	var open []bracket
	quoted := false
	for i, character := range text {
		switch last := len(open) - 1; {
		case character == '"':
			quoted = !quoted
		case quoted:
		case character == '(' || character == '{' || character == '[':
			name, isCall := parser.NameEnding(text[:i])
			if !isCall || character != '(' {
				name = ""
			}
			open = append(open, bracket{call{name: name}, i + 1})
		case last < 0:
		case character == ',':
			open[last].arguments, open[last].start = append(open[last].arguments, text[open[last].start:i]), i+1
		case character == ')' || character == '}' || character == ']':
			open = open[:last]
		}
	}
	for _, each := range slices.Backward(open) {
		if each.name != "" {
			return call{each.name, append(each.arguments, text[each.start:])}, true
		}
	}
	return call{}, false
}

var namedArgument = text.Pattern(`^\s*([\pL\pM\d_]+)\s*:`)

// parameter returns the name of the parameter that an argument is for, if it is known.
func (c call) parameter(argument int, parameters []string) string {
	if named := namedArgument().FindStringSubmatch(c.arguments[argument]); named != nil {
		return text.Fold(named[1])
	}
	if argument < len(parameters) {
		return text.Fold(parameters[argument])
	}
	return ""
}

// Offer is the names that the argument at the end of a line may be given.
type Offer struct {
	names    []string // that are not given yet
	HandedOn []string // those of them that are not the call's own parameters
	begun    string   // what there is of the argument
	ending   string   // of a name that is complete
}

// OfferIn finds the offer of the call that a line ends in.
func OfferIn(line string, world resolve.World) Offer {
	open, found := openCall(line)
	if !found {
		return Offer{}
	}
	definition, _ := world.Definitions.Find(open.name) // a faulty one takes nothing
	if definition == nil {
		return Offer{}
	}
	var own []string
	for _, parameter := range definition.Line.Parameters {
		own = append(own, parameter.Name)
	}
	return open.offer(resolve.Takes(definition, world), own)
}

// OfferToAmend is OfferIn for an amend, whose arguments go to each call of an earlier line.
func OfferToAmend(line, earlier string, world resolve.World) Offer {
	const amend = "amend"
	_, arguments, isSpaced := strings.Cut(strings.TrimSpace(line+"."), " ")
	arguments = strings.TrimSuffix(arguments, ".")
	open, _ := openCall("@" + amend + "(" + arguments)
	if !isSpaced || open.name != amend {
		return OfferIn(line, world)
	}
	takes := []string{"bonus"}
	for _, name := range parser.NamesIn(earlier) {
		if definition, _ := world.Definitions.Find(name); definition != nil {
			takes = append(takes, resolve.Takes(definition, world)...)
		}
	}
	return open.offer(takes, nil)
}

// OfferToPick is OfferIn for a reroll, which may name some pools. With no pick yet, it offers all.
func OfferToPick(line string, pools []string) Offer {
	if begun, isName := parser.NameEnding(line); isName && !slices.Contains(pools, text.Fold(begun)) {
		return Offer{names: pools, begun: begun}
	}
	if begun := strings.TrimLeft(line, " "); strings.TrimSpace(begun) == session.Reroll {
		return Offer{names: []string{session.Reroll + " all"}, begun: begun}
	}
	return Offer{}
}

func (c call) offer(takes, own []string) (o Offer) {
	o.ending = ": "
	last := len(c.arguments) - 1
	o.begun = strings.TrimLeft(c.arguments[last], " ")
	var given []string
	for argument := range last {
		given = append(given, c.parameter(argument, own))
	}
	for _, name := range takes {
		if slices.Contains(given, text.Fold(name)) || slices.Contains(o.names, name) {
			continue
		}
		o.names = append(o.names, name)
		if !slices.Contains(own, name) {
			o.HandedOn = append(o.HandedOn, name)
		}
	}
	return o
}

// Completion suggests the rest of a name. A "d" alone is more likely to start a die.
func (o Offer) Completion(line string) Suggestion {
	for _, name := range o.names {
		if rest, completes := after(name, o.begun); completes && o.begun != "" && !strings.EqualFold(o.begun, "d") {
			return Suggestion{Line: line + rest + o.ending, Ghost: rest + strings.TrimSpace(o.ending)}
		}
	}
	return Suggestion{}
}

// NoArgument stands for the place of an argument while none is being typed.
const NoArgument = -1

// Subject returns the name that the cursor is at or in a call of, and which of its arguments
// is being typed. Failing that, it is the first of the line, unless the line saves that one.
func (p *Model) Subject(saves bool) (item library.Item, argument int, found bool) {
	before := p.beforeCursor()
	if !p.takesNames() {
		return item, NoArgument, false
	}
	if name, isName := parser.NameEnding(before); isName {
		if item, found = p.names.Item(name); found {
			return item, NoArgument, true
		}
	}
	if len(p.completions) > 0 {
		return *p.completions[0], NoArgument, true
	}
	if open, isOpen := openCall(before); isOpen {
		item, found = p.names.Item(open.name)
		var parameters []string
		for _, parameter := range libraryview.ShortParameters(item) {
			name, _, _ := strings.Cut(strings.TrimSuffix(parameter, "?"), "=")
			parameters = append(parameters, text.Fold(name))
		}
		return item, slices.Index(parameters, open.parameter(len(open.arguments)-1, parameters)), found
	}
	if at := strings.IndexByte(before, '@'); at >= 0 && !saves {
		item, found = p.names.Item(parser.NameAt(p.Value(), at))
	}
	return item, NoArgument, found
}
