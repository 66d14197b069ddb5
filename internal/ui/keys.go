package ui

import "github.com/charmbracelet/bubbles/key"

// keymap drives both what the keys do and what the help says.
type keymap struct {
	// anywhere
	nextPane, previousPane, spin, search, help, quit key.Binding
	// outside the prompt
	helpAlone, quitAlone key.Binding
	// prompt
	roll, recall, older, newer, accept, clear, showLast key.Binding
	// reels
	spinHere, moveCursor, tryWild, realSpin, payTable, scrollTable key.Binding
	// history and pages
	scroll, searchHere, open, again, edit, endSearch, dropSearch, back key.Binding
	// movement, which the bindings above describe
	up, down, left, right, pageUp, pageDown, first, last key.Binding
}

func newKeymap() *keymap {
	bind := func(shown, does string, keys ...string) key.Binding {
		return key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, does))
	}
	single := func(name, does string) key.Binding { return bind(name, does, name) }
	k := &keymap{
		nextPane:     single("tab", "next pane"),
		previousPane: single("shift+tab", "previous pane"),
		spin:         single("ctrl+s", "spin"),
		search:       single("ctrl+r", "search"),
		help:         single("f1", "help"),
		quit:         single("ctrl+c", "quit"),
		helpAlone:    single("?", "help"),
		quitAlone:    single("q", "quit"),

		roll:     bind("enter", "roll", "enter", "ctrl+j"),
		older:    bind("↑", "older", "up", "ctrl+p"),
		newer:    bind("↓", "newer", "down", "ctrl+n"),
		accept:   bind("→", "accept", "right"),
		clear:    single("esc", "clear"),
		showLast: single("ctrl+o", "show in full"),

		spinHere: bind("space", "spin", " ", "enter"),
		tryWild:  single("w", "try a wild"),
		realSpin: single("esc", "real spin"),
		payTable: single("p", "pay table"),

		searchHere: single("/", "search"),
		open:       single("enter", "open"),
		again:      single("r", "roll again"),
		edit:       single("e", "edit"),
		endSearch:  single("enter", "browse these"),
		dropSearch: single("esc", "end search"),

		up:       bind("↑", "up", "up", "k"),
		down:     bind("↓", "down", "down", "j"),
		left:     bind("←", "left", "left", "h"),
		right:    bind("→", "right", "right", "l"),
		pageUp:   single("pgup", "page up"),
		pageDown: single("pgdown", "page down"),
		first:    bind("home", "top", "home", "g"),
		last:     bind("end", "bottom", "end", "G"),
	}
	k.recall = joined("recall", k.older, k.newer)
	k.moveCursor = joined("move", k.left, k.up, k.down, k.right)
	k.scroll = joined("scroll", k.up, k.down)
	k.scrollTable = joined("scroll the table", k.pageUp, k.pageDown)
	k.scrollTable.SetHelp("page keys", k.scrollTable.Help().Desc)
	k.back = joined("back", k.clear, k.quitAlone, k.open, k.help, k.helpAlone, k.payTable, k.showLast) // what opens a page closes it
	k.back.SetHelp(k.clear.Help().Key, "back")
	return k
}

// joined describes several bindings as one.
func joined(does string, bindings ...key.Binding) key.Binding {
	var shown string
	var keys []string
	for _, binding := range bindings {
		shown, keys = shown+binding.Help().Key, append(keys, binding.Keys()...)
	}
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, does))
}

// keySection is a part of the help.
type keySection struct {
	title    string
	bindings []key.Binding
}

func (k *keymap) sections() []keySection {
	return []keySection{
		{"Anywhere", []key.Binding{k.nextPane, k.previousPane, k.spin, k.search, k.help, k.quit}},
		{"At the prompt", []key.Binding{k.roll, k.recall, k.accept, k.clear, k.showLast}},
		{"On the reels", []key.Binding{k.spinHere, k.moveCursor, k.tryWild, k.realSpin, k.payTable, k.scrollTable, k.helpAlone, k.quitAlone}},
		{"In the history", []key.Binding{k.scroll, k.first, k.last, k.searchHere, k.open, k.again, k.edit, k.helpAlone, k.quitAlone}},
	}
}
