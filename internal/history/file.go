package history

import (
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"dicetui/internal/watch"
)

// file is the connections to the file, for as long as something uses it. If they stayed
// open, SQLite would go on with a file that has been replaced or has lost its log, and
// would report no error.
type file struct {
	*sql.DB
	format   atomic.Int32 // when it was last read; 0 if that has failed
	prepared atomic.Bool  // for writing
}

func (f *file) isUpToDate() bool { return int(f.format.Load()) == len(migrations) }

// idleConnections is enough for a write and a read to overlap.
const idleConnections = 2

// macOS syncs only to the disk's cache, unless it is asked for more.
const sharedOptions = "mode=rw&_txlock=immediate&_pragma=synchronous(normal)&_pragma=checkpoint_fullfsync(on)&_pragma=secure_delete(on)"

// use returns the connections, which are made when they are first needed.
func (s *Store) use() (_ *file, release func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.users++; s.users == 1 {
		s.file = &file{DB: connect(s.path, sharedOptions)}
		s.file.SetMaxIdleConns(idleConnections)
	}
	return s.file, sync.OnceFunc(func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.users--; s.users == 0 {
			_ = s.file.Close() // all that it could take is committed
		}
	})
}

// Hold keeps the file open between calls, which makes a run of them quicker. Release
// it before waiting for anyone.
func (s *Store) Hold() (release func()) {
	_, release = s.use()
	return release
}

// sidePath returns where SQLite keeps a side file: beside what the path leads to.
func (s *Store) sidePath(suffix string) string {
	target, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return s.path + suffix
	}
	return target + suffix
}

// Stamp is the files as they were at one moment.
type Stamp struct {
	main, log watch.Stamp
	taken     time.Time
}

// Stamp is to be taken before reading.
func (s *Store) Stamp() Stamp {
	return Stamp{watch.Stat(s.path), watch.Stat(s.sidePath("-wal")), time.Now()}
}

func (s Stamp) isStale() bool { return s.main.IsStale() || s.log.IsStale() }

// IsCurrent reports whether what was read after the stamp surely still holds. The time
// of a file may be too coarse to show a change soon after another.
func (s Stamp) IsCurrent() bool {
	const coarsest = 2 * time.Second
	return s.log.Err != nil && s.main.Err == nil && s.taken.Sub(s.main.Info.ModTime()) > coarsest && !s.isStale()
}

func connect(path, options string) *sql.DB {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, _ := sql.Open("sqlite", address.String()) // it fails only for an unknown driver
	return db
}

// reconnect is for after a failure: a connection that found the file read-only would
// stay so.
func (f *file) reconnect() {
	f.format.Store(0)
	f.prepared.Store(false)
	f.SetMaxIdleConns(0)
	f.SetMaxIdleConns(idleConnections)
}

// prepare makes the file ready for writing, and creates it if need be.
func (s *Store) prepare(f *file) error {
	const writesToTell = 3
	if f.prepared.Load() {
		return nil
	}
	if err := s.createIfMissing(); err != nil {
		return err
	}
	s.repairSideFiles()
	format, err := checkFormat(f.QueryRow(formatQuery))
	if err != nil {
		return err
	}
	if format == 0 && s.hasExisted.Swap(false) {
		s.newLately.Store(writesToTell)
	}
	_, err = f.Exec("PRAGMA journal_mode = wal") // a copy may have lost it
	f.prepared.Store(err == nil)
	return err
}

// HasRestarted reports whether one of the last few writes found the file gone or empty.
func (s *Store) HasRestarted() bool { return s.newLately.Load() > 0 }

// createIfMissing makes the file private, and gives a clearer error than SQLite. To
// close one that exists would drop this process's locks on it.
func (s *Store) createIfMissing() error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil || s.exists() {
		return err
	}
	created, err := os.OpenFile(s.path, os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return created.Close()
}

func (s *Store) exists() bool {
	_, err := os.Stat(s.path)
	return !errors.Is(err, fs.ErrNotExist)
}

// repairSideFiles undoes a trap. SQLite gives its side files the mode that the
// main file has at the time, so they stay read-only after that no longer is.
func (s *Store) repairSideFiles() {
	const ownerWrites = 0o200
	main, err := os.Stat(s.path)
	if err != nil || main.Mode()&ownerWrites == 0 {
		return
	}
	for _, suffix := range []string{"-shm", "-wal"} {
		side, err := os.Stat(s.sidePath(suffix))
		if err == nil && side.Mode()&ownerWrites == 0 {
			_ = os.Chmod(s.sidePath(suffix), main.Mode()) // if it fails, so will the write
		}
	}
}

var errChangedMeanwhile = errors.New("another program changed the file while it was read; try again")

// readUnshared reads the file where the -shm file that sharing needs cannot be
// made: in a read-only folder, or on a full disk. It can take no lock there, so
// what was read counts only if nothing was written meanwhile.
func (s *Store) readUnshared(read func(*file) error) error {
	before := s.Stamp()
	unshared := &file{DB: connect(s.path, unsharedOptions(before.log))}
	defer unshared.Close()
	err := read(unshared)
	if before.isStale() {
		return errChangedMeanwhile
	}
	return err
}

func unsharedOptions(log watch.Stamp) string {
	if log.Err != nil || log.Info.Size() == 0 {
		return "immutable=1"
	}
	// "immutable" would ignore the results in the -wal file. In exclusive mode
	// SQLite indexes them in memory, and this VFS grants that without a lock.
	withoutLocks := "unix-none"
	if runtime.GOOS == "windows" {
		withoutLocks = "win32-none"
	}
	return "mode=ro&_pragma=locking_mode(exclusive)&vfs=" + withoutLocks
}
