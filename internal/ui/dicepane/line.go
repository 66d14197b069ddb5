package dicepane

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/history"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
)

// This file edits the line at the prompt, and submits it.

func (d *Model) typeIn(msg tea.KeyMsg) tea.Cmd {
	if msg.Paste {
		return d.paste(msg)
	}
	if !d.prompt.Edits(msg) {
		d.Send(pane.Unbound{Key: msg})
	}
	return d.afterEdit(func() { d.prompt.Press(msg) })
}

// afterEdit reads the text again if an edit changes it.
func (d *Model) afterEdit(edit func()) tea.Cmd {
	before := d.prompt.Value()
	d.list.Active = false
	edit()
	if d.prompt.Value() == before {
		d.suggest()
		return nil
	}
	d.moveOn()
	return d.read()
}

func (d *Model) clear() tea.Cmd {
	d.prompt.Clear()
	return d.edit("")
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
	return d.afterEdit(func() { d.prompt.Press(msg) })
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
	if d.isGrid(line) {
		return d.submitGrid()
	}
	intent := session.IntentOf(line)
	word, does := d.wordIn(line)
	switch note, _ := session.NoteIn(line); { // one that is too long is no roll either, and its reading says why
	case does != "" && d.playing > 0: // pin is for the result that is on its way
		return d.postpone(tea.KeyMsg{Type: tea.KeyEnter})
	case does != "":
		d.Send(pane.Said(word))
		return d.edit("")
	case note != "":
		d.note(note)
	case intent == session.ToUndo:
		d.play(line)
	case session.Parses(line):
		d.previous = session.Repeating(line)
		d.playTyped(line)
	case !d.isRefused() && (intent.IsChange() || session.MayMean(line)): // refused here, a change keeps the row of the history that it is for
		d.isMending = true
		d.playTyped(line)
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

// submitChoice rolls the choice that the arrows have gone to.
func (d *Model) submitChoice() tea.Cmd { return tea.Batch(d.takeChoice(), d.submit()) }

// isRefused reports whether the text at the prompt is known to fail.
func (d *Model) isRefused() bool {
	return d.isRead() && (d.reading.fault != nil || d.reading.refusal != nil)
}

// rollAgain repeats the last line, but leaves one that changes counters or decks at the prompt.
func (d *Model) rollAgain() tea.Cmd {
	switch line := d.again(); {
	case d.isMending:
		return d.postpone(tea.KeyMsg{Type: tea.KeyEnter})
	case line == "":
		d.Send(pane.Notice("Type a roll first, such as d20+5."))
	case session.HasEffects(line):
		return d.edit(line)
	default:
		d.playTyped(line)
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
