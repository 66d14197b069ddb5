package statsview

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"dicetui/internal/render"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/stats"
	"dicetui/internal/syntax"
)

func words(tally *stats.Tally) string {
	return strings.Join(Draw(render.NewTheme(render.Plain, true), tally.Report(), 100), " ")
}

func TestDiceInPlainWords(t *testing.T) {
	t.Parallel()
	for want, faces := range map[string][]float64{
		`^No dice or spins`:                                                    nil,
		`^Too few dice.*too few to judge$`:                                     {1, 1},
		`^Not cursed.*about average$`:                                          slices.Repeat([]float64{1, 2, 3, 4, 5, 6}, 2),
		`^Not cursed.*about average.*came up`:                                  slices.Repeat([]float64{1, 2, 3, 4, 5, 6}, 5),
		`^Not cursed.*high but ordinary: 1 time in 5$`:                         slices.Repeat([]float64{4}, 10),
		`^Your d6 ran high, beyond ordinary luck.*less than once in a million`: slices.Repeat([]float64{6}, 10),
		`^Your d6 favoured some faces.*uneven faces: `:                         slices.Repeat([]float64{1, 6}, 15),
	} {
		var tally stats.Tally
		for _, face := range faces {
			tally.AddDice(syntax.Numbered(6), 1, face, []float64{face})
		}
		assert.Regexp(t, want, words(&tally))
	}
}

func TestAnEveningFitsOneScreen(t *testing.T) {
	t.Parallel()
	var tally stats.Tally
	roll := func(times int) []string {
		for _, sides := range []int64{4, 6, 8, 10, 12, 20, 100} {
			for i := range times {
				face := float64(int64(i)%sides + 1)
				tally.AddRoll()
				tally.AddDice(syntax.Numbered(sides), 1, face, []float64{face})
			}
		}
		return Draw(render.NewTheme(render.Plain, true), tally.Report(), 80)
	}
	evening := roll(121)
	assert.Less(t, len(evening), 23)
	assert.Contains(t, evening, "6 natural 20s and 7 natural 1s, where fair d20s give 6.05 of each.")
	assert.Equal(t, 7, strings.Count(strings.Join(roll(1000), ""), "came up"), "a long history has every chart")
}

func TestSpinsInPlainWords(t *testing.T) {
	t.Parallel()
	var tally stats.Tally
	tally.AddSpins(stats.Game{Name: "new", Bet: slots.Coin, Known: true, Exact: analysis.Return{RTP: 0.95, StdDev: 5}}, 10_000, 8000)
	tally.AddSpins(stats.Game{Name: "old", Bet: slots.Coin}, 10, 5)
	assert.Regexp(t, `Returned 80\.0%, against an exact return of 95\.00%\. That is below the likely range for 10,000 spins, 85% to 105%\.`+
		`.*old · 10 spins · bet 10 · won 5 Returned 50\.0%\. The game's exact return was not stored`, words(&tally))
}
