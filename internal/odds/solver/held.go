package solver

import (
	"cmp"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// holding is the dice that a term holds from an earlier roll. Which of them apply
// depends on its turns, and the round of a loop is known only in the solving.
type holding struct {
	use       syntax.Use
	turns     []node
	heldFaces map[heldFace]node // if its faces are results
	heldNeeds needs
}

type heldFace struct{ first, side int }

func (l *lowering) holding(use *syntax.Use, faces []syntax.Expr) (h holding) {
	h.use, h.turns = *use, slices.Clone(l.turns)
	for _, held := range use.Held {
		if len(held.Turns) != len(l.turns) {
			l.GiveUp() // it has been moved out of its turn
		}
		for first, chain := range held.Chains {
			if len(chain) > 0 && held.Shape == syntax.Numbered(int64(len(faces))) {
				side := int(chain[0].Face)
				face := l.inTurn(number(float64(first)), faces[side-1])
				put(&h.heldFaces, heldFace{first, side}, face)
				h.heldNeeds = h.heldNeeds.with(face.needed())
			}
		}
	}
	if use.Held != nil {
		h.heldNeeds = h.heldNeeds.with(needsOf(h.turns...))
	}
	return h
}

func (l *lowering) inTurn(turn node, expr syntax.Expr) node {
	l.turns = append(l.turns, turn)
	defer func() { l.turns = l.turns[:len(l.turns)-1] }()
	return l.value(expr)
}

// roundsHeld carries the number of a loop's round, as far as any round holds dice.
// It returns that number and the next, or nil if none does.
func (l *lowering) roundsHeld(repeat *syntax.Repeat, carry func(*syntax.Binding, node) node) (round, next node) {
	last := 0.0
	syntax.Walk(repeat, func(expr syntax.Expr) bool {
		for _, held := range cmp.Or(syntax.UseOf(expr), &syntax.Use{}).Held {
			if len(held.Turns) > len(l.turns) {
				last = max(last, held.Turns[len(l.turns)])
			}
		}
		return true
	})
	if last == 0 {
		return number(0), nil
	}
	round = carry(&syntax.Binding{}, number(1))
	return round, l.apply(repeat, ofNumber(func(round float64) float64 { return min(round, last) + 1 }), round, nil)
}

// hold gives some dice, whose shape is known, those that their term holds in this turn.
func (s *Solver) hold(dice *pool.Term, t *term) {
	if t.use.Held == nil {
		return
	}
	turns := make([]float64, len(t.turns))
	for i, turn := range t.turns {
		at, _ := s.evaluate(turn) // it cannot fail
		turns[i] = at.Number
	}
	shape := dice.Shape
	if t.faces != nil {
		shape = syntax.Numbered(int64(len(t.faces)))
	}
	dice.Held = t.use.HeldIn(turns, shape)
	if t.deck {
		if _, err := engine.DeckWithout(shape, dice.Held, dice.Count); err != nil {
			s.GiveUp()
		}
	}
	for first := 0; t.faces != nil && dice.Held != nil && first < dice.Count; first++ {
		var shown chance.Dist
		if chain := dice.Held.Chain(first); len(chain) > 0 {
			shown = s.outcomes(t.heldFaces[heldFace{first, int(chain[0].Face)}])
		}
		dice.HeldResults = append(dice.HeldResults, shown)
	}
}
