package pane

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/render"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Field is a line being typed. Its editing is textinput's, but it draws itself,
// so that it can mark a fault and keep its cursor without colour.
type Field struct{ textinput.Model }

// NewField returns an empty field.
func NewField() Field {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // the terminal does the pasting
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	return Field{input}
}

// Press edits the text.
func (f *Field) Press(msg tea.KeyMsg) {
	if msg.Type == tea.KeyRunes {
		msg.Runes = []rune(text.Clean(string(msg.Runes)))
	}
	f.Model, _ = f.Update(msg) // a static cursor needs no command
}

// Set replaces the text.
func (f *Field) Set(value string) {
	f.SetValue(text.Clean(value))
	f.CursorEnd()
}

// CursorOffset returns the place of the cursor in bytes.
func (f *Field) CursorOffset() int { return len(string([]rune(f.Value())[:f.Position()])) }

// Around returns lines as if they had been typed at the cursor.
func (f *Field) Around(lines []string) []string {
	before, after := f.Value()[:f.CursorOffset()], f.Value()[f.CursorOffset():]
	return strings.Split(before+strings.Join(lines, "\n")+after, "\n")
}

// AtEnd reports whether the cursor is after all of the text.
func (f *Field) AtEnd() bool { return f.CursorOffset() == len(f.Value()) }

// FieldLook is how to draw a field.
type FieldLook struct {
	Width   int
	Focused bool
	Ghost   string       // shown faintly after the text
	Fault   *syntax.Span // marked
}

// Draw returns the part of the text around the cursor, and a line that points at
// the fault if that is in view.
func (f *Field) Draw(theme *render.Theme, look FieldLook) (line, pointer string) {
	value := f.Value()
	cursorAt := f.CursorOffset()
	start := scrolledStart(value[:cursorAt], look.Width-2)
	used := 0
	rest := (value + look.Ghost + " ")[start:]
	for offset := start; rest != ""; {
		character, width := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
		used += width
		if used > look.Width {
			break
		}
		pen, mark := render.Pen{}, " "
		if offset >= len(value) {
			pen = theme.Ghost
		}
		if fault := look.Fault; fault != nil && fault.Start <= offset && offset < max(fault.End, fault.Start+1) {
			pen, mark = theme.Bad, "^"
		}
		if look.Focused && offset <= cursorAt && cursorAt < offset+len(character) {
			pen = theme.Selected
		}
		line += pen.Draw(character)
		pointer += strings.Repeat(mark, width)
		offset += len(character)
		rest = rest[len(character):]
	}
	return line, theme.Bad.Draw(strings.TrimRight(pointer, " "))
}

// scrolledStart returns where the last width cells of a text begin.
func scrolledStart(before string, width int) int {
	return len(before) - len(ansi.TruncateLeft(before, render.Width(before)-max(width, 0), ""))
}
