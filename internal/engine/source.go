package engine

import (
	"fmt"
	"math/rand/v2"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Source gives the face of each die, in the order that the dice are drawn.
type Source interface {
	Draw(shape syntax.Shape) (float64, error)
}

// Random is a Source of fair dice.
type Random struct{ *rand.Rand }

// Draw rolls one die.
func (r Random) Draw(shape syntax.Shape) (float64, error) {
	return shape.Face(r.Int64N(shape.Sides())), nil
}

// Given is a Source of faces that were rolled at the table.
type Given struct {
	Faces []float64
	used  int
}

// Draw returns the next face, if that die can show it.
func (g *Given) Draw(shape syntax.Shape) (float64, error) {
	if g.used == len(g.Faces) {
		return 0, fmt.Errorf("too few faces: %d given, and a %s is still to be rolled", len(g.Faces), shape)
	}
	face := g.Faces[g.used]
	g.used++
	if !shape.Has(face) {
		return 0, fmt.Errorf("face number %d is %s, which a %s cannot show", g.used, text.Number(face), shape)
	}
	return face, nil
}

// Leftover returns an error if some of the faces were not used.
func (g *Given) Leftover() error {
	if g.used < len(g.Faces) {
		return fmt.Errorf("too many faces: %d given, and the roll used %s", len(g.Faces), text.Grouped(g.used))
	}
	return nil
}
