package reelpane

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/session"
	"dicetui/internal/slots"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

const (
	// How long autoplay rests on a spin.
	lossTime  = 500 * time.Millisecond
	winTime   = 1300 * time.Millisecond
	awardTime = 2 * time.Second
)

// playback is a round, stored whole already, and how much of it has been shown.
type playback struct {
	slots.Round
	key   history.LineKey // 0 unless the round is new
	game  *slots.Game     // nil if the strips are not known
	tally *session.Tally  // nil unless the round is new
	entry *history.Entry  // nil unless it comes from the history

	free    int  // the number of the free spin in view, or 0 for the paid spin
	started bool // it is being played, or has been; it is not just on view
	grid    int  // the number of the board in view, from 0
	motion  motion
	frame   int  // of that motion
	running bool // the next spin follows by itself
}

func (p *playback) spin() slots.Spin {
	if p.free == 0 {
		return p.Paid
	}
	return p.Free[p.free-1]
}

func (p *playback) board() slots.Board { return p.spin().Boards[p.grid] }

// isMoving reports whether the spin in view has yet to come to its last grid.
func (p *playback) isMoving() bool { return p.motion != still }

// atRest reports whether the grid is only where the reels stand before any spin.
func (p *playback) atRest() bool { return !p.started && p.entry == nil }

func (p *playback) hasNext() bool { return p.started && p.free < len(p.Free) }

func (p *playback) unfinished() bool { return p.isMoving() || p.hasNext() }

// atCap reports whether the spin in view is the one that reached the cap.
func (p *playback) atCap() bool { return p.Capped() && !p.isMoving() && p.free == p.FreeSpins }

// inFeature reports whether free spins have been awarded, as far as can be seen.
func (p *playback) inFeature() bool {
	return p.started && p.FreeSpins > 0 && (p.free > 0 || !p.isMoving())
}

// standing returns what has been seen of the round's win, and the spins left.
func (p *playback) standing() (win slots.Coins, left int) {
	if !p.isMoving() {
		return p.After(p.free)
	}
	win, left = p.beforeSpin()
	return min(win.Plus(p.wonSoFar()), p.Paid.Rules.MostWin()), left
}

// beforeSpin returns the round's win without the spin in view, and the spins that
// were to follow it.
func (p *playback) beforeSpin() (win slots.Coins, left int) {
	if p.free == 0 {
		return 0, 0
	}
	win, left = p.After(p.free - 1)
	return win, left - 1
}

type (
	// stored is a new round, safe in the history.
	stored struct{ playback *playback }
	// loadedReplay is a round from the history, with all its free spins.
	loadedReplay struct{ playback *playback }
	// tick is the time for the next frame, or for the next free spin.
	tick struct{}
)

func (r *Model) after(delay time.Duration) tea.Cmd { return r.timer.After(r.Clock, delay, tick{}) }

// spin skips to the end of a spin that is moving, and otherwise plays the next.
func (r *Model) spin() tea.Cmd {
	r.Send(pane.Reveal{Pane: pane.Reels})
	switch p := r.shown(); {
	case p.isMoving():
		return r.land(p)
	case p.hasNext():
		p.free++
		return r.turn(p)
	case r.live.hasNext():
		r.recall(nil)
		r.notify("First, the free spins that are left.")
	default:
		r.requestRound()
	}
	return nil
}

func (r *Model) requestRound() {
	r.awaiting = true
	game := r.game.Game
	tally := &r.game.tally
	r.Send(pane.Job(func(s *session.Session) tea.Msg {
		s.Game = game
		spin := s.Spin()
		return stored{&playback{Round: spin.Round, key: spin.Key, game: game, tally: tally}}
	}))
}

func (r *Model) begin(p *playback) tea.Cmd {
	r.finish(r.live)
	r.awaiting = false
	r.live = p
	r.recalled = nil
	if r.reload != nil && r.reload.err == nil {
		r.reload = nil
	}
	r.Send(pane.Withhold{By: pane.Reels, Lines: []history.LineKey{p.key}})
	p.started = true
	p.running = r.autoplay
	return r.turn(p)
}

// turn sets the reels turning towards the spin in view.
func (r *Model) turn(p *playback) tea.Cmd {
	p.grid, p.motion, p.frame = 0, turning, 0
	if !r.Animate {
		return r.land(p)
	}
	r.study = study{}
	return r.after(frameTime)
}

func (r *Model) advance() tea.Cmd {
	p := r.shown()
	switch {
	case p.isMoving() && p.nextFrame():
		r.restudy()
		return r.after(frameTime)
	case p.isMoving():
		return r.land(p)
	case p.running && p.hasNext():
		p.free++
		return r.turn(p)
	}
	return nil
}

// land shows how the spin in view ended, and waits for the next.
func (r *Model) land(p *playback) tea.Cmd {
	r.settle(p)
	r.restudy()
	switch spin := p.spin(); {
	case !p.running:
		return nil
	case spin.Awarded > 0:
		return r.after(awardTime)
	case spin.Win > 0:
		return r.after(winTime)
	}
	return r.after(lossTime)
}

// settle counts the spin in view. After the last, the history may tell the win.
func (r *Model) settle(p *playback) {
	p.rest(r.Animate)
	p.running = p.running && p.hasNext()
	if p.tally == nil {
		return
	}
	p.tally.Add(p.spin())
	if !p.hasNext() {
		r.Send(pane.Withhold{By: pane.Reels})
	}
}

// finish goes to the end of a round.
func (r *Model) finish(p *playback) {
	if p.isMoving() {
		r.settle(p)
	}
	for p.hasNext() {
		p.free++
		r.settle(p)
	}
}

// pause stops on the spin in view.
func (r *Model) pause() {
	p := r.shown()
	p.running = false
	if p.isMoving() {
		r.settle(p)
		r.restudy()
	}
}

func (r *Model) skip() {
	if !r.shown().unfinished() {
		r.notify("There are no cascades or free spins to skip.")
		return
	}
	r.finish(r.shown())
	r.restudy()
}

func (r *Model) toggleAutoplay() tea.Cmd {
	p := r.shown()
	if p.inFeature() && p.hasNext() {
		r.autoplay = !p.running
	} else {
		r.autoplay = !r.autoplay
	}
	p.running = r.autoplay && p.unfinished()
	switch {
	case !r.autoplay:
		r.notify("Free spins wait for a key.")
	case p.Paid.Rules.FreeSpins == nil:
		r.notify("Free spins play by themselves, in a game that has them; " + gameKey.Help().Key + " changes game.")
	case p.running && !p.isMoving():
		return r.spin()
	default:
		r.notify("Free spins play by themselves.")
	}
	return nil
}

// recall shows an entry of the history if it is a spin, or else the live round.
func (r *Model) recall(entry *history.Entry) {
	var wanted *playback
	if entry != nil && entry.Spin != nil && !r.isWithheld(entry) {
		wanted = &playback{Round: entry.Spin.Round, entry: entry}
		wanted.rest(false)
	}
	if wanted == r.recalled || wanted != nil && r.recalled.entryID() == entry.ID {
		return
	}
	r.pause()
	r.recalled = wanted
	r.restudy()
}

func (p *playback) entryID() history.ID {
	if p == nil || p.entry == nil {
		return 0
	}
	return p.entry.ID
}

func (r *Model) isWithheld(entry *history.Entry) bool {
	return r.live.unfinished() && entry.Key != 0 && entry.Key == r.live.key
}

func (r *Model) replayShown() tea.Cmd {
	switch p := r.shown(); {
	case p.atRest():
		r.notify("There is no spin to replay yet.")
	case p.entry != nil:
		return r.loadReplay(p.entry)
	case p == r.live && p.unfinished():
		r.notify("This round is still being played.")
	default:
		return r.replay(&playback{Round: p.Round, game: p.game})
	}
	return nil
}

// loadReplay reads a round in full, since a list holds only the start of a long one.
func (r *Model) loadReplay(entry *history.Entry) tea.Cmd {
	if r.isWithheld(entry) {
		r.Send(pane.Reveal{Pane: pane.Reels})
		r.notify("This round is still being played.")
		return nil
	}
	past := r.History
	listed := *entry
	return func() tea.Msg {
		whole, err := past.Whole(listed)
		if err != nil {
			return pane.Notice("Cannot replay it: " + text.Clean(err.Error()))
		}
		return loadedReplay{&playback{Round: whole.Spin.Round, entry: &whole}}
	}
}

func (r *Model) replay(p *playback) tea.Cmd {
	r.Send(pane.Reveal{Pane: pane.Reels})
	r.pause()
	r.recalled = p
	p.started = true
	p.running = true
	return r.turn(p)
}
