package ui

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ui/pane"
)

const (
	// floodGap is too short for anyone to see, or to type twice in.
	floodGap = 10 * time.Millisecond
	// pasteGap is longer than the gaps within a paste, and shorter than that
	// between enter and the next key that anyone types.
	pasteGap = 40 * time.Millisecond
)

// Keyboard stands before the screen, and passes on together the characters that
// come faster than typing. Each key costs the length of the line, so a paste that
// is sent as keys would take its square.
type Keyboard struct {
	Screen tea.Model
	Clock  pane.Clock
	// Windows is for a console that reports a modifier as a key, AltGr as alt, an emoji
	// in two halves, and a paste of several lines as typing.
	Windows bool

	waiting bool   // for a gap in the text
	typed   []rune // since the first character of a flood
	pasted  []rune // on Windows: an enter, and all that has followed it at once
	half    rune   // of a surrogate pair
	frame   string // empty if the screen may have changed
}

// gapPassed says how many characters were held a moment ago.
type gapPassed struct{ held int }

// Init starts the screen.
func (k *Keyboard) Init() tea.Cmd { return k.Screen.Init() }

// Update holds a character back, or passes a message on.
func (k *Keyboard) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case gapPassed:
		if msg.held != k.held() {
			return k, k.wait()
		}
		k.waiting = false
		return k, k.release()
	case tea.KeyMsg:
		if k.Windows && !k.mend(&msg) {
			return k, nil
		}
		return k, k.press(msg)
	case tea.MouseMsg:
		return k, tea.Batch(k.release(), k.pass(msg))
	}
	return k, k.pass(msg)
}

// View draws the screen, unless nothing has reached it since the last time.
func (k *Keyboard) View() string {
	if k.frame == "" {
		k.frame = k.Screen.View()
	}
	return k.frame
}

// mend joins the halves of an emoji, and reports whether the message is a whole key.
func (k *Keyboard) mend(msg *tea.KeyMsg) bool {
	if msg.Type != tea.KeyRunes || len(msg.Runes) != 1 {
		return true
	}
	switch r := msg.Runes[0]; {
	case r == 0:
		return false
	case utf16.IsSurrogate(r) && k.half == 0:
		k.half = r
		return false
	case utf16.IsSurrogate(r):
		msg.Runes = []rune{utf16.DecodeRune(k.half, r)}
	case r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r):
		msg.Alt = false // it is AltGr, as for the { of a German keyboard
	}
	k.half = 0
	return true
}

func (k *Keyboard) press(msg tea.KeyMsg) (cmd tea.Cmd) {
	isText := pane.IsText(msg) && !msg.Paste && !msg.Alt
	isBreak := slices.Contains([]tea.KeyType{tea.KeyEnter, tea.KeyCtrlJ}, msg.Type)
	switch {
	case k.Windows && isBreak, k.pasted != nil && msg.Type == tea.KeyTab:
		k.pasted = append(k.pasted, rune(msg.Type))
	case !isText:
		return tea.Batch(k.release(), k.pass(msg))
	case k.pasted != nil:
		k.pasted = append(k.pasted, []rune(msg.String())...)
	case k.waiting, k.Windows && msg.String() == "#": // typed, it starts a note, and pasted, a comment
		k.typed = append(k.typed, []rune(msg.String())...)
	default: // the first character does not wait
		cmd = k.pass(msg)
	}
	if k.waiting {
		return cmd
	}
	k.waiting = true
	return tea.Batch(cmd, k.wait())
}

func (k *Keyboard) held() int { return len(k.typed) + len(k.pasted) }

func (k *Keyboard) wait() tea.Cmd {
	if k.pasted != nil {
		return k.Clock.After(pasteGap, gapPassed{k.held()})
	}
	return k.Clock.After(floodGap, gapPassed{k.held()})
}

// release passes on what is held. Line breaks with no text are one enter.
func (k *Keyboard) release() tea.Cmd {
	var cmds []tea.Cmd
	isPaste := strings.TrimSpace(string(k.pasted)) != ""
	if isPaste {
		cmds = append(cmds, k.pass(paste(string(k.typed)+string(k.pasted))))
	} else if k.typed != nil {
		cmds = append(cmds, k.pass(tea.KeyMsg{Type: tea.KeyRunes, Runes: k.typed}))
	}
	if !isPaste && k.pasted != nil {
		cmds = append(cmds, k.pass(tea.KeyMsg{Type: tea.KeyEnter}))
	}
	k.typed, k.pasted = nil, nil
	return tea.Batch(cmds...)
}

func (k *Keyboard) pass(msg tea.Msg) tea.Cmd {
	k.frame = ""
	_, cmd := k.Screen.Update(msg)
	return cmd
}
