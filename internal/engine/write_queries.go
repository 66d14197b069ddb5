package engine

import (
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

func (w *writer) query(n *node, looks *syntax.Query) {
	if !n.drew && (w.inName || !syntax.Chooses(looks)) {
		w.number(n.value)
		return
	}
	if w.inName && syntax.Chooses(looks) && looks.Comparison != 0 && !n.parts[1].drew && len(n.parts[0].dice) == 1 {
		w.sum(&n.parts[0]) // the mark on the die says it all
		return
	}
	w.write(looks.Function.Name + "(")
	outer := w.inQuery
	w.inQuery = true
	w.bracketed(withoutBonus(&n.parts[0]))
	if looks.Comparison != 0 {
		w.sign(spaced(looks.Comparison.String()))
		w.write(looks.Word)
	} else if len(n.parts) > 1 {
		w.write(",")
	}
	if len(n.parts) > 1 {
		w.inQuery = outer || looks.Function.Takes == query.OtherDice
		w.sum(&n.parts[1])
	}
	w.inQuery = outer
	w.write(")")
}

// withoutBonus leaves the +4 off 2d6+4. A query ignores it, and sum([6, 6]+4)
// would read as 16.
func withoutBonus(n *node) *node {
	sum := n.meaning()
	if _, isBinary := sum.expr.(*syntax.Binary); isBinary && !sum.parts[1].drew && !syntax.HasDice(sum.parts[1].expr) {
		return withoutBonus(&sum.parts[0])
	}
	return n
}

// copiedDice writes the dice of a bound name again, to show which were chosen. They
// are only words, since a working has each die once.
func (w *writer) copiedDice(dice []Die) {
	w.write(Working{{Kind: Pool, Dice: dice}}.String())
}
