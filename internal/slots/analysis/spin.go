package analysis

import (
	"math"
	"sync"

	"dicetui/internal/slots"
)

// spinModel is one kind of spin, to its last grid. Without cascades it asks the model of
// the first grid, and with them it follows the reels as they tumble.
type spinModel struct {
	*slots.Game
	kind   slots.Kind
	ladder *slots.Ladder // nil without cascades
	first  *model

	// Each is worked out once, if it is needed.
	exactMeans func() (*spinMeans, bool)
	means      func() *spinMeans        // sampled, if they have to be
	cascaded   func() ([]outcome, bool) // with their awards
	sample     func() Simulation        // of this kind of spin alone, before any cap
}

func newSpinModel(game *slots.Game, kind slots.Kind, budget budget) *spinModel {
	s := &spinModel{Game: game, kind: kind, ladder: game.LadderIn(kind), first: newModel(game, kind)}
	s.sample = sync.OnceValue(func() Simulation { return sample(s.asGame(s.ladder), budget.samples) })
	s.exactMeans = sync.OnceValues(func() (*spinMeans, bool) {
		if s.ladder == nil {
			return s.first.means(), true
		}
		return newCascades(s.first, budget.means).means()
	})
	s.means = sync.OnceValue(func() *spinMeans {
		if means, ok := s.exactMeans(); ok {
			return means
		}
		return sampleMeans(game, kind, affordable(s.asGame(s.ladder), budget.samples/2)) // these have no quick way
	})
	s.cascaded = sync.OnceValues(func() ([]outcome, bool) {
		const leastRatio = 3 // of their work to that of the means
		if means, ok := s.exactMeans(); !ok || means.work*leastRatio > budget.wins {
			return nil, false
		}
		return newCascades(s.first, budget.wins).outcomes()
	})
	return s
}

// asGame returns a game whose paid spin is this one, with some ladder, and nothing else.
func (s *spinModel) asGame(ladder *slots.Ladder) *slots.Game {
	alone := *s.Game
	alone.Strips, alone.Wilds, alone.Ladder = s.StripsIn(s.kind), *s.WildsIn(s.kind), ladder
	alone.FreeSpins, alone.Cap = nil, 0
	return &alone
}

// weights is how many times over the wins of a kind of spin count, with their multipliers.
type weights struct {
	scatters float64
	grids    [slots.MaxCascades + 1]float64 // for the ways of each
}

// alone returns the weights of one spin, from the first rung.
func (s *spinModel) alone() weights {
	w := weights{scatters: 1}
	for grid := range w.grids {
		w.grids[grid] = float64(s.ladder.At(grid))
	}
	return w
}

// share returns that of one symbol, without its chances.
func (s *spinModel) share(id slots.SymbolID, weights weights) SymbolReturn {
	means := s.means()
	share := SymbolReturn{Symbol: id, ByLength: make([]float64, s.MostCells()+1)}
	if s.Symbols[id].Scatter {
		for showing, chance := range means.showing[id] {
			share.ByLength[showing] = weights.scatters * chance * s.first.payPerWay(id, showing)
		}
	} else {
		for number := range means.grids {
			for run, win := range means.grids[number].wins[id][:s.Reels+1] {
				share.ByLength[run] += weights.grids[number] * win
			}
		}
	}
	for _, part := range share.ByLength {
		share.RTP += part
	}
	return share
}

// showing returns the chance of each number of a scatter on the last grid.
func (s *spinModel) showing(scatter slots.SymbolID) []float64 {
	return addTo(make([]float64, s.MostCells()+1), s.means().showing[scatter])
}

// returns gives the share of each symbol that has pays.
func (s *spinModel) returns(weights weights) (shares []SymbolReturn) {
	for id := range s.first.paying.All() {
		share := s.share(id, weights)
		if s.Symbols[id].Scatter {
			share.Chances = s.showing(id)
		} else {
			share.Chances = s.first.symbolReturn(id).Chances
		}
		shares = append(shares, share)
	}
	return shares
}

// meanWins returns the mean win from ways, and from scatters.
func (s *spinModel) meanWins(weights weights) (ways, scatters float64) {
	for id := range s.first.paying.All() {
		if s.Symbols[id].Scatter {
			scatters += s.share(id, weights).RTP
		} else {
			ways += s.share(id, weights).RTP
		}
	}
	return ways, scatters
}

func (s *spinModel) meanWin(weights weights) float64 {
	ways, scatters := s.meanWins(weights)
	return ways + scatters
}

// awardChances returns the chance of each value of Outcome.Scatters above 0.
func (s *spinModel) awardChances() []float64 {
	chances := make([]float64, s.MostCells()+1)
	for _, grid := range s.means().grids {
		chances = addTo(chances, grid.endings)
	}
	return chances
}

// meanAward returns how many free spins the spin awards on average.
func (s *spinModel) meanAward() float64 {
	if s.kind == slots.Free {
		return meanRetrigger(s.FreeSpins, s.awardChances())
	}
	return s.FreeSpins.Spins.Mean(s.awardChances())
}

// hitRate returns the chance of any win, which the first grid settles.
func (s *spinModel) hitRate() (rate float64, isExact bool) {
	if rate, ok := s.first.hitRate(); ok {
		return rate, true
	}
	if s.ladder != nil {
		return sample(s.asGame(nil), EstimateSpins).HitRate(), false
	}
	return s.sample().HitRate(), false
}

// outcomes returns the chance of every win, jointly with the award if that is asked for.
func (s *spinModel) outcomes(withAwards bool) (all []outcome, ok bool) {
	if s.ladder == nil {
		return s.first.outcomes(withAwards)
	}
	return s.cascaded()
}

// maxWin returns the largest win, or past its budget the largest that it found.
func (s *spinModel) maxWin() (win slots.Coins, isExact bool) {
	if s.ladder == nil {
		return s.first.maxWin()
	}
	outcomes, ok := s.cascaded()
	if !ok {
		waysAlone := *s.first
		waysAlone.paying &^= waysAlone.scatters // they may pay otherwise on the last grid
		win, _ = waysAlone.maxWin()
		return max(win.Times(s.ladder.At(0)), s.sample().MaxWin), false
	}
	for _, o := range outcomes {
		win = max(win, o.win)
	}
	return win, true
}

// winBound returns an amount that no win is above.
func (s *spinModel) winBound() slots.Coins {
	if s.ladder == nil {
		return s.first.winBound()
	}
	if _, ok := s.cascaded(); !ok {
		return math.MaxInt64
	}
	win, _ := s.maxWin()
	return win
}

// spinMoments is what the deviation of a round takes from one spin.
type spinMoments struct {
	moments
	winWith []float64 // its mean win jointly with each value of Outcome.Scatters, in a game with free spins
}

func (s *spinModel) moments() (own spinMoments, ok bool) {
	own.mean = s.meanWin(s.alone())
	if s.ladder == nil {
		if own.square = s.first.meanSquare(); s.FreeSpins != nil {
			own.winWith = s.first.winWithScatters()
		}
		return own, true
	}
	outcomes, ok := s.cascaded()
	own.winWith = make([]float64, s.MostCells()+1)
	for _, o := range outcomes {
		bets := s.InBets(o.win)
		own.square += o.chance * bets * bets
		own.winWith[o.scatters] += o.chance * bets
	}
	return own, ok
}
