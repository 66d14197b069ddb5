package reelview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/text"
)

// A game's rules, in words.

// GameTitle names a game and gives its shape.
func GameTitle(t *render.Theme, rules *slots.Rules) string {
	shape := fmt.Sprintf("%d reels of %s · %s", rules.Reels, heightsOf(rules), MostWays(rules))
	if rules.Ladder != nil {
		shape += " · cascades"
	} else if rules.HasCascades() {
		shape += " · cascades in free spins"
	}
	return fmt.Sprintf("%s · %s · bet %s", t.Heading.Draw(rules.Name), shape, rules.Bet)
}

// heightsOf reads like "3", "3-4-5-4-3" or "2 to 7".
func heightsOf(rules *slots.Rules) string {
	switch {
	case !slices.ContainsFunc(rules.Heights, func(h slots.Heights) bool { return h.String() != rules.Heights[0].String() }):
		return rules.Heights[0].String()
	case rules.DrawsHeights():
		return fmt.Sprintf("%d to %d", slices.Min(rules.Lowest()), rules.MostRows())
	}
	return joinNumbers(rules.Tallest(), "-")
}

// MostWays reads like "243 ways" or "up to 117,649 ways".
func MostWays(rules *slots.Rules) string {
	ways := text.Count(rules.MostWays(), "way")
	if rules.DrawsHeights() {
		return "up to " + ways
	}
	return ways
}

// WildRule says what a game's wild stands in for, where it cannot land in a paid
// spin, and how it multiplies there.
func WildRule(rules *slots.Rules) string { return wildRuleIn(rules, slots.Paid) }

func wildRuleIn(rules *slots.Rules, kind slots.Kind) string {
	id, exists := rules.Wild()
	if !exists {
		return "This game has no wild."
	}
	rule := "The wild " + StandsIn(rules, id) + "."
	wilds := rules.WildsIn(kind)
	var bare []int
	for reel, hasWild := range wilds.WildReels {
		if !hasWild {
			bare = append(bare, reel)
		}
	}
	if len(bare) > 0 {
		rule += " It is not on the strip of reel " + reelList(bare, "or") + "."
	}
	if multiplies := wildMultipliers(wilds); multiplies != "" {
		rule += " It pays as " + multiplies + "."
	}
	return rule
}

// StandsIn says which symbols a wild stands in for.
func StandsIn(rules *slots.Rules, wild slots.SymbolID) string {
	var excepted []string
	for id := range slots.SymbolID(len(rules.Symbols)) {
		if !rules.CountsFor(wild, id) {
			excepted = append(excepted, rules.Symbols[id].Name)
		}
	}
	if len(excepted) == 0 {
		return "stands in for every symbol"
	}
	return "stands in for all but " + text.List(excepted, "and")
}

// wildMultipliers reads like "2 cells on reel 2, and as 2 or 3 cells on reel 3 or 4".
func wildMultipliers(wilds *slots.Wilds) string {
	var phrases []string
	reels := map[string][]int{}
	for reel, hasWild := range wilds.WildReels {
		if !hasWild || !wilds.Multiplies(reel) {
			continue
		}
		choices := choiceList(wilds.Choices(reel))
		if reels[choices] == nil {
			phrases = append(phrases, choices)
		}
		reels[choices] = append(reels[choices], reel)
	}
	for i, choices := range phrases {
		phrases[i] += " cells on reel " + reelList(reels[choices], "or")
	}
	return strings.Join(phrases, ", and as ")
}

func choiceList(choices []int) string {
	var words []string
	for _, choice := range slices.Compact(slices.Sorted(slices.Values(choices))) {
		words = append(words, strconv.Itoa(choice))
	}
	return text.List(words, "or")
}

func reelList(reels []int, conjunction string) string {
	var words []string
	for _, reel := range reels {
		words = append(words, strconv.Itoa(reel+1))
	}
	return text.List(words, conjunction)
}

// PaysAndRules returns the pay table and then each rule, as paragraphs. The figures
// of rounds may be nil.
func PaysAndRules(t *render.Theme, rules *slots.Rules, sheet analysis.Sheet, rounds *analysis.Rounds, width int) [][]string {
	pays := PayTable(t, rules, sheet, width)
	paragraphs := [][]string{append(pays, returnSum(t, rules, sheet, rounds, render.Widest(pays))...)}
	if rules.FreeSpins != nil {
		paragraphs = append(paragraphs, awards(t, rules).Blocks(width))
	}
	for _, rule := range []string{cascadeRule(rules), heightRule(rules), needsRule(rules), capRule(rules), WildRule(rules) + freeWildRule(rules)} {
		if rule != "" {
			paragraphs = append(paragraphs, render.Wrap(render.Pen{}, rule, width))
		}
	}
	return paragraphs
}

// spaced puts an empty line between paragraphs.
func spaced(paragraphs [][]string) (lines []string) {
	for _, paragraph := range paragraphs {
		lines = append(append(lines, ""), paragraph...)
	}
	return lines[1:]
}

// returnSum leads from the returns of a pay table of some width to that of the game.
func returnSum(t *render.Theme, rules *slots.Rules, sheet analysis.Sheet, rounds *analysis.Rounds, width int) (lines []string) {
	add := func(label, figure string) {
		lines = append(lines, put(label+"  ", width-render.Width(figure), t.Strong.Draw(figure)))
	}
	about := marking(sheet.Samples)
	if rules.FreeSpins != nil {
		add("Together, in paid spins", about(render.Percent(sheet.BaseRTP, 3)))
		add("Free spins add", about(render.Percent(sheet.FreeRTP, 3)))
	}
	total := about(render.Percent(sheet.RTP, 3))
	if rules.Cap > 0 {
		add("Before the cap", total)
		switch {
		case rounds == nil:
			total = "…"
		case rounds.ReturnExact:
			total = render.Percent(rounds.RTP, 3)
		default:
			total = "~" + render.Percent(rounds.RTP, 3)
		}
	}
	add("Return to player", total)
	return lines
}

// awards has a row for each number of scatters that starts free spins, or adds some.
func awards(t *render.Theme, rules *slots.Rules) render.Table {
	feature := rules.FreeSpins
	table := render.Table{Align: "<>", Gap: 2}
	heading := []string{render.Cut(Label(t, rules, feature.Scatter), nameWidth), "free spins", "", ""}
	for scatters := range max(len(feature.Spins), len(feature.Retrigger)) {
		row := []string{fmt.Sprintf("any %d", scatters), render.Blank, "", ""}
		spins, more := feature.Spins.At(scatters), feature.Retrigger.At(scatters)
		if spins > 0 {
			row[1] = text.Grouped(spins)
		}
		if times := Times(feature.Multiplier(scatters)); spins > 0 && times != "" {
			heading[2], row[2] = "wins", times
		}
		if more > 0 {
			heading[3], row[3] = "retrigger", text.Grouped(more)+" more"
		}
		if spins+more > 0 {
			table.Add(row...)
		}
	}
	table.Rows = slices.Insert(table.Rows, 0, t.Muted.Each(heading...))
	return table
}

func heightRule(rules *slots.Rules) string {
	if !rules.DrawsHeights() {
		return ""
	}
	return fmt.Sprintf("Each spin draws the heights of the reels, for %s to %s.", text.Grouped(rules.Lowest().Extent().Ways), text.Count(rules.MostWays(), "way"))
}

func cascadeRule(rules *slots.Rules) string {
	const cascade = "winning cells go, and the rest fall. The wins of a spin pay "
	var sentences []string
	if rules.Ladder != nil {
		sentences = append(sentences, "Wins cascade: "+cascade+ladderInWords(rules.Ladder)+".")
	}
	switch feature := rules.FreeSpins; {
	case feature == nil || feature.Ladder == nil:
	case rules.Ladder == nil:
		sentences = append(sentences, "Free spins cascade: "+cascade+ladderInWords(feature.Ladder)+".")
	case ladderInWords(feature.Ladder) != ladderInWords(rules.Ladder):
		sentences = append(sentences, "Those of a free spin pay "+ladderInWords(feature.Ladder)+".")
	}
	if rules.Carries() {
		sentences = append(sentences, "Each free spin goes on from the rung where the last one ended.")
	}
	return strings.Join(sentences, " ")
}

// ladderInWords reads like "×1, ×2 and then ×5" or "×1 and then 1 more each".
func ladderInWords(ladder *slots.Ladder) string {
	var rungs []string
	for _, multiplier := range ladder.Multipliers {
		rungs = append(rungs, rung(multiplier))
	}
	if ladder.Step > 0 {
		rungs = append(rungs, fmt.Sprintf("%d more each", ladder.Step))
	}
	return text.List(rungs, "and then")
}

func rung(multiplier int) string { return "×" + text.Grouped(multiplier) }

func capRule(rules *slots.Rules) string {
	if rules.Cap == 0 {
		return ""
	}
	return fmt.Sprintf("A round ends at the cap: %s coins, or %s.", rules.MostWin(), text.Count(rules.Cap, "bet"))
}

func needsRule(rules *slots.Rules) string {
	feature := rules.FreeSpins
	if feature == nil || len(feature.NeedsReels) == 0 {
		return ""
	}
	return fmt.Sprintf("Free spins need %s on reel %s.", rules.Symbols[feature.Scatter].Name, reelList(feature.NeedsReels, "and"))
}

// freeWildRule follows WildRule, if the wild multiplies otherwise in a free spin.
func freeWildRule(rules *slots.Rules) string {
	if rules.FreeSpins == nil {
		return ""
	}
	multiplies := wildMultipliers(&rules.FreeSpins.Wilds)
	if multiplies == wildMultipliers(&rules.Wilds) {
		return ""
	}
	return " In a free spin it pays as " + cmp.Or(multiplies, "1 cell") + "."
}
