package analysis

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// roundsPerBatch is part of what a seed gives, so it may not change.
const roundsPerBatch = 1 << 17

// Simulation is the outcome of many rounds. Their wins are capped; what is counted of
// their spins is not, as on the sheet.
type Simulation struct {
	Seed        random.Seed
	Rounds      int64
	Features    int64
	FreeSpins   int64
	Capped      int64
	MaxWin      slots.Coins // of a paid spin
	MaxRoundWin slots.Coins

	paid, whole bandTotals // the paid spins and the rounds
	freeWon     float64
	squares     float64 // of the rounds' wins
	fourths     float64 // their fourth powers
}

// Simulate plays on all cores, and reports how many rounds are done as it goes.
// Once ctx is done, it returns those so far.
func Simulate(ctx context.Context, game *slots.Game, seed random.Seed, rounds int64, progress func(done int64)) Simulation {
	all := Simulation{Seed: seed}
	batches := random.Batches[Simulation]{Seed: seed, Trials: rounds, Size: batchSize(game), Run: newSimulator(game).run}
	batches.Each(ctx, func(batch Simulation) {
		all.add(batch)
		progress(all.Rounds)
	})
	return all
}

// batchSize keeps a batch short enough to wait for, however long the rounds are.
func batchSize(game *slots.Game) int64 {
	paid, later := pilot(game, slots.Paid) // the grids after a round's first
	if game.FreeSpins != nil {
		free, cascades := pilot(game, slots.Free)
		triggerChance, spins := featureFigures(game.FreeSpins, paid, free)
		later += float64(min(triggerChance*spins, slots.MaxFreeSpins) * (1 + cascades))
	}
	return max(int64(roundsPerBatch/(1+math.Floor(later))), 1)
}

// pilotSpins is enough for a first look at cascades.
const pilotSpins = 500

// pilot gives at once the chances of a kind of spin's scatters, and its mean cascades. With cascades they are rough.
func pilot(game *slots.Game, kind slots.Kind) (scatters []float64, cascades float64) {
	if feature := game.FreeSpins; feature != nil {
		scatters = game.ScatterChances(kind, feature.Scatter, feature.NeedsReels)
	}
	if game.LadderIn(kind) == nil {
		return scatters, 0
	}
	var seen []float64
	for _, grid := range sampleMeans(game, kind, pilotSpins).grids {
		seen = addTo(seen, grid.endings)
		cascades += grid.winChance
	}
	for showing := range min(len(seen), len(scatters)) { // the first grid's stand in for those too rare to see
		scatters[showing] = cmp.Or(seen[showing], scatters[showing])
	}
	return scatters, cascades
}

// affordable returns how many rounds take about as long as some that have one grid.
func affordable(game *slots.Game, rounds int64) int64 {
	return max(rounds*batchSize(game)/roundsPerBatch, 1)
}

// sample plays the rounds of an estimate, fewer if they are long.
func sample(game *slots.Game, rounds int64) Simulation {
	return Simulate(context.Background(), game, sameEveryTime, affordable(game, rounds), func(int64) {})
}

func (s *Simulation) add(batch Simulation) {
	s.Rounds += batch.Rounds
	s.Features += batch.Features
	s.FreeSpins += batch.FreeSpins
	s.MaxWin = max(s.MaxWin, batch.MaxWin)
	s.MaxRoundWin = max(s.MaxRoundWin, batch.MaxRoundWin)
	s.freeWon += batch.freeWon
	s.squares += batch.squares
	s.fourths += batch.fourths
	s.Capped += batch.Capped
	s.paid.addAll(&batch.paid)
	s.whole.addAll(&batch.whole)
}

// RTP returns the mean win of a round, in bets.
func (s Simulation) RTP() float64 { return s.BaseRTP() + s.FreeRTP() }

// BaseRTP returns the part of RTP that paid spins won.
func (s Simulation) BaseRTP() float64 { return s.paid.won() / float64(s.Rounds) }

// FreeRTP returns the part of RTP that free spins won.
func (s Simulation) FreeRTP() float64 { return s.freeWon / float64(s.Rounds) }

// RTPInterval returns the 95% confidence interval of RTP. It takes the exact
// deviation, since a short run has seen too few large wins to know its own.
func (s Simulation) RTPInterval(exact Return) [2]float64 {
	return around(s.RTP(), random.Margin(exact.StdDev, s.Rounds))
}

// ChanceInterval returns the 95% confidence interval of a share of the rounds.
func (s Simulation) ChanceInterval(chance float64) [2]float64 {
	margin := random.ChanceMargin(chance, s.Rounds)
	return [2]float64{max(chance-margin, 0), min(chance+margin, 1)}
}

// HitRate returns the share of paid spins that won.
func (s Simulation) HitRate() float64 {
	return (float64(s.Rounds) - s.paid[0].spins) / float64(s.Rounds)
}

// RoundHitRate returns the share of rounds that won.
func (s Simulation) RoundHitRate() float64 {
	return (float64(s.Rounds) - s.whole[0].spins) / float64(s.Rounds)
}

// CapChance returns the share of rounds that reached the cap.
func (s Simulation) CapChance() float64 { return float64(s.Capped) / float64(s.Rounds) }

// TriggerChance returns the share of paid spins that started the feature.
func (s Simulation) TriggerChance() float64 { return float64(s.Features) / float64(s.Rounds) }

// SpinsPerFeature returns the mean length of a feature, or 0 if there was none.
func (s Simulation) SpinsPerFeature() float64 {
	return float64(s.FreeSpins) / float64(max(s.Features, 1))
}

// StdDev returns the standard deviation of the rounds' wins, in bets.
func (s Simulation) StdDev() float64 {
	return math.Sqrt(max(s.squares/float64(s.Rounds)-s.RTP()*s.RTP(), 0))
}

// stdDevMargin returns the margin of error of StdDev, at 95% confidence. It is never 0, which stands for exact.
func (s Simulation) stdDevMargin() float64 {
	square := s.squares / float64(s.Rounds)
	margin := random.Margin(math.Sqrt(max(s.fourths/float64(s.Rounds)-square*square, 0)), s.Rounds)
	return max(s.StdDev()-math.Sqrt(max(s.StdDev()*s.StdDev()-margin, 0)), math.SmallestNonzeroFloat64)
}

// simulator plays rounds without keeping their spins. It plays a feature out and caps
// it afterwards, which gives the same win.
type simulator struct {
	*slots.Game
	paid, free *spinner
}

func newSimulator(game *slots.Game) *simulator {
	s := &simulator{Game: game, paid: newSpinner(game, slots.Paid)}
	if game.FreeSpins != nil {
		s.free = newSpinner(game, slots.Free)
	}
	return s
}

// newReels returns those of one goroutine. Free is nil without free spins.
func (s *simulator) newReels() (paid, free *reels) {
	if s.free != nil {
		free = s.free.newReels()
	}
	return s.paid.newReels(), free
}

func (s *simulator) run(stream *rand.Rand, rounds int64) Simulation {
	batch := Simulation{Rounds: rounds}
	most, mode := s.MostWin(), s.LowestMode(slots.Paid)
	paidReels, freeReels := s.newReels()
	var blanks float64 // most rounds, which need only be counted
	for range rounds {
		spin := s.paid.spin(stream, &mode, paidReels)
		if spin.Win == 0 && spin.Awarded == 0 {
			blanks++
			continue
		}
		batch.MaxWin = max(batch.MaxWin, spin.Win)
		win, paid := spin.Win, min(spin.Win, most)
		bets := s.InBets(paid)
		band := bandOf(bets)
		batch.paid.addTo(band, bets, 1)
		if spin.Awarded > 0 {
			feature := s.playFeature(stream, spin, freeReels)
			batch.Features++
			batch.FreeSpins += int64(feature.Played)
			win = win.Plus(feature.Won)
			batch.freeWon += s.InBets(min(win, most) - paid)
			bets = s.InBets(min(win, most))
			band = bandOf(bets)
		}
		batch.whole.addTo(band, bets, 1)
		// The conversions stop fused multiply-adds, which differ by machine.
		batch.squares += float64(bets * bets)
		batch.fourths += float64(bets * bets * bets * bets)
		batch.MaxRoundWin = max(batch.MaxRoundWin, min(win, most))
		if win >= most && s.Cap > 0 {
			batch.Capped++
		}
	}
	batch.paid.add(0, blanks)
	batch.whole.add(0, blanks)
	return batch
}

func (s *simulator) playFeature(stream *rand.Rand, paid slots.Outcome, reels *reels) slots.Feature {
	feature := s.FeatureAfter(paid)
	for feature.GoesOn() {
		feature.Add(s.free.spin(stream, &feature.Next, reels))
	}
	return feature
}
