// Package odds computes the odds of a roll's total and verdict from its syntax
// tree, with the engine's own rules. Where that would take too long, it samples
// the engine, and says so.
//
// Package solver has the formulas. What none of them covers, rolling.go leaves to
// the engine.
package odds

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/odds/solver"
	"dicetui/internal/random"
	"dicetui/internal/syntax"
)

// Total is a total and its chance.
type Total struct {
	Value float64 `json:"value"`
	P     float64 `json:"p"`
}

// Verdict is a label as it was written, and its chance.
type Verdict struct {
	Label  string    `json:"verdict"`
	P      float64   `json:"p"`
	Filled []Verdict `json:"filled,omitempty"` // what it comes to, if it has fills that roll no dice
}

// SoftMemoryLimit is for the garbage collector. The budget limits only the memory in
// use, and without this the garbage would come to as much again.
const SoftMemoryLimit = 240 << 20

// Odds is the distribution of a roll's total and verdict.
type Odds struct {
	Totals       []Total   // ascending, never empty; with Failure, their chances add up to 1
	Verdicts     []Verdict // those that can come up, in the order that they were written
	Joined       float64   // the chance of the labels of several dice, which Verdicts leaves out
	Check        *Check    // or nil
	Mean, StdDev float64   // of the rolls that do not fail
	Samples      int64     // how many rolls an estimate rests on; 0 if the odds are exact

	Min, Max    float64 // past the Totals where explosions lead on; infinite if no bound is claimed
	Unsure      bool    // an infinite end may have a bound that could not be found
	HeavyTailed bool    // explosions too long to follow would still change Mean or StdDev
	Inexact     bool    // a value can reach arithmetic.Inexact

	Failure float64 // the chance that the roll has no total
	Cause   error   // one way in which it fails, if it can
}

// Of returns the odds of a resolved expression. It returns an error if expr always
// fails or is too large to sample, or once ctx is done.
func Of(ctx context.Context, expr syntax.Expr) (Odds, error) { return usualSampling.of(ctx, expr) }

// Line finds the odds of the rolls of one line, which share its time.
type Line struct {
	Rolls int // how many it has
	spent time.Duration
}

// A unit of the budget takes several times as long in some formulas as in others, so
// the clock has the last word.
const (
	exactTime = 1800 * time.Millisecond // it leaves the time for an estimate
	// LineTime leaves some of 3 s to print the odds.
	LineTime = 2600 * time.Millisecond
)

// ErrLineTooSlow is the error for a later roll of a line whose time is up.
var ErrLineTooSlow = errors.New("the odds of one line are limited to 3 seconds; put these rolls on lines of their own")

// Of is the package's Of for the next roll, in the time that is left.
func (l *Line) Of(ctx context.Context, expr syntax.Expr) (Odds, error) {
	tooSlow := errTooLarge
	if l.spent > 0 {
		tooSlow = ErrLineTooSlow
	}
	ctx, stop := context.WithTimeoutCause(ctx, LineTime-l.spent, tooSlow)
	defer stop()
	exactly, stopExact := context.WithTimeout(ctx, exactTime)
	defer stopExact()
	start, share := time.Now(), usualSampling
	share.time = min(share.time, max(2*share.time/time.Duration(l.Rolls), share.time/6))
	odds, err := share.after(ctx, exactly, expr)
	l.spent += time.Since(start)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return odds, err
}

func (s sampling) of(ctx context.Context, expr syntax.Expr) (Odds, error) {
	return s.after(ctx, ctx, expr)
}

// after samples if no exact method has given the odds by the time that exactly is done.
func (s sampling) after(ctx, exactly context.Context, expr syntax.Expr) (Odds, error) {
	odds, err := Exact(exactly, expr)
	if errors.Is(err, chance.ErrNoMethod) || errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		odds, err = s.sample(ctx, expr)
	}
	if err == nil && len(odds.Totals) == 0 {
		err = odds.Cause
	}
	return odds, err
}

// attempts is the extras to do without, in turn. Labels as written still beat an estimate.
var attempts = []solver.Extras{
	0, solver.GivingWay, solver.Tandems, solver.Remembering, solver.Inlining,
	solver.Fills, solver.Fills | solver.GivingWay, solver.Fills | solver.Tandems,
}

// solution is what a solver made of a tree.
type solution struct {
	*solver.Solver
	expr    syntax.Expr // with names inlined
	results chance.Dist
}

func solve(s *solver.Solver, expr syntax.Expr) (solved solution, err error) {
	solved.Solver = s
	solved.results, solved.expr, err = s.Solve(expr)
	return solved, err
}

// byFormula solves a roll. If the budget runs out, it tries again without the extras that
// the first attempt used.
func byFormula(ctx context.Context, expr syntax.Expr, prepare func(*solver.Solver)) (solution, error) {
	var used solver.Extras
	for _, forgone := range attempts {
		if forgone&^used != 0 {
			continue
		}
		s := solver.New(ctx, chance.MaxWork, pool.Negligible)
		s.Forgoes = forgone
		prepare(s)
		solved, err := solve(s, expr)
		if used = cmp.Or(used, s.Used); !errors.Is(err, chance.ErrNoMethod) {
			return solved, err
		}
	}
	return solution{}, chance.ErrNoMethod
}

// compute finds the odds by formula.
func compute(ctx context.Context, expr syntax.Expr) (Odds, error) {
	solved, err := byFormula(ctx, expr, func(*solver.Solver) {})
	if err != nil {
		return Odds{}, err
	}
	found := solved.findings()
	odds := found.summarise(expr)
	if solved.Truncated() && len(odds.Totals) > 0 {
		odds.lookPastExplosions(ctx, solved, expr, found)
	}
	return odds, ctx.Err()
}

func (s solution) findings() *findings {
	found := &findings{totals: s.results, inexact: s.Inexact, cause: s.Cause}
	for _, result := range s.results {
		verdict := s.Verdict(result.Verdict)
		found.addLabel(label{verdict.Written(), verdict.Filled, verdict.Joined}, result.P)
		if verdict.Checked {
			found.sides[verdict.Side] += result.P
		}
	}
	return found
}

// findings is what any of the methods finds out.
type findings struct {
	totals     chance.Dist
	labels     random.Weighted[label]
	fillSize   int  // in bytes, of the labels that are filled in
	unlabelled bool // some result has no label
	sides      sides
	inexact    bool
	cause      error // the first way in which the roll can fail
}

func (f *findings) add(ending Ending, p float64) {
	f.totals = append(f.totals, chance.Of(ending.Total, p))
	f.addLabel(label{ending.Label, ending.Filled, ending.Joined}, p)
	f.sides[ending.Side] += p
}

func (f *findings) summarise(expr syntax.Expr) Odds {
	f.totals = f.totals.Rescore(rounded)
	odds := measure(f.totals, f.cause)
	if len(odds.Totals) == 0 {
		return odds
	}
	odds.Min, odds.Max = odds.Lowest(), odds.Highest()
	odds.Inexact = f.inexact
	odds.setVerdicts(expr, f)
	if check := syntax.CheckOf(expr); check != nil {
		odds.setCheck(check, f)
	}
	return odds
}

// share returns the chance of what was met, which is sure only if nothing missed.
func (o Odds) share(met, missed float64) float64 {
	if missed == 0 {
		return 1 - o.Failure
	}
	return min(met, chance.AlmostSure)
}

func rounded(total chance.Value) float64 { return arithmetic.RoundTotal(total.Number) }

// measure finds the mean and deviation of rounded totals.
func measure(d chance.Dist, cause error) Odds {
	odds := Odds{Totals: totalsOf(d), Cause: cause}
	mass := odds.mass()
	if cause != nil {
		odds.Failure = max(1-mass, chance.Tiny)
	}
	if len(d) == 0 {
		return odds
	}
	if len(odds.Totals) == 1 && cause == nil {
		odds.Totals[0].P = 1 // and not 1 less some rounding
		mass = 1
	}
	// Working in units of the largest total keeps the squares from overflowing.
	_, exponent := math.Frexp(max(-odds.Lowest(), odds.Highest(), 1))
	unit := math.Ldexp(1, exponent-1)
	var mean, variance float64
	for _, total := range odds.Totals {
		mean += total.Value / unit * total.P / mass
	}
	for _, total := range odds.Totals {
		distance := total.Value/unit - mean
		variance += distance * distance * total.P / mass
	}
	odds.StdDev = math.Sqrt(variance) * unit
	if math.Abs(mean) > 1e-14*math.Sqrt(variance) { // or else it is 0, but for rounding
		odds.Mean = arithmetic.Denoise(mean * unit)
	}
	return odds
}

func totalsOf(d chance.Dist) []Total {
	totals := make([]Total, len(d))
	for i, outcome := range d {
		totals[i] = Total{outcome.Number, outcome.P}
	}
	return totals
}

func (o Odds) mass() (mass float64) {
	for _, total := range o.Totals {
		mass += total.P
	}
	return mass
}

// Blend returns the totals of one of the rolls, picked at random: a range that
// suits them all.
func Blend(all []Odds) Odds {
	if len(all) == 1 {
		return all[0]
	}
	blend := Odds{Min: all[0].Min, Max: all[0].Max}
	var totals []chance.Outcome
	for _, o := range all {
		for _, total := range o.Totals {
			totals = append(totals, chance.Of(total.Value, max(total.P/float64(len(all)), chance.Tiny)))
		}
		blend.Min, blend.Max = min(blend.Min, o.Min), max(blend.Max, o.Max)
	}
	blend.Totals = totalsOf(chance.Collect(totals))
	return blend
}

// Exact reports whether the odds were computed rather than sampled.
func (o Odds) Exact() bool { return o.Samples == 0 }

// Complete reports whether the Totals reach both ends of the range.
func (o Odds) Complete() bool { return o.Min >= o.Lowest() && o.Max <= o.Highest() }

// Lowest returns the lowest of the totals.
func (o Odds) Lowest() float64 { return o.Totals[0].Value }

// Highest returns the highest of the totals.
func (o Odds) Highest() float64 { return o.Totals[len(o.Totals)-1].Value }

// Chance returns the chance of a total that meets point.
func (o Odds) Chance(point syntax.Compare) float64 {
	var met, missed float64
	for _, total := range o.Totals {
		if point.Matches(total.Value) {
			met += total.P
		} else {
			missed += total.P
		}
	}
	return o.share(met, missed)
}

// Point returns what a total must meet for the check to succeed. It is not set
// if there is no check, or an opposed one.
func (o Odds) Point() syntax.Compare {
	if o.Check == nil || o.Check.Opposed {
		return syntax.Compare{}
	}
	return syntax.Compare{Comparison: o.Check.Comparison, Value: o.Check.Target}
}

// FavoursLow reports whether the roll has a check that lower totals pass.
func (o Odds) FavoursLow() bool {
	return o.Check != nil && syntax.Compare{Comparison: o.Check.Comparison}.FavoursLow()
}

// Percentiles are those that reports give.
var Percentiles = []float64{5, 25, 50, 75, 95}

// Percentile returns the lowest total that a share of the totals do not exceed.
func (o Odds) Percentile(share float64) float64 {
	const noise = 1e-12
	left := share * o.mass()
	for _, total := range o.Totals {
		left -= total.P
		if left < noise*share {
			return total.Value
		}
	}
	return o.Highest()
}

// ChanceMargin returns the margin of error of an estimate, for any one chance.
func (o Odds) ChanceMargin() float64 { return random.ChanceMargin(0.5, o.Samples) }

// MeanMargin returns the margin of error of an estimate's mean.
func (o Odds) MeanMargin() float64 {
	return random.Margin(o.StdDev, max(int64(float64(o.Samples)*(1-o.Failure)), 1))
}
