package reelpane_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/random"
	"dicetui/internal/render"
	"dicetui/internal/session"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/ui"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

const (
	fishSeed    = 3   // the default game's first spin wins 400 with fish
	featureSeed = 196 // Night Market's first round has 8 free spins, and wins 1,042
	cascadeSeed = 87  // Windfall's first spin wins 8, 60, 180 and 25
	sixByFour   = "../../slots/analysis/testdata/6x4-mid.toml"
	eightBySix  = "testdata/8x6.toml"
)

func optionsFor(t testing.TB, game string, seed random.Seed) ui.Options {
	past := uitest.NewHistory(t)
	options := uitest.Options(past)
	options.Session = session.New(past, seed)
	options.Source = gamefile.NewSource(game)
	var err error
	options.Session.Game, err = options.Source.Load()
	require.NoError(t, err)
	return options
}

// spun returns a screen of 80×24 with the focus on the reels, after one spin.
func spun(t *testing.T, game string, seed random.Seed) *uitest.Screen {
	return uitest.Start(t, optionsFor(t, game, seed), 80, 24).Press(tea.KeyTab, tea.KeySpace)
}

func saveGame(t *testing.T, path, content string) string {
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// fixedGame returns the file of a game with one row, which shows some symbols in
// every spin. A has pays, and the wild is on no strip.
func fixedGame(t *testing.T, pays string, row ...string) string {
	return saveGame(t, filepath.Join(t.TempDir(), "game.toml"), fixedRules(pays, row...))
}

func fixedRules(pays string, row ...string) string {
	return fmt.Sprintf(`name = "Mine"
rows = 1
bet = 10
reels = [["%s"]]
symbol = [{ name = "A", pays = { %s } }, { name = "B" }, { name = "wild", wild = true }]
`, strings.Join(row, `"], ["`), pays)
}

func TestTheReelsAtRestSayWhatWaysAre(t *testing.T) {
	t.Parallel()
	uitest.New(t).Shows(pane.Reels, "3×3×3×3×3 = 243 ways", "one cell from each reel", "ctrl+s spins, for 25 play coins")
}

func TestASpinIsMarkedSummedAndListed(t *testing.T) {
	t.Parallel()
	uitest.New(t).Press(tea.KeyCtrlS).
		Shows(pane.Reels, "*🐟*", "*WILD*", "1 × 1 × 1 × 2 × 2 4 400", "fish: 1×1×1×2×2 = 4 ways × 100 = 400", "A 1 × 2 0 1 0 2 –", "1 spin · bet 25 · won 400").
		Shows(pane.History, "fish, 5 reels, 4 ways 400").
		Resize(120, 35).Shows(pane.Reels, "A 1 × 2 0 1 0 2 short")
}

func TestTheWinIsWithheldWhileTheReelsTurn(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, "", fishSeed)
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Press(tea.KeyCtrlS)
	frames := 0
	for !strings.Contains(s.Words(pane.Reels), "won 400") {
		s.Lacks(pane.History, "400").Lacks(pane.Reels, "400").Shows(pane.Reels, "0 spins")
		require.True(t, s.Tick())
		frames++
	}
	assert.Greater(t, frames, 10)
	s.Shows(pane.History, "400")

	s.Press(tea.KeyCtrlS, tea.KeyCtrlS).Shows(pane.Reels, "2 spins") // a second press stops the reels
}

func TestTheWinnerIsExplainedFirstAndThenWhatIsUnderTheCursor(t *testing.T) {
	t.Parallel()
	s := spun(t, "", fishSeed).Shows(pane.Reels, "[🐟]", "×2 ×2 ×2 ×1.5 ×1.5", "one more wild, for fish", "press w: on reel 1, fish wins 800")
	s.Press(tea.KeyUp).Shows(pane.Reels, "[A]", "›A‹", "A: 1×2 = 2 ways, too short", "press 3: A wins 30; spin total 830")
	s.Type("3").Shows(pane.Reels, "A: 1×2×1×1 = 2 ways × 15 = 30")
}

func TestAClickMovesTheCursor(t *testing.T) {
	t.Parallel()
	s := spun(t, "", fishSeed)
	clickOn(t, s, "WILD").Shows(pane.Reels, "[WILD]", "the wild stands in for every symbol")
}

func TestAWhatIfKeepsItsSymbolAndAgreesWithItsHint(t *testing.T) {
	t.Parallel()
	s := spun(t, "", 7).Shows(pane.Reels, "gem: 1×2 = 2 ways", "×2 ×1.5 pays")
	s.Type("w").Shows(pane.Reels, "gem: 1×3 = 3 ways", "gem +1 way")

	s = spun(t, "", 7).Press(tea.KeyLeft).Shows(pane.Reels, "bell: on reel 1 only, 2 ways", "×1.5")
	s.Type("w").Shows(pane.Reels, "bell: on reel 1 only, 3 ways")
	s.Type("1").Says("Every cell of reel 1 counts for bell already.")
}

func TestAWhatIfEntersNeitherHistoryNorTally(t *testing.T) {
	t.Parallel()
	s := spun(t, "", fishSeed)
	listed := s.Words(pane.History)
	s.Type("3").Shows(pane.Reels, "What-if, not counted", "would win 830, not 400", "fish +400 · A +30", "1 spin · bet 25 · won 400")
	s.Type("2").Shows(pane.Reels, "?WILD?", "= 16 ways").Type("w").Shows(pane.Reels, "= 8 ways")
	s.Press(tea.KeyEsc).Lacks(pane.Reels, "?WILD?").Shows(pane.Reels, "= 4 ways")
	assert.Equal(t, listed, s.Words(pane.History))
}

func TestTheWinningWaysAreTracedInTurn(t *testing.T) {
	t.Parallel()
	s := spun(t, "", fishSeed)
	all := s.Words(pane.Reels)
	grids := map[string]bool{}
	for way := 1; way <= 4; way++ {
		s.Type("n").Shows(pane.Reels, fmt.Sprintf("way %d of 4: fish on 5 reels pays 100", way))
		grid, _, _ := strings.Cut(s.Words(pane.Reels), "╰")
		assert.Equal(t, 5, strings.Count(grid, "*")/2, "one cell on each reel")
		grids[grid] = true
	}
	assert.Len(t, grids, 4)
	assert.Equal(t, all, s.Type("n").Words(pane.Reels))
	s.Type("N").Shows(pane.Reels, "way 4 of 4")
}

func TestNoKeyDoesNothingInSilence(t *testing.T) {
	t.Parallel()
	noWild := saveGame(t, filepath.Join(t.TempDir(), "game.toml"), `rows = 1
bet = 1
reels = [["A"], ["B"]]
symbol = [{ name = "A", pays = { 2 = 1 } }, { name = "B" }]`)
	for keys, notice := range map[string]string{
		"n": "No way wins on this grid",
		"w": "This game has no wild.",
		"k": "That is the edge of the grid.",
		"s": "There are no cascades or free spins to skip.",
		"a": "in a game that has them",
		"x": "x does nothing here",
	} {
		spun(t, noWild, 1).Type(keys).Says(notice)
	}
	spun(t, noWild, 1).Press(tea.KeyEsc).Says("nothing to undo").Press(tea.KeyPgDown).Says("no more symbols")
	spun(t, "", 1).Type("6").Says("This game has only 5 reels.")
	uitest.New(t).Press(tea.KeyTab).Type("r").Says("no spin to replay").Press(tea.KeyCtrlY).Says("no spin to copy")
}

func TestAWildThatCannotLandSaysSo(t *testing.T) {
	t.Parallel()
	spun(t, fixedGame(t, "3 = 5", "A", "B", "A"), 1).Type("2").Shows(pane.Reels, "would win 5, not 0", "the strip of reel 2 has no wild")
}

func TestAWildIsLedAwayFromAReelThatHasNone(t *testing.T) {
	t.Parallel()
	s := spun(t, "night-market", featureSeed).Press(tea.KeySpace).Shows(pane.Reels, "[A]", "no wild ×1.5")
	s.Press(tea.KeyUp, tea.KeyLeft).Shows(pane.Reels, "press w: on reel 4, A wins 60")
	s.Type("w").Shows(pane.Reels, "A: 1×2×1×1 = 2 ways × 15 × 2 = 60")
}

func TestARetriggerAddsToTheSpinsLeft(t *testing.T) {
	t.Parallel()
	game, err := gamefile.NewSource("night-market").Load()
	require.NoError(t, err)
	for seed := random.Seed(1); ; seed++ {
		dry := session.New(nil, seed)
		dry.Game = game
		dry.NoHistory = true
		if round := dry.Spin(); round.FreeSpins > 0 && round.Paid.Awarded == 8 && round.Free[0].Awarded == 4 {
			spun(t, "night-market", seed).Press(tea.KeySpace).Shows(pane.Reels, "4 more free spins", "11 left", "spin 1 of 12")
			return
		}
	}
}

func TestHelpFromTheReelsStartsWithTheLesson(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Press(tea.KeyTab).Type("?").Says("3×3×3×3×3 = 243 ways", "*🐟*━┓", "The run", "The gate")
	s.Resize(80, 60).Says("2×1×2 = 4 ways × 15 = 60", "not on reel 1", "2×2×2 = 8 ways × 15 = 120", "2×1×2×1×1 = 4 ways × 100 = 400")
}

func TestFreeSpinsArePlayedByKeyAndNothingTellsTheirWinEarly(t *testing.T) {
	t.Parallel()
	s := spun(t, "night-market", featureSeed).Shows(pane.Reels, "8 free spins at ×2 (lantern, 3 showing)", "8 left · ×2 · won 30")
	assert.False(t, s.Tick(), "without animation, nothing moves by itself")
	s.Press(tea.KeySpace, tea.KeySpace).Shows(pane.Reels, "spin 2 of 8: win 770", "6 left · ×2 · won 832", "*W×5*", "2 ways paid as 6 × 30 × 2 = 360")
	s.Type("n").Shows(pane.Reels, "pays 30 × 5 × 2 = 300")

	s.Press(tea.KeyCtrlY, tea.KeyTab).Shows(pane.Reels, "spin 2 of 8").Press(tea.KeyShiftTab)
	assert.Contains(t, s.Clipboard, "win 770")
	assert.NotContains(t, s.Text()+s.Clipboard, "1,042")
	s.Lacks(pane.History, "free").Type("s")
	s.Shows(pane.Reels, "the round won 1,042", "1 spin + 8 free · bet 30 · won 1,042").Shows(pane.History, "1,042")
}

func TestFreeSpinsPlayByThemselves(t *testing.T) {
	t.Parallel()
	for _, animate := range []bool{false, true} {
		options := optionsFor(t, "night-market", featureSeed)
		options.Animate = animate
		s := uitest.Start(t, options, 80, 24).Press(tea.KeyTab).Type("a").Press(tea.KeySpace)
		for !strings.Contains(s.Words(pane.Reels), "spin 2 of 8: win") {
			require.True(t, s.Tick())
		}
		s.Type("a").Tick()
		assert.False(t, s.Tick(), "paused")
		s.Shows(pane.Reels, "spin 2 of 8").Type("a")
		for s.Tick() {
		}
		s.Shows(pane.Reels, "1 spin + 8 free · bet 30 · won 1,042")
	}
}

func TestARoundIsReplayedFromTheHistoryAndNotCountedAgain(t *testing.T) {
	t.Parallel()
	first := optionsFor(t, "night-market", featureSeed)
	uitest.Start(t, first, 80, 24).Press(tea.KeyCtrlS) // and left before its free spins

	later := uitest.Options(first.Session.History)
	later.Animate = true
	s := uitest.Start(t, later, 80, 24).Press(tea.KeyShiftTab).Shows(pane.Reels, "Night Market", "8 free spins won 1,012")
	for _, key := range []string{"p", "r"} { // in the history, and then on the reels
		s.Type(key).Shows(pane.Reels, "Replay").Lacks(pane.Reels, "1,042")
		for s.Tick() {
		}
		s.Shows(pane.Reels, "the round won 1,042", "0 spins · bet 0 · won 0")
	}
	s.Press(tea.KeyEsc).Shows(pane.Reels, "Sunken Crown")
}

func TestAKeyChangesGameAndEachKeepsItsTally(t *testing.T) {
	t.Parallel()
	s := spun(t, "night-market", featureSeed).Type("g").Says("it won 1,042").Shows(pane.History, "1,042")
	s.Shows(pane.Reels, "Sunken Crown", "0 spins").Press(tea.KeySpace).Shows(pane.History, "Sunken Crown")
	s.Type("ggg").Shows(pane.Reels, "Night Market", "1 spin + 8 free")
}

func TestASavedGameIsReloadedAndABrokenOneIsNot(t *testing.T) {
	t.Parallel()
	path := fixedGame(t, "2 = 5", "A", "A", "wild")
	s := spun(t, path, 1)

	saveGame(t, path, fixedRules("3 = 12", "A", "A", "wild"))
	s.Poll().Shows(pane.Reels, "return 0% → 120.0000%", "warning:")
	s.Press(tea.KeySpace).Shows(pane.Reels, "win 12").Lacks(pane.Reels, "120.0000%")

	saveGame(t, path, fixedRules("3 = -1", "A", "A", "wild"))
	s.Poll().Press(tea.KeySpace).Shows(pane.Reels, "Not reloaded", "game.toml: line 5", "cannot be negative", "win 12")

	saveGame(t, path, fixedRules("3 = 9", "A", "A", "wild"))
	s.Poll().Shows(pane.Reels, "120.0000% → 90.0000%").Lacks(pane.Reels, "Not reloaded")
}

func TestTheSheetLosesNothingToANarrowWindow(t *testing.T) {
	t.Parallel()
	for _, width := range []int{40, 80, 200} {
		s := uitest.Start(t, optionsFor(t, "night-market", 1), width, 400).Press(tea.KeyTab).Type("p")
		s.Says("Return to player 96.5095%", "Pays", "reel 5", "Number of scatters", "1,000,000")
		assert.NotContains(t, s.Text(), "…")
	}
	uitest.Start(t, optionsFor(t, "", 1), 40, 130).Press(tea.KeyTab).Type("p").Golden("sheet-40")
}

func TestALongTableHasWhatMattersFirstAndScrolls(t *testing.T) {
	t.Parallel()
	s := spun(t, eightBySix, 1).Shows(pane.Reels, "more symbols")
	first := s.Words(pane.Reels)
	for range 20 {
		s.Press(tea.KeyPgDown)
	}
	s.Lacks(pane.Reels, "more symbols").Says("no more symbols")
	for range 20 {
		s.Press(tea.KeyPgUp)
	}
	assert.Equal(t, first, s.Words(pane.Reels))
}

func TestGoldenFrames(t *testing.T) {
	t.Parallel()
	for name, frame := range map[string]struct {
		game          string
		seed          random.Seed
		width, height int
		solo, ascii   bool
		keys          string
	}{
		"win-80x24":         {seed: fishSeed, width: 80, height: 24},
		"what-if-80x24":     {seed: fishSeed, width: 80, height: 24, solo: true, keys: "3"},
		"crowded-80x24":     {seed: fishSeed, width: 80, height: 24, keys: "32"},
		"paid-as-80x24":     {game: "night-market", seed: featureSeed, width: 80, height: 24, keys: "  3"},
		"palette-80x24":     {seed: fishSeed, width: 80, height: 24, keys: "leb"},
		"way-120x35":        {seed: fishSeed, width: 120, height: 35, keys: "n"},
		"way-160x45":        {seed: fishSeed, width: 160, height: 45, solo: true, keys: "nn"},
		"small-36x14":       {seed: fishSeed, width: 36, height: 14},
		"ascii-120x35":      {seed: fishSeed, width: 120, height: 35, ascii: true},
		"trigger-80x24":     {game: "night-market", seed: featureSeed, width: 80, height: 24},
		"free-spin-200x60":  {game: "night-market", seed: featureSeed, width: 200, height: 60, solo: true, keys: "  "},
		"round-over-160x45": {game: "night-market", seed: featureSeed, width: 160, height: 45, keys: "s"},
		"6x4-80x24":         {game: sixByFour, seed: 1, width: 80, height: 24},
		"cascades-80x24":    {game: "windfall", seed: cascadeSeed, width: 80, height: 24},
		"cascades-160x45":   {game: "windfall", seed: cascadeSeed, width: 160, height: 45},
		"one-grid-80x24":    {game: "windfall", seed: cascadeSeed, width: 80, height: 24, keys: "]]n"},
		"heights-80x24":     {game: "skyline", seed: 4, width: 80, height: 24},
		"heights-120x40":    {game: "skyline", seed: 4, width: 120, height: 40, solo: true, keys: "n"},
		"8x6-80x24":         {game: eightBySix, seed: 1, width: 80, height: 24},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := optionsFor(t, frame.game, frame.seed)
			options.Theme = render.NewTheme(render.Colour, !frame.ascii)
			s := uitest.Start(t, options, frame.width, frame.height).Press(tea.KeyTab)
			if frame.solo {
				s.Press(tea.KeyF2, tea.KeyF2)
			}
			s.Press(tea.KeySpace).Type(frame.keys).GoldenPane(pane.Reels, name)
		})
	}
}

func TestNothingIsCutOffAndASCIIStaysASCII(t *testing.T) {
	t.Parallel()
	for _, game := range []string{"", "night-market", "windfall", "skyline", sixByFour, eightBySix} {
		options := optionsFor(t, game, featureSeed)
		options.Theme = render.NewTheme(render.Monochrome, false)
		s := uitest.Start(t, options, 80, 24).Press(tea.KeyTab)
		for _, key := range " n3w] l s e " {
			s.Type(string(key))
			for _, size := range [][2]int{{44, 20}, {80, 24}, {100, 30}, {120, 35}, {160, 45}, {200, 60}} {
				s.Resize(size[0], size[1])
				assert.NotRegexp(t, `[^\x00-\x7f]`, s.Text())
				assert.NotRegexp(t, `…┃`, ansi.Strip(strings.Join(s.PaneView(pane.Reels), "\n")))
			}
		}
	}
}

func TestNoKeysOrSizesBreakTheFrame(t *testing.T) {
	t.Parallel()
	for _, shape := range []string{"rows = 2", "rows = [{ 1 = 1, 2 = 2, 5 = 1 }, 2]\ncascades = { multipliers = [1, 500], step = 1000, carry = true }"} {
		pressAnything(t, shape)
	}
}

func pressAnything(t *testing.T, shape string) {
	lively := saveGame(t, filepath.Join(t.TempDir(), "game.toml"), shape+`
bet = 0.5
reels = [["長い名前のシンボル", "star", "wild"], ["star", "wild", "長い名前のシンボル", "長い名前のシンボル"]]
symbol = [
  { name = "長い名前のシンボル", pays = { 2 = 0.25 } },
  { name = "wild", wild = true, multiplier = 100, pays = { 2 = 1 } },
  { name = "star", scatter = true },
]
free_spins = { spins = { 2 = 3 }, retrigger = { 4 = 1 }, multiplier = 2 }`)
	keys := strings.Fields("w n N 1 2 8 h j k l a s r g p e - [ ]")
	special := []tea.KeyType{tea.KeySpace, tea.KeySpace, tea.KeyCtrlS, tea.KeyEsc, tea.KeyTab, tea.KeyShiftTab, tea.KeyPgDown, tea.KeyCtrlY}
	stream := rand.New(rand.NewPCG(1, 2))
	options := optionsFor(t, lively, 1)
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Press(tea.KeyF2, tea.KeyF2)
	for range 600 {
		switch stream.IntN(7) {
		case 0:
			s.Resize(1+stream.IntN(130), 1+stream.IntN(45))
		case 1:
			for range stream.IntN(40) {
				s.Tick()
			}
		case 2:
			s.Click(stream.IntN(60), stream.IntN(20))
		case 3, 4:
			s.Press(special[stream.IntN(len(special))])
		default:
			s.Type(keys[stream.IntN(len(keys))])
		}
		lines := s.PaneView(pane.Reels)
		for _, line := range lines {
			require.Equal(t, render.Width(lines[0]), render.Width(line), line)
		}
	}
}

func BenchmarkKeystrokeAt200x60(b *testing.B) {
	for name, game := range map[string]string{"5x3": "night-market", "8x6": eightBySix} {
		b.Run(name, func(b *testing.B) {
			s := uitest.Start(b, optionsFor(b, game, featureSeed), 200, 60).Press(tea.KeyF2, tea.KeyF2, tea.KeySpace, tea.KeySpace)
			for b.Loop() {
				s.Type("w").View()
			}
		})
	}
}

func TestEachSymbolsWaysShowAtEverySizeOfTheThreePanes(t *testing.T) {
	t.Parallel()
	for _, seed := range []random.Seed{fishSeed, 7} {
		s := spun(t, "", seed)
		for width := 80; width <= 200; width += 5 {
			for _, height := range []int{24, 30, 35, 45, 60} {
				assert.Regexp(t, `ways +win`, s.Resize(width, height).Words(pane.Reels), "%d×%d", width, height)
			}
		}
	}
}

func TestThePaletteHintsAtItsLetters(t *testing.T) {
	t.Parallel()
	uitest.New(t).Press(tea.KeyTab).Type("e").Says("enter done · a-z symbol")
}
