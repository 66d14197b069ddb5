package history

import (
	"context"
	"errors"
	"fmt"

	"dicetui/internal/ledger"
)

// ErrNotWiped says that results are removed, though their text is not.
var ErrNotWiped = errors.New("the text is still on the disk")

// Clear removes every entry and wipes its text from the files. It keeps the saved rolls
// and the settings, and the counters and decks as they stand.
func (s *Store) Clear() error {
	return s.remove(func(tx *Tx) {
		tx.exec(`DELETE FROM long_records; DELETE FROM entries; DELETE FROM games; DELETE FROM replaced_lines; DELETE FROM undone_lines;
			DELETE FROM ledger; DELETE FROM balances WHERE now IS NULL; UPDATE balances SET opening = now`)
	})
}

// RemoveLine removes the line that an entry is in, wipes its text, and takes it out of the
// ledger. Any line that it replaced takes its place again.
func (s *Store) RemoveLine(id ID) error {
	const successor = "(SELECT replacement FROM replaced_lines WHERE replaced = ?1)"
	return s.remove(func(tx *Tx) {
		key := tx.KeyOf(id)
		tx.exec("UPDATE replaced_lines SET replacement = coalesce("+successor+", replacement) WHERE replacement = ?1", int64(key))
		tx.exec("DELETE FROM replaced_lines WHERE ? IN (replaced, replacement)", int64(key))
		tx.exec("DELETE FROM long_records WHERE "+inLine("entry"), int64(id))
		tx.exec("DELETE FROM entries WHERE id IN (SELECT id FROM entries WHERE "+inLine("id")+")", int64(id))
		tx.revise(func(l *ledger.Ledger) { l.Remove(key) })
	})
}

// remove deletes, which overwrites the rows with zeros. A rewrite of the file also loses
// any copies of them that earlier releases left in unused space. Both go to the -wal
// file, which may have the rows too, so that is then copied over and emptied.
func (s *Store) remove(deletion func(*Tx)) error {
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
