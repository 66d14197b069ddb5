package historypane_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dicetui/internal/history"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/session"
	"dicetui/internal/slots/gamefile"
)

// fill adds the rolls 1, 2, 3 and so on, as another process would.
func fill(t testing.TB, past *history.History, rolls int) {
	player := session.New(past, 1)
	for i := 1; i <= rolls; i++ {
		_, err := player.Play(fmt.Sprintf("%d # roll", i))
		require.NoError(t, err)
		if i%10_000 == 0 || i == rolls {
			require.NoError(t, player.Commit())
		}
	}
}

func TestScrollingPagesThroughEveryEntry(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	fill(t, past, 500)
	s := uitest.Start(t, uitest.Options(past), 80, 24).Press(tea.KeyShiftTab)
	selected := func() string { return regexp.MustCompile(`▸\S+ (\d+)`).FindStringSubmatch(s.Words(pane.History))[1] }
	for want := 500; want > 1; want-- {
		require.Equal(t, strconv.Itoa(want), selected())
		s.Type("j")
	}
	s.Press(tea.KeyHome)
	assert.Equal(t, "500", selected())
	s.Type(strings.Repeat("j", 200)) // faster than the entries can be read
	assert.Equal(t, "300", selected())
	s.Press(tea.KeyEnd, tea.KeyDown, tea.KeyPgUp)
	assert.Equal(t, "5", selected())
	s.Send(tea.MouseMsg{X: 5, Y: 20, Button: tea.MouseButtonWheelDown})
	assert.Equal(t, "4", selected())
}

func TestSearchRollAgainAndEdit(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("1d8 # Épée", "2d6 # quarrel").Press(tea.KeyCtrlS, tea.KeyCtrlR)
	s.Type("FISH").Shows(pane.History, "spin").Lacks(pane.History, "1d8")
	s.Press(tea.KeyEsc, tea.KeyCtrlR).Type("q").Shows(pane.History, "quarrel").Type("?").Shows(pane.History, "Nothing matches")
	assert.False(t, s.Quit)
	s.Press(tea.KeyEsc, tea.KeyCtrlR).Type("éPÉ").Press(tea.KeyEnter).Type("r")
	assert.Equal(t, 2, strings.Count(s.Words(pane.History), "Épée"))
	s.Type("e").Shows(pane.Dice, "> 1d8 # Épée").Press(tea.KeyEnter).Shows(pane.History, "spin")
	assert.True(t, s.Press(tea.KeyTab).Type("q").Quit)
}

func TestEscGoesBackToWhereTheSearchBegan(t *testing.T) {
	t.Parallel()
	for _, search := range []func(*uitest.Screen){
		func(*uitest.Screen) {},
		func(s *uitest.Screen) { s.Type("d6") },
		func(s *uitest.Screen) { s.Type("d6").Press(tea.KeyEnter) },
	} {
		s := uitest.New(t).Enter("2d6").Press(tea.KeyCtrlR)
		search(s)
		s.Press(tea.KeyEsc).Type("round(").Shows(pane.Dice, "> round(").Lacks(pane.History, "search")
	}
	s := uitest.New(t).Enter("2d6").Press(tea.KeyShiftTab, tea.KeyCtrlR).Type("d6").Press(tea.KeyEsc)
	s.Shows(pane.History, "▸")
}

func TestADefinitionThatMustWaitLeavesThePromptAndNoWarning(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "history.db")
	require.NoError(t, os.WriteFile(path, []byte("this was once a database"), 0o600))
	s := uitest.Start(t, uitest.Options(history.New(path)), 80, 24).Enter("@x = 42")
	s.Says("1 result not yet saved").Lacks(pane.Dice, "> @x")
	require.NoError(t, os.Remove(path))
	require.NoError(t, s.Session.History.Retry())
	assert.NotRegexp(t, "not yet|lasts only|warning", s.Poll().Text())
}

func TestAHistoryThatIsDeletedIsSaidToBe(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "history.db")
	s := uitest.Start(t, uitest.Options(history.New(path)), 80, 24).Enter("1 # before")
	require.NoError(t, os.Remove(path))
	s.Enter("2 # after").Says("the history was moved, deleted or emptied").Shows(pane.History, "after").Lacks(pane.History, "before")
	assert.FileExists(t, path)
}

func TestKeysWaitForASearchThatIsStillRunning(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("2d6", "d12").Press(tea.KeyCtrlR)
	_, search := s.Update(uitest.Typing("2d6"))
	s.Press(tea.KeyEnter).Type("e+1").Run(search)
	s.Shows(pane.Dice, "> 2d6+1")
}

func TestRollsOfAnotherProcessAppear(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	s := uitest.Start(t, uitest.Options(past), 80, 24)
	fill(t, past, 2)
	s.Poll().Shows(pane.History, "2 # roll")
}

func TestTheRollsOfALineAreOneRow(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Resize(120, 40).Faces(4, 5, 6, 2).Enter("d20+2 [Ada]; 3x d20 [goblin]")
	s.Shows(pane.History, "4 rolls: Ada 6 · goblin 5 · 6 · 2")
	s.Resize(80, 24).Enter("99x 1234").Shows(pane.History, "99 rolls: 1234 · 1234", "· 1234 …")
}

func TestAFoldedRowIsOpenedCopiedEditedAndRolledWhole(t *testing.T) {
	t.Parallel()
	const line = "d20+7 vs 15; d8+4 [slash]"
	s := uitest.New(t).Faces(12, 5, 2, 8).Enter(line).Shows(pane.History, "19 pass · slash 9")
	s.Press(tea.KeyShiftTab, tea.KeyEnter).Says("d20+7 vs 15: [12]+7 = 19", "[5]+4 = 9").Press(tea.KeyEsc)
	s.Type("y").Says("Copied")
	assert.Equal(t, "d20+7: success, total 19 (rolled 12 on a d20)\nslash (d8+4): 9 (rolled 5 on a d8)", s.Clipboard)
	s.Type("r").Shows(pane.History, "9 fail · slash 12")
	s.Type("e").Shows(pane.Dice, "> "+line)
}

func TestASearchListsTheRollsThatMatchOneByOne(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("7 [fire]; 8 [ice]; 9 [fire]").Press(tea.KeyCtrlR).Type("fire")
	s.Shows(pane.History, "7 [fire]", "9 [fire]").Lacks(pane.History, "ice")
}

func TestARoundIsListedWithItsGameAndFreeSpins(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	player := session.New(past, 1)
	player.Game = gamefile.BuiltIns()[1]
	round := player.Spin()
	for round.FreeSpins == 0 {
		round = player.Spin()
	}
	require.NoError(t, player.Commit())
	s := uitest.Start(t, uitest.Options(past), 80, 24)
	s.Shows(pane.History, "Night Market spin", fmt.Sprintf("%s %d free spins", round.Win, round.FreeSpins))
	s.Press(tea.KeyShiftTab, tea.KeyEnter, tea.KeyEnd).Says("round win " + round.Win.String())
	s.Press(tea.KeyEsc, tea.KeyCtrlY)
	assert.Regexp(t, "^Night Market: .*: win "+round.Win.String()+" .*free spins", s.Clipboard)
}

func TestARowHasItsVerdictAndANatural20Or1(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Resize(100, 40).Faces(3, 20, 1, 19, 2, 1, 7)
	s.Enter("2d20kh+5 vs 15", "d20", "d20+1", "d{heads, tails}", "2x d20")
	s.Shows(pane.History, "25 nat 20 success by 10", "[1] 1 nat 1", "[tails] tails", "1 nat 1 · 7").Lacks(pane.History, "20 nat")
}

func TestStatsFollowTheSearchAndLeaveTypingFree(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Resize(80, 60).Enter("200x d20 # Ada", "99d6").Press(tea.KeyShiftTab)
	s.Type("s").Says("the last 12 hours", "d20", "d6").Type("S").Says("Stats · all time").Press(tea.KeyEsc)
	s.Type("/ada").Press(tea.KeyEnter).Type("s").Says("search: ada", "d20")
	assert.NotContains(t, s.Text(), "d6")

	_, counting := s.Update(uitest.Typing("S"))
	s.Says("Working…").Press(tea.KeyTab).Type("d8").Run(counting).Shows(pane.Dice, "> d8")
}

func TestNewRowsWaitForTheDiceToSettle(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Enter("d6 # mine")
	fill(t, s.Session.History, 1)
	s.Poll().Shows(pane.History, "1 # roll").Lacks(pane.History, "mine")
	for s.Tick() {
	}
	s.Shows(pane.History, "mine")
}

func TestAnEarlierSpinWithTheSameStopsKeepsItsWin(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	uitest.Start(t, uitest.Options(past), 80, 24).Press(tea.KeyCtrlS)
	sameSeed := uitest.Options(past)
	sameSeed.Animate = true
	s := uitest.Start(t, sameSeed, 80, 24).Press(tea.KeyCtrlS).Shows(pane.History, "400")
	assert.Equal(t, 1, strings.Count(s.Words(pane.History), "playing…"))
}

func TestOnlyASpinIsReplayed(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Press(tea.KeyCtrlS).Enter("d6").Press(tea.KeyShiftTab)
	s.Type("p").Says("Only a spin can be replayed.").Type("j").Says("p replay").Type("p").Shows(pane.Reels, "Replay")
}

func TestNothingGivesAwayASpinThatIsBeingPlayed(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Press(tea.KeyCtrlS, tea.KeyShiftTab).Lacks(pane.History, "400")
	s.Type("y").Says("still being played").Type("s").Says("Finish the round")
	assert.Empty(t, s.Clipboard)
	s.Type("/fish").Shows(pane.History, "Nothing matches.")
	s.Press(tea.KeyCtrlS).Shows(pane.History, "search: fish", "400")
}

func TestALongRollKeepsItsNatural20(t *testing.T) {
	t.Parallel()
	ones := slices.Repeat([]float64{1}, 300)
	uitest.New(t).Faces(append([]float64{20}, ones...)...).Enter("d20+300d6").Shows(pane.History, "320 nat 20")
	uitest.New(t).Faces(append(ones, 2)...).Enter("301d20dl1dh299").Lacks(pane.History, "nat")
}

func TestNoKeyIsSilent(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Press(tea.KeyShiftTab)
	s.Press(tea.KeyEnter).Says("There is no entry to select.")
	s.Type("x").Says("x does nothing here")
	s.Press(tea.KeyCtrlS, tea.KeyTab).Type("e").Says("Only a roll can be edited.")
	s.Type("k").Says("There is nothing newer.").Type("j").Says("There is nothing older.")
}

func BenchmarkHistory(b *testing.B) {
	for _, entries := range []int{1000, 1_000_000} {
		path := filepath.Join(b.TempDir(), "history.db")
		past := history.New(path)
		fill(b, past, entries)
		b.Run(fmt.Sprint("start-up/", entries), func(b *testing.B) {
			for b.Loop() {
				fresh := history.New(path)
				uitest.Start(b, uitest.Options(fresh), 80, 24).View()
				fresh.Close()
			}
		})
		b.Run(fmt.Sprint("page down/", entries), func(b *testing.B) {
			s := uitest.Start(b, uitest.Options(past), 80, 24).Press(tea.KeyShiftTab)
			for i := 1; b.Loop(); i++ {
				s.Press(tea.KeyPgDown).View()
				if i%200 == 0 {
					s.Press(tea.KeyHome)
				}
			}
		})
		b.Run(fmt.Sprint("search for nothing/", entries), func(b *testing.B) {
			s := uitest.Start(b, uitest.Options(past), 80, 24)
			for b.Loop() {
				s.Press(tea.KeyCtrlR).Type("z").Press(tea.KeyEsc)
			}
		})
		past.Close()
	}
}
