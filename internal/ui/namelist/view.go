package namelist

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/library"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/render/libraryview"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

const (
	markWidth   = len("   ")
	widestValue = 40 // where a value ends, so that it stays near its name
)

// columns are the widths of a row after its mark. Help and folder are 0 without room.
type columns struct{ name, help, folder int }

// View draws the rows in view, and a scroll bar. Beside something else, that is on the rule between them.
func (l *Model) View(t *render.Theme, isBeside bool) []string {
	rows := pane.InView(&l.window, l.rows)
	widths := l.columnsFor(rows)
	lines := make([]string, l.size.Height)
	for i := range lines {
		row, bar := "", ""
		if i < len(rows) {
			row = l.draw(t, rows[i], l.window.Top()+i == l.window.Selected(), widths)
		}
		if l.window.HasThumb(i) {
			bar = t.Accent.Draw("┃")
		}
		if isBeside {
			lines[i] = cmp.Or(bar, t.Ghost.Draw("│")) + row
		} else {
			lines[i] = render.Fit(row, l.size.Width) + cmp.Or(bar, " ")
		}
	}
	return lines
}

// columnsFor cuts no name for the sake of help. Matches have no headings, so they get folders.
func (l *Model) columnsFor(rows []Row) (c columns) {
	const leastName, leastHelp = 20, 16
	width := l.size.Width - markWidth - 1
	if !l.hasMatches() { // so that the help stays put as one scrolls
		c.name = leastName
	}
	for _, row := range rows {
		if row.item == nil {
			continue
		}
		label := render.Width(row.label)
		c.name = max(c.name, label, min(label+render.Width(afterName(row.item)), width*2/5))
		if folder := lastFolders(row.item.Folder); l.hasMatches() && folder != "" {
			c.folder = max(c.folder, min(render.Width(folder), width/4)+1)
		}
	}
	switch rest := width - c.name - 1; {
	case rest < leastHelp:
		return columns{name: width}
	case rest-c.folder < leastHelp:
		return columns{name: c.name, help: rest}
	default:
		return columns{c.name, rest - c.folder, c.folder}
	}
}

func (l *Model) draw(t *render.Theme, row Row, isSelected bool, c columns) string {
	if row.item == nil {
		return " " + t.Heading.Draw(keepEnd(row.label, l.size.Width-2))
	}
	mark, pen := render.Spaces(markWidth), render.Pen{}
	switch {
	case isSelected && l.Active:
		mark, pen = " ▸ ", t.Selected
	case isSelected && l.partial != "": // tab takes it
		mark, pen = " ▸ ", t.Accent
	}
	width := min(l.size.Width-1, widestValue)
	if value := render.Cut(l.valueOf(t, row.item, width-markWidth-render.Width(row.label)-1), (l.size.Width-1)*2/3); value != "" {
		room := max(width-render.Width(value)-1, 0) // pips give way to the name
		return pen.Draw(render.Fit(mark+keepEnd(row.label, max(room-markWidth, 1)), room)) + " " + value
	}
	detail, help := t.Muted.Draw(afterName(row.item)), ""
	if row.item.Fault != "" {
		detail = t.Mistake.Draw(afterName(row.item))
	}
	if c.help > 0 {
		summary := text.Shorten(cmp.Or(row.item.Fault, row.item.Summary()), l.size.Width)
		help = " " + t.Muted.Draw(render.Fit(summary, c.help)) + t.Ghost.Draw(render.Cut(" "+lastFolders(row.item.Folder), c.folder))
	}
	line := render.Fit(pen.Draw(mark+keepEnd(row.label, c.name))+detail, markWidth+c.name) + help
	if isSelected && l.Active {
		return pen.Draw(render.Fit(ansi.Strip(line), l.size.Width))
	}
	return line
}

func afterName(item *library.Item) string {
	if item.Fault != "" {
		return " (faulty)"
	}
	return libraryview.ParameterList(*item)
}

// valueOf draws where a counter or a deck stands, or a number that can become a counter.
func (l *Model) valueOf(t *render.Theme, item *library.Item, pips int) string {
	if balance := l.Balances.Of(item.Name); !balance.IsEmpty() {
		return diceview.Gauge(t, balance, pips)
	}
	if item.IsCountable() {
		return t.Muted.Draw(item.Notation)
	}
	return ""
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
