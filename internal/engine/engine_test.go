package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/random"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 1000) }

// example is a roll with the faces drawn. The output of those in
// reference.jsonl is RPG Dice Roller's.
type example struct {
	Saved    []string
	Notation string
	Faces    []float64
	Total    float64
	Verdict  string
	Check    *engine.Check
	Output   string
}

func seeded() *engine.Roller {
	return &engine.Roller{Source: engine.Random{Rand: random.Seed(1).Dice()}}
}

func rollWith(t *testing.T, c example) engine.Result {
	given := &engine.Given{Faces: c.Faces}
	result, err := (&engine.Roller{Source: given}).RollInFull(dicetest.Resolve(t, c.Notation, c.Saved...))
	require.NoError(t, err, c.Notation)
	require.NoError(t, given.Leftover(), c.Notation)
	return result
}

func TestExamples(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"reference", "guide", "rules"} {
		for _, c := range dicetest.ReadCases[example](t, "testdata/"+file+".jsonl") {
			result := rollWith(t, c)
			assert.Equal(t, text.Number(c.Total), text.Number(result.Total), c.Notation)
			assert.Equal(t, c.Verdict, result.Verdict, c.Notation)
			if c.Check != nil {
				assert.Equal(t, c.Check, result.Check, c.Notation)
			}
			if c.Output != "" {
				assert.Equal(t, c.Output, c.Notation+": "+result.Working.String()+" = "+text.Number(result.Total))
			}
		}
	}
}

func TestDiceKeepTheirPast(t *testing.T) {
	t.Parallel()
	result := rollWith(t, example{Notation: "3d6min2!!r=3dl1cs>6", Faces: []float64{1, 6, 3, 4, 3, 5}})
	assert.Equal(t, engine.Working{{Kind: engine.Pool, Shape: syntax.Numbered(6), Dice: []engine.Die{
		{Value: 2, Flags: engine.Raised | engine.DroppedHere, Past: &engine.Past{Replaced: []float64{1}}},
		{Value: 10, Place: engine.Place{First: 1}, Flags: engine.Compounded | engine.CriticalSuccess, Past: &engine.Past{Chain: []float64{6, 4}}},
		{Value: 5, Place: engine.Place{First: 2}, Flags: engine.Rerolled, Past: &engine.Past{Replaced: []float64{3, 3}}},
	}}}, result.Working)
}

func TestNatural(t *testing.T) {
	t.Parallel()
	for _, c := range []example{
		{Notation: "d20+d4+7 adv", Faces: []float64{3, 20, 1}, Total: 20},
		{Notation: "let @r = 5+d20 in if @r > 9 then d20", Faces: []float64{9, 1}, Total: 9},
		{Notation: "2d20", Faces: []float64{20, 1}},
		{Notation: "repeat @r = d20 until @r > 9 in @rounds", Faces: []float64{1, 15}},
		{Notation: "d20 + (repeat @r = d6 until @r > 3 in @r)", Faces: []float64{20, 1, 5}, Total: 20},
		{Notation: "d4+d20", Faces: []float64{1, 20}},
		{Notation: "7"},
	} {
		result := rollWith(t, c)
		face, found := result.Working.Natural()
		if assert.Equal(t, c.Total != 0, found, c.Notation) && found {
			assert.InDelta(t, c.Total, face, 0, c.Notation)
		}
	}
}

func TestSubtotals(t *testing.T) {
	t.Parallel()
	saved := []string{"@flame = 2d1 # fire", "@sword = d1+4 slash"}
	for notation, want := range map[string]string{
		"d1+4 slash plus 2d1 fire":                           "[{slash 5} {fire 2}]",
		"d1*3 [a] + d1 [b]*2 - d1 [a] + 7":                   "[{a 2} {b 2} { 7}]",
		"@sword + @flame":                                    "[{slash 5} {fire 2}]",
		"d1 vs 1 then d1+4 [slash] + 2d1 [fire]":             "[{slash 5} {fire 2}]",
		"d1+4 [slash] + 2d1 [fire] {0+: hit}":                "[{slash 5} {fire 2}]",
		"crit(d1+4 [slash] + 2d1 [fire]) {0+: critical hit}": "[{slash 6} {fire 4}]",
		"d1+4 [slash]":                                       "[]",
		"(d1 [a] + d1 [b])*2":                                "[]",
	} {
		result, err := seeded().RollInFull(dicetest.Resolve(t, notation, saved...))
		require.NoError(t, err)
		assert.Equal(t, want, fmt.Sprint(result.Subtotals), notation)
	}
}

// counting is a Source that counts its draws.
type counting struct {
	engine.Source
	draws int
}

func (c *counting) Draw(shape syntax.Shape) (float64, error) {
	c.draws++
	return c.Source.Draw(shape)
}

func TestTheWorkingShowsEveryDie(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		roll, err := dicetest.Rolls(3).Draw(t, "roll").Resolve()
		require.NoError(t, err)
		source := &counting{Source: seeded().Source}
		result, err := (&engine.Roller{Source: source}).RollInFull(roll.Expr)
		if err != nil {
			return
		}
		shown := 0
		for _, die := range result.Working.Dice() {
			shown++
			if die.Past != nil {
				shown += len(die.Replaced) + max(len(die.Chain)-1, 0)
			}
			if die.Flags.Has(engine.Raised | engine.Lowered) {
				shown-- // the face that it replaced was not drawn again
			}
		}
		require.Equal(t, source.draws, shown, result.Working.String())
	})
}

func TestLimits(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	result, err := seeded().RollInFull(dicetest.Parse(t, "1d10!>0"))
	require.NoError(t, err)
	assert.Len(t, result.Working[0].Dice, 1001)
	assert.Equal(t, []string{"1d10!>0 stopped at the limit of 1000 extra rolls for one die"}, result.Warnings)

	result, err = seeded().RollInFull(dicetest.Parse(t, "(999)d2r>0"))
	require.NoError(t, err)
	assert.Len(t, result.Working[0].Dice[998].Replaced, 1000)
	assert.Equal(t, []string{"(999)d2r>0 stopped at the limit of 1000 extra rolls for one die"}, result.Warnings)

	_, err = seeded().RollInFull(dicetest.Parse(t, "999d6r>0"+strings.Repeat("+999d6r>0", 5)))
	require.ErrorIs(t, err, engine.ErrTooManyDice)

	doubling := func(first, each, last string) string {
		return "let @a = " + first + strings.Repeat(", @a = "+each, 70) + " in " + last
	}
	for _, notation := range []string{"999d{999d{999d{1+1}}}", doubling("999d6", "@a+@a", "count(@a)")} {
		_, err = seeded().RollInFull(dicetest.Parse(t, notation))
		require.ErrorIs(t, err, engine.ErrTooMuchWork, notation)
	}
	_, err = seeded().RollInFull(dicetest.Parse(t, doubling("d6", `d{"{@a}{@a}"}`, "@a")))
	require.ErrorContains(t, err, "a verdict is limited to 100 kB")
}

func TestDiceAreFair(t *testing.T) {
	t.Parallel()
	even := func(n int) []float64 { return slices.Repeat([]float64{1 / float64(n)}, n) }
	const awkward = 3 << 51 // dividing 53 random bits by it would favour the lowest third
	for name, c := range map[string]struct {
		shape   syntax.Shape
		chances []float64
		bucket  func(face float64) int
	}{
		"d6":             {syntax.Numbered(6), even(6), func(face float64) int { return int(face) - 1 }},
		"d20":            {syntax.Numbered(20), even(20), func(face float64) int { return int(face) - 1 }},
		"d%":             {syntax.Numbered(100), even(100), func(face float64) int { return int(face) - 1 }},
		"dF":             {syntax.Fate, even(3), func(face float64) int { return int(face) + 1 }},
		"dF.1":           {syntax.FateBlanks, []float64{1. / 6, 4. / 6, 1. / 6}, func(face float64) int { return int(face) + 1 }},
		"listed":         {syntax.Listed(2, 0, 0, 1), []float64{0.5, 0.25, 0.25}, func(face float64) int { return int(face) }},
		"huge, high end": {syntax.Numbered(awkward), even(12), func(face float64) int { return int((int64(face) - 1) / (awkward / 12)) }},
		"huge, low end":  {syntax.Numbered(awkward), even(16), func(face float64) int { return int(int64(face) % 16) }},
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
				_, err := seeded().RollInFull(expr)
				require.NoError(b, err)
			}
		})
	}
}

func TestQueriesFlagTheDiceThatTheyCount(t *testing.T) {
	t.Parallel()
	const tested, counted = engine.Tested, engine.Tested | engine.Counted
	for notation, want := range map[string][]engine.Flags{
		"count(3d6 >= 4)": {tested, counted, counted},
		"count(3d6 <= 1)": {counted, tested, tested},
		"count(3d6 = 1)":  {engine.Tested | engine.Counted | engine.Bane, tested, tested},
		"highest(3d6)":    {0, 0, engine.Counted},
		"count(3d6)":      {0, 0, 0},
	} {
		var flags []engine.Flags
		for _, die := range rollWith(t, example{Notation: notation, Faces: []float64{1, 4, 6}}).Working.Dice() {
			flags = append(flags, die.Flags)
			assert.Empty(t, die.Flags.Names(), notation)
		}
		assert.Equal(t, want, flags, notation)
	}
}
