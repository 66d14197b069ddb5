// Package prompt is the field for notation. It recalls earlier lines, and completes
// names and their arguments.
package prompt

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/library"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
)

// Model is the text, and what may become of it.
type Model struct {
	pane.Field
	Stored   []string // the lines in the history, newest first
	FollowUp string   // of the last result

	names *session.Names
	typed []string // in this run, oldest first; not all of them reach the history

	recalled []string // while recalling: the draft, then the earlier lines
	place    int      // in recalled

	completions []*library.Item // of the name being typed
	suggestion  Suggestion
}

// New returns an empty prompt.
func New(names *session.Names) Model { return Model{Field: pane.NewField(), names: names} }

// Edits reports whether Press has a use for a key.
func (p *Model) Edits(msg tea.KeyMsg) bool {
	keys := &p.KeyMap
	return pane.IsText(msg) || key.Matches(msg, keys.CharacterForward, keys.CharacterBackward, keys.WordForward, keys.WordBackward,
		keys.DeleteWordBackward, keys.DeleteWordForward, keys.DeleteAfterCursor, keys.DeleteBeforeCursor,
		keys.DeleteCharacterBackward, keys.DeleteCharacterForward, keys.LineStart, keys.LineEnd)
}

// IsBlank reports whether there is nothing but spaces.
func (p *Model) IsBlank() bool { return strings.TrimSpace(p.Value()) == "" }

// IsInNote reports whether the cursor is in a note.
func (p *Model) IsInNote() bool { return session.IntentOf(p.beforeCursor()) == session.ToNote }

// takesNames is false in a note, and among picks, where @ is for a pool of the roll before.
func (p *Model) takesNames() bool {
	return !p.IsInNote() && session.IntentOf(p.Value()) != session.ToReroll
}

func (p *Model) beforeCursor() string { return p.Value()[:p.CursorOffset()] }

// Replace puts in another line, and ends any recall.
func (p *Model) Replace(line string) {
	p.recalled = nil
	p.place = 0
	p.Set(line)
}

// Clear drops the text or, if there is none, the follow-up.
func (p *Model) Clear() {
	if p.Value() == "" {
		p.FollowUp = ""
	}
	p.Replace("")
}

// Remember keeps a line to be recalled.
func (p *Model) Remember(line string) { p.typed = append(p.typed, line) }

// Played takes in a line at once, which the history will have in a moment.
func (p *Model) Played(line string) { p.Stored = append([]string{line}, p.Stored...) }

// IsRecalling reports whether the text is an earlier line.
func (p *Model) IsRecalling() bool { return p.place > 0 }

// Recall goes some lines back, or forward.
func (p *Model) Recall(step int) {
	if !p.IsRecalling() {
		p.recalled = append([]string{p.Value()}, p.earlierLines()...)
	}
	p.place = min(max(p.place+step, 0), len(p.recalled)-1)
	p.Set(p.recalled[p.place])
}

// earlierLines returns each line once, the last used first.
func (p *Model) earlierLines() []string {
	lines := slices.Clone(p.typed)
	slices.Reverse(lines)
	seen := map[string]bool{}
	return slices.DeleteFunc(append(lines, p.Stored...), func(line string) bool {
		repeated := seen[line]
		seen[line] = true
		return repeated
	})
}
