package parser

import "strings"

// This file finds names in text that is still being typed, and so may not parse.

func isInName(r rune) bool { return r == '.' || IsNamePart(r) }

// NameAt returns the name whose "@" is at offset, or nothing if there is none.
func NameAt(line string, offset int) string {
	rest, found := strings.CutPrefix(line[offset:], "@")
	if !found {
		return ""
	}
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, isInName))]
}

// NamesIn returns what follows each "@".
func NamesIn(line string) (names []string) {
	for _, after := range strings.Split(line, "@")[1:] {
		names = append(names, NameAt("@"+after, 0))
	}
	return names
}

// NameEnding returns the name, or the start of one, that text ends in.
func NameEnding(text string) (name string, found bool) {
	before := strings.TrimRightFunc(text, isInName)
	return text[len(before):], strings.HasSuffix(before, "@")
}
