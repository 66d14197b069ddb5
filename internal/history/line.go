package history

import (
	"cmp"
	"fmt"
	"math/rand/v2"
)

// LineKey tells a line of rolls from all others. Unlike an ID, it is known before
// the line is stored. Lines from before format 3 have 0.
type LineKey int64

// NewLineKey returns a key that no other line has.
func NewLineKey() LineKey { return LineKey(rand.Int64() | 1) }

// A line is an entry that starts one, with all up to the next. A spin or a note is
// a line of its own.
const (
	startsLine = "(line IS NOT NULL OR kind != 'roll')"
	isReplaced = "coalesce(line_key, 0) IN (SELECT replaced FROM replaced_lines)"
	firstID    = "(SELECT id FROM entries WHERE id <= ?1 AND " + startsLine + " ORDER BY id DESC LIMIT 1)"
)

// nextLine is the SQL for where the line after an entry starts.
func nextLine(id string) string {
	return fmt.Sprintf("coalesce((SELECT id FROM entries WHERE id > %s AND %s ORDER BY id LIMIT 1), %d)", id, startsLine, Newest)
}

// inLine is the condition that an ID is in the line of the entry ?1, if that exists.
func inLine(id string) string {
	return fmt.Sprintf("EXISTS (SELECT 1 FROM entries WHERE id = ?1) AND %s >= %s AND %[1]s < %[3]s", id, firstID, nextLine("?1"))
}

// Line returns the line that an entry is in: its whole entries, oldest first, and
// its Draft.Replay.
func (s *Store) Line(id ID) (entries []Entry, replay []byte, err error) {
	entries, err = s.wholeEntries(inLine("listed.id"), id)
	if err != nil || len(entries) == 0 {
		return nil, nil, cmp.Or(err, ErrRemoved)
	}
	replay, err = oneValue[[]byte](s, "SELECT replay FROM entries WHERE id = ?", int64(entries[0].ID))
	return entries, replay, err
}

// LastWithDice returns an entry in the newest line that has dice, or else 0.
func (s *Store) LastWithDice() (ID, error) {
	return oneValue[ID](s, "SELECT id FROM entries WHERE length(faces) OR length(replay) OR "+format1HasDice+" ORDER BY id DESC LIMIT 1")
}

// IsReplaced reports whether a later line has replaced one.
func (s *Store) IsReplaced(key LineKey) (bool, error) {
	return oneValue[bool](s, "SELECT count(*) FROM replaced_lines WHERE replaced = ?", int64(key))
}
