package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file, as editors and spreadsheets save it, into UTF-8 with
// "\n" line ends.
func Decode(data []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(guessEncoding(data).NewDecoder()), data)
	decoded = bytes.ReplaceAll(decoded, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(decoded, []byte("\r"), []byte("\n")), err
}

// guessEncoding decides for a file that has no byte order mark.
func guessEncoding(data []byte) encoding.Encoding {
	switch {
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return encoding.Nop
	}
	return charmap.Windows1252
}

// DecodeStream reads r as UTF-8, or as its byte order mark says. It waits for
// the first byte.
func DecodeStream(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	switch first, err := buffered.Peek(1); {
	case errors.Is(err, io.EOF):
		return bytes.NewReader(nil) // a terminal gives the end only once
	case err != nil || first[0] < utf8.RuneSelf:
		return buffered // the decoder would hold back a short line to look for a mark
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}
