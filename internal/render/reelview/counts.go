package reelview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// CountTable draws scores so that each count stands under its reel. Names go to
// the left of the first count, and figures to the right of the last.
type CountTable struct {
	Theme       *render.Theme
	Real, Shown slots.Board // these differ in a what-if
	CellWidth   int
	Left, Right int // the margins beside the grid
}

// Width returns that of the grid and its margins.
func (c CountTable) Width() int {
	return c.Left + GridWidth(c.Shown.Rules.Reels, c.CellWidth) + c.Right
}

// start returns the column at which a text is centred under a reel.
func (c CountTable) start(reel int, text string) int {
	return c.Left + GridWidth(reel, c.CellWidth) + (c.CellWidth-render.Width(text))/2
}

// put adds text to a line, at a column if the line is not past it.
func put(line string, column int, text string) string {
	return line + render.Spaces(column-render.Width(line)) + text
}

// Lines draws a heading, and a line for each of some scores of the shown board. Where
// the ways and wins have no room, the counts close up; failing that, the ways go.
func (c CountTable) Lines(scores []slots.Score) []string {
	const waysAndWin = 2
	lines, columns := c.linesWith(c, scores)
	if columns < waysAndWin {
		if closer, columns := c.linesWith(c.closedUp(), scores); columns >= waysAndWin {
			return closer
		}
	}
	return lines
}

// closedUp has the counts a column nearer to each other, and still under their reels.
func (c CountTable) closedUp() CountTable {
	reels := c.Shown.Rules.Reels
	c.CellWidth--
	c.Left += reels / 2
	c.Right += reels - reels/2
	return c
}

// linesWith spaces the counts as another table does, and says how many columns of
// figures fit beside them.
func (c CountTable) linesWith(spacing CountTable, scores []slots.Score) (lines []string, columns int) {
	const gap = 2
	var rows []string
	for _, score := range scores {
		rows = append(rows, spacing.Counts(c.name(score), score))
	}
	figures, columns := c.figures(scores, min(c.Width()-render.Widest(rows)-gap, spacing.Right+gap))
	start := func(figures string) int { return c.Width() - render.Width(figures) }
	lines = []string{c.Theme.Muted.Draw(put(spacing.reelHeadings(start(figures[0])-gap), start(figures[0]), figures[0]))}
	for i, row := range rows {
		lines = append(lines, put(row+" ", start(figures[i+1]), figures[i+1]))
	}
	return lines, columns
}

// SoFar draws the counts of the reels that have stopped, while others turn.
func (c CountTable) SoFar(scores []slots.Score, stopped int) []string {
	lines := []string{c.Theme.Muted.Draw(c.reelHeadings(c.Width()))}
	for _, score := range scores {
		score.Counts = score.Counts[:stopped]
		lines = append(lines, c.Counts(c.name(score), score))
	}
	return lines
}

func (c CountTable) reelHeadings(room int) (line string) {
	for reel, heading := range reelHeadings(c.Shown.Rules) {
		line = put(line, c.start(reel, heading), heading)
	}
	if c.CellWidth > len("reel 1") && render.Width(line) <= room {
		return line
	}
	indent := render.Spaces(c.start(0, "0"))
	return render.FirstToFit(room, indent+"cells on each reel", indent+"cells", "")
}

// name is the symbol as the grid shows it, unless there is room for every name.
func (c CountTable) name(score slots.Score) string {
	t := c.Theme
	rules := c.Shown.Rules
	id := score.Symbol
	room := min(c.start(0, "0")-1, nameWidth)
	if slices.ContainsFunc(rules.Symbols, func(symbol slots.Symbol) bool { return render.Width(symbol.Name) > room }) {
		return SymbolPen(t, rules, id).Draw(shortFace(t, rules, id, room))
	}
	return SymbolName(t, rules, id, room)
}

// Counts adds a score's counts to a line. It joins those of the run with ×, and
// dims the rest.
func (c CountTable) Counts(line string, score slots.Score) string {
	t := c.Theme
	pen := render.Pen{}
	if score.Win > 0 {
		pen = t.Win
	}
	for reel, count := range score.Counts {
		figure := paidAsFigure(t, pen, count, score.Weights[reel])
		if count == 0 || reel >= score.Run && !c.Shown.Rules.Symbols[score.Symbol].Scatter {
			figure = t.Muted.Draw(strconv.Itoa(count))
		}
		if reel > 0 && reel < score.Run {
			line = put(line, c.Left+GridWidth(reel, c.CellWidth)-1, pen.Draw("×"))
		}
		// The count keeps its column for as long as what follows it stays in the cell.
		line = put(line, min(c.start(reel, "0"), c.Left+GridWidth(reel+1, c.CellWidth)-1-render.Width(figure)), figure)
	}
	return line
}

// paidAsFigure draws a number, and in brackets any other that it is paid as.
func paidAsFigure(t *render.Theme, pen render.Pen, number, paidAs int) string {
	if paidAs == number {
		return pen.Draw(text.Grouped(number))
	}
	return pen.Draw(text.Grouped(number)) + t.Wild.Draw("("+text.Grouped(paidAs)+")")
}

// figures returns a heading, and then each score's run, ways and win. The run and
// then the ways give way to room, which only the heading may exceed.
func (c CountTable) figures(scores []slots.Score, room int) (lines []string, columns int) {
	rows := [][]string{{"run", "ways", "win"}}
	for _, score := range scores {
		rows = append(rows, c.figuresOf(score))
	}
	for first := range rows[0] {
		table := render.Table{Align: ">", Gap: 2}
		for _, row := range rows {
			table.Add(row[first:]...)
		}
		lines = table.Lines()
		for i, line := range lines {
			lines[i] = strings.TrimLeft(line, " ")
		}
		if render.Widest(lines[1:]) <= room {
			return lines, len(rows[0]) - first
		}
	}
	for i, score := range scores {
		if render.Width(lines[i+1]) > room+1 && score.Win >= 1000*slots.Coin { // cut short, it would pass for another number
			amount, prefix := humanize.ComputeSI(score.Win.Float())
			lines[i+1] = c.Theme.Win.Draw(fmt.Sprintf("~%.0f%s", amount, prefix))
		}
	}
	return lines, 1
}

// figuresOf returns the run, the ways and the win, in the colour of a what-if where
// that has changed them.
func (c CountTable) figuresOf(score slots.Score) []string {
	const roomForWords = 7
	t := c.Theme
	symbol := &c.Shown.Rules.Symbols[score.Symbol]
	was, _ := c.Real.ScoreOf(score.Symbol)
	pen := func(changed bool) render.Pen {
		if changed {
			return t.Wild
		}
		return scorePen(t, score)
	}
	win := pen(was.Win != score.Win).Draw(score.Win.String())
	switch {
	case score.Win > 0:
	case isTooShort(symbol, score) && c.Right >= roomForWords:
		win = t.Muted.Draw("short")
	default:
		win = t.Muted.Draw(render.Blank)
	}
	if symbol.Scatter {
		return []string{"", "", win}
	}
	run := pen(was.Run != score.Run).Draw(strconv.Itoa(score.Run))
	return []string{run, paidAsFigure(t, pen(was.Ways != score.Ways), score.Ways, score.PaidWays), win}
}

// Hints says under each reel what one more wild there would do for a score. A hint
// may take the column of a wall too, unless two would then touch.
func (c CountTable) Hints(score slots.Score) string {
	if line, touch := c.hintsIn(score, c.CellWidth+1); !touch {
		return line
	}
	line, _ := c.hintsIn(score, c.CellWidth)
	return line
}

func (c CountTable) hintsIn(score slots.Score, width int) (line string, touch bool) {
	for reel, hint := range wildHints(c.Theme, c.Shown, score, width) {
		touch = touch || render.Width(line) >= c.start(reel, hint)
		line = put(line, c.start(reel, hint), hint)
	}
	return line, touch
}

// Omitted sums up on one line some scores that have no room in the table. If none of
// them has started, it names every symbol that has not, in the table or out of it.
func (c CountTable) Omitted(scores []slots.Score, howToSee string) string {
	t := c.Theme
	rules := c.Shown.Rules
	more := text.Count(len(scores), "more symbol")
	wordings := []string{more + " · " + howToSee, more}
	var names, faces []string
	for _, score := range c.Shown.Scores {
		if symbol := &rules.Symbols[score.Symbol]; !symbol.Scatter && score.Run == 0 {
			names = append(names, symbol.Name)
			faces = append(faces, faceOf(t, symbol))
		}
	}
	if len(names) > 0 && !slices.ContainsFunc(scores, func(score slots.Score) bool { return HasStarted(rules, score) }) {
		const gate = "not on reel 1: "
		wordings = slices.Insert(wordings, 0, gate+strings.Join(names, ", "), gate+strings.Join(faces, " "), gate+text.Count(len(names), "symbol"))
	}
	return t.Muted.Draw(render.FirstToFit(c.Width(), wordings...))
}

// HasStarted reports whether a symbol is on reel 1, or is a scatter that shows.
func HasStarted(rules *slots.Rules, score slots.Score) bool {
	return score.Run > 0 || rules.Symbols[score.Symbol].Scatter && score.Showing() > 0
}
