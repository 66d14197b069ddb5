package diceview

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
)

// Chart is a distribution drawn as columns.
type Chart struct {
	Odds    odds.Odds
	Name    string   // shown in a comparison
	AtLeast bool     // each column is the chance of its total or better
	Rolled  *float64 // a total to point at
}

// drawChart draws a chart, its scale and its axis in at most width by height
// cells. A flat one takes two lines.
func drawChart(t *render.Theme, chart Chart, width, height int) []string {
	if width < 1 || height < 2 {
		return nil
	}
	p := newPlot(t, []Chart{chart}, width)
	return append(p.columns(0, p.rowsOf(height-1)), p.axis())
}

// drawComparison draws charts one above the other on one scale, each with its
// name and mean, in at most width by height cells. It counts those that it has
// no room for.
func drawComparison(t *render.Theme, charts []Chart, width, height int) (lines []string) {
	const rowsForATitle = 3
	if width < 1 || height < 1 || len(charts) == 0 {
		return nil
	}
	rowsEach := (height - 1) / len(charts)
	if rowsEach < rowsForATitle {
		return drawCompactComparison(t, charts, width, height)
	}
	p := newPlot(t, charts, width)
	for i, chart := range charts {
		mean := " · mean " + t.Strong.Draw(Mean(chart.Odds))
		if chart.Odds.Check != nil {
			mean += " · " + t.Good.Draw(Chance(chart.Odds, chart.Odds.Check.Success, 1))
		}
		title := t.Accent.Draw(render.Cut(chart.Name, width-render.Width(mean))) + mean
		lines = append(lines, render.Cut(title, width))
		lines = append(lines, p.columns(i, p.rowsOf(rowsEach-1))...)
	}
	return append(lines, p.axis())
}

// drawCompactComparison puts each name and mean beside its columns.
func drawCompactComparison(t *render.Theme, charts []Chart, width, height int) (lines []string) {
	shown := charts[:min(len(charts), max(height-1, 1))]
	titles := render.Table{Align: "<>", Gap: 1}
	for _, chart := range shown {
		titles.Add(t.Accent.Draw(render.Cut(chart.Name, width/3)), t.Strong.Draw(Mean(chart.Odds)))
	}
	footer := "mean"
	if len(shown) < len(charts) {
		footer = "+" + strconv.Itoa(len(charts)-len(shown))
	}
	titles.Add("", t.Muted.Draw(footer))
	left := titles.Lines()
	room := width - render.Widest(left) - 1
	if room < 1 {
		return nil
	}
	p := newPlot(t, shown, room)
	rows := p.rowsOf(max((height-1)/len(shown), 1))
	var beside []string
	for i := range shown {
		beside = append(beside, make([]string, rows-1)...)
		beside = append(beside, left[i])
		lines = append(lines, p.columns(i, rows)...)
	}
	lines = render.Beside(append(beside, left[len(shown)]), append(lines, p.axis()), 1)
	return lines[:min(len(lines), height)]
}

// plot is charts laid out for a width, on one scale.
type plot struct {
	theme   *render.Theme
	charts  []Chart
	bins    []Bin       // one for each column
	chances [][]float64 // of each column, for each chart
	tallest float64
	flat    bool
	step    float64 // between totals
	more    bool    // there are totals past the last column

	width, scale, margin int // of the whole, of the scale, and of the space after that
	column, bar          int // the width of each column, and of the bar in it
}

func newPlot(t *render.Theme, charts []Chart, width int) *plot {
	const widthForAScale = 20
	p := &plot{theme: t, charts: charts, width: width}
	if width >= widthForAScale {
		p.scale = len("100% ")
	}
	p.measure(width - p.scale)
	p.spread(width - p.scale)
	return p
}

// measure finds the chance of each of at most room columns.
func (p *plot) measure(room int) {
	var all []odds.Odds
	for _, chart := range p.charts {
		all = append(all, chart.Odds)
	}
	blend := odds.Blend(all)
	a := newAxis(blend, room)
	p.step = a.step
	p.bins = a.bins(math.Ceil(a.points/float64(room)), 0)
	p.more = p.bins[len(p.bins)-1].To < blend.Highest()
	p.flat = !slices.ContainsFunc(p.charts, func(chart Chart) bool { return chart.AtLeast || !isFlat(chart.Odds) })
	for _, chart := range p.charts {
		chances := binChances(chart.Odds, p.bins)
		for i := 0; chart.AtLeast && i < len(chances); i++ {
			chances[i] = OrBetter(chart.Odds, p.bins[i])
		}
		p.chances = append(p.chances, chances)
		p.tallest = max(p.tallest, slices.Max(chances))
	}
	if p.flat && len(p.charts) == 1 {
		p.tallest = p.charts[0].Odds.Totals[0].P // of each total, however many share a column
		for i, chance := range p.chances[0] {
			p.chances[0][i] = min(chance, p.tallest)
		}
	}
}

func isFlat(o odds.Odds) bool {
	const nearly = 0.99
	least, most := math.Inf(1), 0.0
	for _, total := range o.Totals {
		least, most = min(least, total.P), max(most, total.P)
	}
	return o.Exact() && least > nearly*most
}

// spread sets the widths of the columns, so that they fill the room.
func (p *plot) spread(room int) {
	const widestColumn, widthForAGap = 8, 3
	p.column = min(room/len(p.bins), widestColumn)
	if p.column == 1 { // some bins get a second column
		p.bins = stretch(p.bins, room)
		for i, chances := range p.chances {
			p.chances[i] = stretch(chances, room)
		}
	}
	p.margin = (room - p.column*len(p.bins)) / 2
	p.bar = p.column
	if p.column >= widthForAGap {
		p.bar--
	}
}

func stretch[Item any](items []Item, length int) []Item {
	stretched := make([]Item, length)
	for i := range stretched {
		stretched[i] = items[i*len(items)/length]
	}
	return stretched
}

// rowsOf returns how many of the rows on offer a chart should take. Flat ones
// would be only slabs.
func (p *plot) rowsOf(offered int) int {
	if p.flat {
		return 1
	}
	return offered
}

var blocks = []string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}

// columns draws one of the charts, with its scale.
func (p *plot) columns(chart, rows int) (lines []string) {
	const headroom = 2 // parts the columns from the line above
	full := float64(rows*8 - headroom)
	if p.flat {
		full = 4
	}
	eighths := func(chance float64) int {
		if chance == 0 {
			return 0
		}
		return max(int(math.Round(arithmetic.Denoise(chance/p.tallest*full))), 1)
	}
	ticks := make([]string, rows)
	for tick, step := 1.0, p.tickStep(rows); tick*step < p.tallest; tick++ {
		if row := (eighths(tick*step) - 1) / 8; row < rows-2 {
			ticks[row] = shortPercent(tick * step)
		}
	}
	ticks[rows-1] = shortPercent(p.tallest)
	for row := rows - 1; row >= 0; row-- {
		var line, run strings.Builder // a run of columns shares a pen
		if len(ticks[row]) >= p.scale {
			ticks[row] = ""
		}
		line.WriteString(render.Spaces(p.margin+p.scale-len(ticks[row])-1) + p.theme.Muted.Draw(ticks[row]))
		if p.scale > 0 || p.margin > 0 {
			line.WriteByte(' ')
		}
		for i, chance := range p.chances[chart] {
			block := blocks[min(max(eighths(chance)-row*8, 0), 8)]
			run.WriteString(strings.Repeat(block, p.bar) + render.Spaces(p.column-p.bar))
			if pen := p.pen(chart, i); i == len(p.bins)-1 || p.pen(chart, i+1) != pen {
				line.WriteString(pen.Draw(run.String()))
				run.Reset()
			}
		}
		lines = append(lines, line.String())
	}
	return lines
}

// tickStep returns a round chance that takes up at least two rows.
func (p *plot) tickStep(rows int) float64 {
	const finest = 1e-4
	return roundUp(p.tallest*2/float64(rows)/finest) * finest
}

// shortPercent formats a chance for a scale.
func shortPercent(chance float64) string {
	percent := chance * 100
	switch {
	case percent < 0.005:
		return "~0%"
	case percent >= 9.95:
		percent = math.Round(arithmetic.Denoise(percent))
	case percent >= 0.95:
		percent = math.Round(arithmetic.Denoise(percent*10)) / 10
	}
	if short := render.Decimal(percent); len(short) < len("0.05") {
		return short + "%"
	}
	return render.Decimal(percent)[1:] + "%"
}

func (p *plot) pen(chart, column int) *render.Pen {
	c, bin := &p.charts[chart], p.bins[column]
	if c.Rolled != nil && bin.From <= *c.Rolled && *c.Rolled <= bin.To {
		return &p.theme.Wild
	}
	return binPen(p.theme, c.Odds.Point(), bin)
}

// binPen returns the pen for a bin's bar, which stands out if it passes a check.
func binPen(t *render.Theme, check syntax.Compare, bin Bin) *render.Pen {
	if check.Matches(bin.From) || check.Matches(bin.To) {
		return &t.Good
	}
	return &t.Bar
}

// axis marks the rolls, the two ends, and as many round totals as fit.
func (p *plot) axis() string {
	labels := newLabelRow(p.width)
	last := len(p.bins) - 1
	centre := func(bin int) int { return p.scale + p.margin + bin*p.column + (p.bar-1)/2 }
	for _, chart := range p.charts {
		if chart.Rolled != nil {
			labels.place(centre(sort.Search(last, func(i int) bool { return p.bins[i].To >= *chart.Rolled })), "▲", p.theme.Wild)
		}
	}
	low, high := render.Decimal(p.bins[0].From), render.Decimal(p.bins[last].To)
	if p.more {
		high += "+"
	}
	labels.place(centre(0), low, p.theme.Muted)
	labels.place(centre(last), high, p.theme.Muted)
	room := max(len(low), len(high)) + 1
	if room > p.column {
		room += 3 // labels that skip columns need more air
	}
	every := roundUp(float64(room)/float64(p.column)*p.bins[0].points) * p.step
	for i, bin := range p.bins {
		round := math.Ceil(arithmetic.Denoise(bin.From/every)) * every
		if arithmetic.Denoise(round) <= bin.To || every == p.step {
			labels.place(centre(i), render.Decimal(min(round, bin.To)), p.theme.Muted)
		}
	}
	return labels.String()
}

// labelRow is a line of labels that never touch.
type labelRow struct {
	cells []string // a label is in its first cell, and leaves the rest empty
}

func newLabelRow(width int) labelRow { return labelRow{strings.Split(render.Spaces(width), "")} }

func (r labelRow) place(centre int, label string, pen render.Pen) {
	width := render.Width(label)
	start := max(min(centre-(width-1)/2, len(r.cells)-width), 0)
	around := r.cells[max(start-1, 0):min(start+width+1, len(r.cells))]
	if width <= len(r.cells) && !slices.ContainsFunc(around, func(cell string) bool { return cell != " " }) {
		clear(r.cells[start : start+width])
		r.cells[start] = pen.Draw(label)
	}
}

func (r labelRow) String() string { return strings.Join(r.cells, "") }
