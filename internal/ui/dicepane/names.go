package dicepane

import (
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
)

// names is what the pane knows of the names, and how it keeps up with the library.
type names struct {
	session.Names
	library *library.Library // or nil
	listed  []pickerRow      // of the catalog
	edition int              // goes up with each change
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
	library.Search("warm", catalog) // the first search indexes the words, which no key should wait for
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

func (n *names) keep(saved session.Saved, balances ledger.Balances) bool {
	if !n.Keep(saved, balances) {
		return false
	}
	n.edition++
	return true
}
