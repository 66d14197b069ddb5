package reelpane

import (
	"cmp"
	"slices"

	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/ui/pane"
)

// study is what is being asked of the grid in view.
type study struct {
	begun   bool           // by a key or a click, which sends any announcement away
	subject slots.SymbolID // the symbol that is explained
	cursor  slots.Cell
	typed   *slots.Board // a grid from the prompt, which stands in for the real one
	changed slots.Grid   // either of those with other symbols in some cells; or nil
	editing bool         // the palette is open
	way     int          // the winning way that is traced, from 1; or 0
	others  pane.List    // the window on the symbols under the subject
}

// restudy starts afresh on the grid in view, with the symbol that matters most.
func (r *Model) restudy() {
	r.study = study{}
	board := r.shown().board()
	if scores := ranked(board); len(scores) > 0 {
		r.startOn(board, scores[0].Symbol)
	}
}

// tryGrid shows a grid in place of the spin in view.
func (r *Model) tryGrid(board slots.Board, subject slots.SymbolID) {
	r.recall(nil)
	r.pause()
	r.study = study{begun: true, typed: &board}
	r.startOn(board, subject)
}

// startOn explains a symbol. The cursor goes to one of its cells, and if it can, to
// one on a reel where a wild would add to its ways.
func (r *Model) startOn(board slots.Board, subject slots.SymbolID) {
	score, scored := board.ScoreOf(subject)
	if !scored {
		return
	}
	r.study.subject = score.Symbol
	effects := board.WildEffects(score)
	cells := slices.DeleteFunc(slices.Collect(board.Grid.Cells()), func(cell slots.Cell) bool { return board.Grid.At(cell) != r.study.subject })
	best := slices.IndexFunc(cells, func(cell slots.Cell) bool {
		return effects[cell.Reel].Effect == slots.Multiplies && board.WildCanLand(cell.Reel)
	})
	if len(cells) > 0 {
		r.study.cursor = cells[max(best, 0)]
	}
}

// ranked returns the scores in the order in which they matter: what won, what
// came nearest, and then the rest.
func ranked(board slots.Board) []slots.Score {
	nearness := func(score slots.Score) int {
		if board.Rules.Symbols[score.Symbol].Scatter {
			return score.Showing()
		}
		return score.Run
	}
	return slices.SortedStableFunc(slices.Values(board.Scores), func(a, b slots.Score) int {
		return cmp.Or(cmp.Compare(b.Win, a.Win), nearness(b)-nearness(a), b.Ways-a.Ways)
	})
}

// moveBy goes to the next cell of the reel, or to the nearest of the next reel.
func (r *Model) moveBy(rows, reels int) {
	drawn := r.layout().reels(r.whatIf())
	cell := slots.Cell{Row: r.study.cursor.Row + rows, Reel: r.study.cursor.Reel + reels}
	if reels != 0 && drawn.Grid.Has(slots.Cell{Reel: cell.Reel}) {
		cell = drawn.CellAt(cell.Reel, drawn.LineOf(r.study.cursor)+drawn.Style.Height/2)
		cell.Row = min(max(cell.Row, 0), len(drawn.Grid[cell.Reel])-1)
	}
	if !drawn.Grid.Has(cell) {
		r.notify("That is the edge of the grid.")
		cell = r.study.cursor
	}
	r.moveTo(cell)
}

// stepGrid shows the next grid of a spin with cascades, or the one before, in a ring.
func (r *Model) stepGrid(step int) {
	p := r.shown()
	grids := len(p.spin().Boards)
	switch {
	case r.study.typed != nil:
		r.notify("A typed grid has no strips above it, so it does not cascade.")
	case grids == 1:
		r.notify("This spin has no cascades, so it has only this grid.")
	default:
		if r.isAnnouncing() { // which stands in the ring for the last
			p.grid = grids - 1
		}
		p.grid = (p.grid + step + grids) % grids
		r.restudy()
		r.study.begun = true
	}
}

// moveTo explains the symbol in a cell. While wilds are tried, the one that they
// are for stays.
func (r *Model) moveTo(cell slots.Cell) {
	board := r.whatIf()
	r.study.begun = true
	r.study.way = 0
	r.study.cursor = cell
	if score, scored := board.ScoreOf(board.Grid.At(cell)); scored && (r.study.changed == nil || r.study.editing) {
		r.study.subject = score.Symbol
	}
}

// stepWay traces the next winning way, or the one before. Between the last and
// the first, it shows them all.
func (r *Model) stepWay(step int) {
	if r.isAnnouncing() && r.shown().grid > 0 { // the last grid of a cascade has none
		r.stepGrid(1)
	}
	board := r.whatIf()
	ways := board.WinningWays()
	if ways == 0 {
		r.notify("No way wins on this grid, so there is none to trace.")
		return
	}
	r.study.begun = true
	r.study.way = (r.study.way + step + ways + 1) % (ways + 1)
	if r.study.way > 0 {
		r.study.subject = board.WinningWay(r.study.way - 1).Symbol
	}
}

// others returns the scores of all but the subject, those that matter first.
func (r *Model) others(board slots.Board) []slots.Score {
	return slices.DeleteFunc(ranked(board), func(score slots.Score) bool { return score.Symbol == r.study.subject })
}

func (r *Model) turnPage(pages int) {
	if !r.scroll(pages * max(r.tableRoom()-1, 1)) {
		r.notify("There are no more symbols that way.")
	}
}

// scroll moves the table, and reports whether that changed the view.
func (r *Model) scroll(rows int) bool {
	announced := r.isAnnouncing()
	r.study.begun = true
	r.study.others.Resize(len(r.others(r.whatIf())), r.tableRoom())
	return r.study.others.Scroll(rows) || announced
}

// marks returns why each cell stands out.
func (r *Model) marks(board slots.Board, path []int, explaining bool) func(slots.Cell) reelview.Mark {
	if path != nil {
		return func(cell slots.Cell) reelview.Mark {
			if cell.Reel < len(path) && path[cell.Reel] == cell.Row {
				return reelview.Winning | reelview.Tried.If(r.isChanged(cell))
			}
			return reelview.Faded
		}
	}
	hasWin := board.Win > 0 || board.Awarded > 0
	return func(cell slots.Cell) reelview.Mark {
		mark := reelview.Winning.If(board.Wins(cell)) | reelview.Tried.If(r.isChanged(cell))
		if explaining {
			mark |= reelview.Explained.If(board.Rules.CountsFor(board.Grid.At(cell), r.study.subject))
			mark |= reelview.Cursor.If(cell == r.study.cursor)
		}
		return cmp.Or(mark, reelview.Faded.If(hasWin && !r.study.editing))
	}
}
