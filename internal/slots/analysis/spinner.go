package analysis

import (
	"math"
	"math/rand/v2"

	"dicetui/internal/slots"
)

// spinner is a quick way to play one kind of spin, for a grid that does not cascade. It
// follows only the symbols that can win, which it finds with a few operations on sets.
type spinner struct {
	*model
	stops          [][slots.MaxRows + 1][]column // by reel, height and stop
	cascades       bool
	fewestScatters int // that pay or award anything
}

func newSpinner(game *slots.Game, kind slots.Kind) *spinner {
	s := &spinner{model: newModel(game, kind), cascades: game.LadderIn(kind) != nil, fewestScatters: math.MaxInt}
	s.stops = make([][slots.MaxRows + 1][]column, game.Reels)
	for reel := range game.Reels {
		for window := range s.starts(reel) {
			columns := &s.stops[reel][len(window.Column)]
			*columns = append(*columns, s.columnOf(reel, window.Column))
		}
	}
	for id := range s.scatters.All() {
		for _, showing := range s.Symbols[id].PaidLengths() {
			s.fewestScatters = min(s.fewestScatters, showing)
		}
	}
	if game.FreeSpins != nil {
		if fewest := game.FreeSpins.Awards(kind).Fewest(); fewest > 0 {
			s.fewestScatters = min(s.fewestScatters, fewest)
		}
	}
	return s
}

// reels is for one goroutine to spin again and again.
type reels struct {
	slots.Drawer
	columns [slots.MaxReels]*column
	memory  slots.Memory
}

func (s *spinner) newReels() *reels { return &reels{Drawer: *s.Drawer(s.kind)} }

// spin gives the outcome of a spin as the game's own play would, but
// with no scatters if there are too few to matter.
func (s *spinner) spin(stream *rand.Rand, mode *slots.Mode, r *reels) (outcome slots.Outcome) {
	r.Draw(stream)
	running := s.paying
	anyScatters := 0
	var winning slots.SymbolSet
	paysAt := &s.paysAt
	for reel := range s.stops {
		stopped := &s.stops[reel][r.Heights[reel]][r.Stops[reel]]
		r.columns[reel] = stopped
		winning |= running &^ stopped.showing & paysAt[reel]
		running &= stopped.showing
		anyScatters += int(stopped.scatters)
	}
	if winning |= running & paysAt[len(s.stops)]; s.cascades && winning != 0 {
		return s.SpinIn(*mode, &r.Draws, &r.memory).Outcome
	}
	if anyScatters >= s.fewestScatters {
		winning |= s.scatters
		if s.FreeSpins != nil {
			outcome.Scatters = s.countScatters(r)
			outcome.Awarded = s.FreeSpins.Awards(s.kind).At(outcome.Scatters)
		}
	}
	for id := range winning.All() {
		outcome.Win += s.Symbols[id].Payout(s.follow(id, r)) * slots.Coins(mode.Multiplier)
	}
	return outcome
}

func (s *spinner) follow(id slots.SymbolID, r *reels) slots.Progress {
	symbol := &s.Symbols[id]
	progress := slots.NoProgress()
	for reel, stopped := range r.columns[:s.Reels] {
		progress = symbol.Advance(progress, reel, s.weight(id, int(stopped.counts[id]), int(stopped.wilds), r.WildMultipliers[reel]))
	}
	return progress
}

func (s *spinner) countScatters(r *reels) int {
	for _, reel := range s.FreeSpins.NeedsReels {
		if !r.columns[reel].showing.Has(s.FreeSpins.Scatter) {
			return 0
		}
	}
	return s.follow(s.FreeSpins.Scatter, r).Length
}
