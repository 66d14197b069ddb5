package dicepane_test

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

func TestOneKeyFillsInTheBestPicks(t *testing.T) {
	t.Parallel()
	s := vampire.on(atTheTable(t, 80, 24)).Press(tea.KeyCtrlX).Says("ctrl+x best")
	s.Press(tea.KeyCtrlX).Shows(pane.Dice, "> reroll best", "→ reroll b d", "═b═", "═d═", "not failure: 75%, from 0%", "win 74.0%")
	s.GoldenPane(pane.Dice, "best-80x24").Resize(120, 35).GoldenPane(pane.Dice, "best-120x35").Resize(80, 24)
	clickOn(t, s, "─f─").Shows(pane.Dice, "> reroll b d f", "@v5 rerolls only @regular, not f").Lacks(pane.Dice, "from 0%")
	s.Press(tea.KeyCtrlX, tea.KeyTab).Shows(pane.Dice, "> reroll b d")
	s.Press(tea.KeyCtrlX).Faces(10, 1).Press(tea.KeyEnter).Shows(pane.Dice, "3→", "not failure: 75%, from 0%", "enter rolls @v5(6, 2, 4)")
}

func TestTheVerdictsAreOfferedAsGoals(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Faces(1, 4).Enter("@pbta").Press(tea.KeyCtrlX, tea.KeyCtrlX)
	s.Shows(pane.Dice, "What is the reroll for?", "▸ reroll best for strong hit", "reroll best for not failure")
	s.Press(tea.KeyEnter).Shows(pane.Dice, "→ reroll a", "strong hit: 17%, from 0%").Press(tea.KeyCtrlX).Shows(pane.Dice, "> reroll best for strong hit")
	s.Press(tea.KeyEsc).Type("reroll best for ").Shows(pane.Dice, "What is the reroll for?")
}

func TestTheBestMayBeToKeepTheRoll(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Faces(6, 5).Enter("2d6").Press(tea.KeyCtrlX, tea.KeyCtrlX).Shows(pane.Dice, "no reroll does better").Lacks(pane.Dice, "═a═")
	s.Press(tea.KeyEnter).Shows(pane.Dice, "no reroll does better", "enter rolls 2d6").Lacks(pane.History, "→")
}

func TestAFreshRollIsShownWithAndWithoutItsReroll(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Type("5d6; reroll best, 2 times").Shows(pane.Dice, "mean: 23.33, from 17.5", "no reroll · mean 17.5", "best play · mean 23.33")
	s.Faces(1, 6, 6, 6, 6, 2).Press(tea.KeyEnter).Shows(pane.Dice, "1→", "tab follows up: reroll best").Shows(pane.History, "[1, 6, 6, 6, 6]", "[1→2, 6, 6, 6, 6]")
	s.Press(tea.KeyCtrlX, tea.KeyCtrlX).Shows(pane.Dice, "> reroll best, once").Press(tea.KeyEsc)
	s.Faces(6, 6, 6, 6, 6).Press(tea.KeyEnter).Shows(pane.Dice, "no reroll does better", "enter rolls 5d6; reroll")
	s.Type("2d6!; reroll 1").Shows(pane.Dice, "no odds: write a modifier such as")
}

func TestAPastedRerollTakesThePlaceOfItsRoll(t *testing.T) {
	t.Parallel()
	uitest.New(t).Faces(2, 1, 1, 2, 6).Paste("2d6\n2d6\nreroll a").Shows(pane.Dice, "sum 11")
}

func TestARerollThatIsRefusedAfterItsRollGoesBackToThePrompt(t *testing.T) {
	t.Parallel()
	uitest.New(t).Faces(1, 2).Enter("2d6; reroll c").Shows(pane.Dice, "> reroll c", "c picks no die").Shows(pane.History, "[1, 2]")
}
