package odds

import (
	"dicetui/internal/engine"
	"dicetui/internal/parser"
)

func (c *calculator) group(group *parser.Group) dist {
	switch {
	case !group.Modifiers.Selects():
		total := certain(0)
		for _, subRoll := range group.SubRolls {
			total = c.operate(group, parser.Add, total, scored(group.Modifiers, c.of(subRoll)))
		}
		return total
	case len(group.SubRolls) == 1:
		return scored(group.Modifiers, c.selectAcrossTerms(group))
	}
	return c.selectTotals(group.SubRolls, group.Modifiers)
}

// selectTotals returns the sum of the sub-rolls that the modifiers keep.
func (c *calculator) selectTotals(subRolls []parser.Expr, modifiers parser.Modifiers) dist {
	var kinds []kind
	places := map[string]int{}
	for _, subRoll := range subRolls {
		notation := subRoll.String()
		if _, known := places[notation]; !known {
			totals := c.of(subRoll).mapped(engine.Denoise)
			if len(totals) == 0 {
				return nil
			}
			places[notation], kinds = len(kinds), append(kinds, newKind(0, totals, modifiers))
		}
		kinds[places[notation]].count++
	}
	hands := []hand{{kinds, 1}}
	if low, high := engine.KeptRanks(modifiers, len(subRolls)); high-low == 1 {
		return c.selectOne(hands, modifiers)
	}
	return c.selectDice(hands, modifiers)
}

// selectOne keeps a single item. Nothing is added, so the place of each score in
// a list replaces it in the hands, however odd or far apart the scores are.
func (c *calculator) selectOne(hands []hand, modifiers parser.Modifiers) dist {
	scores := c.allScores(hands)
	for _, k := range hands[0].kinds {
		for i, score := range k.scores {
			place, _ := scores.place(score)
			k.scores[i] = float64(place)
		}
	}
	return c.selectDice(hands, modifiers).mapped(func(place float64) float64 { return scores[int(place)].Value })
}
