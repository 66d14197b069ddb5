package solver

import (
	"errors"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// maxEnumerated bounds the dice drawn in all, and also the sequences of faces
// times the length of the notation.
const maxEnumerated = 5_000_000

// Odometer is an engine.Source that goes through every sequence of faces.
type Odometer struct {
	Limit float64 // on one over the chance of a sequence

	wheels     []wheel
	drawn      int // in this sequence
	drawnInAll int
	sequences  float64 // one over the chance of the faces drawn so far
}

type wheel struct{ side, sides int64 }

// NewOdometer returns one that stands at the first sequence for expr.
func NewOdometer(expr syntax.Expr) *Odometer {
	return &Odometer{sequences: 1, Limit: maxEnumerated / float64(len(expr.String()))}
}

// Draw gives the next face of the sequence.
func (o *Odometer) Draw(shape syntax.Shape) (float64, error) {
	o.sequences *= float64(shape.Sides())
	o.drawnInAll++
	if o.sequences > o.Limit || o.drawnInAll > maxEnumerated {
		return 0, chance.ErrNoMethod
	}
	if o.drawn == len(o.wheels) {
		o.wheels = append(o.wheels, wheel{sides: shape.Sides()})
	}
	o.drawn++
	return shape.Face(o.wheels[o.drawn-1].side), nil
}

// RanOut reports whether a roll failed only because it is too large to enumerate.
func (o *Odometer) RanOut(err error) bool {
	return errors.Is(err, chance.ErrNoMethod) || errors.Is(err, engine.ErrTooMuchWork)
}

// Chance returns that of the faces drawn so far.
func (o *Odometer) Chance() float64 { return 1 / o.sequences }

// Turn moves to the next sequence, if there is one.
func (o *Odometer) Turn() bool {
	o.drawn = 0
	o.sequences = 1
	for len(o.wheels) > 0 {
		last := &o.wheels[len(o.wheels)-1]
		last.side++
		if last.side < last.sides {
			return true
		}
		o.wheels = o.wheels[:len(o.wheels)-1]
	}
	return false
}
