package session

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/library"
	"dicetui/internal/odds"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
)

func savedLines(s *Session) string {
	var lines []string
	for _, roll := range s.History.Saved().Sorted() {
		lines = append(lines, roll.Line())
	}
	return strings.Join(lines, "; ")
}

func TestCountersWithinALineAndAfterIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		lines  string // with | between them
		faces  []float64
		totals []float64 // of the last
		saved  string
	}{
		{"@dmg := 2d6; 2x @dmg+@dmg", []float64{3, 4}, []float64{7, 14, 14}, "@dmg := 7"},
		{"@HP = 30|@hp -= d8+2; @hp", []float64{5}, []float64{7, 23}, "@HP := 23"},
		{"@n := 1|3x @n += @n", nil, []float64{1, 2, 4}, "@n := 8"},
		{"@n := 1; @n += 1; 3d6kh(@n)", []float64{1, 2, 3}, []float64{1, 1, 5}, "@n := 2"},
		{"@n := d4-4; 1-@n; @n -= 0.1; @n -= 0.2", []float64{1}, []float64{-3, 4, 0.1, 0.2}, "@n := -3.3"},
		{"@n := 1|@twice = 2*@n|@twice; @n := d6; @twice", []float64{5}, []float64{2, 5, 10}, "@n := 5; @twice = 2*@n"},
		{"d6; @n := @last; @n", []float64{4}, []float64{4, 4, 4}, "@n := 4"},
		{"@o.a := 1|@o.b = 2|@o.c = d6|@ogre := 3|reset @O; 1", nil, []float64{1}, "@o.c = d6; @ogre := 3"},
		{"@n := 1|reset @n; @n := 2", nil, []float64{2}, "@n := 2"},
		{"@hp := 30|@hp -= 2d6|@hp -= 5|reroll a", []float64{1, 2, 6}, []float64{8}, "@hp := 17"},
		{"@dmg := 2d6; @dmg*2|reroll a|reroll b", []float64{1, 2, 6, 5}, []float64{11, 22}, "@dmg := 11"},
		{"@dmg := 2d6|@dmg += 1|reroll a", []float64{1, 2, 6}, []float64{8}, "@dmg := 4"},
		{"@hp := 9|@hp -= d6|reset @hp|reroll a", []float64{1, 2}, []float64{2}, ""},
	} {
		for _, mode := range []string{"one run", "held", "a run for each line"} {
			s, dice := newSession(t), &engine.Given{Faces: c.faces}
			var totals []float64
			for line := range strings.SplitSeq(c.lines, "|") {
				if mode == "a run for each line" {
					require.NoError(t, s.Commit())
					s = sessionAt(t, s.History.path)
				}
				s.Dice, s.Holding, totals = dice, mode == "held", nil
				for _, roll := range mustPlay(t, s, line) {
					totals = append(totals, roll.Total)
				}
			}
			require.NoError(t, s.Commit())
			assert.Equal(t, c.totals, totals, "%s, %s", c.lines, mode)
			assert.Equal(t, c.saved, savedLines(s), "%s, %s", c.lines, mode)
		}
	}
}

func TestALineThatFailsChangesNoCounter(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hp := 9", "@sword = d8+3", "@ac = 10+@hp", "@both = d20; d8")
	before := savedLines(s)
	for line, want := range map[string]string{
		"@hp -= 1; 1/0":         "division by zero",
		"reset @hp; 1/0":        "division by zero",
		"@hp -= 1; reset @hp":   "undo the line's own change to @hp",
		"@hp += 10^20":          "a counter is limited to 15 digits",
		"@hp -= @both":          "this makes several rolls",
		"@hp := d4; 4d6kh(@hp)": "cannot depend on a die",
		"@sword := 5":           "@sword is a saved formula",
		"@ac += 1":              "@ac is a saved formula",
		"reset @sword":          "reset removes only numbers",
		"reset @hq":             "no counter is called @hq",
		"@nothing += 1":         "write @nothing := 0",
		"@last := 1":            "cannot be a counter",
		"@rest = @hp += 1":      "a definition cannot change a counter",
		"@rest = reset @hp":     "a definition cannot change a counter",
	} {
		_, err := s.Play(line)
		require.ErrorContains(t, err, want, line)
		require.NoError(t, s.Commit())
		assert.Equal(t, before, savedLines(s), line)
	}
}

func TestACounterThatHasChangedSinceIsLeftWithAWarning(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@dmg := d6+d1", "@dmg := 50")
	assert.Equal(t, []string{"@dmg has changed since, so it stays 50"}, mustPlay(t, s, "reroll a=6")[0].Warnings)
}

func TestLinesThatMisreadACounterAreWarnedOf(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "room.txt"), []byte("{@depth} rats\n{@depth} bats\n"), 0o600))
	s := newSession(t, "@depth := 1", "@torch := 1")
	var err error
	s.Library, err = library.Open(library.Options{Paths: []string{folder}, Saved: SavedLookup(s.History)})
	require.NoError(t, err)
	for line, want := range map[string]string{
		"@n := 4d6; highest(@n)":           "^@n is only a total, so highest sees no dice",
		"keep(@depth >= 1)":                "^@depth is only a total, so keep sees",
		"highest(@depth+1)":                "^@depth is only a total",
		"4d6; matched(@last)":              "^@last is only a total, so matched sees",
		"@m := 4d6; sum(for @v in @m: @v)": "^@m is only a total, so for sees",
		"d4; @pf2(d20+@last, 15)":          "^$",
		"count(@depth >= 1)":               "^@depth is only a total",
		"@depth += 1; @room":               "^the rows of @room see @depth as it was before this line",
		"@torch -= 1; @room":               "^$",
		"highest(2d6+@depth)":              "^$",
	} {
		result, err := s.Play(line)
		require.NoError(t, err)
		assert.Regexp(t, want, strings.Join(result.Warnings(), "; "), line)
	}
}

func TestACounterHoldsTheTotalOfAnyRoll(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		sum := dicetest.Sums(2).Draw(t, "sum")
		roll := func(line string) ([]Roll, error) {
			plan, err := Read(line, nil)
			if err != nil {
				return nil, err
			}
			return plan.Roll(&engine.Roller{Source: engine.Random{Rand: random.Seed(1).Dice()}})
		}
		alone, err := roll(sum)
		if err != nil || math.Abs(alone[0].Total) > 1e12 {
			t.Skip(err)
		}
		rolls, err := roll("@n := " + sum + "; @n; @n -= @n; @n")
		require.NoError(t, err)
		assert.Equal(t, alone[0].Working.String(), rolls[0].Working.String())
		assert.InDelta(t, alone[0].Total, rolls[1].Total, 0)
		assert.Zero(t, rolls[3].Total)
	})
}

// The file has a note, a counter, and an attack that changed it and was rerolled.
func TestFormat3CanBePlayedOn(t *testing.T) {
	t.Parallel()
	s := sessionOnCopyOf(t, "format-3.db")
	entries := wholeHistory(t, s.History)
	require.Len(t, entries, 4)
	assert.Equal(t, "We enter the crypt.", entries[3].Note)
	assert.True(t, entries[1].Replaced)
	assert.Equal(t, "hp 30 → 22", entries[0].Roll.Counter.String())
	assert.Equal(t, "critical hit", mustPlay(t, s, "reroll a=20")[0].Verdict, "it needs no library")
	value, _ := s.History.Saved()["hp"].Number()
	assert.Less(t, value, 22.0)
}

func TestTwoProgramsLoseNoChange(t *testing.T) {
	t.Parallel()
	const programs, changes = 4, 10
	first := newSession(t, "@n := 0")
	var group sync.WaitGroup
	var seen sync.Map
	for program := range programs {
		s := sessionAt(t, first.History.path)
		s.History.Store().SetPatience(1 << 40)
		s.Holding = program == 0
		group.Go(func() {
			for range changes {
				result, err := s.Play("@n += 1")
				if assert.NoError(t, err) && !s.Holding {
					_, twice := seen.LoadOrStore(result.Rolls[0].Counter.Now, true)
					assert.False(t, twice, "each starts from the latest value")
				}
			}
			assert.NoError(t, s.Commit())
		})
	}
	group.Wait()
	assert.Equal(t, "@n := 40", savedLines(first))
}

func TestAChangeUnderALockIsAddedToWhatIsThereLater(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hp := 30", "@gone := 1")
	unlock := lock(t, s)
	mustPlay(t, s, "@hp -= 5; reset @gone")
	require.ErrorIs(t, s.Commit(), history.ErrLocked)
	assert.Equal(t, "@hp := 25", savedLines(s))
	assert.True(t, s.History.Status().Counters)

	s.History.writing.Lock() // so that the other program is first
	unlock()
	other := sessionAt(t, s.History.path)
	mustPlay(t, other, "@hp -= 1")
	s.History.writing.Unlock()
	require.NoError(t, s.History.Retry())
	assert.Equal(t, "@hp := 24", savedLines(other))
}

func TestTheOddsFollowCounters(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hp := 10")
	for line, want := range map[string][2]float64{ // the mean and the greatest of its last roll
		"@dmg := 8d6; @dmg":             {28, 48},
		"@a := d6; @b := @a; @a-@b":     {0, 0},
		"3x @hp -= d4; @hp":             {2.5, 7},
		"@hp += d2; d6; @hp+@last":      {15, 18},
		"@n := d2; 2x @n += @n; (@n)d1": {6, 8},
	} {
		plan, err := s.Read(line)
		require.NoError(t, err)
		plan, err = plan.ForOdds()
		require.NoError(t, err)
		found, err := odds.Of(t.Context(), plan.Steps[len(plan.Steps)-1].Expr)
		require.NoError(t, err)
		assert.True(t, found.Exact(), line)
		assert.InDelta(t, want[0], found.Mean, 1e-9, line)
		assert.InDelta(t, want[1], found.Totals[len(found.Totals)-1].Value, 0, line)
	}
	assert.Equal(t, "@hp := 10", savedLines(s))
}

func TestACounterShowsTheNumberThatItHides(t *testing.T) {
	t.Parallel()
	library := resolve.Definitions{}
	require.NoError(t, library.Define("@ogre.hp = 50+9"))
	library["ogre.hp"].Source = "ogre.dice:1"
	s := newSession(t, "@plain = 1", "@round := 2")
	s.Library = library
	mustPlay(t, s, "@ogre.hp -= 29")
	var shown []string
	for _, counter := range s.History.Saved().Counters(library) {
		shown = append(shown, counter.String())
	}
	assert.Equal(t, []string{"ogre.hp 30/59", "round 2"}, shown)
}

func TestANoteIsKeptAndPassedOver(t *testing.T) {
	t.Parallel()
	s := newSession(t, "d1+4")
	note, err := NoteIn("  # We enter; {d6} @x ")
	require.NoError(t, err)
	s.Note(note)
	require.NoError(t, s.Commit())
	note, err = NoteIn("d6 # fire")
	require.NoError(t, err)
	assert.Empty(t, note)
	_, err = NoteIn("# " + strings.Repeat("é", 10_002))
	require.EqualError(t, err, "column 10003: a note is limited to 10,000 characters, and this has 2 more")

	s = sessionAt(t, s.History.path)
	assert.Equal(t, "We enter; {d6} @x", wholeHistory(t, s.History)[0].Note)
	assert.InDelta(t, 5, mustPlay(t, s, "@last")[0].Total, 0)
	assert.InDelta(t, 5, mustPlay(t, s, "reroll a")[0].Total, 0)
}

func TestStatsCountARerolledDieOnceAndATurnedOneNever(t *testing.T) {
	t.Parallel()
	s := newSession(t, "3d6", "reroll a", "reroll b=6")
	require.NoError(t, s.Commit())
	report, err := s.History.Stats(t.Context(), history.Filter{})
	require.NoError(t, err)
	assert.EqualValues(t, 1, report.Rolls)
	assert.EqualValues(t, 4, report.Dice[0].Count)
}
