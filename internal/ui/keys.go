package ui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ui/pane"
)

// The keys that the footer ends with.
var (
	nextPaneKey = pane.Bind("tab", "next pane")
	layoutKey   = pane.Bind("f2", "change layout")
	// These two are for where nothing is being typed.
	helpLetter = pane.Bind("?", "help")
	quitLetter = pane.Bind("q", "quit")
)

// keys returns the root's own. The last of them follow the panes' shortcuts on the help page.
func (m *Model) keys() *pane.Keymap {
	keys := &pane.Keymap{Title: "Anywhere", Otherwise: func(msg tea.KeyMsg) tea.Cmd { return m.recipient(msg).Update(msg) }}
	help := pane.Starting(func() tea.Cmd { return m.openPage(m.helpPage()) })
	quit := pane.Starting(func() tea.Cmd { return tea.Quit })
	keys.Add(nextPaneKey, pane.Starting(func() tea.Cmd { return m.focusOn(m.layout.next(m.focus, 1)) }))
	keys.Add(pane.Bind("shift+tab", "previous pane"), pane.Starting(func() tea.Cmd { return m.focusOn(m.layout.next(m.focus, -1)) }))
	keys.Add(layoutKey, pane.Starting(m.nextLayout))
	keys.Add(helpLetter, help).Unlisted()
	keys.Add(quitLetter, quit).Unlisted()
	keys.Add(pane.HelpKey, help).Anywhere()
	keys.Add(pane.Bind("ctrl+z", "suspend"), pane.Starting(m.goToShell)).Anywhere().Claimed()
	keys.Add(pane.QuitKey, quit).Anywhere().Claimed()
	keys.AddWord("help ?", "show the help", help)
	keys.AddWord("quit exit q", "quit", quit)
	return keys
}

// words returns those of the root, and then of each pane.
func (m *Model) words() []pane.Word {
	words := m.keys().Words
	for _, p := range m.panes {
		words = append(words, p.Keys().Words...)
	}
	return words
}

// word returns a zero Word for a spelling that none has.
func (m *Model) word(spelling string) pane.Word {
	for _, word := range m.words() {
		if slices.Contains(word.Spellings, spelling) {
			return word
		}
	}
	return pane.Word{}
}

func (m *Model) goToShell() tea.Cmd {
	if m.suspend == nil {
		m.notice = "There is no shell to go back to here; " + pane.QuitKey.Help().Key + " quits."
	}
	return m.suspend
}

func keyName(msg tea.KeyMsg) string {
	if msg.String() == " " {
		return "space"
	}
	return msg.String()
}

// keysOf splits fast typing, which arrives as one message, unless a field will take
// it all. As a paste, it cannot be mistaken for the name of a key.
func (m *Model) keysOf(msg tea.KeyMsg) []tea.KeyMsg {
	if msg.Type != tea.KeyRunes || msg.Paste || len(msg.Runes) == 1 {
		return []tea.KeyMsg{msg}
	}
	if m.claimed(msg) && !msg.Alt && len(m.postponed) == 0 {
		return []tea.KeyMsg{paste(string(msg.Runes))}
	}
	keys := make([]tea.KeyMsg, len(msg.Runes))
	for i, r := range msg.Runes {
		keys[i] = tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt}
	}
	return keys
}

func (m *Model) pressAll(keys []tea.KeyMsg) tea.Cmd {
	var cmds []tea.Cmd
	for _, msg := range keys {
		cmds = append(cmds, m.press(msg), m.routeSent())
	}
	return tea.Batch(cmds...)
}

func (m *Model) press(msg tea.KeyMsg) tea.Cmd {
	m.notice = ""
	m.lastKey = msg
	switch keys := m.keys(); {
	case keys.Claims(msg):
		return keys.Press(msg)
	case len(m.postponed) > 0:
		m.postponed = append(m.postponed, msg)
	case m.page != nil && m.page.isClosedBy(msg):
		m.closePage()
	case m.claimed(msg):
		return m.panes[m.focus].Update(msg)
	case msg.Paste:
		return tea.Batch(m.focusOn(pane.Dice), m.panes[pane.Dice].Update(msg))
	default:
		return keys.Press(msg)
	}
	return nil
}

func (m *Model) claimed(msg tea.KeyMsg) bool {
	return m.page == nil && m.panes[m.focus].Keys().Claims(msg)
}

type updater interface{ Update(tea.Msg) tea.Cmd }

// recipient returns what a key is for, if it is not for the root.
func (m *Model) recipient(msg tea.KeyMsg) updater {
	for _, p := range m.panes {
		if key.Matches(msg, p.Keys().Shortcuts()...) {
			return p
		}
	}
	if m.page != nil && !key.Matches(msg, m.page.Keys...) {
		return m.page
	}
	return m.panes[m.focus]
}
