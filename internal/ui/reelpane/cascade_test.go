package reelpane_test

import (
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/require"

	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

func TestACascadeIsPlayedOutAndItsWinAddsUp(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, "windfall", cascadeSeed)
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Press(tea.KeyTab, tea.KeySpace)
	var frames []string
	for moving := true; moving; moving = s.Tick() {
		frames = append(frames, s.Words(pane.Reels))
		if !strings.Contains(frames[len(frames)-1], "won 273") {
			s.Lacks(pane.History, "273")
		}
	}
	for _, sights := range [][]string{
		{"grid 1: win 8", "🍑 *Q* K A 🍒", "[×1]", "Q: 1×1×2 = 2 ways × 4 = 8", "won 0"},
		{"🍑 * * K A 🍒"},
		{"K A K A 🍒 🍑 K K 💎 Q A K A 💎"}, // reel 3 has a row yet to fall
		{"grid 2: win 60 · 68 in all", "[×2]", "K: 1×2×3 = 6 ways × 5 × 2 = 60"},
		{"grid 4: win 25 · 273 in all", "[×5]"},
	} {
		first := slices.IndexFunc(frames, func(frame string) bool {
			return !slices.ContainsFunc(sights, func(sight string) bool { return !strings.Contains(frame, sight) })
		})
		require.GreaterOrEqual(t, first, 0, "no later frame has %q", sights)
		frames = frames[first:]
	}
	s.Shows(pane.Reels, "4 cascades won 273", "1 spin · bet 60 · won 273").Shows(pane.History, "273")
}

func TestAKeySkipsTheCascades(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, "windfall", cascadeSeed)
	options.Animate = true
	s := uitest.Start(t, options, 80, 24).Press(tea.KeyTab, tea.KeySpace)
	for !strings.Contains(s.Words(pane.Reels), "grid 2") {
		require.True(t, s.Tick())
	}
	s.Says("space skip the cascades").Press(tea.KeySpace).Shows(pane.Reels, "4 cascades won 273", "1 spin · bet 60")
}

func TestEachGridCanBeStudiedAndChanged(t *testing.T) {
	t.Parallel()
	s := spun(t, "windfall", cascadeSeed)
	s.Type("[").Shows(pane.Reels, "grid 4 of 5: win 25", "K: 1×1×1 = 1 way × 5 × 5 = 25")
	s.Type("]").Shows(pane.Reels, "grid 5 of 5: no win").Type("]]").Shows(pane.Reels, "grid 2 of 5")
	s.Type("w").Shows(pane.Reels, "would win 120, not 60", "[×2]", "won 273")
	s.Press(tea.KeyEsc).Shows(pane.Reels, "grid 2 of 5").Press(tea.KeyEsc).Shows(pane.Reels, "4 cascades won 273")
	s.Type("n").Shows(pane.Reels, "grid 1 of 5", "way 1 of 2: Q on 3 reels pays 4")
	spun(t, "", fishSeed).Type("]").Says("This spin has no cascades, so it has only this grid.")
}

func TestACascadeIsRecalledAndReplayedFromTheHistory(t *testing.T) {
	t.Parallel()
	s := spun(t, "windfall", cascadeSeed).Type("g").Press(tea.KeyTab).Shows(pane.Reels, "4 cascades won 273")
	s.Press(tea.KeyShiftTab).Type("]]").Shows(pane.Reels, "grid 2 of 5: win 60")
	s.Type("r").Shows(pane.Reels, "Replay", "4 cascades won 273", "0 spins")
}

func TestTheCursorKeepsToTheCellsOfUnevenReels(t *testing.T) {
	t.Parallel()
	s := spun(t, "skyline", 4).Shows(pane.Reels, "5×7×3×3×2×2 = 1,260 ways")
	s.Type("k").Shows(pane.Reels, "[🍵]").Type("l").Shows(pane.Reels, "[A] 💎").Type("k").Says("That is the edge of the grid.")
	clickOn(t, s, "🐉").Shows(pane.Reels, "[🐉]")
}

func TestAWinTooWideForItsColumnIsRounded(t *testing.T) {
	t.Parallel()
	uitest.Start(t, optionsFor(t, "skyline", 1), 80, 24).Enter("ways 7,7,7,7,7,7").Shows(pane.Reels, "× 7 ~118M", "would win 117,649,000")
}

func TestTheLessonTeachesHeightsAndCascades(t *testing.T) {
	t.Parallel()
	s := spun(t, "", fishSeed).Resize(100, 120).Type("?")
	s.Says("gem: 1×2×3 = 6 ways", "cherry: 1×1×1 = 1 way × 20 = 20", "lemon: 1×1×1 = 1 way × 10 × 2 = 20")
}
