package slots

import "slices"

// Weight, Advance and Payout are the whole of what a symbol wins. Spins, exact
// figures and simulations all go through them.

// Weight returns how many cells a reel pays as, if count of them count for a
// symbol, and some of those are wilds with a multiplier.
func Weight(count, wilds, multiplier int) int { return count + wilds*(multiplier-1) }

// Progress is how far a symbol has come over the reels so far.
type Progress struct {
	Length   int   // its run, or for a scatter how many show
	PaidWays int64 // the weights in its run, multiplied together
}

// NoProgress is where every symbol stands before reel 1.
func NoProgress() Progress { return Progress{PaidWays: 1} }

// Advance follows a symbol over the next reel, where it has a weight.
func (s *Symbol) Advance(p Progress, reel, weight int) Progress {
	switch {
	case s.Scatter:
		p.Length += weight
	case weight > 0 && p.Length == reel:
		p.Length++
		p.PaidWays *= int64(weight)
	}
	return p
}

// Payout returns what a symbol wins if it gets no further.
func (s *Symbol) Payout(p Progress) Coins { return s.Pay(p.Length) * Coins(p.PaidWays) }

// Counts is how many cells count for one symbol on each reel.
type Counts []int

// Sum adds the counts up.
func (c Counts) Sum() (cells int) {
	for _, count := range c {
		cells += count
	}
	return cells
}

// Extent is how far a symbol gets from reel 1, and in how many ways.
type Extent struct {
	Run  int `json:"run"`
	Ways int `json:"ways"`
}

// Extent multiplies the counts up to the first reel that has none.
func (c Counts) Extent() Extent {
	var anySymbol Symbol
	progress := NoProgress()
	for reel := 0; reel < len(c) && progress.Length == reel; reel++ {
		progress = anySymbol.Advance(progress, reel, c[reel])
	}
	if progress.Length == 0 {
		return Extent{}
	}
	return Extent{Run: progress.Length, Ways: int(progress.PaidWays)}
}

// Effect is what one more wild does for a symbol.
type Effect uint8

// The effects.
const (
	Nothing    Effect = iota // the reel is past the gap, or the wild does not stand in
	Multiplies               // the reel is inside the run
	Bridges                  // the reel ended the run
	NoRoom                   // every cell of the reel counts already
)

// WildEffect is what one more wild on a reel does, and the extent with it.
type WildEffect struct {
	Extent
	Effect Effect
	Factor float64 // of the win, if it Multiplies
}

// WithWild returns, for each reel of some heights, what one more wild there would do.
func (c Counts) WithWild(heights Counts) []WildEffect {
	now := c.Extent()
	effects := make([]WildEffect, len(c))
	for reel := range c {
		raised := slices.Clone(c)
		raised[reel]++
		switch {
		case c[reel] == heights[reel]:
			effects[reel] = WildEffect{Extent: now, Effect: NoRoom}
		case reel < now.Run:
			effects[reel] = WildEffect{raised.Extent(), Multiplies, float64(raised[reel]) / float64(c[reel])}
		case reel == now.Run:
			effects[reel] = WildEffect{Extent: raised.Extent(), Effect: Bridges}
		default:
			effects[reel] = WildEffect{Extent: now, Effect: Nothing}
		}
	}
	return effects
}
