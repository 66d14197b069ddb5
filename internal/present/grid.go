package present

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/slots"
)

// Mark is why a cell stands out.
type Mark uint8

// The marks. A cell may have several.
const (
	Winning   Mark = 1 << iota
	Explained      // it counts for the symbol that is being explained
	Tried          // it holds a what-if wild
	Cursor
	Turning
)

// Reels is a grid to draw in its frame.
type Reels struct {
	Rules                 *slots.Rules
	Grid                  slots.Grid
	Mark                  func(slots.Cell) Mark
	CellWidth, CellHeight int
	Caption               string   // in the top of the frame
	Under                 []string // in the bottom of the frame, for each reel
}

// ReelsOf returns a screen's reels, with its winning cells marked.
func (t *Theme) ReelsOf(screen slots.Screen) Reels {
	const marks, longest = 2, 10
	reels := Reels{Rules: screen.Rules, Grid: screen.Grid, CellWidth: 7, CellHeight: 1}
	for id := range screen.Rules.Symbols {
		reels.CellWidth = max(reels.CellWidth, min(Width(t.face(&screen.Rules.Symbols[id])), longest)+marks)
	}
	reels.Mark = func(cell slots.Cell) Mark {
		if screen.Wins(cell) {
			return Winning
		}
		return 0
	}
	return reels
}

// Reels draws a grid in its frame.
func (t *Theme) Reels(r Reels) []string {
	wall := t.Ghost.Draw("│")
	lines := []string{t.topRule(r)}
	for row := range r.Grid {
		drawn := slices.Repeat([]string{wall}, r.CellHeight)
		for reel := range r.Grid[row] {
			for i, line := range t.cell(r, slots.Cell{Row: row, Reel: reel}) {
				drawn[i] += line + wall
			}
		}
		lines = append(lines, drawn...)
	}
	return append(lines, t.bottomRule(r))
}

func (t *Theme) topRule(r Reels) string {
	rule := strings.Join(slices.Repeat([]string{strings.Repeat("─", r.CellWidth)}, r.Rules.Reels), "┬")
	if r.Caption == "" {
		return t.Ghost.Draw("╭" + rule + "╮")
	}
	caption := Cut(" "+r.Caption+" ", Width(rule))
	start := (Width(rule) - Width(caption)) / 2
	return t.Ghost.Draw("╭"+ansi.Cut(rule, 0, start)) + caption + t.Ghost.Draw(ansi.TruncateLeft(rule, start+Width(caption), "")+"╮")
}

func (t *Theme) bottomRule(r Reels) string {
	feet := make([]string, r.Rules.Reels)
	for reel := range feet {
		var label string
		if r.Under != nil {
			label = Cut(r.Under[reel], r.CellWidth)
		}
		if label != "" && Width(label)+2 <= r.CellWidth {
			label = " " + label + " "
		}
		spare := r.CellWidth - Width(label)
		feet[reel] = t.Ghost.Draw(strings.Repeat("─", spare/2)) + label + t.Ghost.Draw(strings.Repeat("─", spare-spare/2))
	}
	return t.Ghost.Draw("╰") + strings.Join(feet, t.Ghost.Draw("┴")) + t.Ghost.Draw("╯")
}

// cell draws one cell. A large one that is marked gets a box.
func (t *Theme) cell(r Reels, cell slots.Cell) []string {
	mark, middle := r.Mark(cell), (r.CellHeight-1)/2
	if r.CellHeight < 3 || r.CellWidth < 9 || mark&^Turning == 0 {
		lines := slices.Repeat([]string{Spaces(r.CellWidth)}, r.CellHeight)
		lines[middle] = t.markedFace(r, cell, r.CellWidth)
		return lines
	}
	_, _, pen := t.brackets(mark)
	side, rule := pen.Draw("│"), strings.Repeat("─", r.CellWidth-2)
	lines := slices.Repeat([]string{side + Spaces(r.CellWidth-2) + side}, r.CellHeight)
	lines[0], lines[r.CellHeight-1] = pen.Draw("╭"+rule+"╮"), pen.Draw("╰"+rule+"╯")
	lines[middle] = side + t.markedFace(r, cell, r.CellWidth-2) + side
	return lines
}

// markedFace shows each mark in the text itself, not only in colour.
func (t *Theme) markedFace(r Reels, cell slots.Cell, width int) string {
	id, mark, room := r.Grid.At(cell), r.Mark(cell), max(width-2, 1)
	face, facePen := t.face(&r.Rules.Symbols[id]), t.SymbolPen(r.Rules, id)
	if label := t.Label(r.Rules, id); Width(label)+4 <= r.CellWidth {
		face = label
	}
	if Width(face) > room {
		face = t.abbreviation(r.Rules, id, room)
	}
	if room >= 9 && Width(face)+2 <= room {
		face = " " + face + " "
	}
	left, right, pen := t.brackets(mark)
	switch {
	case mark&Cursor != 0:
		return t.Selected.Draw(Center(left+face+right, width))
	case mark&Turning != 0:
		facePen = t.Ghost
	}
	return Center(pen.Draw(left)+facePen.Draw(face)+pen.Draw(right), width)
}

func (t *Theme) brackets(mark Mark) (left, right string, pen Pen) {
	switch {
	case mark&Cursor != 0:
		return "[", "]", t.Heading
	case mark&Tried != 0:
		return "?", "?", t.Wild
	case mark&Explained != 0 && mark&Winning != 0:
		return "*", "*", t.Heading
	case mark&Explained != 0:
		return "›", "‹", t.Heading
	case mark&Winning != 0:
		return "*", "*", t.Win
	}
	return " ", " ", Pen{}
}
