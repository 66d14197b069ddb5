package reelpane

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ui/pane"
)

// The keys that the pane's own text speaks of.
var (
	spinKey         = pane.Bind("ctrl+s", "spin")
	spinHereKey     = pane.Bind("space", "spin", " ", "enter")
	wildKey         = pane.Bind("w", "try a wild")
	editKey         = pane.Bind("e", "set the cell to any symbol")
	autoplayKey     = pane.Bind("a", "autoplay free spins")
	skipKey         = pane.Bind("s", "skip to the end of the round")
	replayKey       = pane.Bind("r", "replay the round")
	gameKey         = pane.Bind("g", "next game")
	nextGridKey     = pane.Bind("]", "next grid of a cascade", "]", ".")
	previousGridKey = pane.Bind("[", "previous grid", "[", ",")
	sheetKey        = pane.Bind("p", "pays and figures")
	doneKey         = pane.Bind("enter", "done", "enter", "esc")
)

// Keys returns the keys of the reels, and of the palette while that is open.
func (r *Model) Keys() *pane.Keymap {
	keys := &pane.Keymap{Title: "On the reels", Otherwise: r.Unbound}
	keys.Add(spinKey, pane.Starting(r.spin)).Anywhere()
	keys.AddWord("spin", "spin the reels", pane.Starting(r.spin))
	spin := keys.Add(spinHereKey, pane.Starting(r.spin))
	move := keys.Add(pane.Bind("←↑↓→", "explain a symbol"), nil)
	keys.Add(pane.UpKey, r.paused(func() { r.moveBy(-1, 0) })).Unlisted()
	keys.Add(pane.DownKey, r.paused(func() { r.moveBy(1, 0) })).Unlisted()
	keys.Add(pane.LeftKey, r.paused(func() { r.moveBy(0, -1) })).Unlisted()
	keys.Add(pane.RightKey, r.paused(func() { r.moveBy(0, 1) })).Unlisted()
	nextWay := keys.Add(pane.Bind("n", "trace the next winning way"), r.paused(func() { r.stepWay(1) }))
	previousWay := keys.Add(pane.Bind("N", "previous way"), r.paused(func() { r.stepWay(-1) }))
	nextGrid := keys.Add(nextGridKey, r.paused(func() { r.stepGrid(1) }))
	keys.Add(previousGridKey, r.paused(func() { r.stepGrid(-1) }))
	edit := keys.Add(editKey, r.paused(r.openPalette)).As("edit")
	wild := keys.Add(wildKey, r.paused(r.toggleWild))
	onReel := keys.Add(pane.Bind("1 to 8", "try a wild on that reel", strings.Split("123456789", "")...), r.tryWildByDigit)
	back := keys.Add(pane.Bind("esc", "back to the real spin"), pane.Doing(r.back))
	autoplay := keys.Add(autoplayKey, pane.Starting(r.toggleAutoplay))
	skip := keys.Add(skipKey, pane.Doing(r.skip))
	replay := keys.Add(replayKey, pane.Starting(r.replayShown))
	game := keys.Add(gameKey, pane.Starting(r.nextGame))
	sheet := keys.Add(sheetKey, r.paused(func() { r.Send(r.game.sheetPage(r.Theme)) }))
	keys.Add(pane.CopyKey, pane.Doing(r.copyShown))
	keys.Add(pane.Bind("page keys", "scroll the table", "pgup"), r.paused(func() { r.turnPage(-1) }))
	keys.Add(pane.PageDownKey, r.paused(func() { r.turnPage(1) })).Unlisted()

	inPalette := func(binding key.Binding, do func()) *pane.Key {
		return keys.Add(binding, pane.Doing(do)).While(r.study.editing).Unlisted()
	}
	done := inPalette(doneKey, func() { r.study.editing = false })
	nextSymbol := inPalette(pane.Bind("space", "next", " ", "+"), func() { r.stepSymbol(1) })
	previousSymbol := inPalette(pane.Bind("-", "previous"), func() { r.stepSymbol(-1) })
	restore := inPalette(pane.Bind("backspace", "as it was", "backspace", "delete"), func() { r.restore(r.study.cursor) })
	initial := keys.Take(isLetter, r.chooseByKey).While(r.study.editing).Shown("a-z", "symbol") // even q, which may be a queen

	keys.Footer = func() []*pane.Key {
		p, shown := r.shown(), r.whatIf()
		footer := []*pane.Key{spin}
		switch {
		case r.study.editing:
			return []*pane.Key{done, initial, move.As("cell"), nextSymbol, previousSymbol, restore}
		case r.study.way > 0:
			return []*pane.Key{nextWay.As("next way"), previousWay, back.As("all ways"), spin}
		case r.isWhatIf():
			reels := fmt.Sprintf("1-%d", shown.Rules.Reels)
			return []*pane.Key{back.As("back"), edit, wild.As("wild in or out"), onReel.Shown(reels, "wild on reel"), move.As("move"), nextWay.As("next way")}
		case p.inFeature() && p.running:
			return []*pane.Key{autoplay.As("pause"), skip.As("skip to the end")}
		case p.isMoving() && p.motion != turning:
			return []*pane.Key{spin.As("skip the cascades")}
		case p.inFeature() && p.hasNext():
			footer = []*pane.Key{spin.As("free spin"), autoplay.As("autoplay"), skip.As("skip")}
		case p.entry != nil || p.inFeature():
			footer = append(footer, replay.As("replay"))
		}
		if !p.isMoving() && p.spin().Cascades > 0 {
			footer = append(footer, nextGrid.Shown("[ ]", "grids"))
		}
		if !p.isMoving() && shown.WinningWays() > 0 {
			footer = append(footer, nextWay.As("trace"))
		}
		footer = append(footer, move.As("explain"))
		if _, hasWild := shown.Rules.Wild(); hasWild {
			footer = append(footer, wild.As("wild"))
		}
		return append(footer, edit, game.As("game"), sheet.As("pays"))
	}
	return keys
}

// paused makes an action that first stops the round on the spin in view.
func (r *Model) paused(do func()) pane.Action {
	return pane.Doing(func() {
		r.pause()
		do()
	})
}

func (r *Model) tryWildByDigit(msg tea.KeyMsg) tea.Cmd {
	r.pause()
	r.tryWildOn(int(msg.Runes[0] - '1'))
	return nil
}

func isLetter(msg tea.KeyMsg) bool { return msg.Type == tea.KeyRunes && len(msg.Runes) == 1 }

func (r *Model) chooseByKey(msg tea.KeyMsg) tea.Cmd {
	r.chooseBy(string(msg.Runes))
	return nil
}
