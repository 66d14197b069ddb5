package historypane

import (
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

func (h *Model) askToRemove(entry *history.Entry) tea.Cmd {
	what := "this row"
	if entry.Roll != nil && h.search.Value() != "" {
		what = "this roll and any others of its line"
	}
	doomed := new(*entry)
	h.doomed = doomed
	return h.sending(pane.Job(func(s *session.Session) tea.Msg {
		removal, _ := s.Removal(*doomed) // removing it says what is wrong
		return question{doomed, "Remove " + what + " for good? y/n" + consequence(removal)}
	}))
}

// question is what to ask before an entry is removed.
type question struct {
	about *history.Entry
	text  string
}

func consequence(removal session.Removal) string {
	switch {
	case removal.IsTooOld:
		return " · what it did to counters and decks stays"
	case len(removal.Shifts) > 0:
		const room = 40 // beside the question, at 80 columns
		most := len(removal.Shifts)
		for most > 1 && render.Width(diceview.Shifts(removal.Shifts, most)) > room {
			most = min(most-1, room)
		}
		return " · then " + diceview.Shifts(removal.Shifts, most)
	}
	return ""
}

func (h *Model) answer(msg tea.KeyMsg) tea.Cmd {
	entry := *h.doomed
	h.doomed = nil
	if !strings.EqualFold(msg.String(), "y") {
		return h.sending(pane.Notice("Nothing was removed."))
	}
	return h.sending(pane.Job(func(s *session.Session) tea.Msg {
		err := s.Remove(entry)
		if err != nil && !errors.Is(err, history.ErrNotWiped) {
			return pane.Notice("Cannot remove it: " + text.Clean(err.Error()))
		}
		return pane.Removed{Key: entry.Key, NotWiped: err}
	}))
}

func (h *Model) sayRemoved(removed pane.Removed) {
	notice := "Removed."
	if removed.NotWiped != nil {
		notice = text.Clean(removed.NotWiped.Error())
	}
	h.Send(pane.Notice(notice))
}
