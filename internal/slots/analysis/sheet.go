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

	round *roundModel // for RoundsOf to go on from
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
	if m.meanSamples() > 0 {
		budget.means = 0 // the difference would be an estimate all the same
	}
	plain := newRoundModel(withoutWilds(m.Game), budget)
	paid, free := plain.meanWin()
	if owed = rtp - (paid + free); math.Abs(owed) <= roundingNoise*rtp {
		owed = 0
	}
	return owed, plain.meanSamples() == 0
}

func withoutWilds(game *slots.Game) *slots.Game {
	plain := *game
	plain.Symbols = slices.Clone(game.Symbols)
	if wild, exists := game.Wild(); exists {
		plain.Symbols[wild] = slots.Symbol{}
	}
	return &plain
}

// CascadeTable is how far a kind of spin cascades.
type CascadeTable struct {
	Kind     slots.Kind
	Cascades []Cascade // from the first, up to the last that can occur
}

// Cascade is one winning grid of a spin.
type Cascade struct {
	Multiplier int     // in a spin that starts on the first rung
	Chance     float64 // that a spin gets this far
	RTP        float64 // from the grid's ways
}

// cascadeTable returns one table, or none if the spin does not cascade.
func (s *spinModel) cascadeTable(weights weights) []CascadeTable {
	if s.ladder == nil {
		return nil
	}
	table := CascadeTable{Kind: s.kind}
	for number, grid := range s.means().grids {
		if grid.winChance > 0 {
			table.Cascades = append(table.Cascades, Cascade{s.ladder.At(number), min(grid.winChance, 1), weights.grids[number] * grid.meanWin()})
		}
	}
	return []CascadeTable{table}
}

// ScatterTable is how often each number of a scatter shows at the end of a kind of spin.
type ScatterTable struct {
	Symbol slots.SymbolID
	Kind   slots.Kind
	Counts []ScatterCount // by how many show, up to the most that can
}

// ScatterCount is one row of a ScatterTable.
type ScatterCount struct {
	Chance      float64
	AwardChance float64 // that so many show and award free spins
	Spins       int
	Multiplier  int // of the feature that they start, or else 1
}

// scatterTables returns a table for each scatter and kind of spin.
func (m *roundModel) scatterTables() (tables []ScatterTable) {
	for id := range slots.SymbolID(len(m.Symbols)) {
		for _, kind := range m.Kinds() {
			if m.Symbols[id].Scatter {
				tables = append(tables, ScatterTable{id, kind, m.spin(kind).scatterCounts(id)})
			}
		}
	}
	return tables
}

func (s *spinModel) scatterCounts(id slots.SymbolID) (counts []ScatterCount) {
	for _, chance := range addTo(make([]float64, s.MostCells()+1), s.means().showing[id]) {
		counts = append(counts, ScatterCount{Chance: chance, Multiplier: 1})
	}
	if feature := s.FreeSpins; feature != nil && feature.Scatter == id {
		for scatters, chance := range s.awardChances() {
			count := &counts[scatters]
			count.Spins = feature.Awards(s.kind).At(scatters)
			if count.Spins > 0 {
				count.AwardChance = chance
				count.Multiplier = feature.AwardMultiplier(s.kind, scatters)
			}
		}
	}
	for counts[len(counts)-1].Chance == 0 {
		counts = counts[:len(counts)-1]
	}
	return counts
}
