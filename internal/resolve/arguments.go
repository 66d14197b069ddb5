package resolve

import (
	"errors"
	"fmt"
	"slices"

	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file gives a definition its arguments. A named one that is no parameter is
// handed on to the calls inside.

// rollKey is the parameter that takes a whole roll, and the only one of a table.
const rollKey = "roll"

// arguments is those of one call, resolved.
type arguments struct {
	positional []syntax.Expr
	named      named // its own, and then those handed to it
	ownBonus   bool  // the bonus was given to this call, or to a roll that is only this call
}

type named []syntax.NamedArgument

func (n named) find(key string) syntax.Expr {
	for _, argument := range n {
		if text.Fold(argument.Name) == key {
			return argument.Value
		}
	}
	return nil
}

func (n named) where(wanted func(key string) bool) (kept named) {
	for _, argument := range n {
		if wanted(text.Fold(argument.Name)) {
			kept = append(kept, argument)
		}
	}
	return kept
}

// keys is folded names of parameters, each once.
type keys []string

func (k keys) has(key string) bool   { return slices.Contains(k, key) }
func (k keys) lacks(key string) bool { return !k.has(key) }

// add appends those of more that are not hidden.
func (k *keys) add(more, hidden keys) {
	for _, key := range more {
		if k.lacks(key) && hidden.lacks(key) {
			*k = append(*k, key)
		}
	}
}

// parameterKeys returns the parameters of a definition. A table has one.
func (d *Definition) parameterKeys() (all keys) {
	if d.Table != nil {
		return keys{rollKey}
	}
	for _, parameter := range d.Line.Parameters {
		all = append(all, text.Fold(parameter.Name))
	}
	return all
}

// Takes returns the names that a definition takes as named arguments, itself or by
// handing them on. A faulty one takes none.
func Takes(definition *Definition, world World) (names []string) {
	defer parser.Catch(new(error))
	r := newResolver(world, "")
	return r.offers(r.meaning(&syntax.Name{}, definition, arguments{}))
}

// apply returns what a call means with its arguments, and with what it is handed.
// The calls in its arguments are handed only what it neither takes nor gives, which
// is not known until it has been resolved once.
func (r *resolver) apply(name *syntax.Name, definition *Definition, names scope) (meaning, arguments) {
	gives := r.checkGiven(name, definition)
	handed, before, takes := names.handed.where(gives.lacks), *r.roll, r.takes
	passesBonus := names.passesBonus
	names.passesBonus = false
	try := func(inner named) (meaning, arguments, keys) {
		*r.roll, r.takes, names.handed = before, nil, inner
		given := r.arguments(name, definition, names)
		given.named = append(given.named, handed...)
		inArguments := r.takes
		given.ownBonus = gives.has(bonusKey) || passesBonus && inArguments.lacks(bonusKey)
		r.refuseMissing(name, definition, given)
		return r.meaning(name, definition, given), given, inArguments
	}
	meant, given, inArguments := try(nil)
	if passed := handed.where(meant.takes.lacks).where(inArguments.has); passed != nil {
		meant, given, _ = try(passed)
	}
	r.refuseUntaken(name, definition, meant)
	r.spend(name, len(takes)*len(meant.takes)/keysPerNode)
	takes.add(meant.takes, gives)
	takes.add(inArguments, gives)
	r.takes = takes
	given.named = given.named.where(func(key string) bool { return gives.has(key) || meant.takes.has(key) })
	meant.takes = slices.DeleteFunc(slices.Clone(meant.takes), gives.has)
	return meant, given
}

// keysPerNode is how many keys can be compared for the work of making one node.
const keysPerNode = 100

func (r *resolver) arguments(name *syntax.Name, definition *Definition, names scope) (given arguments) {
	names.callee = definition.Scope
	value := func(key string, written syntax.Expr) syntax.Expr {
		resolved := r.operand(written, names)
		if key == rollKey {
			r.refuseBonusForRoll(written, resolved, definition)
		}
		return resolved
	}
	for i, key := range definition.parameterKeys()[:len(name.Arguments)] {
		given.positional = append(given.positional, value(key, name.Arguments[i]))
	}
	for _, argument := range name.Named {
		argument.Value = value(text.Fold(argument.Name), argument.Value)
		given.named = append(given.named, argument)
	}
	return given
}

// checkGiven returns the names that a call gives, by position or by name.
func (r *resolver) checkGiven(name *syntax.Name, definition *Definition) (gives keys) {
	parameters := definition.parameterKeys()
	if len(name.Arguments) > len(parameters) {
		panic(r.wrongCount(name, definition))
	}
	gives = slices.Clip(parameters[:len(name.Arguments)])
	for _, argument := range name.Named {
		if gives.has(text.Fold(argument.Name)) {
			panic(r.fault(argument.Span, fmt.Errorf("@%s is given %s twice", definition.Name, argument.Name)))
		}
		gives = append(gives, text.Fold(argument.Name))
	}
	return gives
}

func (r *resolver) refuseMissing(name *syntax.Name, definition *Definition, given arguments) {
	parameters, last := definition.Line.Parameters, len(given.positional)-1
	for i, parameter := range parameters {
		if i <= last || parameter.Default != nil || given.named.find(text.Fold(parameter.Name)) != nil {
			continue
		}
		tookOptional := last >= 0 && parameters[last].Default != nil
		if len(name.Named) == 0 && !tookOptional {
			panic(r.wrongCount(name, definition))
		}
		fault := r.inText(name.Span, fmt.Errorf("%s needs a value for @%s", definition.signature(), parameter.Name))
		if tookOptional && syntax.HasDice(given.positional[last]) {
			dice := name.Arguments[last].Where()
			fault.Offer(dice, parameter.Name+": "+dice.In(r.text()), "to leave out @"+parameters[last].Name)
		}
		panic(r.placed(fault))
	}
}

func (d *Definition) signature() string {
	if d.Table != nil {
		return "@" + d.Name + "(@roll)"
	}
	return "@" + d.Name + syntax.WithoutUnknowns(d.Line.ParameterList())
}

func (r *resolver) wrongCount(name *syntax.Name, definition *Definition) *parser.Error {
	least, most := 0, len(definition.parameterKeys())
	for i, parameter := range definition.Line.Parameters {
		if parameter.Default == nil {
			least = i + 1
		}
	}
	wanted := text.Count(most, "argument")
	if least == 0 && most > 0 {
		wanted = "at most " + wanted
	} else if least < most {
		wanted = fmt.Sprintf("%d to %d arguments", least, most)
	}
	fault := r.fault(name.Span, fmt.Errorf("%s takes %s, not %d", definition.signature(), wanted, len(name.Arguments)))
	fault.Unfinished = len(name.Arguments) == 0 && r.endsLine(name)
	return fault
}

func (r *resolver) refuseUntaken(name *syntax.Name, definition *Definition, meant meaning) {
	for _, argument := range name.Named {
		key := text.Fold(argument.Name)
		if meant.takes.has(key) {
			continue
		}
		fault := r.untaken(argument, "@"+definition.Name, r.offers(meant))
		if key == bonusKey && fault.Hint == "" {
			fault.Hint = "give it a parameter @bonus = 0, and add that where it belongs"
		}
		panic(fault)
	}
}

func (r *resolver) untaken(argument syntax.NamedArgument, given string, offered keys) *parser.Error {
	listed := "it takes none"
	if len(offered) > 0 {
		listed = "it takes " + text.Shorten(text.List(offered, "and"), 200)
	}
	fault := r.fault(argument.Span, fmt.Errorf("nothing in %s takes an argument called %s; %s", given, argument.Name, listed))
	if closest, found := text.Closest(text.Fold(argument.Name), offered); found {
		fault.Hint = "did you mean " + closest + "?"
	}
	return fault
}

// parameters returns the scope inside a definition. Only one that is being saved
// or checked can lack an argument, which then fails if it is rolled.
func (r *resolver) parameters(definition *Definition, given arguments) scope {
	names := scope{file: definition.Scope}
	for i, parameter := range definition.Line.Parameters {
		argument := given.named.find(text.Fold(parameter.Name))
		switch {
		case i < len(given.positional):
			argument = given.positional[i]
		case argument != nil:
		case parameter.Default != nil:
			argument = r.operand(parameter.Default, names)
		default:
			argument = &syntax.Invalid{Span: parameter.Span, Term: &syntax.Name{Text: parameter.Name}, Cause: ErrNoArgument}
		}
		names = names.with(parameter.Name, local{argument: argument})
	}
	names.handed = given.named.where(definition.parameterKeys().lacks)
	return names
}

// ErrNoArgument is the cause of rolling a definition that is only being saved.
var ErrNoArgument = errors.New("this depends on the arguments")

func lacksArgument(expr syntax.Expr) bool {
	invalid, isInvalid := expr.(*syntax.Invalid)
	return isInvalid && errors.Is(invalid.Cause, ErrNoArgument)
}
