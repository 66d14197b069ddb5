package pane

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// The keys that mean the same wherever they apply.
var (
	UpKey       = Bind("↑", "up", "up", "k")
	DownKey     = Bind("↓", "down", "down", "j")
	LeftKey     = Bind("←", "left", "left", "h")
	RightKey    = Bind("→", "right", "right", "l")
	PageUpKey   = Bind("pgup", "page up")
	PageDownKey = Bind("pgdown", "page down")
	FirstKey    = Bind("home", "top", "home", "g")
	LastKey     = Bind("end", "bottom", "end", "G")
	ScrollKeys  = Bind("↑↓", "scroll", slices.Concat(UpKey.Keys(), DownKey.Keys(), PageUpKey.Keys(), PageDownKey.Keys())...)
	CopyKey     = Bind("ctrl+y", "copy")
	RerollKey   = Bind("ctrl+x", "reroll")
	HelpKey     = Bind("f1", "help")
	QuitKey     = Bind("ctrl+c", "quit")
)

// Bind returns a binding for keys, or for the one that is shown if none is given.
func Bind(shown, does string, keys ...string) key.Binding {
	if len(keys) == 0 {
		keys = []string{shown}
	}
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(shown, does))
}

// IsText reports whether a key is a character or a paste, which a field claims.
func IsText(msg tea.KeyMsg) bool { return msg.Type == tea.KeyRunes || msg.Type == tea.KeySpace }

// IsMove reports whether a key moves in a List.
func IsMove(msg tea.KeyMsg) bool {
	_, moves := new(List).Step(msg)
	return moves
}

// Wheel returns how far the mouse wheel has turned down.
func Wheel(msg tea.MouseMsg) int {
	switch msg.Button {
	case tea.MouseButtonWheelUp:
		return -1
	case tea.MouseButtonWheelDown:
		return 1
	}
	return 0
}

// Unbound is the action for a key that means nothing to a pane.
func (e Env) Unbound(msg tea.KeyMsg) tea.Cmd {
	e.Send(Unbound{Key: msg})
	return nil
}
