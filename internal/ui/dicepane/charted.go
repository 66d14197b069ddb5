package dicepane

import (
	"errors"
	"fmt"
	"slices"

	"dicetui/internal/render/diceview"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// mostCharted is how many different rolls are compared. Past it, none are.
const mostCharted = 12

// chartedStep is a roll whose odds are shown, and what they depend on.
type chartedStep struct {
	diceview.Charted
	meaning meaning
	known   *computedOdds // if they came with some advice
}

// chartedSteps adds to steps those of a line that have odds, each roll once. It
// stops at one more than can be charted.
func chartedSteps(steps []chartedStep, line *session.LineResult) []chartedStep {
	plan, err := line.ForOdds()
	if err != nil { // far more rolls than can be charted
		return steps
	}
	rolled, changed := 0, line.Rerolled()
	for i := 0; i < len(plan.Steps) && len(steps) <= mostCharted; i++ {
		step := &plan.Steps[i]
		first := rolled
		rolled += step.Times
		if !syntax.HasDice(step.Expr) || i < len(changed) && !changed[i] {
			continue
		}
		charted := chartedStep{Charted: diceview.Charted{Name: stepName(&plan, i), Expr: step.Expr, Times: step.Times, IsDescribed: step.Descriptions != nil}, meaning: meaningOf(step.Expr)}
		if step.Deal != nil && step.Effect.Before != nil {
			charted.meaning.deck = fmt.Sprint(step.Effect.Before.Deck)
		}
		if charted.meaning.lacksArguments {
			continue
		}
		if step.Times == 1 && first < len(line.Rolls) {
			charted.Roll = &line.Rolls[first]
		}
		if change := line.Change; change != nil {
			charted.meaning.change = heldBy{change.Of, line.Line, i}
			charted.Name = "roll " + text.Grouped(i+1)
			if line.Rolls == nil && i < len(change.Of.Rolls) {
				charted.Roll, charted.AtStake = &change.Of.Rolls[i], true
			}
		}
		isSame := func(other chartedStep) bool { return other.Name == charted.Name && other.isLike(charted) }
		if same := slices.IndexFunc(steps, isSame); same >= 0 {
			steps[same].Times += step.Times
			steps[same].Roll = nil
		} else {
			steps = append(steps, charted)
		}
	}
	return steps
}

// stepName tells a step from the others of its line, which may share one name.
func stepName(line *session.Plan, i int) string {
	step := &line.Steps[i]
	isNamesake := func(other int) bool {
		return 0 <= other && other < len(line.Steps) && line.Steps[other].Notation == step.Notation
	}
	if step.Expanded != "" && (isNamesake(i-1) || isNamesake(i+1)) {
		return step.Expanded
	}
	return step.Notation
}

func (s chartedStep) isLike(other chartedStep) bool {
	return s.meaning.notation == other.meaning.notation && s.meaning.last == other.meaning.last && s.meaning.deck == other.meaning.deck &&
		s.meaning.change == other.meaning.change &&
		slices.Equal(s.meaning.tables, other.meaning.tables)
}

// meaning is all that the odds of a roll depend on.
type meaning struct {
	notation       string
	last           float64
	lacksArguments bool          // it is only being saved
	tables         []*syntax.Row // the first of each, which is another once its file is edited
	deck           string        // as it is dealt from, which a table does not show
	change         heldBy
}

// heldBy tells which dice a step holds, since its notation does not.
type heldBy struct {
	of   *session.Played
	line string
	step int
}

func meaningOf(expr syntax.Expr) meaning {
	m := meaning{notation: expr.String()}
	syntax.Walk(expr, func(node syntax.Expr) bool {
		switch node := node.(type) {
		case *syntax.Table:
			m.tables = append(m.tables, &node.Rows[0])
		case *syntax.Invalid:
			m.lacksArguments = m.lacksArguments || errors.Is(node.Cause, resolve.ErrNoArgument)
		case *syntax.Total:
			if node.Varies && node.Value != nil {
				m.last = *node.Value
			}
		}
		return true
	})
	return m
}
