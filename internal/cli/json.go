package cli

import (
	"dicetui/internal/slots"
)

// The JSON that more than one command prints. Scripts rely on every field.

type roundJSON struct {
	spinJSON
	BaseWin   slots.Coins `json:"base_win"`
	FreeSpins []spinJSON  `json:"free_spins"`
	Capped    bool        `json:"capped,omitempty"`
}

func newRoundJSON(round slots.Round) roundJSON {
	object := roundJSON{spinJSON: newSpinJSON(round.Paid), BaseWin: round.Paid.Win, FreeSpins: []spinJSON{}, Capped: round.Capped()}
	object.Win = round.Win
	for _, spin := range round.Free {
		object.FreeSpins = append(object.FreeSpins, newSpinJSON(spin))
	}
	return object
}

type spinJSON struct {
	Game            string        `json:"game"`
	Bet             slots.Coins   `json:"bet"`
	Stops           []int         `json:"stops,omitempty"`
	Heights         slots.Counts  `json:"heights,omitempty"` // only if they can differ
	Grid            gridJSON      `json:"grid"`
	Win             slots.Coins   `json:"win"`
	Symbols         []symbolJSON  `json:"symbols"`
	Scatters        []scatterJSON `json:"scatters,omitempty"`
	Multiplier      int           `json:"multiplier,omitempty"` // only of a free spin
	WildMultipliers []int         `json:"wild_multipliers,omitempty"`
	SpinsAwarded    int           `json:"spins_awarded,omitempty"`
	Cascades        []cascadeJSON `json:"cascades,omitempty"` // every grid, if the spin can cascade
}

// gridJSON is by row, with null under a short reel.
type gridJSON [][]*string

type cascadeJSON struct {
	Grid       gridJSON     `json:"grid"`
	Multiplier int          `json:"multiplier"` // the ladder's
	Symbols    []symbolJSON `json:"symbols"`
	Win        slots.Coins  `json:"win"` // from ways
}

type symbolJSON struct {
	Symbol string `json:"symbol"`
	countsJSON
	PaidWays int         `json:"paid_ways,omitempty"` // only where wilds can multiply
	Win      slots.Coins `json:"win"`
}

type countsJSON struct {
	Counts slots.Counts `json:"counts"`
	slots.Extent
	WithWild []*slots.Extent `json:"with_wild,omitempty"` // null where there is no room
}

type scatterJSON struct {
	Symbol  string      `json:"symbol"`
	Showing int         `json:"showing"`
	Win     slots.Coins `json:"win"`
}

func newSpinJSON(spin slots.Spin) spinJSON {
	rules, first := spin.Rules, spin.First()
	shown := newCascadeJSON(first)
	object := spinJSON{
		Game: rules.Name, Bet: rules.Bet, Stops: spin.Stops, Grid: shown.Grid, Win: spin.Win, Symbols: shown.Symbols,
		WildMultipliers: first.WildMultipliers, SpinsAwarded: spin.Awarded,
	}
	if first.Kind == slots.Free {
		object.Multiplier = first.Multiplier
	}
	if !rules.IsRectangle() {
		object.Heights = first.Grid.Heights()
	}
	for _, score := range spin.Last().Scores {
		if symbol := rules.Symbols[score.Symbol]; symbol.Scatter {
			object.Scatters = append(object.Scatters, scatterJSON{symbol.Name, score.Showing(), score.Win})
		}
	}
	if rules.LadderIn(first.Kind) != nil {
		object.Cascades = []cascadeJSON{shown}
		for _, board := range spin.Boards[1:] {
			object.Cascades = append(object.Cascades, newCascadeJSON(board))
		}
	}
	return object
}

func newCascadeJSON(board slots.Board) cascadeJSON {
	object := cascadeJSON{Multiplier: board.LadderMultiplier(), Symbols: []symbolJSON{}}
	for _, names := range board.Names() {
		row := make([]*string, len(names))
		for reel := range names {
			if names[reel] != "" {
				row[reel] = &names[reel]
			}
		}
		object.Grid = append(object.Grid, row)
	}
	for _, score := range board.Scores {
		symbol := board.Rules.Symbols[score.Symbol]
		if symbol.Scatter {
			continue
		}
		scored := symbolJSON{Symbol: symbol.Name, countsJSON: newCountsJSON(score.Counts, board.Grid.Heights()), Win: score.Win}
		if !board.Rules.WildHelps(score.Symbol) {
			scored.WithWild = nil
		}
		if board.WildMultipliers != nil {
			scored.PaidWays = score.PaidWays
		}
		object.Symbols, object.Win = append(object.Symbols, scored), object.Win.Plus(score.Win)
	}
	return object
}

func newCountsJSON(counts, heights slots.Counts) countsJSON {
	object := countsJSON{Counts: counts, Extent: counts.Extent(), WithWild: make([]*slots.Extent, len(counts))}
	for reel, effect := range counts.WithWild(heights) {
		if effect.Effect != slots.NoRoom {
			object.WithWild[reel] = &effect.Extent
		}
	}
	return object
}
