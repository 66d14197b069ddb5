package diceview

import (
	"slices"

	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/text"
)

// Variable is a name, with its "@", and the values that it takes in turn.
type Variable struct {
	Name   string
	Values []float64
}

// Sweep is the odds of the same rolls for each value of a name.
type Sweep struct {
	Variable
	Rolls [][]Compared // for each value; only AtLeastReport needs their Totals
}

func (v Variable) headings(t *render.Theme) (headings []string) {
	for _, value := range v.Values {
		headings = append(headings, t.Heading.Draw(text.Number(value)))
	}
	return headings
}

func (s Sweep) ofRoll(roll int) (each []Compared) {
	for _, rolls := range s.Rolls {
		each = append(each, rolls[roll])
	}
	return each
}

// AtLeastReport draws, for each roll, the chance of at least each total under each value.
func AtLeastReport(t *render.Theme, sweep Sweep, width int) (lines []string) {
	for roll, first := range sweep.Rolls[0] {
		var all []odds.Odds
		for _, each := range sweep.ofRoll(roll) {
			all = append(all, each.Odds)
		}
		table := render.Table{Align: ">", Gap: 2}
		table.Add(t.Muted.Draw(sweep.Name))
		table.Rows[0] = append(table.Rows[0], sweep.headings(t)...)
		table.Add(t.Muted.Draw(sumHeading(first.Odds)))
		for _, bin := range totalRows(odds.Blend(all)).bins {
			total := bin.From
			if first.Odds.FavoursLow() {
				total = bin.To
			}
			if bin.points == 0 { // a tail
				continue
			}
			row := []string{render.Decimal(total)}
			for _, o := range all {
				row = append(row, Chance(o, OrBetter(o, bin), 2))
			}
			table.Add(row...)
		}
		lines = slices.Concat(lines, []string{""}, render.Wrap(t.Heading, first.Step.Notation, width), []string{""}, table.Blocks(width))
	}
	return append(lines[1:], sweep.notes(t, width)...)
}

// GridReport draws a grid for each figure of each roll, given a sweep for each
// value of a second name, which goes across.
func GridReport(t *render.Theme, sweeps []Sweep, across Variable, width int) (lines []string) {
	whole := Sweep{}
	for _, sweep := range sweeps {
		whole.Rolls = append(whole.Rolls, sweep.Rolls...)
	}
	down := sweeps[0].Variable
	grid := func(title string, cells []string) {
		table := render.Table{Align: ">", Gap: 2}
		table.Add(append([]string{t.Muted.Draw(down.Name + ` \ ` + across.Name)}, across.headings(t)...)...)
		for row, heading := range down.headings(t) {
			table.Add(heading)
			for column := range across.Values {
				table.Rows[row+1] = append(table.Rows[row+1], cells[column*len(down.Values)+row])
			}
		}
		lines = slices.Concat(lines, []string{"", t.Strong.Draw(title)}, table.Blocks(width))
	}
	if whole.isOfBestPlay() {
		without, with := PlayNames(whole.advice(0))
		grid(goalName(whole)+": "+without+" → "+with, playCells(t, whole))
		return append(lines[1:], whole.notes(t, width)...)
	}
	for roll, first := range whole.Rolls[0] {
		lines = slices.Concat(lines, []string{""}, render.Wrap(t.Heading, first.Step.Notation, width))
		labels, cells := chanceTable(whole.ofRoll(roll), "0%")
		for _, label := range labels {
			grid(shortLabel(label), cells[label])
		}
		if slices.ContainsFunc(whole.ofRoll(roll), Compared.hasTotals) {
			grid("mean", whole.meanColumn(t, roll)[2:])
		}
	}
	return append(lines[1:], whole.notes(t, width)...)
}

// SweepReport draws a row of means and chances for each value. If that is too
// wide, the means stay side by side, and each roll's chances get their own table.
func SweepReport(t *render.Theme, sweep Sweep, width int) []string {
	const longestHeading = 14
	if sweep.isOfBestPlay() {
		return playSweep(t, sweep, width)
	}
	names, lines := headings(t, sweep.Rolls[0], longestHeading, width)
	if len(names) == 1 {
		names = []string{""}
		lines = append(render.Wrap(t.Heading, sweep.Rolls[0][0].Step.Notation, width), "")
	}
	values := sweep.valueColumn(t)
	withMeans := slices.ContainsFunc(slices.Concat(sweep.Rolls...), Compared.hasTotals)
	whole, means := [][]string{values}, [][]string{values}
	var apart []string
	for i, name := range names {
		columns := sweep.chanceColumns(t, i)
		hasChances := len(columns) > 0
		if withMeans {
			columns = slices.Insert(columns, 0, sweep.meanColumn(t, i))
			means = append(means, columns[0])
		}
		columns[0][0] = t.Heading.Draw(name)
		whole = append(whole, columns...)
		if hasChances {
			apart = append(apart, "")
			apart = append(apart, ofColumns(slices.Insert(columns, 0, values)).Blocks(width)...)
		}
	}
	if len(names) == 1 {
		table := ofColumns(whole)
		table.Rows = table.Rows[1:]
		return slices.Concat(lines, table.Blocks(width), sweep.notes(t, width))
	}
	if withMeans {
		highest := sweep.highestMeans(t, names)
		whole = append(whole, highest)
		apart = append(ofColumns(append(means, highest)).Blocks(width), apart...)
	} else {
		apart = apart[1:]
	}
	table := ofColumns(whole).Blocks(width)
	if len(table) > len(values) {
		table = apart
	}
	return slices.Concat(lines, table, sweep.notes(t, width))
}

// Each column starts with two cells of headings.

func (s Sweep) valueColumn(t *render.Theme) []string {
	column := []string{"", t.Muted.Draw(s.Name)}
	for _, value := range s.Values {
		column = append(column, text.Number(value))
	}
	return column
}

func (s Sweep) meanColumn(t *render.Theme, roll int) []string {
	column := []string{"", t.Muted.Draw("mean")}
	for _, rolls := range s.Rolls {
		column = append(column, t.Strong.Draw(roughly(rolls[roll].Odds)+render.Hundredths(rolls[roll].Odds.Mean)))
	}
	return column
}

func (s Sweep) chanceColumns(t *render.Theme, roll int) (columns [][]string) {
	labels, cells := chanceTable(s.ofRoll(roll), "0%")
	for _, label := range labels {
		columns = append(columns, append([]string{"", t.Muted.Draw(shortLabel(label))}, cells[label]...))
	}
	return columns
}

func (s Sweep) highestMeans(t *render.Theme, names []string) []string {
	column := t.Muted.Each("highest", "mean")
	for _, rolls := range s.Rolls {
		best, name := rolls[0].Odds.Mean, names[0]
		for i, roll := range rolls[1:] {
			switch {
			case roll.Odds.Mean > best:
				best, name = roll.Odds.Mean, names[i+1]
			case roll.Odds.Mean == best:
				name = "equal"
			}
		}
		column = append(column, t.Heading.Draw(name))
	}
	return column
}

func (s Sweep) notes(t *render.Theme, width int) (lines []string) {
	var failure, heavy, estimate string
	for _, roll := range slices.Concat(s.Rolls...) {
		if roll.Odds.Cause != nil {
			failure = "no total: " + roll.Odds.Cause.Error()
		}
		if roll.Odds.HeavyTailed {
			heavy = heavyTailed
		}
		if !roll.Odds.Exact() {
			estimate = "~ marks an " + Method(t, roll.Odds)
		}
	}
	for _, note := range []string{failure, heavy, estimate} {
		if note != "" {
			lines = append(lines, render.Wrap(t.Warning, note, width)...)
		}
	}
	return lines
}

func ofColumns(columns [][]string) render.Table {
	table := render.Table{Align: ">", Gap: 2, Rows: make([][]string, len(columns[0]))}
	for _, column := range columns {
		for row, cell := range column {
			table.Rows[row] = append(table.Rows[row], cell)
		}
	}
	return table
}
