package parser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 1000) }

// shape shows how a tree nests, which its notation may hide.
func shape(expr syntax.Expr) string {
	var operands []string
	for _, operand := range syntax.Operands(expr) {
		operands = append(operands, shape(operand))
	}
	switch expr := expr.(type) {
	case *syntax.Binary:
		return fmt.Sprintf("(%c %s)", expr.Operator, strings.Join(operands, " "))
	case *syntax.Negation:
		return "(- " + operands[0] + ")"
	case *syntax.Parens:
		return operands[0]
	}
	return expr.String() + strings.Join(operands, " ")
}

func TestPrecedence(t *testing.T) {
	t.Parallel()
	for notation, want := range map[string]string{
		"1+2*3":     "(+ 1 (* 2 3))",
		"1-2-3":     "(- (- 1 2) 3)",
		"2^3**2":    "(^ 2 (^ 3 2))",
		"-2^2":      "(- (^ 2 2))",
		"-7%3":      "(% (- 7) 3)",
		"2^-1*3":    "(* (^ 2 (- 1)) 3)",
		"5-1d20":    "(- 5 1d20)",
		"d%%7":      "(% 1d100 7)",
		"(1+2)*4d6": "(* (+ 1 2) 4d6)",
	} {
		assert.Equal(t, want, shape(dicetest.Parse(t, notation)), notation)
	}
}

func TestSpellings(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"/roll 1D20":                 "1d20",
		"/r 2d20KH":                  "2d20kh1",
		"\t4d6\u00a0kh3 ":            "4d6kh3",
		"5d10 ≥ 8":                   "5d10>=8",
		"3d6×10 − 4÷2 – 1":           "3d6*10-4/2-1",
		"4d6d1!":                     "4d6!dl1",
		"4d6r1r2":                    "4d6r=1r=2",
		"4d6r r2":                    "4d6rrr=2",
		"4d6r r":                     "4d6rrr",
		"4d6rr2":                     "4d6r=2",
		"4d6r kh":                    "4d6rkh1",
		"d6!=3":                      "1d6!=3",
		"d6r!=3":                     "1d6r<>3",
		"5d10!>=8":                   "5d10!>=8",
		"5d10>=6f1!":                 "5d10>=6f=1!",
		"4dF.2+4df.1":                "4dF+4dF.1",
		"6x4d6dl1":                   "6x 4d6dl1",
		"1d20+6;1d8+4":               "1d20+6; 1d8+4",
		"d% VS <=45":                 "1d100 vs <=45",
		"1d20vs-2":                   "1d20 vs -2",
		"1d8 [fire]+4 /* a;b */ # c": "1d8+4 [fire] [a;b] [c]",
		"2d10 // ice 2d10! / 3":      "2d10 [ice 2d10! / 3]",
		"@Épée=1d8+@str":             "@Épée = 1d8+@str",
	} {
		line, err := parser.Parse(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, line.String(), typed)
	}
}

// The messages for other faults are in the session's testdata/errors.txt.
func TestLimits(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{strings.Repeat("(", 101) + "1", "column 101: nesting is limited to 100 deep"},
		{strings.Repeat(`"{`, 101) + "1", "column 202: nesting is limited to 100 deep"},
		{strings.Repeat("let @a = ", 101) + "1", "column 903: nesting is limited to 100 deep"},
		{strings.Repeat("1+", 5000) + "1", "column 10001: a line is limited to 10,000 characters"},
		{"d6" + strings.Repeat("cs", 33), "column 67: a term is limited to 32 modifiers"},
		{"d{" + strings.Repeat("1,", 1000) + "1}", "column 2003: a die is limited to 1,000 listed faces"},
	} {
		_, err := parser.Parse(c[0])
		assert.EqualError(t, err, c[1])
	}
}

func TestADefinitionInAFile(t *testing.T) {
	t.Parallel()
	line, comments, err := parser.ParseDefinition("@axe(@ac =\n  15) = # swing\n  d20 vs @ac then\n  d8 \"a #1\n    hit\" # it\n")
	require.NoError(t, err)
	assert.Equal(t, `@axe(@ac = 15) = 1d20 vs @ac then 1d8 "a #1 hit"`, line.String())
	assert.Equal(t, []string{"swing", "it"}, comments)
}

func TestAHashInAFile(t *testing.T) {
	t.Parallel()
	for written, want := range map[string]string{
		"@a = d6 {6: big # note\n  wolf}": `@a = 1d6 {6: "big wolf"}`,
		"@a = d6 fire # note\n  damage":   "@a = 1d6 [fire damage]",
		"@a = 3#d6":                       "@a = 3x 1d6",
		"@a = 3 #d6s to spend":            "@a = 3",
	} {
		line, _, err := parser.ParseDefinition(written)
		require.NoError(t, err, written)
		assert.Equal(t, want, line.String(), written)
	}
}

func TestShapesSurviveAsText(t *testing.T) {
	t.Parallel()
	for _, notation := range []string{"d6", "dF", "dF.1", "d{2,-1,0.5}"} {
		shape, err := parser.ParseShape(notation)
		require.NoError(t, err)
		assert.Equal(t, notation, shape.String())
	}
	_, err := parser.ParseShape("7")
	assert.EqualError(t, err, `"7" is not a die`)
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{
		strings.Repeat("(", 100) + "1" + strings.Repeat(")", 100),
		strings.Repeat("1×", 4999) + "11",
		"999x 999d9007199254740991",
	} {
		_, err := parser.Parse(typed)
		assert.NoError(t, err)
	}
}

func TestTextOnTheWayToARollIsOnlyUnfinished(t *testing.T) {
	t.Parallel()
	for _, whole := range []string{
		"/roll 6x 4d6min2!p>=5ro<2kh3dl1cs6cf1sd + floor(2.5*dF.1) vs <=15 [fire]; {d6, d8}k1 /* x */",
		"@sword = max(1d8, 2) × 5d10 >= 8f1", "4d6kh3kl2", "4d6dl1dh1",
		`@hit(@ac = 15, @n) = d20+8 adv vs AC @ac then 2d6+5 slashing damage plus (@n)d6kh@n frost else miss`,
		`let @p = 6d6!>=5, @h = count(@p != 5) in if count(@p = boon) > 3 and d6r<2 >= 1 or 1 != 2 then @h critical hit else "a {d4} b"`,
		"4dF {-4--2: bad, -1..1: d{heads, 2 tails}, 10-12: floor collapses, <=d4: dF, 2+: good, else: 0} # x",
		"@str = +4", "@f(+7 to hit, +2) vs. AC 15 then d{+1, -1} else 2d6 fire damage.",
		"[[+9 to hit dc15]]", "/gmroll 12 (2d6 + 5) radiant; @dnd.attack(1, 2) dis",
		"let @n = 3 in repeat @n = @n - d4, @p = {2x d6, (@n)x -1..2}kh until @n <= 0 or @rounds = 9 in @rounds tries",
		"max(1, for @i in 1..@n: d{4x 1..13, 2x joker}, for @v in @a..d4: sum(for @w in 3d6: sides(d8)))",
		"keep(matched(draw(5, d52)sd) > 2) + cancel(straight(5d6, 3), d6)", "@axe(16, bonus: -d4, critical: +19, damage: d8)",
	} {
		for end := range whole {
			var fault *parser.Error
			if _, err := parser.Parse(whole[:end]); err != nil {
				require.ErrorAs(t, err, &fault)
				assert.True(t, fault.Unfinished, "%s: %v", whole[:end], err)
			}
		}
	}
}

func TestAPrintedTreeParsesBackToItself(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		example := dicetest.Rolls(3).Draw(t, "example")
		line, err := parser.Parse(example.Notation + "; " + dicetest.Sums(4).Draw(t, "sum"))
		require.NoError(t, err)
		again, err := parser.Parse(line.String())
		require.NoError(t, err)
		for i, roll := range line.Rolls {
			require.Equal(t, shape(roll.Expr), shape(again.Rolls[i].Expr))
		}
	})
}

// A saved description must never come to mean modifiers.
func TestNoMoreWordsSpellModifiers(t *testing.T) {
	t.Parallel()
	var taken []string
	for place := range 26 + 26*26 {
		word := syntax.Letter(place)
		if line, err := parser.Parse("2d6 " + word); err != nil || !slices.Equal(line.Rolls[0].Descriptions, []string{word}) {
			taken = append(taken, word)
		}
	}
	assert.Equal(t, "d k r s u x cf cs df dh dk dl dr ds du if in kd kh kl kr ks ku or rd rk ro rr rs ru sa sd sk sr su ud uk uo ur us vs", strings.Join(taken, " "))
}
