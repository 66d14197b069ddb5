package dicepane

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
)

// original is the line that a reroll or an amend at the prompt works on.
type original struct {
	row *history.Entry // in the history; nil for the last line with dice

	// Both are nil until the session has found it.
	played *session.Played
	err    error
	rolls  []diceview.NamedRoll
}

// foundOriginal is what a job found for one that was asked for.
type foundOriginal struct {
	asked *original
	found original
}

func (o original) find(s *session.Session) original {
	switch {
	case o.played != nil:
		return o
	case o.row != nil:
		o.played, o.err = s.Played(*o.row)
	default:
		o.played, o.err = s.LastPlayed()
	}
	if o.err != nil {
		o.played = nil
		return o
	}
	o.rolls = diceview.Named(o.played.Rolls)
	diceview.TellApart(o.rolls)
	return o
}

// startReroll puts the word at the prompt, for the selected row of the history if
// that has the focus.
func (d *Model) startReroll() tea.Cmd {
	row := d.selected
	if row != nil && row.Roll == nil {
		d.Send(pane.Notice("Only dice can be rerolled."))
		return nil
	}
	d.Send(pane.Focus{Pane: pane.Dice})
	d.askForOriginal(row)
	return d.edit(session.Reroll + " ")
}

func (d *Model) askForOriginal(row *history.Entry) {
	asked, unknown := &original{row: row}, original{row: row}
	d.original = asked
	d.Send(pane.Job(func(s *session.Session) tea.Msg { return foundOriginal{asked, unknown.find(s)} }))
}

func (d *Model) receiveOriginal(msg foundOriginal) tea.Cmd {
	if msg.asked != d.original {
		return nil
	}
	*d.original = msg.found
	return d.read()
}

// isPicking reports whether the pane shows the dice that the prompt would change.
func (d *Model) isPicking() bool { return d.reading.changes != nil }

// pickingBody puts the dice over the odds. They keep their place whatever is picked,
// so that none moves from under the mouse.
func (d *Model) pickingBody(room pane.Size) (lines []string, charted bool) {
	const leftToOdds = 3
	share := diceview.Room{Width: room.Width, Preferred: room.Height / 2, Most: room.Height - min(leftToOdds, room.Height/3)}
	dice := diceview.Picking{Theme: d.Theme, Room: share, Rolls: d.reading.changes, Picked: d.reading.picked}.Draw()
	gap := 0
	if len(dice) <= room.Height*3/5 {
		gap = 1
	}
	dice = render.Middle(dice, max(len(dice)+gap, (room.Height-2)/2))
	if d.reading.picked != nil && d.reading.fault != nil {
		return slices.Concat(dice, render.CenterBlock(diceview.PicksLegend(d.Theme, d.reading.pools, room.Width), room.Width)), false
	}
	dice = append(dice, d.adviceLines(room.Width, room.Height-len(dice))...)
	odds := d.odds.view(oddsRoom{pane.Size{Width: room.Width, Height: room.Height - len(dice)}, true})
	return slices.Concat(dice, odds.lines), odds.charted
}

// clickDie picks the die at a cell of the pane, or lets it go. All the picks are then
// written as letters.
func (d *Model) clickDie(x, y int) tea.Cmd {
	lines, _ := d.column()
	if y < 0 || y >= len(lines) || d.original == nil || d.original.played == nil {
		return nil
	}
	clicked, found := diceview.DieAt(lines[y], x-d.indent())
	line := d.prompt.Value()
	if d.isRead() {
		line = cmp.Or(d.reading.meant, line)
	}
	if !found || session.IntentOf(line) != session.ToReroll {
		return nil
	}
	return d.edit(d.original.played.Toggle(line, clicked))
}
