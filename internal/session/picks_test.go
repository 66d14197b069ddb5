package session

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
)

func TestPicksAndLateAdvantage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		lines []scored
		want  string // in the last line's output, or its error
	}{
		{[]scored{{"4d6", []float64{3, 1, 1, 6}}, {"reroll lowest", []float64{5}}}, "[3, 1→5, 1, 6] = 15"},
		{[]scored{{"4d6", []float64{3, 1, 2, 6}}, {"reroll lowest 2, highest=1", []float64{5, 5}}}, "[3, 1→5, 2→5, 6→1] = 14"},
		{[]scored{{"3d6", []float64{3, 1, 6}}, {"keep highest", []float64{2, 2}}}, "[3→2, 1→2, 6] = 10"},
		{[]scored{{"d6; d8", []float64{3, 1}}, {"keep d6", []float64{8}}}, "[1→8] = 8"},
		{[]scored{{"let @a = d6+d8, @b = d6 in @a+@b", []float64{1, 2, 3}}, {"reroll @A", []float64{6, 8}}}, "a [1→6]+[2→8] = 14, b [3]"},
		{[]scored{{"2d6", []float64{6, 6}}, {"keep 6", nil}}, "this keeps all of a[6] b[6], so there is nothing to roll"},
		{[]scored{{"2d6", []float64{6, 1}}, {"keep a=1", nil}}, "keep leaves a die as it is"},
		{[]scored{{"2d6", []float64{6, 1}}, {"reroll @pool", nil}}, "@pool picks no die of a[6] b[1]"},
		{[]scored{{"2d6", []float64{6, 1}}, {"reroll lowest 0", nil}}, "it is 1 or more"},
		{[]scored{{"2d6", []float64{6, 1}}, {"keep (2d6 > 3)", []float64{5, 2}}}, "keep([5, 2d] > 3) = 5"},

		{[]scored{{"d20+5 vs 15", []float64{7}}, {"amend adv, bonus: 1", []float64{12}}}, "[7d, 12]+5+1 = 18, success by 3"},
		{[]scored{{"d20", []float64{7}}, {"amend adv", []float64{12}}, {"amend dis", nil}}, "[7] = 7"},
		{[]scored{{"d20", []float64{7}}, {"amend adv", []float64{12}}, {"undo", nil}, {"amend dis", []float64{3}}}, "[7d, 3] = 3"},
		{[]scored{{"d20 adv vs d20", []float64{7, 9, 8}}, {"amend dis", nil}}, "[7] vs [8]"},
		{[]scored{{"@pf2(d20+5, d20) adv", []float64{7, 9, 8}}, {"amend dis", nil}}, "check [7]+5 = 12, dc [8]"},
		{[]scored{{"d8; d20", []float64{7, 9}}, {"amend adv", []float64{20}}}, "[9d, 20] = 20"},
		{[]scored{{"@hp := 9", nil}, {"@hp -= @dnd.attack(d20, 11, d8)", []float64{2}}, {"amend adv", []float64{11, 4}}}, "hit, hp 9 → 5"},
		{[]scored{{"2d6", []float64{6, 1}}, {"amend adv", nil}}, "column 7: adv and dis are for a d20, and that line has none"},
	} {
		s, said := withSystems(t), ""
		for _, line := range c.lines {
			result, err := score(s, line.line, line.faces...)
			if said, s = strings.Join(outputs(result.Rolls), "\n"), nextRun(s); err != nil {
				said = err.Error()
			}
		}
		assert.Contains(t, said, c.want)
	}
}

func TestTheThousandthDieCanBePickedThoughItsLettersAreAll(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	mustPlay(t, s, "999d2+2d2")
	played, err := s.LastPlayed()
	require.NoError(t, err)
	assert.Equal(t, 999, slices.Index(played.Picked(played.Toggle("reroll", 999)), true))
	assert.NotContains(t, played.Picked("reroll all"), false)
	assert.Equal(t, []string{"reroll all-all alm"}, linesOf(Mend("reroll last 2", s.Read)))
}

func TestKeepRerollsTheOthers(t *testing.T) {
	t.Parallel()
	h := newSession(t, dicetest.Counter).History
	rapid.Check(t, func(t *rapid.T) {
		played := anyPlayed(t, h, 2)
		picks := rapid.SampledFrom([]string{"a", "lowest", "highest 2", ">2"}).Draw(t, "picks")
		others := "reroll"
		for place, isPicked := range played.Picked("reroll " + picks) {
			if !isPicked {
				others += " " + syntax.Letter(place)
			}
		}
		keep, err := played.Read("keep "+picks, resolve.World{})
		if err != nil {
			t.Skip("it keeps all or none")
		}
		reroll, err := played.Read(others, resolve.World{})
		require.NoError(t, err)
		kept, _ := keep.Roll(&engine.Roller{Source: engine.Random{Rand: random.Seed(1).Dice()}})
		rerolled, _ := reroll.Roll(&engine.Roller{Source: engine.Random{Rand: random.Seed(1).Dice()}})
		require.Len(t, kept, len(rerolled))
		for i := range kept {
			require.Equal(t, rerolled[i].Working.String(), kept[i].Working.String())
		}
	})
}

// Over every first die, the odds of amend adv add up to those of adv.
func TestLateAdvantageIsWorthAsMuchAsEarly(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"d20+5", "@pf2(d20+7, 18)", "@dnd.death", "@dnd.attack(d20+5, 15, 6)", "@dnd.save(d20+2, 13, 9)"} {
		for _, word := range []string{"adv", "dis"} {
			s, mean := withSystems(t), 0.0
			s.NoHistory = true
			for face := range 20 {
				mustScore(t, s, line, float64(face+1))
				late, err := s.Read("amend " + word)
				require.NoError(t, err)
				mean += oddsOf(t, late).Mean / 20
			}
			early, err := s.Read(line + " " + word)
			require.NoError(t, err)
			assert.InDelta(t, oddsOf(t, early).Mean, mean, 1e-9, "%s %s", line, word)
		}
	}
}
