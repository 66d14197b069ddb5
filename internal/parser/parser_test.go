package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/parser"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 1000) }

// shape shows how a tree nests, which its notation may hide.
func shape(expr parser.Expr) string {
	var operands []string
	for _, operand := range parser.Operands(expr) {
		operands = append(operands, shape(operand))
	}
	switch expr := expr.(type) {
	case *parser.Binary:
		return fmt.Sprintf("(%c %s)", expr.Operator, strings.Join(operands, " "))
	case *parser.Negation:
		return "(- " + operands[0] + ")"
	case *parser.Parens:
		return operands[0]
	}
	return expr.String() + strings.Join(operands, " ")
}

func TestPrecedence(t *testing.T) {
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
	for typed, want := range map[string]string{
		"/roll 1D20":                 "1d20",
		"/r 2d20KH":                  "2d20kh1",
		"\t4d6\u00a0kh3 ":            "4d6kh3",
		"5d10 ≥ 8":                   "5d10>=8",
		"3d6×10 − 4÷2 – 1":           "3d6*10-4/2-1",
		"4d6d1!":                     "4d6!dl1",
		"4d6r1r2":                    "4d6r=1r=2",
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

func TestErrors(t *testing.T) {
	for typed, want := range map[string]string{
		"1d6+":         `column 5: expected dice or a number, found the end of the line`,
		"1d6)":         `column 4: expected an operator or the end of the roll, found ")"`,
		"é+2×é":        `column 1: expected dice or a number, found "é"`,
		"2×2×é":        `column 5: expected dice or a number, found "é"`,
		"0d10":         `column 1: a roll has 1 to 999 dice, not 0`,
		"1000x d6":     `column 1: a roll repeats 1 to 999 times, not 1000`,
		"d1!":          `column 1: a one-sided die cannot explode`,
		"flor(2)":      `did you mean floor(?`,
		"pow(2)":       `pow takes 2 arguments, not 1`,
		"-1d20":        `write -(1d20) to negate the roll`,
		"2d6 d8":       `write 2d6+d8 to add a die, or 2d6dl8 to drop the lowest 8`,
		"5d10! >=8":    `write 5d10!>=8 to explode those dice, or 5d10>=8! to count successes`,
		"3d6x10":       `write 3d6*10 to multiply, 3d6!10 to explode on 10`,
		"1d20+5>=15":   `write 1d20+5 vs 15 to test the total, or {1d20+5}>=15`,
		"5d10=>8":      `did you mean >=?`,
		"d20 dc 15":    "test the total with vs",
		"1d20 adv":     `advantage is 2d20kh`,
		"1d20 stealth": `put # before the words`,
		"4d6kh3kh2":    `column 7: "kh2" cannot be used together with "kh3"`,
		"4d6f<3":       `must come straight after a target`,
		"{d6,d8}!":     `column 8: a group cannot take "!"`,

		strings.Repeat("(", 101) + "1":   "column 101: nesting is limited to 100 deep",
		strings.Repeat("1+", 5000) + "1": "a line is limited to 10,000 characters",
	} {
		_, err := parser.Parse(typed)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheLimitsThemselvesAreAllowed(t *testing.T) {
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
	for _, whole := range []string{
		"/roll 6x 4d6min2!p>=5ro<2kh3dl1cs6cf1sd + floor(2.5*dF.1) vs <=15 [fire]; {d6, d8}k1 /* x */",
		"@sword = max(1d8, 2) × 5d10 >= 8f1", "4d6kh3kl2", "4d6dl1dh1",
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
	rapid.Check(t, func(t *rapid.T) {
		tree := dicetest.Parse(t, dicetest.Notation(4).Draw(t, "notation"))
		again := dicetest.Parse(t, tree.String())
		require.Equal(t, shape(tree), shape(again))
	})
}
