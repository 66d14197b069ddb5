package analysis

import (
	"iter"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// column is the cells that a reel shows at one stop, as counts.
type column struct {
	counts   [slots.MaxSymbols]uint8
	showing  slots.SymbolSet // the symbols with a count above 0
	wilds    uint16          // 0 on a reel where they do not multiply, so that more columns are equal
	scatters uint16          // of every kind
}

// only returns the column as it looks to some of the symbols.
func (c *column) only(symbols slots.SymbolSet) column {
	seen := column{showing: c.showing & symbols, wilds: c.wilds}
	for id := range seen.showing.All() {
		seen.counts[id] = c.counts[id]
	}
	return seen
}

// likelyColumn is a column, and the chance that its reel shows it.
type likelyColumn struct {
	column
	chance float64
}

// model is the first grid of one kind of spin, reduced to what its statistics depend on.
type model struct {
	*slots.Game
	kind        slots.Kind
	paying      slots.SymbolSet
	scatters    slots.SymbolSet                     // those among the paying symbols
	tracked     slots.SymbolSet                     // the feature's scatter, while awards are merged with wins
	helped      slots.SymbolSet                     // the symbols that the wild counts for
	counted     slots.SymbolSet                     // those that a win or an award depends on, and with cascades every scatter
	paysAt      [slots.MaxReels + 1]slots.SymbolSet // by run, the symbols that pay for it
	columns     [][]likelyColumn                    // by reel, each distinct column once
	multipliers []random.Weighted[int]              // by reel, those of its wilds
}

func newModel(game *slots.Game, kind slots.Kind) *model {
	m := &model{Game: game, kind: kind}
	for id := range slots.SymbolID(len(game.Symbols)) {
		if game.WildHelps(id) {
			m.helped |= slots.SetOf(id)
		}
		if game.Symbols[id].Scatter && (game.LadderIn(kind) != nil || game.FreeSpins != nil && id == game.FreeSpins.Scatter) {
			m.counted |= slots.SetOf(id)
		}
		if len(game.Symbols[id].Pays) == 0 {
			continue
		}
		m.paying |= slots.SetOf(id)
		if game.Symbols[id].Scatter {
			m.scatters |= slots.SetOf(id)
			continue
		}
		for _, run := range game.Symbols[id].PaidLengths() {
			m.paysAt[run] |= slots.SetOf(id)
		}
	}
	m.counted |= m.paying
	for reel := range game.Reels {
		m.addReel(reel)
	}
	return m
}

func (m *model) addReel(reel int) {
	var likely []likelyColumn
	for window, chance := range m.starts(reel) {
		likely = append(likely, likelyColumn{m.columnOf(reel, window.Column), chance})
	}
	choices := m.WildsIn(m.kind).Choices(reel)
	var multipliers random.Weighted[int]
	for _, choice := range choices {
		multipliers.Add(choice, 1/float64(len(choices)))
	}
	m.columns = append(m.columns, merged(likely, m.counted))
	m.multipliers = append(m.multipliers, multipliers)
}

// starts yields a reel at each of its heights and stops, and the chance of that.
func (m *model) starts(reel int) iter.Seq2[slots.Window, float64] {
	strip, heights := m.StripsIn(m.kind)[reel], m.Heights[reel]
	return func(yield func(slots.Window, float64) bool) {
		for _, height := range heights {
			chance := float64(height.Weight) / float64(heights.TotalWeight()) / float64(len(strip))
			for stop := range strip {
				if !yield(strip.Window(stop, height.Rows), chance) {
					return
				}
			}
		}
	}
}

func (m *model) columnOf(reel int, cells slots.Column) (c column) {
	for _, cell := range cells {
		if m.Symbols[cell].Scatter {
			c.scatters++
		}
		countsFor := slots.SetOf(cell)
		if m.Symbols[cell].Wild {
			countsFor = m.helped
			c.wilds++
		}
		for id := range (countsFor & m.counted).All() {
			c.counts[id]++
			c.showing |= slots.SetOf(id)
		}
	}
	if c.wilds > 0 && !m.WildsIn(m.kind).Multiplies(reel) {
		c.wilds = 0
	}
	return c
}

// weight returns how many cells a symbol's count pays as, beside some wilds.
func (m *model) weight(id slots.SymbolID, count, wilds, multiplier int) int {
	if wilds == 0 || !m.helped.Has(id) {
		return count
	}
	return slots.Weight(count, wilds, multiplier)
}

// draws yields each multiplier that some wilds on a reel can have, and its chance.
func (m *model) draws(reel, wilds int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		if wilds == 0 {
			yield(1, 1)
			return
		}
		for i, multiplier := range m.multipliers[reel].Items {
			if !yield(multiplier, m.multipliers[reel].Chances[i]) {
				return
			}
		}
	}
}

// merged joins the columns that look alike to some of the symbols.
func merged(columns []likelyColumn, symbols slots.SymbolSet) []likelyColumn {
	var distinct random.Weighted[column]
	var blank float64 // most show none of the symbols, and need no lookup
	for i := range columns {
		if columns[i].showing&symbols == 0 {
			blank += columns[i].chance
		} else {
			distinct.Add(columns[i].only(symbols), columns[i].chance)
		}
	}
	if blank > 0 {
		distinct.Add(column{}, blank)
	}
	joined := make([]likelyColumn, len(distinct.Items))
	for i, item := range distinct.Items {
		joined[i] = likelyColumn{item, distinct.Chances[i]}
	}
	return joined
}
