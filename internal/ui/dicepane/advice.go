package dicepane

import (
	"context"
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/best"
	"dicetui/internal/odds"
	"dicetui/internal/parser"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
)

// This file shows the best reroll. A line that asks for one is read twice: at once, and
// again with the advice, which may take a while.

// askForBest keeps a goal that has been typed, and goes on with any rerolls that are left.
func (d *Model) askForBest() tea.Cmd {
	for _, line := range []string{d.prompt.Value(), d.prompt.FollowUp} {
		if strings.HasPrefix(line, session.RerollBest) {
			return d.edit(line)
		}
	}
	return d.edit(session.RerollBest)
}

func (d *Model) askForAdvice(found reading) tea.Cmd {
	return d.request.Ask(d.Context, func(ctx context.Context) tea.Msg { return found.advised(ctx) })
}

func (r reading) advised(ctx context.Context) reading {
	plan := r.asks
	advice, err := plan.Advise(ctx)
	fault, _ := errors.AsType[*parser.Error](err)
	step := chartedStep{Charted: diceview.Charted{Expr: plan.Steps[0].Expr, Times: 1}, meaning: meaningOf(plan.Steps[0].Expr)}
	step.meaning.change.line, r.asks = plan.Line, nil
	switch {
	case fault != nil && (plan.Change != nil || fault.Fixes != nil):
		r.fault, r.choices = fault, fault.Fixes
	case fault != nil: // it can still be rolled
		r.steps = []chartedStep{step.knowing("", odds.Odds{}, errors.New(fault.Reason()))}
	case err != nil:
	case plan.Change == nil:
		without, with := diceview.PlayNames(&advice)
		r.advice, r.steps = &advice, []chartedStep{step.knowing(without, *advice.Before, nil), step.knowing(with, advice.Odds, nil)}
	default:
		played := plan.Change.Of
		step.meaning.change.of, step.Roll, step.AtStake = played, &played.Rolls[0], true
		r.advice, r.breach, r.meant, r.picked = &advice, advice.Breach, advice.Line, played.Picked(advice.Line)
		r.steps = []chartedStep{step.knowing("", advice.Odds, nil)}
	}
	return r
}

func (s chartedStep) knowing(name string, found odds.Odds, err error) chartedStep {
	s.Name, s.known = name, &computedOdds{[]odds.Odds{found}, err}
	return s
}

// needsGoal reports whether the choices are of a goal that has not been given.
func (r reading) needsGoal() bool {
	if r.fault == nil {
		return false
	}
	goal, isOfGoal := errors.AsType[*best.GoalError](r.fault)
	return isOfGoal && goal.IsMissing()
}

// adviceLines stand between the dice and their odds.
func (d *Model) adviceLines(width, height int) []string {
	t, r := d.Theme, &d.reading
	lines := d.say(t.Warning, r.breach, width)
	switch {
	case r.asks != nil:
		return d.say(t.Muted, "working out the best picks…", width)
	case r.advice != nil:
		lines = slices.Concat(render.Rewrap([]string{diceview.Gain(t, r.advice, 0)}, width), lines)
		rows := height / 4
		lines = append(lines, render.Clip(d.say(t.Muted, diceview.Counted(r.advice, rows*width), width), width, rows)...)
	}
	return render.Clip(lines, width, height)
}
