package odds

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/random"
	"dicetui/internal/syntax"
)

// holding rolls expr, and returns it with the dice held that pick leaves alone. It
// returns nil if the roll fails.
func holding(t require.TestingT, expr syntax.Expr, seed random.Seed, pick func(syntax.Shape) engine.Pick) syntax.Expr {
	identified, err := engine.Identify(expr, nil)
	require.NoError(t, err)
	result, err := (&engine.Roller{Source: engine.Random{Rand: seed.Dice()}}).RollInFull(identified)
	if err != nil {
		return nil
	}
	var picks []engine.Pick
	for shape := range result.Working.Dice() {
		picks = append(picks, pick(shape))
	}
	identified, err = engine.Identify(expr, result.Working.Pick(picks).Held())
	require.NoError(t, err)
	return identified
}

func TestHeldDiceAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	examples := rapid.OneOf(dicetest.Rolls(1), dicetest.Rolls(2), lines(func(t *rapid.T) string {
		query := rapid.SampledFrom([]string{"@p", "count(@p >= 2)", "highest(@p, 2) + @p", "sets(@p, 2)", "natural(@p)"})
		return "let @p = " + dicetest.Sums(rapid.IntRange(0, 1).Draw(t, "depth")).Draw(t, "pool") + " in " + query.Draw(t, "query")
	}))
	var checks, tight int
	rapid.Check(t, func(t *rapid.T) {
		checks++
		example := examples.Draw(t, "example")
		roll, err := example.Resolve()
		if err != nil || hasFillThatFails(roll.Expr) {
			return
		}
		expr := holding(t, roll.Expr, random.Seed(rapid.IntRange(1, 99).Draw(t, "seed")), func(shape syntax.Shape) engine.Pick {
			how := rapid.SampledFrom([]engine.Flags{0, engine.Picked, 0, engine.Turned}).Draw(t, "how")
			return engine.Pick{How: how, Face: shape.Face(rapid.Int64Range(0, shape.Sides()-1).Draw(t, "side"))}
		})
		if expr == nil {
			return
		}
		odds, err := compute(t.Context(), expr)
		if errors.Is(err, chance.ErrNoMethod) {
			return
		}
		require.NoError(t, err)
		if compareWithTheEngine(t, example.Notation, expr, odds) < 0.01 {
			tight++
		}
	})
	assert.Greater(t, tight, checks/2, "most of the comparisons must mean something")
}

func TestLargePoolsWithHeldDiceAreExact(t *testing.T) {
	t.Parallel()
	for _, notation := range []string{
		"999d6", "50d100kh25", "30d10!>=8", "12d6!p", "8d6!!kh3", "30d52u", "{12d{3d6}}kh6", "highest(24d{4d6dl1}, 8)",
		"{10d8 + 10d6}kh7", "(3d6)d10", "let @p = 20d10 in sets(@p, 3) + count(@p = 10)", "20d{miss, 1 hit, 2 hit}",
		"sets(draw(13, d{4x 1..13}), 2)", "count(draw(15, d{24x land, 36x spell}) = land)", "sum(for @i in 1..20: d20 vs @i then 2d6)",
		"let @hp = 34 in repeat @hp = @hp - (d20+5 vs 15 then d8+4) until @hp <= 0 in @rounds",
	} {
		for _, how := range []engine.Flags{engine.Picked, engine.Turned} {
			if how == engine.Turned && strings.Contains(notation, "draw") {
				continue // a deck has too few of its highest card
			}
			dice := 0
			expr := holding(t, dicetest.Resolve(t, notation), 1, func(shape syntax.Shape) (pick engine.Pick) {
				if dice++; dice%3 == 0 && (dice < 30 || dice > 200) {
					pick = engine.Pick{How: how, Face: shape.Highest()}
				}
				return pick
			})
			_, err := compute(t.Context(), expr)
			assert.NoError(t, err, notation)
		}
	}
}
