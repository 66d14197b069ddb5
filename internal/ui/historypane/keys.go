package historypane

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ui/pane"
)

// These also work on the page that they open.
var (
	statsKey    = pane.Bind("s", "stats")
	allStatsKey = pane.Bind("S", "stats of all time")
)

// Keys returns the keys of the list, of a search, or of the answer to a question.
func (h *Model) Keys() *pane.Keymap {
	keys := &pane.Keymap{Title: "In the history", Otherwise: h.Unbound}
	if h.searching {
		keys.Otherwise = h.editSearch
	}
	keys.Take(func(tea.KeyMsg) bool { return true }, h.answer).While(h.doomed != nil)

	keys.Take(isForSearch, h.editSearch).While(h.searching)
	endSearch := keys.Add(pane.Bind("enter", "browse these"), pane.Doing(func() { h.searching = false })).While(h.searching).Unlisted()
	dropSearch := keys.Add(pane.Bind("esc", "end search"), pane.Starting(h.dropSearch)).While(h.searching || h.visiting || h.search.Value() != "").Unlisted()
	keys.Add(pane.Bind("ctrl+r", "search"), pane.Doing(h.startSearch)).Anywhere()

	scroll := keys.Add(pane.ScrollKeys, h.step)
	keys.Add(pane.FirstKey, pane.Starting(func() tea.Cmd { return h.jump(history.Newest) }))
	keys.Add(pane.LastKey, pane.Starting(func() tea.Cmd { return h.jump(history.Oldest) }))
	search := keys.Add(pane.Bind("/", "search"), pane.Doing(h.startSearch))
	open := keys.Add(pane.Bind("enter", "open"), h.onIntact(h.open))
	again := keys.Add(pane.Bind("r", "again"), h.onIntact(h.again))
	reroll := keys.Add(pane.RerollKey, nil)
	edit := keys.Add(pane.Bind("e", "edit"), h.onIntact(h.edit))
	copyEntry := keys.Add(pane.Bind("y", "copy", "y", "ctrl+y"), h.onIntact(h.copy))
	replay := keys.Add(pane.Bind("p", "replay"), h.onIntact(h.replay))
	remove := keys.Add(pane.Bind("d", "remove", "d", "delete"), h.onEntry(h.askToRemove))
	showStats := pane.Doing(func() { h.showStats(time.Now().Add(-tonight)) })
	stats := keys.Add(statsKey, showStats)
	keys.Add(allStatsKey, pane.Doing(func() { h.showStats(time.Time{}) }))
	keys.AddWord("history", "browse the history", pane.Doing(func() { h.Send(pane.Focus{Pane: pane.History}) }))
	keys.AddWord("stats", "show how lucky the dice were", showStats)

	keys.Footer = func() []*pane.Key {
		switch entry := h.selection(); {
		case h.searching:
			return []*pane.Key{endSearch, scroll, dropSearch}
		case h.search.Value() != "":
			return []*pane.Key{dropSearch, open, again, edit, copyEntry, stats}
		case entry != nil && entry.Note != "":
			return []*pane.Key{open, search, stats, copyEntry, remove}
		case entry != nil && entry.Spin != nil:
			return []*pane.Key{open, replay, search, stats, again, copyEntry}
		}
		return []*pane.Key{open, again, reroll, search, stats, copyEntry, edit, remove}
	}
	return keys
}

// Guide is empty: the keys say it all.
func (h *Model) Guide(int) []string { return nil }

func isForSearch(msg tea.KeyMsg) bool {
	return pane.IsText(msg) || msg.Type == tea.KeyHome || msg.Type == tea.KeyEnd || msg.Type == tea.KeyDelete
}

func (h *Model) startSearch() {
	h.Send(pane.Focus{Pane: pane.History})
	h.searching, h.visiting = true, h.visiting || !h.room.Focused
}

// dropSearch goes back to where the search began.
func (h *Model) dropSearch() tea.Cmd {
	h.searching = false
	if h.visiting {
		h.Send(pane.Focus{Pane: h.outside})
	}
	if h.search.Value() == "" {
		return nil
	}
	h.rewind()
	return h.reload()
}

func (h *Model) editSearch(msg tea.KeyMsg) tea.Cmd {
	before := h.search.Value()
	h.search.Press(msg)
	if h.search.Value() == before {
		return nil
	}
	return h.jump(history.Newest)
}

// step moves the selection, or says that it is at an end.
func (h *Model) step(msg tea.KeyMsg) tea.Cmd {
	rows, _ := h.list.Step(msg)
	before := h.list.Selected()
	cmd := h.move(rows)
	switch {
	case h.list.Selected() != before || !h.settled():
	case rows < 0:
		h.Send(pane.Notice("There is nothing newer."))
	default:
		h.Send(pane.Notice("There is nothing older."))
	}
	return cmd
}

func (h *Model) showStats(since time.Time) {
	if h.withheld[pane.Reels] != nil {
		h.Send(pane.Notice("Finish the round on the reels first: the stats would give its win away."))
		return
	}
	h.Send(statsPage(h.Theme, h.History, history.Filter{Search: h.search.Value(), Since: since}))
}
