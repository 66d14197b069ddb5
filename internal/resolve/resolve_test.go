package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
)

var saved = []string{
	"@str = 3",
	"@sword = d8+@str # slash",
	"@hit(@ac = 15, @edge = @ac+5) = d20+7 vs @ac then @edge",
	"@check = d20 vs 10",
	"@both = d4; 2x d20",
	"@twice(@x) = @x+@x",
	"@once(@x) = let @r = @x in @r+@r",
	"@luck = let @first = d4, @r = @first+d20, @more = @r+1 in @more*100+@r",
	"@peek = @x",
	"@strike(@ac = 15, @damage) = d20 vs @ac then @damage",
	"@pair = d20+7; d20 vs 15", "@alias = @pair", "@second = d4; @pair", "@double = @twice(@sword)",
	"@ping = @pong", "@pong = @ping",
}

func resolveLine(t *testing.T, typed string, more ...string) ([]resolve.Roll, error) {
	t.Helper()
	example := dicetest.Example{Saved: append(more, saved...), Tables: map[string][]string{"loot": {"gold", "gems"}}}
	names, err := example.Names()
	require.NoError(t, err)
	line, err := parser.Parse(typed)
	require.NoError(t, err)
	resolved, err := resolve.Line(line, resolve.World{Definitions: names})
	return resolved.Rolls, err
}

func mustResolve(t *testing.T, typed string) []resolve.Roll {
	t.Helper()
	rolls, err := resolveLine(t, typed)
	require.NoError(t, err, typed)
	return rolls
}

func TestWhatALineMeans(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"@SWORD*2":                 "(1d8+(3))*2 [slash]",
		"@hit":                     "1d20+7 vs 15 then (15+5)",
		"@hit(12)":                 "1d20+7 vs 12 then (12+5)",
		"@hit(12, d4)":             "1d20+7 vs 12 then (1d4)",
		"@twice(d6+1)":             "(1d6+1)+(1d6+1)",
		"let @str = d4 in @sword":  "let @str = 1d4 in (1d8+(3)) [slash]",
		"let @r = d4 in @once(@r)": "let @r = 1d4 in (let @r_ = @r in @r_+@r_)",
		"2x @both":                 "1d4; 2x 1d20; 1d4; 2x 1d20",
		"@loot(d4)":                "@loot(1d4)",
		"4d6kh@str":                "4d6kh3",
		"d6+d20+d20 adv":           "1d6+2d20kh1+1d20",
		"d20r+2d20+d20 dis":        "1d20r+2d20+2d20kl1",
		"@twice(d20) adv":          "(2d20kh1)+(1d20)",
		"@both dis":                "1d4; 2x 2d20kl1",
		"@check adv; @check":       "2d20kh1 vs 10; 1d20 vs 10",
		"@pair(bonus: 1)":          "1d20+7+1; 1d20+1 vs 15",
		"@alias(bonus: 1)":         "1d20+7+1; 1d20+1 vs 15",
		"@second(bonus: 1)":        "1d4+1; 1d20+7; 1d20+1 vs 15",
		"@double(bonus: 1)":        "(1d8+(3))+(1d8+(3))+1 [slash]",
		"@once(d20) adv":           "let @r = (2d20kh1) in @r+@r",
	} {
		var got []string
		for _, roll := range mustResolve(t, typed) {
			got = append(got, roll.String())
		}
		assert.Equal(t, want, strings.Join(got, "; "), typed)
	}
}

// A name's tree is shared between its uses, and so are the bindings in it.
func TestAdvantageChangesOneUseOfALet(t *testing.T) {
	t.Parallel()
	rolls := mustResolve(t, "@luck; @luck adv; @luck")
	for i, want := range []struct {
		faces []float64
		total float64
	}{{[]float64{1, 5}, 706}, {[]float64{2, 5, 9}, 1211}, {[]float64{3, 5}, 908}} {
		faces := engine.Given{Faces: want.faces}
		result, err := (&engine.Roller{Source: &faces}).Roll(rolls[i].Expr)
		require.NoError(t, err, i)
		assert.InDelta(t, want.total, result.Total, 0, i)
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"1+@swrod":                "column 3: did you mean @sword? (nothing is called @swrod)",
		"let @x = 1 in @peek":     "column 15: in @peek: nothing is called @x",
		"@ping":                   "column 1: a saved roll cannot use itself: @ping → @pong → @ping",
		"@str = @sword":           "column 8: a saved roll cannot use itself: @str → @sword → @str",
		"@twice":                  "column 1: @twice(@x) takes 1 argument, not 0",
		"@strike(d8+4)":           "column 1: write @strike(damage: d8+4) to leave out @ac (@strike(@ac = 15, @damage) needs a value for @damage)",
		"@strike(12)":             "column 1: @strike(@ac = 15, @damage) needs a value for @damage",
		"@loot(1, 2)":             "column 1: @loot(@roll) takes at most 1 argument, not 2",
		"let @a = 1 in @a(2)":     "column 15: @a is a parameter or a bound name, and takes no arguments",
		"1+@check":                "column 3: roll @check on its own (@check has a repeat, a check or several rolls, so it cannot be part of a sum)",
		"@both vs 3":              `column 1: @both has a check or several rolls already, so it cannot take "vs"`,
		"4d6kh(d4)":               "the number of a modifier cannot depend on a die",
		"sum(@once(d6))":          "sum cannot see dice inside a let",
		"let @p = 4d6 in {@p}kh3": "the dice of a bound name cannot be kept or dropped afterwards",
		"d6 adv + d20":            "adv and dis need a d20 before them",
	} {
		_, err := resolveLine(t, typed)
		assert.ErrorContains(t, err, want, typed)
	}
}

func TestDefinitionsThatDoubleAreRefused(t *testing.T) {
	t.Parallel()
	doubling := []string{"@d0 = d6"}
	for i := range 40 {
		doubling = append(doubling, fmt.Sprintf("@d%d = @d%d+@d%[2]d", i+1, i))
	}
	_, err := resolveLine(t, "@d40", doubling...)
	require.ErrorContains(t, err, "a roll is limited to 100,000 terms")
	_, err = resolveLine(t, "@d12", doubling...)
	assert.ErrorContains(t, err, "a line is limited to 10,000 characters")
}

func TestABadModifierFailsOnlyWhereItIsReached(t *testing.T) {
	t.Parallel()
	total, err := engine.Constant(mustResolve(t, "if 0 > 1 then 4d6kh(0) else 7")[0].Expr)
	require.NoError(t, err)
	assert.InDelta(t, 7, total, 0)
	_, err = engine.Constant(mustResolve(t, "4d6kh(0)")[0].Expr)
	assert.EqualError(t, err, "keep and drop take a whole number from 1 up, not 0")
}

func TestMentionsLeavesOutLocalNames(t *testing.T) {
	t.Parallel()
	line, err := parser.Parse("@f(@a, @b = @a+@One) = let @c = @c+@b in @c+@two(@a, @three)")
	require.NoError(t, err)
	assert.Equal(t, []string{"one", "c", "two", "three"}, resolve.Mentions(line))
}

func TestMentionsKnowsTheNamesOfLoops(t *testing.T) {
	t.Parallel()
	line, err := parser.Parse("repeat @a = @a + @rounds, @b = sum(for @i in @i..@n: @i) until @b > @c in @f(x: @d, y: @b)")
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "i", "n", "c", "f", "d"}, resolve.Mentions(line))
}

func TestTakes(t *testing.T) {
	t.Parallel()
	names := resolve.Definitions{}
	for _, c := range []struct {
		name, definition string
		want             []string
	}{
		{"hit", "(@roll, @ac = 15, @damage = d8) = @roll vs @ac then @damage", []string{"roll", "ac", "damage", "bonus"}},
		{"axe", " = @hit(d20+7, damage: d12)", []string{"ac", "bonus"}},
		{"skill", " = d20+5", []string{"bonus"}},
		{"fixed", "(@n) = let @a = d6 in @a + @n", []string{"n"}},
		{"faulty", " = @missing", nil},
	} {
		require.NoError(t, names.Define("@"+c.name+c.definition))
		assert.Equal(t, c.want, resolve.Takes(names[c.name], resolve.World{Definitions: names}), c.name)
	}
}
