package slots

import (
	"slices"

	"dicetui/internal/random"
)

// The budgets for merging spins. The first bounds time, and the second memory.
const (
	maxMergeWork    = 6_000_000
	maxMergedStates = 100_000
)

// mergeSpins returns the chance of every win. It goes reel by reel, and joins
// the partial spins that are equal once simplify has had them. It gives up
// past its budget.
func (m *machine) mergeSpins(simplify func(spin *partialSpin, stopped int)) (wins random.Weighted[partialSpin], ok bool) {
	wins.Add(m.beforeSpin(), 1)
	choices := m.newChoices()
	for reel := range m.Reels {
		var next random.Weighted[partialSpin]
		for i := range wins.Items {
			windows := choices.on(reel, wins.Items[i].open)
			for j := range windows {
				spin := wins.Items[i]
				m.stop(&spin, reel, &windows[j].window)
				simplify(&spin, reel+1)
				next.Add(spin, wins.Chances[i]*windows[j].chance)
			}
			if choices.work > maxMergeWork || len(next.Items) > maxMergedStates {
				return wins, false
			}
		}
		wins = next
	}
	return wins, true
}

// hitRate returns the chance of any win.
func (m *machine) hitRate() (rate float64, ok bool) {
	wins, ok := m.mergeSpins(m.forgetAmounts)
	for i, spin := range wins.Items {
		if spin.won > 0 {
			rate += wins.Chances[i]
		}
	}
	return min(rate, 1), ok
}

// forgetAmounts keeps only what decides whether a spin wins at all.
func (m *machine) forgetAmounts(spin *partialSpin, stopped int) {
	for id := range (spin.open &^ m.scatters).all() {
		spin.amounts[id] = 1
		if pays := m.Symbols[id].Pays; len(pays) > m.Reels && !slices.Contains(pays[stopped:], 0) {
			spin.won = 1 // wherever its run ends, it pays
		}
	}
	if spin.won > 0 {
		*spin = partialSpin{won: 1}
	}
}
