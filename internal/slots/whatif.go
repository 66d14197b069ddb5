package slots

import (
	"cmp"
	"fmt"
	"slices"
)

// WhatIf is a grid that no spin gave, and the symbol that it was made for.
type WhatIf struct {
	Board
	Subject SymbolID
}

// standout returns the symbol that wins most, or else the one that shows most.
func (b Board) standout() SymbolID {
	if len(b.Scores) == 0 {
		return 0
	}
	return slices.MaxFunc(b.Scores, func(one, other Score) int {
		return cmp.Or(cmp.Compare(one.Win, other.Win), one.Showing()-other.Showing())
	}).Symbol
}

// gridWith returns the smallest grid on which a symbol has some counts. Neighbouring reels
// are filled with different symbols, so that no other has a run if the game has enough.
func (r *Rules) gridWith(symbol SymbolID, counts Counts) (Grid, error) {
	others := slices.DeleteFunc(r.plainSymbols(), func(id SymbolID) bool { return id == symbol })
	heights := make(Counts, r.Reels)
	for reel, choices := range r.Heights {
		heights[reel] = choices[slices.IndexFunc(choices, func(height Height) bool { return height.Rows >= counts[reel] })].Rows
	}
	if len(others) == 0 && !slices.Equal(counts, heights) {
		return nil, fmt.Errorf("the game has no plain symbol to put beside %s; type the whole grid", r.Symbols[symbol].Name)
	}
	fillers := [2][]SymbolID{others, others}
	if half := len(others) / 2; half > 0 {
		fillers = [2][]SymbolID{others[half:], others[:half]}
	}
	grid := make(Grid, r.Reels)
	for reel, count := range counts {
		for row := range heights[reel] {
			id := symbol
			if (row+reel)%heights[reel] >= count {
				id = fillers[reel%2][(row+reel/2)%len(fillers[reel%2])]
			}
			grid[reel] = append(grid[reel], id)
		}
	}
	return grid, nil
}

// plainSymbols returns those that are neither the wild nor a scatter.
func (r *Rules) plainSymbols() (ids []SymbolID) {
	for id, symbol := range r.Symbols {
		if !symbol.Wild && !symbol.Scatter {
			ids = append(ids, SymbolID(id))
		}
	}
	return ids
}

// WildTrial is what one more wild on a reel does, for one symbol and for the board.
type WildTrial struct {
	WildEffect
	Cell          Cell
	Placed        bool  // false if the reel has no cell for it
	Before, After Score // of the symbol
	Board         Board // with the wild
}

// TryWild puts a wild on a reel, where it does for a score what WildEffects says:
// in a preferred cell if one will do, or else in the one that is best for the board.
func (b Board) TryWild(score Score, reel int, preferred ...Cell) WildTrial {
	trial := WildTrial{WildEffect: b.WildEffects(score)[reel], Cell: Cell{Reel: reel}, Before: score, After: score, Board: b}
	wild, exists := b.Rules.Wild()
	canHelp := b.Rules.WildHelps(score.Symbol) && reel <= score.Run
	for row := range b.Grid[reel] {
		cell := Cell{row, reel}
		if id := b.Grid.At(cell); !exists || id == wild || canHelp && id == score.Symbol {
			continue
		}
		with, isPreferred := b.With(wild, cell), slices.Contains(preferred, cell)
		isBetter := cmp.Or(with.Awarded-trial.Board.Awarded, cmp.Compare(with.Win, trial.Board.Win)) > 0
		if !trial.Placed || isBetter || isPreferred {
			trial.Cell, trial.Placed, trial.Board = cell, true, with
		}
		if isPreferred {
			break
		}
	}
	trial.After, _ = trial.Board.ScoreOf(score.Symbol)
	return trial
}
