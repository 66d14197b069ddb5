package odds

import (
	"cmp"
	"context"
	"errors"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/solver"
	"dicetui/internal/syntax"
)

// This file gives totals, verdicts and checks together, for those who weigh one roll against another.

// Ending is one way for a roll to end.
type Ending struct {
	Total   float64
	Label   string // as it was written; "" for none, and for those of several dice
	Filled  string // the same with its fills, as far as they are known; or ""
	Joined  bool   // it has the labels of several dice
	Side    chance.Side
	Success bool // this and the side are of the check, if there is one
}

// Verdict returns the words of an ending.
func (e Ending) Verdict() string { return cmp.Or(e.Filled, e.Label) }

// EndingOf returns that of a result of expr.
func EndingOf(expr syntax.Expr, result *engine.Result) Ending {
	ending := Ending{Total: result.Total, Label: result.Label, Filled: result.Verdict}
	if result.Label == "" {
		ending.Filled, ending.Joined = "", result.Verdict != ""
	}
	if result.Check != nil {
		ending.Side, ending.Success = sideOf(result.Check, syntax.CheckOf(expr).Comparison), result.Check.Success
	}
	return ending
}

// Endings is the exact distribution of how a roll ends.
type Endings struct {
	All     []Ending // in which one may come more than once
	Chances []float64
	Cause   error // one way in which the roll fails, if it can
	Inexact bool  // a value can reach arithmetic.Inexact
}

// Add adds one with its chance.
func (e *Endings) Add(ending Ending, p float64) {
	e.All, e.Chances = append(e.All, ending), append(e.Chances, max(p, chance.Tiny))
}

// Odds sums up the endings of a roll. They have no totals if it always fails.
func (e *Endings) Odds(expr syntax.Expr) Odds {
	found := findings{cause: e.Cause, inexact: e.Inexact}
	for i, ending := range e.All {
		found.add(ending, e.Chances[i])
	}
	return found.summarise(expr)
}

// ErrNotExact is the error where Of would give an estimate.
var ErrNotExact = chance.ErrNoMethod

// Exact is Of, but never estimates.
func Exact(ctx context.Context, expr syntax.Expr) (Odds, error) {
	odds, err := compute(ctx, expr)
	if errors.Is(err, chance.ErrNoMethod) {
		return enumerate(ctx, expr)
	}
	return odds, err
}

// Estimate is Of, for a roll that is known to have no exact odds.
func Estimate(ctx context.Context, expr syntax.Expr) (Odds, error) {
	return usualSampling.sample(ctx, expr)
}

// EndingsOf returns those of a roll, or ErrNotExact.
func EndingsOf(ctx context.Context, expr syntax.Expr) (Endings, error) {
	endings, _, err := study(ctx, expr, func(*solver.Solver) {})
	return endings, err
}

type (
	// Term is what the formulas know of some dice.
	Term = solver.Term
	// Face is one of theirs.
	Face = solver.Face
)

// Study is EndingsOf for a roll that engine.Identify has been through. It also returns all the
// terms that make a difference, or nil if the formulas do not cover them.
func Study(ctx context.Context, expr syntax.Expr) (Endings, []Term, error) {
	return study(ctx, expr, (*solver.Solver).KeepTerms)
}

func study(ctx context.Context, expr syntax.Expr, prepare func(*solver.Solver)) (endings Endings, terms []Term, err error) {
	solved, err := byFormula(ctx, expr, prepare)
	if errors.Is(err, chance.ErrNoMethod) {
		endings, err = everyEnding(ctx, expr)
		return endings, nil, err
	} else if err != nil {
		return endings, nil, err
	}
	endings.Cause, endings.Inexact = solved.Cause, solved.Inexact
	check, target := syntax.CheckOf(expr), 0.0
	if check != nil {
		target, _ = fixedTarget(check)
	}
	for _, result := range solved.results {
		verdict := solved.Verdict(result.Verdict)
		ending := Ending{Total: rounded(result.Value), Label: verdict.Written(), Filled: verdict.Filled, Joined: verdict.Joined, Side: verdict.Side}
		if check != nil && !verdict.Checked {
			ending.Side = chance.SideOf(ending.Total, target)
		}
		ending.Success = check != nil && solver.Passes(check.Comparison, ending.Side)
		endings.Add(ending, result.P)
	}
	return endings, solved.Terms(), nil
}
