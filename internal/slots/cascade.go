package slots

import "slices"

// Ladder makes a kind of spin cascade, and multiplies its winning grids.
type Ladder struct {
	Multipliers []int `json:"multipliers"`     // of the first rungs
	Step        int   `json:"step,omitempty"`  // what each further rung adds
	Carry       bool  `json:"carry,omitempty"` // a free spin starts on the rung where the last one ended
}

// At returns the multiplier on a rung, counting from 0. With no ladder, it is 1.
func (l *Ladder) At(rung int) int {
	if l == nil {
		return 1
	}
	last := len(l.Multipliers) - 1
	return l.Multipliers[min(rung, last)] + l.Step*max(rung-last, 0)
}

// LadderIn returns the ladder of a kind of spin, or nil if that does not cascade.
func (r *Rules) LadderIn(kind Kind) *Ladder {
	if kind == Free {
		return r.FreeSpins.Ladder
	}
	return r.Ladder
}

// HasCascades reports whether any kind of spin cascades.
func (r *Rules) HasCascades() bool {
	return r.Ladder != nil || r.FreeSpins != nil && r.FreeSpins.Ladder != nil
}

// Carries reports whether a free spin's multipliers depend on the spins before it.
func (r *Rules) Carries() bool {
	if r.FreeSpins == nil || r.FreeSpins.Ladder == nil || !r.FreeSpins.Ladder.Carry {
		return false
	}
	ladder := r.FreeSpins.Ladder
	return ladder.Step > 0 || slices.Min(ladder.Multipliers) < slices.Max(ladder.Multipliers)
}

// Window is how one reel stands: what it shows, and the last stop to have come in at its top.
type Window struct {
	Top int
	Column
}

// Window returns the reel at a stop.
func (s Strip) Window(stop, rows int) Window {
	column := make(Column, rows)
	for row := range column {
		column[row] = s.At(stop + row)
	}
	return Window{stop, column}
}

// Tumble takes from a reel the cells that count for some winners. The rest fall, in
// order, and the strip moves down to fill the top.
func (r *Rules) Tumble(strip Strip, window Window, winners SymbolSet) Window {
	if winners == 0 {
		return window
	}
	column := make(Column, len(window.Column))
	empty := len(column)
	for _, cell := range slices.Backward(window.Column) {
		if !r.countsForAny(cell, winners) {
			empty--
			column[empty] = cell
		}
	}
	top := window.Top - empty
	for row := range empty {
		column[row] = strip.At(top + row)
	}
	return Window{top, column}
}

func (r *Rules) countsForAny(cell SymbolID, symbols SymbolSet) bool {
	for id := range symbols.All() {
		if r.CountsFor(cell, id) {
			return true
		}
	}
	return false
}

// winnersOn returns the symbols whose ways win, and run through a reel.
func (b *Board) winnersOn(reel int) (winners SymbolSet) {
	for i := range b.Scores {
		if score := &b.Scores[i]; score.Win > 0 && reel < score.Run {
			winners |= SetOf(score.Symbol)
		}
	}
	return winners
}
