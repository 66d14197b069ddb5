// Package dicepane is the pane with the prompt, the last result and the odds.
package dicepane

import (
	"context"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/render/journal"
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
	trouble       trouble
	report        string // what the last line did besides rolling, until the next is typed
	isAfterChange bool   // the result is older than the last line, which rolled no dice
	undos         int64  // in the history, when it was last read
	result        result
	tumble        tumble
	odds          oddsView
	strip         strip

	original *original      // of the reroll or amend at the prompt, if there is one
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

// Claims takes all text, and tab where it accepts a suggestion or leads to the names.
func (d *Model) Claims(msg tea.KeyMsg) bool {
	switch {
	case pane.IsText(msg):
		return true
	case d.list.Active:
		return key.Matches(msg, toPromptKey)
	}
	return key.Matches(msg, namesKey) && (d.prompt.Suggests() || d.list.IsUsable())
}

// Update handles a message.
func (d *Model) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		d.land()
		return d.press(msg)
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
		return d.read()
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
	var cmds []tea.Cmd
	if change.Undos != d.undos {
		d.undos, d.names.Last = change.Undos, nil
		cmds = append(cmds, d.checkUndone(d.result.keys), d.checkUndone(d.strip.pin.keys))
		for _, each := range d.strip.pin.redeal {
			cmds = append(cmds, d.checkUndone([]history.LineKey{each.key}))
		}
	}
	if d.keep(change.Saved, change.Balances) {
		cmds = append(cmds, d.read(), d.recount())
	}
	return tea.Batch(cmds...)
}

func (d *Model) press(msg tea.KeyMsg) tea.Cmd {
	switch {
	case key.Matches(msg, showLastKey, pane.CopyKey, sortKey):
		d.useResult(msg)
	case key.Matches(msg, pane.RerollKey):
		return d.startReroll()
	case key.Matches(msg, pane.UndoKey):
		d.Send(pane.Reveal{Pane: pane.Dice})
		d.playByKey("undo")
	case d.step(msg):
	case key.Matches(msg, pinKey):
		d.togglePin()
	case key.Matches(msg, atLeastKey):
		d.switchChart()
	case d.list.Active && !pane.IsText(msg):
		return d.pressInList(msg)
	case msg.Paste:
		return d.paste(msg)
	case key.Matches(msg, rollKey) && d.isGrid(d.prompt.Value()):
		return d.submitGrid()
	case key.Matches(msg, rollKey):
		return d.submit()
	case d.leadsToList(msg):
		d.list.Active = true
	default:
		return d.typeIn(msg)
	}
	return nil
}

func (d *Model) switchChart() {
	if _, charted := d.column(); charted {
		d.Send(d.odds.toggleAtLeast())
	} else {
		d.Send(pane.Notice("There is no chart in view to switch."))
	}
}

func (d *Model) leadsToList(msg tea.KeyMsg) bool {
	byTab := key.Matches(msg, namesKey) && !d.prompt.Suggests()
	byArrow := key.Matches(msg, newerKey) && !d.prompt.IsRecalling()
	return d.list.IsUsable() && byTab || (d.list.IsUsable() || d.list.Partial() != "") && byArrow
}

func (d *Model) useResult(msg tea.KeyMsg) {
	switch shown := d.result; {
	case len(shown.entries) == 0:
		d.Send(pane.Notice("Nothing has been rolled yet."))
	case key.Matches(msg, pane.CopyKey):
		d.Send(pane.Copy(journal.ForChat(shown.rolls())))
	case key.Matches(msg, showLastKey):
		theme := d.Theme
		d.Send(pane.Page{Title: "The last result", Load: func(context.Context) pane.Document {
			return rollpage.Rolls(theme, shown.rolls(), true)
		}})
	case len(shown.entries) == 1:
		d.Send(pane.Notice("There is only one roll to sort; d20; d20 or 6x d20 makes several."))
	default:
		d.result.setSorted(!shown.sorted)
	}
}

func (d *Model) typeIn(msg tea.KeyMsg) tea.Cmd {
	before := d.prompt.Value()
	d.list.Active = false
	switch {
	case key.Matches(msg, olderKey):
		d.prompt.Recall(1)
	case key.Matches(msg, newerKey):
		d.prompt.Recall(-1)
	case key.Matches(msg, acceptKey) && d.prompt.Suggests():
		d.prompt.Accept()
	case key.Matches(msg, clearKey):
		d.prompt.Clear()
	case d.prompt.Edits(msg):
		d.prompt.Press(msg)
	default:
		d.Send(pane.Unbound{Key: msg})
	}
	if d.prompt.Value() == before && !key.Matches(msg, clearKey) {
		d.suggest()
		return nil
	}
	d.moveOn()
	return d.read()
}

func (d *Model) paste(msg tea.KeyMsg) tea.Cmd {
	lines := splitLines(string(msg.Runes))
	if d.prompt.IsInNote() {
		lines = []string{strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" }), " ")}
	}
	if rows := d.prompt.Around(lines); len(lines) > 1 && d.isGrid(strings.Join(rows, "\n")) {
		return d.edit(oneLine(rows))
	}
	if len(lines) > 1 {
		d.play(d.prompt.Around(lines)...)
		return d.edit("")
	}
	msg.Runes = []rune(lines[0])
	return d.typeIn(msg)
}

// splitLines leaves out the line break that often ends a copied line.
func splitLines(pasted string) []string {
	pasted = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(pasted)
	return strings.Split(strings.TrimRight(pasted, "\n"), "\n")
}

func (d *Model) edit(line string) tea.Cmd {
	d.list.Active = false
	d.prompt.Replace(line)
	d.moveOn()
	return d.read()
}

// rewritten is an earlier roll as it was typed, and as it must be if its names are gone.
type rewritten struct{ typed, meant string }

// editAgain puts an earlier roll at the prompt at once, and only then looks up its names.
func (d *Model) editAgain(roll *history.Roll) tea.Cmd {
	d.Send(pane.Focus{Pane: pane.Dice})
	world := d.names.World()
	return tea.Batch(d.edit(roll.Notation), func() tea.Msg { return rewritten{roll.Notation, session.Again(roll, world)} })
}

// moveOn forgets what was said about the last line.
func (d *Model) moveOn() {
	d.insisted = false
	d.trouble, d.report = trouble{}, ""
}

// suggest brings the suggestion and the list of names up to date with the prompt.
func (d *Model) suggest() {
	d.prompt.Suggest()
	d.list.Narrow(d.prompt.PartialName(), d.prompt.Completions())
}

// submit rolls the line. Whether its names are known is left to the session, since
// an earlier line may be about to save one.
func (d *Model) submit() tea.Cmd {
	line := strings.TrimSpace(d.prompt.Value())
	if line == "" {
		return d.rollAgain()
	}
	intent := session.IntentOf(line)
	switch note, _ := session.NoteIn(line); { // one that is too long is no roll either, and its reading says why
	case note != "":
		d.note(note)
	case intent == session.ToUndo:
		d.play(line)
	case intent.IsChange() && !d.isRefused(): // refused here, it keeps the row of the history that it is for
		d.playChange(line)
	case intent == session.ToRoll && session.Parses(line):
		d.previous = session.Repeating(line)
		d.play(line)
	default:
		d.insisted = true
		return nil
	}
	if intent != session.ToReroll { // its letters mean nothing later
		d.prompt.Remember(line)
	}
	d.original = nil
	d.prompt.Replace("")
	d.request.Abandon()
	d.suggest()
	return nil
}

// isRefused reports whether the text at the prompt is known to fail.
func (d *Model) isRefused() bool {
	return d.reading.line == d.prompt.Value() && (d.reading.fault != nil || d.reading.refusal != nil)
}

// rollAgain repeats the last line, but leaves one that changes counters or decks at the prompt.
func (d *Model) rollAgain() tea.Cmd {
	switch line := d.again(); {
	case line == "":
		d.Send(pane.Notice("Type a roll first, such as d20+5."))
	case session.HasEffects(line):
		return d.edit(line)
	default:
		d.play(line)
	}
	return nil
}

// again returns the line that an empty prompt rolls, if there is one.
func (d *Model) again() string {
	if d.previous == "" && len(d.prompt.Stored) > 0 {
		return d.prompt.Stored[0]
	}
	return d.previous
}
