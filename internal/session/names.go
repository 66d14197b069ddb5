package session

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
)

// chainOf puts the meanings of a name in order: a saved roll, then @last, then the
// library, which may be nil. A counter lies over them all.
func chainOf(saved resolve.Lookup, last resolve.Last, files resolve.Lookup) resolve.Chain {
	if files == nil {
		return resolve.Chain{saved, last}
	}
	return resolve.Chain{saved, last, files}
}

// Names is all that "@" can lead to, as it was last seen. Unlike a Session, it can be asked
// at any time, and only its World reads any file.
type Names struct {
	History *history.History
	Library resolve.Lookup   // or nil
	Catalog *library.Catalog // of the library
	Last    *float64         // nil if the history knows best

	Lately resolve.Lately

	Saved    Saved // these two change through Keep
	Balances ledger.Balances
	kept     *library.Catalog
}

var lastCatalog = library.CatalogOf([]library.Item{{Name: "last", Kind: library.Number, Help: "the total of the roll before"}})

// Keep takes in the saved rolls, counters and decks, and reports whether they have changed.
func (n *Names) Keep(saved Saved, balances ledger.Balances) bool {
	if maps.Equal(n.Saved, saved) && reflect.DeepEqual(n.Balances, balances) {
		return false
	}
	var items []library.Item
	for _, roll := range saved.WithCounters(balances).Sorted() {
		items = append(items, keptItem(roll, balances.Of(roll.Name)))
	}
	n.Saved, n.Balances, n.kept = saved, balances, library.CatalogOf(items)
	return true
}

func keptItem(roll history.SavedRoll, balance ledger.Balance) library.Item {
	if balance.Counter != nil {
		return library.Item{Name: balance.Name, Kind: library.Roll, Notation: balance.Counter.String()}
	}
	item := library.Item{Name: roll.Name, Kind: library.Roll, Notation: roll.Notation}
	if roll.Parameters == "" {
		return item
	}
	if line, err := parser.Parse(roll.Line()); err == nil { // an earlier release may have saved it
		item.Describe(line)
	}
	return item
}

// World gives names the meanings that a session will. It does not change with n.
func (n *Names) World() resolve.World {
	last, past := n.Last, n.History
	lastTotal := func() (float64, bool) {
		if last != nil {
			return *last, true
		}
		total, found, _ := past.Store().LastTotal() // a file that cannot be read has none
		return total, found
	}
	return resolve.World{Definitions: chainOf(n.Saved, lastTotal, n.Library), Balances: n.Balances, Lately: n.Lately}
}

// catalogs are in the order of chainOf.
func (n *Names) catalogs() []*library.Catalog {
	return []*library.Catalog{n.kept, lastCatalog, n.Catalog}
}

// Item describes a name.
func (n *Names) Item(name string) (library.Item, bool) {
	for _, catalog := range n.catalogs() {
		if item, found := catalog.Item(name); found {
			return item, true
		}
	}
	return library.Item{}, false
}

// Search returns the names that typed may be meant for, the likeliest first.
func (n *Names) Search(typed string) []*library.Item {
	matches := library.Search(typed, n.catalogs()...)
	if _, isWhole := n.Item(typed); isWhole || len(n.Lately) == 0 {
		return matches
	}
	var namesakes []string
	for _, match := range matches {
		if start := len(match.Name) - len(typed); start > 0 && match.Name[start-1] == '.' && strings.EqualFold(match.Name[start:], typed) {
			namesakes = append(namesakes, match.Name)
		}
	}
	if len(namesakes) > 1 { // that of the file that was used last leads
		latest := n.Lately.First(namesakes)[0]
		place := slices.IndexFunc(matches, func(match *library.Item) bool { return match.Name == latest })
		matches = slices.Concat(matches[place:place+1], matches[:place], matches[place+1:])
	}
	return matches
}

// InPlay describes the counters and decks.
func (n *Names) InPlay() (items []library.Item) {
	for _, balance := range n.Balances.All() {
		item, _ := n.Item(balance.Name)
		item.Name = balance.Name // a deck outlasts its file
		items = append(items, item)
	}
	return items
}

// AtRest describes the saved rolls that are not in play.
func (n *Names) AtRest() (items []library.Item) {
	for _, roll := range n.Saved.Sorted() {
		if item, _ := n.Item(roll.Name); n.Balances.Of(roll.Name).IsEmpty() {
			items = append(items, item)
		}
	}
	return items
}
