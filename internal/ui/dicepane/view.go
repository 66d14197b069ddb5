package dicepane

import (
	"errors"
	"slices"

	"dicetui/internal/parser"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// roomyHeight is where the pane has rows to spare for the English reading.
const roomyHeight = 20

// View puts the list of names beside the prompt and all that stands under it.
func (d *Model) View() pane.Panel {
	title := pane.Title(d.Theme, "Dice", d.room.Focused)
	lines, charted := d.column()
	footer := d.odds.panel(true).Summary(d.room.Width-3, charted, atLeastKey.Help().Key)
	if d.isFinding() {
		return pane.Panel{Title: title, Footer: footer, Lines: d.findingLines()}
	}
	beside := d.listWidth()
	for i := 0; d.isPicking() && i < len(lines); i++ {
		lines[i] = diceview.WithoutSpots(lines[i])
	}
	lines = render.Indent(lines, d.indent())
	if beside > 0 {
		lines = render.PadRows(lines, d.room.Height)
		for i, row := range d.list.View(d.Theme, true) {
			lines[i] = render.Fit(lines[i], d.room.Width-beside) + row
		}
	}
	return pane.Panel{Title: title, Footer: footer, Lines: lines}
}

func (d *Model) indent() int { return min(1, d.room.Width-1) }

func (d *Model) listWidth() int {
	if !d.list.IsUsable() || d.isFinding() || d.isPicking() {
		return 0
	}
	return d.list.Width() + 1
}

// column stacks the prompt, a remark on it, the last result and the odds. It reports
// whether those have a chart.
func (d *Model) column() (lines []string, charted bool) {
	if d.isFinding() {
		return nil, false
	}
	width := max(d.room.Width-d.listWidth()-2, 1)
	head := slices.Concat(d.strip.view(d.Theme, pane.Size{Width: width, Height: d.room.Height}), d.head(width))
	room := pane.Size{Width: width, Height: d.room.Height - len(head)}
	switch {
	case d.isPicking():
		lines, charted = d.pickingBody(room)
	case len(d.result.entries) == 0 && len(d.odds.steps) == 0:
		lines = diceview.Examples(d.Theme, room.Width, room.Height, room.Height >= roomyHeight)
	default:
		lines, charted = d.body(room)
	}
	return append(head, lines...), charted
}

// isTyping reports whether the pane is about a line to come, and not the last result.
func (d *Model) isTyping() bool { return d.reading.line != "" }

// head is the prompt and the remark. It keeps one height, so that the rest does not
// jump as one types; but in a small pane, a result takes the remark's room.
func (d *Model) head(width int) []string {
	rows := min(3, d.room.Height/4)
	switch {
	case d.isPicking():
		rows = min(rows, 1+d.room.Height/roomyHeight)
	case d.isTyping():
	case d.result.last.Line == "" && !d.list.Active:
		rows = min(rows, 1)
	case d.room.Height >= roomyHeight:
	case d.list.Active:
		rows = min(rows, 2)
	default:
		rows = 0
	}
	typed := d.promptLines(width)
	urgent := d.urgentRemark(width)
	explanation := d.explanation(width)
	if d.complaint() == nil {
		urgent = render.Clip(urgent, width, max(d.room.Height/2, 1))
	} else if d.isTyping() {
		rows = max(rows, min(len(typed)-1+len(urgent)+len(explanation), d.room.Height/2))
	}
	lines := slices.Concat(typed, urgent)
	if d.isChoosing() {
		lines = append(lines, d.choiceLines(width, d.room.Height*2/3-len(lines)+1)...)
		rows = max(rows, len(lines)-1)
	}
	lines = append(lines, render.Clip(explanation, width, 1+rows-len(lines))...)
	return render.PadRows(lines, 1+rows)
}

func (d *Model) promptLines(width int) []string {
	look := pane.FieldLook{Width: width - 2, Focused: d.room.Focused && !d.list.Active, Ghost: d.prompt.Ghost()}
	if d.isChoosing() {
		look.Ghost = ""
	}
	offer, line := " enter rolls ", d.again()
	if d.prompt.Value() == "" && session.HasEffects(line) {
		offer = " enter edits "
	}
	if d.prompt.FollowUp != "" {
		offer, line = " tab follows up: ", d.prompt.FollowUp
	}
	if d.prompt.Value() == "" && line != "" && !d.list.Active {
		look.Ghost = offer + text.Clean(text.Shorten(line, max(look.Width-len(offer), 1)))
	}
	if inText, found := errors.AsType[*parser.Error](d.complaint()); found && inText.Line == d.prompt.Value() {
		look.Fault = &inText.Span
	}
	line, pointer := d.prompt.Draw(d.Theme, look)
	lines := []string{d.Theme.Heading.Draw("> ") + line}
	if pointer != "" {
		lines = append(lines, "  "+pointer)
	}
	return lines
}

// body shares the room between the result and the odds. While one types, each keeps
// to its half. Once rolled, the result takes what the odds can spare, and more if it must.
func (d *Model) body(room pane.Size) (lines []string, charted bool) {
	const roomForAGap = 11
	gap := min(room.Height/roomForAGap, 1)
	odds := func(rows int) drawnOdds {
		if compared := len(d.odds.steps); !d.isTyping() && compared > 1 && rows <= compared {
			return drawnOdds{} // part of a comparison would only distract
		}
		return d.odds.view(oddsRoom{pane.Size{Width: room.Width, Height: rows}, d.tumble.frame == 0})
	}
	share := diceview.Room{Width: room.Width, Tumble: d.tumble.frame, More: showLastKey.Help().Key + " shows more"}
	switch {
	case d.isTyping() && d.room.Height < roomyHeight:
		share.Preferred = max(room.Height*2/5, min(room.Height-2, 3))
		share.Most = share.Preferred
	case d.isTyping():
		share.Preferred = room.Height - room.Height/2 - gap
		share.Most = share.Preferred
	default:
		share.Preferred = room.Height - len(odds(room.Height/2).lines) - gap
		share.Most = room.Height
	}
	if len(d.result.entries) > 1 { // such as initiative, which is read while the next roll is typed
		share.Most = max(share.Most, room.Height*2/3)
	}
	result := d.result.view(d.Theme, share)
	spare := room.Height - len(result)
	switch {
	case len(result) == 0:
		gap = 0
	case d.isTyping():
		result = render.Middle(result, share.Preferred)
	case spare <= room.Height/3:
		gap = 0
	case spare > room.Height/2:
		gap *= 2 // above the result too
	}
	below := odds(room.Height - len(result) - gap)
	return slices.Concat(render.Middle(result, room.Height-len(below.lines)), below.lines), below.charted
}
