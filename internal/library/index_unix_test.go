//go:build unix

package library

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLinksAndPipesStopNothing(t *testing.T) {
	t.Parallel()
	folder := files{"in/rain.txt": "rain"}.writeTo(t, t.TempDir())
	for link, target := range map[string]string{
		"in/loop": folder, "again": "in", "self.md": "self.md", "gone.md": "nowhere",
		"outside": files{"fog.txt": "fog"}.writeTo(t, t.TempDir()),
	} {
		require.NoError(t, os.Symlink(target, filepath.Join(folder, link)))
	}
	require.NoError(t, syscall.Mkfifo(filepath.Join(folder, "pipe.txt"), 0o600))
	lib := open(t, Options{Folder: folder})
	assert.Equal(t, []string{"rain", "fog"}, namesOf(lib.Catalog()))
	assert.Equal(t, []string{
		"gone.md: no such file or directory",
		"pipe.txt: this is a pipe or a device, not a file",
		"self.md: too many levels of symbolic links",
	}, faultsOf(lib))
}

func TestAFolderThatCannotBeReadStopsNothing(t *testing.T) {
	t.Parallel()
	if os.Geteuid() == 0 {
		t.Skip("root can read any folder")
	}
	lib := files{"rain.txt": "rain"}.open(t)
	require.NoError(t, os.Mkdir(filepath.Join(lib.options.Folder, "locked"), 0))
	assert.Equal(t, "1 rain", tell(lib, "@rain", 1))
	assert.Equal(t, []string{"locked: permission denied"}, faultsOf(lib))
}

func TestALinkIsFollowedOnceItsTargetAppears(t *testing.T) {
	t.Parallel()
	folder, target := t.TempDir(), filepath.Join(t.TempDir(), "drive")
	require.NoError(t, os.Symlink(target, filepath.Join(folder, "notes")))
	lib := open(t, Options{Folder: folder})
	assert.False(t, lib.Changed())
	files{"rain.txt": "rain"}.writeTo(t, target)
	assert.True(t, lib.Changed())
	assert.Equal(t, []string{"rain"}, namesOf(lib.Catalog()))
}
