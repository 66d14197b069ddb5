package odds

import (
	"context"
	"errors"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
)

// maxEnumerated bounds the dice drawn in all, and also the sequences of faces
// times the length of the notation.
const maxEnumerated = 5_000_000

// odometer is an engine.Source that goes through every sequence of faces.
type odometer struct {
	wheels     []wheel
	drawn      int // in this sequence
	drawnInAll int
	sequences  float64 // one over the chance of the faces drawn so far
	limit      float64
}

type wheel struct{ side, sides int64 }

func (o *odometer) Draw(shape parser.Shape) (float64, error) {
	o.sequences *= float64(shape.Sides())
	o.drawnInAll++
	if o.sequences > o.limit || o.drawnInAll > maxEnumerated {
		return 0, errNoMethod
	}
	if o.drawn == len(o.wheels) {
		o.wheels = append(o.wheels, wheel{sides: shape.Sides()})
	}
	o.drawn++
	return shape.Face(o.wheels[o.drawn-1].side), nil
}

// turn moves to the next sequence, if there is one.
func (o *odometer) turn() bool {
	for o.drawn, o.sequences = 0, 1; len(o.wheels) > 0; o.wheels = o.wheels[:len(o.wheels)-1] {
		last := &o.wheels[len(o.wheels)-1]
		if last.side++; last.side < last.sides {
			return true
		}
	}
	return false
}

// enumerate finds the odds of a small roll that no formula covers, by having the
// engine score every sequence of faces.
func enumerate(ctx context.Context, expr parser.Expr) (Odds, error) {
	var outcomes []Outcome
	var cause error
	faces := &odometer{sequences: 1, limit: maxEnumerated / float64(len(expr.String()))}
	for more := true; more; more = faces.turn() {
		roller := engine.Roller{Source: faces}
		switch result, err := roller.Roll(expr); {
		case ctx.Err() != nil:
			return Odds{}, ctx.Err()
		case errors.Is(err, errNoMethod):
			return Odds{}, errNoMethod
		case err != nil:
			cause = err
		default:
			outcomes = append(outcomes, Outcome{result.Total, 1 / faces.sequences})
		}
	}
	return summarise(collect(outcomes), cause), nil
}
