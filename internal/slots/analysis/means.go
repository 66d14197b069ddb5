package analysis

import (
	"context"
	"math/rand/v2"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// spinMeans is all that the mean win of a round takes from one kind of spin.
type spinMeans struct {
	grids   []gridMeans                 // from the first, up to the last that can occur
	showing [slots.MaxSymbols][]float64 // by scatter, the chance of each number on the last grid
	samples int64                       // 0 if they are exact
	work    int                         // that it took to find those of cascades
}

// gridMeans is those of the grid that follows some number of cascades.
type gridMeans struct {
	wins      [slots.MaxSymbols][slots.MaxReels + 1]float64 // by symbol and run, in bets at ×1
	winChance float64                                       // that it leads to a cascade
	endings   []float64                                     // the chance that it is the last, with each value of Outcome.Scatters
}

// grid returns one of them, and adds it if it is new.
func (m *spinMeans) grid(number int) *gridMeans {
	for len(m.grids) <= number {
		m.grids = append(m.grids, gridMeans{})
	}
	return &m.grids[number]
}

func (g *gridMeans) meanWin() (win float64) {
	for _, byRun := range g.wins {
		for _, part := range byRun {
			win += part
		}
	}
	return win
}

// addTo adds chances place by place. The sum grows to hold them.
func addTo(sum, chances []float64) []float64 {
	for place, chance := range chances {
		sum = addAt(sum, place, chance)
	}
	return sum
}

func addAt(sum []float64, place int, chance float64) []float64 {
	for len(sum) <= place {
		sum = append(sum, 0)
	}
	sum[place] += chance
	return sum
}

// means returns those of a spin that has only its first grid.
func (m *model) means() *spinMeans {
	means := &spinMeans{}
	only := means.grid(0)
	for id := range slots.SymbolID(len(m.Symbols)) {
		if m.Symbols[id].Scatter {
			means.showing[id] = m.ScatterChances(m.kind, id, nil)
		} else if m.paying.Has(id) {
			copy(only.wins[id][:], m.symbolReturn(id).ByLength)
		}
	}
	if feature := m.FreeSpins; feature != nil {
		only.endings = m.ScatterChances(m.kind, feature.Scatter, feature.NeedsReels)
	}
	return means
}

// sampleMeans estimates them from the game's own play.
func sampleMeans(game *slots.Game, kind slots.Kind, spins int64) *spinMeans {
	const batches = 8
	all := &spinMeans{samples: spins}
	random.Batches[*spinMeans]{
		Seed: sameEveryTime, Trials: spins, Size: (spins + batches - 1) / batches,
		Run: func(stream *rand.Rand, trials int64) *spinMeans {
			batch := &spinMeans{}
			drawer, memory := game.Drawer(kind), &slots.Memory{}
			for range trials {
				drawer.Draw(stream)
				batch.addSpin(game.SpinIn(slots.Mode{Kind: kind, Multiplier: 1}, &drawer.Draws, memory), 1/float64(spins))
			}
			return batch
		},
	}.Each(context.Background(), all.add)
	return all
}

func (m *spinMeans) addSpin(spin slots.Spin, chance float64) {
	for number, board := range spin.Boards[:spin.Cascades] {
		grid := m.grid(number)
		grid.winChance += chance
		for _, score := range board.Scores {
			grid.wins[score.Symbol][score.Run] += chance * spin.Rules.InBets(score.Win) / float64(board.LadderMultiplier())
		}
	}
	last := m.grid(spin.Cascades)
	last.endings = addAt(last.endings, spin.Scatters, chance)
	for _, score := range spin.Last().Scores {
		if spin.Rules.Symbols[score.Symbol].Scatter {
			m.showing[score.Symbol] = addAt(m.showing[score.Symbol], score.Showing(), chance)
		}
	}
}

func (m *spinMeans) add(more *spinMeans) {
	for number := range more.grids {
		sum, grid := m.grid(number), &more.grids[number]
		sum.winChance += grid.winChance
		sum.endings = addTo(sum.endings, grid.endings)
		for id := range grid.wins {
			addTo(sum.wins[id][:], grid.wins[id][:])
		}
	}
	for id := range more.showing {
		m.showing[id] = addTo(m.showing[id], more.showing[id])
	}
}
