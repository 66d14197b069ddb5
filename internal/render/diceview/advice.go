package diceview

import (
	"slices"
	"strings"

	"dicetui/internal/odds"
	"dicetui/internal/render"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

// This file says what a reroll is worth.

// Gain gives the goal's figure with the play and without, as in "success: 28%, from 0%". It has
// more decimals where those given would hide a gain, or a small chance.
func Gain(t *render.Theme, a *session.Advice, decimals int) string {
	name, with, without := text.Clean(a.Goal.Name), goalFigure(a, a.Value, decimals), goalFigure(a, a.Without, decimals)
	if hidesGain := with == without && a.Value != a.Without; decimals < 2 && (hidesGain || strings.ContainsAny(with, "<>")) {
		return Gain(t, a, decimals+1)
	}
	if a.Before == nil && a.Picks == nil {
		return "no reroll does better (" + name + ": " + t.Strong.Draw(without) + ")"
	}
	return name + ": " + t.Good.Draw(with) + ", from " + without
}

func goalFigure(a *session.Advice, value float64, decimals int) string {
	if a.Goal.IsMean() {
		return render.Decimal(value)
	}
	return Chance(odds.Odds{}, value, decimals)
}

// Counted says which verdicts a goal counts, if its name does not. If that is over a width, it
// leaves out those that the play cannot lead to.
func Counted(a *session.Advice, width int) string {
	say := func(verdicts []string) string {
		const most = 6
		var shown []string
		for _, verdict := range verdicts[:min(len(verdicts), most)] {
			if verdict = text.Clean(text.Shorten(verdict, 40)); strings.Contains(verdict, ",") {
				verdict = `"` + verdict + `"`
			}
			shown = append(shown, verdict)
		}
		if len(verdicts) > most {
			shown = append(shown[:2], text.Grouped(len(verdicts)-2)+" more")
		}
		return "counting " + text.List(shown, "or")
	}
	if a.IsFixed || a.Goal.Verdicts == nil || strings.EqualFold(strings.Join(a.Goal.Verdicts, " or "), a.Goal.Name) {
		return ""
	}
	verdicts := a.Goal.Verdicts
	listed := BarList{Rows: a.Odds.Listed()}
	if inReach := slices.DeleteFunc(slices.Clone(verdicts), func(verdict string) bool { return !listed.has(verdict) }); render.Width(say(verdicts)) > width && len(inReach) > 0 {
		return say(inReach)
	}
	return say(verdicts)
}

// Advising reports on a reroll that was chosen for the player, or on why none was made.
func Advising(t *render.Theme, a *session.Advice) string {
	switch {
	case a.IsFixed:
		return "there is no die to reroll"
	case a.Picks == nil:
		return Gain(t, a, 0)
	}
	return "picked for " + Gain(t, a, 0)
}

// AdviceLines goes over the odds that a play leads to.
func AdviceLines(t *render.Theme, a *session.Advice, width int) (lines []string) {
	if a.Line != "" {
		lines = render.Wrap(t.Accent, a.Line, width)
	}
	phrases := []string{Gain(t, a, 2)}
	if a.Before != nil {
		phrases = append(phrases, "rerolls "+Chance(a.Odds, a.Uses, 2)+" of the time")
	}
	lines = append(lines, render.Rewrap(render.Flow(phrases, width), width)...)
	if counted := Counted(a, 2*width); counted != "" {
		lines = append(lines, render.Wrap(t.Muted, counted, width)...)
	}
	return lines
}

// PlayNames returns what to call a fresh roll without its reroll, and with it.
func PlayNames(a *session.Advice) (without, with string) {
	if a.IsFixed {
		return "no reroll", "with reroll"
	}
	return "no reroll", "best play"
}

// playSweep draws what the best play is worth for each value, with the means too if the goal is a chance.
func playSweep(t *render.Theme, sweep Sweep, width int) []string {
	name := goalName(sweep)
	without, with := PlayNames(sweep.advice(0))
	columns := [][]string{sweep.valueColumn(t), {t.Heading.Draw(name), t.Muted.Draw(without)}, t.Muted.Each("", with)}
	uses, hasChances := t.Muted.Each("", "rerolls"), false
	for i := range sweep.Rolls {
		a := sweep.advice(i)
		columns[1], columns[2] = append(columns[1], goalCell(a, a.Without)), append(columns[2], t.Strong.Draw(goalCell(a, a.Value)))
		uses, hasChances = append(uses, Chance(a.Odds, a.Uses, 2)), hasChances || !a.Goal.IsMean()
	}
	if hasChances && slices.ContainsFunc(slices.Concat(sweep.Rolls...), Compared.hasTotals) {
		before, after := sweep.meanColumn(t, 0), sweep.meanColumn(t, 1)
		before[0], before[1], after[1] = t.Heading.Draw("mean"), columns[1][1], columns[2][1]
		columns = append(columns, before, after)
	}
	return slices.Concat(ofColumns(append(columns, uses)).Blocks(width), sweep.notes(t, width))
}

func goalCell(a *session.Advice, value float64) string {
	if a.Goal.IsMean() {
		return render.Hundredths(value)
	}
	return Chance(a.Odds, value, 2)
}

func (s Sweep) advice(value int) *session.Advice { return s.Rolls[value][0].Advice }

func (s Sweep) isOfBestPlay() bool { return s.advice(0) != nil && !s.advice(0).IsFixed }

// goalName is only "goal" if that changes with the values.
func goalName(sweep Sweep) string {
	name := sweep.advice(0).Goal.Name
	if slices.ContainsFunc(sweep.Rolls, func(rolls []Compared) bool { return rolls[0].Advice.Goal.Name != name }) {
		return "goal"
	}
	return shortLabel(name)
}

// playCells returns the goal's figure without and with the best play, for each value.
func playCells(t *render.Theme, sweep Sweep) (cells []string) {
	for i := range sweep.Rolls {
		a := sweep.advice(i)
		cells = append(cells, goalCell(a, a.Without)+" "+t.Muted.Draw("→")+" "+t.Strong.Draw(padded(goalCell(a, a.Value), len("00.00%"))))
	}
	return cells
}
