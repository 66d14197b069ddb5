package syntax

import (
	"slices"
	"sort"
)

// Table is a random table. It is like Cases whose results are labels alone, but
// its rows need no resolving, and Walk leaves them out.
type Table struct {
	Span
	Name     string
	Roll     Expr
	Rows     []Row    // ascending, without overlaps, and never empty
	GapBelow bool     // its own die can roll less than the first row,
	GapAbove bool     // or more than the last
	Warnings []string // for whoever rolls on it
	Headers  []string // of its columns, if it has several
	Counters Counters // as its rows see them; may be nil
	Beside   []Expr   // if each column is rolled for, the tables of those after the first
}

// Row is a row of a Table.
type Row struct {
	Range
	Label    Label              // only as written
	Parts    func() []LabelPart // made when the row first comes up; safe for concurrent use
	FollowUp func() []string    // the rolls that it asks for next; like Parts, but may be nil
}

// ColumnGap parts the texts of a row.
const ColumnGap = " · "

// PartsOf returns all that a row gives, with the columns that are rolled beside it.
func (t *Table) PartsOf(row *Row) []LabelPart {
	parts := slices.Clip(row.Parts())
	for i, column := range t.Beside {
		parts = append(parts, LabelPart{Text: ColumnGap}, LabelPart{Fill: column, Column: i + 2})
	}
	return parts
}

// RolledWith returns the table with another roll in place of its die. The columns beside the
// first take that too, and see the same counters.
func (t Table) RolledWith(roll Expr) *Table {
	t.Roll, t.Beside = roll, slices.Clone(t.Beside)
	for i, column := range t.Beside {
		beside := column.(*Table).RolledWith(roll)
		beside.Counters, t.Beside[i] = t.Counters, beside
	}
	return &t
}

// RowFor returns the row that a total gives, or nil in a gap. Past either end,
// it is the end row, unless a gap is at that end.
func (t *Table) RowFor(total float64) *Row {
	place, _ := slices.BinarySearchFunc(t.Rows, total, func(row Row, total float64) int {
		if row.High < total {
			return -1
		}
		return 1
	})
	row := &t.Rows[min(place, len(t.Rows)-1)]
	if total < row.Low && (place > 0 || t.GapBelow) || total > row.High && t.GapAbove {
		return nil
	}
	return row
}

// PlaceOf returns where one of the rows stands, from 0.
func (t *Table) PlaceOf(row *Row) int {
	return sort.Search(len(t.Rows), func(i int) bool { return t.Rows[i].High >= row.High })
}

// Reference is a name in the row of a table. It is looked up only if its row
// comes up. If that fails, or would make a cycle, it stays as it was written.
type Reference struct {
	Span
	Written string
	Find    func(Counters) (Expr, error) // gives a resolved tree; safe for concurrent use
}
