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

// This file finds what a name means where it stands.

// ErrUnknown is the cause of the error for a name that means nothing.
var ErrUnknown = errors.New("unknown name")

// scope is the names that a place in the text sees, before the lookup's.
type scope struct {
	local  *local // the nearest
	file   Lookup // or nil
	handed named  // to the calls in a definition
	callee Lookup // the file of the roll whose arguments these are, or nil

	passesBonus bool // the roll is only a call, which takes the handed bonus as if it were given it
}

// local is a parameter, or a name that a let or a loop has bound.
type local struct {
	key      string
	argument syntax.Expr // either this
	binding  *syntax.Binding
	outer    *local
	firstUse *syntax.Name // of a binding, or nil
}

func (s scope) with(name string, l local) scope {
	l.key, l.outer = text.Fold(name), s.local
	s.local = &l
	return s
}

func (s scope) find(name string) *local {
	key := text.Fold(name)
	for l := s.local; l != nil; l = l.outer {
		if l.key == key {
			return l
		}
	}
	return nil
}

func (r *resolver) let(let *syntax.Let, names scope) syntax.Expr {
	resolved := &syntax.Let{Span: let.Span}
	for _, written := range let.Bindings {
		binding := r.bind(resolved, written.Written, r.operand(written.Value, names))
		binding.Span = written.Span
		names = names.with(written.Written, local{binding: binding})
	}
	resolved.Body = r.resolve(let.Body, names)
	r.unbind(resolved)
	return resolved
}

// bind adds a binding to a let, with a name that hides no other until unbind.
func (r *resolver) bind(let *syntax.Let, written string, value syntax.Expr) *syntax.Binding {
	binding := &syntax.Binding{Span: let.Span, Written: written, Name: written, Value: value}
	for r.bound[text.Fold(binding.Name)] != nil {
		r.spend(let, 1)
		binding.Name += "_"
	}
	r.bound[text.Fold(binding.Name)] = binding
	let.Bindings = append(let.Bindings, binding)
	return binding
}

func (r *resolver) unbind(let *syntax.Let) {
	for _, binding := range let.Bindings {
		delete(r.bound, text.Fold(binding.Name))
	}
}

// name resolves a name that must mean a single roll.
func (r *resolver) name(name *syntax.Name, names scope) syntax.Expr {
	switch local := names.find(name.Text); {
	case local == nil:
	case len(name.Arguments)+len(name.Named) > 0:
		panic(r.fault(name.Span, fmt.Errorf("@%s is a parameter or a bound name, and takes no arguments", name.Text)))
	case local.binding != nil:
		local.firstUse = cmp.Or(local.firstUse, name)
		return &syntax.Bound{Span: name.Span, Binding: local.binding}
	default:
		return &syntax.Name{Span: name.Span, Text: name.Text, Meaning: local.argument, Origin: syntax.FromArgument}
	}
	rolls := r.call(name, names)
	if len(rolls) > 1 || rolls[0].Times > 1 {
		panic(r.notASum(name.Span, name.Text))
	}
	r.inherit(r.roll, rolls[0])
	return rolls[0].Expr
}

func (r *resolver) find(name *syntax.Name, names scope) *Definition {
	definition := r.search(name, names)
	if definition == nil {
		panic(r.unknown(name, names))
	}
	return definition
}

// search returns a counter, or else the definition under it, or nil.
func (r *resolver) search(name *syntax.Name, names scope) *Definition {
	var definition *Definition
	if names.file != nil {
		definition = r.lookUp(name, names.file)
	}
	view := r.viewOf(name)
	if definition == nil {
		if r.isSaving && text.Fold(name.Text) == text.Fold(r.saving.Name) {
			return r.saving
		}
		if counter := view.counter(name.Text); counter != nil {
			return counter
		}
		definition = r.defined(name)
	}
	if definition == nil || definition.Table != nil || len(definition.Line.Parameters) > 0 {
		return definition
	}
	return cmp.Or(view.counter(definition.Name), definition)
}

// defined returns the definition of a name outside any file, or nil.
func (r *resolver) defined(name *syntax.Name) *Definition {
	view, key := r.viewOf(name), text.Fold(name.Text)
	if view.found[key] == nil && view.Definitions != nil {
		view.found[key] = r.lookUp(name, view.Definitions)
	}
	return view.found[key]
}

func (r *resolver) lookUp(name *syntax.Name, lookup Lookup) *Definition {
	definition, err := lookup.Find(name.Text)
	if err != nil {
		panic(r.fault(name.Span, err))
	}
	return definition
}

type unknownName string

func (n unknownName) Error() string { return "nothing is called @" + text.Shorten(string(n), 40) }
func (unknownName) Unwrap() error   { return ErrUnknown }

var nameThenDie = text.Pattern(`^(.+)(d\d+)$`)

func (r *resolver) unknown(name *syntax.Name, names scope) *parser.Error {
	fault := r.inText(name.Span, unknownName(name.Text))
	likely := r.likely(name.Text, names)
	fault.Hint = DidYouMean(likely)
	written := syntax.Span{Start: name.Start, End: name.Start + len("@"+name.Text)}
	switch parts := nameThenDie().FindStringSubmatch(text.Fold(name.Text)); {
	case parts != nil && slices.Contains(r.likely(parts[1], names), parts[1]):
		fault.Offer(written, "(@"+parts[1]+")"+parts[2], "for that many dice").Hint = ""
	case r.offerInFull(fault, written, names, likely):
		fault.IsCertain = len(fault.Fixes) == 1 && !asksForMore(*r.roll, r.text()[name.End:])
	case len(likely) > 0:
		fault.Offer(written, "@"+likely[0], "")
	}
	fault = r.placed(fault)
	// A line that is only a name so far may go on to save it.
	mayBeSaved := len(r.within) == 0 && strings.TrimSpace(r.line) == name.In(r.line)
	fault.Unfinished = mayBeSaved || r.endsLine(name) && len(completions(name.Text, likely)) > 0
	return fault
}

// offerInFull handles a name that lacks its file. In a call, that is the file of the roll
// that is called.
func (r *resolver) offerInFull(fault *parser.Error, written syntax.Span, names scope, likely []string) (found bool) {
	name := written.In(r.text())[len("@"):]
	inFull := r.namesakes([]string{name}, likely)
	if names.callee != nil {
		if own, _ := names.callee.Find(name); own != nil { // a faulty one is no fix
			inFull = []string{own.Name}
		}
	}
	for _, each := range inFull[:min(len(inFull), mostOffered)] {
		fault.Offer(written, "@"+each, "").Hint = DidYouMean(inFull)
	}
	return inFull != nil
}

// Mentions returns the folded names that a line needs from a Lookup.
func Mentions(line syntax.Line) (mentioned []string) {
	var visit func(expr syntax.Expr, names scope)
	visit = func(expr syntax.Expr, names scope) {
		switch expr := expr.(type) {
		case *syntax.Let:
			for _, binding := range expr.Bindings {
				visit(binding.Value, names)
				names = names.with(binding.Name, local{})
			}
			visit(expr.Body, names)
			return
		case *syntax.Repeat:
			round := &syntax.Let{Bindings: expr.Bindings, Body: &syntax.If{Condition: expr.Until, Then: expr.Result}}
			visit(round, names.with(syntax.RoundsName, local{}))
			return
		case *syntax.For:
			for _, each := range expr.Arguments {
				visit(each.Over, names)
				visit(each.To, names)
				if each.Binding != nil {
					visit(each.Body, names.with(each.Binding.Name, local{}))
				} else {
					visit(each.Body, names)
				}
			}
			return
		case *syntax.Name:
			if names.find(expr.Text) == nil {
				mentioned = append(mentioned, text.Fold(expr.Text))
			}
		}
		syntax.EachChild(expr, func(child *syntax.Expr) { visit(*child, names) })
	}
	var names scope
	for _, parameter := range line.Parameters {
		visit(parameter.Default, names)
		names = names.with(parameter.Name, local{})
	}
	for _, roll := range line.Rolls {
		visit(roll.Expr, names)
		if roll.Bounds != nil {
			visit(roll.Bounds.Low, names)
			visit(roll.Bounds.High, names)
		}
		for _, part := range roll.May.Formulas() {
			visit(part, names)
		}
	}
	return mentioned
}
