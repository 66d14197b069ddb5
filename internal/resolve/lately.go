package resolve

import (
	"slices"
	"strings"

	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Lately is the lines that were rolled, newest first.
type Lately []string

// First sorts some names by when their files were last used.
func (l Lately) First(names []string) []string {
	if len(names) < 2 {
		return names
	}
	ages := map[string]int{} // negative, so that a file that was never used comes last
	for age, line := range slices.Backward(l) {
		for _, name := range parser.NamesIn(line) {
			ages[fileOf(name)] = age - len(l)
		}
	}
	var used, others []string
	for _, name := range names {
		if ages[fileOf(name)] < 0 {
			used = append(used, name)
		} else {
			others = append(others, name)
		}
	}
	slices.SortStableFunc(used, func(a, b string) int { return ages[fileOf(a)] - ages[fileOf(b)] })
	return append(used, others...)
}

var asksAgain = text.Pattern(`(?i)^\s*(?:(crit)|again|roll|dice|all|same|another|(?:next|new) (?:turn|roll|round))\s*$`)

// offerAgain handles the words that ask for the last roll once more, or as a critical hit.
func (l Lately) offerAgain(fault *parser.Error) {
	match := asksAgain().FindStringSubmatch(fault.Line)
	if match == nil {
		return
	}
	for _, line := range l {
		if parsed, err := parser.Parse(line); err == nil && parsed.SaveAs == "" {
			if match[1] != "" {
				line = "crit(" + line + ")"
			}
			fault.Fixes, fault.Hint = slices.Insert(fault.Fixes, 0, parser.Fix{Span: syntax.Span{End: len(line)}, Line: line}), ""
			return
		}
	}
}

func fileOf(name string) string {
	file, _, _ := strings.Cut(name, ".")
	return text.Fold(file)
}
