package session

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/history"
	"dicetui/internal/parser"
)

type bestCase struct {
	playCase
	Best *struct {
		Value, Without, Uses float64
		Pick                 string
	}
}

func adviceOn(t testing.TB, s *Session, line string) (Advice, error) {
	plan, err := s.Read(line)
	if err != nil {
		return Advice{}, err
	}
	require.True(t, plan.Asks(), line)
	return plan.Advise(t.Context())
}

func mustAdvise(t testing.TB, s *Session, line string) Advice {
	advice, err := adviceOn(t, s, line)
	require.NoError(t, err, line)
	return advice
}

// The figures in the file were found by brute force, in exact fractions.
func TestTheBestPlayAndItsOdds(t *testing.T) {
	t.Parallel()
	for _, c := range dicetest.ReadCases[bestCase](t, "testdata/best-odds.jsonl") {
		advice := mustAdvise(t, c.sessions(t)[1], c.Notation)
		assert.InDelta(t, *c.Mean, advice.Odds.Mean, 1e-9, c.Notation)
		if assert.Equal(t, c.Best == nil, advice.IsFixed); c.Best == nil {
			continue
		}
		assert.InDeltaSlice(t, []float64{c.Best.Value, c.Best.Without, c.Best.Uses}, []float64{advice.Value, advice.Without, advice.Uses}, 1e-9, c.Notation)
		assert.Equal(t, c.Best.Pick, lettersOf(advice.Picks), c.Notation)
	}
}

// BenchmarkTheBestPlay reads each line and works out its advice.
func BenchmarkTheBestPlay(b *testing.B) {
	for i, c := range dicetest.ReadCases[bestCase](b, "testdata/best-odds.jsonl") {
		b.Run(fmt.Sprint(i+1), func(b *testing.B) {
			s := c.sessions(b)[0]
			b.ReportAllocs()
			for b.Loop() {
				mustAdvise(b, s, c.Notation)
			}
		})
	}
}

func TestTheCookbookHasYahtzeesOdds(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/odds.md")
	require.NoError(t, err)
	rows := regexp.MustCompile("`(.*5d6.*)` \\| ([\\d.]+)% \\| ([\\d.]+) \\|").FindAllStringSubmatch(string(page), -1)
	require.Len(t, rows, 8)
	s := newSession(t)
	for _, row := range rows {
		assert.Equal(t, row[2], fmt.Sprintf("%.4f", 100*mustAdvise(t, s, row[1]+"; reroll best for > 0, 2 times").Value), row[1])
		assert.Equal(t, row[3], fmt.Sprintf("%.2f", mustAdvise(t, s, row[1]+"; reroll best, 2 times").Value), row[1])
	}
}

func TestTheAdviceToKeepStoresNothing(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	mustScore(t, s, "3d6", 6, 5, 4)
	result, err := score(s, "reroll best")
	require.NoError(t, err)
	assert.Empty(t, result.Rolls)
	assert.InDelta(t, 15, result.Advice.Value, 0)
	assert.Len(t, wholeHistory(t, s.History), 1)
}

func TestARerollAfterItsRollIsALineOfItsOwn(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hp := 20")
	result, err := score(s, "@hp -= 3d6; reroll best 1, 3 times", 1, 5, 2, 6)
	require.NoError(t, err)
	assert.Equal(t, "reroll best 1, 2 times", result.Sequel.FollowUp())
	assert.Equal(t, []string{"reroll a"}, result.Sequel.Rolls[0].Changes)
	hp := func() float64 { return s.World().Balances.Of("hp").Counter.Value }
	assert.InDelta(t, 7, hp(), 0)

	s = nextRun(s)
	assert.Contains(t, mustScore(t, s, "reroll best 1, 2 times", 3), "[6, 5, 2→3]")
	mustScore(t, s, "undo")
	mustScore(t, s, "undo")
	assert.InDelta(t, 12, hp(), 0)
}

func TestARuleFitsTheDiceThatCameUp(t *testing.T) {
	t.Parallel()
	for line, c := range map[string]struct {
		faces   []float64
		changes []string
	}{
		"2d6; reroll <3":            {[]float64{1, 5, 4}, []string{"reroll <3"}},
		"2d6; reroll 1, 2":          {[]float64{2, 5, 4}, []string{"reroll 2"}},
		"2d6; reroll 1":             {[]float64{2, 5}, nil},
		"2d6; keep 6":               {[]float64{2, 5, 1, 1}, []string{"reroll all"}},
		"2d6; keep 5+":              {[]float64{6, 5}, nil},
		"d4; d8; reroll b # second": {[]float64{1, 1, 8}, []string{"reroll b"}},
		"(d2-1)d6; reroll d6":       {[]float64{1}, nil},
		"(0)d6; reroll best":        {nil, nil},
	} {
		s := newSession(t, "d20") // which none of them may take for its own
		result, err := score(s, line, c.faces...)
		require.NoError(t, err, line)
		require.NoError(t, result.Sequel.Err, line)
		assert.Equal(t, c.changes, append(result.Sequel.Rolls, history.Roll{})[0].Changes, line)
	}
}

func TestNothingIsRolledForARerollThatCannotFollow(t *testing.T) {
	t.Parallel()
	for line, message := range map[string]string{
		"2d6; d8; reroll best":                           "column 10: this works on one roll, and the line has several",
		"2x d6; reroll best":                             "this works on one roll",
		"5; reroll 1":                                    "nothing before the reroll has dice",
		"deal @deck; reroll best":                        "a deal cannot be rerolled",
		"@pbta; reroll best":                             "needs a goal",
		"2d6!; reroll best, 2 times":                     "needs pools of a fixed size",
		"2d6; reroll":                                    "say which dice",
		"2d6; reroll ones":                               "write 2d6; reroll 1",
		"2d6; reroll 1; d6":                              "column 14: a reroll ends its line",
		"2d6; reroll best 1.5":                           "a whole number from 0 to 999, not 1.5",
		"2d6; reroll best, 11 times":                     "a whole number from 0 to 10, not 11",
		"2d6; reroll best (d4)":                          "cannot depend on a die",
		"2d6; reroll best of 1=2":                        "turns none",
		"2d6; reroll best for":                           "a goal must follow",
		"2d6; reroll best for high of 1":                 "the order is as in",
		"2d6; reroll best of 1 3 4 for 9":                "write 2d6; reroll best of 1 3 4 for >= 9",
		"2d6; reroll best, 2":                            `expected "times"`,
		"2d6; reroll best three":                         "the order is as in",
		"2d6; reroll best <3":                            "write 2d6; reroll best of <3 to choose among those dice, or 2d6; reroll best for <3 as the goal",
		"2d6; keep 6, 2 times":                           "only reroll best looks ahead",
		"2d6; keep 1=6":                                  "keep leaves a die as it is",
		"4d6kh3 reroll best":                             "write 4d6kh3; reroll best",
		"@x = 4d6 may reroll 2":                          "write @x = 4d6; may reroll 2",
		"@x = let @p = 3d6 in @p; may reroll 2 of @q":    "column 42: no let of this roll has dice called @q",
		"2d6 {7+: hit}; may reroll for hti; reroll best": "a reroll ends its line",
		"2d6; amend adv":                                 "amend stands on a line of its own",
		"@x = 2d6; reroll best 1":                        "write @x = 2d6; may reroll 1",
		"@x = d6; d8; may reroll":                        "may reroll follows a single roll",
	} {
		s := withSystems(t)
		_, err := score(s, line)
		require.ErrorContains(t, err, message, line)
		assert.Empty(t, wholeHistory(t, s.History), line)
	}
}

func TestWhatTheOddsOfAFreshRollRefuse(t *testing.T) {
	t.Parallel()
	for line, message := range map[string]string{
		"@hp -= 2d6; reroll best":  "cannot follow a counter",
		"d6; d8; reroll 1":         "this works on one roll",
		"2d6; reroll a":            "pick by value, kind or name",
		"2d6; reroll d8":           "column 13: this picks no die of the roll",
		"2d6; reroll best of @any": "column 21: this picks no die of the roll",
		"2d6; reroll 1=7":          "which cannot show 7",
		"2d6!; reroll 1":           "a modifier such as ro<3",
		"d6/0; reroll best":        "division by zero",
	} {
		_, err := adviceOn(t, newSession(t, "@hp := 9"), line)
		fault, isPlaced := errors.AsType[*parser.Error](err)
		require.True(t, isPlaced, line)
		assert.Equal(t, line, fault.Line)
		require.ErrorContains(t, err, message, line)
	}
}

func TestAGameSaysWhatItsRerollIs(t *testing.T) {
	t.Parallel()
	s := withSystems(t)
	for _, line := range []string{"@brawl(@difficulty = -1) = @v5(6, 2, @difficulty)", "@edge = 1", "@lucky(@dice) = 4d6; may reroll @dice for >= (10 + @edge), 2 times"} {
		mustScore(t, s, line)
	}
	for _, c := range []struct {
		roll, reroll, goal, line string
		faces                    []float64
	}{
		{"@v5(6, 2, 2)", RerollBest, "not failure", "reroll a b c", []float64{1, 2, 3, 4, 5, 1}},
		{"@v5(6, 2, 2)", RerollBest, "not failure", "", []float64{6, 7, 3, 4, 5, 1}},
		{"@v5(6, 2)", RerollBest, "mean", "reroll c d", []float64{10, 10, 3, 4, 5, 1}},
		{"@v5(6, 2, d1)", RerollBest, "not failure", "", []float64{6, 7, 3, 4, 5, 1, 1}},
		{"@v5(2, 2, 1)", RerollBest, "not failure", "", []float64{1, 1}},
		{"@brawl(3)", "reroll best 1", "not failure", "reroll c", []float64{6, 7, 3, 4, 5, 1}},
		{"@brawl", "reroll best 6 of all", "mean", "reroll c d e f", []float64{10, 10, 3, 4, 5, 1}},
		{"(@v5(4, 2)) vs @v5(1, 0)", RerollBest, "success", "reroll a b", []float64{3, 3, 1, 1, 6}},
		{"@lucky(1)", RerollBest, "11 or more", "reroll a", []float64{1, 1, 1, 1}},
		{"@lucky(1) vs 5", RerollBest, "success", "reroll a", []float64{1, 1, 1, 1}},
	} {
		mustScore(t, s, c.roll, c.faces...)
		advice := mustAdvise(t, nextRun(s), c.reroll)
		assert.Equal(t, []string{c.goal, c.line}, []string{advice.Goal.Name, advice.Line}, c.roll)
	}
	mustScore(t, s, "@v5(6, 2)", 6, 7, 3, 4, 5, 1)
	mustScore(t, s, "amend difficulty: 3")
	assert.Equal(t, "not failure", mustAdvise(t, s, RerollBest).Goal.Name)
}

func TestPicksThatGoAgainstTheGame(t *testing.T) {
	t.Parallel()
	s := withSystems(t)
	breach := func(line string) string {
		plan, err := s.Read(line)
		require.NoError(t, err)
		return plan.Change.Breach
	}
	mustScore(t, s, "@v5(6, 2, 4)", 1, 2, 3, 4, 5, 1)
	assert.Empty(t, breach("reroll a b c"))
	assert.Equal(t, "@v5 rerolls up to 3 dice, not 4", breach("reroll @regular"))
	assert.Equal(t, "@v5 rerolls only @regular, not f", breach("reroll 1"))
	assert.Equal(t, "@v5 rerolls only @regular, not e or f", mustAdvise(t, s, "reroll best of @hunger for high").Breach)
	mustScore(t, s, "reroll e=6")
	assert.Empty(t, breach("reroll a"))
	mustScore(t, s, "reroll a", 2)
	assert.Equal(t, "@v5 allows 1 reroll, and this would be number 2", breach("reroll a"))
}
