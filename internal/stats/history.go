package stats

import (
	"context"

	"dicetui/internal/history"
)

// Of counts the stored dice and spins that a filter selects.
func Of(ctx context.Context, h *history.History, filter history.Filter) (Report, error) {
	var tally Tally
	damaged, err := h.Store().EachLuck(ctx, filter, func(luck history.Luck) {
		if game := luck.Game; game != nil {
			tally.AddSpins(NewGame(game.Name, game.Bet, game.Return), 1, luck.Win.Float())
			return
		}
		if !luck.Replaced {
			tally.AddRoll()
		}
		for _, dice := range luck.Dice {
			tally.AddDice(dice.Shape, dice.Count, dice.Sum, dice.Faces)
		}
	})
	if err != nil {
		return Report{}, h.WithPath(err)
	}
	report := tally.Report()
	report.Damaged = damaged
	return report, nil
}
