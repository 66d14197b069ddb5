package reelview

import (
	"fmt"
	"slices"
	"strconv"

	"dicetui/internal/render"
	"dicetui/internal/slots"
)

// What the ways command prints.

// WaysReport draws a board, and explains each symbol: its product, and what one
// more wild would do for it.
func WaysReport(t *render.Theme, board slots.Board, width int) []string {
	rules := board.Rules
	_, hasWild := rules.Wild()
	products := render.Table{Align: "<", Gap: 2}
	hints := render.Table{Align: "<", Gap: 2}
	hints.Add(t.Muted.Each(append([]string{"symbol"}, reelHeadings(rules)...)...)...)
	for _, score := range board.Scores {
		if rules.Symbols[score.Symbol].Scatter {
			continue
		}
		name := SymbolName(t, rules, score.Symbol, 20)
		row := []string{name, Product(score.Counts) + paidAs(score)}
		if gap := score.Run; gap < rules.Reels && rules.WildHelps(score.Symbol) && board.WildCanLand(gap) {
			row = append(row, WildCause(t, board.TryWild(score, gap)))
		}
		products.Add(row...)
		hints.Add(append([]string{name}, wildHints(t, board, score, len("pays 10,000"))...)...)
	}
	lines := slices.Concat(spinReport(t, slots.SpinOf(board), width), section(t, "Ways", "", products.Lines()))
	if hasWild {
		lines = append(lines, section(t, "What one more wild would do", "for each symbol alone", hints.Lines())...)
	}
	rule := wildRuleIn(rules, board.Kind)
	if slices.ContainsFunc(rules.WildsIn(board.Kind).WildMultipliers, func(choices []int) bool { return len(choices) > 1 }) {
		rule += " A wild that is typed without its multiplier takes the lowest."
	}
	if rules.LadderIn(board.Kind) != nil {
		rule += " A typed grid has no strips above it, so it does not cascade."
	}
	return slices.Concat(lines, []string{""}, render.Wrap(t.Muted, rule, width))
}

// CountsReport explains one symbol that has some counts in a kind of spin.
func CountsReport(t *render.Theme, rules *slots.Rules, kind slots.Kind, counts slots.Counts, width int) []string {
	table := render.Table{Align: ">>>><", Gap: 2}
	table.Add(t.Muted.Each("wild on reel", "count", "run", "ways", "effect")...)
	wilds := rules.WildsIn(kind)
	for reel, effect := range counts.WithWild(rules.Tallest()) {
		hint := effectHint(t, effect, width)
		if effect.Effect == slots.Bridges {
			hint += ": " + runChange(t, counts.Extent().Run, effect.Run)
		}
		switch {
		case !wilds.WildReels[reel]:
			hint += t.Muted.Draw(" (its strip has no wild)")
		case wilds.Multiplies(reel):
			hint += t.Muted.Draw(" (it pays as " + choiceList(wilds.Choices(reel)) + " cells)")
		}
		table.Add(strconv.Itoa(reel+1), strconv.Itoa(counts[reel]), strconv.Itoa(effect.Run), strconv.Itoa(effect.Ways), hint)
	}
	summary := fmt.Sprintf("%s, run %d", Product(counts), counts.Extent().Run)
	return append([]string{t.Strong.Draw(summary), ""}, table.Lines()...)
}
