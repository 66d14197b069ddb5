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

// A "for" that goes through one or two pools, by value or by rank, is best answered
// as their dice are placed, and so is a choice among them: one walk, with one name for
// both. Whether the pools allow that shows only as the rest is lowered, so any change
// of mind lowers it all again.

// pairing is the bindings that share a walk.
type pairing struct {
	pools   []*syntax.Binding
	refused bool // one of them is used in a way that a walk cannot answer
}

// pairingOf returns that of a binding, or nil if it has a name of its own.
func (s *Solver) pairingOf(binding *syntax.Binding) *pairing {
	if p := s.pairings[binding]; p != nil && !p.refused {
		return p
	}
	return nil
}

func (s *Solver) refuse(p *pairing) { p.refused, s.unforeseen = true, true }

// pair reports whether the pools share a walk already. If they may yet, it notes that.
func (s *Solver) pair(pools []*syntax.Binding) bool {
	joined := &pairing{}
	for _, binding := range pools {
		if known := s.pairings[binding]; known != nil {
			joined.pools, joined.refused = append(joined.pools, known.pools...), joined.refused || known.refused
			if !slices.ContainsFunc(pools, func(other *syntax.Binding) bool { return s.pairings[other] != known }) {
				return !known.refused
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

// canWalk reports whether all the pools are among the bindings, and can be rolled
// together in the place of the first.
func (l *lowering) canWalk(p *pairing, bindings []*syntax.Binding) bool {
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

func (l *lowering) walked(p *pairing) node {
	n := &walked{}
	for _, binding := range p.pools {
		dice := l.together(binding.Value, binding.Value, nil, onlyTotal).(*dice)
		n.pools, n.needs = append(n.pools, dice), n.with(dice.needs)
	}
	return n
}

func (s *Solver) observeWalked(n *walked, in pool.Inquiry) *chance.Values {
	makeups := s.makeups(n.pools[0])
	if len(n.pools) > 1 {
		makeups = s.observer.Beside(makeups, s.makeups(n.pools[1]))
	}
	return s.observer.Walk(makeups, nil, in)
}

// What the body of a walking "for" can read, as the columns of a row. All but the
// first have one for each pool.
const (
	loopNumber = 0
	poolSize   = 1
	rankedDie  = 3
	onEachSide = 5 // how many dice are below, at and above the loop's number
	walkWidth  = onEachSide + 2*len(chance.Sides{})
)

// walking is a "for" whose queries about pools read that row.
type walking struct {
	*Solver
	each            *syntax.Each
	row             *name
	pools           []*syntax.Binding // in the order of the row
	places          []int             // of those, in the walk
	over            []int             // the pools whose values it goes through, if it has no range
	from, to, body  node
	op              operator
	byValue, byRank bool
	standIns        map[waitingDie]float64
	ranges          map[[2]int32][]float64
	moves           map[move]value
}

// walk lowers a "for" as one question, or returns nil if it does not suit a walk.
func (l *lowering) walk(each *syntax.Each, over syntax.Expr, op operator) node {
	w := &walking{Solver: l.Solver, each: each, op: op, row: &name{row: make([]value, walkWidth), inner: true}, moves: map[move]value{}}
	outer := l.walking
	l.walking = w
	put(&l.numbers, each.Binding, node(newUse(w.row, loopNumber)))
	if each.To != nil {
		w.from, w.to = l.value(each.Over), l.value(each.To)
	}
	for _, use := range addedNames(over) {
		w.over, w.byValue = append(w.over, w.poolOf(use)), true
	}
	w.body, l.walking = l.inTurn(l.numbers[each.Binding], each.Body), outer
	needed := needsOf(w.from, w.to, w.body)
	if needed.rolls || len(needed.without(w.row).reads) > 0 || w.byValue == w.byRank || len(w.pools) > 2 || !l.pair(w.pools) {
		return nil
	}
	for _, binding := range w.pools {
		w.places = append(w.places, slices.Index(l.pairings[binding].pools, binding))
	}
	n := l.nameOf(w.pools[0])
	items := newUse(n, l.ask(n, pool.Question{Walker: new(pool.Walker(w.step))}, guard{}))
	return l.apply(nil, always(func(items, _ value) value { return unmarked(items) }), items, nil)
}

func (w *walking) poolOf(use *syntax.Bound) int {
	if !slices.Contains(w.pools, use.Binding) {
		w.pools = append(w.pools, use.Binding)
	}
	return slices.Index(w.pools, use.Binding) % 2
}

// read lowers a query as what the row has for it, or returns nil.
func (w *walking) read(l *lowering, query *syntax.Query) node {
	names := addedNames(query.Of)
	use, isUse := syntax.Unwrap(query.Operand).(*syntax.Bound)
	byNumber, counts := isUse && use.Binding == w.each.Binding, query.Function.Name == "count" && query.Word == ""
	var columns []int
	switch {
	case names == nil:
		return nil
	case counts && query.Operand == nil:
		columns = []int{poolSize}
	case counts && byNumber:
		w.byValue = true
		for side := range len(chance.Sides{}) {
			if Passes(query.Comparison, chance.Side(side)) {
				columns = append(columns, onEachSide+2*side)
			}
		}
	case query.Function.Name == "highest" && byNumber && len(names) == 1:
		w.byRank, columns = true, []int{rankedDie}
	default:
		return nil
	}
	var sum node = number(0)
	for _, use := range names {
		for _, column := range columns {
			sum = l.apply(query, operating(arithmetic.Add), sum, newUse(w.row, column+w.poolOf(use)))
		}
	}
	return sum
}

// A walker starts from the zero value, so it marks its result once it has an item.
func marked(items value) value {
	if items == absent {
		return value{}
	}
	return value{Number: arithmetic.Denoise(items.Number), Verdict: chance.Joined}
}

func unmarked(items value) value {
	if items.Verdict == chance.NoVerdict {
		return absent
	}
	return value{Number: items.Number}
}

// move is all that the items of one step depend on.
type move struct {
	values             chance.Hand
	waiting            chance.Hand
	count, above, size [2]int32
}

// step adds the items that the dice of one value settle. Its hand is the ranked
// dice of the pool that leads, which wait for those of the other.
func (w *walking) step(sofar value, dice *pool.Showing) value {
	m := move{values: dice.Values, waiting: sofar.Hand}
	for i, place := range w.places {
		m.count[i], m.above[i], m.size[i] = int32(dice.Count[place]), int32(dice.Above[place]), int32(dice.Size[place])
	}
	made, known := w.moves[m]
	if !known {
		w.Spend(stepCost)
		w.set(poolSize, float64(m.size[0]), float64(m.size[1]))
		if w.byValue {
			made = marked(w.itemsByValue(m, dice))
		} else {
			made = w.itemsByRank(m, dice)
		}
		w.moves[m] = made
	}
	w.Spend(chance.RowCost)
	items := marked(w.combined(unmarked(sofar), unmarked(made)))
	items.Hand = made.Hand
	return items
}

func (w *walking) set(column int, numbers ...float64) {
	for i, number := range numbers {
		w.row.row[column+i].Number = number
	}
}

// require leaves a "for" that can fail to be written out.
func (w *walking) require(holds bool) {
	if !holds {
		w.refuse(w.pairings[w.pools[0]])
	}
}

func (w *walking) sure(n node) value {
	result, succeeds := w.evaluate(n)
	w.require(succeeds)
	return value{Number: result.Number}
}

func (w *walking) combined(x, y value) value {
	result, err := w.op.apply(x, y)
	w.require(err == nil)
	return result
}

// numbers returns the range for pools of some size.
func (w *walking) numbers(m move) []float64 {
	if known, isKnown := w.ranges[m.size]; isKnown {
		w.Spend(chance.CallCost * len(known))
		return known
	}
	numbers, err := engine.ValuesBetween(w.sure(w.from).Number, w.sure(w.to).Number)
	put(&w.ranges, m.size, numbers)
	w.require(err == nil && (w.byValue || len(numbers) == 0 || numbers[0] >= 1))
	return numbers
}

func (w *walking) itemsByValue(m move, dice *pool.Showing) value {
	var numbers []float64
	if w.from != nil {
		numbers = slices.DeleteFunc(slices.Clone(w.numbers(m)), func(v float64) bool { return v < dice.Value || v >= dice.Previous })
	} else if slices.ContainsFunc(w.over, func(i int) bool { return m.count[i] > 0 }) {
		numbers = []float64{dice.Value}
	}
	items := absent
	for _, v := range numbers {
		w.set(loopNumber, v)
		for i := range m.count {
			at := float64(m.count[i]) * truth(v == dice.Value).Number
			for side, count := range [...]float64{chance.Below: float64(m.size[i]-m.above[i]) - at, chance.Tie: at, chance.Above: float64(m.above[i])} {
				w.set(onEachSide+2*side+i, count)
			}
		}
		items = w.combined(items, w.sure(w.body))
	}
	return items
}

func (w *walking) itemsByRank(m move, dice *pool.Showing) value {
	// known is how many ranks of a pool are known. Past its last die, they are all 0.
	known := func(i int, placed int32) int32 {
		if placed == m.size[i] {
			return math.MaxInt32
		}
		return placed
	}
	before, after := min(known(0, m.above[0]), known(1, m.above[1])), min(known(0, m.above[0]+m.count[0]), known(1, m.above[1]+m.count[1]))
	if math.IsInf(dice.Previous, 1) {
		before = 0
	}
	waiting, items := w.observer.Recall(m.waiting), absent
	var stillWaiting []float64
	for _, number := range w.numbers(m) {
		rank, leader := int32(min(number, math.MaxInt32)), -1
		for i := 0; i < 2 && rank > before; i++ {
			die := 0.0
			switch {
			case rank <= m.above[i]:
				die, waiting = waiting[0], waiting[1:]
			case rank <= m.above[i]+m.count[i]:
				die = dice.Value
			}
			if w.set(rankedDie+i, die); rank <= m.above[i]+m.count[i] {
				leader = i
			}
		}
		switch w.set(loopNumber, number); {
		case rank <= before:
		case rank <= after:
			items = w.combined(items, w.sure(w.body))
		case leader >= 0:
			waits := waitingDie{w.row.row[rankedDie+leader].Number, rank, int32(leader), m.values, m.size}
			if _, isKnown := w.standIns[waits]; !isKnown {
				toCome := dice.Lower
				if rank > m.size[1-leader] {
					toCome = []float64{0}
				}
				put(&w.standIns, waits, w.standIn(leader, dice.Value, toCome))
			}
			stillWaiting = append(stillWaiting, w.standIns[waits])
		}
	}
	made := marked(items)
	made.Hand = w.observer.Remember(stillWaiting)
	return made
}

// waitingDie is all that its stand-in depends on.
type waitingDie struct {
	value      float64
	rank, pool int32
	values     chance.Hand
	size       [2]int32
}

// standIn returns the current value in place of a die that waits, if the body cannot
// tell them apart against any die to come. Where dice are only compared, it never can.
func (w *walking) standIn(leader int, current float64, lower []float64) float64 {
	die := w.row.row[rankedDie+leader].Number
	against := func(own, other float64) value {
		w.set(rankedDie+leader, own)
		w.set(rankedDie+1-leader, other)
		cause := w.Cause
		result, succeeds := w.evaluate(w.body)
		if w.Cause = cause; !succeeds {
			return failed
		}
		return result
	}
	if die != current && slices.ContainsFunc(lower, func(other float64) bool { return against(die, other) != against(current, other) }) {
		return die
	}
	return current
}
