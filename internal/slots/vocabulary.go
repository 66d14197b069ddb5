package slots

import (
	"fmt"
	"strings"

	"dicetui/internal/text"
)

// Vocabulary finds a game's symbols by name or glyph, in any letter case.
type Vocabulary struct {
	ids   map[string]SymbolID
	names []string
}

// Vocabulary returns that of the symbols that the rules have now.
func (r *Rules) Vocabulary() Vocabulary {
	v := Vocabulary{ids: map[string]SymbolID{}}
	for id, symbol := range r.Symbols {
		v.names = append(v.names, symbol.Name)
		v.ids[Fold(symbol.Name)] = SymbolID(id)
		if symbol.Glyph != "" {
			v.ids[Fold(symbol.Glyph)] = SymbolID(id)
		}
	}
	return v
}

// Fold returns a key that is the same for all spellings of a name or glyph.
func Fold(word string) string {
	const emojiStyle = "\ufe0f" // keyboards add it to some glyphs
	return text.Fold(strings.TrimSpace(strings.ReplaceAll(word, emojiStyle, "")))
}

// Knows reports whether a word is a symbol.
func (v Vocabulary) Knows(word string) bool {
	_, known := v.ids[Fold(word)]
	return known
}

// Closest returns the name that a word is most likely a typo of.
func (v Vocabulary) Closest(word string) (name string, found bool) {
	return text.Closest(word, v.names)
}

// Find returns the symbol that a word stands for.
func (v Vocabulary) Find(word string) (SymbolID, error) {
	if id, known := v.ids[Fold(word)]; known {
		return id, nil
	}
	hint := "the game declares " + text.List(v.names, "and")
	if closest, found := v.Closest(word); found {
		hint = fmt.Sprintf("did you mean %q?", closest)
	}
	return 0, fmt.Errorf("unknown symbol %q; %s", text.Shorten(word, 40), hint)
}
