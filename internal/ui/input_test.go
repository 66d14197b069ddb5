package ui_test

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/stretchr/testify/assert"

	"dicetui/internal/ui"
	"dicetui/internal/ui/pane"
	"dicetui/internal/ui/uitest"
)

// burst sends each character as a key, as a Windows console does with a paste,
// and then lets a moment pass.
func burst(s *uitest.Screen, keys ...rune) *uitest.Screen {
	for _, r := range keys {
		if r == '\r' || r == '\n' {
			s.Press(tea.KeyType(r))
		} else {
			s.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	}
	for s.Tick() {
	}
	return s
}

func TestAWindowsConsoleTypesNoModifierAndWholeEmoji(t *testing.T) {
	t.Parallel()
	burst(uitest.New(t).OnWindows(), 0, 'd', 0, '6', '#', 0xd83c, 0xdfb2).Shows(pane.Dice, "> d6#🎲")
}

func TestAltGrDoesNotEndAPasteInAWindowsConsole(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).OnWindows()
	for _, r := range "d1\r2d1 {2: @last \"€\"}\r" {
		switch {
		case r == '\r':
			s.Press(tea.KeyEnter)
		case strings.ContainsRune("{@€}", r):
			s.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{0}, Alt: true}).Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: true})
		default:
			s.Send(uitest.Typing(string(r)))
		}
	}
	burst(s).Shows(pane.History, "2d1 {2: @last")
}

func TestLinesThatArePastedIntoANoteJoinIt(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Type("# ").Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("We rest.\r\n\r\n2d6 wolves\r\n"), Paste: true})
	s.Shows(pane.Dice, "> # We rest. 2d6 wolves").Lacks(pane.History, "wolves").Press(tea.KeyEnter).Shows(pane.History, "We rest. 2d6 wolves")

	s = burst(burst(uitest.New(t).OnWindows(), '#'), []rune("We rest.\r2d6 wolves")...)
	s.Shows(pane.Dice, "> #We rest. 2d6 wolves")
}

func TestANoteOverTheLimitStaysAtThePrompt(t *testing.T) {
	t.Parallel()
	s := uitest.New(t).Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("# " + strings.Repeat("a", 10_000) + "end"), Paste: true})
	s.Press(tea.KeyEnter).Shows(pane.Dice, "aend", "a note is limited to 10,000 characters").Lacks(pane.History, "aaa")
}

func TestAPasteInAWindowsConsoleRollsEachLineOnce(t *testing.T) {
	t.Parallel()
	for typed, rolls := range map[string]int{
		"d6#x\r":                          1,
		"# comment\rd6#x\r":               1,
		"d6#x\r\r\r":                      1,
		"d6#x\r\rd8#x\r":                  2,
		"\r\nd6#x\r\n \r\n# note\r\nd8#x": 2,
	} {
		s := burst(uitest.New(t).OnWindows(), []rune(typed)...)
		assert.Equal(t, rolls, strings.Count(s.Words(pane.History), "#x"), "%q", typed)
		burst(s, '\r')
		assert.Equal(t, rolls+1, strings.Count(s.Words(pane.History), "#x"), "a later enter rolls again")
	}
}

// recorder is a screen that only notes its keys.
type recorder struct {
	tea.Model
	keys []string
}

func (r *recorder) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	r.keys = append(r.keys, msg.(tea.KeyMsg).String())
	return r, nil
}

// instant is a clock whose commands do not wait.
type instant struct{ pane.Clock }

func (instant) After(_ time.Duration, msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }

func TestAFloodOfKeysArrivesInFewMessagesAndInOrder(t *testing.T) {
	t.Parallel()
	screen := &recorder{}
	input := &ui.Keyboard{Screen: screen, Clock: instant{}}
	flood := func(text string) {
		for _, r := range text {
			input.Update(uitest.Typing(string(r)))
		}
	}
	_, timer := input.Update(uitest.Typing("d"))
	assert.Equal(t, []string{"d"}, screen.keys, "the first key does not wait")
	flood("20+5")
	for timer != nil {
		_, timer = input.Update(timer())
	}
	flood(" vs 15")
	input.Update(tea.KeyMsg{Type: tea.KeyEnter})
	assert.Equal(t, []string{"d", "20+5", " ", "vs 15", "enter"}, screen.keys)
}

func TestFastTypingIsNotTakenForTheNameOfAKey(t *testing.T) {
	t.Parallel()
	uitest.New(t).Type("d6 # ").Type("esc").Type("up").Shows(pane.Dice, "> d6 # escup")
}
