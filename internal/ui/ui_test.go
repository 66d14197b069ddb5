package ui_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"dicetui/internal/history"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/vt"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/render"
	"dicetui/internal/session"
	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 40) }

func TestGoldenFrames(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Faces(2, 4, 6, 5).Enter("@fireball = 8d6", "4d6dl1+2 vs 15").Press(tea.KeyCtrlS)
	for _, layout := range []string{"both", "dice", "reels"} {
		s.Resize(160, 45).Golden(layout + "-160x45")
		s.Resize(80, 24).Golden(layout + "-80x24")
		s.Press(tea.KeyF2)
	}
}

func TestAWarningStaysWhileNothingIsSaved(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "history.db")
	require.NoError(t, os.WriteFile(path, []byte("this was once a database"), 0o600))
	s := uitest.Start(t, uitest.Options(history.New(path)), 80, 24).Enter("40+2").Shows(pane.Dice, "40+2").Lacks(pane.History, "42")
	s.Says("1 result not yet saved", "nothing is being saved: the file is damaged")
	s.Press(tea.KeyCtrlS).Says("2 results not yet saved")

	require.NoError(t, os.Remove(path))
	require.NoError(t, s.Session.History.Retry())
	s.Poll().Shows(pane.History, "42")
	assert.NotContains(t, s.Text(), "saved")
}

func TestTheLayoutIsRemembered(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	for _, shown := range [][]pane.ID{{pane.Dice, pane.Reels}, {pane.Dice}, {pane.Reels}, {pane.Dice, pane.Reels}} {
		s := uitest.Start(t, uitest.Options(past), 80, 24)
		assert.Equal(t, append(shown, pane.History), panesInView(s))
		s.Press(tea.KeyF2)
	}
}

func TestTheHistoryGrowsIntoItsShare(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Resize(200, 60)
	assert.Len(t, s.PaneView(pane.History), 6)
	assert.Len(t, s.Paste(strings.Repeat("d6\n", 5)).PaneView(pane.History), 12)
	assert.Len(t, s.Paste(strings.Repeat("d6\n", 5)).PaneView(pane.History), 12)
	assert.Len(t, s.Paste(strings.Repeat("d6\n", 50)).PaneView(pane.History), 23)
}

func panesInView(s *uitest.Screen) (shown []pane.ID) {
	for id := range pane.Count {
		if s.PaneView(id) != nil {
			shown = append(shown, id)
		}
	}
	return shown
}

func TestASpinIsSeenInTheDiceLayoutUntilTab(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Press(tea.KeyF2, tea.KeyCtrlS)
	assert.Equal(t, []pane.ID{pane.Reels, pane.History}, panesInView(s))
	assert.Equal(t, []pane.ID{pane.Dice, pane.History}, panesInView(s.Press(tea.KeyTab)))
}

func TestTabAcceptsASuggestionBeforeItChangesPane(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("@fireball = 8d6").Type("@fi").Press(tea.KeyTab).Type(" + 1")
	s.Shows(pane.Dice, "> @fireball + 1").Press(tea.KeyTab).Says("space spin")
}

func TestQuittingFinishesWhatWasAsked(t *testing.T) {
	t.Parallel()
	past := uitest.NewHistory(t)
	s := uitest.Start(t, uitest.Options(past), 80, 24)
	for _, line := range []string{"1+1", "2+2"} {
		s.Type(line).Update(tea.KeyMsg{Type: tea.KeyEnter})
	}
	require.NoError(t, s.Finish(t.Context()))
	uitest.Start(t, uitest.Options(past), 80, 24).Shows(pane.History, "2+2", "1+1")
}

func TestQuittingSaysWhatItCouldNotWaitFor(t *testing.T) {
	t.Parallel()
	s := uitest.New(t)
	grace, giveUp := context.WithCancel(t.Context())
	s.Update(pane.Job(func(*session.Session) tea.Msg {
		giveUp()
		select {}
	}))
	s.Update(tea.KeyMsg{Type: tea.KeyCtrlS})
	assert.EqualError(t, s.Finish(grace), "quit before showing the last 2 results, which may be missing from the history")
}

func TestAPageScrollsAndIsDrawnOnceForEachWidth(t *testing.T) {
	t.Parallel()
	var widths []int
	document := func(width int) (lines []string) {
		widths = append(widths, width)
		for i := range 100 {
			lines = append(lines, fmt.Sprint("line ", i, "."))
		}
		return lines
	}
	s := uitest.New(t).Send(pane.Page{Load: func(context.Context) pane.Document { return document }})
	s.Says("line 0.", "line 20.", "more · 21%").Press(tea.KeyPgDown, tea.KeyUp).Says("line 20.", "line 40.")
	s.Press(tea.KeyEnd, tea.KeyDown).Says("line 79.", "line 99.").Resize(100, 30).Says("line 73.")
	assert.NotContains(t, s.Text(), "more")
	s.Type("x").Says("x does nothing here").Press(tea.KeyHome).Says("line 0.")
	assert.Equal(t, []int{76, 96}, widths)
}

func TestAPageThatWasClosedIsNotLoaded(t *testing.T) {
	t.Parallel()
	s, loads := uitest.New(t), 0
	_, load := s.Update(pane.Page{Load: func(context.Context) pane.Document {
		loads++
		return nil
	}})
	s.Press(tea.KeyEsc).Run(load)
	assert.Zero(t, loads)
}

func TestHelpStartsWithTheFocusedPane(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Resize(80, 200)
	assert.Regexp(t, `(?s)Notation.*At the prompt.*On the reels.*In the history`, s.Press(tea.KeyF1).Text())
	assert.Regexp(t, `(?s)On the reels.*In the history.*At the prompt.*Notation`, s.Press(tea.KeyF1, tea.KeyTab, tea.KeyF1).Text())
}

func TestASmallWindowShowsTheFocusedPaneAlone(t *testing.T) {
	t.Parallel()
	s := uitest.Start(t, uitest.Options(uitest.NewHistory(t)), 50, 16)
	assert.NotContains(t, s.Text(), "Reels")
	assert.Contains(t, s.Press(tea.KeyCtrlS).Text(), "won 400")
	s.Send(tea.WindowSizeMsg{Width: 200, Height: 60})
	assert.Regexp(t, `(?s)Dice.*Reels.*History`, s.Text())
}

func TestALocaleWithoutUnicodeGetsOnlyASCII(t *testing.T) {
	t.Parallel()
	options := uitest.Options(uitest.NewHistory(t))
	options.Theme = render.NewTheme(render.Monochrome, false)
	for _, terminal := range [][2]int{{80, 24}, {200, 60}} {
		s := uitest.Start(t, options, terminal[0], terminal[1]).Enter("99d6 vs 300").Press(tea.KeyCtrlS, tea.KeyTab)
		for _, keys := range []string{"l", "w", "p", "q?"} {
			assert.Regexp(t, `^[ -~\n]+$`, s.Type(keys).Text())
		}
	}
}

// emulate returns the frame as a terminal would show it that took an accent to be
// three cells wide.
func emulate(frame string, width, height int) []string {
	terminal := vt.NewEmulator(width, height)
	_, _ = terminal.WriteString(strings.NewReplacer("\n", "\r\n", "\u0301", "xyz").Replace(frame))
	return strings.Split(terminal.String(), "\n")
}

func TestTextOfDisputedWidthLeavesTheBordersInPlace(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Enter("d6 # " + strings.Repeat("e\u0301", 9))
	lines := emulate(s.View(), 80, 24)
	require.Len(t, lines, 24)
	assert.Contains(t, lines[0], "Dice")
	assert.Contains(t, lines[18], "exyz")
	for _, line := range lines[:23] {
		assert.Regexp(t, `[│╮╯]$`, line)
		assert.Equal(t, 80, render.Width(line))
	}
}

func extremeGames(t *testing.T) []*slots.Game {
	games := []*slots.Game{gamefile.BuiltIn()}
	for _, shape := range []struct{ reels, rows, symbols int }{{2, 1, 1}, {8, 6, 32}} {
		var names []string
		var tables string
		for i := range shape.symbols {
			names = append(names, fmt.Sprintf(`"長い symbol %d"`, i))
			tables += fmt.Sprintf("[[symbol]]\nname = %s\nwild = %t\nscatter = %t\npays.2 = 1234.5\n", names[i], i == 1, i == 2)
		}
		strip := "[" + strings.Join(names[:min(len(names), 7)], ",") + "],"
		path := filepath.Join(t.TempDir(), "game.toml")
		file := fmt.Sprintf("rows = %d\nbet = 1\nreels = [%s]\n%s", shape.rows, strings.Repeat(strip, shape.reels), tables)
		require.NoError(t, os.WriteFile(path, []byte(file), 0o600))
		game, err := gamefile.NewSource(path).Load()
		require.NoError(t, err)
		games = append(games, game)
	}
	return games
}

var anyTerminal = rapid.Custom(func(t *rapid.T) tea.Msg {
	return tea.WindowSizeMsg{
		Width:  rapid.OneOf(rapid.IntRange(1, 300), rapid.IntRange(79, 121)).Draw(t, "width"),
		Height: rapid.OneOf(rapid.IntRange(1, 100), rapid.IntRange(23, 41)).Draw(t, "height"),
	}
})

var anyInput = rapid.Custom(func(t *rapid.T) tea.Msg {
	words := rapid.OneOf(rapid.SampledFrom([]string{
		"w", "j", "l", "p", "r", "e", "n", "N", "1", "3", "a", "s", "S", "g", "y", "/", "?", "G", "4d6dl1 vs 9", "99d6!", "40x d6", "d6/dF", "@a = d8", "@a", "10^99*d6",
		"d6 # 日本語の長い説明 👨‍👩‍👧 é\u0301", "2d6>=7", "reroll a", "amend bonus: 1", "@n := d6", "# x", "draw(3, d{ace of spades, b, c})", "repeat @r = d6 until @r = 6 in @rounds", "d6\nd8\nbad", "\x1b[2J", strings.Repeat("1+", 200),
	}), rapid.String())
	switch rapid.IntRange(0, 9).Draw(t, "kind") {
	case 0, 1, 2:
		return uitest.Typing(words.Filter(func(s string) bool { return s != "" }).Draw(t, "typed"))
	case 3:
		return uitest.Pasting(words.Draw(t, "pasted"))
	case 4:
		return anyTerminal.Draw(t, "terminal")
	case 5:
		buttons := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonWheelUp, tea.MouseButtonWheelDown}
		return tea.MouseMsg{X: rapid.IntRange(0, 120).Draw(t, "x"), Y: rapid.IntRange(0, 40).Draw(t, "y"), Button: rapid.SampledFrom(buttons).Draw(t, "button")}
	}
	return tea.KeyMsg{Type: rapid.SampledFrom([]tea.KeyType{
		tea.KeyEnter, tea.KeyTab, tea.KeyCtrlS, tea.KeyEsc, tea.KeyShiftTab, tea.KeyCtrlR, tea.KeyCtrlO, tea.KeyF1, tea.KeyF2, tea.KeyBackspace,
		tea.KeyUp, tea.KeyDown, tea.KeyLeft, tea.KeyRight, tea.KeyPgUp, tea.KeyPgDown, tea.KeyHome, tea.KeyEnd, tea.KeyCtrlW, tea.KeyCtrlT, tea.KeyCtrlL, tea.KeyCtrlX, tea.KeyF3,
	}).Draw(t, "key")}
})

func TestNoInputBreaksTheFrame(t *testing.T) {
	t.Parallel()
	games, past := extremeGames(t), uitest.NewHistory(t)
	rapid.Check(t, func(t *rapid.T) {
		options := uitest.Options(past)
		options.Session.Game = games[rapid.IntRange(0, len(games)-1).Draw(t, "game")]
		options.Theme = render.NewTheme(render.Colour, rapid.Bool().Draw(t, "unicode"))
		s := uitest.Start(t, options, 0, 0)
		var terminal tea.WindowSizeMsg
		assert.Empty(t, s.View())
		for _, msg := range append([]tea.Msg{anyTerminal.Draw(t, "terminal")}, rapid.SliceOfN(anyInput, 20, 40).Draw(t, "input")...) {
			s.Send(msg)
			if resized, isResize := msg.(tea.WindowSizeMsg); isResize {
				terminal = resized
			}
			lines := strings.Split(s.View(), "\n")
			require.Len(t, lines, terminal.Height)
			require.LessOrEqual(t, render.Widest(lines), terminal.Width, s.Text())
			require.NotContains(t, s.View(), "\x1b[2J")
		}
	})
}

func BenchmarkKeystrokeAt200x60(b *testing.B) {
	for name, keys := range map[string][]tea.KeyType{"prompt": nil, "reels": {tea.KeyTab}, "history": {tea.KeyShiftTab}, "help": {tea.KeyF1}} {
		b.Run(name, func(b *testing.B) {
			s := uitest.Start(b, uitest.Options(uitest.NewHistory(b)), 200, 60).Enter("30x 12d10>=8f1!", "8d6 vs 30").Press(tea.KeyCtrlS).Press(keys...)
			strokes := []tea.KeyMsg{uitest.Typing("j"), uitest.Typing("k")}
			if keys == nil {
				s.Type("4d6!dl1+2 vs 1")
				strokes = []tea.KeyMsg{uitest.Typing("5"), {Type: tea.KeyBackspace}}
			}
			for i := 0; b.Loop(); i++ {
				s.Update(strokes[i%2])
				s.View()
			}
		})
	}
}

func TestNoKeyIsBoundTwice(t *testing.T) {
	t.Parallel()
	for table, clashes := range uitest.New(t).KeyClashes() {
		assert.Empty(t, clashes, table)
	}
}
