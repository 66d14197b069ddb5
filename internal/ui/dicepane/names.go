package dicepane

import (
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/session"
	"dicetui/internal/ui/namelist"
	"dicetui/internal/ui/pane"
)

// This file keeps the names up with the history and the library.

// catalogRead is the library as it has just been read.
type catalogRead struct {
	catalog    *library.Catalog
	rows       []namelist.Row
	emptyPaths []library.Fault
}

func load(lib *library.Library) tea.Cmd {
	if lib == nil {
		return nil
	}
	return func() tea.Msg { return readCatalog(lib) }
}

func readCatalog(lib *library.Library) catalogRead {
	catalog := lib.Catalog()
	library.Search("warm", catalog) // the first search indexes the words, which no key should wait for
	return catalogRead{catalog, namelist.InLibrary(catalog), lib.EmptyPaths()}
}

// watch waits for the library to change.
func watch(lib *library.Library, clock pane.Clock) tea.Cmd {
	return clock.Poll(func() tea.Msg {
		if !lib.Changed() {
			return nil
		}
		return readCatalog(lib)
	})
}

// keep takes in the saved rolls, counters and decks, and reports whether they have changed.
func (d *Model) keep(saved session.Saved, balances ledger.Balances) bool {
	if !d.names.Keep(saved, balances) {
		return false
	}
	d.list.Learn(&d.names, d.inLibrary)
	return true
}

// learn takes in the library as it is now, and waits for it to change.
func (d *Model) learn(read catalogRead) tea.Cmd {
	if d.names.Catalog == nil && len(read.emptyPaths) > 0 {
		d.Send(pane.Notice(read.emptyPaths[0].Error()))
	}
	d.names.Catalog = read.catalog
	d.inLibrary = read.rows
	d.list.Learn(&d.names, d.inLibrary)
	return tea.Batch(d.read(), d.recount(), watch(d.library, d.Clock))
}
