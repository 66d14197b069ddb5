package dicepane

import (
	"slices"

	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
)

// Guide teaches the notation.
func (d *Model) Guide(int) []string {
	crib := pane.Section(d.Theme, "Notation", diceview.DrawCrib(d.Theme))
	marks := pane.Section(d.Theme, "Marks on dice", diceview.Legend(d.Theme))
	saved := pane.Section(d.Theme, "Saved rolls", savedLines(d.Theme, d.names.Saved))
	character := pane.Section(d.Theme, "A character in a file", characterLines(d.Theme))
	playingOn := pane.Section(d.Theme, "Playing on from a roll", playingOnLines(d.Theme))
	recipes := pane.Section(d.Theme, "At the table", recipeLines(d.Theme))
	counting := pane.Section(d.Theme, "Keeping count", countingLines(d.Theme))
	guide := slices.Concat(crib, counting, recipes, character, marks)
	if len(d.names.Saved) == 0 {
		return slices.Concat(playingOn, guide, saved)
	}
	return slices.Concat(playingOn, saved, guide)
}

func playingOnLines(t *render.Theme) []string {
	table := render.Table{Align: "<", Gap: 2}
	table.Add(t.Accent.Draw("reroll a c"), "roll those dice again; "+pane.RerollKey.Help().Key+" shows their letters")
	table.Add(t.Accent.Draw("reroll best"), "pick the best dice for me; or best 3, or best for hit")
	table.Add(t.Accent.Draw("keep 6"), "keep the sixes, and roll the others again")
	table.Add(t.Accent.Draw("amend adv"), "roll a second d20; adv alone will do, or dis")
	table.Add(t.Accent.Draw("amend bonus: d4"), "add to the last roll; +d4 alone will do")
	table.Add(t.Accent.Draw("undo"), "take the last line back; so does "+undoKey.Help().Key)
	return table.Lines()
}

func countingLines(t *render.Theme) []string {
	table := render.Table{Align: "<", Gap: 2}
	table.Add(t.Accent.Draw("@ogre := 59 of 59"), "start a counter, which stays over the prompt")
	table.Add(t.Accent.Draw("@ogre -= d12+4"), "roll, and take that from it; += adds")
	table.Add(t.Accent.Draw("reset @ogre"), "remove it")
	table.Add(t.Accent.Draw("deal @deck to Ana, Bo"), "cards, which stay out until shuffle @deck")
	table.Add(t.Accent.Draw("# the ogre flees"), "a note, for dicetui history --markdown")
	return table.Lines()
}

func recipeLines(t *render.Theme) []string {
	table := render.Table{Align: "<", Gap: 2}
	table.Add(t.Accent.Draw("d20+1 Ana; 8x d20 orc"), "initiative; "+pinKey.Help().Key+" keeps it in view")
	table.Add(t.Accent.Draw("@dnd.attack(d20+7, damage: d8+4)"), "an attack, if the AC is secret")
	table.Add(t.Accent.Draw("@dmg := 8d6; 6x @dnd.save(d20+2, 15, @dmg)"), "one fireball, six saves")
	table.Add(t.Accent.Draw("@hunger += @v5.rouse"), "a rouse check, on a counter")
	table.Add(t.Accent.Draw("amend burn: 7"), "burn momentum, after @ironsworn")
	table.Add(t.Accent.Draw("@ironsworn.oracle(75) # is it guarded?"), "a question, kept with its answer")
	return table.Lines()
}

func characterLines(t *render.Theme) []string {
	file := t.Accent.Each("@str = 4", "@hp = 59 of 59", "@axe(@ac = 15) = @dnd.attack(d20+3+@str, @ac, d12+@str)")
	return slices.Concat(
		[]string{"Save these lines as thorin.dice, in the folder that dicetui library names:"},
		render.Indent(file, 2),
		[]string{"Then roll " + t.Accent.Draw("@thorin.axe(16)") + ", or just " + t.Accent.Draw("axe 16") + ". An edit counts as soon as it is saved."})
}

func savedLines(theme *render.Theme, saved session.Saved) (lines []string) {
	if len(saved) == 0 {
		return []string{theme.Muted.Draw("None yet. Save one with @fireball = 8d6")}
	}
	for _, roll := range saved.Sorted() {
		lines = append(lines, diceview.SavedRoll(theme, roll))
	}
	return lines
}
