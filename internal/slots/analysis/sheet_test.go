package analysis

import (
	"cmp"
	"context"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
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

type outcomes []slotstest.Outcome

func (all outcomes) mean(figure func(slotstest.Outcome) float64) (mean float64) {
	for _, outcome := range all {
		mean += outcome.Chance * figure(outcome)
	}
	return mean
}

func (all outcomes) chance(applies func(slotstest.Outcome) bool) (chance float64) {
	for _, outcome := range all {
		if applies(outcome) {
			chance += outcome.Chance
		}
	}
	return chance
}

// bruteRound is the figures of a round, found from every outcome of its spins.
type bruteRound struct{ mean, square, freeSpins float64 }

// bruteForce follows retriggers ever deeper, where the sheet solves an equation.
func bruteForce(game *slots.Game) bruteRound {
	var free bruteRound // one free spin, and all that it leads to
	if game.FreeSpins != nil {
		spins := distinctSpins(game, slots.Free)
		for range 400 {
			free = followedBy(spins, free)
		}
	}
	return followedBy(distinctSpins(game, slots.Paid), free)
}

type bruteSpin struct{ win, awarded, multiplier float64 }

func distinctSpins(game *slots.Game, kind slots.Kind) (spins random.Weighted[bruteSpin]) {
	for _, outcome := range slotstest.Outcomes(game, kind) {
		spin := bruteSpin{game.InBets(outcome.Win), float64(outcome.Awarded), 1}
		if kind == slots.Paid && outcome.Awarded > 0 {
			spin.multiplier = float64(game.FreeSpins.Multiplier(outcome.Symbols[game.FreeSpins.Scatter].Length))
		}
		spins.Add(spin, outcome.Chance)
	}
	return spins
}

func followedBy(spins random.Weighted[bruteSpin], free bruteRound) (round bruteRound) {
	for i, spin := range spins.Items {
		mean := spin.win + spin.multiplier*spin.awarded*free.mean
		variance := spin.multiplier * spin.multiplier * spin.awarded * (free.square - free.mean*free.mean)
		round.mean += spins.Chances[i] * mean
		round.square += spins.Chances[i] * (variance + mean*mean)
		round.freeSpins += spins.Chances[i] * spin.awarded * (1 + free.freeSpins)
	}
	return round
}

func returnOf(t require.TestingT, game *slots.Game) Return {
	found, ok := ReturnOf(game)
	require.True(t, ok)
	return found
}

func headlineOf(t require.TestingT, game *slots.Game) Headline {
	headline, ok := HeadlineOf(game)
	require.True(t, ok)
	return headline
}

func near(t require.TestingT, want, got float64, what string) {
	require.InDelta(t, want, got, 1e-9*max(math.Abs(want), 1), what)
}

// drawUncarried makes a game whose spins are independent of each other.
func drawUncarried(t *rapid.T) *slots.Game {
	game := slotstest.DrawGame(t)
	if game.Carries() {
		game.FreeSpins.Ladder.Carry = false
	}
	return game
}

func TestTheRoundsFiguresAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := drawUncarried(t)
		sheet := SheetOf(game)
		round := bruteForce(game)
		paid := outcomes(slotstest.Outcomes(game, slots.Paid))
		base := paid.mean(func(o slotstest.Outcome) float64 { return game.InBets(o.Win) })
		trigger := paid.chance(func(o slotstest.Outcome) bool { return o.Awarded > 0 })
		near(t, round.mean, sheet.RTP, "return")
		near(t, round.square, sheet.StdDev*sheet.StdDev+sheet.RTP*sheet.RTP, "mean square")
		near(t, base, sheet.BaseRTP, "from paid spins")
		near(t, round.mean, base+sheet.FreeRTP, "from free spins")
		near(t, trigger, sheet.TriggerChance, "trigger")
		near(t, round.freeSpins, trigger*sheet.SpinsPerFeature, "spins per feature")
		near(t, bruteForce(withoutWilds(game)).mean, sheet.RTP-sheet.WildRTP, "without wilds")
		if game.FreeSpins == nil {
			require.Nil(t, sheet.Feature)
			return
		}
		near(t, round.mean-base, trigger*sheet.Feature.MeanWin, "mean win of a feature")
		free := outcomes(slotstest.Outcomes(game, slots.Free))
		near(t, free.chance(func(o slotstest.Outcome) bool { return o.Win > 0 }), sheet.Feature.HitRate, "hit rate of a free spin")
		perSpin := free.mean(func(o slotstest.Outcome) float64 { return game.InBets(o.Win) })
		for _, share := range sheet.Feature.Returns {
			own := free.mean(func(o slotstest.Outcome) float64 { return game.InBets(o.Symbols[share.Symbol].Win) })
			near(t, own*sheet.FreeRTP, share.RTP*perSpin, "a symbol's share of the free spins")
		}
	})
}

func TestThePaidSpinsFiguresAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := slotstest.DrawGame(t)
		game.FreeSpins = nil // they would only take time
		sheet := SheetOf(game)
		paid := outcomes(slotstest.Outcomes(game, slots.Paid))
		require.True(t, sheet.HitRateExact && sheet.MaxWinExact)
		near(t, paid.chance(func(o slotstest.Outcome) bool { return o.Win > 0 }), sheet.HitRate, "hit rate")
		require.Equal(t, slices.MaxFunc(paid, func(a, b slotstest.Outcome) int { return cmp.Compare(a.Win, b.Win) }).Win, sheet.MaxWin)

		byScatter := map[bool]float64{}
		for _, share := range sheet.Returns {
			chances := make([]float64, len(share.Chances))
			returns := make([]float64, len(share.ByLength))
			for _, outcome := range paid {
				scored := outcome.Symbols[share.Symbol]
				chances[scored.Length] += outcome.Chance
				if game.Symbols[share.Symbol].Scatter {
					returns[scored.Length] += outcome.Chance * game.InBets(scored.Win)
				}
				for grid, ways := range outcome.Ways {
					won := ways[share.Symbol].Win * slots.Coins(slotstest.Rung(game.Ladder, grid))
					returns[ways[share.Symbol].Length] += outcome.Chance * game.InBets(won)
				}
			}
			for length := range chances {
				near(t, chances[length], share.Chances[length], "chance of a combination")
				near(t, returns[length], share.ByLength[length], "return of a combination")
				byScatter[game.Symbols[share.Symbol].Scatter] += returns[length]
			}
		}
		near(t, byScatter[false], sheet.WaysRTP, "ways")
		near(t, byScatter[true], sheet.ScatterRTP, "scatters")

		distribution := RoundsOf(sheet).Paid
		require.True(t, distribution.Exact())
		for _, band := range distribution.Bands {
			near(t, paid.chance(func(o slotstest.Outcome) bool {
				bets := game.InBets(o.Win)
				return bets == 0 && band.To == 0 || bets > 0 && band.From <= bets && bets < band.To
			}), band.Chance, "band")
		}
	})
}

func TestTheScatterTablesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := slotstest.DrawGame(t)
		tables := newRoundModel(game, fullBudget).scatterTables()
		require.Len(t, tables, 2*len(game.Kinds()))
		for _, table := range tables {
			all := outcomes(slotstest.Outcomes(game, table.Kind))
			var total float64
			for showing, count := range table.Counts {
				shows := func(o slotstest.Outcome) bool { return o.Symbols[table.Symbol].Length == showing }
				awards := func(o slotstest.Outcome) bool {
					return shows(o) && o.Awarded > 0 && table.Symbol == game.FreeSpins.Scatter
				}
				near(t, all.chance(shows), count.Chance, "showing")
				near(t, all.chance(awards), count.AwardChance, "awarding")
				total += count.Chance
			}
			near(t, 1, total, "in all")
		}
	})
}

func TestTheSimulatorPlaysAsTheGameDoes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		const rounds = 30
		game := slotstest.DrawGame(t)
		game.Cap = 0
		stream := random.Seed(1).Reels()
		var want Simulation
		for range rounds {
			round := game.Play(stream)
			want.Rounds++
			want.Features += int64(min(round.FreeSpins, 1))
			want.FreeSpins += int64(round.FreeSpins)
			want.MaxWin = max(want.MaxWin, round.Paid.Win)
			want.MaxRoundWin = max(want.MaxRoundWin, round.Win)
			want.paid.add(game.InBets(round.Paid.Win), 1)
			want.whole.add(game.InBets(round.Win), 1)
			want.freeWon += game.InBets(round.FreeWin())
			bets := game.InBets(round.Win)
			want.squares += float64(bets * bets)
			want.fourths += float64(bets * bets * bets * bets)
		}
		require.Equal(t, want, newSimulator(game).run(random.Seed(1).Reels(), rounds))
	})
}

func TestPlayedRoundsAgreeWithTheSheet(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		const margins = 2.5 // of 95% each, so that hundreds of games can all pass
		game := drawUncarried(t)
		game.Cap = min(game.Cap, 40)
		sheet := SheetOf(game)
		sheet.Return = headlineOf(t, game).Return
		rounds := int64(10_000)
		if game.HasCascades() {
			rounds = 500 // many run to their limit
		}
		run := Simulate(context.Background(), game, 1, rounds, func(int64) {})
		require.InDelta(t, sheet.RTP, run.RTP(), margins*random.Margin(sheet.StdDev, run.Rounds)+1e-6*sheet.RTP)
		require.InDelta(t, sheet.TriggerChance, run.TriggerChance(), margins*random.ChanceMargin(sheet.TriggerChance, run.Rounds))
		require.InDelta(t, sheet.HitRate, run.HitRate(), margins*random.ChanceMargin(sheet.HitRate, run.Rounds))
	})
}

func TestWildsCanLowerTheReturn(t *testing.T) {
	t.Parallel()
	sheet := SheetOf(slotstest.Game(t, `
rows = 1
bet = 1
reels = [["A"], ["A"], ["wild"]]
symbol = [{ name = "A", pays = { 2 = 10, 3 = 1 } }, { name = "wild", wild = true }]`))
	assert.Equal(t, Return{RTP: 1}, sheet.Return)
	assert.InDelta(t, -9, sheet.WildRTP, 0)
}

func TestAWildThatChangesNoWinIsOwedNothing(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := drawUncarried(t)
		wild, _ := game.Wild()
		game.Symbols[wild].Pays = nil
		game.Symbols[wild].Except = []slots.SymbolID{0, 1, 2}
		require.Zero(t, SheetOf(game).WildRTP)
	})
}

func TestRoundsThatReachTheLimit(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, `
rows = 1
bet = 1
reels = [["s"], ["s", "a"]]
symbol = [{ name = "s", scatter = true }, { name = "a" }]
free_spins = { spins = { 1 = 9000, 2 = 9000 }, retrigger = { 2 = 1 } }`)
	run := Simulate(t.Context(), game, 1, 20, func(int64) {})
	assert.InDelta(t, slots.MaxFreeSpins, run.SpinsPerFeature(), 0)
	require.Less(t, batchSize(game), int64(20), "a batch stays short enough to interrupt")
	assert.Zero(t, newSpinModel(game, slots.Paid, fullBudget).sample().FreeSpins, "an estimate is of paid spins alone")
}

func TestTheRangeOfTheReturn(t *testing.T) {
	t.Parallel()
	exact := Return{RTP: 0.96, StdDev: 10}
	ends := exact.Range(10_000)
	assert.InDeltaSlice(t, []float64{0.764, 1.156}, ends[:], 1e-12)
	assert.Zero(t, exact.Range(100)[0], "no return is below 0")
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	const sound = `
rows = 1
bet = 100
reels = [["a", "s", "b"], ["a", "s", "w"], ["a", "s", "b"]]
symbol = [
  { name = "a", pays = { 2 = 1, 3 = 5 } }, { name = "b" },
  { name = "w", wild = true, multiplier = { 2 = 2 } },
  { name = "s", scatter = true, pays = { 2 = 1, 3 = 2 } },
]
free_spins = { spins = { 2 = 3, 3 = 4 }, retrigger = { 3 = 2 } }`
	for _, c := range []struct{ old, new, want string }{
		{"", "", ""},
		{`{ name = "b" }`, `{ name = "b" }, { name = "z" }`, "z is on no strip"},
		{"2 = 1, 3 = 5", "2 = 6, 3 = 5", "a pays 5 for a run of 3, less than its 6 for a run of 2"},
		{"2 = 1, 3 = 5", "2 = 1", "a pays 0 for a run of 3, less than its 1 for a run of 2"},
		{"2 = 1, 3 = 2", "2 = 1", "s pays 0 when 3 show, less than its 1 for 2"},
		{`{ name = "b" }`, `{ name = "b", pays = { 1 = 0, 3 = 1 } }`, ""},
		{"{ 2 = 2 }", "{ 3 = 2 }", "the wild never multiplies: it is on no strip of a reel that has a multiplier"},
		{"2 = 3, 3 = 4", "2 = 3", "3 scatters in a paid spin award 0 free spins, fewer than the 3 for 2"},
		{`["a", "s", "b"], ["a", "s", "w"]`, `["a", "b"], ["a", "w"]`, "the free spins can never start: no paid spin shows the scatters that they take"},
		{"retrigger = { 3 = 2 }", "retrigger = { 3 = 26 }", "a round may be stopped at the limit of 10,000 free spins, which the exact figures leave out"},
		{"retrigger = {", "cascades = {}, retrigger = {", ""},
		{"retrigger = { 3 = 2 } }", "cascades = {} }\ncascades = { carry = true }", "carry does nothing here: it counts only in the ladder that the free spins have"},
		{"bet = 100", "bet = 1", "the return is 201.9259%, so the game pays out more than it takes"},
	} {
		game := slotstest.Game(t, strings.Replace(sound, c.old, c.new, 1))
		assert.Equal(t, c.want, strings.Join(Warnings(game, returnOf(t, game).RTP), "\n"), c.new)
	}
}

func TestLargeGames(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]Sheet{
		"6x4-mid.toml":     {Return: Return{RTP: 0.178716239152, StdDev: 0.652421887283948}, HitRate: 0.484645743016, MaxWin: 129_640 * slots.Coin},
		"6x4-all.toml":     {Return: Return{RTP: 0.2880636404374, StdDev: 1.0544790660142622}, HitRate: 0.572296674792, MaxWin: 215_400 * slots.Coin},
		"6x4-stacked.toml": {Return: Return{RTP: 0.2898472485164, StdDev: 2.795700450482904}, HitRate: 0.485193277275, MaxWin: 14_540_800 * slots.Coin},
	} {
		game, err := gamefile.NewSource(filepath.Join("testdata", file)).Load()
		require.NoError(t, err)
		sheet := SheetOf(game)
		assert.InEpsilon(t, want.RTP, sheet.RTP, 1e-9, file)
		assert.InEpsilon(t, want.HitRate, sheet.HitRate, 1e-9, file)
		assert.InEpsilon(t, want.StdDev, sheet.StdDev, 1e-9, file)
		assert.Equal(t, want.MaxWin, sheet.MaxWin, file)
	}
}

func TestTheHitRateIsExactAtTheLimitsOfSymbolsAndStops(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it takes a second or two")
	}
	game, stream := gamefile.BuiltIn(), random.Seed(1).Reels()
	game.Symbols = append(game.Symbols, slices.Repeat(game.Symbols[:1], slots.MaxSymbols-len(game.Symbols))...)
	for reel := range game.Strips {
		for len(game.Strips[reel]) < slots.MaxStops {
			game.Strips[reel] = append(game.Strips[reel], slots.SymbolID(stream.IntN(slots.MaxSymbols)))
		}
	}
	rate, exact := newModel(game, slots.Paid).hitRate()
	assert.True(t, exact)
	assert.InDelta(t, newSpinModel(game, slots.Paid, fullBudget).sample().HitRate(), rate, 0.001)
}

func TestADistributionPastItsBudgetIsAnEstimate(t *testing.T) {
	t.Parallel()
	game, err := gamefile.NewSource("testdata/6x4-all.toml").Load()
	require.NoError(t, err)
	distribution := RoundsOf(SheetOf(game)).Paid
	assert.False(t, distribution.Exact())
	assert.InDelta(t, 1-0.572296674792, distribution.Bands[0].Chance, 0.002)
}

func TestTheBuiltInGame(t *testing.T) {
	t.Parallel()
	game := gamefile.BuiltIn()
	sheet := SheetOf(game)
	assert.InDelta(t, 0.96, sheet.RTP, 0.01)
	assert.InDelta(t, 0.35, sheet.HitRate, 0.10)
	assert.Equal(t, 243, game.MostWays())
	assert.Equal(t, []bool{true, true, true, true, true}, game.WildReels)
	require.Len(t, sheet.Returns, 8)
	for _, symbol := range game.Symbols[:8] {
		assert.True(t, 0 < symbol.Pay(3) && symbol.Pay(3) < symbol.Pay(4) && symbol.Pay(4) < symbol.Pay(5), symbol.Name)
	}
}

func TestEveryBuiltInGameIsSound(t *testing.T) {
	t.Parallel()
	for _, game := range gamefile.BuiltIns() {
		rtp := returnOf(t, game).RTP
		assert.InDelta(t, 0.96, rtp, 0.01, game.Name)
		assert.Empty(t, Warnings(game, rtp), game.Name)
	}
}

func TestASimulationIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var runs []Simulation
	for _, cores := range []int{1, 3} {
		runtime.GOMAXPROCS(cores)
		runs = append(runs, Simulate(t.Context(), gamefile.BuiltIn(), 7, 600_000, func(int64) {}))
	}
	assert.Equal(t, runs[0], runs[1])
	assert.InDelta(t, SheetOf(gamefile.BuiltIn()).RTP, runs[0].RTP(), 2*random.Margin(runs[0].StdDev(), runs[0].Rounds))
}

func TestASimulationStopsWhenTold(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	run := Simulate(ctx, gamefile.BuiltIn(), 7, 1e15, func(int64) { stop() })
	assert.Positive(t, run.Rounds)
	assert.Less(t, run.Rounds, int64(1e15))
}

// benchmarkGames runs on the built-in games, on testdata, and on any files that
// match the pattern in DICETUI_GAMES.
func benchmarkGames(b *testing.B, run func(b *testing.B, game *slots.Game)) {
	ours, _ := filepath.Glob("testdata/*.toml")
	more, _ := filepath.Glob(os.Getenv("DICETUI_GAMES"))
	for _, path := range slices.Concat(gamefile.BuiltInNames(), ours, more) {
		game, err := gamefile.NewSource(path).Load()
		require.NoError(b, err)
		b.Run(filepath.Base(path), func(b *testing.B) { run(b, game) })
	}
}

func BenchmarkSheet(b *testing.B) {
	benchmarkGames(b, func(b *testing.B, game *slots.Game) {
		for b.Loop() {
			SheetOf(game)
		}
	})
}

func BenchmarkWholeSheet(b *testing.B) {
	benchmarkGames(b, func(b *testing.B, game *slots.Game) {
		for b.Loop() {
			wholeSheet(game)
		}
	})
}

func BenchmarkWholeSheetWithACap(b *testing.B) {
	benchmarkGames(b, func(b *testing.B, game *slots.Game) {
		game.Cap = 5000
		for b.Loop() {
			wholeSheet(game)
		}
	})
}

func wholeSheet(game *slots.Game) {
	sheet := SheetOf(game)
	sheet.Warnings(RoundsOf(sheet).RTP)
}

func BenchmarkRoundsOnOneCore(b *testing.B) {
	benchmarkGames(b, func(b *testing.B, game *slots.Game) {
		batch := random.Batches[Simulation]{Trials: roundsPerBatch, Size: roundsPerBatch, Run: newSimulator(game).run}
		for b.Loop() {
			batch.Each(b.Context(), func(Simulation) {})
		}
		b.ReportMetric(float64(b.N)*roundsPerBatch/b.Elapsed().Seconds()/1e6, "Mrounds/s")
	})
}

func TestMain(m *testing.M) { dicetest.Seeded(m, 300) }
