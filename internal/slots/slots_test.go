package slots_test

import (
	"math"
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

func TestMain(m *testing.M) { dicetest.Seeded(m, 300) }

const featureGame = `
rows = 2
bet = 1
reels = [["a", "star", "b"], ["a", "wild", "star"], ["a", "wild", "star", "b"]]
symbol = [
  { name = "a", pays = { 3 = 10 } },
  { name = "b", pays = { 2 = 0.5, 3 = 4 } },
  { name = "wild", wild = true, except = ["b"], multiplier = { 2 = 2, 3 = [5, 3] }, pays = { 3 = 100 } },
  { name = "star", scatter = true, pays = { 2 = 1, 3 = 7 } },
]
[free_spins]
spins = { 2 = 4, 4 = 9 }
needs_reels = [1]
multiplier = { 2 = 3 }
retrigger = { 3 = 2 }
wild_multiplier = { 2 = 7 }
`

func TestWinsAndAwards(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, featureGame)
	for _, c := range []struct {
		why, grid string
		kind      slots.Kind
		win       string
		awarded   int
	}{
		{"a wild pays as its multiplier of cells", "a wild a / a a star", slots.Paid, "60", 0},
		{"multipliers on a way multiply", "a wild wild×5 / b a b", slots.Paid, "150", 0},
		{"a list gives its lowest unless typed", "a a wild / star b b", slots.Paid, "30", 0},
		{"the wild's own pay is multiplied", "wild wild wild / b star b", slots.Paid, "660", 0},
		{"an excepted symbol gets no multiplier", "b b b / b wild wild", slots.Paid, "8", 0},
		{"scatters award spins", "star star a / a b b", slots.Paid, "1", 4},
		{"a needed reel has no scatter", "a star star / a b b", slots.Paid, "1", 0},
		{"a number with no entry gives none", "star star star / a b b", slots.Paid, "7", 0},
		{"the feature multiplies scatter pays", "star star star / a b b", slots.Free, "21", 2},
		{"a retrigger has needs too", "a star star / a b star", slots.Free, "21", 0},
		{"wild_multiplier replaces the wild's own", "a wild wild / b star b", slots.Free, "210", 0},
	} {
		board, err := game.ParseBoard(c.grid, game.LowestMode(c.kind))
		require.NoError(t, err, c.why)
		assert.Equal(t, c.win, board.Win.String(), c.why)
		assert.Equal(t, c.awarded, board.Awarded, c.why)
	}
}

func TestFiveWildReelsGive243WaysToEverySymbol(t *testing.T) {
	t.Parallel()
	board := slotstest.Board(t, gamefile.BuiltIn(), strings.Repeat("wild wild wild wild wild / ", 3))
	require.Len(t, board.Scores, 8)
	for _, score := range board.Scores {
		assert.Equal(t, slots.Extent{Run: 5, Ways: 243}, score.Extent)
	}
}

func TestAWildOnReelOneStartsARun(t *testing.T) {
	t.Parallel()
	const crown, wild = 0, 8
	corner := slots.Cell{Row: 0, Reel: 0}
	board := slotstest.Board(t, gamefile.BuiltIn(), "A crown crown K K / Q J A K K / Q J A K K")
	assert.Equal(t, slots.Extent{}, board.Scores[crown].Extent)
	board = board.With(wild, corner)
	assert.Equal(t, slots.Extent{Run: 3, Ways: 1}, board.Scores[crown].Extent)
	assert.Equal(t, 60*slots.Coin, board.Win)
	assert.True(t, board.Wins(corner))
	assert.False(t, board.Wins(slots.Cell{Row: 1, Reel: 1}))
}

func TestWhatASpinPointsOut(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, strings.Replace(featureGame, "2 = 1, 3 = 7", "3 = 7", 1)+"reels = [['wild'], ['a'], ['b']]")
	board := slotstest.Board(t, game, "star star a / a b b")
	assert.Zero(t, board.Win)
	assert.True(t, board.Wins(slots.Cell{}), "scatters that award spins and pay nothing")
	assert.False(t, board.WildCanLand(0))
	assert.True(t, game.Score(game.LowestMode(slots.Free), board.Grid).WildCanLand(0))

	winners := slotstest.Board(t, game, "b b b / a a a").Winners()
	require.Len(t, winners, 2)
	assert.Equal(t, []slots.Coins{10 * slots.Coin, 4 * slots.Coin}, []slots.Coins{winners[0].Win, winners[1].Win})
}

func TestOneMoreWild(t *testing.T) {
	t.Parallel()
	effect := func(effect slots.Effect, run, ways int, factor float64) slots.WildEffect {
		return slots.WildEffect{Extent: slots.Extent{Run: run, Ways: ways}, Effect: effect, Factor: factor}
	}
	assert.Equal(t, []slots.WildEffect{
		effect(slots.Multiplies, 3, 12, 2), effect(slots.NoRoom, 3, 6, 0), effect(slots.Multiplies, 3, 9, 1.5),
		effect(slots.Bridges, 5, 6, 0), effect(slots.Nothing, 3, 6, 0),
	}, slots.Counts{1, 3, 2, 0, 1}.WithWild(slots.Counts{3, 3, 3, 3, 3}))
	assert.Equal(t, effect(slots.Bridges, 5, 81, 0), slots.Counts{0, 3, 3, 3, 3}.WithWild(slots.Counts{3, 3, 3, 3, 3})[0])

	board := slotstest.Board(t, slotstest.Game(t, featureGame), "a wild a / b b b")
	assert.Equal(t, []slots.WildEffect{effect(slots.Multiplies, 3, 2, 2), effect(slots.Multiplies, 3, 2, 2), effect(slots.Multiplies, 3, 2, 4)},
		board.WildEffects(board.Scores[0]), "ways are those of the cells, and the factor is that of the win")
	assert.Equal(t, effect(slots.Nothing, 3, 1, 0), board.WildEffects(board.Scores[1])[0], "the wild does not stand in for b")
}

func TestRoundsAgreeWithThePlainPlayer(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := slotstest.DrawGame(t)
		game.Cap = 0
		round := game.Play(random.Seed(rapid.Uint64().Draw(t, "seed")).Reels())
		var won slots.Coins
		var awarded, rung int
		for i, spin := range append([]slots.Spin{round.Paid}, round.Free...) {
			first := spin.First()
			require.Equal(t, i > 0, first.Kind == slots.Free)
			require.Equal(t, rung, first.Rung)
			var draws slots.Draws
			copy(draws.Stops[:], spin.Stops)
			copy(draws.Heights[:], first.Grid.Heights())
			copy(draws.WildMultipliers[:], first.WildMultipliers)
			want := slotstest.Play(game, first.Mode, draws)
			require.Equal(t, want.Win, spin.Win)
			require.Equal(t, want.Awarded, spin.Awarded)
			require.Len(t, spin.Boards, len(want.Grids))
			wins := map[slots.SymbolID]slots.Coins{}
			for number, board := range spin.Boards {
				require.Equal(t, want.Grids[number], board.Grid)
				for _, score := range board.Scores {
					wins[score.Symbol] += score.Win
				}
			}
			for _, score := range first.Scores {
				plain := want.Symbols[score.Symbol]
				require.Equal(t, plain.Win, wins[score.Symbol])
				if !game.Symbols[score.Symbol].Scatter {
					require.Equal(t, slots.Extent{Run: plain.Length, Ways: plain.Ways}, score.Extent)
				}
			}
			if ladder := game.LadderIn(first.Kind); i > 0 && ladder != nil && ladder.Carry {
				rung += len(want.Grids) - 1
			}
			won += want.Win
			awarded += want.Awarded
			soFar, left := round.After(i)
			require.Equal(t, won, soFar)
			require.Equal(t, awarded-i, left)
		}
		require.Equal(t, won, round.Win)
		require.Equal(t, awarded, round.FreeSpins)
	})
}

func TestARoundStopsAtItsLimit(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, `
rows = 1
bet = 1
reels = [["s"], ["s", "a"]]
symbol = [{ name = "s", scatter = true, pays = { 1 = 1e9, 2 = 1e9 } }, { name = "a" }]
free_spins = { spins = { 1 = 10000, 2 = 10000 }, retrigger = { 2 = 1 } }`)
	round := game.Play(random.Seed(1).Reels())
	assert.Len(t, round.Free, slots.MaxFreeSpins)
	_, left := round.After(slots.MaxFreeSpins)
	assert.Positive(t, left)
	assert.Equal(t, slots.Coins(math.MaxInt64), round.Win, "the sum does not wrap round")
}

func TestStopsAndMultipliersAreFair(t *testing.T) {
	t.Parallel()
	const stops, choices = 4, 2
	game := slotstest.Game(t, featureGame)
	stream := random.Seed(1).Reels()
	counts := make([]int, stops*choices)
	for range 20_000 {
		spin := game.Play(stream).Paid
		counts[spin.Stops[2]*choices+spin.First().WildMultipliers[2]/5]++ // it is 3 or 5
	}
	dicetest.AssertFair(t, counts, slices.Repeat([]float64{1.0 / (stops * choices)}, stops*choices))
}

func TestTypedGrids(t *testing.T) {
	t.Parallel()
	game := gamefile.BuiltIn()
	want := slotstest.Board(t, game, "fish bell gem K A / fish fish wild fish Q / A K Q bell crown").Grid
	for _, typed := range []string{
		"FISH,Bell,gem,k,a/fish, fish, WILD, fish, q/a k,q bell crown/",
		"🐟🔔💎 K A\r\n\r\n🐟 🐟\ufe0f wild 🐟 Q\r\tA K Q 🔔 👑\n",
		"# spin 1 / 2\n#\nfish bell gem K A\n  // A row\nfish fish wild*1 fish Q\n#A A A A A\nA K Q bell crown",
	} {
		assert.Equal(t, want, slotstest.Board(t, game, typed).Grid)
	}
}

func TestNamesMayLookLikeCommentsAndMultipliers(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, `
rows = 1
bet = 1
reels = [["#1"], ["big wild"], ["#1x2"]]
symbol = [{ name = "#1" }, { name = "big wild", wild = true, multiplier = [2, 3] }, { name = "#1x2" }]`)
	board := slotstest.Board(t, game, "# a comment\n#1 big wildx3 #1x2")
	assert.Equal(t, slots.Grid{{0}, {1}, {2}}, board.Grid)
	assert.Equal(t, []int{2, 3, 2}, board.WildMultipliers)
}

func TestFaultsInTypedGrids(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, featureGame)
	for typed, want := range map[string]string{
		"":                        `the grid has 0 rows, and the game has 2 rows of 3 symbols; separate the rows with "/" or line breaks`,
		"a a / a a / a a":         "the grid has 3 rows, and the game has 2 rows of 3 symbols; a row runs across the reels, not down one",
		"a a a / a a":             "row 2 has 2 symbols, and the game has 3 reels",
		"a a a / a a stat":        `row 2, reel 3: unknown symbol "stat"; did you mean "star"?`,
		"a a a / ax2 a a":         `row 2, reel 1: only a wild has a multiplier, and "a" is not one`,
		"a a wildx4 / a a a":      "row 1, reel 3: in a paid spin, a wild on this reel multiplies by 3 or 5, not 4",
		"a a wildx3 / a a wildx5": "row 2, reel 3: the wilds on a reel share one multiplier, and the one above has 3",
	} {
		_, err := game.ParseBoard(typed, game.LowestMode(slots.Paid))
		require.EqualError(t, err, want)
	}
	for typed, want := range map[string]string{
		"1,3,1":  `reel 2: a count is a whole number from 0 to 2, not "3"`,
		"1,1,-1": `reel 3: a count is a whole number from 0 to 2, not "-1"`,
		"1 1":    "2 counts given, and the game has 3 reels",
	} {
		_, err := game.ParseCounts(typed)
		assert.EqualError(t, err, want)
	}
}

func FuzzGrid(f *testing.F) {
	game := slotstest.Game(f, featureGame)
	f.Add("# x\na wild×2 wild*5 / b,star,A")
	f.Add("2,1,2")
	f.Fuzz(func(t *testing.T, typed string) {
		if board, err := game.ParseBoard(typed, game.LowestMode(slots.Paid)); err == nil {
			again, err := game.GridOf(board.Names())
			require.NoError(t, err)
			require.Equal(t, board.Grid, again)
		}
		if counts, err := game.ParseCounts(typed); err == nil {
			require.LessOrEqual(t, counts.Extent().Ways, game.MostWays())
		}
	})
}

func TestARoundEndsWithTheSpinThatReachesTheCap(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := slotstest.DrawGame(t)
		uncapped := *game
		uncapped.Cap = 0
		round, whole := game.Play(random.Seed(1).Reels()), uncapped.Play(random.Seed(1).Reels())
		require.Equal(t, min(whole.Win, game.MostWin()), round.Win)
		require.Equal(t, whole.Win >= game.MostWin(), round.Capped())
		require.Equal(t, whole.Paid.Win, round.Paid.Win, "a spin keeps its own win")
		spins := 0
		for won := whole.Paid.Win; won < game.MostWin() && spins < whole.FreeSpins; spins++ {
			won += whole.Free[spins].Win
		}
		require.Len(t, round.Free, spins)
		win, left := round.After(spins)
		require.Equal(t, round.Win, win)
		require.Zero(t, left)
	})
}

func TestAWrittenGameReadsBackTheSame(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		game := slotstest.DrawGame(t)
		game.Name = `"Joe's" \ 🎰`
		var file strings.Builder
		require.NoError(t, gamefile.Write(&file, "# by Joe\n", game))
		require.Equal(t, game, slotstest.Game(t, file.String()))
	})
}
