package dicepane

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/render"
	"dicetui/internal/render/libraryview"
	"dicetui/internal/ui/pane"
)

// This file places the list of names, and acts on the one that is picked.

// isFinding reports whether the matches of a name take the pane. One that is whole or
// certain shows its odds instead, until one goes down into the list.
func (d *Model) isFinding() bool {
	partial := d.list.Partial()
	if partial == "" || !d.room.Focused || d.room.Height < 2 {
		return false
	}
	_, isWhole := d.names.Item(partial[1:])
	isCertain := d.isRead() && d.reading.meant != "" && d.reading.fault == nil
	return d.list.Active || !isWhole && !isCertain && !d.insisted
}

// findingSizes shares the room under the prompt. The preview is beside the list if
// both can be wide, and otherwise under it.
func (d *Model) findingSizes() (list, preview pane.Size) {
	const wideEnough, widestList, leastForPreview = 100, 90, 6
	width, height := d.room.Width-1, d.room.Height-1
	switch {
	case width >= wideEnough:
		list = pane.Size{Width: min(width*3/5, widestList), Height: height}
		return list, pane.Size{Width: width - list.Width - 3, Height: height}
	case height >= leastForPreview:
		preview = pane.Size{Width: width - 1, Height: height - min(height*3/5, d.list.Len())}
	}
	return pane.Size{Width: width, Height: height - preview.Height}, preview
}

// findingLines are the prompt, the matches, and a look at the selected one.
func (d *Model) findingLines() []string {
	list, preview := d.findingSizes()
	item, _ := d.list.Selection()
	matches, look := d.list.View(d.Theme, false), render.Indent(libraryview.Preview(d.Theme, item, preview.Width, preview.Height), 1)
	if list.Width < d.room.Width-1 {
		matches = render.Beside(matches, look, 0)
	} else {
		matches = append(matches, look...)
	}
	return slices.Concat(render.Indent(d.promptLines(d.room.Width - 2)[:1], d.indent()), matches)
}

// listSize is the room of the list, without the rule beside it.
func (d *Model) listSize() pane.Size {
	const leastPane, narrowest, widest = 66, 20, 52
	if d.isFinding() {
		list, _ := d.findingSizes()
		return list
	}
	if !d.room.Solo || d.room.Width < leastPane || d.room.Height < 3 {
		return pane.Size{}
	}
	return pane.Size{Width: min(max(d.room.Width*2/7, narrowest), widest), Height: d.room.Height}
}

func (d *Model) editSelection() tea.Cmd {
	item, _ := d.list.Selection()
	return d.edit(d.prompt.With(item))
}

// pick rolls the selected name, unless it needs arguments, is in play, or is to be part of the
// line at the prompt.
func (d *Model) pick() tea.Cmd {
	item, _ := d.list.Selection()
	line := d.prompt.With(item)
	balance := d.names.Balances.Of(item.Name)
	if balance.Deck != nil && strings.TrimSpace(line) == item.Opening() {
		return d.edit("deal " + item.Opening())
	}
	if item.Required > 0 || balance.Counter != nil || strings.TrimSpace(line) != item.Opening() {
		return d.edit(line)
	}
	d.moveOn()
	d.prompt.Replace(line)
	return d.submit()
}

func (d *Model) point(msg tea.MouseMsg) tea.Cmd {
	if d.isFinding() {
		msg.Y-- // under the prompt
	} else {
		msg.X -= d.room.Width - d.list.Width()
	}
	if d.list.Point(msg) {
		return d.pick()
	}
	return nil
}

func isSigns(msg tea.KeyMsg) bool {
	return len(msg.Runes) > 0 && strings.Trim(string(msg.Runes), "+-") == ""
}

// count moves the selected counter by one for each + and -.
func (d *Model) count(msg tea.KeyMsg) tea.Cmd {
	item, _ := d.list.Selection()
	d.list.Move(0) // the counter may change its heading
	var lines []string
	for _, sign := range msg.Runes {
		lines = append(lines, "@"+item.Name+" "+string(sign)+"= 1")
	}
	d.playByKey(lines...)
	return nil
}

func (d *Model) canCount() bool {
	item, _ := d.list.Selection()
	return d.list.Active && (d.names.Balances.Of(item.Name).Counter != nil || item.IsCountable())
}
