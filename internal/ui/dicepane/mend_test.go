package dicepane_test

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"

	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

func withTwoBows(t *testing.T) *uitest.Screen {
	return inAVault(t, 80, 24, map[string]string{
		"ana.dice": "@bow(@ac) = d20+1 vs @ac\n@history = d20+3",
		"bo.dice":  "@bow(@ac) = d20+2 vs @ac\n@sword(@ac = -1) = @dnd.attack(d20+7, @ac, d8)",
	})
}

func TestACertainFixIsShownRolledAndStored(t *testing.T) {
	t.Parallel()
	s := withTwoBows(t).Type("roll d20+3 with disadvantage").Shows(pane.Dice, "→ d20+3 dis", "mean 10.18").Lacks(pane.Dice, "^")
	s.Faces(9, 4).Press(tea.KeyEnter).Shows(pane.History, "d20+3 dis [9d, 4]+3 7").Shows(pane.Dice, "enter rolls d20+3 dis")
	s.Type("@sword").Shows(pane.Dice, "→ @bo.sword", "(ac?)", "9–26 to hit 90.0%").Press(tea.KeyEsc)
	s.Type("sword 15 adv").Press(tea.KeyTab).Type("¶").Shows(pane.Dice, "> @bo.sword(15) adv¶")
}

func TestSeveralFixesAreListed(t *testing.T) {
	t.Parallel()
	s := withTwoBows(t).Enter("bow 12").Shows(pane.Dice, "> bow 12", "▸ @ana.bow(12) @bo.bow(12)").Lacks(pane.History, "bow").GoldenPane(pane.Dice, "choices-80x24")
	s.Press(tea.KeyTab).Shows(pane.Dice, "> @ana.bow(12)").Press(tea.KeyEsc)
	s.Type("bow 12").Press(tea.KeyDown, tea.KeyEnter).Shows(pane.History, "@bo.bow(12)")
	s.Type("bow 9").Shows(pane.Dice, "▸ @bo.bow(9) @ana.bow(9)").Press(tea.KeyEsc)
	s.Type("@bow").Press(tea.KeyTab).Shows(pane.Dice, "> @bo.bow(")
}

func TestAdvantageAndABonusFollowARoll(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Faces(7, 15, 3).Enter("d20+5").Type("adv").Shows(pane.Dice, "→ amend adv", "now: 12")
	s.Press(tea.KeyEnter).Enter("+d4").Shows(pane.History, "[7d, 15]+5+[3] 23")
	s.Type("+5").Shows(pane.Dice, "▸ d20+5 amend bonus: 5").Press(tea.KeyDown, tea.KeyTab).Shows(pane.Dice, "certain: 28")
}

// Keys may come faster than lines are read and rolled.
func TestFastTypingMeansTheSame(t *testing.T) {
	t.Parallel()
	s := withTwoBows(t).Faces(7, 15, 1, 2, 20)
	var cmds []tea.Cmd
	for _, msg := range []tea.Msg{
		uitest.Typing("roll d20"), tea.KeyMsg{Type: tea.KeyEnter}, uitest.Typing("adv"), tea.KeyMsg{Type: tea.KeyEnter},
		uitest.Typing("bite 2d4"), tea.KeyMsg{Type: tea.KeyEnter}, uitest.Typing("bow 9"), tea.KeyMsg{Type: tea.KeyTab}, tea.KeyMsg{Type: tea.KeyEnter},
	} {
		_, cmd := s.Update(msg)
		cmds = append(cmds, cmd)
	}
	s.Run(tea.Batch(cmds...)).Resize(120, 40).Shows(pane.History, "d20 (amend adv) [7d, 15]", "2d4 # bite [1, 2]", "@ana.bow(9) [20]+1")
}

func TestWhatIsForTheLastResultWaitsForIt(t *testing.T) {
	t.Parallel()
	s, enter := uitest.New(t).Faces(1, 2, 3, 4, 5), tea.KeyMsg{Type: tea.KeyEnter}
	var cmds []tea.Cmd
	for _, msg := range []tea.Msg{uitest.Typing("d20"), enter, uitest.Typing("roll d6"), enter, enter, uitest.Typing("d8 Ana; d8 Bo"), enter, uitest.Typing("pin"), enter} {
		_, cmd := s.Update(msg)
		cmds = append(cmds, cmd)
	}
	s.Run(tea.Batch(cmds...)).Poll().Shows(pane.Dice, "1. Bo: 5").Shows(pane.History, "d6 [3]")
}

func TestAPasteIsNeverGuessedAt(t *testing.T) {
	t.Parallel()
	uitest.New(t).Paste("d4\nroll 2d6").Shows(pane.Dice, "pasted line 2", "write 2d6").Lacks(pane.History, "2d6")
}

func TestWordsDoWhatTheirKeysDo(t *testing.T) {
	t.Parallel()
	for _, word := range []string{"quit", "Exit", ":q"} {
		assert.True(t, uitest.New(t).Enter(word).Quit, word)
	}
	uitest.New(t).Type("/help").Shows(pane.Dice, "enter will show the help").Press(tea.KeyEnter).Says("Help", "Playing on from a roll reroll a c")
	uitest.New(t).Enter("dicetui spin", "d1+700").Shows(pane.Reels, "1 spin").Shows(pane.History, "701")
	uitest.New(t).Enter("d6", "stats").Says("Stats")
	uitest.New(t).Enter("d1+700", "history").Press(tea.KeyEnter).Says("total 701")
	s := uitest.New(t).Enter("d1 Ana; d1 Bo", "pin", "clear").Shows(pane.Dice, "1. Ana: 1", "a roll 2d6+3").Shows(pane.History, "d1 Ana")
	s.Enter("unpin").Lacks(pane.Dice, "1. Ana")
	uitest.New(t).Enter("Spin 10").Shows(pane.Dice, "▸ spin to spin the reels").Lacks(pane.Dice, "column")
	uitest.New(t).Type("how do I play?").Press(tea.KeyTab, tea.KeyEnter).Says("Playing on from a roll")
	uitest.New(t).Type("score").Press(tea.KeyTab).Says("nothing to suggest").Type("s").Shows(pane.Dice, "> scores")
	withTwoBows(t).Type("history").Shows(pane.Dice, "▸ @ana.history to roll it").Press(tea.KeyTab, tea.KeyEnter).Shows(pane.History, "@ana.history")
}

func TestASavedRollIsRemovedFromTheList(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("@zap = d6", "@zip = @zap+1", "@zoo := 3").Type("@z").Press(tea.KeyDown).Says("delete remove")
	s.Press(tea.KeyDelete).Says("Remove @zap for good? y/n").Type("n").Says("Nothing was removed").Press(tea.KeyDelete).Type("y")
	s.Says("Removed @zap; @zip needs it").Press(tea.KeyEsc, tea.KeyEsc, tea.KeyUp).Shows(pane.Dice, "> @zap = d6")
	assert.Len(t, s.Session.History.SavedRolls(), 1)
	s.Press(tea.KeyEsc).Type("@zo").Press(tea.KeyDown, tea.KeyDelete)
	assert.Empty(t, s.Session.History.Balances())
	s.Press(tea.KeyEsc, tea.KeyEsc).Type("@la").Press(tea.KeyDown, tea.KeyDelete).Says("Only a saved roll or a counter")
}
