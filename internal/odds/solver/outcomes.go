package solver

import (
	"dicetui/internal/odds/chance"
)

// The functions here need the rows of all the names that a node reads to be settled.

// evaluate returns the value of a node that rolls nothing, unless it fails.
func (s *Solver) evaluate(n node) (result value, succeeds bool) {
	switch n := n.(type) {
	case *use:
		return n.name.row[n.column], true
	case *constant:
		return n.value, true
	case *operation:
		var right value
		left, succeeds := s.evaluate(n.left)
		if known, isKnown := n.right.(*constant); isKnown {
			right = known.value
		} else if succeeds && n.right != nil {
			right, succeeds = s.evaluate(n.right)
		}
		if succeeds {
			return s.operate(n, left, right)
		}
	case *choice:
		if branch, succeeds := s.evaluate(n.test); succeeds {
			return s.evaluate(n.branches[int(branch.Number)])
		}
	case *let:
		if n.own[0], succeeds = s.evaluate(n.value); succeeds {
			n.name.row = n.own[:]
			return s.evaluate(n.body)
		}
	case *attempt:
		cause := s.Cause
		result := s.outcomes(n.value)
		if s.Cause = cause; len(result) == 0 {
			return value{Verdict: chance.Failed}, true
		}
		return result[0].Value, true
	}
	return value{}, false
}

func (s *Solver) operate(n *operation, x, y value) (result value, succeeds bool) {
	s.Spend(operationCost)
	result, err := n.apply(x, y)
	if err != nil {
		return result, s.succeeds(n.site, err)
	}
	s.noteSize(result.Number)
	return result, true
}

// outcomes returns the distribution of a node's value, in memory that the caller may reuse.
func (s *Solver) outcomes(n node) chance.Dist {
	s.Spend(chance.CallCost)
	d := s.outcomesOf(n)
	if len(d) > 0 {
		s.noteSize(max(-d[0].Number, d[len(d)-1].Number))
	}
	return d
}

func (s *Solver) outcomesOf(n node) chance.Dist {
	if !n.needed().rolls {
		if result, succeeds := s.evaluate(n); succeeds {
			return chance.Dist{{Value: result, P: 1}}
		}
		return nil
	}
	switch n := n.(type) {
	case *operation:
		left, right := s.outcomes(n.left), chance.Dist{{P: 1}}
		if n.right != nil {
			right = s.outcomes(n.right)
		}
		if len(right) == 1 {
			return s.pairs(n, left, right, left[:0])
		}
		return s.combine(n, left, right)
	case *choice:
		var mixed []chance.Outcome
		for _, test := range s.outcomes(n.test) {
			mixed = s.outcomes(n.branches[int(test.Number)]).AppendWeighted(mixed, test.P)
			s.Reserve(len(mixed), chance.CellCost)
		}
		return chance.Collect(mixed)
	case *let:
		if !n.body.needed().rolls {
			return s.rowByRow(n)
		}
	case *dice:
		return s.totals(n)
	case *ranking:
		return s.observer.KeptSubRolls(s.outcomesOfEach(n.subRolls), n.modifiers)
	case *chosen:
		return s.Column(s.observeChosen(n, onlyTotal.Inquiry), 0)
	case *loop:
		return s.solveLoop(n)
	case *enumerated:
		return s.enumerate(n)
	}
	return s.runAfresh(n)
}

// rowByRow is for a let whose body rolls nothing, and so needs no machine.
func (s *Solver) rowByRow(n *let) chance.Dist {
	answers := s.observeName(n)
	results := chance.Values{Width: 1}
	for row, p := range answers.All() {
		n.name.row = row
		s.noteSize(row[0].Number)
		if result, succeeds := s.evaluate(n.body); succeeds {
			results.Add(s.Budget, s.alone(result), p)
		}
	}
	return s.Column(&results, 0)
}

func (s *Solver) outcomesOfEach(nodes []node) []chance.Dist {
	all := make([]chance.Dist, len(nodes))
	for i, n := range nodes {
		all[i] = s.outcomes(n)
	}
	return all
}

// combine applies an operation to independent operands.
func (s *Solver) combine(n *operation, left, right chance.Dist) chance.Dist {
	if n.shortcut != nil && len(left) > 1 && len(right) > 1 {
		if results := n.shortcut(s.Budget, left, right); results != nil {
			return results
		}
	}
	return s.pairs(n, left, right, s.NewOutcomes(len(left)*len(right)))
}

func (s *Solver) pairs(n *operation, left, right, results chance.Dist) chance.Dist {
	for _, x := range left {
		for _, y := range right {
			if result, succeeds := s.operate(n, x.Value, y.Value); succeeds {
				results = append(results, chance.Outcome{Value: result, P: max(x.P*y.P, chance.Tiny)})
			}
		}
	}
	return chance.Collect(results)
}
