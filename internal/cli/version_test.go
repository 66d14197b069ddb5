package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVersionPrintsWhatTheFlagDoesWhateverTheLibrary(t *testing.T) {
	t.Parallel()
	missing := []string{"nowhere"}
	_, want, _ := runWithLibrary(t, "", missing, "--version")
	assert.Regexp(t, `^dicetui .+ \(go1.*\)\n$`, want)

	status, stdout, stderr := runWithLibrary(t, "", missing, "version")
	assert.Equal(t, exitSuccess, status, stderr)
	assert.Equal(t, want, stdout)

	status, _, _ = runWithLibrary(t, "", nil, "version", "2")
	assert.Equal(t, exitUsage, status)
}
