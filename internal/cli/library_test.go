package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// runWithLibrary runs a command with DICETUI_LIBRARY as its whole environment.
func runWithLibrary(t *testing.T, folder string, paths []string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	environment := map[string]string{libraryVariable: strings.Join(paths, string(filepath.ListSeparator))}
	var out, err strings.Builder
	status = Run(args, System{
		Stdout: &out, Stderr: &err, Getenv: func(name string) string { return environment[name] },
		DataDir: t.TempDir(), ConfigDir: folder,
	})
	return status, out.String(), err.String()
}

// hero returns a new folder that holds hero.dice.
func hero(t *testing.T, definitions string) string {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "hero.dice"), []byte(definitions), 0o600))
	return folder
}

func TestTheLibraryVariableComesBetweenTheFlagAndTheFolder(t *testing.T) {
	t.Parallel()
	flag := hero(t, "@a = 1")
	first := hero(t, "@a = 2\n@b = 2")
	second := hero(t, "@a = 3\n@b = 3\n@c = 3")
	folder := hero(t, "@a = 4\n@b = 4\n@c = 4\n@d = 4")

	status, stdout, stderr := runWithLibrary(t, folder, []string{"", first, "", second, ""}, "--library", flag, "@hero.a; @hero.b; @hero.c; @hero.d")
	assert.Equal(t, exitSuccess, status, stderr)
	assert.Equal(t, "@hero.a: 1 = 1\n@hero.b: 2 = 2\n@hero.c: 3 = 3\n@hero.d: 4 = 4\n", stdout)
}

func TestAFileInBothTheFlagAndTheVariableIsReadOnce(t *testing.T) {
	t.Parallel()
	file := filepath.Join(hero(t, "@a = 1"), "hero.dice")
	_, once, _ := runWithLibrary(t, "", nil, "library", "--library", file, "hero")
	_, twice, _ := runWithLibrary(t, "", []string{file}, "library", "--library", file, "hero")
	assert.Contains(t, once, "@hero.a")
	assert.Equal(t, once, twice)
}

func TestAMissingPathNamesTheVariableOnlyIfItCameFromThere(t *testing.T) {
	t.Parallel()
	present := hero(t, "@a = 1")
	missing := filepath.Join(present, "nowhere")

	status, _, stderr := runWithLibrary(t, "", []string{present, missing}, "d6")
	assert.Equal(t, exitFailure, status)
	assert.Contains(t, stderr, "dicetui: in DICETUI_LIBRARY, "+missing+": ")

	status, _, stderr = runWithLibrary(t, "", []string{present}, "--library", missing, "d6")
	assert.Equal(t, exitFailure, status)
	assert.Contains(t, stderr, "dicetui: "+missing+": ")
}

func TestCompletionSeesTheLibraryVariable(t *testing.T) {
	t.Parallel()
	paths := []string{hero(t, "@axe = d12")}
	for _, typed := range [][]string{{"@hero.a"}, {"odds", "@hero.a"}, {"library", "show", "hero.a"}} {
		_, stdout, _ := runWithLibrary(t, "", paths, append([]string{"__complete"}, typed...)...)
		assert.Contains(t, stdout, "hero.axe\t", typed)
	}
}
