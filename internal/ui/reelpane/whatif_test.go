package reelpane_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/random"
	"dicetui/internal/render"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

// clickOn clicks the first place on the screen that has some text.
func clickOn(t *testing.T, s *uitest.Screen, text string) *uitest.Screen {
	for y, line := range strings.Split(s.Text(), "\n") {
		if left, _, found := strings.Cut(line, text); found {
			return s.Click(render.Width(left), y)
		}
	}
	require.Failf(t, "nothing to click", "%q is not in\n%s", text, s.Text())
	return s
}

func TestAnyCellTakesAnySymbolFromTheKeyboard(t *testing.T) {
	t.Parallel()
	s := spun(t, "", fishSeed).Type("e").Shows(pane.Reels, "reel 1, row 2", "[fish]")
	s.Type("q").Shows(pane.Reels, "?Q?", "[Q]", "would win 0, not 400") // and q does not quit
	s.Press(tea.KeySpace).Shows(pane.Reels, "?J?").Type("--").Shows(pane.Reels, "?K?")
	s.Type("z").Says(`No symbol has "z" in its name`)
	s.Press(tea.KeyBackspace).Lacks(pane.Reels, "What-if")
	s.Press(tea.KeyUp).Type("F").Shows(pane.Reels, "would win 800, not 400")
	s.Press(tea.KeyEnter).Shows(pane.Reels, "fish +400", "1 spin · bet 25 · won 400")
	s.Press(tea.KeyEsc).Shows(pane.Reels, "win 400").Lacks(pane.Reels, "What-if")
}

func TestThePaletteShowsTheInitialsThatItTakes(t *testing.T) {
	t.Parallel()
	spun(t, "night-market", featureSeed).Type("e").Shows(pane.Reels, "noodl…", "lante…")
}

func TestALetterGoesThroughTheSymbolsThatHaveIt(t *testing.T) {
	t.Parallel()
	s := spun(t, sixByFour, 1).Type("e7").Shows(pane.Reels, "?s7?")
	s.Type("s").Shows(pane.Reels, "?s8?")
}

func TestAnyCellTakesAnySymbolFromTheMouse(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{80, 24}, {120, 35}, {200, 60}} {
		s := spun(t, "", fishSeed).Resize(size[0], size[1])
		clickOn(t, s, "WILD").Lacks(pane.Reels, "row 2")
		clickOn(t, s, "WILD").Shows(pane.Reels, "reel 4, row 2")
		lines := strings.Split(s.Text(), "\n")
		for y, line := range lines {
			if left, _, found := strings.Cut(line, "wild]"); found {
				s.Click(render.Width(left), y-1) // the symbol above it
			}
		}
		s.Shows(pane.Reels, "What-if", "fish]", "would win 400")
	}
}

func TestAGridAtThePromptGoesOnTheReels(t *testing.T) {
	t.Parallel()
	const rows = "fish bell fish K A / fish fish wild fish Q / A K Q bell fish"
	for line, sum := range map[string]string{
		"ways 2,1,2,1,1":                  "crown: 2×1×2×1×1 = 4 ways × 600 = 2,400",
		"Ways gem 3 x 1 x 1 x 0 x 2":      "gem: 3×1×1 = 3 ways × 40 = 120",
		"ways 0,3,3,3,3":                  "crown: not on reel 1",
		"dicetui ways --counts 1,1,2,0,1": "crown: 1×1×2 = 2 ways × 60 = 120",
		"dicetui ways '" + rows + "'":     "fish: 2×1×2×1×1 = 4 ways × 100 = 400",
		rows:                              "fish: 2×1×2×1×1 = 4 ways × 100 = 400",
		"🐟🐟🐟💎💎 / 🔔🔔💎💎💎 / A, K, Q, J, J": "fish: 1×1×1 = 1 way × 15 = 15",
	} {
		s := uitest.New(t).Type(line).Shows(pane.Dice, "enter puts this grid on the reels").Press(tea.KeyEnter)
		s.Shows(pane.Reels, "What-if", sum, "0 spins").Lacks(pane.History, "spin ")
		s.Enter("d1 + 700").Shows(pane.History, "701").Shows(pane.Reels, "What-if", "0 spins")
		s.Press(tea.KeyTab, tea.KeyEsc).Lacks(pane.Reels, "What-if")
	}
}

func TestATypedGridLeavesTheFocusWhereTheReelsWereHidden(t *testing.T) {
	t.Parallel()
	diceOnly := uitest.New(t).Press(tea.KeyF2).Enter("ways 2,1,2,1,1", "d1 + 700")
	diceOnly.Shows(pane.History, "701").Shows(pane.Reels, "What-if", "0 spins")

	narrow := uitest.New(t).Resize(60, 24).Press(tea.KeyF2).Enter("ways 2,1,2,1,1").Says("tab goes to the reels")
	narrow.Enter("d1 + 700").Shows(pane.Dice, "d1 + 700").Press(tea.KeyTab).Shows(pane.Reels, "What-if", "0 spins")
}

func TestATypedGridDoesNotLookLikeAFreeSpin(t *testing.T) {
	t.Parallel()
	s := spun(t, "night-market", featureSeed).Resize(240, 30).Press(tea.KeySpace).Shows(pane.Reels, "┯").Lacks(pane.Reels, "Coins for each way")
	s.Press(tea.KeyShiftTab).Enter("ways 2,1,2,1,1").Shows(pane.Reels, "would win 2,000", "Coins for each way").Lacks(pane.Reels, "┯")
}

func TestAPastedGridWaitsAtThePromptAndCanBeChanged(t *testing.T) {
	t.Parallel()
	s := spun(t, "", 7).Paste("fish\tbell\tfish\tK\tA\r\nfish fish wild fish Q\r\n\r\nA K Q bell fish\r\n")
	s.Shows(pane.Dice, "enter puts this grid").Press(tea.KeyEnter).Shows(pane.Reels, "would win 400")
	s.Press(tea.KeyTab).Type("2").Shows(pane.Reels, "would win", "not 400", "fish +400")
	s.Press(tea.KeyEsc).Shows(pane.Reels, "would win 400").Press(tea.KeyEsc).Shows(pane.Reels, "gem: 1×2")
}

func TestOnlyAWholeGridOfNumbersIsNoRoll(t *testing.T) {
	t.Parallel()
	game := saveGame(t, filepath.Join(t.TempDir(), "game.toml"), `rows = 2
bet = 1
reels = [["10", "A"], ["10", "A"]]
symbol = [{ name = "10", pays.2 = 5 }, { name = "A" }]`)
	s := uitest.Start(t, optionsFor(t, game, 1), 80, 24).Enter("10 / 10").Shows(pane.History, "10").Lacks(pane.Reels, "What-if")
	s.Paste("10 A\nA 10").Press(tea.KeyEnter).Shows(pane.Reels, "would win 5")
}

func TestAFaultyGridStaysAtThePromptWithItsCause(t *testing.T) {
	t.Parallel()
	for line, cause := range map[string]string{
		"ways 2,1,2":                          "3 counts given, and the game has 5 reels",
		"ways 2,1,4,1,1":                      `reel 3: a count is a whole number from 0 to 3, not "4"`,
		"ways 2,-1,1.5,1,1":                   `reel 2: a count is a whole number from 0 to 3, not "-1"`,
		"ways fsh 1,1,1,1,1":                  `did you mean "fish"?`,
		"A K Q J A":                           "the grid has 1 row",
		"A K Q J A / A K Q J A / A K bel J A": `row 3, reel 3: unknown symbol "bel"`,
	} {
		uitest.New(t).Enter(line).Shows(pane.Dice, "> ", cause).Lacks(pane.Reels, "What-if")
	}
}

func TestEveryHintGivesWhatItsKeyThenWins(t *testing.T) {
	t.Parallel()
	hint := regexp.MustCompile(`press (.): .*?\w+ (?:wins|stays at) ([\d,]+|nothing)(?:; spin total ([\d,]+))?`)
	for seed := random.Seed(featureSeed); seed < featureSeed+4; seed++ {
		s := spun(t, "night-market", seed)
		for _, move := range "hkjjllkl" {
			said := hint.FindStringSubmatch(s.Type(string(move)).Words(pane.Reels))
			if said == nil {
				continue
			}
			total := strings.Replace(said[2], "nothing", "0", 1)
			if said[3] != "" {
				total = said[3]
			}
			assert.Regexp(t, "would win "+total+"[ ,]", s.Type(said[1]).Words(pane.Reels), said[0])
			s.Press(tea.KeyEsc)
		}
	}
}
