package slots

import (
	"context"
	"math"
	"slices"
)

// Sheet is a game's figures. Returns and the deviation are in bets.
type Sheet struct {
	RTP        float64
	WaysRTP    float64
	ScatterRTP float64
	WildRTP    float64 // what would be lost if wilds were blanks
	Returns    []SymbolReturn
	StdDev     float64

	HitRate      float64
	HitRateExact bool // or else sampled from EstimateSpins spins
	MaxWin       Coins
	MaxWinExact  bool // or else the largest that was found
}

// SymbolReturn is one symbol's share of the return.
type SymbolReturn struct {
	Symbol SymbolID
	RTP    float64
	ByRun  []float64 // like Symbol.Pays
}

// EstimateSpins is how many spins stand in for a figure that is past its budget.
const EstimateSpins = 2_000_000

// Sheet computes the game's figures without visiting every screen.
func (g *Game) Sheet() Sheet {
	m := newMachine(g)
	sheet := m.returns()
	sheet.WildRTP = max(sheet.RTP-newMachine(g.withoutWilds()).returns().RTP, 0)
	// Subtracting leaves rounding noise where the win never varies.
	if variance := m.meanSquare() - sheet.RTP*sheet.RTP; variance > 1e-13*sheet.RTP*sheet.RTP {
		sheet.StdDev = math.Sqrt(variance)
	}
	if sheet.HitRate, sheet.HitRateExact = m.hitRate(); !sheet.HitRateExact {
		sheet.HitRate = g.estimate().HitRate()
	}
	sheet.MaxWin, sheet.MaxWinExact = m.maxWin()
	return sheet
}

func (m *machine) returns() (sheet Sheet) {
	for id := range m.paying.all() {
		share := SymbolReturn{Symbol: id, ByRun: m.meanWins(id)}
		for _, rtp := range share.ByRun {
			share.RTP += rtp
		}
		if m.scatters.has(id) {
			sheet.ScatterRTP += share.RTP
		} else {
			sheet.WaysRTP += share.RTP
		}
		sheet.Returns = append(sheet.Returns, share)
	}
	sheet.RTP = sheet.WaysRTP + sheet.ScatterRTP
	return sheet
}

func (g *Game) withoutWilds() *Game {
	plain := *g
	plain.Symbols = slices.Clone(g.Symbols)
	if wild, exists := g.Wild(); exists {
		plain.Symbols[wild] = Symbol{}
	}
	return &plain
}

func (g *Game) estimate() Simulation {
	const sameEveryTime = 0
	return g.Simulate(context.Background(), sameEveryTime, EstimateSpins, func(int64) {})
}
