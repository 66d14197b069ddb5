package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file gives a line named arguments, adv and dis after the fact.

// amending is those arguments, as they were parsed, and what has come of them.
type amending struct {
	arguments  named
	advantages []syntax.Advantage
	hasD20     bool // one of the rolls so far has taken those
	lineEnd    int  // their own text starts after this
	taken      keys // all that the rolls so far take or give
	inCall     keys // those that a call of this roll gave already
}

func newAmending(line syntax.Line) amending {
	a := amending{lineEnd: line.End, advantages: line.Advantages}
	for _, argument := range line.Amendments {
		key := text.Fold(argument.Name)
		argument.Value = replacing(key, a.arguments.find(key), argument.Value)
		a.arguments = append(a.arguments.where(keys{key}.lacks), argument)
	}
	return a
}

// replacing returns what an argument becomes when it is given again.
func replacing(key string, earlier, later syntax.Expr) syntax.Expr {
	if key != bonusKey || earlier == nil {
		return later
	}
	operator, amount := signed(later)
	return &syntax.Binary{Span: later.Where(), Operator: operator, Left: asTerm(earlier), Right: asTerm(amount)}
}

// amendedRolls is rolls for the typed line, which takes its amendments as a saved
// roll with that formula would.
func (r *resolver) amendedRolls(typed syntax.Roll, names scope) []syntax.Roll {
	a, rolls := &r.amending, r.withAmendedArguments(typed, names)
	if a.advantages == nil || a.hasD20 {
		return rolls
	}
	sums := make([]*syntax.Expr, len(rolls))
	for i := range rolls { // an opponent's d20 gets none
		sums[i] = cmp.Or(tested(&rolls[i].Expr), &rolls[i].Expr)
	}
	for i := range a.advantages {
		a.hasD20 = r.doubleFirst(&a.advantages[i], sums, func(d20 *syntax.Dice, keep syntax.Kind) bool {
			return cancelIfDoubled(d20, keep) || doubleIfOne(d20, keep)
		})
	}
	return rolls
}

func (r *resolver) withAmendedArguments(typed syntax.Roll, names scope) []syntax.Roll {
	a := &r.amending
	if len(a.arguments) == 0 {
		return r.rolls(typed, names)
	}
	r.roll = &typed
	for _, argument := range a.arguments {
		r.refuseSignedTarget(argument)
		argument.Value = r.operand(argument.Value, scope{file: names.file})
		names.handed = append(names.handed, argument)
	}
	typed.Unresolved, r.takes, a.inCall = true, nil, nil
	rolls := r.withBonus(typed, names, true)
	if a.inCall.has(bonusKey) { // it was added there, and not twice
		rolls = r.rolls(typed, names)
	}
	a.taken.add(r.offers(meaning{rolls: rolls, takes: r.takes}), nil)
	return rolls
}

// refuseSignedTarget handles amend ac: +5, as for a Shield spell.
func (r *resolver) refuseSignedTarget(argument syntax.NamedArgument) {
	if number, isNumber := argument.Value.(*syntax.Number); isNumber && number.Plus && targetKeys.has(text.Fold(argument.Name)) {
		panic(r.fault(argument.Span, fmt.Errorf("this would make %s %s, and not add to it", argument.Name, number)).
			Hinting("give the whole number, as in %s: 13+%s", argument.Name, number))
	}
}

// amendedCall returns a call on the typed line with new values for arguments that it gives.
func (r *resolver) amendedCall(name *syntax.Name, definition *Definition) *syntax.Name {
	a := &r.amending
	if len(a.arguments) == 0 || len(r.within) > 0 || name.End > a.lineEnd {
		return name
	}
	replace := func(key string, value *syntax.Expr) {
		a.taken.add(keys{key}, nil)
		if later := a.arguments.find(key); later != nil {
			*value = replacing(key, *value, later)
			a.inCall.add(keys{key}, nil)
		}
	}
	name = syntax.Copy(name).(*syntax.Name)
	for i, key := range definition.parameterKeys() {
		if i < len(name.Arguments) {
			replace(key, &name.Arguments[i])
		}
	}
	for i := range name.Named {
		replace(text.Fold(name.Named[i].Name), &name.Named[i].Value)
	}
	return name
}

func (r *resolver) refuseUntakenAmendments() {
	a := &r.amending
	if a.advantages != nil && !a.hasD20 {
		panic(r.fault(a.advantages[0].Word, errors.New("adv and dis are for a d20, and that line has none")))
	}
	if place := slices.IndexFunc(a.arguments, func(each syntax.NamedArgument) bool { return a.taken.lacks(text.Fold(each.Name)) }); place >= 0 {
		panic(r.untaken(a.arguments[place], "that line", a.taken))
	}
}
