// Package reelpane is the pane with the slot grid. It plays rounds, and explains
// how each grid is scored.
package reelpane

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/ui/pane"
)

// Model shows one spin of a round: the last that was played, or an earlier one.
type Model struct {
	pane.Env
	room pane.Placement

	games  []*game          // only the first, until another is asked for
	game   *game            // the one that the next spin plays
	source *gamefile.Source // of the first game; nil if that has no file
	reload *reload          // what came of the last save, while that is news

	live     *playback
	recalled *playback // shown in place of live, if not nil
	awaiting bool      // a round is being stored
	autoplay bool      // free spins start by themselves
	timer    pane.Request

	study study
}

// New returns the pane, with the reels at rest. The source may be nil.
func New(env pane.Env, first *slots.Game, source *gamefile.Source) *Model {
	r := &Model{Env: env}
	if source != nil && !source.IsBuiltIn() {
		r.source = source
	}
	r.games = []*game{newGame(first)}
	r.choose(r.games[0])
	return r
}

// Init works out the game's exact figures, and watches its file.
func (r *Model) Init() tea.Cmd { return tea.Batch(r.game.analyse(), r.watch()) }

// Rules returns those of the game that the next spin plays.
func (r *Model) Rules() *slots.Rules { return &r.game.Rules }

// Place takes the pane's room.
func (r *Model) Place(room pane.Placement) { r.room = room }

// Update handles a message.
func (r *Model) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		return r.press(msg)
	case tea.MouseMsg:
		r.point(msg)
	case pane.Focus:
		r.study.editing = r.study.editing && msg.Pane == pane.Reels
		if msg.Pane == pane.Dice {
			r.recall(nil)
		}
	case pane.Selected:
		r.recall(msg.Entry)
	case pane.SpinAgain:
		r.Send(pane.Reveal{Pane: pane.Reels})
		r.requestRound()
	case pane.WhatIf:
		r.tryGrid(msg.Board, msg.Subject)
	case pane.Replay:
		return r.loadReplay(msg.Entry)
	case loadedReplay:
		return r.replay(msg.playback)
	case stored:
		return r.begin(msg.playback)
	case tick:
		return r.advance()
	case analysed:
		return r.receiveFigures(msg)
	case reload:
		return r.receiveReload(msg)
	}
	return nil
}

// shown returns the round in view.
func (r *Model) shown() *playback {
	if r.recalled != nil {
		return r.recalled
	}
	return r.live
}

func (r *Model) notify(notice string) { r.Send(pane.Notice(notice)) }

func (r *Model) press(msg tea.KeyMsg) tea.Cmd {
	if r.awaiting { // what a key means depends on how the round begins
		r.Send(pane.Postpone{Key: msg})
		return nil
	}
	return r.Keys().Press(msg)
}

// back undoes one thing: a traced way, a what-if, the look at one grid of a cascade
// or at an earlier round, autoplay, or the news of a reload.
func (r *Model) back() {
	switch {
	case r.study.way > 0:
		r.study.way = 0
	case r.study.changed != nil:
		r.study.changed = nil
	case r.study.typed != nil:
		r.restudy()
	case r.isStepping():
		r.shown().rest(r.Animate && r.shown().started)
		r.restudy()
	case r.recalled != nil:
		r.recall(nil)
	case r.live.isMoving() || r.live.running:
		r.pause()
	case r.reload != nil:
		r.reload = nil
	default:
		r.notify("This is the real spin; there is nothing to undo.")
	}
}

// point moves the cursor to a cell, and at a second click opens the palette.
func (r *Model) point(msg tea.MouseMsg) {
	l := r.layout()
	cell, onGrid := l.cellAt(r.whatIf(), msg.X, msg.Y)
	switch rows := pane.Wheel(msg); {
	case rows != 0 && onGrid && r.study.editing:
		r.stepSymbol(rows)
	case rows != 0:
		r.scroll(rows)
	case msg.Button != tea.MouseButtonLeft:
	case onGrid:
		r.pause()
		if cell == r.study.cursor && r.study.begun {
			r.study.editing = !r.study.editing
		}
		r.moveTo(cell)
	case r.study.editing:
		palette := r.palette(l)
		top := l.underGrid() + len(r.underGrid(l, r.whatIf())) - palette.rows
		if symbol, found := palette.symbolAt(msg.X-l.indent, msg.Y-top); found {
			r.set(r.study.cursor, symbol)
		}
	}
}

// copyShown copies the round, or only the spin in view if more is to come.
func (r *Model) copyShown() {
	p := r.shown()
	if p.atRest() {
		r.notify("There is no spin to copy yet.")
		return
	}
	r.pause()
	round := p.Round
	if p.unfinished() {
		round = slots.Round{Paid: p.spin(), Win: p.spin().Win}
	}
	r.Send(pane.Copy(reelview.ForChat(round)))
}

func (r *Model) nextGame() tea.Cmd {
	if len(r.games) == 1 {
		r.offerBuiltIns()
	}
	r.choose(r.games[(slices.Index(r.games, r.game)+1)%len(r.games)])
	return r.game.analyse()
}
