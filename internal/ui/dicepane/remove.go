package dicepane

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// This file removes the saved roll or the counter that is selected in the list of names.

func (d *Model) canRemove() bool {
	item, _ := d.list.Selection()
	return d.names.Saved[text.Fold(item.Name)].Name != "" || !d.names.Balances.Of(item.Name).IsEmpty()
}

// askToRemove asks only about a saved roll, since undo brings a counter back.
func (d *Model) askToRemove() {
	item, _ := d.list.Selection()
	switch _, isSaved := d.names.Saved[text.Fold(item.Name)]; {
	case !d.names.Balances.Of(item.Name).IsEmpty():
		d.playByKey("reset @" + item.Name)
	case isSaved:
		d.doomed = item.Name
		d.Send(pane.Notice("Remove @" + item.Name + " for good? y/n"))
	default:
		d.Send(pane.Notice("Only a saved roll or a counter can be removed here."))
	}
}

// savedRemoved follows the removal of a saved roll.
type savedRemoved struct {
	roll  history.SavedRoll
	saved session.Saved // those that are left
}

func (d *Model) answer(msg tea.KeyMsg) tea.Cmd {
	roll := d.names.Saved[text.Fold(d.doomed)]
	if d.doomed = ""; !strings.EqualFold(msg.String(), "y") {
		d.Send(pane.Notice("Nothing was removed."))
		return nil
	}
	d.Send(pane.Job(func(s *session.Session) tea.Msg {
		if err := s.History.Store().Remove(roll.Name); err != nil {
			return pane.Notice("Cannot remove it: " + text.Clean(s.History.WithPath(err).Error()))
		}
		return savedRemoved{roll, session.SavedIn(s.History)}
	}))
	return nil
}

// forget leaves the definition among the lines to recall.
func (d *Model) forget(removed savedRemoved) tea.Cmd {
	d.keep(removed.saved, d.names.Balances)
	d.prompt.Remember(removed.roll.Line())
	notice := "Removed @" + removed.roll.Name
	if users := removed.saved.Using(removed.roll.Name); len(users) > 0 {
		notice += "; @" + users[0].Name + " needs it"
	}
	d.Send(pane.Notice(notice + ". ↑ at the prompt recalls its line."))
	if d.result.last.Save.Name != "" {
		d.result = result{}
	}
	return d.read()
}
