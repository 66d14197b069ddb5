// Package dicepane is the pane with the prompt, the last result and the odds.
package dicepane

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/session"
	"dicetui/internal/slots"
	"dicetui/internal/ui/namelist"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/prompt"
	"dicetui/internal/ui/rollpage"
)

// Model is the prompt, what it means, the last result and the odds. With the whole
// width, it also lists the names that can be rolled.
type Model struct {
	pane.Env
	room   pane.Placement
	prompt prompt.Model
	list   namelist.Model
	game   func() *slots.Rules // on the reels, for a grid that is typed

	names     session.Names
	library   *library.Library // or nil
	inLibrary []namelist.Row

	request  pane.Request // for a reading
	reading  reading      // of the text at the prompt, as of a moment ago
	insisted bool         // enter was pressed on it, so even unfinished text is a fault

	played        string // the last line that worked
	previous      string // the line that an empty prompt rolls again
	playing       int    // lines or pastes, whose results are still to come
	isMending     bool   // that line is not known until the last has been played
	trouble       trouble
	report        string // what the last line did besides rolling, until the next is typed
	isAfterChange bool   // the result is older than the last line, which rolled no dice
	undos         int64  // in the history, when it was last read
	result        result
	tumble        tumble
	odds          oddsView
	strip         strip

	original *original      // of the reroll or amend at the prompt, if there is one
	doomed   string         // the saved roll that y removes
	selected *history.Entry // in the history, while that has the focus
}

// New returns the pane. The library may be nil.
func New(env pane.Env, lib *library.Library, game func() *slots.Rules) *Model {
	d := &Model{Env: env, game: game, library: lib, names: session.Names{History: env.History}}
	if lib != nil {
		d.names.Library = lib
	}
	d.prompt = prompt.New(&d.names)
	d.odds = oddsView{theme: env.Theme}
	return d
}

// Init starts to read the library.
func (d *Model) Init() tea.Cmd { return load(d.library) }

// Place takes the pane's room.
func (d *Model) Place(room pane.Placement) {
	if room.Size != d.room.Size {
		d.result.drawn = nil
		d.odds.drawn = nil
	}
	d.room = room
	d.list.Place(d.listSize(), room.Focused)
}

// Update handles a message.
func (d *Model) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		d.land()
		return d.Keys().Press(msg)
	case tea.MouseMsg:
		if msg.Button == tea.MouseButtonLeft && d.isPicking() {
			return d.clickDie(msg.X, msg.Y)
		}
		return d.point(msg)
	case pane.Focus:
		d.land()
		if msg.Pane != pane.History {
			d.selected = nil
		}
	case pane.Selected:
		d.selected = msg.Entry
	case pane.Removed:
		d.names.Last, d.played, d.previous, d.original, d.report = nil, "", "", nil, ""
		d.takeBack(msg.Key, result{})
		return tea.Batch(d.read(), d.followPin())
	case undoneElsewhere:
		d.takeBack(msg.key, msg.standing)
		return d.read()
	case counted:
		d.strip.latest, d.list.Balances = ledger.Balances(msg), ledger.Balances(msg)
		if !d.tumble.thrown {
			d.strip.catchUp()
		}
	case noted:
		d.Send(pane.Notice("Noted in the history."))
		return d.read()
	case foundOriginal:
		return d.receiveOriginal(msg)
	case pane.HistoryChanged:
		return d.catchUp(msg)
	case catalogRead:
		return d.learn(msg)
	case pane.RollAgain:
		d.playAgain(msg.Roll)
	case pane.EditRoll:
		return d.editAgain(msg.Roll)
	case rewritten:
		if d.prompt.Value() == msg.typed && msg.meant != msg.typed {
			return d.edit(msg.meant)
		}
	case needsOriginal:
		if d.original == nil { // its arrival reads again
			d.askForOriginal(nil)
		}
	case pinRead:
		d.receivePin(msg)
	case savedRemoved:
		return d.forget(msg)
	case reading:
		return d.receive(msg)
	case played:
		return d.show(msg)
	case tumbleFrame:
		return d.advance()
	case computedOdds:
		d.odds.receive(msg)
	}
	return nil
}

func (d *Model) catchUp(change pane.HistoryChanged) tea.Cmd {
	d.prompt.Stored = change.Lines
	cmds := []tea.Cmd{d.followPin()}
	if change.Undos != d.undos {
		d.undos, d.names.Last = change.Undos, nil
		cmds = append(cmds, d.checkUndone())
	}
	if d.keep(change.Saved, change.Balances) {
		cmds = append(cmds, d.read(), d.recount())
	}
	return tea.Batch(cmds...)
}

func (d *Model) switchChart() {
	if _, charted := d.column(); charted {
		d.Send(d.odds.toggleAtLeast())
	} else {
		d.Send(pane.Notice("There is no chart in view to switch."))
	}
}

func (d *Model) showInFull() {
	theme, shown := d.Theme, d.result
	d.Send(pane.Page{Title: "The last result", Load: func(context.Context) pane.Document {
		return rollpage.Rolls(theme, shown.rolls(), true)
	}})
}

func (d *Model) toggleSorted() {
	if len(d.result.entries) == 1 {
		d.Send(pane.Notice("There is only one roll to sort; d20; d20 or 6x d20 makes several."))
		return
	}
	d.result.setSorted(!d.result.sorted)
}

func (d *Model) undo() {
	d.Send(pane.Reveal{Pane: pane.Dice})
	d.playByKey("undo")
}
