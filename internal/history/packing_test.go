package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/engine"
	"dicetui/internal/syntax"
)

func TestAnyNumberIsUnpackedAsItWas(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		whole := rapid.Map(rapid.Int64(), func(n int64) float64 { return float64(n) })
		numbers := rapid.SliceOfN(rapid.OneOf(whole, rapid.Float64()), 1, 9).Draw(t, "numbers")
		var p packer
		p.numbers(numbers)
		u := unpacker{data: p.data}
		assert.Equal(t, numbers, u.appendNumbers(nil))
		require.NoError(t, u.err)
	})
}

// FuzzDamagedDice checks that any bytes give either a working or the one error.
func FuzzDamagedDice(f *testing.F) {
	f.Add(packWorking(engine.Working{
		{Text: "1+"},
		{Kind: engine.Pool, Shape: syntax.Fate, Dice: []engine.Die{{Value: -1, Flags: engine.Rerolled, Past: &engine.Past{Replaced: []float64{0.5}}}}},
	}))
	f.Add([]byte{0, 3, 200, 1})
	f.Fuzz(func(t *testing.T, data []byte) {
		working, err := unpackWorking(data)
		if err != nil {
			require.ErrorIs(t, err, errUnpacking)
		} else {
			assert.LessOrEqual(t, working.DiceCount(), len(data))
			_ = working.String()
		}
		if _, err := NewFaceReader().Read(data); err != nil {
			require.ErrorIs(t, err, errUnpacking)
		}
	})
}
