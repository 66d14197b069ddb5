package cli

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"dicetui/internal/explain"
	"dicetui/internal/odds"
	"dicetui/internal/parser"
	"dicetui/internal/play"
	"dicetui/internal/present"
)

func (out output) oddsReport(step *play.Step, o odds.Odds) []string {
	mean := present.Decimal(o.Mean)
	if !o.Exact() {
		mean += " " + out.PlusMinus() + present.Decimal(max(o.MeanMargin(), 0.01))
	}
	var marks []string
	for _, percent := range percentiles {
		marks = append(marks, fmt.Sprintf("%v%%: %s", percent, present.Decimal(o.Percentile(percent/100))))
	}
	single := step.Roll
	single.Times = 1
	lines := slices.Concat(
		present.Wrap(out.Heading, step.Notation, out.width),
		present.Wrap(out.Muted, explain.Roll(single), out.width),
		[]string{""},
		present.Wrap(present.Pen{}, fmt.Sprintf("mean %s · standard deviation %s · range %s · %s",
			mean, present.Decimal(o.StdDev), present.Range(o), out.Method(o)), out.width),
		present.Wrap(present.Pen{}, "percentiles "+strings.Join(marks, " · "), out.width))
	if step.Check.IsSet() {
		lines = append(lines, out.Good.Draw(explain.Point(step.Check)+": "+present.Chance(o, o.Chance(step.Check), 2)))
	}
	for _, caveat := range present.Caveats(o) {
		lines = append(lines, present.Wrap(out.Warning, caveat, out.width)...)
	}
	return append(append(lines, ""), out.oddsBars(o, step.Check)...)
}

// oddsBars draws a row for each total, or for each range of them.
func (out output) oddsBars(o odds.Odds, check parser.Compare) []string {
	const mostRows = 40
	chance := func(comparison parser.Comparison, value float64) float64 {
		return o.Chance(parser.Compare{Comparison: comparison, Value: value})
	}
	chart := barChart{Table: present.Table{Align: ">", Gap: 2}}
	cumulative := "at least"
	if check.FavoursLow() {
		cumulative = "at most"
	}
	chart.add(0, present.Pen{}, out.Muted.Each("total", "exactly", cumulative)...)
	addRow := func(label string, bin present.Bin, pen present.Pen) {
		sum := chance(parser.AtLeast, bin.From)
		if check.FavoursLow() {
			sum = chance(parser.AtMost, bin.To)
		}
		chart.add(bin.P, pen, label, present.Chance(o, bin.P, 2), present.Chance(o, sum, 2))
	}
	bins := present.RoundBins(o, mostRows)
	if first := bins[0].From; first > o.Lowest() {
		tail := present.Bin{From: o.Lowest(), To: math.Nextafter(first, math.Inf(-1)), P: chance(parser.Less, first)}
		addRow("under "+present.Decimal(first), tail, out.Muted)
	}
	for _, bin := range bins {
		addRow(bin.String(), bin, *out.BinPen(check, bin))
	}
	if last := bins[len(bins)-1].To; last < o.Highest() {
		tail := present.Bin{From: math.Nextafter(last, math.Inf(1)), To: o.Highest(), P: chance(parser.Greater, last)}
		addRow("over "+present.Decimal(last), tail, out.Muted)
	}
	return chart.lines(out.width)
}
