package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// This file puts definitions in the place of their names.

// identity is the same for each time that a definition is found.
type identity struct{ key, source string }

func (d *Definition) identity() identity { return identity{text.Fold(d.Name), d.Source} }

func (d *Definition) title() string {
	if d.Source == "" {
		return "@" + d.Name
	}
	return fmt.Sprintf("@%s (%s)", d.Name, d.Source)
}

// splice resolves the roll in progress if it is a name alone, which may mean a
// whole line. It may still have adv, dis or a check.
func (r *resolver) splice(names scope) []syntax.Roll {
	expr := r.roll.Expr
	check, hasCheck := expr.(*syntax.Check)
	if hasCheck {
		expr = check.Left
	}
	advantage, hasAdvantage := expr.(*syntax.Advantage)
	if hasAdvantage {
		expr = advantage.Sum
	}
	name, isName := expr.(*syntax.Name)
	if !isName || names.find(name.Text) != nil {
		return nil
	}
	rolls := r.call(name, names)
	if hasAdvantage {
		r.giveAdvantage(advantage, rolls, names)
	}
	if hasCheck && (len(rolls) > 1 || syntax.CheckOf(rolls[0].Expr) != nil) {
		panic(r.fault(name.Span, fmt.Errorf(`@%s has a check or several rolls already, so it cannot take "vs"`, name.Text)))
	}
	for i, meaning := range rolls {
		expr = meaning.Expr
		if hasCheck {
			relation := check.Relation
			relation.Left, relation.Right = expr, r.operand(check.Right, names)
			expr = &syntax.Check{Relation: relation}
		}
		r.checkSize(expr)
		roll := *r.roll
		roll.Expr, roll.Times, roll.Repeats = expr, meaning.Times, meaning.Repeats
		roll.AfterSemicolon, roll.May = roll.AfterSemicolon || meaning.AfterSemicolon, cmp.Or(roll.May, allowedBy(expr))
		roll.Descriptions, roll.Warnings = slices.Clip(roll.Descriptions), slices.Clip(roll.Warnings)
		r.inherit(&roll, meaning)
		rolls[i] = roll
	}
	return r.repeat(rolls, name)
}

// repeat applies the repeat of the roll in progress to the rolls that a name means.
func (r *resolver) repeat(rolls []syntax.Roll, name *syntax.Name) []syntax.Roll {
	if len(rolls) > 1 {
		r.spend(name, r.roll.Times*len(rolls))
		repeated := slices.Repeat(rolls, r.roll.Times)
		for i := len(rolls); i < len(repeated); i += len(rolls) {
			repeated[i].Repeats = len(rolls)
		}
		return repeated
	}
	rolls[0].Times *= r.roll.Times
	if rolls[0].Times > parser.MaxRepeats {
		panic(r.fault(name.Span, fmt.Errorf("a roll repeats 1 to %d times, not %d", parser.MaxRepeats, rolls[0].Times)))
	}
	return rolls
}

// inherit gives a roll the descriptions and warnings of a name in it. Of the
// library's descriptions, it takes only the first few that differ.
func (r *resolver) inherit(roll *syntax.Roll, meaning syntax.Roll) {
	const mostFromLibrary = 8
	name := meaning.Expr.(*syntax.Name)
	if name.Origin == syntax.FromSavedRoll {
		r.spend(name, len(meaning.Descriptions))
		roll.Descriptions = append(roll.Descriptions, meaning.Descriptions...)
	} else {
		roll.Descriptions = appendNew(roll.Descriptions, mostFromLibrary, meaning.Descriptions...)
	}
	roll.Warnings = appendNew(roll.Warnings, mostWarnings, meaning.Warnings...)
}

// appendNew appends the items that list lacks, until it has most. It passes over
// empty ones.
func appendNew(list []string, most int, items ...string) []string {
	for _, item := range items {
		if item != "" && len(list) < most && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// call returns the rolls that a name of a definition stands for, each as a Name.
func (r *resolver) call(name *syntax.Name, names scope) []syntax.Roll {
	definition := r.find(name, names)
	meant, given := r.apply(r.amendedCall(name, definition), definition, names)
	rolls := slices.Clone(meant.rolls)
	r.spend(name, len(rolls))
	for i, roll := range rolls {
		resolved := &syntax.Name{Span: name.Span, Text: definition.Name, Arguments: given.positional, Named: given.named, Takes: meant.takes, Meaning: roll.Expr, May: roll.May}
		if definition.Source != "" || definition.IsTotal {
			resolved.Origin = syntax.FromLibrary
		}
		if total, isTotal := roll.Expr.(*syntax.Total); isTotal && r.viewOf(name) != r.views[0] {
			resolved.Meaning = &syntax.Total{Name: total.Name, Value: total.Value} // for an amend, @last is today's
		}
		if len(roll.Descriptions) == 1 {
			resolved.Description = roll.Descriptions[0]
		}
		rolls[i].Expr = resolved
	}
	r.named = true
	return rolls
}

// meaning is a definition with its arguments in place.
type meaning struct {
	rolls []syntax.Roll
	takes keys // the named arguments that it takes, itself or by handing them on
}

// offers is takes, with a bonus that would be added to a total.
func (r *resolver) offers(meant meaning) (offered keys) {
	offered.add(meant.takes, nil)
	if slices.ContainsFunc(meant.rolls, r.addsBonus) {
		offered.add(keys{bonusKey}, nil)
	}
	return offered
}

func (r *resolver) meaning(name *syntax.Name, definition *Definition, given arguments) (meant meaning) {
	if definition.IsTotal {
		return meaning{rolls: definition.Line.Rolls}
	}
	if definition.Table != nil {
		return r.onTable(name, definition, given)
	}
	r.refuseCycle(name, definition)
	if len(r.within) == parser.MaxDepth {
		panic(r.fault(name.Span, fmt.Errorf("nesting is limited to %d deep", parser.MaxDepth)))
	}
	isClosed := len(given.positional)+len(given.named) == 0
	closed := r.viewOf(name).closed
	if meant, known := closed[definition.identity()]; known && isClosed {
		return meant
	}
	if len(r.within) == 0 {
		r.site = name.Span
	}
	r.within = append(r.within, definition)
	names := r.parameters(definition, given)
	meant.takes = definition.parameterKeys()
	hasParameter := meant.takes.has(bonusKey)
	for _, roll := range definition.Line.Rolls {
		r.takes = nil
		if hasParameter {
			meant.rolls = append(meant.rolls, r.rolls(roll, names)...)
		} else {
			meant.rolls = append(meant.rolls, r.withBonus(roll, names, given.ownBonus)...)
		}
		meant.takes.add(r.takes, nil)
	}
	r.within = r.within[:len(r.within)-1]
	if isClosed {
		closed[definition.identity()] = meant
	}
	return meant
}

func (r *resolver) onTable(name *syntax.Name, definition *Definition, given arguments) meaning {
	table := *definition.Table
	table.Counters = r.viewOf(name).counters
	table.Roll = cmp.Or(given.named.find(rollKey), table.Roll)
	if len(given.positional) > 0 {
		table.Roll = given.positional[0]
	}
	rolls := []syntax.Roll{{Times: 1, Expr: &table}}
	r.takes = definition.parameterKeys()
	r.addToTests(rolls, given.named.find(bonusKey))
	if rolled, isTable := rolls[0].Expr.(*syntax.Table); isTable {
		rolls[0].Expr = rolled.RolledWith(rolled.Roll) // the columns beside the first take the same roll
	}
	return meaning{rolls: rolls, takes: r.takes}
}

func (r *resolver) endsLine(name *syntax.Name) bool {
	return len(r.within) == 0 && name.End == len(r.line)
}

func (r *resolver) refuseCycle(name *syntax.Name, definition *Definition) {
	path := r.within
	if r.saving != nil {
		path = slices.Concat([]*Definition{r.saving}, path)
	}
	id := definition.identity()
	start := slices.IndexFunc(path, func(d *Definition) bool { return d.identity() == id })
	if start < 0 {
		return
	}
	var cycle []string
	for _, step := range path[start:] {
		cycle = append(cycle, "@"+step.Name)
	}
	cause := fmt.Errorf("a saved roll cannot use itself: %s → %s", strings.Join(cycle, " → "), cycle[0])
	fault := r.fault(name.Span, cause)
	if definition.Source == "" {
		fault.Message = cause.Error() // the cycle says where it is
	}
	panic(fault)
}
