package cli

import (
	"context"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/explain"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
)

// What odds does with a line that has "reroll best", or a reroll after its roll.

// advised returns the odds of a plan that Asks: those of a fresh roll without its reroll, unless
// they are to be exported, and then those that the play leads to.
func (j *oddsJob) advised(ctx context.Context, plan *session.Plan) ([]diceview.Compared, error) {
	advice, err := plan.Advise(ctx)
	if err != nil {
		return nil, err
	}
	j.meter.clear()
	j.warnOnce(plan.Steps[0].Warnings...)
	if advice.Breach != "" {
		j.warnOnce(advice.Breach)
	}
	if advice.Odds.Inexact {
		j.warnOnce(engine.InexactWarning)
	}
	before, after := plan.Steps[0], plan.Steps[0]
	switch {
	case advice.Before == nil:
	case j.asJSON || j.asCSV:
		after.Notation = plan.Notation()
	default:
		before.Notation, after.Notation = diceview.PlayNames(&advice)
		return []diceview.Compared{{Step: &before, Odds: *advice.Before, Advice: &advice}, {Step: &after, Odds: advice.Odds, Advice: &advice}}, nil
	}
	return []diceview.Compared{{Step: &after, Odds: advice.Odds, Advice: &advice}}, nil
}

func (j *oddsJob) printAdvice(plan *session.Plan) error {
	rolls, err := j.advised(context.Background(), plan)
	if err != nil {
		return err
	}
	t, width := j.out.Theme, j.out.width
	if len(rolls) == 1 {
		return j.print(diceview.OddsReport(t, rolls[0], width))
	}
	heading := slices.Concat(render.Wrap(t.Heading, plan.Notation(), width), render.Wrap(t.Muted, explain.Roll(plan.Steps[0].Roll)+"; then "+plan.ThenInEnglish(), width))
	return j.print(slices.Concat(heading, []string{""}, diceview.AdviceLines(t, rolls[0].Advice, width), []string{""}, diceview.ComparisonReport(t, rolls, width)))
}

type bestJSON struct {
	Goal     string   `json:"goal"`
	Verdicts []string `json:"verdicts,omitempty"`
	Value    float64  `json:"value"`
	Without  float64  `json:"without"`
	Pick     *string  `json:"pick,omitempty"`
	Uses     *float64 `json:"uses,omitempty"`
}

func newBestJSON(a *session.Advice) *bestJSON {
	if a == nil || a.IsFixed {
		return nil
	}
	object := &bestJSON{Goal: a.Goal.Name, Verdicts: a.Goal.Verdicts, Value: a.Value, Without: a.Without, Uses: &a.Uses}
	if a.Before == nil {
		object.Pick, object.Uses = new(strings.TrimPrefix(a.Line, session.Reroll+" ")), nil
	}
	return object
}
