package reelview

import (
	"slices"
	"strings"
	"unicode/utf8"

	"dicetui/internal/render"
	"dicetui/internal/slots"
)

// firstArtToFit draws the first text that the font has and that fits, if any.
func firstArtToFit(t *render.Theme, scale, width int, texts ...string) []string {
	for _, text := range texts {
		if lines := render.Large(t, text, scale, width); lines != nil {
			return lines
		}
	}
	return nil
}

// Banner draws in large letters the first wording that fits, or else nothing.
func Banner(t *render.Theme, pen render.Pen, width int, wordings ...string) []string {
	return pen.Each(firstArtToFit(t, 1, width, wordings...)...)
}

// symbolArt draws a cell's multiplier, or its symbol's glyph, name or initials.
func symbolArt(t *render.Theme, board slots.Board, cell slots.Cell, scale, width int) []string {
	id := board.Grid.At(cell)
	symbol := &board.Rules.Symbols[id]
	initial, _ := utf8.DecodeRuneInString(symbol.Name)
	return firstArtToFit(t, scale, width, Times(board.MultiplierAt(cell)), symbol.Glyph, symbol.Name, initials(board.Rules, id), string(initial))
}

// initials returns the shortest start of a name that no other name has.
func initials(rules *slots.Rules, id slots.SymbolID) string {
	name := strings.ToUpper(rules.Symbols[id].Name)
	for end := range name {
		shared := func(other slots.Symbol) bool {
			return other.Name != rules.Symbols[id].Name && strings.HasPrefix(strings.ToUpper(other.Name), name[:end])
		}
		if end > 0 && !slices.ContainsFunc(rules.Symbols, shared) {
			return name[:end]
		}
	}
	return name
}
