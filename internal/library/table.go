package library

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"dicetui/internal/library/tables"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

func (f *file) addTables(c *contents, found []tables.Table) {
	main := mainTable(found)
	var added []*entry
	for i, named := range nameTables(found) {
		e := f.add(c, named.listed, found[i].Line)
		if i == main {
			c.alias(e, "")
		}
		for _, other := range named.others {
			c.alias(e, other)
		}
		e.table = &found[i]
		e.title = strings.Join(named.title, syntax.ColumnGap)
		added = append(added, e)
	}
	if len(added) == 1 {
		added[0].Name = f.name
	}
	c.entries = nil
	for _, e := range added {
		for _, w := range e.table.Warnings {
			e.warnings = append(e.warnings, e.warning(w.Line, "%s", w.Message))
		}
		e.describeTable()
		c.entries = append(c.entries, e)
		e.addColumns(c)
	}
}

func (e *entry) describeTable() {
	e.Kind = Table
	if e.table.Err != nil {
		e.fail(e.fault(e.table.ErrLine, "%s", e.table.Err))
		return
	}
	e.Parameters = []string{"@roll = " + e.table.Die}
	e.Help = strings.TrimPrefix(e.title+": ", ": ") + e.table.Die + ", " + text.Count(len(e.table.Rows), "row")
	e.definition = sync.OnceValues(e.defineTable)
}

// addColumns makes a table of each column of text, if there are several. Its
// header follows any name of the whole table.
func (e *entry) addColumns(c *contents) {
	if headers := len(e.table.Headers); headers == 1 || headers > tables.MaxColumns || e.Fault != "" {
		return
	}
	for i, header := range e.table.Headers {
		column := &entry{Entry: e.Entry, file: e.file, warnings: e.warnings}
		column.column = i + 1
		column.title = strings.Trim(e.title+syntax.ColumnGap+header, " ·")
		column.Name = e.Name + ".column_" + strconv.Itoa(i+1)
		column.describeTable()
		e.columns = append(e.columns, column)
		name := nameFrom(header)
		if name == "" {
			continue
		}
		for _, member := range e.members {
			c.alias(column, strings.TrimPrefix(member+"."+name, "."))
		}
		if len(column.members) == 0 {
			continue
		}
		column.Name = e.file.name + "." + column.members[0]
		if e.Name == e.file.name && slices.Contains(column.members, name) {
			column.Name = e.Name + "." + name
		}
		c.entries = append(c.entries, column)
	}
}

func (e *entry) defineTable() (*resolve.Definition, error) {
	die, err := compile(e.table.Die, nil, nil)
	if err != nil {
		return nil, e.fault(e.Line, "its die, %s, cannot be rolled: %s", e.table.Die, err)
	}
	table := e.compileTable(die)
	return withWarnings(&resolve.Definition{Name: e.Name, Table: table, Source: place(e.Path, e.Line)}, e.warnings), nil
}

func (e *entry) compileTable(die syntax.Expr) *syntax.Table {
	table := &syntax.Table{Name: e.Name, Roll: die, GapBelow: e.table.GapBelow, GapAbove: e.table.GapAbove}
	if e.column == 0 && len(e.table.Headers) > 1 {
		table.Headers = e.table.Headers
	}
	if e.column > 0 || !e.table.EachColumn {
		table.Rows = e.compileRows("")
		return table
	}
	table.Rows = e.columns[0].compileRows(syntax.ColumnGap + "…")
	for _, column := range e.columns[1:] {
		table.Beside = append(table.Beside, column.compileTable(die))
	}
	return table
}

// compileRows leaves the work on each row until it comes up.
func (e *entry) compileRows(ending string) []syntax.Row {
	written := e.Rows(len(e.table.Rows))
	rows := make([]syntax.Row, len(written))
	known := map[*tables.Cell]syntax.Row{} // overlaps can cut one long row into many
	for i, row := range written {
		key := identityOf(row)
		if known[key].Parts == nil {
			known[key] = syntax.Row{
				Label:    syntax.Label{Written: row.Unrolled() + ending},
				Parts:    sync.OnceValue(func() []syntax.LabelPart { return e.labelParts(row) }),
				FollowUp: sync.OnceValue(func() []string { return e.followUp(row) }),
			}
		}
		rows[i] = known[key]
		rows[i].Range = syntax.Range(row.Range)
	}
	return rows
}

// identityOf is the same for the pieces of one row.
func identityOf(row tables.Row) *tables.Cell {
	if len(row.Cells) == 0 {
		return nil
	}
	return &row.Cells[0]
}

// compile returns the resolved tree of notation that is one roll.
func compile(notation string, names resolve.Lookup, counters syntax.Counters) (syntax.Expr, error) {
	line, err := parser.Parse(notation)
	if err != nil {
		return nil, reasonOf(err)
	}
	rolls, err := resolve.InRow(line, names, counters)
	if err != nil {
		return nil, reasonOf(err)
	}
	if len(rolls) != 1 || rolls[0].Times != 1 {
		return nil, errors.New("it is several rolls")
	}
	return rolls[0].Expr, nil
}

// reasonOf drops an error's column, which would be in a text that nobody sees.
func reasonOf(err error) error {
	if inNotation, hasColumn := errors.AsType[*parser.Error](err); hasColumn {
		return errors.New(inNotation.Reason())
	}
	return err
}

// labelParts turns the texts of a row into a label that rolls its dice and names in place.
func (e *entry) labelParts(row tables.Row) (parts []syntax.LabelPart) {
	for i, cell := range row.Split() {
		if len(parts) > 0 && len(cell) > 0 {
			parts = append(parts, syntax.LabelPart{Text: syntax.ColumnGap})
		}
		for _, part := range cell {
			add := func(words string, fill syntax.Expr) {
				parts = append(parts, syntax.LabelPart{Text: words, Fill: fill, Column: i + 1})
			}
			switch dice := diceOf(part); {
			case dice != nil && part.Link != nil:
				add("", repeated(e.reference(part, row.Line), dice))
			case dice != nil:
				add("", dice)
				add(" ("+part.Text+")", nil)
			case part.Name != "" || part.IsCode:
				add("", e.reference(part, row.Line))
			default:
				add(part.Text, nil)
			}
		}
	}
	return append(parts, syntax.LabelPart{})
}

// diceOf returns nil for text, and for what only looks like dice, such as 0d6.
func diceOf(part tables.Part) syntax.Expr {
	if part.Dice == "" {
		return nil
	}
	dice, err := compile(part.Dice, nil, nil)
	if err != nil || !syntax.HasDice(dice) {
		return nil
	}
	return dice
}

// repeated returns a roll that lists as many results of another as its count says.
func repeated(roll, count syntax.Expr) syntax.Expr {
	choice := &syntax.Cases{Subject: count}
	label := syntax.Label{Parts: []syntax.LabelPart{{Text: "none"}}}
	listed := []syntax.LabelPart{{Fill: roll}}
	for times := range tables.MaxRepeats + 1 {
		choice.Cases = append(choice.Cases, syntax.Case{Range: syntax.Range{Low: math.Inf(-1), High: float64(times)}, Result: &syntax.Labelled{Label: label}})
		label = syntax.Label{Parts: slices.Clone(listed)}
		listed = append(listed, syntax.LabelPart{Text: ", ", Fill: roll})
	}
	return choice
}
