package engine

import (
	"cmp"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
)

// step is what a kind of modifier does to a pool.
type step struct {
	// run is given the first modifier of those that act together.
	run func(*pool, *syntax.Modifier)
	// reach gives the values that a die can have afterwards. Without it, they may be any.
	reach func(Reach, *syntax.Modifier, syntax.Shape) Reach
}

// steps has a row for every kind. They run in the order of the kinds, each on the whole pool.
var steps = [...]step{
	syntax.Min:             {(*pool).clamp, Reach.clamped},
	syntax.Max:             {(*pool).clamp, Reach.clamped},
	syntax.Explode:         {(*pool).explode, Reach.exploded},
	syntax.Reroll:          {(*pool).reroll, Reach.redrawn},
	syntax.Unique:          {(*pool).makeUnique, Reach.redrawn},
	syntax.KeepHighest:     {(*pool).keepAndDrop, Reach.unchanged},
	syntax.KeepLowest:      {(*pool).keepAndDrop, Reach.unchanged},
	syntax.DropLowest:      {(*pool).keepAndDrop, Reach.unchanged},
	syntax.DropHighest:     {(*pool).keepAndDrop, Reach.unchanged},
	syntax.Target:          {leaveToScore, Reach.unchanged},
	syntax.Failure:         {leaveToScore, Reach.unchanged},
	syntax.CriticalSuccess: {marking(CriticalSuccess), Reach.unchanged},
	syntax.CriticalFailure: {marking(CriticalFailure), Reach.unchanged},
	syntax.Sort:            {func(p *pool, sort *syntax.Modifier) { sortDice(p.dice, sort) }, Reach.unchanged},
}

// actTogether reports whether the step of an earlier kind has done that of a later one too.
func actTogether(earlier, later syntax.Kind) bool {
	return earlier == later || earlier == syntax.Min && later == syntax.Max || earlier.Selects() && later.Selects()
}

// leaveToScore is for targets, which are tested when the dice are added up.
func leaveToScore(*pool, *syntax.Modifier) {}

func (p *pool) clamp(*syntax.Modifier) {
	for i := range p.dice {
		if value, flags := Clamp(p.modifiers, p.dice[i].Value); flags != 0 {
			p.dice[i].replace(value, flags)
		}
	}
}

func (p *pool) explode(modifier *syntax.Modifier) {
	point := modifier.PointFor(p.shape)
	if !slices.ContainsFunc(p.dice, func(die Die) bool { return point.Matches(die.Value) }) {
		return
	}
	firstRolls := p.dice
	p.dice = p.roller.dice.Take(len(firstRolls) + len(firstRolls)/2 + 1)[:0]
	for _, die := range firstRolls {
		start := len(p.dice)
		p.appendChain(die, modifier, point)
		if chain := p.dice[start:]; modifier.Compound && len(chain) > 1 {
			p.dice = append(p.dice[:start], fold(chain))
		}
	}
}

// appendChain adds a die to the pool, followed by those that it sets off.
func (p *pool) appendChain(first Die, modifier *syntax.Modifier, point syntax.Compare) {
	p.add(first)
	for face, extras := first.Value, 0; point.Matches(face); extras++ {
		if extras == p.mostExtras {
			p.cutShort = true
			break
		}
		p.dice[len(p.dice)-1].Flags |= explosionFlag(modifier.Variant)
		extra := p.draw(Place{first.Place.First, uint16(extras + 1)})
		face, extra.Value = extra.Value, ExtraValue(modifier, extra.Value)
		p.add(extra)
	}
}

// fold makes one die of a chain.
func fold(chain []Die) Die {
	die := chain[0]
	die.Value = 0
	die.past().Chain = make([]float64, len(chain))
	for i, link := range chain {
		die.Chain[i] = link.Value
		die.Value += link.Value
	}
	die.Value = arithmetic.Denoise(die.Value)
	return die
}

func explosionFlag(variant syntax.Variant) Flags {
	switch {
	case variant.Compound && variant.Penetrate:
		return CompoundPenetrated
	case variant.Compound:
		return Compounded
	case variant.Penetrate:
		return Penetrated
	}
	return Exploded
}

func (p *pool) reroll(modifier *syntax.Modifier) {
	flag := Rerolled
	if modifier.Once {
		flag = RerolledOnce
	}
	p.redrawHeld(syntax.Reroll, flag)
	matches := func(value float64) bool { return p.modifiers.Match(syntax.Reroll, p.shape, value) }
	for i := range p.dice {
		p.replaceWhile(matches, &p.dice[i], modifier, flag)
	}
}

func (p *pool) makeUnique(modifier *syntax.Modifier) {
	flag := MadeUnique
	if modifier.Once {
		flag = MadeUniqueOnce
	}
	point := modifier.PointFor(p.shape)
	p.redrawHeld(syntax.Unique, flag)
	earlier := map[float64]bool{}
	for _, die := range p.dice {
		if die.Flags.Has(Held) { // it cannot give way, so it counts as earlier
			earlier[die.Value] = true
		}
	}
	repeats := func(value float64) bool { return earlier[value] && point.Matches(value) }
	for i := range p.dice {
		p.replaceWhile(repeats, &p.dice[i], modifier, flag)
		earlier[p.dice[i].Value] = true
	}
}

func (p *pool) replaceWhile(unwanted func(float64) bool, die *Die, modifier *syntax.Modifier, flag Flags) {
	for attempts := Attempts(modifier); !die.Flags.Has(Held) && unwanted(die.Value); attempts-- {
		if attempts == 0 {
			p.cutShort = p.cutShort || !modifier.Once
			break
		}
		p.redraw(die, modifier.Kind, flag)
	}
}

func (p *pool) keepAndDrop(*syntax.Modifier) {
	selectRanks(p.modifiers, len(p.dice),
		func(i int) float64 { return p.dice[i].Value },
		func(i int) { p.dice[i].Flags |= DroppedHere })
}

func marking(flag Flags) func(*pool, *syntax.Modifier) {
	return func(p *pool, modifier *syntax.Modifier) {
		for i := range p.dice {
			if p.modifiers.Match(modifier.Kind, p.shape, p.dice[i].Value) {
				p.dice[i].Flags |= flag
			}
		}
	}
}

// selectRanks calls drop for each of size items that keep and drop leave out.
// Of two equal items, the earlier ranks lower.
func selectRanks(modifiers syntax.Modifiers, size int, value func(i int) float64, drop func(i int)) {
	type item struct {
		value float64
		index int
	}
	ranked := make([]item, 0, 16)
	for i := range size {
		ranked = append(ranked, item{value(i), i})
	}
	slices.SortFunc(ranked, func(a, b item) int { return cmp.Or(cmp.Compare(a.value, b.value), a.index-b.index) })
	low, high := KeptRanks(modifiers, size)
	for rank, item := range ranked {
		if rank < low || rank >= high {
			drop(item.index)
		}
	}
}

func sortDice(dice []Die, sort *syntax.Modifier) {
	if sort != nil {
		slices.SortStableFunc(dice, func(a, b Die) int { return Order(sort, a.Value, b.Value) })
	}
}
