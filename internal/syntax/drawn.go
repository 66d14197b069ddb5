package syntax

import "slices"

// Use tells one use of a written term of dice from every other in a roll, and has
// the dice that it holds from an earlier one. See engine.Identify.
type Use struct {
	ID   string
	Held []*Drawn // one for each turn that it was rolled in
}

// UseOf returns that of a term of dice, and nil for any other node.
func UseOf(expr Expr) *Use {
	switch term := expr.(type) {
	case *Dice:
		return &term.Use
	case *ResultDice:
		return &term.Use
	}
	return nil
}

// Drawn is the faces that one use of a term drew.
type Drawn struct {
	ID     string
	Turns  []float64 // which die, round or value it was rolled for, of each node that repeats it
	Within *Drawn    // the dice on whose face it was rolled, or nil
	Shape  Shape
	Chains [][]DrawnDie // each first roll, followed by those that it set off
}

// DrawnDie is the face that a die first showed, and those that replaced it.
type DrawnDie struct {
	Face    float64
	Redraws []Redraw
}

// Redraw is a face that a reroll or unique modifier drew.
type Redraw struct {
	Face float64
	For  Kind
}

// HeldIn returns the dice of a shape that are held in a turn, or nil.
func (u *Use) HeldIn(turns []float64, shape Shape) *Drawn {
	for _, held := range u.Held {
		if slices.Equal(held.Turns, turns) && held.Shape.String() == shape.String() {
			return held
		}
	}
	return nil
}

// Chain returns what there is of a first roll and its explosions. d may be nil.
func (d *Drawn) Chain(first int) []DrawnDie {
	if d == nil || first >= len(d.Chains) {
		return nil
	}
	return d.Chains[first]
}
