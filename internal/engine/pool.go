package engine

import (
	"slices"

	"dicetui/internal/syntax"
)

// pool is the dice of one term while its modifiers run.
type pool struct {
	roller      *Roller
	modifiers   syntax.Modifiers
	shape       syntax.Shape
	dice        []Die
	held, drawn *syntax.Drawn // nil, unless the term is identified
	deck        *Deck         // if its dice are cards
	mostExtras  int           // that one die may set off
	cutShort    bool          // a die reached that, or its last redraw
}

func (r *Roller) rollDice(n *node, term *syntax.Dice) {
	count := r.count(n, term.Count, term.CountFrom)
	n.shape = r.shape(n, term)
	p := r.newPool(n, &term.Use, term.Modifiers)
	p.roll(count)
	n.dice = p.dice
	r.warnOfPool(term, p)
}

// count returns how many dice a term has.
func (r *Roller) count(n *node, written int, from syntax.Expr) int {
	if from == nil {
		return written
	}
	count, err := ComputedCount(r.addPart(n, from).value)
	r.checkAt(from, err)
	return count
}

func (r *Roller) shape(n *node, term *syntax.Dice) syntax.Shape {
	if term.SidesFrom == nil {
		return term.Shape
	}
	shape, err := ComputedShape(term.Modifiers, r.addPart(n, term.SidesFrom).value)
	r.checkAt(term.SidesFrom, err)
	return shape
}

// roll is the one way that dice go through their modifiers.
func (p *pool) roll(count int) {
	p.drawFirstRolls(count)
	for i := range p.modifiers {
		if modifier := &p.modifiers[i]; i == 0 || !actTogether(p.modifiers[i-1].Kind, modifier.Kind) {
			steps[modifier.Kind].run(p, modifier)
		}
	}
}

func (p *pool) drawFirstRolls(count int) {
	p.dice = p.roller.dice.Take(count)
	isOrdinary := p.held == nil && p.drawn == nil && p.deck == nil // which a stream has millions of
	for i := range p.dice {
		if place := (Place{First: uint16(i)}); isOrdinary {
			p.dice[i].Value, p.dice[i].Place = p.roller.draw(p.shape), place
		} else {
			p.dice[i] = p.draw(place)
		}
	}
}

// add doubles the pool when it is full. Plain append grows a large slice by a
// quarter, which copies a million dice five times over.
func (p *pool) add(die Die) {
	if len(p.dice) == cap(p.dice) {
		p.dice = slices.Grow(p.dice, min(len(p.dice), MaxDraws-p.roller.draws+1))
	}
	p.dice = append(p.dice, die)
}
