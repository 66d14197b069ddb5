package dicetest

import (
	"fmt"
	"strings"

	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
)

// Example is a roll, with all that its names mean.
type Example struct {
	Notation string
	Saved    []string            // lines such as "@f(@x) = @x+1"
	Tables   map[string][]string // by name: the rows from 1 up, where "" is a gap
}

// In an Example, @last is LastTotal, and @hp is as Counter sets it.
const (
	LastTotal = 2
	Counter   = "@hp := 3"
)

var balances = ledger.Balances{"hp": {Name: "hp", Counter: &ledger.Counter{Value: 3}}}

func (e Example) String() string {
	return fmt.Sprintf("%s with %q and the tables %q", e.Notation, e.Saved, e.Tables)
}

// Names returns what the names of the example mean.
func (e Example) Names() (resolve.Lookup, error) {
	definitions := resolve.Definitions{}
	names := resolve.Chain{definitions, resolve.Last(func() (float64, bool) { return LastTotal, true })}
	for _, line := range e.Saved {
		if err := definitions.Define(line); err != nil {
			return nil, err
		}
	}
	for name, rows := range e.Tables {
		definitions[name] = &resolve.Definition{Name: name, Table: newTable(name, rows, names), Source: name + ".txt"}
	}
	return names, nil
}

// Resolve returns the first roll of the example, or its fault.
func (e Example) Resolve() (resolve.Roll, error) {
	names, err := e.Names()
	if err != nil {
		return resolve.Roll{}, err
	}
	return firstRoll(e.Notation, resolve.World{Definitions: names, Balances: balances})
}

func firstRoll(notation string, world resolve.World) (resolve.Roll, error) {
	line, err := parser.Parse(notation)
	if err != nil {
		return resolve.Roll{}, err
	}
	resolved, err := resolve.Line(line, world)
	if err != nil {
		return resolve.Roll{}, err
	}
	if len(resolved.Rolls) == 0 {
		return resolve.Roll{}, &parser.Error{Line: notation, Message: "it rolls nothing"}
	}
	return resolved.Rolls[0], nil
}

// newTable makes a table as the library does, without a file.
func newTable(name string, rows []string, names resolve.Lookup) *syntax.Table {
	table := &syntax.Table{Name: name, Roll: &syntax.Dice{Count: 1, Shape: syntax.Numbered(int64(len(rows)))}}
	for i, row := range rows {
		if row != "" {
			parts := rowParts(row, names)
			table.Rows = append(table.Rows, syntax.Row{
				Range: syntax.Range{Low: float64(i + 1), High: float64(i + 1)},
				Label: syntax.Label{Written: row},
				Parts: func() []syntax.LabelPart { return parts },
			})
		}
	}
	return table
}

// rowParts fills in each word of a row that is a name or dice.
func rowParts(row string, names resolve.Lookup) (parts []syntax.LabelPart) {
	for i, word := range strings.Fields(row) {
		part := syntax.LabelPart{Text: strings.Repeat(" ", min(i, 1))}
		find := func(syntax.Counters) (syntax.Expr, error) {
			roll, err := firstRoll(word, resolve.World{Definitions: names, Balances: balances})
			return roll.Expr, err
		}
		if strings.HasPrefix(word, "@") {
			part.Fill = &syntax.Reference{Written: word, Find: find}
		} else if dice, err := find(nil); err == nil {
			part.Fill = dice
		} else {
			part.Text += word
		}
		parts = append(parts, part)
	}
	return parts
}
