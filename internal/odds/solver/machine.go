package solver

import (
	"math/bits"
	"slices"

	"dicetui/internal/odds/chance"
)

// The machine takes a list of states through the nodes. A state has a belief for
// each name in scope: the whole distribution of its answers, and not one row of it.
// Where an answer is read, the state splits into one for each value. What nothing
// later reads is forgotten, and states that are then equal merge. So the work
// follows what the rest of the formula can still tell apart, and not the number of
// ways for the dice to land.

// states is a distribution over the ways that a roll can stand at some point.
type states struct {
	chance.Table[beliefID]
	wanted   wanted
	buffer   []beliefID
	rejoined bool // it need not be tried again
}

// wanted is what the rest of the formula reads of each name in a state.
type wanted []columns

func newStates(w wanted) *states {
	return &states{Table: chance.Table[beliefID]{Width: len(w)}, wanted: w, buffer: make([]beliefID, len(w))}
}

// results is states, each with the values that a node has come to in it.
type results struct {
	states
	values []chance.Values
}

// maxResults is far below the limit for a table, since each is a table of its own.
const maxResults = 200_000

func newResults(w wanted) *results { return &results{states: *newStates(w)} }

// place adds a state, of which it keeps only what is wanted.
func (s *Solver) place(to *states, state []beliefID, p float64) (place int) {
	for cell, wanted := range to.wanted {
		to.buffer[cell] = s.forget(state[cell], wanted)
	}
	return to.Add(s.Budget, to.buffer, p)
}

// valuesIn returns where to add the values that come up in a state.
func (s *Solver) valuesIn(to *results, state []beliefID) *chance.Values {
	place := s.place(&to.states, state, 0)
	if place == len(to.values) {
		if place == maxResults {
			s.GiveUp()
		}
		to.values = append(to.values, chance.Values{Width: 1})
	}
	return &to.values[place]
}

func (s *Solver) addOutcomes(to *results, state []beliefID, outcomes chance.Dist, p float64) {
	if len(outcomes) == 0 {
		return
	}
	values := s.valuesIn(to, state)
	if values.Size() == 0 {
		values.Grow(s.Budget, len(outcomes))
	}
	for _, outcome := range outcomes {
		values.Add(s.Budget, s.alone(outcome.Value), p*outcome.P)
	}
}

// open returns what a node reads of the running machine's names. The rows of any
// others were settled before it started.
func (s *Solver) open(n needs) []read {
	isSettled := func(r read) bool { return r.depth != s.depth }
	if !slices.ContainsFunc(n.reads, isSettled) {
		return n.reads
	}
	return slices.DeleteFunc(slices.Clone(n.reads), isSettled)
}

// alsoWanting returns what is wanted of width names, if some nodes are yet to run too.
func (s *Solver) alsoWanting(w wanted, width int, later ...node) wanted {
	more := make(wanted, width)
	copy(more, w)
	for _, n := range later {
		for _, r := range s.open(n.needed()) {
			more[r.cell] |= r.columns
		}
	}
	return more
}

// runAfresh starts a machine of its own for a node.
func (s *Solver) runAfresh(n node) chance.Dist {
	s.depth++
	defer func() { s.depth-- }()
	start, end := newStates(nil), newResults(nil)
	s.place(start, nil, 1)
	if s.step(n, nil, start, end); end.Size() == 0 {
		return nil
	}
	return s.Column(&end.values[0], 0)
}

// run rolls a node in each of the states.
func (s *Solver) run(n node, from *states, to *results) {
	if from.Size() == 0 {
		return
	}
	s.rejoin(from)
	if reads := s.open(n.needed()); len(reads) > 0 {
		s.step(n, reads, from, to)
	} else {
		s.runSettled(n, from, to)
	}
}

func (s *Solver) step(n node, reads []read, from *states, to *results) {
	s.Spend(stepCost + chance.CellCost*from.Width)
	visits := s.visitsPerState(from, reads)
	op, isOperation := n.(*operation)
	switch {
	case isOperation && visits > 100 && op.shortcut != nil && areLastUses(op, reads, to.wanted):
		s.runIndependent(op, from, to)
	case !n.needed().rolls && (isOperation && op.isStaged() || isOneStep(reads, visits, from.Size())):
		s.runDetermined(n, reads, from, to)
	case isOperation:
		s.run(op.stage(), from, to)
	default:
		switch n := n.(type) {
		case *let:
			s.run(n.body, s.bind(n, from, to.wanted), to)
		case *choice:
			s.runChoice(n, from, to)
		case *roundEnd:
			n.loop.running.endRound(n, reads, from)
		default:
			s.runSettled(n, from, to)
		}
	}
}

// visitsPerState returns about how many sets of answers there are in a state.
func (s *Solver) visitsPerState(from *states, reads []read) (visits float64) {
	const sample = 16
	tried := min(from.Size(), sample)
	for i := range tried {
		state, rows := from.Row(i*from.Size()/tried), 1.0
		for _, r := range reads {
			rows *= float64(s.belief(state[r.cell]).Size())
		}
		visits += rows / float64(tried)
	}
	return visits
}

// isOneStep reports whether to go through all the sets of answers at once. Taking
// a node apart is slower, but lets states merge on the way.
func isOneStep(reads []read, visits float64, states int) bool {
	const few = 8
	answers := 0
	for _, r := range reads {
		answers += r.columns.count()
	}
	modest := 12_000.0
	if answers == 2 { // there is little to merge
		modest = 200_000
	}
	return answers == 1 || visits <= few || visits*float64(states) <= modest
}

// isStaged reports whether the operands are as simple as they can be.
func (n *operation) isStaged() bool { return isSimple(n.left) && isSimple(n.right) }

func isSimple(n node) bool {
	switch n := n.(type) {
	case nil, *constant:
		return true
	case *use:
		return len(n.name.Questions) == 0
	}
	return false
}

// stage names the first operand that is not simple.
func (n *operation) stage() node {
	switch {
	case n.staged != nil:
	case !isSimple(n.left):
		n.staged = named(n.left, func(left node) node { return newOperation(n.operator, n.site, left, n.right) })
	default:
		n.staged = named(n.right, func(right node) node { return newOperation(n.operator, n.site, n.left, right) })
	}
	return n.staged
}

// areLastUses reports whether an operation is on two names that nothing reads later.
func areLastUses(n *operation, reads []read, later wanted) bool {
	return n.isStaged() && len(reads) == 2 && later.of(reads[0].cell) == 0 && later.of(reads[1].cell) == 0
}

func (w wanted) of(cell int) columns {
	if cell < len(w) {
		return w[cell]
	}
	return 0
}

func (s *Solver) runIndependent(n *operation, from *states, to *results) {
	totals, combined := map[beliefID]chance.Dist{}, map[[2]beliefID]chance.Dist{}
	totalsOf := func(id beliefID) chance.Dist {
		if totals[id] == nil {
			totals[id] = s.Column(&s.belief(id).Values, 0)
		}
		return totals[id]
	}
	for state, p := range from.All() {
		pair := [2]beliefID{state[n.reads[0].cell], state[n.reads[1].cell]}
		if combined[pair] == nil {
			combined[pair] = s.combine(n, totalsOf(pair[0]), totalsOf(pair[1]))
		}
		s.addOutcomes(to, state, combined[pair], p)
	}
}

// runDetermined is for a node that rolls nothing.
func (s *Solver) runDetermined(n node, reads []read, from *states, to *results) {
	var values *chance.Values // for the latest state
	s.eachAnswer(from, reads, to.wanted, func(state []beliefID, changed bool, p float64) {
		if changed {
			values = nil
		}
		if result, succeeds := s.evaluate(n); succeeds {
			if values == nil {
				values = s.valuesIn(to, state)
			}
			values.Add(s.Budget, s.alone(result), p)
		}
	})
}

// runSettled leaves a node to the formulas, once all that it reads is settled.
func (s *Solver) runSettled(n node, from *states, to *results) {
	if s.solved[n] == nil {
		put(&s.solved, n, &memo[chance.Dist]{})
	}
	s.solved[n].eachSettled(s, from, n.needed(), to.wanted,
		func() chance.Dist { return s.outcomes(n) },
		func(state []beliefID, p float64, outcomes chance.Dist) { s.addOutcomes(to, state, outcomes, p) })
}

func (s *Solver) runChoice(n *choice, from *states, to *results) {
	reached := make([]*states, len(n.branches))
	statesOf := func(branch int) *states {
		if reached[branch] == nil {
			reached[branch] = newStates(s.alsoWanting(to.wanted, from.Width, n.branches[branch]))
		}
		return reached[branch]
	}
	tested := newResults(s.alsoWanting(to.wanted, from.Width, n.branches...))
	if reads := s.open(n.test.needed()); !n.test.needed().rolls && len(reads) == 1 && reads[0].columns&^tested.wanted[reads[0].cell] == 0 {
		s.partByTest(n.test, reads[0], from, statesOf)
	} else {
		s.run(n.test, from, tested)
	}
	for place := range tested.values {
		for test, p := range tested.values[place].All() {
			s.place(statesOf(int(test[0].Number)), tested.Row(place), p)
		}
	}
	for branch, states := range reached {
		if states != nil {
			s.run(n.branches[branch], states, to)
		}
	}
}

// partByTest is for a test of answers that are read again later. It gives each
// branch one belief about the name, where splitting would give one for each value.
func (s *Solver) partByTest(test node, r read, from *states, statesOf func(branch int) *states) {
	known := map[beliefID][]part{}
	state := make([]beliefID, from.Width)
	for before, p := range from.All() {
		id := before[r.cell]
		if known[id] == nil {
			known[id] = s.partition(id, func(row []value) (value, bool) {
				r.row = row
				return s.evaluate(test)
			})
		}
		for _, part := range known[id] {
			copy(state, before)
			state[r.cell] = part.given
			s.place(statesOf(int(part.row[0].Number)), state, p*part.chance)
		}
	}
}

// bind returns the states with a belief about one more name.
func (s *Solver) bind(n *let, from *states, later wanted) *states {
	needed := n.name.needsToBind(n.value)
	n.name.depth, n.name.cell = s.depth, from.Width
	bound := newStates(s.alsoWanting(later, from.Width+1, n.body))
	others, state := bound.wanted[:from.Width], make([]beliefID, bound.Width)
	add := func(before []beliefID, given part) {
		copy(state, before)
		state[from.Width] = given.given
		s.place(bound, state, given.chance)
	}
	if _, isPool := n.value.(*dice); len(s.open(needed)) > 0 && len(n.name.Questions) == 0 && !isPool {
		rolled := newResults(others)
		s.run(n.value, from, rolled)
		for i := range rolled.values {
			add(rolled.Row(i), part{given: s.believe(&rolled.values[i], totalColumn), chance: rolled.values[i].Mass()})
		}
		return bound
	}
	n.observed.eachSettled(s, from, needed, others,
		func() part {
			answers := s.observeName(n)
			if answers.Size() == 0 {
				return part{}
			}
			for row := range answers.All() {
				s.noteSize(row[0].Number)
			}
			return part{given: s.believe(answers, n.name.asked()), chance: answers.Mass()} // less than 1 if the roll can fail
		},
		func(before []beliefID, p float64, answers part) {
			if answers.chance > 0 {
				add(before, part{given: answers.given, chance: p * answers.chance})
			}
		})
	return bound
}

// asked returns the columns that hold answers.
func (n *name) asked() columns {
	all := ^columns(0) >> (mostColumns - n.Width())
	if !n.Total {
		return all &^ totalColumn
	}
	return all
}

// eachAnswer visits the states once for each set of the answers that are read, which
// it puts in the names' rows. It says if the state has changed in what is wanted later.
func (s *Solver) eachAnswer(from *states, reads []read, later wanted, visit func(state []beliefID, changed bool, p float64)) {
	reads = slices.Clone(reads)
	slices.SortStableFunc(reads, func(a, b read) int { return later.of(b.cell).count() - later.of(a.cell).count() })
	state, changed := make([]beliefID, from.Width), false
	var settle func(rest []read, p float64)
	settle = func(rest []read, p float64) {
		if len(rest) == 0 {
			visit(state, changed, p)
			changed = false
			return
		}
		r := rest[0]
		id, kept := state[r.cell], later.of(r.cell)
		if whole := s.belief(id); whole.Size() == 1 || kept == 0 && whole.columns == r.columns {
			for row, q := range whole.All() {
				r.row = row
				settle(rest[1:], p*q)
			}
			return
		}
		for _, part := range s.split(id, r.columns, kept) {
			r.row, state[r.cell], changed = part.row, part.given, changed || kept != 0
			settle(rest[1:], p*part.chance)
		}
		state[r.cell] = id
	}
	for before, p := range from.All() {
		copy(state, before)
		changed = true
		settle(reads, p)
	}
}

// memo is what has been computed for a node, for each set of the answers that it reads.
type memo[Result any] struct {
	answers  chance.Values
	computed []Result
}

// eachSettled is eachAnswer with what compute gives there.
func (m *memo[Result]) eachSettled(s *Solver, from *states, needed needs, later wanted, compute func() Result, visit func(state []beliefID, p float64, result Result)) {
	m.answers.Width = 0
	for _, r := range needed.reads {
		m.answers.Width += r.columns.count()
	}
	answers := make([]value, 0, m.answers.Width)
	s.eachAnswer(from, s.open(needed), later, func(state []beliefID, _ bool, p float64) {
		answers = answers[:0]
		for _, r := range needed.reads {
			for set := r.columns; set != 0; set &= set - 1 {
				answers = append(answers, r.row[bits.TrailingZeros64(uint64(set))])
			}
		}
		place := m.answers.Add(s.Budget, answers, 0)
		if place == len(m.computed) {
			m.computed = append(m.computed, compute())
		}
		visit(state, p, m.computed[place])
	})
}

// rejoin undoes the splits that turned out not to matter. After "if @a >= 9", the
// states that differ only in @a become one, in which @a is any of 9 to 20 again.
func (s *Solver) rejoin(all *states) {
	const worthTrying, fewAnswers = 64, 2
	if all.rejoined || all.Size() < worthTrying {
		return
	}
	all.rejoined = true
	for cell, wanted := range slices.Backward(all.wanted) {
		if wanted != 0 && wanted.count() <= fewAnswers { // larger beliefs cost too much to mix
			s.rejoinName(all, cell)
		}
	}
}

// rejoinName does so for the name in one cell, if that at least halves the states.
func (s *Solver) rejoinName(all *states, cell int) {
	fewer := chance.Table[beliefID]{Width: all.Width}
	places := make([]int, all.Size()) // of each state, among the fewer
	for i, p := range all.Chances {
		copy(all.buffer, all.Row(i))
		all.buffer[cell] = forgotten
		if places[i] = fewer.Add(s.Budget, all.buffer, p); 2*fewer.Size() > all.Size() {
			return
		}
	}
	mixed := make([]chance.Values, fewer.Size())
	for i, place := range places {
		given := s.belief(all.Row(i)[cell])
		mixed[place].Width = given.Width
		mixed[place].Mix(s.Budget, &given.Values, all.Chances[i]/fewer.Chances[place])
	}
	all.Clear(all.Width)
	for place, p := range fewer.Chances {
		fewer.Row(place)[cell] = s.believe(&mixed[place], all.wanted[cell])
		all.Append(s.Budget, fewer.Row(place), p)
	}
}
