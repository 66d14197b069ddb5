package odds

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/solver"
	"dicetui/internal/random"
	"dicetui/internal/syntax"
)

// This file is for rolls that no formula covers. It has the engine roll them: on
// every sequence of faces if they are few, and otherwise at random.

// scorer has the engine roll one expression again and again.
type scorer struct {
	engine.Roller
	expr     syntax.Expr
	fillable map[string]bool // see fillableLabels
	inexact  bool            // in any roll so far
}

func newScorer(expr syntax.Expr, faces engine.Source) *scorer {
	return &scorer{Roller: engine.Roller{Source: faces, Frugal: true}, expr: expr, fillable: fillableLabels(expr)}
}

func (s *scorer) roll() (Ending, error) {
	s.NextLine()
	result, err := s.Roll(s.expr)
	ending := EndingOf(s.expr, &result)
	if !s.fillable[ending.Label] {
		ending.Filled = ""
	}
	s.inexact = s.inexact || slices.Contains(result.Warnings, engine.InexactWarning)
	return ending, err
}

// sideOf returns a side of the target that gives the same result as a check did.
func sideOf(check *engine.Check, comparison syntax.Comparison) chance.Side {
	switch {
	case check.Margin == 0 && check.Success == solver.Passes(comparison, chance.Tie):
		return chance.Tie
	case check.Success == solver.Passes(comparison, chance.Above):
		return chance.Above
	}
	return chance.Below
}

// maxSteps bounds the engine's work, which a loop can make large with few dice.
const maxSteps = 10_000_000

func enumerate(ctx context.Context, expr syntax.Expr) (Odds, error) {
	endings, err := everyEnding(ctx, expr)
	if err != nil {
		return Odds{}, err
	}
	return endings.Odds(expr), nil
}

func everyEnding(ctx context.Context, expr syntax.Expr) (Endings, error) {
	var found random.Weighted[Ending]
	var cause error
	faces := solver.NewOdometer(expr)
	scorer := newScorer(expr, faces)
	for more, steps := true, 0; more; more = faces.Turn() {
		ending, err := scorer.roll()
		switch steps += scorer.Steps(); {
		case ctx.Err() != nil:
			return Endings{}, ctx.Err()
		case faces.RanOut(err) || steps > maxSteps:
			return Endings{}, chance.ErrNoMethod
		case err != nil:
			cause = err
		default:
			found.Add(ending, faces.Chance())
		}
	}
	return Endings{found.Items, found.Chances, cause, scorer.inexact}, nil
}

// sampling is the budget of an estimate.
type sampling struct {
	rolls int64
	time  time.Duration
}

var usualSampling = sampling{rolls: 1_000_000, time: 600 * time.Millisecond}

const (
	minSamples      = 100
	maxSampledDraws = 100_000 // in one roll
	mostCores       = 4       // each holds a roll in memory
)

var errTooLarge = errors.New("this roll is too large for exact odds, and for an estimate")

// rationed is a source of fair dice that runs out.
type rationed struct {
	engine.Random
	drawn int
}

func (r *rationed) Draw(shape syntax.Shape) (float64, error) {
	r.drawn++
	if r.drawn > maxSampledDraws {
		return 0, errTooLarge
	}
	return r.Random.Draw(shape)
}

type batch struct {
	findings // each roll has a weight of 1
	rolls    int64
	drawn    int
	steps    int
	tooLarge bool
}

// sample estimates the odds by rolling on several cores.
func (s sampling) sample(ctx context.Context, expr syntax.Expr) (Odds, error) {
	const sameEveryTime random.Seed = 0
	timeLeft, stop := context.WithTimeout(ctx, s.time)
	defer stop()
	// Small rolls reach minSamples however busy the machine is.
	goesOn := func(b *batch) bool {
		return timeLeft.Err() == nil || ctx.Err() == nil && b.rolls < minSamples && b.drawn < maxSampledDraws && b.steps < maxSteps
	}
	trial := rollBatch(expr, sameEveryTime.Dice(), 1, goesOn)
	if trial.tooLarge {
		return Odds{}, errTooLarge
	}
	var all batch
	random.Batches[batch]{
		Seed:   sameEveryTime,
		Trials: s.rolls,
		Cores:  mostCores,
		Size:   int64(1 + maxSampledDraws/(trial.drawn+len(expr.String()))),
		Run:    func(stream *rand.Rand, rolls int64) batch { return rollBatch(expr, stream, rolls, goesOn) },
	}.Each(timeLeft, func(b batch) {
		all.join(b)
		if b.tooLarge {
			stop()
		}
	})
	if err := ctx.Err(); err != nil {
		return Odds{}, err
	}
	if all.tooLarge || all.rolls < minSamples {
		return Odds{}, errTooLarge
	}
	odds := all.shares().summarise(expr)
	odds.Samples = all.rolls
	if syntax.Contains(expr, solver.MayGoOn) {
		odds.Min, odds.Max = math.Inf(-1), math.Inf(1)
	}
	return odds, nil
}

func rollBatch(expr syntax.Expr, stream *rand.Rand, rolls int64, goesOn func(*batch) bool) (b batch) {
	dice := &rationed{Random: engine.Random{Rand: stream}}
	scorer := newScorer(expr, dice)
	for ; b.rolls < rolls && !b.tooLarge && goesOn(&b); b.rolls++ {
		dice.drawn = 0
		ending, err := scorer.roll()
		if err == nil {
			b.add(ending, 1)
		}
		b.drawn, b.steps = b.drawn+dice.drawn, b.steps+scorer.Steps()
		b.cause = cmp.Or(b.cause, err)
		b.tooLarge = errors.Is(err, errTooLarge) || errors.Is(err, engine.ErrTooMuchWork)
	}
	b.totals, b.inexact = chance.Collect(b.totals), scorer.inexact
	return b
}

func (b *batch) join(more batch) {
	b.totals = append(b.totals, more.totals...)
	for i, label := range more.labels.Items {
		b.addLabel(label, more.labels.Chances[i])
	}
	b.unlabelled = b.unlabelled || more.unlabelled
	b.fillSize = max(b.fillSize, more.fillSize)
	b.sides.add(more.sides)
	b.cause = cmp.Or(b.cause, more.cause)
	b.inexact = b.inexact || more.inexact
	b.rolls += more.rolls
	b.tooLarge = b.tooLarge || more.tooLarge
}

// shares turns the numbers of rolls into chances.
func (b *batch) shares() *findings {
	rolls := float64(b.rolls)
	b.totals = chance.Collect(b.totals).AppendWeighted(nil, 1/rolls)
	for i := range b.labels.Chances {
		b.labels.Chances[i] /= rolls
	}
	for side := range b.sides {
		b.sides[side] /= rolls
	}
	return &b.findings
}
