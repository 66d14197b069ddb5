package engine

import (
	"slices"

	"dicetui/internal/parser"
)

func (p *pool) explode() error {
	modifier := p.modifiers.Find(parser.Explode)
	if modifier == nil {
		return nil
	}
	point := modifier.PointFor(p.shape)
	if !slices.ContainsFunc(p.dice, func(die Die) bool { return point.Matches(die.Value) }) {
		return nil
	}
	firstRolls := p.dice
	p.dice = make([]Die, 0, len(firstRolls)+len(firstRolls)/2+1)
	for _, die := range firstRolls {
		start := len(p.dice)
		if err := p.appendChain(die, modifier, point); err != nil {
			return err
		}
		if chain := p.dice[start:]; modifier.Compound && len(chain) > 1 {
			p.dice = append(p.dice[:start], fold(chain))
		}
	}
	return nil
}

// appendChain adds a die to the pool, followed by those that it sets off.
func (p *pool) appendChain(first Die, modifier *parser.Modifier, point parser.Compare) (err error) {
	p.add(first)
	for face, extras := first.Value, 0; point.Matches(face); extras++ {
		if extras == MaxExtraRolls {
			p.cutShort = true
			break
		}
		p.dice[len(p.dice)-1].Flags |= explosionFlag(modifier.Variant)
		if face, err = p.roller.draw(p.shape); err != nil {
			return err
		}
		p.add(Die{Shape: p.shape, Value: ExtraValue(modifier, face)})
	}
	return nil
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
	die.Value = Denoise(die.Value)
	return die
}

func explosionFlag(variant parser.Variant) Flags {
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
