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

// step is one grid of the lesson. A built-in game scores it, so that its counts
// and its sum cannot be wrong.
type step struct {
	title, words  string
	grid          string
	path          []int
	game, subject string // the default game and fish, if they are empty
	rung          int
}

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
	{
		title: "Heights",
		words: "In some games each spin draws how tall each reel is. The heights multiply into its ways: 2×3×4×2×3×2 = 288 here. A tall reel is likelier to show a symbol, and can show it more often.",
		grid:  "gem A gem K Q J / K gem gem J A K / . gem Q . J . / . . gem . . .",
		game:  "skyline", subject: "gem",
	},
	{
		title: "Cascades",
		words: "In some games the winning cells go, wilds too. The rest fall, and each strip fills its reel from the top.",
		grid:  "lemon A lemon K Q / cherry Q cherry Q A / K wild Q bell K",
		game:  "windfall", subject: "cherry",
	},
	{
		title: "The ladder",
		words: "The new grid is scored too, one rung up, and so on until none wins. Scatters never go, and count on the last grid.",
		grid:  "peach lemon peach K Q / lemon A lemon Q A / K Q Q bell K",
		game:  "windfall", subject: "lemon", rung: 1,
	},
}

// Guide teaches ways, and what the marks on the grid mean.
func (r *Model) Guide(width int) (lines []string) {
	t := r.Theme
	games := map[string]*slots.Game{}
	for _, s := range steps {
		if games[s.game] == nil {
			games[s.game] = gamefile.BuiltInNamed(cmp.Or(s.game, gamefile.BuiltInNames()[0]))
		}
		lines = append(append(lines, s.draw(t, &games[s.game].Rules, width)...), "")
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
		"A " + t.Accent.Draw(slots.Gap) + " stands under a short reel. " + t.Strong.Draw(gameKey.Help().Key) + " goes to the games with cascades and heights.",
	}))
}

func (s step) draw(t *render.Theme, rules *slots.Rules, width int) []string {
	const gap, leastWords = 3, 30
	board, err := rules.ParseBoard(s.grid, slots.Mode{Multiplier: 1, Rung: s.rung})
	if err != nil {
		panic(err) // the steps are compiled in, and tested
	}
	subject := slots.SymbolID(slices.IndexFunc(rules.Symbols, func(symbol slots.Symbol) bool { return symbol.Name == cmp.Or(s.subject, "fish") }))
	score, _ := board.ScoreOf(subject)
	cellWidth := max(min(reelview.MarkedWidth(t, rules), (width-1)/rules.Reels-1), 2)
	reels := reelview.Reels{Board: board, Style: reelview.OneLine, CellWidth: cellWidth, Path: s.path, Mark: func(cell slots.Cell) reelview.Mark {
		counts := rules.CountsFor(board.Grid.At(cell), subject)
		return cmp.Or(reelview.Winning.If(board.Uses(score, cell)), reelview.Explained.If(counts), reelview.Faded)
	}}
	reels.Footing = reelview.Ladder(t, board, reelview.GridWidth(rules.Reels, cellWidth)-4)
	picture := append(reelview.DrawReels(t, reels), reelview.CountTable{Theme: t, Shown: board, CellWidth: cellWidth}.Counts("", score))
	words := func(width int) []string {
		sum := render.Rewrap([]string{reelview.Sum(t, board, score, width)}, width)
		return slices.Concat([]string{t.Heading.Draw(s.title)}, render.Wrap(render.Pen{}, s.words, width), sum)
	}
	if beside := width - render.Widest(picture) - gap; beside >= leastWords {
		return render.Beside(picture, words(beside), gap)
	}
	return append(words(width), picture...)
}
