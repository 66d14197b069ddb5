package render_test

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/library"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/render/reelview"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
	"dicetui/internal/slots"
)

var plain, coloured = render.NewTheme(render.Plain, true), render.NewTheme(render.Colour, true)

func TestPercent(t *testing.T) {
	for chance, want := range map[float64]string{0: "0%", 1: "100%", 1e-9: "<0.1%", 1 - 1e-9: ">99.9%", 0.0625: "6.3%", 1.5: "150.0%"} {
		assert.Equal(t, want, render.Percent(chance, 1))
	}
}

func TestEachDieIsDrawnInItsOwnPen(t *testing.T) {
	plan, err := session.Read("{(d4)d6!dl1, 2}k2+2d10>=8f1cs", resolve.World{})
	require.NoError(t, err)
	rolls, err := plan.Roll(&engine.Roller{Source: &engine.Given{Faces: []float64{2, 6, 1, 3, 10, 1}}})
	require.NoError(t, err)
	c := coloured
	want := "{([2])d6[" + c.Exploded.Draw("6!") + ", 3, " + c.Dropped.Draw("1d") + "], 2}+[" + c.CriticalGood.Draw("10***") + ", " + c.Bad.Draw("1_") + "]"
	assert.Equal(t, want, diceview.Detail(c, &rolls[0], 80))

	lines, whole := diceview.DetailLines(c, &rolls[0], 14, 9)
	assert.True(t, whole)
	assert.Equal(t, want, strings.Join(lines, ""))
	assert.LessOrEqual(t, render.Widest(lines), 14)
}

func TestTheCribIsValidNotation(t *testing.T) {
	systems, err := library.Open(library.Options{})
	require.NoError(t, err)
	names := resolve.Chain{resolve.Last(func() (float64, bool) { return 7, true }), systems}
	for _, entry := range diceview.Crib {
		_, err := session.Read(entry.Notation, resolve.World{Definitions: names})
		assert.NoError(t, err)
	}
}

func TestOnlySimpleGlyphsAreShown(t *testing.T) {
	rules := &slots.Rules{Symbols: []slots.Symbol{{Name: "fish", Glyph: "🐟"}, {Name: "seven", Glyph: "7️⃣"}}}
	assert.Equal(t, "🐟 fish", reelview.Label(plain, rules, 0))
	assert.Equal(t, "seven", reelview.Label(plain, rules, 1))
	assert.Equal(t, "fish", reelview.Label(render.NewTheme(render.Plain, false), rules, 0))
}

func TestShortenedNamesStayApart(t *testing.T) {
	rules := &slots.Rules{Symbols: []slots.Symbol{{Name: "pharaoh"}, {Name: "pharaohess"}, {Name: "scarab"}}}
	for id, want := range []string{"phar1", "phar2", "scar…"} {
		assert.Equal(t, want, reelview.SymbolName(plain, rules, slots.SymbolID(id), 5))
	}
}

func TestMonochromeKeepsBoldAndReverse(t *testing.T) {
	drawn := render.NewTheme(render.Monochrome, true).CriticalGood.Draw("20")
	assert.Equal(t, "\x1b[1;7m20\x1b[0m", drawn)
	assert.Equal(t, "20", ansi.Strip(drawn))
}
