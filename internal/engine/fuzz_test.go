package engine_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/explain"
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// rationed keeps each run of the fuzzer short.
type rationed struct {
	engine.Source
	left int
}

func (r *rationed) Draw(shape syntax.Shape) (float64, error) {
	if r.left--; r.left < 0 {
		return 0, errors.New("enough")
	}
	return r.Source.Draw(shape)
}

func rollBriefly(expr syntax.Expr) (engine.Result, error) {
	return (&engine.Roller{Source: &rationed{engine.Random{Rand: random.Seed(1).Dice()}, 5000}}).RollInFull(expr)
}

func FuzzNotation(f *testing.F) {
	for _, file := range []string{"testdata/guide.jsonl", "testdata/rules.jsonl"} {
		for _, c := range dicetest.ReadCases[example](f, file) {
			f.Add(c.Notation)
		}
	}
	f.Add("@a(@n = 2) = 6x @b*@n vs <=3 [x]; d6 /* y */ # z")
	f.Add("\"@\x0f\"0")
	f.Add("d10rsr")
	saved := []string{"@b = d20+1 # b", "@f(@x, @y = d4) = let @r = @x in if @r > @y then @r hit", "@hit = d20 vs 9"}
	f.Fuzz(func(t *testing.T, typed string) {
		if _, _, err := parser.ParseDefinition(typed); err != nil {
			require.ErrorAs(t, err, new(*parser.Error))
		}
		typed = text.Clean(typed)
		roll, err := dicetest.TryResolve(typed, saved...)
		if err != nil {
			var fault *parser.Error
			require.ErrorAs(t, err, &fault)
			require.True(t, 0 <= fault.Start && fault.Start <= fault.End && fault.End <= len(typed), "the place is in the line")
			return
		}
		require.NotEmpty(t, explain.Roll(roll.Roll))
		result, err := rollBriefly(roll.Expr)
		if err != nil {
			var fault *engine.Error
			require.ErrorAs(t, err, &fault)
			require.LessOrEqual(t, fault.End, len(typed), "the place is in the line")
			return
		}
		require.False(t, math.IsNaN(result.Total) || math.IsInf(result.Total, 0))
		requireSameOncePrinted(t, roll.Expr, &result)
	})
}

func requireSameOncePrinted(t require.TestingT, expr syntax.Expr, result *engine.Result) {
	printed, err := dicetest.TryResolve(expr.String())
	if err != nil && (strings.Contains(err.Error(), "limited to") || errors.Is(err, resolve.ErrUnknown)) {
		return // names put in place can pass a limit, and a parameter has no argument
	}
	require.NoError(t, err, expr.String())
	same, err := rollBriefly(printed.Expr)
	require.NoError(t, err, expr.String())
	require.Equal(t, text.Number(result.Total), text.Number(same.Total), expr.String())
	require.Equal(t, result.Verdict, same.Verdict, expr.String())
	require.Equal(t, result.Working.DiceCount(), same.Working.DiceCount(), expr.String())
}

func TestAPrintedRollMeansTheSame(t *testing.T) {
	t.Parallel()
	cases, rolled := dicetest.ReadCases[example](t, "testdata/rules.jsonl"), 0
	for _, c := range cases {
		expr := dicetest.Resolve(t, c.Notation, c.Saved...)
		if result, err := rollBriefly(expr); err == nil {
			requireSameOncePrinted(t, expr, &result)
			rolled++
		}
	}
	assert.Greater(t, rolled, len(cases)*9/10, "nearly all of the cases must be compared")
}
