package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/odds"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// MaxRolls is how many rolls one line may make.
const MaxRolls = 100_000

// Plan is what a line of notation asks for.
type Plan struct {
	Line   string            // as typed, made safe to show
	Save   history.SavedRoll // if it has a name, the line saves and does not roll
	Steps  []Step
	Resets []Reset // a line with one may have no steps
	IsUndo bool
	Change *Change      // if the line is a reroll or an amend
	Then   *syntax.Then // a reroll that follows the steps, or nil

	best     *syntax.Best // resolved, if the change or that reroll is the best one
	meanings *meanings    // or nil
}

// First returns the line to roll afresh, which for a change is the one that it began with.
func (p *Plan) First() string {
	if p.Change != nil {
		return p.Change.Of.Line
	}
	return p.Line
}

// Notation returns a roll and the reroll that follows it, as they were typed.
func (p *Plan) Notation() string { return p.Line[p.Steps[0].Start:p.Then.End] }

// Step is one resolved roll of a plan. Its span is in the typed line.
type Step = resolve.Roll

// Read works out what a line asks for. Its error is always a *parser.Error.
func Read(line string, world resolve.World) (Plan, error) {
	return read(new(parser.Memory), line, world)
}

func read(memory *parser.Memory, line string, world resolve.World) (Plan, error) {
	line = text.Clean(line)
	if isUndo, err := parser.IsUndo(line); isUndo {
		return Plan{Line: line, IsUndo: true}, err
	}
	parsed, err := memory.Parse(line)
	if err != nil {
		resolve.OfferNames(err, world)
		return Plan{}, err
	}
	plan, err := planOf(parsed, world)
	if err != nil {
		return Plan{}, err
	}
	if parsed.Then != nil {
		err = plan.readThen(parsed.Then, world)
	}
	return plan, cmp.Or(err, plan.findResets(world))
}

func planOf(parsed syntax.Line, world resolve.World, ofAmends ...resolve.World) (Plan, error) {
	resolved, err := resolve.Line(parsed, world, ofAmends...)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Line: parsed.Text, Steps: resolved.Rolls}
	for _, reset := range resolved.Resets {
		plan.Resets = append(plan.Resets, Reset{Reset: reset})
	}
	if parsed.SaveAs != "" {
		plan.Save = history.SavedRoll{Name: parsed.SaveAs, Parameters: parsed.ParameterList(), Notation: parsed.In(plan.Line)}
	}
	if err := plan.checkLimits(); err != nil {
		return Plan{}, &parser.Error{Span: parsed.Span, Line: plan.Line, Message: err.Error()}
	}
	if err := plan.checkAverages(); err != nil {
		return Plan{}, err
	}
	return plan, nil
}

// checkLimits refuses a line before any memory is spent on rolling it.
func (p *Plan) checkLimits() error {
	rolls, draws, postings := 0, 0, 0
	for i := range p.Steps {
		step := &p.Steps[i]
		rolls += step.Times
		if step.Effect != nil {
			postings += step.Times
		}
		if step.Times > 1 {
			draws += step.Times * fewestDraws(step.Expr)
		}
	}
	switch {
	case rolls > MaxRolls:
		return fmt.Errorf("a line is limited to %s rolls", text.Grouped(MaxRolls))
	case postings > mostPostings:
		return fmt.Errorf("a line is limited to %s changes of counters and decks", text.Grouped(mostPostings))
	case draws > engine.MaxDraws:
		return engine.ErrTooManyDice
	}
	return nil
}

// fewestDraws returns a number of dice that rolling expr is sure to draw.
func fewestDraws(expr syntax.Expr) (draws int) {
	switch expr := expr.(type) {
	case *syntax.Dice:
		return expr.Count
	case *syntax.Check:
		return fewestDraws(expr.Left)
	}
	for _, operand := range syntax.Operands(expr) {
		draws += fewestDraws(operand)
	}
	return draws
}

// checkAverages holds each "12 (2d6+5)" to its mean, since with another number
// it is more likely a product that lacks its "*".
func (p *Plan) checkAverages() (err error) {
	if !slices.ContainsFunc(p.Steps, func(step Step) bool { return step.Unresolved }) {
		return nil
	}
	ctx, stop := context.WithTimeout(context.Background(), time.Second)
	defer stop()
	for i := range p.Steps {
		syntax.Walk(p.Steps[i].Expr, func(expr syntax.Expr) bool {
			if parens, isParens := expr.(*syntax.Parens); isParens && parens.Average != nil && err == nil {
				err = p.Blame(&p.Steps[i], checkAverage(ctx, parens))
			}
			return err == nil
		})
	}
	return err
}

func checkAverage(ctx context.Context, parens *syntax.Parens) error {
	written := text.Number(parens.Average.Value)
	fix := fmt.Sprintf("write %s alone to roll it, or %s*%[1]s to multiply", text.Shorten(parens.String(), 40), written)
	found, err := odds.Of(ctx, parens.Inner)
	if err != nil || !found.Exact() {
		return engine.Blame(parens, fmt.Errorf("%s (there is no exact mean to check %s against)", fix, written))
	}
	if mean := arithmetic.Floor(found.Mean); mean != parens.Average.Value {
		return engine.Blame(parens, fmt.Errorf("%s (its mean rounded down is %s, not %s)", fix, text.Number(mean), written))
	}
	return nil
}

// ForOdds returns the plan with steps that do not depend on each other: see
// resolve.Standalone.
func (p Plan) ForOdds() (Plan, error) {
	if len(p.Steps) == 0 {
		return p, errors.New("that line rolls nothing, so it has no odds; use roll")
	}
	steps, err := slices.Clone(p.Steps), error(nil)
	if !p.Asks() {
		steps, err = resolve.Standalone(p.Steps)
	}
	for i := 0; p.Change != nil && i < len(steps); i++ {
		steps[i].Notation += history.ChangesSuffix(p.Change.typed)
	}
	p.Steps = steps
	return p, err
}

// Blame turns the error of a step into a *parser.Error in the typed line.
func (p *Plan) Blame(step *Step, err error) error {
	if err == nil {
		return nil
	}
	fault := &parser.Error{Span: step.Span, Line: p.Line, Message: err.Error(), Cause: err}
	if rolled, hasPlace := errors.AsType[*engine.Error](err); hasPlace && p.Change == nil && step.Start <= rolled.Start && rolled.End <= step.End {
		fault.Span = rolled.Span
	}
	return fault
}
