package slots

import (
	"cmp"
	"slices"
)

// Mode is what a win depends on, besides the rules and the grid.
type Mode struct {
	Kind            Kind
	Multiplier      int   // the feature's; 1 in a paid spin
	WildMultipliers []int // as drawn for each reel; nil if wilds never multiply
	Rung            int   // of the ladder, from 0, if the spin cascades
	Stage           Stage
}

// Stage is which symbols a grid pays for, by its place in its spin.
type Stage uint8

// The stages.
const (
	Final     Stage = iota // ways and scatters: no grid follows
	Cascading              // ways: scatters wait for the last grid
	PastLimit              // scatters: MaxCascades grids have won already
)

// WildMultiplier returns that of the wilds on a reel.
func (m Mode) WildMultiplier(reel int) int {
	if m.WildMultipliers == nil {
		return 1
	}
	return m.WildMultipliers[reel]
}

// LowestMode returns the mode of a kind of spin if every multiplier is the first
// step: that of the fewest scatters, and the lowest of each list.
func (r *Rules) LowestMode(kind Kind) Mode {
	mode := Mode{Kind: kind, Multiplier: 1}
	if kind == Free {
		mode.Multiplier = r.FreeSpins.Multiplier(r.FreeSpins.Spins.Fewest())
	}
	wilds := r.WildsIn(kind)
	for reel := range wilds.WildMultipliers {
		mode.WildMultipliers = append(mode.WildMultipliers, slices.Min(wilds.Choices(reel)))
	}
	return mode
}

// Board is a grid and what it wins.
type Board struct {
	Rules *Rules
	Mode
	Grid    Grid
	Scores  []Score // one for each symbol that forms ways, and for each scatter
	Win     Coins
	Awarded int // free spins
}

// Score is how one symbol does on a board. A scatter has no extent.
type Score struct {
	Symbol SymbolID
	Counts Counts
	Extent
	Weights  Counts // the counts, with each wild as many times as its multiplier
	PaidWays int    // the ways, by those weights
	Win      Coins
}

// Showing returns how many cells count for the symbol anywhere.
func (s Score) Showing() int { return s.Counts.Sum() }

// Score scores each symbol of a grid on its own.
func (r *Rules) Score(mode Mode, grid Grid) Board {
	board := r.count(mode, grid, &Memory{})
	board.pay()
	return board
}

// count finds the counts and ways of a grid, which are the same at every stage.
func (r *Rules) count(mode Mode, grid Grid, memory *Memory) Board {
	var cells [MaxSymbols][MaxReels]uint8
	for reel, column := range grid {
		for _, id := range column {
			cells[id][reel]++
		}
	}
	wild, hasWild := r.Wild()
	board := Board{Rules: r, Mode: mode, Grid: grid, Scores: memory.scores.Take(len(r.Symbols))[:0]}
	counts := memory.counts.Take(2 * r.Reels * len(r.Symbols))
	for id := range SymbolID(len(r.Symbols)) {
		symbol := &r.Symbols[id]
		if !symbol.Scatter && !symbol.FormsWays() {
			continue
		}
		score := Score{Symbol: id, Counts: counts[:r.Reels:r.Reels], Weights: counts[r.Reels : 2*r.Reels : 2*r.Reels]}
		counts = counts[2*r.Reels:]
		isHelped := hasWild && r.CountsFor(wild, id)
		for reel := range grid {
			count, wilds := int(cells[id][reel]), 0
			if isHelped {
				wilds = int(cells[wild][reel])
			}
			if id != wild {
				count += wilds
			}
			score.Counts[reel], score.Weights[reel] = count, Weight(count, wilds, mode.WildMultiplier(reel))
		}
		if !symbol.Scatter && score.Counts[0] > 0 {
			score.Extent, score.PaidWays = score.Counts.Extent(), score.Weights.Extent().Ways
		}
		board.Scores = append(board.Scores, score)
	}
	return board
}

func (b *Board) hasPayingRun() bool {
	return slices.ContainsFunc(b.Scores, func(score Score) bool { return b.Rules.Symbols[score.Symbol].Pay(score.Run) > 0 })
}

// pay sets the wins and the award that are due at the board's stage.
func (b *Board) pay() {
	for i := range b.Scores {
		score := &b.Scores[i]
		switch symbol := &b.Rules.Symbols[score.Symbol]; {
		case symbol.Scatter && b.Stage != Cascading:
			score.Win = symbol.Pay(score.Showing()).Times(b.Multiplier)
		case !symbol.Scatter && b.Stage != PastLimit:
			score.Win = symbol.Payout(Progress{score.Run, int64(score.PaidWays)}).Times(b.LadderMultiplier()).Times(b.Multiplier)
		}
		b.Win = b.Win.Plus(score.Win)
	}
	if feature := b.Rules.FreeSpins; feature != nil && b.Stage != Cascading {
		b.Awarded = feature.Awards(b.Kind).At(b.Scatters())
	}
}

// LadderMultiplier returns that of the board's rung, which is 1 if the spin does not cascade.
func (b Board) LadderMultiplier() int { return b.Rules.LadderIn(b.Kind).At(b.Rung) }

// Scatters returns how many scatters count towards free spins: all that show, or
// none if one is missing from a reel that needs it.
func (b Board) Scatters() int {
	feature := b.Rules.FreeSpins
	if feature == nil {
		return 0
	}
	score, _ := b.ScoreOf(feature.Scatter)
	for _, reel := range feature.NeedsReels {
		if score.Counts[reel] == 0 {
			return 0
		}
	}
	return score.Showing()
}

// With returns the board as it would be with a symbol in a cell.
func (b Board) With(symbol SymbolID, cell Cell) Board {
	return b.Rules.Score(b.Mode, b.Grid.With(symbol, cell))
}

// WildEffects returns, for each reel, what one more wild there would do for a
// score, with the multiplier that the reel has in this spin.
func (b Board) WildEffects(score Score) []WildEffect {
	effects := score.Counts.WithWild(b.Grid.Heights())
	for reel, effect := range effects {
		switch {
		case !b.Rules.WildHelps(score.Symbol):
			effects[reel] = WildEffect{Extent: score.Extent, Effect: Nothing}
		case effect.Effect == Multiplies:
			effects[reel].Factor = float64(score.Weights[reel]+b.WildMultiplier(reel)) / float64(score.Weights[reel])
		}
	}
	return effects
}

// WildCanLand reports whether the strip that a reel was spun on has the wild.
func (b Board) WildCanLand(reel int) bool { return b.Rules.WildsIn(b.Kind).WildReels[reel] }

// MultiplierAt returns the multiplier of a cell, which is 1 unless it is a wild.
func (b Board) MultiplierAt(cell Cell) int {
	if !b.Rules.Symbols[b.Grid.At(cell)].Wild {
		return 1
	}
	return b.WildMultiplier(cell.Reel)
}

// ScoreOf returns the score of a symbol, unless it is a wild that does not pay.
func (b Board) ScoreOf(symbol SymbolID) (Score, bool) {
	for _, score := range b.Scores {
		if score.Symbol == symbol {
			return score, true
		}
	}
	return Score{}, false
}

// Winners returns the scores that pay, the largest first.
func (b Board) Winners() []Score {
	winners := slices.DeleteFunc(slices.Clone(b.Scores), func(score Score) bool { return score.Win == 0 })
	slices.SortStableFunc(winners, func(one, other Score) int { return cmp.Compare(other.Win, one.Win) })
	return winners
}

// Uses reports whether a cell is part of a score's ways, or one of its scatters.
func (b Board) Uses(score Score, cell Cell) bool {
	reached := cell.Reel < score.Run || b.Rules.Symbols[score.Symbol].Scatter
	return reached && b.Rules.CountsFor(b.Grid.At(cell), score.Symbol)
}

// Wins reports whether a cell is part of any win, of coins or of free spins.
func (b Board) Wins(cell Cell) bool {
	if b.Awarded > 0 && b.Grid.At(cell) == b.Rules.FreeSpins.Scatter {
		return true
	}
	return slices.ContainsFunc(b.Scores, func(score Score) bool { return score.Win > 0 && b.Uses(score, cell) })
}

// Names returns the grid's symbols by row, with "" under a reel that is shorter than the tallest.
func (b Board) Names() [][]string {
	names := make([][]string, slices.Max(b.Grid.Heights()))
	for row := range names {
		names[row] = make([]string, len(b.Grid))
	}
	for cell := range b.Grid.Cells() {
		names[cell.Row][cell.Reel] = b.Rules.Symbols[b.Grid.At(cell)].Name
	}
	return names
}
