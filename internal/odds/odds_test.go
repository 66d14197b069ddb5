package odds

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/solver"
	"dicetui/internal/syntax"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 500) }

// exact returns the odds that the formulas give.
func exact(t testing.TB, notation string, saved ...string) Odds {
	odds, err := compute(t.Context(), dicetest.Resolve(t, notation, saved...))
	require.NoError(t, err, notation)
	return odds
}

// untimed samples a fixed number of rolls, however slow the machine is.
var untimed = sampling{rolls: 2000, time: time.Hour}

func of(t testing.TB, notation string) Odds {
	odds, err := untimed.of(t.Context(), dicetest.Parse(t, notation))
	require.NoError(t, err, notation)
	return odds
}

func verdictChances(odds Odds) map[string]float64 {
	byLabel := map[string]float64{}
	for _, verdict := range odds.Verdicts {
		byLabel[verdict.Label] = verdict.P
	}
	return byLabel
}

func chances(totals []Total) map[float64]float64 {
	byValue := map[float64]float64{}
	for _, total := range totals {
		byValue[total.Value] += total.P
	}
	return byValue
}

// TestBoundsHoldForDeeperExplosions also checks that an end which is said to be
// open does move.
func TestBoundsHoldForDeeperExplosions(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		sums := lines(func(t *rapid.T) string { return rapid.OneOf(dicetest.Sums(0), dicetest.Sums(1)).Draw(t, "sum") })
		example := rapid.OneOf(sums, sums, dicetest.Rolls(1)).Draw(t, "example")
		notation := example.Notation
		roll, err := example.Resolve()
		if err != nil || !strings.Contains(notation, "!") {
			return
		}
		odds, err := compute(t.Context(), roll.Expr)
		deep, tooDeep := solve(solver.New(t.Context(), chance.MaxWork/50, 1e-25), roll.Expr)
		if err != nil || len(odds.Totals) == 0 || tooDeep != nil {
			return
		}
		deeper := deep.findings().summarise(roll.Expr)
		require.LessOrEqual(t, odds.Min, deeper.Lowest(), notation)
		require.GreaterOrEqual(t, odds.Max, deeper.Highest(), notation)
		if !odds.Unsure && math.IsInf(odds.Min, -1) {
			require.Less(t, deeper.Lowest(), odds.Lowest(), notation)
		}
		if !odds.Unsure && math.IsInf(odds.Max, 1) {
			require.Greater(t, deeper.Highest(), odds.Highest(), notation)
		}
	})
}

func TestADealAgreesWithFollowingEverySet(t *testing.T) {
	t.Parallel()
	for _, modifiers := range []string{"", "kh2", "dl1dh1", "kl4", "kh3>=5f1"} {
		for _, dice := range []string{"4d8", "6d6", "3dF"} {
			// A compare point that always matches takes the slower path.
			deal, followed := of(t, dice+"u"+modifiers), of(t, dice+"u>-9"+modifiers)
			assert.InDeltaMapValues(t, chances(followed.Totals), chances(deal.Totals), 1e-13, dice+modifiers)
		}
	}
	assert.InDelta(t, 2525, of(t, "50d100u").Mean, 1e-9)
}

func TestRanges(t *testing.T) {
	t.Parallel()
	open := math.Inf(1)
	for notation, want := range map[string][2]float64{
		"3d6":                          {3, 18},
		"999d6":                        {999, 5994},
		"10d20u":                       {55, 155},
		"{3d6u+d8}k2":                  {5, 14},
		"d6r":                          {2, 6},
		"d6!":                          {1, open},
		"10-d6!":                       {-open, 9},
		"d6!-d6!":                      {-open, open},
		"4d6!kh3":                      {3, 18},
		"4d6!dl1":                      {3, open},
		"8d10>=8!":                     {0, open},
		"6d6>=8!!":                     {0, 6},
		"min(d6!, 80)":                 {1, 80},
		"min(d6!, 10)":                 {1, 10},
		"{d6!, d8}kl1":                 {1, 8},
		"min(d6!, 900)":                {1, 900},
		"max(d6!, 200)":                {200, open},
		"{d6!}>=900":                   {0, 1},
		"{d6!}>=2500":                  {0, 1}, // these four are past any depth that the chances can be followed to
		"{10d10!}>=400":                {0, 1},
		"min(d100!, 50000)":            {1, 50000},
		"{20d10!, d20}kl":              {1, 20},
		"d6! % 2":                      {0, 1},
		"4d6!kl3":                      {3, 15},
		"10d10>=8f1!":                  {-10, open},
		"2^d6!":                        {2, open},
		"highest(5d6!)":                {1, 6},
		"1 % 2d10!!":                   {1, 1},
		"5 % (d6!-1)":                  {0, 5},
		"d6! {10+: 10}":                {1, 10},
		"d6! {900+: 900}":              {1, 900},
		"let @a = d6! in min(@a, 900)": {1, 900},
		"2d8!!u":                       {3, open},
		"1d6!>0":                       {1001, 6006},
		"{4d6kl1+d8}k1":                {1, 8},
	} {
		odds := of(t, notation)
		assert.True(t, odds.Exact(), notation)
		assert.Equal(t, want, [2]float64{odds.Min, odds.Max}, notation)
		assert.False(t, odds.Unsure, notation)
	}
}

func TestNoBoundIsClaimedThatCannotBeFound(t *testing.T) {
	t.Parallel()
	odds := exact(t, "let @a = d6! in if @a > 10 then 10 else @a")
	assert.Equal(t, [2]float64{1, math.Inf(1)}, [2]float64{odds.Min, odds.Max})
	assert.True(t, odds.Unsure)
	assert.InDelta(t, 6, exact(t, "6/(d6!-1)").Max, 0, "the other end may still be known")
}

func TestACheckPastTheExplosionsThatWereFollowed(t *testing.T) {
	t.Parallel()
	assert.InEpsilon(t, math.Pow(6, -25), exact(t, "d6! vs 150").Check.Success, 1e-9)
	assert.Positive(t, exact(t, "d6! vs 5000 + d4").Check.Success)
	assert.Less(t, exact(t, "d6! vs < 150").Check.Success, 1.0)
	assert.Zero(t, exact(t, "4d6!kh3 vs 19").Check.Success)
}

func TestVerdictsAreInWrittenOrder(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []Verdict{{Label: "high", P: 0.25}, {Label: "low {d4}", P: 0.5}}, exact(t, `d4 {5: never, 4: high, 3: "", else: "low {d4}"}`).Verdicts)
	assert.Equal(t, []Verdict{{Label: "success", P: 0.25}, {Label: "failure", P: 0.75}}, exact(t, "d4 vs 4 then d8").Verdicts)
	assert.Empty(t, exact(t, "2d{heads, tails}").Verdicts)
}

func TestFillsThatRollNoDiceAreFilledIn(t *testing.T) {
	t.Parallel()
	for notation, want := range map[string][2]string{
		`let @n = d2*9 in "{@n-1} ravens, {d4} wolves"`:                              {"8 ravens, {d4} wolves", "17 ravens, {d4} wolves"},
		`let @n = d2 in "{2/(@n-1)} left"`:                                           {"2 left", "{2/(@n-1)} left"},
		`let @n = d{north, 2 south} in "go {@n}"`:                                    {"go north", "go 2 south"},
		`let @p = d2 in "{count(@p + 1 = 2)} and {@p {1: one}}"`:                     {"0 and one", "1 and 2"},
		`let @n = d2 in if {{d2, d2}kh + count(@n)}kh > 0 then "{@n} by the engine"`: {"1 by the engine", "2 by the engine"},
	} {
		odds := of(t, notation)
		assert.Equal(t, []Verdict{{Label: want[0], P: 0.5}, {Label: want[1], P: 0.5}}, odds.Listed(), notation)
		assert.Equal(t, notation[strings.Index(notation, `"`)+1:len(notation)-1], odds.Verdicts[0].Label)
		assert.Zero(t, odds.Failure, notation)
	}
	listed := exact(t, `let @n = d2!! in "{@n} sparks"`).Listed()
	assert.Equal(t, "(34 rarer ones)", listed[len(listed)-1].Label)
}

func TestJoinedLabelsAreCountedApart(t *testing.T) {
	t.Parallel()
	expr := dicetest.Parse(t, "(d2)d{hit, miss}")
	enumerated, err := enumerate(t.Context(), expr)
	require.NoError(t, err)
	for _, odds := range []Odds{enumerated, exact(t, "(d2)d{hit, miss}")} {
		assert.Equal(t, []Verdict{{Label: "hit", P: 0.25}, {Label: "miss", P: 0.25}}, odds.Verdicts)
		assert.InDelta(t, 0.5, odds.Joined, 1e-15)
	}
}

func TestATableListsItsRows(t *testing.T) {
	t.Parallel()
	const rows = 100_000
	table := &syntax.Table{Roll: dicetest.Parse(t, "d100001")}
	for row := 1.0; row <= rows; row++ {
		table.Rows = append(table.Rows, syntax.Row{Range: syntax.Range{Low: row, High: row}, Label: syntax.Label{Written: fmt.Sprint("row ", row)}})
	}
	odds, err := compute(t.Context(), table)
	require.NoError(t, err)
	require.Len(t, odds.Verdicts, rows)
	assert.Equal(t, Verdict{Label: "row 1", P: 1.0 / (rows + 1)}, odds.Verdicts[0])
	assert.InEpsilon(t, 2.0/(rows+1), odds.Verdicts[rows-1].P, 1e-12, "the last row goes for totals past the end")
}

func TestEnumeratingAndSamplingCarryVerdictsAndChecks(t *testing.T) {
	t.Parallel()
	expr := dicetest.Parse(t, "(d4 {1: low, 4: high}) vs <= d4")
	enumerated, err := enumerate(t.Context(), expr)
	require.NoError(t, err)
	assert.Equal(t, []Verdict{{Label: "low", P: 0.25}, {Label: "high", P: 0.25}}, enumerated.Verdicts)
	assert.Equal(t, &Check{Comparison: syntax.AtMost, Opposed: true, Success: 0.625, Win: 0.375, Tie: 0.25, Lose: 0.375}, enumerated.Check)

	sampled, err := untimed.sample(t.Context(), expr)
	require.NoError(t, err)
	assert.InDeltaMapValues(t, events(enumerated), events(sampled), 2*sampled.ChanceMargin())
}

// games are larger mechanics, each of which must be exact. Two ways to write one
// must agree.
var games = map[string][2]string{
	"ten again": {
		"let @p = 12d10! in count(@p >= 8) + 0*count(@p = 1)", "12d10>=8!",
	},
	"a rolled difficulty": {
		"let @p = 15d10, @t = d4+5 in count(@p >= @t) - count(@p = 1)",
		"d4 {1: 15d10>=6f1, 2: 15d10>=7f1, 3: 15d10>=8f1, 4: 15d10>=9f1}",
	},
	"a difficulty that may be anything": {
		"let @p = 20d10, @t = d10 in count(@p >= @t)", "let @t = d10 in count(20d10 >= @t)",
	},
	"dice that beat the best of another pool": {
		"let @a = 20d10, @b = 5d10 in count(@a > highest(@b))", "count(20d10 > 5d10kh)",
	},
	"the median of mixed dice":       {"highest(10d20 + 11d12, 11)", "{10d20 + 11d12}dl10dh10"},
	"a part that must be enumerated": {"{2d6kh1 + d8}kh1 + 50d6", "max(2d6kh1, d8) + 50d6"},
	"pools that are only counted together": {
		"let @a = 9d6, @b = 9d8, @c = 9d10, @d = 9d12, @p = @a+@b+@c+@d in count(@p >= 5) * count(@p = 1) + count(@p = 2)",
		"let @p = 9d6 + 9d8 + 9d10 + 9d12 in count(@p >= 5) * count(@p = 1) + count(@p = 2)",
	},
	"the median of many":  {"highest(21d20, 11)", "21d20dl10dh10"},
	"kept and compounded": {"let @p = 8d10!!kh4 in @p + 0*count(@p >= 10)", "8d10!!kh4"},
	"kept and exploding":  {"let @p = 6d6!kh4 in count(@p = 6) + 0*lowest(@p)", "6d6>=6!kh4"},
	"a pool of mixed dice": {
		"let @p = {d4, d6, d6, d8, d8, d10, d12}kh3 in sum(@p) + 0*lowest(@p)", "{d4+2d6+2d8+d10+d12}kh3",
	},
	"many attacks": {
		"let @a = d20, @b = d20, @c = d20, @d = d20, @e = d20, @f = d20 in (@a {11+: 1, else: 0}) + (@b {11+: 1, else: 0}) + " +
			"(@c {11+: 1, else: 0}) + (@d {11+: 1, else: 0}) + (@e {11+: 1, else: 0}) + (@f {11+: 1, else: 0})", "6d20>=11",
	},
	"a sneak attack on any of five hits": {
		"let @a = d20, @b = d20, @c = d20, @d = d20, @e = d20 in (if @a > 8 then d6) + (if @b > 8 then d6) + (if @c > 8 then d6) + " +
			"(if @d > 8 then d6) + (if @e > 8 then d6) + (max(@a, @b, @c, @d, @e) {20: 10d6, 9+: 5d6, else: 0})",
		"let @p = 5d20, @hits = count(@p > 8) in (@hits)d6 + (highest(@p) {20: 10d6, 9+: 5d6, else: 0})",
	},
	"six scores that must be good enough": {
		"let @a = d16, @b = d16, @c = d16, @d = d16, @e = d16, @f = d16 in if max(@a, @b, @c, @d, @e, @f) >= 15 then @a+@b+@c+@d+@e+@f",
		"let @p = 6d16 in if highest(@p) >= 15 then @p",
	},
	"dice that tie for the highest": {"let @p = 20d10 in count(@p = highest(@p))", "let @p = 20d10, @low = lowest(@p) in 20 - count(@p > @low)"},
	"a huge pool":                   {"let @p = 200d6 in count(@p >= 5) - count(@p = 1)", "200d6>=5f1"},
	"a large sum that is asked for": {"sum(200d100)", "200d100"},
	"large sums with names":         {"let @a = 100d100, @b = 100d100 in max(@a, @b)", "max(100d100, 100d100)"},
	"a nested group in a large sum": {"{{d6, d8}kh + d10}kh + 20d6", "max(d6, d8, d10) + 20d6"},
	"a pool whose size is computed": {
		"let @a = 3d6, @b = 3d6, @c = 3d6, @p = (@a + @b + @c)d6 in count(@p >= 5) - count(@p = 1) + highest(@p)",
		"let @n = 9d6, @p = (@n)d6 in count(@p >= 5) - count(@p = 1) + highest(@p)",
	},
	"pairs from the lowest": {
		"let @a = 12d10, @b = 12d10 in sum(for @i in 1..12: if lowest(@a, @i) > lowest(@b, @i) then 1)",
		"let @a = 12d10, @b = 12d10 in sum(for @i in 1..12: if highest(@a, @i) > highest(@b, @i) then 1)",
	},
	"pairs that are too many for a tandem": {
		"let @a = 6d{4d6dl1}, @b = 6d{4d6dl1} in min(for @i in 1..6: highest(@a, @i) - highest(@b, @i)) vs 0",
		"let @a = 6d{4d6dl1}, @b = 6d{4d6dl1} in min(for @i in 1..6: highest(@a, @i + 0) - highest(@b, @i + 0))",
	},
	"pairs that are too many to write out": {
		"let @a = 12d10, @b = 12d10 in sum(for @i in 1..12: if highest(@a, @i) > max(highest(@b, @i), 7) then 1)",
		"let @a = 12d10min7, @b = 12d10min7 in sum(for @i in 1..12: if highest(@a, @i) > highest(@b, @i) then 1)",
	},
	"large opposed sums": {"100d100 vs 100d100 then 1", "{100d100 - 100d100}>=0"},
}

func TestPoolsOfAnyKindAreExact(t *testing.T) {
	t.Parallel()
	for notation, mean := range map[string]float64{
		"{12d{3d6}}kh6":           76.44155386756795,
		"highest(24d{4d6dl1}, 8)": 13.798770886428434,
		"52d52u":                  1378,
		"natural({d20, d4}s)":     2.375,
		"natural({d20!, d4}sd)":   11.177631578947368,
	} {
		assert.InEpsilon(t, mean, exact(t, notation).Mean, 1e-9, notation)
	}
}

func TestLargeMechanicsAreExact(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	for name, ways := range games {
		one, other := chances(exact(t, ways[0]).Totals), chances(exact(t, ways[1]).Totals)
		for total, chance := range other {
			assert.InDelta(t, chance, one[total], 1e-12, "%s = %v", name, total)
		}
	}
}

func TestAFailureInADefinitionIsPlacedAtItsName(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"1 + @f", "let @a = d2 in @a + @f", "count(d2 + @f)"} {
		failure, placed := errors.AsType[*engine.Error](exact(t, line, "@f = d6/(d2-1)").Cause)
		require.True(t, placed, line)
		assert.Equal(t, "@f", failure.In(line))
		assert.EqualError(t, failure, "division by zero")
	}
}

func TestResultDiceThatOverflowFail(t *testing.T) {
	t.Parallel()
	odds := of(t, "2d{10^308, 1+1}")
	assert.InDelta(t, 0.25, odds.Failure, 1e-12)
	assert.EqualError(t, odds.Cause, "the result is too large for a number")
}

func TestValuesPastWholeNumbersAreNoted(t *testing.T) {
	t.Parallel()
	for notation, inexact := range map[string]bool{"2^(d6+50) % 10": true, "2^(d6+40)": false, "3d9007199254740991": true} {
		assert.Equal(t, inexact, of(t, notation).Inexact, notation)
	}
}

func TestFigures(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []Total{{3, 1}}, of(t, "3d6>=1").Totals)
	assert.InDelta(t, 4.2, of(t, "1d6!").Mean, 1e-12)
	assert.InDelta(t, 13.825, of(t, "2d20kh1").Mean, 1e-12)
	assert.InDelta(t, 0.55, of(t, "1d20+5").Chance(syntax.Compare{Comparison: syntax.AtLeast, Value: 15}), 1e-12)
	assert.InDelta(t, 10, of(t, "d20").Percentile(0.5), 0)
	assert.InEpsilon(t, 1e-200, of(t, "100d100").Totals[0].P, 1e-12, "the tails are as accurate as the middle")
	assert.InEpsilon(t, 1e-198, of(t, "100d100").Totals[9899].P, 1e-12)
}

func TestAMeanThatRestsOnEndlessExplosionsSaysSo(t *testing.T) {
	t.Parallel()
	for notation, heavy := range map[string]bool{"2^d6!": true, "1.3^d6!": true, "(d6!)^3": false, "20d6!": false} {
		assert.Equal(t, heavy, of(t, notation).HeavyTailed, notation)
	}
}

func TestARollThatCanFail(t *testing.T) {
	t.Parallel()
	odds := of(t, "1d6/1dF")
	assert.InDelta(t, 1.0/3, odds.Failure, 1e-12)
	require.ErrorContains(t, odds.Cause, "division by zero")

	_, err := Of(t.Context(), dicetest.Parse(t, "1d6/0"))
	assert.ErrorContains(t, err, "division by zero")
}

func TestAnEstimateSaysSo(t *testing.T) {
	t.Parallel()
	odds := of(t, "3d9007199254740991")
	assert.False(t, odds.Exact())
	assert.InDelta(t, 1.5*(1<<53), odds.Mean, 3*odds.MeanMargin())
	assert.InDelta(t, 1, odds.mass(), 1e-9)
}

func TestASmallRollIsEstimatedWithNoTimeLeft(t *testing.T) {
	t.Parallel()
	noTime := sampling{rolls: 2000}
	odds, err := noTime.sample(t.Context(), dicetest.Parse(t, "3d6"))
	require.NoError(t, err)
	assert.EqualValues(t, minSamples, odds.Samples)

	_, err = noTime.sample(t.Context(), dicetest.Parse(t, "40d6!>0"))
	assert.ErrorIs(t, err, errTooLarge)
}

// monsters are the rolls that must end in an answer, an estimate or a refusal.
var monsters = []string{
	"999d9007199254740991", "999d999kh500", "999d6!>0", "99d100!uo", "d100^d100^d100", "10d20uo", "{999d1dl1+d300+d300}k3", "(1+998*floor(d4/4))d6u",
	"let @p = 99d100 in sets(@p + d6, 2)", "let @a = d9999, @b = d9999, @c = d9999 in @a*@b + @b*@c + @c*@a", "let @p = 999d100 in @p + count(@p = 1)",
}

func TestMonsters(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("each uses its whole budget")
	}
	for _, notation := range monsters {
		odds, err := untimed.of(t.Context(), dicetest.Parse(t, notation))
		if notation == "999d6!>0" || strings.HasSuffix(notation, "d6u") {
			require.ErrorIs(t, err, errTooLarge)
			continue
		}
		require.NoError(t, err, notation)
		assert.False(t, math.IsInf(odds.StdDev, 0) || math.IsNaN(odds.StdDev), notation)
	}
}

func TestCancelling(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, notation := range monsters {
		_, err := Of(ctx, dicetest.Parse(t, notation))
		assert.ErrorIs(t, err, context.Canceled, notation)
	}
}

func BenchmarkMonsters(b *testing.B) {
	for _, notation := range monsters {
		b.Run(notation, func(b *testing.B) {
			for b.Loop() {
				_, _ = Of(b.Context(), dicetest.Parse(b, notation))
			}
		})
	}
}

func BenchmarkLargeMechanics(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(games)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				exact(b, games[name][0])
			}
		})
	}
}
