package best

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
)

func asking(t *testing.T, notation, reroll string) (*Question, error) {
	change, err := parser.ParseChange(reroll)
	require.NoError(t, err)
	return Ask(t.Context(), dicetest.Parse(t, notation), RuleOf(change.Best, nil, 0))
}

func advise(t *testing.T, notation, reroll string, faces ...float64) (Advice, error) {
	q, err := asking(t, notation, reroll)
	if faces == nil {
		return Fresh(t.Context(), q.expr, q.rule)
	} else if err != nil {
		return Advice{}, err
	}
	expr, _ := engine.Identify(q.expr, nil)
	result, err := (&engine.Roller{Source: &engine.Given{Faces: faces}}).RollInFull(expr)
	require.NoError(t, err)
	return q.Rolled(t.Context(), result.Working)
}

func TestThePicksAndWhatTheyAreWorth(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		notation, reroll string
		faces            []float64
		picks            []int
		value            float64
	}{
		"an extra die alone":            {"2d6!", "reroll best 1", []float64{6, 5, 1}, []int{1}, 11 + 4.2},
		"the die that counts the rest":  {"(d2)d6", "reroll best 1", []float64{1, 6}, []int{0}, 6 + 3.5/2},
		"not the opponent's":            {"d6 vs d6", "reroll best", []float64{1, 6}, []int{0}, 1.0 / 6},
		"the opponent's, if named":      {"d6 vs d6", "reroll best 1 of all", []float64{5, 6}, []int{1}, 5.0 / 6},
		"the damage after a vs":         {"d20 vs 10 then d8", "reroll best for high", []float64{15, 1}, []int{1}, 4.5},
		"own dice in a later vs":        {"let @r = d4 in @r vs 3 then (d2 vs @r then 5 else 1)", "reroll best for high", []float64{1}, []int{0}, 0.5},
		"labels of a vs":                {"d4 vs 3 then hit else miss", "reroll best", []float64{1}, []int{0}, 0.5},
		"0 of a thing is none":          {`let @r = d4 in "{@r - 1} triumph"`, "reroll best for triumph", []float64{1}, []int{0}, 0.75},
		"many dice of few kinds":        {"300d6>=5", "reroll best 200", slices.Repeat([]float64{1, 6}, 150), everyOther(150), 200},
		"letters, twice":                {"4d6", "reroll best of a c, 2 times", []float64{4, 1, 2, 1}, []int{0, 2}, 2 + 2*4.25},
		"the letter of an attack":       {"d2 vs 2 then d4", "reroll best of a for high, 2 times", []float64{1}, []int{0}, 0.75 * 2.5},
		"low":                           {"2d6", "reroll best for low", []float64{2, 5}, []int{1}, 5.5},
		"nothing that can fail":         {"6/(d4-1)", "reroll best", []float64{4}, nil, 2},
		"a failure only misses":         {"6/(d4-1)", "reroll best for > 2", []float64{4}, []int{0}, 0.5},
		"a mean of 0 is a tie":          {"3dF*1000000", "reroll best, 1 time", []float64{0, 0, 0}, nil, 0},
		"a critical is a success":       {"d4 {1: botch, 2: weak hit, 3: hit, 4: critical}", "reroll best for success", []float64{2}, []int{0}, 0.5},
		"a botch is a failure":          {"d4 {1: botch, 2: weak hit, 3: hit, 4: critical}", "reroll best for not failure", []float64{1}, []int{0}, 0.75},
		"words in a row":                {"d4 {1: botch, 2: weak hit, 3: hit, 4: critical}", "reroll best for Hit or critical", []float64{1}, []int{0}, 0.75},
		"a filled verdict":              {`let @r = d4 in "{@r} raises"`, "reroll best for 3 raises", []float64{1}, []int{0}, 0.25},
		"faces that it cannot tell":     {"24d10>=8", "reroll best", []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 8, 8, 9, 9}, []int{0, 1, 2, 3, 4, 5, 6, 10, 11, 12, 13, 14, 15, 16}, 10 + 14*0.3},
		"damage that is yet to be seen": {"d2 vs 2 then d4", "reroll best for high, 2 times", []float64{1}, []int{0}, 0.5*3 + 0.5*1.25},
	} {
		advice, err := advise(t, c.notation, c.reroll, c.faces...)
		require.NoError(t, err, name)
		assert.Equal(t, c.picks, advice.Picks, name)
		assert.InDelta(t, c.value, advice.Value, 1e-9, name)
	}
}

func everyOther(count int) (places []int) {
	for i := range count {
		places = append(places, 2*i)
	}
	return places
}

func TestTheGoalNamesTheVerdictsThatItCounts(t *testing.T) {
	q, err := asking(t, "d4 {1: botch, 2: weak hit, 3: hit, 4: critical}", "reroll best for not failure")
	require.NoError(t, err)
	assert.Equal(t, []string{"weak hit", "hit", "critical"}, q.goal.Verdicts)
}

func TestAFreshRollMayAimAtWhatItCannotReach(t *testing.T) {
	advice, err := advise(t, "let @none = (0)d6 in d6 + @none {7: win}", "reroll best of @none for win")
	require.NoError(t, err)
	assert.Zero(t, advice.Value+advice.Uses)
}

// The odds do not tell such labels apart, so any figure for them would be wrong.
func TestTheLabelsOfSeveralDiceAreNoGoal(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ notation, reroll, message string }{
		{"3d{skull, shield}", "reroll best for skull", "labels of several dice"},
		{"3d{hit, miss}", "reroll best for not miss", "labels of several dice"},
		{"2d{hit, miss}", "reroll best for success", "labels of several dice"},
		{"if d2 = 1 then hit else 2d{hit, miss}", "reroll best for hit", "labels of several dice"},
		{"count(3d{hit, miss} = hit)", "reroll best for not miss", "has no verdicts"},
	} {
		_, err := advise(t, c.notation, c.reroll)
		require.ErrorContains(t, err, c.message, c.notation)
		_, err = asking(t, c.notation, c.reroll)
		require.ErrorContains(t, err, c.message, c.notation)
	}
}

func TestGoalsThatDoNotSuit(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		notation, reroll, message string
		goals                     []string
	}{
		{"2d6 {6-: miss, 7-9: weak hit, else: strong hit}", "reroll best", "needs a goal", []string{"strong hit", "not failure", "weak hit", "high", "low", "miss"}},
		{`d2 {1: "high", 2: "this or that"}`, "reroll best for glory", `"glory" is in none`, []string{`"high"`, `"this or that"`, "high", "low"}},
		{"d20 vs 10 then open else stuck", "reroll best", "needs a goal", []string{"open", "stuck", "high", "low"}},
		{"d2 {1: miss, 2: hit}", "reroll best for hi", `"hi" is in none`, []string{"hit", "high"}},
		{"8d6", "reroll best for 30", "no verdict", []string{">= 30"}},
		{"8d6", "reroll best for success", "no verdict", []string{"high", "low"}},
		{"d6 {1: glitch}", "reroll best for success", "is in none", []string{"high", "not failure", "low", "glitch"}},
		{"d4 {1: miss, 2: success, 3+: critical}", "reroll best for", "needs a goal", []string{"success", "critical", "high", "low", "miss"}},
		{"d20 vs 14 then saved else 8d6 hit", "reroll best", "needs a goal", nil},
		{"d20 vs 10 then (2d6 {12: massive})", "reroll best", "needs a goal", nil},
		{"d6 {7: win}", "reroll best for win", "no verdicts", nil},
		{"3d{skull, shield}", "reroll best for skull", "labels of several dice", nil},
		{`d2 {1: "{d{boon, bane}}"}`, "reroll best for bane", "is in none", nil},
	} {
		_, err := asking(t, c.notation, c.reroll)
		refusal, isOfGoal := errors.AsType[*GoalError](err)
		require.True(t, isOfGoal, c.notation)
		require.ErrorContains(t, err, c.message)
		if c.goals != nil {
			assert.Equal(t, c.goals, refusal.Goals())
		}
	}
}

func TestLookingAheadNeedsFixedPools(t *testing.T) {
	t.Parallel()
	for _, notation := range []string{"2d6!", "2d6!!", "(d2)d6", "3d6u", "draw(2, d6)", "2d{2d6}", "repeat @r = d6 until @r > 1 in @r", "sum(for @i in 1..2: d6)"} {
		_, err := advise(t, notation, "reroll best")
		require.ErrorIs(t, err, ErrNotFixed, notation)
	}
	for _, notation := range []string{"5d6s", "d6", "d20 vs 10 then 2d6", `2d6 + (if d2 = 1 then 1 "{d4} left")`} {
		_, err := advise(t, notation, "reroll best of a b for high, 2 times")
		require.ErrorIs(t, err, ErrLettersMove, notation)
	}
	_, err := advise(t, "{d4, 2d3}s", "reroll best of lowest")
	assert.ErrorIs(t, err, errRankedAside)
}

func TestTooMuchIsRefusedWithItsSize(t *testing.T) {
	t.Parallel()
	var faces []float64
	for face := range 20 {
		faces = append(faces, float64(1+face))
	}
	_, err := advise(t, "20d20", "reroll best", faces...)
	assert.Equal(t, &TooLargeError{Choices: 1 << 20}, err)
	_, err = advise(t, "20d20", "reroll best 2", faces...)
	require.NoError(t, err)
	_, err = advise(t, "30d6", "reroll best")
	require.EqualError(t, err, "there are 1,947,792 choices of dice to hold, too many to play exactly")
}

func TestAdviceStopsWithItsContext(t *testing.T) {
	q, err := asking(t, "12d6", "reroll best")
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Fresh(ctx, q.expr, q.rule)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestWhatIsNotTypedComesFromTheGame(t *testing.T) {
	read := func(line string) *syntax.Best {
		change, err := parser.ParseChange(line)
		require.NoError(t, err)
		return change.Best
	}
	allowed := read("reroll best 3 of @regular for hit, 3 times")
	assert.Equal(t, "the best reroll of up to 3 dice among @regular for hit, with 2 rerolls left", RuleOf(read("reroll best"), allowed, 1).String())
	assert.Equal(t, "the best reroll of up to 1 die among all for a low total", RuleOf(read("reroll best 1 of all for low"), allowed, 5).String())
}
