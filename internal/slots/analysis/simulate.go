package analysis

import (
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
	triggerChance, spins := featureFigures(game)
	return int64(roundsPerBatch / (1 + math.Floor(min(triggerChance*spins, slots.MaxFreeSpins))))
}

func (s *Simulation) add(batch Simulation) {
	s.Rounds += batch.Rounds
	s.Features += batch.Features
	s.FreeSpins += batch.FreeSpins
	s.MaxWin = max(s.MaxWin, batch.MaxWin)
	s.MaxRoundWin = max(s.MaxRoundWin, batch.MaxRoundWin)
	s.freeWon += batch.freeWon
	s.squares += batch.squares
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

// simulator plays rounds as Game.Play does, without building their grids. It plays
// a feature out and caps it afterwards, which gives the same win.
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

func (s *simulator) run(stream *rand.Rand, rounds int64) Simulation {
	batch := Simulation{Rounds: rounds}
	reels := s.paid.newReels()
	most := s.MostWin()
	var blanks float64 // most rounds, which need only be counted
	for range rounds {
		win, scatters := s.paid.spin(stream, reels)
		if win == 0 && scatters == 0 {
			blanks++
			continue
		}
		batch.MaxWin = max(batch.MaxWin, win)
		paid := min(win, most)
		batch.paid.add(s.InBets(paid), 1)
		if s.starts(scatters) {
			won, spins := s.playFeature(stream, scatters)
			batch.Features++
			batch.FreeSpins += spins
			win = win.Plus(won)
			batch.freeWon += s.InBets(min(win, most) - paid)
		}
		// The conversions stop fused multiply-adds, which differ by machine.
		bets := s.InBets(min(win, most))
		batch.whole.add(bets, 1)
		batch.squares += float64(bets * bets)
		batch.MaxRoundWin = max(batch.MaxRoundWin, min(win, most))
		if win >= most && s.Cap > 0 {
			batch.Capped++
		}
	}
	batch.paid.add(0, blanks)
	batch.whole.add(0, blanks)
	return batch
}

func (s *simulator) starts(scatters int) bool {
	return scatters > 0 && s.FreeSpins.Spins.At(scatters) > 0
}

func (s *simulator) playFeature(stream *rand.Rand, startedBy int) (won slots.Coins, spins int64) {
	reels := s.free.newReels()
	multiplier := slots.Coins(s.FreeSpins.Multiplier(startedBy))
	for left := s.FreeSpins.Spins.At(startedBy); left > 0 && spins < slots.MaxFreeSpins; left-- {
		win, scatters := s.free.spin(stream, reels)
		won = won.Plus(win * multiplier)
		left += s.FreeSpins.Retrigger.At(scatters)
		spins++
	}
	return won, spins
}

// spinner plays one kind of spin. It follows only the symbols that can win, which
// it finds with a few operations on sets.
type spinner struct {
	*model
	wilds          *slots.Wilds
	drawingReels   []int                         // those with a list of multipliers
	paysAt         [slots.MaxReels + 1]symbolSet // by run, the symbols that pay for it
	fewestScatters int                           // that pay or award anything
}

func newSpinner(game *slots.Game, kind slots.Kind) *spinner {
	s := &spinner{model: newModel(game, kind), wilds: game.WildsIn(kind), fewestScatters: math.MaxInt}
	for reel := range game.Reels {
		if len(s.wilds.Choices(reel)) > 1 {
			s.drawingReels = append(s.drawingReels, reel)
		}
	}
	for id := range s.paying.all() {
		for _, length := range s.Symbols[id].PaidLengths() {
			if s.scatters.has(id) {
				s.fewestScatters = min(s.fewestScatters, length)
			} else {
				s.paysAt[length] |= setOf(id)
			}
		}
	}
	if game.FreeSpins != nil {
		if fewest := game.FreeSpins.Awards(kind).Fewest(); fewest > 0 {
			s.fewestScatters = min(s.fewestScatters, fewest)
		}
	}
	return s
}

// stoppedReel is how a reel stands after a spin.
type stoppedReel struct {
	*column
	multiplier int
}

// newReels returns reels for one goroutine to spin again and again.
func (s *spinner) newReels() []stoppedReel {
	reels := make([]stoppedReel, s.Reels)
	for reel := range reels {
		reels[reel].multiplier = s.wilds.Choices(reel)[0]
	}
	return reels
}

// spin returns a win before any multiplier of the feature, and Spin.Scatters if
// there are enough of them to matter.
func (s *spinner) spin(stream *rand.Rand, reels []stoppedReel) (win slots.Coins, scatters int) {
	for reel, stops := range s.stops {
		reels[reel].column = &stops[stream.IntN(len(stops))]
	}
	for _, reel := range s.drawingReels {
		reels[reel].multiplier = s.wilds.Draw(stream, reel)
	}
	running := s.paying
	anyScatters := 0
	var winning symbolSet
	for reel, stopped := range reels {
		winning |= running &^ stopped.showing & s.paysAt[reel]
		running &= stopped.showing
		anyScatters += int(stopped.scatters)
	}
	winning |= running & s.paysAt[len(reels)]
	if anyScatters >= s.fewestScatters {
		winning |= s.scatters
		scatters = s.countScatters(reels)
	}
	for id := range winning.all() {
		win += s.Symbols[id].Payout(s.follow(id, reels))
	}
	return win, scatters
}

func (s *spinner) follow(id slots.SymbolID, reels []stoppedReel) slots.Progress {
	symbol := &s.Symbols[id]
	progress := slots.NoProgress()
	for reel, stopped := range reels {
		weight := s.weight(id, int(stopped.counts[id]), int(stopped.wilds), stopped.multiplier)
		progress = symbol.Advance(progress, reel, weight)
	}
	return progress
}

func (s *spinner) countScatters(reels []stoppedReel) int {
	feature := s.FreeSpins
	if feature == nil {
		return 0
	}
	for _, reel := range feature.NeedsReels {
		if !reels[reel].showing.has(feature.Scatter) {
			return 0
		}
	}
	return s.follow(feature.Scatter, reels).Length
}
