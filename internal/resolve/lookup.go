package resolve

import (
	"maps"
	"slices"

	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// World is all that a line can name. Any part may be nil.
type World struct {
	Definitions Lookup
	Balances    Balances // which lie over those
	Lately      Lately   // orders the names that a fault offers
}

// Balances finds counters and decks. The rows of tables use it as they come up, so
// it must be safe for concurrent use.
type Balances interface {
	Of(name string) ledger.Balance
	All() []ledger.Balance
}

// Lookup finds what names mean.
type Lookup interface {
	// Find returns the definition of a name, in any letter case and without its
	// "@", or nil if there is none. It returns an error for one that is faulty.
	Find(name string) (*Definition, error)
	// Names returns the names that like may be meant for, the likeliest first.
	Names(like string) []string
}

// Definition is what a name means. Nothing in it is ever changed.
type Definition struct {
	Name   string        // in full, such as thorin.axe
	Line   syntax.Line   // its parameters and rolls, as parsed
	Table  *syntax.Table // in place of Line
	Source string        // its file and line; empty for a saved roll
	Scope  Lookup        // the names that it sees before any others, or nil

	IsTotal  bool // it is @last or a counter, which no one has defined
	GivesWay bool // it is a plain list in a note, which may never have been meant to take a name
}

// standingFor returns the definition of a name that is one node.
func standingFor(name string, expr syntax.Expr) *Definition {
	return &Definition{Name: name, Line: syntax.Line{Rolls: []syntax.Roll{{Times: 1, Expr: expr}}}, IsTotal: true}
}

// WithWarnings returns a copy of the definition that warns whoever rolls it.
func (d *Definition) WithWarnings(warnings ...string) *Definition {
	warned := *d
	if warned.Table != nil {
		table := *warned.Table
		table.Warnings = slices.Concat(table.Warnings, warnings)
		warned.Table = &table
	} else {
		warned.Line.Rolls = slices.Clone(warned.Line.Rolls)
		warned.Line.Rolls[0].Warnings = slices.Concat(warned.Line.Rolls[0].Warnings, warnings)
	}
	return &warned
}

// Chain is lookups in order: the first that knows a name wins.
type Chain []Lookup

// Find implements Lookup.
func (c Chain) Find(name string) (*Definition, error) {
	for _, lookup := range c {
		if definition, err := lookup.Find(name); err != nil || definition != nil {
			return definition, err
		}
	}
	return nil, nil
}

// Last is the Lookup of @last. It returns the total of the roll before, if there
// has been one.
type Last func() (total float64, found bool)

// Find implements Lookup.
func (l Last) Find(name string) (*Definition, error) {
	if text.Fold(name) != syntax.LastName {
		return nil, nil
	}
	last := &syntax.Total{Name: syntax.LastName, Varies: true}
	if total, found := l(); found {
		last.Value = &total
	}
	return standingFor(last.Name, last), nil
}

// Names implements Lookup.
func (Last) Names(like string) []string { return Likely(like, []string{syntax.LastName}) }

// Definitions is a Lookup of definitions that are at hand, by their folded names.
type Definitions map[string]*Definition

// Define adds what a line such as "@name = 1d6" defines.
func (d Definitions) Define(line string) error {
	parsed, err := parser.Parse(line)
	if err == nil {
		d[text.Fold(parsed.SaveAs)] = &Definition{Name: parsed.SaveAs, Line: parsed}
	}
	return err
}

// Find implements Lookup.
func (d Definitions) Find(name string) (*Definition, error) { return d[text.Fold(name)], nil }

// Names implements Lookup.
func (d Definitions) Names(like string) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(d)) {
		names = append(names, d[key].Name)
	}
	return Likely(like, names)
}
