package slots

import "math/rand/v2"

// Draws is all that chance decides of a spin, by reel. It holds through any cascades.
type Draws struct {
	Stops           [MaxReels]int // the place on its strip of the top cell
	Heights         [MaxReels]int
	WildMultipliers [MaxReels]int
}

// Drawer draws one kind of spin again and again, for one goroutine. It visits only what
// has a choice, since a simulation draws millions.
type Drawer struct {
	Draws
	stops                        []int // by reel, how many it has
	heights                      []Heights
	wilds                        *Wilds
	drawingHeights, drawingWilds []int // the reels that have a choice
}

// Drawer returns one whose draws are the first of every choice.
func (g *Game) Drawer(kind Kind) *Drawer {
	d := &Drawer{stops: make([]int, g.Reels), heights: g.Heights, wilds: g.WildsIn(kind)}
	for reel, strip := range g.StripsIn(kind) {
		heights, multipliers := d.heights[reel], d.wilds.Choices(reel)
		d.stops[reel], d.Heights[reel], d.WildMultipliers[reel] = len(strip), heights[0].Rows, multipliers[0]
		if heights.IsDrawn() {
			d.drawingHeights = append(d.drawingHeights, reel)
		}
		if len(multipliers) > 1 {
			d.drawingWilds = append(d.drawingWilds, reel)
		}
	}
	return d
}

// Draw draws the stops, then the heights, and then the wilds' multipliers. That order
// is part of what a seed gives.
func (d *Drawer) Draw(stream *rand.Rand) {
	for reel, stops := range d.stops {
		d.Stops[reel] = stream.IntN(stops)
	}
	for _, reel := range d.drawingHeights {
		d.Heights[reel] = d.heights[reel].draw(stream)
	}
	for _, reel := range d.drawingWilds {
		choices := d.wilds.WildMultipliers[reel]
		d.WildMultipliers[reel] = choices[stream.IntN(len(choices))]
	}
}
