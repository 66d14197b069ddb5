package reelview

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
)

// spinOf scores one row of three reels, in a game where only A pays.
func spinOf(t *testing.T, pays, row string) slots.Board {
	game, err := gamefile.Parse("test.toml", fmt.Appendf(nil, `rows = 1
bet = 1
reels = [["wild"], ["wild"], ["wild"]]
symbol = [{ name = "A", pays = { %s } }, { name = "B" }, { name = "wild", wild = true }]`, pays))
	require.NoError(t, err)
	board, err := game.ParseBoard(row, game.LowestMode(slots.Paid))
	require.NoError(t, err)
	return board
}

func TestABridgeSaysWhetherItPays(t *testing.T) {
	t.Parallel()
	plain := render.NewTheme(render.Plain, true)
	for _, c := range []struct{ pays, row, hint, cause, outcome string }{
		{"3 = 5", "A B A", "pays 5", "a wild on reel 2 bridges (run 1 → 3)", "A wins 5"},
		{"3 = 5", "A B B", "no pay", "a wild on reel 2 bridges (run 1 → 2)", "A wins nothing"},
		{"2 = 5", "A A B", "loses 5", "a wild on reel 3 bridges (run 2 → 3)", "A loses its win"},
		{"2 = 5, 3 = 1", "A A B", "loses 4", "a wild on reel 3 bridges (run 2 → 3)", "A falls to 1"},
		{"2 = 5, 3 = 5", "A A B", "same pay", "a wild on reel 3 bridges (run 2 → 3)", "A stays at 5"},
		{"3 = 5", "B A A", "pays 5", "a wild on reel 1 bridges (run 0 → 3)", "A wins 5"},
	} {
		board := spinOf(t, c.pays, c.row)
		score := board.Scores[0]
		trial := board.TryWild(score, score.Run)
		assert.Equal(t, c.hint, wildHints(plain, board, score, 10)[score.Run])
		assert.Equal(t, c.cause, WildCause(plain, trial))
		assert.Equal(t, c.outcome, WildOutcome(plain, trial))
	}
}

func TestAWildThatHelpsOnlyAnotherSymbolGivesTheSpinsTotal(t *testing.T) {
	t.Parallel()
	plain := render.NewTheme(render.Plain, true)
	board := spinOf(t, "3 = 5", "A A A")
	trial := board.TryWild(board.Scores[1], 2)
	assert.Equal(t, "a wild on reel 3 is past the gap", WildCause(plain, trial))
	assert.Equal(t, "B wins nothing; spin total 5", WildOutcome(plain, trial))
}

func TestTheSymbolsOfAGameDifferInColour(t *testing.T) {
	t.Parallel()
	theme := render.NewTheme(render.Colour, true)
	for _, game := range gamefile.BuiltIns() {
		colours := map[string]bool{}
		for id := range slots.SymbolID(len(game.Symbols)) {
			colours[SymbolPen(theme, &game.Rules, id).Draw("x")] = true
		}
		assert.Len(t, colours, len(game.Symbols), game.Name)
	}
	fish := &slots.Rules{Symbols: []slots.Symbol{{Name: "fish", Glyph: "🐟"}}}
	assert.Equal(t, theme.Hues[render.Blue].Draw("x"), SymbolPen(theme, fish, 0).Draw("x"))
}

func TestASumSaysWhyNothingIsWon(t *testing.T) {
	t.Parallel()
	for row, sum := range map[string]string{
		"A A B": "A: 1×1 = 1 way × 5 = 5",
		"A B A": "A: on reel 1 only, 1 way, too short to pay: it takes 2 reels",
		"A A A": "A: 1×1×1 = 1 way, but a run of 3 has no pay",
		"B A A": "A: not on reel 1, so 0 ways",
	} {
		board := spinOf(t, "2 = 5", row)
		assert.Equal(t, sum, Sum(render.NewTheme(render.Plain, true), board, board.Scores[0], 80))
	}
}

func TestAHintIsTrueOfEveryCellThatDoesNotCountYet(t *testing.T) {
	t.Parallel()
	stream := rand.New(rand.NewPCG(1, 2))
	for _, game := range gamefile.BuiltIns() {
		wild, _ := game.Wild()
		for range 100 {
			board := game.Play(stream).Paid.First()
			reel := stream.IntN(game.Reels)
			cell := slots.Cell{Row: stream.IntN(len(board.Grid[reel])), Reel: reel}
			for i, score := range board.Scores {
				if game.CountsFor(board.Grid.At(cell), score.Symbol) || !game.WildHelps(score.Symbol) {
					continue
				}
				trial, after := board.TryWild(score, cell.Reel), board.With(wild, cell).Scores[i]
				assert.Equal(t, after.Win, trial.After.Win)
				assert.Equal(t, board.With(wild, cell), board.TryWild(score, cell.Reel, cell).Board)
				if trial.Effect == slots.Multiplies {
					assert.InDelta(t, float64(after.PaidWays)/float64(score.PaidWays), trial.Factor, 1e-9)
				}
			}
		}
	}
}

func TestInitialsTellSymbolsApart(t *testing.T) {
	t.Parallel()
	rules := &slots.Rules{Symbols: []slots.Symbol{{Name: "cherry"}, {Name: "clover"}, {Name: "A"}, {Name: "apple"}, {Name: "wild"}}}
	for id, want := range []string{"CH", "CL", "A", "AP", "W"} {
		assert.Equal(t, want, initials(rules, slots.SymbolID(id)))
	}
}
