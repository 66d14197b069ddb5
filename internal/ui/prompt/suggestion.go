package prompt

import (
	"strings"

	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

// Suggestion is a line to put in place of the one at the prompt. Its zero value is none.
type Suggestion struct {
	Line  string
	Ghost string // shown after the text
}

// Suggests reports whether there is a suggestion.
func (p *Model) Suggests() bool { return p.suggestion.Line != "" }

// Ghost is what to show of it.
func (p *Model) Ghost() string { return p.suggestion.Ghost }

// Accept takes it.
func (p *Model) Accept() { p.Replace(p.suggestion.Line) }

// Completions are the names that the one being typed may be meant for.
func (p *Model) Completions() []*library.Item { return p.completions }

// Suggest finds the rest of the name that is being typed, or else of an earlier line.
// An empty prompt suggests the follow-up. It also tells the names which lines came last.
func (p *Model) Suggest() {
	p.completions, p.suggestion, p.names.Lately = nil, Suggestion{}, p.earlierLines()
	typed := p.Value()
	if typed == "" {
		p.suggestion.Line = p.FollowUp
	}
	if typed == "" || !p.AtEnd() || p.IsRecalling() {
		return
	}
	if partial := p.PartialName(); partial != "" {
		p.completions = p.names.Search(partial[1:])
		if _, isWhole := p.names.Item(partial[1:]); !isWhole && len(p.completions) > 0 {
			p.suggestName(*p.completions[0], partial)
			return
		}
	}
	for _, line := range p.names.Lately {
		if rest, completes := after(line, typed); completes && rest != "" && !savesAgain(typed, line) {
			p.suggestion = Suggestion{Line: typed + rest, Ghost: rest}
			return
		}
	}
}

// SuggestArgument takes the rest of an argument's name, which only a reading of the line can
// tell. It beats any other suggestion.
func (p *Model) SuggestArgument(argument Suggestion) {
	if argument.Line != "" && p.AtEnd() && !p.IsRecalling() {
		p.suggestion = argument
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

func (p *Model) suggestName(item library.Item, partial string) {
	rest, completes := after(item.Opening(), partial)
	if !completes {
		rest = " → @" + item.Name
	}
	p.suggestion = Suggestion{Line: p.With(item), Ghost: rest}
}

// With returns the text with a name at the cursor, in place of any that is begun there.
func (p *Model) With(item library.Item) string {
	before := p.beforeCursor()
	after := p.Value()[len(before):]
	if words := p.PartialName(); words != "" {
		before = strings.TrimSuffix(before, words)
	} else if partial, found := parser.NameEnding(before); found {
		before = strings.TrimSuffix(before, "@"+partial)
	}
	return before + item.Opening() + after
}

var nameInWords = text.Pattern(`^@([\pL\pM\d_.]+) [\pL\pM\d_. ]*$`)

// PartialName returns the name that is being typed, with its "@". On a line of its
// own, it may be typed as several words, unless the first is a name.
func (p *Model) PartialName() string {
	if !p.AtEnd() || p.IsRecalling() || !p.takesNames() {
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

// IsCompleting reports whether what starts at offset is the start of a longer name.
func (p *Model) IsCompleting(offset int) bool {
	partial := p.PartialName()
	if len(p.completions) == 0 || offset < len(p.Value())-len(partial) {
		return false
	}
	_, isWhole := p.names.Item(partial[1:])
	return !isWhole
}

// after returns what follows a prefix, which may be in another letter case.
func after(whole, prefix string) (rest string, found bool) {
	if len(whole) < len(prefix) || text.Fold(whole[:len(prefix)]) != text.Fold(prefix) {
		return "", false
	}
	return whole[len(prefix):], true
}
