package dicepane_test

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/require"

	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

func TestAPinOutlastsARestartAndFollowsARerollFromAnywhere(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	s := uitest.Start(t, options, 80, 24).Faces(9, 5, 3, 20).Enter("d20 Ana; d20 Bo", "reroll a").Press(tea.KeyF3).Shows(pane.Dice, "1. Bo: 5 · 2. Ana: 3")
	s.Enter("reroll a").Shows(pane.Dice, "1. Ana: 20 · 2. Bo: 5").Says("f3 unpin")
	s = uitest.Start(t, options, 80, 24).Shows(pane.Dice, "1. Ana: 20 · 2. Bo: 5")
	s.Enter("undo", "undo").Shows(pane.Dice, "1. Ana: 9 · 2. Bo: 5")

	other := session.New(options.Session.History, 1)
	_, err := other.Play("reroll b=19")
	require.NoError(t, err)
	require.NoError(t, other.Commit())
	s.Poll().Shows(pane.Dice, "1. Bo: 19 · 2. Ana: 9").Enter("unpin")
	uitest.Start(t, options, 80, 24).Lacks(pane.Dice, "Bo: 19")
}

func TestAPinTakesALatecomer(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	s := uitest.Start(t, options, 120, 35).Faces(9, 5, 7, 1, 20, 18, 4).Enter("d20 Ana; d20 Bo").Press(tea.KeyF3)
	s.Enter("d20 wolf").Says("f3 add to the pin").Press(tea.KeyF3).Shows(pane.Dice, "1. Ana: 9 · 2. wolf: 7 · 3. Bo: 5").Says("f3 unpin")
	s.Enter("2x d20 rat", "pin", "d20 bo", "pin", "8 Cy", "pin")
	s = uitest.Start(t, options, 200, 35).Shows(pane.Dice, "1. rat 2: 20 · 2. Bo: 18 · 3. Ana: 9 · 4. Cy: 8 · 5. wolf: 7 · 6. rat 1: 1")
	s.Enter("undo", "undo").Shows(pane.Dice, "1. rat 2: 20 · 2. Ana: 9 · 3. wolf: 7 · 4. Bo: 5")
	s.Enter("d6 damage").Says("f3 unpin")
	require.NoError(t, options.Session.History.Store().Clear())
	s.Poll().Lacks(pane.Dice, "Ana: 9")
}

func TestAPinWaitsForTheDiceToLand(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Faces(9, 5, 20).Enter("d20 Ana; d20 Bo").Press(tea.KeyF3).Enter("reroll b").Poll().Lacks(pane.Dice, "Bo: 20")
	for s.Tick() {
	}
	s.Shows(pane.Dice, "1. Bo: 20")
}
