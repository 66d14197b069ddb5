package session

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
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
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/stats"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// savedLines lists the saved rolls, and then the counters and decks.
func savedLines(s *Session) string {
	var lines []string
	for _, roll := range SavedIn(s.History).Sorted() {
		lines = append(lines, roll.Line())
	}
	for _, balance := range s.History.Balances().All() {
		if balance.Counter != nil {
			lines = append(lines, "@"+balance.Name+" := "+balance.Counter.String())
		} else {
			lines = append(lines, fmt.Sprint("@", balance.Name, " lacks ", balance.Deck.Out))
		}
	}
	return strings.Join(lines, "; ")
}

// withFiles gives a session a library of files, as pairs of a name and its text.
func withFiles(t *testing.T, s *Session, files ...string) *Session {
	folder := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, file[0]), []byte(file[1]), 0o600))
	}
	var err error
	s.Library, err = library.Open(library.Options{Paths: []string{folder}, Saved: SavedLookup(s.History)})
	require.NoError(t, err)
	return s
}

func TestCountersWithinALineAndAfterIt(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	for _, c := range []struct {
		lines  string // with | between them
		faces  []float64
		totals []float64 // of the last
		saved  string
	}{
		{"@dmg := 2d6; 2x @dmg+@dmg", []float64{3, 4}, []float64{7, 14, 14}, "@dmg := 7"},
		{"@HP = 30|@hp -= d8+2; @hp", []float64{5}, []float64{7, 23}, "@HP = 30; @HP := 23"},
		{"@n := 1|3x @n += @n", nil, []float64{1, 2, 4}, "@n := 8"},
		{"@n := 1; @n += 1; 3d6kh(@n)", []float64{1, 2, 3}, []float64{1, 1, 5}, "@n := 2"},
		{"@n := d4-4; 1-@n; @n -= 0.1; @n -= 0.2", []float64{1}, []float64{-3, 4, 0.1, 0.2}, "@n := -3.3"},
		{"@n := 1|@twice = 2*@n|@twice; @n := d6; @twice", []float64{5}, []float64{2, 5, 10}, "@twice = 2*@n; @n := 5"},
		{"d6; @n := @last; @n", []float64{4}, []float64{4, 4, 4}, "@n := 4"},
		{"@o.a := 1|@o.b = 2|@o.c = d6|@ogre := 3|reset @O; 1", nil, []float64{1}, "@o.b = 2; @o.c = d6; @ogre := 3"},
		{"@n := 1|reset @n; @n := 2", nil, []float64{2}, "@n := 2"},
		{"@hp := 30|@hp -= 2d6|@hp -= 5|reroll a", []float64{1, 2, 6}, []float64{8}, "@hp := 17"},
		{"@dmg := 2d6; @dmg*2|reroll a|reroll b", []float64{1, 2, 6, 5}, []float64{11, 22}, "@dmg := 11"},
		{"@dmg := 2d6|@dmg += 1|reroll a", []float64{1, 2, 6}, []float64{8}, "@dmg := 9"},
		{"@hp := 9|@hp -= d6|reset @hp|reroll a", []float64{1, 2}, []float64{2}, ""},
		{"@hp = 9|@hp -= 1; reset @hp; @hp -= 2; @hp", nil, []float64{1, 2, 7}, "@hp = 9; @hp := 7"},
		{"@hp = 9|@hp -= d6|@hp = 20|reroll a|@hp", []float64{1, 2}, []float64{20}, "@hp = 20"},
		{"@hp := 1|reset @hp|@hp = 20|undo|@hp", nil, []float64{20}, "@hp = 20"},
		{"@con = 2|@ac = 10+@con|@ac += 5|@con = 9|@ac", nil, []float64{17}, "@ac = 10+@con; @con = 9; @ac := 17"},
		{"@most = 5|@n = 1 of -@most..(@most*2)|@n += 20|@most = 1|@n -= 20; @n", nil, []float64{20, -5}, "@most = 1; @n = 1 of -@most..(@most*2); @n := -5 of -5..10"},
		{"@n := 3 of 4|@n += d6 of 6|@n += 1 of 9|reroll a", []float64{1, 6}, []float64{6}, "@n := 7 of 9"},
		{"@n := 3 of 4; 2x @n += d4; @n", []float64{1, 4}, []float64{3, 1, 4, 4}, "@n := 4 of 4"},
		{"@n := 9 hit points of 9 # of 3", nil, []float64{9}, "@n := 9 of 9"},
		{"@n := 0; @hp := 9; d20; @hp -= (@n)d6; @last", []float64{4}, []float64{0, 9, 4, 0, 4}, "@hp := 9; @n := 0"},
		{"@half = 1/2|@half", nil, []float64{0.5}, "@half = 1/2"},
		{"@n := d6 of fire", []float64{2}, []float64{2}, "@n := 2"},
		{`d6; @n := 1; "Camp."; 2x @n += @last; @n`, []float64{4}, []float64{4, 1, 0, 4, 4, 9}, "@n := 9"},
		{`d6|@n := 1|"Found {d4}."|@last`, []float64{5, 2}, []float64{5}, "@n := 1"},
		{"@two = @last+1; 2x @last*2|d6; 2x @two|reroll a", []float64{1, 3}, []float64{3, 4, 8, 8, 4, 8, 8}, "@two = @last+1; 2x @last*2"},
		{"@bag = d{1, 1, 2}|deal @bag; deal @bag; shuffle @bag; 2x deal @bag", []float64{1, 1, 2, 1}, []float64{1, 1, 2, 1}, "@bag = d{1, 1, 2}; @bag lacks [0 2]"},
		{"@bag = d4|deal 3 @bag|@bag = d4|deal @bag", []float64{1, 2, 4, 3}, []float64{3}, "@bag = d4; @bag lacks [0 1 2 3]"},
		{"@bag = d4|deal 3 @bag|@bag = d5|deal @bag", []float64{1, 2, 4, 1}, []float64{1}, "@bag = d5; @bag lacks [0]"},
		{"@bag = d4|deal @bag|reset all|undo", []float64{2}, nil, "@bag = d4; @bag lacks [1]"},
	} {
		for _, mode := range []string{"one run", "held", "a run for each line"} {
			s, dice := newSession(t), &engine.Given{Faces: c.faces}
			var totals []float64
			for line := range strings.SplitSeq(c.lines, "|") {
				if mode == "a run for each line" {
					require.NoError(t, s.Commit())
					s = sessionAt(t, s.History.Path())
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
	s := newSession(t, "@hp := 9", "@sword = d8+3", "@ac = 10+@hp", "@both = d20; d8", "@bag = d4", "@huge = d10001", "@rolled = d(d4)")
	before := savedLines(s)
	for line, want := range map[string]string{
		"@hp -= 1; 1/0":            "division by zero",
		"reset @hp; 1/0":           "division by zero",
		"reset @hp; reset @hp":     "@hp has no counter",
		"reset @hp; reset all":     "no counter or dealt deck to reset",
		"@hp := 0/6":               "write @hp := 0 of 6 for a maximum, or @hp := (0/6) to divide",
		"@hp := 1 of 5..1":         "the lower bound comes first",
		"@hp := 1 of d6":           "a bound cannot depend on a die",
		"@n := d4; @hp := 1 of @n": "a bound cannot depend on a die",
		"@hp := 1 of 6+1":          "a bound is a number, a name or a formula in parentheses",
		"deal @bag(2)":             "a deck takes no arguments",
		"@hp = 7 of 6":             "7 is not within 0 to 6",
		"@hp = d6 of 6":            `a number with bounds, as "of" gives it, cannot depend on a die`,
		"@f(@x) = 1 of @x":         "only one number can have bounds",
		"@hp = @hp+1":              "cannot use itself",
		strings.Repeat("999x @hp += 1; ", 11) + "1": "limited to 10,000 changes",
		"deal @bag; 1/0":                 "division by zero",
		"deal 5 @bag":                    "this takes 5 cards, and @bag has 4",
		"deal 3 @bag; deal @bag to a, b": "put shuffle @bag before it (this takes 2 cards, and @bag has 1 left)",
		"deal @hp":                       "@hp is not a deck",
		"shuffle @sword":                 "@sword is not a deck",
		"deal @huge":                     "limited to 10,000 faces",
		"deal @rolled":                   "the size of a deck cannot depend on a die",
		"deal 0 @bag":                    "a hand has 1 to 999 cards",
		"deal bag":                       "write deal @bag",
		"deal @bag Ana":                  "write deal @bag to Ana",
		"deal @bag to Ana,":              "expected who gets a hand",
		"deal @bag + 1":                  "a deal cannot stand in a formula",
		"@hp -= deal @bag":               "a deal cannot stand in a formula",
		"@hand = deal @bag":              "a definition cannot change a counter or a deck",
		"@hp = 44/44":                    "write @hp = 44 of 44 for a maximum, or @hp = (44/44) to divide",
		"@alarm = 0/6":                   "write @alarm = 0 of 6",
		"@hp =- 5":                       "write @hp -= 5 to change a counter, or @hp = - 5 to define it",
		"@hp -= 1; reroll a":             "nothing before the reroll has dice",
		"deal to Ana":                    "expected a name such as @roll",
		"deal @bag to Ana, 4x orc":       "this takes 5 cards",
		"undo 2":                         "undo stands alone",
		"@hp += 10^20":                   "a counter is limited to 15 digits",
		"@hp -= @both":                   "this makes several rolls",
		"@hp := d4; 4d6kh(@hp)":          "cannot depend on a die",
		"@sword := 5":                    "@sword is a roll",
		"reset @sword":                   "reset never removes a definition",
		"reset @hq":                      "@hq has no counter",
		"@nothing += 1":                  "write @nothing := 0",
		"@last := 1":                     "cannot be a counter",
		"@rest = @hp += 1":               "a definition cannot change a counter",
		"@rest = reset @hp":              "a definition cannot change a counter",
	} {
		_, err := s.Play(line)
		require.ErrorContains(t, err, want, line)
		require.NoError(t, s.Commit())
		assert.Equal(t, before, savedLines(s), line)
	}
}

func TestARerollUnderALaterSetSaysThatItChangesNothing(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@dmg := d6+d1", "@dmg := 50")
	roll := mustPlay(t, s, "reroll a=6")[0]
	assert.Equal(t, []string{"@dmg has been set, reset or defined since, so this leaves it as it is"}, roll.Warnings)
	assert.Equal(t, "dmg 50 → 50", roll.Counter.String())
	mustPlay(t, s, "undo")
	mustPlay(t, s, "undo")
	assert.Equal(t, "dmg 7", "dmg "+text.Number(mustPlay(t, s, "reroll a=6")[0].Counter.Now))
}

func TestARerollShowsNoValueThatABoundRuledOut(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hp := 5 of 30")
	mustScore(t, s, "@hp -= d8", 8)
	mustScore(t, s, "@hp += 3")
	assert.Equal(t, "@hp -= d8 (reroll a): [8→7] = 7, hp 3 → 3", mustScore(t, s, "reroll a", 7))
	assert.Equal(t, "@hp -= d8 (reroll a; reroll a): [7→1] = 1, hp 8 → 7", mustScore(t, s, "reroll a", 1))
}

func TestACounterTakesTheBoundsThatItsFileGains(t *testing.T) {
	t.Parallel()
	s := withFiles(t, newSession(t), "kira.dice", "@hp = 44\n")
	mustPlay(t, s, "@kira.hp -= 5")
	mustPlay(t, withFiles(t, s, "kira.dice", "@hp = 44 of 44\n"), "@kira.hp += 70")
	assert.Equal(t, "@kira.hp := 44 of 44", savedLines(s))
}

func TestATotalHasNoDiceToLookAt(t *testing.T) {
	t.Parallel()
	s := withFiles(t, newSession(t, "@depth := 1"))
	for line, want := range map[string]string{
		"@n := 4d6; highest(@n)":           "bind it with let, .*@n is only a number, so highest sees no dice",
		"keep(@depth >= 1)":                "@depth is only a number, so keep sees",
		"highest(@depth+1)":                "@depth is only a number",
		"4d6; matched(@last)":              "@last is only a number, so matched sees",
		"@m := 4d6; sum(for @v in @m: @v)": "@m is only a number, so for sees",
		"let @p = @depth in count(@p > 0)": "@depth is only a number",
		"d4; @pf2(d20+@last, 15)":          "^$",
		"@depth -= d20 vs 25":              "changes by the total, even on a failure",
		"highest(2d6+@depth)":              "^$",
	} {
		assert.Regexp(t, want, messages(s.Play(line)), line)
	}
}

func TestTheRowsOfATableSeeTheirLine(t *testing.T) {
	t.Parallel()
	s := withFiles(t, newSession(t), "room.txt", "@depth rats\n@inner\n", "inner.txt", "@depth bats\n@depth cats\n")
	verdicts := func(line string, faces ...float64) (all []string) {
		s.Dice = &engine.Given{Faces: faces}
		for _, roll := range mustPlay(t, s, line) {
			all = append(all, roll.Verdict)
		}
		require.NoError(t, s.Commit())
		return all
	}
	assert.Equal(t, []string{"", "1 rats", "", "4 rats", "4 bats"}, verdicts("@depth := 1; @room; @depth += d4; 2x @room", 1, 3, 1, 2, 1))
	assert.Equal(t, []string{"4 rats"}, verdicts("@room", 1))
	verdicts("@depth := 9")
	s = withFiles(t, nextRun(s), "room.txt", "@depth rats\n@inner\n", "inner.txt", "@depth bats\n@depth cats\n")
	assert.Equal(t, []string{"4 cats"}, verdicts("reroll a", 2, 2), "a counter keeps the value that the line saw")

	plan, err := s.Read("@depth := d2; count(2d{@room} = rats)")
	require.NoError(t, err)
	plan, err = plan.ForOdds()
	require.NoError(t, err)
	found, err := odds.Of(t.Context(), plan.Steps[1].Expr)
	require.NoError(t, err)
	assert.Zero(t, found.Failure)
	assert.InDelta(t, 1, found.Mean, 1e-9)
}

func TestACounterLiesOnlyOverANumber(t *testing.T) {
	t.Parallel()
	s := withFiles(t, newSession(t), "ogre.dice", "@hp = 7d1\n@ac = 11 of 20\n@ac := 12 of 20\n")
	for _, line := range []string{"@ogre.hp := 5", "@ogre.hp -= 5", "@fate := 3"} {
		_, err := s.Play(line)
		require.ErrorIs(t, err, resolve.ErrHasDice, line)
	}
	for _, line := range []string{"@ogre.hp := @ogre.hp", "@ogre.hp -= 2", "@ogre.ac += 50"} {
		mustPlay(t, s, line)
	}
	s.Importing = true
	mustPlay(t, s, "@fate := 3")
	mustPlay(t, s, "@deck := 40")
	assert.Equal(t, "@deck := 40; @fate := 3; @ogre.ac := 20 of 20; @ogre.hp := 5", savedLines(s))
	mustPlay(t, s, "deal @deck.jokers")
	_, err := s.Play("deal @deck")
	require.ErrorContains(t, err, "reset @deck removes that")
}

func TestACounterHoldsTheTotalOfAnyRoll(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		sum := dicetest.Sums(2).Draw(t, "sum")
		roll := func(line string) ([]history.Roll, error) {
			plan, err := Read(line, resolve.World{})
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
func TestTheChangesOfFormat3AreTooOld(t *testing.T) {
	t.Parallel()
	s := sessionOnCopyOf(t, "format-3.db")
	entries := wholeHistory(t, s.History)
	require.Len(t, entries, 4)
	assert.Equal(t, "We enter the crypt.", entries[3].Note)
	assert.Equal(t, history.Replaced, entries[1].Standing)
	assert.Equal(t, "hp 30 → 22", entries[0].Roll.Counter.String())
	assert.Equal(t, "@hp := 22", savedLines(s), "before it is migrated")
	file, err := os.ReadFile(s.History.Path())
	require.NoError(t, err)
	for _, line := range []string{"reroll a", "undo"} {
		_, err := s.Play(line)
		require.ErrorIs(t, err, errTooOld, line)
	}
	after, err := os.ReadFile(s.History.Path())
	require.NoError(t, err)
	assert.True(t, bytes.Equal(file, after), "a line that is refused migrates nothing")
	removal, err := s.Removal(entries[0])
	require.NoError(t, err)
	assert.True(t, removal.IsTooOld)
	require.NoError(t, s.Remove(entries[0]))
	assert.Equal(t, "@hp := 22", savedLines(s))
	mustPlay(t, s, "reset @hp")
	assert.Empty(t, savedLines(s), "no definition is under it")
}

// The last line of the file read a counter, and was rerolled.
func TestOtherLinesOfOldFormatsCanBeTakenBack(t *testing.T) {
	t.Parallel()
	s := sessionOnCopyOf(t, "format-3-replays.db")
	was := wholeHistory(t, s.History)[0].Roll.Total
	mustPlay(t, s, "@kira.str += 10")
	assert.InDelta(t, was, mustPlay(t, s, "reroll a")[1].Total, 0)
	for _, name := range []string{"format-1.db", "format-2.db", "format-3-replays.db"} {
		s := sessionOnCopyOf(t, name)
		mustPlay(t, s, "undo")
		latest := slices.IndexFunc(wholeHistory(t, s.History), func(entry history.Entry) bool { return entry.Spin == nil })
		assert.Equal(t, history.Undone, wholeHistory(t, s.History)[latest].Standing, name)
	}
}

// inParallel plays a line so many times in each of several programs, half of them as --faces does.
func inParallel(t *testing.T, first *Session, line string, times int) (rolls []history.Roll) {
	var group sync.WaitGroup
	var mutex sync.Mutex
	var failure error
	for program := range 4 {
		group.Go(func() {
			for turn := range times {
				s := New(history.New(first.History.Path()), random.Seed(program*times+turn))
				s.History.Store().SetPatience(1 << 40)
				s.Holding = program%2 == 0
				result, err := s.Play(line)
				err = cmp.Or(err, s.Commit())
				mutex.Lock()
				rolls, failure = append(rolls, result.Rolls...), cmp.Or(failure, err)
				mutex.Unlock()
			}
		})
	}
	group.Wait()
	require.NoError(t, failure)
	return rolls
}

func TestParallelProgramsLoseNoChangeAndDealNoCardTwice(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@n := 0", "@bag = d40")
	inParallel(t, s, "@n := @n + d1", 10)
	assert.Equal(t, "@bag = d40; @n := 40", savedLines(s))

	cards := map[float64]bool{}
	for _, hand := range inParallel(t, s, "deal @bag", 10) {
		cards[hand.Total] = true
	}
	assert.Len(t, cards, 40)

	require.NoError(t, s.History.Store().Clear())
	mustPlay(t, s, "@n -= d20")
	inParallel(t, s, "reroll a", 8)
	standing := slices.DeleteFunc(wholeHistory(t, s.History), func(entry history.Entry) bool { return entry.Standing != history.Stands })
	require.Len(t, standing, 1)
	assert.Len(t, standing[0].Roll.Changes, 32)
	assert.InDelta(t, 40-standing[0].Roll.Total, *s.History.Balances().Of("n").Value(), 0)
}

func TestAChangeThatCannotBeStoredIsRefused(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hp := 30", "@bag = d4", "@hp -= d1")
	unlock := lock(t, s)
	for _, line := range []string{"@hp -= 5", "reset @hp", "deal @bag", "undo", "reroll a"} {
		_, err := s.Play(line)
		require.ErrorIs(t, err, ErrNotStored, line)
		require.ErrorIs(t, err, history.ErrLocked, line)
	}
	mustPlay(t, s, "d1+5")
	mustPlay(t, s, "reroll a")
	require.ErrorIs(t, s.Commit(), history.ErrLocked)
	unlock()
	result, err := s.Play("undo")
	require.NoError(t, err)
	assert.Equal(t, "reroll a of d1+5", result.Undone.String(), "what was waiting is stored first")
	assert.Equal(t, "@bag = d4; @hp := 29", savedLines(s))
}

func TestWhatIsHeldCanBeAbandoned(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@hp := 30")
	s.Holding = true
	for _, line := range []string{"@hp -= d6", "@hp = 1", "d6", "undo"} {
		mustPlay(t, s, line)
	}
	s.Abandon()
	assert.Equal(t, "@hp := 30", savedLines(sessionAt(t, s.History.Path())))
	assert.Len(t, wholeHistory(t, s.History), 1)
}

func TestTheOddsFollowCounters(t *testing.T) {
	t.Parallel()
	s := withFiles(t, newSession(t, "@hp := 10", "@bag = d{1, 2, 2, 7}", "@two = @last+1; @last*2"), "loot.txt", "2d2 Loot\n2 a\n3 b\n4 c\n")
	mustScore(t, s, "deal @bag; deal @loot", 2, 1, 1)
	before := savedLines(s)
	for line, want := range map[string][2]float64{ // the mean and the greatest of its last roll
		"@dmg := 8d6; @dmg":                    {28, 48},
		"@a := d6; @b := @a; @a-@b":            {0, 0},
		"3x @hp -= d4; @hp":                    {2.5, 7},
		"@hp += d2; d6; @hp+@last":             {15, 18},
		"@n := d2; 2x @n += @n; (@n)d1":        {6, 8},
		"@hp += d4 of 12; @hp":                 {11.75, 12},
		"@hp -= d4; reset @hp; @hp := d2; @hp": {1.5, 2},
		"d6; @hp -= 1; 3x @last":               {3.5, 6},
		"d2; 2x @two":                          {5, 6},
		"deal 2 @bag":                          {20.0 / 3, 9},
		"deal @bag to a, b; @last*3":           {10, 21},
		"shuffle @bag; deal @bag":              {3, 7},
		"deal @loot":                           {10.0 / 3, 4},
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
	assert.Equal(t, before, savedLines(s))

	plan, err := s.Read("@hp := d1; deal @bag; @hp := d1*@last; deal @bag; @hp-@last")
	require.NoError(t, err)
	_, err = plan.ForOdds()
	require.ErrorContains(t, err, "cannot follow two hands of one deck")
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

	s = sessionAt(t, s.History.Path())
	assert.Equal(t, "We enter; {d6} @x", wholeHistory(t, s.History)[0].Note)
	assert.InDelta(t, 5, mustPlay(t, s, "@last")[0].Total, 0)
	assert.InDelta(t, 5, mustPlay(t, s, "reroll a")[0].Total, 0)
}

func TestStatsCountARerolledDieOnceAndATurnedOneNever(t *testing.T) {
	t.Parallel()
	s := newSession(t, "3d6", "reroll a", "reroll b=6")
	require.NoError(t, s.Commit())
	report, err := stats.Of(t.Context(), s.History, history.Filter{})
	require.NoError(t, err)
	assert.EqualValues(t, 1, report.Rolls)
	assert.EqualValues(t, 4, report.Dice[0].Count)
}

// The engine deals from what is left, and the odds are of a smaller deck.
func TestTheOddsOfAHandAreThoseOfDealingIt(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	s := newSession(t)
	rapid.Check(t, func(t *rapid.T) {
		faces := rapid.SliceOfN(rapid.SampledFrom([]string{"1", "1", "2", "7", "-3", "ace", "4 king", "d2"}), 5, 6).Draw(t, "faces")
		deck := rapid.SampledFrom([]string{"d6", "dF.1", "d{" + strings.Join(faces, ", ") + "}"}).Draw(t, "deck")
		for _, line := range []string{"@bag = " + deck, fmt.Sprintf("shuffle @bag; deal %d @bag", rapid.IntRange(1, 3).Draw(t, "out"))} {
			_, err := s.Play(line)
			require.NoError(t, err)
		}
		plan, err := s.Read(fmt.Sprintf("deal %d @bag", rapid.IntRange(1, 2).Draw(t, "cards")))
		require.NoError(t, err)
		dealt, err := odds.Of(t.Context(), plan.Steps[0].From(s.History.Balances().Of("bag")))
		require.NoError(t, err)
		found := oddsOf(t, plan)
		require.True(t, found.Exact() && dealt.Exact())
		for _, total := range slices.Concat(found.Totals, dealt.Totals) {
			point := syntax.Compare{Comparison: syntax.Equal, Value: total.Value}
			require.InDelta(t, dealt.Chance(point), found.Chance(point), 1e-12)
		}
	})
}

// FuzzChanges holds that any line is refused at a place in it, or can be rolled and made ready for the odds.
func FuzzChanges(f *testing.F) {
	for _, line := range []string{
		"@hp -= d8 of -1..(@hp*2); 2x @last; reset all; @hp", `deal 2 @bag to a, 2x b and "c" # x; shuffle @bag; @last`,
		"@n = 3 of @hp", "undo", "2x deal @loot; @n := @last; @loot; reset @n", "@a := 0/6", "@a =- 5",
		`3d6 {9-: miss, else: hit}; reroll best (@hp) of <3, d6 for not "miss" or hit, 2 times`, "2d6; may reroll 1 for high if @hp = 3 else > 7; keep 6",
	} {
		f.Add(line)
	}
	example := dicetest.Example{Saved: []string{"@bag = d{1..9}", "@hp = 9 of 9"}, Tables: map[string][]string{"loot": {"@hp coins", "", "gem"}}}
	names, err := example.Names()
	require.NoError(f, err)
	world := resolve.World{Definitions: names, Balances: ledger.Balances{"hp": {Name: "hp", Counter: &ledger.Counter{Value: 3}}}}
	f.Fuzz(func(t *testing.T, line string) {
		plan, err := Read(line, world)
		if err == nil && len(line) < 100 && plan.HasEffects() {
			_, _ = plan.ForOdds() // which may refuse, but not panic
			_, err = plan.Roll(&engine.Roller{Source: engine.Random{Rand: random.Seed(1).Dice()}, Frugal: true})
		}
		if err == nil && len(line) < 100 && plan.Asks() {
			_, err = plan.Advise(t.Context())
		}
		if err != nil {
			var fault *parser.Error
			require.ErrorAs(t, err, &fault)
			require.True(t, 0 <= fault.Start && fault.Start <= fault.End && fault.End <= len(fault.Line), "the place is in the line")
		}
	})
}
