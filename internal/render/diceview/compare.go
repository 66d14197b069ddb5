package diceview

import (
	"regexp"
	"slices"
	"strconv"

	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

// MaxCompared is how many rolls one table can compare.
const MaxCompared = 26

// mostVerdicts is how many of one roll a table compares.
const mostVerdicts = 20

// Compared is a roll among others, and its odds.
type Compared struct {
	Step   *session.Step
	Odds   odds.Odds
	Advice *session.Advice // if it is a roll with or without the play that this is about
}

// headings returns the notation of each roll if all are short. Otherwise it
// returns letters, and a legend.
func headings(t *render.Theme, rolls []Compared, longest, width int) (names, legend []string) {
	for _, roll := range rolls {
		names = append(names, roll.Step.Notation)
	}
	if render.Widest(names) <= longest {
		return names, nil
	}
	for i, notation := range names {
		names[i] = string(rune('A' + i))
		legend = append(legend, render.Beside([]string{t.Heading.Draw(names[i])}, render.Wrap(render.Pen{}, notation, width-3), 2)...)
	}
	return names, append(legend, "")
}

// namedChances returns the chances that sum a roll up: of its check, of its
// verdicts unless they are too many to compare, and of failing.
func namedChances(roll Compared) (chances []odds.Verdict) {
	o := roll.Odds
	if o.Check != nil {
		chances = append(chances, odds.Verdict{Label: "succeeds", P: o.Check.Success})
		if o.Check.Opposed {
			chances = append(chances, odds.Verdict{Label: "ties", P: o.Check.Tie})
		}
		if roll.Step.Times > 1 {
			chances = append(chances, odds.Verdict{Label: "once in " + strconv.Itoa(roll.Step.Times), P: o.Check.AtLeastOne(roll.Step.Times)})
		}
	}
	verdicts := o.Listed()
	if len(verdicts) > mostVerdicts {
		verdicts = o.Verdicts // as written, they may be few enough
	}
	if len(verdicts) <= mostVerdicts {
		for _, verdict := range verdicts {
			if ownLabel.MatchString(verdict.Label) {
				verdict.Label = strconv.Quote(verdict.Label)
			}
			chances = append(chances, verdict)
		}
	}
	if o.Cause != nil {
		chances = append(chances, odds.Verdict{Label: "no total", P: o.Failure})
	}
	return chances
}

// ownLabel matches the labels of namedChances that a verdict must not be taken for.
var ownLabel = regexp.MustCompile(`^(succeeds|ties|once in \d+|no total)$`)

// hasTotals is false for a roll that has only labels, unless they are too many to compare.
func (c Compared) hasTotals() bool {
	return !hasOnlyLabels(c.Odds) || len(c.Odds.Verdicts) > mostVerdicts
}

// chanceTable returns the labels of all the named chances, in the order of each
// roll as far as that can be, and a cell for each roll under each label.
func chanceTable(rolls []Compared, missing string) (labels []string, cells map[string][]string) {
	cells = map[string][]string{}
	for i, roll := range rolls {
		next := len(labels)
		for _, chance := range slices.Backward(namedChances(roll)) {
			if cells[chance.Label] == nil {
				labels = slices.Insert(labels, next, chance.Label)
				cells[chance.Label] = slices.Repeat([]string{missing}, len(rolls))
			}
			next = slices.Index(labels, chance.Label)
			cells[chance.Label][i] = Chance(roll.Odds, chance.P, 2)
		}
	}
	return labels, cells
}

const longestLabel = 26

func shortLabel(label string) string { return render.Cut(text.Clean(label), longestLabel) }

// ComparisonReport draws the odds of several rolls side by side, on one scale.
func ComparisonReport(t *render.Theme, rolls []Compared, width int) []string {
	const narrowest = 12 // of any column
	labels, _ := chanceTable(rolls, "")
	room := max(narrowest, min(render.Widest(labels), longestLabel)+2)
	each := max((width-room)/len(rolls), narrowest)
	names, lines := headings(t, rolls, each-2, width)
	lines = append(lines, comparisonTable(t, rolls, names, each).Blocks(width)...)
	for i, roll := range rolls {
		notes := caveatsOf(roll.Odds)
		if !roll.Odds.Exact() {
			notes = append(notes, Method(t, roll.Odds))
		}
		for _, note := range notes {
			lines = append(lines, render.Wrap(t.Warning, names[i]+": "+note, width)...)
		}
	}
	return lines
}

// comparison is a table with a column for each roll.
type comparison struct {
	render.Table
	rolls  []Compared
	widths []int // of each roll's figures
}

const figureWidth = len(">99.99%")

func padded(cell string, width int) string { return render.Spaces(width-render.Width(cell)) + cell }

func (c *comparison) addRow(label string, cell func(i int, o odds.Odds) string) {
	row := []string{label}
	for i, roll := range c.rolls {
		row = append(row, padded(cell(i, roll.Odds), c.widths[i]))
	}
	c.Add(row...)
}

// comparisonTable gives each roll about that width.
func comparisonTable(t *render.Theme, rolls []Compared, names []string, width int) render.Table {
	c := comparison{render.Table{Align: "><", Gap: 2}, rolls, slices.Repeat([]int{figureWidth}, len(rolls))}
	withTotals := slices.ContainsFunc(rolls, Compared.hasTotals)
	totals := c // first, since a rare total widens the figures
	if withTotals {
		totals.Add()
		totals.addTotals(t, width)
	}
	c.addRow("", func(i int, _ odds.Odds) string { return t.Heading.Draw(names[i]) })
	if withTotals {
		c.addRow("mean", func(_ int, o odds.Odds) string { return t.Strong.Draw(Mean(o)) })
		c.addRow("deviation", func(_ int, o odds.Odds) string { return render.Decimal(o.StdDev) })
		c.addRow("median", func(_ int, o odds.Odds) string { return render.Decimal(o.Percentile(0.5)) })
		c.addRow("range", func(_ int, o odds.Odds) string { return Range(o) })
	}
	labels, cells := chanceTable(rolls, render.Blank)
	for _, label := range labels {
		c.addRow(shortLabel(label), func(i int, _ odds.Odds) string { return cells[label][i] })
	}
	c.Rows = append(c.Rows, totals.Rows...)
	return c.Table
}

// addTotals adds a row of bars for each total, or for each range of them.
func (c *comparison) addTotals(t *render.Theme, width int) {
	var all []odds.Odds
	for _, roll := range c.rolls {
		all = append(all, roll.Odds)
	}
	rows := totalRows(odds.Blend(all))
	chances := make([][]float64, len(all))
	var largest float64
	for i, o := range all {
		chances[i] = binChances(o, rows.bins)
		largest = max(largest, slices.Max(chances[i]))
		for _, chance := range chances[i] {
			c.widths[i] = max(c.widths[i], len(Chance(o, chance, 2)))
		}
	}
	const longestBar = 30
	widest := slices.Max(c.widths)
	withSums := width >= max(4*figureWidth, 2*widest+figureWidth+2)
	barWidth := min(max(width-widest-3, 0), longestBar)
	if withSums {
		barWidth = min(width-2*widest-5, longestBar)
	}
	c.addRow(t.Muted.Draw("total"), func(i int, o odds.Odds) string {
		if withSums {
			return t.Muted.Draw(padded("exactly", c.widths[i]) + " " + padded(sumHeading(o), c.widths[i]+1))
		}
		return t.Muted.Draw("exactly")
	})
	for row, bin := range rows.bins {
		c.addRow(rows.labels[row], func(i int, o odds.Odds) string {
			if chances[i][row] == 0 {
				return render.Blank
			}
			cell := padded(Chance(o, chances[i][row], 2), c.widths[i])
			if withSums {
				cell += "  " + padded(Chance(o, OrBetter(o, bin), 2), c.widths[i])
			}
			return cell + " " + binPen(t, o.Point(), bin).Draw(render.Bar(chances[i][row]/largest, barWidth))
		})
	}
}
