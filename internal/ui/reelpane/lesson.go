package reelpane

import (
	"cmp"
	"slices"

	"dicetui/internal/render"
	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/ui/pane"
)

// step is one grid of the lesson. The default game scores it, so that its counts
// and its sum cannot be wrong.
type step struct {
	title, words string
	grid         string
	path         []int
}

const lessonSubject = "fish"

var steps = []step{
	{
		title: "Ways",
		words: "A way takes one cell from each reel, in any row. Five reels of three give 3×3×3×3×3 = 243 ways, and every spin plays them all.",
		grid:  "fish A fish K Q / K fish J fish A / bell Q gem J fish",
		path:  []int{0, 1, 0, 1, 2},
	},
	{
		title: "The run",
		words: "Count a symbol on each reel, from the left. Its run ends at the first reel that has none. Multiply the counts for its ways. Each way pays, and pays more in a longer run.",
		grid:  "fish A fish K Q / fish fish J bell A / bell Q fish J fish",
	},
	{
		title: "The gate",
		words: "Reel 1 is the gate. A symbol that is not on it wins nothing, however many show.",
		grid:  "K A fish fish Q / J fish fish bell fish / bell fish gem fish fish",
	},
	{
		title: "A wild multiplies",
		words: "A wild counts for every symbol. Inside the run it raises a count: from 1 to 2 doubles the ways, and so the win.",
		grid:  "fish wild fish K Q / fish fish J bell A / bell Q fish J fish",
	},
	{
		title: "A wild bridges",
		words: "In the gap, a wild joins the run to what lies beyond. The ways stay 4, but each now pays for five reels.",
		grid:  "fish A fish K Q / fish fish J wild A / bell Q fish J fish",
	},
}

// Guide teaches ways, and what the marks on the grid mean.
func (r *Model) Guide(width int) (lines []string) {
	t := r.Theme
	rules := &gamefile.BuiltIn().Rules
	for _, s := range steps {
		lines = append(append(lines, s.draw(t, rules, width)...), "")
	}
	return slices.Concat(lines, pane.Section(t, "Marks on the reels", []string{
		t.Win.Draw("*A*") + " wins   " + t.Selected.Draw("[A]") + " the cursor   " +
			t.Heading.Draw("›A‹") + " is being explained   " + t.Wild.Draw("?WILD?") + " a what-if",
		"Under a reel, for one more wild: " + t.Accent.Draw("×2") + " multiplies the ways; " + t.Win.Draw("pays") + ", " +
			t.Wild.Draw("no pay") + " and " + t.Bad.Draw("loses") + " are bridges; " + render.Blank + " is of no use",
		t.Wild.Draw("W×2") + " is a wild that pays as two cells, so its count reads 1" + t.Wild.Draw("(2)") + ": one cell, paid as two",
	}), pane.Section(t, "Any grid", []string{
		t.Strong.Draw(editKey.Help().Key) + ", or a second click on a cell, opens the palette: type a symbol's initial, or click it.",
		"At the prompt, " + t.Accent.Draw("ways 2,1,2,1,1") + " makes a grid with those counts, and " + t.Accent.Draw("ways fish 2,1,2,1,1") + " names the symbol.",
		"Or type or paste the rows: " + t.Accent.Draw(steps[1].grid),
	}))
}

func (s step) draw(t *render.Theme, rules *slots.Rules, width int) []string {
	const gap, leastWords = 3, 30
	spin, err := rules.ParseSpin(s.grid, rules.LowestMode(slots.Paid))
	if err != nil {
		panic(err) // the steps are compiled in, and tested
	}
	subject := slots.SymbolID(slices.IndexFunc(rules.Symbols, func(symbol slots.Symbol) bool { return symbol.Name == lessonSubject }))
	score, _ := spin.ScoreOf(subject)
	cellWidth := max(min(reelview.MarkedWidth(t, rules), (width-1)/rules.Reels-1), 2)
	reels := reelview.Reels{Spin: spin, Style: reelview.OneLine, CellWidth: cellWidth, Path: s.path, Mark: func(cell slots.Cell) reelview.Mark {
		counts := rules.CountsFor(spin.Grid.At(cell), subject)
		return cmp.Or(reelview.Winning.If(spin.Uses(score, cell)), reelview.Explained.If(counts), reelview.Faded)
	}}
	picture := append(reelview.DrawReels(t, reels), reelview.CountTable{Theme: t, Shown: spin, CellWidth: cellWidth}.Counts("", score))
	words := func(width int) []string {
		sum := render.Rewrap([]string{reelview.Sum(t, spin, score, width)}, width)
		return slices.Concat([]string{t.Heading.Draw(s.title)}, render.Wrap(render.Pen{}, s.words, width), sum)
	}
	if beside := width - render.Widest(picture) - gap; beside >= leastWords {
		return render.Beside(picture, words(beside), gap)
	}
	return append(words(width), picture...)
}
