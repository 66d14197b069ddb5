package analysis

import (
	"slices"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// The hit rate and the distribution depend on all the symbols at once. They come
// from stopping the reels one at a time, and merging the spins that stand alike.

// partialSpin is what the reels that have stopped mean for the win.
type partialSpin struct {
	open     slots.SymbolSet          // the symbols that later reels can still make pay
	amounts  [slots.MaxSymbols]uint32 // for each of those, its paid ways or how many scatters show
	scatters int8                     // towards free spins, if the model tracks them; or else barred
	won      slots.Coins              // by the other symbols
}

// barred stands for the scatters of a spin that has none on a reel that needs one.
const barred = -1

// addScatters adds those of a reel to the scatters that count towards free spins.
func (m *model) addScatters(before int8, reel int, showing int8) int8 {
	if before == barred || showing == 0 && m.FreeSpins.Needs(reel) {
		return barred
	}
	return before + showing
}

func (m *model) beforeSpin() partialSpin {
	spin := partialSpin{open: m.paying}
	for id := range (m.paying &^ m.scatters).All() {
		spin.amounts[id] = 1
	}
	return spin
}

// progress unpacks the amount of an open symbol.
func (m *model) progress(id slots.SymbolID, amount uint32, stopped int) slots.Progress {
	if m.scatters.Has(id) {
		return oneWay(int(amount))
	}
	return slots.Progress{Length: stopped, PaidWays: int64(amount)}
}

// advance moves an open symbol on by one reel. It stays open with a new amount, or wins what it has come to.
func (m *model) advance(id slots.SymbolID, amount uint32, reel int, weight uint16) (next uint32, won slots.Coins, isOpen bool) {
	symbol := &m.Symbols[id]
	after := symbol.Advance(m.progress(id, amount, reel), reel, int(weight))
	switch isLast := reel == m.Reels-1; {
	case !isLast && symbol.Scatter:
		return uint32(after.Length), 0, true
	case !isLast && after.Length > reel && after.Length < len(symbol.Pays):
		return uint32(after.PaidWays), 0, true
	}
	return 0, symbol.Payout(after), false
}

// stop moves a spin on by one reel. After the last, nothing is open.
func (m *model) stop(spin *partialSpin, reel int, landed *landing) {
	if m.tracked != 0 {
		spin.scatters = m.addScatters(spin.scatters, reel, int8(landed.weights[m.FreeSpins.Scatter]))
	}
	for id := range spin.open.All() {
		amount, won, isOpen := m.advance(id, spin.amounts[id], reel, landed.weights[id])
		if spin.amounts[id] = amount; !isOpen {
			spin.won += won
			spin.open &^= slots.SetOf(id)
		}
	}
}

// landing is one way for a reel to stop, with its multiplier drawn.
type landing struct {
	weights [slots.MaxSymbols]uint16
	chance  float64
}

// landings finds those of a reel that differ for the open symbols of a spin.
// There are few, since most symbols close early.
type landings struct {
	model *model
	known map[landingKey][]landing
	work  int // columns looked at and landings handed out so far
}

type landingKey struct {
	reel int
	open slots.SymbolSet
}

func (m *model) newLandings() *landings {
	return &landings{model: m, known: map[landingKey][]landing{}}
}

func (l *landings) on(reel int, open slots.SymbolSet) []landing {
	found, known := l.known[landingKey{reel, open}]
	if !known {
		found = l.model.landingsOn(reel, open)
		l.known[landingKey{reel, open}] = found
		const mergedPerUnit = 8 // merging a column is that much quicker than following one
		l.work += len(l.model.columns[reel]) / mergedPerUnit
	}
	l.work += len(found)
	return found
}

func (m *model) landingsOn(reel int, open slots.SymbolSet) []landing {
	columns := merged(m.columns[reel], open|m.tracked)
	found := make([]landing, 0, len(columns))
	for _, c := range columns {
		for multiplier, drawn := range m.draws(reel, int(c.wilds)) {
			landed := landing{chance: c.chance * drawn}
			for id := range c.showing.All() {
				landed.weights[id] = uint16(m.weight(id, int(c.counts[id]), int(c.wilds), multiplier))
			}
			found = append(found, landed)
		}
	}
	return found
}

// The budgets for merging spins. The first bounds time, and the second memory.
const (
	maxMergeWork    = 6_000_000
	maxMergedStates = 100_000
)

// mergeSpins returns the chance of every win. It goes reel by reel, and joins
// the partial spins that are equal once simplify has had them. It gives up
// past its budget.
func (m *model) mergeSpins(simplify func(spin *partialSpin, stopped int)) (wins random.Weighted[partialSpin], ok bool) {
	wins.Add(m.beforeSpin(), 1)
	landings := m.newLandings()
	var spin partialSpin // out here, since simplify would move each to the heap
	for reel := range m.Reels {
		var next random.Weighted[partialSpin]
		for i := range wins.Items {
			found := landings.on(reel, wins.Items[i].open)
			for j := range found {
				spin = wins.Items[i]
				m.stop(&spin, reel, &found[j])
				simplify(&spin, reel+1)
				next.Add(spin, wins.Chances[i]*found[j].chance)
			}
			if landings.work > maxMergeWork || len(next.Items) > maxMergedStates {
				return wins, false
			}
		}
		wins = next
	}
	return wins, true
}

// hitRate returns the chance of any win.
func (m *model) hitRate() (rate float64, ok bool) {
	wins, ok := m.withoutCounts().mergeSpins(m.settleHit)
	for i, spin := range wins.Items {
		if spin.won > 0 {
			rate += wins.Chances[i]
		}
	}
	return min(rate, 1), ok
}

// withoutCounts returns a model whose columns say only whether each symbol
// shows, which leaves far fewer of them. Scatters keep their counts.
func (m *model) withoutCounts() *model {
	plain := *m
	plain.columns = nil
	for _, columns := range m.columns {
		columns = slices.Clone(columns)
		for i := range columns {
			columns[i].wilds = 0
			for id := range (columns[i].showing &^ m.scatters).All() {
				columns[i].counts[id] = 1
			}
		}
		plain.columns = append(plain.columns, merged(columns, m.paying))
	}
	return &plain
}

// settleHit makes one of all the spins that are sure to win.
func (m *model) settleHit(spin *partialSpin, stopped int) {
	for id := range (spin.open &^ m.scatters).All() {
		if pays := m.Symbols[id].Pays; len(pays) > m.Reels && !slices.Contains(pays[stopped:], 0) {
			spin.won = 1 // wherever its run ends, it pays
		}
	}
	if spin.won > 0 {
		*spin = partialSpin{won: 1}
	}
}

// outcome is how a spin ends.
type outcome struct {
	win               slots.Coins
	scatters          int // as in slots.Outcome, if awards were asked for
	spins, multiplier int // that it awards
	chance            float64
}

// outcomes returns the chance of every win, jointly with the award if that is asked for.
func (m *model) outcomes(withAwards bool) (all []outcome, ok bool) {
	joint := *m
	simplify := func(*partialSpin, int) {}
	if withAwards {
		joint.tracked = slots.SetOf(m.FreeSpins.Scatter)
		simplify = joint.barringHopeless()
	}
	spins, ok := joint.mergeSpins(simplify)
	for i, spin := range spins.Items {
		all = append(all, m.outcomeOf(spin.won, spin.scatters, spins.Chances[i]))
	}
	return all, ok
}

func (m *model) outcomeOf(win slots.Coins, scatters int8, chance float64) outcome {
	ended := outcome{win: win, scatters: max(int(scatters), 0), chance: chance}
	if scatters > 0 {
		ended.spins = m.FreeSpins.Awards(m.kind).At(ended.scatters)
		ended.multiplier = m.FreeSpins.AwardMultiplier(m.kind, ended.scatters)
	}
	return ended
}

// barringHopeless makes one of the spins whose scatters can no longer award anything.
func (m *model) barringHopeless() func(spin *partialSpin, stopped int) {
	toCome := make([]int, m.Reels+1) // the most scatters, by the reels that have stopped
	for reel, columns := range slices.Backward(m.columns) {
		for i := range columns {
			toCome[reel] = max(toCome[reel], toCome[reel+1]+int(columns[i].counts[m.FreeSpins.Scatter]))
		}
	}
	fewest := m.FreeSpins.Awards(m.kind).Fewest()
	return func(spin *partialSpin, stopped int) {
		if fewest < 0 || int(spin.scatters)+toCome[stopped] < fewest {
			spin.scatters = barred
		}
	}
}
