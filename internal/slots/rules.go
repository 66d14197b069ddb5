// Package slots holds the rules of a "ways" game: it scores a grid, and plays a
// round. A round is a paid spin and the free spins that follow from it.
package slots

import (
	"math"
	"slices"
)

// The limits of a game.
const (
	MinReels      = 2
	MaxReels      = 8
	MaxRows       = 7
	MaxSymbols    = 32
	MaxStops      = 10_000 // on one reel
	MaxMultiplier = 1000
	MaxChoices    = 50            // in a list of multipliers
	MaxPaidWays   = 4_000_000_000 // of one symbol, with its wilds' multipliers
	MaxFreeSpins  = 10_000        // in one round
	MaxCascades   = 50            // in one spin
	MaxWeight     = 1_000_000     // of a height
)

// EndlessAward is the mean award of a free spin from which a feature does not end.
// Rounding can leave an exact 1 just below it.
const EndlessAward = 1 - 1e-12

// Rules is all that it takes to score and show a grid. It leaves out the
// strips, so that it is small enough to keep in the history.
type Rules struct {
	Name      string     `json:"name"`
	Reels     int        `json:"reels"`
	Heights   []Heights  `json:"heights"` // by reel
	Bet       Coins      `json:"bet"`
	Cap       int64      `json:"cap,omitempty"` // the most that a round pays, in bets; 0 for no limit
	Symbols   []Symbol   `json:"symbols"`
	FreeSpins *FreeSpins `json:"free_spins,omitempty"`
	Ladder    *Ladder    `json:"ladder,omitempty"` // nil unless a paid spin cascades
	Wilds                // in a paid spin
}

// Wilds is how the wild behaves on each reel.
type Wilds struct {
	WildReels       []bool  `json:"wild_reels"`                 // whether the reel's strip has it
	WildMultipliers [][]int `json:"wild_multipliers,omitempty"` // nil if it never multiplies
}

var timesOne = []int{1}

// Choices returns the multipliers that a reel's wilds draw from.
func (w *Wilds) Choices(reel int) []int {
	if reel >= len(w.WildMultipliers) || len(w.WildMultipliers[reel]) == 0 {
		return timesOne
	}
	return w.WildMultipliers[reel]
}

// Multiplies reports whether a wild on a reel can have a multiplier above 1.
func (w *Wilds) Multiplies(reel int) bool { return slices.Max(w.Choices(reel)) > 1 }

// FreeSpins is the feature that scatters start.
type FreeSpins struct {
	Scatter     SymbolID   `json:"scatter"`
	NeedsReels  []int      `json:"needs_reels,omitempty"` // counting from 0; each must show a scatter
	Spins       ByScatters `json:"spins"`                 // that a paid spin awards
	Retrigger   ByScatters `json:"retrigger,omitempty"`   // that a free spin awards
	Multipliers ByScatters `json:"multipliers,omitempty"` // by how many started the feature
	Ladder      *Ladder    `json:"ladder,omitempty"`      // nil unless a free spin cascades
	Wilds                  // in a free spin
}

// ByScatters holds a figure for each number of scatters.
type ByScatters []int

// At returns the figure for a number of scatters, or 0 if there is none.
func (b ByScatters) At(scatters int) int {
	if scatters >= len(b) {
		return 0
	}
	return b[scatters]
}

// Mean returns the mean figure, given the chance of each number of scatters.
func (b ByScatters) Mean(chances []float64) (mean float64) {
	for scatters, chance := range chances {
		mean += chance * float64(b.At(scatters))
	}
	return mean
}

// Fewest returns the fewest scatters whose figure is above 0, or else -1.
func (b ByScatters) Fewest() int {
	return slices.IndexFunc(b, func(figure int) bool { return figure > 0 })
}

// Multiplier returns that of a feature that a number of scatters started.
func (f *FreeSpins) Multiplier(scatters int) int { return max(f.Multipliers.At(scatters), 1) }

// AwardMultiplier returns what an award adds by way of a multiplier. A retrigger
// adds none, since its spins keep that of the feature.
func (f *FreeSpins) AwardMultiplier(kind Kind, scatters int) int {
	if kind == Free {
		return 1
	}
	return f.Multiplier(scatters)
}

// Needs reports whether an award needs a scatter on a reel.
func (f *FreeSpins) Needs(reel int) bool { return slices.Contains(f.NeedsReels, reel) }

// Kind tells paid spins from free ones.
type Kind uint8

// The kinds of spin.
const (
	Paid Kind = iota
	Free
)

func (k Kind) String() string {
	if k == Free {
		return "free spin"
	}
	return "paid spin"
}

// Kinds returns the kinds of spin that the game has.
func (r *Rules) Kinds() []Kind {
	if r.FreeSpins == nil {
		return []Kind{Paid}
	}
	return []Kind{Paid, Free}
}

// WildsIn returns how the wild behaves in a kind of spin.
func (r *Rules) WildsIn(kind Kind) *Wilds {
	if kind == Free {
		return &r.FreeSpins.Wilds
	}
	return &r.Wilds
}

// Awards returns the free spins that a kind of spin awards.
func (f *FreeSpins) Awards(kind Kind) ByScatters {
	if kind == Free {
		return f.Retrigger
	}
	return f.Spins
}

// SymbolID is the place of a symbol in Rules.Symbols.
type SymbolID int

// Symbol is one of the things that a cell can show.
type Symbol struct {
	Name    string     `json:"name"`
	Glyph   string     `json:"glyph,omitempty"`
	Pays    []Coins    `json:"pays,omitempty"` // by run, or for a scatter by how many show
	Wild    bool       `json:"wild,omitempty"`
	Except  []SymbolID `json:"except,omitempty"` // what a wild does not stand in for
	Scatter bool       `json:"scatter,omitempty"`
}

// Pay returns the pay table's entry for a run, or for a number of scatters.
func (s *Symbol) Pay(length int) Coins {
	if length >= len(s.Pays) {
		return 0
	}
	return s.Pays[length]
}

// PaidLengths returns the runs, or the numbers of scatters, that pay.
func (s *Symbol) PaidLengths() (lengths []int) {
	for length, pay := range s.Pays {
		if pay > 0 {
			lengths = append(lengths, length)
		}
	}
	return lengths
}

// FormsWays is false for a scatter, and for a wild without pays of its own.
func (s *Symbol) FormsWays() bool { return !s.Scatter && (!s.Wild || len(s.Pays) > 0) }

// Wild returns the game's wild, if it has one.
func (r *Rules) Wild() (SymbolID, bool) {
	id := slices.IndexFunc(r.Symbols, func(s Symbol) bool { return s.Wild })
	return SymbolID(id), id >= 0
}

// CountsFor reports whether a cell that shows one symbol counts for another.
func (r *Rules) CountsFor(cell, symbol SymbolID) bool {
	shown := &r.Symbols[cell]
	return cell == symbol || shown.Wild && !r.Symbols[symbol].Scatter && !slices.Contains(shown.Except, symbol)
}

// WildHelps reports whether the game has a wild that counts for a symbol.
func (r *Rules) WildHelps(symbol SymbolID) bool {
	wild, exists := r.Wild()
	return exists && r.CountsFor(wild, symbol)
}

// MostWin returns the most that a round pays.
func (r *Rules) MostWin() Coins {
	if r.Cap == 0 {
		return math.MaxInt64
	}
	return Coins(r.Cap) * r.Bet
}

// InBets returns a win as a multiple of the bet.
func (r *Rules) InBets(win Coins) float64 { return float64(win) / float64(r.Bet) }
