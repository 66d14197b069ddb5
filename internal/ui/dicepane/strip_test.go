package dicepane_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/ledger"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

func TestCountersStayOverThePrompt(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "ogre.dice"), []byte("@hp = 59 of 59\n"), 0o600))
	options := withLibrary(t, folder)
	s := uitest.Start(t, options, 80, 24).Faces(6, 5).Enter("@ogre.hp -= 2d6").Shows(pane.Dice, "ogre.hp 48/59 >", "ogre.hp 59 → 48")
	s.Enter("@torches := 3 of 4").Shows(pane.Dice, "ogre.hp 48/59 · torches ●●●○ > enter edits", "torches is 3", "ogre.hp 59 → 48")
	uitest.Start(t, options, 80, 24).Shows(pane.Dice, "ogre.hp 48/59 · torches ●●●○ >")

	s.Enter("@torches -= 1").Press(tea.KeyEnter).Shows(pane.Dice, "torches ●●○○ > @torches -= 1")
	s.Press(tea.KeyEnter).Enter("reset @ogre").Shows(pane.Dice, "torches ●○○○ >", "reset @ogre.hp (was 48)").Lacks(pane.Dice, "48/59")
}

func TestCountersThatDoNotFitAreCounted(t *testing.T) {
	t.Parallel()
	s := uitest.New(t)
	for orc := range 20 {
		s.Enter(fmt.Sprintf("@orc%d := 15 of 15", orc))
	}
	s.Shows(pane.Dice, "orc19 15/15", "more >").Lacks(pane.Dice, "orc0 ")
	s.Enter("@orc0 -= 1").Shows(pane.Dice, "orc0 14/15")
}

func TestUndoHasAKeyAndShowsWhatStands(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Press(tea.KeyF4).Shows(pane.Dice, "there is nothing to undo").Lacks(pane.Dice, "> undo")
	s.Enter("@hp := 30").Faces(5, 8).Enter("@hp -= d8", "reroll a").Says("f4 undo").Type("undo").Shows(pane.Dice, "take back reroll a of @hp -= d8")
	s.Press(tea.KeyEnter).Shows(pane.Dice, "hp 25 >", "hp 22 → 25", "hp 30 → 25").Shows(pane.History, "undone")
	s.Press(tea.KeyShiftTab, tea.KeyF4).Shows(pane.Dice, "hp 30 > enter edits @hp -= d8", "undid @hp -= d8: hp 25 → 30").Lacks(pane.Dice, "30 → 25")
}

func TestPlusAndMinusChangeTheListedCounter(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("@alarm := 0 of 6", "@ammo = 20").Type("@a").Press(tea.KeyDown).Shows(pane.Dice, "alarm ○○○○○○", "ammo 20").Says("+ - change")
	s.Type("++").Shows(pane.Dice, "alarm ●●○○○○").Press(tea.KeyDown).Type("-").Type("-").Shows(pane.Dice, "alarm ●●○○○○", "ammo 18")
	s.Press(tea.KeyF4).Shows(pane.Dice, "ammo 19")
	s.Press(tea.KeyEsc, tea.KeyEsc).Type("@ammo = 5").Shows(pane.Dice, "this removes the counter @ammo (19) for good")
}

func TestAPinnedDealIsInTheOrderOfItsDeck(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Faces(30, 1, 7).Enter("deal @deck.jokers to Ana, Bo, orcs").Press(tea.KeyF3)
	s.Shows(pane.Dice, "1. Bo: joker · 2. orcs: K♠ 3. Ana: 8♣ deck.jokers 51/54 >")
	s.Faces(3, 4).Enter("deal @deck.jokers to Cy, Di").Says("f3 pin").Press(tea.KeyF3).Shows(pane.Dice, "1. Cy: A♠ · 2. Di: A♥")
	s.Press(tea.KeyF4).Lacks(pane.Dice, "1. Cy")
	s.Enter("@slow = d{30, 10, 20}").Faces(20, 30, 10).Enter("deal @slow to a, b, c").Press(tea.KeyF3).Shows(pane.Dice, "1. b: 30 · 2. c: 10 · 3. a: 20")
}

func TestAPinnedHolderGoesByTheBetterCard(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Faces(5, 9, 13, 1, 2, 40, 1).Enter("@bennies := 3", "deal @deck to Ana, Bo, Cy").Press(tea.KeyF3)
	s.Enter("@bennies -= 1; deal @deck to cy").Shows(pane.Dice, "1. Cy: A♠ · 2. Ana: K♠ 3. Bo: Q♠")
	s.Press(tea.KeyF4).Shows(pane.Dice, "1. Ana: K♠ · 2. Bo: Q♠ 3. Cy: J♠")
	s.Enter("deal @deck to Di", "deal @deck to Ana").Shows(pane.Dice, "1. Ana: K♠ · 2. Bo: Q♠ 3. Cy: J♠", "deck 47/52")
	s.Enter("@a := 5; @a -= d1").Says("f3 unpin")
}

func TestADealComesBackIntoViewWhoeverUndoes(t *testing.T) {
	t.Parallel()
	options := withLibrary(t, t.TempDir())
	s := uitest.Start(t, options, 80, 24).Faces(30, 1, 4).Enter("deal @deck to Ana, Bo", "d6+1000").Shows(pane.History, "1004")
	_, err := session.New(options.Session.History, 1).Play("undo")
	require.NoError(t, err)
	s.Poll().Press(tea.KeyF3).Shows(pane.Dice, "1. Bo: A♠ · 2. Ana: 7♥")
}

func TestTheOddsAndTheSheetFollowADeck(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "six.txt"), []byte("ant\nbee\ncat\ndog\neel\nfox\n"), 0o600))
	s := uitest.Start(t, withLibrary(t, folder), 120, 40).Faces(1, 2, 1).Enter("deal @six", "deal @six").Type("deal @six").Shows(pane.Dice, "six 4/6", "25")
	s.Press(tea.KeyEsc).Enter("@bag = d3", "deal @bag").Shows(pane.Dice, "bag 2/3")
	s.Enter("@bag = d4").Shows(pane.Dice, "bag 4/4").Enter("@bag = 5").Lacks(pane.Dice, "bag 4/4").Lacks(pane.Dice, "bag 2/3")
}

func TestAHandSaysWhoseItIsAndAListWhatEachCounterCameTo(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Enter("deal @deck to Ana").Shows(pane.Dice, "51 left · Ana")
	s.Enter("@orc := 7 of 7").Faces(6, 6, 2).Enter("@dmg := 2d6; @orc -= @dnd.save(d20, 15, @dmg)").Shows(pane.Dice, "orc 12 7 → 0 failure")
}

func TestRemovingARowSaysWhatItTakesBack(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("@hp := 30").Faces(5).Enter("@hp -= d8").Press(tea.KeyShiftTab, tea.KeyDown, tea.KeyDelete)
	s.Says("Remove this row for good? y/n · then hp stays 25").Type("y").Press(tea.KeyDelete)
	s.Says("y/n · then hp 25 → 30").Type("y").Poll().Shows(pane.Dice, "hp 30 >").Lacks(pane.Dice, "25")
}

func TestACounterWaitsForTheDiceToLand(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Enter("@hp := 500").Faces(6).Enter("@hp -= d6").Poll().Shows(pane.Dice, "hp 500 >").Lacks(pane.Dice, "494")
	for s.Tick() {
	}
	s.Shows(pane.Dice, "hp 494 >")
}

func TestAPinnedResultOutlastsTheNext(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Press(tea.KeyF3).Says("Nothing has been rolled")
	s.Faces(9, 20, 4, 15).Enter("d20+1 Thorin; d20+3 Elara; 2x d20 orc").Says("f3 pin").Press(tea.KeyF3)
	attack.on(s).Shows(pane.Dice, "1. Elara: 23 · 2. orc 2: 15 3. Thorin: 10 · 4. orc 1: 4 >", "damage").Says("f3 unpin")
	s.Press(tea.KeyF3).Lacks(pane.Dice, "Elara")
}

func TestALongOrderTakesMoreRoom(t *testing.T) {
	t.Parallel()
	s := atTheTable(t, 80, 24).Enter("@hp := 9").Faces(20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 1).Enter("d20 Thorin; d20 Elara; 9x d20 goblin; d20 ogre")
	s.Press(tea.KeyF3).Shows(pane.Dice, "Thorin: 20 · Elara: 19", "ogre: 1 hp 9 >")
}

func TestATypedHashIsANoteAndAPastedOneIsNot(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Faces(4, 3).Enter("d6").Type("# ask @th").Shows(pane.Dice, "a note").Press(tea.KeyEnter)
	s.Shows(pane.History, "ask @th").Shows(pane.Dice, "enter rolls d6").Lacks(pane.Dice, "a note")
	s.Paste("# a comment\n@last+100").Shows(pane.History, "104").Lacks(pane.History, "comment")
	assert.NotContains(t, strings.Fields(s.Enter(`"we rest"`).Shows(pane.Dice, "we rest").Words(pane.Dice)), "0")
}

func TestRemovingTheLastRollGivesLastBack(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("100", "200").Press(tea.KeyShiftTab, tea.KeyDelete).Type("y").Poll().Press(tea.KeyTab)
	s.Shows(pane.Dice, "enter rolls 100").Type("d2+@last").Shows(pane.Dice, "mean 101.5")
}

func BenchmarkSheet(b *testing.B) {
	theme := render.NewTheme(render.Colour, true)
	for _, counters := range []int{10, 1000} {
		var balances []ledger.Balance
		for i := range counters {
			balances = append(balances, ledger.Balance{Name: fmt.Sprint("orc", i, ".hp"), Counter: &ledger.Counter{Value: 9, Bounds: &ledger.Bounds{Max: 15}}})
		}
		b.Run(fmt.Sprint(counters), func(b *testing.B) {
			for b.Loop() {
				diceview.Sheet(theme, balances, 100, 14)
			}
		})
	}
}
