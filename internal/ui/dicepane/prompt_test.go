package dicepane_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"dicetui/internal/render/diceview"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"
)

func TestARollIsReadChartedAndRolled(t *testing.T) {
	t.Parallel()
	s := uitest.New(t)
	s.Faces(2, 4, 6, 5)
	s.Type("4d6dl1+2 vs 15").Shows(pane.Dice, "roll 4 d6, drop the lowest, add 2; succeed on 15 or more", "mean 14.24", "15 or more: 48.8%")
	s.Press(tea.KeyEnter).Shows(pane.Dice, "╎ 2 ╎ 4 6 5 +2", "success by 2", "▲", "this or better: 23.1%")
	s.Shows(pane.History, "4d6dl1+2 vs 15 [2d, 4, 6, 5]+2 17 success by 2")
}

func TestFaultsAreMarkedButUnfinishedTextIsNot(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Type("2d6+").Lacks(pane.Dice, "expected")
	s.Press(tea.KeyEnter).Shows(pane.Dice, "> 2d6+", "expected dice or a number")
	s.Type("flor(").Shows(pane.Dice, "no function is called flor ▸ 2d6+floor(")
	lines := strings.Split(s.Text(), "\n")
	assert.Equal(t, strings.Index(lines[1], "flor"), strings.Index(lines[2], "^^^^"))
}

func TestALineThatFailsGoesBackToThePrompt(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("2d8", "1d6/0").Shows(pane.Dice, "> 1d6/0", "division by zero").Lacks(pane.History, "1d6")
	s.Press(tea.KeyEsc).Shows(pane.Dice, "enter rolls 2d8")
}

func TestASlipIsPointedOutBeforeTheRoll(t *testing.T) {
	t.Parallel()
	uitest.New(t).Type("2d6>=7").Shows(pane.Dice, "warning:", "write vs 7")
}

func TestRecallAndSuggestions(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	uitest.Start(t, uitest.Options(past), 80, 24).Enter("@Fireball = 8d6", "1d20+5", "3d8")
	s := uitest.Start(t, uitest.Options(past), 80, 24)
	s.Type("draft").Press(tea.KeyUp, tea.KeyUp, tea.KeyUp).Shows(pane.Dice, "> 1d20+5")
	s.Press(tea.KeyDown, tea.KeyDown).Shows(pane.Dice, "> draft")
	s.Press(tea.KeyEsc).Type("1d").Press(tea.KeyRight).Shows(pane.Dice, "> 1d20+5")
	s.Press(tea.KeyEsc).Type("2*@fi").Press(tea.KeyRight).Shows(pane.Dice, "> 2*@Fireball")

	s.Press(tea.KeyEsc, tea.KeyEnter)
	assert.Equal(t, 2, strings.Count(s.Words(pane.History), "3d8"), "an empty prompt rolls the last line again")
	assert.Contains(t, s.Press(tea.KeyF1).Text(), "@Fireball = 8d6")
}

func TestFastTypingIsNotTakenForKeyNames(t *testing.T) {
	t.Parallel()
	uitest.New(t).Type("d6#").Type("end").Shows(pane.Dice, "> d6#end")
}

func TestPastedLinesAreSeparateRolls(t *testing.T) {
	t.Parallel()
	s := uitest.New(t)
	s.Send(uitest.Pasting("@a = 1d4\r\n# a comment\r\n@a+100\r\n2d\r\n1d8+200\r\n"))
	s.Shows(pane.History, "@a+100", "1d8+200").Shows(pane.Dice, "> 2d", "pasted line 4")
	s.Press(tea.KeyEsc).Send(uitest.Pasting("3d6\n"))
	s.Shows(pane.Dice, "> 3d6")
	s.Send(uitest.Pasting("+300\nd4"))
	s.Shows(pane.History, "3d6+300")
}

func TestAPasteStopsAtItsBudget(t *testing.T) {
	t.Parallel()
	for limit, test := range map[string]struct {
		line  string
		lines int
	}{
		"50 MB of results": {strings.Repeat("500x 1;", 99) + "500x 1", 3},
		"20 faulty lines":  {"Once upon a time", 20},
	} {
		s := uitest.New(t)
		s.Session.NoHistory = true
		s.Paste(strings.Repeat(test.line+"\n", test.lines+5))
		s.Shows(pane.Dice, fmt.Sprintf("pasted line %d and the rest were not rolled: a paste stops after %s", test.lines+1, limit))
	}
}

func TestNoExampleIsScoldedWhileItIsTyped(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Enter("d6")
	lines := []string{"@thorin.axe(16) adv", "@dnd.attack(d20+7, 16, 2d6+4) dis", "@forest_road.finds(d100+20)", `d6 {1: "{d4} rats"}`, "if d6 > 3 then good else bad"}
	for _, example := range diceview.Crib {
		lines = append(lines, example.Notation)
	}
	for _, line := range lines {
		for _, character := range line {
			s.Type(string(character)).Lacks(pane.Dice, "column")
		}
		s.Press(tea.KeyEsc)
	}
}

func TestKeysWithNothingToDoSaySo(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Press(tea.KeyEnter).Says("Type a roll first").Press(tea.KeyCtrlY).Says("Nothing has been rolled")
	s.Press(tea.KeyF5).Says("f5 does nothing here").Enter("d6").Press(tea.KeyCtrlT).Says("only one roll to sort")
}

func TestLastIsKnownBeforeTheRoll(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	uitest.Start(t, uitest.Options(past), 80, 24).Enter("100")
	s := uitest.Start(t, uitest.Options(past), 80, 24).Faces(2)
	s.Type("d6+@last").Shows(pane.Dice, "mean 103.5").Press(tea.KeyEnter).Shows(pane.Dice, "mean 103.5")
	s.Paste("d6+@last").Shows(pane.Dice, "mean 105.5")
	s.Press(tea.KeyEsc).Paste("d4; 100*@last").Shows(pane.Dice, "2.5", "250")
}

func TestALateReadingIsNeverShown(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Type("d6").Shows(pane.Dice, "mean 3.5")
	_, slow := s.Update(uitest.Typing("0"))
	late := slow()
	s.Type("0").Run(func() tea.Msg { return late }).Shows(pane.Dice, "roll 1 d600", "mean 300.5")
}

func BenchmarkPaste(b *testing.B) {
	for _, lines := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(lines), func(b *testing.B) {
			s, pasted := uitest.New(b), strings.Repeat("2d6+1\n", lines)
			for b.Loop() {
				s.Paste(pasted).View()
			}
		})
	}
}
