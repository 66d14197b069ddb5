package slots

import (
	"iter"
	"slices"
)

// Grid is the symbols that show, by reel. Reels may differ in height.
type Grid []Column

// Column is what one reel shows, from the top.
type Column []SymbolID

// Cell is a place on a grid, counting from 0. Row 0 is the top of its own reel.
type Cell struct{ Row, Reel int }

// At returns the symbol in a cell.
func (g Grid) At(cell Cell) SymbolID { return g[cell.Reel][cell.Row] }

// Has reports whether a cell is on the grid.
func (g Grid) Has(cell Cell) bool {
	return 0 <= cell.Reel && cell.Reel < len(g) && 0 <= cell.Row && cell.Row < len(g[cell.Reel])
}

// Cells yields the cells, reel by reel.
func (g Grid) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for reel, column := range g {
			for row := range column {
				if !yield(Cell{row, reel}) {
					return
				}
			}
		}
	}
}

// Heights returns how many cells each reel shows.
func (g Grid) Heights() Counts {
	heights := make(Counts, len(g))
	for reel, column := range g {
		heights[reel] = len(column)
	}
	return heights
}

// With returns a copy of the grid that has a symbol in a cell.
func (g Grid) With(symbol SymbolID, cell Cell) Grid {
	changed := slices.Clone(g)
	changed[cell.Reel] = slices.Clone(g[cell.Reel])
	changed[cell.Reel][cell.Row] = symbol
	return changed
}
