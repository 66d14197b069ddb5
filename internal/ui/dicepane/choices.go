package dicepane

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/render"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// This file offers the lines that the one at the prompt may be meant for.

// isRead reports whether the reading is of the text as it is now.
func (d *Model) isRead() bool { return d.reading.line == d.prompt.Value() }

// isChoosing reports whether the choices show. While the text is unfinished, they give way
// to the rest of a name or of an earlier line.
func (d *Model) isChoosing() bool {
	if d.reading.choices == nil || d.list.Active || d.isFinding() || d.hint() != "" {
		return false
	}
	return d.insisted || !d.prompt.Suggests() || d.reading.fault != nil && !d.reading.fault.Unfinished
}

func (d *Model) takeChoice() tea.Cmd { return d.edit(d.reading.choices[d.reading.chosen].Line) }

func (d *Model) moveChoice(by int) {
	d.reading.chosen = min(max(d.reading.chosen+by, 0), len(d.reading.choices)-1)
}

// choiceLines keeps the chosen one in view. A purpose that does not fit beside its line goes under it.
func (d *Model) choiceLines(width, height int) (lines []string) {
	t, end := d.Theme, 0
	for i, choice := range d.reading.choices {
		mark, pen := "  ", render.Pen{}
		if i == d.reading.chosen {
			mark, pen = "▸ ", t.Accent
		}
		line := text.Clean(text.Shorten(strings.TrimSpace(choice.Line), 2*(width-2)))
		rows := render.Wrap(pen, line, width-2)
		if last := len(rows) - 1; render.Width(rows[last])+1+len(choice.Purpose) <= width-2 {
			rows[last] += " " + t.Muted.Draw(choice.Purpose)
		} else {
			rows = append(rows, render.Indent(render.Wrap(t.Muted, choice.Purpose, width-4), 2)...)
		}
		if lines = append(lines, render.Beside([]string{pen.Draw(mark)}, rows, 0)...); i == d.reading.chosen {
			end = len(lines)
		}
	}
	return render.Clip(lines[max(end-max(height, 1), 0):], width, height)
}

func (d *Model) isInWords() bool { return d.reading.fault != nil && d.reading.fault.Loose != nil }

// stayAtWords keeps a tab that hopes for a fix from going to the reels, where the next line would run as keys.
func (d *Model) stayAtWords() {
	d.insisted = true
	d.Send(pane.Notice("There is nothing to suggest. help shows what to type, and esc clears the line."))
}
