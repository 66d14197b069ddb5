package session

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// NoteIn returns the text of a typed line that starts with "#", or else "". Its error is
// always a *parser.Error.
func NoteIn(line string) (string, error) {
	line = text.Clean(line)
	note, isNote := strings.CutPrefix(strings.TrimSpace(line), "#")
	if note = strings.TrimSpace(note); !isNote {
		return "", nil
	}
	if over := utf8.RuneCountInString(note) - parser.MaxLength; over > 0 {
		excess := syntax.Span{Start: strings.Index(line, note) + len(string([]rune(note)[:parser.MaxLength])), End: len(line)}
		message := fmt.Sprintf("a note is limited to %s characters, and this has %s more", text.Grouped(parser.MaxLength), text.Grouped(over))
		return "", &parser.Error{Span: excess, Line: line, Message: message}
	}
	return note, nil
}

// Note keeps some text in the history, where @last and reroll pass over it. Call
// Commit before showing it.
func (s *Session) Note(note string) {
	if !s.NoHistory {
		s.record(history.DraftNote(note))
	}
}
