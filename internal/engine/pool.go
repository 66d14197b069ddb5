package engine

import (
	"cmp"
	"slices"

	"dicetui/internal/parser"
)

// pool is the dice of one term while its modifiers run.
type pool struct {
	roller    *Roller
	term      *parser.Dice
	modifiers parser.Modifiers
	shape     parser.Shape
	dice      []Die
	cutShort  bool // a die reached MaxExtraRolls
}

func (r *Roller) rollDice(node *Node, term *parser.Dice) error {
	count, shape, err := r.measure(node, term)
	if err != nil {
		return err
	}
	p := pool{roller: r, term: term, modifiers: term.Modifiers, shape: shape}
	if err := p.roll(count); err != nil {
		return Blame(term, err)
	}
	p.warnOfSlips()
	node.Dice = p.dice
	return nil
}

// measure returns how many dice a term has, and of what shape.
func (r *Roller) measure(node *Node, term *parser.Dice) (count int, shape parser.Shape, err error) {
	count, shape = term.Count, term.Shape
	for _, computed := range [...]parser.Expr{term.CountFrom, term.SidesFrom} {
		if computed == nil {
			continue
		}
		part := Node{Expr: computed}
		if err := r.settle(&part); err != nil {
			return 0, 0, err
		}
		node.Parts = append(node.Parts, part)
		if computed == term.CountFrom {
			count, err = ComputedCount(part.Value)
		} else {
			shape, err = ComputedShape(term.Modifiers, part.Value)
		}
		if err != nil {
			return 0, 0, Blame(computed, err)
		}
	}
	return count, shape, nil
}

// roll is the order of the modifiers. Each step finishes with the whole pool
// before the next. Targets are tested when the dice are added up.
func (p *pool) roll(count int) error {
	if err := p.drawFirstRolls(count); err != nil || len(p.modifiers) == 0 {
		return err
	}
	p.clamp()
	if err := p.explode(); err != nil {
		return err
	}
	if err := p.reroll(); err != nil {
		return err
	}
	if err := p.makeUnique(); err != nil {
		return err
	}
	p.keepAndDrop()
	p.mark(parser.CriticalSuccess, CriticalSuccess)
	p.mark(parser.CriticalFailure, CriticalFailure)
	sortDice(p.dice, p.modifiers.Find(parser.Sort))
	return nil
}

func (p *pool) drawFirstRolls(count int) error {
	p.dice = make([]Die, count)
	for i := range p.dice {
		face, err := p.roller.draw(p.shape)
		if err != nil {
			return err
		}
		p.dice[i].Shape, p.dice[i].Value = p.shape, face
	}
	return nil
}

func (p *pool) clamp() {
	if p.modifiers.Find(parser.Min) == nil && p.modifiers.Find(parser.Max) == nil {
		return
	}
	for i := range p.dice {
		if value, flags := Clamp(p.modifiers, p.dice[i].Value); flags != 0 {
			p.dice[i].replace(value, flags)
		}
	}
}

func (p *pool) reroll() error {
	modifier := p.modifiers.Find(parser.Reroll)
	if modifier == nil {
		return nil
	}
	flag := Rerolled
	if modifier.Once {
		flag = RerolledOnce
	}
	matches := func(value float64) bool { return p.modifiers.Match(parser.Reroll, p.shape, value) }
	for i := range p.dice {
		if err := p.replaceWhile(matches, &p.dice[i], modifier, flag); err != nil {
			return err
		}
	}
	return nil
}

func (p *pool) makeUnique() error {
	modifier := p.modifiers.Find(parser.Unique)
	if modifier == nil {
		return nil
	}
	flag := MadeUnique
	if modifier.Once {
		flag = MadeUniqueOnce
	}
	point, earlier := modifier.PointFor(p.shape), map[float64]bool{}
	repeats := func(value float64) bool { return earlier[value] && point.Matches(value) }
	for i := range p.dice {
		if err := p.replaceWhile(repeats, &p.dice[i], modifier, flag); err != nil {
			return err
		}
		earlier[p.dice[i].Value] = true
	}
	return nil
}

func (p *pool) replaceWhile(unwanted func(float64) bool, die *Die, modifier *parser.Modifier, flag Flags) error {
	for attempts := Attempts(modifier); unwanted(die.Value); attempts-- {
		if attempts == 0 {
			p.cutShort = p.cutShort || !modifier.Once
			break
		}
		face, err := p.roller.draw(p.shape)
		if err != nil {
			return err
		}
		die.replace(face, flag)
	}
	return nil
}

func (p *pool) keepAndDrop() {
	if p.modifiers.Selects() {
		selectRanks(p.modifiers, len(p.dice),
			func(i int) float64 { return p.dice[i].Value },
			func(i int) { p.dice[i].Flags |= droppedHere })
	}
}

func (p *pool) mark(kind parser.Kind, flag Flags) {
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
func selectRanks(modifiers parser.Modifiers, size int, value func(i int) float64, drop func(i int)) {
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

func sortDice(dice []Die, sort *parser.Modifier) {
	if sort != nil {
		slices.SortStableFunc(dice, func(a, b Die) int { return order(sort, a.Value, b.Value) })
	}
}

func order(sort *parser.Modifier, a, b float64) int {
	if sort.Descending {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}
