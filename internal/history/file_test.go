package history

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWritingGoesOnAtThePathWhateverBecomesOfTheFile(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		disturb  func(path string, backup []byte) error
		left     []string
		restarts bool
	}{
		"deleted":        {func(path string, _ []byte) error { return os.Remove(path) }, nil, true},
		"moved":          {func(path string, _ []byte) error { return os.Rename(path, path+".old") }, nil, true},
		"folder deleted": {func(path string, _ []byte) error { return os.RemoveAll(filepath.Dir(path)) }, nil, true},
		"emptied":        {func(path string, _ []byte) error { return os.Truncate(path, 0) }, nil, true},
		"copied over":    {func(path string, backup []byte) error { return os.WriteFile(path, backup, 0o600) }, []string{"a"}, false},
		"log deleted":    {func(path string, _ []byte) error { return os.RemoveAll(path + "-wal") }, []string{"b", "a"}, false},
	} {
		path := tempPath(t)
		store := withLines(t, path, "a")
		backup := contents(t, path)
		require.NoError(t, store.Write(line("b")))
		require.NoError(t, c.disturb(path, backup), name)

		require.NoError(t, store.Write(line("c")), name)
		assert.Equal(t, c.restarts, store.HasRestarted(), name)
		assert.Equal(t, append([]string{"c"}, c.left...), allBriefs(t, NewStore(path)), name)
		require.NoError(t, store.Write(line("d")))
		require.NoError(t, store.Write(line("e")))
		assert.False(t, store.HasRestarted(), "it has been said")
	}
}

func TestTheFileIsOpenOnlyWhileItIsHeld(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	store := NewStore(path)
	release := store.Hold()
	require.NoError(t, store.Write(line("a")))
	assert.FileExists(t, path+"-wal")
	release()
	assert.NoFileExists(t, path+"-wal")
	assert.Equal(t, []string{"a"}, allBriefs(t, store))
	assert.NoFileExists(t, path+"-shm")
}

func TestARestoredCopyIsSharedAgain(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	store := withLines(t, path, "a")
	require.NoError(t, otherProgram(t, path, "VACUUM INTO '"+path+".copy'").Close())
	require.NoError(t, store.Write(line("after the copy")))
	require.NoError(t, os.Rename(path+".copy", path))

	require.NoError(t, store.Write(line("b")))
	assert.Equal(t, []string{"b", "a"}, allBriefs(t, store))
	mode, err := oneValue[string](store, "PRAGMA journal_mode")
	require.NoError(t, err)
	assert.Equal(t, "wal", mode)
}

func TestTheSideFilesOfALinkAreBesideItsTarget(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("links need rights of their own")
	}
	link, target := filepath.Join(t.TempDir(), "history.db"), filepath.Join(t.TempDir(), "synced.db")
	require.NoError(t, os.Symlink(target, link))
	store := withLines(t, link, "a")
	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())

	defer store.Hold()()
	require.NoError(t, store.Write(line("only in the log")))
	require.NoError(t, store.readUnshared(func(f *file) error {
		var count int
		err := f.QueryRow("SELECT count(*) FROM entries").Scan(&count)
		assert.Equal(t, 2, count)
		return err
	}))
}

func TestAStampIsCurrentUntilAWrite(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	store := withLines(t, path, "a")
	assert.False(t, store.Stamp().IsCurrent(), "another write might leave the same time")
	require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Minute)))
	stamp := store.Stamp()
	assert.Equal(t, []string{"a"}, allBriefs(t, store))
	assert.True(t, stamp.IsCurrent())
	require.NoError(t, NewStore(path).Write(line("b")))
	assert.False(t, stamp.IsCurrent())
}

func TestAReadWithoutLocksFailsIfAnotherProgramWrites(t *testing.T) {
	t.Parallel()
	path := tempPath(t)
	store := withLines(t, path, "a")
	require.NoError(t, store.readUnshared(func(f *file) error { return f.Ping() }))
	require.ErrorIs(t, store.readUnshared(func(*file) error { return NewStore(path).Write(line("b")) }), errChangedMeanwhile)
}

func TestARemovedLineLeavesNoText(t *testing.T) {
	t.Parallel()
	for _, padding := range []int{0, 17 << 20} {
		path := tempPath(t)
		store := withLines(t, path, "d20 # poison the duke", "d6 # kept")
		require.NoError(t, store.Write(Changes{Entries: []Draft{{Row: Row{Kind: KindSpin}, Faces: make([]byte, padding)}}}))
		release := store.Hold()
		require.NoError(t, store.RemoveLine(1))
		files := append(contents(t, path), contents(t, path+"-wal")...)
		release()
		assert.False(t, bytes.Contains(files, []byte("poison")), padding)
		assert.True(t, bytes.Contains(files, []byte("kept")), padding)
	}
}
