package engine

import (
	"math"
	"slices"

	"dicetui/internal/syntax"
)

// Reach is the values that one die may end on. It errs on the side of more.
type Reach struct {
	syntax.Range
	onlyFaces bool      // and those bounds
	bounds    []float64 // that min and max put in place of a face
}

// ReachOf follows a die through the steps of its modifiers.
func ReachOf(modifiers syntax.Modifiers, shape syntax.Shape) Reach {
	reach := Reach{Range: syntax.Range{Low: shape.Lowest(), High: shape.Highest()}, onlyFaces: true}
	for i := range modifiers {
		next := steps[modifiers[i].Kind].reach
		if next == nil {
			return Reach{Range: syntax.Range{Low: math.Inf(-1), High: math.Inf(1)}}
		}
		reach = next(reach, &modifiers[i], shape)
	}
	return reach
}

// CanMeet reports whether a die may meet a point once the modifiers have run.
func CanMeet(point syntax.Compare, modifiers syntax.Modifiers, shape syntax.Shape) bool {
	reach := ReachOf(modifiers, shape)
	return point.Matches(reach.Low) || point.Matches(reach.High) ||
		point.Comparison == syntax.Equal && reach.Contains(point.Value) && (!reach.onlyFaces || shape.Has(point.Value) || slices.Contains(reach.bounds, point.Value))
}

func (r Reach) unchanged(*syntax.Modifier, syntax.Shape) Reach { return r }

func (r Reach) clamped(bound *syntax.Modifier, _ syntax.Shape) Reach {
	r.Low, _ = Clamp(syntax.Modifiers{*bound}, r.Low)
	r.High, _ = Clamp(syntax.Modifiers{*bound}, r.High)
	r.bounds = append(r.bounds, bound.N)
	return r
}

func (r Reach) exploded(explode *syntax.Modifier, shape syntax.Shape) Reach {
	switch lowest, highest := ExtraValue(explode, shape.Lowest()), ExtraValue(explode, shape.Highest()); {
	case !explode.Compound:
		r.Low, r.High = min(r.Low, lowest), max(r.High, highest)
	case lowest < 0:
		r.Low, r.High = math.Inf(-1), math.Inf(1)
	default:
		r.High = math.Inf(1)
	}
	r.onlyFaces = r.onlyFaces && !explode.Compound && !explode.Penetrate
	return r
}

func (r Reach) redrawn(_ *syntax.Modifier, shape syntax.Shape) Reach {
	r.Low, r.High = min(r.Low, shape.Lowest()), max(r.High, shape.Highest())
	return r
}
