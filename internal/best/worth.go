package best

import (
	"cmp"
	"math"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds"
	"dicetui/internal/odds/chance"
)

// This file weighs one reroll against another.

// worth is what some endings give a goal.
type worth struct {
	met     float64 // the chance of meeting it
	sum     float64 // of the totals, each times its chance
	mass    float64 // the chance of having a total
	canFail bool
}

func (w *worth) add(other worth, p float64) {
	*w = worth{w.met + other.met*p, w.sum + other.sum*p, w.mass + other.mass*p, w.canFail || other.canFail}
}

func (w worth) mean() float64 { return w.sum / cmp.Or(w.mass, 1) }

func (g *Goal) worthOfOne(ending odds.Ending) worth {
	if !g.IsMean() && g.meets(ending) {
		return worth{met: 1, sum: ending.Total, mass: 1}
	}
	return worth{sum: ending.Total, mass: 1}
}

func (g *Goal) worthOf(endings *odds.Endings) worth {
	all := worth{canFail: endings.Cause != nil}
	for i, ending := range endings.All {
		all.add(g.worthOfOne(ending), endings.Chances[i])
	}
	return all
}

func (g *Goal) value(w worth) float64 {
	switch {
	case g.IsMean() && math.Abs(w.mean()) <= g.noise:
		return 0
	case g.IsMean():
		return arithmetic.Denoise(w.mean())
	}
	return chanceOf(w.met, w.met == w.mass && !w.canFail)
}

// chanceOf keeps rounding from making a chance look sure, or a sure one not.
func chanceOf(p float64, isSure bool) float64 {
	if isSure {
		return 1
	}
	return min(p, chance.AlmostSure)
}

// option is a reroll of so many dice.
type option struct {
	worth
	dice int
}

// compare is negative if a is better, and 0 if only their dice can part them.
func (g *Goal) compare(a, b option) int {
	byMean := falling(a.mean(), b.mean(), g.noise)
	if g.favoursLow {
		byMean = -byMean
	}
	switch {
	case !g.IsMean():
		return cmp.Or(falling(a.met, b.met, 0), a.dice-b.dice, byMean)
	case a.canFail && !b.canFail:
		return 1
	case b.canFail && !a.canFail:
		return -1
	}
	return cmp.Or(byMean, a.dice-b.dice)
}

// falling compares values, the higher first, and takes those that only rounding parts as equal.
func falling(a, b, noise float64) int {
	const tie = 1e-12
	if math.Abs(a-b) <= max(tie*math.Abs(a), tie*math.Abs(b), noise) {
		return 0
	}
	return cmp.Compare(b, a)
}
