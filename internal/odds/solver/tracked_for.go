package solver

import (
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

// What the body of a tracked "for" can read, as the columns of a row.
const (
	loopNumber   = 0
	poolSize     = 1 // of each pool
	rankedDie    = 3 // for each rankedRead
	onEachSide   = 5 // how many dice of each pool are below, at and above the loop's number
	trackedWidth = onEachSide + 2*len(chance.Sides{})
)

// trackedFor is a "for" that a tandem answers. Its queries about pools read that row.
type trackedFor struct {
	*Solver
	each           *syntax.Each
	row            *name
	pools          []*syntax.Binding // in the order of the row
	places         []int             // of those, in the tandem
	over           []int             // the pools whose values it goes through, if it has no range
	ranked         []rankedRead      // unless it goes by value
	byValue        bool
	from, to, body node
	op             operator
	standIns       map[waitingDie]float64
	ranges         map[[2]int32][]float64
	moves          map[move]progress
}

// rankedRead is a query for the die of a pool that has the loop's number as its rank.
type rankedRead struct {
	function *query.Function
	pool     int
}

// progress is the items so far, combined, and the ranked dice that wait for a partner.
type progress struct {
	total    float64
	waiting  chance.Hand
	hasItems bool
}

func (p progress) items() value {
	if !p.hasItems {
		return absent
	}
	return value{Number: p.total}
}

// track lowers a "for" as one question, or returns nil if it does not suit a tandem.
func (l *lowering) track(each *syntax.Each, over syntax.Expr, op operator) node {
	f := &trackedFor{Solver: l.Solver, each: each, op: op, row: &name{row: make([]value, trackedWidth), inner: true}, moves: map[move]progress{}}
	outer := l.tracking
	l.tracking = f
	put(&l.numbers, each.Binding, node(newUse(f.row, loopNumber)))
	if each.To != nil {
		f.from, f.to = l.value(each.Over), l.value(each.To)
	}
	for _, use := range addedNames(over) {
		f.over, f.byValue = append(f.over, placeAmongTwo(&f.pools, use.Binding)), true
	}
	f.body, l.tracking = l.inTurn(l.numbers[each.Binding], each.Body), outer
	needed := needsOf(f.from, f.to, f.body)
	if needed.rolls || len(needed.without(f.row).reads) > 0 || f.byValue == (f.ranked != nil) || max(len(f.pools), len(f.ranked)) > 2 || !l.pair(f.pools) {
		return nil
	}
	for _, binding := range f.pools {
		f.places = append(f.places, slices.Index(l.pairings[binding].pools, binding))
	}
	n := l.nameOf(f.pools[0])
	return newUse(n, l.ask(n, pool.Question{Tracker: pool.NewTracker(l.Budget, f.step, progress.items)}, guard{}))
}

// placeAmongTwo adds an item to a list if it is new. A third has no place of its own in
// the row, and ends the attempt.
func placeAmongTwo[Item comparable](list *[]Item, item Item) int {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
	return slices.Index(*list, item) % 2
}

// read lowers a query as what the row has for it, or returns nil.
func (f *trackedFor) read(l *lowering, looks *syntax.Query) node {
	names := addedNames(looks.Of)
	use, isUse := syntax.Unwrap(looks.Operand).(*syntax.Bound)
	byNumber, counts := isUse && use.Binding == f.each.Binding, looks.Function.Counts && looks.Word == ""
	var columns []int
	switch {
	case names == nil:
		return nil
	case counts && looks.Operand == nil:
		columns = []int{poolSize}
	case counts && byNumber:
		f.byValue = true
		for side := range len(chance.Sides{}) {
			if Passes(looks.Comparison, chance.Side(side)) {
				columns = append(columns, onEachSide+2*side)
			}
		}
	case looks.Function.Place != nil && byNumber && len(names) == 1:
		return newUse(f.row, rankedDie+placeAmongTwo(&f.ranked, rankedRead{looks.Function, placeAmongTwo(&f.pools, names[0].Binding)}))
	default:
		return nil
	}
	var sum node = number(0)
	for _, use := range names {
		for _, column := range columns {
			sum = l.apply(looks, operating(arithmetic.Add), sum, newUse(f.row, column+placeAmongTwo(&f.pools, use.Binding)))
		}
	}
	return sum
}

// move is all that the items of one step depend on.
type move struct {
	value, previous    float64
	lower, waiting     chance.Hand
	count, above, size [2]int32
}

// step adds the items that the dice of one value settle.
func (f *trackedFor) step(sofar progress, dice *pool.Showing) progress {
	if f.unforeseen {
		return progress{} // it will all be done again
	}
	m := move{value: dice.Value, previous: dice.Previous, lower: dice.Lower, waiting: sofar.waiting}
	for i, place := range f.places {
		m.count[i], m.above[i], m.size[i] = int32(dice.Count[place]), int32(dice.Above[place]), int32(dice.Size[place])
	}
	made, known := f.moves[m]
	if !known {
		f.Spend(stepCost)
		f.set(poolSize, float64(m.size[0]), float64(m.size[1]))
		if f.byValue {
			made = f.itemsByValue(m)
		} else {
			made = f.itemsByRank(m, dice.IsFirst())
		}
		f.moves[m] = made
	}
	f.Spend(chance.RowCost)
	sofar.waiting = made.waiting
	return f.with(sofar, made.items())
}

func (f *trackedFor) with(sofar progress, item value) progress {
	items, err := f.op.apply(sofar.items(), item)
	f.require(err == nil)
	return progress{arithmetic.Denoise(items.Number), sofar.waiting, items != absent}
}

func (f *trackedFor) set(column int, numbers ...float64) {
	for i, number := range numbers {
		f.row.row[column+i].Number = number
	}
}

// require leaves the "for" to be written out, unless something holds.
func (f *trackedFor) require(holds bool) {
	if !holds {
		f.refuse(f.pairings[f.pools[0]])
	}
}

func (f *trackedFor) sure(n node) value {
	result, succeeds := f.evaluate(n)
	f.require(succeeds)
	return value{Number: result.Number}
}

// numbers returns the range for pools of some size.
func (f *trackedFor) numbers(m move) []float64 {
	if known, isKnown := f.ranges[m.size]; isKnown {
		f.Spend(chance.CallCost * len(known))
		return known
	}
	numbers, err := engine.ValuesBetween(f.sure(f.from).Number, f.sure(f.to).Number)
	put(&f.ranges, m.size, numbers)
	f.require(err == nil && (f.byValue || len(numbers) == 0 || numbers[0] >= 1))
	return numbers
}

func (f *trackedFor) itemsByValue(m move) (made progress) {
	var numbers []float64
	if f.from != nil {
		numbers = slices.DeleteFunc(slices.Clone(f.numbers(m)), func(v float64) bool { return v < m.value || v >= m.previous })
	} else if slices.ContainsFunc(f.over, func(i int) bool { return m.count[i] > 0 }) {
		numbers = []float64{m.value}
	}
	for _, v := range numbers {
		f.set(loopNumber, v)
		for i := range m.count {
			at := float64(m.count[i]) * truth(v == m.value).Number
			for side, count := range [...]float64{chance.Below: float64(m.size[i]-m.above[i]) - at, chance.Tie: at, chance.Above: float64(m.above[i])} {
				f.set(onEachSide+2*side+i, count)
			}
		}
		made = f.with(made, f.sure(f.body))
	}
	return made
}

// arrival is when the sweep comes to a ranked die.
type arrival uint8

const (
	never arrival = iota // the pool has no such die, so it is 0
	earlier
	now
	later
)

func (m move) arrivalOf(read rankedRead, rank float64) arrival {
	size, above := int(m.size[read.pool]), int(m.above[read.pool])
	switch place := read.function.Place(size, query.Argument{Rank: int(min(rank, math.MaxInt32))}); {
	case place < 1 || place > size:
		return never
	case place <= above:
		return earlier
	case place <= above+int(m.count[read.pool]):
		return now
	}
	return later
}

// itemsByRank settles each item as the last of its dice arrives. The other one waits.
func (f *trackedFor) itemsByRank(m move, isFirst bool) (made progress) {
	waiting := f.observer.Recall(m.waiting)
	var stillWaiting []float64
	for _, rank := range f.numbers(m) {
		var arrivals [2]arrival
		for i, read := range f.ranked {
			arrivals[i] = m.arrivalOf(read, rank)
		}
		last := max(arrivals[0], arrivals[1])
		if last < now && !isFirst {
			continue
		}
		f.set(loopNumber, rank)
		for i, arrives := range arrivals {
			switch arrives {
			case never:
				f.set(rankedDie+i, 0)
			case earlier:
				f.set(rankedDie+i, waiting[0])
				waiting = waiting[1:]
			case now:
				f.set(rankedDie+i, m.value)
			}
			if last == later && (arrives == earlier || arrives == now) {
				stillWaiting = append(stillWaiting, f.standIn(m, i))
			}
		}
		if last < later {
			made = f.with(made, f.sure(f.body))
		}
	}
	made.waiting = f.observer.Remember(stillWaiting)
	return made
}

// waitingDie is all that its stand-in depends on.
type waitingDie struct {
	value, rank, current float64
	read                 int32
	lower                chance.Hand
	size                 [2]int32
}

// standIn returns the current value in place of a die that waits, if the body cannot
// tell them apart against any die to come. Where dice are only compared, it never can.
func (f *trackedFor) standIn(m move, read int) float64 {
	die := waitingDie{f.row.row[rankedDie+read].Number, f.row.row[loopNumber].Number, m.value, int32(read), m.lower, m.size}
	if known, isKnown := f.standIns[die]; isKnown {
		return known
	}
	defer func(cause error) { f.Cause = cause }(f.Cause) // these dice may never meet
	differs := func(other float64) bool {
		f.set(rankedDie+1-read, other)
		f.set(rankedDie+read, die.value)
		own, succeeds := f.evaluate(f.body)
		f.set(rankedDie+read, die.current)
		current, alsoSucceeds := f.evaluate(f.body)
		return own != current || succeeds != alsoSucceeds
	}
	standIn := die.current
	if die.value != die.current && slices.ContainsFunc(f.observer.Recall(m.lower), differs) {
		standIn = die.value
		f.require(!f.uses(GivingWay))
	}
	put(&f.standIns, die, standIn)
	return standIn
}
