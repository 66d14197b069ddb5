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

var asksAgain = text.Pattern(`(?i)^\s*(?:(crit(?:ical)?(?: hit)?)|(again|roll|rest|(?:second|third|last) roll)|dice|all|same|another|(?:next|new|end) (?:turn|roll|round|player|game))\s*$`)

// offerAgain handles the words that ask for the last roll once more, or as a critical hit.
func (l Lately) offerAgain(fault *parser.Error) {
	match := asksAgain().FindStringSubmatch(fault.Line)
	if match == nil || len(l) == 0 {
		return
	}
	for _, line := range l {
		if parsed, err := parser.Parse(line); err == nil && parsed.SaveAs == "" {
			if match[1] != "" {
				line = "crit(" + line + ")"
			}
			offerFirst(fault, line)
			break
		}
	}
	if match[2] != "" { // the third roll of a turn; it fails, and is left out, unless there was a second
		offerFirst(fault, "reroll rest")
	}
}

func offerFirst(fault *parser.Error, line string) {
	others := slices.DeleteFunc(fault.Fixes, func(fix parser.Fix) bool { return fix.Line == line })
	fault.Fixes, fault.Hint = slices.Insert(others, 0, parser.Fix{Span: syntax.Span{End: len(line)}, Line: line}), ""
}

func fileOf(name string) string {
	file, _, _ := strings.Cut(name, ".")
	return text.Fold(file)
}
