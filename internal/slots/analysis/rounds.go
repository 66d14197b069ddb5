package analysis

import (
	"math"

	"dicetui/internal/slots"
)

// Rounds is the slow figures of a game, which need the chance of every win. They
// are those of the capped round.
type Rounds struct {
	Return
	BaseRTP     float64
	FreeRTP     float64
	CapChance   float64
	ReturnExact bool       // and so are its parts and CapChance
	RTPRange    [2]float64 // or else where RTP is, at 95% confidence
	HitRate     float64
	Whole       Distribution // of the round; if it is an estimate, so is HitRate
	Paid        Distribution // of the paid spin alone, before the cap
}

// Noise is the chance below which a figure of Rounds is only rounding.
const Noise = 1e-12

// RoundsOf computes the slow figures of a sheet's game, or past its budget estimates them.
func RoundsOf(sheet Sheet) Rounds {
	m := sheet.round
	wins, exact := m.paid.outcomes(false)
	var spins Distribution
	if exact {
		spins = new(cutAt(m.Game, math.MaxInt64, wins)).bands.distribution(0)
	} else {
		spins = new(m.paid.sample()).paid.distribution(m.paid.sample().Rounds)
	}
	rounds := Rounds{Whole: spins}
	if m.free != nil || m.Cap > 0 {
		if exact {
			rounds, exact = m.exactRounds(sheet.Return)
		}
		if !exact {
			rounds = m.estimateRounds(sheet)
		}
	}
	if m.Cap == 0 {
		rounds.takeReturn(sheet)
	}
	if m.free == nil {
		rounds.BaseRTP, rounds.FreeRTP, rounds.HitRate = rounds.RTP, 0, sheet.HitRate
	}
	rounds.Paid = spins
	return rounds
}

// ReturnOf computes a game's return at once. If its cap would make that slow, it gives
// the return before the cap. Cascades may leave the deviation a rough estimate, or
// make even the mean too slow.
func ReturnOf(game *slots.Game) (found Return, ok bool) {
	m := newRoundModel(game, quickBudget)
	if !m.hasExactMeans() {
		return found, false
	}
	return m.cappedReturn(), true
}

// cappedReturn is the return before the cap if the other is past its budget.
func (m *roundModel) cappedReturn() Return {
	uncapped := m.uncappedReturn()
	if m.Cap == 0 {
		return uncapped
	}
	if rounds, ok := m.exactRounds(uncapped); ok {
		return rounds.Return
	}
	uncapped.BeforeCap = !m.neverReachesCap()
	return uncapped
}

// Headline is the figures that a game is designed to.
type Headline struct {
	Return
	HitRate       float64 // of the paid spin
	HitRateExact  bool    // or else there is none
	TriggerChance float64
}

// HeadlineOf computes them as SheetOf and RoundsOf do, but estimates only a deviation.
// It fails if the mean is past its budget.
func HeadlineOf(game *slots.Game) (h Headline, ok bool) {
	m := newRoundModel(game, fullBudget)
	if !m.hasExactMeans() {
		return h, false
	}
	return m.headline(m.cappedReturn()), true
}

// QuickHeadlineOf leaves out what is slow: the cap, and the deviation of a game with cascades.
// It fails if even the mean is past its budget, or if the free spins would never end.
func QuickHeadlineOf(game *slots.Game) (h Headline, ok bool) {
	m := newRoundModel(game, fullBudget)
	switch {
	case !m.hasExactMeans(), m.free != nil && m.free.meanAward() >= slots.EndlessAward:
		return h, false
	case game.HasCascades():
		paid, free := m.meanWin()
		return m.headline(Return{RTP: paid + free}), true
	}
	return m.headline(m.uncappedReturn()), true
}

func (m *roundModel) headline(round Return) Headline {
	h := Headline{Return: round}
	h.TriggerChance, _ = m.featureFigures()
	h.HitRate, h.HitRateExact = m.paid.first.hitRate()
	return h
}

// cutWins adds up wins, taking all that reach some cut as equal to it.
type cutWins struct {
	bands    bandTotals
	square   float64
	reaching float64 // the chance of that
}

func (c *cutWins) add(bets, chance float64) {
	c.bands.add(bets, chance)
	c.square += chance * bets * bets
}

func cutAt(game *slots.Game, cut slots.Coins, outcomes []outcome) (wins cutWins) {
	for _, o := range outcomes {
		wins.add(game.InBets(min(o.win, cut)), o.chance)
		if o.win >= cut {
			wins.reaching += o.chance
		}
	}
	return wins
}

// exactRounds cuts the wins off at the top band, which is enough unless a cap above that
// takes a noticeable part of the return. Then it goes as far as the cap, or its budget.
func (m *roundModel) exactRounds(uncapped Return) (Rounds, bool) {
	const unnoticeable = 1e-11
	spins, ok := m.roundSpins()
	if !ok {
		return Rounds{}, false
	}
	most := m.MostWin()
	nearCut := min(most, topBand*m.Bet)
	if spins.farthest < nearCut {
		return Rounds{}, false
	}
	for _, cut := range []slots.Coins{nearCut, min(most, spins.farthest)} {
		wins := spins.roundsCutAt(cut)
		rounds := Rounds{ReturnExact: true, HitRate: min(max(1-wins.bands[0].spins, 0), 1)}
		beyond := uncapped.RTP - wins.bands.won()
		switch {
		case cut == most && m.Cap > 0:
			rounds.Return = moments{min(max(wins.bands.won(), 0), uncapped.RTP), wins.square}.asReturn()
			rounds.CapChance = min(max(wins.reaching, 0), 1)
		case m.Cap == 0 || beyond < unnoticeable:
			rounds.Return = Return{RTP: uncapped.RTP, StdDev: uncapped.StdDev}
			wins.bands[len(bandStarts)-1].won += beyond
		default:
			continue
		}
		rounds.BaseRTP = min(new(cutAt(m.Game, most, spins.paid)).bands.won(), rounds.RTP)
		rounds.FreeRTP = rounds.RTP - rounds.BaseRTP
		rounds.Whole = wins.bands.distribution(0)
		return rounds, true
	}
	return Rounds{}, false
}

func (m *roundModel) estimateRounds(sheet Sheet) Rounds {
	var run Simulation
	if m.Cap == 0 {
		run = m.sample()
	} else {
		run = sample(m.Game, m.budget.samples)
	}
	rounds := Rounds{HitRate: run.RoundHitRate(), Whole: run.whole.distribution(run.Rounds)}
	if m.Cap == 0 || m.neverReachesCap() {
		rounds.takeReturn(sheet)
	} else {
		rounds.estimateCap(m.Game, sheet, run)
	}
	return rounds
}

// takeReturn is for a game whose cap, if it has one, takes nothing.
func (r *Rounds) takeReturn(sheet Sheet) {
	r.Return, r.BaseRTP, r.FreeRTP = sheet.Return, sheet.BaseRTP, sheet.FreeRTP
	r.BeforeCap, r.ReturnExact, r.RTPRange = false, sheet.Margin == 0, around(sheet.RTP, sheet.Margin)
}
