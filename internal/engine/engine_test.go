package engine_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/text"
)

// example is a roll with the faces drawn. The output of those in
// reference.jsonl is RPG Dice Roller's.
type example struct {
	Notation string
	Faces    []int64
	Total    float64
	Output   string
	Error    bool
}

func rollWith(notation string, faces ...int64) (engine.Result, error) {
	line, err := parser.Parse(notation)
	if err != nil {
		return engine.Result{}, err
	}
	given := &engine.Given{Faces: faces}
	result, err := (&engine.Roller{Source: given}).Roll(line.Rolls[0].Expr)
	if err != nil {
		return result, err
	}
	return result, given.Leftover()
}

func seeded() *engine.Roller {
	return &engine.Roller{Source: engine.Random{Rand: random.Seed(1).Dice()}}
}

func TestExamples(t *testing.T) {
	for _, file := range []string{"testdata/reference.jsonl", "testdata/guide.jsonl"} {
		for _, c := range dicetest.ReadCases[example](t, file) {
			result, err := rollWith(c.Notation, c.Faces...)
			if c.Error {
				require.Error(t, err, c.Notation)
				continue
			}
			require.NoError(t, err, c.Notation)
			assert.Equal(t, text.Number(c.Total), text.Number(result.Total), c.Notation)
			if c.Output != "" {
				assert.Equal(t, c.Output, c.Notation+": "+result.Detail()+" = "+text.Number(result.Total))
			}
		}
	}
}

func TestDiceKeepTheirPast(t *testing.T) {
	result, err := rollWith("3d6min2!!r=3dl1cs>6", 1, 6, 3, 4, 3, 5)
	require.NoError(t, err)
	dice, err := json.Marshal(result.Dice())
	require.NoError(t, err)
	assert.JSONEq(t, `[
		{"die": "d6", "value": 2, "flags": ["raised", "dropped"], "replaced": [1]},
		{"die": "d6", "value": 10, "flags": ["compounded", "critical_success"], "chain": [6, 4]},
		{"die": "d6", "value": 5, "flags": ["rerolled"], "replaced": [3, 3]}]`, string(dice))
	var again []engine.Die
	require.NoError(t, json.Unmarshal(dice, &again))
	assert.Equal(t, result.Dice(), again)
}

func TestRolledSizesShowInTheDetail(t *testing.T) {
	result, err := rollWith("(1d4)d6+1", 2, 3, 5)
	require.NoError(t, err)
	assert.Equal(t, "([2])d6[3, 5]+1", result.Detail())
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		notation string
		faces    []int64
		want     string
	}{
		{"1d6/0", []int64{1}, "division by zero"},
		{"1/(0.1+0.2-0.3)", nil, "division by zero"},
		{"sqrt(-4)", nil, "no square root"},
		{"log(0)", nil, "logarithm"},
		{"10^400", nil, "too large"},
		{"(-8)^0.5", nil, "no fractional power"},
		{"(1-1)d6", nil, "1 to 999 dice, not 0"},
		{"2d(d2)!", []int64{1}, "one-sided"},
		{"2d6", []int64{1}, "too few faces"},
		{"1d6", []int64{1, 2}, "too many faces"},
		{"1d6", []int64{7}, "which a d6 cannot show"},
		{"dF", []int64{2}, "which a dF cannot show"},
	} {
		_, err := rollWith(c.notation, c.faces...)
		assert.ErrorContains(t, err, c.want, c.notation)
	}
}

func TestWarnings(t *testing.T) {
	for notation, want := range map[string]string{
		"2d6>=7":   "2d6>=7 counts the dice that show >=7, and no d6 can; to test the total, write vs 7",
		"1d20d4":   "1d20dl4 drops every die",
		"7d6u":     "7d6u stopped at the limit of 1000 extra rolls for one die",
		"6d6>=8!!": "",
		"4d6dl1":   "",
	} {
		result, err := seeded().Roll(dicetest.Parse(t, notation))
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(result.Warnings, ""))
		if notation != "7d6u" {
			assert.Equal(t, want, strings.Join(engine.Slips(dicetest.Parse(t, notation)), ""))
		}
	}
}

func TestLimits(t *testing.T) {
	result, err := seeded().Roll(dicetest.Parse(t, "1d10!>0"))
	require.NoError(t, err)
	assert.Len(t, result.Dice(), 1001)

	_, err = seeded().Roll(dicetest.Parse(t, "999d6r>0"+strings.Repeat("+999d6r>0", 5)))
	assert.ErrorIs(t, err, engine.ErrTooManyDice)
}

func TestDiceAreFair(t *testing.T) {
	even := func(n int) []float64 { return slices.Repeat([]float64{1 / float64(n)}, n) }
	const awkward = 3 << 51 // dividing 53 random bits by it would favour the lowest third
	for name, c := range map[string]struct {
		shape   parser.Shape
		chances []float64
		bucket  func(face float64) int
	}{
		"d6":             {6, even(6), func(face float64) int { return int(face) - 1 }},
		"d20":            {20, even(20), func(face float64) int { return int(face) - 1 }},
		"d%":             {100, even(100), func(face float64) int { return int(face) - 1 }},
		"dF":             {parser.Fate, even(3), func(face float64) int { return int(face) + 1 }},
		"dF.1":           {parser.FateBlanks, []float64{1. / 6, 4. / 6, 1. / 6}, func(face float64) int { return int(face) + 1 }},
		"huge, high end": {awkward, even(12), func(face float64) int { return int((int64(face) - 1) / (awkward / 12)) }},
		"huge, low end":  {awkward, even(16), func(face float64) int { return int(int64(face) % 16) }},
	} {
		t.Run(name, func(t *testing.T) {
			source, counts := engine.Random{Rand: random.Seed(1).Dice()}, make([]int, len(c.chances))
			for range 200_000 {
				face, _ := source.Draw(c.shape)
				counts[c.bucket(face)]++
			}
			dicetest.AssertFair(t, counts, c.chances)
		})
	}
}

func BenchmarkHeavyRolls(b *testing.B) {
	for _, notation := range []string{"99d6u", "999d6u", "99d6!>0", "999d6!>0"} {
		b.Run(notation, func(b *testing.B) {
			expr := dicetest.Parse(b, notation)
			for b.Loop() {
				_, err := seeded().Roll(expr)
				require.NoError(b, err)
			}
		})
	}
}
