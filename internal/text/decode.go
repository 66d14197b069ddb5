package text

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader reads r as text: UTF-8, or what its byte order mark says, with "\n"
// for every kind of line end. It hands on each line as soon as it arrives. Bytes
// that are not UTF-8 stay as they are, so that the caller can point to them.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, newDecoder()) }

// Normalize is NewReader for text that is already in memory.
func Normalize(s string) string {
	normal, _, _ := transform.String(newDecoder(), s) // the decoder refuses nothing
	return normal
}

// ErrNotText is about a file that only a guess could decode.
var ErrNotText = errors.New("this file is not UTF-8 text; save it as UTF-8")

// IsText reports whether what has been decoded is UTF-8. UTF-16 without its mark could
// pass for that, but for its zeros.
func IsText(s string) bool { return utf8.ValidString(s) && !strings.Contains(s, "\x00") }

// Decode is Normalize for a file. It also returns the first line that is not text, or 0.
func Decode(data []byte) (source string, faultyLine int) {
	source = Normalize(string(data))
	if IsText(source) {
		return source, 0
	}
	return "", 1 + slices.IndexFunc(strings.Split(source, "\n"), func(line string) bool { return !IsText(line) })
}

func newDecoder() transform.Transformer {
	return transform.Chain(&shortFirstLine{Transformer: unicode.BOMOverride(transform.Nop)}, &lineEnds{})
}

// shortFirstLine stops BOMOverride from waiting for a third byte after a line
// such as "5\n", which would leave a slow pipe unanswered.
type shortFirstLine struct {
	transform.Transformer
	begun bool
}

func (t *shortFirstLine) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	isShortLine := !t.begun && len(src) < len("\ufeff") && bytes.ContainsAny(src, "\r\n")
	written, read, err = t.Transformer.Transform(dst, src, atEOF || isShortLine)
	t.begun = t.begun || read > 0
	return written, read, err
}

// lineEnds turns CRLF and CR into LF, without waiting to see what follows a CR.
type lineEnds struct{ afterCR bool }

func (t *lineEnds) Reset() { t.afterCR = false }

func (t *lineEnds) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	for i, b := range src {
		if written == len(dst) {
			return written, i, transform.ErrShortDst
		}
		switch {
		case b == '\r':
			dst[written] = '\n'
			written++
		case b != '\n' || !t.afterCR:
			dst[written] = b
			written++
		}
		t.afterCR = b == '\r'
	}
	return written, len(src), nil
}
