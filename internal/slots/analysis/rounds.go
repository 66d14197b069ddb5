package analysis

import (
	"context"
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

// RoundsOf computes the slow figures of a game, or past its budget estimates them.
func RoundsOf(game *slots.Game, sheet Sheet) Rounds {
	paid := newModel(game, slots.Paid)
	wins, exact := paid.outcomes(false)
	var spins Distribution
	if exact {
		spins = new(cutAt(game, math.MaxInt64, wins)).bands.distribution(0)
	} else {
		spins = new(estimate(game, slots.Paid)).paid.distribution(EstimateSpins)
	}
	if game.FreeSpins == nil && game.Cap == 0 {
		return Rounds{Return: sheet.Return, BaseRTP: sheet.BaseRTP, ReturnExact: true, HitRate: sheet.HitRate, Whole: spins, Paid: spins}
	}
	var rounds Rounds
	if exact {
		rounds, exact = paid.exactRounds(sheet.Return, longestTransform)
	}
	if !exact {
		rounds = estimateRounds(game, sheet)
	}
	if game.Cap == 0 {
		rounds.takeReturn(sheet)
	}
	if game.FreeSpins == nil {
		rounds.BaseRTP, rounds.FreeRTP, rounds.HitRate = rounds.RTP, 0, sheet.HitRate
	}
	rounds.Paid = spins
	return rounds
}

// ReturnOf computes a game's return at once. If its cap would make that slow, it gives
// the return before the cap.
func ReturnOf(game *slots.Game) Return {
	const quickTransform = 1 << 16
	return newModel(game, slots.Paid).cappedReturn(quickTransform)
}

// cappedReturn is the return before the cap if the other is past its budget.
func (m *model) cappedReturn(longest int) Return {
	uncapped := m.roundReturn()
	if m.Cap == 0 {
		return uncapped
	}
	if rounds, ok := m.exactRounds(uncapped, longest); ok {
		return rounds.Return
	}
	uncapped.BeforeCap = !neverReachesCap(m.Game)
	return uncapped
}

// Headline is the figures that a game is designed to.
type Headline struct {
	Return
	HitRate       float64 // of the paid spin
	TriggerChance float64
}

// HeadlineOf computes them as SheetOf and RoundsOf do, unless they could only be estimated.
func HeadlineOf(game *slots.Game) (h Headline, exact bool) {
	paid := newModel(game, slots.Paid)
	h.TriggerChance, _ = featureFigures(game)
	h.Return = paid.cappedReturn(longestTransform)
	h.HitRate, exact = paid.hitRate()
	return h, exact && !h.BeforeCap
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
func (m *model) exactRounds(uncapped Return, longest int) (Rounds, bool) {
	const unnoticeable = 1e-11
	spins, ok := m.roundSpins(longest)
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

// estimateRounds simulates rounds, fewer if they are long.
func estimateRounds(game *slots.Game, sheet Sheet) Rounds {
	samples := max(EstimateSpins*batchSize(game)/roundsPerBatch, 1)
	run := Simulate(context.Background(), game, sameEveryTime, samples, func(int64) {})
	rounds := Rounds{HitRate: run.RoundHitRate(), Whole: run.whole.distribution(samples)}
	if game.Cap == 0 || neverReachesCap(game) {
		rounds.takeReturn(sheet)
	} else {
		rounds.estimateCap(game, sheet)
	}
	return rounds
}

// takeReturn is for a game whose cap, if it has one, takes nothing.
func (r *Rounds) takeReturn(sheet Sheet) {
	r.Return, r.BaseRTP, r.FreeRTP, r.ReturnExact = Return{RTP: sheet.RTP, StdDev: sheet.StdDev}, sheet.BaseRTP, sheet.FreeRTP, true
}
