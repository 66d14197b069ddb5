// Package resolve turns a parsed line into rolls that the engine and the odds can
// take: it gives each name its meaning, applies adv and dis, computes the numbers
// of modifiers, and finds the faults and the warnings that need no dice.
package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Roll is a resolved roll. Its span is in the typed line, and its warnings are
// all that hold whatever the dice show.
type Roll struct {
	syntax.Roll
	Notation string  // as typed
	Expanded string  // what it means, if it uses a saved roll or the library
	Effect   *Effect // on a counter or a deck, or nil

	isBookkeeping bool // it changes a counter, and is sure to roll no dice
}

// IsPassedOver reports whether the roll leaves @last as it is: a label alone, or a change
// of a counter that rolls no dice.
func (r *Roll) IsPassedOver() bool {
	if r.Counter != nil {
		return r.isBookkeeping
	}
	label, isLabel := syntax.Unwrap(r.Expr).(*syntax.Labelled)
	return isLabel && label.Formula == nil
}

// Resolved is a line, ready to roll.
type Resolved struct {
	Rolls  []Roll
	Resets []syntax.Reset // each after so many of those rolls
}

// The limits that stop definitions which double at each step.
const (
	maxWork = 500_000 // nodes made or searched for one line
	maxSize = 100_000 // nodes that one roll can reach
)

// resolver resolves one line. Like the parser, it gives up by panicking with a
// *parser.Error.
type resolver struct {
	line     string
	amending amending
	isSaving bool // the line is typed, and rolls nothing

	saving *Definition   // the one that the line itself defines, or nil
	within []*Definition // those being put in place, outermost first
	site   syntax.Span   // of the name on the typed line that led into them
	roll   *syntax.Roll  // gathers what the names of the roll being resolved bring
	named  bool          // it has used a definition
	takes  keys          // the named arguments that its calls so far would take

	views   []*view // of the line, and then of its amends
	tracked tracking

	sizes     map[syntax.Expr]int
	bound     map[string]*syntax.Binding // of the lets and loops round the node being resolved
	constants engine.Roller
	work      int
	length    int // of the expanded rolls so far
}

// Line resolves the rolls of a line. In a line that saves, parameters take their
// defaults. The arguments of each amend see a world of their own, if one is given. Its
// error is always a *parser.Error.
func Line(line syntax.Line, world World, ofAmends ...World) (resolved Resolved, err error) {
	if isPlain(line) {
		return Resolved{Rolls: plainRolls(line)}, nil
	}
	defer parser.Catch(&err)
	r := newResolver(world, line.Text)
	for i, world := range ofAmends {
		r.views = append(r.views, newView(world, line.AmendedAt[len(line.AmendedAt)-len(ofAmends)+i]))
	}
	return r.whole(line), nil
}

// InRow is Line for notation in the row of a table, which sees the counters that the table does.
func InRow(line syntax.Line, definitions Lookup, counters syntax.Counters) (rolls []Roll, err error) {
	defer parser.Catch(&err)
	r := newResolver(World{Definitions: definitions}, line.Text)
	if line.HasEffects() {
		return nil, r.fault(line.Span, errors.New("a row cannot change a counter or a deck"))
	}
	r.views[0].counters = counters
	return r.whole(line).Rolls, nil
}

func isPlain(line syntax.Line) bool {
	return line.SaveAs == "" && line.AmendedAt == nil && line.Resets == nil &&
		!slices.ContainsFunc(line.Rolls, func(roll syntax.Roll) bool { return roll.Unresolved })
}

func plainRolls(line syntax.Line) []Roll {
	rolls := make([]Roll, len(line.Rolls))
	for i := range rolls {
		rolls[i].Roll, rolls[i].Notation = line.Rolls[i], line.Rolls[i].In(line.Text)
		addWarnings(&rolls[i].Roll)
	}
	return rolls
}

func (r *resolver) whole(line syntax.Line) (resolved Resolved) {
	r.amending = newAmending(line)
	var names scope
	if line.SaveAs != "" {
		r.saving, r.isSaving = &Definition{Name: line.SaveAs, Line: line}, true
		names = r.parameters(r.saving, arguments{})
	}
	resetAfter := func(parts int) {
		for _, reset := range line.Resets {
			if reset.After == parts {
				reset.After = len(resolved.Rolls)
				resolved.Resets = append(resolved.Resets, r.reset(reset))
			}
		}
	}
	for i, typed := range line.Rolls {
		resetAfter(i)
		r.named = false
		switch {
		case typed.Counter != nil:
			resolved.Rolls = append(resolved.Rolls, r.assigning(typed))
		case typed.Deal != nil:
			resolved.Rolls = append(resolved.Rolls, r.dealing(typed)...)
		default:
			for _, roll := range r.amendedRolls(typed, names) {
				r.checkBoundedNumber(roll)
				resolved.Rolls = append(resolved.Rolls, r.finished(roll))
			}
		}
	}
	resetAfter(len(line.Rolls))
	r.refuseUntakenAmendments()
	return resolved
}

func (r *resolver) finished(roll syntax.Roll) Roll {
	addWarnings(&roll)
	return Roll{Roll: roll, Notation: roll.In(r.line), Expanded: r.expanded(roll)}
}

// Check returns the fault that any use of a definition would meet, if it has one.
func Check(definition *Definition, world World) (err error) {
	defer parser.Catch(&err)
	r := newResolver(world, definition.Line.Text)
	r.saving = definition
	names := r.parameters(definition, arguments{})
	for _, roll := range definition.Line.Rolls {
		r.checkBoundedNumber(r.rolls(roll, names)[0])
	}
	return nil
}

func newResolver(world World, line string) *resolver {
	return &resolver{
		line: line, roll: &syntax.Roll{}, views: []*view{newView(world, 0)}, tracked: tracking{before: world.Balances},
		sizes: map[syntax.Expr]int{}, bound: map[string]*syntax.Binding{},
	}
}

// expanded prints a roll with its names put in place. The library's do not count
// toward the limit, and stay names if they would pass it.
func (r *resolver) expanded(roll syntax.Roll) string {
	if !r.named {
		return ""
	}
	const limit = parser.MaxLength * utf8.UTFMax
	roll.Times = 1
	byName := roll.Print(syntax.Printing{Limit: limit, LibraryByName: true})
	r.length += utf8.RuneCountInString(byName)
	if r.length > parser.MaxLength {
		panic(r.fault(roll.Span, errTooLong))
	}
	if inFull := roll.Print(syntax.Printing{Limit: parser.MaxLength}); len(inFull) <= parser.MaxLength {
		return inFull
	}
	return byName
}

var (
	errTooLong  = fmt.Errorf("a line is limited to %s characters, also once its saved rolls are expanded", text.Grouped(parser.MaxLength))
	errTooLarge = fmt.Errorf("a roll is limited to %s terms once its definitions are put in place", text.Grouped(maxSize))
)

// rolls resolves a roll. There are several if it is a name for a whole line.
func (r *resolver) rolls(typed syntax.Roll, names scope) []syntax.Roll {
	if !typed.Unresolved {
		return []syntax.Roll{typed}
	}
	outer := r.roll
	defer func() { r.roll = outer }()
	roll := typed
	roll.Descriptions, roll.Warnings = slices.Clip(roll.Descriptions), slices.Clip(roll.Warnings)
	r.roll = &roll
	roll.Bounds, roll.May = r.bounds(typed.Bounds, names), r.best(typed.May, names)
	if spliced := r.splice(names); spliced != nil {
		r.refuseLostVerdict(typed, spliced[0].Expr, names)
		return spliced
	}
	roll.Expr = r.resolve(typed.Expr, names)
	r.checkSize(roll.Expr)
	r.refuseLostVerdict(typed, roll.Expr, names)
	r.checkAllowedPools(roll)
	roll.May = cmp.Or(roll.May, allowedBy(roll.Expr))
	return []syntax.Roll{roll}
}

// resolve returns a resolved copy of expr, which may end in a check.
func (r *resolver) resolve(expr syntax.Expr, names scope) syntax.Expr {
	r.spend(expr, 1)
	switch expr := expr.(type) {
	case *syntax.Name:
		return r.name(expr, names)
	case *syntax.Let:
		return r.let(expr, names)
	case *syntax.Repeat:
		return r.loop(expr, names)
	case *syntax.For:
		return r.forCall(expr, names)
	case *syntax.Advantage:
		return r.advantage(expr, names)
	}
	resolved := syntax.Copy(expr)
	syntax.EachChild(resolved, func(child *syntax.Expr) { *child = r.operand(*child, names) })
	switch resolved := resolved.(type) {
	case *syntax.Dice:
		return r.computeModifiers(resolved, resolved.Modifiers)
	case *syntax.Group:
		r.refuseRanking(resolved)
		return r.computeModifiers(resolved, resolved.Modifiers)
	case *syntax.List:
		return r.writeOut(resolved)
	case *syntax.Draw:
		return r.checkDeck(resolved)
	case *syntax.Sides:
		return r.sides(resolved)
	case *syntax.Query:
		r.checkQuery(resolved)
	case *syntax.Cases:
		r.readZeros(resolved)
	case *syntax.Binary:
		if r.addsNothing(resolved) {
			return resolved.Left
		}
	case *syntax.Call:
		if resolved.Function == syntax.Critical {
			return r.critical(resolved, resolved.Arguments[0])
		}
	}
	return resolved
}

// operand is resolve for a part of something larger, which cannot be a check.
func (r *resolver) operand(expr syntax.Expr, names scope) syntax.Expr {
	resolved := r.resolve(expr, names)
	if syntax.CheckOf(resolved) != nil {
		panic(r.notASum(expr.Where(), nameIn(resolved)))
	}
	return resolved
}

// nameIn returns the name that has brought a check into a formula.
func nameIn(expr syntax.Expr) string {
	if let, isLet := expr.(*syntax.Let); isLet {
		return nameIn(let.Body)
	}
	return expr.(*syntax.Name).Text
}

func (r *resolver) notASum(span syntax.Span, name string) *parser.Error {
	return r.fault(span, fmt.Errorf("@%s has a repeat, a check or several rolls, so it cannot be part of a sum", name)).
		Hinting("roll @%s on its own", name)
}

// contains is syntax.Contains, within the limit on work.
func (r *resolver) contains(expr syntax.Expr, wanted func(syntax.Expr) bool) bool {
	return syntax.Contains(expr, func(node syntax.Expr) bool {
		r.spend(expr, 1)
		return wanted(node)
	})
}

func (r *resolver) checkSize(expr syntax.Expr) {
	if r.size(expr) > maxSize {
		panic(r.fault(expr.Where(), errTooLarge))
	}
}

// size returns how many nodes one roll of expr can reach, up to just over maxSize.
func (r *resolver) size(expr syntax.Expr) int {
	if size, known := r.sizes[expr]; known {
		return size
	}
	sum, largest := 1, 0
	syntax.EachChild(expr, func(child *syntax.Expr) {
		size := r.size(*child)
		sum += size
		largest = max(largest, size)
	})
	size := min(sum, maxSize+1)
	switch expr := expr.(type) {
	case *syntax.Cases:
		size = min(size, len(expr.Cases)+r.size(expr.Subject)+largest) // only one result is rolled
	case *syntax.ResultDice:
		size = min(size, len(expr.Faces)+largest) // the engine's limits see to many dice
	}
	r.sizes[expr] = size
	return size
}

func (r *resolver) spend(expr syntax.Expr, work int) {
	r.work += work
	if r.work > maxWork {
		panic(r.fault(expr.Where(), errTooLarge))
	}
}

// fault places a cause in the typed line, and names the definition that it is in.
func (r *resolver) fault(span syntax.Span, cause error) *parser.Error {
	return r.placed(r.inText(span, cause))
}

// refuseUse gives up on a roll, but only warns a line that saves it.
func (r *resolver) refuseUse(fault *parser.Error) {
	if !r.isSaving {
		panic(fault)
	}
	r.roll.Warnings = appendNew(slices.Clip(r.roll.Warnings), mostWarnings, "this will be refused when it is rolled: "+fault.Reason())
}

// inText returns a fault in the text that is being resolved, to be given its fixes.
func (r *resolver) inText(span syntax.Span, cause error) *parser.Error {
	return &parser.Error{Span: span, Line: r.text(), Message: cause.Error(), Cause: cause}
}

// placed moves a fault in a definition to its name in the typed line. Its fixes are
// of that definition, and so become only advice.
func (r *resolver) placed(fault *parser.Error) *parser.Error {
	if len(r.within) == 0 {
		return fault
	}
	message := "in " + r.within[len(r.within)-1].title() + ": " + fault.Message
	return &parser.Error{Span: r.site, Line: r.line, Message: message, Hint: fault.Advice(), Cause: fault.Cause}
}

// text returns the line or the definition that is being resolved.
func (r *resolver) text() string {
	if len(r.within) > 0 {
		return r.within[len(r.within)-1].Line.Text
	}
	return r.line
}

// Target returns the point that the roll's "vs" tests, if that needs no die.
func (r *Roll) Target() syntax.Compare {
	check := syntax.CheckOf(r.Expr)
	if check == nil {
		return syntax.Compare{}
	}
	value, err := engine.Constant(check.Right)
	if err != nil {
		return syntax.Compare{}
	}
	return syntax.Compare{Comparison: check.Comparison, Value: engine.RoundTarget(check.Right, value)}
}
