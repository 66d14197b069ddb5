package dicepane_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/require"

	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

func inAVault(t testing.TB, width, height int, notes map[string]string) *uitest.Screen {
	folder := t.TempDir()
	for name, content := range notes {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	return uitest.Start(t, withLibrary(t, folder), width, height)
}

func TestMatchesTakeThePane(t *testing.T) {
	t.Parallel()
	notes := map[string]string{
		"Location Themes/Chaotic/Location_Themes_Chaotic_Peril.txt": "a rift",
		"Location Themes/Haunted/Location_Themes_Haunted_Peril.txt": "a ghost",
	}
	for _, size := range [][2]int{{80, 24}, {200, 60}} {
		s := inAVault(t, size[0], size[1], notes).Type("@peril")
		s.Shows(pane.Dice, "2 matches", "▸ location_themes_chaotic_peril", "location_themes_haunted_peril", "a rift").Lacks(pane.Dice, "a ghost")
		s.Press(tea.KeyDown, tea.KeyDown).Shows(pane.Dice, "a ghost").Press(tea.KeyEnter).Shows(pane.History, "a ghost")
		s.Type("@peril hau").Shows(pane.Dice, "1 match").Press(tea.KeyTab).Type("¶").Shows(pane.Dice, "haunted_peril¶").Press(tea.KeyEsc)
		s.Type("@peril").Click(8, 3).Shows(pane.History, "a rift")
		s.Press(tea.KeyEsc, tea.KeyF2).Shows(pane.Dice, "Themes/Chaotic", "Themes/Haunted")
	}
}

func TestAMatchShowsAllItsParametersAndOnlyAShortFormula(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Type("@dnd.att").Shows(pane.Dice, "forced=0", "D&D 5e attack").Lacks(pane.Dice, "natural(")
	s.Press(tea.KeyEsc).Type("@v5.rou").Shows(pane.Dice, "d10kh")
}

func TestTheEmptyPromptOffersAFollowUp(t *testing.T) {
	t.Parallel()
	s := inAVault(t, 80, 24, map[string]string{"omen.txt": "Roll twice\ncrows"})
	s.Faces(1).Enter("@omen").Shows(pane.Dice, "tab follows up: 2x @omen")
	s.Faces(2, 2).Press(tea.KeyTab, tea.KeyEnter).Shows(pane.Dice, "enter rolls 2x @omen")
	s.Faces(1).Enter("@omen").Press(tea.KeyEsc).Shows(pane.Dice, "enter rolls @omen")
}

func TestColumnsHaveTheirHeadersAndALongRowSaysThatItIsCut(t *testing.T) {
	t.Parallel()
	s := inAVault(t, 80, 24, map[string]string{"sky.csv": "d1,Summer,Fall,Winter\n1,haze,,sleet", "tale.txt": strings.Repeat("and on ", 200)})
	s.Enter("@sky").Shows(pane.Dice, "Summer: haze", "Winter: sleet").Lacks(pane.Dice, "Fall")
	s.Enter("@tale").Shows(pane.Dice, "ctrl+o")
}

// BenchmarkKeystrokeAmong5000Names is a key, its reading and the frame after it, while a name is typed.
func BenchmarkKeystrokeAmong5000Names(b *testing.B) {
	notes := map[string]string{}
	for i := range 5000 {
		theme, kind := fmt.Sprint("Theme", i/5), []string{"Peril", "Feature", "Opportunity", "Name", "Area"}[i%5]
		notes[fmt.Sprintf("Region %d/Location %s %s.md", i%50, theme, kind)] = fmt.Sprintf("# %s of place%d\n|d2|Result|\n|-|-|\n|1|a|\n|2|b|", kind, i)
	}
	s := inAVault(b, 200, 60, notes)
	for _, typed := range []string{"@l", "@peril", "@location peril theme1", "@plcae1", "peril", "location theme1 peril", "location 2d6"} {
		b.Run(typed, func(b *testing.B) {
			s.Press(tea.KeyEsc).Type(typed[:len(typed)-1])
			keys := []tea.Msg{uitest.Typing(typed[len(typed)-1:]), tea.KeyMsg{Type: tea.KeyBackspace}}
			for i := 0; b.Loop(); i++ {
				s.Send(keys[i%2])
				s.View()
			}
		})
	}
}

func TestTheListComesBackWithItsHeadInView(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("@hp := 9 of 12", "@sword = d8").Press(tea.KeyF2, tea.KeyTab, tea.KeyDown, tea.KeyDown, tea.KeyEsc)
	s.Type("@bl").Press(tea.KeyEsc).Shows(pane.Dice, "in play")
}
