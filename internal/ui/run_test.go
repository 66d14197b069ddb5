package ui_test

import (
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"

	"dicetui/internal/syntax"
	"dicetui/internal/ui"
	"dicetui/internal/ui/uitest"
)

// stuckDice never land.
type stuckDice struct{}

func (stuckDice) Draw(syntax.Shape) (float64, error) { select {} }

func TestRunAnswersForTheRollsThatWereNotYetShown(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	options.Session.Dice = stuckDice{}
	err := ui.Run(options, strings.NewReader("d6\rd8\r\x03"), io.Discard)
	assert.EqualError(t, err, "quit before showing the last 2 results, which may be missing from the history")
}

func TestACopyIsCutIntoChunksOnlyForGNUScreen(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("d20+5: [14]+5 = 19\n", 10)
	inside := func(variable string) string {
		env := map[string]string{"TERM": "screen-256color", variable: "set"}
		return ui.Copying(long, func(name string) string { return env[name] }).String()
	}
	assert.Equal(t, ansi.SetSystemClipboard(long), inside("TMUX"))
	assert.Equal(t, ansi.SetSystemClipboard(long), inside("SSH_TTY"))
	assert.Equal(t, 4, strings.Count(inside("STY"), "\x1bP"))
}
