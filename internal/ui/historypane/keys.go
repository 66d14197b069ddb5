package historypane

import (
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ui/pane"
)

var (
	searchKey     = pane.Bind("ctrl+r", "search")
	searchHereKey = pane.Bind("/", "search")
	endSearchKey  = pane.Bind("enter", "browse these")
	dropSearchKey = pane.Bind("esc", "end search")
	openKey       = pane.Bind("enter", "open")
	againKey      = pane.Bind("r", "again")
	editKey       = pane.Bind("e", "edit")
	replayKey     = pane.Bind("p", "replay")
	statsKey      = pane.Bind("s", "stats")
	allStatsKey   = pane.Bind("S", "stats of all time")
	removeKey     = pane.Bind("d", "remove", "d", "delete")
	yesKey        = pane.Bind("y", "remove it", "y", "Y")
	copyKey       = pane.Bind("y", "copy", "y", "ctrl+y")
)

// Claims takes all text during a search, and the answer to a question.
func (h *Model) Claims(msg tea.KeyMsg) bool {
	return h.doomed != nil || h.searching && pane.IsText(msg)
}

// Keys returns the keys that matter now.
func (h *Model) Keys() []key.Binding {
	switch entry := h.selection(); {
	case h.searching:
		return []key.Binding{endSearchKey, pane.ScrollKeys, dropSearchKey}
	case h.search.Value() != "":
		return []key.Binding{dropSearchKey, openKey, againKey, editKey, copyKey, statsKey}
	case entry != nil && entry.Note != "":
		return []key.Binding{openKey, searchHereKey, statsKey, copyKey, removeKey}
	case entry != nil && entry.Spin != nil:
		return []key.Binding{openKey, replayKey, searchHereKey, statsKey, againKey, copyKey}
	}
	return []key.Binding{openKey, againKey, pane.RerollKey, searchHereKey, statsKey, copyKey, editKey, removeKey}
}

// Help returns the pane's keys.
func (h *Model) Help() pane.Help {
	return pane.Help{
		Title:     "In the history",
		Keys:      []key.Binding{pane.ScrollKeys, pane.FirstKey, pane.LastKey, searchHereKey, openKey, againKey, pane.RerollKey, editKey, copyKey, replayKey, removeKey, statsKey, allStatsKey},
		Shortcuts: []key.Binding{searchKey},
	}
}

func (h *Model) press(msg tea.KeyMsg) tea.Cmd {
	switch rows, moves := h.list.Step(msg); {
	case h.doomed != nil:
		h.answer(msg)
	case h.Claims(msg):
		return h.editSearch(msg)
	case key.Matches(msg, searchKey, searchHereKey):
		h.Send(pane.Focus{Pane: pane.History})
		h.searching, h.visiting = true, h.visiting || !h.room.Focused
	case key.Matches(msg, dropSearchKey) && (h.searching || h.visiting || h.search.Value() != ""):
		return h.dropSearch()
	case key.Matches(msg, endSearchKey) && h.searching:
		h.searching = false
	case moves && !key.Matches(msg, pane.FirstKey, pane.LastKey):
		return h.step(rows)
	case key.Matches(msg, openKey, againKey, editKey, copyKey, replayKey):
		return h.act(msg)
	case h.searching:
		return h.editSearch(msg)
	case key.Matches(msg, removeKey):
		return h.act(msg)
	case key.Matches(msg, statsKey, allStatsKey) && h.withheld[pane.Reels] != nil:
		h.Send(pane.Notice("Finish the round on the reels first: the stats would give its win away."))
	case key.Matches(msg, statsKey):
		h.Send(statsPage(h.Theme, h.History, history.Filter{Search: h.search.Value(), Since: time.Now().Add(-tonight)}))
	case key.Matches(msg, allStatsKey):
		h.Send(statsPage(h.Theme, h.History, history.Filter{Search: h.search.Value()}))
	case key.Matches(msg, pane.FirstKey):
		return h.jump(history.Newest)
	case key.Matches(msg, pane.LastKey):
		return h.jump(history.Oldest)
	default:
		h.Send(pane.Unbound{Key: msg})
	}
	return nil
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
func (h *Model) step(rows int) tea.Cmd {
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

// act does what a key asks with the selected entry.
func (h *Model) act(msg tea.KeyMsg) tea.Cmd {
	switch entry := h.selection(); {
	case !h.settled():
		h.Send(pane.Postpone{Key: msg})
	case entry == nil:
		h.Send(pane.Notice("There is no entry to select."))
	case key.Matches(msg, removeKey):
		h.askToRemove(*entry)
	case entry.Damage != nil:
		h.Send(pane.Notice(entry.Damage.Error()))
	case h.isWithheld(entry) && key.Matches(msg, openKey, copyKey):
		h.Send(pane.Notice("That spin is still being played."))
	case key.Matches(msg, openKey):
		h.Send(entryPage(h.Theme, h.History, *entry))
	case key.Matches(msg, copyKey):
		return copyEntry(h.Context, h.History, *entry)
	case key.Matches(msg, replayKey) && entry.Spin != nil:
		h.Send(pane.Replay{Entry: entry})
	case key.Matches(msg, replayKey):
		h.Send(pane.Notice("Only a spin can be replayed."))
	case entry.Note != "":
		h.Send(pane.Notice("That is a note, not a roll."))
	case key.Matches(msg, againKey) && entry.Spin != nil:
		h.Send(pane.SpinAgain{})
	case key.Matches(msg, againKey):
		h.Send(pane.RollAgain{Roll: wholeLine(entry)})
	case entry.Spin != nil:
		h.Send(pane.Notice("Only a roll can be edited."))
	default:
		h.Send(pane.EditRoll{Roll: wholeLine(entry)})
	}
	return nil
}

// wholeLine returns a roll that repeats all that a row stands for.
func wholeLine(entry *history.Entry) *history.Roll {
	if entry.Rolls > 1 {
		return &history.Roll{Notation: entry.Line}
	}
	return entry.Roll
}
