package reelpane

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/render"
	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// palette lays out a game's symbols in columns, to set the cursor's cell from.
type palette struct {
	rules                 *slots.Rules
	columns, rows, indent int
	columnWidth           int
}

// palette takes two lines, unless that would leave too little of each name.
func (r *Model) palette(l layout) palette {
	const wantedRows, leastWidth, marks = 2, 5, 2
	symbols := len(l.rules.Symbols)
	toHold := func(size int) int { return (symbols + size - 1) / size }
	p := palette{rules: l.rules}
	p.columnWidth = max(min(l.width()/toHold(wantedRows), reelview.WidestLabel(r.Theme, l.rules)+marks+1), leastWidth)
	p.rows = toHold(max(l.width()/p.columnWidth, 1))
	p.columns = toHold(p.rows)
	p.indent = l.centerOf(p.columns * p.columnWidth)
	return p
}

func (p palette) draw(t *render.Theme, chosen slots.SymbolID) []string {
	lines := slices.Repeat([]string{render.Spaces(p.indent)}, p.rows)
	for id := range slots.SymbolID(len(p.rules.Symbols)) {
		name := reelview.SymbolName(t, p.rules, id, p.columnWidth-2)
		entry := " " + name
		if id == chosen {
			entry = t.Selected.Draw("[" + ansi.Strip(name) + "]")
		}
		lines[int(id)/p.columns] += render.Fit(entry, p.columnWidth)
	}
	return lines
}

// symbolAt returns the symbol at a place in the palette's lines.
func (p palette) symbolAt(x, y int) (id slots.SymbolID, found bool) {
	column := (x - p.indent) / p.columnWidth
	id = slots.SymbolID(y*p.columns + column)
	return id, x >= p.indent && column < p.columns && y >= 0 && int(id) < len(p.rules.Symbols)
}

func (r *Model) paletteLines(l layout, board slots.Board) []string {
	cell := r.study.cursor
	where := fmt.Sprintf("reel %d, row %d", cell.Reel+1, cell.Row+1)
	caption := render.FirstToFit(l.gridWidth()-4, where+": type an initial, or click", where+": type or click", where)
	return append([]string{r.rule(l, caption)}, r.palette(l).draw(r.Theme, board.Grid.At(cell))...)
}

func (r *Model) openPalette() {
	r.study.editing = true
	r.moveTo(r.study.cursor)
}

func (r *Model) stepSymbol(step int) {
	board := r.whatIf()
	symbols := len(board.Rules.Symbols)
	r.set(r.study.cursor, slots.SymbolID((int(board.Grid.At(r.study.cursor))+step+symbols)%symbols))
}

// chooseBy sets the cursor's cell to the next symbol whose name starts with a letter
// or, if none does, has it elsewhere, as H2 has 2.
func (r *Model) chooseBy(letter string) {
	board := r.whatIf()
	symbols := board.Rules.Symbols
	for _, matches := range []func(name, letter string) bool{strings.HasPrefix, strings.Contains} {
		for step := range symbols {
			id := (int(board.Grid.At(r.study.cursor)) + 1 + step) % len(symbols)
			if matches(text.Fold(symbols[id].Name), text.Fold(letter)) {
				r.set(r.study.cursor, slots.SymbolID(id))
				return
			}
		}
	}
	r.notify(fmt.Sprintf("No symbol has %q in its name; %s closes the palette.", letter, doneKey.Help().Key))
}
