package present

import (
	"math"
	"slices"
	"sort"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/parser"
)

// Chart is a distribution drawn as columns.
type Chart struct {
	Odds   odds.Odds
	Check  parser.Compare // the totals that meet it stand out
	Rolled *float64       // a total to point at
}

// Chart draws a chart and its axis in width by height cells.
func (t *Theme) Chart(chart Chart, width, height int) []string {
	if width < 1 || height < 2 {
		return nil
	}
	a := newAxis(chart.Odds, width)
	count := min(a.points, float64(width))
	bins := a.bins(func(bin int) float64 { return math.Floor(float64(bin) * a.points / count) })
	const widestColumn = 8
	columnWidth := min(width/len(bins), widestColumn)
	margin := (width - columnWidth*len(bins)) / 2
	heights := columnHeights(bins, height-1)
	var lines []string
	for row := height - 2; row >= 0; row-- {
		lines = append(lines, Spaces(margin)+t.chartRow(chart, bins, heights, row, columnWidth))
	}
	return append(lines, t.chartAxis(chart, bins, a.step, columnWidth, width))
}

// columnHeights returns the height of each bin in eighths of a row.
func columnHeights(bins []Bin, rows int) []int {
	lowest, tallest := math.Inf(1), 0.0
	for _, bin := range bins {
		lowest, tallest = min(lowest, bin.P/bin.points), max(tallest, bin.P/bin.points)
	}
	const headroom, nearlyFlat = 3, 0.99
	full := float64(rows*8 - headroom)
	if lowest > nearlyFlat*tallest {
		full /= 2 // a flat chart at full height is only a slab
	}
	heights := make([]int, len(bins))
	for i, bin := range bins {
		if bin.P > 0 {
			heights[i] = max(int(math.Round(engine.Denoise(bin.P/bin.points/tallest*full))), 1)
		}
	}
	return heights
}

var blocks = []string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}

func (t *Theme) chartRow(chart Chart, bins []Bin, heights []int, row, columnWidth int) string {
	var line, stretch strings.Builder // a stretch of columns shares a pen
	gap := min(columnWidth/3, 1)
	for i, bin := range bins {
		stretch.WriteString(strings.Repeat(blocks[min(max(heights[i]-row*8, 0), 8)], columnWidth-gap) + Spaces(gap))
		if pen := t.columnPen(chart, bin); i == len(bins)-1 || t.columnPen(chart, bins[i+1]) != pen {
			line.WriteString(pen.Draw(stretch.String()))
			stretch.Reset()
		}
	}
	return line.String()
}

func (t *Theme) columnPen(chart Chart, bin Bin) *Pen {
	if chart.Rolled != nil && bin.From <= *chart.Rolled && *chart.Rolled <= bin.To {
		return &t.Win
	}
	return t.BinPen(chart.Check, bin)
}

// BinPen returns the pen for a bin's bar, which stands out if it meets a check.
func (t *Theme) BinPen(check parser.Compare, bin Bin) *Pen {
	switch {
	case !check.IsSet():
		return &t.Bar
	case check.Matches(bin.From) || check.Matches(bin.To):
		return &t.Good
	}
	return &t.Muted
}

// chartAxis labels as many columns as there is room for.
func (t *Theme) chartAxis(chart Chart, bins []Bin, step float64, columnWidth, width int) string {
	labels, margin := newLabelRow(width), (width-columnWidth*len(bins))/2
	centre := func(bin int) int { return margin + bin*columnWidth + (columnWidth-1-min(columnWidth/3, 1))/2 }
	last := len(bins) - 1
	if chart.Rolled != nil {
		bin := sort.Search(last, func(i int) bool { return bins[i].To >= *chart.Rolled })
		labels.place(centre(bin), "▲", t.Win)
	}
	labels.place(centre(0), Decimal(bins[0].From), t.Muted)
	labels.place(centre(last), Decimal(bins[last].To), t.Muted)
	longest := max(len(Decimal(bins[0].From)), len(Decimal(bins[last].To)))
	if longest+1 > columnWidth {
		longest += 3 // labels that skip columns need more air
	}
	every := roundUp(float64(longest+1)/float64(columnWidth)*bins[0].points) * step
	for i, bin := range bins {
		if round := math.Ceil(bin.From/every-1e-9) * every; round <= bin.To+1e-9 || every == step {
			labels.place(centre(i), Decimal(min(round, bin.To)), t.Muted)
		}
	}
	return labels.String()
}

// labelRow is a line of labels that never touch.
type labelRow struct {
	cells []string // a label is in its first cell, and leaves the rest empty
}

func newLabelRow(width int) labelRow { return labelRow{strings.Split(Spaces(width), "")} }

func (r labelRow) place(centre int, label string, pen Pen) {
	width := Width(label)
	start := max(min(centre-(width-1)/2, len(r.cells)-width), 0)
	around := r.cells[max(start-1, 0):min(start+width+1, len(r.cells))]
	if width <= len(r.cells) && !slices.ContainsFunc(around, func(cell string) bool { return cell != " " }) {
		clear(r.cells[start : start+width])
		r.cells[start] = pen.Draw(label)
	}
}

func (r labelRow) String() string { return strings.Join(r.cells, "") }
