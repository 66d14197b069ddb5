package session

import (
	"strings"

	"dicetui/internal/library"
	"dicetui/internal/parser"
)

// This file tells what can be told of a typed line without looking up its names.

// Intent is what a line is for.
type Intent uint8

// The intents.
const (
	ToRoll Intent = iota // or to save a roll, or to keep count
	ToNote
	ToUndo
	ToReroll // or to keep some dice, and roll the others
	ToAmend
)

// Reroll starts a line that rolls some dice again.
const Reroll = "reroll"

// IntentOf goes by how a line starts.
func IntentOf(line string) Intent {
	line = strings.TrimSpace(line)
	switch isUndo, err := parser.IsUndo(line); {
	case strings.HasPrefix(line, "#"):
		return ToNote
	case isUndo && err == nil:
		return ToUndo
	case !parser.IsChange(line):
		return ToRoll
	case strings.HasPrefix(strings.ToLower(line), "amend"):
		return ToAmend
	}
	return ToReroll
}

// IsChange reports whether it is to work an earlier line out again.
func (i Intent) IsChange() bool { return i == ToReroll || i == ToAmend }

// IsBlank reports whether a line has nothing but a comment.
func IsBlank(line string) bool { return parser.IsBlank(line) }

// Parses reports whether a line is well-formed notation.
func Parses(line string) bool {
	_, err := parser.Parse(line)
	return err == nil
}

// HasEffects reports whether a line is written to change a counter or a deck.
func HasEffects(line string) bool {
	if !parser.MayName(line) {
		return false
	}
	parsed, _ := parser.Parse(line) // one that does not parse changes nothing
	return parsed.HasEffects()
}

// Saves describes the roll that a line saves, if it saves one.
func Saves(line string) (saved library.Item, saves bool) {
	parsed, _ := parser.Parse(line) // one that does not parse saves nothing
	saved.Name = parsed.SaveAs
	saved.Describe(parsed)
	return saved, saved.Name != ""
}

// Repeating returns what to roll for more of a line: the line, or the roll that it
// saved, or nothing if that needs arguments.
func Repeating(line string) string {
	switch saved, saves := Saves(line); {
	case !saves:
		return line
	case saved.Required == 0:
		return "@" + saved.Name
	}
	return ""
}
