package random

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func sizes(_ *rand.Rand, trials int64) int64 { return trials }

func TestBatchesCoverEveryTrialInOrder(t *testing.T) {
	var got []int64
	Batches[int64]{Trials: 25, Size: 10, Run: sizes}.Each(t.Context(), func(n int64) { got = append(got, n) })
	assert.Equal(t, []int64{10, 10, 5}, got)
}

func TestCancelledBatchesStillGiveSomeResults(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var done int64
	Batches[int64]{Trials: 1e15, Size: 1, Run: sizes}.Each(ctx, func(n int64) { done += n })
	assert.Positive(t, done)
}

func TestAPanicInABatchReachesTheCaller(t *testing.T) {
	broken := Batches[int64]{Trials: 1, Size: 1, Run: func(*rand.Rand, int64) int64 { panic("broken") }}
	assert.PanicsWithValue(t, "broken", func() { broken.Each(t.Context(), func(int64) {}) })
}
