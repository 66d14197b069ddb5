package odds

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
)

func TestTheMeansOfLoops(t *testing.T) {
	t.Parallel()
	for notation, mean := range map[string]float64{
		"repeat @r = d100 until @r = 1 in @rounds":                                            100,
		"let @s = 0 in repeat @r = d6, @s = @s + @r until @r = 1 in @s":                       21,
		"let @x = 5 in repeat @x = @x + d{-1, 1} until @x = 0 or @x = 20 in @rounds":          75,
		"let @n = 0 in repeat @n = @n + (if d6 > @n then 1) until @n = 6 in @rounds":          14.7,
		"let @s = d6 in repeat @s = @s + @rounds until @rounds = 4 in @s + @rounds":           17.5,
		"repeat @a = (repeat @b = d2 until @b = 2 in @rounds) until @a >= 2 in @a * @rounds":  6,
		"let @p = 2d2 in repeat @r = d4 until @r > count(@p = 1) in @rounds * highest(@p)":    1.0/2 + 4.0/3 + 1.0/2,
		"let @x = 0.1 in repeat @x = @x + d{0, 0.1} until @x = 0.7 in @rounds":                12,
		"let @a = d2, @b = 0 in repeat @b = @b + @a, @a = d2 until @rounds = 2 in @b + 10*@a": 18,
	} {
		odds := exact(t, notation)
		assert.InEpsilon(t, mean, odds.Mean, 1e-10, notation)
		assert.Zero(t, odds.Failure, notation)
	}
}

func TestALoopFailsWhereNoWayLeadsToAnEnd(t *testing.T) {
	t.Parallel()
	for notation, fails := range map[string]float64{
		"let @x = d6 in repeat @x = 7 - @x until @x >= 5 in @rounds":                          1.0 / 3,
		"let @t = d8 in repeat @r = d6 until @r > @t in @rounds":                              3.0 / 8,
		"let @x = 1 in repeat @x = if @x > 1 then 5 - @x else d4 - 1 until @x = 0 in @rounds": 2.0 / 3,
	} {
		odds := exact(t, notation)
		assert.InDelta(t, fails, odds.Failure, 1e-12, notation)
		require.EqualError(t, odds.Cause, "the loop never ends", notation)
	}
	odds := exact(t, "repeat @r = 6/(d3-1) until @r = 3 in @r")
	assert.InDelta(t, 0.5, odds.Failure, 1e-12)
	require.EqualError(t, odds.Cause, "division by zero")
}

func TestALoopFailsWhereTheEngineGivesUp(t *testing.T) {
	t.Parallel()
	for notation, fails := range map[string]float64{
		"repeat @p = 6d6 until sets(@p, 6) = 1 in highest(@p)":          math.Pow(1-1.0/7776, engine.MaxRounds),
		"repeat @r = d1000 until @r = 1 in @rounds":                     math.Pow(0.999, engine.MaxRounds),
		"let @n = 0 in repeat @n = @n + (d5000 = 1) until @n = 2 in @n": math.Pow(0.9998, engine.MaxRounds) * (1 + 2/0.9998),
		"let @n = d2 in repeat @x = 1 until @rounds = 9999 + @n in 1":   0.5,
		"let @n = d{2, 5000} in repeat @r = d(@n) until @r = 1 in 1":    math.Pow(0.9998, engine.MaxRounds) / 2,
	} {
		odds := exact(t, notation)
		assert.InEpsilon(t, fails, odds.Failure, 1e-6, notation)
		require.ErrorIs(t, odds.Cause, engine.ErrEndless, notation)
	}
}

func TestTheRangeOfALoop(t *testing.T) {
	t.Parallel()
	for notation, want := range map[string][2]float64{
		"let @hp = 9 in repeat @hp = @hp - d4 until @hp <= 0 in @rounds":      {3, 9},
		"let @hp = 9 in repeat @hp = @hp - d{0, 4} until @hp <= 0 in @rounds": {3, math.Inf(1)},
		"let @x = 2 in repeat @x = @x + d{-1, 1} until @x % 4 = 0 in @x":      {0, 4},
	} {
		odds := exact(t, notation)
		assert.Equal(t, want, [2]float64{odds.Min, odds.Max}, notation)
	}
}

func TestLargeProceduresAreExact(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	for notation, mean := range map[string]float64{
		"let @a = 12d10, @b = 12d10 in 1 + sum(for @i in 1..12: sign(highest(@a, @i) - highest(@b, @i)))":          1,
		"let @a = 6d{4d6dl1}, @b = 6d{4d6dl1} in 1 + sum(for @i in 1..6: sign(highest(@a, @i) - highest(@b, @i)))": 1,
		"let @p = 12d3, @t = 0 in repeat @t = @t + 1 until count(@p >= @t) = 0 in @t":                              4 - math.Pow(2.0/3, 12) - math.Pow(1.0/3, 12),
		"let @p = 20d2, @t = d2 in sum(for @v in @p: count(@p = @v + @t))":                                         5 - 10*math.Pow(0.5, 20),
		"sum(for @v in 20d20: 1)":                             20 * (1 - math.Pow(0.95, 20)),
		"count(matched(20d10))":                               20 * (1 - math.Pow(0.9, 19)),
		"let @p = 20d10 in count(matched(@p)) + keep(@p < 5)": 20*(1-math.Pow(0.9, 19)) + 20,
		"let @a = 8d6, @b = 8d6 in 1 + highest(cancel(@a, @b)) - highest(cancel(@b, @a))": 1,
		"keep(40d10 < 5)":              40,
		"draw(13, d{4x 1..13})":        91,
		"d1000000 {1-10: d6, else: 0}": 3.5e-5,
	} {
		assert.InEpsilon(t, mean, exact(t, notation).Mean, 1e-9, notation)
	}
}

func TestALoopThatOnlyLongExplosionsEndIsNotExact(t *testing.T) {
	t.Parallel()
	_, err := compute(t.Context(), dicetest.Resolve(t, "repeat @r = d6! until @r >= 115 in @r"))
	require.ErrorIs(t, err, chance.ErrNoMethod)
	assert.InEpsilon(t, 30+4.2, exact(t, "repeat @r = d6! until @r >= 30 in @r").Mean, 1e-9)
}

func TestLongLoopsAreNotEnumerated(t *testing.T) {
	t.Parallel()
	_, err := enumerate(t.Context(), dicetest.Resolve(t, "let @x = d10000 in repeat @x = @x + 1 until @rounds = 9000 in @x"))
	assert.ErrorIs(t, err, chance.ErrNoMethod)
}

func TestALoopMayStartFromTheRoundsOfAnother(t *testing.T) {
	odds := exact(t, "repeat @n = d2 until @n = 1 in @halved(@rounds)", "@halved(@x) = repeat @x = @x - 2 until @x <= 0 in @rounds")
	assert.InEpsilon(t, 4.0/3, odds.Mean, 1e-9)
}
