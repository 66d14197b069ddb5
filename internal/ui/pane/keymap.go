package pane

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// Keymap is a table of keys, as they are just now. What a key does, who gets it, and
// the help page all follow from its row.
type Keymap struct {
	Title     string        // over its keys on the help page
	Footer    func() []*Key // those that matter now, the most useful first
	Otherwise Action        // for any other key

	Words []Word

	rows []*Key
}

// Word is typed at the prompt in place of a key, since some terminals keep keys for themselves.
type Word struct {
	Spellings []string
	Does      string
	Do        Action // which gets no key
}

// AddWord adds a word, with spaces between its spellings.
func (k *Keymap) AddWord(spellings, does string, do Action) {
	k.Words = append(k.Words, Word{strings.Fields(spellings), does, do})
}

// Action is what a key does.
type Action func(tea.KeyMsg) tea.Cmd

// Doing makes an action of what needs neither the key nor a command.
func Doing(do func()) Action {
	return func(tea.KeyMsg) tea.Cmd {
		do()
		return nil
	}
}

// Starting makes an action of what does not need the key.
func Starting(do func() tea.Cmd) Action { return func(tea.KeyMsg) tea.Cmd { return do() } }

// Key is a row of a Keymap.
type Key struct {
	key.Binding
	do    Action
	takes func(tea.KeyMsg) bool // in place of the binding's keys

	isOff, isClaimed, isUnlisted, isShortcut bool
}

// Add adds a key. With a nil action, it is only told of: another row does the work.
func (k *Keymap) Add(binding key.Binding, do Action) *Key {
	row := &Key{Binding: binding, do: do}
	k.rows = append(k.rows, row)
	return row
}

// Take adds a row for all keys of some kind, such as text.
func (k *Keymap) Take(takes func(tea.KeyMsg) bool, do Action) *Key {
	row := k.Add(key.NewBinding(), do).Unlisted()
	row.takes = takes
	return row
}

// While makes a key belong to a mode. In that mode, it comes before the ordinary
// rows and the root's own, such as tab and q.
func (k *Key) While(isInMode bool) *Key {
	k.isOff, k.isClaimed = !isInMode, isInMode
	return k
}

// Claimed is While for a mode that never ends.
func (k *Key) Claimed() *Key { return k.While(true) }

// Unlisted leaves a key off the help page.
func (k *Key) Unlisted() *Key {
	k.isUnlisted = true
	return k
}

// Anywhere lets a key reach its pane whatever has the focus.
func (k *Key) Anywhere() *Key {
	k.isShortcut = true
	return k
}

// As returns a key with other words for what it does, for the footer.
func (k *Key) As(does string) *Key { return k.Shown(k.Help().Key, does) }

// Shown is As with another name for the key too.
func (k *Key) Shown(name, does string) *Key {
	return &Key{Binding: Bind(name, does)}
}

func (k *Key) matches(msg tea.KeyMsg) bool {
	switch {
	case k.isOff || k.do == nil:
		return false
	case k.takes != nil:
		return k.takes(msg)
	}
	return len(msg.Runes) <= 1 && key.Matches(msg, k.Binding) // fast typing may spell the name of a key
}

// Claims reports whether a mode takes a key.
func (k *Keymap) Claims(msg tea.KeyMsg) bool { return k.find(msg, isClaimed) != nil }

func isClaimed(row *Key) bool { return row.isClaimed }

func (k *Keymap) find(msg tea.KeyMsg, among func(*Key) bool) Action {
	for _, row := range k.rows {
		if among(row) && row.matches(msg) {
			return row.do
		}
	}
	return nil
}

// Press does what a key asks.
func (k *Keymap) Press(msg tea.KeyMsg) tea.Cmd {
	if do := k.find(msg, isClaimed); do != nil {
		return do(msg)
	}
	if do := k.find(msg, func(*Key) bool { return true }); do != nil {
		return do(msg)
	}
	return k.Otherwise(msg)
}

// Listed returns the keys for the help page, apart from the shortcuts.
func (k *Keymap) Listed() []key.Binding {
	return k.bindings(func(row *Key) bool { return !row.isUnlisted && !row.isShortcut })
}

// Shortcuts returns the keys that reach the pane from anywhere.
func (k *Keymap) Shortcuts() []key.Binding {
	return k.bindings(func(row *Key) bool { return row.isShortcut })
}

// Hints returns the keys for the footer.
func (k *Keymap) Hints() (hints []key.Binding) {
	for _, row := range k.Footer() {
		hints = append(hints, row.Binding)
	}
	return hints
}

// Clashes returns the keys that an ordinary row can never get, since another row has them or
// takes all text, or one of the bindings that come before the table does.
func (k *Keymap) Clashes(before ...key.Binding) (clashes []string) {
	isTaken := map[string]bool{}
	ordinary := k.bindings(func(row *Key) bool { return row.do != nil && !row.isOff && !row.isClaimed })
	for i, binding := range slices.Concat(before, ordinary) {
		for _, name := range binding.Keys() {
			isText := len(name) == 1 && k.Claims(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)})
			if isTaken[name] || isText && i >= len(before) {
				clashes = append(clashes, name)
			}
			isTaken[name] = true
		}
	}
	return clashes
}

func (k *Keymap) bindings(among func(*Key) bool) (bindings []key.Binding) {
	for _, row := range k.rows {
		if among(row) {
			bindings = append(bindings, row.Binding)
		}
	}
	return bindings
}
