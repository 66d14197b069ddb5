package slots_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/random"
	"dicetui/internal/slots"
	"dicetui/internal/slots/slotstest"
)

const tumblingGame = `
rows = [2, { 2 = 1, 3 = 3 }, 2]
bet = 1
cascades = { multipliers = [1, 3], step = 2 }
reels = [["a", "b", "s", "b"], ["wild", "c", "a", "s", "b"], ["a", "a", "c", "b", "s"]]
symbol = [
  { name = "a", pays.3 = 10 }, { name = "b", pays.3 = 1 }, { name = "c" },
  { name = "wild", wild = true }, { name = "s", scatter = true, pays = { 2 = 100 } },
]`

// reelsOf writes each reel as a word of initials, from the top.
func reelsOf(board slots.Board) string {
	words := make([]string, len(board.Grid))
	for cell := range board.Grid.Cells() {
		words[cell.Reel] += board.Rules.Symbols[board.Grid.At(cell)].Name[:1]
	}
	return strings.Join(words, " ")
}

func TestWinningCellsGoAndTheStripsFillTheTop(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, tumblingGame)
	spin := game.SpinAt(game.LowestMode(slots.Paid), slots.Draws{Heights: [slots.MaxReels]int{2, 3, 2}})
	var grids []string
	for _, board := range spin.Boards {
		grids = append(grids, fmt.Sprintf("%s ×%d: %s", reelsOf(board), board.LadderMultiplier(), board.Win))
	}
	assert.Equal(t, []string{"ab wca aa ×1: 40", "bb sbc bs ×3: 6", "bs asc cs ×5: 0"}, grids, "two scatters on the second grid pay nothing")
	assert.Equal(t, slots.Outcome{Win: 46 * slots.Coin, Cascades: 2}, spin.Outcome)
}

func TestASpinPaysForFiftyGridsAtMost(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, `
rows = 2
bet = 1
cascades = {}
reels = [["a"], ["a"]]
symbol = [{ name = "a", pays.2 = 1 }]`)
	spin := game.Play(random.Seed(1).Reels()).Paid
	assert.Equal(t, slots.Outcome{Win: 200 * slots.Coin, Cascades: slots.MaxCascades}, spin.Outcome)
	assert.Equal(t, slots.PastLimit, spin.Last().Stage)
}

func TestHeightsAreDrawnByTheirWeightsAfterTheStops(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, tumblingGame)
	stream, plain := random.Seed(1).Reels(), random.Seed(1).Reels()
	for range 100 {
		spin := game.Play(stream).Paid
		require.Equal(t, []int{plain.IntN(4), plain.IntN(5), plain.IntN(5)}, spin.Stops)
		require.Equal(t, slots.Counts{2, 2 + min(plain.IntN(4), 1), 2}, spin.First().Grid.Heights())
	}
}

func TestTypedGridsWithShortReels(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, tumblingGame)
	board := slotstest.Board(t, game, "a wild a / s c s / . a .")
	assert.Equal(t, "as wca as", reelsOf(board))
	assert.Equal(t, "120", board.Win.String(), "it is scored once, scatters and all")
	assert.Equal(t, board.Grid, slotstest.Board(t, game, "a,wild,a\ns c s\n.a.").Grid)
	assert.True(t, game.IsGrid(". . a / . b ."))
	for typed, want := range map[string]string{
		"a a a":                 `the grid has 1 row, and the game has 2 to 3 rows of 3 symbols; separate the rows with "/" or line breaks`,
		"a a a / b b b / c":     `row 3 has 1 symbol, and the game has 3 reels; write "." under a short reel`,
		"a a a / b b b / c c c": `reel 1 has 3 cells, and in this game it has 2; write "." under a short reel`,
		"a a a / b b b / - c -": `row 3, reel 1: unknown symbol "-"; write "." under a short reel`,
		"a a a / b . b":         `reel 2 has 1 cell, and in this game it has 2 or 3`,
		". a . / a a a / b b b": `row 2, reel 1: "a" is under a gap; a reel starts in row 1, and has "." only under its last cell`,
	} {
		_, err := game.ParseBoard(typed, game.LowestMode(slots.Paid))
		assert.EqualError(t, err, want)
	}
}
