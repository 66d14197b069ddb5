package analysis

import (
	"cmp"
	"math"
	"reflect"
	"sync"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// Return is the mean and the standard deviation of a round's win, in bets.
type Return struct {
	RTP       float64 `json:"rtp"`
	StdDev    float64 `json:"stddev"`
	BeforeCap bool    `json:"before_cap,omitempty"` // the game has a cap, which these leave out

	// Cascades may leave either an estimate, which is this near at 95% confidence.
	Margin          float64 `json:"-"` // such a return is never stored
	DeviationMargin float64 `json:"stddev_margin,omitempty"`
}

// RangeRounds returns the numbers of rounds for which a sheet gives a Range.
func RangeRounds() []int64 { return []int64{1e3, 1e4, 1e5, 1e6} }

// Range returns where the return after some rounds lies 95 times in 100, by the
// normal approximation.
func (r Return) Range(rounds int64) [2]float64 { return around(r.RTP, random.Margin(r.StdDev, rounds)) }

func around(rtp, margin float64) [2]float64 { return [2]float64{max(rtp-margin, 0), rtp + margin} }

// budget is how much may be spent on a figure before it is estimated.
type budget struct {
	transform   int   // the longest
	means, wins int   // the work on those of a cascading spin, in paths looked at
	samples     int64 // in an estimate
}

var (
	fullBudget  = budget{longestTransform, 250_000_000, 150_000_000, EstimateSpins}
	quickBudget = budget{1 << 16, 15_000_000, 2_000_000, 50_000} // for what someone is waiting to spin
)

// roundModel is a game's paid and free spins, and what they add up to.
type roundModel struct {
	*slots.Game
	budget     budget
	paid, free *spinModel // free is nil without free spins

	// Each is worked out once, if it is needed.
	featureWeights func() weights    // of the free spins in an average round
	sample         func() Simulation // of rounds before the cap
}

func newRoundModel(game *slots.Game, budget budget) *roundModel {
	m := &roundModel{Game: game, budget: budget, paid: newSpinModel(game, slots.Paid, budget)}
	m.featureWeights, m.sample = sync.OnceValue(m.weighFeature), m.paid.sample
	if game.FreeSpins != nil {
		m.free = newSpinModel(game, slots.Free, budget)
		if m.paid.ladder != nil && m.free.ladder != nil && game.FreeStrips == nil && reflect.DeepEqual(game.Wilds, game.FreeSpins.Wilds) {
			m.free.exactMeans, m.free.means = m.paid.exactMeans, m.paid.means // they do not depend on the ladder
		}
		m.sample = sync.OnceValue(func() Simulation {
			uncapped := *game
			uncapped.Cap = 0
			return sample(&uncapped, budget.samples)
		})
	}
	return m
}

func (m *roundModel) spin(kind slots.Kind) *spinModel {
	if kind == slots.Free {
		return m.free
	}
	return m.paid
}

func (m *roundModel) hasExactMeans() bool {
	for _, kind := range m.Kinds() {
		if _, ok := m.spin(kind).exactMeans(); !ok {
			return false
		}
	}
	return true
}

// meanSamples returns from how many spins the means are estimated, or 0 if they are exact.
func (m *roundModel) meanSamples() (samples int64) {
	for _, kind := range m.Kinds() {
		if own := m.spin(kind).means().samples; own > 0 {
			samples = min(cmp.Or(samples, own), own)
		}
	}
	return samples
}

// meanWin returns that of a round before the cap, in its two parts.
func (m *roundModel) meanWin() (paid, free float64) {
	paid = m.paid.meanWin(m.paid.alone())
	if m.free != nil {
		free = m.free.meanWin(m.featureWeights())
	}
	return paid, free
}

// uncappedReturn returns that of a round, before any cap.
func (m *roundModel) uncappedReturn() Return {
	round, isExact := m.roundMoments()
	uncapped := round.asReturn()
	if !isExact {
		uncapped = m.withSampledDeviation()
	}
	if samples := m.meanSamples(); samples > 0 {
		// Paid and free spins are sampled apart. That is no worse than as many spins in rounds.
		chance, spins := m.featureFigures()
		uncapped.Margin = random.Margin(math.Sqrt(uncapped.StdDev*uncapped.StdDev*max(chance*spins, 1)+1/float64(samples)), samples)
	}
	uncapped.BeforeCap = m.Cap > 0
	return uncapped
}

// enoughFeatures is how many a sample needs in order to tell anything of them.
const enoughFeatures = 100

func (m *roundModel) withSampledDeviation() Return {
	paid, free := m.meanWin()
	run := m.sample()
	found := Return{RTP: paid + free, StdDev: run.StdDev(), DeviationMargin: run.stdDevMargin()}
	if chance, _ := m.featureFigures(); chance > 0 && run.Features < enoughFeatures {
		// The deviation is at least what it would be if every feature won the same.
		found.StdDev = math.Sqrt(max(found.StdDev*found.StdDev, free*free/chance-found.RTP*found.RTP))
		found.DeviationMargin = max(found.StdDev, found.DeviationMargin)
	}
	return found
}

// moments is the mean and the mean square of a win.
type moments struct{ mean, square float64 }

// roundingNoise is the share of a figure below which a difference is taken for 0.
const roundingNoise = 1e-13

func (m moments) asReturn() Return {
	variance := m.square - m.mean*m.mean
	if variance <= roundingNoise*m.mean*m.mean {
		return Return{RTP: m.mean}
	}
	return Return{RTP: m.mean, StdDev: math.Sqrt(variance)}
}

// roundMoments fails if those of a spin are past their budget, or if spins are not independent.
//
// A free spin with all that it leads to has the same moments as each that it awards. So
// each moment x solves x = rest + q·x, where q is the mean award.
func (m *roundModel) roundMoments() (round moments, ok bool) {
	if m.Carries() {
		return round, false
	}
	paid, ok := m.paid.moments()
	if !ok || m.free == nil {
		return paid.moments, ok
	}
	own, ok := m.free.moments()
	if !ok {
		return round, false
	}
	q := m.free.meanAward()
	free := moments{mean: own.mean / (1 - q)}
	free.square = m.free.withAwards(own, free).square / (1 - q)
	return m.paid.withAwards(paid, free), true
}

// withAwards returns the moments of a spin's win together with that of the free
// spins that it awards, given those of one such spin.
func (s *spinModel) withAwards(own spinMoments, free moments) moments {
	for scatters, chance := range s.awardChances() {
		spins := float64(s.FreeSpins.Awards(s.kind).At(scatters))
		multiplier := float64(s.FreeSpins.AwardMultiplier(s.kind, scatters))
		// The awarded spins are independent of each other and of this one.
		mean := multiplier * spins * free.mean
		square := multiplier * multiplier * spins * (free.square + (spins-1)*free.mean*free.mean)
		own.mean += chance * mean
		own.square += chance*square + 2*own.winWith[scatters]*mean
	}
	return own.moments
}
