package odds

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/random"
)

// The budget of an estimate.
const (
	maxSamples      = 1_000_000
	maxSampleTime   = 600 * time.Millisecond
	maxSampledDraws = 100_000 // in one roll
)

var errTooLarge = errors.New("this roll is too large for exact odds, and draws too many dice for an estimate (over 100,000 a roll)")

type batch struct {
	totals []Outcome // each with a weight of 1
	rolls  int64
	cause  error
}

// sample estimates the odds by rolling on every core.
func sample(ctx context.Context, expr parser.Expr) (Odds, error) {
	const sameEveryTime random.Seed = 0
	trial := engine.Roller{Source: engine.Random{Rand: sameEveryTime.Dice()}}
	if _, _ = trial.Roll(expr); trial.Draws() > maxSampledDraws {
		return Odds{}, errTooLarge
	}
	var all batch
	timeLeft, stop := context.WithTimeout(ctx, maxSampleTime)
	defer stop()
	random.Batches[batch]{
		Seed:   sameEveryTime,
		Trials: maxSamples,
		Size:   int64(1 + maxSampledDraws/(trial.Draws()+len(expr.String()))),
		Run:    func(stream *rand.Rand, rolls int64) batch { return rollBatch(expr, stream, rolls) },
	}.Each(timeLeft, func(b batch) {
		all = batch{append(all.totals, b.totals...), all.rolls + b.rolls, cmp.Or(all.cause, b.cause)}
	})
	if err := ctx.Err(); err != nil {
		return Odds{}, err
	}
	odds := summarise(collect(all.totals).appendWeighted(nil, 1/float64(all.rolls)), all.cause)
	odds.Samples, odds.OpenAbove = all.rolls, explodes(expr)
	return odds, nil
}

func rollBatch(expr parser.Expr, stream *rand.Rand, rolls int64) batch {
	b := batch{rolls: rolls}
	for range rolls {
		roller := engine.Roller{Source: engine.Random{Rand: stream}}
		if result, err := roller.Roll(expr); err != nil {
			b.cause = err
		} else {
			b.totals = append(b.totals, Outcome{result.Total, 1})
		}
	}
	b.totals = collect(b.totals)
	return b
}

func explodes(expr parser.Expr) bool {
	if dice, isDice := expr.(*parser.Dice); isDice {
		return dice.Modifiers.Find(parser.Explode) != nil || explodes(dice.CountFrom) || explodes(dice.SidesFrom)
	}
	return slices.ContainsFunc(parser.Operands(expr), explodes)
}
