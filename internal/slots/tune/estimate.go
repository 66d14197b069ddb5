package tune

import (
	"math"
	"slices"

	"dicetui/internal/slots"
)

// estimate finds a game's figures in a few microseconds, from a tally of each reel. It
// takes the symbols' wins as independent, every grid of a cascade as a first, and leaves out
// the cap. So only the trigger and the uncapped return are exact, and only without cascades.
type estimate struct {
	*slots.Rules
	cells   int              // of the largest grid
	helped  []slots.SymbolID // those that the wild counts for, but for itself
	tallies [slots.Free + 1][slots.MaxReels]*tally
}

// tally adds up the windows of a reel in one kind of spin.
type tally struct {
	heights     slots.Heights
	multipliers []int
	stops       float64 // each as often as the weights of the heights add up to
	symbols     [slots.MaxSymbols]struct {
		byCount        [slots.MaxRows + 1]int64 // the windows; those with none are left out
		weight, square float64                  // sums of what a window pays as
	}
}

func newEstimate(game *slots.Game) *estimate {
	e := &estimate{Rules: &game.Rules, cells: game.MostCells()}
	for id := range slots.SymbolID(len(game.Symbols)) {
		if game.WildHelps(id) && !game.Symbols[id].Wild {
			e.helped = append(e.helped, id)
		}
	}
	for _, kind := range game.Kinds() {
		for reel, strip := range game.StripsIn(kind) {
			e.tallies[kind][reel] = &tally{heights: game.Heights[reel], multipliers: game.WildsIn(kind).Choices(reel)}
			e.tallies[kind][reel].count(e, strip, 0, len(strip), 1)
		}
	}
	return e
}

// count adds the windows at some stops of a strip to the tally or, with a sign of -1, takes them away.
func (t *tally) count(e *estimate, strip slots.Strip, first, stops int, sign int64) {
	for stop := first; stop < first+stops; stop++ {
		var counts, wilds [slots.MaxSymbols]uint8
		row := 0
		for _, height := range t.heights {
			for ; row < height.Rows; row++ {
				id := strip.At(stop + row)
				counts[id]++
				if e.Symbols[id].Wild {
					wilds[id]++
					for _, helped := range e.helped {
						counts[helped]++
						wilds[helped]++
					}
				}
			}
			t.add(counts[:len(e.Symbols)], wilds[:], sign*int64(height.Weight))
		}
	}
}

// add counts one window some number of times.
func (t *tally) add(counts, wilds []uint8, times int64) {
	for id, count := range counts {
		if count == 0 {
			continue
		}
		symbol := &t.symbols[id]
		symbol.byCount[count] += times
		share := float64(times) / float64(len(t.multipliers))
		for _, multiplier := range t.multipliers {
			weight := float64(slots.Weight(int(count), int(wilds[id]), multiplier))
			symbol.weight += share * weight
			symbol.square += share * weight * weight
		}
	}
	t.stops += float64(times)
}

// missing returns the chance that a window has none of a symbol.
func (t *tally) missing(id slots.SymbolID) float64 {
	var showing int64
	for _, windows := range t.symbols[id].byCount {
		showing += windows
	}
	return 1 - float64(showing)/t.stops
}

// win is the mean and the mean square of a win, and the chance of any.
type win struct{ mean, square, chance float64 }

func (w *win) add(pay float64, ways win) {
	if pay > 0 {
		*w = win{w.mean + pay*ways.mean, w.square + pay*pay*ways.square, w.chance + ways.chance}
	}
}

func (e *estimate) symbolWin(kind slots.Kind, id slots.SymbolID) (w win) {
	symbol := &e.Symbols[id]
	if symbol.Scatter {
		for showing, chance := range e.scatterChances(kind, id, nil)[:len(symbol.Pays)] {
			w.add(e.InBets(symbol.Pay(showing)), win{chance, chance, chance})
		}
		return w
	}
	ways := win{1, 1, 1}
	for run, t := range e.tallies[kind][:e.Reels] {
		gap := t.missing(id)
		w.add(e.InBets(symbol.Pay(run)), win{ways.mean * gap, ways.square * gap, ways.chance * gap})
		ways = win{ways.mean * t.symbols[id].weight / t.stops, ways.square * t.symbols[id].square / t.stops, ways.chance * (1 - gap)}
	}
	w.add(e.InBets(symbol.Pay(e.Reels)), ways)
	return w
}

// scatterChances is slots.Game.ScatterChances, from the tallies.
func (e *estimate) scatterChances(kind slots.Kind, id slots.SymbolID, needsReels []int) []float64 {
	chances := make([]float64, e.cells+1)
	chances[0] = 1
	most := 0
	for reel, t := range e.tallies[kind][:e.Reels] {
		none := t.missing(id)
		if slices.Contains(needsReels, reel) {
			none = 0
		}
		for before := most; before >= 0; before-- {
			if chance := chances[before]; chance > 0 {
				chances[before] *= none
				for count := 1; count <= t.heights.Tallest(); count++ {
					chances[before+count] += chance * float64(t.symbols[id].byCount[count]) / t.stops
				}
			}
		}
		most += t.heights.Tallest()
	}
	return chances
}

func (e *estimate) spinWin(kind slots.Kind) (spin win) {
	for id := range slots.SymbolID(len(e.Symbols)) {
		if len(e.Symbols[id].Pays) > 0 {
			own := e.symbolWin(kind, id)
			spin.square += own.square + 2*spin.mean*own.mean
			spin.mean += own.mean
			spin.chance += own.chance * (1 - spin.chance)
		}
	}
	if ladder := e.LadderIn(kind); ladder != nil {
		const grids = 8
		factor := 0.0
		for grid := grids - 1; grid >= 0; grid-- {
			factor = float64(ladder.At(grid)) + spin.chance*factor
		}
		spin.mean, spin.square = spin.mean*factor, spin.square*factor*factor
	}
	return spin
}

// awards returns the mean and the mean square of the spins that a kind of spin awards,
// and of their multiplier, with the chance of any.
func (e *estimate) awards(kind slots.Kind) (spins win, squaredMultiplier float64) {
	feature := e.FreeSpins
	for scatters, chance := range e.scatterChances(kind, feature.Scatter, feature.NeedsReels) {
		if awarded := feature.Awards(kind).At(scatters); awarded > 0 {
			multiplier := float64(feature.AwardMultiplier(kind, scatters))
			spins.add(float64(awarded)*multiplier, win{chance, chance, chance})
			squaredMultiplier += chance * float64(awarded) * multiplier * multiplier
		}
	}
	return spins, squaredMultiplier
}

func (e *estimate) figures() Figures {
	figures, _ := e.figuresIfEnding()
	return figures
}

func (e *estimate) figuresIfEnding() (figures Figures, ends bool) {
	const endless = 1 - 1e-9
	paid := e.spinWin(slots.Paid)
	if e.FreeSpins == nil {
		return Figures{Return: paid.mean, HitRate: paid.chance, Deviation: math.Sqrt(paid.square)}, true
	}
	free := e.spinWin(slots.Free)
	added, _ := e.awards(slots.Free)
	mean := free.mean / (1 - added.mean) // of a free spin with all that it leads to
	square := (free.square + added.square*mean*mean) / (1 - added.mean)
	awarded, weight := e.awards(slots.Paid)
	return Figures{
		Return: paid.mean + awarded.mean*mean, HitRate: paid.chance, Trigger: awarded.chance,
		Deviation: math.Sqrt(paid.square + weight*square + awarded.square*mean*mean),
	}, added.mean < endless
}
