package slots

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/random"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 300) }

func TestOneMoreWild(t *testing.T) {
	multiplies := func(run, ways int) WildEffect { return WildEffect{Reach{run, ways}, Multiplies} }
	for _, c := range []struct {
		counts Counts
		reach  Reach
		want   []WildEffect
	}{
		{Counts{2, 1, 2, 1, 1}, Reach{5, 4}, []WildEffect{multiplies(5, 6), multiplies(5, 8), multiplies(5, 6), multiplies(5, 8), multiplies(5, 8)}},
		{Counts{1, 1, 2, 0, 1}, Reach{3, 2}, []WildEffect{multiplies(3, 4), multiplies(3, 4), multiplies(3, 3), {Reach{5, 2}, Bridges}, {Reach{3, 2}, Nothing}}},
		{Counts{2, 2, 3, 2, 2}, Reach{5, 48}, []WildEffect{multiplies(5, 72), multiplies(5, 72), {Reach{5, 48}, NoRoom}, multiplies(5, 72), multiplies(5, 72)}},
		{Counts{0, 3, 3, 3, 3}, Reach{}, []WildEffect{{Reach{5, 81}, Bridges}, {Effect: NoRoom}, {Effect: NoRoom}, {Effect: NoRoom}, {Effect: NoRoom}}},
	} {
		assert.Equal(t, c.reach, c.counts.Reach())
		assert.Equal(t, c.want, c.counts.WithWild(3))
	}
}

func score(t *testing.T, game *Game, typed string) Screen {
	grid, err := game.ParseGrid(typed)
	require.NoError(t, err)
	return game.Score(grid)
}

func TestFiveWildReelsGive243WaysToEverySymbol(t *testing.T) {
	screen := score(t, BuiltIn(), strings.Repeat("wild wild wild wild wild / ", 3))
	require.Len(t, screen.Scores, 8)
	for _, score := range screen.Scores {
		assert.Equal(t, Reach{5, 243}, score.Reach)
	}
}

func TestAWildOnReelOneOpensTheGate(t *testing.T) {
	const crown = 0
	assert.Equal(t, Reach{}, score(t, BuiltIn(), "A crown crown K K / Q J J K K / Q J J K K").Scores[crown].Reach)
	screen := score(t, BuiltIn(), "wild crown crown K K / Q J A K K / Q J A K K")
	assert.Equal(t, Reach{3, 1}, screen.Scores[crown].Reach)
	assert.Equal(t, 60*Coin, screen.Win)
	assert.True(t, screen.Wins(Cell{0, 0}))
	assert.False(t, screen.Wins(Cell{1, 1}))
}

// longestPaths walks every path from reel 1 through the cells that match.
func longestPaths(grid Grid, matches func(SymbolID) bool) (longest Reach) {
	var walk func(reel int)
	walk = func(reel int) {
		if reel > longest.Run {
			longest = Reach{Run: reel}
		}
		if reel == longest.Run && reel > 0 {
			longest.Ways++
		}
		for _, row := range grid {
			if reel < len(row) && matches(row[reel]) {
				walk(reel + 1)
			}
		}
	}
	walk(0)
	return longest
}

func TestWaysAreThePathsAcrossTheGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := drawGame(t)
		screen := game.Score(game.GridAt(game.Spin(random.Seed(rapid.Uint64().Draw(t, "seed")).Reels())))
		for _, score := range screen.Scores {
			if !game.Symbols[score.Symbol].Scatter {
				require.Equal(t, longestPaths(screen.Grid, func(cell SymbolID) bool { return game.CountsFor(cell, score.Symbol) }), score.Reach)
			}
		}
	})
}

func TestStopsAreFair(t *testing.T) {
	game, stream := BuiltIn(), random.Seed(1).Reels()
	counts, chances := make([]int, 40*5), make([]float64, 40*5)
	for range 100_000 {
		for reel, stop := range game.Spin(stream) {
			counts[reel*40+stop]++
			chances[reel*40+stop] = 1.0 / (40 * 5)
		}
	}
	dicetest.AssertFair(t, counts, chances)
}

func TestTypedGrids(t *testing.T) {
	game := BuiltIn()
	want := score(t, game, "fish bell gem K A / fish fish wild fish Q / A K Q bell crown").Grid
	for _, typed := range []string{
		"FISH,Bell,gem,k,a/fish, fish, WILD, fish, q/a k,q bell crown/",
		"🐟🔔💎 K A\r\n\r\n🐟 🐟\ufe0f wild 🐟 Q\n\tA K Q 🔔 👑\n",
	} {
		assert.Equal(t, want, score(t, game, typed).Grid)
	}
	for typed, want := range map[string]string{
		"":                                      "the grid has 0 rows, and the game has 3 rows of 5 symbols",
		"A A A / A A A / A A A / A A A / A A A": "a row runs across the reels",
		"A A A A A / A A A A / A A A A A":       "row 2 has 4 symbols, and the game has 5 reels",
		"A A A A A / A A fsh A A / A A A A A":   `row 2, reel 3: unknown symbol "fsh"; did you mean "fish"?`,
	} {
		_, err := game.ParseGrid(typed)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzGrid(f *testing.F) {
	game := BuiltIn()
	f.Add("fish bell gem K A / 🐟🐟 wild,fish,Q\nA K Q bell crown")
	f.Add("2,1,2,1,1")
	f.Fuzz(func(t *testing.T, typed string) {
		if grid, err := game.ParseGrid(typed); err == nil {
			again, err := game.GridOf(game.Score(grid).Names())
			require.NoError(t, err)
			require.Equal(t, grid, again)
		}
		if counts, err := game.ParseCounts(typed); err == nil {
			require.LessOrEqual(t, counts.Reach().Ways, 243)
		}
	})
}
