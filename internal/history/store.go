// Package history keeps rolls, spins, saved rolls and settings in an SQLite file
// that many processes may share. A Store is the file, with its rows. A History is that as
// players need it: entries that are decoded, and a backlog for what the file will not take.
package history

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrLocked is the cause when another process kept the file for too long.
var ErrLocked = errors.New("another program keeps the file locked")

// Store is the history in one file. The file is open only during a call, reading never
// creates or changes it, and no failure is final. It is safe for concurrent use.
type Store struct {
	path string

	// Only the Store of a Tx has these. It reads the file as that has left it.
	tx    *sql.Tx
	outer *Store

	mutex sync.Mutex
	file  *file // see use
	users int

	patience   atomic.Int64 // a time.Duration
	locked     atomic.Bool  // a wait has run out since the last write
	hasExisted atomic.Bool  // the file has been seen with tables in it
	newLately  atomic.Int32 // for how many more writes it is said to be a new one
}

// NewStore returns the history at path, which need not exist yet.
func NewStore(path string) *Store {
	store := &Store{path: path}
	store.SetPatience(time.Second)
	return store
}

// SetPatience sets how long to wait for another process's lock, also for calls
// that are waiting now. It is a second at first.
func (s *Store) SetPatience(patience time.Duration) { s.patience.Store(int64(patience)) }

// Changes are written together.
type Changes struct {
	Entries  []Draft
	Saved    []SavedRoll
	Settings []Setting
}

// Write stores all of the changes, or none.
func (s *Store) Write(changes Changes) error {
	return s.write(func(tx *Tx) { _ = tx.Add(changes) }) // Commit has any error
}

// write runs a change in a transaction of its own.
func (s *Store) write(change func(*Tx)) error {
	tx, err := s.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	change(tx)
	return tx.Commit()
}

// whileLocked repeats an attempt until no other process is in the way. SQLite's
// own waiting cannot be cut short, and leaves out some locks. Once a wait has run
// out, later calls try only once, so that they do not each stall in turn.
func (s *Store) whileLocked(ctx context.Context, attempt func() error) error {
	start := time.Now()
	for {
		err := attempt()
		if !isLocked(err) || ctx.Err() != nil {
			return err
		}
		if s.locked.Load() || time.Since(start) > time.Duration(s.patience.Load()) {
			s.locked.Store(true)
			return err
		}
		time.Sleep(time.Millisecond + rand.N(10*time.Millisecond))
	}
}

// eachRow runs a query that is written for the current format on a file of any.
// A file that is missing or empty has no rows.
func (s *Store) eachRow(ctx context.Context, visit func(*sql.Rows) error, query string, arguments ...any) error {
	if s.tx != nil {
		rows, err := s.tx.QueryContext(ctx, query, arguments...)
		if errors.Is(err, sql.ErrTxDone) {
			return s.outer.eachRow(ctx, visit, query, arguments...)
		}
		return s.plainly(cmp.Or(err, visitAll(rows, visit)))
	}
	if !s.exists() {
		return nil
	}
	f, release := s.use()
	defer release()
	if !f.isUpToDate() {
		s.repairSideFiles()
	}
	var rows *sql.Rows
	err := s.whileLocked(ctx, func() (err error) {
		rows, err = f.query(ctx, query, arguments)
		return err
	})
	if rows != nil {
		s.hasExisted.Store(true)
	}
	if hasCode(err, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) {
		err = s.readUnshared(func(unshared *file) error {
			rows, err := unshared.query(ctx, query, arguments)
			return cmp.Or(err, visitAll(rows, visit))
		})
	}
	return s.plainly(cmp.Or(err, visitAll(rows, visit)))
}

func visitAll(rows *sql.Rows, visit func(*sql.Rows) error) error {
	if rows == nil {
		return nil
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// query returns nil for a file that has no tables yet.
func (f *file) query(ctx context.Context, query string, arguments []any) (*sql.Rows, error) {
	if f.isUpToDate() {
		return f.QueryContext(ctx, query, arguments...)
	}
	format, err := checkFormat(f.QueryRowContext(ctx, formatQuery))
	if err != nil || format == 0 {
		return nil, err
	}
	f.format.Store(int32(format))
	return f.QueryContext(ctx, asCurrentFormat[format]+query, arguments...)
}

// allRows returns what scan makes of each row.
func allRows[Row any](ctx context.Context, s *Store, scan func(*sql.Rows, *Row) error, query string, arguments ...any) ([]Row, error) {
	var found []Row
	err := s.eachRow(ctx, func(rows *sql.Rows) error {
		var row Row
		if err := scan(rows, &row); err != nil {
			return err
		}
		found = append(found, row)
		return nil
	}, query, arguments...)
	return found, err
}

// oneValue returns the result of a query, or the zero value if it has none.
func oneValue[Value any](s *Store, query string, arguments ...any) (value Value, err error) {
	err = s.eachRow(context.Background(), func(rows *sql.Rows) error { return rows.Scan(&value) }, query, arguments...)
	return value, err
}

func hasCode(err error, codes ...int) bool {
	const primaryCode = 0xff
	sqliteError, isSQLite := errors.AsType[*sqlite.Error](err)
	return isSQLite && slices.Contains(codes, sqliteError.Code()&primaryCode)
}

func isLocked(err error) bool { return errors.Is(err, ErrLocked) || hasCode(err, sqlite3.SQLITE_BUSY) }

// plainly puts an error of SQLite in everyday words.
func (s *Store) plainly(err error) error {
	switch {
	case hasCode(err, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
		return fmt.Errorf("the file is damaged; to start a new history, move %s aside with any %[1]s-wal and %[1]s-shm", filepath.Base(s.sidePath("")))
	case hasCode(err, sqlite3.SQLITE_FULL):
		return errors.New("the disk is full")
	case hasCode(err, sqlite3.SQLITE_READONLY):
		return errors.New("the file or its folder is read-only, or the disk is full")
	case hasCode(err, sqlite3.SQLITE_CANTOPEN):
		return errors.New("the file cannot be opened; check its permissions")
	case hasCode(err, sqlite3.SQLITE_IOERR):
		return fmt.Errorf("the disk is full or failing: %w", err)
	case isLocked(err):
		return ErrLocked
	}
	return err
}
