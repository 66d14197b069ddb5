package rollpage

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/random"
	"dicetui/internal/render"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
)

func roll(t *testing.T, line string, source engine.Source) []history.Roll {
	plan, err := session.Read(line, resolve.World{})
	require.NoError(t, err)
	rolls, err := plan.Roll(&engine.Roller{Source: source})
	require.NoError(t, err)
	return rolls
}

func seeded() engine.Source { return engine.Random{Rand: random.Seed(1).Dice()} }

func page(rolls []history.Roll) string {
	return strings.Join(Rolls(render.NewTheme(render.Plain, true), rolls, true)(100), "\n")
}

func TestAPageShowsTheFirstTenThousandDiceAndSaysSo(t *testing.T) {
	t.Parallel()
	const note = "a page stops after 10,000 dice"
	for _, test := range []struct {
		line string
		cut  bool
	}{
		{strings.Repeat("500d1min7+", 19) + "500d1min7", false},
		{strings.Repeat("500d1min7+", 20) + "d1min7", true},
		{"20x 500d1min7", false},
		{"20x 500d1min7; 1", true},
		{"11x 999d1min7", true},
	} {
		shown := page(roll(t, test.line, seeded()))
		assert.Equal(t, history.MostShownDice, strings.Count(shown, "7^"), test.line)
		assert.Equal(t, test.cut, strings.Contains(shown, note), test.line)
	}
}

func TestEveryHiddenFaceIsToldOnce(t *testing.T) {
	t.Parallel()
	shown := page(roll(t, "999d1min2 + 999d1min3", seeded()))
	assert.Equal(t, 1998, strings.Count(shown, "was 1"))
	assert.Regexp(t, `\n999 d1 +2 .*\n1000 d1 +3 `, shown)
}

func TestWhatANameMeantIsSaidWhenItChanges(t *testing.T) {
	t.Parallel()
	rolls := roll(t, "2x 1; 2", seeded())
	for i, meant := range []string{"one", "one", "two"} {
		rolls[i].Expanded = meant
	}
	shown := page(rolls)
	assert.Regexp(t, `^1 .*\n2 .*\n3 .*\n\n1 meant one\n\n3 meant two$`, shown)
}

func TestAPageStartsWithTheResult(t *testing.T) {
	t.Parallel()
	rolls := roll(t, "d20 vs 5", &engine.Given{Faces: []float64{7}})
	rolls[0].Notation, rolls[0].Expanded = "@check", "d20 vs 5"
	assert.Regexp(t, `(?s)^@check\n\ntotal 7 · success by 2\n\[7\].*@check meant d20 vs 5\nroll 1 d20`, page(rolls))
	assert.NotContains(t, page(roll(t, "if d6 > 3 then good else bad", seeded())), "0")
}
