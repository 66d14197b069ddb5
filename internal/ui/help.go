package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"dicetui/internal/play"
	"dicetui/internal/present"
)

// helpPage is the notation crib, the saved rolls, the marks and the keys.
func helpPage(theme *present.Theme, keys *keymap, saved play.Saved) document {
	return func(_ context.Context, width int) []string {
		const gap = 4
		notation := slices.Concat(section(theme, "Notation", theme.Crib()), section(theme, "Marks on dice", diceLegend(theme)))
		savedLines := []string{theme.Muted.Draw("None yet. Save one with @fireball = 8d6")}
		if len(saved) > 0 {
			savedLines = nil
		}
		for _, roll := range saved.Sorted() {
			savedLines = append(savedLines, theme.SavedRoll(roll))
		}
		beside := width - present.Widest(notation) - gap
		if beside < fullWidth-4 {
			return rewrap(slices.Concat(notation, section(theme, "Saved rolls", savedLines), keyLines(theme, keys, width)), width)
		}
		return present.Beside(notation, rewrap(slices.Concat(keyLines(theme, keys, beside), section(theme, "Saved rolls", savedLines)), beside), gap)
	}
}

func section(theme *present.Theme, title string, lines []string) []string {
	return slices.Concat([]string{theme.Heading.Draw(title)}, lines, []string{""})
}

// rewrap breaks the lines that are too long.
func rewrap(lines []string, width int) (wrapped []string) {
	for _, line := range lines {
		wrapped = append(wrapped, strings.Split(lipgloss.NewStyle().Width(width).Render(line), "\n")...)
	}
	return wrapped
}

func diceLegend(t *present.Theme) []string {
	table := present.Table{Align: "<", Gap: 2}
	table.Add(t.Dropped.Draw("1d"), "dropped", t.Exploded.Draw("6!"), "exploded", t.Changed.Draw("4r"), "rerolled")
	table.Add(t.Good.Draw("9*"), "a success", t.Bad.Draw("1_"), "a failure", t.Changed.Draw("3u"), "made unique")
	table.Add(t.CriticalGood.Draw("20**"), "critical success", t.CriticalBad.Draw("1__"), "critical failure", t.Changed.Draw("2^ 5v"), "raised, lowered")
	return table.Lines()
}

func keyLines(theme *present.Theme, keys *keymap, width int) (lines []string) {
	var blocks [][]string
	for _, group := range keys.sections() {
		table := present.Table{Align: "<", Gap: 2}
		for _, binding := range group.bindings {
			table.Add(theme.Strong.Draw(binding.Help().Key), binding.Help().Desc)
		}
		blocks = append(blocks, section(theme, group.title, table.Lines()))
	}
	const columnWidth = 36
	for row := range slices.Chunk(blocks, min(max(width/columnWidth, 1), 2)) {
		lines = append(lines, present.Beside(row[0], slices.Concat(row[1:]...), columnWidth-present.Widest(row[0]))...)
	}
	return append(lines, section(theme, "Marks on the reels", []string{
		theme.Win.Draw("*A*") + " wins   " + theme.Selected.Draw("[A]") + " the cursor   " +
			theme.Heading.Draw("›A‹") + " counts for it   " + theme.Wild.Draw("?WILD?") + " a what-if",
	})...)
}
