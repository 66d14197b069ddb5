package history

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func open(t *testing.T, path string) *Store {
	store, err := Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { store.Close() })
	return store
}

func withEntries(t *testing.T, path string, searches ...string) *Store {
	store := open(t, path)
	for _, search := range searches {
		require.NoError(t, store.Add([]Entry{{Time: time.UnixMilli(1), Kind: Roll, Search: search, Line: search, Brief: search}}))
	}
	return store
}

func tempPath(t *testing.T) string { return filepath.Join(t.TempDir(), "a ?#% folder", "history.db") }

func briefs(t *testing.T) func([]Entry, error) []string {
	return func(entries []Entry, err error) (briefs []string) {
		require.NoError(t, err)
		for _, entry := range entries {
			briefs = append(briefs, entry.Brief)
		}
		return briefs
	}
}

func TestEntriesOutliveTheProcess(t *testing.T) {
	path := tempPath(t)
	store := open(t, path)
	spin := Entry{ID: 1, Time: time.UnixMilli(1234), Kind: Spin, Rules: "rules", Brief: "short", Whole: "long"}
	require.NoError(t, store.Add([]Entry{spin, spin}))
	require.NoError(t, store.Add([]Entry{spin}))
	require.NoError(t, store.Close())

	store = open(t, path)
	entries, err := store.Older(t.Context(), Page{From: 1, Limit: 9})
	require.NoError(t, err)
	spin.Whole = ""
	assert.Equal(t, []Entry{spin}, entries)
	whole, err := store.Whole(3)
	require.NoError(t, err)
	assert.Equal(t, "long", whole)
}

func TestPaging(t *testing.T) {
	store := withEntries(t, tempPath(t), "a", "b", "c", "d", "e")
	assert.Equal(t, []string{"e", "d"}, briefs(t)(store.Older(t.Context(), Page{From: Newest, Limit: 2})))
	assert.Equal(t, []string{"c", "b"}, briefs(t)(store.Older(t.Context(), Page{From: 3, Limit: 2})))
	assert.Equal(t, []string{"b", "a"}, briefs(t)(store.Newer(t.Context(), Page{From: Oldest, Limit: 2})))
	lines, err := store.Lines(2)
	require.NoError(t, err)
	assert.Equal(t, []string{"e", "d"}, lines)
}

func TestSearch(t *testing.T) {
	store := withEntries(t, tempPath(t), "1d8 # Épée", "d% # ОГОНЬ", "@a_b", "@axb")
	for search, want := range map[string][]string{
		"éPÉE": {"1d8 # Épée"}, "огонь": {"d% # ОГОНЬ"}, "%": {"d% # ОГОНЬ"}, "a_b": {"@a_b"}, "' OR 1": nil,
	} {
		assert.Equal(t, want, briefs(t)(store.Older(t.Context(), Page{Search: search, From: Newest, Limit: 9})), search)
	}
}

func TestClearKeepsSavedRolls(t *testing.T) {
	store := withEntries(t, tempPath(t), "a")
	require.NoError(t, store.Save(SavedRoll{"épée", "1d6"}))
	require.NoError(t, store.Save(SavedRoll{"ÉPÉE", "1d8"}))
	require.NoError(t, store.Clear())
	assert.Empty(t, briefs(t)(store.Older(t.Context(), Page{From: Newest, Limit: 9})))
	saved, err := store.SavedRolls()
	require.NoError(t, err)
	assert.Equal(t, []SavedRoll{{"ÉPÉE", "1d8"}}, saved)
}

func TestAFileThatIsNotOursToChangeIsLeftAlone(t *testing.T) {
	database := func(statement string) func(string) {
		return func(path string) {
			db, err := sql.Open("sqlite", path)
			require.NoError(t, err)
			_, err = db.Exec(statement)
			require.NoError(t, err)
			require.NoError(t, db.Close())
		}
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
		before, err := os.ReadFile(path)
		require.NoError(t, err)
		_, err = Open(path)
		require.ErrorContains(t, err, want)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before, after)
	}
}

func TestAFullDiskLosesNothingStored(t *testing.T) {
	store := withEntries(t, tempPath(t), "a")
	store.db.SetMaxOpenConns(1)
	_, err := store.db.Exec("PRAGMA max_page_count = 1")
	require.NoError(t, err)
	require.EqualError(t, store.Add([]Entry{{Brief: "b"}, {Brief: string(make([]byte, 1<<20))}}), "the disk is full")
	assert.Equal(t, []string{"a"}, briefs(t)(store.Older(t.Context(), Page{From: Newest, Limit: 9})))
}
