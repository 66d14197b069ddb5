package reelview

import (
	"fmt"
	"slices"
	"strconv"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/text"
)

// Ladders and cascades, drawn.

// Ladder draws the rungs around that of a board, which is lit. It is empty if they are all ×1.
func Ladder(t *render.Theme, board slots.Board, width int) string {
	const mostShown = 5
	ladder := board.Rules.LadderIn(board.Kind)
	if ladder == nil || ladder.Step == 0 && slices.Max(ladder.Multipliers) == 1 {
		return ""
	}
	rungs, lit := max(board.Rung+3, mostShown), board.Rung
	if ladder.Step == 0 {
		rungs = len(ladder.Multipliers)
		lit = min(lit, rungs-1)
	}
	var drawn string
	for shown := min(rungs, mostShown); shown > 0 && (drawn == "" || render.Width(drawn) > width); shown-- {
		first := max(min(lit-shown/2, rungs-shown), 0)
		drawn = ""
		for number := first; number < first+shown; number++ {
			if number == lit {
				drawn += t.Wild.Draw("[" + rung(ladder.At(number)) + "]")
			} else {
				drawn += t.Muted.Draw(" " + rung(ladder.At(number)) + " ")
			}
		}
	}
	return drawn
}

// Cascades shows all the winning grids of a spin at once: as small pictures if they fit in
// a height, and else a line for each.
func Cascades(t *render.Theme, spin slots.Spin, width, height int) []string {
	const gap = 2
	boards := spin.Boards
	if spin.Last().Win == 0 {
		boards = boards[:spin.Cascades]
	}
	var lines, row []string
	for number, board := range boards {
		switch picture := miniature(t, number, board); {
		case row == nil:
			row = picture
		case render.Widest(row)+gap+render.Widest(picture) <= width:
			row = render.Beside(row, picture, gap)
		default:
			lines, row = append(lines, row...), picture
		}
	}
	if lines = append(lines, row...); len(lines) <= height && render.Widest(lines) <= width {
		return lines
	}
	return cascadeList(t, boards, width, height)
}

// miniature draws the winning cells of a board, under what they win.
func miniature(t *render.Theme, number int, board slots.Board) []string {
	const cellWidth = 2
	reels := Reels{Board: board, Style: OneLine, Rows: slices.Max(board.Grid.Heights())}
	lines := make([]string, reels.Rows)
	for cell := range board.Grid.Cells() {
		id, face := board.Grid.At(cell), t.Ghost.Draw("○")
		if board.Wins(cell) {
			face = SymbolPen(t, board.Rules, id).Draw(tinyFace(t, board.Rules, id, cellWidth))
		}
		line := &lines[reels.LineOf(cell)]
		*line = put(*line, cell.Reel*cellWidth, face)
	}
	heading := t.Muted.Draw(fmt.Sprintf("%d: ", number+1)) + t.Win.Draw(board.Win.String())
	if times := Times(board.LadderMultiplier()); times != "" && board.Stage == slots.Cascading {
		heading += t.Muted.Draw(" at ") + t.Wild.Draw(times)
	}
	return append([]string{render.Fit(heading, max(render.Width(heading), board.Rules.Reels*cellWidth))}, lines...)
}

// cascadeList sums up the last boards, if there are more than lines.
func cascadeList(t *render.Theme, boards []slots.Board, width, height int) []string {
	table := render.Table{Align: "><>", Gap: 2, Flex: map[int]render.Flex{1: {Least: 4}}}
	for number, board := range boards {
		if rest := boards[number:]; number >= height-1 && len(rest) > 1 {
			table.Add("", text.Count(len(rest), "more grid"), t.Win.Draw(slots.WinOf(rest).String()))
			break
		}
		table.Add(t.Muted.Draw(strconv.Itoa(number+1)), BoardWinners(board), t.Win.Draw(board.Win.String()))
	}
	return table.Fit(width)
}

// cascadeChart says how often a spin reaches each cascade, and what that returns.
func cascadeChart(t *render.Theme, rules *slots.Rules, table analysis.CascadeTable, width int) []string {
	const mostRows = 10
	chart := render.BarChart{Table: render.Table{Align: "<>", Gap: 2}}
	heading := "pays"
	if table.Kind == slots.Free && rules.Carries() {
		heading = "at first"
	}
	chart.AddBar(0, render.Pen{}, t.Muted.Each("cascade", heading, "reached", "", "return")...)
	for number, cascade := range table.Cascades[:min(len(table.Cascades), mostRows)] {
		label, pays := strconv.Itoa(number+1), rung(cascade.Multiplier)
		if later := table.Cascades[number+1:]; number == mostRows-1 && len(later) > 0 {
			label += " to " + strconv.Itoa(len(table.Cascades))
			for _, more := range later {
				if cascade.RTP += more.RTP; more.Multiplier != cascade.Multiplier {
					pays = rung(cascade.Multiplier) + "…"
				}
			}
		}
		chart.AddBar(cascade.RTP, t.Bar, label, pays, Share(cascade.Chance), render.OneIn(cascade.Chance), render.Percent(cascade.RTP, 2))
	}
	if len(table.Cascades) == 0 {
		return nil
	}
	return fitted(chart, width)
}
