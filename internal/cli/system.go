package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/adrg/xdg"
	"github.com/charmbracelet/x/term"
	"github.com/muesli/termenv"

	"dicetui/internal/history"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/text"
)

// System is all that the commands know of the world.
type System struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	DataDir        string
	ConfigDir      string // holds the user's library; empty for none
}

// ThisSystem returns the System of the running process.
func ThisSystem() System {
	return System{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv,
		DataDir:   filepath.Join(xdg.DataHome, "dicetui"),
		ConfigDir: filepath.Join(xdg.ConfigHome, "dicetui"),
	}
}

// output is standard output or standard error, and how to draw on it.
type output struct {
	*render.Theme
	writer     io.Writer
	isTerminal bool
	width      int
}

func (s System) newOutput(writer io.Writer) output {
	out, styling := output{writer: writer, width: 80}, render.Plain
	if columns, err := strconv.Atoi(s.Getenv("COLUMNS")); err == nil && columns > 0 {
		out.width = columns
	}
	if file, isFile := writer.(*os.File); isFile && term.IsTerminal(file.Fd()) {
		if width, _, err := term.GetSize(file.Fd()); err == nil && width > 0 {
			out.width = width
		}
		out.isTerminal = s.Getenv("TERM") != "dumb"
	}
	if out.isTerminal && s.Getenv("NO_COLOR") == "" {
		styling = render.Colour
		_, _ = termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(writer)) // only Windows needs it
	}
	out.Theme = render.NewTheme(styling, render.SpeaksUnicode(s.Getenv))
	return out
}

func (s System) readsFromTerminal() bool {
	file, isFile := s.Stdin.(*os.File)
	return isFile && term.IsTerminal(file.Fd())
}

// print writes lines that the theme drew.
func (o output) print(lines ...string) error {
	_, err := fmt.Fprintln(o.writer, o.Finish(strings.Join(lines, "\n")))
	return err
}

// tell is print for standard error, which leaves nowhere to report a failure.
func (o output) tell(lines ...string) { _ = o.print(lines...) }

// appendRoll appends a roll's line. Colour would double the size of a huge one,
// which no one will read.
func (o output) appendRoll(b []byte, roll *history.Roll) []byte {
	if o.Styling == render.Plain || roll.Working.DiceCount() > mostColouredDice {
		return roll.AppendOutput(b)
	}
	return append(b, diceview.Roll(o.Theme, roll)...)
}

// mostColouredDice is where a roll is too long for colour to help.
const mostColouredDice = 100_000

// jsonLines returns an encoder that writes one object on each line.
func jsonLines(writer io.Writer) *json.Encoder {
	encoder := json.NewEncoder(escapingWriter{writer})
	encoder.SetEscapeHTML(false)
	return encoder
}

// escapingWriter takes whole lines of JSON, and escapes the characters that JSON
// allows and a terminal would obey, such as U+009B.
type escapingWriter struct{ io.Writer }

func (w escapingWriter) Write(line []byte) (int, error) {
	isObeyed := func(r rune) bool { return r > '~' && text.IsControl(r) }
	var escaped []byte
	rest := line
	for at := bytes.IndexFunc(rest, isObeyed); at >= 0; at = bytes.IndexFunc(rest, isObeyed) {
		r, size := utf8.DecodeRune(rest[at:])
		escaped, rest = fmt.Appendf(append(escaped, rest[:at]...), `\u%04x`, r), rest[at+size:]
	}
	if escaped != nil {
		rest = append(escaped, rest...)
	}
	_, err := w.Writer.Write(rest)
	return len(line), err
}

// isClosedPipe reports whether the reader of the output has gone, as "head" does.
func isClosedPipe(err error) bool {
	// Windows has codes of its own: ERROR_BROKEN_PIPE, ERROR_NO_DATA and ERROR_PIPE_NOT_CONNECTED.
	code, _ := errors.AsType[syscall.Errno](err)
	return code == syscall.EPIPE || runtime.GOOS == "windows" && slices.Contains([]syscall.Errno{109, 232, 233}, code)
}
