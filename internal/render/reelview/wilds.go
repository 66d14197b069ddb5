package reelview

import (
	"fmt"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// What one more wild would do, in words.

// effectHint names an effect in at most width cells.
func effectHint(t *render.Theme, effect slots.WildEffect, width int) string {
	switch effect.Effect {
	case slots.Multiplies:
		return t.Accent.Draw(render.FirstToFit(width, "×"+render.Decimal(effect.Factor), fmt.Sprintf("×%.1f", effect.Factor), "×"))
	case slots.Bridges:
		return t.Wild.Draw("bridges")
	case slots.NoRoom:
		return orBlank(t, "no room", width)
	case slots.Nothing:
	}
	return orBlank(t, "nothing", width-2) // it comes in runs, which need air
}

// orBlank says why a wild is of no use, where there is room to say it in full.
func orBlank(t *render.Theme, reason string, width int) string {
	return t.Muted.Draw(render.FirstToFit(width, reason, render.Blank))
}

// wildHints says in at most width cells what a wild on each reel would do for a score.
func wildHints(t *render.Theme, board slots.Board, score slots.Score, width int) []string {
	hints := make([]string, board.Rules.Reels)
	for reel, effect := range board.WildEffects(score) {
		switch {
		case !board.WildCanLand(reel):
			hints[reel] = orBlank(t, "no wild", width)
		case effect.Effect == slots.Bridges:
			hints[reel] = bridgeHint(t, score.Win, board.TryWild(score, reel).After.Win, width)
		default:
			hints[reel] = effectHint(t, effect, width)
		}
	}
	return hints
}

// bridgeHint tells a bridge that pays from one that does not, or that loses.
func bridgeHint(t *render.Theme, before, after slots.Coins, width int) string {
	withAmount := func(word, sign string, amount slots.Coins) string {
		return render.FirstToFit(width, render.FirstToFit(width-1, word+" "+amount.String(), word), sign)
	}
	switch {
	case after > before:
		return t.Win.Draw(withAmount("pays", "+", after))
	case after < before:
		return t.Bad.Draw(withAmount("loses", "!", before-after))
	case after > 0:
		return t.Wild.Draw(render.FirstToFit(width, "same pay", "same", "="))
	}
	return t.Wild.Draw(render.FirstToFit(width, "no pay", "0"))
}

// WildCause says what a wild does to a run, as in "a wild on reel 4 bridges (run 3 → 5)".
func WildCause(t *render.Theme, trial slots.WildTrial) string {
	wild := fmt.Sprintf("a wild on reel %d ", trial.Cell.Reel+1)
	switch trial.Effect {
	case slots.Multiplies:
		return wild + "makes " + text.Count(trial.Ways, "way")
	case slots.Bridges:
		return wild + "bridges (" + runChange(t, trial.Before.Run, trial.Run) + ")"
	case slots.NoRoom:
		return wild + "has no room"
	case slots.Nothing:
	}
	return wild + "is past the gap"
}

func runChange(t *render.Theme, before, after int) string {
	return fmt.Sprintf("run %d %s %d", before, t.Arrow(), after)
}

// totalOf names what a board's win is that of.
func totalOf(board slots.Board) string {
	if board.Rules.LadderIn(board.Kind) != nil {
		return "grid"
	}
	return "spin"
}

// WildOutcome says what the symbol wins with a wild, and the board if that differs.
func WildOutcome(t *render.Theme, trial slots.WildTrial) string {
	before, after := trial.Before.Win, trial.After.Win
	outcome := pennedName(t, trial.Board.Rules, trial.Before.Symbol)
	switch {
	case after > before:
		outcome += " wins " + after.String()
	case after == before && after > 0:
		outcome += " stays at " + after.String()
	case after > 0:
		outcome += " falls to " + after.String()
	case before > 0:
		outcome += " loses its win"
	default:
		outcome += " wins nothing"
	}
	if trial.Board.Win != after {
		outcome += "; " + totalOf(trial.Board) + " total " + trial.Board.Win.String()
	}
	return outcome
}
