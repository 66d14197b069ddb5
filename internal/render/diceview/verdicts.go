package diceview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/text"
)

// The rows of an opposed roll.
const (
	Win  = "win"
	Tie  = "tie"
	Lose = "lose"
)

// BarList is chances by name, drawn as rows.
type BarList struct {
	Odds   odds.Odds
	Rows   []odds.Verdict
	Rolled string // the label of the row to mark, or empty

	rest, joined string            // the labels of the rows for no verdict, and for those of several dice
	spans        map[string]string // the rows that stand for many fillings, by their written labels
	onScreen     bool
}

// Verdicts returns the verdicts or table rows of a roll, and last the chance of
// none of them. It has no rows if the roll has no verdicts.
func Verdicts(o odds.Odds) BarList {
	const noise = 1e-9
	list, rest := BarList{Odds: o, spans: map[string]string{}}, 1-o.Failure-o.Joined
	o.Verdicts = slices.Clone(o.Verdicts)
	for i, verdict := range o.Verdicts {
		if span := spanOf(verdict.Filled); span != "" {
			list.spans[verdict.Label], o.Verdicts[i] = span, odds.Verdict{Label: span, P: verdict.P}
		}
	}
	list.Rows = o.Listed()
	for _, verdict := range list.Rows {
		rest -= verdict.P
	}
	if len(list.Rows) > 0 && o.Joined > 0 {
		list.joined = list.add("several labels", o.Joined)
	}
	if len(list.Rows) > 0 && rest >= noise {
		list.rest = list.add("otherwise", rest)
	}
	return list
}

var oneNumber = text.Pattern(`^(\D*?)(-?\d+)(\D*)$`)

// spanOf returns a label such as "9–26 to hit" for many fillings that differ only in a number, and
// none of which stands out. For any others it returns "".
func spanOf(fillings []odds.Verdict) string {
	const many, likely = 10, 0.125
	if len(fillings) <= many || slices.ContainsFunc(fillings, func(filled odds.Verdict) bool { return filled.P > likely }) {
		return ""
	}
	low, high := oneNumber().FindStringSubmatch(fillings[0].Label), oneNumber().FindStringSubmatch(fillings[len(fillings)-1].Label)
	if low == nil || high == nil || low[1] != high[1] || low[3] != high[3] || fillings[many].P < fillings[0].P/100 {
		return ""
	}
	return low[1] + low[2] + "–" + high[2] + low[3]
}

// add appends a row that is no verdict, under a label that no verdict has.
func (l *BarList) add(label string, chance float64) string {
	for l.has(label) {
		label = "(" + strings.Replace(label, "otherwise", "no verdict", 1) + ")"
	}
	l.Rows = append(l.Rows, odds.Verdict{Label: label, P: chance})
	return label
}

func (l *BarList) has(label string) bool {
	return slices.ContainsFunc(l.Rows, func(row odds.Verdict) bool { return row.Label == label })
}

// contestOf returns Win, Tie and Lose for an opposed roll, and no rows for any other.
func contestOf(o odds.Odds) BarList {
	if o.Check == nil || !o.Check.Opposed {
		return BarList{Odds: o}
	}
	return BarList{Odds: o, Rows: []odds.Verdict{{Label: Win, P: o.Check.Win}, {Label: Tie, P: o.Check.Tie}, {Label: Lose, P: o.Check.Lose}}}
}

// Marking returns the list with the row of a rolled label marked. A roll without
// a verdict has the label "".
func (l BarList) Marking(label string) BarList {
	l.Rolled = cmp.Or(label, l.rest)
	return l
}

// MarkingVerdict is Marking for a verdict as it was written, and as it was filled in.
func (l BarList) MarkingVerdict(written, filled string) BarList {
	switch {
	case written == "" && filled != "":
		return l.Marking(l.joined)
	case l.spans[written] != "":
		return l.Marking(l.spans[written])
	case !l.has(written) && filled != "":
		return l.Marking(filled)
	}
	return l.Marking(written)
}

// Draw draws the list in at most width by height cells. If the rows are too many,
// it shows those around the marked one, and sums up the others in its last line.
func (l BarList) Draw(t *render.Theme, width, height int) []string {
	if len(l.Rows) == 0 || width < 1 || height < 1 {
		return nil
	}
	l.Rows, l.onScreen = bestFirst(l.Rows), true
	marked := slices.IndexFunc(l.Rows, func(row odds.Verdict) bool { return row.Label == l.Rolled })
	if len(l.Rows) <= height {
		return l.drawRows(t, l.Rows, marked, width, 1)
	}
	if height == 1 {
		return []string{l.drawInline(t, marked, width)}
	}
	room := height - 1
	first := min(max(marked-room/2, 0), len(l.Rows)-room)
	var hidden float64
	for i, row := range l.Rows {
		if i < first || i >= first+room {
			hidden += row.P
		}
	}
	more := text.Grouped(len(l.Rows)-room) + " more · " + Chance(l.Odds, min(hidden, 1), 1)
	return append(l.drawRows(t, l.Rows[first:first+room], marked-first, width, 1), t.Muted.Draw(render.Cut(more, width)))
}

// drawRows gives the labels nearly all the width where they need it, since they
// may be whole sentences.
func (l BarList) drawRows(t *render.Theme, rows []odds.Verdict, marked, width, decimals int) []string {
	const mark = "▸ "
	figures := len(" >99.9% ") + decimals
	labelWidth := max(width-figures-render.Width(mark)-width/10, 1)
	chart := render.BarChart{Table: render.Table{Align: "<>", Gap: decimals}, Apart: l.onScreen}
	for i, row := range rows {
		label := cutIfLong(text.Clean(row.Label), labelWidth)
		chance := Chance(l.Odds, row.P, decimals)
		pen := newsPen(t, row.Label, t.Bar)
		switch {
		case i == marked:
			chart.AddBar(row.P, newsPen(t, row.Label, t.Wild), t.Selected.Draw(mark+label), t.Strong.Draw(chance))
		case marked >= 0:
			chart.AddBar(row.P, pen, render.Spaces(render.Width(mark))+label, chance)
		default:
			chart.AddBar(row.P, pen, label, chance)
		}
	}
	var lines []string
	if len(rows) > 2 && allEqual(rows) {
		lines = chart.Lines() // their bars would be only a slab
	} else {
		lines = chart.Draw(width)
	}
	for i, line := range lines {
		lines[i] = cutIfLong(line, width)
	}
	return lines
}

// cutIfLong spares the rows of a large table the cost of being measured.
func cutIfLong(line string, width int) string {
	if len(line) <= width {
		return line
	}
	return render.Cut(line, width)
}

func allEqual(rows []odds.Verdict) bool {
	const noise = 1e-9
	return !slices.ContainsFunc(rows, func(row odds.Verdict) bool { return math.Abs(row.P-rows[0].P) > noise*row.P })
}

// drawInline puts as many rows as fit on one line, from the marked one on if
// that would be cut off.
func (l BarList) drawInline(t *render.Theme, marked, width int) string {
	from := func(first, last int) string {
		var cells []string
		for i := first; i <= min(last, len(l.Rows)-1, first+width); i++ {
			cell := render.Cut(text.Clean(l.Rows[i].Label), width*2/3) + " " + Chance(l.Odds, l.Rows[i].P, 0)
			if i == marked {
				cell = t.Strong.Draw("▸ " + cell)
			}
			cells = append(cells, cell)
		}
		return strings.Join(cells, " · ")
	}
	if marked > 0 && render.Width(from(0, marked)) >= width {
		return render.Cut(from(marked, len(l.Rows)), width)
	}
	return render.Cut(from(0, len(l.Rows)), width)
}
