package diceview

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Charted is a roll whose odds are shown.
type Charted struct {
	Name        string
	Expr        syntax.Expr
	IsDescribed bool
	Times       int           // how often it is rolled
	Roll        *history.Roll // if it has been rolled, and only once
	AtStake     bool          // that roll is about to be changed, and these are the odds of what would replace it
}

// OddsPanel is the odds as the screen shows them: of one roll, or of several on one scale.
type OddsPanel struct {
	Theme   *render.Theme
	Rolls   []Charted
	Odds    []odds.Odds // of each
	AtLeast bool
	Marked  bool // what was rolled may be shown
}

// Draw also reports whether the lines have a chart of the totals.
func (p OddsPanel) Draw(width, height int) (lines []string, charted bool) {
	switch {
	case p.isOrder():
		return nil, false
	case len(p.Rolls) == 1:
		return p.drawOne(width, height)
	case height < 2:
		return nil, false
	}
	charts := make([]Chart, len(p.Rolls))
	for i := range charts {
		charts[i] = p.chart(i)
	}
	lines = drawComparison(p.Theme, charts, width, height)
	return lines, lines != nil
}

// isOrder reports whether several rolls are mostly one die for someone, as in initiative. Their
// charts would be flat.
func (p OddsPanel) isOrder() bool {
	flat, rolls := 0, 0
	for i, o := range p.Odds {
		isUneven := func(total odds.Total) bool { return math.Abs(total.P-o.Totals[0].P) > 1e-9 }
		isSomeone := p.Rolls[i].IsDescribed || p.Rolls[i].Times > 1 || strings.HasPrefix(p.Rolls[i].Name, "@")
		if rolls += p.Rolls[i].Times; isSomeone && o.Check == nil && len(o.Verdicts) == 0 && !slices.ContainsFunc(o.Totals, isUneven) {
			flat += p.Rolls[i].Times
		}
	}
	return rolls > 1 && 2*flat > rolls && !p.Rolls[0].AtStake
}

func (p OddsPanel) chart(step int) Chart {
	chart := Chart{Name: p.Rolls[step].Name, Odds: p.Odds[step], AtLeast: p.AtLeast}
	if roll := p.Rolls[step].Roll; roll != nil && p.Marked {
		chart.Rolled = &roll.Total
	}
	return chart
}

// drawOne gives the verdicts their rows first, then the figures, and the chart of
// the totals what is left.
func (p OddsPanel) drawOne(width, height int) (lines []string, charted bool) {
	const (
		leastChart, leastUnderBars, tallestChart = 3, 6, 16
		widthForBoth, gap                        = 100, 4
	)
	list := p.barList()
	figures := p.figures(width)
	if certain := p.certainty(list); certain != "" {
		list, figures = BarList{}, slices.Concat(render.Wrap(p.Theme.Strong, "certain: "+certain, width), figures)
	}
	if rows := min(len(list.Rows), 7); rows+len(figures) > height {
		figures = figures[:max(height-rows, 0)]
	}
	height -= len(figures)
	chart := func(width, height int) []string {
		if height < leastChart || !p.totalsMatter() {
			return nil
		}
		charted = true
		return drawChart(p.Theme, p.chart(0), width, min(height, tallestChart))
	}
	switch {
	case len(list.Rows) == 0:
		lines = chart(width, height)
	case width >= widthForBoth && p.totalsMatter():
		left := width * 2 / 5
		bars, columns := list.Draw(p.Theme, left, height), chart(width-left-gap, height)
		lines = render.BesideAt(render.Middle(bars, len(columns)), columns, left+gap)
	default:
		lines = render.CenterBlock(list.Draw(p.Theme, width, height), width)
		if rest := height - len(lines); rest >= leastUnderBars && p.totalsMatter() {
			lines = slices.Concat(lines, []string{""}, chart(width, rest-1))
		}
	}
	return slices.Concat(lines, figures), charted
}

// certainty says what is sure to come of the one step, which needs no bar: its total, its verdict, or both.
func (p OddsPanel) certainty(list BarList) string {
	var sure []string
	if o := p.Odds[0]; o.Exact() && o.Cause == nil && (len(list.Rows) == 0 || list.Rows[0].P == 1) {
		if o.Min == o.Max && (len(list.Rows) == 0 || o.Min != 0 && !engine.PicksWords(p.Rolls[0].Expr)) {
			sure = append(sure, text.Number(o.Min))
		}
		if len(list.Rows) > 0 {
			sure = append(sure, text.Clean(list.Rows[0].Label))
		}
	}
	return strings.Join(sure, ", ")
}

// totalsMatter reports whether the odds of the one step's totals are worth showing.
func (p OddsPanel) totalsMatter() bool {
	o := p.Odds[0]
	expr := p.Rolls[0].Expr
	if engine.PicksWords(expr) {
		return len(o.Verdicts) == 0 && len(o.Totals) > 1
	}
	return totalsMatter(expr, o) && o.Min != o.Max
}

// barList returns win, tie and lose, or the verdicts, or no rows.
func (p OddsPanel) barList() BarList {
	o := p.Odds[0]
	roll := p.Rolls[0].Roll
	contest, verdicts := contestOf(o), Verdicts(o)
	switch isContest := len(contest.Rows) > 0; {
	case (roll == nil || !p.Marked) && isContest:
		return contest
	case roll == nil || !p.Marked:
		return verdicts
	case !isContest:
		return verdicts.MarkingVerdict(roll.Label, roll.Verdict)
	case roll.Check.Margin == 0:
		return contest.Marking(Tie)
	case roll.Check.Success:
		return contest.Marking(Win)
	}
	return contest.Marking(Lose)
}

// figures gives the chances that matter most, on one line if they fit.
func (p OddsPanel) figures(width int) (lines []string) {
	t := p.Theme
	o := p.Odds[0]
	step := p.Rolls[0]
	var chances []string
	if o.Check != nil {
		chances = append(chances, t.Good.Draw(Success(o, 1)))
	}
	if o.Check != nil && step.Times > 1 {
		chances = append(chances, fmt.Sprintf("any of %s: %s", text.Grouped(step.Times), Chance(o, o.Check.AtLeastOne(step.Times), 1)))
	}
	switch {
	case step.Roll == nil || !p.totalsMatter():
	case step.AtStake:
		chances = append(chances, p.stakes(width))
	default:
		chances = append(chances, p.standing())
	}
	const widestChance = len("this or better: >99.9% · ")
	if len(chances) > 0 && len(chances)*widestChance <= width {
		chances = []string{strings.Join(chances, " · ")}
	}
	for _, caveat := range caveatsOf(o) {
		lines = append(lines, render.Wrap(t.Warning, text.Clean(caveat), width)...)
	}
	return slices.Concat(chances, lines)
}

// stakes says how likely a change is to better the total, and to worsen it.
func (p OddsPanel) stakes(width int) string {
	t, o, step := p.Theme, p.Odds[0], p.Rolls[0]
	chance := func(name string, pen render.Pen, comparison syntax.Comparison) string {
		return name + " " + pen.Draw(Chance(o, o.Chance(syntax.Compare{Comparison: comparison, Value: step.Roll.Total}), 0))
	}
	better, worse := syntax.Greater, syntax.Less
	if lowIsGood(step.Expr, o) {
		better, worse = worse, better
	}
	names := map[syntax.Comparison]string{better: "better", worse: "worse"}
	if len(o.Verdicts) > 0 && o.Check == nil { // a higher total may have the same verdict
		names = map[syntax.Comparison]string{syntax.Greater: "higher", syntax.Less: "lower"}
	}
	gain, same, loss := chance(names[better], t.Good, better), chance("same", t.Strong, syntax.Equal), chance(names[worse], t.Bad, worse)
	return render.FirstToFit(width, gain+" · "+same+" · "+loss, gain+" · "+loss)
}

// standing says how likely the total that was rolled is, or one beyond it. The worst
// total has only its own chance, since all the others are beyond it.
func (p OddsPanel) standing() string {
	o, step := p.Odds[0], p.Rolls[0]
	beyond, direction, worst := syntax.AtLeast, "higher", o.Min
	if lowIsGood(step.Expr, o) {
		beyond, direction, worst = syntax.AtMost, "lower", o.Max
	}
	if len(o.Verdicts) == 0 || o.Check != nil {
		direction = "better"
	}
	subject := "this or " + direction
	if !p.Marked {
		return subject + ": …"
	}
	if step.Roll.Total == worst {
		beyond, subject = syntax.Equal, "exactly this"
	}
	// A total past the last that was computed is rare, not impossible.
	chance := max(o.Chance(syntax.Compare{Comparison: beyond, Value: step.Roll.Total}), math.SmallestNonzeroFloat64)
	return subject + ": " + p.Theme.Strong.Draw(Chance(o, chance, 1))
}

// Summary describes the distribution in at most width cells, for a frame.
func (p OddsPanel) Summary(width int, charted bool, switchKey string) string {
	if len(p.Odds) == 0 {
		return ""
	}
	t := p.Theme
	o := p.Odds[0]
	method, shortMethod := "exact", "exact"
	if i := slices.IndexFunc(p.Odds, func(o odds.Odds) bool { return !o.Exact() }); i >= 0 {
		method = t.Warning.Draw(Method(t, p.Odds[i]))
		shortMethod = t.Warning.Draw("estimate")
	}
	mode, shortMode := " · "+t.Strong.Draw(switchKey)+" at least", ""
	if p.AtLeast {
		shortMode = " · " + t.Selected.Draw("at least")
		if o.FavoursLow() {
			shortMode = " · " + t.Selected.Draw("at most")
		}
		mode = shortMode + " " + t.Strong.Draw(switchKey)
	}
	if !charted {
		mode, shortMode = "", ""
	}
	switch {
	case len(p.Rolls) > 1:
		return render.FirstToFit(width, method+mode, shortMethod+mode, shortMethod+shortMode)
	case !p.totalsMatter():
		return render.FirstToFit(width, method, shortMethod)
	}
	mean := "mean " + t.Strong.Draw(Mean(o)) + " · "
	totals := Range(o) + " · "
	return render.FirstToFit(width,
		mean+"deviation "+render.Decimal(o.StdDev)+" · "+totals+method+mode,
		mean+totals+method+mode,
		mean+totals+shortMethod+shortMode,
		mean+shortMethod+shortMode)
}
