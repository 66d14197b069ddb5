package analysis

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// Warnings returns what is legal in a game, but most likely a mistake.
func (s Sheet) Warnings(rtp float64) []string { return s.round.warnings(rtp) }

// Warnings is Sheet.Warnings for a game that has no sheet yet. It leaves out those about
// free spins if cascades would make them slow.
func Warnings(game *slots.Game, rtp float64) []string {
	return newRoundModel(game, quickBudget).warnings(rtp)
}

func (m *roundModel) warnings(rtp float64) (warnings []string) {
	game := m.Game
	for id := range slots.SymbolID(len(game.Symbols)) {
		onStrip := func(strip slots.Strip) bool { return slices.Contains(strip, id) }
		if !slices.ContainsFunc(slices.Concat(game.Strips, game.FreeStrips), onStrip) {
			warnings = append(warnings, game.Symbols[id].Name+" is on no strip")
		}
		warnings = append(warnings, m.payWarnings(id)...)
	}
	warnings = slices.Concat(warnings, multiplierWarnings(game), ladderWarnings(game), m.featureWarnings())
	if rtp > 1+roundingNoise {
		percent := strconv.FormatFloat(rtp*100, 'f', 4, 64)
		warnings = append(warnings, "the return is "+percent+"%, so the game pays out more than it takes")
	}
	return warnings
}

// firstDrop finds the first length that can occur and gives less than the best
// of the shorter ones.
func firstDrop[Amount int | slots.Coins](chances []float64, amount func(length int) Amount) (shorter, longer int, found bool) {
	for length, chance := range chances {
		if chance > 0 && amount(length) < amount(shorter) {
			return shorter, length, true
		}
		if amount(length) > amount(shorter) {
			shorter = length
		}
	}
	return 0, 0, false
}

func (m *roundModel) payWarnings(id slots.SymbolID) []string {
	for _, kind := range m.Kinds() {
		symbol := &m.Symbols[id]
		shorter, longer, found := firstDrop(m.spin(kind).first.symbolReturn(id).Chances, symbol.Pay)
		if !found {
			continue
		}
		format := "%s pays %s for a run of %d, less than its %s for a run of %d"
		if symbol.Scatter {
			format = "%s pays %s when %d show, less than its %s for %d"
		}
		return []string{fmt.Sprintf(format, symbol.Name, symbol.Pay(longer), longer, symbol.Pay(shorter), shorter)}
	}
	return nil
}

// multiplierWarnings finds multipliers that are all on reels without the wild.
func multiplierWarnings(game *slots.Game) []string {
	declared := false
	for _, kind := range game.Kinds() {
		wilds := game.WildsIn(kind)
		for reel, hasWild := range wilds.WildReels {
			if wilds.Multiplies(reel) && hasWild {
				return nil
			}
			declared = declared || wilds.Multiplies(reel)
		}
	}
	if !declared {
		return nil
	}
	return []string{"the wild never multiplies: it is on no strip of a reel that has a multiplier"}
}

func ladderWarnings(game *slots.Game) (warnings []string) {
	if feature := game.FreeSpins; game.Ladder != nil && game.Ladder.Carry && (feature == nil || !feature.Ladder.Carry) {
		warnings = append(warnings, "carry does nothing here: it counts only in the ladder that the free spins have")
	}
	for _, kind := range game.Kinds() {
		if game.LadderIn(kind) == nil {
			continue
		}
		if grids := sampleMeans(game, kind, pilotSpins).grids; len(grids) > slots.MaxCascades {
			return append(warnings, fmt.Sprintf("some spins would cascade for ever, and are stopped after %d wins", slots.MaxCascades))
		}
	}
	return warnings
}

func (m *roundModel) featureWarnings() (warnings []string) {
	if m.free == nil || !m.hasExactMeans() {
		return nil
	}
	if m.paid.meanAward() == 0 {
		return []string{"the free spins can never start: no paid spin shows the scatters that they take"}
	}
	for _, kind := range m.Kinds() {
		awards := m.FreeSpins.Awards(kind)
		if fewer, more, found := firstDrop(m.spin(kind).awardChances(), awards.At); found {
			warnings = append(warnings, fmt.Sprintf("%d scatters in a %s award %s, fewer than the %d for %d",
				more, kind, text.Count(awards.At(more), "free spin"), awards.At(fewer), fewer))
		}
	}
	const negligible = 1e-9
	if m.overrunBound() > negligible {
		warnings = append(warnings, fmt.Sprintf("a round may be stopped at the limit of %s, which the exact figures leave out",
			text.Count(slots.MaxFreeSpins, "free spin")))
	}
	return warnings
}

// overrunBound returns Chernoff's bound on the chance that a round has spins left
// after MaxFreeSpins, which takes more than that many to be awarded by then.
func (m *roundModel) overrunBound() float64 {
	paid, free := m.paid.awardChances(), m.free.awardChances()
	bound := 1.0
	for t := 1.0; t > 1e-6; t /= 1.5 { // any t gives a bound
		exponent := logMeanExp(paid, m.FreeSpins.Spins, t) + slots.MaxFreeSpins*(logMeanExp(free, m.FreeSpins.Retrigger, t)-t)
		bound = min(bound, math.Exp(exponent))
	}
	return bound
}

// logMeanExp returns the logarithm of the mean of e^(t·award).
func logMeanExp(chances []float64, awards slots.ByScatters, t float64) float64 {
	var excess float64
	for scatters, chance := range chances {
		if chance > 0 {
			excess += chance * math.Expm1(t*float64(awards.At(scatters)))
		}
	}
	return math.Log1p(excess)
}
