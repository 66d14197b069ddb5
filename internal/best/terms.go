package best

import (
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/syntax"
)

// writtenTerm is a term of dice as the tree has it.
type writtenTerm struct {
	id         string
	modifiers  syntax.Modifiers
	isInFill   bool // of a label, where other dice may decide whether it is rolled
	isOpposing bool // it is on the right of a "vs", and on the left of none
}

func writtenTerms(identified syntax.Expr) []writtenTerm {
	var left, right []writtenTerm
	syntax.Walk(identified, func(node syntax.Expr) bool {
		if sides := syntax.SidesOf(node); sides != nil {
			left, right = append(left, termsUnder(sides.Left)...), append(right, termsUnder(sides.Right)...)
		}
		return true
	})
	terms := termsUnder(identified)
	for i, term := range terms {
		terms[i].isOpposing = placeOf(right, term.id) >= 0 && placeOf(left, term.id) < 0
	}
	return terms
}

// termsUnder has them in the order that they are shown, where a count comes before its dice.
func termsUnder(expr syntax.Expr) (terms []writtenTerm) {
	seen := map[*syntax.Binding]bool{}
	var visit func(node syntax.Expr, isInFill bool)
	visit = func(node syntax.Expr, isInFill bool) {
		if name, isName := node.(*syntax.Bound); isName && name.Binding.Role != syntax.LoopNumber && !seen[name.Binding] {
			seen[name.Binding] = true
			visit(name.Binding.Value, false)
		}
		result, isLabelled := node.(*syntax.Labelled)
		syntax.EachChild(node, func(child *syntax.Expr) { visit(*child, isInFill || isLabelled && child != &result.Formula) })
		if use := syntax.UseOf(node); use != nil {
			terms = append(terms, writtenTerm{id: use.ID, modifiers: syntax.ModifiersOf(node), isInFill: isInFill})
		}
	}
	visit(expr, false)
	return terms
}

// placeOf finds the first, since one that has a name may come again.
func placeOf(terms []writtenTerm, id string) int {
	return slices.IndexFunc(terms, func(term writtenTerm) bool { return term.id == id })
}

// isOpposing is false for the dice in the rows of a table, which the tree does not have.
func (r *roll) isOpposing(id string) bool {
	place := placeOf(r.written, id)
	return place >= 0 && r.written[place].isOpposing
}

// termOf returns what the formulas know of the term that drew some dice, or nil.
func (r *roll) termOf(drawn *syntax.Drawn) *odds.Term {
	for i := range r.terms {
		if term := &r.terms[i]; term.ID == drawn.ID && term.Shape.String() == drawn.Shape.String() {
			return term
		}
	}
	return nil
}

// faceOf returns which of a term's faces a die shows, or -1.
func faceOf(term *odds.Term, die engine.Die) int {
	if die.Past != nil && die.Side != 0 && term.Faces != nil {
		return die.Side - 1
	}
	return slices.IndexFunc(term.Faces, func(face odds.Face) bool { return face.Value == die.Value })
}
