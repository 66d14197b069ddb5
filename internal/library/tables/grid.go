package tables

import (
	"cmp"
	"slices"
	"strings"

	"dicetui/internal/text"
)

// record is one line of a grid.
type record struct {
	line  int
	cells []Cell
}

func (r record) cell(column int) Cell {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return Cell{}
}

func (r record) text(column int) string { return r.cell(column).Text }

// width leaves out the empty cells at the end.
func (r record) width() int {
	width := len(r.cells)
	for width > 0 && r.cells[width-1].Text == "" {
		width--
	}
	return width
}

// find returns the first column whose text passes a test, or -1.
func (r record) find(passes func(string) bool) int {
	return slices.IndexFunc(r.cells, func(cell Cell) bool { return cell.Text != "" && passes(cell.Text) })
}

// grid is the cells of what may be a table, or several.
type grid struct {
	header  record
	records []record
	title   string   // of a part of a stacked grid
	above   []string // the paragraph over it, and then its headings, nearest first

	isFile      bool // it is all that a file has, so it is surely meant to be rolled
	startsRolls bool // ranges in its first column need no die over them
}

// tables returns the tables in a grid.
func (g grid) tables() (found []Table) {
	g, _ = g.upright()
	parts := g.parts()
	for i, part := range parts {
		part = part.withBoundsJoined()
		for _, layout := range part.layouts() {
			table := part.table(layout)
			if len(parts) > 1 && part.header.width() == 1 { // such as "d6 Weather"
				table.Label = cmp.Or(table.Label, WithoutDice(part.header.text(0)))
			}
			table.IsPlain = i == 0 && !layout.sharesTexts
			found = append(found, table)
		}
	}
	if len(found) > 1 {
		for i, table := range found {
			found[i].Label = cmp.Or(table.Label, table.Headers[0])
		}
	}
	return found
}

// upright turns a grid that has a row of ranges over its rows of texts.
func (g grid) upright() (_ grid, wasSideways bool) {
	rows := g.records
	if g.header.width() > 1 {
		rows = slices.Concat([]record{g.header}, rows[:min(len(rows), MaxColumns)])
	}
	if len(rows) < 2 || len(rows) > MaxColumns || !isRange(rows[0].text(1)) {
		return g, false
	}
	turned := g
	turned.records = make([]record, rows[0].width())
	for i := range turned.records {
		turned.records[i].line = rows[1].line
		for _, row := range rows {
			turned.records[i].cells = append(turned.records[i].cells, row.cell(i))
		}
	}
	switch corner := rows[0].text(0); {
	case isRange(corner):
		turned.header = record{line: g.header.line}
		if die := dieIn(g.header.text(0)); die != "" {
			turned.header.cells = []Cell{{Text: die}}
		}
	case !isChartHeader(corner) && !(grid{records: rows[1:]}).column(0).hasRanges():
		turned.header, turned.records = record{rows[0].line, turned.records[0].cells}, turned.records[1:]
	default:
		return g, false
	}
	ranges, hasDie := turned.column(0), dieIn(turned.header.text(0)) != ""
	// Without a die, numbers over numbers are a chart, unless some are spans.
	hasTexts := !turned.column(1).hasRanges()
	fits := fittingDie(g.above, ranges.first, ranges.last) != "" && (hasTexts || ranges.hasSpans)
	couldBeRolled := isRollHeader(turned.header.text(0)) && ranges.runs && ranges.first.Low <= 3 && hasTexts
	if ranges.count < 2 || ranges.others > 0 || !ranges.ascends || !hasDie && !fits && !couldBeRolled {
		return g, false
	}
	return turned, true
}

// parts cuts a grid wherever a header comes again, and its ranges start afresh.
func (g grid) parts() (parts []grid) {
	column := max(g.header.find(isRollHeader), 0)
	part, start, reached := g, 0, 0.0
	for i, r := range g.records {
		cell := r.text(column)
		if ranges := parseRanges(cell); ranges != nil {
			reached = ranges[0].High
			continue
		}
		isHeader := dieIn(cell) != "" && g.header.width() == 1 ||
			r.width() > 1 && (cell == g.header.text(column) && g.header.width() > 1 || cell != "" && isRollHeader(cell))
		next := slices.IndexFunc(g.records[i+1:min(i+3, len(g.records))], func(r record) bool { return !isDash(r.text(column)) })
		if !isHeader || i == start || next < 0 {
			continue
		}
		if ranges := parseRanges(g.records[i+1+next].text(column)); ranges == nil || ranges[0].Low > reached {
			continue
		}
		title := ""
		part.records = g.records[start:i]
		if before := g.records[i-1]; before.width() == 1 && !isRange(before.text(0)) {
			title, part.records = before.text(0), g.records[start:i-1]
		}
		parts = append(parts, part)
		part.header, part.title, start = r, title, i+1
	}
	part.records = g.records[start:]
	return append(parts, part)
}

var (
	lowHeader  = text.Pattern(`(?i)(\b|_|roll)(min|minimum|from|low|start|floor)(\b|_|roll)`)
	highHeader = text.Pattern(`(?i)(\b|_|roll)(max|maximum|to|high|end|ceiling)(\b|_|roll)`)
)

// boundColumns returns the two columns that are headed Min and Max, or the like, or -1.
func boundColumns(header record) (low, high int) {
	low, high = header.find(lowHeader().MatchString), header.find(highHeader().MatchString)
	if highHeader().MatchString(header.text(low + 1)) {
		high = low + 1
	}
	if low < 0 || high < 0 || low == high || isChartHeader(header.text(low)) {
		return -1, -1
	}
	return low, high
}

func lowColumn(header record) int {
	low, _ := boundColumns(header)
	return low
}

// withBoundsJoined makes one column of ranges of a Min and a Max.
func (g grid) withBoundsJoined() grid {
	low, high := boundColumns(g.header)
	if low < 0 {
		return g
	}
	joined := func(r record, cell string) record {
		cells := slices.Clone(r.cells)
		cells[low] = Cell{Text: cell}
		return record{r.line, slices.Delete(cells, min(high, len(cells)), min(high+1, len(cells)))}
	}
	bounded := g
	bounded.header = joined(g.header, cmp.Or(dieIn(g.header.text(low)), "Roll"))
	bounded.records = slices.Clone(g.records)
	for i, r := range g.records {
		switch least, most := r.text(low), r.text(high); {
		case low >= len(r.cells):
		case most == "" || !isRange(least):
			bounded.records[i] = joined(r, least)
		default:
			bounded.records[i] = joined(r, least+"-"+most)
		}
	}
	// The least and the most of something else would not climb from row to row.
	if high < low {
		low--
	}
	if ranges := bounded.column(low); !ranges.hasRanges() || !ranges.isFromOne() && (!g.isFile || low > 0 && !ranges.ascends) {
		return g
	}
	return bounded
}

func isRange(cell string) bool { return parseRanges(cell) != nil }

// isDash reports whether a cell says that its row cannot come up.
func isDash(cell string) bool { return cell != "" && strings.Trim(cell, "-–—:") == "" }
