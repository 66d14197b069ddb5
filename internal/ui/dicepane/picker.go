package dicepane

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/render/libraryview"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// picker is the list of names beside the dice. While one is being typed, it lists
// those that match, and takes the pane: see finder.go.
type picker struct {
	size   pane.Size // empty while it is hidden
	active bool      // it has the keys
	rows   []pickerRow
	window pane.List // whose selection is never a heading
	chosen string    // the name that was last moved to, which the whole list comes back to

	edition  int             // of the names that rows is made from
	partial  string          // that they match
	balances ledger.Balances // to show
}

// pickerRow is a name, or else a heading.
type pickerRow struct {
	label string
	entry *library.Item
}

// group returns a heading with its names, or nothing if there are none. A name
// loses the words at its start that the heading has.
func group(heading string, entries []library.Item) []pickerRow {
	if len(entries) == 0 {
		return nil
	}
	said := strings.FieldsFunc(text.Fold(heading), func(r rune) bool { return r == '_' || !parser.IsNamePart(r) })
	rows := []pickerRow{{label: heading}}
	for i, entry := range entries {
		label := entry.Name
		if file, member, inFile := strings.Cut(label, "."); inFile && path.Base(heading) == file {
			label = member
		}
		for entry.Folder == heading {
			word, rest, hasMore := strings.Cut(label, "_")
			if !hasMore || !slices.Contains(said, word) {
				break
			}
			label = rest
		}
		rows = append(rows, pickerRow{label, &entries[i]})
	}
	return rows
}

// libraryRows lists the files of rolls, then those of tables by their folders, and
// then the built-in systems. Files that are one name each share a heading.
func libraryRows(catalog *library.Catalog) []pickerRow {
	var rollFiles, tableRows []pickerRow
	var rolls, builtIn []library.Item
	var folders []string
	tableFiles, tables := map[string][]pickerRow{}, map[string][]library.Item{}
	for _, file := range catalog.Files() {
		entries := slices.DeleteFunc(slices.Clone(file.Items), func(entry library.Item) bool { return entry.IsNumber() || entry.IsColumn() })
		folder, isTables := file.Items[0].Folder, file.Items[0].Kind == library.Table
		isLone := len(entries) == 1 && !strings.Contains(entries[0].Name, ".")
		folders = append(folders, folder)
		switch {
		case file.BuiltIn:
			builtIn = append(builtIn, entries...)
		case isLone && isTables:
			tables[folder] = append(tables[folder], entries...)
		case isLone:
			rolls = append(rolls, entries...)
		case isTables:
			tableFiles[folder] = append(tableFiles[folder], group(path.Join(folder, file.Name), entries)...)
		default:
			rollFiles = append(rollFiles, group(file.Name, entries)...)
		}
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		tableRows = append(append(tableRows, tableFiles[folder]...), group(cmp.Or(folder, "tables"), tables[folder])...)
	}
	return slices.Concat(rollFiles, group("rolls", rolls), tableRows, group("built in", builtIn))
}

// list makes the rows, unless it has them.
func (p *picker) list(n *names, partial string, matches []*library.Item) {
	if len(matches) == 0 || len(matches) == 1 && text.Fold(partial) == text.Fold("@"+matches[0].Name) {
		partial = ""
	}
	if n.edition == p.edition && partial == p.partial {
		return
	}
	keepsChoice := partial == "" || partial == p.partial
	p.edition, p.partial = n.edition, partial
	if partial == "" || partial == "@" {
		p.rows = slices.Concat(group("in play", n.InPlay()), group("saved", n.AtRest()), n.listed)
	} else {
		p.rows = append(make([]pickerRow, 0, 1+len(matches)), pickerRow{label: text.Count(len(matches), "match")})
		for _, match := range matches {
			p.rows = append(p.rows, pickerRow{match.Name, match})
		}
	}
	isSame := func(row pickerRow) bool { return keepsChoice && row.entry != nil && row.entry.Name == p.chosen }
	p.window = pane.List{Margin: 1}
	p.window.Resize(len(p.rows), p.size.Height)
	p.window.Select(max(slices.IndexFunc(p.rows, isSame), 1))
}

func (p *picker) place(size pane.Size, focused bool) {
	if size != p.size {
		p.size = size
		p.window.Resize(len(p.rows), size.Height)
		p.window.Select(p.window.Selected())
	}
	p.active = p.active && focused && p.isUsable()
}

func (p *picker) isUsable() bool { return p.size.Width > 0 && len(p.rows) > 0 }

func (p *picker) selection() (entry library.Item, found bool) {
	if len(p.rows) == 0 {
		return library.Item{}, false
	}
	return *p.rows[p.window.Selected()].entry, true
}

// move goes down, or up, and on past a heading.
func (p *picker) move(rows int) {
	row := min(max(p.window.Selected()+rows, 1), len(p.rows)-1)
	if p.rows[row].entry == nil {
		row += cmp.Compare(rows, 0)
	}
	p.window.Select(row)
	p.chosen = p.rows[row].entry.Name
}

// pickerSize is the room of the list, without the rule beside it.
func (d *Model) pickerSize() pane.Size {
	const leastPane, narrowest, widest = 66, 20, 52
	if d.isFinding() {
		list, _ := d.finderSizes()
		return list
	}
	if !d.room.Solo || d.room.Width < leastPane || d.room.Height < 3 {
		return pane.Size{}
	}
	return pane.Size{Width: min(max(d.room.Width*2/7, narrowest), widest), Height: d.room.Height}
}

func (d *Model) pressInPicker(msg tea.KeyMsg) tea.Cmd {
	p := &d.picker
	switch rows, moves := p.window.Step(msg); {
	case key.Matches(msg, rollKey):
		return d.pick()
	case key.Matches(msg, editNameKey):
		entry, _ := p.selection()
		return d.edit(d.prompt.With(entry))
	case key.Matches(msg, toPromptKey), key.Matches(msg, olderKey) && p.window.Selected() == 1:
		p.active = false
	case key.Matches(msg, olderKey):
		p.move(-1)
	case key.Matches(msg, newerKey):
		p.move(1)
	case moves:
		p.move(rows)
	default:
		return d.typeIn(msg)
	}
	return nil
}

// pick rolls the selected name, unless it needs arguments, is in play, or is to be part of the
// line at the prompt.
func (d *Model) pick() tea.Cmd {
	entry, _ := d.picker.selection()
	line := d.prompt.With(entry)
	balance := d.names.Balances.Of(entry.Name)
	if balance.Deck != nil && strings.TrimSpace(line) == entry.Opening() {
		return d.edit("deal " + entry.Opening())
	}
	if entry.Required > 0 || balance.Counter != nil || strings.TrimSpace(line) != entry.Opening() {
		return d.edit(line)
	}
	d.moveOn()
	d.prompt.Replace(line)
	return d.submit()
}

func (d *Model) point(msg tea.MouseMsg) tea.Cmd {
	p := &d.picker
	isClick := msg.Button == tea.MouseButtonLeft
	left := d.room.Width - p.size.Width
	if d.isFinding() {
		left, msg.Y = 0, msg.Y-1 // under the prompt
	}
	if msg.X < left || msg.X >= left+p.size.Width || !p.isUsable() {
		p.active = p.active && !isClick
		return nil
	}
	p.window.Scroll(3 * pane.Wheel(msg))
	row, found := p.window.RowAt(msg.Y)
	if !isClick || !found || p.rows[row].entry == nil {
		return nil
	}
	p.move(row - p.window.Selected())
	return d.pick()
}

// view draws the rows in view, each after a rule that is also the scroll bar.
func (p *picker) view(t *render.Theme) []string {
	rows := pane.InView(&p.window, p.rows)
	width := p.size.Width - 2
	lines := make([]string, p.size.Height)
	for i := range lines {
		lines[i] = t.Ghost.Draw("│")
		if p.window.HasThumb(i) {
			lines[i] = t.Accent.Draw("┃")
		}
		switch {
		case i >= len(rows):
		case rows[i].entry == nil:
			lines[i] += " " + t.Heading.Draw(keepEnd(rows[i].label, width))
		case p.valueOf(t, rows[i].entry, 0) != "":
			lines[i] += p.withValue(t, rows[i], p.active && p.window.Top()+i == p.window.Selected(), width+1)
		case p.active && p.window.Top()+i == p.window.Selected():
			lines[i] += t.Selected.Draw(render.Fit(" ▸ "+keepEnd(rows[i].label, width-1)+libraryview.ParameterList(*rows[i].entry), width+2))
		default:
			lines[i] += "   " + describe(t, rows[i], width-2)
		}
	}
	return lines
}

// valueOf draws where a counter or a deck stands, or a number that can become a counter.
func (p *picker) valueOf(t *render.Theme, entry *library.Item, pips int) string {
	if balance := p.balances.Of(entry.Name); !balance.IsEmpty() {
		return diceview.Gauge(t, balance, pips)
	}
	if entry.IsCountable() {
		return t.Muted.Draw(entry.Notation)
	}
	return ""
}

// withValue draws a name, and its value at the right. Pips give way to the name.
func (p *picker) withValue(t *render.Theme, row pickerRow, isSelected bool, width int) string {
	const mark, widest = 3, 40
	value := render.Cut(p.valueOf(t, row.entry, min(width, widest)-mark-render.Width(row.label)-1), width*2/3)
	room := max(min(width, widest)-render.Width(value)-1, 0)
	name := keepEnd(row.label, max(room-mark, 1))
	if isSelected {
		return t.Selected.Draw(render.Fit(" ▸ "+name, room)) + " " + value
	}
	return render.Fit("   "+name, room) + " " + value
}

// step moves the selected counter by one for each + and -, and reports whether the key was for that.
func (d *Model) step(msg tea.KeyMsg) bool {
	if !d.canStep() || len(msg.Runes) == 0 || strings.Trim(string(msg.Runes), "+-") != "" {
		return false
	}
	entry, _ := d.picker.selection()
	d.picker.chosen = entry.Name
	var lines []string
	for _, sign := range msg.Runes {
		lines = append(lines, "@"+entry.Name+" "+string(sign)+"= 1")
	}
	d.playByKey(lines...)
	return true
}

func (d *Model) canStep() bool {
	entry, _ := d.picker.selection()
	return d.picker.active && (d.names.Balances.Of(entry.Name).Counter != nil || entry.IsCountable())
}

// describe draws a name, and its help if there is room.
func describe(t *render.Theme, row pickerRow, width int) string {
	const leastHelp, helpColumn = 18, 20
	label := keepEnd(row.label, width) + t.Muted.Draw(libraryview.ParameterList(*row.entry))
	if row.entry.Fault != "" {
		return render.Cut(row.label+t.Mistake.Draw(" (faulty)"), width)
	}
	room := width - helpColumn - 1
	if room < leastHelp || render.Width(row.label) >= helpColumn {
		return render.Cut(label, width)
	}
	return render.Fit(label, helpColumn) + " " + t.Muted.Draw(render.Cut(text.Shorten(row.entry.Summary(), width), room))
}
