package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"dicetui/internal/text"
)

// The paragraph above is as it was written, so it may have markup and line breaks.
var eachColumn = text.Pattern(`(?i)(\b|_)(each|every|per)[\s*_>]+(of the (\w+ )?)?column`)

// table reads the rows of a layout.
func (g grid) table(l layout) Table {
	header := g.header.text(l.folds[0].ranges)
	t := Table{Line: cmp.Or(g.header.line, g.records[0].line), Label: cmp.Or(l.label, g.title)}
	for _, f := range l.folds {
		for _, column := range f.texts[min(len(t.Headers), len(f.texts)):] {
			t.Headers = append(t.Headers, g.header.text(column))
		}
	}
	t.EachColumn = len(t.Headers) > 1 && len(t.Headers) <= MaxColumns && len(g.above) > 0 && eachColumn().MatchString(g.above[0])
	if len(g.records) > MaxRows {
		t.refuse(t.Line, errTooManyRows)
		return t
	}
	reader := rowReader{Table: &t, header: header, joinsRows: !l.isOneOfSeveral}
	for _, f := range l.folds {
		reader.read(g.records, f)
	}
	if t.Err != nil {
		return t
	}
	die := dieFor(header, reader.rows)
	t.arrange(reader.rows, die, g.above)
	if unread := reader.unreadEnd; unread != nil && t.Die != die {
		t.refuse(unread.Line, fmt.Errorf("%s, and without it there is no telling which die the table is for", unread.Message))
	}
	return t
}

// rowReader gathers the rows of a table, as they are written.
type rowReader struct {
	*Table
	header    string
	joinsRows bool // a text without a range is more of the row above
	rows      []Row
	unreadEnd *Warning // about a mistyped range before the first row or after the last
}

func (r *rowReader) read(records []record, f fold) {
	hasSmallRows := sync.OnceValue(func() bool {
		return !slices.ContainsFunc(records, func(r record) bool {
			ranges := parseRanges(r.text(f.ranges))
			return ranges != nil && ranges[0].High > 1000 && !isDayNumber(ranges[0])
		})
	})
	for i := 0; i < len(records); i++ {
		cell, line := records[i].text(f.ranges), records[i].line
		row := Row{Cells: f.cellsOf(records[i]), Line: line}
		ranges := parseRanges(cell)
		switch {
		case ranges == nil && isDate(cell), len(ranges) == 1 && isDayNumber(ranges[0]) && hasSmallRows():
			r.refuse(line, fmt.Errorf("%q is a date, as a spreadsheet makes of a range such as 1-3; format the column as text, and type the ranges again", cell))
		case ranges != nil:
			i += r.join(&row, ranges[len(ranges)-1], records[i:], f)
			for _, row.Range = range ranges {
				r.rows = append(r.rows, row)
			}
			if r.unreadEnd != nil && r.unreadEnd.Line > r.rows[0].Line {
				r.unreadEnd = nil // it was between rows, and leaves a gap
			}
		case isDash(cell), cell == r.header && cell != "": // a long table repeats its header
		case cell != "":
			unread := Warning{line, fmt.Sprintf("%q is not a range such as 7 or 1-5", text.Shorten(cell, 24))}
			r.warn(line, "%s, so its row is left out", unread.Message)
			if isMistyped(cell) && row.Text() != "" {
				r.unreadEnd = cmp.Or(r.unreadEnd, &unread)
			}
		case row.Text() != "" && r.joinsRows:
			r.warn(line, "%q has no range, so it is left out", text.Shorten(row.Text(), 24))
		}
	}
}

// join adds to the row of the first record the texts that go on under it, and returns
// how many records those are. Before a gap, they are rather rows that lack their range.
func (r *rowReader) join(row *Row, last Range, records []record, f fold) (joined int) {
	goesOn := func(i int) bool {
		return records[i].text(f.ranges) == "" && records[i].line == records[i-1].line+1 && (Row{Cells: f.cellsOf(records[i])}).Text() != ""
	}
	for r.joinsRows && joined+1 < len(records) && goesOn(joined+1) {
		joined++
	}
	if joined == 0 {
		return 0
	}
	next := last.High + 1
	if joined+1 < len(records) && isRange(records[joined+1].text(f.ranges)) {
		next = parseRanges(records[joined+1].text(f.ranges))[0].Low
	} else if reach, isKnown := reachOfDie(dieIn(r.header)); isKnown && reach.High == last.High+float64(joined) {
		next = reach.High + 1
	}
	if next > last.High+1 && (!d66.canShow(last.High) || next != d66.next(last.High, 1)) {
		return 0
	}
	row.Cells = append(row.Cells, make([]Cell, len(f.texts)-len(row.Cells))...)
	for column, place := range f.texts {
		var more Cell
		var texts []string
		for _, each := range records[1 : joined+1] {
			texts, more.Links = append(texts, each.text(place)), append(more.Links, each.cell(place).Links...)
		}
		more.Text = strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
		row.Cells[column].extend(more)
	}
	return joined
}
