package best

import (
	"context"
	"math"
	"slices"
	"strings"

	"dicetui/internal/explain"
	"dicetui/internal/odds"
	"dicetui/internal/syntax"
)

// Goal is what the play is for: a mean total, or the chance of some endings.
type Goal struct {
	Name     string   // such as "mean", "success" or "30 or more"
	Verdicts []string // those that it counts, if it goes by them

	meets      func(odds.Ending) bool // nil for a mean
	favoursLow bool
	noise      float64 // how far rounding may move a mean that should be 0
}

// IsMean reports whether the goal's value is a mean total, and not a chance.
func (g *Goal) IsMean() bool { return g.meets == nil }

var (
	forHigh    = &syntax.Goal{Aim: syntax.High}
	forSuccess = &syntax.Goal{Phrases: []syntax.Phrase{{Text: "success"}}}
)

// goalOf takes the roll's own goal for nil. Only a fresh roll may aim at a verdict that it cannot
// reach, since that is the answer for some values of a sweep.
func (r *roll) goalOf(ctx context.Context, written *syntax.Goal, isFresh bool) (*Goal, error) {
	check := syntax.CheckOf(r.expr)
	if written == nil && check != nil {
		written = forSuccess
	}
	if written != nil && written.Phrases == nil {
		return r.goalOfTotals(written), nil
	}
	all, err := r.freshOdds(ctx)
	refusal := refusalFor(all)
	switch {
	case err != nil:
		return nil, err
	case written != nil:
	case refusal.Verdicts == nil:
		return r.goalOfTotals(forHigh), nil
	case !comeFromVersus(r.expr, refusal.Verdicts):
		return nil, refusal
	default:
		written = forSuccess
	}
	for i, phrase := range written.Phrases {
		verdicts, isColour := refusal.Verdicts, colourWord(phrase) != ""
		if isColour && check != nil {
			continue
		}
		if isFresh || isColour || written.IsNegated {
			verdicts = slices.Concat(verdicts, writtenLabels(r.expr, outsideFaces))
		}
		if refusal.hasJoined || !slices.ContainsFunc(verdicts, testOf(phrase)) {
			refusal.Phrase = &written.Phrases[i]
			return nil, refusal
		}
	}
	goal := goalOfVerdicts(written, refusal.Verdicts, check)
	goal.noise = r.noise()
	return goal, nil
}

func (r *roll) goalOfTotals(written *syntax.Goal) *Goal {
	if written.Aim != 0 {
		return &Goal{Name: "mean", favoursLow: written.Aim == syntax.Low, noise: r.noise()}
	}
	point := pointOf(written)
	meets := func(ending odds.Ending) bool { return point.Matches(ending.Total) }
	return &Goal{Name: englishOf(written), meets: meets, favoursLow: point.FavoursLow(), noise: r.noise()}
}

func pointOf(goal *syntax.Goal) syntax.Compare {
	target, _ := syntax.Literal(goal.Target)
	return syntax.Compare{Comparison: goal.Comparison, Value: target}
}

func (r *roll) noise() (noise float64) {
	for i, ending := range r.fresh.All {
		noise += 1e-14 * math.Abs(ending.Total) * r.fresh.Chances[i]
	}
	return noise
}

// freshOdds is only for their verdicts, so an estimate will do.
func (r *roll) freshOdds(ctx context.Context) (odds.Odds, error) {
	if r.fresh.All == nil && writtenLabels(r.expr, anywhere) != nil {
		return odds.Estimate(ctx, r.expr)
	}
	return r.fresh.Odds(r.expr), nil
}

// Where writtenLabels looks. The labels of faces are often only counted, and then are no verdicts.
func anywhere(syntax.Expr) bool          { return true }
func outsideFaces(node syntax.Expr) bool { return !syntax.Is[*syntax.ResultDice](node) }

func writtenLabels(expr syntax.Expr, looksUnder func(syntax.Expr) bool) (labels []string) {
	syntax.Walk(expr, func(node syntax.Expr) bool {
		if result, isLabelled := node.(*syntax.Labelled); isLabelled {
			labels = append(labels, result.Label.Written)
		} else if table, isTable := node.(*syntax.Table); isTable {
			for _, row := range table.Rows {
				labels = append(labels, row.Label.Written)
			}
		} else if syntax.IsVersus(node) {
			labels = append(labels, "success", "failure")
		}
		return looksUnder(node)
	})
	return labels
}

// comeFromVersus reports whether the verdicts are those of a "vs ... then", and the green ones just its successes.
func comeFromVersus(expr syntax.Expr, verdicts []string) bool {
	if let, isLet := syntax.Unwrap(expr).(*syntax.Let); isLet {
		return comeFromVersus(let.Body, verdicts)
	}
	if !slices.ContainsFunc(verdicts, func(verdict string) bool { return verdict != "success" && verdict != "failure" }) {
		return syntax.Contains(expr, syntax.IsVersus)
	}
	choice, _ := syntax.Unwrap(expr).(*syntax.If)
	isGood := testOf(forSuccess.Phrases[0])
	return choice != nil && choice.Versus && !slices.ContainsFunc(writtenLabels(choice.Else, anywhere), isGood) &&
		!slices.ContainsFunc(writtenLabels(choice.Then, anywhere), func(label string) bool { return !isGood(label) })
}

func goalOfVerdicts(written *syntax.Goal, verdicts []string, check *syntax.Check) *Goal {
	var tests []func(odds.Ending) bool
	goal, byCheck := &Goal{Name: englishOf(written)}, false
	for _, phrase := range written.Phrases {
		matches, word := testOf(phrase), colourWord(phrase)
		test := func(ending odds.Ending) bool { return matches(ending.Verdict()) }
		if word != "" && check != nil {
			test, byCheck = func(ending odds.Ending) bool { return ending.Success == (word == "success") }, true
			goal.favoursLow = word == "success" && !written.IsNegated && syntax.Compare{Comparison: check.Comparison}.FavoursLow()
		}
		tests = append(tests, test)
	}
	known := map[odds.Ending]bool{}
	goal.meets = func(ending odds.Ending) bool {
		ending.Total = 0
		if _, isKnown := known[ending]; !isKnown {
			known[ending] = slices.ContainsFunc(tests, func(test func(odds.Ending) bool) bool { return test(ending) }) != written.IsNegated
		}
		return known[ending]
	}
	for _, verdict := range verdicts {
		if !byCheck && goal.meets(odds.Ending{Label: verdict}) {
			goal.Verdicts = append(goal.Verdicts, verdict)
		}
	}
	return goal
}

func englishOf(goal *syntax.Goal) string {
	switch {
	case goal.Aim == syntax.High:
		return "a high total"
	case goal.Aim == syntax.Low:
		return "a low total"
	case goal.Comparison != 0:
		return explain.Point(pointOf(goal))
	}
	var phrases []string
	for _, phrase := range goal.Phrases {
		phrases = append(phrases, phrase.Text)
	}
	if goal.IsNegated {
		return "not " + strings.Join(phrases, " or ")
	}
	return strings.Join(phrases, " or ")
}
