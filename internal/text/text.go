// Package text handles words as people type them: it makes them safe to show,
// compares them whatever their case, and guesses what a typo meant.
package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Clean replaces every character that a terminal would obey with one that it
// shows, such as ␛ for escape.
func Clean(s string) string {
	if isPlainASCII(s) {
		return s
	}
	return strings.Map(visible, s)
}

func isPlainASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

func visible(r rune) rune {
	const controlPictures = '␀'
	switch {
	case r == '\t':
		return ' '
	case r < ' ':
		return controlPictures + r
	case IsControl(r):
		return utf8.RuneError
	}
	return r
}

// IsControl reports whether a terminal would obey a character, and not show it.
func IsControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Fold returns a key that is the same for spellings that differ only in letter
// case, or in how their accents are encoded.
func Fold(s string) string {
	if isPlainASCII(s) {
		return strings.ToLower(s)
	}
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(s)))
}

// longestTypo bounds the time of Closest, which grows with the square of it.
const longestTypo = 100

// Closest returns the candidate that word is most likely a typo of. In a short word that is
// one slip, or two letters that have changed places: "fire" is no typo of "fate".
func Closest(word string, candidates []string) (closest string, found bool) {
	word = Fold(word)
	length := utf8.RuneCountInString(word)
	if length > longestTypo {
		return "", false
	}
	const short = 6
	tolerance := min(length/2, 2)
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(word, Fold(candidate))
		if distance <= tolerance && (distance < 2 || length > short || sortedRunes(word) == sortedRunes(Fold(candidate))) {
			closest, found, tolerance = candidate, true, distance-1
		}
	}
	return closest, found
}

func sortedRunes(s string) string { return string(slices.Sorted(slices.Values([]rune(s)))) }

// Shorten cuts s to at most limit characters, and marks the cut.
func Shorten(s string, limit int) string {
	count, lastKept := 0, 0
	for offset := range s {
		if count == limit {
			return s[:lastKept] + "…"
		}
		count, lastKept = count+1, offset
	}
	return s
}

// List joins items as a sentence does: "a, b and c".
func List(items []string, conjunction string) string { return english.WordSeries(items, conjunction) }

// OneLine joins the lines of text from a file, and makes it safe to show.
func OneLine(written string) string {
	if strings.Contains(written, "\n") {
		lines := strings.Split(written, "\n")
		for i := 1; i < len(lines); i++ {
			lines[i] = strings.TrimLeftFunc(lines[i], unicode.IsSpace)
		}
		written = strings.Join(lines, " ")
	}
	return Clean(written)
}

var spoken = strings.NewReplacer(".", " ", "_", " ")

// InWords returns a name such as thorin.great_axe as it is spoken.
func InWords(name string) string { return spoken.Replace(name) }
