package library

import (
	"errors"
	"maps"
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
	f.shelve(&c.shelf, found, nameTables(found, nil), mainTable(found), len(found) == 1)
}

// addLists gives the file's name to the only list that is listed, if there is no table.
func (f *file) addLists(c *contents, lists []tables.Table) {
	isAside := func(list tables.Table) bool { return list.IsAside }
	listed := slices.DeleteFunc(slices.Clone(lists), isAside)
	lists = slices.Concat(listed, slices.DeleteFunc(lists, func(list tables.Table) bool { return !list.IsAside })) // so they choose their names first
	main := -1
	if len(listed) == 1 && len(c.declarations) == 0 {
		main = 0
	}
	f.shelve(&c.lists, lists, nameTables(lists, slices.Collect(maps.Keys(c.members))), main, main == 0)
	c.lists.declarations = slices.DeleteFunc(c.lists.declarations, func(d *declaration) bool { return d.table.IsAside })
}

// shelve declares some tables. The main one also has the file's name, and is listed by that if it is the only one.
func (f *file) shelve(c *shelf, found []tables.Table, namings []naming, main int, isOnly bool) {
	var added []*declaration
	for i, named := range namings {
		d := f.add(c, named.listed, found[i].Line)
		if i == main {
			c.alias(d, "")
		}
		for _, other := range named.others {
			c.alias(d, other)
		}
		d.table = &found[i]
		d.title = strings.Join(named.title, syntax.ColumnGap)
		added = append(added, d)
	}
	if isOnly {
		added[0].Name = f.name
	}
	c.declarations = nil
	for _, d := range added {
		for _, w := range d.table.Warnings {
			d.warnings = append(d.warnings, d.warning(w.Line, "%s", w.Message))
		}
		d.describeTable()
		c.declarations = append(c.declarations, d)
		d.addColumns(c)
	}
}

func (d *declaration) describeTable() {
	d.Kind = Table
	if d.table.Err != nil {
		d.fail(d.fault(d.table.ErrLine, "%s", d.table.Err))
		return
	}
	d.Parameters = []string{"@roll = " + d.table.Die}
	d.Help = strings.TrimPrefix(d.title+": ", ": ") + d.table.Die + ", " + text.Count(len(d.table.Rows), "row")
	d.definition = sync.OnceValues(d.defineTable)
}

// addColumns makes a table of each column of text, if there are several. Its
// header follows any name of the whole table.
func (d *declaration) addColumns(c *shelf) {
	if headers := len(d.table.Headers); headers == 1 || headers > tables.MaxColumns || d.Fault != "" {
		return
	}
	for i, header := range d.table.Headers {
		column := &declaration{Item: d.Item, file: d.file, warnings: d.warnings}
		column.column = i + 1
		column.title = strings.Trim(d.title+syntax.ColumnGap+header, " ·")
		column.Name = d.Name + ".column_" + strconv.Itoa(i+1)
		column.describeTable()
		d.columns = append(d.columns, column)
		name := nameFrom(header)
		if name == "" {
			continue
		}
		for _, member := range d.members {
			c.alias(column, strings.TrimPrefix(member+"."+name, "."))
		}
		if len(column.members) == 0 {
			continue
		}
		column.Name = d.file.name + "." + column.members[0]
		if d.Name == d.file.name && slices.Contains(column.members, name) {
			column.Name = d.Name + "." + name
		}
		c.declarations = append(c.declarations, column)
	}
}

func (d *declaration) defineTable() (*resolve.Definition, error) {
	die, err := compile(d.table.Die, nil, nil)
	if err != nil {
		return nil, d.fault(d.Line, "its die, %s, cannot be rolled: %s", d.table.Die, err)
	}
	table := d.compileTable(die)
	return withWarnings(&resolve.Definition{Name: d.Name, Table: table, Source: place(d.Path, d.Line), GivesWay: d.table.IsList}, d.warnings), nil
}

func (d *declaration) compileTable(die syntax.Expr) *syntax.Table {
	table := &syntax.Table{Name: d.Name, Roll: die, GapBelow: d.table.GapBelow, GapAbove: d.table.GapAbove}
	if d.column == 0 && len(d.table.Headers) > 1 {
		table.Headers = d.table.Headers
	}
	if d.column > 0 || !d.table.EachColumn {
		table.Rows = d.compileRows("")
		return table
	}
	table.Rows = d.columns[0].compileRows(syntax.ColumnGap + "…")
	for _, column := range d.columns[1:] {
		table.Beside = append(table.Beside, column.compileTable(die))
	}
	return table
}

// compileRows leaves the work on each row until it comes up.
func (d *declaration) compileRows(ending string) []syntax.Row {
	written := d.Rows(len(d.table.Rows))
	rows := make([]syntax.Row, len(written))
	known := map[*tables.Cell]syntax.Row{} // overlaps can cut one long row into many
	for i, row := range written {
		key := identityOf(row)
		if known[key].Parts == nil {
			known[key] = syntax.Row{
				Label:    syntax.Label{Written: row.Unrolled() + ending},
				Parts:    sync.OnceValue(func() []syntax.LabelPart { return d.labelParts(row) }),
				FollowUp: sync.OnceValue(func() []string { return d.followUp(row) }),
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
func (d *declaration) labelParts(row tables.Row) (parts []syntax.LabelPart) {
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
				add("", repeated(d.reference(part, row.Line), dice))
			case dice != nil:
				add("", dice)
				add(" ("+part.Text+")", nil)
			case part.Name != "" || part.IsCode:
				add("", d.reference(part, row.Line))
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
