package slots_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
)

func TestTheWinningWaysDifferAndAddUpToTheWin(t *testing.T) {
	t.Parallel()
	stream := rand.New(rand.NewPCG(1, 2))
	for _, game := range gamefile.BuiltIns() {
		for range 1000 {
			round := game.Play(stream)
			boards := round.Paid.Boards
			for _, spin := range round.Free {
				boards = append(boards, spin.Boards...)
			}
			for _, board := range boards {
				var won slots.Coins
				seen := map[string]bool{}
				for number := range board.WinningWays() {
					way := board.WinningWay(number)
					won += way.Win
					seen[fmt.Sprint(way.Symbol, way.Rows)] = true
				}
				for _, score := range board.Scores {
					if game.Symbols[score.Symbol].Scatter {
						won += score.Win
					}
				}
				assert.Equal(t, board.Win, won)
				assert.Len(t, seen, board.WinningWays())
			}
		}
	}
}
