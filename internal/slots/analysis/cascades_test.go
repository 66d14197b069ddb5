package analysis

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/random"
	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/slots/slotstest"
)

func load(t *testing.T, file string) *slots.Game {
	t.Helper()
	game, err := gamefile.NewSource(file).Load()
	require.NoError(t, err)
	return game
}

func TestTheCascadeTablesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := drawUncarried(t)
		sheet := SheetOf(game)
		for _, table := range sheet.Cascades {
			all, ladder := outcomes(slotstest.Outcomes(game, table.Kind)), game.LadderIn(table.Kind)
			perSpin, inRound := all.mean(func(o slotstest.Outcome) float64 { return game.InBets(o.Win) }), sheet.BaseRTP
			if table.Kind == slots.Free {
				inRound = sheet.FreeRTP
			}
			require.Zero(t, all.chance(func(o slotstest.Outcome) bool { return len(o.Grids)-1 > len(table.Cascades) }))
			for number, cascade := range table.Cascades {
				require.Equal(t, slotstest.Rung(ladder, number), cascade.Multiplier)
				near(t, all.chance(func(o slotstest.Outcome) bool { return len(o.Grids)-1 > number }), cascade.Chance, "reached")
				own := all.mean(func(o slotstest.Outcome) float64 { return waysWin(game, o, number) * float64(cascade.Multiplier) })
				near(t, own*inRound, cascade.RTP*perSpin, "a cascade's share of the return")
			}
		}
	})
}

// waysWin returns that of one grid of a spin, in bets at ×1.
func waysWin(game *slots.Game, spin slotstest.Outcome, grid int) (bets float64) {
	for id := 0; grid < len(spin.Ways) && id < len(game.Symbols); id++ {
		bets += game.InBets(spin.Ways[grid][id].Win)
	}
	return bets
}

// carriedReturn follows every feature spin by spin, with the rung that it has come to.
func carriedReturn(game *slots.Game) (rtp float64) {
	type standing struct{ rung, left int }
	going := map[standing]float64{} // by chance times multiplier
	for _, paid := range slotstest.Outcomes(game, slots.Paid) {
		if rtp += paid.Chance * game.InBets(paid.Win); paid.Awarded > 0 {
			going[standing{0, paid.Awarded}] += paid.Chance * float64(game.FreeSpins.Multiplier(paid.Symbols[game.FreeSpins.Scatter].Length))
		}
	}
	var scatters float64
	var ways [slots.MaxCascades]float64
	moves := map[standing]float64{}
	for _, free := range slotstest.Outcomes(game, slots.Free) {
		moves[standing{len(free.Grids) - 1, free.Awarded - 1}] += free.Chance
		for id, symbol := range game.Symbols {
			if symbol.Scatter {
				scatters += free.Chance * game.InBets(free.Symbols[id].Win)
			}
		}
		for grid := range free.Ways {
			ways[grid] += free.Chance * waysWin(game, free, grid)
		}
	}
	for len(going) > 0 {
		next := map[standing]float64{}
		for before, weight := range going {
			rtp += weight * scatters
			for grid, win := range ways {
				rtp += weight * win * float64(slotstest.Rung(game.FreeSpins.Ladder, before.rung+grid))
			}
			for move, chance := range moves {
				next[standing{before.rung + move.rung, before.left + move.left}] += weight * chance
			}
		}
		maps.DeleteFunc(next, func(after standing, weight float64) bool { return after.left == 0 || weight < 1e-17 })
		going = next
	}
	return rtp
}

func TestTheReturnOfALadderThatCarriesAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := rapid.Custom(slotstest.DrawGame).Filter(func(game *slots.Game) bool { return game.FreeSpins != nil }).Draw(t, "game")
		multipliers := rapid.SliceOfN(rapid.IntRange(1, 5), 1, 4).Draw(t, "multipliers")
		game.FreeSpins.Ladder = &slots.Ladder{Multipliers: multipliers, Step: rapid.IntRange(0, 2).Draw(t, "step"), Carry: true}
		if slotstest.MeanRetrigger(game) > 0.4 {
			game.FreeSpins.Retrigger = nil // playing them out would take too long
		}
		headline, ok := QuickHeadlineOf(game)
		require.True(t, ok)
		near(t, carriedReturn(game), headline.RTP, "return")
	})
}

func TestGamesWithHeightsAndCascades(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	for file, want := range map[string]Sheet{
		"endless.toml":        {Return: Return{RTP: 0.47694444444444445, StdDev: 1.237061650758675}, HitRate: 0.4537037037037037, MaxWin: 530 * slots.Coin},
		"crown-cascades.toml": {Return: Return{RTP: 1.4207725523437509, StdDev: 7.4438781302117185}, HitRate: 0.307015625, MaxWin: 50_210 * slots.Coin},
	} {
		sheet := SheetOf(load(t, filepath.Join("testdata", file)))
		assert.InEpsilon(t, want.RTP, sheet.RTP, 1e-9, file)
		assert.InEpsilon(t, want.HitRate, sheet.HitRate, 1e-9, file)
		assert.InEpsilon(t, want.StdDev, sheet.StdDev, 1e-9, file)
		assert.Equal(t, want.MaxWin, sheet.MaxWin, file)
	}
	headline, _ := QuickHeadlineOf(load(t, "testdata/6-heights-cascades.toml"))
	assert.InEpsilon(t, 0.020243994421503694, headline.RTP, 1e-9)
}

func methods(game *slots.Game, sheet Sheet) map[string]Method {
	byKey := map[string]Method{}
	for _, figure := range Figures(game, sheet, new(RoundsOf(sheet))) {
		byKey[figure.Key] = cmp.Or(figure.Method, Exact)
	}
	return byKey
}

func TestCascadesPastTheirBudgetAreEstimatedWithinTheirRanges(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	game := gamefile.BuiltInNamed("windfall")
	exact := SheetOf(game)
	require.NotContains(t, slices.Collect(maps.Values(methods(game, exact))), Estimate)

	sheet := newRoundModel(game, budget{longestTransform, fullBudget.means, 0, 100_000}).sheet()
	assert.InDelta(t, exact.RTP, sheet.RTP, 1e-12)
	assert.Zero(t, sheet.Margin)
	assert.InDelta(t, exact.StdDev, sheet.StdDev, 2*sheet.DeviationMargin)
	assert.Subset(t, methods(game, sheet), map[string]Method{"rtp": Exact, "trigger_chance": Exact, "hit_rate": Exact, "stddev": Estimate, "max_win": AtLeast})

	sheet = newRoundModel(game, budget{longestTransform, 0, 0, 100_000}).sheet()
	assert.InDelta(t, exact.RTP, sheet.RTP, sheet.Margin)
	assert.InDelta(t, exact.TriggerChance, sheet.TriggerChance, 2*random.ChanceMargin(exact.TriggerChance, sheet.Samples))
	assert.InDelta(t, exact.Cascades[0].Cascades[1].Chance, sheet.Cascades[0].Cascades[1].Chance, 0.005)
	assert.Subset(t, methods(game, sheet), map[string]Method{"rtp": Estimate, "rtp_low": Estimate, "ways_rtp": Estimate, "wild_rtp": Estimate, "trigger_chance": Estimate, "hit_rate": Exact})
}

func TestACapOnALadderThatCarriesIsEstimated(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	game := gamefile.BuiltInNamed("windfall")
	game.Cap, game.FreeSpins.Ladder = 30, &slots.Ladder{Multipliers: []int{1}, Step: 2, Carry: true}
	sheet := newRoundModel(game, quickBudget).sheet()
	rounds := RoundsOf(sheet)
	require.False(t, rounds.ReturnExact)
	run := Simulate(t.Context(), game, 1, 300_000, func(int64) {})
	assert.InDelta(t, run.RTP(), rounds.RTP, rounds.RTPRange[1]-rounds.RTPRange[0]+random.Margin(run.StdDev(), run.Rounds))
	assert.InEpsilon(t, run.StdDev(), rounds.StdDev, 0.05)
	assert.Less(t, rounds.RTPRange[1], sheet.RTP)
}

func TestAFeatureTooRareToSampleWidensTheRanges(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, `
rows = 1
bet = 1
cap = 1000
reels = [{ s = 1, a = 199 }, { s = 1, a = 199 }, { s = 1, a = 199 }]
symbol = [{ name = "s", scatter = true }, { name = "a", pays.3 = 0.5 }]
free_spins = { spins.3 = 100, multiplier = 1000, cascades = { step = 1, carry = true } }`)
	sheet := newRoundModel(game, quickBudget).sheet()
	assert.GreaterOrEqual(t, sheet.StdDev, 0.99*sheet.Feature.MeanWin*math.Sqrt(sheet.TriggerChance))
	truth, rounds := sheet.BaseRTP+1000*sheet.TriggerChance, RoundsOf(sheet) // every feature reaches the cap
	assert.InDelta(t, truth, rounds.RTP, 1e-6)
	assert.IsIncreasing(t, []float64{rounds.RTPRange[0], truth, rounds.RTPRange[1]})
}

func TestSpinsThatCascadeForEverAreWarnedOfAndSampledLess(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, `
rows = 1
bet = 100
cascades = {}
reels = [["a"], ["a"]]
symbol = [{ name = "a", pays.2 = 1 }]`)
	assert.Equal(t, []string{"some spins would cascade for ever, and are stopped after 50 wins"}, Warnings(game, 0.5))
	assert.InEpsilon(t, EstimateSpins/51, affordable(game, EstimateSpins), 0.03)
}
