// Package history keeps rolls, spins and saved rolls in an SQLite file that
// many processes may share. It stores records without looking into them.
package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// patience is how long to wait for another process that is writing.
const patience = 10 * time.Second

// Store is an open history. It is safe for concurrent use.
type Store struct {
	db *sql.DB
}

// Open opens the history at path, and creates it if there is none. A history
// that cannot be written to is opened for reading. One that is damaged, or from
// a newer version, is left as it is.
func Open(path string) (*Store, error) {
	if err := createIfMissing(path); err != nil {
		return nil, err
	}
	store, err := connect(fileURL(path), (*Store).upgradeShared)
	if hasCode(err, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) {
		// Reading a shared file takes a side file, which there is no way to make.
		if frozen, frozenErr := connect(fileURL(path)+"&immutable=1", (*Store).upgrade); frozenErr == nil {
			return frozen, nil
		}
	}
	return store, plainly(err)
}

// InMemory returns a history that ends with the process.
func InMemory() (*Store, error) {
	return connect(":memory:", func(s *Store) error {
		s.db.SetMaxOpenConns(1) // each connection would have a history of its own
		return s.upgrade()
	})
}

// createIfMissing makes the file private, and gives a clearer error than SQLite.
func createIfMissing(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func fileURL(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	options := fmt.Sprintf("_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=synchronous(normal)", patience.Milliseconds())
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}).String()
}

func connect(source string, prepare func(*Store) error) (*Store, error) {
	db, err := sql.Open("sqlite", source)
	if err != nil {
		return nil, err
	}
	store := &Store{db}
	if err := prepare(store); err != nil {
		_ = db.Close() // the first error is the one to report
		return nil, err
	}
	return store, nil
}

// upgradeShared retries, because SQLite does not wait for a lock while several
// processes switch a new file to write-ahead logging.
func (s *Store) upgradeShared() error {
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond + rand.N(20*time.Millisecond)) {
		if err := s.upgrade(); !hasCode(err, sqlite3.SQLITE_BUSY) || time.Now().After(deadline) {
			return err
		}
	}
}

// Close releases the file.
func (s *Store) Close() error { return s.db.Close() }

// write runs a change in one transaction.
func (s *Store) write(change func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // SQLite has often done so already
		return err
	}
	return tx.Commit()
}

// query returns what scan makes of each row.
func query[Row any](ctx context.Context, s *Store, scan func(*sql.Rows, *Row) error, statement string, arguments ...any) ([]Row, error) {
	rows, err := s.db.QueryContext(ctx, statement, arguments...)
	if err != nil {
		return nil, plainly(err)
	}
	defer rows.Close()
	var found []Row
	for rows.Next() {
		var row Row
		if err := scan(rows, &row); err != nil {
			return nil, plainly(err)
		}
		found = append(found, row)
	}
	return found, plainly(rows.Err())
}

func hasCode(err error, codes ...int) bool {
	const primaryCode = 0xff
	sqliteError, isSQLite := errors.AsType[*sqlite.Error](err)
	return isSQLite && slices.Contains(codes, sqliteError.Code()&primaryCode)
}

// plainly puts an error of SQLite in everyday words.
func plainly(err error) error {
	switch {
	case hasCode(err, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
		return errors.New("the file is damaged; move it aside to start a new history")
	case hasCode(err, sqlite3.SQLITE_FULL):
		return errors.New("the disk is full")
	case hasCode(err, sqlite3.SQLITE_READONLY):
		return errors.New("the file or its folder is read-only, or the disk is full")
	case hasCode(err, sqlite3.SQLITE_CANTOPEN):
		return errors.New("the file cannot be opened; check its permissions")
	case hasCode(err, sqlite3.SQLITE_IOERR):
		return fmt.Errorf("the disk is full or failing: %w", err)
	case hasCode(err, sqlite3.SQLITE_BUSY):
		return errors.New("another program keeps the file locked")
	}
	return err
}
