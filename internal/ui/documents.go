package ui

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"dicetui/internal/play"
	"dicetui/internal/present"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// payTablePage is a game's pays and its exact figures. The sheet may be nil.
func payTablePage(theme *present.Theme, game *slots.Game, sheet *slots.Sheet) document {
	return func(width int) []string {
		figures := sheet
		if figures == nil {
			figures = new(game.Sheet())
		}
		return rewrap(slices.Concat(
			[]string{theme.GameTitle(&game.Rules), ""}, theme.PayTable(&game.Rules, *figures),
			[]string{theme.Muted.Draw("Pays are coins for each way. " + present.WildRule(&game.Rules)), ""},
			theme.Figures(game, *figures)), width)
	}
}

// entryPage is an entry of the history in full.
func entryPage(theme *present.Theme, log *play.Log, entry play.Entry) document {
	return func(width int) []string {
		whole, err := log.Whole(entry)
		switch {
		case err != nil:
			return present.Wrap(theme.Warning, "cannot read this entry: "+text.Clean(err.Error()), width)
		case whole.Roll != nil:
			return rollInFull(theme, whole.Roll, width)
		}
		screen := whole.Spin.Screen
		return slices.Concat([]string{theme.GameTitle(screen.Rules), ""}, theme.Screen(screen, width))
	}
}

// rollsPage is the rolls of one result in full.
func rollsPage(theme *present.Theme, rolls []play.Roll) document {
	return func(width int) (lines []string) {
		if len(rolls) == 1 {
			return rollInFull(theme, &rolls[0], width)
		}
		margin := len(text.Grouped(len(rolls))) + 2
		for i := range rolls {
			roll, number := &rolls[i], theme.Muted.Draw(fmt.Sprintf("%*s", margin-2, text.Grouped(i+1)))
			body := []string{theme.Roll(roll)}
			if present.Width(body[0]) > width-margin {
				body = rollInFull(theme, roll, width-margin)
			}
			lines = append(lines, present.Beside([]string{number}, body, 2)...)
		}
		return lines
	}
}

func rollInFull(theme *present.Theme, roll *play.Roll, width int) []string {
	lines := present.Wrap(theme.Strong, roll.Notation, width)
	if roll.Expanded != "" {
		lines = append(lines, present.Wrap(present.Pen{}, "which meant "+roll.Expanded, width)...)
	}
	if plan, err := play.Read(cmp.Or(roll.Expanded, roll.Notation), nil); err == nil {
		lines = append(lines, present.Wrap(theme.Muted, planReading(plan), width)...)
	}
	for _, warning := range roll.Warnings {
		lines = append(lines, present.Wrap(theme.Warning, "warning: "+warning, width)...)
	}
	dice, _ := theme.DetailLines(roll, width, math.MaxInt)
	total := "total " + theme.TotalPen(roll).Draw(text.Number(roll.Total)) + "  " + theme.Verdict(roll)
	return slices.Concat(lines, []string{"", total}, dice, []string{""}, dieStories(theme, roll, width))
}

// dieStories tells what happened to each die. Of many dice, it tells only what
// their marks cannot.
func dieStories(theme *present.Theme, roll *play.Roll, width int) (lines []string) {
	const many = 50
	for i, die := range roll.Dice {
		if len(roll.Dice) <= many || die.Past != nil {
			name := fmt.Sprintf("%s %-4s %s", theme.Muted.Draw(fmt.Sprintf("%3d", i+1)), die.Shape, theme.DiePen(die).Draw(text.Number(die.Value)))
			name += present.Spaces(4 - len(text.Number(die.Value)))
			story := present.Wrap(present.Pen{}, present.DieStory(die), width-present.Width(name)-1)
			lines = append(lines, present.Beside([]string{name}, story, 1)...)
		}
	}
	return lines
}
