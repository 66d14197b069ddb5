package reelview

import (
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// Scores draws every symbol's counts, run, ways and win: a heading, then a line
// for each score. If that is wider than width, it closes up and shortens the names.
func Scores(t *render.Theme, board slots.Board, width int) []string {
	const longestName = 20
	if lines := scoreTable(t, board, 3, longestName).Lines(); render.Widest(lines) <= width {
		return lines
	}
	return scoreTable(t, board, 1, scoreTable(t, board, 1, longestName).Widths(width)[0]).Lines()
}

func scoreTable(t *render.Theme, board slots.Board, gap, nameWidth int) render.Table {
	table := render.Table{Align: "<>", Gap: gap, Flex: map[int]render.Flex{0: {Least: 2}}}
	between := render.Spaces(max(gap-1, 1))
	var reels []string
	for reel := range board.Rules.Reels {
		reels = append(reels, strconv.Itoa(reel+1))
	}
	table.Add(t.Muted.Each(render.Cut("symbol", nameWidth), strings.Join(reels, between), "run", "ways", paidAsHeading(board), "win")...)
	for _, score := range board.Scores {
		name := SymbolName(t, board.Rules, score.Symbol, nameWidth)
		table.Add(append([]string{name, drawCounts(t, board.Rules, score, between)}, figures(t, board.Rules, score)...)...)
	}
	return table
}

// paidAsHeading heads a column that only multiplier wilds fill.
func paidAsHeading(board slots.Board) string {
	if slices.ContainsFunc(board.Scores, func(score slots.Score) bool { return score.PaidWays != score.Ways }) {
		return "paid as"
	}
	return ""
}

// drawCounts dims the counts that are outside the run.
func drawCounts(t *render.Theme, rules *slots.Rules, score slots.Score, between string) string {
	cells := make([]string, len(score.Counts))
	for reel, count := range score.Counts {
		cells[reel] = strconv.Itoa(count)
		if count == 0 || reel >= score.Run && !rules.Symbols[score.Symbol].Scatter {
			cells[reel] = t.Muted.Draw(cells[reel])
		}
	}
	return strings.Join(cells, between)
}

func figures(t *render.Theme, rules *slots.Rules, score slots.Score) []string {
	pen := scorePen(t, score)
	blank := t.Muted.Draw(render.Blank)
	win := blank
	if score.Win > 0 {
		win = pen.Draw(score.Win.String())
	}
	if rules.Symbols[score.Symbol].Scatter {
		return []string{blank, blank, "", win}
	}
	var paidAs string
	if score.PaidWays != score.Ways {
		paidAs = text.Grouped(score.PaidWays)
	}
	return append(pen.Each(strconv.Itoa(score.Run), text.Grouped(score.Ways), paidAs), win)
}

func scorePen(t *render.Theme, score slots.Score) render.Pen {
	switch {
	case score.Win > 0:
		return t.Win
	case score.Run == 0:
		return t.Muted
	}
	return render.Pen{}
}
