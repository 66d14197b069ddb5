package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/syntax"
)

func add(tally *Tally, shape syntax.Shape, faces ...float64) {
	for _, face := range faces {
		tally.AddDice(shape, 1, face, []float64{face})
	}
}

func reportOf(shape syntax.Shape, faces ...float64) Report {
	var tally Tally
	add(&tally, shape, faces...)
	return tally.Report()
}

func TestSmallSamplesHaveExactChances(t *testing.T) {
	t.Parallel()
	report := reportOf(syntax.Numbered(6), 1, 2)
	die := report.Dice[0]
	assert.InDelta(t, 1.5, die.Mean, 0)
	assert.InDelta(t, 3.5, die.Expected, 0)
	assert.InDelta(t, 3.0/36, die.AsLow, 1e-12)
	assert.InDelta(t, 35.0/36, die.AsHigh, 1e-12)
	assert.False(t, die.FacesAreJudged())
	assert.EqualValues(t, 30, die.NeededForFaces)
	strangest, _ := report.Strangest()
	assert.Nil(t, strangest, "two dice show nothing")
}

func TestAFaceOnSeveralSidesIsExpectedMoreOften(t *testing.T) {
	t.Parallel()
	die := reportOf(syntax.FateBlanks, 0, 0, 0, 1, 1, 1).Dice[0]
	assert.Equal(t, []Face{{-1, 0, 1}, {0, 3, 4}, {1, 3, 1}}, die.Faces)
	assert.Zero(t, die.Expected)
}

func TestTheBellCurveAgreesWithTheExactSum(t *testing.T) {
	t.Parallel()
	tally := dieTally{shape: syntax.Numbered(20), count: 50, sum: 450}
	exactLow, exactHigh := tally.exactTails()
	low, high := tally.normalTails(moments(tally.shape))
	assert.InDelta(t, exactLow, low, 2e-4)
	assert.InDelta(t, exactHigh, high, 2e-4)
}

func TestUnevenFacesAreNoticedWhateverTheirMean(t *testing.T) {
	t.Parallel()
	// With 2 degrees of freedom, the chance of a chi-squared of 15 is e^-7.5.
	report := reportOf(syntax.Numbered(3), slices.Repeat([]float64{1, 3}, 15)...)
	assert.InDelta(t, 1, report.Dice[0].AsFar(), 0)
	assert.InEpsilon(t, 0.000553084, report.Dice[0].AsUneven, 1e-5)
	_, chance := report.Strangest()
	assert.InEpsilon(t, 0.00110586, chance, 1e-5)
}

func TestFairDiceAreSeldomAccused(t *testing.T) {
	t.Parallel()
	const evenings = 1000
	random := rand.New(rand.NewPCG(1, 2))
	accused := 0
	for range evenings {
		var tally Tally
		for _, sides := range []int64{4, 6, 8, 20} {
			for range 60 {
				add(&tally, syntax.Numbered(sides), float64(1+random.Int64N(sides)))
			}
		}
		if _, chance := tally.Report().Strangest(); chance < 0.05 {
			accused++
		}
	}
	assert.InDelta(t, 0.04, float64(accused)/evenings, 0.02)
}

func TestSpins(t *testing.T) {
	t.Parallel()
	var tally Tally
	game := Game{Name: "mine", Bet: 10 * slots.Coin, Known: true, Exact: analysis.Return{RTP: 0.95, StdDev: 5}}
	tally.AddSpins(Game{Name: "other", Bet: slots.Coin}, 1, 0)
	tally.AddSpins(game, 4000, 50_000)
	tally.AddSpins(game, 6000, 40_000)
	games := tally.Report().Games
	require.Len(t, games, 2)
	assert.InDelta(t, 0.9, games[0].Return(), 1e-12)
	low, high := games[0].LikelyRange()
	assert.InDelta(t, 0.852, low, 1e-4)
	assert.InDelta(t, 1.048, high, 1e-4)
	assert.False(t, games[0].IsRough())
}

func TestSpinsOfOneGameStayTogetherIfItsReturnDiffersByRounding(t *testing.T) {
	t.Parallel()
	var tally Tally
	for _, rtp := range []float64{0.96, math.Nextafter(0.96, 1), 0.92} {
		tally.AddSpins(NewGame("Mine", slots.Coin, &analysis.Return{RTP: rtp, StdDev: 4}), 1, 0)
	}
	games := tally.Report().Games
	require.Len(t, games, 2)
	assert.Equal(t, int64(2), games[0].Count)
}
