package dicepane

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/render/journal"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
)

// The keys that the pane's own text speaks of.
var (
	showLastKey = pane.Bind("ctrl+o", "show in full")
	sortKey     = pane.Bind("ctrl+t", "sort by total")
	atLeastKey  = pane.Bind("ctrl+l", "odds: at least")
	undoKey     = pane.Bind("f4", "undo", "f4", "ctrl+_")
	bestKey     = pane.Bind(pane.RerollKey.Help().Key+" again", "the best picks", pane.RerollKey.Keys()...)
	pinKey      = pane.Bind("f3", "pin or unpin")
)

// Keys returns the keys of the prompt, or of the list of names while that has them.
func (d *Model) Keys() *pane.Keymap {
	p, list := &d.prompt, &d.list
	keys := &pane.Keymap{Title: "At the prompt", Otherwise: d.typeIn}
	enterList := pane.Doing(func() { list.Active = true })

	keys.Take(func(tea.KeyMsg) bool { return true }, d.answer).While(d.doomed != "")
	roll := keys.Add(pane.Bind("enter", "roll", "enter", "ctrl+j"), pane.Starting(d.submit))
	older := keys.Add(pane.Bind("↑", "older line", "up", "ctrl+p"), d.editing(func() { p.Recall(1) }))
	newer := keys.Add(pane.Bind("↓", "newer line", "down", "ctrl+n"), d.editing(func() { p.Recall(-1) }))

	tab, isChoosing := pane.Bind("tab", "take it"), d.isChoosing()
	keys.Add(tab, d.postpone).While(!d.isRead() && !p.IsBlank() && !p.Suggests() && !list.IsUsable()).Unlisted()
	take := keys.Add(tab, pane.Starting(d.takeChoice)).While(isChoosing && d.isRead()).Unlisted()
	keys.Add(newer.Binding, pane.Doing(func() { d.moveChoice(1) })).While(isChoosing && !p.IsRecalling()).Unlisted()
	keys.Add(older.Binding, pane.Doing(func() { d.moveChoice(-1) })).While(isChoosing && d.reading.chosen > 0).Unlisted()
	keys.Add(roll.Binding, pane.Starting(d.takeChoice)).While(isChoosing && d.isRead() && d.reading.needsGoal()).Unlisted()
	keys.Add(roll.Binding, pane.Starting(d.submitChoice)).While(isChoosing && d.isRead() && d.reading.chosen > 0).Unlisted()
	rewrite := keys.Add(tab, pane.Starting(func() tea.Cmd { return d.edit(d.reading.meant) })).While(d.isRead() && d.reading.meant != "" && !list.Active && !p.Suggests()).Unlisted()
	keys.Add(tab, pane.Doing(d.stayAtWords)).While(d.isRead() && d.isInWords() && !p.Suggests() && !list.IsUsable()).Unlisted()

	accept := keys.Add(pane.Bind("tab", "accept", "tab", "right"), d.editing(p.Accept)).While(!list.Active && p.Suggests())
	clearLine := keys.Add(pane.Bind("esc", "clear"), pane.Starting(d.clear))
	keys.Add(showLastKey, d.onResult(d.showInFull))
	copyResult := keys.Add(pane.CopyKey, d.onResult(func() { d.Send(pane.Copy(journal.ForChat(d.result.rolls()))) }))
	keys.Add(sortKey, d.onResult(d.toggleSorted))
	keys.Add(atLeastKey, pane.Doing(d.switchChart))
	pin := keys.Add(pinKey, pane.Starting(d.togglePin))
	names := keys.Add(pane.Bind("tab, ↓", "names, in dice only", "tab"), enterList).While(!list.Active && list.IsUsable())
	keys.Add(newer.Binding, enterList).While(!list.Active && !p.IsRecalling() && (list.IsUsable() || list.Partial() != "")).Unlisted()
	reroll := keys.Add(pane.RerollKey, pane.Starting(d.startReroll)).Anywhere()
	best := keys.Add(bestKey, pane.Starting(d.askForBest)).While(d.room.Focused && session.IntentOf(p.Value()) == session.ToReroll)
	undo := keys.Add(undoKey, pane.Doing(d.undo)).Anywhere()
	keys.Add(pinKey, d.postpone).While(d.playing > 0).Unlisted()
	keys.AddWord("pin", string(d.pinning()), pane.Starting(d.togglePin))
	keys.AddWord("unpin", string(toUnpin), pane.Starting(func() tea.Cmd { return d.setPin(nil) }))
	keys.AddWord("clear", "clear this pane, and keep the history", pane.Starting(d.clearPane))

	remove := keys.Add(pane.Bind("delete", "remove a listed name", "delete", "ctrl+d"), pane.Doing(d.askToRemove)).While(list.Active)
	count := keys.Add(pane.Bind("+ -", "change a listed counter"), nil)
	keys.Take(isSigns, d.count).While(d.canCount())
	keys.Take(pane.IsText, d.typeIn).Claimed()

	inList := func(binding key.Binding, do pane.Action) *pane.Key {
		return keys.Add(binding, do).While(list.Active).Unlisted()
	}
	inList(roll.Binding, pane.Starting(d.pick))
	editName := inList(pane.Bind("→", "edit", "right"), pane.Starting(d.editSelection))
	toPrompt := inList(pane.Bind("esc", "prompt", "esc", "left", "shift+tab"), pane.Doing(func() { list.Active = false }))
	choose := inList(older.Binding, pane.Doing(list.Up)).Shown("↑↓", "choose")
	inList(newer.Binding, pane.Doing(func() { list.Move(1) }))
	keys.Take(pane.IsMove, list.Press).While(list.Active)

	keys.Footer = func() []*pane.Key {
		footer := []*pane.Key{roll}
		switch {
		case d.canCount():
			return []*pane.Key{choose, count.As("change"), undo, toPrompt}
		case list.Active && d.canRemove():
			return []*pane.Key{choose, roll, editName, remove.As("remove"), toPrompt}
		case list.Active:
			return []*pane.Key{choose, roll, editName, toPrompt}
		case d.isFinding():
			return []*pane.Key{accept, newer.As("choose"), clearLine}
		case isChoosing && len(d.reading.choices) > 1:
			return []*pane.Key{take, choose, clearLine}
		case isChoosing:
			return []*pane.Key{take, clearLine}
		case d.reading.picked != nil:
			return []*pane.Key{roll.As("reroll"), reroll.Shown("click", "pick a die"), best.Shown(reroll.Help().Key, "best"), clearLine.As("keep the roll")}
		case p.Suggests():
			return []*pane.Key{roll, accept}
		case d.reading.meant != "":
			return []*pane.Key{roll, rewrite.As("edit it")}
		case list.IsUsable():
			footer = append(footer, names.Shown("tab", "names"))
		}
		if d.isTyping() {
			return footer
		}
		rolls := d.result.entries
		if len(rolls) > 0 && !slices.ContainsFunc(rolls, isHand) {
			footer = append(footer, reroll)
		}
		if d.played != "" {
			footer = append(footer, undo)
		}
		switch {
		case d.strip.pin.Pin != nil || len(rolls) > 1:
			return append(footer, pin.As(string(d.pinning())), copyResult)
		case len(rolls) == 1:
			return append(footer, copyResult)
		}
		return footer
	}
	return keys
}

// editing makes an action of what may change the text at the prompt.
func (d *Model) editing(edit func()) pane.Action {
	return pane.Starting(func() tea.Cmd { return d.afterEdit(edit) })
}

// postpone holds a key back until what it is for has arrived.
func (d *Model) postpone(msg tea.KeyMsg) tea.Cmd {
	d.Send(pane.Postpone{Key: msg})
	return nil
}

const nothingRolled = pane.Notice("Nothing has been rolled yet.")

// onResult makes an action of what needs a result.
func (d *Model) onResult(do func()) pane.Action {
	return pane.Doing(func() {
		if len(d.result.entries) == 0 {
			d.Send(nothingRolled)
			return
		}
		do()
	})
}
