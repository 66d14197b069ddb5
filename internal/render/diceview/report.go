package diceview

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"dicetui/internal/explain"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// OddsReport draws the odds of a step in full.
func OddsReport(t *render.Theme, roll Compared, width int) []string {
	step, o := roll.Step, roll.Odds
	single := step.Roll
	single.Times = 1
	lines := slices.Concat(render.Wrap(t.Heading, step.Notation, width), render.Wrap(t.Muted, explain.Roll(single)+explain.Words(step.Words), width), []string{""})
	if roll.Advice != nil {
		lines = append(slices.Concat(lines, AdviceLines(t, roll.Advice, width)), "")
	}
	if totalsMatter(step.Expr, o) {
		lines = append(lines, figures(t, o, width)...)
	} else {
		lines = append(lines, text.Count(len(o.Listed()), "result")+" · "+Method(t, o))
	}
	if o.Check != nil {
		lines = append(lines, t.Good.Draw(Success(o, 2)))
	}
	if o.Check != nil && step.Times > 1 {
		lines = append(lines, t.Good.Draw(fmt.Sprintf("at least once in %d rolls: %s", step.Times, Chance(o, o.Check.AtLeastOne(step.Times), 2))))
	}
	for _, caveat := range caveatsOf(o) {
		lines = append(lines, render.Wrap(t.Warning, caveat, width)...)
	}
	for _, list := range []BarList{contestOf(o), Verdicts(o)} {
		if len(list.Rows) > 0 {
			lines = append(lines, "")
			lines = append(lines, list.drawRows(t, list.Rows, -1, width, 2)...)
		}
	}
	if !totalsMatter(step.Expr, o) {
		return lines
	}
	return append(append(lines, ""), totalBars(t, o, width)...)
}

func figures(t *render.Theme, o odds.Odds, width int) []string {
	mean := render.Decimal(o.Mean)
	if !o.Exact() {
		mean += " " + t.PlusMinus() + render.Decimal(max(o.MeanMargin(), 0.01))
	}
	summary := fmt.Sprintf("mean %s · standard deviation %s · range %s · %s", mean, render.Decimal(o.StdDev), Range(o), Method(t, o))
	var marks []string
	for _, percent := range odds.Percentiles {
		marks = append(marks, fmt.Sprintf("%v%%: %s", percent, render.Decimal(o.Percentile(percent/100))))
	}
	return append(render.Wrap(render.Pen{}, summary, width), render.Wrap(render.Pen{}, "percentiles "+strings.Join(marks, " · "), width)...)
}

// totalsMatter reports whether a roll's totals tell more than its verdicts. Those
// of a table, or of labels alone, do not.
func totalsMatter(expr syntax.Expr, o odds.Odds) bool {
	switch expr := expr.(type) {
	case *syntax.Name:
		return totalsMatter(expr.Meaning, o)
	case *syntax.Table:
		return len(o.Verdicts) == 0
	}
	return !hasOnlyLabels(o)
}

func hasOnlyLabels(o odds.Odds) bool { return len(o.Verdicts) > 0 && o.Min == 0 && o.Max == 0 }

// totalBars draws a row for each total, or for each range of them.
func totalBars(t *render.Theme, o odds.Odds, width int) []string {
	chart := render.BarChart{Table: render.Table{Align: ">", Gap: 2}}
	chart.AddBar(0, render.Pen{}, t.Muted.Each("total", "exactly", sumHeading(o))...)
	rows := totalRows(o)
	for i, chance := range binChances(o, rows.bins) {
		bin := rows.bins[i]
		pen := binPen(t, o.Point(), bin)
		if bin.points == 0 {
			pen = &t.Muted
		}
		chart.AddBar(chance, *pen, rows.labels[i], Chance(o, chance, 2), Chance(o, OrBetter(o, bin), 2))
	}
	return chart.Draw(width)
}

func sumHeading(o odds.Odds) string {
	if o.FavoursLow() {
		return "at most"
	}
	return "at least"
}

type labelledBins struct {
	bins   []Bin
	labels []string
}

func (l *labelledBins) add(label string, bin Bin) {
	l.labels = append(l.labels, label)
	l.bins = append(l.bins, bin)
}

// totalRows covers every total with round bins, and one of no points for each tail.
func totalRows(o odds.Odds) (rows labelledBins) {
	const mostRows = 40
	bins := roundBins(o, mostRows)
	if first := bins[0].From; first > o.Lowest() {
		rows.add("under "+render.Decimal(first), Bin{From: o.Lowest(), To: math.Nextafter(first, math.Inf(-1))})
	}
	for _, bin := range bins {
		rows.add(bin.String(), bin)
	}
	if last := bins[len(bins)-1].To; last < o.Highest() {
		rows.add("over "+render.Decimal(last), Bin{From: math.Nextafter(last, math.Inf(1)), To: o.Highest()})
	}
	return rows
}
