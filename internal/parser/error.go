package parser

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Error is a fault at a place in a line of notation.
type Error struct {
	syntax.Span
	Line       string // what Span refers to
	Message    string // the cause
	Fixes      []Fix  // the likeliest first
	IsCertain  bool   // the line can mean nothing but its one fix
	Hint       string // what to do, where the fixes do not say it
	Unfinished bool   // typing more could still make the line right
	Cause      error  // if the fault was found after parsing, or is ErrFollowsRoll

	// Loose is a word that may be a name, and then what may be its arguments. Only
	// resolve.OfferNames can tell.
	Loose []syntax.Span

	found string // what to say of an "expected" beside advice, which says what is wanted
}

// Fix is a whole line that may have been meant. It may have a later fault of its own.
type Fix struct {
	syntax.Span        // of what is new in it
	Line        string // with the correction in place
	Purpose     string // such as "to multiply", where there is a choice
}

// Fixing returns the fix that has a spelling in place of a part of a line.
func Fixing(line string, part syntax.Span, spelling, purpose string) Fix {
	return Fix{spanOf(part.Start, part.Start+len(spelling)), line[:part.Start] + spelling + line[part.End:], purpose}
}

func (f Fix) String() string {
	const longest = 80
	shown := f.Line
	if utf8.RuneCountInString(shown) > longest || strings.Contains(shown, "\n") {
		shown = text.Shorten(text.OneLine(f.In(f.Line)), longest)
	}
	return strings.TrimSpace(shown + " " + f.Purpose)
}

// Column returns the place of the fault in characters, counting from 1.
func (e *Error) Column() int {
	return utf8.RuneCountInString(e.Line[:min(e.Start, len(e.Line))]) + 1
}

// Advice says what to write, if that is known.
func (e *Error) Advice() string {
	if e.Hint != "" || len(e.Fixes) == 0 {
		return e.Hint
	}
	fixes := make([]string, len(e.Fixes))
	for i, fix := range e.Fixes {
		fixes[i] = fix.String()
	}
	return "write " + strings.Join(fixes, ", or ")
}

// Reason returns the advice and then the cause, without the place.
func (e *Error) Reason() string {
	if advice := e.Advice(); advice != "" {
		return advice + " (" + e.Why() + ")"
	}
	return e.Message
}

// Why returns the cause as it is said beside advice.
func (e *Error) Why() string { return cmp.Or(e.found, e.Message) }

func (e *Error) Error() string {
	return fmt.Sprintf("column %d: %s", e.Column(), e.Reason())
}

func (e *Error) Unwrap() error { return e.Cause }

// Hinting sets the hint, and returns e.
func (e *Error) Hinting(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Offer adds a fix of the line, and returns e.
func (e *Error) Offer(part syntax.Span, spelling, purpose string) *Error {
	e.Fixes = append(e.Fixes, Fixing(e.Line, part, spelling, purpose))
	return e
}

// Correct is Offer for the only thing that the line can mean.
func (e *Error) Correct(part syntax.Span, spelling string) *Error {
	e.IsCertain = true
	return e.Offer(part, spelling, "")
}

// Replace gives the fault another cause, drops its advice, and returns e.
func (e *Error) Replace(cause string) *Error {
	e.Fixes, e.IsCertain, e.Hint = nil, false, ""
	return e.because("%s", cause)
}

// because gives the cause of what was only unexpected, and returns e.
func (e *Error) because(format string, args ...any) *Error {
	e.Message, e.found = fmt.Sprintf(format, args...), ""
	return e
}

// Catch turns a panic with an *Error into a result. It must be deferred.
func Catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *Error:
		*err = thrown
	default:
		panic(thrown)
	}
}
