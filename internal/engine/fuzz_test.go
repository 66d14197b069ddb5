package engine_test

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/explain"
	"dicetui/internal/parser"
	"dicetui/internal/random"
)

// rationed keeps each run of the fuzzer short.
type rationed struct {
	engine.Source
	left int
}

func (r *rationed) Draw(shape parser.Shape) (float64, error) {
	if r.left--; r.left < 0 {
		return 0, errors.New("enough")
	}
	return r.Source.Draw(shape)
}

func rollBriefly(expr parser.Expr) (engine.Result, error) {
	return (&engine.Roller{Source: &rationed{engine.Random{Rand: random.Seed(1).Dice()}, 5000}}).Roll(expr)
}

func FuzzNotation(f *testing.F) {
	for _, c := range dicetest.ReadCases[example](f, "testdata/guide.jsonl") {
		f.Add(c.Notation)
	}
	f.Add("@a = 6x @b*2 vs <=3 [x]; d6 /* y */ # z")
	f.Fuzz(func(t *testing.T, typed string) {
		line, err := parser.Parse(typed)
		if err != nil {
			var fault *parser.Error
			require.ErrorAs(t, err, &fault)
			require.True(t, 0 <= fault.Start && fault.Start <= fault.End && fault.End <= len(typed), "the place is in the line")
			return
		}
		if len(line.String()) > parser.MaxLength {
			return
		}
		printed, err := parser.Parse(line.String())
		require.NoError(t, err, line.String())
		require.Equal(t, line.String(), printed.String())
		for i, roll := range line.Rolls {
			require.NotEmpty(t, explain.Roll(roll))
			result, err := rollBriefly(roll.Expr)
			same, sameErr := rollBriefly(printed.Rolls[i].Expr)
			require.Equal(t, err == nil, sameErr == nil)
			if err == nil {
				require.False(t, math.IsNaN(result.Total) || math.IsInf(result.Total, 0))
				require.Equal(t, result.Detail(), same.Detail())
				require.Equal(t, result.Dice(), same.Dice())
			}
		}
	})
}
