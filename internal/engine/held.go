package engine

import (
	"slices"

	"dicetui/internal/syntax"
)

// This file lets a roll be worked out again. A term that has been identified notes
// the faces that it draws, and takes those that it holds in place of new ones.

// Place is where a die stands in its pool before any sorting. With the ID and the
// turns of its pool, it is the identity of the die.
type Place struct {
	First uint16 // which of the first rolls it is, or came of
	Extra uint16 // how many explosions led from that to it
}

// inTurn is addPart, for one of several times that expr may be rolled as a part of n.
func (r *Roller) inTurn(turn float64, n *node, expr syntax.Expr) *node {
	r.turns = append(r.turns, turn)
	part := r.addPart(n, expr)
	r.turns = r.turns[:len(r.turns)-1]
	return part
}

// newPool starts the dice of n, whose shape is known. It is good until the next.
func (r *Roller) newPool(n *node, use *syntax.Use, modifiers syntax.Modifiers) *pool {
	if use.ID != "" {
		n.drawn = &syntax.Drawn{ID: use.ID, Turns: slices.Clone(r.turns), Within: r.onFace, Shape: n.shape}
		r.reached = append(r.reached, n.drawn)
	}
	r.pool = pool{roller: r, modifiers: modifiers, shape: n.shape, held: use.HeldIn(r.turns, n.shape), drawn: n.drawn, mostExtras: MaxExtraRolls}
	return &r.pool
}

// Reached returns what the identified terms drew in the latest roll. It is good until the next.
func (r *Roller) Reached() []*syntax.Drawn { return r.reached }

// draw returns the die for a place, with its face as its value.
func (p *pool) draw(place Place) Die {
	die, drawn := Die{Place: place}, syntax.DrawnDie{}
	if chain := p.held.Chain(int(place.First)); int(place.Extra) < len(chain) {
		p.roller.countDraw()
		drawn, die.Flags = chain[place.Extra], Held
	} else {
		drawn.Face = p.fresh()
	}
	if p.drawn != nil {
		if place.Extra == 0 {
			p.drawn.Chains = append(p.drawn.Chains, nil)
		}
		p.drawn.Chains[place.First] = append(p.drawn.Chains[place.First], drawn)
	}
	die.Value = drawn.Face
	return die
}

// redraw replaces the face of a die that is not held.
func (p *pool) redraw(die *Die, modifier syntax.Kind, flag Flags) {
	die.replace(p.roller.draw(p.shape), flag)
	if p.drawn != nil {
		drawn := &p.drawn.Chains[die.Place.First][die.Place.Extra]
		drawn.Redraws = append(drawn.Redraws, syntax.Redraw{Face: die.Value, For: modifier})
	}
}

// redrawHeld does to the held dice what a modifier did to them before.
func (p *pool) redrawHeld(modifier syntax.Kind, flag Flags) {
	for i := 0; p.held != nil && i < len(p.dice); i++ {
		if die := &p.dice[i]; die.Flags.Has(Held) {
			for _, redraw := range p.held.Chains[die.Place.First][die.Place.Extra].Redraws {
				if redraw.For == modifier {
					die.replace(redraw.Face, flag)
				}
			}
		}
	}
}

// HeldValues returns the values that a held chain ends on, and whether it sets off
// a die that is not held. A chain that compounds has one value.
func HeldValues(modifiers syntax.Modifiers, shape syntax.Shape, chain []syntax.DrawnDie) (values []float64, goesOn bool) {
	held := &syntax.Drawn{Chains: [][]syntax.DrawnDie{chain}}
	p := pool{roller: &Roller{Source: &Given{}}, modifiers: modifiers, shape: shape, held: held, mostExtras: len(chain) - 1}
	p.roll(1)
	for _, die := range p.dice {
		values = append(values, die.Value)
	}
	return values, p.cutShort && p.mostExtras < MaxExtraRolls
}
