package reelview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// One spin, and its cascades, in words.

// spinReport draws a spin in full: the reels and scores of each grid, and its win.
func spinReport(t *render.Theme, spin slots.Spin, width int) (lines []string) {
	for number, board := range spin.Boards {
		reels := reelsOf(t, board)
		if spin.Cascades > 0 {
			reels.Caption = GridCaption(t, spin, number, true, GridWidth(spin.Rules.Reels, reels.CellWidth))
		}
		if !spin.Rules.IsRectangle() {
			reels.Footing = Product(board.Grid.Heights())
		}
		lines = slices.Concat(lines, DrawReels(t, reels), Scores(t, board, width), []string{""})
	}
	lines = append(lines, drawWin(t, spin))
	if spin.Awarded > 0 {
		lines = append(lines, t.Win.Draw(Award(spin.Last())))
	}
	return lines
}

// GridCaption says what one grid of a spin with cascades wins, and what the spin has won with it.
// It tells how many grids there are only once all have been seen.
func GridCaption(t *render.Theme, spin slots.Spin, number int, isAllSeen bool, gridWidth int) string {
	board := spin.Boards[number]
	grid, among, win := strconv.Itoa(number+1), "", ": no win"
	if isAllSeen {
		among = fmt.Sprintf(" of %d", len(spin.Boards))
	}
	switch {
	case board.Win > 0:
		win = ": " + t.Win.Draw("win "+board.Win.String())
	case board.Stage == slots.PastLimit:
		win = ": past the limit"
	}
	sum := ""
	if number > 0 {
		sum = " · " + t.Strong.Draw(slots.WinOf(spin.Boards[:number+1]).String()) + " in all"
	}
	return render.FirstToFit(gridWidth-4, "grid "+grid+among+win+sum, "grid "+grid+win+sum, "grid "+grid+win)
}

func drawWin(t *render.Theme, spin slots.Spin) string {
	if spin.Win == 0 {
		return t.Muted.Draw("no win")
	}
	winners := Winners(spin)
	if multiplier := spin.First().Multiplier; multiplier > 1 {
		winners += "; all " + Times(multiplier)
	}
	return fmt.Sprintf("%s (%s)", t.Win.Draw("win "+spin.Win.String()), winners)
}

// Winners says what won in a spin, such as "fish, 5 reels, 4 ways; then A, 3 reels, 1 way at ×2".
func Winners(spin slots.Spin) string {
	const mostGrids = 5 // or a line could be pages long
	var grids []string
	for _, board := range spin.Boards {
		if board.Win > 0 {
			grids = append(grids, BoardWinners(board))
		}
	}
	if len(grids) > mostGrids+1 {
		grids = append(grids[:mostGrids], text.Count(len(grids)-mostGrids, "more win"))
	}
	return cmp.Or(strings.Join(grids, "; then "), "no win")
}

// BoardWinners says what won on one grid.
func BoardWinners(board slots.Board) string {
	var wins []string
	for _, score := range board.Winners() {
		symbol := board.Rules.Symbols[score.Symbol]
		if symbol.Scatter {
			wins = append(wins, fmt.Sprintf("%s, %d showing", symbol.Name, score.Showing()))
			continue
		}
		win := fmt.Sprintf("%s, %s, %s%s", symbol.Name, text.Count(score.Run, "reel"), text.Count(score.Ways, "way"), paidAs(score))
		if times := Times(board.LadderMultiplier()); times != "" {
			win += " at " + times
		}
		wins = append(wins, win)
	}
	return strings.Join(wins, "; ")
}

func paidAs(score slots.Score) string {
	if score.PaidWays == score.Ways {
		return ""
	}
	return " paid as " + text.Grouped(score.PaidWays)
}

// GridLine writes a grid on one line, as the ways command reads it.
func GridLine(board slots.Board) string {
	var rows []string
	for row, names := range board.Names() {
		for reel := range names {
			if cell := (slots.Cell{Row: row, Reel: reel}); board.Grid.Has(cell) {
				names[reel] += Times(board.MultiplierAt(cell))
			} else {
				names[reel] = slots.Gap
			}
		}
		rows = append(rows, strings.Join(names, " "))
	}
	return strings.Join(rows, " / ")
}
