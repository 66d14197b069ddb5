// Package pane is what the screen's root and its panes share: the interface
// between them, their messages, and the parts that several panes are made of.
package pane

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/render"
)

// ID names a pane.
type ID int

// The panes, in the order in which tab visits them.
const (
	Dice ID = iota
	Reels
	History
	Count
)

// Pane is one part of the screen. No method may wait for anything.
type Pane interface {
	Init() tea.Cmd
	// Update gets the keys while the pane has the focus, its shortcuts at any
	// time, the mouse while that is over it, and every other message.
	Update(msg tea.Msg) tea.Cmd
	// Place is called after every update.
	Place(Placement)
	View() Panel
	Keys() *Keymap
	// Guide is its part of the help page, beside its keys.
	Guide(width int) []string
}

// Env is what a pane is given to work with.
type Env struct {
	Context context.Context // ends with the screen
	Theme   *render.Theme
	History *history.History
	Clock   Clock
	Animate bool
	// Send passes a message to the root and to every pane. Unlike a command, it
	// keeps the order, and arrives before the next key. Call it only from Init
	// and Update.
	Send func(tea.Msg)
	// Does says what a Word of the root or of any pane does, or else returns "".
	Does func(word string) string
}

// Clock makes the commands that wait, so that tests need not.
type Clock interface {
	// After delivers a message after a delay.
	After(delay time.Duration, msg tea.Msg) tea.Cmd
	// Poll calls check, off the update loop and at intervals, until it returns a
	// message. An idle screen is not redrawn meanwhile.
	Poll(check func() tea.Msg) tea.Cmd
}

// Size is a number of cells.
type Size struct{ Width, Height int }

// Placement is the room inside a pane's frame, which is empty if it is hidden.
type Placement struct {
	Size
	Focused bool
	Solo    bool // the layout gives it the whole width, on purpose
}

// Panel is what a pane shows. The root cuts or pads the lines, and frames them.
type Panel struct {
	Title, Footer string // styled already, and set into the frame
	Lines         []string
}

// Title draws the name of a pane.
func Title(theme *render.Theme, name string, focused bool) string {
	if focused {
		return theme.Heading.Draw(name)
	}
	return theme.Strong.Draw(name)
}

// Section puts a heading over some lines of help.
func Section(theme *render.Theme, title string, lines []string) []string {
	section := append([]string{theme.Heading.Draw(title)}, lines...)
	return append(section, "")
}
