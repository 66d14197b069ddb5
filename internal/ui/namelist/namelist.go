// Package namelist is the list of names on the screen: all of them, or those that
// match what is being typed.
package namelist

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// Model is the rows, and the one that is selected.
type Model struct {
	Active   bool            // it has the keys
	Balances ledger.Balances // to show

	size    pane.Size // empty while it is hidden
	all     []Row
	rows    []Row     // all, or the matches
	window  pane.List // whose selection is never a heading
	partial string    // that the rows match
	isStale bool      // the names have changed since
	chosen  string    // the name that was last moved to, which the whole list comes back to
}

// Learn takes in the names, of which those in the library have their rows already.
func (l *Model) Learn(names *session.Names, inLibrary []Row) {
	l.all, l.isStale = slices.Concat(group("in play", names.InPlay()), group("saved", names.AtRest()), inLibrary), true
}

// Narrow lists the matches of a partial name, or all names if that leaves no choice.
func (l *Model) Narrow(partial string, matches []*library.Item) {
	if len(matches) == 0 || len(matches) == 1 && text.Fold(partial) == text.Fold("@"+matches[0].Name) {
		partial = ""
	}
	if !l.isStale && partial == l.partial {
		return
	}
	keepsChoice := partial == "" || partial == l.partial
	l.rows, l.partial, l.isStale = l.all, partial, false
	if l.hasMatches() {
		l.rows = append(make([]Row, 0, 1+len(matches)), Row{label: text.Count(len(matches), "match")})
		for _, match := range matches {
			l.rows = append(l.rows, Row{match.Name, match})
		}
	}
	isSame := func(row Row) bool { return keepsChoice && row.item != nil && row.item.Name == l.chosen }
	l.window = pane.List{Margin: 1}
	l.window.Resize(len(l.rows), l.size.Height)
	l.window.Select(max(slices.IndexFunc(l.rows, isSame), 1))
}

func (l *Model) hasMatches() bool { return len(l.partial) > len("@") }

// Partial is what the list is narrowed by, with its "@", or else "".
func (l *Model) Partial() string { return l.partial }

// Len is how many rows there are.
func (l *Model) Len() int { return len(l.rows) }

// Width is that of its room.
func (l *Model) Width() int { return l.size.Width }

// Place takes its room.
func (l *Model) Place(size pane.Size, focused bool) {
	if size != l.size {
		l.size = size
		l.window.Resize(len(l.rows), size.Height)
		l.window.Scroll(-len(l.rows)) // the counters are at the top
		l.window.Select(l.window.Selected())
	}
	l.Active = l.Active && focused && l.IsUsable()
}

// IsUsable reports whether it is in view, and has a name.
func (l *Model) IsUsable() bool { return l.size.Width > 0 && len(l.rows) > 0 }

// Selection returns the selected name.
func (l *Model) Selection() (item library.Item, found bool) {
	if len(l.rows) == 0 {
		return library.Item{}, false
	}
	return *l.rows[l.window.Selected()].item, true
}

// Up goes to the name before, or from the first gives up the keys.
func (l *Model) Up() {
	if l.Active = l.window.Selected() > 1; l.Active {
		l.Move(-1)
	}
}

// Press is the action of the keys that move.
func (l *Model) Press(msg tea.KeyMsg) tea.Cmd {
	rows, _ := l.window.Step(msg)
	l.Move(rows)
	return nil
}

// Move goes down, or up, and on past a heading. The name is then kept as the rows change.
func (l *Model) Move(rows int) {
	row := min(max(l.window.Selected()+rows, 1), len(l.rows)-1)
	if l.rows[row].item == nil {
		row += cmp.Compare(rows, 0)
	}
	l.window.Select(row)
	l.chosen = l.rows[row].item.Name
}

// Point scrolls, or selects the name that is clicked and reports that.
func (l *Model) Point(msg tea.MouseMsg) (isPicked bool) {
	isClick := msg.Button == tea.MouseButtonLeft
	if msg.X < 0 || msg.X >= l.size.Width || !l.IsUsable() {
		l.Active = l.Active && !isClick
		return false
	}
	l.window.Scroll(3 * pane.Wheel(msg))
	row, found := l.window.RowAt(msg.Y)
	if !isClick || !found || l.rows[row].item == nil {
		return false
	}
	l.Move(row - l.window.Selected())
	return true
}
