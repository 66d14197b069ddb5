package engine

import (
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
)

// Subtotal is the part of a total that has one description.
type Subtotal struct {
	Description string  `json:"description"` // empty for the terms after the last description
	Total       float64 `json:"total"`
}

// subtotalsOf parts the total by the descriptions of its terms, if those differ. A
// description covers the terms since the one before, as in 1d8+4 [slash].
func subtotalsOf(root *node) []Subtotal {
	var s subtotals
	s.add(root, 1)
	if len(s.described) < 2 {
		return nil
	}
	if s.pending != 0 {
		s.described = append(s.described, Subtotal{Total: s.pending})
	}
	for i := range s.described {
		s.described[i].Total = arithmetic.RoundTotal(s.described[i].Total)
	}
	return s.described
}

type subtotals struct {
	described []Subtotal
	open      bool    // there are terms since the last description
	pending   float64 // their sum
}

func (s *subtotals) add(n *node, sign float64) {
	switch expr := n.expr.(type) {
	case *syntax.Binary:
		rightSign, isSum := signOf(expr.Operator)
		if !isSum {
			break
		}
		s.add(&n.parts[0], sign)
		s.describe(expr.LeftDescription)
		s.add(&n.parts[1], sign*rightSign)
		s.describe(expr.RightDescription)
		return
	case *syntax.Name:
		s.add(&n.parts[0], sign)
		s.describe(expr.Description)
		return
	case *syntax.Parens, *syntax.Check:
		s.add(&n.parts[0], sign)
		return
	case *syntax.Labelled:
		if expr.Formula != nil {
			s.add(&n.parts[0], sign)
			return
		}
	default:
		if from := n.totalFrom(); from != nil {
			s.add(from, sign)
			return
		}
	}
	s.pending += sign * n.value
	s.open = true
}

// totalFrom returns the part whose total a choice has taken, or nil. Cases that
// give only a label, or nothing, pass on the total that they tested.
func (n *node) totalFrom() *node {
	last := len(n.parts) - 1
	switch {
	case n.chose && n.parts[last].value == n.value:
		return &n.parts[last]
	case syntax.Is[*syntax.Cases](n.expr):
		return &n.parts[0]
	}
	return nil
}

func signOf(operator arithmetic.Operator) (sign float64, isSum bool) {
	if operator == arithmetic.Subtract {
		return -1, true
	}
	return 1, operator == arithmetic.Add
}

func (s *subtotals) describe(description string) {
	if description == "" || !s.open {
		return
	}
	place := slices.IndexFunc(s.described, func(each Subtotal) bool { return each.Description == description })
	if place < 0 {
		place = len(s.described)
		s.described = append(s.described, Subtotal{Description: description})
	}
	s.described[place].Total += s.pending
	s.pending, s.open = 0, false
}
