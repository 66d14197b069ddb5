package historypane

import (
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ui/pane"
)

// This file does what a key asks with the selected entry.

type entryAction func(*history.Entry) tea.Cmd

// onEntry makes an action that waits until the selection is where the keys have put it.
func (h *Model) onEntry(do entryAction) pane.Action {
	return func(msg tea.KeyMsg) tea.Cmd {
		switch entry := h.selection(); {
		case !h.settled():
			return h.sending(pane.Postpone{Key: msg})
		case entry == nil:
			return h.sending(pane.Notice("There is no entry to select."))
		default:
			return do(entry)
		}
	}
}

// onIntact is onEntry for what a damaged entry is of no use to.
func (h *Model) onIntact(do entryAction) pane.Action {
	return h.onEntry(func(entry *history.Entry) tea.Cmd {
		if entry.Damage != nil {
			return h.sending(pane.Notice(entry.Damage.Error()))
		}
		return do(entry)
	})
}

// sending is Send, as the end of an action.
func (h *Model) sending(msg tea.Msg) tea.Cmd {
	h.Send(msg)
	return nil
}

const (
	stillPlaying = pane.Notice("That spin is still being played.")
	onlyANote    = pane.Notice("That is a note, not a roll.")
)

func (h *Model) open(entry *history.Entry) tea.Cmd {
	if h.isWithheld(entry) {
		return h.sending(stillPlaying)
	}
	return h.sending(entryPage(h.Theme, h.History, *entry))
}

func (h *Model) copy(entry *history.Entry) tea.Cmd {
	if h.isWithheld(entry) {
		return h.sending(stillPlaying)
	}
	return copyEntry(h.Context, h.History, *entry)
}

func (h *Model) replay(entry *history.Entry) tea.Cmd {
	if entry.Spin == nil {
		return h.sending(pane.Notice("Only a spin can be replayed."))
	}
	return h.sending(pane.Replay{Entry: entry})
}

func (h *Model) again(entry *history.Entry) tea.Cmd {
	switch {
	case entry.Note != "":
		return h.sending(onlyANote)
	case entry.Spin != nil:
		return h.sending(pane.SpinAgain{})
	}
	return h.sending(pane.RollAgain{Roll: wholeLine(entry)})
}

func (h *Model) edit(entry *history.Entry) tea.Cmd {
	switch {
	case entry.Note != "":
		return h.sending(onlyANote)
	case entry.Spin != nil:
		return h.sending(pane.Notice("Only a roll can be edited."))
	}
	return h.sending(pane.EditRoll{Roll: wholeLine(entry)})
}

// wholeLine returns a roll that repeats all that a row stands for.
func wholeLine(entry *history.Entry) *history.Roll {
	if entry.Rolls > 1 {
		return &history.Roll{Notation: entry.Line}
	}
	return entry.Roll
}
