package reelview

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"dicetui/internal/render"
	"dicetui/internal/slots"
)

// glyphOf returns a symbol's glyph if terminals agree on its width, which they do
// not for emoji made of several code points.
func glyphOf(t *render.Theme, symbol *slots.Symbol) string {
	isASCII := len(symbol.Glyph) == utf8.RuneCountInString(symbol.Glyph)
	if isASCII || t.Unicode && utf8.RuneCountInString(symbol.Glyph) == 1 {
		return symbol.Glyph
	}
	return ""
}

// faceOf returns what a cell shows for a symbol.
func faceOf(t *render.Theme, symbol *slots.Symbol) string {
	if symbol.Wild {
		return cmp.Or(glyphOf(t, symbol), strings.ToUpper(symbol.Name))
	}
	return cmp.Or(glyphOf(t, symbol), symbol.Name)
}

// Label returns a symbol's glyph and name.
func Label(t *render.Theme, rules *slots.Rules, id slots.SymbolID) string {
	symbol := &rules.Symbols[id]
	if glyph := glyphOf(t, symbol); glyph != "" {
		return glyph + " " + symbol.Name
	}
	return faceOf(t, symbol)
}

// glyphHues holds the colours that terminals give to some emoji, so that a symbol
// has the same when it is drawn large.
var glyphHues = map[string]render.Hue{
	"🏮": render.Red, "🍒": render.Red, "🐟": render.Blue, "🐉": render.Green, "🍀": render.Green,
	"👑": render.Gold, "🍜": render.Gold, "⭐": render.Gold, "🍋": render.Gold, "🍇": render.Violet,
	"💎": render.Teal, "🍑": render.Pink, "🔔": render.Orange, "🍊": render.Orange, "🍵": render.Olive,
}

// SymbolPen returns the pen that tells a symbol from the others: that of its glyph,
// or else the next that no glyph of the game has.
func SymbolPen(t *render.Theme, rules *slots.Rules, id slots.SymbolID) render.Pen {
	if rules.Symbols[id].Wild {
		return t.Wild
	}
	if hue, found := glyphHues[rules.Symbols[id].Glyph]; found {
		return t.Hues[hue]
	}
	var taken [len(t.Hues)]bool
	earlier := 0 // symbols that also need a free hue
	for other := range rules.Symbols {
		if hue, found := glyphHues[rules.Symbols[other].Glyph]; found {
			taken[hue] = true
		} else if other < int(id) && !rules.Symbols[other].Wild {
			earlier++
		}
	}
	free := make([]int, 0, len(taken))
	for hue := range taken {
		if !taken[hue] {
			free = append(free, hue)
		}
	}
	return t.Hues[free[earlier%len(free)]]
}

func pennedName(t *render.Theme, rules *slots.Rules, id slots.SymbolID) string {
	return SymbolPen(t, rules, id).Draw(rules.Symbols[id].Name)
}

// SymbolName draws a symbol's name in at most width cells, after its glyph if
// there is room. Names line up whether or not they have a glyph.
func SymbolName(t *render.Theme, rules *slots.Rules, id slots.SymbolID, width int) string {
	var glyphs, names int
	for i := range rules.Symbols {
		glyphs = max(glyphs, render.Width(glyphOf(t, &rules.Symbols[i])))
		names = max(names, render.Width(rules.Symbols[i].Name))
	}
	name := rules.Symbols[id].Name
	if glyphs > 0 && glyphs+1+names <= width {
		name = render.Fit(glyphOf(t, &rules.Symbols[id]), glyphs+1) + name
	}
	if render.Width(name) > width {
		name = abbreviation(rules, id, width, func(symbol *slots.Symbol) string { return symbol.Name })
	}
	return SymbolPen(t, rules, id).Draw(name)
}

// shortFace is what a cell shows for a symbol, in at most width cells.
func shortFace(t *render.Theme, rules *slots.Rules, id slots.SymbolID, width int) string {
	return abbreviation(rules, id, width, func(symbol *slots.Symbol) string { return faceOf(t, symbol) })
}

// tinyFace is shortFace, but for a wild, which is a W rather than a part of its name.
func tinyFace(t *render.Theme, rules *slots.Rules, id slots.SymbolID, width int) string {
	if symbol := &rules.Symbols[id]; symbol.Wild && width < len("WILD") {
		return cmp.Or(glyphOf(t, symbol), "W")
	}
	return shortFace(t, rules, id, width)
}

// abbreviation shortens a symbol's word to width, so that it differs from the others.
// If its start does not tell it apart, its number in the game does.
func abbreviation(rules *slots.Rules, id slots.SymbolID, width int, word func(*slots.Symbol) string) string {
	const widthForAMark = 5
	shorten := func(symbol *slots.Symbol) string {
		if width < widthForAMark {
			return ansi.Truncate(word(symbol), width, "")
		}
		return render.Cut(word(symbol), width)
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
