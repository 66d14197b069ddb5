package history

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// copyOfFormat returns the path of a copy of a file that a release wrote.
func copyOfFormat(t testing.TB, format int) string {
	path := filepath.Join(t.TempDir(), "history.db")
	require.NoError(t, os.WriteFile(path, contents(t, fmt.Sprintf("testdata/format-%d.db", format)), 0o600))
	return path
}

func formatOf(t *testing.T, store *Store) int {
	defer store.Hold()()
	format, err := checkFormat(store.file.QueryRow(formatQuery))
	require.NoError(t, err)
	return format
}

func TestFormat1ReadsTheSameBeforeAndAfterItsMigration(t *testing.T) {
	t.Parallel()
	store := NewStore(copyOfFormat(t, 1))
	for _, format := range []int{1, len(migrations)} {
		entries, err := store.Older(t.Context(), Page{From: Newest, Limit: 9})
		require.NoError(t, err)
		require.Len(t, entries, 4)
		assert.Equal(t, 1, entries[0].Format)
		long, err := store.Whole(entries[1].ID)
		require.NoError(t, err)
		assert.Contains(t, long.Record.JSON, `"order":`)
		for search, want := range map[string]int{"SUCCESS": 1, "failure": 0} {
			assert.Len(t, briefs(t)(store.Older(t.Context(), Page{Filter: Filter{Search: search}, From: Newest, Limit: 9})), want, search)
		}
		saved, err := store.FindSaved("épée")
		require.NoError(t, err)
		assert.Equal(t, "@Épée = 1d8+3 # slash", saved.Line())
		layout, err := store.Setting("layout")
		require.NoError(t, err)
		assert.Empty(t, layout)

		assert.Equal(t, format, formatOf(t, store))
		require.NoError(t, store.Write(Changes{}))
	}
}

func TestAMigrationThatIsKilledHalfWayChangesNothing(t *testing.T) {
	t.Parallel()
	const variable = "DICETUI_TEST_MIGRATE"
	if path := os.Getenv(variable); path != "" {
		migrateAndDie(t, path)
	}
	for format := 1; format < len(migrations); format++ {
		path := copyOfFormat(t, format)
		before := allBriefs(t, NewStore(copyOfFormat(t, format)))
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+path)
		output, err := child.CombinedOutput()
		require.ErrorAs(t, err, new(*exec.ExitError))
		require.Equal(t, "dying", string(output))
		require.NotEmpty(t, contents(t, path+"-wal"), "part of the migration has reached the disk")

		store := NewStore(path)
		assert.Equal(t, format, formatOf(t, store))
		assert.Equal(t, before, allBriefs(t, store))
		require.NoError(t, store.Write(line("new")))
		assert.Equal(t, len(migrations), formatOf(t, store))
		assert.Equal(t, append([]string{"new"}, before...), allBriefs(t, store))
	}
}

// migrateAndDie kills the process after the last step, and before the commit. A
// write that is too large for SQLite's cache forces the steps out to the disk.
func migrateAndDie(t *testing.T, path string) {
	require.NoError(t, NewStore(path).write(func(tx *Tx) {
		tx.exec("INSERT INTO settings VALUES ('ballast', zeroblob(8000000))")
		require.NoError(t, tx.err)
		self, err := os.FindProcess(os.Getpid())
		require.NoError(t, err)
		fmt.Print("dying")
		require.NoError(t, self.Kill())
		select {}
	}))
}
