package reelview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// RoundReport draws the paid spin in full, and a line for each free spin.
func RoundReport(t *render.Theme, round slots.Round, width int) []string {
	lines := spinReport(t, round.Paid, width)
	if round.FreeSpins == 0 && !round.Capped() {
		return lines
	}
	if round.FreeSpins > 0 {
		lines = append(lines, "")
	}
	digits := len(strconv.Itoa(round.FreeSpins))
	for i, spin := range round.Free {
		line := t.Muted.Draw(fmt.Sprintf("%*d", digits, i+1)) + "  " + GridLine(spin.First()) + ": " + drawWin(t, spin)
		if spin.Awarded > 0 {
			line += " " + t.Win.Draw("+"+text.Count(spin.Awarded, "spin"))
		}
		lines = append(lines, line)
	}
	parts := append([]string{"the paid spin won " + round.Paid.Win.String()}, afterPaidSpin(round)...)
	return append(lines, "", fmt.Sprintf("%s (%s)", t.Win.Draw("round win "+round.Win.String()), strings.Join(parts, "; ")))
}

// RoundLine draws a round on one line.
func RoundLine(t *render.Theme, round slots.Round) string {
	if round.FreeSpins == 0 && !round.Capped() {
		return GridLine(round.Paid.First()) + ": " + drawWin(t, round.Paid)
	}
	return fmt.Sprintf("%s: %s (%s)", GridLine(round.Paid.First()), t.Win.Draw("win "+round.Win.String()), RoundSummary(round))
}

// RoundSummary says what won in a round, such as "tea, 3 reels, 2 ways; 8 free
// spins at ×2 won 640".
func RoundSummary(round slots.Round) string {
	parts := afterPaidSpin(round)
	if round.Paid.Win > 0 || parts == nil {
		parts = slices.Insert(parts, 0, Winners(round.Paid))
	}
	return strings.Join(parts, "; ")
}

// afterPaidSpin tells of a round's free spins and of the cap, if it came to either.
func afterPaidSpin(round slots.Round) (parts []string) {
	if round.FreeSpins > 0 {
		parts = append(parts, featureSummary(round))
	}
	if round.Capped() {
		parts = append(parts, "capped at "+text.Count(round.Paid.Rules.Cap, "bet"))
	}
	return parts
}

func featureSummary(round slots.Round) string {
	summary := freeSpins(round.FreeSpins, round.Multiplier()) + " won " + round.FreeWin().String()
	if round.FreeSpins == slots.MaxFreeSpins {
		summary += ", and a round has no more"
	}
	return summary
}

func freeSpins(spins, multiplier int) string {
	if multiplier == 1 {
		return text.Count(spins, "free spin")
	}
	return text.Count(spins, "free spin") + " at " + Times(multiplier)
}

// Award says what a board's scatters gave, such as "8 free spins at ×2 (lantern,
// 3 showing)". The board must have awarded some.
func Award(board slots.Board) string {
	feature := board.Rules.FreeSpins
	award := freeSpins(board.Awarded, feature.Multiplier(board.Scatters()))
	if board.Kind == slots.Free {
		award = text.Count(board.Awarded, "more free spin")
	}
	return fmt.Sprintf("%s (%s, %d showing)", award, board.Rules.Symbols[feature.Scatter].Name, board.Scatters())
}

// Times writes a multiplier, unless it is 1.
func Times(multiplier int) string {
	if multiplier <= 1 {
		return ""
	}
	return "×" + strconv.Itoa(multiplier)
}

// ForChat returns a round as one line of plain text, which names its game.
func ForChat(round slots.Round) string {
	return round.Paid.Rules.Name + ": " + RoundLine(render.NewTheme(render.Plain, true), round)
}
