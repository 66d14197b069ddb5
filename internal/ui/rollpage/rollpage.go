// Package rollpage writes rolls out for any pane: in full on a page, or in English.
package rollpage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"dicetui/internal/engine"
	"dicetui/internal/explain"
	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// Rolls returns the rolls of one result in full, as far as a page shows dice.
// Complete is false if they are only its start already.
func Rolls(theme *render.Theme, rolls []history.Roll, complete bool) pane.Document {
	shown, whole := abridged(rolls)
	return func(width int) (lines []string) {
		if !whole || !complete {
			note := "This is only the start: a page stops after " + text.Grouped(history.MostShownDice) + " dice or rolls. dicetui history --json prints all that is stored."
			lines = append(render.Wrap(theme.Warning, note, width), "")
		}
		if len(rolls) == 1 {
			return append(lines, inFull(theme, &shown[0], width)...)
		}
		return append(lines, numbered(theme, shown, width)...)
	}
}

// abridged returns the rolls as far as a page shows dice, and whether that is all of
// them. A roll without any counts as one.
func abridged(rolls []history.Roll) (shown []history.Roll, whole bool) {
	room := history.MostShownDice
	for _, roll := range rolls {
		if room <= 0 {
			return shown, false
		}
		dice := roll.Working.DiceCount()
		if dice > room {
			roll.Working = roll.Working.First(room)
			return append(shown, roll), false
		}
		shown = append(shown, roll)
		room -= max(dice, 1)
	}
	return shown, true
}

// numbered lists rolls, each as its plain line unless that is long, and then what
// their names meant.
func numbered(theme *render.Theme, rolls []history.Roll, width int) (lines []string) {
	const gap, longestWorking = 2, 200
	digits := len(text.Grouped(len(rolls)))
	var meanings []string
	width -= digits + gap
	for i := range rolls {
		roll := &rolls[i]
		var body []string
		if diceview.DetailWidth(roll, longestWorking) > longestWorking {
			body = inFull(theme, roll, width)
		} else {
			body = []string{diceview.Roll(theme, roll)}
			if roll.Expanded != "" && (i == 0 || roll.Expanded != rolls[i-1].Expanded) {
				meanings = append(meanings, "", theme.Muted.Draw(text.Grouped(i+1))+" meant "+roll.Expanded)
			}
		}
		number := theme.Muted.Draw(render.FitRight(text.Grouped(i+1), digits))
		lines = append(lines, render.Beside([]string{number}, render.Rewrap(body, width), gap)...)
	}
	return append(lines, render.Rewrap(meanings, width)...)
}

// inFull tells all about a roll: its result, its working, what happened to each die,
// and last what it meant.
func inFull(theme *render.Theme, roll *history.Roll, width int) []string {
	shown := *roll
	shown.Working = diceview.ShownWorking(roll)
	working, _ := diceview.DetailLines(theme, &shown, width, math.MaxInt)
	return slices.Concat(heading(theme, roll, width), working, []string{""}, stories(theme, roll.Working, width), meaning(theme, roll, width))
}

// stories tells what happened to each die. Of many dice, it tells only what their
// marks cannot.
func stories(theme *render.Theme, working engine.Working, width int) (lines []string) {
	const many = 50
	all := working.DiceCount() <= many
	number := 0
	for shape, die := range working.Dice() {
		number++
		if !all && die.Past == nil {
			continue
		}
		value := text.Number(die.Value)
		name := fmt.Sprintf("%s %-4s %s", theme.Muted.Draw(fmt.Sprintf("%3d", number)), text.Shorten(shape.String(), width/3), diceview.DiePen(theme, die).Draw(value))
		name += render.Spaces(4 - len(value))
		story := render.Wrap(render.Pen{}, diceview.DieStory(die), width-render.Width(name)-1)
		lines = append(lines, render.Beside([]string{name}, story, 1)...)
	}
	return lines
}

func heading(theme *render.Theme, roll *history.Roll, width int) []string {
	lines := render.Wrap(theme.Strong, roll.Notation, width)
	for _, warning := range roll.Warnings {
		lines = append(lines, render.Wrap(theme.Warning, "warning: "+warning, width)...)
	}
	facts := diceview.Phrases(theme, roll.Outcome())
	if !roll.WordsOnly {
		facts = slices.Insert(facts, 0, "total "+diceview.TotalPen(theme, roll).Draw(text.Number(roll.Total)))
	}
	return append(lines, render.Rewrap([]string{"", strings.Join(facts, " · ")}, width)...)
}

func meaning(theme *render.Theme, roll *history.Roll, width int) []string {
	lines := []string{""}
	if roll.Expanded != "" {
		lines = append(lines, render.Wrap(render.Pen{}, roll.Notation+" meant "+roll.Expanded, width)...)
	}
	if plan, err := session.Read(cmp.Or(roll.Expanded, roll.Notation), resolve.World{}); err == nil {
		lines = append(lines, render.Wrap(theme.Muted, Reading(plan), width)...)
	}
	return lines
}

// Reading says in English what a line asks for.
func Reading(plan session.Plan) string {
	const most = 10
	if plan.Change != nil {
		return plan.Change.English
	}
	var readings, words []string
	for i, shown := 0, min(len(plan.Steps), most); i <= shown; i++ {
		for _, reset := range plan.Resets {
			if reset.After == i {
				readings = append(readings, explain.Reset(reset.Reset))
			}
		}
		if i < shown {
			readings = append(readings, explain.Roll(plan.Steps[i].Roll))
			words = append(words, plan.Steps[i].Words...)
		}
	}
	if len(plan.Steps) > most {
		readings = append(readings, text.Count(len(plan.Steps)-most, "more roll"))
	}
	if plan.Then != nil {
		readings = append(readings, plan.ThenInEnglish())
	}
	reading := strings.Join(readings, "; then ") + explain.Words(words)
	if plan.Save.Name != "" {
		return fmt.Sprintf("save as @%s: %s", plan.Save.Name, reading)
	}
	return reading
}
