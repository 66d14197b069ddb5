package reelpane

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// Under the grid stands the table of counts, and under that the subject is explained.

func (r *Model) underGrid(l layout, board slots.Board) []string {
	explanation := r.explanation(l, board)
	return append(r.table(l, board, l.below-len(explanation)), explanation...)
}

func (r *Model) countTable(l layout, board slots.Board) reelview.CountTable {
	return reelview.CountTable{Theme: r.Theme, Real: r.unchanged(), Shown: board, CellWidth: l.cellWidth, Left: l.left, Right: l.right}
}

// leadingLines are the table's heading and the subject, which do not scroll.
const leadingLines = 2

// table has the subject, and then as many other symbols as fit in height.
func (r *Model) table(l layout, board slots.Board, height int) []string {
	subject, scored := board.ScoreOf(r.study.subject)
	if !scored {
		return nil
	}
	counts := r.countTable(l, board)
	others := r.others(board)
	room := height - leadingLines
	window := r.study.others
	window.Resize(len(others), room)
	others = others[window.Top():]
	var foot []string
	switch {
	case len(others) < room:
		foot = []string{""}
	case len(others) > room && room > 0:
		listed := room - 1
		if listed > 0 && window.Top() == 0 && !reelview.HasStarted(board.Rules, others[listed-1]) {
			listed-- // the foot names it, so its row is better left as a gap
		}
		foot = render.PadRows(l.centered(counts.Omitted(others[listed:], pane.PageDownKey.Help().Key)), room-listed)
		others = others[:listed]
	}
	lines := counts.Lines(append([]slots.Score{subject}, others[:min(len(others), max(room, 0))]...))
	return append(lines, foot...)[min(max(-room, 0), leadingLines):]
}

// tableRoom returns how many lines there are for the symbols under the subject.
func (r *Model) tableRoom() int {
	l := r.layout()
	return max(l.below-len(r.explanation(l, r.whatIf()))-leadingLines, 1)
}

// explanation spells out the subject's win, and what one more wild would do for it.
// The palette comes last, while it is open.
func (r *Model) explanation(l layout, board slots.Board) (lines []string) {
	subject, scored := board.ScoreOf(r.study.subject)
	if scored {
		lines = l.centered(reelview.Sum(r.Theme, board, subject, l.width()))
	}
	switch {
	case r.study.editing:
		return append(lines, r.paletteLines(l, board)...)
	case !scored:
		return nil
	case !r.room.Focused && r.shown().hasNext():
		return append(lines, l.centered(append(r.sums(board, r.others(board), l.width()), r.howToGoOn(l.width()))...)...)
	case !r.room.Focused:
		return append(lines, l.centered(r.sums(board, r.others(board), l.width())...)...)
	}
	var hints []string
	if board.Rules.WildHelps(subject.Symbol) && l.below > explanationLines {
		caption := "one more wild, for " + board.Rules.Symbols[subject.Symbol].Name
		hints = []string{r.rule(l, caption), r.countTable(l, board).Hints(subject)}
	}
	if remark := r.remark(board, subject, l.width()); remark != "" {
		return slices.Concat(lines, l.centered(remark), hints)
	}
	return slices.Concat(lines, hints, l.centered(r.suggestion(board, subject, l.width(), hints != nil)))
}

func (r *Model) rule(l layout, caption string) string {
	return render.Spaces(l.left) + reelview.Rule(r.Theme, caption, l.gridWidth())
}

// remark tells of the traced way, or of the cell under the cursor if it is special.
func (r *Model) remark(board slots.Board, subject slots.Score, width int) string {
	t := r.Theme
	cursor := r.study.cursor
	wild, hasWild := board.Rules.Wild()
	isOnWild := hasWild && board.Grid.At(cursor) == wild
	switch {
	case r.study.way > 0:
		way := fmt.Sprintf("way %s of %s", text.Grouped(r.study.way), text.Grouped(board.WinningWays()))
		return t.Heading.Draw(way) + ": " + reelview.WaySum(t, board, board.WinningWay(r.study.way-1))
	case isOnWild && !board.WildCanLand(cursor.Reel):
		return t.Warning.Draw(fmt.Sprintf("but the strip of reel %d has no wild", cursor.Reel+1))
	case r.isChanged(cursor):
		return reelview.Changes(t, r.unchanged(), board, subject.Symbol, width)
	case isOnWild && board.MultiplierAt(cursor) > 1:
		return fmt.Sprintf("this wild pays as %d cells would", board.MultiplierAt(cursor))
	case board.Rules.Symbols[subject.Symbol].Scatter:
		return "a scatter counts on any reel"
	case !hasWild:
		return "this game has no wild"
	case isOnWild || !board.Rules.WildHelps(subject.Symbol):
		return "the wild " + reelview.StandsIn(board.Rules, wild)
	}
	return ""
}

// suggestion offers the wild that would bridge the subject's gap, or else the one
// that wildKey would try, after its key. Under the hints it may be brief.
func (r *Model) suggestion(board slots.Board, subject slots.Score, width int, mayBeBrief bool) string {
	t := r.Theme
	reel, key := r.reelForWild(board), wildKey.Help().Key
	if gap := subject.Run; gap != reel && gap < board.Rules.Reels && board.WildCanLand(gap) {
		reel, key = gap, strconv.Itoa(gap+1)
	}
	trial := board.TryWild(subject, reel, r.study.cursor)
	switch {
	case !board.WildCanLand(reel):
		return fmt.Sprintf("the strip of reel %d has no wild", reel+1)
	case !trial.Placed:
		return fmt.Sprintf("all of reel %d counts already", reel+1)
	}
	prompt, outcome := "press "+t.Strong.Draw(key)+": ", reelview.WildOutcome(t, trial)
	full := prompt + reelview.WildCause(t, trial) + ", and " + outcome
	if !mayBeBrief {
		return full
	}
	brief := fmt.Sprintf("%son reel %d, %s", prompt, reel+1, outcome)
	return render.FirstToFit(width, full, brief, prompt+outcome, strings.Replace(brief, "; ", ";\n", 1))
}
