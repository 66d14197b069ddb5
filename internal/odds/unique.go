package odds

import (
	"math"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/parser"
)

// unique follows every set of values that the dice so far can show, so it suits
// small pools. A set is a sorted string, with a byte for the value of each die.
func (p *pool) unique() dist {
	if p.spreads() {
		p.giveUp()
	}
	modifier, die := p.modifiers.Find(parser.Unique), p.die()
	values := collect(slices.Concat(die, p.faces))
	if len(values) > math.MaxUint8 {
		p.giveUp()
	}
	byteOf := func(value float64) byte {
		place, _ := slices.BinarySearchFunc(values, Outcome{Value: value}, byValue)
		return byte(place)
	}
	point := modifier.PointFor(p.shape)
	sets, chances := []string{""}, []float64{1}
	for range p.count {
		var larger []string
		var largerChances []float64
		places := map[string]int{}
		for i, set := range sets {
			p.reserve(len(larger)*4, 0)
			p.spend(len(values) * (2*outcomeCost + len(set)))
			repeats := func(value float64) bool { return point.Matches(value) && strings.IndexByte(set, byteOf(value)) >= 0 }
			for _, next := range p.replaced(die, modifier, repeats) {
				grown := insertSorted(set, byteOf(next.Value))
				place, known := places[grown]
				if !known {
					place = len(larger)
					places[grown], larger, largerChances = place, append(larger, grown), append(largerChances, 0)
				}
				largerChances[place] += chances[i] * next.P
			}
		}
		sets, chances = larger, largerChances
	}
	low, high := engine.KeptRanks(p.modifiers, p.count)
	outcomes := p.allocateOutcomes(len(sets))
	for i, set := range sets {
		var total float64
		for _, value := range []byte(set[low:high]) {
			total += score(p.modifiers, values[value].Value)
		}
		outcomes = append(outcomes, Outcome{engine.Denoise(total), max(chances[i], tiny)})
	}
	return collect(outcomes)
}

func insertSorted(set string, value byte) string {
	bytes := append(make([]byte, 0, 16), set...)
	place, _ := slices.BinarySearch(bytes, value)
	return string(slices.Insert(bytes, place, value))
}
