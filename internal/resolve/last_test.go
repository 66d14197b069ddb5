package resolve_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/odds"
	"dicetui/internal/resolve"
)

func TestTheOddsOfLastAreThoseOfTheRollBefore(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string][]float64{
		"@last; d6; @last":                  {dicetest.LastTotal, 3.5, 3.5},
		"d6; @last*@last":                   {3.5, 91.0 / 6},
		"3x d4; @last+1; @last+d2":          {2.5, 3.5, 5},
		"3x @last*2":                        {4},
		"d6; 2x @twice(@last); @last":       {3.5, 7, 7},
		"d2/3; @last*3":                     {0.5, 1.5},
		"1/3; @last*3":                      {0.33, 0.99},
		`d6; "a note"; @n := 1; @last`:      {3.5, 0, 1, 3.5},
		"@check; @last":                     {10.5, 10.5},
		"let @a = d4 in @a vs d6; @last":    {2.5, 2.5},
		"@loot; @last":                      {1.5, 1.5},
		"d2; @once(@last+d2); @once(@last)": {1.5, 6, 12},
	} {
		rolls, err := resolve.Standalone(mustResolve(t, typed))
		require.NoError(t, err, typed)
		require.Len(t, rolls, len(want), typed)
		for i, roll := range rolls {
			found, err := odds.Of(t.Context(), roll.Expr)
			require.NoError(t, err, typed)
			assert.InDelta(t, want[i], found.Mean, 1e-12, "%s: roll %d", typed, i+1)
			assert.True(t, found.Exact(), typed)
		}
	}
}

func TestLastHasNoVerdict(t *testing.T) {
	t.Parallel()
	rolls, err := resolve.Standalone(mustResolve(t, "d2 {1: low, 2: high}; @last"))
	require.NoError(t, err)
	found, err := odds.Of(t.Context(), rolls[1].Expr)
	require.NoError(t, err)
	assert.Empty(t, found.Verdicts)
}
