package session

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/history"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/slots/gamefile"
)

func sessionAt(t testing.TB, path string) *Session {
	h := history.New(path)
	t.Cleanup(func() { h.Close() })
	s := New(h, 1)
	s.Game = gamefile.BuiltIn()
	return s
}

func newSession(t testing.TB, lines ...string) *Session {
	s := sessionAt(t, filepath.Join(t.TempDir(), "history.db"))
	for _, line := range lines {
		mustPlay(t, s, line)
	}
	return s
}

func mustPlay(t testing.TB, s *Session, line string) []history.Roll {
	result, err := s.Play(line)
	require.NoError(t, err, line)
	return result.Rolls
}

func outputs(rolls []history.Roll) (lines []string) {
	for _, roll := range rolls {
		lines = append(lines, roll.Output())
	}
	return lines
}

func wholeHistory(t *testing.T, h *history.History) []history.Entry {
	entries, err := h.Older(t.Context(), history.Page{From: history.Newest, Limit: 100})
	require.NoError(t, err)
	for i := range entries {
		entries[i], err = h.Whole(entries[i])
		require.NoError(t, err)
	}
	return entries
}

// TestWhatASeedGives holds a promise to users: these may never change.
func TestWhatASeedGives(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	spin := s.Spin()
	assert.Equal(t, []int{28, 16, 18, 8, 17}, spin.Paid.Stops)
	assert.Equal(t, [][]string{{"fish", "Q", "bell", "K", "J"}, {"fish", "Q", "fish", "gem", "J"}, {"J", "K", "Q", "gem", "crown"}}, spin.Paid.First().Names())
	assert.Equal(t, []string{
		"4d6dl1: [1d, 2, 2, 6] = 10",
		"d20: [16] = 16",
		"d%: [72] = 72",
		"4dF: [-1, -1, 1, 1] = 0",
		"4dF.1: [1, 0, -1, -1] = -1",
		"5d4!ro: [2ro, 4!, 1ro, 4ro, 4!, 3, 1ro] = 19",
		"3d4u: [1, 4, 3u] = 8",
		"(d4)d8: ([3])d8[1, 8, 7] = 16",
		"d9007199254740991: [7114662597674255] = 7114662597674255",
	}, outputs(mustPlay(t, s, "4d6dl1; d20; d%; 4dF; 4dF.1; 5d4!ro; 3d4u; (d4)d8; d9007199254740991")))
	assert.Equal(t, 14415*slots.Coin, analysis.Simulate(t.Context(), s.Game, 1, 300_000, func(int64) {}).MaxWin)
}

func TestWhatASeedGivesWithHeightsAndCascades(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"windfall": "2,000 spins + 212 free · bet 120,000 · won 101,356",
		"skyline":  "2,000 spins · bet 120,000 · won 112,323",
	} {
		s := newSession(t)
		s.Game, s.NoHistory = gamefile.BuiltInNamed(name), true
		var tally Tally
		for range 2000 {
			tally.AddRound(s.Spin().Round)
		}
		assert.Equal(t, want, tally.String(), name)
	}
}

func TestAFileOfSavedRollsArrivesWhole(t *testing.T) {
	t.Parallel()
	from := newSession(t, "@gone = 1", "@zeal = d4", "@dmg = d8", "@axe(@ac = 15) = d20+@zeal vs @ac # chop", "@bolt = @gone+1", "@crit = @dmg*2", "@dmg = d8; d6")
	require.NoError(t, from.History.Store().Remove("gone"))
	var lines []string
	for _, roll := range SavedIn(from.History).InOrderOfUse() {
		lines = append(lines, roll.Line())
	}
	require.Equal(t, []string{"@zeal = d4", "@axe(@ac = 15) = d20+@zeal vs @ac # chop", "@bolt = @gone+1", "@dmg = d8; d6", "@crit = @dmg*2"}, lines)

	for range 2 { // and then backwards
		to := newSession(t)
		to.Importing = true
		for _, line := range lines {
			mustPlay(t, to, line)
		}
		assert.Equal(t, SavedIn(from.History), SavedIn(to.History))
		faults := to.ImportFaults()
		require.Len(t, faults, 2)
		require.ErrorContains(t, errors.Join(faults...), "@bolt is saved, but cannot be rolled yet: nothing is called @gone")
		require.ErrorContains(t, errors.Join(faults...), "@crit is saved, but cannot be rolled yet: roll @dmg on its own (@dmg has a repeat")
		slices.Reverse(lines)
	}
}

func TestAFileCannotSaveACycle(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.Importing = true
	mustPlay(t, s, "@a = @b+1")
	_, err := s.Play("@b = @a+1")
	require.ErrorContains(t, err, "column 6: a saved roll cannot use itself: @b → @a → @b")
}

// BenchmarkSaving should take as long for each roll, however many there are.
func BenchmarkSaving(b *testing.B) {
	for _, rolls := range []int{300, 3000} {
		b.Run(fmt.Sprint(rolls), func(b *testing.B) {
			for b.Loop() {
				s := newSession(b, "@base = d6")
				release := s.History.Store().Hold() // as a command does
				for i := range rolls {
					mustPlay(b, s, fmt.Sprintf("@r%d = @base+%[1]d", i))
				}
				release()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*rolls), "µs/roll")
		})
	}
}

func TestAFileSeesSavedRollsChange(t *testing.T) {
	t.Parallel()
	s := newSession(t, "@n = 1")
	s.Importing = true
	assert.InDelta(t, 1, mustPlay(t, s, "@n")[0].Total, 0)
	mustPlay(t, s, "@N = 2")
	assert.InDelta(t, 2, mustPlay(t, s, "@n")[0].Total, 0)
	mustPlay(t, sessionAt(t, s.History.Path()), "@n = 3")
	require.NoError(t, s.Commit())
	assert.InDelta(t, 3, mustPlay(t, s, "@n")[0].Total, 0)
}
