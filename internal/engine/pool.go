package engine

import (
	"cmp"
	"slices"

	"dicetui/internal/arithmetic"
	"dicetui/internal/syntax"
)

// pool is the dice of one term while its modifiers run.
type pool struct {
	roller      *Roller
	modifiers   syntax.Modifiers
	shape       syntax.Shape
	dice        []Die
	held, drawn *syntax.Drawn // nil, unless the term is identified
	deck        *Deck         // if its dice are cards
	cutShort    bool          // a die reached MaxExtraRolls
}

func (r *Roller) rollDice(n *node, term *syntax.Dice) {
	count := r.count(n, term.Count, term.CountFrom)
	n.shape = r.shape(n, term)
	p := r.newPool(n, &term.Use, term.Modifiers)
	p.roll(count)
	n.dice = p.dice
	r.warnOfPool(term, &p)
}

// count returns how many dice a term has.
func (r *Roller) count(n *node, written int, from syntax.Expr) int {
	if from == nil {
		return written
	}
	count, err := ComputedCount(r.addPart(n, from).value)
	r.checkAt(from, err)
	return count
}

func (r *Roller) shape(n *node, term *syntax.Dice) syntax.Shape {
	if term.SidesFrom == nil {
		return term.Shape
	}
	shape, err := ComputedShape(term.Modifiers, r.addPart(n, term.SidesFrom).value)
	r.checkAt(term.SidesFrom, err)
	return shape
}

// roll is the order of the modifiers. Each step finishes with the whole pool
// before the next. Targets are tested when the dice are added up.
func (p *pool) roll(count int) {
	p.drawFirstRolls(count)
	if len(p.modifiers) == 0 {
		return
	}
	p.clamp()
	p.explode()
	p.reroll()
	p.makeUnique()
	p.keepAndDrop()
	p.mark(syntax.CriticalSuccess, CriticalSuccess)
	p.mark(syntax.CriticalFailure, CriticalFailure)
	sortDice(p.dice, p.modifiers.Find(syntax.Sort))
}

func (p *pool) drawFirstRolls(count int) {
	p.dice = p.roller.dice.Take(count)
	isOrdinary := p.held == nil && p.drawn == nil && p.deck == nil // which a stream has millions of
	for i := range p.dice {
		if place := (Place{First: uint16(i)}); isOrdinary {
			p.dice[i].Value, p.dice[i].Place = p.roller.draw(p.shape), place
		} else {
			p.dice[i] = p.draw(place)
		}
	}
}

func (p *pool) clamp() {
	if p.modifiers.Find(syntax.Min) == nil && p.modifiers.Find(syntax.Max) == nil {
		return
	}
	for i := range p.dice {
		if value, flags := Clamp(p.modifiers, p.dice[i].Value); flags != 0 {
			p.dice[i].replace(value, flags)
		}
	}
}

func (p *pool) explode() {
	modifier := p.modifiers.Find(syntax.Explode)
	if modifier == nil {
		return
	}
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
		if extras == MaxExtraRolls {
			p.cutShort = true
			break
		}
		p.dice[len(p.dice)-1].Flags |= explosionFlag(modifier.Variant)
		extra := p.draw(Place{first.Place.First, uint16(extras + 1)})
		face, extra.Value = extra.Value, ExtraValue(modifier, extra.Value)
		p.add(extra)
	}
}

// add doubles the pool when it is full. Plain append grows a large slice by a
// quarter, which copies a million dice five times over.
func (p *pool) add(die Die) {
	if len(p.dice) == cap(p.dice) {
		p.dice = slices.Grow(p.dice, min(len(p.dice), MaxDraws-p.roller.draws+1))
	}
	p.dice = append(p.dice, die)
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

func (p *pool) reroll() {
	modifier := p.modifiers.Find(syntax.Reroll)
	if modifier == nil {
		return
	}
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

func (p *pool) makeUnique() {
	modifier := p.modifiers.Find(syntax.Unique)
	if modifier == nil {
		return
	}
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

func (p *pool) keepAndDrop() {
	if p.modifiers.Selects() {
		selectRanks(p.modifiers, len(p.dice),
			func(i int) float64 { return p.dice[i].Value },
			func(i int) { p.dice[i].Flags |= DroppedHere })
	}
}

func (p *pool) mark(kind syntax.Kind, flag Flags) {
	if p.modifiers.Find(kind) == nil {
		return
	}
	for i := range p.dice {
		if p.modifiers.Match(kind, p.shape, p.dice[i].Value) {
			p.dice[i].Flags |= flag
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
