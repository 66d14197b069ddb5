package analysis

import (
	"cmp"
	"slices"

	"dicetui/internal/slots"
)

// maxSearchWork bounds the time of the search for the largest win.
const maxSearchWork = 20_000_000

// winSearch finds the largest win by branch and bound: it tries the most
// promising landings first, and skips those that cannot beat the best so far.
type winSearch struct {
	*model
	landings *landings
	best     slots.Coins
	bounds   [slots.MaxReels + 1][slots.MaxSymbols][]slots.Coins // see findBounds
	branches [slots.MaxReels][]branch
}

type branch struct {
	landed *landing
	bound  slots.Coins
}

// maxWin returns the largest win, or past its budget the largest that it found.
func (m *model) maxWin() (win slots.Coins, exact bool) {
	s := m.searchWins()
	return s.best, s.isComplete()
}

// winBound returns the largest win, or past its budget an amount that none is above.
func (m *model) winBound() slots.Coins {
	s := m.searchWins()
	if s.isComplete() {
		return s.best
	}
	return s.bound(new(m.beforeSpin()), 0)
}

func (m *model) searchWins() *winSearch {
	s := &winSearch{model: m, landings: m.newLandings()}
	for id := range m.paying.All() {
		s.findBounds(id)
	}
	s.search(m.beforeSpin(), 0)
	return s
}

func (s *winSearch) isComplete() bool { return s.landings.work <= maxSearchWork }

// findBounds works out, from the last reel back, the most that one way of a
// symbol can still win, by the reels that have stopped and its length so far.
func (s *winSearch) findBounds(id slots.SymbolID) {
	symbol := &s.Symbols[id]
	for length := range s.MostCells() + 1 {
		s.bounds[s.Reels][id] = append(s.bounds[s.Reels][id], symbol.Payout(oneWay(length)))
	}
	for reel := s.Reels - 1; reel >= 0; reel-- {
		bounds := make([]slots.Coins, s.Tallest()[:reel].Sum()+1)
		for _, pair := range s.weightPairs(reel, id, id) {
			for length := range bounds {
				after := symbol.Advance(oneWay(length), reel, pair.a)
				bounds[length] = max(bounds[length], s.boundOf(id, after, reel+1))
			}
		}
		s.bounds[reel][id] = bounds
	}
}

func (s *winSearch) boundOf(id slots.SymbolID, progress slots.Progress, stopped int) slots.Coins {
	return s.bounds[stopped][id][progress.Length] * slots.Coins(progress.PaidWays)
}

// bound returns the win if every open symbol had the reels to itself.
func (s *winSearch) bound(spin *partialSpin, stopped int) slots.Coins {
	most := spin.won
	for id := range spin.open.All() {
		most += s.boundOf(id, s.progress(id, spin.amounts[id], stopped), stopped)
	}
	return most
}

func (s *winSearch) search(spin partialSpin, reel int) {
	if spin.open == 0 {
		s.best = max(s.best, spin.won)
		return
	}
	branches := s.branches[reel][:0]
	found := s.landings.on(reel, spin.open)
	for i := range found {
		next := spin
		s.stop(&next, reel, &found[i])
		if bound := s.bound(&next, reel+1); bound > s.best {
			branches = append(branches, branch{&found[i], bound})
		}
	}
	s.branches[reel] = branches
	slices.SortFunc(branches, func(a, b branch) int { return cmp.Compare(b.bound, a.bound) })
	for _, branch := range branches {
		if branch.bound <= s.best || s.landings.work > maxSearchWork {
			return
		}
		next := spin
		s.stop(&next, reel, branch.landed)
		s.search(next, reel+1)
	}
}
