package analysis

import (
	"maps"
	"math"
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

// standing is a round in play.
type standing struct {
	won              slots.Coins
	left, multiplier int
}

// playEveryRound follows all rounds spin by spin, as a player would, until next to
// none is still going. It returns the chance of each win.
func playEveryRound(game *slots.Game) map[slots.Coins]float64 {
	wins := map[slots.Coins]float64{}
	spins, free := distinctSpins(game, slots.Paid), random.Weighted[bruteSpin]{}
	if game.FreeSpins != nil {
		free = distinctSpins(game, slots.Free)
	}
	for going := (map[standing]float64{{left: 1, multiplier: 1}: 1}); len(going) > 0; spins = free {
		next := map[standing]float64{}
		for before, chance := range going {
			for i, spin := range spins.Items {
				win := slots.Coins(math.Round(spin.win*float64(game.Bet))) * slots.Coins(before.multiplier)
				after := standing{min(before.won+win, game.MostWin()), before.left - 1 + int(spin.awarded), before.multiplier * int(spin.multiplier)}
				if after.left == 0 || after.won == game.MostWin() {
					wins[after.won] += chance * spins.Chances[i]
				} else {
					next[after] += chance * spins.Chances[i]
				}
			}
		}
		maps.DeleteFunc(next, func(_ standing, chance float64) bool { return chance < 1e-16 })
		going = next
	}
	return wins
}

func requireRounds(t require.TestingT, game *slots.Game, rounds Rounds) {
	var mean, square, base float64
	chances := make([]float64, len(bandStarts))
	wins := playEveryRound(game)
	for win, chance := range wins {
		bets := game.InBets(win)
		mean += chance * bets
		square += chance * bets * bets
		chances[slices.IndexFunc(rounds.Whole.Bands, func(band Band) bool { return bets == 0 || band.From <= bets && bets < band.To })] += chance
	}
	for _, spin := range slotstest.Outcomes(game, slots.Paid) {
		base += spin.Chance * game.InBets(min(spin.Win, game.MostWin()))
	}
	require.True(t, rounds.ReturnExact && rounds.Whole.Exact())
	near(t, mean, rounds.RTP, "return")
	near(t, square, rounds.StdDev*rounds.StdDev+rounds.RTP*rounds.RTP, "mean square")
	near(t, base, rounds.BaseRTP, "from paid spins")
	near(t, mean-base, rounds.FreeRTP, "from free spins")
	near(t, 1-wins[0], rounds.HitRate, "hit rate")
	near(t, wins[game.MostWin()], rounds.CapChance, "chance of the cap")
	for i, band := range rounds.Whole.Bands {
		require.GreaterOrEqual(t, band.Chance, 0.0)
		near(t, chances[i], band.Chance, "band")
		mean -= band.RTP
	}
	require.InDelta(t, 0, mean, 1e-8, "the bands' returns add up")
}

func TestCappedRoundsAgreeWithPlayingEveryOne(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := drawUncarried(t)
		game.Cap = rapid.Int64Range(1, 12).Draw(t, "cap")
		if slotstest.MeanRetrigger(game) > 0.5 {
			game.FreeSpins.Retrigger = nil // playing them out would take too long
		}
		rounds := RoundsOf(SheetOf(game))
		requireRounds(t, game, rounds)
		if !game.HasCascades() { // with them, it may be past its small budget
			require.Equal(t, rounds.Return, returnOf(t, game))
		}
		headline := headlineOf(t, game)
		require.Equal(t, rounds.Return, headline.Return)
	})
}

func TestRoundsAboveTheTopBand(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	for _, bets := range []int64{0, 999, 1000, 1001, 2400, 100_000, 1e12} {
		game := slotstest.Game(t, `
rows = 1
bet = 1
reels = [["s", "a", "b"], ["s", "a", "a", "b"]]
symbol = [{ name = "s", scatter = true }, { name = "a", pays.2 = 100 }, { name = "b", pays.2 = 300 }]
free_spins = { spins.2 = 3, retrigger.2 = 1, multiplier = 2 }`)
		game.Cap = bets
		requireRounds(t, game, RoundsOf(SheetOf(game)))
	}
}

func TestRoundsOfVeryFinePaysAreEstimated(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it takes a few seconds")
	}
	for bets, margin := range map[int64]float64{20: 0.01, 900: 1e-3} {
		game := gamefile.BuiltIns()[1]
		game.Cap = bets
		exact := RoundsOf(SheetOf(game))
		game.Symbols[0].Pays[3]++ // by a millionth of a coin
		rounds := RoundsOf(SheetOf(game))
		assert.False(t, rounds.Whole.Exact())
		assert.False(t, rounds.ReturnExact)
		assert.InDelta(t, exact.RTP, rounds.RTP, margin)
		assert.True(t, slices.IsSorted([]float64{rounds.RTPRange[0], exact.RTP, rounds.RTPRange[1], SheetOf(game).RTP}), "%v", rounds.RTPRange)
		assert.InEpsilon(t, exact.StdDev, rounds.StdDev, 0.05)
		assert.InDelta(t, exact.HitRate, rounds.HitRate, 0.002)
		assert.InDelta(t, exact.CapChance, rounds.CapChance, 0.001)
		assert.True(t, returnOf(t, game).BeforeCap)
	}
}

// rareFeature has pays too fine for the transform, and a feature that is rare and large.
func rareFeature(t *testing.T, retrigger string, bets int64) *slots.Game {
	t.Helper()
	game := slotstest.Game(t, `
rows = 1
bet = 1
reels = [{ s = 1, a = 30, b = 1 }, { s = 1, a = 30, b = 1 }]
symbol = [{ name = "s", scatter = true }, { name = "a", pays.2 = 0.100001 }, { name = "b", pays.2 = 100 }]
free_spins = { spins.2 = 5, multiplier = 20`+retrigger+` }`)
	game.Cap = bets
	return game
}

func TestAnEstimatedCapOnlyTakesAway(t *testing.T) {
	t.Parallel()
	for _, bets := range []int64{50, 1000, 1990, 3000, 10_000} {
		game := rareFeature(t, "", bets)
		sheet := SheetOf(game)
		rounds := RoundsOf(sheet)
		require.False(t, rounds.ReturnExact, bets)
		var exact float64
		for win, chance := range playEveryRound(game) {
			exact += chance * game.InBets(win)
		}
		low, high := rounds.RTPRange[0], rounds.RTPRange[1]
		assert.True(t, low < high && slices.IsSorted([]float64{low, rounds.RTP, high, sheet.RTP}), "cap %d: %v", bets, rounds)
		assert.InDelta(t, exact, (low+high)/2, high-low, bets)
		assert.LessOrEqual(t, rounds.BaseRTP, sheet.BaseRTP, bets)
		assert.LessOrEqual(t, rounds.StdDev, sheet.StdDev, bets)
	}
}

func TestACapOutOfReachLeavesTheFiguresExact(t *testing.T) {
	t.Parallel()
	for retrigger, bets := range map[string]int64{"": 10_101, ", retrigger.2 = 1": 1_000_000} {
		game := rareFeature(t, retrigger, bets)
		sheet := SheetOf(game)
		rounds, uncapped := RoundsOf(sheet), Return{RTP: sheet.RTP, StdDev: sheet.StdDev}
		assert.False(t, rounds.Whole.Exact())
		assert.True(t, rounds.ReturnExact)
		assert.Equal(t, uncapped, rounds.Return)
		assert.Zero(t, rounds.CapChance)
		assert.Equal(t, uncapped, returnOf(t, game))
		assert.Equal(t, uncapped, headlineOf(t, game).Return)
	}
	assert.False(t, newRoundModel(rareFeature(t, "", 10_100), fullBudget).neverReachesCap(), "five of the largest free spins and the largest paid one")
}

func TestALongFeatureIsSolved(t *testing.T) {
	t.Parallel()
	// A free spin adds 0.99 spins on average.
	game := slotstest.Game(t, `
rows = 1
bet = 1
cap = 1
reels = [["s"], { s = 99, a = 1 }]
symbol = [{ name = "s", scatter = true, pays.2 = 0.5 }, { name = "a" }]
free_spins = { spins.1 = 1, retrigger.2 = 1 }`)
	rounds := RoundsOf(SheetOf(game))
	assert.InDelta(t, 0.01*0.99*0.99, rounds.CapChance, 1e-12)
	assert.InDelta(t, 1-0.01*0.01, rounds.HitRate, 1e-12)
}
