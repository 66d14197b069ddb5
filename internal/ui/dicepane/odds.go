package dicepane

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// mostCharted is how many different rolls are compared. Past it, none are.
const mostCharted = 12

// chartedStep is a roll whose odds are shown.
type chartedStep struct {
	name    string
	expr    syntax.Expr
	meaning meaning
	times   int           // how often it is rolled
	roll    *history.Roll // if it has been rolled, and only once
	atStake bool          // that roll is about to be changed, and these are the odds of what would replace it
}

// chartedSteps adds to steps those of a line that have odds, each roll once. It
// stops at one more than can be charted.
func chartedSteps(steps []chartedStep, line *session.LineResult) []chartedStep {
	plan, err := line.ForOdds()
	if err != nil { // far more rolls than can be charted
		return steps
	}
	rolled, changed := 0, line.Rerolled()
	for i := 0; i < len(plan.Steps) && len(steps) <= mostCharted; i++ {
		step := &plan.Steps[i]
		first := rolled
		rolled += step.Times
		if !syntax.HasDice(step.Expr) || i < len(changed) && !changed[i] {
			continue
		}
		charted := chartedStep{name: stepName(&plan, i), expr: step.Expr, meaning: meaningOf(step.Expr), times: step.Times}
		if step.Deal != nil && step.Effect.Before != nil {
			charted.meaning.deck = fmt.Sprint(step.Effect.Before.Deck)
		}
		if charted.meaning.lacksArguments {
			continue
		}
		if step.Times == 1 && first < len(line.Rolls) {
			charted.roll = &line.Rolls[first]
		}
		if change := line.Change; change != nil {
			charted.meaning.change = heldBy{change.Of, line.Line, i}
			charted.name = "roll " + text.Grouped(i+1)
			if line.Rolls == nil && i < len(change.Of.Rolls) {
				charted.roll, charted.atStake = &change.Of.Rolls[i], true
			}
		}
		isSame := func(other chartedStep) bool { return other.name == charted.name && other.isLike(charted) }
		if same := slices.IndexFunc(steps, isSame); same >= 0 {
			steps[same].times += step.Times
			steps[same].roll = nil
		} else {
			steps = append(steps, charted)
		}
	}
	return steps
}

// stepName tells a step from the others of its line, which may share one name.
func stepName(line *session.Plan, i int) string {
	step := &line.Steps[i]
	isNamesake := func(other int) bool {
		return 0 <= other && other < len(line.Steps) && line.Steps[other].Notation == step.Notation
	}
	if step.Expanded != "" && (isNamesake(i-1) || isNamesake(i+1)) {
		return step.Expanded
	}
	return step.Notation
}

func (s chartedStep) isLike(other chartedStep) bool {
	return s.meaning.notation == other.meaning.notation && s.meaning.last == other.meaning.last && s.meaning.deck == other.meaning.deck &&
		s.meaning.change == other.meaning.change &&
		slices.Equal(s.meaning.tables, other.meaning.tables)
}

// meaning is all that the odds of a roll depend on.
type meaning struct {
	notation       string
	last           float64
	lacksArguments bool          // it is only being saved
	tables         []*syntax.Row // the first of each, which is another once its file is edited
	deck           string        // as it is dealt from, which a table does not show
	change         heldBy
}

// heldBy tells which dice a step holds, since its notation does not.
type heldBy struct {
	of   *session.Played
	line string
	step int
}

func meaningOf(expr syntax.Expr) meaning {
	m := meaning{notation: expr.String()}
	syntax.Walk(expr, func(node syntax.Expr) bool {
		switch node := node.(type) {
		case *syntax.Table:
			m.tables = append(m.tables, &node.Rows[0])
		case *syntax.Invalid:
			m.lacksArguments = m.lacksArguments || errors.Is(node.Cause, resolve.ErrNoArgument)
		case *syntax.Total:
			if node.Varies && node.Value != nil {
				m.last = *node.Value
			}
		}
		return true
	})
	return m
}

// oddsView shows the odds of some steps. It never shows those of earlier ones.
type oddsView struct {
	theme   *render.Theme
	request pane.Request
	steps   []chartedStep
	answer  computedOdds
	atLeast bool

	drawn map[oddsRoom]drawnOdds // kept, since a wide distribution is slow to draw
}

type oddsRoom struct {
	pane.Size
	marked bool // what was rolled may be shown
}

type drawnOdds struct {
	lines   []string
	charted bool // they have a chart of the totals
}

type computedOdds struct {
	odds []odds.Odds // of each step
	err  error
}

// follow moves to other steps, or to other rolls of the same.
func (v *oddsView) follow(ctx context.Context, steps []chartedStep) tea.Cmd {
	if !canChart(steps) {
		steps = nil
	}
	known := slices.EqualFunc(steps, v.steps, chartedStep.isLike)
	if !slices.EqualFunc(steps, v.steps, looksLike) {
		v.drawn = nil
	}
	v.steps = steps
	if known {
		return nil
	}
	v.answer = computedOdds{}
	if len(steps) == 0 {
		v.request.Abandon()
		return nil
	}
	return v.request.Ask(ctx, func(ctx context.Context) tea.Msg {
		var answer computedOdds
		line := odds.Line{Rolls: len(steps)}
		for _, step := range steps {
			found, err := line.Of(ctx, step.expr)
			if err != nil {
				return computedOdds{err: err}
			}
			answer.odds = append(answer.odds, found)
		}
		return answer
	})
}

// canChart reports whether steps can share a scale, which the rows of tables cannot.
func canChart(steps []chartedStep) bool {
	isWords := func(step chartedStep) bool { return engine.PicksWords(step.expr) }
	return len(steps) == 1 || len(steps) <= mostCharted && !slices.ContainsFunc(steps, isWords)
}

func looksLike(a, b chartedStep) bool {
	return a.isLike(b) && a.name == b.name && a.times == b.times && a.roll == b.roll
}

func (v *oddsView) receive(answer computedOdds) {
	v.answer = answer
	v.drawn = nil
}

func (v *oddsView) toggleAtLeast() pane.Notice {
	v.atLeast = !v.atLeast
	v.drawn = nil
	if v.atLeast {
		return "Each bar is now the chance of that total or better."
	}
	return "Each bar is now the chance of exactly that total."
}

// view draws the odds in at most the room given.
func (v *oddsView) view(room oddsRoom) drawnOdds {
	if len(v.steps) == 0 || room.Height < 1 {
		return drawnOdds{}
	}
	if v.drawn == nil {
		v.drawn = map[oddsRoom]drawnOdds{}
	}
	if _, found := v.drawn[room]; !found {
		lines, charted := v.draw(room)
		v.drawn[room] = drawnOdds{lines[:min(len(lines), room.Height)], charted}
	}
	return v.drawn[room]
}

func (v *oddsView) draw(room oddsRoom) (lines []string, charted bool) {
	switch {
	case v.request.Pending():
		return append(make([]string, room.Height-1), v.theme.Muted.Draw("working out the odds…")), false
	case v.answer.err != nil:
		return render.Wrap(v.theme.Warning, "no odds: "+text.Clean(v.answer.err.Error()), room.Width), false
	case len(v.steps) == 1:
		return v.drawOne(room)
	case room.Height < 2:
		return nil, false
	}
	charts := make([]diceview.Chart, len(v.steps))
	for i := range charts {
		charts[i] = v.chart(i, room.marked)
	}
	lines = diceview.DrawComparison(v.theme, charts, room.Width, room.Height)
	return lines, lines != nil
}

func (v *oddsView) chart(step int, marked bool) diceview.Chart {
	chart := diceview.Chart{Name: v.steps[step].name, Odds: v.answer.odds[step], AtLeast: v.atLeast}
	if roll := v.steps[step].roll; roll != nil && marked {
		chart.Rolled = &roll.Total
	}
	return chart
}

// drawOne gives the verdicts their rows first, then the figures, and the chart of
// the totals what is left.
func (v *oddsView) drawOne(room oddsRoom) (lines []string, charted bool) {
	const (
		leastChart, leastUnderBars, tallestChart = 3, 6, 16
		widthForBoth, gap                        = 100, 4
	)
	list := v.barList(room.marked)
	figures := v.figures(room)
	if rows := min(len(list.Rows), 7); rows+len(figures) > room.Height {
		figures = figures[:max(room.Height-rows, 0)]
	}
	width, height := room.Width, room.Height-len(figures)
	chart := func(width, height int) []string {
		if height < leastChart || !v.totalsMatter() {
			return nil
		}
		charted = true
		return diceview.DrawChart(v.theme, v.chart(0, room.marked), width, min(height, tallestChart))
	}
	switch {
	case len(list.Rows) == 0:
		lines = chart(width, height)
	case width >= widthForBoth && v.totalsMatter():
		left := width * 2 / 5
		bars, columns := list.Draw(v.theme, left, height), chart(width-left-gap, height)
		lines = render.BesideAt(render.Middle(bars, len(columns)), columns, left+gap)
	default:
		lines = render.CenterBlock(list.Draw(v.theme, width, height), width)
		if rest := height - len(lines); rest >= leastUnderBars && v.totalsMatter() {
			lines = slices.Concat(lines, []string{""}, chart(width, rest-1))
		}
	}
	return slices.Concat(lines, figures), charted
}

// totalsMatter reports whether the odds of the one step's totals are worth showing.
func (v *oddsView) totalsMatter() bool {
	o := v.answer.odds[0]
	expr := v.steps[0].expr
	if engine.PicksWords(expr) {
		return len(o.Verdicts) == 0 && len(o.Totals) > 1
	}
	onlyVerdictsVary := len(o.Verdicts) > 0 && o.Min == o.Max
	return diceview.TotalsMatter(expr, o) && !onlyVerdictsVary
}

// barList returns win, tie and lose, or the verdicts, or no rows.
func (v *oddsView) barList(marked bool) diceview.BarList {
	o := v.answer.odds[0]
	roll := v.steps[0].roll
	contest, verdicts := diceview.Contest(o), diceview.Verdicts(o)
	switch isContest := len(contest.Rows) > 0; {
	case (roll == nil || !marked) && isContest:
		return contest
	case roll == nil || !marked:
		return verdicts
	case !isContest:
		return verdicts.MarkingVerdict(roll.Label, roll.Verdict)
	case roll.Check.Margin == 0:
		return contest.Marking(diceview.Tie)
	case roll.Check.Success:
		return contest.Marking(diceview.Win)
	}
	return contest.Marking(diceview.Lose)
}

// figures gives the chances that matter most, on one line if they fit.
func (v *oddsView) figures(room oddsRoom) (lines []string) {
	t := v.theme
	o := v.answer.odds[0]
	step := v.steps[0]
	var chances []string
	if o.Check != nil {
		chances = append(chances, t.Good.Draw(diceview.Success(o, 1)))
	}
	if o.Check != nil && step.times > 1 {
		chances = append(chances, fmt.Sprintf("any of %s: %s", text.Grouped(step.times), diceview.Chance(o, o.Check.AtLeastOne(step.times), 1)))
	}
	switch {
	case step.roll == nil || !v.totalsMatter():
	case step.atStake:
		chances = append(chances, v.stakes(room.Width))
	default:
		chances = append(chances, v.standing(room.marked))
	}
	const widestChance = len("this or better: >99.9% · ")
	if len(chances) > 0 && len(chances)*widestChance <= room.Width {
		chances = []string{strings.Join(chances, " · ")}
	}
	for _, caveat := range diceview.Caveats(o) {
		lines = append(lines, render.Wrap(t.Warning, text.Clean(caveat), room.Width)...)
	}
	return slices.Concat(chances, lines)
}

// stakes says how likely a change is to better the total, and to worsen it.
func (v *oddsView) stakes(width int) string {
	t, o, step := v.theme, v.answer.odds[0], v.steps[0]
	chance := func(name string, pen render.Pen, comparison syntax.Comparison) string {
		return name + " " + pen.Draw(diceview.Chance(o, o.Chance(syntax.Compare{Comparison: comparison, Value: step.roll.Total}), 0))
	}
	better, worse := syntax.Greater, syntax.Less
	if diceview.LowIsGood(step.expr, o) {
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
func (v *oddsView) standing(marked bool) string {
	o, step := v.answer.odds[0], v.steps[0]
	beyond, direction, worst := syntax.AtLeast, "higher", o.Min
	if diceview.LowIsGood(step.expr, o) {
		beyond, direction, worst = syntax.AtMost, "lower", o.Max
	}
	if len(o.Verdicts) == 0 || o.Check != nil {
		direction = "better"
	}
	subject := "this or " + direction
	if !marked {
		return subject + ": …"
	}
	if step.roll.Total == worst {
		beyond, subject = syntax.Equal, "exactly this"
	}
	// A total past the last that was computed is rare, not impossible.
	chance := max(o.Chance(syntax.Compare{Comparison: beyond, Value: step.roll.Total}), math.SmallestNonzeroFloat64)
	return subject + ": " + v.theme.Strong.Draw(diceview.Chance(o, chance, 1))
}

// summary describes the distribution in at most width cells, for the pane's frame.
func (v *oddsView) summary(width int, charted bool) string {
	if len(v.answer.odds) == 0 {
		return ""
	}
	t := v.theme
	o := v.answer.odds[0]
	method, shortMethod := "exact", "exact"
	if i := slices.IndexFunc(v.answer.odds, func(o odds.Odds) bool { return !o.Exact() }); i >= 0 {
		method = t.Warning.Draw(diceview.Method(t, v.answer.odds[i]))
		shortMethod = t.Warning.Draw("estimate")
	}
	mode, shortMode := " · "+t.Strong.Draw(atLeastKey.Help().Key)+" at least", ""
	if v.atLeast {
		shortMode = " · " + t.Selected.Draw("at least")
		if o.FavoursLow() {
			shortMode = " · " + t.Selected.Draw("at most")
		}
		mode = shortMode + " " + t.Strong.Draw(atLeastKey.Help().Key)
	}
	if !charted {
		mode, shortMode = "", ""
	}
	switch {
	case len(v.steps) > 1:
		return render.FirstToFit(width, method+mode, shortMethod+mode, shortMethod+shortMode)
	case !v.totalsMatter():
		return render.FirstToFit(width, method, shortMethod)
	}
	mean := "mean " + t.Strong.Draw(diceview.Mean(o)) + " · "
	totals := diceview.Range(o) + " · "
	return render.FirstToFit(width,
		mean+"deviation "+render.Decimal(o.StdDev)+" · "+totals+method+mode,
		mean+totals+method+mode,
		mean+totals+shortMethod+shortMode,
		mean+shortMethod+shortMode)
}
