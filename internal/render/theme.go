// Package render holds what all drawing shares: the theme, layout and tables.
package render

import (
	"cmp"
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Styling is how much an output may be dressed up.
type Styling uint8

// The levels of styling.
const (
	Plain      Styling = iota
	Monochrome         // bold, faint and reverse
	Colour
)

// Pen is a style. It wraps text without measuring it, which makes it quick
// enough to use for every die.
type Pen struct {
	Style         lipgloss.Style
	before, after string
}

func newPen(style lipgloss.Style) Pen {
	before, after, _ := strings.Cut(style.Render("x"), "x")
	return Pen{style, before, after}
}

// Draw returns text, which must not be styled already, in the pen's style.
func (p Pen) Draw(text string) string {
	if text == "" {
		return ""
	}
	return p.before + text + p.after
}

// Theme names every style by its role. Apart from the hues, it uses only the 16
// colours that the terminal chooses, so it suits dark and light backgrounds
// without asking.
type Theme struct {
	Styling Styling
	Unicode bool

	Strong, Muted, Accent, Heading, Selected Pen
	Ghost                                    Pen // fainter than Muted on a light background; for what need not be read
	Good, Bad, Warning, Mistake              Pen
	Dropped, Exploded, Changed, Picked       Pen
	CriticalGood, CriticalBad                Pen
	Bar, Win, Wild                           Pen
	Hues                                     [len(hueColours)]Pen
}

const (
	red lipgloss.ANSIColor = iota + 1
	green
	_ // yellow is hard to read on a light background
	blue
	magenta
	cyan
	_
	grey
)

// Hue is a colour that tells one symbol of the reels from another.
type Hue int

// The hues, those that differ most first.
const (
	Red Hue = iota
	Blue
	Green
	Gold
	Teal
	Pink
	Orange
	Slate
	Violet
	Olive
	Brown
)

// hueColours are middle tones of the 256, which can be read on black and on white.
var hueColours = [...]lipgloss.ANSIColor{
	Red: 160, Blue: 32, Green: 28, Gold: 136, Teal: 30, Pink: 168, Orange: 166, Slate: 103, Violet: 98, Olive: 64, Brown: 95,
}

// NewTheme returns the theme for an output.
func NewTheme(styling Styling, unicode bool) *Theme {
	// Left to itself, lipgloss would drop bold and reverse under NO_COLOR or CI.
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI256)
	if styling == Plain {
		renderer.SetColorProfile(termenv.Ascii)
	}
	plain := renderer.NewStyle()
	in := func(colour lipgloss.ANSIColor) lipgloss.Style {
		if styling != Colour {
			return plain
		}
		return plain.Foreground(colour)
	}
	ghost := plain.Faint(true)
	if styling == Colour {
		ghost = in(grey)
	}
	var hues [len(hueColours)]Pen
	for hue, colour := range hueColours {
		hues[hue] = newPen(in(colour).Bold(true))
	}
	return &Theme{
		Styling:      styling,
		Unicode:      unicode,
		Strong:       newPen(plain.Bold(true)),
		Muted:        newPen(plain.Faint(true)),
		Ghost:        newPen(ghost),
		Accent:       newPen(in(cyan)),
		Heading:      newPen(in(cyan).Bold(true)),
		Selected:     newPen(plain.Reverse(true)),
		Good:         newPen(in(green).Bold(true)),
		Bad:          newPen(in(red).Bold(true)),
		Warning:      newPen(in(magenta)),
		Mistake:      newPen(in(red)),
		Dropped:      newPen(plain.Faint(true).Strikethrough(true)),
		Exploded:     newPen(in(magenta).Bold(true)),
		Changed:      newPen(in(magenta)),
		Picked:       newPen(in(cyan).Bold(true).Reverse(true)),
		CriticalGood: newPen(in(green).Bold(true).Reverse(true)),
		CriticalBad:  newPen(in(red).Bold(true).Reverse(true)),
		Bar:          newPen(in(blue)),
		Win:          newPen(in(green).Bold(true)),
		Wild:         newPen(in(magenta).Bold(true)),
		Hues:         hues,
	}
}

// SpeaksUnicode reports whether the locale is UTF-8. One that is not set at all
// counts, since that is the usual case in containers and on Windows.
func SpeaksUnicode(getenv func(string) string) bool {
	locale := strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"), "utf8"))
	return strings.Contains(strings.ReplaceAll(locale, "-", ""), "utf8")
}

// Blank fills a cell of a table that has no figure.
const Blank = "–"

// Arrow stands between before and after.
func (t *Theme) Arrow() string {
	if t.Unicode {
		return "→"
	}
	return "->"
}

// Finish returns drawn text as the terminal can show it, at the same width.
func (t *Theme) Finish(drawn string) string {
	if t.Unicode {
		return drawn
	}
	return strings.Map(asASCII, drawn)
}

// asciiStandIns pairs the characters that we draw with those that replace them.
var asciiStandIns = []struct {
	drawn   string
	standIn rune
}{
	{"╭╮╰╯┬┴┏┓┗┛┣┫┯┷", '+'}, {"─–", '-'}, {"━", '='}, {"│┃·", '|'},
	{"█▇▆▅▉▊▋▌", '#'}, {"▄▃▍▎▀", ':'}, {"▂▁▏░▖○", '.'},
	{"▲↑", '^'}, {"↓", 'v'}, {"→›▸", '>'}, {"←‹", '<'}, {"×", 'x'}, {"…", '~'},
	{"╌", '.'}, {"╎", ':'}, {"●", 'o'}, {"✓★", '*'}, {"▼", '_'},
	{"╔╗╚╝═║", '#'}, {"↻", '?'}, {"┌┐└┘", '+'}, {"♠", 's'}, {"♥", 'h'}, {"♦", 'd'}, {"♣", 'c'},
}

func asASCII(r rune) rune {
	for i := 0; r > '~' && i < len(asciiStandIns); i++ {
		if strings.ContainsRune(asciiStandIns[i].drawn, r) {
			return asciiStandIns[i].standIn
		}
	}
	return r
}

// PlusMinus stands before a margin of error.
func (t *Theme) PlusMinus() string {
	if t.Unicode {
		return "±"
	}
	return "+/-"
}
