package reelpane

import (
	"fmt"
	"reflect"
	"slices"

	"dicetui/internal/slots"
)

// A what-if is a grid that no spin gave. It enters neither the history nor the tally.

func (r *Model) isWhatIf() bool { return r.study.typed != nil || r.study.changed != nil }

// unchanged returns the board that cells are changed in: the typed one, or the real one.
func (r *Model) unchanged() slots.Board {
	if r.study.typed != nil {
		return *r.study.typed
	}
	return r.shown().board()
}

// whatIf returns the board as the reels show it.
func (r *Model) whatIf() slots.Board {
	board := r.unchanged()
	if r.study.changed == nil {
		return board
	}
	return board.Rules.Score(board.Mode, r.study.changed)
}

func (r *Model) isChanged(cell slots.Cell) bool {
	return r.study.changed != nil && r.study.changed.At(cell) != r.unchanged().Grid.At(cell)
}

// set puts a symbol in a cell, and the cursor on it.
func (r *Model) set(cell slots.Cell, symbol slots.SymbolID) {
	r.study.changed = r.whatIf().Grid.With(symbol, cell)
	r.moveTo(cell)
	if reflect.DeepEqual(r.study.changed, r.unchanged().Grid) {
		r.study.changed = nil
	}
}

func (r *Model) restore(cell slots.Cell) { r.set(cell, r.unchanged().Grid.At(cell)) }

func (r *Model) toggleWild() {
	board, cursor := r.whatIf(), r.study.cursor
	if r.isChanged(cursor) && board.Rules.Symbols[board.Grid.At(cursor)].Wild {
		r.restore(cursor)
		return
	}
	r.tryWildOn(r.reelForWild(board))
}

// reelForWild returns the cursor's reel. If no wild can land there, or none has
// room, it returns instead the last reel on which one would help the subject.
func (r *Model) reelForWild(board slots.Board) int {
	score, scored := board.ScoreOf(r.study.subject)
	if !scored {
		return r.study.cursor.Reel
	}
	effects := board.WildEffects(score)
	isOpen := func(reel int) bool { return board.WildCanLand(reel) && effects[reel].Effect != slots.NoRoom }
	if isOpen(r.study.cursor.Reel) {
		return r.study.cursor.Reel
	}
	for reel, effect := range slices.Backward(effects) {
		if isOpen(reel) && effect.Effect != slots.Nothing {
			return reel
		}
	}
	return r.study.cursor.Reel
}

func (r *Model) tryWildOn(reel int) {
	board := r.whatIf()
	wild, exists := board.Rules.Wild()
	subject, scored := board.ScoreOf(r.study.subject)
	switch {
	case !exists:
		r.notify("This game has no wild.")
		return
	case !scored:
		r.notify("This game has no symbol for a wild to help.")
		return
	case reel >= board.Rules.Reels:
		r.notify(fmt.Sprintf("This game has only %d reels.", board.Rules.Reels))
		return
	}
	trial := board.TryWild(subject, reel, r.study.cursor)
	if !trial.Placed {
		r.notify(fmt.Sprintf("Every cell of reel %d counts for %s already.", reel+1, board.Rules.Symbols[subject.Symbol].Name))
		return
	}
	r.set(trial.Cell, wild)
}
