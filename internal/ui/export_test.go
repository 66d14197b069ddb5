package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
)

// KeyClashes returns, by the title of its table, each key that something else would get first.
func (m *Model) KeyClashes() map[string][]string {
	own := m.keys()
	clashes := map[string][]string{own.Title: own.Clashes()}
	for _, p := range m.panes {
		before := slices.Concat(own.Listed(), own.Shortcuts(), []key.Binding{helpLetter, quitLetter})
		for _, other := range m.panes {
			if other != p {
				before = append(before, other.Keys().Shortcuts()...)
			}
		}
		clashes[p.Keys().Title] = p.Keys().Clashes(before...)
	}
	return clashes
}
