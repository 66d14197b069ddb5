package solver

import (
	"cmp"
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// observe returns the joint distribution of the answers about one roll of a node,
// which was lowered for that inquiry.
func (s *Solver) observe(n node, in pool.Inquiry) *chance.Values {
	if len(in.Questions) > 0 {
		switch n := n.(type) {
		case *dice:
			return s.observeDice(n, in)
		case *tandem:
			return s.observeTandem(n, in)
		case *chosen:
			return s.observeChosen(n, in.Of(syntax.Shape{}))
		case *ranking:
			return s.observeRanking(n, in)
		case *use:
			if n.answers != nil {
				return observeUse(n, in)
			}
		case *operation:
			if n.asked != opaque {
				return s.observeOperation(n, in)
			}
		}
	}
	totals := s.outcomes(n)
	if !in.Total && len(totals) > 0 {
		totals = chance.Dist{{P: totals.Mass()}}
	}
	return s.Rows(totals, in.Width(), func(row []value, total value) { row[0] = total })
}

func observeUse(n *use, in pool.Inquiry) *chance.Values {
	row := make([]value, in.Width())
	if in.Total {
		row[0] = n.name.row[0]
	}
	for i, q := range in.Questions {
		if q.Parts != nil {
			row[1+i] = n.name.row[n.answers[i]]
		}
	}
	return chance.Sure(row)
}

func (s *Solver) observeOperation(n *operation, in pool.Inquiry) *chance.Values {
	inner := in.Carrying()
	inner.Total = n.asked == diceAndTotals
	left, right := s.observe(n.left, inner), chance.Sure(make([]value, in.Width()))
	if n.right != nil {
		right = s.observe(n.right, inner)
	}
	answers := left.Pairs(s.Budget, right, func(row, x, y []value) (succeeds bool) {
		s.observer.JoinTerms(inner, row, x, y)
		if succeeds = true; inner.Total {
			row[0], succeeds = s.operate(n, x[0], y[0])
		}
		return succeeds
	})
	return s.observer.AsAsked(answers, in, inner)
}

func (s *Solver) observeRanking(n *ranking, in pool.Inquiry) *chance.Values {
	inner := in.Carrying()
	inner.Total = true
	var subRolls []*chance.Values
	for _, subRoll := range n.subRolls {
		subRolls = append(subRolls, s.observe(subRoll, inner))
	}
	return s.observer.AsAsked(s.observer.ObserveSubRolls(subRolls, n.modifiers, inner), in, inner)
}

// eachSize visits the dice that a term can be, with the distribution of their number. The
// inquiry is all that will be asked of them.
func (s *Solver) eachSize(t *term, in pool.Inquiry, ask func(dice pool.Term, counts chance.Dist)) {
	visit := func(dice pool.Term, counts chance.Dist) {
		s.noteTerm(t, dice, counts, in)
		ask(dice, counts)
	}
	all := s.outcomes(t.count)
	valid := all[:0]
	for _, computed := range all {
		if count, err := engine.ComputedCount(computed.Number); s.succeeds(t.countSite, err) {
			valid = append(valid, chance.Of(float64(count), computed.P))
		}
	}
	counts := chance.Collect(valid)
	if len(counts) == 0 {
		return
	}
	dice := pool.Term{Observer: &s.observer, Count: int(counts.Bounds().High), Shape: t.shape, Modifiers: t.modifiers}
	s.hold(&dice, t)
	if t.faces != nil && (dice.Rolls() || t.deck) {
		results := s.NewOutcomes(len(t.faces))
		for _, face := range t.faces {
			results = s.outcomes(face).AppendWeighted(results, 1/float64(len(t.faces)))
			s.Reserve(len(results), 0)
		}
		dice.Results = chance.Collect(results)
	}
	if t.deck {
		visit = s.dealing(t, visit)
	}
	if t.sides == nil {
		visit(dice, counts)
		return
	}
	for _, sides := range s.outcomes(t.sides) {
		s.Spend(len(counts) * chance.CallCost)
		var err error
		if dice.Shape, err = engine.ComputedShape(t.modifiers, sides.Number); s.succeeds(t.sidesSite, err) {
			s.hold(&dice, t)
			visit(dice, counts.AppendWeighted(nil, sides.P))
		}
	}
}

// dealing makes a deck of the dice before they are visited.
func (s *Solver) dealing(t *term, visit func(pool.Term, chance.Dist)) func(pool.Term, chance.Dist) {
	return func(dice pool.Term, counts chance.Dist) {
		dice.Cards = cmp.Or(int(min(dice.Shape.Sides(), chance.MaxOutcomes+1)), len(t.faces))
		if t.faces != nil && dice.Count > 0 && dice.Results.Mass() < 1-1e-9 {
			s.GiveUp() // a card that fails
		}
		counts, _ = counts.Split(func(count float64) bool {
			_, err := engine.HandSize(count, int64(dice.Cards))
			return s.succeeds(t.countSite, err)
		})
		if len(counts) > 0 {
			dice.Count = int(counts.Bounds().High)
			visit(dice, counts)
		}
	}
}

// eachTerm is eachSize, for one number of dice at a time.
func (s *Solver) eachTerm(t *term, in pool.Inquiry, visit func(dice pool.Term, p float64)) {
	s.eachSize(t, in, func(dice pool.Term, counts chance.Dist) {
		for _, count := range counts {
			dice.Count = int(count.Number)
			visit(dice, count.P)
		}
	})
}

func (s *Solver) makeups(n *dice) []pool.Makeup {
	var all []pool.Makeup
	for i := range n.terms {
		t := &n.terms[i]
		var makeups []pool.Makeup
		s.eachTerm(t, allDice(), func(dice pool.Term, p float64) { makeups = append(makeups, dice.Makeups(p, t.sign, t.share)...) })
		if i > 0 {
			makeups = s.observer.Together(all, makeups)
		}
		all = makeups
	}
	return all
}

// totals returns the distribution of a pool's total.
func (s *Solver) totals(n *dice) (totals chance.Dist) {
	if n.formula == nil {
		s.eachSize(&n.terms[0], onlyTotal.Inquiry, func(dice pool.Term, counts chance.Dist) {
			if more := dice.Totals(counts); totals == nil {
				totals = more
			} else {
				totals = append(totals, more...)
				s.Reserve(len(totals), 0)
			}
		})
		if n.terms[0].sides != nil {
			totals = chance.Collect(totals)
		}
	} else {
		totals = s.Column(s.observeDice(n, onlyTotal.Inquiry), 0)
	}
	if s.Truncated() && len(n.reads) == 0 {
		put(&s.found, n.site, totals.Bounds())
	}
	return totals
}

func (s *Solver) observeDice(n *dice, in pool.Inquiry) *chance.Values {
	if n.formula == nil {
		answers := &chance.Values{Width: in.Width()}
		s.eachTerm(&n.terms[0], in, func(dice pool.Term, p float64) {
			if answers.Size() == 0 && p == 1 {
				answers = dice.Observe(in) // it may be too large to copy for nothing
			} else {
				answers.Mix(s.Budget, dice.Observe(in), p)
			}
		})
		return answers
	}
	if !in.Total && !n.needsTotals {
		return s.observer.Sweep(s.makeups(n), n.keep, in)
	}
	inner := pool.Inquiry{Total: true, Questions: slices.Clone(in.Questions)}
	for share := 1; share < n.shareCount; share++ {
		inner.Questions = append(inner.Questions, pool.Question{Share: share})
	}
	return s.observer.Sweep(s.makeups(n), n.keep, inner).Mapped(s.Budget, in.Width(), func(row []value) (succeeds bool) {
		n.shares.row = row
		if row[0], succeeds = s.evaluate(n.formula); !in.Total {
			row[0] = value{}
		}
		return succeeds
	})
}

// observeName is observe for a let. It leaves out the answers whose guards show
// that they will not be read, or count(@p >= @t) would count for every @t at once.
func (s *Solver) observeName(n *let) *chance.Values {
	name := n.name
	if name.guarded() == 0 {
		return s.observe(n.value, name.Inquiry)
	}
	only := func(read columns) *chance.Values {
		in := pool.Inquiry{Total: name.Total, Questions: slices.Clone(name.Questions)}
		for i, guard := range name.guards {
			if guard.operand != nil && read&(1<<(1+i)) == 0 {
				in.Questions[i] = pool.Question{}
			}
		}
		return s.observe(n.value, in)
	}
	var cases []columns
	for row := range only(0).All() {
		if read := s.guardsPassed(name, row); !slices.Contains(cases, read) {
			cases = append(cases, read)
		}
	}
	answers := &chance.Values{Width: name.Width()}
	for _, read := range cases {
		for row, p := range only(read).All() {
			if s.guardsPassed(name, row) == read {
				answers.Append(s.Budget, row, p)
			}
		}
	}
	return answers
}

func (s *Solver) guardsPassed(n *name, row []value) (passed columns) {
	cause, unforeseen := s.Cause, s.unforeseen // the query itself may never be reached
	defer func() { s.Cause, s.unforeseen = cause, unforeseen }()
	n.row = row
	for i, guard := range n.guards {
		if guard.operand == nil {
			continue
		}
		if operand, succeeds := s.evaluate(guard.operand); succeeds && operand.Number == guard.value {
			passed |= 1 << (1 + i)
		}
	}
	return passed
}

// enumerate has the engine score every sequence of faces.
func (s *Solver) enumerate(n *enumerated) chance.Dist {
	s.terms = nil
	var totals []chance.Outcome
	faces, length := NewOdometer(n.expr), len(n.expr.String())
	roller := &engine.Roller{Source: faces, Frugal: true}
	for more := true; more; more = faces.Turn() {
		s.Spend(length * chance.OutcomeCost / 2)
		roller.NextLine()
		total, err := roller.Constant(n.expr)
		if s.Spend(chance.CallCost * roller.Steps()); faces.RanOut(err) {
			s.GiveUp()
		}
		if s.succeeds(n.site, err) {
			totals = append(totals, chance.Of(total, faces.Chance()))
		}
	}
	return chance.Collect(totals)
}
