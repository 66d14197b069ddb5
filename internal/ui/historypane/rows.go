package historypane

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/render/reelview"
	"dicetui/internal/text"
)

// row is one entry, in the columns of the list.
type row struct {
	when, what, detail, total, verdict string
	list                               []string // of several rolls, in place of the last three
	note                               string   // in place of all but the first
}

func (h *Model) row(entry *history.Entry) row {
	var r row
	switch {
	case entry.Damage != nil:
		r.what = h.Theme.Warning.Draw("damaged")
	case entry.AsNote() != "":
		r.note = h.Theme.Accent.Draw(text.Shorten(text.Clean(entry.AsNote()), h.room.Width))
	case entry.Spin != nil:
		r = h.spinRow(entry)
	case entry.Rolls > 1:
		r = row{what: text.Shorten(text.Clean(entry.Line), h.room.Width), list: h.rollList(entry)}
	default:
		r = h.rollRow(entry)
	}
	if entry.Standing != history.Stands {
		r = h.fallen(r, string(entry.Standing))
	}
	r.when = h.Theme.Muted.Draw(when(entry.Time, h.today))
	return r
}

// fallen fades a row that no longer stands, and says why in place of its verdict.
func (h *Model) fallen(r row, why string) row {
	fade := func(cell string) string { return h.Theme.Muted.Draw(ansi.Strip(cell)) }
	if r.list != nil || r.note != "" {
		return row{what: fade(r.what + r.note), list: []string{fade(why)}}
	}
	return row{what: fade(r.what), detail: fade(r.detail), total: fade(r.total), verdict: fade(why)}
}

func (h *Model) rollRow(entry *history.Entry) row {
	const roomy = 70
	width, roll := h.room.Width, entry.Roll
	return row{
		what:    text.Shorten(roll.Title(), width),
		detail:  diceview.Detail(h.Theme, roll, width/2),
		total:   h.total(roll),
		verdict: h.outcome(roll.Outcome(), width < roomy),
	}
}

// outcome leads with any natural 20 or 1, so that it is not cut off. In brief, a verdict stands
// for any check too.
func (h *Model) outcome(outcome history.Outcome, isBrief bool) string {
	rest := outcome.Without(history.OfNatural, history.OfSubtotal)
	if isBrief && len(rest.Only(history.OfVerdict)) > 0 {
		rest = rest.Without(history.OfCheck)
	}
	if isBrief {
		rest = rest.InBrief()
	}
	return diceview.Said(h.Theme, outcome.Only(history.OfNatural).InBrief(), rest)
}

// total is "" where it says nothing.
func (h *Model) total(roll *history.Roll) string {
	if roll.WordsOnly && roll.Total == 0 {
		return ""
	}
	return diceview.TotalPen(h.Theme, roll).Draw(text.Number(roll.Total))
}

// rollList gives the totals of a line, each named unless it is like the one before.
func (h *Model) rollList(first *history.Entry) (items []string) {
	named := ""
	for _, entry := range slices.Concat([]history.Entry{*first}, first.Following) {
		roll := entry.Roll
		if roll == nil {
			continue
		}
		item := words(h.total(roll), h.outcome(roll.Outcome().Without(history.OfDeck), true))
		if roll.Counter != nil {
			item = h.Theme.Accent.Draw(roll.Counter.Brief())
		} else if name := strings.Join(roll.Descriptions, ", "); name != named {
			named = name
			item = words(text.Shorten(name, h.room.Width), item)
		}
		items = append(items, item)
	}
	if len(items) < first.Rolls {
		items = append(items, "…")
	}
	if first.Rolls > 2 {
		items[0] = text.Count(first.Rolls, "roll") + ": " + items[0]
	}
	return items
}

// fitList joins as many items as fit whole, since a total that is cut misleads.
func fitList(items []string, width int) string {
	const separator, more = " · ", " …"
	line := strings.Join(items, separator)
	for kept := len(items) - 1; kept > 0 && render.Width(line) > width; kept-- {
		line = strings.Join(items[:kept], separator) + more
	}
	return line
}

// words joins those that are not empty.
func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}

func (h *Model) spinRow(entry *history.Entry) row {
	spin := entry.Spin
	r := row{what: h.Theme.Changed.Draw(spin.Paid.Rules.Name) + " spin"}
	if h.isWithheld(entry) {
		r.detail = "playing…"
		return r
	}
	r.detail = reelview.RoundSummary(spin.Round)
	r.total = spin.Win.String()
	if spin.Win > 0 {
		r.total = h.Theme.Win.Draw(r.total)
	}
	switch {
	case spin.Capped():
		r.verdict = h.Theme.Win.Draw("capped")
	case spin.FreeSpins > 0:
		r.verdict = h.Theme.Wild.Draw(text.Count(spin.FreeSpins, "free spin"))
	}
	return r
}

// when gives the date too, unless it is today's.
func when(at time.Time, today string) string {
	switch {
	case at.Format(time.DateOnly) == today:
		return at.Format("15:04")
	case strings.HasPrefix(today, strconv.Itoa(at.Year())):
		return at.Format("2 Jan 15:04")
	}
	return at.Format("2 Jan 2006 15:04")
}

// columns lines the rows up. The columns keep the totals near their rolls, and
// stay steady while ordinary entries scroll by.
func columns(rows []row, width int) []string {
	const what, detail, total, verdict = 1, 2, 3, 4
	table := render.Table{Align: "><<><", Gap: gap, Flex: map[int]render.Flex{
		what:    {Least: 8, Usual: min(width/4, 24)},
		detail:  {Least: 6, Usual: min(width/4, 32), Drop: true},
		total:   {Least: width / 3, Usual: 3},
		verdict: {Least: 6},
	}}
	for _, r := range rows {
		if r.list == nil && r.note == "" {
			table.Add(r.when, r.what, r.detail, r.total, r.verdict)
		} else {
			table.AddSpanning(r.when, r.note)
		}
	}
	widths := append(table.Widths(width), table.Flex[what].Usual) // lists alone have no such column
	for i, r := range rows {
		if r.list != nil {
			table.Rows[i][what] = r.listCell(widths[what], width-widths[0]-2*gap)
		}
	}
	return table.Fit(width)
}

const gap = 2 // between columns

// listCell shares room between a line and its totals. The line keeps to its column,
// unless both fit whole.
func (r row) listCell(column, room int) string {
	list := fitList(r.list, room-column)
	if whole := render.Width(r.what); whole+render.Width(list) <= room {
		column = max(column, whole)
	}
	return render.Fit(r.what, column) + render.Spaces(gap) + list
}
