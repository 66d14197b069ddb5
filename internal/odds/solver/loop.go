package solver

import (
	"errors"
	"math"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
)

// A loop is an absorbing Markov chain on the totals that it carries. The machine
// finds the steps from its states as they are reached, many in one run. The states
// in which the condition held are set aside, and go on to the result at the end,
// weighted by how often the chain came to them.

var errEndless = errors.New("the loop never ends")

// chain is the work on one loop.
type chain struct {
	*Solver
	*loop
	carried chance.Values // the totals of each link
	links   []link
	batch   float64 // how many links the running round starts from
	endings *states // each has a belief about the link that it came from
}

// link is a state of the chain.
type link struct {
	known  bool // its steps have been found
	steps  []chainStep
	ends   float64 // the chance that a round from here is the last
	stuck  bool    // no way leads from here to an end
	visits chance.Dist
}

type chainStep struct {
	to int
	p  float64
}

func (s *Solver) solveLoop(n *loop) chance.Dist {
	c := &chain{Solver: s, loop: n, carried: chance.Values{Width: len(n.starts)}}
	start := chance.Sure(make([]value, len(n.starts)))
	for i, total := range n.starts {
		start = start.Pairs(s.Budget, s.observe(total, onlyTotal.Inquiry), func(row, sofar, total []value) bool {
			copy(row, sofar)
			row[i].Number = arithmetic.Denoise(total[0].Number)
			return true
		})
	}
	var reached []chainStep
	for row, p := range start.All() {
		reached = append(reached, chainStep{c.linkFor(row), p})
	}
	s.depth++
	defer func() { s.depth-- }()
	n.running = c
	countsRounds := slices.ContainsFunc(c.result.needed().reads, func(r read) bool { return r.name == c.rounds })
	if !c.follow(slices.Clone(reached), countsRounds, !countsRounds) {
		for i := range c.links {
			c.links[i].visits = nil
		}
		c.follow(reached, countsRounds, false)
	}
	if c.endings == nil || s.unforeseen {
		return nil
	}
	return c.results()
}

func (c *chain) linkFor(carried []value) int {
	place := c.carried.Add(c.Budget, carried, 0)
	if place == len(c.links) {
		c.Keep(linkSize)
		c.links = append(c.links, link{})
	}
	return place
}

// follow moves the chances round by round, until next to nothing is left or the engine
// would give up. To leap is to take all the steps from a link to itself at once. That
// loses count of the rounds, so it fails if they may come to the limit.
func (c *chain) follow(reached []chainStep, countsRounds, leaps bool) (succeeds bool) {
	const seldom = 1e-9
	var leapt float64 // next to no roll stays for more rounds than this on the way so far
	var next []chainStep
	var places []int // 1 more than that of each link in next, or 0
	for round, grown := 1.0, false; len(reached) > 0 && !c.unforeseen; round++ {
		if round+leapt > engine.MaxRounds {
			if leapt == 0 {
				c.succeeds(c.site, engine.ErrEndless)
			}
			return leapt == 0
		}
		if c.explore(reached) {
			grown = true
		} else if grown {
			c.markStuck()
			grown = false
		}
		places = append(places, make([]int, len(c.links)-len(places))...)
		var left, longestStay float64
		for _, at := range reached {
			l := &c.links[at.to]
			c.Spend(chance.CallCost + chance.CellCost*len(l.steps))
			leaving := l.leaving(at.to)
			if l.stuck || leaving == 0 {
				c.succeeds(c.site, errEndless)
				continue
			}
			if c.Truncated() && leaving < seldom {
				c.GiveUp() // what was cut off may be much of what ends it
			}
			if leaps && slices.ContainsFunc(l.steps, func(step chainStep) bool { return step.to == at.to }) {
				longestStay = max(longestStay, math.Log(c.observer.Cutoff/at.p)/math.Log1p(-leaving))
				at.p /= leaving
			}
			if l.visit(round, at.p, countsRounds); countsRounds && l.ends > 0 {
				c.Keep(3 * cellSize)
			}
			for _, step := range l.steps {
				if step.to == at.to && leaps {
					continue
				}
				if places[step.to] == 0 {
					next = append(next, chainStep{to: step.to})
					places[step.to] = len(next)
				}
				next[places[step.to]-1].p += max(at.p*step.p, chance.Tiny)
				left += at.p * step.p
			}
		}
		if leapt += longestStay; leapt > 0 && round+leapt > engine.MaxRounds {
			return false
		}
		unknown := false
		for _, at := range next {
			places[at.to], unknown = 0, unknown || !c.links[at.to].known
		}
		if len(next) > 0 && left < c.observer.Cutoff {
			c.observer.Truncated = c.observer.Truncated || unknown || countsRounds
			break
		}
		reached, next = next, reached[:0]
	}
	return true
}

// leaving returns the chance of anything but a step to itself, without subtracting
// where the chances allow.
func (l *link) leaving(self int) float64 {
	const noise = 1e-12
	others, stays := l.ends, 0.0
	for _, step := range l.steps {
		if step.to == self {
			stays += step.p
		} else {
			others += step.p
		}
	}
	if others+stays < 1-noise { // a round can fail
		return 1 - stays
	}
	return others
}

func (l *link) visit(round, p float64, countsRounds bool) {
	switch {
	case l.ends == 0:
	case countsRounds || l.visits == nil:
		l.visits = append(l.visits, chance.Of(round, p))
	default:
		l.visits[0].P += p
	}
}

// explore finds the steps from the links that are new, and reports whether any were.
func (c *chain) explore(reached []chainStep) bool {
	fresh := chance.Values{Width: c.state.Width()}
	for _, at := range reached {
		if !c.links[at.to].known {
			c.links[at.to].known = true
			fresh.Append(c.Budget, append([]value{{Number: float64(at.to)}}, c.carried.Row(at.to)...), 1)
		}
	}
	if fresh.Size() == 0 {
		return false
	}
	c.state.depth, c.state.cell, c.batch = c.depth, 0, float64(fresh.Size())
	from := newStates(c.alsoWanting(nil, 1, c.round))
	c.place(from, []beliefID{c.believe(&fresh, c.state.asked()|totalColumn)}, 1)
	c.run(c.round, from, newResults(nil))
	return true
}

// endRound takes the states that come out of a round.
func (c *chain) endRound(n *roundEnd, reads []read, from *states) {
	if n.done {
		if c.endings == nil {
			c.endings = newStates(from.wanted)
		}
		for state, p := range from.All() {
			c.place(c.endings, state, p*c.batch)
			for row, q := range c.belief(c.forget(state[0], totalColumn)).All() {
				c.links[int(row[0].Number)].ends += p * c.batch * q
			}
		}
		return
	}
	steps, carried := chance.Values{Width: 2}, make([]value, len(c.next))
	c.eachAnswer(from, reads, nil, func(_ []beliefID, _ bool, p float64) {
		for i, next := range c.next {
			total, _ := c.evaluate(next)
			carried[i].Number = arithmetic.Denoise(total.Number)
		}
		steps.Add(c.Budget, []value{c.state.row[0], {Number: float64(c.linkFor(carried))}}, p*c.batch)
	})
	c.Keep(cellSize * steps.Size())
	for step, p := range steps.All() {
		l := &c.links[int(step[0].Number)]
		l.steps = append(l.steps, chainStep{int(step[1].Number), p})
	}
}

// markStuck goes back from the links that end, fail or are yet unknown.
func (c *chain) markStuck() {
	sources, free := make([][]int, len(c.links)), []int(nil)
	for i := range c.links {
		l := &c.links[i]
		c.Spend(chance.OutcomeCost + chance.CallCost*len(l.steps))
		var goesOn float64
		for _, step := range l.steps {
			sources[step.to], goesOn = append(sources[step.to], i), goesOn+step.p
		}
		if l.stuck = l.ends == 0 && goesOn > 1-1e-12; !l.stuck {
			free = append(free, i)
		}
	}
	for i := 0; i < len(free); i++ {
		for _, source := range sources[free[i]] {
			if c.links[source].stuck {
				c.links[source].stuck, free = false, append(free, source)
			}
		}
	}
}

// results runs the result in the states in which the loop ended.
func (c *chain) results() chance.Dist {
	width := c.endings.Width
	c.rounds.depth, c.rounds.cell = c.depth, width
	ended, state := newStates(c.alsoWanting(nil, width+1, c.result)), make([]beliefID, width+1)
	rounds := make([]beliefID, len(c.links))
	for ending, p := range c.endings.All() {
		copy(state, ending)
		for _, part := range c.split(ending[0], totalColumn, ended.wanted[0]) {
			place := int(part.row[0].Number)
			visits := c.links[place].visits
			if rounds[place] == forgotten {
				rounds[place] = c.believe(c.Rows(visits, 1, func(row []value, round value) { row[0] = round }), totalColumn)
			}
			state[0], state[width] = part.given, rounds[place]
			c.place(ended, state, p*part.chance*visits.Mass())
		}
	}
	end := newResults(nil)
	if c.run(c.result, ended, end); end.Size() == 0 {
		return nil
	}
	results := c.Column(&end.values[0], 0)
	if c.Truncated() && len(c.reads) == 0 {
		put(&c.found, syntax.Expr(c.source), results.Bounds())
	}
	return results
}
