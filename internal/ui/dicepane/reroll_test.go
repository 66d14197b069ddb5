package dicepane_test

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/render"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

var vampire = scene{"@v5(6, 2, 4)", []float64{9, 3, 7, 2, 8, 4}}

// clickOn clicks on the first place in the frame that shows some text.
func clickOn(t *testing.T, s *uitest.Screen, shown string) *uitest.Screen {
	for y, line := range strings.Split(s.Text(), "\n") {
		if before, _, found := strings.Cut(line, shown); found {
			return s.Click(render.Width(before), y)
		}
	}
	require.Fail(t, "nothing to click on", "%q\n%s", shown, s.Text())
	return s
}

func TestDiceArePickedWithTheOddsInView(t *testing.T) {
	t.Parallel()
	s := vampire.on(atTheTable(t, 80, 24)).Press(tea.KeyCtrlX).Shows(pane.Dice, "> reroll", "now: 3 failure", "turn a die")
	clickOn(t, s, "─b─").Shows(pane.Dice, "> reroll b", "═b═", "win 50.0%")
	clickOn(t, s, "─d─").Shows(pane.Dice, "> reroll b d", "critical win 1.0%", "win 74.0%", "▸ failure 25.0%")
	s.GoldenPane(pane.Dice, "reroll-80x24").Resize(200, 60).GoldenPane(pane.Dice, "reroll-200x60").Resize(80, 24)
	assert.NotRegexp(t, `\x1b\[[\d;]*z`, s.View())

	clickOn(t, s, "═b═").Shows(pane.Dice, "> reroll d", "win 50.0%").Type("b")
	s.Faces(10, 1).Press(tea.KeyEnter).Shows(pane.Dice, "3→", "▸ win", "enter rolls @v5(6, 2, 4)")
}

func TestAClickKeepsTheOtherPicks(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Faces(1, 2, 5, 6).Enter("4d6").Type("reroll <3, c=6").Shows(pane.Dice, "better 97%", "mean 19")
	clickOn(t, s, "═a═").Shows(pane.Dice, "> reroll b c=6", "mean 16.5")

	s = uitest.New(t).Enter("40d1").Press(tea.KeyCtrlX)
	clickOn(t, s, "ab:1").Shows(pane.Dice, "> reroll ab", "ab:1↻")
}

func TestTheLettersRunThroughAllTheRollsOfALine(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 120, 35).Faces(18, 1, 3).Enter("2x @thorin.axe(12)").Press(tea.KeyCtrlX).Shows(pane.Dice, "axe 1 5 hit", "axe 2 miss")
	clickOn(t, s, "─c─").Shows(pane.Dice, "> reroll c", "▸ miss 20.0%", "higher 80% · same 20% · lower 0%")
}

func TestAnAttacksDamageIsToldFromItsRollToHit(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Faces(12, 7).Enter("@dnd.attack(d20+7, damage: d8+4)")
	s.Press(tea.KeyCtrlX).Shows(pane.Dice, "now: 11 damage · 19 to hit")
}

func TestARowOfTheHistoryIsRerolled(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	uitest.Start(t, uitest.Options(past), 80, 24).Faces(1, 6, 20).Enter("2d6", "d20", "7")
	s := uitest.Start(t, uitest.Options(past), 80, 24).Press(tea.KeyCtrlX).Shows(pane.Dice, "now: 20").Press(tea.KeyEsc)
	s.Press(tea.KeyShiftTab, tea.KeyCtrlX).Shows(pane.Dice, "rolled no dice").Press(tea.KeyEsc)
	s.Press(tea.KeyShiftTab, tea.KeyDown, tea.KeyDown).Press(tea.KeyCtrlX).Shows(pane.Dice, "now: 7")
	s.Enter("z").Shows(pane.Dice, "z picks no die").Press(tea.KeyBackspace)
	s.Faces(5).Enter("a").Shows(pane.History, "[1→5, 6]").Shows(pane.Dice, "enter rolls 2d6")
	s.Press(tea.KeyShiftTab, tea.KeyEnd, tea.KeyCtrlX).Shows(pane.Dice, "already")
}

func TestOnlyThePickedDiceTumble(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Faces(101, 202, 303, 777).Enter("3d1000", "reroll b")
	frames := 0
	for ; !strings.Contains(s.Words(pane.Dice), "202→"); s.Tick() {
		assert.Regexp(t, `101 ║ \d+ ║ 303`, s.Words(pane.Dice))
		frames++
		require.Less(t, frames, 20)
	}
	assert.Greater(t, frames, 3)
}

func BenchmarkPicking(b *testing.B) {
	s := vampire.on(atTheTable(b, 200, 60)).Type("reroll b ")
	strokes := []tea.KeyMsg{uitest.Typing("d"), {Type: tea.KeyBackspace}}
	for i := 0; b.Loop(); i++ {
		s.Send(strokes[i%2]).View()
	}
}

func TestPickingFitsEveryRoom(t *testing.T) {
	t.Parallel()
	options := withLibrary(t, "testdata/library")
	options.Theme = render.NewTheme(render.Colour, false)
	s := uitest.Start(t, options, 80, 24).Enter("@hp := 30")
	for _, line := range []string{vampire.line, initiative.line, "@weather; 7", "99d6", "draw(2, d{ace of spades, joker})", "repeat @r = 2d6 until @r = 12 in @rounds"} {
		s.Resize(80, 24).Enter(line).Press(tea.KeyF3, tea.KeyCtrlX).Type("a")
		for _, size := range [][2]int{{1, 1}, {3, 9}, {9, 4}, {18, 7}, {30, 12}, {68, 6}, {200, 60}} {
			frame := s.Resize(size[0], size[1]).Text()
			assert.LessOrEqual(t, render.Widest(strings.Split(frame, "\n")), size[0])
			assert.Regexp(t, `^[ -~\n]*$`, frame)
			assert.NotRegexp(t, `\x1b\[[\d;]*z`, s.View())
		}
		s.Press(tea.KeyEsc)
	}
}

func TestAPoolIsPickedByItsNameAndKeepsItsColour(t *testing.T) {
	t.Parallel()
	s := vampire.on(atTheTable(t, 80, 24)).Press(tea.KeyCtrlX).Shows(pane.Dice, "lowest or highest, all, @hunger", "keep 6")
	s.Type("a @hun").Lacks(pane.Dice, "match").Press(tea.KeyTab).Shows(pane.Dice, "> reroll a @hunger", "═a═", "═e═", "═f═", "─b─")
	theme := render.NewTheme(render.Colour, true)
	assert.Contains(t, s.View(), theme.Heading.Draw("╔═")+theme.Strong.Draw("a"))
	assert.Contains(t, s.View(), theme.Changed.Draw("╔═")+theme.Strong.Draw("e"))
}

func TestAClickAddsToWhatIsKept(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Faces(6, 2, 5).Enter("3d6").Type("keep 6").Shows(pane.Dice, "═b═", "═c═", "mean 13")
	clickOn(t, s, "═c═").Shows(pane.Dice, "> keep a c", "mean 14.5")
}
