package session

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/resolve"
	"dicetui/internal/stats"
)

// lock takes the write lock as another program would, until unlock is called.
func lock(t *testing.T, s *Session) (unlock func()) {
	s.History.StopWaiting()
	db, err := sql.Open("sqlite", s.History.Path())
	require.NoError(t, err)
	db.SetMaxOpenConns(1)
	_, err = db.Exec("BEGIN IMMEDIATE")
	require.NoError(t, err)
	unlock = func() { assert.NoError(t, db.Close()) }
	t.Cleanup(unlock)
	return unlock
}

// listed returns the notation of each entry.
func listed(t *testing.T) func([]history.Entry, error) string {
	return func(entries []history.Entry, err error) string {
		require.NoError(t, err)
		var words []string
		for _, entry := range entries {
			word := entry.Roll.Notation
			for _, next := range entry.Following {
				word += ";" + next.Roll.Notation
			}
			words = append(words, word)
		}
		return strings.Join(words, " ")
	}
}

func TestWhatIsUnsavedIsStoredLater(t *testing.T) {
	t.Parallel()
	s := newSession(t, "1", "2; 3")
	require.NoError(t, s.Commit())
	unlock := lock(t, s)
	mustPlay(t, s, "4; 5")
	mustPlay(t, s, "6")
	require.ErrorIs(t, s.Commit(), history.ErrLocked)
	saved, err := s.Play("@seven = 7")
	require.NoError(t, err)
	require.ErrorContains(t, saved.Unsaved, "@seven lasts only until dicetui ends")
	h, ctx := s.History, t.Context()

	assert.Equal(t, 4, h.Status().Unsaved)
	assert.Equal(t, "2;3 1", listed(t)(h.Older(ctx, history.Page{From: history.Newest, Limit: 9, Folded: true})))
	lines, err := h.Lines()
	require.NoError(t, err)
	assert.Equal(t, []string{"2; 3", "1"}, lines)

	unlock()
	require.NoError(t, h.Retry())
	assert.Zero(t, h.Status())
	other := sessionAt(t, h.Path()).History
	assert.Equal(t, "6 5 4 3 2 1", listed(t)(other.Older(ctx, history.Page{From: history.Newest, Limit: 9})))
	assert.Equal(t, []history.SavedRoll{{Name: "seven", Notation: "7"}}, SavedIn(other).Sorted())
}

func TestClosingNamesWhatIsLost(t *testing.T) {
	t.Parallel()
	s := newSession(t, "1")
	require.NoError(t, s.Commit())
	lock(t, s)
	mustPlay(t, s, "40+2")
	require.ErrorIs(t, s.Commit(), history.ErrLocked)

	var lost *history.LostError
	require.ErrorAs(t, s.History.Close(), &lost)
	assert.Equal(t, []string{"40+2: 40+2 = 42"}, lost.Results)
	assert.ErrorContains(t, lost, "1 result could not be saved: another program keeps the file locked")
}

func TestPlayGoesOnWithADamagedFileAndIsStoredOnceThatIsMovedAside(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "history.db")
	require.NoError(t, os.WriteFile(path, []byte("this was once a database"), 0o600))
	s := sessionAt(t, path)
	mustPlay(t, s, "@one = 1")
	assert.InDelta(t, 1, mustPlay(t, s, "@one")[0].Total, 0)
	require.ErrorContains(t, s.Commit(), "nothing is being saved: the file is damaged")
	assert.Equal(t, 2, s.History.Status().Unsaved)

	require.NoError(t, os.Rename(path, path+".old"))
	require.NoError(t, s.History.Close())
	assert.Len(t, wholeHistory(t, sessionAt(t, path).History), 1)
}

func TestADamagedEntryHidesNoOther(t *testing.T) {
	t.Parallel()
	s := newSession(t, "d6", "d8", "d10")
	require.NoError(t, s.Commit())
	db, err := sql.Open("sqlite", s.History.Path())
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Exec("UPDATE entries SET dice = x'ff', faces = x'ff' WHERE id = 2")
	require.NoError(t, err)

	entries, err := s.History.Older(t.Context(), history.Page{From: history.Newest, Limit: 9})
	require.NoError(t, err)
	require.EqualError(t, entries[1].Damage, "entry 2 is damaged: its dice cannot be read")
	assert.Equal(t, "d6", entries[2].Roll.Notation)
	report, err := stats.Of(t.Context(), s.History, history.Filter{})
	require.NoError(t, err)
	assert.EqualValues(t, 1, report.Damaged)
	assert.Len(t, report.Dice, 2)
}

func TestTheLastTotalOutlivesTheRun(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	_, found := s.LastTotal()
	assert.False(t, found)
	mustPlay(t, s, "1; 5/2")
	s.Spin()
	require.NoError(t, s.Commit())
	total, found := sessionAt(t, s.History.Path()).LastTotal()
	assert.True(t, found)
	assert.InDelta(t, 2.5, total, 0)
}

func TestOpeningALineStopsAfterTheDiceThatCanBeShown(t *testing.T) {
	t.Parallel()
	s := newSession(t, "250x d6; 2x 999d6", "20x 999d6")
	require.NoError(t, s.Commit())
	lines, err := s.History.Older(t.Context(), history.Page{From: history.Newest, Limit: 2, Folded: true})
	require.NoError(t, err)

	rolls, complete, err := s.History.OpenLine(t.Context(), lines[1])
	require.NoError(t, err)
	assert.True(t, complete)
	require.Len(t, rolls, 252)
	assert.Equal(t, 999, rolls[251].Working.DiceCount())

	rolls, complete, err = s.History.OpenLine(t.Context(), lines[0])
	require.NoError(t, err)
	assert.False(t, complete)
	assert.Len(t, rolls, 11)
}

func TestASearchMatchesWhatWasTypedAndWhatIsShown(t *testing.T) {
	t.Parallel()
	s := newSession(t, `@axe = d20 {1-9: miss, 10-19: hit, 20: critical hit} # Ada`, "@fire = 2d6")
	s.Dice = &engine.Given{Faces: []float64{1, 12, 20, 3, 4, 1}}
	mustPlay(t, s, "3x @axe; @fire; d20+19 vs 15")
	require.NoError(t, s.Commit())
	for search, want := range map[string][]float64{
		"critical hit": {20}, "HIT critical": {20}, "hit": {20, 12}, "ada miss": {1}, "axe": {20, 12, 1},
		"nat 20": {20}, "natural 1": {20, 1}, "nat1 success": {20}, "nat": {20, 20, 1}, "nat 12": {12},
		"2d6": {7}, "7": {7}, "10-19": nil, "critical miss": nil, "pass": {20}, "ass": nil, "ura": nil,
	} {
		filter := history.Filter{Search: search}
		entries, err := s.History.Older(t.Context(), history.Page{Filter: filter, From: history.Newest, Limit: 9, Folded: true})
		require.NoError(t, err)
		var totals []float64
		for _, entry := range entries {
			totals = append(totals, entry.Roll.Total)
		}
		assert.Equal(t, want, totals, search)
		report, err := stats.Of(t.Context(), s.History, filter)
		require.NoError(t, err)
		assert.EqualValues(t, len(want), report.Rolls, search)
	}
}

func TestANameWarnsIfASavedRollMayHaveBeenMeant(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	library := resolve.Definitions{}
	require.NoError(t, library.Define("@coin = d2"))
	s.Library = library
	assert.Empty(t, mustPlay(t, s, "@coin")[0].Warnings)
	require.NoError(t, os.WriteFile(s.History.Path(), []byte("this was once a database"), 0o600))
	warnings := mustPlay(t, s, "@coin+1")[0].Warnings
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "@coin is the library's, because the saved rolls cannot be read: the file is damaged")
	assert.Contains(t, warnings[0], "history.db aside with any history.db-wal and history.db-shm")
}

// BenchmarkRollingWithADamagedFile should take as long for each line, however many there are.
func BenchmarkRollingWithADamagedFile(b *testing.B) {
	s := newSession(b)
	require.NoError(b, os.WriteFile(s.History.Path(), []byte("this was once a database"), 0o600))
	for b.Loop() {
		mustPlay(b, s, "999x d20")
		require.ErrorContains(b, s.Commit(), "damaged")
	}
}
