package ui

import (
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// typed splits fast typing, which arrives as one message, into its keys.
func (m *model) typed(msg tea.KeyMsg) tea.Cmd {
	if msg.Paste {
		return m.pasted(msg)
	}
	if msg.Type != tea.KeyRunes || len(msg.Runes) == 1 {
		return m.pressed(msg)
	}
	var cmds []tea.Cmd
	for _, r := range msg.Runes {
		cmds = append(cmds, m.pressed(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}))
	}
	return tea.Batch(cmds...)
}

func (m *model) pasted(msg tea.KeyMsg) tea.Cmd {
	if m.page == nil && m.focus == onHistory && m.history.searching {
		return m.history.press(msg)
	}
	m.focusOn(onDice)
	lines := splitLines(string(msg.Runes))
	if len(lines) > 1 {
		return tea.Batch(m.dealer.play(m.dice.around(lines)...), m.dice.edit(""))
	}
	msg.Runes = []rune(lines[0])
	return m.dice.press(msg)
}

// splitLines leaves out the line break that often ends a copied line.
func splitLines(pasted string) []string {
	pasted = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(pasted)
	return strings.Split(strings.TrimRight(pasted, "\n"), "\n")
}

func (m *model) pressed(msg tea.KeyMsg) tea.Cmd {
	k := m.keys
	switch {
	case key.Matches(msg, k.quit):
		return tea.Quit
	case len(m.postponed) > 0 || m.awaitsHistory(msg):
		m.postponed = append(m.postponed, msg)
	case key.Matches(msg, k.nextPane):
		m.focusOn((m.focus + 1) % paneCount)
	case key.Matches(msg, k.previousPane):
		m.focusOn((m.focus + paneCount - 1) % paneCount)
	case key.Matches(msg, k.spin):
		return m.spin()
	case key.Matches(msg, k.search):
		m.focusOn(onHistory)
		m.history.searching = true
	case m.page != nil && key.Matches(msg, k.back):
		m.page = nil
	case key.Matches(msg, k.help), !m.isTyping() && key.Matches(msg, k.helpAlone):
		m.open("Help", helpPage(m.theme, k, m.dice.saved))
	case m.page != nil:
		m.page.press(msg)
	case !m.isTyping() && key.Matches(msg, k.quitAlone):
		return tea.Quit
	case m.focus == onDice:
		return m.pressedOnDice(msg)
	case m.focus == onReels:
		return m.pressedOnReels(msg)
	default:
		return m.pressedOnHistory(msg)
	}
	return nil
}

// awaitsHistory reports whether a key is meant for an entry that is still being read.
func (m *model) awaitsHistory(msg tea.KeyMsg) bool {
	return m.focus == onHistory && m.page == nil && !m.isTyping() && !m.history.settled() &&
		key.Matches(msg, m.keys.open, m.keys.again, m.keys.edit)
}

// resume presses the keys that were postponed.
func (m *model) resume() tea.Cmd {
	keys := m.postponed
	m.postponed = nil
	var cmds []tea.Cmd
	for _, msg := range keys {
		cmds = append(cmds, m.pressed(msg))
	}
	return tea.Batch(cmds...)
}

func (m *model) isTyping() bool {
	return m.focus == onDice || m.focus == onHistory && m.history.searching
}

func (m *model) pressedOnDice(msg tea.KeyMsg) tea.Cmd {
	switch {
	case key.Matches(msg, m.keys.roll):
		if line, ready := m.dice.submit(); ready {
			return m.dealer.play(line)
		}
	case key.Matches(msg, m.keys.showLast):
		if rolls := m.dice.rolls; len(rolls) > 0 {
			m.open("The last result · "+rollCount(rolls), rollsPage(m.theme, rolls))
		}
	default:
		return m.dice.press(msg)
	}
	return nil
}

func (m *model) pressedOnReels(msg tea.KeyMsg) tea.Cmd {
	switch {
	case key.Matches(msg, m.keys.spinHere):
		return m.spin()
	case key.Matches(msg, m.keys.payTable):
		m.open("Pay table", payTablePage(m.theme, m.reels.game, m.reels.sheet))
	default:
		m.reels.press(msg)
	}
	return nil
}

func (m *model) pressedOnHistory(msg tea.KeyMsg) tea.Cmd {
	switch entry := m.history.selection(); {
	case m.history.searching || entry == nil || entry.Damage != nil:
	case key.Matches(msg, m.keys.open):
		m.open(entry.Time.Format("Monday 2 January 2006, "+time.TimeOnly), entryPage(m.theme, m.log, *entry))
		return nil
	case key.Matches(msg, m.keys.again) && entry.Spin != nil:
		m.focusOn(onReels)
		return m.spin()
	case key.Matches(msg, m.keys.again):
		return m.dealer.play(entry.Roll.Again(m.dice.saved))
	case key.Matches(msg, m.keys.edit) && entry.Roll != nil:
		m.focusOn(onDice)
		return m.dice.edit(entry.Roll.Again(m.dice.saved))
	}
	return m.history.press(msg)
}

func (m *model) spin() tea.Cmd {
	m.page = nil
	if m.layout.alone || m.focus == onHistory {
		m.focusOn(onReels) // or the spin would not be seen
	}
	if m.reels.pull() {
		return m.dealer.spin()
	}
	return nil
}

func (m *model) focusOn(pane paneID) {
	m.focus, m.page, m.history.searching = pane, nil, false
	if pane == onDice {
		m.reels.recall(nil)
	}
}

func (m *model) open(title string, write document) { m.page = newPage(m.keys, title, write) }
