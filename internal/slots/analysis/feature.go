package analysis

import (
	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// How often free spins come, how many there are, and on which rungs they start.

// meanRetrigger returns how many spins a free spin adds on average. It keeps a feature
// finite even if a sample says otherwise, since an endless game is refused.
func meanRetrigger(feature *slots.FreeSpins, chances []float64) float64 {
	return min(feature.Retrigger.Mean(chances), slots.EndlessAward)
}

// featureFigures returns the chance that a paid spin starts the feature, and how many spins
// it then has on average, from the chances of the scatters in each kind of spin.
func featureFigures(feature *slots.FreeSpins, paid, free []float64) (triggerChance, spins float64) {
	for scatters, chance := range paid {
		if feature.Spins.At(scatters) > 0 {
			triggerChance += chance
		}
	}
	if triggerChance == 0 {
		return 0, 0
	}
	return min(triggerChance, 1), feature.Spins.Mean(paid) / triggerChance / (1 - meanRetrigger(feature, free))
}

func (m *roundModel) featureFigures() (triggerChance, spins float64) {
	if m.free == nil {
		return 0, 0
	}
	return featureFigures(m.FreeSpins, m.paid.awardChances(), m.free.awardChances())
}

func (m *roundModel) weighFeature() weights {
	var awards random.Weighted[int] // each by its chance times its multiplier
	var spins float64
	for scatters, chance := range m.paid.awardChances() {
		if awarded := m.FreeSpins.Spins.At(scatters); awarded > 0 && chance > 0 {
			weight := chance * float64(m.FreeSpins.Multiplier(scatters))
			awards.Add(awarded, weight)
			spins += weight * float64(awarded) / (1 - m.free.meanAward())
		}
	}
	if m.Carries() {
		return m.free.carriedWeights(awards, spins)
	}
	w := m.free.alone()
	w.scatters = spins
	for grid := range w.grids {
		w.grids[grid] *= spins
	}
	return w
}

// move is what a free spin does to its feature.
type move struct{ cascades, awarded int }

func (s *spinModel) moves() (moves random.Weighted[move]) {
	grids := s.means().grids
	reached := 1.0
	for number := range grids {
		// Spins that lack a scatter on a needed reel are in no ending, and award nothing.
		rest := reached - grids[number].winChance
		for scatters, chance := range grids[number].endings {
			if awarded := s.FreeSpins.Retrigger.At(scatters); awarded > 0 {
				moves.Add(move{number, awarded}, chance)
				rest -= chance
			}
		}
		moves.Add(move{number, 0}, max(rest, 0))
		reached = grids[number].winChance
	}
	return moves
}

// carriedWeights is for a ladder that carries. Past its list the ladder is a line, which
// needs only the sum of the rungs that the spins start on. The spins that start within the
// list are then counted one by one, for what they differ from the line.
func (s *spinModel) carriedWeights(awards random.Weighted[int], spins float64) weights {
	moves, listed := s.moves(), len(s.ladder.Multipliers)-1
	line := func(rung int) float64 { return float64(s.ladder.At(listed) + s.ladder.Step*(rung-listed)) }
	w := weights{scatters: spins}
	rungs, starts := sumOfRungs(awards, moves), startsBelow(listed, awards, moves)
	for grid := range w.grids {
		w.grids[grid] = spins*line(grid) + rungs*float64(s.ladder.Step)
		for rung, starting := range starts {
			w.grids[grid] += starting * (float64(s.ladder.At(rung+grid)) - line(rung+grid))
		}
	}
	return w
}

// sumOfRungs returns the mean sum of the rungs that a feature's spins start on. If a spin
// has K cascades and awards R spins, with the means k and q, that of a feature of N spins is
// k·E[N(N−1)]/2 + (E[KR] − kq)·E[N]/(1−q). From n spins, E[N] = n/(1−q) and Var N = n·Var R/(1−q)³.
func sumOfRungs(awards random.Weighted[int], moves random.Weighted[move]) (rungs float64) {
	var k, q, kr, rr float64
	for i, move := range moves.Items {
		cascades, awarded := float64(move.cascades), float64(move.awarded)
		k += moves.Chances[i] * cascades
		q += moves.Chances[i] * awarded
		kr += moves.Chances[i] * cascades * awarded
		rr += moves.Chances[i] * awarded * awarded
	}
	ends := 1 - min(q, slots.EndlessAward)
	for i, awarded := range awards.Items {
		mean := float64(awarded) / ends
		variance := mean * (rr - q*q) / (ends * ends)
		rungs += awards.Chances[i] * (k*(variance+mean*mean-mean)/2 + (kr-k*q)*mean/ends)
	}
	return rungs
}

// startsBelow returns how many spins start on each rung below one, on average.
func startsBelow(top int, awards random.Weighted[int], moves random.Weighted[move]) []float64 {
	const negligible = 1e-17
	type standing struct{ rung, left int }
	var going random.Weighted[standing]
	for i, awarded := range awards.Items {
		going.Add(standing{0, awarded}, awards.Chances[i])
	}
	starts := make([]float64, top)
	for played := 0; played < slots.MaxFreeSpins && top > 0 && len(going.Items) > 0; played++ {
		var next random.Weighted[standing]
		for i, before := range going.Items {
			starts[before.rung] += going.Chances[i]
			for j, move := range moves.Items {
				after := standing{before.rung + move.cascades, before.left - 1 + move.awarded}
				if chance := going.Chances[i] * moves.Chances[j]; after.rung < top && after.left > 0 && chance > negligible {
					next.Add(after, chance)
				}
			}
		}
		going = next
	}
	return starts
}
