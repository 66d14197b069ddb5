package slots

import (
	"fmt"
	"strings"

	"dicetui/internal/text"
)

// vocabulary finds a game's symbols by name or glyph, in any letter case.
type vocabulary struct {
	ids   map[string]SymbolID
	names []string
}

func (r *Rules) vocabulary() vocabulary {
	v := vocabulary{ids: map[string]SymbolID{}}
	for id, symbol := range r.Symbols {
		v.add(SymbolID(id), symbol)
	}
	return v
}

func (v *vocabulary) add(id SymbolID, symbol Symbol) {
	v.names = append(v.names, symbol.Name)
	v.ids[spelling(symbol.Name)] = id
	if symbol.Glyph != "" {
		v.ids[spelling(symbol.Glyph)] = id
	}
}

func spelling(word string) string {
	const emojiStyle = "\ufe0f" // keyboards add it to some glyphs
	return text.Fold(strings.TrimSpace(strings.ReplaceAll(word, emojiStyle, "")))
}

func (v *vocabulary) knows(word string) bool {
	_, known := v.ids[spelling(word)]
	return known
}

func (v *vocabulary) find(word string) (SymbolID, error) {
	if id, known := v.ids[spelling(word)]; known {
		return id, nil
	}
	hint := "the game declares " + text.List(v.names, "and")
	if closest, found := text.Closest(word, v.names); found {
		hint = fmt.Sprintf("did you mean %q?", closest)
	}
	return 0, fmt.Errorf("unknown symbol %q; %s", text.Shorten(word, 40), hint)
}
