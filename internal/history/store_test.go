package history

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func tempPath(t testing.TB) string { return filepath.Join(t.TempDir(), "a #% folder", "history.db") }

// line returns the changes that add a line with a roll for each text.
func line(texts ...string) (changes Changes) {
	for _, text := range texts {
		changes.Entries = append(changes.Entries, Draft{Row: Row{Time: time.UnixMilli(1), Kind: KindRoll, Format: recordFormat, Record: Record{JSON: text}}, Search: text})
	}
	changes.Entries[0].Line = strings.Join(texts, "; ")
	return changes
}

func withLines(t *testing.T, path string, lines ...string) *Store {
	store := NewStore(path)
	for _, typed := range lines {
		require.NoError(t, store.Write(line(strings.Split(typed, "; ")...)))
	}
	return store
}

func briefs(t *testing.T) func([]Row, error) []string {
	return func(entries []Row, err error) (briefs []string) {
		require.NoError(t, err)
		for _, entry := range entries {
			briefs = append(briefs, entry.Record.JSON)
		}
		return briefs
	}
}

func allBriefs(t *testing.T, store *Store) []string {
	return briefs(t)(store.Older(t.Context(), Page{From: Newest, Limit: 99}))
}

// otherProgram runs SQL on a connection of its own, which stays open.
func otherProgram(t testing.TB, path, statement string) *sql.DB {
	db := connect(path, "")
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { db.Close() })
	_, err := db.Exec(statement)
	require.NoError(t, err)
	return db
}

func contents(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func TestEntriesOutliveTheProcess(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	store := NewStore(path)
	spin := Row{ID: 1, Format: 2, Time: time.UnixMilli(1234), Kind: KindSpin, Rules: "rules", Record: Record{JSON: "short"}}
	draft := Draft{Row: spin, Whole: Record{JSON: "long"}}
	require.NoError(t, store.Write(Changes{Entries: []Draft{draft, draft}}))
	require.NoError(t, store.Write(Changes{Entries: []Draft{draft}, Settings: []Setting{{"layout", "dice"}}}))

	store = NewStore(path)
	entries, err := store.Older(t.Context(), Page{From: 1, Limit: 9})
	require.NoError(t, err)
	listed := spin
	listed.Rolls = 1
	assert.Equal(t, []Row{listed}, entries)
	whole, err := store.Whole(1)
	require.NoError(t, err)
	spin.Record = draft.Whole
	assert.Equal(t, spin, whole, "every query fills the same fields")
	layout, err := store.Setting("layout")
	require.NoError(t, err)
	assert.Equal(t, "dice", layout)
}

func TestReadingCreatesNothing(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	assert.Empty(t, allBriefs(t, NewStore(path)))
	assert.NoDirExists(t, filepath.Dir(path))
}

func TestPaging(t *testing.T) {
	t.Parallel()
	store := withLines(t, tempPath(t), "a", "b", "c", "d", "e")
	assert.Equal(t, []string{"e", "d"}, briefs(t)(store.Older(t.Context(), Page{From: Newest, Limit: 2})))
	assert.Equal(t, []string{"c", "b"}, briefs(t)(store.Older(t.Context(), Page{From: 3, Limit: 2})))
	assert.Equal(t, []string{"b", "a"}, briefs(t)(store.Newer(t.Context(), Page{From: Oldest, Limit: 2})))
	lines, err := store.Lines(2)
	require.NoError(t, err)
	assert.Equal(t, []string{"e", "d"}, lines)
}

func TestAFoldedPageHasOneEntryForEachLine(t *testing.T) {
	t.Parallel()
	store := withLines(t, tempPath(t), "a; b; c", "d")
	require.NoError(t, store.Write(Changes{Entries: []Draft{{Row: Row{Kind: KindSpin, Record: Record{JSON: "spin"}}}}}))
	require.NoError(t, store.Write(line("e", "f")))
	entries, err := store.Older(t.Context(), Page{From: Newest, Limit: 9, Folded: true})
	require.Equal(t, []string{"e", "spin", "d", "a"}, briefs(t)(entries, err))
	for i, rolls := range []int{2, 1, 1, 3} {
		assert.Equal(t, rolls, entries[i].Rolls)
	}
}

func TestClearWipesTheTextAndKeepsSavedRolls(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	screen := withLines(t, path, "d20 # poison the duke")
	sword := SavedRoll{Name: "ÉPÉE", Parameters: "(@n)", Notation: "1d8+@n"}
	require.NoError(t, screen.Write(Changes{Saved: []SavedRoll{{Name: "épée", Notation: "6"}, sword}}))
	defer screen.Hold()()
	require.NoError(t, screen.Write(line("d8 # poison again")))
	require.NoError(t, NewStore(path).Clear())

	assert.Empty(t, allBriefs(t, screen))
	saved, err := screen.SavedRolls()
	require.NoError(t, err)
	assert.Equal(t, []SavedRoll{sword}, saved)
	for _, suffix := range []string{"", "-wal"} {
		assert.False(t, bytes.Contains(contents(t, path+suffix), []byte("poison")), suffix)
	}
}

func TestClearSaysWhenItCannotWipe(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	store := withLines(t, path, "a")
	otherProgram(t, path, "BEGIN; SELECT * FROM entries")
	store.SetPatience(0)
	require.ErrorContains(t, store.Clear(), "that is removed, but the text is still on the disk, because another program keeps the file locked")
}

func TestAFileThatIsNotOursToChangeIsLeftAlone(t *testing.T) {
	t.Parallel()
	database := func(statement string) func(string) {
		return func(path string) { require.NoError(t, otherProgram(t, path, statement).Close()) }
	}
	for want, create := range map[string]func(path string){
		"damaged": func(path string) {
			require.NoError(t, os.WriteFile(path, []byte("my campaign notes, not a database"), 0o600))
		},
		"newer version":   database("PRAGMA user_version = 99"),
		"another program": database("CREATE TABLE bookmarks (url)"),
	} {
		path := filepath.Join(t.TempDir(), "history.db")
		create(path)
		before := contents(t, path)
		store := NewStore(path)
		require.ErrorContains(t, store.Write(line("a")), want)
		_, err := store.Latest()
		require.ErrorContains(t, err, want)
		assert.Equal(t, before, contents(t, path))
	}
}

func TestAFullDiskLosesNothingStored(t *testing.T) {
	t.Parallel()
	store := withLines(t, tempPath(t), "a")
	defer store.Hold()()
	store.file.SetMaxOpenConns(1)
	_, err := store.file.Exec("PRAGMA max_page_count = 1")
	require.NoError(t, err)
	require.EqualError(t, store.Write(line("b", strings.Repeat("c", 1<<20))), "the disk is full")
	assert.Equal(t, []string{"a"}, allBriefs(t, store))
}

func TestALockStopsWritingAndNotReading(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	store := withLines(t, path, "a")
	store.SetPatience(0)
	holder := otherProgram(t, path, "BEGIN IMMEDIATE")
	require.ErrorIs(t, store.Write(line("b")), ErrLocked)
	assert.Equal(t, []string{"a"}, allBriefs(t, store))
	require.NoError(t, holder.Close())
	require.NoError(t, store.Write(line("c")))
	assert.Equal(t, []string{"c", "a"}, allBriefs(t, store))
}

// A transaction that took the lock only with its first change could have read what
// another program has changed since.
func TestAWriteHoldsTheLockBeforeItChangesAnything(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	store := withLines(t, path, "a")
	other := NewStore(path)
	other.SetPatience(0)
	require.NoError(t, store.write(func(*Tx) {
		assert.ErrorIs(t, other.Write(line("b")), ErrLocked)
	}))
}

// "Normal" with a write-ahead log syncs too seldom to slow a roll, and often enough
// that a power cut cannot damage the file.
func TestTheFileIsSyncedAtCheckpoints(t *testing.T) {
	t.Parallel()
	const normal = "1"
	store := withLines(t, tempPath(t), "a")
	for pragma, want := range map[string]string{"synchronous": normal, "journal_mode": "wal", "checkpoint_fullfsync": "1"} {
		got, err := oneValue[string](store, "PRAGMA "+pragma)
		require.NoError(t, err)
		assert.Equal(t, want, got, pragma)
	}
}
