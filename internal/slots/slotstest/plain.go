package slotstest

import (
	"slices"

	"dicetui/internal/slots"
)

// Outcome is a spin as the plain player sees it.
type Outcome struct {
	Grids   []slots.Grid
	Ways    [][]SymbolOutcome // on each grid, by SymbolID, before the ladder
	Symbols []SymbolOutcome   // by SymbolID: ways as on the first grid, and scatters as on the last; the wins are the spin's
	Win     slots.Coins
	Awarded int
	Chance  float64 // set by Outcomes
}

// SymbolOutcome is how one symbol does.
type SymbolOutcome struct {
	Length int // its run, or for a scatter how many show
	Ways   int
	Win    slots.Coins
}

// Play is the plain player. It walks every path across each grid and pays each by
// itself, and shares no code with the real one.
func Play(game *slots.Game, mode slots.Mode, draws slots.Draws) (outcome Outcome) {
	strips, ladder := game.StripsIn(mode.Kind), game.LadderIn(mode.Kind)
	tops := draws.Stops
	grid := make(slots.Grid, game.Reels)
	for reel, strip := range strips {
		for row := range draws.Heights[reel] {
			grid[reel] = append(grid[reel], strip.At(tops[reel]+row))
		}
	}
	outcome.Symbols = make([]SymbolOutcome, len(game.Symbols))
	for {
		outcome.Grids = append(outcome.Grids, grid)
		if len(outcome.Ways) == slots.MaxCascades {
			break
		}
		ways, going := scoreWays(&game.Rules, draws, grid)
		for id, scored := range ways {
			if len(outcome.Ways) == 0 {
				outcome.Symbols[id] = SymbolOutcome{Length: scored.Length, Ways: scored.Ways}
			}
			outcome.Symbols[id].Win += scored.Win * slots.Coins(Rung(ladder, mode.Rung+len(outcome.Ways))*mode.Multiplier)
		}
		if outcome.Ways = append(outcome.Ways, ways); ladder == nil || len(going) == 0 {
			break
		}
		grid = slices.Clone(grid)
		for reel, column := range grid {
			grid[reel] = nil
			for row, cell := range column {
				if going[slots.Cell{Row: row, Reel: reel}] {
					tops[reel]--
					grid[reel] = slices.Insert(grid[reel], 0, strips[reel].At(tops[reel]))
				} else {
					grid[reel] = append(grid[reel], cell)
				}
			}
		}
	}
	for id, symbol := range game.Symbols {
		if symbol.Scatter {
			outcome.Symbols[id] = scoreScatter(&game.Rules, grid, slots.SymbolID(id))
			outcome.Symbols[id].Win *= slots.Coins(mode.Multiplier)
		}
		outcome.Win += outcome.Symbols[id].Win
	}
	feature := game.FreeSpins
	if feature == nil || slices.ContainsFunc(feature.NeedsReels, func(reel int) bool { return !slices.Contains(grid[reel], feature.Scatter) }) {
		return outcome
	}
	awards := map[slots.Kind][]int{slots.Paid: feature.Spins, slots.Free: feature.Retrigger}
	outcome.Awarded = entry(awards[mode.Kind], outcome.Symbols[feature.Scatter].Length)
	return outcome
}

// Rung returns the multiplier of a winning grid, counting from 0. The ladder may be nil.
func Rung(ladder *slots.Ladder, grid int) int {
	switch {
	case ladder == nil:
		return 1
	case grid < len(ladder.Multipliers):
		return ladder.Multipliers[grid]
	}
	return ladder.Multipliers[len(ladder.Multipliers)-1] + (grid+1-len(ladder.Multipliers))*ladder.Step
}

func entry[Entry int | slots.Coins](table []Entry, n int) Entry {
	if n >= len(table) {
		return 0
	}
	return table[n]
}

func scoreScatter(rules *slots.Rules, grid slots.Grid, id slots.SymbolID) (scored SymbolOutcome) {
	for _, cell := range slices.Concat(grid...) {
		if cell == id {
			scored.Length++
		}
	}
	scored.Win = entry(rules.Symbols[id].Pays, scored.Length)
	return scored
}

// scoreWays pays the longest paths from reel 1, and returns the cells of those that pay.
func scoreWays(rules *slots.Rules, draws slots.Draws, grid slots.Grid) (scores []SymbolOutcome, going map[slots.Cell]bool) {
	scores, going = make([]SymbolOutcome, len(rules.Symbols)), map[slots.Cell]bool{}
	for id, symbol := range rules.Symbols {
		longest := &scores[id]
		var walk func(path []slots.Cell, multiplier int)
		walk = func(path []slots.Cell, multiplier int) {
			reel, goesOn := len(path), false
			for row := 0; reel < rules.Reels && row < len(grid[reel]); row++ {
				switch shown := rules.Symbols[grid[reel][row]]; {
				case shown.Wild && !slices.Contains(shown.Except, slots.SymbolID(id)):
					walk(append(path, slots.Cell{Row: row, Reel: reel}), multiplier*max(draws.WildMultipliers[reel], 1))
					goesOn = true
				case int(grid[reel][row]) == id:
					walk(append(path, slots.Cell{Row: row, Reel: reel}), multiplier)
					goesOn = true
				}
			}
			if goesOn || reel == 0 {
				return
			}
			pay := entry(symbol.Pays, reel)
			*longest = SymbolOutcome{reel, longest.Ways + 1, longest.Win + pay*slots.Coins(multiplier)}
			for i := 0; i < reel && pay > 0; i++ {
				going[path[i]] = true
			}
		}
		if !symbol.Scatter {
			walk(make([]slots.Cell, 0, rules.Reels), 1)
		}
	}
	return scores, going
}

// Outcomes plays every stop, height and draw of multipliers in a kind of spin, from the first
// rung and before the feature's multiplier.
func Outcomes(game *slots.Game, kind slots.Kind) (outcomes []Outcome) {
	var draws slots.Draws
	var visit func(reel int, chance float64)
	visit = func(reel int, chance float64) {
		if reel == game.Reels {
			outcome := Play(game, slots.Mode{Kind: kind, Multiplier: 1}, draws)
			outcome.Chance = chance
			outcomes = append(outcomes, outcome)
			return
		}
		stops, heights, choices := len(game.StripsIn(kind)[reel]), game.Heights[reel], game.WildsIn(kind).Choices(reel)
		for stop := range stops {
			for _, height := range heights {
				for _, multiplier := range choices {
					draws.Stops[reel], draws.Heights[reel], draws.WildMultipliers[reel] = stop, height.Rows, multiplier
					visit(reel+1, chance*float64(height.Weight)/float64(stops*len(choices)*heights.TotalWeight()))
				}
			}
		}
	}
	visit(0, 1)
	return outcomes
}

// MeanRetrigger returns how many spins a free spin adds on average.
func MeanRetrigger(game *slots.Game) (spins float64) {
	if game.FreeSpins == nil || game.FreeSpins.Retrigger == nil {
		return 0
	}
	plain, feature := *game, *game.FreeSpins
	plain.FreeSpins, feature.WildMultipliers = &feature, nil // they would only take time
	for _, outcome := range Outcomes(&plain, slots.Free) {
		spins += outcome.Chance * float64(outcome.Awarded)
	}
	return spins
}
