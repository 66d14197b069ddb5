package diceview

import (
	"fmt"
	"math"

	"dicetui/internal/explain"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/text"
)

// Range puts the range of the totals in words, such as "3 to 18" or "1 and up".
func Range(o odds.Odds) string {
	seen := render.Decimal(o.Lowest()) + " to " + render.Decimal(o.Highest())
	low, high := render.Decimal(o.Min), render.Decimal(o.Max)
	openBelow, openAbove := math.IsInf(o.Min, -1), math.IsInf(o.Max, 1)
	const tail = 1e-9
	switch {
	case !o.Exact() && openAbove:
		return "open, " + seen + " seen"
	case !o.Exact():
		return seen + " seen"
	case o.Unsure && (openBelow || o.Totals[len(o.Totals)-1].P > tail):
		return seen + ", maybe beyond"
	case openBelow && openAbove:
		return "open-ended"
	case openAbove:
		return low + " and up"
	case openBelow:
		return high + " and down"
	case o.Min == o.Max:
		return low + " only"
	}
	return low + " to " + high
}

// Mean formats the mean of a roll.
func Mean(o odds.Odds) string { return roughly(o) + render.Decimal(o.Mean) }

func roughly(o odds.Odds) string {
	if o.Exact() {
		return ""
	}
	return "~"
}

// Method says whether odds are exact, and how good an estimate is.
func Method(t *render.Theme, o odds.Odds) string {
	if o.Exact() {
		return "exact"
	}
	return fmt.Sprintf("estimate from %s rolls, %s%s", text.Grouped(o.Samples), t.PlusMinus(), render.Percent(o.ChanceMargin(), 1))
}

// Chance formats a chance from the odds. One that is too small for its decimals
// reads "1 in 46,656", and an estimate is never sure.
func Chance(o odds.Odds, chance float64, decimals int) string {
	const measurable = 1e-299 // smaller chances only stand for "possible"
	percent := render.Percent(chance, decimals)
	switch {
	case !o.Exact():
		return fmt.Sprintf("~%.1f%%", chance*100)
	case percent[0] == '<' && decimals > 0 && chance > measurable:
		return render.OneIn(chance)
	}
	return percent
}

// Success gives the chance that a roll passes its check, which it must have.
func Success(o odds.Odds, decimals int) string {
	passing := "success"
	if !o.Check.Opposed {
		passing = explain.Point(o.Point())
	}
	return passing + ": " + Chance(o, o.Check.Success, decimals)
}

const heavyTailed = "the mean and deviation leave out endless explosions, and may be far too small"

// caveatsOf says how often and why a roll fails, and whether its mean can be trusted.
func caveatsOf(o odds.Odds) (caveats []string) {
	if o.Cause != nil {
		caveats = append(caveats, fmt.Sprintf("fails %s of the time: %v", Chance(o, o.Failure, 1), o.Cause))
	}
	if o.HeavyTailed {
		caveats = append(caveats, heavyTailed)
	}
	return caveats
}
