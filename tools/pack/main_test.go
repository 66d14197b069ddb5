package main

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"dicetui/internal/dicetest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAReleaseHasItsNoticesManualAndCompletions(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	folder := filepath.Join(t.TempDir(), "dicetui-1.0")
	build := exec.Command("go", "build", "-o", filepath.Join(folder, "dicetui.exe"), "dicetui/cmd/dicetui")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(t, err, string(output))
	require.NoError(t, release(folder))

	packed, err := zip.OpenReader(folder + ".zip")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, packed.Close()) })
	for name, want := range map[string]string{
		"THIRD-PARTY-NOTICES.txt":  `(?s)Go go1.*bubbletea v\S+: LICENSE.*Permission is hereby granted.*modernc.org/sqlite`,
		"man/dicetui.1":            `(?s)^\.TH DICETUI 1.*history.*\\-\\-csv`,
		"completions/dicetui.bash": `bash completion`,
		"completions/_dicetui":     `^#compdef dicetui`,
		"completions/dicetui.fish": `fish completion`,
		"completions/dicetui.ps1":  `powershell completion`,
	} {
		content, err := fs.ReadFile(packed, "dicetui-1.0/"+name)
		require.NoError(t, err)
		assert.Regexp(t, want, string(content), name)
	}
}
