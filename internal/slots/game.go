package slots

import (
	"math/big"
	"slices"
)

// Game is a set of rules and the strips that its grids come from.
type Game struct {
	Rules
	Strips     []Strip
	FreeStrips []Strip // nil if free spins use the same
}

// Strip is the ring of symbols on one reel.
type Strip []SymbolID

// At wraps round the strip, in either direction.
func (s Strip) At(place int) SymbolID {
	if place < 0 || place >= len(s) { // seldom, and dividing is slow
		place = (place%len(s) + len(s)) % len(s)
	}
	return s[place]
}

// Count returns how many stops have a symbol.
func (s Strip) Count(symbol SymbolID) (stops int) {
	for _, id := range s {
		if id == symbol {
			stops++
		}
	}
	return stops
}

// StripsIn returns the strips of a kind of spin.
func (g *Game) StripsIn(kind Kind) []Strip {
	if kind == Free && g.FreeStrips != nil {
		return g.FreeStrips
	}
	return g.Strips
}

// Combinations returns in how many ways the stops and heights of a paid spin can be drawn.
func (g *Game) Combinations() *big.Int {
	product := big.NewInt(1)
	for reel, strip := range g.Strips {
		product.Mul(product, big.NewInt(int64(len(strip)*len(g.Heights[reel]))))
	}
	return product
}

// ScatterChances returns the chance of each number of a scatter on the first grid of a
// kind of spin, with at least one on each of some reels.
func (g *Game) ScatterChances(kind Kind, scatter SymbolID, needsReels []int) []float64 {
	chances := []float64{1}
	for reel, strip := range g.StripsIn(kind) {
		heights := g.Heights[reel]
		weights := make([]int64, heights.Tallest()+1) // by how many show
		for _, height := range heights {
			for stop := range strip {
				weights[Strip(strip.Window(stop, height.Rows).Column).Count(scatter)] += int64(height.Weight)
			}
		}
		if slices.Contains(needsReels, reel) {
			weights[0] = 0
		}
		total := float64(len(strip)) * float64(heights.TotalWeight())
		next := make([]float64, len(chances)+heights.Tallest())
		for before, chance := range chances {
			for showing, weight := range weights {
				next[before+showing] += chance * float64(weight) / total
			}
		}
		chances = next
	}
	return chances
}
