package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(console|toml)\n(.*?)^```")
	shellPrompt = regexp.MustCompile(`(?m)^\$ `)
)

// TestTheExamplesInTheDocs runs each console block of each page, in order. A line
// of "..." stands for any lines. A TOML block is saved as example.toml.
func TestTheExamplesInTheDocs(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	examples := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		reader := newUser(t)
		for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
			if block[1] == "toml" {
				require.NoError(t, os.WriteFile(filepath.Join(reader.home, "example.toml"), []byte(block[2]), 0o600))
				continue
			}
			for _, example := range shellPrompt.Split(block[2], -1)[1:] {
				line, shown, _ := strings.Cut(example, "\n")
				printed, _ := reader.shell(line) // some examples show errors
				pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`+"\n", `(?:.*\n)+`)
				assert.Regexp(t, "^"+pattern+"$", printed, "%s: %s", page, line)
				examples++
			}
		}
	}
	assert.Greater(t, examples, 10)
}
