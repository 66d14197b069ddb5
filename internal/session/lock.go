package session

import (
	"cmp"
	"errors"
	"fmt"

	"dicetui/internal/history"
)

// locked is the history while one session has the file to itself, so that what a line reads,
// its entries in the ledger and its rows are one transaction. It has no backlog.
type locked struct {
	*History
	tx *history.Tx

	// The session goes back to these if it fails.
	pending history.Changes
	recent  recent
}

// past returns the history as the session has left it.
func (s *Session) past() *History {
	if s.locked != nil {
		return s.locked.History
	}
	return s.History
}

// lock writes all that is waiting, so that the next line finds it in the file.
func (s *Session) lock() error {
	s.known = memo{}
	if s.locked != nil {
		return s.flush()
	}
	h := s.History
	h.writing.Lock()
	tx, err := h.store.Begin()
	if err != nil {
		h.writing.Unlock()
		return err
	}
	s.locked = &locked{&History{path: h.path, store: tx.Store}, tx, s.pending, s.recent.clone()}
	s.pending = history.Changes{}
	if err := tx.Add(h.unsaved().with(s.locked.pending).Changes); err != nil {
		s.Abandon()
		return err
	}
	return nil
}

func (s *Session) flush() error {
	pending := s.pending
	s.pending, s.known = history.Changes{}, memo{}
	return s.locked.tx.Add(pending)
}

// unlock stores all that was done under the lock, or else none of it.
func (s *Session) unlock() error {
	_ = s.flush() // a transaction that has failed says so again
	if err := s.locked.tx.Commit(); err != nil {
		s.Abandon()
		return s.notStored(err)
	}
	s.locked = nil
	s.History.caughtUp()
	s.History.writing.Unlock()
	return nil
}

// Abandon gives up what has been done under the lock, if the session is Holding that.
func (s *Session) Abandon() {
	if s.locked == nil {
		return
	}
	s.locked.tx.Rollback()
	s.pending, s.recent, s.known, s.locked = s.locked.pending, s.locked.recent, memo{}, nil
	s.History.writing.Unlock()
}

// ErrNotStored is the cause of refusing a line whose changes would not last.
var ErrNotStored = errors.New("nothing was changed, because it could not be stored")

func (s *Session) notStored(cause error) error {
	return fmt.Errorf("%w: %w", ErrNotStored, s.History.WithPath(cause))
}

// underLock plays a line once lock has succeeded. One that is refused leaves the file as it was.
func (s *Session) underLock(play func() (LineResult, error)) (LineResult, error) {
	result, err := play()
	switch {
	case s.Holding:
		return result, cmp.Or(err, s.flush())
	case err != nil:
		s.Abandon()
		return LineResult{}, err
	}
	return result, s.unlock()
}
