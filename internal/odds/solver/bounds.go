package solver

import (
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/syntax"
)

// Explosions are followed only so far, so the totals that were found do not show
// how far a roll can go. This file finds that from the formula as it was written.
// A node that it does not know has no bounds, and the range says so.

type interval = arithmetic.Interval

// Bounds returns the bounds on the rounded total, if they can be found in a budget of their own.
func (s *Solver) Bounds(expr syntax.Expr) (found arithmetic.Interval) {
	s.Renew()
	if s.Try(func() { found = s.bounds(expr) }) != nil {
		return arithmetic.Unknown
	}
	found.Low, found.High = arithmetic.RoundTotal(found.Low), arithmetic.RoundTotal(found.High)
	return found
}

// MayGoOn reports whether a node may have no end: dice that explode, or a loop.
func MayGoOn(node syntax.Expr) bool {
	term, isDice := node.(*syntax.Dice)
	return isDice && term.Modifiers.Find(syntax.Explode) != nil || syntax.Is[*syntax.Repeat](node)
}

// isClosed reports whether expr uses no name that is bound outside it.
func (s *Solver) isClosed(expr syntax.Expr) bool { return len(s.lower(expr).needed().reads) == 0 }

// foundFor returns the bounds of the totals that were found for a pool, or solves it now.
func (s *Solver) foundFor(site, pool syntax.Expr) interval {
	if found, isKnown := s.found[site]; isKnown {
		return found
	}
	return s.solve(pool).Bounds()
}

// isPlain reports whether the formulas give every total of expr, in any state.
func (s *Solver) isPlain(expr syntax.Expr) bool {
	return expr == nil || !s.contains(expr, MayGoOn) && s.isClosed(expr)
}

func (s *Solver) bounds(expr syntax.Expr) interval {
	switch {
	case expr == nil:
		return interval{}
	case s.isPlain(expr):
		return s.solve(expr).Bounds()
	}
	switch expr := syntax.Unwrap(expr).(type) {
	case *syntax.Dice:
		return s.diceBounds(expr)
	case *syntax.Group:
		return s.groupBounds(expr)
	case *syntax.Negation:
		return s.bounds(expr.Operand).Negated()
	case *syntax.Binary:
		return s.operationBounds(expr)
	case *syntax.Call:
		return expr.Function.Bounds(s.boundsOfEach(expr.Arguments))
	case *syntax.Check:
		return s.bounds(expr.Left)
	case *syntax.Table:
		return s.bounds(expr.Roll)
	case *syntax.Labelled:
		return s.bounds(expr.Formula)
	case *syntax.Let:
		return s.bounds(expr.Body)
	}
	return s.looseBounds(syntax.Unwrap(expr)).LooseIf(true)
}

// looseBounds is for what may not be independent of the rest, or may not be reached.
func (s *Solver) looseBounds(expr syntax.Expr) interval {
	switch expr := expr.(type) {
	case *syntax.Bound:
		if expr.Binding.Role != syntax.LoopNumber {
			return s.bounds(expr.Binding.Value)
		}
	case *syntax.Repeat:
		found, isKnown := s.found[expr]
		if use, isUse := syntax.Unwrap(expr.Result).(*syntax.Bound); isKnown && isUse && use.Binding == expr.Rounds {
			return interval{Low: found.Low, High: math.Inf(1)}
		}
		return s.bounds(expr.Result)
	case *syntax.If:
		return s.bounds(expr.Then).Union(s.bounds(expr.Else))
	case *syntax.Cases:
		return s.casesBounds(expr)
	case *syntax.Query:
		if !syntax.Chooses(expr) {
			return s.queryBounds(expr)
		}
	case *syntax.ResultDice:
		return times(s.countBounds(expr.Count, expr.CountFrom), union(s.boundsOfEach(expr.Faces)))
	}
	return arithmetic.Unknown
}

func (s *Solver) boundsOfEach(exprs []syntax.Expr) (all []interval) {
	for _, expr := range exprs {
		all = append(all, s.bounds(expr))
	}
	return all
}

func union(all []interval) interval {
	whole := all[0]
	for _, each := range all {
		whole = whole.Union(each)
	}
	return whole
}

func plus(x, y interval) interval  { return arithmetic.Bounds(arithmetic.Add, x, y) }
func times(x, y interval) interval { return arithmetic.Bounds(arithmetic.Multiply, x, y) }

func (s *Solver) operationBounds(operation *syntax.Binary) interval {
	left, right := s.bounds(operation.Left), s.bounds(operation.Right)
	bounds := arithmetic.Bounds(operation.Operator, left, right)
	switch {
	case operation.Operator == arithmetic.Remainder && right.Low >= 0 && s.isWhole(operation.Left) && s.isWhole(operation.Right):
		bounds.High = min(bounds.High, max(right.High-1, 0))
	case operation.Operator == arithmetic.Divide && right.Contains(0) && s.isWhole(operation.Right):
		return times(left, reciprocals(right))
	}
	return bounds
}

// reciprocals returns the bounds on 1/n, for the whole numbers n other than 0 in
// an interval that holds 0.
func reciprocals(whole interval) interval {
	switch {
	case whole.Low > -1 && whole.High >= 1:
		return interval{Low: 1 / whole.High, High: 1, Loose: true}
	case whole.High < 1 && whole.Low <= -1:
		return interval{Low: -1, High: 1 / whole.Low, Loose: true}
	}
	return interval{Low: -1, High: 1, Loose: true}
}

// isWhole reports whether all the totals that are found for expr are whole numbers.
func (s *Solver) isWhole(expr syntax.Expr) bool {
	if !s.isClosed(expr) {
		return false
	}
	scale, found := chance.ScaleFor(s.solve(expr))
	return found && scale == 1
}

func (s *Solver) casesBounds(cases *syntax.Cases) interval {
	unmatched := s.bounds(cases.Subject)
	var results []interval
	for _, each := range cases.Cases {
		if each.Against != nil {
			results = append(results, s.resultBounds(each.Result, unmatched))
			continue
		}
		tested := arithmetic.Spanning(max(each.Low, unmatched.Low), min(each.High, unmatched.High))
		results = append(results, s.resultBounds(each.Result, tested))
		switch hasLow, hasHigh := each.Contains(unmatched.Low), each.Contains(unmatched.High); {
		case hasLow && hasHigh:
			return union(results)
		case hasLow:
			unmatched.Low = each.High
		case hasHigh:
			unmatched.High = each.Low
		}
	}
	return union(append(results, unmatched))
}

// resultBounds is for the result of a case, where a label alone takes the tested total.
func (s *Solver) resultBounds(result syntax.Expr, tested interval) interval {
	switch result := syntax.Unwrap(result).(type) {
	case *syntax.Let:
		return s.resultBounds(result.Body, tested)
	case *syntax.If:
		return s.resultBounds(result.Then, tested).Union(s.resultBounds(result.Else, tested))
	case *syntax.Labelled:
		if result.Formula == nil {
			return tested
		}
	}
	if mayLackTotal(result) {
		return s.bounds(result).Union(tested)
	}
	return s.bounds(result)
}

func (s *Solver) queryBounds(query *syntax.Query) interval {
	var count interval
	var values []interval
	s.eachTermBounds(query.Of, func(dice, value interval) {
		count = plus(count, dice)
		values = append(values, value)
	})
	switch {
	case query.Word != "":
		return interval{High: math.Inf(1)}
	case values == nil:
		return interval{}
	case query.Function.Range == nil:
		return arithmetic.Unknown
	}
	return query.Function.Range(count, union(values), s.bounds(query.Operand))
}

// eachTermBounds visits the bounds on how many dice count in each term of a sum, and
// on their values.
func (s *Solver) eachTermBounds(expr syntax.Expr, visit func(dice, value interval)) {
	s.Spend(chance.OutcomeCost)
	switch term := origin(expr).(type) {
	case *syntax.ResultDice:
		visit(s.countBounds(term.Count, term.CountFrom), union(s.boundsOfEach(term.Faces)))
	case *syntax.Dice:
		value := arithmetic.Unknown
		if term.SidesFrom == nil {
			reach := engine.ReachOf(term.Modifiers, term.Shape)
			value = arithmetic.Spanning(reach.Low, reach.High)
		}
		count := s.countBounds(term.Count, term.CountFrom)
		if explode := term.Modifiers.Find(syntax.Explode); explode != nil && !explode.Compound {
			count.High = math.Inf(1)
		}
		visit(interval{Low: pool.KeptOf(term.Modifiers, count.Low), High: pool.KeptOf(term.Modifiers, count.High)}, value)
	case *syntax.Query:
		if syntax.Chooses(term) {
			s.eachTermBounds(term.Of, func(dice, value interval) { visit(interval{High: dice.High}, value) })
		}
	case *syntax.Draw:
		count := s.countBounds(0, term.Count)
		s.eachTermBounds(term.Deck, func(_, value interval) { visit(count, value) })
	default:
		group, isGroup := term.(*syntax.Group)
		for _, operand := range syntax.Operands(term) {
			s.eachTermBounds(operand, func(dice, value interval) {
				if isGroup && group.Modifiers.Selects() {
					dice.Low = 0
				}
				visit(dice, value)
			})
		}
	}
}

func (s *Solver) countBounds(written int, from syntax.Expr) interval {
	if from == nil {
		return arithmetic.Spanning(float64(written))
	}
	count := s.bounds(from)
	return interval{Low: max(arithmetic.Floor(count.Low), 0), High: max(arithmetic.Floor(count.High), 0)}
}

func (s *Solver) diceBounds(term *syntax.Dice) interval {
	var pools []interval
	if s.isPlain(term.CountFrom) && s.isPlain(term.SidesFrom) {
		found := s.foundFor(term, term)
		s.eachTerm(&s.lower(term).(*dice).terms[0], onlyTotal.Inquiry, func(dice pool.Term, _ float64) { pools = append(pools, dice.Widen(found)) })
		return union(append(pools, found))
	}
	// Past the numbers in its modifiers, a pool that grows does nothing new. So an
	// end that still moves there has no bound.
	far := 2.0
	for _, modifier := range term.Modifiers {
		far += modifier.N + math.Abs(modifier.Point.Value)
	}
	counts, sides := s.countBounds(term.Count, term.CountFrom), s.countBounds(0, term.SidesFrom)
	at := func(count, side float64) interval {
		shape := term.Shape
		if term.SidesFrom != nil {
			shape = syntax.Numbered(int64(max(side, 1)))
		}
		count = min(count, syntax.MaxCount)
		dice := pool.Term{Observer: &s.observer, Count: int(count), Shape: shape, Modifiers: term.Modifiers}
		return dice.Widen(dice.Totals(chance.Certain(count)).Bounds())
	}
	upTo := func(size interval, extra float64) float64 {
		if math.IsInf(size.High, 1) {
			return size.Low + far + extra
		}
		return size.High
	}
	bounds := union([]interval{at(counts.Low, sides.Low), at(counts.Low, upTo(sides, 0)), at(upTo(counts, 0), sides.Low), at(upTo(counts, 0), upTo(sides, 0))})
	further := at(upTo(counts, 1), upTo(sides, 1))
	if further.Low < bounds.Low {
		bounds.Low = math.Inf(-1)
	}
	if further.High > bounds.High {
		bounds.High = math.Inf(1)
	}
	return bounds.LooseIf(true)
}

func (s *Solver) groupBounds(group *syntax.Group) interval {
	subRolls := s.boundsOfEach(group.SubRolls)
	if group.RanksDice() && group.Modifiers.Selects() {
		return pool.ScoreBounds(group.Modifiers, s.keptDiceBounds(group, subRolls[0]))
	}
	var lows, highs []float64
	loose := group.Modifiers.Selects() && group.Modifiers.Find(syntax.Target) != nil
	for _, subRoll := range subRolls {
		scores := pool.ScoreBounds(group.Modifiers, subRoll)
		lows = append(lows, scores.Low)
		highs = append(highs, scores.High)
		loose = loose || scores.Loose
	}
	slices.Sort(lows)
	slices.Sort(highs)
	first, end := engine.KeptRanks(group.Modifiers, len(subRolls))
	if group.Modifiers.Find(syntax.Target) != nil { // the scores are not in the order of the ranks
		return arithmetic.Spanning(chance.Sum(lows[:end-first]), chance.Sum(highs[len(highs)-(end-first):])).LooseIf(loose)
	}
	return arithmetic.Spanning(chance.Sum(lows[first:end]), chance.Sum(highs[first:end])).LooseIf(loose)
}

// keptDiceBounds is for a group of one sub-roll, whose bounds with every die kept
// are given.
func (s *Solver) keptDiceBounds(group *syntax.Group, whole interval) interval {
	if !s.isClosed(group) {
		return arithmetic.Unknown
	}
	found := s.foundFor(group, &syntax.Group{Span: group.Span, SubRolls: group.SubRolls, Modifiers: keepsAndDrops(group.Modifiers)})
	const fewDice = 4 // which the explosions that were followed can all supply
	endless := pool.KeptOf(group.Modifiers, math.Inf(1)) > fewDice
	s.eachTermBounds(group, func(_, value interval) { endless = endless || math.IsInf(value.High-value.Low, 0) })
	if !endless {
		return found
	}
	return found.OpenedLike(whole).LooseIf(true)
}
