package dicepane_test

import (
	"os"
	"path/filepath"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/library"
	"dicetui/internal/ui"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

func withLibrary(t testing.TB, folder string) ui.Options {
	lib, err := library.Open(library.Options{Folder: folder})
	require.NoError(t, err)
	options := uitest.Options(uitest.NewHistory(t))
	options.Library = lib
	options.Session.Library = lib
	return options
}

// atTheTable starts a screen whose library has a character and some tables.
func atTheTable(t testing.TB, width, height int) *uitest.Screen {
	return uitest.Start(t, withLibrary(t, filepath.Join("testdata", "library")), width, height)
}

func TestNamesComplete(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Enter("@thud = d4")
	for typed, completed := range map[string]string{
		"@th":        "@thud",
		"@THO":       "@thorin.axe",
		"2+@init":    "2+@thorin.initiative",
		"@bla":       "@blades(",
		"@la":        "@last",
		"@thorn.axe": "@thorin.axe",
	} {
		s.Type(typed).Says("tab accept").Press(tea.KeyTab).Type("¶").Shows(pane.Dice, "> "+completed+"¶").Press(tea.KeyEsc)
	}
	s.Type("@blaeds(2)*2").Says("tab take it").Press(tea.KeyTab).Shows(pane.Dice, "> @blades(2)*2").Press(tea.KeyEsc)
	s.Type("@thorin.").Shows(pane.Dice, "swing the greataxe", "thorin.shove(athletics)")
	s.Press(tea.KeyEsc).Type("@wether").Shows(pane.Dice, "@wether → @weather").Press(tea.KeyEnter).Shows(pane.Dice, "did you mean @weather?")
}

func TestTheNamesOfArgumentsComplete(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 120, 35).Enter("@thorin.axe(16)")
	for typed, completed := range map[string]string{
		"@dnd.attack(d20+7, da":   "@dnd.attack(d20+7, damage: ",
		"@thorin.axe(16, CRI":     "@thorin.axe(16, CRItical: ",
		"2+@pbta(1, b":            "2+@pbta(1, bonus: ",
		"amend b":                 "amend bonus: ",
		"amend bonus: max(1,2),a": "amend bonus: max(1,2),ac: ",
	} {
		s.Type(typed).Lacks(pane.Dice, "column").Press(tea.KeyTab).Type("¶").Shows(pane.Dice, "> "+completed+"¶").Press(tea.KeyEsc)
	}
	s.Type("@thorin.axe(16, ").Shows(pane.Dice, "also critical:").Type("critical: 19, cr").Lacks(pane.Dice, "critical: 19, critical")
	assert.Contains(t, s.Press(tea.KeyEsc).Type("@genesys(2, difficulty: ").View(), "\x1b[7mdifficulty")
}

func TestACallShowsItsParameters(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 120, 35).Enter("@hit(@roll, @ac = 15) = @roll vs @ac")
	s.Type("@thorin.axe(").Shows(pane.Dice, "@thorin.axe(ac=15)", "swing the greataxe").Press(tea.KeyEsc)
	s.Type("@dnd.attack(").Shows(pane.Dice, "@dnd.attack(roll, ac?, damage, critical=20,")
	for _, step := range [][2]string{{"max(d20, ", "roll"}, {"{1, 2}kh), ", "ac?"}, {"15, @hit(d4, ", "ac=15"}, {"3)", "damage"}} {
		assert.Contains(t, s.Type(step[0]).View(), "\x1b[7m"+step[1]+"\x1b[0m", s.Text())
	}
}

func TestASavedRollIsShownByName(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 160, 45).Enter("d4", "@attack = 1d20+7 vs 15; 1d8+4 [slashing]").Shows(pane.Dice, "saved @attack").Lacks(pane.Dice, "d4")
	s.Faces(12, 5).Press(tea.KeyEnter).Shows(pane.Dice, "@attack", "success by 4", "slashing").Lacks(pane.Dice, "roll 1 d8")
	s.Type("@attack").Shows(pane.Dice, "1d20+7 vs 15; 1d8+4", "roll 1 d8, add 4").Press(tea.KeyEsc)
	s.Faces(3).Enter("@thorin.initiative").Lacks(pane.Dice, "add 1").Press(tea.KeyCtrlO).Says("roll 1 d20, add 1")
}

func TestARollSavedWithAParameterWaitsForItsArgument(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("@hit(@ac) = d20+7 vs @ac").Shows(pane.Dice, "saved @hit(@ac)").Lacks(pane.Dice, "enter rolls").Lacks(pane.Dice, "no odds")
	s.Type("@h").Press(tea.KeyTab).Type("16)").Shows(pane.Dice, "> @hit(16)", "16 or more: 60.0%")
}

func TestARollWhoseFileHasGoneComesBackAsItWasMeant(t *testing.T) {
	t.Parallel()
	before := atTheTable(t, 80, 24).Enter("@thorin.initiative")
	s := uitest.Start(t, uitest.Options(before.Session.History), 80, 24)
	s.Press(tea.KeyShiftTab).Type("e").Shows(pane.Dice, "> 1d20+1").Press(tea.KeyEsc)
	s.Press(tea.KeyShiftTab).Type("r").Shows(pane.Dice, "enter rolls 1d20+1")
}

func TestAnEditedFileIsNoticed(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	write := func(name, content string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	write("sky.txt", "rain\nsun\n")
	s := uitest.Start(t, withLibrary(t, folder), 80, 24).Press(tea.KeyF2).Type("@sky").Shows(pane.Dice, "rain 50.0%")
	write("sky.txt", "hail\nsunshine\n")
	write("skye.dice", "@skye = d8")
	s.Poll().Shows(pane.Dice, "hail 50.0%", "skye")
}

func TestNothingWaitsForTheLibrary(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24)
	_, cmd := s.Update(uitest.Typing("@weather"))
	s.Shows(pane.Dice, "> @weather").Lacks(pane.Dice, "snow").Run(cmd).Shows(pane.Dice, "snow")
}

func TestNamesArePickedWithKeys(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Enter("@zap = d4").Lacks(pane.Dice, "thorin").Press(tea.KeyF2)
	assert.Regexp(t, `saved.*zap.*thorin.*axe\(ac=15\).*shove.*initiative.*forest_road.*encounters.*tables.*weather.*built in`, s.Words(pane.Dice))
	s.Lacks(pane.Dice, "str")

	s.Press(tea.KeyTab, tea.KeyDown).Shows(pane.Dice, "▸ axe", "swing the greataxe")
	s.Press(tea.KeyEnter).Shows(pane.History, "@thorin.axe")
	s.Press(tea.KeyRight).Type("(12)").Shows(pane.Dice, "> @thorin.axe(12)").Press(tea.KeyEsc)
	s.Press(tea.KeyDown, tea.KeyDown, tea.KeyEnter).Shows(pane.Dice, "> @thorin.shove(").Lacks(pane.History, "shove")
	s.Press(tea.KeyEsc, tea.KeyTab, tea.KeyEnd).Shows(pane.Dice, "▸ yearzero").Lacks(pane.Dice, "zap ")
	s.Type("2*@fo").Shows(pane.Dice, "forest_road.fi").Lacks(pane.Dice, "yearzero")
	s.Press(tea.KeyDown, tea.KeyDown, tea.KeyEnter).Shows(pane.Dice, "> 2*@forest_road.finds")
	s.Press(tea.KeyEsc, tea.KeyTab, tea.KeyTab).Says("enter open")
}

func TestNamesArePickedWithTheMouse(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Press(tea.KeyF2)
	s.Click(65, 1).Click(30, 4).Lacks(pane.History, "thorin").Click(65, 4).Shows(pane.History, "@thorin.initiative")
	s.Click(65, 3).Shows(pane.Dice, "> @thorin.shove(").Press(tea.KeyEsc)
	s.Send(tea.MouseMsg{X: 65, Y: 4, Button: tea.MouseButtonWheelDown}).Click(65, 3).Shows(pane.History, "@forest_road.encounters")
}
