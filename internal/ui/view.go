package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/render"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// View draws exactly as many lines as the terminal has.
func (m *Model) View() string {
	body := m.body()
	lines := make([]string, body.Height)
	if m.page != nil {
		lines = m.frame(m.page.view(m.env.Theme), body, true)
	}
	for id := range pane.Count {
		for row, line := range m.PaneView(id) {
			lines[m.boxes[id].y+row] += line
		}
	}
	lines = append(lines, m.banner()...)
	if m.footerHeight() > 0 {
		lines = append(lines, render.Cut(" "+m.footer(), m.terminal.Width))
	}
	for i, line := range lines {
		lines[i] = unwrapped(line)
	}
	return m.env.Theme.Finish(strings.Join(lines, "\n"))
}

// Terminals disagree on the width of much text, such as Hindi, or an emoji with a
// skin tone. So no line may wrap, and each right border is put in its column.

func unwrapped(line string) string {
	if line == "" {
		return ""
	}
	return ansi.ResetModeAutoWrap + line + ansi.SetModeAutoWrap
}

func lastColumnOf(b box) string {
	return ansi.EraseLineRight + ansi.CursorHorizontalAbsolute(b.x+b.Width)
}

// PaneView draws one pane in its frame, or nothing if it is hidden.
func (m *Model) PaneView(id pane.ID) []string {
	if m.page != nil || m.boxes[id].Width == 0 || m.boxes[id].Height == 0 {
		return nil
	}
	return m.frame(m.panes[id].View(), m.boxes[id], id == m.focus)
}

// frame fits a panel into exactly the size of its box. The border of the focused
// one is thicker, so that focus shows without colour.
func (m *Model) frame(panel pane.Panel, outer box, focused bool) []string {
	inner := outer.inside()
	lines := make([]string, inner.Height)
	copy(lines, panel.Lines)
	for i, line := range lines {
		lines[i] = render.Fit(line, inner.Width)
	}
	if !outer.framed() {
		return lines
	}
	pen, border := m.env.Theme.Ghost, lipgloss.RoundedBorder()
	if focused {
		pen, border = m.env.Theme.Accent, lipgloss.ThickBorder()
	}
	for i, line := range lines {
		lines[i] = pen.Draw(border.Left) + line + lastColumnOf(outer) + pen.Draw(border.Right)
	}
	edge := func(left, rule, right, label string) []string {
		if label != "" {
			label = " " + render.Cut(label, inner.Width-3) + " "
		}
		rest := strings.Repeat(rule, inner.Width-1-render.Width(label))
		return []string{pen.Draw(left+rule) + label + pen.Draw(rest) + lastColumnOf(outer) + pen.Draw(right)}
	}
	top := edge(border.TopLeft, border.Top, border.TopRight, panel.Title)
	bottom := edge(border.BottomLeft, border.Bottom, border.BottomRight, panel.Footer)
	return slices.Concat(top, lines, bottom)
}

// banner warns, for as long as it is so, that nothing is being saved.
func (m *Model) banner() []string {
	problem := cmp.Or(m.status.Problem, m.readErr)
	if problem == nil {
		return nil
	}
	warning := "warning: " + text.Clean(problem.Error())
	if m.status.Unsaved > 0 {
		warning = text.Count(m.status.Unsaved, "result") + " not yet saved; still trying · " + text.Clean(problem.Error())
	}
	width := m.terminal.Width - 1
	lines := render.Wrap(m.env.Theme.Warning, warning, width)
	return render.Indent(render.Clip(lines, width, min(2, m.terminal.Height/4)), min(1, width))
}

func (m *Model) footerHeight() int { return min(m.terminal.Height/5, 1) }

// footer gives the notice, or else as many as fit of the keys that matter now.
func (m *Model) footer() string {
	if m.notice != "" {
		return text.Clean(m.notice)
	}
	optional, always := m.footerKeys()
	for {
		line := m.helpView().ShortHelpView(slices.Concat(optional, always))
		switch {
		case render.Width(line) < m.terminal.Width || len(optional)+len(always) == 1:
			return line
		case len(optional) > 0:
			optional = optional[:len(optional)-1]
		default:
			always = always[1:]
		}
	}
}

// footerKeys returns the keys that may give way, from the last, and those that
// lead out of the pane or page.
func (m *Model) footerKeys() (optional, always []key.Binding) {
	if m.page != nil {
		return []key.Binding{pane.ScrollKeys, pane.PageDownKey}, []key.Binding{backKey}
	}
	layoutChange := pane.Bind(layoutKey.Help().Key, layoutNames[m.layout.following()])
	optional = slices.Concat(m.panes[m.focus].Keys().Hints(), []key.Binding{layoutChange})
	if !m.claimed(tea.KeyMsg{Type: tea.KeyTab}) {
		always = append(always, nextPaneKey)
	}
	if !m.claimed(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("q")}) {
		return append(optional, quitLetter), append(always, helpLetter)
	}
	for _, id := range m.layout.panes() {
		if id != m.focus {
			optional = append(optional, m.panes[id].Keys().Shortcuts()...)
		}
	}
	return append(optional, pane.QuitKey), append(always, pane.HelpKey)
}
