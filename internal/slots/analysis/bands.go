package analysis

import "math"

// Distribution is how some wins are spread.
type Distribution struct {
	Bands   []Band // up to the highest that occurs
	Samples int64  // 0 if it is exact
}

// Exact is false if the distribution is an estimate.
func (d Distribution) Exact() bool { return d.Samples == 0 }

// Band is the wins of From bets up to, but not including, To bets. Both are 0
// for the spins that win nothing, and To is infinite for the top band.
type Band struct {
	From, To float64
	Chance   float64
	RTP      float64
}

// topBand is where the last band begins, in bets.
const topBand = 1000

// bandStarts is where each band of wins begins, in bets. The first two are for
// no win at all, and for a win below the bet.
var bandStarts = [...]float64{0, 0, 1, 2, 5, 10, 20, 50, 100, 200, 500, topBand}

// bandTotals adds up spins, or chances, by the band of their win.
type bandTotals [len(bandStarts)]struct{ spins, won float64 }

func bandOf(bets float64) (band int) {
	for bets > 0 && band+1 < len(bandStarts) && bets >= bandStarts[band+1] {
		band++
	}
	return band
}

func (b *bandTotals) add(bets, spins float64) { b.addTo(bandOf(bets), bets, spins) }

func (b *bandTotals) addTo(band int, bets, spins float64) {
	b[band].spins += spins
	b[band].won += spins * bets
}

func (b *bandTotals) addAll(more *bandTotals) {
	for band, total := range more {
		b[band].spins += total.spins
		b[band].won += total.won
	}
}

func (b *bandTotals) won() (bets float64) {
	for _, total := range b {
		bets += total.won
	}
	return bets
}

// distribution takes the totals as chances, or as counts of some samples.
func (b *bandTotals) distribution(samples int64) Distribution {
	all := float64(max(samples, 1))
	bands := make([]Band, len(b))
	used := 0
	for i, total := range b {
		bands[i] = Band{bandStarts[i], math.Inf(1), max(total.spins, 0) / all, max(total.won, 0) / all}
		if i+1 < len(b) {
			bands[i].To = bandStarts[i+1]
		}
		if total.spins != 0 {
			used = i + 1
		}
	}
	return Distribution{bands[:used], samples}
}
