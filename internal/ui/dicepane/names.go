package dicepane

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// names is all that "@" can lead to. Only the world that it makes reads any file.
type names struct {
	history *history.History
	library *library.Library // or nil

	saved        session.Saved
	balances     ledger.Balances
	savedEntries []library.Item // and the counters, which hide any of those
	last         *float64       // nil until something is rolled in this run
	catalog      *library.Catalog
	listed       []pickerRow // of the catalog
	edition      int         // goes up with each change
}

// catalogRead is the library as it has just been read.
type catalogRead struct {
	catalog    *library.Catalog
	listed     []pickerRow
	emptyPaths []library.Fault
}

func (n *names) load() tea.Cmd {
	lib := n.library
	if lib == nil {
		return nil
	}
	return func() tea.Msg { return readCatalog(lib) }
}

func readCatalog(lib *library.Library) catalogRead {
	catalog := lib.Catalog()
	catalog.Search("warm") // the first search indexes the words, which no key should wait for
	return catalogRead{catalog, libraryRows(catalog), lib.EmptyPaths()}
}

// watch waits for the library to change.
func (n *names) watch(clock pane.Clock) tea.Cmd {
	lib := n.library
	return clock.Poll(func() tea.Msg {
		if !lib.Changed() {
			return nil
		}
		return readCatalog(lib)
	})
}

// keep takes in the saved rolls, counters and decks, and reports whether they have changed.
func (n *names) keep(saved session.Saved, balances ledger.Balances) bool {
	if maps.Equal(n.saved, saved) && reflect.DeepEqual(n.balances, balances) {
		return false
	}
	n.saved, n.balances, n.savedEntries = saved, balances, nil
	for _, roll := range saved.WithCounters(balances).Sorted() {
		entry, _ := n.entry(roll.Name)
		n.savedEntries = append(n.savedEntries, entry)
	}
	n.edition++
	return true
}

func counterEntry(balance ledger.Balance) library.Item {
	return library.Item{Name: balance.Name, Kind: library.Roll, Notation: balance.Counter.String()}
}

// keptRows lists the counters and decks, and then the other saved rolls.
func (n *names) keptRows() []pickerRow {
	var inPlay []library.Item
	for _, balance := range n.balances.All() {
		entry, _ := n.entry(balance.Name)
		entry.Name = balance.Name // a deck outlasts its file
		inPlay = append(inPlay, entry)
	}
	saved := slices.DeleteFunc(slices.Clone(n.savedEntries), func(entry library.Item) bool { return !n.balances.Of(entry.Name).IsEmpty() })
	return slices.Concat(group("in play", inPlay), group("saved", saved))
}

func savedEntry(roll history.SavedRoll) library.Item {
	entry := library.Item{Name: roll.Name, Kind: library.Roll, Notation: roll.Notation}
	if roll.Parameters == "" {
		return entry
	}
	if line, err := parser.Parse(roll.Line()); err == nil { // an earlier release may have saved it
		entry.Describe(line)
	}
	return entry
}

// world gives names the meanings that the session will. It can be used off the
// update loop.
func (n *names) world() resolve.World {
	last := n.last
	past := n.history
	chain := resolve.Chain{n.saved, resolve.Last(func() (float64, bool) {
		if last != nil {
			return *last, true
		}
		total, found, _ := past.Store().LastTotal() // a file that cannot be read has none
		return total, found
	})}
	if n.library != nil {
		chain = append(chain, n.library)
	}
	return resolve.World{Definitions: chain, Balances: n.balances}
}

var lastEntry = library.Item{Name: "last", Kind: library.Roll, Help: "the total of the roll before"}

// entry describes a name.
func (n *names) entry(name string) (library.Item, bool) {
	if balance := n.balances.Of(name); balance.Counter != nil {
		return counterEntry(balance), true
	}
	if roll, found := n.saved[text.Fold(name)]; found {
		return savedEntry(roll), true
	}
	if text.Fold(name) == lastEntry.Name {
		return lastEntry, true
	}
	return n.catalog.Item(name)
}

// complete returns the names that typed may be meant for, the likeliest first. Rolls
// come before the numbers that they are made from.
func (n *names) complete(typed string) (entries []*library.Item) {
	const mostReordered = 200
	key := text.Fold(typed)
	member := "." + key
	var inside, numbers []*library.Item
	for i, entry := range n.savedEntries {
		switch at := strings.Index(text.Fold(entry.Name), key); {
		case at == 0:
			entries = append(entries, &n.savedEntries[i])
		case at > 0 && len(key) > 2:
			inside = append(inside, &n.savedEntries[i])
		}
	}
	if _, isSaved := n.saved[lastEntry.Name]; !isSaved && strings.HasPrefix(lastEntry.Name, key) {
		numbers = append(numbers, &lastEntry)
	}
	matches := n.catalog.Search(typed)
	for i, entry := range matches {
		name := text.Fold(entry.Name)
		if i == mostReordered || !strings.HasPrefix(name, key) && !strings.Contains(name, member) {
			inside = append(inside, matches[i:]...) // they only have the words, or are far down
			break
		}
		if isNumber(entry) {
			numbers = append(numbers, entry)
		} else {
			entries = append(entries, entry)
		}
	}
	return slices.DeleteFunc(slices.Concat(entries, numbers, inside), func(entry *library.Item) bool {
		if len(n.savedEntries) == 0 || entry.Path == "" {
			return false
		}
		_, isHidden := n.saved[text.Fold(entry.Name)]
		return isHidden || n.balances.Of(entry.Name).Counter != nil
	})
}

// isNumber reports whether a name is a constant, such as a character's strength.
func isNumber(entry *library.Item) bool {
	if entry.Kind == library.Table {
		return false
	}
	_, err := strconv.ParseFloat(entry.Notation, 64)
	return err == nil
}

// isCountable reports whether a name is a constant, or a number with bounds.
func isCountable(entry *library.Item) bool {
	if !strings.Contains(entry.Notation, " of ") {
		return isNumber(entry) && len(entry.Parameters) == 0
	}
	line, err := parser.Parse("@n = " + entry.Notation)
	return err == nil && line.Rolls[0].Bounds != nil
}

// opening returns a name as one starts to type a use of it.
func opening(entry library.Item) string {
	if entry.Required > 0 {
		return "@" + entry.Name + "("
	}
	return "@" + entry.Name
}

func isInName(r rune) bool { return r == '.' || parser.IsNamePart(r) }

// nameAt returns the name whose "@" is at offset, or nothing if there is none.
func nameAt(line string, offset int) string {
	rest, found := strings.CutPrefix(line[offset:], "@")
	if !found {
		return ""
	}
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, isInName))]
}

// nameEnding returns the name, or the start of one, that text ends in.
func nameEnding(text string) (name string, found bool) {
	before := strings.TrimRightFunc(text, isInName)
	return text[len(before):], strings.HasSuffix(before, "@")
}
