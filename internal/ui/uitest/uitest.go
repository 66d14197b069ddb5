// Package uitest drives the whole screen in tests, as Bubble Tea would, but runs
// each command to its end and never waits for a clock.
package uitest

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/session"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/ui"
	"dicetui/internal/ui/pane"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

// Screen is a running screen. Its methods return it, so that steps can be chained.
type Screen struct {
	*ui.Model
	Session   *session.Session
	Quit      bool
	Clipboard string

	t     require.TestingT
	input tea.Model // the Model, or what stands before it
	clock *clock
}

// NewHistory returns an empty history, which lasts as long as the test.
func NewHistory(t testing.TB) *history.History {
	past := history.New(filepath.Join(t.TempDir(), "history.db"))
	t.Cleanup(func() { past.Close() })
	return past
}

// Options returns those of a screen without animation, whose first spin wins 400
// with fish.
func Options(past *history.History) ui.Options {
	const seed = 3
	s := session.New(past, seed)
	s.Game = gamefile.BuiltIn()
	return ui.Options{Session: s, Theme: render.NewTheme(render.Colour, true)}
}

// New starts a screen of 80×24 on an empty history.
func New(t testing.TB) *Screen { return Start(t, Options(NewHistory(t)), 80, 24) }

// Start starts a screen.
func Start(t require.TestingT, options ui.Options, width, height int) *Screen {
	s := &Screen{Session: options.Session, t: t, clock: &clock{}}
	options.Clock = s.clock
	options.Clipboard = func(text string) { s.Clipboard = text }
	s.Model = ui.New(context.Background(), options)
	s.input = s.Model
	return s.Resize(width, height).Run(s.Init())
}

// OnWindows sends all later input through the keyboard of a Windows console.
func (s *Screen) OnWindows() *Screen {
	s.input = &ui.Keyboard{Screen: s.Model, Clock: s.clock, Windows: true}
	return s
}

// clock keeps what would wait, until Tick or Poll is called.
type clock struct{ timers, polls []tea.Cmd }

func (c *clock) After(_ time.Duration, msg tea.Msg) tea.Cmd {
	c.timers = append(c.timers, func() tea.Msg { return msg })
	return nil
}

func (c *clock) Poll(check func() tea.Msg) tea.Cmd {
	return func() tea.Msg {
		msg := check()
		if msg == nil {
			c.polls = append(c.polls, c.Poll(check))
		}
		return msg
	}
}

// Tick fires the timers that are set, and reports whether there were any.
func (s *Screen) Tick() bool {
	timers := s.clock.timers
	s.clock.timers = nil
	s.Run(tea.Batch(timers...))
	return len(timers) > 0
}

// Poll has the screen look once for changes outside it.
func (s *Screen) Poll() *Screen {
	polls := s.clock.polls
	s.clock.polls = nil
	return s.Run(tea.Batch(polls...))
}

// Send delivers a message, and all that follows from it.
func (s *Screen) Send(msg tea.Msg) *Screen {
	_, cmd := s.input.Update(msg)
	return s.Run(cmd)
}

// Run runs a command, and all that follows from it.
func (s *Screen) Run(cmd tea.Cmd) *Screen {
	if cmd == nil {
		return s
	}
	switch msg := cmd().(type) {
	case nil:
	case tea.QuitMsg:
		s.Quit = true
	case tea.BatchMsg:
		for _, cmd := range msg {
			s.Run(cmd)
		}
	default:
		s.Send(msg)
	}
	return s
}

// Typing returns the message for text that is typed.
func Typing(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)} }

// Pasting returns the message for text that is pasted.
func Pasting(text string) tea.KeyMsg {
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true}
}

// Type types text.
func (s *Screen) Type(text string) *Screen { return s.Send(Typing(text)) }

// Paste pastes text.
func (s *Screen) Paste(text string) *Screen { return s.Send(Pasting(text)) }

// Press presses keys.
func (s *Screen) Press(keys ...tea.KeyType) *Screen {
	for _, key := range keys {
		s.Send(tea.KeyMsg{Type: key})
	}
	return s
}

// Enter types each line, and presses enter.
func (s *Screen) Enter(lines ...string) *Screen {
	for _, line := range lines {
		s.Type(line).Press(tea.KeyEnter)
	}
	return s
}

// Click clicks on a cell of the terminal.
func (s *Screen) Click(x, y int) *Screen {
	return s.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
}

// Resize resizes the terminal.
func (s *Screen) Resize(width, height int) *Screen {
	return s.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Faces sets what the next dice will show.
func (s *Screen) Faces(faces ...float64) *Screen {
	s.Session.Dice = &engine.Given{Faces: faces}
	return s
}

// Text returns the whole frame, without styles.
func (s *Screen) Text() string { return ansi.Strip(s.View()) }

func (s *Screen) paneText(id pane.ID) string { return ansi.Strip(strings.Join(s.PaneView(id), "\n")) }

// Words returns the text of a pane on one line, so that wrapping does not matter.
func (s *Screen) Words(id pane.ID) string { return words(s.paneText(id)) }

func words(text string) string {
	return strings.Join(strings.Fields(strings.NewReplacer("┃", " ", "│", " ").Replace(text)), " ")
}

// Shows asserts that the words of a pane have each phrase.
func (s *Screen) Shows(id pane.ID, phrases ...string) *Screen {
	for _, phrase := range phrases {
		assert.Contains(s.t, s.Words(id), phrase, "\n%s", s.Text())
	}
	return s
}

// Lacks asserts that the words of a pane do not have a phrase.
func (s *Screen) Lacks(id pane.ID, phrase string) *Screen {
	assert.NotContains(s.t, s.Words(id), phrase, "\n%s", s.Text())
	return s
}

// Says is like Shows for the whole frame, which includes pages and notices.
func (s *Screen) Says(phrases ...string) *Screen {
	for _, phrase := range phrases {
		assert.Contains(s.t, words(s.Text()), phrase, "\n%s", s.Text())
	}
	return s
}

// Golden compares the whole frame with testdata/NAME.golden, which the flag
// -update rewrites.
func (s *Screen) Golden(name string) *Screen { return s.compare(name, s.Text()) }

// GoldenPane is like Golden for one pane.
func (s *Screen) GoldenPane(id pane.ID, name string) *Screen { return s.compare(name, s.paneText(id)) }

var (
	timeOfDay      = regexp.MustCompile(`\b\d\d:\d\d\b`)
	trailingSpaces = regexp.MustCompile(`(?m) +$`)
)

func (s *Screen) compare(name, frame string) *Screen {
	frame = timeOfDay.ReplaceAllString(frame, "20:00")
	frame = trailingSpaces.ReplaceAllString(frame, "") + "\n"
	path := filepath.Join("testdata", name+".golden")
	if *update {
		require.NoError(s.t, os.MkdirAll("testdata", 0o755))
		require.NoError(s.t, os.WriteFile(path, []byte(frame), 0o644))
	}
	golden, err := os.ReadFile(path)
	require.NoError(s.t, err)
	assert.Equal(s.t, string(golden), frame, "if this change is meant, run the test with -update")
	return s
}
