package tables

import (
	"slices"

	"dicetui/internal/text"
)

// MaxColumns is how far to the right ranges are looked for, and the most columns
// of text that are tables of their own.
const MaxColumns = 100

// column sums up the cells of one column of a grid.
type column struct {
	count, dashes, others int // cells that are ranges, cannot come up, and are text
	dates                 int // that were ranges, until a spreadsheet changed them
	first, last           Range
	ascends, runs         bool // each range starts after the one before; right after it
	hasSpans              bool // it has a 1-5 or a dash, as a column of amounts would not
}

func (g grid) column(place int) column {
	c := column{ascends: true, runs: true}
	for _, r := range g.records {
		cell := r.text(place)
		switch ranges := parseRanges(cell); {
		case ranges != nil:
			if c.count++; c.count == 1 {
				c.first = ranges[0]
			} else {
				c.ascends = c.ascends && ranges[0].Low > c.last.Low
				c.runs = c.runs && ranges[0].Low == c.last.High+1
			}
			c.last = ranges[0]
			c.hasSpans = c.hasSpans || c.last.Low < c.last.High
		case isDash(cell):
			c.dashes++
			c.hasSpans = true
		case isDate(cell):
			c.dates++
		case cell != "":
			c.others++
		}
	}
	return c
}

func (c column) hasRanges() bool { return c.count+c.dates > 0 && c.count+c.dates >= c.others }

func (c column) isFromOne() bool { return c.hasRanges() && c.ascends && c.first.Contains(1) }

var chartHeader = text.Pattern(`(?i)\b(level|lvl|tier|rank|score|xp|cost|price|value|[gsc]p|weight|qty|quantity|page|age|year)s?\b`)

var datesHeader = text.Pattern(`(?i)\b(date|day|when)s?\b`)

var oneLevel = text.Pattern(`(?i)\b(level|lvl|tier|rank)s? \d`)

// isChartHeader reports whether numbers under this header are looked up, and never
// rolled. Those under "Level 2" are no levels.
func isChartHeader(header string) bool {
	return !isRollHeader(header) && chartHeader().MatchString(header) && !oneLevel().MatchString(header)
}

// layout is where one table lies in a grid.
type layout struct {
	folds          []fold // a long table may be folded into several, side by side
	label          string
	isOneOfSeveral bool // other columns of ranges lead to the same texts
	sharesTexts    bool // and one of those comes first
}

// fold is a column of ranges, and its columns of text.
type fold struct {
	ranges int
	texts  []int // ascending, and never empty
}

func (f fold) cellsOf(r record) []Cell {
	present, _ := slices.BinarySearch(f.texts, len(r.cells))
	cells := make([]Cell, present)
	for i := range cells {
		cells[i] = r.cells[f.texts[i]]
	}
	return cells
}

// bank is range columns that stand together, from start up to end. The texts
// between one bank and the next belong to one of the two.
type bank struct {
	start, end int
	continues  bool // it is a further fold of the bank before
}

// layouts finds the range columns, and gives each its texts.
func (g grid) layouts() (layouts []layout) {
	filled := g.filledColumns()
	width := max(len(filled), g.header.width())
	banks := g.banks(width)
	for i, b := range banks {
		before, after := 0, width
		if i > 0 {
			before = banks[i-1].end
		}
		if i+1 < len(banks) {
			after = banks[i+1].start
		}
		var texts []int
		label := ""
		switch {
		case banks[len(banks)-1].end == width: // the texts come first
			texts = filled.between(before, b.start)
		case len(banks) == 1 && g.isFile:
			texts = slices.Concat(filled.between(0, b.start), filled.between(b.end, width))
		default:
			texts = filled.between(b.end, after)
			if banks[0].start > 0 {
				label = g.header.text(b.end)
			}
		}
		if len(texts) == 0 {
			texts = []int{b.end}
		}
		for ranges := b.start; ranges < b.end; ranges++ {
			switch f := (fold{ranges, texts}); {
			case b.continues:
				layouts[len(layouts)-1].folds = append(layouts[len(layouts)-1].folds, f)
			case b.end-b.start > 1:
				layouts = append(layouts, layout{[]fold{f}, g.header.text(ranges), true, ranges > b.start})
			default:
				layouts = append(layouts, layout{folds: []fold{f}, label: label})
			}
		}
	}
	return layouts
}

// filling says of each column whether any record has something in it.
type filling []bool

func (g grid) filledColumns() (filled filling) {
	for _, r := range g.records {
		filled = append(filled, make(filling, max(r.width()-len(filled), 0))...)
		for i, cell := range r.cells[:r.width()] {
			filled[i] = filled[i] || cell.Text != ""
		}
	}
	return filled
}

func (f filling) has(column int) bool { return column < len(f) && f[column] }

func (f filling) between(start, end int) (columns []int) {
	for column := start; column < min(end, len(f)); column++ {
		if f[column] {
			columns = append(columns, column)
		}
	}
	return columns
}

// banks finds the range columns. Ranges that start afresh under a die begin
// another table; under no header, they are only numbers in the text.
func (g grid) banks(width int) (banks []bank) {
	const mostTogether = 20
	for place := range min(width, MaxColumns) {
		if banks == nil {
			if width > 1 && g.opens(place) {
				banks = []bank{{start: place, end: place + 1}}
			}
			continue
		}
		last, header := &banks[len(banks)-1], g.header.text(place)
		switch {
		case place == width-1 && banks[0].start == 0: // no text is left for it
		case place == last.end:
			if !last.continues && place-last.start < mostTogether && g.standsBeside(last.start, place) {
				last.end++
			}
		case header != g.header.text(banks[0].start) && !isRollHeader(header), !g.column(place).hasRanges():
		case last.end-last.start == 1 && g.continues(last.start, place):
			banks = append(banks, bank{place, place + 1, true})
		case header != "":
			banks = append(banks, bank{place, place + 1, false})
		}
	}
	return banks
}

// opens reports whether a column is the first that is rolled on. The less its
// header says so, the more its cells must.
func (g grid) opens(place int) bool {
	c, header := g.column(place), g.header.text(place)
	switch {
	case !c.hasRanges():
		return false
	case place == 0 && (g.startsRolls || isRollHeader(header)) && (c.count > 0 || !datesHeader().MatchString(header)):
		return true
	case header != "" && isRollHeader(header):
		return g.isFile || c.isFromOne() && c.runs || c.ascends && fittingDie([]string{header}, c.first, c.last) != ""
	case isChartHeader(header) || c.count+c.dashes < 2:
		return false
	case place == 0 && c.ascends && fittingDie(g.above, c.first, c.last) != "":
		return true
	case !c.isFromOne():
		return false
	case c.hasSpans && g.standsBeside(place, place+1):
		return true
	}
	return c.runs && (g.isFile || c.hasSpans && c.last.High == 100)
}

// standsBeside reports whether a column is other ranges for the same texts.
func (g grid) standsBeside(first, place int) bool {
	c, header := g.column(place), g.header.text(place)
	if !c.hasRanges() || !c.ascends || header == "" || isChartHeader(header) {
		return false
	}
	// 1, 2, 3 beside a die are amounts, but beside the spans of "Day", they are "Night".
	left := g.column(first)
	hasSpans := c.hasSpans || left.hasSpans && !isRollHeader(g.header.text(first)) && c.count > 1
	return fittingDie([]string{header}, c.first, c.last) != "" || c.isFromOne() && hasSpans && (c.runs || c.last.High == left.last.High)
}

// continues reports whether the ranges of one column carry on from another's:
// they stand under the same header, are higher, and are mostly new.
func (g grid) continues(earlier, later int) bool {
	if header := g.header.text(later); dieIn(header) != "" && dieIn(header) != dieIn(g.header.text(earlier)) {
		return false
	}
	seen := map[float64]bool{}
	for _, r := range g.records {
		for _, span := range parseRanges(r.text(earlier)) {
			seen[span.Low] = true
		}
	}
	fresh, stale := 0, 0
	for _, r := range g.records {
		for _, span := range parseRanges(r.text(later)) {
			if seen[span.Low] {
				stale++
			} else {
				fresh++
			}
			seen[span.Low] = true
		}
	}
	if g.header.text(later) != "" {
		return fresh > stale
	}
	next := g.column(later)
	lacksARow := next.runs && next.count > 2 && next.first.Low == g.column(earlier).last.High+2
	return stale == 0 && (g.adjoins(earlier, later) || lacksARow)
}

// adjoins reports whether one column's first range comes right after some range of another.
func (g grid) adjoins(earlier, later int) bool {
	first := parseRanges(g.records[0].text(later))
	return first != nil && slices.ContainsFunc(g.records, func(r record) bool {
		ranges := parseRanges(r.text(earlier))
		if ranges == nil {
			return false
		}
		end := ranges[0].High
		return first[0].Low == end+1 || d66.canShow(end) && first[0].Low == d66.next(end, 1)
	})
}
