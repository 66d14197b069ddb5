package history

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"
	"slices"
	"time"

	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// Kind tells rolls, spins and notes apart.
type Kind string

// The kinds of entry.
const (
	KindRoll Kind = "roll"
	KindSpin Kind = "spin"
	KindNote Kind = "note"
)

// ID orders the entries. None is ever used twice, and the rolls of one line have
// consecutive ones.
type ID int64

// Places beyond either end of the history.
const (
	Oldest ID = 0
	Newest ID = math.MaxInt64
)

// recordFormat is the format in which records are written.
const recordFormat = 3

// Record is a roll or a round, encoded.
type Record struct {
	JSON string
	Dice []byte // of a roll, packed
}

// Row is an entry as it is stored.
type Row struct {
	ID     ID
	Time   time.Time
	Kind   Kind
	Format int    // of the record
	Line   string // as it was typed; only on the first roll of a line
	Rules  string // of a spin's game; equal rules are stored once
	Record Record // of a long result, only the start: see Store.Whole

	Key      LineKey // of its line
	Standing Standing
	Rolls    int // on a page, how many entries it stands for: 1, unless that is folded
}

// Draft is an entry to be stored, with what serves to find and to count it.
type Draft struct {
	Row
	Whole  Record // if the entry has only the start
	Search string
	Faces  []byte // of a roll, as they were drawn
	Win    slots.Coins

	PassedOver bool // by @last

	// These are only on the first roll of a line.
	Replay   []byte // what it takes to work the line out again
	Replaces LineKey
}

// Size returns about how many bytes the draft takes in memory.
func (d *Draft) Size() int {
	const fixed = 350
	return fixed + len(d.Line) + len(d.Record.JSON) + len(d.Record.Dice) + len(d.Whole.JSON) + len(d.Whole.Dice) + len(d.Search) + len(d.Faces) + len(d.Replay)
}

func addEntries(tx *sql.Tx, entries []Draft) error {
	if len(entries) == 0 {
		return nil
	}
	insert, err := tx.Prepare(`INSERT INTO entries (format, time, kind, search, line, game, brief, dice, win, faces, line_key, replay, passed_over)
		VALUES (?, ?, ?, ?, nullif(?, ''), nullif(?, 0), ?, ?, nullif(?, 0), ?, nullif(?, 0), ?, ?)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	games := map[string]int64{"": 0}
	for i := range entries {
		e := &entries[i]
		if _, known := games[e.Rules]; !known {
			games[e.Rules], err = addGame(tx, e.Rules)
			if err != nil {
				return err
			}
		}
		_, err = insert.Exec(e.Format, e.Time.UnixMilli(), string(e.Kind), text.Fold(e.Search), e.Line, games[e.Rules], e.Record.JSON, e.Record.Dice, int64(e.Win), e.Faces, int64(e.Key), e.Replay,
			e.PassedOver && len(e.Faces)+len(e.Replay) == 0)
		if err == nil && e.Whole.JSON != "" {
			_, err = tx.Exec("INSERT INTO long_records (entry, record, dice) VALUES (last_insert_rowid(), ?, ?)", e.Whole.JSON, e.Whole.Dice)
		}
		if err == nil && e.Replaces != 0 {
			_, err = tx.Exec("INSERT OR REPLACE INTO replaced_lines VALUES (?, ?)", int64(e.Replaces), int64(e.Key))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func addGame(tx *sql.Tx, rules string) (id int64, err error) {
	err = tx.QueryRow(`INSERT INTO games (rules) VALUES (?)
		ON CONFLICT DO UPDATE SET rules = rules RETURNING id`, rules).Scan(&id)
	return id, err
}

// Page selects some of the entries that its filter does.
type Page struct {
	Filter
	From   ID
	Limit  int
	Folded bool // of each line, only the first roll; a search is never folded
}

// Older returns the entries up to and including page.From, newest first.
func (s *Store) Older(ctx context.Context, page Page) ([]Row, error) {
	return s.list(ctx, page, "listed.id <= ? ORDER BY listed.id DESC")
}

// Newer returns the entries that follow page.From, newest first.
func (s *Store) Newer(ctx context.Context, page Page) ([]Row, error) {
	rows, err := s.list(ctx, page, "listed.id > ? ORDER BY listed.id")
	slices.Reverse(rows)
	return rows, err
}

// Before returns where Newer finds the newest so many entries that a filter selects.
func (s *Store) Before(ctx context.Context, filter Filter, newest int64) (id ID, err error) {
	if newest == math.MaxInt64 {
		return Oldest, nil
	}
	condition, arguments := filter.condition()
	err = s.eachRow(ctx, func(rows *sql.Rows) error { return rows.Scan(&id) },
		"SELECT id FROM entries WHERE "+condition+" ORDER BY id DESC LIMIT 1 OFFSET ?", append(arguments, newest)...)
	return id, err
}

func (s *Store) list(ctx context.Context, page Page, direction string) ([]Row, error) {
	condition, arguments := page.condition()
	rolls := "1"
	if page.Folded && page.Search == "" {
		condition += " AND " + startsLine
		rolls = "(SELECT count(*) FROM entries WHERE id >= listed.id AND id < " + nextLine("listed.id") + ")"
	}
	query := "SELECT " + entryColumns + ", brief, dice, " + rolls + " FROM " + entriesWithGames + " WHERE " + condition + " AND " + direction + " LIMIT ?"
	scan := func(rows *sql.Rows, row *Row) error { return row.scan(rows, &row.Rolls) }
	return allRows(ctx, s, scan, query, append(arguments, int64(page.From), page.Limit)...)
}

const (
	entryColumns     = "listed.id, time, kind, format, coalesce(line, ''), coalesce(rules, ''), coalesce(line_key, 0), " + standing
	entriesWithGames = "entries AS listed LEFT JOIN games ON games.id = game"
)

// scan reads entryColumns, then the two parts of a record, and then any others.
func (e *Row) scan(rows *sql.Rows, others ...any) error {
	var milliseconds int64
	err := rows.Scan(append([]any{&e.ID, &milliseconds, &e.Kind, &e.Format, &e.Line, &e.Rules, &e.Key, &e.Standing, &e.Record.JSON, &e.Record.Dice}, others...)...)
	e.Time = time.UnixMilli(milliseconds)
	return err
}

// ErrRemoved is the error for an entry that was listed, and is no longer there.
var ErrRemoved = errors.New("it has been removed from the history")

// Whole returns an entry with all of its record, however long.
func (s *Store) Whole(id ID) (Row, error) {
	entries, err := s.wholeEntries("listed.id = ?", id)
	if len(entries) == 0 {
		return Row{}, cmp.Or(err, ErrRemoved)
	}
	return entries[0], err
}

func (s *Store) wholeEntries(condition string, id ID) ([]Row, error) {
	scan := func(rows *sql.Rows, entry *Row) error { return entry.scan(rows) }
	return allRows(context.Background(), s, scan, "SELECT "+entryColumns+`, coalesce(record, whole, brief), coalesce(long_records.dice, listed.dice)
		FROM `+entriesWithGames+" LEFT JOIN long_records ON entry = listed.id WHERE "+condition+" ORDER BY listed.id", int64(id))
}

// Latest returns the ID of the newest entry, or 0 if there is none.
func (s *Store) Latest() (ID, error) {
	return oneValue[ID](s, "SELECT coalesce(max(id), 0) FROM entries")
}

// Count returns the number of entries.
func (s *Store) Count() (int64, error) { return oneValue[int64](s, "SELECT count(*) FROM entries") }

// Lines returns the last lines that were typed, newest first.
func (s *Store) Lines(limit int) ([]string, error) {
	scan := func(rows *sql.Rows, line *string) error { return rows.Scan(line) }
	return allRows(context.Background(), s, scan,
		"SELECT line FROM main.entries INDEXED BY typed_lines WHERE line IS NOT NULL ORDER BY id DESC LIMIT ?", limit)
}
