package reelpane

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/random"
	"dicetui/internal/render"
	"dicetui/internal/render/reelview"
	"dicetui/internal/session"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// game is one of the games on offer, and how it has gone since the screen opened.
type game struct {
	*slots.Game
	tally session.Tally
	pays  [][]string // and rules, as paragraphs; nil until the game has been analysed

	// Each is worked out once, and only off the update loop. The second may take seconds.
	sheet  func() analysis.Sheet
	rounds func() *analysis.Rounds
}

func newGame(played *slots.Game) *game {
	g := &game{Game: played}
	g.sheet = sync.OnceValue(func() analysis.Sheet { return analysis.SheetOf(played) })
	g.rounds = sync.OnceValue(func() *analysis.Rounds { return new(analysis.RoundsOf(g.sheet())) })
	return g
}

// offerBuiltIns adds the other built-in games to the first. Start-up does not wait to read them.
func (r *Model) offerBuiltIns() {
	for _, builtIn := range gamefile.BuiltIns() {
		if r.source != nil || !reflect.DeepEqual(builtIn, r.games[0].Game) {
			r.games = append(r.games, newGame(builtIn))
		}
	}
}

// choose ends the round in play, and brings the reels of a game to rest.
func (r *Model) choose(g *game) {
	if r.live != nil && r.live.unfinished() {
		r.finish(r.live)
		r.notify("The round in play was finished: it won " + r.live.Win.String() + ".")
	}
	r.game = g
	r.recalled = nil
	r.live = &playback{Round: slots.Round{Paid: g.atRest()}}
	r.restudy()
}

// atRest returns the reels at their first stops, with some heights that they can have.
func (g *game) atRest() slots.Spin {
	drawer := g.Drawer(slots.Paid)
	drawer.Draw(random.Seed(0).Reels())
	clear(drawer.Stops[:])
	mode := g.LowestMode(slots.Paid)
	return slots.SpinOf(g.Score(mode, g.SpinAt(mode, drawer.Draws).First().Grid))
}

// analysed is a game's figures. Without a cap, the pay table needs none of rounds.
type analysed struct {
	game   *game
	sheet  analysis.Sheet
	rounds *analysis.Rounds
}

func (g *game) analyse() tea.Cmd {
	if g.pays != nil {
		return nil
	}
	return func() tea.Msg { return analysed{g, g.sheet(), nil} }
}

// receiveFigures draws the pay table, and goes on to any return that a cap makes slow.
func (r *Model) receiveFigures(msg analysed) tea.Cmd {
	g := msg.game
	width := max(render.Widest(reelview.PayTable(r.Theme, &g.Rules, msg.sheet, math.MaxInt)), leastSideWidth)
	g.pays = reelview.PaysAndRules(r.Theme, &g.Rules, msg.sheet, msg.rounds, width)
	g.pays[0] = slices.Insert(g.pays[0], 0, r.Theme.Heading.Draw("Coins for each way"))
	if g.Cap == 0 || msg.rounds != nil {
		return nil
	}
	return func() tea.Msg { return analysed{g, msg.sheet, g.rounds()} }
}

// reload is a game file as it has just been saved.
type reload struct {
	game          *slots.Game
	err           error
	before, after analysis.Return
	isSlow        bool // so there are no returns to compare
	warnings      []string
}

// watch waits for the game's file to be saved. Only its command uses the source.
func (r *Model) watch() tea.Cmd {
	if r.source == nil {
		return nil
	}
	source := r.source
	old := r.games[0].Game
	return r.Clock.Poll(func() tea.Msg {
		if !source.Changed() {
			return nil
		}
		game, err := source.Load()
		if fault, inFile := errors.AsType[*gamefile.FileError](err); inFile {
			fault.File = filepath.Base(fault.File) // a long path would crowd out the cause
		}
		if err != nil {
			return reload{err: err}
		}
		before, hasBefore := analysis.ReturnOf(old)
		after, hasAfter := analysis.ReturnOf(game)
		if !hasBefore || !hasAfter {
			return reload{game: game, isSlow: true, warnings: analysis.Warnings(game, after.RTP)}
		}
		if before.BeforeCap != after.BeforeCap {
			before, after = returnBeforeCap(*old), returnBeforeCap(*game)
		}
		return reload{game: game, before: before, after: after, warnings: analysis.Warnings(game, after.RTP)}
	})
}

func returnBeforeCap(game slots.Game) analysis.Return {
	game.Cap = 0
	uncapped, _ := analysis.ReturnOf(&game) // it was quick with the cap
	uncapped.BeforeCap = true
	return uncapped
}

func (r *Model) receiveReload(msg reload) tea.Cmd {
	r.reload = &msg
	r.notify(ansi.Strip(msg.headline(r.Theme, math.MaxInt))) // the pane may be hidden, or under a page
	if msg.err != nil {
		return r.watch()
	}
	old, edited := r.games[0], newGame(msg.game)
	r.games[0] = edited
	if r.game == old {
		r.choose(edited)
	}
	edited.tally = old.tally // which has just counted any round in play
	return tea.Batch(edited.analyse(), r.watch())
}

// headline is briefer if that fits in width.
func (l *reload) headline(t *render.Theme, width int) string {
	if l.err != nil {
		return "Not reloaded: " + text.Clean(l.err.Error())
	}
	change := reelview.ReturnChange(t, l.before.RTP, l.after.RTP)
	if l.after.BeforeCap {
		change += ", before the cap"
	}
	if l.isSlow {
		change = "its return takes a while; " + sheetKey.Help().Key + " shows it"
	}
	full := t.Good.Draw("Reloaded") + " " + l.game.Name + ": " + change
	return render.FirstToFit(width, full, t.Good.Draw("Reloaded")+": "+change)
}

// lines tells what came of a save.
func (l *reload) lines(t *render.Theme, width int) []string {
	if l.err != nil {
		return render.Wrap(t.Bad, l.headline(t, width), width)
	}
	lines := render.Rewrap([]string{l.headline(t, width)}, width)
	for _, warning := range l.warnings {
		lines = append(lines, render.Wrap(t.Warning, "warning: "+text.Clean(warning), width)...)
	}
	return lines
}

// sheetPage is a game's pays, rules and figures. The slow ones are filled in later.
func (g *game) sheetPage(t *render.Theme) pane.Page {
	with := func(rounds *analysis.Rounds) pane.Document {
		sheet := g.sheet()
		return func(width int) []string { return reelview.SheetPage(t, g.Game, sheet, rounds, width) }
	}
	return pane.Page{
		Title:  "Pays and figures",
		Load:   func(context.Context) pane.Document { return with(nil) },
		Refine: func(context.Context) pane.Document { return with(g.rounds()) },
	}
}
