// Package reelview draws reels and their figures, for the screen and the commands.
package reelview

import (
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/render"
	"dicetui/internal/slots"
)

// Reels is a board to draw in its frame.
type Reels struct {
	slots.Board
	Mark      func(slots.Cell) Mark
	Style     CellStyle
	CellWidth int
	Rows      int    // that the frame has room for, if more than the tallest reel has
	LabelRoom int    // a glyph has its name beside it if both fit in this
	Caption   string // in the top of the frame
	Footing   string // in its bottom
	Path      []int  // the row, on each reel of its run, of one way to trace
	Lit       bool   // the frame is heavy, as it is for free spins
}

// reelsOf returns a board's reels, with its winning cells marked.
func reelsOf(t *render.Theme, board slots.Board) Reels {
	const narrowest = 7
	reels := Reels{Board: board, Style: OneLine, CellWidth: max(MarkedWidth(t, board.Rules), narrowest)}
	if wild, _ := board.Rules.Wild(); board.WildMultipliers != nil {
		times := Times(slices.Max(board.WildMultipliers))
		reels.CellWidth = max(reels.CellWidth, markedWidthOf(t, &board.Rules.Symbols[wild])+render.Width(times))
	}
	reels.LabelRoom = reels.CellWidth - 4
	reels.Mark = func(cell slots.Cell) Mark { return Winning.If(board.Wins(cell)) }
	return reels
}

// MarkedWidth returns the width of a cell that has room for any symbol and its marks.
func MarkedWidth(t *render.Theme, rules *slots.Rules) (width int) {
	for id := range rules.Symbols {
		width = max(width, markedWidthOf(t, &rules.Symbols[id]))
	}
	return width
}

func markedWidthOf(t *render.Theme, symbol *slots.Symbol) int {
	const marks, longest = 2, 10
	return min(render.Width(faceOf(t, symbol)), longest) + marks
}

// WidestLabel returns the LabelRoom that gives every glyph its name.
func WidestLabel(t *render.Theme, rules *slots.Rules) (width int) {
	for id := range slots.SymbolID(len(rules.Symbols)) {
		width = max(width, render.Width(Label(t, rules, id)))
	}
	return width
}

// GridWidth returns the width of some reels with their frame.
func GridWidth(reels, cellWidth int) int { return reels*(cellWidth+1) + 1 }

// DrawReels draws a grid in its frame.
func DrawReels(t *render.Theme, r Reels) []string {
	pen, border := t.Ghost, lipgloss.RoundedBorder()
	if r.Lit {
		pen, border = t.Wild, lipgloss.ThickBorder()
		border.MiddleTop, border.MiddleBottom = "┯", "┷"
	}
	rule := func(joint string) string {
		return strings.Join(slices.Repeat([]string{strings.Repeat(border.Top, r.CellWidth)}, r.Rules.Reels), joint)
	}
	lines := []string{pen.Draw(border.TopLeft) + captioned(pen, rule(border.MiddleTop), r.Caption) + pen.Draw(border.TopRight)}
	r.Rows = max(r.Rows, slices.Max(r.Grid.Heights()))
	drawn := slices.Repeat([]string{pen.Draw(border.Left)}, r.Rows*r.Style.Height)
	for reel := range r.Grid {
		for y, line := range r.drawReel(t, reel) {
			wall := pen.Draw(border.Right)
			if reel < r.Rules.Reels-1 {
				wall = r.wallAfter(t, reel, y)
			}
			drawn[y] += line + wall
		}
	}
	return slices.Concat(lines, drawn, []string{pen.Draw(border.BottomLeft) + captioned(pen, rule(border.MiddleBottom), r.Footing) + pen.Draw(border.BottomRight)})
}

// drawReel shades what a short reel leaves of the frame.
func (r Reels) drawReel(t *render.Theme, reel int) []string {
	lines := slices.Repeat([]string{t.Ghost.Draw(strings.Repeat("░", r.CellWidth))}, r.Rows*r.Style.Height)
	for row := range r.Grid[reel] {
		cell := slots.Cell{Row: row, Reel: reel}
		copy(lines[r.LineOf(cell):], r.drawCell(t, cell))
	}
	return lines
}

// LineOf returns the first line of a cell, within the frame. A short reel stands in the middle.
func (r Reels) LineOf(cell slots.Cell) int {
	return (r.Rows-len(r.Grid[cell.Reel]))*r.Style.Height/2 + cell.Row*r.Style.Height
}

// CellAt returns the cell of a reel on a line within the frame. It may be off the grid.
func (r Reels) CellAt(reel, line int) slots.Cell {
	below := line - r.LineOf(slots.Cell{Reel: reel})
	return slots.Cell{Row: (below+r.Rows*r.Style.Height)/r.Style.Height - r.Rows, Reel: reel}
}

// Rule draws a line with a caption in its middle.
func Rule(t *render.Theme, caption string, width int) string {
	return captioned(t.Ghost, strings.Repeat("─", width), t.Muted.Draw(caption))
}

func captioned(pen render.Pen, rule, caption string) string {
	if caption == "" {
		return pen.Draw(rule)
	}
	caption = render.Cut(" "+caption+" ", render.Width(rule))
	start := (render.Width(rule) - render.Width(caption)) / 2
	return pen.Draw(ansi.Cut(rule, 0, start)) + caption + pen.Draw(ansi.TruncateLeft(rule, start+render.Width(caption), ""))
}

// wallAfter draws one line of the wall between two reels, where a path changes row.
func (r Reels) wallAfter(t *render.Theme, reel, y int) string {
	if reel+1 >= len(r.Path) {
		return t.Ghost.Draw("│")
	}
	from := r.LineOf(slots.Cell{Row: r.Path[reel], Reel: reel}) + r.Style.middle()
	to := r.LineOf(slots.Cell{Row: r.Path[reel+1], Reel: reel + 1}) + r.Style.middle()
	switch {
	case y < min(from, to) || y > max(from, to):
		return t.Ghost.Draw("│")
	case from == to:
		return t.Win.Draw("━")
	case y == from && from < to:
		return t.Win.Draw("┓")
	case y == from:
		return t.Win.Draw("┛")
	case y == to && from < to:
		return t.Win.Draw("┗")
	case y == to:
		return t.Win.Draw("┏")
	}
	return t.Win.Draw("┃")
}
