package history

import (
	"context"
	"database/sql"
	"math"
	"slices"
	"time"

	"dicetui/internal/text"
)

// Kind tells rolls from spins.
type Kind string

// The kinds of entry.
const (
	Roll Kind = "roll"
	Spin Kind = "spin"
)

// ID orders the entries. None is ever used twice.
type ID int64

// Places beyond either end of the history.
const (
	Oldest ID = 0
	Newest ID = math.MaxInt64
)

// Entry is one roll or spin.
type Entry struct {
	ID     ID
	Time   time.Time
	Kind   Kind
	Search string // the text that finds it
	Line   string // as it was typed; only on the first roll of a line
	Rules  string // of a spin's game; equal rules are stored once
	Brief  string // the record, or a short form of it
	Whole  string // the record, if Brief is a short form
}

// Add stores all of the entries, or none.
func (s *Store) Add(entries []Entry) error {
	return plainly(s.write(func(tx *sql.Tx) error {
		insert, err := tx.Prepare(`INSERT INTO entries (time, kind, search, line, game, brief, whole)
			VALUES (?, ?, ?, nullif(?, ''), nullif(?, 0), ?, nullif(?, ''))`)
		if err != nil {
			return err
		}
		defer insert.Close()
		games := map[string]int64{"": 0}
		for _, e := range entries {
			if _, known := games[e.Rules]; !known {
				if games[e.Rules], err = addGame(tx, e.Rules); err != nil {
					return err
				}
			}
			_, err := insert.Exec(e.Time.UnixMilli(), string(e.Kind), text.Fold(e.Search), e.Line, games[e.Rules], e.Brief, e.Whole)
			if err != nil {
				return err
			}
		}
		return nil
	}))
}

func addGame(tx *sql.Tx, rules string) (id int64, err error) {
	err = tx.QueryRow(`INSERT INTO games (rules) VALUES (?)
		ON CONFLICT DO UPDATE SET rules = rules RETURNING id`, rules).Scan(&id)
	return id, err
}

// Page selects the entries that contain Search, in any letter case.
type Page struct {
	Search string
	From   ID
	Limit  int
}

// Older returns the entries up to and including page.From, newest first.
// They have no Search, Line or Whole.
func (s *Store) Older(ctx context.Context, page Page) ([]Entry, error) {
	return s.list(ctx, page, "entries.id <= ?2 ORDER BY entries.id DESC")
}

// Newer is like Older, for the entries that follow page.From.
func (s *Store) Newer(ctx context.Context, page Page) ([]Entry, error) {
	entries, err := s.list(ctx, page, "entries.id > ?2 ORDER BY entries.id")
	slices.Reverse(entries)
	return entries, err
}

func (s *Store) list(ctx context.Context, page Page, direction string) ([]Entry, error) {
	scan := func(rows *sql.Rows, e *Entry) error {
		var milliseconds int64
		err := rows.Scan(&e.ID, &milliseconds, &e.Kind, &e.Rules, &e.Brief)
		e.Time = time.UnixMilli(milliseconds)
		return err
	}
	return query(ctx, s, scan, `SELECT entries.id, time, kind, coalesce(rules, ''), brief
		FROM entries LEFT JOIN games ON games.id = game
		WHERE instr(search, ?1) AND `+direction+` LIMIT ?3`, text.Fold(page.Search), int64(page.From), page.Limit)
}

// Whole returns the record of an entry in full.
func (s *Store) Whole(id ID) (record string, err error) {
	err = s.db.QueryRow("SELECT coalesce(whole, brief) FROM entries WHERE id = ?", int64(id)).Scan(&record)
	return record, plainly(err)
}

// Latest returns the ID of the newest entry, or 0 if there is none.
func (s *Store) Latest() (id ID, err error) {
	err = s.db.QueryRow("SELECT coalesce(max(id), 0) FROM entries").Scan(&id)
	return id, plainly(err)
}

// Count returns the number of entries.
func (s *Store) Count() (count int64, err error) {
	err = s.db.QueryRow("SELECT count(*) FROM entries").Scan(&count)
	return count, plainly(err)
}

// Lines returns the last lines that were typed, newest first.
func (s *Store) Lines(limit int) ([]string, error) {
	scan := func(rows *sql.Rows, line *string) error { return rows.Scan(line) }
	return query(context.Background(), s, scan, "SELECT line FROM entries INDEXED BY typed_lines WHERE line IS NOT NULL ORDER BY id DESC LIMIT ?", limit)
}

// Clear removes every entry, and keeps the saved rolls.
func (s *Store) Clear() error {
	err := s.write(func(tx *sql.Tx) error {
		_, err := tx.Exec("DELETE FROM entries; DELETE FROM games")
		return err
	})
	if err == nil {
		_, _ = s.db.Exec("VACUUM") // it only gives the space back, so it may fail
	}
	return plainly(err)
}
