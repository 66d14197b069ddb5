package reelpane

import (
	"slices"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/ui/pane"
)

// The margins are the room beside the grid, both sides together, for the table's
// names and figures.
const (
	leastMargins  = 6
	largeMargins  = 16 // the least beside cells of five lines or more
	wantedMargins = 20
	mostMargins   = 38
)

const (
	frameLines       = 2
	explanationLines = 6 // the heading, the subject's counts and sum, two of hints, and a note
	leastOtherLines  = 2
	sideGap          = 5
	leastSideWidth   = 32
)

// layout is how the pane's room is shared out. It depends on the game and not on
// the spin, so that nothing jumps.
type layout struct {
	rules       *slots.Rules
	rows        int // of the tallest reel that there can be
	style       reelview.CellStyle
	cellWidth   int
	indent      int // of the table
	left, right int // the margins
	top         int // lines above the grid
	below       int // lines under it
	sideWidth   int // 0 if there is no room for a column at the side
	news        []string
}

// PreferredWidth is what the grid needs, with the table's narrowest margins.
func (r *Model) PreferredWidth() int {
	rules := r.shown().Paid.Rules
	return reelview.GridWidth(rules.Reels, r.leastCellWidth(rules)) + leastMargins
}

func (r *Model) leastCellWidth(rules *slots.Rules) int {
	return max(reelview.MarkedWidth(r.Theme, rules), reelview.OneLine.LeastWidth)
}

func (r *Model) layout() layout {
	room := r.room.Size
	var news []string
	if r.reload != nil {
		news = render.Clip(r.reload.lines(r.Theme, room.Width-2), room.Width-2, max(room.Height/3, 2))
		room.Height -= len(news)
	}
	l := r.fit(room)
	if sideWidth := render.Widest(slices.Concat(r.game.pays...)); sideWidth > 0 {
		beside := r.fit(pane.Size{Width: room.Width - sideWidth - sideGap - 1, Height: room.Height})
		if beside.style == l.style && beside.left+beside.right >= largeMargins {
			l = beside
			l.sideWidth = sideWidth
		}
	}
	l.news = news
	return l
}

// fit finds the largest cells that leave room for the table.
func (r *Model) fit(room pane.Size) layout {
	rules := r.shown().Paid.Rules
	cellWidthWith := func(margins int) int { return (room.Width-margins-1)/rules.Reels - 1 }
	l := layout{rules: rules, rows: rules.MostRows(), style: reelview.OneLine}
	least := min(r.leastCellWidth(rules), cellWidthWith(leastMargins))
	for _, style := range reelview.LargeStyles() {
		margins := leastMargins
		if style.Height >= 5 {
			margins = largeMargins
		}
		lines := l.rows*style.Height + frameLines + explanationLines + leastOtherLines
		if lines <= room.Height && cellWidthWith(margins) >= style.LeastWidth {
			l.style = style
			least = style.LeastWidth
			break
		}
	}
	l.cellWidth = max(min(cellWidthWith(wantedMargins), l.style.MostWidth), least, 2)

	spare := max(room.Width-reelview.GridWidth(rules.Reels, l.cellWidth), 0)
	margins := min(spare, mostMargins)
	if margins > leastMargins+2 && margins > spare-2 {
		margins = spare - 2 // a column of air on each side
	}
	l.indent = (spare - margins) / 2
	l.left = max((margins-leastMargins-1)*2/5, min((margins+1)/4, 2)) // figures need more than names
	l.right = margins - l.left

	l.below = room.Height - l.rows*l.style.Height - frameLines
	if air := l.below - explanationLines - len(rules.Symbols); air > 0 {
		l.top = min(air/2, 3)
		l.below -= l.top
	}
	return l
}

func (l layout) gridWidth() int { return reelview.GridWidth(l.rules.Reels, l.cellWidth) }

func (l layout) width() int { return l.left + l.gridWidth() + l.right }

// underGrid returns the first line of the pane that is under the grid.
func (l layout) underGrid() int {
	return len(l.news) + l.top + l.rows*l.style.Height + frameLines
}

// reels returns a board in the layout's frame.
func (l layout) reels(board slots.Board) reelview.Reels {
	return reelview.Reels{Board: board, Style: l.style, CellWidth: l.cellWidth, Rows: l.rows}
}

// cellAt returns the cell of a board at a place in the pane.
func (l layout) cellAt(board slots.Board, x, y int) (cell slots.Cell, found bool) {
	x -= l.indent + l.left + 1
	y -= len(l.news) + l.top + 1
	reel := x / (l.cellWidth + 1)
	if x < 0 || y < 0 || reel >= l.rules.Reels {
		return cell, false
	}
	cell = l.reels(board).CellAt(reel, y)
	return cell, board.Grid.Has(cell)
}

// centered wraps lines to the table's width, and centres each on its own.
func (l layout) centered(lines ...string) (set []string) {
	for _, line := range render.Rewrap(lines, l.width()) {
		set = append(set, l.centeredBlock([]string{strings.TrimRight(line, " ")})...)
	}
	return set
}

func (l layout) centeredBlock(lines []string) []string {
	return render.Indent(lines, l.centerOf(render.Widest(lines)))
}

// centerOf returns the indent that sets a width under the middle of the grid, or as
// near as it fits.
func (l layout) centerOf(width int) int {
	return max(min(l.left+(l.gridWidth()-width)/2, l.width()-width), 0)
}
