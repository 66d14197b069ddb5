package random

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
)

// Batches splits a number of trials over every core, in a way that gives the
// same result for a seed however many cores there are.
type Batches[Result any] struct {
	Seed   Seed
	Trials int64
	Size   int64 // trials in a batch
	Cores  int   // at most, or 0 for all
	Run    func(stream *rand.Rand, trials int64) Result
}

// Each hands the result of every batch to add, in order. It stops early once
// ctx is done, but not before it has some results.
func (b Batches[Result]) Each(ctx context.Context, add func(Result)) {
	cores := int64(min(runtime.GOMAXPROCS(0), cmp.Or(b.Cores, math.MaxInt)))
	count := (b.Trials-1)/b.Size + 1
	for first := int64(0); first == 0 || first < count && ctx.Err() == nil; first += cores {
		var results []func() Result
		for number := first; number < min(first+cores, count); number++ {
			results = append(results, b.start(number))
		}
		for _, result := range results {
			add(result())
		}
	}
}

// start runs a batch in the background. Waiting for its result passes on any
// panic, so that the caller can still restore the terminal.
func (b Batches[Result]) start(number int64) (wait func() Result) {
	wait = sync.OnceValue(func() Result { return b.Run(b.Seed.batch(number), min(b.Size, b.Trials-number*b.Size)) })
	go func() {
		defer func() { _ = recover() }()
		wait()
	}()
	return wait
}

// Margin returns the margin of error, at 95% confidence, of the mean of a
// number of trials.
func Margin(stdDev float64, trials int64) float64 {
	return min(stdDev/math.Sqrt(float64(trials))*1.96, math.MaxFloat64)
}

// ChanceMargin is the Margin of a chance. It stays above zero for an event
// that was never seen, as Wilson's interval does.
func ChanceMargin(chance float64, trials int64) float64 {
	return Margin(math.Sqrt(max(chance*(1-chance), 0)+1/float64(trials)), trials)
}
