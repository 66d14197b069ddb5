package reelview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// How wins come about, spelled out.

// Product spells out a symbol's ways, as in "2×1×2×1×1 = 4 ways".
func Product(counts slots.Counts) string {
	extent := counts.Extent()
	if extent.Run == 0 {
		return "not on reel 1, so 0 ways"
	}
	if extent.Run == 1 {
		return "on reel 1 only, " + text.Count(extent.Ways, "way")
	}
	return joinNumbers(counts[:extent.Run], "×") + " = " + text.Count(extent.Ways, "way")
}

// ProductSoFar writes the heights of the reels that have stopped, as in "2×5×?×?".
func ProductSoFar(heights slots.Counts, stopped int) string {
	return strings.TrimPrefix(joinNumbers(heights[:stopped], "×")+strings.Repeat("×?", len(heights)-stopped), "×")
}

func joinNumbers(numbers []int, between string) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = strconv.Itoa(number)
	}
	return strings.Join(words, between)
}

// Sum spells out what a score wins, as in "fish: 2×1×2×1×1 = 4 ways × 100 = 400",
// or says why it wins nothing. It is briefer if that makes it fit in width.
func Sum(t *render.Theme, board slots.Board, score slots.Score, width int) string {
	symbol := &board.Rules.Symbols[score.Symbol]
	name := pennedName(t, board.Rules, score.Symbol) + ": "
	product := name + Product(score.Counts)
	switch {
	case symbol.Scatter:
		return name + scatterSum(t, board, score)
	case score.Run == 0:
		return product
	case isTooShort(symbol, score):
		needs := fmt.Sprintf(": it takes %d reels", nextPaidLength(symbol, score.Run))
		return render.FirstToFit(width, product+", too short to pay"+needs, product+", too short"+needs, product+", too short to pay", product+", too short")
	case board.Stage == slots.PastLimit && symbol.Pay(score.Run) > 0:
		return fmt.Sprintf("%s, but a spin pays for %d grids at most", product, slots.MaxCascades)
	case score.Win == 0:
		return fmt.Sprintf("%s, but a run of %d has no pay", product, score.Run)
	}
	pays := " × " + symbol.Pay(score.Run).String() + factors(t, board.LadderMultiplier(), board.Multiplier) + " = " + t.Win.Draw(score.Win.String())
	if score.PaidWays == score.Ways {
		return render.FirstToFit(width, product+pays, name+text.Count(score.Ways, "way")+pays)
	}
	paidAs := " paid as " + t.Wild.Draw(text.Grouped(score.PaidWays)) + pays
	return render.FirstToFit(width, product+","+paidAs, name+text.Count(score.Ways, "way")+paidAs)
}

// factors writes the multipliers that are above 1, as in " × 2 × 3".
func factors(t *render.Theme, multipliers ...int) (product string) {
	for _, multiplier := range multipliers {
		if multiplier > 1 {
			product += " × " + t.Wild.Draw(strconv.Itoa(multiplier))
		}
	}
	return product
}

func scatterSum(t *render.Theme, board slots.Board, score slots.Score) string {
	symbol := &board.Rules.Symbols[score.Symbol]
	feature := board.Rules.FreeSpins
	showing := score.Showing()
	sum := fmt.Sprintf("%d anywhere", showing)
	switch {
	case board.Stage == slots.Cascading:
		return sum + "; scatters stay for the last grid"
	case score.Win > 0 && board.Multiplier > 1:
		sum += " pay " + symbol.Pay(showing).String() + factors(t, board.Multiplier) + " = " + t.Win.Draw(score.Win.String())
	case score.Win > 0:
		sum += " pay " + t.Win.Draw(score.Win.String())
	case nextPaidLength(symbol, showing) > 0:
		sum += fmt.Sprintf("; %d would pay", nextPaidLength(symbol, showing))
	}
	switch {
	case feature == nil || feature.Scatter != score.Symbol:
	case board.Awarded > 0:
		sum += "; " + t.Win.Draw(text.Count(board.Awarded, "free spin"))
	case feature.Awards(board.Kind).At(showing) > 0:
		sum += "; free spins need one on reel " + reelList(feature.NeedsReels, "and")
	}
	return sum
}

// isTooShort reports whether a run has started, and only a longer one pays.
func isTooShort(symbol *slots.Symbol, score slots.Score) bool {
	lengths := symbol.PaidLengths()
	return score.Run > 0 && len(lengths) > 0 && score.Run < lengths[0]
}

// nextPaidLength returns the first length that pays and is longer, or else 0.
func nextPaidLength(symbol *slots.Symbol, than int) int {
	for _, length := range symbol.PaidLengths() {
		if length > than {
			return length
		}
	}
	return 0
}

// WaySum says what one way wins, as in "fish on 5 reels pays 100".
func WaySum(t *render.Theme, board slots.Board, way slots.Way) string {
	symbol := &board.Rules.Symbols[way.Symbol]
	pay := symbol.Pay(len(way.Rows))
	sum := t.Win.Draw(way.Win.String())
	if way.Win != pay {
		var multipliers []int
		for reel, row := range way.Rows {
			multipliers = append(multipliers, board.MultiplierAt(slots.Cell{Row: row, Reel: reel}))
		}
		sum = pay.String() + factors(t, append(multipliers, board.LadderMultiplier(), board.Multiplier)...) + " = " + sum
	}
	name := pennedName(t, board.Rules, way.Symbol)
	return fmt.Sprintf("%s on %s pays %s", name, text.Count(len(way.Rows), "reel"), sum)
}

// Changes says by how much each win differs between two boards, as in "fish +400 · A
// +30". It tells first of the subject, and of its ways if its win is the same. The
// others are summed if that is too long for width.
func Changes(t *render.Theme, before, after slots.Board, subject slots.SymbolID, width int) string {
	var first, others, last []string
	var othersGain slots.Coins
	for i, score := range after.Scores {
		was := before.Scores[i]
		name := pennedName(t, after.Rules, score.Symbol) + " "
		switch gain := score.Win - was.Win; {
		case gain != 0 && score.Symbol == subject:
			first = []string{name + coinChange(t, gain)}
		case gain != 0:
			others = append(others, name+coinChange(t, gain))
			othersGain += gain
		case was.Ways != score.Ways && score.Symbol == subject:
			first = []string{name + countChange(t, score.Ways-was.Ways, "way")}
		}
	}
	if gain := after.Awarded - before.Awarded; gain != 0 {
		last = []string{countChange(t, gain, "free spin")}
	}
	with := func(others ...string) string { return strings.Join(slices.Concat(first, others, last), " · ") }
	if len(others) < 2 {
		return cmp.Or(with(others...), "no win changes")
	}
	return render.FirstToFit(width, with(others...), with(text.Count(len(others), "other")+" "+coinChange(t, othersGain)))
}

func coinChange(t *render.Theme, gain slots.Coins) string {
	if gain < 0 {
		return t.Bad.Draw("-" + (-gain).String())
	}
	return t.Wild.Draw("+" + gain.String())
}

func countChange(t *render.Theme, gain int, thing string) string {
	if gain < 0 {
		return t.Bad.Draw("-" + text.Count(-gain, thing))
	}
	return t.Wild.Draw("+" + text.Count(gain, thing))
}
