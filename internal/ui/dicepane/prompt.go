package dicepane

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/session"
	"dicetui/internal/text"
	"dicetui/internal/ui/pane"
)

// prompt is the field for notation, with recall and suggestions.
type prompt struct {
	pane.Field
	names  *names
	typed  []string // in this run, oldest first; not all of them reach the history
	stored []string // in the history, newest first

	recalled []string // while recalling: the draft, then the earlier lines
	place    int      // in recalled

	followUp    string          // of the last result
	completions []*library.Item // of the name being typed
	suggestion  suggestion
}

// suggestion is a line to put in place of the one at the prompt.
type suggestion struct {
	line  string
	ghost string // shown after the text
}

// press edits the text, and reports whether the key means anything to a prompt.
func (p *prompt) press(msg tea.KeyMsg) bool {
	switch {
	case key.Matches(msg, olderKey):
		p.recall(1)
	case key.Matches(msg, newerKey):
		p.recall(-1)
	case key.Matches(msg, acceptKey) && p.suggests():
		p.replace(p.suggestion.line)
	case key.Matches(msg, clearKey):
		if p.Value() == "" {
			p.followUp = ""
		}
		p.replace("")
	default:
		p.Press(msg)
		return pane.IsText(msg) || p.edits(msg)
	}
	return true
}

func (p *prompt) edits(msg tea.KeyMsg) bool {
	keys := &p.KeyMap
	return key.Matches(msg, keys.CharacterForward, keys.CharacterBackward, keys.WordForward, keys.WordBackward,
		keys.DeleteWordBackward, keys.DeleteWordForward, keys.DeleteAfterCursor, keys.DeleteBeforeCursor,
		keys.DeleteCharacterBackward, keys.DeleteCharacterForward, keys.LineStart, keys.LineEnd)
}

func (p *prompt) isBlank() bool { return strings.TrimSpace(p.Value()) == "" }

func (p *prompt) beforeCursor() string { return p.Value()[:p.CursorOffset()] }

func (p *prompt) replace(line string) {
	p.recalled = nil
	p.place = 0
	p.Set(line)
}

// with returns the text with a name at the cursor, in place of any that is begun there.
func (p *prompt) with(entry library.Item) string {
	before := p.beforeCursor()
	after := p.Value()[len(before):]
	if words := p.partialName(); words != "" {
		before = strings.TrimSuffix(before, words)
	} else if partial, found := parser.NameEnding(before); found {
		before = strings.TrimSuffix(before, "@"+partial)
	}
	return before + entry.Opening() + after
}

func (p *prompt) remember(line string) { p.typed = append(p.typed, line) }

func (p *prompt) isRecalling() bool { return p.place > 0 }

func (p *prompt) recall(step int) {
	if !p.isRecalling() {
		p.recalled = append([]string{p.Value()}, p.earlierLines()...)
	}
	p.place = min(max(p.place+step, 0), len(p.recalled)-1)
	p.Set(p.recalled[p.place])
}

// earlierLines returns each line once, the last used first.
func (p *prompt) earlierLines() []string {
	lines := slices.Clone(p.typed)
	slices.Reverse(lines)
	seen := map[string]bool{}
	return slices.DeleteFunc(append(lines, p.stored...), func(line string) bool {
		repeated := seen[line]
		seen[line] = true
		return repeated
	})
}

var nameInWords = text.Pattern(`^@([\pL\pM\d_.]+) [\pL\pM\d_. ]*$`)

// partialName returns the name that is being typed, with its "@". On a line of its
// own, it may be typed as several words, unless the first is a name.
func (p *prompt) partialName() string {
	if !p.AtEnd() || p.isRecalling() || session.IntentOf(p.Value()) == session.ToNote {
		return ""
	}
	if name, found := parser.NameEnding(p.Value()); found {
		return "@" + name
	}
	if words := nameInWords().FindStringSubmatch(p.Value()); words != nil {
		if _, isName := p.names.Item(words[1]); !isName {
			return words[0]
		}
	}
	return ""
}

// isCompleting reports whether what starts at offset is the start of a longer name.
func (p *prompt) isCompleting(offset int) bool {
	partial := p.partialName()
	if len(p.completions) == 0 || offset < len(p.Value())-len(partial) {
		return false
	}
	_, isWhole := p.names.Item(partial[1:])
	return !isWhole
}

func (p *prompt) suggests() bool { return p.suggestion.line != "" }

// suggest finds the rest of the name that is being typed, or else of an earlier line.
// An empty prompt suggests the follow-up.
func (p *prompt) suggest() {
	p.completions = nil
	p.suggestion = suggestion{}
	typed := p.Value()
	if typed == "" {
		p.suggestion.line = p.followUp
	}
	if typed == "" || !p.AtEnd() || p.isRecalling() {
		return
	}
	if partial := p.partialName(); partial != "" {
		p.completions = p.names.Search(partial[1:])
		if _, isWhole := p.names.Item(partial[1:]); !isWhole && len(p.completions) > 0 {
			p.suggestName(*p.completions[0], partial)
			return
		}
	}
	for _, line := range p.earlierLines() {
		if rest, completes := after(line, typed); completes && rest != "" && !savesAgain(typed, line) {
			p.suggestion = suggestion{line: typed + rest, ghost: rest}
			return
		}
	}
}

// savesAgain reports whether a line would turn the use of a name into its definition.
func savesAgain(typed, line string) bool {
	if !strings.HasPrefix(line, "@") || strings.Contains(typed, "=") {
		return false
	}
	_, saves := session.Saves(line)
	return saves
}

func (p *prompt) suggestName(entry library.Item, partial string) {
	rest, completes := after(entry.Opening(), partial)
	if !completes {
		rest = " → @" + entry.Name
	}
	p.suggestion = suggestion{line: p.with(entry), ghost: rest}
}

// correct suggests a correction, unless there is something better.
func (p *prompt) correct(correction suggestion) {
	if !p.suggests() {
		p.suggestion = correction
	}
}

// after returns what follows a prefix, which may be in another letter case.
func after(whole, prefix string) (rest string, found bool) {
	if len(whole) < len(prefix) || text.Fold(whole[:len(prefix)]) != text.Fold(prefix) {
		return "", false
	}
	return whole[len(prefix):], true
}
