// Package analysis computes the exact figures of a game, and simulates it.
package analysis

import (
	"math"
	"slices"

	"dicetui/internal/slots"
)

// Sheet is a game's quick figures, all before any cap. Returns are in bets.
type Sheet struct {
	// Of a round.
	Return
	BaseRTP         float64
	FreeRTP         float64
	WildRTP         float64 // what would be lost if wilds were blanks; below 0 if they cost wins
	TriggerChance   float64
	SpinsPerFeature float64
	Feature         *Feature // nil without free spins

	// Of each kind of spin.
	Scatters []ScatterTable
	Cascades []CascadeTable
	// If cascades are past their budget, the tables and the returns are from so many spins.
	Samples      int64
	WildRTPExact bool

	// Of the paid spin alone.
	WaysRTP      float64
	ScatterRTP   float64
	Returns      []SymbolReturn // of the symbols that have pays
	HitRate      float64
	HitRateExact bool // or else sampled from EstimateSpins spins
	MaxWin       slots.Coins
	MaxWinExact  bool // or else the largest that was found

	round *roundModel // for RoundsOf and Warnings to go on from
}

// Feature is the figures of the free spins.
type Feature struct {
	MeanWin      float64 // without the paid spin's
	HitRate      float64 // of one free spin
	HitRateExact bool
	Returns      []SymbolReturn // shares of FreeRTP, with the chances in one free spin
}

// SymbolReturn is one symbol's share of the return. A length is a run, or for a
// scatter how many show.
type SymbolReturn struct {
	Symbol   slots.SymbolID
	RTP      float64
	ByLength []float64
	Chances  []float64 // of each run on the first grid, or number of scatters on the last
}

// EstimateSpins is how many spins stand in for a figure that is past its budget.
const EstimateSpins = 2_000_000

// sameEveryTime is the seed of every estimate.
const sameEveryTime = 0

// SheetOf computes a game's figures without visiting every grid.
func SheetOf(game *slots.Game) Sheet { return newRoundModel(game, fullBudget).sheet() }

func (m *roundModel) sheet() Sheet {
	sheet := Sheet{Return: m.uncappedReturn(), Samples: m.meanSamples(), Returns: m.paid.returns(m.paid.alone()), round: m}
	sheet.WaysRTP, sheet.ScatterRTP = m.paid.meanWins(m.paid.alone())
	sheet.BaseRTP, sheet.FreeRTP = m.meanWin()
	sheet.WildRTP, sheet.WildRTPExact = m.wildRTP(sheet.RTP)
	sheet.TriggerChance, sheet.SpinsPerFeature = m.featureFigures()
	sheet.HitRate, sheet.HitRateExact = m.paid.hitRate()
	sheet.MaxWin, sheet.MaxWinExact = m.paid.maxWin()
	sheet.Scatters, sheet.Cascades = m.scatterTables(), m.paid.cascadeTable(m.paid.alone())
	if m.free == nil {
		return sheet
	}
	weights := m.featureWeights()
	sheet.Cascades = append(sheet.Cascades, m.free.cascadeTable(weights)...)
	sheet.Feature = &Feature{Returns: m.free.returns(weights)}
	sheet.Feature.HitRate, sheet.Feature.HitRateExact = m.free.hitRate()
	if sheet.TriggerChance > 0 {
		sheet.Feature.MeanWin = sheet.FreeRTP / sheet.TriggerChance
	}
	return sheet
}

func (m *roundModel) wildRTP(rtp float64) (owed float64, isExact bool) {
	if _, exists := m.Wild(); !exists {
		return 0, true
	}
	budget := m.budget
	if !m.hasExactMeans() {
		budget.means = 0 // the difference would be an estimate all the same
	}
	plain := newRoundModel(withoutWilds(m.Game), budget)
	paid, free := plain.meanWin()
	if owed = rtp - (paid + free); math.Abs(owed) <= roundingNoise*rtp {
		owed = 0
	}
	return owed, plain.hasExactMeans()
}

func withoutWilds(game *slots.Game) *slots.Game {
	plain := *game
	plain.Symbols = slices.Clone(game.Symbols)
	if wild, exists := game.Wild(); exists {
		plain.Symbols[wild] = slots.Symbol{}
	}
	return &plain
}
