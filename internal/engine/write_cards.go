package engine

import (
	"dicetui/internal/syntax"
)

// draw writes the cards, and before them any dice that decided how many or of what.
func (w *writer) draw(n *node, draw *syntax.Draw) {
	isTable := !syntax.IsPool(draw)
	sizes := n.parts[:1]
	if syntax.Is[*syntax.Dice](syntax.Unwrap(draw.Deck)) {
		sizes = n.parts
	}
	if anyDrew(sizes) || isTable {
		w.write("draw(")
		defer w.write(")")
	}
	if anyDrew(sizes) {
		w.drawn(sizes, false)
		w.write(": ")
	}
	if isTable {
		w.rows(n.parts[1:])
	} else {
		w.faces(n, n.parts[len(sizes):])
	}
}

// rows writes each roll on a table. One that was made again shows as dropped.
func (w *writer) rows(rolls []node) {
	for i := range rolls {
		if i > 0 {
			w.write(innerGap)
		}
		if rolls[i].flags.Has(Dropped) {
			w.subRoll(&rolls[i])
		} else {
			w.stated(&rolls[i])
		}
	}
}
