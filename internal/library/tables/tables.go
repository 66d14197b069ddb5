// Package tables reads random tables as people keep them: in Markdown notes, in
// spreadsheets and in plain lists.
//
// Each format is first read into a grid of cells, and all that follows is the
// same for all of them. The grid is turned if it is sideways and parted if it is
// stacked (grid.go). Its range columns are found, each with the text columns that
// belong to it (columns.go). Those give the rows (rows.go) and the die (die.go).
// Weights (weights.go) and lists (list.go) have no ranges, and are given some.
package tables

import (
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// MaxRows is the most rows that a table may have.
const MaxRows = 100_000

var errTooManyRows = fmt.Errorf("a table is limited to %s rows", text.Grouped(MaxRows))

// Table is a random table, as its file has it.
type Table struct {
	ID       string   // its Obsidian block id, without the "^"
	Headings []string // those that it is under, outermost first
	Label    string   // what its grid or list calls it, if the heading would not do
	Line     int
	IsPlain  bool // it has its ranges first, under a die
	IsList   bool // it is a plain one in a note
	IsAside  bool // it is a plain list among other text, without an id

	Die        string    // the notation that rolls it
	Headers    []string  // of its columns of text; there is at least one
	EachColumn bool      // the die is rolled for each of them
	Rows       []Row     // ascending, and without overlaps
	Warnings   []Warning // by line
	GapBelow   bool      // the die can roll less than the first row,
	GapAbove   bool      // or more than the last
	Err        error     // why it cannot be rolled
	ErrLine    int
}

// Row is a range of totals, and what they give.
type Row struct {
	Range
	Cells []Cell // no more than there are headers
	Line  int
}

// Cell is a text without its markup, and where that linked to.
type Cell struct {
	Text  string
	Links []Link
}

// extend adds the text that goes on from a cell.
func (c *Cell) extend(more Cell) {
	c.Text, c.Links = strings.TrimSpace(c.Text+" "+more.Text), slices.Concat(c.Links, more.Links)
}

// Text joins the texts of a row.
func (r Row) Text() string {
	var filled []string
	for _, cell := range r.Cells {
		if cell.Text != "" {
			filled = append(filled, cell.Text)
		}
	}
	return strings.Join(filled, syntax.ColumnGap)
}

// Warning is a mistake that does not stop a table from being rolled.
type Warning struct {
	Line    int
	Message string
}

func (t *Table) warn(line int, format string, args ...any) {
	t.Warnings = append(t.Warnings, Warning{line, fmt.Sprintf(format, args...)})
}

// refuse notes the first reason why the odds of the rows cannot be known.
func (t *Table) refuse(line int, cause error) {
	if t.Err == nil {
		t.Err, t.ErrLine = cause, line
	}
}

// arrange makes a table that can be rolled from its rows and its die as written.
// For want of a die, it takes one that the text above names, if that fits the rows.
func (t *Table) arrange(written []Row, die string, above []string) {
	if len(written) > MaxRows {
		t.refuse(t.Line, errTooManyRows)
		return
	}
	if n := len(written); n > 1 && written[n-2].High == 9 && written[n-1].Range == (Range{}) {
		written[n-1].Range = Range{10, 10} // as it is printed on a d10
	}
	t.Rows = t.withoutOverlaps(t.forwards(written))
	digits := digitDiceOf(t.Rows, die)
	if digits != nil {
		t.Die = digits.notation()
		reach, _ := reachOfDie(t.Die)
		t.markGapsAtEnds(reach, digits)
	} else {
		t.chooseDie(die, above)
	}
	t.warnOfGaps(digits)
	slices.SortStableFunc(t.Warnings, func(a, b Warning) int { return a.Line - b.Line })
}
