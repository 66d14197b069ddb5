package reelpane

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"dicetui/internal/render"
	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// View draws the grid, what explains it, and any column at the side.
func (r *Model) View() pane.Panel {
	l := r.layout()
	var lines []string
	switch {
	case r.shown().motion == turning:
		lines = r.turningLines(l)
	case r.shown().isMoving():
		lines = r.tumblingLines(l)
	case r.isAnnouncing():
		lines = append(r.grid(l, r.whatIf()), r.announcement(l)...)
	default:
		board := r.whatIf()
		lines = append(r.grid(l, board), r.underGrid(l, board)...)
	}
	if l.sideWidth > 0 {
		lines = render.BesideAt(lines, r.side(l), l.width()+sideGap)
	}
	lines = slices.Concat(render.Indent(l.news, 1), make([]string, l.top), render.Indent(lines, l.indent))
	return pane.Panel{Title: r.title(), Footer: r.footer(), Lines: lines}
}

// footer is the tally, without the number of spins if the win would be cut.
func (r *Model) footer() string {
	tally := r.game.tally
	return render.FirstToFit(r.room.Width-3, tally.String(), fmt.Sprintf("bet %s · won %s", tally.Bet, tally.Won))
}

func (r *Model) title() string {
	t := r.Theme
	p := r.shown()
	room := r.room.Width - 3
	rules := p.Paid.Rules
	name := pane.Title(t, "Reels", r.room.Focused)
	if p == r.recalled && p.started {
		name = pane.Title(t, "Replay", r.room.Focused)
	}
	game := name + " · " + rules.Name
	switch {
	case r.isWhatIf():
		name = t.Wild.Draw("What-if")
		return render.FirstToFit(room, name+", not in the history or the tally", name+", not counted", name)
	case p.inFeature():
		if p == r.live {
			name = t.Wild.Draw("Free spins")
		}
		standing := r.standing()
		return render.FirstToFit(room, game+" · "+t.Wild.Draw("free spins")+" · "+standing, name+" · "+standing, standing)
	case p.entry != nil:
		when := p.entry.Time.Format("2 Jan 15:04")
		return render.FirstToFit(room, game+" · the spin of "+when, game+" · "+when, name+" · "+when)
	}
	product, ways := r.ways()
	if rules.IsRectangle() {
		return render.FirstToFit(room, game+" · "+product, game+" · "+ways, name+" · "+ways, name)
	}
	return render.FirstToFit(room, game+" · "+product, name+" · "+product, product, name+" · "+ways, name)
}

// ways spells out those of the grid in view, as far as its reels have stopped, and says how many they are.
func (r *Model) ways() (product, ways string) {
	p := r.shown()
	rules, heights := p.Paid.Rules, r.unchanged().Grid.Heights()
	switch most := reelview.MostWays(rules); {
	case rules.DrawsHeights() && p.atRest() && !r.study.begun:
		return most, most
	case rules.DrawsHeights() && p.motion == turning:
		_, stopped := p.passing()
		return reelview.ProductSoFar(heights, stopped), most
	}
	return reelview.Product(heights), text.Count(heights.Extent().Ways, "way")
}

// standing gives the free spins that are left, their multiplier and the win so far.
func (r *Model) standing() string {
	t := r.Theme
	p := r.shown()
	win, left := p.standing()
	standing := t.Strong.Draw(text.Grouped(left) + " left")
	if p.atCap() {
		standing = t.Win.Draw("capped")
	}
	if times := reelview.Times(p.Multiplier()); times != "" {
		standing += " · " + t.Wild.Draw(times)
	}
	return standing + " · " + t.Win.Draw("won "+win.String())
}

// showsFeature is false under a typed grid, which is scored as a paid spin.
func (r *Model) showsFeature() bool { return r.shown().inFeature() && r.study.typed == nil }

func (r *Model) drawReels(l layout, reels reelview.Reels) []string {
	if widest := reelview.WidestLabel(r.Theme, l.rules); widest+2 <= l.cellWidth {
		reels.LabelRoom = widest
	}
	reels.Lit = r.showsFeature()
	reels.Footing = r.footing(reels.Board, l.gridWidth()-4)
	return render.Indent(reelview.DrawReels(r.Theme, reels), l.left)
}

// footing is the ladder, and the grid's ways if they vary and the title is taken.
func (r *Model) footing(board slots.Board, width int) string {
	p := r.shown()
	if r.isAnnouncing() && p.grid > 0 && (board.Kind == slots.Paid || !board.Rules.Carries()) {
		board.Rung-- // the last that paid, since no spin goes on from the next
	}
	if !board.Rules.DrawsHeights() || !r.isWhatIf() && !p.inFeature() && p.entry == nil {
		return reelview.Ladder(r.Theme, board, width)
	}
	product, ways := r.ways()
	ladder := reelview.Ladder(r.Theme, board, width-render.Width(" · "+ways))
	if ladder == "" {
		return render.FirstToFit(width, product, ways)
	}
	return render.FirstToFit(width, ladder+" · "+product, ladder+" · "+ways, ladder)
}

func (r *Model) grid(l layout, board slots.Board) []string {
	var path []int
	if r.study.way > 0 {
		path = board.WinningWay(r.study.way - 1).Rows
	}
	mark := r.marks(board, path, r.room.Focused && !r.isAnnouncing())
	if r.shown().atRest() && r.isAnnouncing() {
		mark = func(slots.Cell) reelview.Mark { return 0 }
	}
	reels := l.reels(board)
	reels.Mark, reels.Path, reels.Caption = mark, path, r.caption(l, board)
	return r.drawReels(l, reels)
}

// caption says what the grid wins.
func (r *Model) caption(l layout, board slots.Board) string {
	t := r.Theme
	p := r.shown()
	spin := p.spin()
	switch {
	case r.isWhatIf() && r.unchanged().Win != board.Win:
		return "would win " + t.Wild.Draw(board.Win.String()) + ", not " + r.unchanged().Win.String()
	case r.isWhatIf():
		return "would win " + t.Strong.Draw(board.Win.String())
	case p.atRest() && r.study.begun:
		return "not spun yet"
	case p.atRest():
		return ""
	case p.isMoving() || r.isStepping():
		return reelview.GridCaption(t, spin, p.grid, !p.isMoving(), l.gridWidth())
	case p.atCap() && p.free == 0:
		return t.Win.Draw("win "+spin.Win.String()) + ", capped at " + p.Win.String()
	case spin.Cascades > 0:
		which := "last grid"
		if p.grid == 0 {
			which = "first grid"
		}
		win := r.spinNumber(": ") + t.Win.Draw("win "+spin.Win.String())
		return render.FirstToFit(l.gridWidth()-4, win+" in all · "+which, win+" in all", win)
	case spin.Win == 0:
		return r.spinNumber(": ") + "no win"
	}
	return r.spinNumber(": ") + t.Win.Draw("win "+spin.Win.String())
}

// spinNumber names the free spin in view, if it is one, and adds what follows it.
func (r *Model) spinNumber(suffix string) string {
	p := r.shown()
	if p.free == 0 {
		return ""
	}
	_, left := p.beforeSpin()
	if !p.isMoving() {
		left += p.spin().Awarded
	}
	return fmt.Sprintf("spin %s of %s%s", text.Grouped(p.free), text.Grouped(p.free+left), suffix)
}

// turningLines counts each reel as it stops, for the symbols that are still in.
func (r *Model) turningLines(l layout) []string {
	board, stopped := r.shown().passing()
	reels := l.reels(board)
	reels.Mark = func(cell slots.Cell) reelview.Mark { return reelview.Faded.If(cell.Reel >= stopped) }
	reels.Caption = r.spinNumber("")
	started := slices.DeleteFunc(ranked(board), func(score slots.Score) bool { return !reelview.HasStarted(board.Rules, score) })
	return append(r.drawReels(l, reels), r.countTable(l, board).SoFar(started, stopped)...)
}

// tumblingLines keeps the table and the sums of a winning grid, until the next has fallen in.
func (r *Model) tumblingLines(l layout) []string {
	board := r.shown().board()
	moving, mark := r.shown().tumbling()
	reels := l.reels(moving)
	reels.Mark, reels.Caption = mark, r.caption(l, board)
	sums := l.centered(r.sums(board, ranked(board), l.width())...)
	return slices.Concat(r.drawReels(l, reels), r.table(l, board, l.below-len(sums)), sums)
}

// isStepping reports whether one grid of a spin with cascades is being studied.
func (r *Model) isStepping() bool {
	return r.shown().spin().Cascades > 0 && r.study.begun && r.study.typed == nil
}

// side lists the free spins so far, or else gives the game's pays and rules.
func (r *Model) side(l layout) []string {
	t := r.Theme
	p := r.shown()
	height := r.room.Height - len(l.news) - l.top
	if r.showsFeature() && p.free > 0 {
		return append([]string{t.Heading.Draw("Free spins")}, r.freeSpinList(l.sideWidth, height-1)...)
	}
	if !reflect.DeepEqual(p.Paid.Rules, r.Rules()) {
		return nil
	}
	lines := r.game.pays[0]
	for _, paragraph := range r.game.pays[1:] {
		if len(lines)+len(paragraph) < height {
			lines = slices.Concat(lines, []string{""}, paragraph)
		}
	}
	return render.Clip(lines, l.sideWidth, height)
}

func (r *Model) freeSpinList(width, height int) []string {
	t := r.Theme
	p := r.shown()
	played := p.free
	if p.isMoving() {
		played--
	}
	var lines []string
	for i := max(played-height, 0); i < played; i++ {
		spin := p.Free[i]
		number := fmt.Sprintf("%2d  ", i+1)
		var outcome string
		if spin.Awarded > 0 {
			outcome = " " + t.Wild.Draw("+"+text.Count(spin.Awarded, "spin"))
		}
		if spin.Win > 0 {
			outcome += " " + t.Win.Draw(spin.Win.String())
		}
		var names []string
		for _, board := range spin.Boards {
			for _, score := range board.Winners() {
				names = append(names, spin.Rules.Symbols[score.Symbol].Name)
			}
		}
		room := width - len(number) - render.Width(outcome)
		winners := render.FirstToFit(room, reelview.Winners(spin), strings.Join(names, ", "))
		lines = append(lines, t.Muted.Draw(number)+render.Fit(winners, room)+outcome)
	}
	return lines
}
