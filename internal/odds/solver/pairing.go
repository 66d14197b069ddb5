package solver

import (
	"slices"

	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// A "for" that goes through one or two pools, by value or by rank, is best answered as
// their dice are placed, and so is a choice among them: one tandem, with one name for
// both. Whether the pools allow that shows only as the rest is lowered, so any change
// of mind lowers it all again.

// pairing is the bindings that share a tandem.
type pairing struct {
	pools   []*syntax.Binding
	refused bool // one of them is used in a way that a tandem cannot answer
}

// pairingOf returns that of a binding, or nil if it has a name of its own.
func (s *Solver) pairingOf(binding *syntax.Binding) *pairing {
	if p := s.pairings[binding]; p != nil && !p.refused {
		return p
	}
	return nil
}

func (s *Solver) refuse(p *pairing) { p.refused, s.unforeseen = true, true }

// pair reports whether the pools share a tandem already. If they may yet, it notes that.
func (s *Solver) pair(pools []*syntax.Binding) bool {
	if s.Forgoes&Tandems != 0 {
		return false
	}
	joined := &pairing{}
	for _, binding := range pools {
		if known := s.pairings[binding]; known != nil {
			joined.pools, joined.refused = append(joined.pools, known.pools...), joined.refused || known.refused
			if !slices.ContainsFunc(pools, func(other *syntax.Binding) bool { return s.pairings[other] != known }) {
				return !known.refused && s.uses(Tandems)
			}
		}
	}
	for _, binding := range pools {
		if !slices.Contains(joined.pools, binding) {
			joined.pools = append(joined.pools, binding)
		}
	}
	joined.refused, s.unforeseen = joined.refused || len(joined.pools) > 2, true
	for _, binding := range joined.pools {
		put(&s.pairings, binding, joined)
	}
	return false
}

// canPair reports whether all the pools are among the bindings, and can be rolled
// together in the place of the first.
func (l *lowering) canPair(p *pairing, bindings []*syntax.Binding) bool {
	rest := bindings[slices.IndexFunc(bindings, func(b *syntax.Binding) bool { return slices.Contains(p.pools, b) }):]
	usesRest := func(expr syntax.Expr) bool {
		use, isUse := expr.(*syntax.Bound)
		return isUse && slices.Contains(rest, use.Binding)
	}
	return !slices.ContainsFunc(p.pools, func(b *syntax.Binding) bool {
		isPool := l.addsFreeDice(b.Value) && RollsDice(b.Value) || syntax.Is[*syntax.Dice](syntax.Unwrap(b.Value))
		return !isPool || !slices.Contains(rest, b) || l.contains(b.Value, usesRest)
	})
}

func (l *lowering) tandem(p *pairing) node {
	n := &tandem{}
	for _, binding := range p.pools {
		dice := l.together(binding.Value, binding.Value, nil, onlyTotal).(*dice)
		n.pools, n.needs = append(n.pools, dice), n.with(dice.needs)
	}
	return n
}

func (s *Solver) observeTandem(n *tandem, in pool.Inquiry) *chance.Values {
	makeups := s.makeups(n.pools[0])
	if len(n.pools) > 1 {
		makeups = s.observer.Beside(makeups, s.makeups(n.pools[1]))
	}
	return s.observer.InTandem(makeups, nil, in)
}
