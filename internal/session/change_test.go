package session

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/library"
	"dicetui/internal/odds"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/stats"
	"dicetui/internal/syntax"
)

// playCase is a line that follows others. The results are those of its last roll.
type playCase struct {
	Saved    []string
	Before   []scored
	Notation string
	Faces    []float64

	Error   bool
	Says    string
	Total   *float64
	Totals  []float64
	Verdict string
	Check   *engine.Check
	Changes []string
	Counter *struct {
		Name     string
		Was      *float64
		Now      float64
		Min, Max *float64
	}
	Deck     *history.DeckChange
	Mean     *float64
	Outcomes [][2]float64
	Verdicts map[string]float64
}

// scored is a line and its faces.
type scored struct {
	line  string
	faces []float64
}

func (s *scored) UnmarshalJSON(pair []byte) error {
	return json.Unmarshal(pair, &[]any{&s.line, &s.faces})
}

func score(s *Session, line string, faces ...float64) (LineResult, error) {
	given := &engine.Given{Faces: faces}
	s.Dice = given
	result, err := s.Play(line)
	return result, cmp.Or(err, given.Leftover(), s.Commit())
}

func mustScore(t testing.TB, s *Session, line string, faces ...float64) string {
	result, err := score(s, line, faces...)
	require.NoError(t, err, line)
	return strings.Join(outputs(result.Rolls), "\n")
}

func libraryOf(t testing.TB, paths ...string) *library.Library {
	opened, err := library.Open(library.Options{Paths: paths})
	require.NoError(t, err)
	return opened
}

// nextRun returns a session that knows only what another has stored.
func nextRun(s *Session) *Session {
	next := New(s.History, 1)
	next.Library = s.Library
	return next
}

// sessions returns the case ready to play: in one run, and with a run for each line.
func (c *playCase) sessions(t testing.TB) (ready []*Session) {
	for _, next := range []func(*Session) *Session{func(s *Session) *Session { return s }, nextRun} {
		s := newSession(t, c.Saved...)
		s.Library = libraryOf(t)
		for _, before := range c.Before {
			mustScore(t, s, before.line, before.faces...)
			s = next(s)
		}
		ready = append(ready, s)
	}
	return ready
}

func TestPlayingOn(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	for _, c := range slices.Concat(dicetest.ReadCases[playCase](t, "testdata/play.jsonl"), dicetest.ReadCases[playCase](t, "testdata/state.jsonl"), dicetest.ReadCases[playCase](t, "testdata/prompt.jsonl"),
		dicetest.ReadCases[playCase](t, "testdata/best.jsonl")) {
		for _, s := range c.sessions(t) {
			result, err := score(s, c.Notation, c.Faces...)
			if c.Error {
				require.ErrorContains(t, err, c.Says, "%v", c)
				continue
			}
			require.NoError(t, err, "%v", c)
			if result.Sequel != nil {
				result.Rolls = append(result.Rolls, result.Sequel.Rolls...)
			}
			last := result.Rolls[len(result.Rolls)-1]
			var totals []float64
			for _, roll := range result.Rolls {
				totals = append(totals, roll.Total)
			}
			if c.Total != nil {
				c.Totals = []float64{*c.Total}
			}
			if c.Totals != nil {
				assert.Equal(t, c.Totals, totals, "%v", c)
			}
			assert.Equal(t, cmp.Or(c.Deck, last.Deck), last.Deck, "%v", c)
			assert.Equal(t, cmp.Or(c.Verdict, last.Verdict), last.Verdict, "%v", c)
			assert.Equal(t, c.Check, last.Check, "%v", c)
			if c.Counter != nil {
				want := history.CounterChange{Name: c.Counter.Name, Was: c.Counter.Was, Now: c.Counter.Now}
				if c.Counter.Max != nil {
					want.Bounds = &ledger.Bounds{Min: *c.Counter.Min, Max: *c.Counter.Max}
				}
				want.Set, want.Beyond = last.Counter.Set, last.Counter.Beyond // the public JSON does not say
				assert.Equal(t, &want, last.Counter)
			}
			if c.Changes != nil {
				assert.Equal(t, c.Changes, last.Changes)
			}
		}
	}
}

func oddsOf(t require.TestingT, plan Plan) odds.Odds {
	plan, err := plan.ForOdds()
	require.NoError(t, err)
	found, err := odds.Of(context.Background(), plan.Steps[len(plan.Steps)-1].Expr)
	require.NoError(t, err)
	return found
}

func TestTheOddsOfPlayingOn(t *testing.T) {
	t.Parallel()
	for _, c := range slices.Concat(dicetest.ReadCases[playCase](t, "testdata/play-odds.jsonl"), dicetest.ReadCases[playCase](t, "testdata/state-odds.jsonl")) {
		plan, err := c.sessions(t)[1].Read(c.Notation)
		require.NoError(t, err)
		found := oddsOf(t, plan)
		assert.True(t, found.Exact(), c.Notation)
		if c.Mean != nil {
			assert.InDelta(t, *c.Mean, found.Mean, 1e-9, "%v", c)
		}
		for _, outcome := range c.Outcomes {
			assert.InDelta(t, outcome[1], found.Chance(syntax.Compare{Comparison: syntax.Equal, Value: outcome[0]}), 1e-9, "%v", c)
		}
		require.Len(t, found.Verdicts, len(c.Verdicts), "%v", c)
		for _, verdict := range found.Verdicts {
			assert.InDelta(t, c.Verdicts[verdict.Label], verdict.P, 1e-9, "%v", c)
		}
	}
}

// anyPlayed rolls a generated line that has dice.
func anyPlayed(t *rapid.T, h *history.History, depth int) *Played {
	example := dicetest.Rolls(depth).Draw(t, "example")
	s := New(h, random.Seed(rapid.IntRange(1, 99).Draw(t, "seed")))
	names, err := example.Names()
	require.NoError(t, err)
	s.NoHistory, s.Library = true, names
	result, err := s.Play(example.Notation)
	if err != nil || result.Rolls[0].Working.DiceCount() == 0 {
		t.Skip("it has no dice")
	}
	played, err := s.LastPlayed()
	require.NoError(t, err)
	require.Equal(t, outputs(result.Rolls), outputs(played.Rolls))
	return played
}

func TestRerollingNoDieChangesNothing(t *testing.T) {
	t.Parallel()
	h := newSession(t, dicetest.Counter).History
	rapid.Check(t, func(t *rapid.T) {
		played := anyPlayed(t, h, 3)
		working := played.Rolls[0].Working
		plan, err := played.plan.holding([]engine.Picks{working.Pick(make([]engine.Pick, working.DiceCount()))})
		require.NoError(t, err)
		again, err := plan.Roll(&engine.Roller{Source: &engine.Given{}})
		require.NoError(t, err)
		assert.Equal(t, outputs(played.Rolls), outputs(again))
	})
}

func TestRerollingAllGivesTheOddsOfAFreshRoll(t *testing.T) {
	t.Parallel()
	h := newSession(t, dicetest.Counter).History
	rapid.Check(t, func(t *rapid.T) {
		played := anyPlayed(t, h, 1)
		plan, err := played.Read("reroll all", resolve.World{})
		require.NoError(t, err)
		fresh := oddsOf(t, played.plan)
		if !fresh.Exact() {
			t.Skip("an estimate")
		}
		again := oddsOf(t, plan)
		require.True(t, again.Exact())
		for _, total := range slices.Concat(fresh.Totals, again.Totals) {
			point := syntax.Compare{Comparison: syntax.Equal, Value: total.Value}
			require.InDelta(t, fresh.Chance(point), again.Chance(point), 1e-12)
		}
	})
}

func TestWhatBecomesOfEachDie(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		first, change scored
		want          string
	}{
		{scored{"3d6!", []float64{6, 2, 3, 6, 1}}, scored{"reroll a c", []float64{4}}, "[6→4, 2, 3] = 9"},
		{scored{"2d6!p", []float64{6, 2, 3}}, scored{"reroll b", []float64{5}}, "[6!p, 2→4, 2] = 12"},
		{scored{"2d6!!", []float64{6, 2, 3}}, scored{"reroll b=6", []float64{1}}, "[9!!, 2→7!!] = 16"},
		{scored{"2d6r1", []float64{1, 2, 3}}, scored{"reroll b=1", nil}, "[3r, 2→1] = 4"},
		{scored{"3d6u", []float64{1, 2, 1, 3}}, scored{"reroll a", []float64{3, 5}}, "[1→5u, 2, 3u] = 10"},
		{scored{"3d6sd", []float64{1, 5, 3}}, scored{"REROLL C # lucky", []float64{6}}, "[1→6, 5, 3] = 14"},
		{scored{"4dF", []float64{-1, 0, 1, -1}}, scored{"reroll 0 -1", []float64{1, 1, 1}}, "[-1→1, 0→1, 1, -1→1] = 4"},
		{scored{"dF+d6", []float64{0, 1}}, scored{"reroll dF", []float64{1}}, "[0→1]+[1] = 2"},
		{scored{"d%+d6", []float64{50, 1}}, scored{"reroll d%, 1=6", []float64{7}}, "[50→7]+[1→6] = 13"},
		{scored{"2d{miss, 1}", []float64{1, 2}}, scored{"reroll <5", []float64{1}}, "[miss, miss] = 0, miss, miss"},
		{scored{"2d{d4, 0}", []float64{1, 1, 2, 3}}, scored{"reroll a", []float64{1, 4}}, "[4, 3] ([4], [3]) = 7"},
		{scored{"(d4)d6", []float64{3, 4, 5, 6}}, scored{"reroll a d", []float64{2}}, "([3→2])d6[4, 5] = 9"},
		{scored{"d(d4*2)", []float64{2, 3}}, scored{"reroll a", []float64{4, 8}}, "1d([2→4]*2)[8] = 8"},
		{scored{"d6; @last*2", []float64{2}}, scored{"reroll a", []float64{5}}, "5*2 = 10"},
	} {
		s := newSession(t)
		mustScore(t, s, c.first.line, c.first.faces...)
		got := mustScore(t, s, c.change.line, c.change.faces...)
		assert.Equal(t, c.want, got[strings.LastIndex(got, "): ")+3:], c.first.line)
	}
}

func TestWhatAnAmendmentGoesTo(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		first, change scored
		want          string
	}{
		{scored{"d20+5", []float64{7}}, scored{"amend bonus: -d4", []float64{1}}, "[7]+5-[1] = 11"},
		{scored{"d20; d6", []float64{7, 2}}, scored{"amend bonus: 1", nil}, "[2] = 2"},
		{scored{"@plain(bonus: d4)", []float64{7, 2}}, scored{"amend bonus: d4", []float64{3}}, "[7]+5+([2]+[3]) = 17"},
		{scored{"@plain(bonus: 1) vs 15", []float64{7}}, scored{"amend bonus: 2", nil}, "[7]+5+3 = 15, success by 0"},
		{scored{"@hit(10, d6)", []float64{9}}, scored{"amend AC: 9, damage: d8 # cover", []float64{8}}, "[9] vs 9 → [8] = 8, success"},
		{scored{"@hit(5, d6+1)", []float64{9, 4}}, scored{"amend damage: 2d6", []float64{1}}, "[9] vs 5 → [4, 1] = 5, success"},
		{scored{"@hit(ac: 10) + @hit", []float64{9, 11}}, scored{"amend ac: 11", []float64{3}}, "([9] vs 11 → 0)+([11] vs 11 → [3]) = 3"},
		{scored{"@hit(5, @hit(5))", []float64{9, 6, 2}}, scored{"amend ac: 7", nil}, "[9] vs 7 → [6] vs 7 → 0, failure"},
		{scored{"@hit(5)", []float64{9, 2}}, scored{"amend damage: @hit(ac: 1, damage: 7)", []float64{1}}, "[9] vs 5 → [1] vs 1 → 7, success"},
	} {
		s := newSession(t, "@plain = d20+5", "@hit(@ac = 12, @damage = d4) = d20 vs @ac then @damage")
		mustScore(t, s, c.first.line, c.first.faces...)
		got := mustScore(t, s, c.change.line, c.change.faces...)
		assert.Equal(t, c.want, got[strings.LastIndex(got, "): ")+3:], c.first.line)
		played, err := nextRun(s).LastPlayed()
		require.NoError(t, err)
		assert.Equal(t, got, strings.Join(outputs(played.Rolls), "\n"))
	}
}

func TestAChangeThatCannotBeMade(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	mustScore(t, s, "2d6+d20", 1, 6, 20)
	for line, want := range map[string]string{
		"reroll":                   "column 7: pick from a[1] b[6] c[20]",
		"reroll a 3":               "column 10: write reroll a (3 picks no die of a[1] b[6] c[20])",
		"reroll b-d":               "column 8: b-d picks no die of a[1] b[6] c[20]",
		"reroll a=1 a=2":           "column 12: a is turned to 1 already",
		"reroll 6+=20":             "column 8: b is a d6, which cannot show 20",
		"reroll d0":                `column 8: "d0" is not a kind of die`,
		"reroll a; d6":             `column 9: a reroll ends its line`,
		"amend":                    "column 6: write amend adv, amend bonus: d4, or amend ac: 18 (the line ends too soon)",
		"amend bonus: 1, Bonus: 2": "column 17: Bonus is given twice",
		" amend bonus: @luck":      "column 15: nothing is called @luck",
		"amend bonsu: 1":           "column 7: did you mean bonus? (nothing in that line takes an argument called bonsu; it takes bonus)",
		"amend ac: +5":             "column 7: give the whole number, as in ac: 13+5 (this would make ac 5, and not add to it)",
		"amend bonus: 1/0":         "column 1: division by zero",
		"reroll a=":                "column 10: expected the face to turn it to, found the end of the line",
	} {
		_, err := s.Play(line)
		require.EqualError(t, err, want, line)
	}
	for range maxChanges {
		mustScore(t, s, "reroll a=2")
	}
	_, err := s.Play("reroll a")
	require.ErrorContains(t, err, "100 times")

	s = newSession(t, "11x 999d6")
	require.NoError(t, s.Commit())
	for _, s := range []*Session{s, nextRun(s)} {
		_, err = s.Play("reroll a")
		require.ErrorIs(t, err, errTooLarge)
	}
	_, err = sessionOnCopyOf(t, "format-2.db").Play("reroll a")
	require.ErrorIs(t, err, errOldRelease)
}

func TestAChangedLineIsReplacedOnce(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	mustScore(t, s, "3d6", 1, 2, 3)
	unstored := nextRun(s)
	unstored.NoHistory = true
	mustScore(t, unstored, "reroll a", 4)
	assert.Equal(t, "3d6 (reroll a; reroll b): [4, 2→4, 3] = 11", mustScore(t, unstored, "reroll b", 4))

	mustScore(t, nextRun(s), "reroll a c=6", 5)
	_, err := s.Play("reroll a")
	require.ErrorIs(t, err, errReplaced)
	entries := wholeHistory(t, s.History)
	require.Len(t, entries, 2)
	assert.Equal(t, "3d6", entries[0].Line)
	_, err = s.Played(entries[1])
	require.ErrorIs(t, err, errReplaced)

	report, err := stats.Of(t.Context(), s.History, history.Filter{})
	require.NoError(t, err)
	assert.EqualValues(t, 4, report.Dice[0].Count, "a die counts once, and a turned one never")
}

func TestALineKeepsTheMeaningsOfItsNames(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	run := func(s *Session, str, row string) *Session {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "kira.dice"), []byte("@str = "+str+"\n@hit = d6 + # strength\n  @str\n"), 0o600))
		require.NoError(t, os.WriteFile(filepath.Join(folder, "loot.txt"), []byte("a rope\n"+row+"\n"), 0o600))
		s = nextRun(s)
		s.Library = libraryOf(t, folder)
		return s
	}
	s := run(newSession(t), "2", "d4 coins")
	mustScore(t, s, "100")
	mustScore(t, s, "@kira.hit + @last; @loot", 1, 2, 3)
	s = run(s, "5", "d4 coins")
	assert.Equal(t, "@kira.hit + @last (reroll a c): ([1→6]+2)+100 = 108\n@loot (reroll a c): [2], [3→4] → 2, 4 (d4) coins", mustScore(t, s, "reroll a c", 6, 4))
	_, err := run(s, "5", "d4 gems").Play("reroll a")
	require.ErrorIs(t, err, errDiffers)
}

func TestAChangedLineShowsWhereItLeavesACounter(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hp := 30", "2x @hp -= d1", "@hp -= 10")
	for _, c := range [][3]string{
		{"amend bonus: 2", "hp 20 → 17", "hp 17 → 14"},
		{"reroll a", "hp 20 → 17", "hp 17 → 14"},
		{"amend bonus: -3", "hp 20 → 20", "hp 20 → 20"},
	} {
		rolls := mustPlay(t, s, c[0])
		assert.Equal(t, c[1], rolls[0].Counter.String(), c[0])
		assert.Equal(t, c[2], rolls[1].Counter.String(), c[0])
		assert.InDelta(t, rolls[1].Counter.Now, *s.History.Balances().Of("hp").Value(), 0, c[0])
	}
}

func TestAnAmendmentSeesTodayAndItsLineDoesNot(t *testing.T) {
	t.Parallel()
	for _, restarts := range []bool{false, true} {
		s := newSession(t, "@n := 10", "@saved = 100", "d1+@n+@saved")
		for _, c := range []struct {
			between, change string
			want            float64
		}{
			{"@n := 20", "amend bonus: @n", 131},
			{"@saved = 200", "amend bonus: @saved", 331},
			{"@n := 30", "amend bonus: @n", 361},
			{"@n := 40", "reroll a", 361},
			{"1000", "amend bonus: @last", 1361},
			{"reset @n", "reroll a", 1361},
		} {
			mustPlay(t, s, c.between)
			if require.NoError(t, s.Commit()); restarts {
				s = nextRun(s)
			}
			assert.InDelta(t, c.want, mustPlay(t, s, c.change)[0].Total, 0, c)
		}
	}
}

// The file has each kind of meaning and of change, and dice with each flag that format 3 added.
func TestEveryReplayOfFormat3GivesTheDiceThatWereStored(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "loot.txt"), []byte("a rope\nd4 coins\n"), 0o600))
	s := sessionOnCopyOf(t, "format-3-replays.db")
	s.Library = libraryOf(t, folder)
	var flags engine.Flags
	for _, entry := range wholeHistory(t, s.History) {
		line, err := s.History.LineOf(entry.ID)
		require.NoError(t, err)
		stored := diceOfLine(line.Rolls)
		if len(stored) == 0 {
			continue
		}
		replay, err := decodeReplay(&line, s.Library, nil)
		require.NoError(t, err)
		played, err := replay.played()
		require.NoError(t, err)
		again := diceOfLine(played.Rolls)
		require.Len(t, again, len(stored), line.Line)
		for i, die := range stored {
			assert.Equal(t, faceOf(die), faceOf(again[i]), line.Line)
			assert.Equal(t, die.Flags, again[i].Flags, line.Line)
			flags |= die.Flags
		}
	}
	assert.Equal(t, engine.Unwritten, flags&engine.Unwritten)
}

// BenchmarkAChainOfRerolls should take as long for each reroll, however many came before.
func BenchmarkAChainOfRerolls(b *testing.B) {
	for _, rerolls := range []int{10, 100} {
		b.Run(fmt.Sprint(rerolls), func(b *testing.B) {
			for b.Loop() {
				s := newSession(b, "999d6")
				for range rerolls {
					mustPlay(b, s, "reroll a")
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*rerolls), "µs/reroll")
		})
	}
}
