package history

import (
	"cmp"
	"context"
	"database/sql"
)

// Tx is the history while no other program can write to it. What it reads stays true, and
// what it writes is stored at Commit, or not at all. After that it reads as any Store does.
type Tx struct {
	*Store
	opened  *file
	release func()
	err     error // the first failure to write
}

// Begin waits for the lock, and makes any migration that is due.
func (s *Store) Begin() (*Tx, error) {
	f, release := s.use()
	var tx *sql.Tx
	err := s.whileLocked(context.Background(), func() (err error) {
		if err = s.prepare(f); err == nil {
			tx, err = f.Begin()
		}
		return err
	})
	if err != nil {
		f.reconnect()
		release()
		return nil, s.plainly(err)
	}
	begun := &Tx{&Store{path: s.path, tx: tx, outer: s}, f, release, nil}
	if err := migrate(tx); err != nil {
		begun.Rollback()
		return nil, s.plainly(err)
	}
	return begun, nil
}

// Commit stores what was written.
func (t *Tx) Commit() error {
	defer t.Rollback()
	if t.err != nil {
		return t.err
	}
	s := t.outer
	if err := t.tx.Commit(); err != nil {
		t.opened.reconnect()
		return s.plainly(err)
	}
	s.locked.Store(false)
	s.hasExisted.Store(true)
	if s.HasRestarted() {
		s.newLately.Add(-1)
	}
	return nil
}

// Rollback gives up what was written. It does nothing after a Commit.
func (t *Tx) Rollback() {
	if t.tx.Rollback() == nil {
		t.opened.reconnect() // in case it is for a failure
	}
	t.release()
}

// Add writes some changes.
func (t *Tx) Add(changes Changes) error {
	if t.err == nil {
		t.check(addEntries(t.tx, changes.Entries))
	}
	for _, roll := range changes.Saved {
		t.save(roll)
	}
	for _, setting := range changes.Settings {
		t.exec("INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)", setting.Name, setting.Value)
	}
	return t.err
}

// exec does nothing after a failure, on which SQLite may have ended the transaction.
func (t *Tx) exec(statement string, arguments ...any) {
	if t.err == nil {
		_, err := t.tx.Exec(statement, arguments...)
		t.check(err)
	}
}

// check keeps the first failure for Commit, and reports whether there has been none.
func (t *Tx) check(err error) bool {
	t.err = cmp.Or(t.err, t.plainly(err))
	return t.err == nil
}
