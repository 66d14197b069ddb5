package reelview

import (
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dicetui/internal/render"
	"dicetui/internal/slots"
)

// Mark is why a cell stands out, or does not. Each shows in the text itself, and
// not only in colour, apart from Faded.
type Mark uint8

// The marks. A cell may have several.
const (
	Winning   Mark = 1 << iota
	Explained      // it counts for the symbol that is being explained
	Tried          // it holds a what-if wild
	Cursor
	Faded
	Going // it has won, and leaves the grid
	Empty // it has gone, and nothing has fallen in yet
)

// If returns the mark if it applies, and otherwise none.
func (m Mark) If(applies bool) Mark {
	if applies {
		return m
	}
	return 0
}

// CellStyle is a way to draw cells.
type CellStyle struct {
	Height                int
	LeastWidth, MostWidth int
	scale                 int  // of the symbol's art, or 0 for its name alone
	boxed                 bool // a marked cell gets a box
}

// OneLine is the smallest style, and the one that commands print.
var OneLine = CellStyle{Height: 1, LeastWidth: 6, MostWidth: 13}

// LargeStyles returns the other styles, the largest first.
func LargeStyles() []CellStyle {
	return []CellStyle{
		{Height: 2*render.LargeHeight + 2, LeastWidth: 18, MostWidth: 22, scale: 2, boxed: true},
		{Height: 2*render.LargeHeight + 1, LeastWidth: 16, MostWidth: 18, scale: 2},
		{Height: render.LargeHeight + 2, LeastWidth: 11, MostWidth: 15, scale: 1, boxed: true},
		{Height: render.LargeHeight + 1, LeastWidth: 9, MostWidth: 13, scale: 1},
		{Height: 3, LeastWidth: 7, MostWidth: 13, boxed: true},
	}
}

// inside returns the width that a box would leave in a cell.
func (s CellStyle) inside(width int) int {
	if s.boxed {
		return width - 2
	}
	return width
}

// middle is the line of a cell that a path runs along.
func (s CellStyle) middle() int { return (s.Height - 1) / 2 }

func (r Reels) drawCell(t *render.Theme, cell slots.Cell) []string {
	mark := r.Mark(cell)
	if mark&(Going|Empty) != 0 {
		return r.drawGap(t, mark)
	}
	hasBox := r.Style.boxed && mark&^Faded != 0
	width := r.CellWidth
	if hasBox {
		width = r.Style.inside(width)
	}
	lines := make([]string, r.Style.Height)
	var art []string
	if r.Style.scale > 0 {
		art = symbolArt(t, r.Board, cell, r.Style.scale, r.Style.inside(r.CellWidth))
	}
	nameLine := r.Style.middle()
	if art != nil {
		nameLine = len(lines) - 1
		copy(lines[nameLine-len(art):], r.symbolPen(t, cell, mark, t.Ghost).Each(art...))
	}
	lines[nameLine] = r.markedFace(t, cell, mark, width)
	if hasBox {
		return r.inBox(t, cell, mark, lines)
	}
	for y, line := range lines {
		left, right := r.padding(t, cell, y)
		lines[y] = centered(line, width, left, right)
	}
	return lines
}

// drawGap draws a cell that is going as a burst, and then as nothing.
func (r Reels) drawGap(t *render.Theme, mark Mark) []string {
	burst := []string{"*  *"}
	if r.Style.Height >= 3 {
		burst = []string{`\ | /`, "- * -", `/ | \`}
	}
	lines := make([]string, r.Style.Height)
	if mark&Going != 0 {
		copy(lines[(len(lines)-len(burst))/2:], t.Win.Each(burst...))
	}
	for y, line := range lines {
		lines[y] = centered(line, r.CellWidth, render.Spaces, render.Spaces)
	}
	return lines
}

func (r Reels) inBox(t *render.Theme, cell slots.Cell, mark Mark, lines []string) []string {
	_, _, pen := brackets(t, mark)
	border := lipgloss.RoundedBorder()
	if mark&Cursor != 0 || r.Path != nil {
		border = lipgloss.ThickBorder()
	}
	rule := func(n int) string { return pen.Draw(strings.Repeat(border.Top, n)) }
	for y, line := range lines {
		left, right, fill := border.Left, border.Right, render.Spaces
		switch y {
		case 0:
			left, right, fill = border.TopLeft, border.TopRight, rule
		case len(lines) - 1:
			left, right, fill = border.BottomLeft, border.BottomRight, rule
		}
		enters, leaves := r.pathAt(cell, y)
		if enters {
			left = "┫"
		}
		if leaves {
			right = "┣"
		}
		lines[y] = pen.Draw(left) + centered(line, r.CellWidth-2, fill, fill) + pen.Draw(right)
	}
	return lines
}

// pathAt reports whether the path enters and leaves a cell on one of its lines.
func (r Reels) pathAt(cell slots.Cell, y int) (enters, leaves bool) {
	onPath := y == r.Style.middle() && cell.Reel < len(r.Path) && r.Path[cell.Reel] == cell.Row
	return onPath && cell.Reel > 0, onPath && cell.Reel < len(r.Path)-1
}

// filler draws some cells of padding.
type filler func(cells int) string

func (r Reels) padding(t *render.Theme, cell slots.Cell, y int) (left, right filler) {
	path := func(cells int) string { return t.Win.Draw(strings.Repeat("━", cells)) }
	left, right = render.Spaces, render.Spaces
	enters, leaves := r.pathAt(cell, y)
	if enters {
		left = path
	}
	if leaves {
		right = path
	}
	return left, right
}

func centered(text string, width int, left, right filler) string {
	spare := width - render.Width(text)
	if spare < 0 {
		return render.Fit(text, width)
	}
	return left(spare/2) + text + right(spare-spare/2)
}

func (r Reels) symbolPen(t *render.Theme, cell slots.Cell, mark Mark, faded render.Pen) render.Pen {
	if mark == Faded {
		return faded
	}
	return SymbolPen(t, r.Rules, r.Grid.At(cell))
}

// markedFace draws the name of a cell's symbol between its marks.
func (r Reels) markedFace(t *render.Theme, cell slots.Cell, mark Mark, width int) string {
	const marks, airy = 2, 9
	id := r.Grid.At(cell)
	room := max(width-marks, min(width, 2))
	times := Times(r.MultiplierAt(cell))
	face := faceOf(t, &r.Rules.Symbols[id])
	if r.Style.scale > 0 && face == r.Rules.Symbols[id].Glyph {
		face = render.FirstToFit(room, r.Rules.Symbols[id].Name, face)
	} else if label := Label(t, r.Rules, id); render.Width(label+times) <= min(r.LabelRoom, room) {
		face = label
	}
	if render.Width(face+times) > room {
		face = tinyFace(t, r.Rules, id, room-render.Width(times))
	}
	face += times
	if room >= airy && render.Width(face)+2 <= room {
		face = " " + face + " "
	}
	left, right, pen := brackets(t, mark)
	spare := width - render.Width(face)
	if spare < marks {
		right = ""
	}
	if spare < 1 {
		left = ""
	}
	if mark&Cursor != 0 {
		return t.Selected.Draw(left + face + right)
	}
	return pen.Draw(left) + r.symbolPen(t, cell, mark, t.Muted).Draw(face) + pen.Draw(right)
}

func brackets(t *render.Theme, mark Mark) (left, right string, pen render.Pen) {
	switch {
	case mark&Cursor != 0 && mark&Tried != 0:
		return "?", "?", t.Wild
	case mark&Cursor != 0:
		return "[", "]", t.Heading
	case mark&Tried != 0:
		return "?", "?", t.Wild
	case mark&Winning != 0:
		return "*", "*", t.Win
	case mark&Explained != 0:
		return "›", "‹", t.Heading
	}
	return " ", " ", render.Pen{}
}
