package history

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"

	"dicetui/internal/ledger"
)

// LineKey tells a line from all others. Unlike an ID, it is known before the line is
// stored. Notes, lines from before format 3 and older spins have 0, unless they are undone.
type LineKey = ledger.Key

// Standing says why a line no longer counts, if it does not.
type Standing string

// The standings.
const (
	Stands   Standing = ""
	Replaced Standing = "replaced" // by a reroll or an amend
	Undone   Standing = "undone"
)

// NewLineKey returns a key that no other line has.
func NewLineKey() LineKey { return LineKey(rand.Int64() | 1) }

// A line is an entry that starts one, with all up to the next. A spin or a note is
// a line of its own.
const (
	startsLine = "(line IS NOT NULL OR kind != 'roll')"
	isReplaced = "coalesce(line_key, 0) IN (SELECT replaced FROM replaced_lines)"
	isUndone   = "coalesce(line_key, 0) IN (SELECT line_key FROM undone_lines)"
	standing   = "iif(" + isReplaced + ", 'replaced', iif(" + isUndone + ", 'undone', ''))"
	stands     = standing + " = ''"
	// This is the condition of an index, without which a long run of changes would have to be read.
	toGoOnFrom = "kind = 'roll' AND passed_over = 0 AND " + stands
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
func (s *Store) Line(id ID) (entries []Row, replay []byte, err error) {
	entries, err = s.wholeEntries(inLine("listed.id"), id)
	if err != nil || len(entries) == 0 {
		return nil, nil, cmp.Or(err, ErrRemoved)
	}
	replay, err = oneValue[[]byte](s, "SELECT replay FROM entries WHERE id = ?", int64(entries[0].ID))
	return entries, replay, err
}

// LastWithDice returns an entry in the newest standing line that has dice, or else 0.
func (s *Store) LastWithDice() (ID, error) {
	return s.newest(toGoOnFrom + " AND (length(faces) OR length(replay) OR " + format1HasDice + ")")
}

// LastToUndo returns an entry in the newest standing line of rolls or note, or else 0.
func (s *Store) LastToUndo() (ID, error) { return s.newest("kind != 'spin' AND " + stands) }

func (s *Store) newest(condition string) (ID, error) {
	return oneValue[ID](s, "SELECT id FROM entries WHERE "+condition+" ORDER BY id DESC LIMIT 1")
}

// LastTotal returns the total of the newest standing roll that @last does not pass over,
// if there is one.
func (s *Store) LastTotal() (total float64, found bool, err error) {
	enough := errors.New("found")
	err = s.eachRow(context.Background(), func(rows *sql.Rows) error {
		var entry Row
		if err := rows.Scan(&entry.Format, &entry.Record.JSON, &entry.Record.Dice); err != nil {
			return err
		}
		roll, err := decodeRoll(&entry)
		if err != nil || roll.PassedOver {
			return err
		}
		total = roll.Total
		return enough
	}, "SELECT format, brief, dice FROM entries WHERE "+toGoOnFrom+" ORDER BY id DESC")
	if errors.Is(err, enough) {
		return total, true, nil
	}
	return 0, false, err
}

// StandingOf returns the standing of a line, which need not be listed.
func (s *Store) StandingOf(key LineKey) (Standing, error) {
	return oneValue[Standing](s, "SELECT "+standing+" FROM (SELECT ? AS line_key) AS line", int64(key))
}

// Versions follows a line through its rerolls and amends: back to the first version, and on to
// the one that stands. The entry is in that one, or is 0 if the line is undone or gone.
func (s *Store) Versions(key LineKey) (first, standing LineKey, entry ID, err error) {
	follow := func(step string) (last LineKey) {
		for next := key; next != 0 && err == nil; next, err = oneValue[LineKey](s, step, int64(last)) {
			last = next
		}
		return last
	}
	first = follow("SELECT replaced FROM replaced_lines WHERE replacement = ?")
	standing = follow("SELECT replacement FROM replaced_lines WHERE replaced = ?")
	if err == nil {
		entry, err = oneValue[ID](s, "SELECT id FROM entries WHERE line_key = ? AND NOT "+isUndone+" ORDER BY id DESC LIMIT 1", int64(standing))
	}
	return first, standing, entry, err
}

// Undos returns how many lines have been undone.
func (s *Store) Undos() (int64, error) {
	return oneValue[int64](s, "SELECT count(*) FROM undone_lines")
}

// KeyOf returns the key of the line that an entry is in, and gives it one if it has none.
func (t *Tx) KeyOf(id ID) LineKey {
	t.exec("UPDATE entries SET line_key = ?2 WHERE line_key IS NULL AND "+inLine("id"), int64(id), int64(NewLineKey()))
	key, err := oneValue[LineKey](t.Store, "SELECT coalesce(line_key, 0) FROM entries WHERE id = ?", int64(id))
	t.check(err)
	return key
}

// Undo takes a line back. Any line that it replaced stands again.
func (t *Tx) Undo(key LineKey) error {
	t.exec("INSERT INTO undone_lines VALUES (?)", int64(key))
	t.exec("DELETE FROM replaced_lines WHERE replacement = ?", int64(key))
	if isPosted, err := oneValue[bool](t.Store, "SELECT count(*) FROM ledger WHERE line_key = ?", int64(key)); t.check(err) && isPosted {
		t.revise(func(l *ledger.Ledger) { l.Remove(key) })
	}
	return t.err
}
