package gamefile

import (
	"math"
	"slices"

	"dicetui/internal/random"
	"dicetui/internal/slots"
)

// cascadesTable is a ladder as it is written.
type cascadesTable struct {
	Multipliers, Step, Carry union
}

const cascadesKey = "cascades"

// readLadder returns nil for a table that is absent.
func (r *gameReader) readLadder(path keyPath, table *cascadesTable) *slots.Ladder {
	if table == nil {
		return nil
	}
	carry, isBool := table.Carry.(bool)
	if table.Carry != nil && !isBool {
		r.fail(path.key("carry"), "carry must be true or false")
	}
	ladder := &slots.Ladder{Multipliers: []int{1}, Carry: carry}
	if table.Multipliers != nil {
		if _, isList := table.Multipliers.([]union); !isList {
			r.fail(path.key("multipliers"), "multipliers must be a list, such as [1, 2, 3, 5]")
		}
		ladder.Multipliers = r.readChoices(path.key("multipliers"), table.Multipliers)
	}
	if table.Step != nil {
		ladder.Step = r.readWhole(path.key("step"), table.Step, "the step", 0, slots.MaxMultiplier)
	}
	return ladder
}

// checkCascadingRetriggers refuses a feature that cascades may keep going for ever. The exact
// mean award is too slow for loading a game, so it plays spins until it is sure enough.
func (r *gameReader) checkCascadingRetriggers() {
	const fewestSpins, mostGrids, margins = 200, 300_000, 2 // each margin is at 95% confidence
	largest := float64(slices.Max(append([]int{0}, r.game.FreeSpins.Retrigger...)))
	stream := random.Seed(0).Reels()
	sum, squares := 0.0, largest*largest // as if one more spin had given that
	for spins, grids := int64(1), 0; largest > 0; spins++ {
		spin := r.game.Spin(stream, slots.Mode{Kind: slots.Free, Multiplier: 1})
		grids += len(spin.Boards)
		awarded := float64(spin.Awarded)
		sum, squares = sum+awarded, squares+awarded*awarded
		mean := sum / float64(spins)
		margin := margins * random.Margin(math.Sqrt(squares/float64(spins)-mean*mean), spins)
		switch {
		case spins < fewestSpins:
		case mean+margin < 1:
			return
		case mean-margin > 1 || grids > mostGrids:
			r.fail(featureTable.key("retrigger"),
				"with its cascades, a free spin adds about %.2f spins on average, so the feature might not end; it must add clearly fewer than 1", mean)
		}
	}
}
