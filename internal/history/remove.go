package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// ErrNotWiped says that results are removed, though their text is not.
var ErrNotWiped = errors.New("the text is still on the disk")

// Clear removes every entry and wipes its text from the files. It keeps the
// saved rolls and the settings.
func (s *Store) Clear() error {
	return s.remove(func(tx *sql.Tx) error {
		_, err := tx.Exec("DELETE FROM long_records; DELETE FROM entries; DELETE FROM games; DELETE FROM replaced_lines")
		return err
	})
}

// RemoveLine removes the line that an entry is in, and wipes its text. Any line that it
// replaced takes its place again.
func (s *Store) RemoveLine(id ID) error {
	const key = "(SELECT line_key FROM entries WHERE id = ?1)"
	const successor = "(SELECT replacement FROM replaced_lines WHERE replaced = " + key + ")"
	return s.remove(func(tx *sql.Tx) error {
		for _, statement := range []string{
			"UPDATE replaced_lines SET replacement = coalesce(" + successor + ", replacement) WHERE replacement = " + key,
			"DELETE FROM replaced_lines WHERE " + key + " IN (replaced, replacement)",
			"DELETE FROM long_records WHERE " + inLine("entry"),
			"DELETE FROM entries WHERE id IN (SELECT id FROM entries WHERE " + inLine("id") + ")",
		} {
			if _, err := tx.Exec(statement, int64(id)); err != nil {
				return err
			}
		}
		return nil
	})
}

// remove deletes, which overwrites the rows with zeros. A rewrite of the file also loses
// any copies of them that earlier releases left in unused space. Both go to the -wal
// file, which may have the rows too, so that is then copied over and emptied.
func (s *Store) remove(deletion func(*sql.Tx) error) error {
	f, release := s.use()
	defer release()
	err := s.write(deletion)
	if err != nil {
		return err
	}
	err = s.whileLocked(context.Background(), func() error {
		_, err := f.Exec("VACUUM")
		return err
	})
	if err == nil {
		err = s.whileLocked(context.Background(), f.emptyLog)
	}
	if err != nil {
		return fmt.Errorf("that is removed, but %w, because %w", ErrNotWiped, s.plainly(err))
	}
	return nil
}

func (f *file) emptyLog() error {
	var blocked bool
	var logged, copied int
	err := f.QueryRow("PRAGMA wal_checkpoint(truncate)").Scan(&blocked, &logged, &copied)
	if err == nil && blocked {
		return ErrLocked
	}
	return err
}
