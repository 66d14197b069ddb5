package main

import (
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualGivesFlagsTheirValues(t *testing.T) {
	t.Parallel()
	page := manual()
	for _, want := range []string{
		`\fB\-\-seed\fR \fIN\fR`, `\fB\-\-library\fR \fIPATH\fR`, `\fB\-n, \-\-spins\fR \fIN\fR`, `\fB\-\-json\fR`,
		`.SS "dicetui saved rm NAME..."`, ".SH FILES", ".SH ENVIRONMENT", `.SH "EXIT STATUS"`,
	} {
		assert.Contains(t, page, "\n"+want+"\n")
	}
}

func TestTheManualHasEveryVariableThatIsRead(t *testing.T) {
	t.Parallel()
	reading := regexp.MustCompile(`(?:(?:[gG]etenv|LookupEnv)\(|Variable = )"(\w+)"`)
	sources := os.DirFS("../../internal")
	var variables []string
	require.NoError(t, fs.WalkDir(sources, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(sources, path)
		for _, match := range reading.FindAllSubmatch(source, -1) {
			variables = append(variables, string(match[1]))
		}
		return err
	}))
	assert.Subset(t, variables, []string{"DICETUI_LIBRARY", "LANG", "NO_COLOR"})
	for _, variable := range variables {
		assert.Regexp(t, `(?m)^\.BR? .*\b`+variable+`\b`, lastSections)
	}
}

func TestTextIsNotTakenForRoff(t *testing.T) {
	t.Parallel()
	assert.Equal(t, `\&.dice \(aq\-\e\[u00D7]`+"\n"+`\&.md`, escape(".dice '-\\×\n.md"))
}

func TestGroffReadsTheManualWithoutAWarning(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("groff"); err != nil {
		t.Skip("there is no groff")
	}
	groff := exec.Command("groff", "-man", "-Tutf8", "-ww", "-z")
	groff.Stdin = strings.NewReader(manual())
	warnings, err := groff.CombinedOutput()
	require.NoError(t, err)
	assert.Empty(t, string(warnings))
}
