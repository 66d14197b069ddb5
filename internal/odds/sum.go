package odds

import "dicetui/internal/parser"

// dice returns the total of a term: a mixture, if its count or sides are rolled.
func (c *calculator) dice(term *parser.Dice) dist {
	var outcomes []Outcome
	c.eachPool(term, func(p *pool, chance float64) {
		total := p.total()
		c.reserve(len(outcomes)+len(total), 0)
		outcomes = total.appendWeighted(outcomes, chance)
	})
	return collect(outcomes)
}

func (p *pool) total() dist {
	switch {
	case p.isTangled():
		return p.unique()
	case p.modifiers.Selects() || p.isDeal():
		return p.selectDice(p.hands(), p.modifiers)
	}
	return p.sum()
}

// sum is for pools whose dice all count, and so are independent.
func (p *pool) sum() dist {
	die, s := p.scoredDie()
	// Sums of explosions that were cut off have long tails that hold nothing.
	lowest, highest := min(p.shape.Lowest()-1, -1), p.shape.Highest()
	if p.modifiers.Find(parser.Target) != nil {
		highest = 1
	}
	cutOff := p.truncated && p.explode != nil
	openBelow, openAbove := cutOff && s.value(die.low) < lowest, cutOff && s.value(die.high-1) > highest
	sum := die
	for range p.count - 1 {
		sum = p.convolve(sum, die)
		sum.trim(openBelow, openAbove, p.cutoff/float64(p.count))
	}
	return p.sparse(sum, s)
}

// scoredDie returns what one die adds, together with those that it sets off.
func (p *pool) scoredDie() (vector, scale) {
	if !p.spreads() {
		die := scored(p.modifiers, p.die())
		s := p.mustScale(die)
		return p.dense(die, s), s
	}
	links := p.links()
	for i, link := range links {
		links[i] = scored(p.modifiers, p.rerolled(link))
	}
	s := p.mustScale(links[:]...)
	return p.chain(links, s), s
}
