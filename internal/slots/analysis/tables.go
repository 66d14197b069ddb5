package analysis

import "dicetui/internal/slots"

// The tables of a sheet that go by kind of spin.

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
	for _, chance := range s.showing(id) {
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
