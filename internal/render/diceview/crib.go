package diceview

import (
	"slices"

	"dicetui/internal/engine"
	"dicetui/internal/render"
	"dicetui/internal/syntax"
)

// CribEntry is an example of the notation, and what it shows.
type CribEntry struct {
	Notation string
	Topic    string // a word or two, for the examples that a narrow pane shows
	Meaning  string
}

// Crib is the notation in brief, the commonest first.
var Crib = []CribEntry{
	{"2d6+3", "a roll", "two dice of six sides, plus 3"},
	{"d20+5 adv", "advantage", "advantage; dis for disadvantage"},
	{"d20+5 vs 15", "a check", "test a total; also vs <=45, or vs 2d8"},
	{"@blades(3)", "a game's rules", "a built-in system; type @ to see the names"},
	{"@dnd.attack(d20+7,15,d8+4)", "an attack", "to hit, AC, damage; a natural 20 is critical"},
	{"2d6 {7+: hit, else: miss}", "cases", "name the outcomes: 6-, 7-9, 10+ or else"},
	{"@hit(@ac) = d20+7 vs @ac", "save a roll", "save a roll, then use it: @hit(16)"},
	{"d20+1 Ana; 8x d20 orc", "initiative", "several rolls, each with a name"},
	{"d8+4 slash + 2d6 fire", "subtotals", "describe terms, and get their subtotals"},
	{"6x 4d6dl1", "ability scores", "drop the lowest; kh keeps the highest"},
	{"7d10>=6f1", "count hits", "count 6 and up, less the 1s"},
	{"{d8!,d6!}kh", "exploding", "the better of two exploding dice"},
	{"d{heads, tails}", "other faces", "a die with any faces; also 4dF and d%"},
	{"floor(@last/2)", "half damage", "half of the last total"},
	{"d20+7 vs 15 then d8+4", "", "roll the second only if the first succeeds"},
	{"3d6!>=5", "", "explode on 5 or 6; !! compounds, !p penetrates"},
	{"2d6ro<3", "", "reroll 1s and 2s once; r goes on rerolling"},
	{"4d6min2", "", "raise each die to at least 2; max lowers"},
	{"3d10u", "", "reroll duplicates; uo does it once"},
	{"1d20cs>=19cf", "", "mark critical successes and failures"},
	{"6d6sd", "", "sort high to low; s sorts low to high"},
	{"max(d4, 2)*10", "", "+ - * / % ^, floor, ceil, round, abs, min, max"},
	{"(1d4)d6", "", "roll for the number of dice"},
	{"let @r = d6 in @r*@r", "", "roll once, use twice; also if, then, else"},
}

// DrawCrib draws the notation in brief.
func DrawCrib(t *render.Theme) []string {
	table := render.Table{Align: "<", Gap: 2}
	for _, entry := range Crib {
		table.Add(t.Accent.Draw(entry.Notation), entry.Meaning)
	}
	return table.Lines()
}

// Examples fills a pane until there is something to show, with as much as fits
// about each.
func Examples(t *render.Theme, width, height int, withDice bool) []string {
	lines := DrawCrib(t)
	if render.Widest(lines) > width {
		table := render.Table{Align: "<", Gap: 2}
		var stacked []string
		for _, entry := range Crib {
			if entry.Topic != "" {
				table.Add(t.Accent.Draw(entry.Notation), entry.Topic)
				stacked = append(stacked, entry.Topic, "  "+t.Accent.Draw(entry.Notation))
			}
		}
		lines = table.Lines()
		if render.Widest(lines) > width {
			return slices.Concat([]string{""}, stacked[:min(len(stacked), max(height-1, 0)/2*2)])
		}
	}
	lines = render.CenterBlock(lines, width)
	if withDice {
		lines = slices.Concat(diceSet(t, width), lines)
	}
	lines = lines[:min(len(lines), max(height-1, 0))]
	return slices.Concat([]string{""}, render.Middle(lines, height-1))
}

// diceSet draws a set of dice over the examples, where there is room.
func diceSet(t *render.Theme, width int) []string {
	var set engine.Working
	for _, sides := range []int64{4, 6, 8, 12, 20} {
		set = append(set, engine.Piece{Kind: engine.Pool, Shape: syntax.Numbered(sides), Dice: []engine.Die{{Value: float64(sides)}}})
	}
	lines, whole := Tiles{Theme: t, Working: set, Size: LargeTile}.Draw(width, int(LargeTile))
	if !whole {
		return nil
	}
	return append(render.CenterBlock(lines, width), "")
}

// Legend says what the marks on dice mean.
func Legend(t *render.Theme) []string {
	table := render.Table{Align: "<", Gap: 2}
	table.Add(t.Dropped.Draw("1d"), "dropped", t.Exploded.Draw("6!"), "exploded", t.Changed.Draw("4r"), "rerolled")
	table.Add(t.Good.Draw("9*"), "a success", t.Bad.Draw("1_"), "a failure", t.Changed.Draw("3u"), "made unique")
	table.Add(t.CriticalGood.Draw("20**"), "critical success", t.CriticalBad.Draw("1__"), "critical failure", t.Changed.Draw("2^ 5v"), "raised, lowered")
	return append(table.Lines(), "On a tile: × dropped, ! exploded, ✓ success, -1 failure, ★ critical, ▼ bane")
}
