package diceview

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/text"
)

// Picking draws the dice of a line with their letters, for a reroll to pick from. Its
// lines say where each die is, which DieAt reads and WithoutSpots takes out.
type Picking struct {
	Theme *render.Theme
	Room
	Rolls  []NamedRoll
	Picked []bool // for each die, through all the rolls; nil for no letters
}

// Draw takes the largest tiles that hold every die, or else shows the first dice.
func (p Picking) Draw() []string {
	for _, l := range []look{{tiles: LargeTile, rows: p.Preferred}, {tiles: SmallTile, rows: p.Most}} {
		if lines, whole := p.arrange(l); whole {
			return render.CenterBlock(lines, p.Width)
		}
	}
	lines, _ := p.arrange(look{tiles: NoTile, rows: p.Most})
	return render.CenterBlock(lines, p.Width)
}

// arrange puts how a roll stands over its dice, or beside them if there are several.
func (p Picking) arrange(l look) (lines []string, whole bool) {
	const gap = 2
	var standings []string
	for _, roll := range p.Rolls[:min(len(p.Rolls), max(l.rows, 0))] {
		standings = append(standings, p.standing(roll))
	}
	margin := min(render.Widest(standings)+gap, p.Width/2)
	if len(p.Rolls) == 1 && l.rows > 1 {
		lines, margin = []string{render.Center(standings[0], p.Width)}, 0
	}
	first := 0
	for i, roll := range p.Rolls[:len(standings)] {
		tiles := Tiles{Theme: p.Theme, Working: ShownWorking(roll.Roll), Size: l.tiles, Picked: p.Picked, First: first}
		first += roll.Working.DiceCount()
		var dice []string
		dice, whole = tiles.Draw(p.Width-margin, l.rows-len(lines))
		if margin == 0 {
			return append(lines, render.CenterBlock(dice, p.Width)...), whole
		}
		standing := render.Middle([]string{render.Cut(standings[i], margin-gap)}, min(len(dice), int(l.tiles)))
		lines = append(lines, render.BesideAt(standing, dice, margin)...)
		if !whole {
			return render.Clip(lines, p.Width, l.rows), false
		}
	}
	return lines, len(standings) == len(p.Rolls)
}

// standing is how a roll came out.
func (p Picking) standing(named NamedRoll) string {
	roll := named.Roll
	verdict := roll.Outcome().Only(history.OfVerdict, history.OfCheck).Shortened(p.Width)
	total := TotalPen(p.Theme, roll).Draw(text.Number(roll.Total))
	switch {
	case isWords(roll):
		total = ""
	case roll.DealsDamage() && len(p.Rolls) == 1:
		total += " damage ·"
	}
	parts := []string{text.Shorten(named.Name, p.Width/4) + named.Number, total, Said(p.Theme, asPassOrFail(verdict))}
	if len(p.Rolls) == 1 {
		parts = []string{p.Theme.Muted.Draw("now:"), total, Said(p.Theme, verdict)}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// A spot says that the next cells show a die. It is a control sequence of our own, so
// it takes no room, and goes wherever a layout moves the die.
var spotPattern = regexp.MustCompile(`\x1b\[(\d+);(\d+)z`)

func spot(place, width int) string { return fmt.Sprintf("\x1b[%d;%dz", place, width) }

// DieAt returns the place of the die in a column of a line, if there is one.
func DieAt(line string, column int) (place int, found bool) {
	for _, match := range spotPattern.FindAllStringSubmatchIndex(line, -1) {
		start := render.Width(line[:match[0]])
		place, _ = strconv.Atoi(line[match[2]:match[3]]) // both are digits
		width, _ := strconv.Atoi(line[match[4]:match[5]])
		if start <= column && column < start+width {
			return place, true
		}
	}
	return 0, false
}

// WithoutSpots returns a line as the terminal may have it.
func WithoutSpots(line string) string { return spotPattern.ReplaceAllString(line, "") }

// PicksLegend says how to pick dice. It names the last of any pools, since that is the odd one out.
func PicksLegend(t *render.Theme, pools []string, width int) []string {
	words := t.Accent.Each("highest", "all")
	if len(pools) > 0 {
		words = append(words, t.Accent.Draw("@"+pools[len(pools)-1]))
	}
	table := render.Table{Align: "<", Gap: 2, Flex: map[int]render.Flex{1: {Least: 1}}}
	table.Add(t.Accent.Draw("a c"), "those dice; or click")
	table.Add(t.Accent.Draw("<3 d20"), "by value, or by kind")
	table.Add(t.Accent.Draw("lowest"), "or "+strings.Join(words, ", "))
	table.Add(t.Accent.Draw("keep 6"), "all the others")
	table.Add(t.Accent.Draw("a=6"), "turn a die to a face")
	table.Add(t.Accent.Draw("best 3"), "the best, up to three")
	return table.Fit(width)
}
