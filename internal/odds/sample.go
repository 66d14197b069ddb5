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
	minSamples      = 100
	maxSamples      = 1_000_000
	maxSampleTime   = 600 * time.Millisecond
	maxSampledDraws = 100_000 // in one roll
)

var errTooLarge = errors.New("this roll is too large for exact odds, and draws too many dice for an estimate")

// rationed is a source of fair dice that runs out.
type rationed struct {
	engine.Random
	drawn int
}

func (r *rationed) Draw(shape parser.Shape) (float64, error) {
	if r.drawn++; r.drawn > maxSampledDraws {
		return 0, errTooLarge
	}
	return r.Random.Draw(shape)
}

type batch struct {
	totals   []Outcome // each with a weight of 1
	rolls    int64
	drawn    int
	cause    error
	tooLarge bool
}

// sample estimates the odds by rolling on every core.
func sample(ctx context.Context, expr parser.Expr) (Odds, error) {
	const sameEveryTime random.Seed = 0
	timeLeft, stop := context.WithTimeout(ctx, maxSampleTime)
	defer stop()
	trial := rollBatch(timeLeft, expr, sameEveryTime.Dice(), 1)
	var all batch
	random.Batches[batch]{
		Seed:   sameEveryTime,
		Trials: maxSamples,
		Size:   int64(1 + maxSampledDraws/(trial.drawn+len(expr.String()))),
		Run:    func(stream *rand.Rand, rolls int64) batch { return rollBatch(timeLeft, expr, stream, rolls) },
	}.Each(timeLeft, func(b batch) {
		all.totals, all.rolls, all.cause = append(all.totals, b.totals...), all.rolls+b.rolls, cmp.Or(all.cause, b.cause)
		if b.tooLarge {
			all.tooLarge = true
			stop()
		}
	})
	if err := ctx.Err(); err != nil {
		return Odds{}, err
	}
	if all.tooLarge || all.rolls < minSamples {
		return Odds{}, errTooLarge
	}
	odds := summarise(collect(all.totals).appendWeighted(nil, 1/float64(all.rolls)), all.cause)
	odds.Samples, odds.OpenBelow, odds.OpenAbove = all.rolls, explodes(expr), explodes(expr)
	return odds, nil
}

func rollBatch(ctx context.Context, expr parser.Expr, stream *rand.Rand, rolls int64) (b batch) {
	for ; b.rolls < rolls && !b.tooLarge && ctx.Err() == nil; b.rolls++ {
		dice := &rationed{Random: engine.Random{Rand: stream}}
		result, err := (&engine.Roller{Source: dice}).Roll(expr)
		b.drawn, b.cause, b.tooLarge = b.drawn+dice.drawn, cmp.Or(b.cause, err), errors.Is(err, errTooLarge)
		if err == nil {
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
