package analysis

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// This file is for a capped game whose rounds have no exact distribution.

// neverReachesCap reports whether the largest wins in the longest feature stay below it.
func (m *roundModel) neverReachesCap() bool {
	if m.Carries() {
		return false
	}
	most := m.InBets(m.paid.winBound())
	if m.free != nil {
		var weight float64
		for scatters, chance := range m.paid.awardChances() {
			if spins := m.FreeSpins.Spins.At(scatters); chance > 0 && spins > 0 {
				weight = max(weight, m.longestFeature(spins)*float64(m.FreeSpins.Multiplier(scatters)))
			}
		}
		most += weight * m.InBets(m.free.winBound())
	}
	return most < float64(m.Cap)
}

// longestFeature returns how many spins an award can come to, but for a chance too small
// to move any figure. By Chernoff's bound, the chance of more than n is below
// z^spins·(g/z)^n for any z over 1, where g is the mean of z^(the spins that a free spin adds).
func (m *roundModel) longestFeature(spins int) float64 {
	const negligible = 1e-60
	longest := float64(slots.MaxFreeSpins)
	for _, z := range []float64{1.01, 1.1, 1.5, 1e300} {
		g := 1.0
		for scatters, chance := range m.free.awardChances() {
			if chance > 0 {
				g += chance * (math.Pow(z, float64(m.FreeSpins.Retrigger.At(scatters))) - 1)
			}
		}
		if g < z {
			longest = min(longest, math.Floor((float64(spins)*math.Log(z)-math.Log(negligible))/math.Log(z/g)))
		}
	}
	return longest
}

// capSample is what the cap did in some simulated rounds.
type capSample struct {
	win, square, paid divided
	reached           float64 // how many of the rounds
}

// divided is sums of what the cap left of an amount, and of what it took.
type divided struct{ left, taken moments }

func (m *moments) add(more moments) { m.mean, m.square = m.mean+more.mean, m.square+more.square }

func (d *divided) add(whole, left float64) {
	taken := whole - left
	d.addAll(divided{moments{left, float64(left * left)}, moments{taken, float64(taken * taken)}})
}

func (d *divided) addAll(more divided) {
	d.left.add(more.left)
	d.taken.add(more.taken)
}

// leftOf estimates what the cap leaves of an exact mean. Only the smaller of the two
// parts is left to chance, which under any usual cap is what it takes.
func (d divided) leftOf(exact, rounds float64) (mean, variance float64) {
	left, taken := d.left.mean/rounds, d.taken.mean/rounds
	if left < exact/2 { // what is taken would not tell, since a sample misses the largest wins
		return left, max(d.left.square/rounds-left*left, 0)
	}
	return max(exact-taken, 0), max(d.taken.square/rounds-taken*taken, 0)
}

// estimateCap sets the figures that the cap changes. It is the rare features that
// reach a cap, so each is played again and again, for about as many spins as are paid.
func (r *Rounds) estimateCap(game *slots.Game, sheet Sheet, run Simulation) {
	plays := 1
	if sheet.TriggerChance > 0 {
		plays = int(min(max(1/(sheet.TriggerChance*sheet.SpinsPerFeature), 1), 1000))
	}
	var all capSample
	s, rounds := newSimulator(game), run.Rounds
	random.Batches[capSample]{
		Seed: sameEveryTime, Trials: rounds, Size: batchSize(game),
		Run: func(stream *rand.Rand, rounds int64) capSample { return s.sampleCap(stream, rounds, plays) },
	}.Each(context.Background(), func(batch capSample) {
		all.win.addAll(batch.win)
		all.square.addAll(batch.square)
		all.paid.addAll(batch.paid)
		all.reached += batch.reached
	})
	n, most, uncapped := float64(rounds), float64(game.Cap), sheet.StdDev*sheet.StdDev+sheet.RTP*sheet.RTP
	mean, variance := all.win.leftOf(sheet.RTP, n)
	square, _ := all.square.leftOf(uncapped, n)
	if sheet.DeviationMargin > 0 { // there is no exact square to take from
		square = all.square.left.mean / n
	}
	base, baseVariance := all.paid.leftOf(sheet.BaseRTP, n)
	r.Return, r.BaseRTP, r.CapChance = moments{mean, square}.asReturn(), min(base, mean), all.reached/n
	r.DeviationMargin = run.stdDevMargin()
	if top := slices.IndexFunc(r.Whole.Bands, func(band Band) bool { return band.From == most }); top >= 0 {
		r.CapChance = r.Whole.Bands[top].Chance // one sheet has one figure for it
	}

	// The margin allows for one more play, which loses as much as the cap.
	unseen := most / float64(plays)
	margin := random.Margin(math.Sqrt(variance+unseen*unseen/n), rounds)
	low, high := mean-margin, min(mean+margin, sheet.RTP)
	if sheet.TriggerChance > 0 && run.Features < enoughFeatures {
		// All that is known is that the features add between nothing and the cap.
		r.BaseRTP, r.RTP = base, base+min(sheet.FreeRTP, sheet.TriggerChance*most)
		margin = random.Margin(math.Sqrt(baseVariance+most*most/n), rounds)
		low, high = r.BaseRTP-margin, min(r.RTP+margin, sheet.RTP)
	}
	if sheet.DeviationMargin == 0 { // no win loses more than its square over 4 caps
		low = min(max(low, sheet.RTP-uncapped/(4*most)), r.RTP)
	}
	r.FreeRTP, r.RTPRange = r.RTP-r.BaseRTP, [2]float64{max(low-sheet.Margin, 0), high + sheet.Margin}
}

// sampleCap counts each round as the mean of its plays.
func (s *simulator) sampleCap(stream *rand.Rand, rounds int64, plays int) (sample capSample) {
	mode, most := s.LowestMode(slots.Paid), float64(s.Cap)
	paidReels, freeReels := s.newReels()
	var wins []float64
	for range rounds {
		paid := s.paid.spin(stream, &mode, paidReels)
		if wins = append(wins[:0], s.InBets(paid.Win)); paid.Awarded > 0 {
			wins = slices.Repeat(wins, plays)
			for i := range wins {
				wins[i] += s.InBets(s.playFeature(stream, paid, freeReels).Won)
			}
		}
		var whole, left moments
		n := float64(len(wins))
		for _, win := range wins {
			capped := min(win, most)
			whole.add(moments{win / n, win * win / n})
			left.add(moments{capped / n, capped * capped / n})
			if win >= most {
				sample.reached += 1 / n
			}
		}
		sample.win.add(whole.mean, left.mean)
		sample.square.add(whole.square, left.square)
		sample.paid.add(s.InBets(paid.Win), min(s.InBets(paid.Win), most))
	}
	return sample
}
