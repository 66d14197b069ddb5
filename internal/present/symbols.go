package present

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/slots"
)

// glyph returns a symbol's glyph if terminals agree on its width, which they do
// not for emoji made of several code points.
func (t *Theme) glyph(symbol *slots.Symbol) string {
	isASCII := len(symbol.Glyph) == utf8.RuneCountInString(symbol.Glyph)
	if isASCII || t.Unicode && utf8.RuneCountInString(symbol.Glyph) == 1 {
		return symbol.Glyph
	}
	return ""
}

// face returns what a cell shows for a symbol.
func (t *Theme) face(symbol *slots.Symbol) string {
	if symbol.Wild {
		return cmp.Or(t.glyph(symbol), strings.ToUpper(symbol.Name))
	}
	return cmp.Or(t.glyph(symbol), symbol.Name)
}

// Label returns a symbol's glyph and name.
func (t *Theme) Label(rules *slots.Rules, id slots.SymbolID) string {
	symbol := &rules.Symbols[id]
	if glyph := t.glyph(symbol); glyph != "" {
		return glyph + " " + symbol.Name
	}
	return t.face(symbol)
}

// SymbolPen returns the pen that tells a symbol from its neighbours.
func (t *Theme) SymbolPen(rules *slots.Rules, id slots.SymbolID) Pen {
	switch symbol := &rules.Symbols[id]; {
	case symbol.Wild:
		return t.Wild
	case symbol.Scatter:
		return t.Win
	}
	return t.Symbols[int(id)%len(t.Symbols)]
}

// SymbolName draws a symbol's name in at most width cells, after its glyph if
// there is room. Names line up whether or not they have a glyph.
func (t *Theme) SymbolName(rules *slots.Rules, id slots.SymbolID, width int) string {
	var glyphs, names int
	for i := range rules.Symbols {
		glyphs, names = max(glyphs, Width(t.glyph(&rules.Symbols[i]))), max(names, Width(rules.Symbols[i].Name))
	}
	name := rules.Symbols[id].Name
	if glyphs > 0 && glyphs+1+names <= width {
		name = Fit(t.glyph(&rules.Symbols[id]), glyphs+1) + name
	}
	if Width(name) > width {
		name = t.abbreviation(rules, id, width)
	}
	return t.SymbolPen(rules, id).Draw(name)
}

// abbreviation shortens a name to width, so that it differs from the others. If
// its start does not tell it apart, its number in the game does.
func (t *Theme) abbreviation(rules *slots.Rules, id slots.SymbolID, width int) string {
	const widthForAMark = 5
	shorten := func(symbol *slots.Symbol) string {
		if width < widthForAMark {
			return ansi.Truncate(t.face(symbol), width, "")
		}
		return Cut(t.face(symbol), width)
	}
	short := shorten(&rules.Symbols[id])
	for other := range slots.SymbolID(len(rules.Symbols)) {
		if other != id && shorten(&rules.Symbols[other]) == short {
			number := strconv.Itoa(int(id) + 1)
			return ansi.Truncate(short, width-len(number), "") + number
		}
	}
	return short
}
