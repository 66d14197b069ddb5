package parser

import (
	"fmt"
	"unicode/utf8"
)

// Error is a fault at a place in a line of notation.
type Error struct {
	Span
	Line       string // what Span refers to
	Message    string
	Hint       string // how to fix it, where that is clear
	Unfinished bool   // typing more could still make the line right
}

// Column returns the place of the fault in characters, counting from 1.
func (e *Error) Column() int {
	return utf8.RuneCountInString(e.Line[:min(e.Start, len(e.Line))]) + 1
}

// Reason returns the message and the hint, without the place.
func (e *Error) Reason() string {
	if e.Hint == "" {
		return e.Message
	}
	return e.Message + "; " + e.Hint
}

func (e *Error) Error() string {
	return fmt.Sprintf("column %d: %s", e.Column(), e.Reason())
}
