package reelpane

import (
	"fmt"
	"slices"

	"dicetui/internal/render"
	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// An announcement takes the table's place: for a new game, an award of free
// spins, the end of them, the cap, and the end of a cascade.

func (r *Model) isAnnouncing() bool {
	p := r.shown()
	ended := p.free > 0 && !p.hasNext()
	return !r.study.begun && !p.isMoving() && (p.atRest() || p.spin().Awarded > 0 || ended || p.atCap() || p.spin().Cascades > 0)
}

// announcement has a banner if there is room for it beside the words.
func (r *Model) announcement(l layout) []string {
	var banner, words []string
	switch p := r.shown(); {
	case p.atRest():
		banner, words = r.welcome(l.width())
	case p.atCap():
		banner, words = r.capReached(l.width())
	case p.free > 0 && !p.hasNext():
		banner, words = r.ending(l.width())
	case p.spin().Awarded > 0:
		banner, words = r.award(l.width())
	default:
		return r.cascades(l)
	}
	banner, words = l.centeredBlock(banner), l.centered(words...)
	gap := []string{""}
	for _, lines := range [][]string{slices.Concat(gap, banner, gap, words), slices.Concat(banner, gap, words), slices.Concat(banner, words)} {
		if len(lines) <= l.below {
			return lines
		}
	}
	return words[min(max(len(words)-l.below, 0), len(words)):] // the last say what to press
}

func (r *Model) welcome(width int) (banner, words []string) {
	t := r.Theme
	rules := &r.game.Rules
	ways, shape := text.Count(rules.MostWays(), "way"), reelview.Product(rules.Tallest())
	if rules.DrawsHeights() {
		shape = "up to " + shape
	}
	words = []string{
		t.Strong.Draw(shape),
		"a way takes one cell from each reel",
		fmt.Sprintf("%s spins, for %s play coins", t.Strong.Draw(r.spinKeyName()), rules.Bet),
	}
	if feature := rules.FreeSpins; feature != nil {
		words = slices.Insert(words, 2, reelview.Label(t, rules, feature.Scatter)+" starts free spins")
	}
	if rules.DrawsHeights() {
		words = slices.Insert(words, 2, "each spin draws the reels' heights")
	}
	if rules.Ladder != nil {
		words = slices.Insert(words, 2, "winning cells go, and the rest fall")
	}
	return reelview.Banner(t, t.Bar, width, ways), words
}

// cascades shows every winning grid of the spin, and says how to look at each.
func (r *Model) cascades(l layout) []string {
	words := l.centered(r.cascadeSum(l.width()))
	if p := r.shown(); p.hasNext() {
		words = append(words, l.centered(r.howToGoOn(l.width()))...)
	}
	grids := l.centeredBlock(reelview.Cascades(r.Theme, r.shown().spin(), l.width(), l.below-len(words)))
	var sums []string
	for _, board := range r.shown().spin().Boards {
		for _, score := range board.Winners() {
			sums = append(sums, reelview.Sum(r.Theme, board, score, l.width()))
		}
	}
	gap := []string{""}
	for _, lines := range [][]string{slices.Concat(gap, grids, gap, l.centered(sums...), gap, words), slices.Concat(gap, grids, gap, words)} {
		if len(lines) <= l.below {
			return lines
		}
	}
	return append(grids, words...)
}

// cascadeSum says what the spin's cascades came to, and names the keys that show them.
func (r *Model) cascadeSum(width int) string {
	spin := r.shown().spin()
	sum := text.Count(spin.Cascades, "cascade") + " won " + r.Theme.Win.Draw(slots.WinOf(spin.Boards[:spin.Cascades]).String())
	if !r.room.Focused {
		return sum
	}
	keys := " · " + r.Theme.Strong.Draw(previousGridKey.Help().Key+" "+nextGridKey.Help().Key)
	return render.FirstToFit(width, sum+keys+" step through the grids", sum+keys+" show each", sum)
}

// spinSums spells out the first wins of the spin in view.
func (r *Model) spinSums(width int) (lines []string) {
	spin := r.shown().spin()
	if spin.Cascades > 0 {
		lines = []string{r.cascadeSum(width)}
	}
	return append(lines, r.sums(spin.Last(), ranked(spin.Last()), width)...)
}

func (r *Model) award(width int) (banner, words []string) {
	t := r.Theme
	p := r.shown()
	spin := p.spin()
	spins := text.Grouped(spin.Awarded)
	wordings := []string{text.Count(spin.Awarded, "free spin"), spins + " free"}
	if spin.Last().Kind == slots.Free {
		wordings = []string{"+" + text.Count(spin.Awarded, "spin"), "+" + spins}
	}
	words = append(r.spinSums(width), r.howToGoOn(width))
	return reelview.Banner(t, t.Wild, width, wordings...), slices.Insert(words, 0, t.Wild.Draw(reelview.Award(spin.Last())))
}

func (r *Model) ending(width int) (banner, words []string) {
	t := r.Theme
	p := r.shown()
	bets := render.Decimal(p.Paid.Rules.InBets(p.Win))
	words = append(r.spinSums(width), r.featureResult(), t.Win.Draw("the round won "+p.Win.String())+": "+bets+" × the bet")
	if _, left := p.standing(); left > 0 {
		words = append(words, t.Warning.Draw("a round ends after "+text.Count(slots.MaxFreeSpins, "free spin")))
	}
	words = append(words, t.Strong.Draw(r.spinKeyName())+" starts a new round")
	return reelview.Banner(t, t.Win, width, "won "+p.Win.String(), p.Win.String()), words
}

func (r *Model) capReached(width int) (banner, words []string) {
	t := r.Theme
	p := r.shown()
	words = []string{t.Win.Draw("the round won the cap: "+p.Win.String()) + ", or " + text.Count(p.Paid.Rules.Cap, "bet")}
	before, left := p.beforeSpin()
	if paid := p.Win - before; paid < p.spin().Win {
		words = append(words, fmt.Sprintf("so this spin pays %s of its %s", paid, p.spin().Win))
	}
	if left += p.spin().Awarded; left > 0 {
		words = append(words, "it ends with "+text.Count(left, "free spin")+" unplayed")
	}
	words = append(words, t.Strong.Draw(r.spinKeyName())+" starts a new round")
	return reelview.Banner(t, t.Win, width, "max win "+p.Win.String(), "max win", "max"), append(r.spinSums(width), words...)
}

func (r *Model) featureResult() string {
	p := r.shown()
	result := fmt.Sprintf("%s won %s", text.Count(p.FreeSpins, "free spin"), p.FreeWin())
	if p.Capped() {
		result += ", to the cap"
	}
	return result
}

// sums spells out the first of some scores, if they win.
func (r *Model) sums(board slots.Board, scores []slots.Score, width int) (lines []string) {
	const most = 2
	for _, score := range scores[:min(len(scores), most)] {
		if score.Win > 0 {
			lines = append(lines, reelview.Sum(r.Theme, board, score, width))
		}
	}
	return lines
}

// howToGoOn names the keys that play the free spins.
func (r *Model) howToGoOn(width int) string {
	strong := r.Theme.Strong.Draw
	p := r.shown()
	switch {
	case !p.started && r.room.Focused:
		return r.featureResult() + " · " + strong(replayKey.Help().Key) + " replays"
	case !p.started:
		return r.featureResult()
	case p.running:
		return "playing by themselves"
	case !r.room.Focused:
		return strong(r.spinKeyName()) + " plays the next"
	}
	one := strong(r.spinKeyName())
	all := strong(autoplayKey.Help().Key)
	skip := strong(skipKey.Help().Key)
	return render.FirstToFit(width,
		one+" plays one · "+all+" plays them all · "+skip+" skips to the end",
		one+" plays one · "+all+" all · "+skip+" skips")
}

func (r *Model) spinKeyName() string {
	if r.room.Focused {
		return spinHereKey.Help().Key
	}
	return spinKey.Help().Key
}
