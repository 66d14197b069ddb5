package pool

import (
	"math"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// Widen moves the bounds of the totals that were found in the direction that explosions push.
func (t Term) Widen(found arithmetic.Interval) arithmetic.Interval {
	if _, open := t.parts(); t.explosion() == nil || len(open) == 0 {
		return found
	}
	links := t.links()
	again := links[extraExplodes]
	if len(links[firstExplodes]) == 0 || len(again) == 0 || math.Pow(again.Mass(), engine.MaxExtraRolls) > t.Cutoff {
		return found // none was cut off
	}
	if t.spreads() {
		return t.widenSpread(found, again)
	}
	die := t.die().Bounds()
	if again.Bounds().Low < 0 && !t.Modifiers.Match(syntax.Reroll, t.Shape, math.Inf(-1)) {
		die.Low = math.Inf(-1)
	}
	if again.Bounds().High > 0 && !t.Modifiers.Match(syntax.Reroll, t.Shape, math.Inf(1)) {
		die.High = math.Inf(1)
	}
	kept := arithmetic.Spanning(KeptOf(t.Modifiers, float64(t.Count)))
	allAlike := arithmetic.Bounds(arithmetic.Multiply, kept, ScoreBounds(t.Modifiers, die))
	switch {
	case t.Modifiers.Find(syntax.Unique) == nil && t.Held == nil:
		return allAlike
	case t.Modifiers.Find(syntax.Target) != nil:
		return allAlike.LooseIf(true)
	}
	return found.OpenedLike(allAlike)
}

func (t *Term) widenSpread(found arithmetic.Interval, again chance.Dist) arithmetic.Interval {
	kept := KeptOf(t.Modifiers, math.Inf(1))
	var ranks float64
	for _, modifier := range t.Modifiers {
		if modifier.Kind.Selects() {
			ranks += modifier.N
		}
	}
	if !math.IsInf(kept, 1) && math.Pow(again.Mass(), ranks) > 1000*t.Cutoff {
		return found // enough explosions were followed to fill every rank that matters
	}
	scores := t.rerolled(again).Rescore(t.scoreOf).Bounds()
	if scores.Low < 0 {
		found.Low = min(found.Low, kept*scores.Low)
	}
	if scores.High > 0 {
		found.High = max(found.High, kept*scores.High)
	}
	return found.LooseIf(!math.IsInf(kept, 1))
}

// KeptOf returns how many are kept of a number of dice, which may be infinite.
func KeptOf(modifiers syntax.Modifiers, dice float64) float64 {
	const endless = 1 << 30
	low, high := engine.KeptRanks(modifiers, int(min(dice, endless)))
	if high-low > endless/2 {
		return math.Inf(1)
	}
	return float64(high - low)
}

// ScoreBounds returns the bounds on what a value adds to its total.
func ScoreBounds(modifiers syntax.Modifiers, value arithmetic.Interval) arithmetic.Interval {
	scores := arithmetic.Spanning(Score(modifiers, value.Low), Score(modifiers, value.High))
	for _, modifier := range modifiers {
		if modifier.Kind != syntax.Target && modifier.Kind != syntax.Failure {
			continue
		}
		for _, near := range []float64{-0.001, 0, 0.001} {
			near += modifier.Point.Value
			if value.Contains(near) && !scores.Contains(Score(modifiers, near)) {
				scores = scores.Union(arithmetic.Spanning(Score(modifiers, near))).LooseIf(true)
			}
		}
	}
	return scores.LooseIf(value.Loose)
}
