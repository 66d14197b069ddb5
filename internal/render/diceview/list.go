package diceview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/text"
)

// List draws a result of several rolls.
type List struct {
	Theme *render.Theme
	Room
	Rolls []NamedRoll
	Tally []string // sums them up, under them
	Hint  string   // follows the tally, if that takes no further line
}

// Draw takes the fullest of three layouts that holds every roll: tiles, a line for
// each, or a grid of totals. The last may show only the first.
func (l List) Draw() []string {
	footer := l.footer()
	if len(footer) >= l.Most {
		footer = nil
	}
	height := l.Most - len(footer)
	lines := l.tiled(max(l.Preferred, l.Most*3/4) - len(footer))
	if lines == nil {
		lines = l.lined(height)
	}
	if lines == nil {
		lines = l.grid(l.Rolls, height)
	}
	if lines == nil {
		return l.abridged()
	}
	return render.CenterBlock(slices.Concat(lines, footer), l.Width)
}

func (l List) footer() []string {
	const few = 3
	phrases := l.Theme.Strong.Each(l.Tally...)
	if len(phrases) == 0 && len(l.Rolls) <= few {
		return nil
	}
	if len(phrases) == 0 {
		phrases = []string{text.Count(len(l.Rolls), "roll")}
	}
	lines := render.Flow(phrases, l.Width)
	if hinted := render.Flow(append(phrases, l.Hint), l.Width); len(hinted) == len(lines) {
		lines = hinted
	}
	return l.hidden(lines)
}

// abridged is a grid of as many rolls as there is room for.
func (l List) abridged() []string {
	phrases := slices.Concat([]string{text.Count(len(l.Rolls), "roll")}, l.Theme.Strong.Each(l.Tally...), []string{l.More})
	footer := render.Flow(phrases, l.Width)
	footer = l.hidden(footer[:min(len(footer), l.Most-1)])
	height := max(l.Preferred-len(footer), 1)
	first := l.Rolls[:min(len(l.Rolls), l.Width*height)]
	columns := max((l.Width+gridGap)/(l.narrowestCell(first)+gridGap), 1)
	return render.CenterBlock(slices.Concat(l.grid(first[:min(len(first), columns*height)], height), footer), l.Width)
}

// tiled gives each roll a large total and a row of tiles, in as many columns as it
// takes. It returns nil if they do not fit.
func (l List) tiled(height int) (lines []string) {
	const gap = 6
	most := height / int(SmallTile)
	if most < 1 || len(l.Rolls) > most*l.Width/gap {
		return nil
	}
	for _, rolls := range inColumns(l.Rolls, most) {
		column := l.tiledColumn(rolls)
		lines = render.Beside(lines, column, min(len(lines), 1)*gap)
		if column == nil || render.Widest(lines) > l.Width {
			return nil
		}
	}
	return lines
}

func (l List) tiledColumn(rolls []NamedRoll) []string {
	const rows = int(SmallTile)
	table := render.Table{Align: "><", Gap: 2}
	for _, roll := range rolls {
		total := large(l.Theme, headlinePen(l.Theme, roll.Roll), text.Number(roll.Total), 1, l.Width)
		dice, whole := l.tiles(roll, SmallTile).Draw(l.Width, rows)
		if total == nil || !whole || roll.WordsOnly {
			return nil
		}
		name, outcome := l.name(roll, l.Width/3), l.outcome(roll, false)
		words := []string{name, outcome, ""}
		if name == "" || outcome == "" {
			words = []string{"", name + outcome, ""}
		}
		total, dice = l.hidden(total), render.Middle(dice, rows)
		for row := range rows {
			table.Add(total[row], words[row], dice[row])
		}
	}
	return table.Lines()
}

// lined gives each roll a line: its name, total and outcome, and as much of its
// working as fits. Rolls that are only words are wrapped, if there is room for that.
func (l List) lined(height int) []string {
	const outcomes, workings, widthForMargins = 2, 3, 44
	if len(l.Rolls) > height {
		return nil
	}
	table := render.Table{Align: "<><", Gap: 2, Flex: map[int]render.Flex{outcomes: {Least: 16}, workings: {Least: 12, Drop: true}}}
	isProse := !slices.ContainsFunc(l.Rolls, func(roll NamedRoll) bool { return !roll.WordsOnly })
	besideName := 10
	if slices.ContainsFunc(l.Rolls, func(roll NamedRoll) bool { return roll.Verdict != "" }) {
		besideName = 20
	}
	for i, roll := range l.Rolls {
		name := l.name(roll, max(l.Width*2/5, min(l.Width-besideName, 20)))
		if isProse {
			table.Add(cmp.Or(l.name(roll, l.Width/3), text.Grouped(i+1)), "", l.outcome(roll, false))
			continue
		}
		working, _ := l.tiles(roll, NoTile).Draw(l.Width, 1)
		table.Add(name, l.total(roll), l.outcome(roll, l.Width < widthForMargins), strings.Join(working, ""))
	}
	cut := table.Fit(l.Width)
	if !isProse && table.Widths(l.Width)[workings] < table.Widths(math.MaxInt)[workings] {
		table.Flex[workings] = render.Flex{Usual: l.Width, Drop: true}
		if stacked := l.stacked(table.Fit(l.Width), height); stacked != nil {
			return stacked
		}
	}
	table.Flex[outcomes] = render.Flex{Least: 1, Wrap: true}
	if wrapped := table.Fit(l.Width); isProse && len(wrapped) <= height {
		return wrapped
	}
	return cut
}

// stacked puts each roll's whole working under its line, or returns nil.
func (l List) stacked(headings []string, height int) (lines []string) {
	const indent = 2
	for i, roll := range l.Rolls {
		lines = append(lines, headings[i])
		working, whole := l.tiles(roll, NoTile).Draw(l.Width-indent, height-len(lines))
		if !whole {
			return nil
		}
		lines = append(lines, render.Indent(working, indent)...)
	}
	return lines
}

const gridGap = 2

// grid gives each roll its total, and what fits of its name and verdict. It returns
// nil if even the totals do not fit.
func (l List) grid(rolls []NamedRoll, height int) (lines []string) {
	const leastName = 7
	if height < 1 || len(rolls) > height*l.Width {
		return nil
	}
	columns := inColumns(rolls, height)
	width := (l.Width+gridGap)/len(columns) - gridGap
	figures := l.narrowestCell(rolls)
	if width < figures {
		return nil
	}
	for _, column := range columns {
		table := render.Table{Align: "<><", Gap: 1, Flex: map[int]render.Flex{2: {Least: leastName, Drop: true}}}
		for _, roll := range column {
			name := ""
			if room := width - figures - 1; room >= leastName {
				name = l.name(roll, room)
			}
			table.Add(name, l.markedTotal(roll), l.verdict(roll))
		}
		lines = render.Beside(lines, table.Fit(width), min(len(lines), 1)*gridGap)
	}
	return lines
}

// narrowestCell is the least width in which a grid can show any of the rolls.
func (l List) narrowestCell(rolls []NamedRoll) (width int) {
	const leastWords = 12
	for _, roll := range rolls {
		width = max(width, render.Width(l.markedTotal(roll)))
		if roll.WordsOnly {
			width = max(width, min(render.Width(l.verdict(roll)), leastWords))
		}
	}
	return min(width, l.Width)
}

// inColumns deals rolls into the fewest even columns of at most so many.
func inColumns(rolls []NamedRoll, most int) [][]NamedRoll {
	count := (len(rolls) + most - 1) / most
	return slices.Collect(slices.Chunk(rolls, (len(rolls)+count-1)/count))
}

func (l List) tiles(roll NamedRoll, size TileSize) Tiles {
	return Tiles{Theme: l.Theme, Working: ShownWorking(roll.Roll), Size: size, Tumble: l.Tumble}
}

// name keeps a roll's number whole, in at most width.
func (l List) name(roll NamedRoll, width int) string {
	return render.Cut(text.Shorten(roll.Name, width+1), width-len(roll.Number)) + roll.Number
}

func (l List) total(roll NamedRoll) string {
	switch {
	case roll.WordsOnly:
		return ""
	case l.Tumble > 0:
		return l.Theme.Muted.Draw(strings.Repeat("·", len(text.Number(roll.Total))))
	}
	return TotalPen(l.Theme, roll.Roll).Draw(text.Number(roll.Total))
}

// markedTotal is a total with one mark for how the roll went, as a tile has.
func (l List) markedTotal(roll NamedRoll) string {
	mark := ""
	switch face, isNatural := roll.Working.Natural(); {
	case roll.WordsOnly:
	case roll.Check != nil && roll.Check.Success:
		mark = l.Theme.Good.Draw("✓")
	case roll.Check != nil:
	case isNatural && face == 20:
		mark = l.Theme.Good.Draw("★")
	case isNatural && face == 1:
		mark = l.Theme.Bad.Draw("▼")
	}
	return l.hidden([]string{mark})[0] + l.total(roll)
}

func (l List) verdict(roll NamedRoll) string {
	return l.hidden([]string{verdictPen(l.Theme, roll.Verdict).Draw(text.Shorten(roll.Verdict, l.Width))})[0]
}

// outcome leads with what the roll did to a counter.
func (l List) outcome(roll NamedRoll, brief bool) string {
	all := roll.Outcome().Shortened(l.Width * l.Most)
	rest := all.Without(history.OfCounter, history.OfDeck, history.OfSubtotal)
	if brief {
		rest = asPassOrFail(rest)
	}
	said := Said(l.Theme, rest)
	if roll.DealsDamage() && !isWords(roll.Roll) && roll.Counter == nil { // after a change, it would name the new value
		said = "damage · " + said
	}
	for _, change := range all.Only(history.OfCounter) { // any bound comes last, where it may be cut off
		said = strings.TrimSpace(l.Theme.Accent.Draw(strings.TrimPrefix(change.Brief, roll.Name+" "))+" "+said) + l.Theme.Muted.Draw(strings.TrimPrefix(change.Text, change.Brief))
	}
	return l.hidden([]string{said})[0]
}

// asPassOrFail lets a check stand for any verdict too.
func asPassOrFail(outcome history.Outcome) history.Outcome {
	if len(outcome.Only(history.OfCheck)) > 0 {
		outcome = outcome.Without(history.OfVerdict)
	}
	return outcome.InBrief()
}
