package historypane

import (
	"errors"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

func (h *Model) askToRemove(entry session.Entry) {
	if entry.Unsaved() {
		h.Send(pane.Notice("That has yet to be saved, so it cannot be removed."))
		return
	}
	what := "this row"
	if entry.Roll != nil && h.search.Value() != "" {
		what = "this roll and any others of its line"
	}
	if entry.Roll != nil && entry.Roll.Counter != nil {
		what += ", but not what it did to the counter,"
	}
	h.doomed = &entry
	h.Send(pane.Notice("Remove " + what + " for good? y/n"))
}

func (h *Model) answer(msg tea.KeyMsg) {
	entry := *h.doomed
	h.doomed = nil
	if !key.Matches(msg, yesKey) {
		h.Send(pane.Notice("Nothing was removed."))
		return
	}
	h.Send(pane.Job(func(s *session.Session) tea.Msg {
		err := s.Remove(entry)
		if err != nil && !errors.Is(err, history.ErrNotWiped) {
			return pane.Notice("Cannot remove it: " + text.Clean(err.Error()))
		}
		return pane.Removed{NotWiped: err}
	}))
}

func (h *Model) sayRemoved(removed pane.Removed) {
	notice := "Removed."
	if removed.NotWiped != nil {
		notice = text.Clean(removed.NotWiped.Error())
	}
	h.Send(pane.Notice(notice))
}
