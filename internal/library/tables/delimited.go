package tables

import (
	"cmp"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"unicode"

	"dicetui/internal/text"
)

// FromText returns the tables in a text file: ranges and their text, or else a
// list with an entry on each line.
func FromText(source string) []Table {
	if found := ranged(source); found != nil {
		return found
	}
	return listIn(source, lines(source))
}

// FromSpreadsheet is FromText for CSV and TSV, whose lists have quotes and columns too.
func FromSpreadsheet(source string) []Table {
	separator := listSeparator(source)
	if separator == ',' && !strings.Contains(source, `"`) && !strings.Contains(source, ",\n") {
		return FromText(source) // it was typed, so the commas of a list are text
	}
	if found := ranged(source); found != nil {
		return found
	}
	return listIn(source, split(source, separator))
}

// ranged reads ranges and their text, with the separator that gives the most rows.
func ranged(source string) (best []Table) {
	most := -1
	for _, separator := range "\t;," {
		if !strings.ContainsRune(source, separator) {
			continue
		}
		records := unindented(split(source, separator))
		for i, header := range records[:min(len(records), maxPreamble)] {
			if table, hasWeights := (grid{header: header, records: records[i+1:], isFile: true}).weighed(); hasWeights {
				return []Table{table}
			}
			if header.find(isRange) >= 0 {
				break
			}
		}
		found := underPreamble(records)
		rows := 0
		for _, table := range found {
			rows += len(table.Rows)
		}
		if found != nil && rows > most {
			best, most = found, rows
		}
	}
	if best != nil {
		return best
	}
	return underPreamble(numbered(lines(source)))
}

// maxPreamble is how far down a header is looked for, when it is not over the first column.
const maxPreamble = 5

// underPreamble returns the tables in records that may start with a title and a header.
func underPreamble(records []record) []Table {
	if len(records) == 0 {
		return nil
	}
	g := grid{header: records[0], records: records[1:], isFile: true, startsRolls: true}
	if _, isSideways := g.upright(); isSideways {
		return g.tables()
	}
	column := rangeColumn(records)
	if column > 0 && (grid{records: records}).column(0).hasRanges() && !slices.ContainsFunc(records[:min(len(records), maxPreamble)], startsWithMax) { // that only numbers the lines
		records, column = withoutFirst(records, 1), column-1
	}
	// The 1 of "1,000 gold" is no range.
	isRow := func(r record) bool {
		return len(r.cells) > 1 && (isRange(r.text(column)) || isDate(r.text(column))) && !strings.HasPrefix(r.text(column+1), "000")
	}
	start := slices.IndexFunc(records, func(r record) bool { return isRow(r) || r.width() > 1 && isMistyped(r.text(column)) })
	if start < 0 {
		return nil
	}
	namesColumn := func(r record) bool { return r.width() > 1 && lowColumn(r) == column }
	if header := slices.IndexFunc(records[:start], namesColumn); header >= 0 {
		start = header + 1 // all that follows is a row, however faulty
	}
	g.header, g.records = record{}, records[start:]
	if last := g.records[len(g.records)-1]; len(g.records) > 1 && last.find(totalLabel().MatchString) >= 0 && start > 0 && namesColumn(records[start-1]) && column < len(last.cells) {
		last.cells[column].Text = "total" // it gets the warning of a row without a range
	}
	for _, r := range records[max(start-maxPreamble, 0):start] {
		g.header = r
		g.above = []string{strings.Join(append(g.above, r.text(0)), " ")}
	}
	if i := slices.IndexFunc(records[:start], func(r record) bool { return dieIn(r.text(0)) != "" }); i >= 0 && column == 0 && lowColumn(g.header) < 0 && dieIn(g.header.text(0)) == "" {
		g.header.cells = slices.Replace(g.header.cells, 0, min(len(g.header.cells), 1), records[i].cell(0)) // the title has the die
	}
	hasHeader := g.header.text(column) != "" && isRollHeader(g.header.text(column))
	rows := len(slices.DeleteFunc(slices.Clone(g.records), func(r record) bool { return !isRow(r) }))
	if !hasHeader && lowColumn(g.header) != column && 2*rows+min(start, 2) <= len(records) {
		return nil
	}
	return g.tables()
}

func startsWithMax(header record) bool {
	_, high := boundColumns(header)
	return high == 0
}

// isMistyped keeps a faulty first row from being taken for the header.
func isMistyped(cell string) bool {
	isError := strings.HasPrefix(cell, "#") && len(cell) > len("#No") // such as #REF!
	isNearly := dieIn(cell) == "" && len(cell) <= len("001-100") && strings.ContainsAny(cell, "0123456789") && !oneLevel().MatchString(cell)
	return isError || isDash(cell) || isDate(cell) || isNearly
}

// rangeColumn returns the column that a header gives to ranges, or else the first that has them.
func rangeColumn(records []record) int {
	for i, r := range records[:min(len(records), maxPreamble)] {
		column := r.find(isRollHeader)
		if column < 0 {
			column = lowColumn(r)
		}
		if column >= 0 && !isRange(r.text(0)) && (grid{records: records[i+1:]}).column(column).hasRanges() {
			return column
		}
	}
	for column := range min(records[len(records)-1].width(), MaxColumns) {
		if c := (grid{records: records}).column(column); c.hasRanges() && (column == 0 || c.isFromOne()) {
			return column
		}
	}
	return 0
}

// unindented drops the empty columns on the left.
func unindented(records []record) []record {
	indent := MaxColumns
	for _, r := range records {
		indent = min(indent, r.find(func(string) bool { return true }))
	}
	return withoutFirst(records, indent)
}

func withoutFirst(records []record, columns int) []record {
	for i, r := range records {
		records[i].cells = r.cells[min(columns, len(r.cells)):]
	}
	return records
}

// listSeparator returns a tab or a semicolon if every line has one, or else a comma.
func listSeparator(source string) rune {
	for _, separator := range "\t;" {
		lacksIt := func(line string) bool { return strings.TrimSpace(line) != "" && !strings.ContainsRune(line, separator) }
		if !slices.ContainsFunc(strings.Split(source, "\n"), lacksIt) {
			return separator
		}
	}
	return ','
}

// split reads CSV. A line whose quotes are not CSV's, as in `3,"Halt!" he says`,
// is split as it stands.
func split(source string, separator rune) (records []record) {
	for line, faults := 1, 0; source != "" && faults <= farTooMany; faults++ {
		reader := csv.NewReader(strings.NewReader(source))
		reader.Comma = separator
		reader.FieldsPerRecord = -1
		fields, err := reader.Read()
		for ; err == nil; fields, err = reader.Read() {
			start, _ := reader.FieldPos(0)
			records = append(records, newRecord(line+start-1, fields...))
		}
		fault, isFault := errors.AsType[*csv.ParseError](err)
		if !isFault {
			break
		}
		var faulty string
		for range fault.StartLine {
			faulty, source, _ = strings.Cut(source, "\n")
		}
		line += fault.StartLine
		records = append(records, newRecord(line-1, splitLoosely(faulty, separator)...))
	}
	return plainRecords(rejoinProse(records, separator))
}

func newRecord(line int, texts ...string) record {
	r := record{line, make([]Cell, len(texts))}
	for i, words := range texts {
		r.cells[i].Text = words
	}
	return r
}

func splitLoosely(line string, separator rune) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma = separator
	reader.TrimLeadingSpace = true // as in `1, "fog, thick"`
	if fields, err := reader.Read(); err == nil {
		return fields
	}
	return strings.Split(line, string(separator))
}

var afterComma = text.Pattern(`^ |^\d{3}\b`)

// rejoinProse undoes the split of "3,fog, thick as wool" or "3,1,500 gp". A
// separator is part of the text if it reads so, and most rows have no such column.
func rejoinProse(records []record, separator rune) []record {
	if separator == '\t' || len(records) == 0 {
		return records
	}
	widths := make([]int, len(records))
	for i, r := range records {
		widths[i] = len(r.cells)
	}
	slices.Sort(widths)
	usual := widths[len(widths)/4]
	for i, r := range records {
		keep := usual
		if isRange(strings.TrimSpace(r.text(0))) {
			keep = max(keep, 2)
		}
		end := keep
		prose := []string{r.text(keep - 1)}
		for ; afterComma().MatchString(r.text(end)); end++ {
			prose = append(prose, r.text(end))
		}
		if end > keep {
			records[i].cells = slices.Replace(r.cells, keep-1, end, Cell{Text: strings.Join(prose, string(separator))})
		}
	}
	return records
}

// farTooMany is the number of records at which reading stops, since they are
// refused whatever follows.
const farTooMany = 2 * MaxRows

// plainRecords drops markup, and records that are blank.
func plainRecords(records []record) []record {
	kept := records[:0]
	for _, r := range records {
		for i, cell := range r.cells {
			r.cells[i] = plainCell(cell.Text, nil)
		}
		if r.width() > 0 {
			kept = append(kept, r)
		}
		if len(kept) > farTooMany {
			break
		}
	}
	return kept
}

var bullet = text.Pattern(`^\s*[-*•]\s+`)

// lines returns a record for each line, without its bullet.
func lines(source string) (records []record) {
	for i, line := range strings.Split(source, "\n") {
		records = append(records, newRecord(i+1, bullet().ReplaceAllString(line, "")))
	}
	return plainRecords(records)
}

var numberedLine = text.Pattern(`^(\d+(?: ?\p{Pd} ?\d+|\+)?[.):]?) (?:\p{Pd} )?(.+)`)

// numbered reads lines such as "4. fog" and "1-3 rain", as they are pasted
// from a book. It returns nil unless most follow on from the line before. Since
// "2 goblins" and "3 orcs" are entries of a list, bare numbers must be the totals
// of a die that stands above them.
func numbered(records []record) []record {
	var above []string
	var first, last Range
	inSequence, wrapped, isMarked := 0, 0, false
	for i, r := range records {
		match := numberedLine().FindStringSubmatch(r.text(0))
		if match == nil {
			if first == (Range{}) && len(above) < maxPreamble {
				above = append(above, r.text(0))
			} else if isWrapped(r.text(0)) && first != (Range{}) && records[i-1].line+1 == r.line {
				records[i].cells = []Cell{{}, r.cells[0]}
				wrapped++
			}
			continue
		}
		records[i].cells = []Cell{{Text: match[1]}, {match[2], r.cells[0].Links}}
		isMarked = isMarked || strings.Trim(match[1], "0123456789") != ""
		if ranges := parseRanges(match[1]); ranges != nil {
			if ranges[0].Low == last.High+1 {
				inSequence++
			}
			first, last = cmp.Or(first, ranges[0]), ranges[0]
		}
	}
	if fittingDie(above, first, last) != "" || len(above) > 0 && nearlyFittingDie(above[len(above)-1], inSequence) != "" {
		inSequence, isMarked = inSequence+1, true
	}
	if !isMarked || 2*inSequence < len(records)-wrapped {
		return nil
	}
	return records
}

// isWrapped reports whether a line goes on from the one before, and starts no table.
func isWrapped(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	return strings.IndexFunc(line, unicode.IsLower) == 0 && dieIn(first) == ""
}
