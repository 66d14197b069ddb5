package slots_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/slots/slotstest"
)

func TestAGridMadeFromCountsHasThemAndNoOtherWin(t *testing.T) {
	t.Parallel()
	stream := rand.New(rand.NewPCG(1, 2))
	for _, game := range gamefile.BuiltIns() {
		for _, wanted := range game.Play(stream).Paid.First().Scores {
			for range 20 {
				counts := make(slots.Counts, game.Reels)
				for reel := range counts {
					counts[reel] = stream.IntN(game.Heights[reel].Tallest() + 1)
				}
				typed := game.Symbols[wanted.Symbol].Name + " " + strings.Trim(fmt.Sprint(counts), "[]")
				whatIf, err := game.ParseWhatIf(typed, game.LowestMode(slots.Paid))
				require.NoError(t, err, typed)
				score, _ := whatIf.ScoreOf(whatIf.Subject)
				assert.Equal(t, wanted.Symbol, score.Symbol, typed)
				assert.Equal(t, counts, score.Counts, typed)
				assert.Equal(t, score.Win, whatIf.Win, typed)
			}
		}
	}
}

func TestNumbersAreSymbolsWhereTheyMakeAGrid(t *testing.T) {
	t.Parallel()
	game := slotstest.Game(t, `rows = 1
bet = 1
reels = [["1"], ["1"]]
symbol = [{ name = "1", pays.2 = 5 }]`)
	whatIf, err := game.ParseWhatIf("1 1", game.LowestMode(slots.Paid))
	require.NoError(t, err)
	assert.Equal(t, "5", whatIf.Win.String())
	_, err = game.ParseWhatIf("1,0", game.LowestMode(slots.Paid))
	assert.EqualError(t, err, "the game has no plain symbol to put beside 1; type the whole grid")
}

func TestOnlyTextThatIsMostlySymbolsIsAGrid(t *testing.T) {
	t.Parallel()
	for typed, isGrid := range map[string]bool{"A K": true, "fish bel K / A": true, "A": false, "": false, "d20 a fish for luck": false} {
		assert.Equal(t, isGrid, gamefile.BuiltIn().IsGrid(typed), typed)
	}
}
