package dicepane

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/render/libraryview"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// This file draws the picker when it has the whole pane: the names that match,
// and a look at the selected one.

// isFinding reports whether the matches of a name take the pane. A whole name
// shows its odds instead, until one goes down into the list.
func (d *Model) isFinding() bool {
	partial := d.picker.partial
	if partial == "" || !d.room.Focused || d.room.Height < 2 {
		return false
	}
	_, isWhole := d.names.Item(partial[1:])
	return d.picker.active || !isWhole && !d.insisted
}

// finderSizes shares the room under the prompt. The preview is beside the list if
// both can be wide, and otherwise under it.
func (d *Model) finderSizes() (list, preview pane.Size) {
	const wideEnough, widestList, leastForPreview = 100, 90, 6
	width, height := d.room.Width-1, d.room.Height-1
	switch {
	case width >= wideEnough:
		list = pane.Size{Width: min(width*3/5, widestList), Height: height}
		return list, pane.Size{Width: width - list.Width - 3, Height: height}
	case height >= leastForPreview:
		preview = pane.Size{Width: width - 1, Height: height - min(height*3/5, len(d.picker.rows))}
	}
	return pane.Size{Width: width, Height: height - preview.Height}, preview
}

func (d *Model) finder() []string {
	list, preview := d.finderSizes()
	entry, _ := d.picker.selection()
	matches, look := d.picker.matches(d.Theme), libraryview.Preview(d.Theme, entry, preview.Width, preview.Height)
	if preview.Height == list.Height && list.Width < d.room.Width-1 {
		matches = render.Beside(matches, look, 2)
	} else {
		matches = append(matches, look...)
	}
	return slices.Concat(d.promptLines(d.room.Width - 2)[:1], matches)
}

// matches draws the rows in view with what tells them apart, and a scroll bar.
func (p *picker) matches(t *render.Theme) []string {
	const leastHelp, leastFolder = 16, 12
	width := p.size.Width - 1
	table := render.Table{Align: "<", Gap: 2, Flex: map[int]render.Flex{1: {Least: leastHelp, Drop: true}, 2: {Least: leastFolder, Drop: true}}}
	for i, row := range pane.InView(&p.window, p.rows) {
		if row.entry == nil {
			table.AddSpanning(t.Heading.Draw(keepEnd(row.label, width)))
			continue
		}
		mark, pen := "  ", render.Pen{}
		if p.window.Top()+i == p.window.Selected() {
			mark, pen = "▸ ", t.Accent
			if p.active {
				pen = t.Selected
			}
		}
		name := pen.Draw(mark+keepEnd(row.label, width-len("  "))) + t.Muted.Draw(libraryview.ParameterList(*row.entry))
		help := t.Muted.Draw(text.Shorten(cmp.Or(row.entry.Fault, row.entry.Summary()), width))
		if value := p.valueOf(t, row.entry, diceview.MostPips); value != "" {
			name, help = name+" "+value, t.Muted.Draw(text.Shorten(row.entry.Help, width))
		}
		table.Add(name, help, t.Ghost.Draw(lastFolders(row.entry.Folder)))
	}
	lines := render.PadRows(table.Fit(width), p.size.Height)
	for i, line := range lines {
		bar := " "
		if p.window.HasThumb(i) {
			bar = t.Accent.Draw("┃")
		}
		lines[i] = render.Fit(line, width) + bar
	}
	return lines
}

// lastFolders keeps the two innermost, which say the most.
func lastFolders(path string) string {
	folders := strings.Split(path, "/")
	return strings.Join(folders[max(len(folders)-2, 0):], "/")
}

// keepEnd cuts a name at its start, since names of one kind differ at their ends.
func keepEnd(name string, width int) string {
	if over := render.Width(name) - width; over > 0 {
		return ansi.TruncateLeft(name, over+1, "…")
	}
	return name
}
