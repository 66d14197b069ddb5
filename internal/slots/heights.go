package slots

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"dicetui/internal/text"
)

// Heights is those that one reel can have, the lowest first.
type Heights []Height

// Height is a number of cells, and its weight among the others of its reel.
type Height struct {
	Rows   int `json:"rows"`
	Weight int `json:"weight"`
}

// Always returns the heights of a reel that has no choice.
func Always(rows int) Heights { return Heights{{rows, 1}} }

// IsDrawn reports whether the reel draws its height on each spin.
func (h Heights) IsDrawn() bool { return len(h) > 1 }

// Tallest returns the most cells that the reel shows.
func (h Heights) Tallest() int { return h[len(h)-1].Rows }

// Has reports whether the reel can show a number of cells.
func (h Heights) Has(rows int) bool {
	return slices.ContainsFunc(h, func(height Height) bool { return height.Rows == rows })
}

// TotalWeight returns the sum of the weights.
func (h Heights) TotalWeight() (total int) {
	for _, height := range h {
		total += height.Weight
	}
	return total
}

// String lists the heights, as in "3", "2 or 4" or "2 to 7".
func (h Heights) String() string {
	var words []string
	for _, height := range h {
		words = append(words, strconv.Itoa(height.Rows))
	}
	if len(h) > 2 && h.Tallest()-h[0].Rows == len(h)-1 {
		return words[0] + " to " + words[len(h)-1]
	}
	return text.List(words, "or")
}

func (h Heights) draw(stream *rand.Rand) (rows int) {
	place := 0
	for drawn := stream.IntN(h.TotalWeight()); drawn >= h[place].Weight; place++ {
		drawn -= h[place].Weight
	}
	return h[place].Rows
}

// Tallest returns the most cells that each reel shows.
func (r *Rules) Tallest() Counts {
	tallest := make(Counts, r.Reels)
	for reel, heights := range r.Heights {
		tallest[reel] = heights.Tallest()
	}
	return tallest
}

// Lowest returns the fewest cells that each reel shows.
func (r *Rules) Lowest() Counts {
	lowest := make(Counts, r.Reels)
	for reel, heights := range r.Heights {
		lowest[reel] = heights[0].Rows
	}
	return lowest
}

// MostRows returns the most cells that any reel shows.
func (r *Rules) MostRows() int { return slices.Max(r.Tallest()) }

// MostCells returns those of the largest grid.
func (r *Rules) MostCells() int { return r.Tallest().Sum() }

// MostWays returns the ways of a symbol that fills the largest grid.
func (r *Rules) MostWays() int { return r.Tallest().Extent().Ways }

// DrawsHeights reports whether any reel draws its height.
func (r *Rules) DrawsHeights() bool { return slices.ContainsFunc(r.Heights, Heights.IsDrawn) }

// IsRectangle reports whether every reel always has the same height.
func (r *Rules) IsRectangle() bool { return slices.Min(r.Lowest()) == r.MostRows() }
