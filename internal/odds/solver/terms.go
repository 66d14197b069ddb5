package solver

import (
	"slices"

	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// This file tells what the solving has found out about the terms of an identified roll.

// Term is the dice of one ID and shape.
type Term struct {
	ID    string
	Shape syntax.Shape
	Count int
	Faces []Face // ascending, and without explosions; nil if they are too many

	IsAlike  bool // its dice are always that many and like that, and their order makes no difference
	IsSingle bool // it is rolled at most once, and none of its dice sets off another
}

// Face is what one die of a term can end on.
type Face struct {
	Side    int // from 1, if the faces are results
	Value   float64
	P       float64
	IsWords bool
	IsApart bool // the roll can tell it from the face before
}

// mostFaces bounds the work of listing them, each time that a term is solved.
const mostFaces = 1000

// KeepTerms makes the solver keep what Terms returns.
func (s *Solver) KeepTerms() { s.terms = []Term{} }

// Terms returns those that can make a difference to the odds. It is nil if they were
// not kept, or if some were left to the engine.
func (s *Solver) Terms() []Term { return s.terms }

// noteTerm is given the dice each time that they are asked something.
func (s *Solver) noteTerm(t *term, dice pool.Term, counts chance.Dist, in pool.Inquiry) {
	if s.terms == nil {
		return
	}
	found := Term{ID: t.use.ID, Shape: dice.Shape, Count: dice.Count, Faces: s.facesOf(t, dice, in)}
	found.IsAlike = len(counts) == 1 && !t.deck && t.modifiers.Find(syntax.Unique) == nil && (t.faces == nil || found.Faces != nil)
	found.IsSingle = len(t.turns) == 0 && t.modifiers.Find(syntax.Explode) == nil
	if t.faces != nil {
		found.Shape = syntax.Numbered(int64(len(t.faces)))
	}
	place := slices.IndexFunc(s.terms, func(known Term) bool { return known.ID == found.ID && known.Shape.String() == found.Shape.String() })
	if place < 0 {
		s.terms = append(s.terms, found)
		return
	}
	known := &s.terms[place]
	isSame := func(a, b Face) bool { a.IsApart = b.IsApart; return a == b }
	known.IsAlike = known.IsAlike && found.IsAlike && known.Count == found.Count && slices.EqualFunc(known.Faces, found.Faces, isSame)
	known.IsSingle, known.Count = known.IsSingle && found.IsSingle, max(known.Count, found.Count)
	for i := 0; known.IsAlike && i < len(known.Faces); i++ {
		known.Faces[i].IsApart = known.Faces[i].IsApart || found.Faces[i].IsApart
	}
}

// facesOf returns nil for results that roll dice of their own, or may fail.
func (s *Solver) facesOf(t *term, dice pool.Term, in pool.Inquiry) (faces []Face) {
	if dice.Count == 0 || dice.Shape.Sides() > mostFaces || needsOf(t.faces...).rolls {
		return nil
	}
	var values chance.Dist
	if t.faces == nil {
		values = dice.FirstValues()
	}
	for _, face := range t.faces {
		result, succeeds := s.evaluate(face)
		if !succeeds {
			return nil
		}
		values = append(values, chance.Outcome{Value: result, P: 1 / float64(len(t.faces))})
	}
	var before []value
	for i, each := range values {
		answers, verdict := dice.AnswersOf(each.Value, in), s.Verdict(each.Verdict)
		face := Face{Value: each.Number, P: each.P, IsWords: verdict.Written() != "" || verdict.bare, IsApart: !slices.Equal(answers, before)}
		if t.faces != nil {
			face.Side = 1 + i
		}
		faces, before = append(faces, face), answers
	}
	return faces
}
