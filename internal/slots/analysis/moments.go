package analysis

import (
	"slices"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// The mean and variance of a win need no grids. Reels are independent, so one
// symbol's win can be followed reel by reel, and so can the product of two
// symbols' wins. All wins here are in bets.

// weightPair is what a reel weighs for two symbols, and the chance of that.
type weightPair struct {
	a, b   int
	chance float64
}

func (m *model) weightPairs(reel int, a, b slots.SymbolID) (pairs []weightPair) {
	const counts = slots.MaxRows + 1
	var chances [counts][counts][counts]float64 // by the count of a, of b and of wilds
	var mostWilds uint16
	for i := range m.columns[reel] {
		c := &m.columns[reel][i]
		chances[c.counts[a]][c.counts[b]][c.wilds] += c.chance
		mostWilds = max(mostWilds, c.wilds)
	}
	rows := m.Heights[reel].Tallest()
	for countA := range rows + 1 {
		for countB := range rows + 1 {
			for wilds, chance := range chances[countA][countB][:mostWilds+1] {
				if chance == 0 {
					continue
				}
				for multiplier, drawn := range m.draws(reel, wilds) {
					weightA := m.weight(a, countA, wilds, multiplier)
					weightB := m.weight(b, countB, wilds, multiplier)
					pairs = append(pairs, weightPair{weightA, weightB, chance * drawn})
				}
			}
		}
	}
	return pairs
}

// oneWay is the progress of a single way of some length. Wins are in proportion
// to ways, so the ways of all the grids that come this far can be kept as a mean.
func oneWay(length int) slots.Progress { return slots.Progress{Length: length, PaidWays: 1} }

func (m *model) payPerWay(id slots.SymbolID, length int) float64 {
	return m.InBets(m.Symbols[id].Payout(oneWay(length)))
}

// symbolReturn returns a symbol's mean win from each length, and its chance.
func (m *model) symbolReturn(id slots.SymbolID) SymbolReturn {
	type mean struct{ chance, ways float64 }
	symbol := &m.Symbols[id]
	means := []mean{{1, 1}} // by length
	for reel := range m.Reels {
		pairs := m.weightPairs(reel, id, id)
		next := make([]mean, len(means)+m.Heights[reel].Tallest())
		for length, before := range means {
			for _, pair := range pairs {
				after := symbol.Advance(oneWay(length), reel, pair.a)
				next[after.Length].chance += before.chance * pair.chance
				next[after.Length].ways += before.ways * float64(after.PaidWays) * pair.chance
			}
		}
		means = next
	}
	share := SymbolReturn{Symbol: id, ByLength: make([]float64, len(means)), Chances: make([]float64, len(means))}
	for length, mean := range means {
		share.Chances[length] = mean.chance
		share.ByLength[length] = mean.ways * m.payPerWay(id, length)
		share.RTP += share.ByLength[length]
	}
	return share
}

// jointWays returns, by the lengths that two symbols end with, the mean product
// of their ways. It leaves out the grids where b is missing from a needed reel.
func (m *model) jointWays(a, b slots.SymbolID, needsReels []int) (ways random.Weighted[[2]int]) {
	ways.Add([2]int{}, 1)
	for reel := range m.Reels {
		var next random.Weighted[[2]int]
		for _, pair := range m.weightPairs(reel, a, b) {
			if pair.b == 0 && slices.Contains(needsReels, reel) {
				continue
			}
			for i, lengths := range ways.Items {
				afterA := m.Symbols[a].Advance(oneWay(lengths[0]), reel, pair.a)
				afterB := m.Symbols[b].Advance(oneWay(lengths[1]), reel, pair.b)
				product := ways.Chances[i] * float64(afterA.PaidWays) * float64(afterB.PaidWays)
				next.Add([2]int{afterA.Length, afterB.Length}, product*pair.chance)
			}
		}
		ways = next
	}
	return ways
}

// meanProduct returns the mean product of two symbols' wins.
func (m *model) meanProduct(a, b slots.SymbolID) (mean float64) {
	ways := m.jointWays(a, b, nil)
	for i, lengths := range ways.Items {
		mean += ways.Chances[i] * m.payPerWay(a, lengths[0]) * m.payPerWay(b, lengths[1])
	}
	return mean
}

// meanSquare returns the mean square of the grid's win.
func (m *model) meanSquare() (mean float64) {
	for a := range m.paying.All() {
		mean += m.meanProduct(a, a)
		for b := range (m.paying & (slots.SetOf(a) - 1)).All() {
			mean += 2 * m.meanProduct(a, b)
		}
	}
	return mean
}

// winWithScatters returns the grid's mean win, jointly with each value of Outcome.Scatters.
func (m *model) winWithScatters() []float64 {
	winWith := make([]float64, m.MostCells()+1)
	for id := range m.paying.All() {
		ways := m.jointWays(id, m.FreeSpins.Scatter, m.FreeSpins.NeedsReels)
		for i, lengths := range ways.Items {
			winWith[lengths[1]] += ways.Chances[i] * m.payPerWay(id, lengths[0])
		}
	}
	return winWith
}
