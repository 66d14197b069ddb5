package syntax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 1000) }

func TestWalkReachesEveryNode(t *testing.T) {
	t.Parallel()
	line, err := parser.Parse(`let @a = (1)d(2)kh(3) in if count(4 > 5) = -6 then {7}>(8) {>9: 10 "{11}"} else abs(@f(12)) adv vs (13)d{14 a} then 15`)
	require.NoError(t, err)
	var numbers []float64
	syntax.Walk(line.Rolls[0].Expr, func(expr syntax.Expr) bool {
		if number, isNumber := expr.(*syntax.Number); isNumber {
			numbers = append(numbers, number.Value)
		}
		return true
	})
	assert.Equal(t, []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, numbers)
}

func TestRewriteLeavesTheTreeAsItWas(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		roll, err := dicetest.Rolls(3).Draw(t, "example").Resolve()
		require.NoError(t, err)
		before := roll.Expr.String()
		require.Equal(t, before, syntax.Rewrite(roll.Expr, func(node syntax.Expr) syntax.Expr { return node }).String())
		withoutDice := syntax.Rewrite(roll.Expr, func(node syntax.Expr) syntax.Expr {
			if syntax.IsPool(node) {
				return &syntax.Number{Value: 1}
			}
			return node
		})
		require.False(t, syntax.Contains(withoutDice, syntax.IsPool), "a use still points to the old binding")
		require.Equal(t, before, roll.Expr.String())
	})
}
